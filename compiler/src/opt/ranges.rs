//! Bounds on integers. Pascal computes in 64 bits, and these show how few of them are needed.

use crate::ir::{BinaryOp, Function, Op, Type, UnaryOp, Value};
use crate::support::Map;

const MAX_DEPTH: u32 = 24;

/// Some integer from `low` to `high` has the value's bits, modulo its width.
#[derive(Clone, Copy)]
pub struct Range {
    low: i128,
    high: i128,
}

impl Range {
    pub fn only(number: i64) -> Range {
        Range { low: number.into(), high: number.into() }
    }

    fn of_type(ty: Type, signed: bool) -> Range {
        let low = if signed { -(1i128 << (ty.bits() - 1)) } else { 0 };
        Range { low, high: low + i128::from(ty.mask()) }
    }

    fn fits(self, ty: Type, signed: bool) -> bool {
        let whole = Range::of_type(ty, signed);
        whole.low <= self.low && self.high <= whole.high
    }

    /// The numbers that the bits of a `ty` may mean.
    pub fn read_as(self, ty: Type, signed: bool) -> Range {
        if self.fits(ty, signed) { self } else { Range::of_type(ty, signed) }
    }

    pub fn union(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn is_truth(self) -> bool {
        self.low >= 0 && self.high <= 1
    }

    pub fn may_be_negative(self) -> bool {
        self.low < 0
    }

    /// No magnitude is more than two to this power.
    pub fn magnitude_bits(self) -> u32 {
        let largest = self.high.max(-self.low) as u64;
        64 - largest.saturating_sub(1).leading_zeros()
    }

    /// The narrowest type of at least `bytes` that holds these numbers, and whether it does so as signed.
    pub fn narrowest(self, bytes: u64) -> (Type, bool) {
        let holds = |ty: &Type| ty.bytes() >= bytes && self.fits(*ty, self.may_be_negative());
        let ty = [Type::I8, Type::I16, Type::I32].into_iter().find(holds).unwrap_or(Type::I64);
        (ty, self.fits(ty, true))
    }

    fn product(self, other: Range) -> Option<Range> {
        let corner = |a: i128, b: i128| a.checked_mul(b).map(|number| Range { low: number, high: number });
        let with = |b: i128| Some(corner(self.low, b)?.union(corner(self.high, b)?));
        Some(with(other.low)?.union(with(other.high)?))
    }
}

#[derive(Default)]
pub struct Ranges {
    pub known: Map<Value, Range>,
}

impl Ranges {
    pub fn of(&mut self, function: &Function, value: Value) -> Range {
        self.search(function, value, MAX_DEPTH)
    }

    fn search(&mut self, function: &Function, value: Value, depth: u32) -> Range {
        if let Some(&range) = self.known.get(&value) {
            return range;
        }
        let ty = function.ty(value);
        let derived = depth.checked_sub(1).and_then(|depth| self.derive(function, value, depth));
        let range = derived.filter(|range| range.fits(ty, range.may_be_negative())).unwrap_or(Range::of_type(ty, true));
        self.known.insert(value, range);
        range
    }

    fn derive(&mut self, function: &Function, value: Value, depth: u32) -> Option<Range> {
        let ty = function.ty(value);
        let mut of = |operand: Value| self.search(function, operand, depth);
        Some(match function.op(value) {
            Op::Const(bits) => Range::only(ty.signed(bits)),
            Op::Compare(..) => Range { low: 0, high: 1 },
            Op::Unary(UnaryOp::Truncate, a) => of(a),
            Op::Unary(op @ (UnaryOp::ZeroExtend | UnaryOp::SignExtend), a) => {
                of(a).read_as(function.ty(a), op == UnaryOp::SignExtend)
            }
            Op::Unary(UnaryOp::Neg, a) => of(a).product(Range::only(-1))?,
            Op::Select(_, a, b) => of(a).union(of(b)),
            Op::Binary(op, a, count) if op.is_shift() => {
                let count = function.as_constant(count)? as u32 % ty.bits();
                match op {
                    BinaryOp::ShiftLeft => of(a).product(Range { low: 1 << count, high: 1 << count })?,
                    BinaryOp::RotateLeft => return None,
                    _ => {
                        let Range { low, high } = of(a).read_as(ty, op.is_signed());
                        Range { low: low >> count, high: high >> count }
                    }
                }
            }
            Op::Binary(BinaryOp::RemSigned, a, b) => {
                let (a, b) = (of(a).read_as(ty, true), of(b).read_as(ty, true));
                let highest = b.high.max(-b.low).max(1) - 1;
                Range { low: if a.may_be_negative() { -highest } else { 0 }, high: highest }
            }
            Op::Binary(op, a, b) => combine(op, of(a), of(b))?,
            _ => return None,
        })
    }
}

fn combine(op: BinaryOp, a: Range, b: Range) -> Option<Range> {
    Some(match op {
        BinaryOp::Add => Range { low: a.low + b.low, high: a.high + b.high },
        BinaryOp::Sub => Range { low: a.low - b.high, high: a.high - b.low },
        BinaryOp::Mul => a.product(b)?,
        BinaryOp::RemUnsigned if b.low > 0 => Range { low: 0, high: b.high - 1 },
        BinaryOp::And => {
            let bounds = [a, b].into_iter().filter(|range| !range.may_be_negative());
            Range { low: 0, high: bounds.map(|range| range.high).min()? }
        }
        BinaryOp::Or | BinaryOp::Xor if !a.union(b).may_be_negative() => {
            let unused = (a.union(b).high as u64 | 1).leading_zeros();
            Range { low: 0, high: (u64::MAX >> unused).into() }
        }
        _ => return None,
    })
}
