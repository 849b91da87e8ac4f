//! Rules for binary operations. The canonical form has a constant on the right, and constants outermost in a sum, where
//! an address can absorb them.

use super::Simplifier;
use crate::ir::BinaryOp::{self, *};
use crate::ir::{Op, Type, UnaryOp, Value, evaluate};

impl Simplifier<'_> {
    pub(super) fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.make(Op::Binary(op, a, b), self.ty(a))
    }

    pub(super) fn with_constant(&mut self, op: BinaryOp, a: Value, bits: u64) -> Value {
        let b = self.constant(if op == PointerAdd { Type::I64 } else { self.ty(a) }, bits);
        self.binary(op, a, b)
    }

    /// The parts of `x op constant`.
    pub(super) fn split(&self, value: Value) -> Option<(BinaryOp, Value, u64)> {
        let Op::Binary(op, a, b) = self.op(value) else { return None };
        Some((op, a, self.function.as_constant(b)?))
    }

    pub(super) fn rewrite_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let ty = self.ty(a);
        let (x, y) = (self.bits(a), self.bits(b));
        if let (Some(x), Some(y)) = (x, y) {
            let result = evaluate::binary(op, ty, x, y)?;
            // An infinite result may come with a trap.
            let is_safe = !op.is_float() || evaluate::float_value(ty, result).is_finite();
            let may_vary =
                op.is_float() && self.cx.module.float_mode_varies && !evaluate::is_exact_binary(op, ty, x, y, result);
            return (is_safe && !may_vary).then(|| self.constant(ty, result));
        }
        match y {
            None if x.is_some() && op.is_commutative() => Some(self.binary(op, b, a)),
            _ if ty.is_vector() => match (op, self.op(b)) {
                (Add | Sub | Or | Xor, Op::Const(0)) => Some(a),
                (Add, Op::Unary(UnaryOp::Neg, negated)) => Some(self.binary(Sub, a, negated)),
                _ => None,
            },
            Some(y) if op.is_float() => self.float_with_constant(op, a, y),
            Some(y) => self.rewrite_with_constant(op, a, y).or_else(|| self.rewrite_division(op, a, b)),
            None if op.is_float() => None,
            None => self.rewrite_variables(op, a, b).or_else(|| self.rewrite_division(op, a, b)),
        }
    }

    fn float_with_constant(&mut self, op: BinaryOp, a: Value, bits: u64) -> Option<Value> {
        let ty = self.ty(a);
        let value = evaluate::float_value(ty, bits);
        let is_power_of_two = value.to_bits() << 12 == 0 && (1e-30..1e30).contains(&value.abs());
        match op {
            FloatMul if value == 2.0 => Some(self.binary(FloatAdd, a, a)),
            FloatDiv if is_power_of_two => Some(self.with_constant(FloatMul, a, evaluate::float_bits(ty, 1.0 / value))),
            _ => None,
        }
    }

    fn rewrite_with_constant(&mut self, op: BinaryOp, a: Value, y: u64) -> Option<Value> {
        let ty = self.ty(a);
        let (ones, width) = (ty.mask(), u64::from(ty.bits()));
        let log = u64::from(y.trailing_zeros());
        Some(match (op, self.split(a)) {
            _ if op.is_shift() && y >= width => self.with_constant(op, a, y % width),
            (Add | Sub | Or | Xor | PointerAdd, _) if y == 0 => a,
            _ if op.is_shift() && y == 0 => a,
            (Mul | DivSigned | DivUnsigned, _) if y == 1 => a,
            (RemSigned | RemUnsigned, _) if y == 1 => self.constant(ty, 0),
            (Mul | MulHighSigned | MulHighUnsigned, _) if y == 0 => self.constant(ty, 0),
            (Sub, _) => self.with_constant(Add, a, y.wrapping_neg()),
            (Mul, _) if y == ones => self.make(Op::Unary(UnaryOp::Neg, a), ty),
            (Xor, _) if y == ones => self.make(Op::Unary(UnaryOp::Not, a), ty),
            (Mul, _) if y.is_power_of_two() && !ty.is_narrow() => self.with_constant(ShiftLeft, a, log),
            (DivUnsigned, _) if y.is_power_of_two() => self.with_constant(ShiftRightUnsigned, a, log),
            (RemUnsigned, _) if y.is_power_of_two() => self.with_constant(And, a, y - 1),
            (RemUnsigned, _) if self.possible(a) < y => a,
            (And, _) if self.possible(a) & !y == 0 => a,
            (And, _) if self.possible(a) & y == 0 => self.constant(ty, 0),
            (Or, _) if self.possible(a) & !y == 0 => self.constant(ty, y),
            (Add | Mul | And | Or | Xor | PointerAdd, Some((inner, x, first))) if inner == op => {
                self.with_constant(op, x, evaluate::binary(op, ty, first, y)?)
            }
            (And, _) if self.peel(a, y) != a => self.with_constant(And, self.peel(a, y), y),
            (Xor, _) if y == 1 => return self.negation(a),
            (Mul | ShiftLeft, Some((Add, x, addend))) if ty == Type::I64 => {
                let scaled = self.with_constant(op, x, y);
                self.with_constant(Add, scaled, evaluate::binary(op, ty, addend, y)?)
            }
            (Mul, Some((ShiftLeft, x, count))) => self.with_constant(Mul, x, y << (count % width)),
            (ShiftLeft, Some((Mul, x, factor))) => self.with_constant(Mul, x, factor << y),
            _ if op.is_shift() => return self.rewrite_shift(op, a, y),
            _ => return None,
        })
    }

    fn rewrite_shift(&mut self, op: BinaryOp, a: Value, count: u64) -> Option<Value> {
        let ty = self.ty(a);
        let (ones, width) = (ty.mask(), u64::from(ty.bits()));
        let wanted = match op {
            ShiftLeft => ones >> count,
            RotateLeft => ones,
            _ => (ones << count) & ones,
        };
        Some(match (op, self.split(a)) {
            _ if self.possible(a) & wanted == 0 => self.constant(ty, 0),
            _ if self.peel(a, wanted) != a => self.with_constant(op, self.peel(a, wanted), count),
            (ShiftRightSigned, _) if self.is_non_negative(a) => self.with_constant(ShiftRightUnsigned, a, count),
            (_, Some((inner, x, first))) if inner == op && first < width - count => {
                self.with_constant(op, x, first + count)
            }
            (ShiftRightUnsigned, Some((ShiftLeft, x, first))) if first == count => {
                self.with_constant(And, x, ones >> count)
            }
            (ShiftLeft, Some((ShiftRightUnsigned | ShiftRightSigned, x, first))) if first == count => {
                self.with_constant(And, x, ones << count)
            }
            _ => return None,
        })
    }

    fn rewrite_variables(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let ty = self.ty(a);
        if op == Or
            && let Some(whole) = self.join_bytes(a, b)
        {
            return Some(whole);
        }
        Some(match (op, self.op(a), self.op(b)) {
            (And | Or, ..) if a == b => a,
            (Sub | Xor, ..) if a == b => self.constant(ty, 0),
            (Sub, Op::Const(0), _) => self.make(Op::Unary(UnaryOp::Neg, b), ty),
            (Sub, Op::Binary(Add | PointerAdd, x, y), _) if x == b => y,
            (Sub, Op::Binary(Add, x, y), _) if y == b => x,
            (Sub, _, Op::Binary(Sub, x, y)) if x == a => y,
            (Sub, Op::Binary(PointerAdd, p, x), Op::Binary(PointerAdd, q, y)) if p == q => self.binary(Sub, x, y),
            (Add, Op::Binary(Sub, x, y), _) if y == b => x,
            (Add, _, Op::Binary(Sub, x, y)) if y == a => x,
            (Add, _, Op::Unary(UnaryOp::Neg, x)) => self.binary(Sub, a, x),
            (Sub, _, Op::Unary(UnaryOp::Neg, x)) => self.binary(Add, a, x),
            (ShiftRightSigned, ..) if self.is_non_negative(a) => self.binary(ShiftRightUnsigned, a, b),
            (PointerAdd, ..) => return self.rewrite_pointer_add(a, b),
            _ if op.is_shift() => {
                // Only the low bits of a count matter.
                let count = match self.op(self.peel(b, u64::from(ty.bits() - 1))) {
                    Op::Unary(UnaryOp::ZeroExtend | UnaryOp::SignExtend, narrow) => narrow,
                    _ => self.peel(b, u64::from(ty.bits() - 1)),
                };
                return (count != b).then(|| self.binary(op, a, count));
            }
            _ => match (op, self.split(a), self.split(b)) {
                (Or | Xor | Add, Some((ShiftLeft, x, left)), Some((ShiftRightUnsigned, y, right)))
                | (Or | Xor | Add, Some((ShiftRightUnsigned, y, right)), Some((ShiftLeft, x, left)))
                    if x == y && left.wrapping_add(right) == u64::from(ty.bits()) =>
                {
                    self.with_constant(RotateLeft, x, left)
                }
                (Or, Some((And, x, first)), Some((And, y, second))) if x == y => {
                    self.with_constant(And, x, first | second)
                }
                _ if op.is_commutative() && a > b => self.binary(op, b, a),
                _ => return None,
            },
        })
    }

    fn rewrite_pointer_add(&mut self, pointer: Value, offset: Value) -> Option<Value> {
        let (pointer, offset, constant) = match (self.split(pointer), self.split(offset)) {
            (_, Some((Add, offset, constant))) => (pointer, offset, constant),
            (Some((PointerAdd, pointer, constant)), _) => (pointer, offset, constant),
            _ => return None,
        };
        let indexed = self.binary(PointerAdd, pointer, offset);
        Some(self.with_constant(PointerAdd, indexed, constant))
    }

    /// Division is quicker unsigned, and in 32 bits.
    fn rewrite_division(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        if !op.is_division() {
            return None;
        }
        if op.is_signed() && self.is_non_negative(a) && self.is_non_negative(b) {
            return Some(self.binary(if op == DivSigned { DivUnsigned } else { RemUnsigned }, a, b));
        }
        let fits = if op.is_signed() {
            // Of all signed quotients, only that of `MIN / -1` needs more bits than its operands.
            let divisor = self.function.as_signed_constant(b).and_then(|divisor| i32::try_from(divisor).ok());
            matches!(self.op(a), Op::Unary(UnaryOp::SignExtend, _)) && divisor.is_some_and(|divisor| divisor != -1)
        } else {
            (self.possible(a) | self.possible(b)) >> 32 == 0
        };
        if self.ty(a) != Type::I64 || !fits {
            return None;
        }
        let (a, b) = (self.resize(a, Type::I32, false), self.resize(b, Type::I32, false));
        let narrow = self.binary(op, a, b);
        Some(self.resize(narrow, Type::I64, op.is_signed()))
    }
}
