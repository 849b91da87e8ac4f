//! Selects s390x comparisons, and what reads the condition code.

use super::branches::{Branch, Comparand, Mask};
use super::forms::*;
use super::instruction::Inst;
use super::memory::{Place, is_plain};
use super::registers::EVEN;
use super::{S390x, by_width};
use crate::codegen::machine::{Operand, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::{Constant, Selector, class_of};
use crate::ir::{BinaryOp, Cond, Op, OverflowOp, Type, UnaryOp, Value, evaluate};

/// A test that has been selected as far as possible without knowing whether a branch will make it.
enum Test {
    /// The condition code is set.
    Done(Mask),
    Pending {
        mask: Mask,
        signed: bool,
        wide: bool,
        left: VReg,
        right: Right,
    },
}

#[derive(Clone, Copy)]
enum Right {
    Register(VReg),
    /// It fits 32 bits, with or without a sign as the comparison is.
    Immediate(i64),
}

fn mask_of(cond: Cond) -> Mask {
    match cond {
        Cond::Eq | Cond::FloatEq => Mask::EQUAL,
        Cond::Ne | Cond::FloatNe => Mask::NOT_EQUAL,
        Cond::SignedLt | Cond::UnsignedLt | Cond::FloatLt => Mask::LOW,
        Cond::SignedGt | Cond::UnsignedGt | Cond::FloatGt => Mask::HIGH,
        Cond::SignedLe | Cond::UnsignedLe | Cond::FloatLe => Mask::LOW.or(Mask::EQUAL),
        Cond::SignedGe | Cond::UnsignedGe | Cond::FloatGe => Mask::HIGH.or(Mask::EQUAL),
    }
}

impl Selector<'_, S390x> {
    pub fn branch_on(&mut self, truth: Value) {
        let test = self.test(truth);
        if let Test::Pending { mask, signed, wide, left, right } = test {
            let branch = |right: Comparand| Branch::Compare { mask, signed, wide, left: EVEN, right };
            match right {
                Right::Register(right) => {
                    return self
                        .emit_branch(branch(Comparand::Register(EVEN)), &[Operand::read(left), Operand::read(right)]);
                }
                Right::Immediate(value) if (if signed { -128..128 } else { 0..256 }).contains(&value) => {
                    return self.emit_branch(branch(Comparand::Byte(value as u8)), &[Operand::read(left)]);
                }
                Right::Immediate(_) => {}
            }
        }
        let mask = self.complete(test);
        self.emit_branch(Branch::On(mask), &[]);
    }

    /// Sets the condition code.
    fn complete(&mut self, test: Test) -> Mask {
        let (mask, signed, wide, left, right) = match test {
            Test::Done(mask) => return mask,
            Test::Pending { mask, signed, wide, left, right } => (mask, signed, wide, Operand::read(left), right),
        };
        let pick = |forms: [Form; 4]| forms[2 * usize::from(signed) + usize::from(wide)];
        match right {
            Right::Register(right) => {
                self.emit(Inst::Plain(pick([CLR, CLGR, CR, CGR]), 0), &[left, Operand::read(right)])
            }
            Right::Immediate(value) if i16::try_from(value).is_ok() => {
                self.emit(Inst::Plain(pick([CLFI, CLGFI, CHI, CGHI]), value), &[left])
            }
            Right::Immediate(value) => self.emit(Inst::Plain(pick([CLFI, CLGFI, CFI, CGFI]), value), &[left]),
        };
        mask
    }

    fn test(&mut self, truth: Value) -> Test {
        match self.foldable_condition(truth) {
            Some(op @ (Op::Compare(..) | Op::Overflows(..))) => self.test_for(truth, op),
            Some(Op::Binary(BinaryOp::Xor, inner, one)) if self.function.as_constant(one) == Some(1) => {
                let mut test = self.test(inner);
                let (Test::Done(mask) | Test::Pending { mask, .. }) = &mut test;
                *mask = mask.negated();
                test
            }
            _ if self.has_clear_upper_bits(truth) => self.compare_with_constant(Cond::Ne, truth, 0),
            _ => self.test_bits(Mask::NOT_EQUAL, truth, 1),
        }
    }

    fn test_for(&mut self, truth: Value, op: Op) -> Test {
        match op {
            Op::Compare(cond, a, b) if cond.is_float() => Test::Done(self.compare_floats(cond, a, b)),
            Op::Compare(cond, a, b) if self.best_order(a, b).0 == a => self.compare_integers(cond, a, b),
            Op::Compare(cond, a, b) => self.compare_integers(cond.swapped(), b, a),
            Op::Overflows(op, a, b) => self.test_overflow(truth, op, a, b),
            _ => unreachable!("{op:?} is not a test"),
        }
    }

    fn test_bits(&mut self, mask: Mask, value: Value, bits: u64) -> Test {
        let value = Operand::read(self.reg(value));
        self.emit(Inst::Plain(TMLL, bits as i64), &[value]);
        Test::Done(mask)
    }

    /// A register that holds the value in at least 32 bits.
    fn comparable(&mut self, value: Value, signed: bool) -> VReg {
        if self.ty(value).is_narrow() { self.extended(value, signed) } else { self.reg(value) }
    }

    fn compare_integers(&mut self, cond: Cond, a: Value, b: Value) -> Test {
        if let Some(bits) = self.function.as_constant(b) {
            return self.compare_with_constant(cond, a, bits);
        }
        let (ty, mask, signed) = (self.ty(a), mask_of(cond), cond.is_signed());
        let left = self.comparable(a, signed);
        if !ty.is_narrow()
            && let Some(parts) = self.fold_load(b)
        {
            let place = self.place(parts);
            self.access(
                if signed { by_width(ty, CY, CG) } else { by_width(ty, CLY, CLG) },
                &[Operand::read(left)],
                &place,
                0,
            );
            return Test::Done(mask);
        }
        Test::Pending { mask, signed, wide: ty.bytes() == 8, left, right: Right::Register(self.comparable(b, signed)) }
    }

    fn compare_with_constant(&mut self, cond: Cond, a: Value, bits: u64) -> Test {
        let (ty, mask, is_equality) = (self.ty(a), mask_of(cond), matches!(cond, Cond::Eq | Cond::Ne));
        let signed = cond.is_signed() || (is_equality && !ty.is_narrow() && ty.signed(bits) < 0);
        if let Some(Op::Binary(BinaryOp::And, inner, kept)) = self.foldable(a).filter(|_| is_equality && bits == 0)
            && let Some(kept @ 1..=0xffff) = self.function.as_constant(kept)
        {
            return self.test_bits(mask, inner, kept);
        }
        if bits == 0
            && (signed || is_equality)
            && let Some(mask) = self.try_compare_blocks(a).then_some(mask).or_else(|| self.try_fresh_result(cond, a))
        {
            return Test::Done(mask);
        }
        let is_zero_test = bits == 0 && !ty.is_narrow() && (signed || is_equality);
        if (is_zero_test || (ty == Type::I8 && !signed))
            && let Some(parts) = self.fold_load(a)
        {
            let (place, loaded) = (self.place(parts), self.temporary(Class::Int));
            if is_zero_test {
                self.access(by_width(ty, LT, LTG), &[Operand::def(loaded)], &place, 0);
            } else if is_plain(parts, CLIY) {
                self.access(CLIY, &[], &place, bits as i64);
            } else {
                self.access(LLGC, &[Operand::def(loaded)], &place, 0);
                return Test::Pending { mask, signed, wide: false, left: loaded, right: Right::Immediate(bits as i64) };
            }
            return Test::Done(mask);
        }
        let value = if signed { ty.signed(bits) } else { bits as i64 };
        let fits = if signed { i32::try_from(value).is_ok() } else { u32::try_from(value).is_ok() };
        let right = if fits { Right::Immediate(value) } else { Right::Register(self.constant(Constant::Int(bits))) };
        Test::Pending { mask, signed, wide: ty.bytes() == 8, left: self.comparable(a, signed), right }
    }

    /// Computes `value` here, if the condition code then says whether it is zero. Its sign cannot be had that way,
    /// because an overflow hides it.
    fn try_fresh_result(&mut self, cond: Cond, value: Value) -> Option<Mask> {
        let (Op::Binary(op, a, b), ty) = (self.op(value), self.ty(value)) else { return None };
        let form = match (op, ty) {
            (BinaryOp::Add, Type::I32 | Type::I64) => by_width(ty, ALRK, ALGRK),
            (BinaryOp::Sub, Type::I32 | Type::I64) => by_width(ty, SLRK, SLGRK),
            (BinaryOp::And, Type::I64) => NGRK,
            (BinaryOp::Or, Type::I64) => OGRK,
            (BinaryOp::Xor, Type::I64) => XGRK,
            _ => return None,
        };
        // Constants, loads and shifts are better folded into the operation.
        let is_in_register = |input: Value| {
            let is_shift = matches!(
                self.foldable(input),
                Some(Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRightUnsigned, ..))
            );
            !(is_shift || self.op(input).is_leaf() || self.is_foldable_load(input))
        };
        if !(matches!(cond, Cond::Eq | Cond::Ne) && is_in_register(a) && is_in_register(b) && self.take_over(value)) {
            return None;
        }
        let result = self.in_registers(form, a, b);
        self.alias(value, result);
        Some(if cond == Cond::Eq { Mask::ZERO_RESULT } else { Mask::ZERO_RESULT.negated() })
    }

    fn compare_floats(&mut self, cond: Cond, a: Value, b: Value) -> Mask {
        const NAN: i32 = 0xf;
        const INFINITE: i32 = 0x30;
        let (ty, is_equality) = (self.ty(a), matches!(cond, Cond::FloatEq | Cond::FloatNe));
        let is_infinity =
            self.function.as_constant(b).is_some_and(|bits| evaluate::float_value(ty, bits) == f64::INFINITY);
        let class = match self.op(a) {
            _ if a == b => Some((a, NAN, Cond::FloatNe)),
            Op::Unary(UnaryOp::FloatAbs, inner) if is_infinity => Some((inner, INFINITE, Cond::FloatEq)),
            _ => None,
        };
        if let Some((value, classes, asks_for_class)) = class.filter(|_| is_equality) {
            let value = Operand::read(self.reg(value));
            self.access(by_width(ty, TCEB, TCDB), &[value], &Place::of(&[], classes), 0);
            return if cond == asks_for_class { Mask::NOT_EQUAL } else { Mask::EQUAL };
        }
        // As IEEE 754 has it, a quiet NaN is invalid in an ordering but not in a test for equality.
        let form = if is_equality { by_width(ty, CEBR, CDBR) } else { by_width(ty, KEBR, KDBR) };
        let operands = [Operand::read(self.reg(a)), Operand::read(self.reg(b))];
        self.emit(Inst::Plain(form, 0), &operands);
        mask_of(cond)
    }

    fn test_overflow(&mut self, truth: Value, op: OverflowOp, a: Value, b: Value) -> Test {
        let ty = self.ty(a);
        let (forms, with_immediate, mask) = match op {
            OverflowOp::AddSigned => ((ARK, AGRK), Some((AFI, AGFI)), Mask::OVERFLOW),
            OverflowOp::AddUnsigned => ((ALRK, ALGRK), Some((ALFI, ALGFI)), Mask::CARRY),
            OverflowOp::SubSigned => ((SRK, SGRK), None, Mask::OVERFLOW),
            OverflowOp::SubUnsigned => ((SLRK, SLGRK), Some((SLFI, SLGFI)), Mask::BORROW),
            OverflowOp::MulSigned | OverflowOp::MulUnsigned => return self.test_product(truth, op.is_signed(), a, b),
        };
        let input = self.reg(a);
        let result = match with_immediate.zip(self.immediate(b).filter(|&value| value >= 0 || op.is_signed())) {
            Some(((narrow, wide), value)) => self.apply(by_width(ty, narrow, wide), input, value.into()),
            None => {
                let other = self.reg(b);
                self.compute(by_width(ty, forms.0, forms.1), &[input, other])
            }
        };
        self.define_checked(truth, result);
        Test::Done(mask)
    }

    fn define_checked(&mut self, truth: Value, result: VReg) {
        if let Some(value) = self.checked_result(truth) {
            self.alias(value, result);
        }
    }

    /// No multiplication sets the condition code, so the upper half is compared with what the lower implies.
    fn test_product(&mut self, truth: Value, signed: bool, a: Value, b: Value) -> Test {
        let (low, left, right);
        if self.ty(a) == Type::I32 {
            low = self.exact_product(signed, a, b);
            (left, right) = (low, Right::Register(self.compute(if signed { LGFR } else { LLGFR }, &[low])));
        } else {
            left = self.upper_product(signed, a, b);
            low = self.multiply(Type::I64, a, b);
            right = if signed { Right::Register(self.shifted(SRAG, low, 63)) } else { Right::Immediate(0) };
        }
        self.define_checked(truth, low);
        Test::Pending { mask: Mask::NOT_EQUAL, signed: true, wide: true, left, right }
    }

    fn move_if(&mut self, result: Value, test: Test, then: VReg, otherwise: VReg) {
        let (mask, class) = (self.complete(test), class_of(self.ty(result)));
        let inst = if class == Class::Int { Inst::Plain(LOCGR, mask.0.into()) } else { Inst::FloatMoveIf(mask) };
        let output = self.modify(class, inst, otherwise, &[Operand::read(then)]);
        self.alias(result, output);
    }

    pub fn truth_value(&mut self, result: Value, op: Op) {
        let (test, one, zero) =
            (self.test_for(result, op), self.constant(Constant::Int(1)), self.constant(Constant::Int(0)));
        self.move_if(result, test, one, zero);
    }

    pub fn choose(&mut self, result: Value, truth: Value, then: Value, otherwise: Value) {
        if let Some(signed) = self.magnitude_of(self.op(result)) {
            let input = self.reg(signed);
            let output = self.compute(by_width(self.ty(result), LPR, LPGR), &[input]);
            return self.alias(result, output);
        }
        let (mut test, mut then, mut otherwise) = (self.test(truth), then, otherwise);
        if self.is_better_overwritten(then, otherwise) {
            let (Test::Done(mask) | Test::Pending { mask, .. }) = &mut test;
            (*mask, then, otherwise) = (mask.negated(), otherwise, then);
        }
        let (then, otherwise) = (self.reg(then), self.reg(otherwise));
        self.move_if(result, test, then, otherwise);
    }

    /// The wide integer whose absolute value `op` is.
    pub fn magnitude_of(&self, op: Op) -> Option<Value> {
        let Op::Select(truth, then, otherwise) = op else { return None };
        let Op::Compare(cond, value, zero) = self.op(truth) else { return None };
        let (negated, kept) = match cond {
            Cond::SignedLt | Cond::SignedLe => (then, otherwise),
            Cond::SignedGt | Cond::SignedGe => (otherwise, then),
            _ => return None,
        };
        let is_zero = |value: Value| self.function.as_constant(value) == Some(0);
        let is_negation = match self.op(negated) {
            Op::Binary(BinaryOp::Sub, from, subtracted) => is_zero(from) && subtracted == value,
            op => op == Op::Unary(UnaryOp::Neg, value),
        };
        (is_negation && kept == value && is_zero(zero) && !self.ty(value).is_narrow()).then_some(value)
    }
}
