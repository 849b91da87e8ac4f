//! Rules for unary operations, most of them conversions between widths.

use super::Simplifier;
use crate::ir::UnaryOp::{self, *};
use crate::ir::{BinaryOp, Op, Type, Value, evaluate};

/// How deep an expression is searched for operands that were only widened.
const MAX_NARROWING_DEPTH: u32 = 6;

impl Simplifier<'_> {
    pub(super) fn resize(&mut self, value: Value, to: Type, signed: bool) -> Value {
        let op = match to.bytes().cmp(&self.ty(value).bytes()) {
            std::cmp::Ordering::Equal => return value,
            std::cmp::Ordering::Less => Truncate,
            std::cmp::Ordering::Greater if signed => SignExtend,
            std::cmp::Ordering::Greater => ZeroExtend,
        };
        self.make(Op::Unary(op, value), to)
    }

    pub(super) fn reinterpret(&mut self, value: Value, to: Type) -> Value {
        if self.ty(value) == to { value } else { self.make(Op::Unary(Bitcast, value), to) }
    }

    pub(super) fn rewrite_unary(&mut self, op: UnaryOp, a: Value, to: Type) -> Option<Value> {
        let from = self.ty(a);
        if self.op(a) == Op::Undefined && matches!(op, Bitcast | Truncate) {
            return Some(self.function.leaf(Op::Undefined, to));
        }
        if let Some(bits) = self.bits(a) {
            let result = evaluate::unary(op, from, to, bits)?;
            let may_trap = op == FloatNarrow && !evaluate::float_value(to, result).is_finite();
            let may_vary = self.cx.module.float_mode_varies && !evaluate::is_exact_unary(op, from, to, bits, result);
            return (!may_trap && !may_vary).then(|| self.constant(to, result));
        }
        Some(match (op, self.op(a)) {
            (Neg | Not | FloatNeg | SwapBytes, Op::Unary(inner, x)) if inner == op => x,
            (FloatAbs, Op::Unary(FloatAbs | FloatNeg, x)) => self.make(Op::Unary(FloatAbs, x), to),
            (FloatNarrow, Op::Unary(FloatExtend, x)) => x,
            (Bitcast, Op::Unary(Bitcast, x)) => self.reinterpret(x, to),
            (IntToFloat, Op::Unary(SignExtend, x)) if self.ty(x) == Type::I32 => self.make(Op::Unary(op, x), to),
            (ZeroExtend | SignExtend | Truncate, Op::Unary(ZeroExtend, x)) => self.resize(x, to, false),
            (SignExtend | Truncate, Op::Unary(SignExtend, x)) | (Truncate, Op::Unary(Truncate, x)) => {
                self.resize(x, to, true)
            }
            (SignExtend, _) if self.is_non_negative(a) => self.resize(a, to, false),
            (ZeroExtend, Op::Unary(Truncate, x)) if self.possible(x) & !from.mask() == 0 => self.resize(x, to, false),
            (ZeroExtend | SignExtend | Truncate, Op::Select(condition, x, y))
                if self.bits(x).and(self.bits(y)).is_some() =>
            {
                let (x, y) = (self.make(Op::Unary(op, x), to), self.make(Op::Unary(op, y), to));
                self.make(Op::Select(condition, x, y), to)
            }
            (Truncate, _) if self.possible(a) & to.mask() == 0 => self.constant(to, 0),
            (Truncate, _) if self.peel(a, to.mask()) != a => self.resize(self.peel(a, to.mask()), to, false),
            (Truncate, _) if to == Type::I32 && self.gains_from_narrowing(a, MAX_NARROWING_DEPTH) => {
                self.narrowed(a)?
            }
            _ => return None,
        })
    }

    /// Whether the low 32 bits can be computed from operands that were widened, which saves widening them.
    fn gains_from_narrowing(&self, value: Value, depth: u32) -> bool {
        use BinaryOp::*;
        let gains = |operand: Value| depth > 0 && self.gains_from_narrowing(operand, depth - 1);
        match self.op(value) {
            Op::Unary(ZeroExtend | SignExtend, _) => true,
            Op::Unary(Neg | Not, a) => gains(a),
            Op::Binary(Add | Sub | Mul | And | Or | Xor, a, b) => gains(b) || gains(a),
            Op::Binary(ShiftLeft, a, count) => self.possible(count) < 32 && gains(a),
            Op::Binary(ShiftRightUnsigned, a, count) => {
                self.possible(count) < 32 && self.possible(a) >> 32 == 0 && gains(a)
            }
            _ => false,
        }
    }

    fn narrowed(&mut self, value: Value) -> Option<Value> {
        let op = match self.op(value) {
            Op::Unary(op, a) => Op::Unary(op, self.resize(a, Type::I32, false)),
            Op::Binary(op, a, count) if op.is_shift() => Op::Binary(op, self.resize(a, Type::I32, false), count),
            Op::Binary(op, a, b) => Op::Binary(op, self.resize(a, Type::I32, false), self.resize(b, Type::I32, false)),
            _ => return None,
        };
        Some(self.make(op, Type::I32))
    }
}
