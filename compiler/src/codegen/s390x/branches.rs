//! s390x branches: on the condition code, fused with a comparison, and counting down.

use super::forms::{self, AGHI, AHI, Address, BCR, BRC, BRCL, BRCT, BRCTG, Form};
use super::registers::LINK;
use crate::codegen::registers::Reg;

/// A set of condition codes, 0 in the highest of four bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Mask(pub u8);

impl Mask {
    pub const EQUAL: Mask = Mask(8);
    pub const LOW: Mask = Mask(4);
    pub const HIGH: Mask = Mask(2);
    /// Also "unordered", and "not finished yet".
    pub const OVERFLOW: Mask = Mask(1);
    pub const NOT_EQUAL: Mask = Mask(7);
    pub const CARRY: Mask = Mask(3);
    pub const BORROW: Mask = Mask(12);
    /// After unsigned arithmetic, with or without a carry, and after a bitwise operation.
    pub const ZERO_RESULT: Mask = Mask(10);
    pub const ALWAYS: Mask = Mask(15);

    pub fn or(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }

    pub fn negated(self) -> Mask {
        Mask(self.0 ^ 15)
    }

    /// For the field that would otherwise name a register.
    pub fn field(self) -> Reg {
        Reg(self.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Comparand {
    Register(Reg),
    Byte(u8),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Branch {
    On(Mask),
    Compare {
        mask: Mask,
        signed: bool,
        wide: bool,
        left: Reg,
        right: Comparand,
    },
    /// Subtracts one, and is taken unless that gives zero.
    Count {
        wide: bool,
        counter: Reg,
    },
}

impl Branch {
    pub fn negated(self) -> Branch {
        match self {
            Branch::On(mask) => Branch::On(mask.negated()),
            Branch::Compare { mask, signed, wide, left, right } => {
                Branch::Compare { mask: mask.negated(), signed, wide, left, right }
            }
            Branch::Count { .. } => unreachable!("a count is fused only once its sense is settled"),
        }
    }

    /// With 16 bits of halfwords to its target, and with 32.
    fn sizes(self) -> (u32, u32) {
        match self {
            Branch::On(_) => (4, 6),
            Branch::Compare { .. } => (6, 12),
            Branch::Count { .. } => (4, 10),
        }
    }

    pub fn size(self, distance: i64) -> u32 {
        if i16::try_from(distance / 2).is_ok() { self.sizes().0 } else { self.sizes().1 }
    }

    pub fn encode(self, bytes: &mut Vec<u8>, distance: i64, size: u32) {
        let plain = |bytes: &mut Vec<u8>, form: Form, first: Reg, immediate: i64| {
            forms::encode(bytes, form, &[first], Address::NONE, immediate);
        };
        let (short, long) = self.sizes();
        let far_mask = match self {
            Branch::On(mask) if size == short => return plain(bytes, BRC, mask.field(), distance / 2),
            Branch::Compare { .. } if size == short => {
                return forms::append(bytes, 6, self.compare_bits((distance / 2) as u16));
            }
            Branch::Count { wide, counter } if size == short => {
                return plain(bytes, if wide { BRCTG } else { BRCT }, counter, distance / 2);
            }
            Branch::On(mask) => mask,
            Branch::Compare { .. } => {
                forms::append(bytes, 6, self.negated().compare_bits(6));
                Mask::ALWAYS
            }
            Branch::Count { wide, counter } => {
                plain(bytes, if wide { AGHI } else { AHI }, counter, -1);
                Mask::NOT_EQUAL
            }
        };
        plain(bytes, BRCL, far_mask.field(), (distance - i64::from(long - 6)) / 2);
    }

    /// The same test, going to the address in the link register.
    pub fn encode_return(self, bytes: &mut Vec<u8>) {
        const TO_AN_ADDRESS: u64 = 0x80;
        match self {
            Branch::On(mask) => forms::encode(bytes, BCR, &[mask.field(), LINK], Address::NONE, 0),
            _ => forms::append(bytes, 6, self.compare_bits(u16::from(LINK.0) << 12) | TO_AN_ADDRESS),
        }
    }

    fn compare_bits(self, target: u16) -> u64 {
        let Branch::Compare { mask, signed, wide, left, right } = self else {
            unreachable!("{self:?} compares nothing")
        };
        let mask = mask.0 & 14;
        let (second, fifth, opcode) = match right {
            Comparand::Register(right) => (right.0, mask << 4, if wide { 0x64 } else { 0x76 }),
            Comparand::Byte(byte) => (mask, byte, if wide { 0x7c } else { 0x7e }),
        };
        let [high, low] = target.to_be_bytes();
        u64::from_be_bytes([0, 0, 0xec, (left.0 << 4) | second, high, low, fifth, opcode | u8::from(!signed)])
    }
}
