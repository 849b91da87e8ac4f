//! Selects s390x integer arithmetic.

use super::forms::*;
use super::instruction::Inst;
use super::memory::{Place, load_form};
use super::{S390x, by_width};
use crate::codegen::machine::{Operand, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::{AddressParts, Constant, Selector};
use crate::ir::{BinaryOp, Op, Type, UnaryOp, Value};

/// `source`, rotated left in 64 bits, then masked.
#[derive(Clone, Copy)]
struct Field {
    source: Value,
    rotate: u32,
    mask: u64,
}

/// Steps that each yield a new virtual register.
impl Selector<'_, S390x> {
    pub fn step(&mut self, class: Class, inst: Inst, inputs: &[VReg]) -> VReg {
        let result = self.temporary(class);
        let mut operands = vec![Operand::def(result)];
        operands.extend(inputs.iter().map(|&input| Operand::read(input).preferring_result()));
        self.emit(inst, &operands);
        result
    }

    pub fn compute(&mut self, form: Form, inputs: &[VReg]) -> VReg {
        self.step(Class::Int, Inst::Plain(form, 0), inputs)
    }

    /// For an instruction that changes its first register, and reads the others.
    pub fn modify(&mut self, class: Class, inst: Inst, input: VReg, others: &[Operand]) -> VReg {
        let result = self.temporary(class);
        self.emit(inst, &[&[Operand::early(result), Operand::tied(input)][..], others].concat());
        result
    }

    pub fn apply(&mut self, form: Form, input: VReg, immediate: i64) -> VReg {
        self.modify(Class::Int, Inst::Plain(form, immediate), input, &[])
    }

    /// The same with the second operand in memory, if that is a foldable load.
    pub fn modify_by_load(&mut self, class: Class, form: Form, input: Value, load: Value) -> Option<VReg> {
        let parts = self.fold_load(load)?;
        let (place, input) = (self.place(parts), self.reg(input));
        Some(self.modify(class, Inst::Access(form, place.memory, 0), input, &place.operands))
    }

    pub fn shifted(&mut self, form: Form, input: VReg, count: i32) -> VReg {
        self.step(Class::Int, Inst::Access(form, Place::of(&[], count).memory, 0), &[input])
    }

    fn offset(&mut self, input: VReg, amount: i32) -> VReg {
        self.step(Class::Int, Inst::LoadAddress { wide: true, memory: Place::of(&[input], amount).memory }, &[input])
    }

    fn extract(&mut self, input: VReg, rotate: u32, mask: u64) -> VReg {
        match (rotate % 64, mask) {
            (0, 0xff) => self.compute(LLGCR, &[input]),
            (0, 0xffff) => self.compute(LLGHR, &[input]),
            (0, 0xffff_ffff) => self.compute(LLGFR, &[input]),
            (count, _) if mask == u64::MAX << count => self.shifted(SLLG, input, count as i32),
            (count, _) if mask.count_ones() == count && mask & 1 == 1 => self.shifted(SRLG, input, 64 - count as i32),
            _ => self.step(Class::Int, Inst::Plain(RISBG, rotation(rotate, mask, true)), &[input]),
        }
    }

    /// The value in all 64 bits.
    pub fn extended(&mut self, value: Value, signed: bool) -> VReg {
        let ty = self.ty(value);
        if ty.bytes() == 8 || (!signed && self.has_clear_upper_bits(value)) {
            return self.reg(value);
        }
        if let Some(number) = self.function.as_signed_constant(value) {
            return self.constant(Constant::Int(number as u64));
        }
        if let Some(parts) = self.fold_load(value) {
            let result = self.temporary(Class::Int);
            self.transfer(load_form(ty, signed), Operand::def(result), parts, ty);
            return result;
        }
        let input = self.reg(value);
        if signed {
            self.compute([LGBR, LGHR, LGFR][ty.bytes() as usize / 2], &[input])
        } else {
            self.extract(input, 0, ty.mask())
        }
    }

    fn on_pair(&mut self, form: Form, takes_odd: bool, inputs: &[VReg]) -> VReg {
        self.step(Class::Int, Inst::OnPair { form, takes_odd }, inputs)
    }

    /// All 64 bits of the product of two 32-bit integers.
    pub fn exact_product(&mut self, signed: bool, a: Value, b: Value) -> VReg {
        let inputs = [self.extended(a, signed), self.extended(b, signed)];
        self.step(Class::Int, Inst::Commutative(MSGR), &inputs)
    }

    /// The hardware multiplies as unsigned, which adds each factor to the upper half if the other is negative.
    pub fn upper_product(&mut self, signed: bool, a: Value, b: Value) -> VReg {
        let inputs = [self.reg(a), self.reg(b)];
        let mut high = self.on_pair(MLGR, false, &inputs);
        for (factor, other) in [(a, inputs[1]), (b, inputs[0])].into_iter().filter(|_| signed) {
            let excess = match self.function.as_signed_constant(factor) {
                Some(0..) => continue,
                Some(_) => other,
                None => {
                    let factor = self.reg(factor);
                    let sign = self.shifted(SRAG, factor, 63);
                    self.compute(NGRK, &[sign, other])
                }
            };
            high = self.compute(SGRK, &[high, excess]);
        }
        high
    }
}

impl Selector<'_, S390x> {
    pub fn integer_unary(&mut self, result: Value, op: UnaryOp, a: Value) {
        let ty = self.ty(result);
        let output = match op {
            UnaryOp::ZeroExtend => self.try_field(result).unwrap_or_else(|| self.extended(a, false)),
            UnaryOp::SignExtend => self.extended(a, true),
            UnaryOp::SwapBytes => self.load_reversed(by_width(ty, LRV, LRVG), a).unwrap_or_else(|| {
                let input = self.reg(a);
                self.compute(by_width(ty, LRVR, LRVGR), &[input])
            }),
            UnaryOp::LeadingZeros => {
                let input = self.extended(a, false);
                let zeros = self.on_pair(FLOGR, false, &[input]);
                if ty == Type::I32 { self.offset(zeros, -32) } else { zeros }
            }
            _ => match self.foldable(a).and_then(|inner| self.magnitude_of(inner)).filter(|_| op == UnaryOp::Neg) {
                Some(signed) => {
                    let input = self.reg(signed);
                    self.compute(by_width(ty, LNR, LNGR), &[input])
                }
                None => {
                    let input = self.reg(a);
                    self.unary_in_registers(op, ty, input)
                }
            },
        };
        self.alias(result, output);
    }

    fn load_reversed(&mut self, form: Form, load: Value) -> Option<VReg> {
        let parts = self.fold_load(load)?;
        let (place, result) = (self.place(parts), self.temporary(Class::Int));
        self.access(form, &[Operand::def(result)], &place, 0);
        Some(result)
    }

    fn unary_in_registers(&mut self, op: UnaryOp, ty: Type, input: VReg) -> VReg {
        match op {
            UnaryOp::Neg => self.compute(LCGR, &[input]),
            UnaryOp::Not if ty.bytes() < 8 => self.apply(XILF, input, -1),
            UnaryOp::Not => {
                let ones = self.constant(Constant::Int(u64::MAX));
                self.compute(XGRK, &[input, ones])
            }
            // Counts the ones of a mask of the trailing zeros.
            UnaryOp::TrailingZeros => {
                let (less, inverse) = (self.offset(input, -1), self.unary_in_registers(UnaryOp::Not, ty, input));
                let ones = self.compute(NGRK, &[less, inverse]);
                let ones = if ty == Type::I32 { self.extract(ones, 0, ty.mask()) } else { ones };
                let (width, zeros) = (self.constant(Constant::Int(64)), self.on_pair(FLOGR, false, &[ones]));
                self.compute(SGRK, &[width, zeros])
            }
            // The instruction counts in each byte, and a multiplication adds those up in the highest.
            UnaryOp::CountOnes => {
                let (bytes, ones) = (self.compute(POPCNT, &[input]), self.constant(Constant::Int(ty.mask() / 0xff)));
                let sums = self.step(Class::Int, Inst::Commutative(MSGR), &[bytes, ones]);
                self.extract(sums, 72 - ty.bits(), 0xff)
            }
            _ => unreachable!("{op:?} is not an integer instruction"),
        }
    }

    /// What `op` makes of its first operand, if that is only to move and clear bits. `depth` bounds how many of the
    /// operations before it are taken in.
    fn field(&self, op: Op, ty: Type, depth: u32) -> Option<Field> {
        let (a, change) = match op {
            Op::Unary(UnaryOp::ZeroExtend | UnaryOp::Truncate, a) => (a, None),
            Op::Binary(op @ (BinaryOp::And | BinaryOp::ShiftLeft | BinaryOp::ShiftRightUnsigned), a, b) => {
                (a, Some((op, self.function.as_constant(b)?)))
            }
            _ => return None,
        };
        let deeper = self.foldable(a).filter(|&inner| depth > 0 && self.halfword_swapped_by(inner).is_none());
        let whole = Field { source: a, rotate: 0, mask: self.ty(a).mask() };
        let Field { source, rotate, mask } =
            deeper.and_then(|inner| self.field(inner, self.ty(a), depth - 1)).unwrap_or(whole);
        let count = change.map_or(0, |(_, count)| count as u32 % ty.bits());
        let (rotate, mask) = match change {
            None => (rotate, mask),
            Some((BinaryOp::And, kept)) => (rotate, mask & kept),
            Some((BinaryOp::ShiftLeft, _)) => (rotate + count, mask << count),
            Some(_) => (rotate + 64 - count, mask >> count),
        };
        Some(Field { source, rotate: rotate % 64, mask: mask & ty.mask() }).filter(|field| is_one_run(field.mask))
    }

    fn try_field(&mut self, value: Value) -> Option<VReg> {
        let (op, ty) = (self.op(value), self.ty(value));
        let field = self.field(op, ty, 3).or_else(|| self.field(op, ty, 0))?;
        let source = self.reg(field.source);
        Some(self.extract(source, field.rotate, field.mask))
    }

    pub fn integer_binary(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let ty = self.ty(result);
        if let Some(halfword) = self.halfword_swapped_by(self.op(result))
            && let Some(reversed) = self.load_reversed(LRVH, halfword)
        {
            let clear = self.extract(reversed, 0, 0xffff);
            return self.alias(result, clear);
        }
        if let Some(field) = self.try_field(result).or_else(|| self.try_load_three_bytes(result)) {
            return self.alias(result, field);
        }
        let (a, b) = if op.is_commutative() { self.best_order(a, b) } else { (a, b) };
        let output = match op {
            BinaryOp::Add | BinaryOp::PointerAdd => self.add(ty, a, b),
            BinaryOp::Sub => self.subtract(ty, a, b),
            BinaryOp::Mul => self.multiply(ty, a, b),
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => self.bitwise(op, ty, a, b),
            BinaryOp::MulHighSigned | BinaryOp::MulHighUnsigned if ty == Type::I32 => {
                let product = self.exact_product(op.is_signed(), a, b);
                self.shifted(SRLG, product, 32)
            }
            BinaryOp::MulHighSigned | BinaryOp::MulHighUnsigned => self.upper_product(op.is_signed(), a, b),
            _ if op.is_division() => {
                let form = if op.is_signed() { by_width(ty, DR, DSGR) } else { by_width(ty, DLR, DLGR) };
                let inputs = [self.reg(a), self.reg(b)];
                self.on_pair(form, matches!(op, BinaryOp::DivSigned | BinaryOp::DivUnsigned), &inputs)
            }
            _ => self.shift(op, ty, a, b),
        };
        self.alias(result, output);
    }

    /// Tries the forms whose second operand is in memory: of 32 bits, and of 64.
    fn with_load(&mut self, ty: Type, (narrow, wide): (Form, Form), a: Value, b: Value) -> Option<VReg> {
        if ty.is_narrow() { None } else { self.modify_by_load(Class::Int, by_width(ty, narrow, wide), a, b) }
    }

    /// Tries the forms that extend the sign of their second operand: in memory, and in a register.
    fn with_extension(&mut self, (in_memory, in_register): (Form, Form), a: Value, b: Value) -> Option<VReg> {
        let Op::Unary(UnaryOp::SignExtend, word) = self.foldable(b)? else { return None };
        (self.ty(word) == Type::I32 && self.foldable(a).is_some()).then(|| {
            self.modify_by_load(Class::Int, in_memory, a, word).unwrap_or_else(|| {
                let (input, word) = (self.reg(a), Operand::read(self.reg(word)));
                self.modify(Class::Int, Inst::Plain(in_register, 0), input, &[word])
            })
        })
    }

    pub fn in_registers(&mut self, form: Form, a: Value, b: Value) -> VReg {
        let inputs = [self.reg(a), self.reg(b)];
        self.compute(form, &inputs)
    }

    fn add_constant(&mut self, a: Value, amount: i32) -> VReg {
        if LAY.format.reaches(amount) {
            return self.sum(self.ty(a), AddressParts::new(a, amount));
        }
        let input = self.reg(a);
        self.apply(AGFI, input, amount.into())
    }

    fn sum(&mut self, ty: Type, plain: AddressParts) -> VReg {
        let parts = self.enrich(plain, 0);
        let place = self.place(parts);
        let inputs: Vec<VReg> = place.operands.iter().map(|operand| operand.vreg).collect();
        self.step(Class::Int, Inst::LoadAddress { wide: ty.bytes() == 8, memory: place.memory }, &inputs)
    }

    fn add(&mut self, ty: Type, a: Value, b: Value) -> VReg {
        if let Some(amount) = self.immediate(b) {
            return self.add_constant(a, amount);
        }
        (self.with_load(ty, (AY, AG), a, b))
            .or_else(|| self.with_extension((AGF, AGFR), a, b))
            .unwrap_or_else(|| self.sum(ty, AddressParts { index: Some(b), ..AddressParts::new(a, 0) }))
    }

    fn subtract(&mut self, ty: Type, a: Value, b: Value) -> VReg {
        if let Some(amount) = self.immediate(b).and_then(i32::checked_neg) {
            return self.add_constant(a, amount);
        }
        (self.with_load(ty, (SY, SG), a, b))
            .or_else(|| self.with_extension((SGF, SGFR), a, b))
            .unwrap_or_else(|| self.in_registers(SGRK, a, b))
    }

    pub fn multiply(&mut self, ty: Type, a: Value, b: Value) -> VReg {
        if let Some(product) = self.with_load(ty, (MSY, MSG), a, b) {
            return product;
        }
        let input = self.reg(a);
        match self.immediate(b) {
            Some(factor) if factor > 0 && factor.count_ones() == 1 => {
                self.shifted(SLLG, input, factor.trailing_zeros() as i32)
            }
            Some(factor) => self.apply(if i16::try_from(factor).is_ok() { MGHI } else { MSGFI }, input, factor.into()),
            None => {
                let factor = self.reg(b);
                self.step(Class::Int, Inst::Commutative(MSGR), &[input, factor])
            }
        }
    }

    fn bitwise(&mut self, op: BinaryOp, ty: Type, a: Value, b: Value) -> VReg {
        let (in_registers, on_low, on_high, with_load, with_field) = match op {
            BinaryOp::And => (NGRK, NILF, NIHF, (NY, NG), None),
            BinaryOp::Or => (OGRK, OILF, OIHF, (OY, OG), Some(ROSBG)),
            _ => (XGRK, XILF, XIHF, (XY, XG), Some(RXSBG)),
        };
        if let Some(bits) = self.function.as_constant(b) {
            let changed = (if op == BinaryOp::And { !bits } else { bits }) & ty.mask();
            if changed >> 32 == 0 || changed << 32 == 0 {
                let input = self.reg(a);
                return if changed >> 32 == 0 {
                    self.apply(on_low, input, bits as i64)
                } else {
                    self.apply(on_high, input, bits as i64 >> 32)
                };
            }
        }
        for (kept, other) in [(a, b), (b, a)] {
            let field = self.foldable(other).and_then(|inner| self.field(inner, ty, 2));
            if let Some((form, field)) = with_field.zip(field).filter(|(_, field)| field.rotate != 0) {
                let (kept, source) = (self.reg(kept), Operand::read(self.reg(field.source)));
                return self.modify(
                    Class::Int,
                    Inst::Plain(form, rotation(field.rotate, field.mask, false)),
                    kept,
                    &[source],
                );
            }
        }
        self.with_load(ty, with_load, a, b).unwrap_or_else(|| self.in_registers(in_registers, a, b))
    }

    /// The hardware takes six bits of a count, whatever the width.
    fn shift(&mut self, op: BinaryOp, ty: Type, a: Value, count: Value) -> VReg {
        let form = match op {
            BinaryOp::ShiftLeft => SLLG,
            BinaryOp::ShiftRightUnsigned => by_width(ty, SRLK, SRLG),
            BinaryOp::ShiftRightSigned => by_width(ty, SRAK, SRAG),
            _ => by_width(ty, RLL, RLLG),
        };
        let input = self.reg(a);
        if let Some(count) = self.function.as_constant(count) {
            return self.shifted(form, input, (count % u64::from(ty.bits())) as i32);
        }
        let count = self.reg(self.unmasked_count(count, ty));
        let count = if ty == Type::I32 && form != RLL { self.extract(count, 0, 31) } else { count };
        self.step(Class::Int, Inst::Access(form, Place::of(&[count], 0).memory, 0), &[input, count])
    }
}
