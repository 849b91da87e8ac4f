//! AArch64 instructions before they have registers, and the opcodes and immediates that they are made of.

use crate::codegen::registers::Reg;
use crate::ir::{AtomicOp, SlotId, SymbolId, Type};

#[derive(Clone, Copy)]
pub enum Inst {
    /// One instruction. Its operands' registers go into these fields, in order.
    Word(u32, Fields),
    /// The operands are the data unless that is zero, then the base and the index if there are any.
    Memory(Transfer, Memory),
    /// Traps if the one operand is zero.
    CheckDivisor(Type),
    /// Traps if the first operand is the lowest number and the second is -1.
    CheckQuotient(Type),
    /// Old value, pointer, operand.
    AtomicUpdate(AtomicOp, Type),
    /// Old value, pointer, expected, replacement.
    CompareSwap(Type),
    ThreadLocalAddress(SymbolId),
    StackAllocate,
}

/// The bit positions of register fields.
pub type Fields = &'static [u8];
pub const D: Fields = &[0];
pub const N: Fields = &[5];
pub const DN: Fields = &[0, 5];
pub const DM: Fields = &[0, 16];
pub const NM: Fields = &[5, 16];
pub const DNM: Fields = &[0, 5, 16];
pub const DNMA: Fields = &[0, 5, 16, 10];
/// The zero register in each of those fields.
pub const ZERO_D: u32 = 31;
pub const ZERO_N: u32 = 31 << 5;
pub const ZERO_M: u32 = 31 << 16;
pub const ZERO_A: u32 = 31 << 10;

pub fn with_registers(bits: u32, fields: Fields, regs: impl IntoIterator<Item = Reg>) -> u32 {
    fields.iter().zip(regs).fold(bits, |word, (&position, reg)| word | (u32::from(reg.0 & 31) << position))
}

pub const WIDE: u32 = 1 << 31;
pub const SETS_FLAGS: u32 = 1 << 29;
pub const ADD: u32 = 0x0b00_0000;
pub const SUB: u32 = 0x4b00_0000;
pub const AND: u32 = 0x0a00_0000;
pub const ORR: u32 = 0x2a00_0000;
pub const EOR: u32 = 0x4a00_0000;
pub const ANDS: u32 = 0x6a00_0000;
/// In `ADD` and `SUB` it selects an extended second operand, and in the logical four an inverted one.
pub const ALTERNATE: u32 = 1 << 21;
pub const MADD: u32 = 0x1b00_0000;
pub const MSUB: u32 = 0x1b00_8000;
pub const CSEL: u32 = 0x1a80_0000;
pub const CSINC: u32 = 0x1a80_0400;
pub const VECTOR_MOVE: u32 = 0x4ea0_1c00;
/// `udf #1`. The kernel reports it as a division by zero.
pub const DIVISION_TRAP: u32 = 1;

/// The bit that makes an integer instruction work on 64 bits, if the type needs it.
pub fn sized(ty: Type) -> u32 {
    if ty.bytes() == 8 { WIDE } else { 0 }
}

/// The field that gives a floating-point instruction its precision.
pub fn precision(ty: Type) -> u32 {
    u32::from(ty.lane() == Type::F64) << 22
}

pub fn size_log2(ty: Type) -> u32 {
    ty.bytes().trailing_zeros()
}

/// The `option` field that extends a register of this type to 64 bits.
pub fn extension(from: Type, signed: bool) -> u32 {
    (size_log2(from) | (u32::from(signed) << 2)) << 13
}

/// `sbfm` or `ubfm`, of which shifts by constants and extensions are special cases.
pub fn bit_field(ty: Type, signed: bool, rotation: u32, top_bit: u32) -> u32 {
    let opcode = if signed { 0x1300_0000 } else { 0x5300_0000 };
    opcode | sized(ty) | (sized(ty) >> 9) | (rotation << 16) | (top_bit << 10)
}

/// The form of `opcode`, an addition or subtraction with any flags, whose second operand is `value`.
pub fn arithmetic_immediate(opcode: u32, value: i64) -> Option<u32> {
    const SUBTRACTS: u32 = ADD ^ SUB;
    let opcode = (opcode & 0xe000_0000) ^ if value < 0 { SUBTRACTS } else { 0 } | 0x1100_0000;
    match value.unsigned_abs() {
        low if low < 1 << 12 => Some(opcode | ((low as u32) << 10)),
        high if high & !0xff_f000 == 0 => Some(opcode | (1 << 22) | (high as u32 >> 2)),
        _ => None,
    }
}

/// The form of a logical `opcode` whose second operand is `value`, which has to repeat a rotated run of ones.
pub fn logical_immediate(opcode: u32, value: u64) -> Option<u32> {
    let value = if opcode & WIDE == 0 { (value & 0xffff_ffff) * 0x1_0000_0001 } else { value };
    if value == 0 || value == u64::MAX {
        return None;
    }
    let period = [2, 4, 8, 16, 32, 64].into_iter().find(|&period| value.rotate_left(period) == value)?;
    let start = (value & !value.rotate_left(1)).trailing_zeros();
    let run = value.rotate_right(start) & (u64::MAX >> (64 - period));
    let ones = run.trailing_ones();
    let fields =
        (u32::from(period == 64) << 12) | (((period - start) % period) << 6) | ((!(2 * period - 1) | (ones - 1)) & 63);
    (run >> ones == 0).then_some((opcode & 0xe000_0000) | 0x1200_0000 | (fields << 10))
}

/// The `fmov` that loads a number with a 3-bit exponent and a 4-bit fraction.
pub fn float_immediate(ty: Type, bits: u64) -> Option<u32> {
    let double = crate::ir::evaluate::float_value(ty, bits).to_bits();
    let fits = double << 16 == 0 && matches!((double >> 52) & 0x7ff, 0x3fc..=0x403);
    let immediate = ((double >> 56) & 0x80) | ((double >> 48) & 0x7f);
    fits.then_some(0x1e20_1000 | precision(ty) | ((immediate as u32) << 13))
}

/// The size, register file and direction of a load or store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Transfer(pub u32);

impl Transfer {
    pub const PREFETCH: Transfer = Transfer(0xc080_0000);

    pub fn store(ty: Type) -> Transfer {
        let in_vector_register = u32::from(ty.is_float() || ty.is_vector()) << 26;
        Transfer(in_vector_register | if ty.is_vector() { 2 << 22 } else { size_log2(ty) << 30 })
    }

    /// Extends an integer with zeros.
    pub fn load(ty: Type) -> Transfer {
        Transfer(Self::store(ty).0 | (1 << 22))
    }

    pub fn load_signed(from: Type, to: Type) -> Transfer {
        Transfer(Self::store(from).0 | (if to == Type::I64 { 2 } else { 3 } << 22))
    }

    pub fn size_log2(self) -> u32 {
        if self.0 & 0x0480_0000 == 0x0480_0000 { 4 } else { self.0 >> 30 }
    }
}

#[derive(Clone, Copy)]
pub struct Memory {
    /// In place of a base register.
    pub slot: Option<SlotId>,
    /// The fields that extend and scale an index register. With one, the offset is zero.
    pub index: Option<u32>,
    pub offset: i32,
    /// In place of a register for the data.
    pub fixed_data: Option<Reg>,
    /// Whether it must stay one instruction of its own.
    pub is_volatile: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Condition(pub u32);

impl Condition {
    pub const EQUAL: Condition = Condition(0);
    pub const NOT_EQUAL: Condition = Condition(1);
    pub const CARRY: Condition = Condition(2);
    pub const NO_CARRY: Condition = Condition(3);
    pub const MINUS: Condition = Condition(4);
    pub const OVERFLOW: Condition = Condition(6);
    pub const HIGHER: Condition = Condition(8);
    pub const LOWER_OR_SAME: Condition = Condition(9);
    pub const GREATER_OR_EQUAL: Condition = Condition(10);
    pub const LESS: Condition = Condition(11);
    pub const GREATER: Condition = Condition(12);
    pub const LESS_OR_EQUAL: Condition = Condition(13);

    pub fn negated(self) -> Condition {
        Condition(self.0 ^ 1)
    }
}

/// A conditional branch, all but its distance and any register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Branch(pub u32);

impl Branch {
    const ON_FLAGS: u32 = 0x5400_0000;
    const ON_BIT: u32 = 0x3600_0000;

    pub fn on_flags(condition: Condition) -> Branch {
        Branch(Self::ON_FLAGS | condition.0)
    }

    pub fn if_zero(ty: Type) -> Branch {
        Branch(0x3400_0000 | sized(ty))
    }

    pub fn if_bit_clear(bit: u32) -> Branch {
        Branch(Self::ON_BIT | ((bit & 32) << 26) | ((bit & 31) << 19))
    }

    pub fn negated(self) -> Branch {
        Branch(self.0 ^ if self.0 & 0xff00_0000 == Self::ON_FLAGS { 1 } else { 1 << 24 })
    }

    /// The whole instruction, if the target is within its reach.
    pub fn across(self, distance: i64) -> Option<u32> {
        let width = if self.0 & 0x7e00_0000 == Self::ON_BIT { 14 } else { 19 };
        signed_field(distance / 4, width).map(|field| self.0 | (field << 5))
    }
}

pub fn signed_field(value: i64, width: u32) -> Option<u32> {
    matches!(value >> (width - 1), 0 | -1).then_some(value as u32 & ((1 << width) - 1))
}
