//! The x86-64 instruction format: prefixes, ModRM, SIB, displacements, branches and padding.

use super::X86;
use super::instruction::{Condition, Immediate, Opcode, OpcodeMap, Registers};
use super::registers::RSP;
use crate::codegen::buffer::Buffer;
use crate::codegen::code::Referent;
use crate::codegen::registers::Reg;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Address {
    pub base: Option<Reg>,
    /// A register, and how far it is shifted left.
    pub index: Option<(Reg, u8)>,
    pub displacement: i32,
    /// What the linker adds to the displacement.
    pub referent: Option<Referent>,
    /// Whether it is relative to the thread's block, at `fs`.
    pub in_thread: bool,
}

impl Address {
    pub const ZERO: Address = Address { base: None, index: None, displacement: 0, referent: None, in_thread: false };

    pub fn at(base: Reg, displacement: i32) -> Address {
        Address { base: Some(base), displacement, ..Address::ZERO }
    }
}

/// What an r/m field finally names.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Place {
    Reg(Reg),
    Memory(Address),
}

pub fn absolute_32(bytes: &mut [u8], _place: u64, value: u64) -> bool {
    bytes[..4].copy_from_slice(&(value as u32).to_le_bytes());
    i32::try_from(value as i64).is_ok()
}

/// Relative to the end of the field.
pub fn relative_32(bytes: &mut [u8], place: u64, value: u64) -> bool {
    absolute_32(bytes, place, value.wrapping_sub(place + 4))
}

fn high_bit(reg: Reg) -> u8 {
    (reg.0 >> 3) & 1
}

/// Encodes an instruction that has a ModRM byte. `field` is a register's number, or a digit that extends the opcode.
pub fn with_modrm(buffer: &mut Buffer<X86>, opcode: Opcode, field: Reg, place: Place, immediate: Immediate) {
    let bytes = &mut buffer.bytes;
    // Without a REX prefix, byte registers 4 to 7 would be ah, ch, dh and bh.
    let forces_rex =
        (opcode.byte_reg && field.0 >= 4) || (opcode.byte_rm && matches!(place, Place::Reg(reg) if reg.0 >= 4));
    let rex = extension_bits(opcode, field, place);
    bytes.extend(segment_prefix(place));
    if opcode.locked {
        bytes.push(0xf0);
    }
    if opcode.prefix != 0 {
        bytes.push(opcode.prefix);
    }
    if rex != 0 || forces_rex {
        bytes.push(0x40 | rex);
    }
    if opcode.map == OpcodeMap::Escaped {
        bytes.push(0x0f);
    }
    bytes.push(opcode.byte);
    operands(buffer, field, place, immediate);
}

/// The same with a VEX prefix, which may name a further register.
pub fn with_vex(
    buffer: &mut Buffer<X86>,
    opcode: Opcode,
    (field, further): (Reg, Option<Reg>),
    place: Place,
    immediate: Immediate,
) {
    let prefix = [0, 0x66, 0xf3, 0xf2].iter().position(|&prefix| prefix == opcode.prefix).unwrap_or(0) as u8;
    let is_long = opcode.registers == Registers::Ymm;
    // The prefix holds the registers' bits inverted.
    let last = (!further.map_or(0, |reg| reg.0) & 15) << 3 | u8::from(is_long) << 2 | prefix;
    let rex = extension_bits(opcode, field, place);
    buffer.bytes.extend(segment_prefix(place));
    if opcode.map == OpcodeMap::Escaped && rex & !4 == 0 {
        buffer.bytes.extend_from_slice(&[0xc5, (!rex & 4) << 5 | last, opcode.byte]);
    } else {
        buffer.bytes.extend_from_slice(&[0xc4, (!rex & 7) << 5 | opcode.map as u8, (rex & 8) << 4 | last, opcode.byte]);
    }
    operands(buffer, field, place, immediate);
}

/// W, R, X and B.
fn extension_bits(opcode: Opcode, field: Reg, place: Place) -> u8 {
    let of_place = match place {
        Place::Reg(reg) => high_bit(reg),
        Place::Memory(address) => {
            address.base.map_or(0, high_bit) | address.index.map_or(0, |(index, _)| high_bit(index) << 1)
        }
    };
    (u8::from(opcode.wide) << 3) | (high_bit(field) << 2) | of_place
}

fn segment_prefix(place: Place) -> Option<u8> {
    matches!(place, Place::Memory(address) if address.in_thread).then_some(0x64)
}

fn operands(buffer: &mut Buffer<X86>, field: Reg, place: Place, immediate: Immediate) {
    let field = (field.0 & 7) << 3;
    match place {
        Place::Reg(reg) => buffer.bytes.push(0xc0 | field | (reg.0 & 7)),
        Place::Memory(address) => memory_operand(buffer, field, address, immediate),
    }
    match immediate {
        Immediate::None => {}
        Immediate::Byte(value) => buffer.bytes.push(value),
        Immediate::Word(value) => buffer.bytes.extend_from_slice(&value.to_le_bytes()),
        Immediate::Long(value) => buffer.bytes.extend_from_slice(&value.to_le_bytes()),
    }
}

fn memory_operand(buffer: &mut Buffer<X86>, field: u8, address: Address, immediate: Immediate) {
    const HAS_SIB: u8 = 4;
    const NO_BASE: u8 = 5;
    let (index, shift) = address.index.unwrap_or((RSP, 0));
    let sib = (shift << 6) | ((index.0 & 7) << 3);
    match (address.base, address.referent) {
        // Relative to the next instruction, which saves the SIB byte.
        (None, Some(referent)) if address.index.is_none() && !address.in_thread => {
            let trailing = match immediate {
                Immediate::None => 0,
                Immediate::Byte(_) => 1,
                Immediate::Word(_) => 2,
                Immediate::Long(_) => 4,
            };
            buffer.bytes.push(field | NO_BASE);
            buffer.fix_up(referent, i64::from(address.displacement) - trailing, relative_32);
            return buffer.bytes.extend_from_slice(&[0; 4]);
        }
        (None, _) => buffer.bytes.extend_from_slice(&[field | HAS_SIB, sib | NO_BASE]),
        (Some(base), referent) => {
            let base = base.0 & 7;
            let mode = match i8::try_from(address.displacement) {
                Ok(0) if referent.is_none() && base != NO_BASE => 0x00,
                Ok(_) if referent.is_none() => 0x40,
                _ => 0x80,
            };
            if address.index.is_some() || base == HAS_SIB {
                buffer.bytes.extend_from_slice(&[mode | field | HAS_SIB, sib | base]);
            } else {
                buffer.bytes.push(mode | field | base);
            }
            match mode {
                0x00 => return,
                0x40 => return buffer.bytes.push(address.displacement as u8),
                _ => {}
            }
        }
    }
    if let Some(referent) = address.referent {
        buffer.fix_up(referent, address.displacement.into(), absolute_32);
    }
    buffer.bytes.extend_from_slice(&address.displacement.to_le_bytes());
}

/// Encodes an instruction whose opcode holds its register.
pub fn with_register(bytes: &mut Vec<u8>, opcode: Opcode, reg: Reg) {
    let rex = (u8::from(opcode.wide) << 3) | high_bit(reg);
    if rex != 0 {
        bytes.push(0x40 | rex);
    }
    if opcode.map == OpcodeMap::Escaped {
        bytes.push(0x0f);
    }
    bytes.push(opcode.byte | (reg.0 & 7));
}

/// The short and the long size of a branch.
fn branch_sizes(condition: Option<Condition>) -> (u32, u32) {
    match condition {
        None => (2, 5),
        Some(Condition::FLOAT_EQUAL) => (4, 8),
        Some(Condition::FLOAT_NOT_EQUAL) => (4, 12),
        Some(_) => (2, 6),
    }
}

pub fn branch_size(condition: Option<Condition>, distance: i64) -> u32 {
    let (short, long) = branch_sizes(condition);
    if distance - 2 <= 127 && distance - i64::from(short) >= -128 { short } else { long }
}

pub fn branch(bytes: &mut Vec<u8>, condition: Option<Condition>, distance: i64, size: u32) {
    let is_short = size == branch_sizes(condition).0;
    let target = bytes.len() as i64 + distance;
    let jump = |bytes: &mut Vec<u8>, condition: Option<Condition>| {
        match (condition, is_short) {
            (None, true) => bytes.push(0xeb),
            (None, false) => bytes.push(0xe9),
            (Some(condition), true) => bytes.push(0x70 | condition.0),
            (Some(condition), false) => bytes.extend_from_slice(&[0x0f, 0x80 | condition.0]),
        }
        let width = if is_short { 1 } else { 4 };
        let displacement = target - (bytes.len() + width) as i64;
        bytes.extend_from_slice(&displacement.to_le_bytes()[..width]);
    };
    match condition {
        Some(Condition::FLOAT_EQUAL) => {
            bytes.extend_from_slice(&[0x70 | Condition::PARITY.0, size as u8 - 2]);
            jump(bytes, Some(Condition::EQUAL));
        }
        Some(Condition::FLOAT_NOT_EQUAL) => {
            jump(bytes, Some(Condition::NOT_EQUAL));
            jump(bytes, Some(Condition::PARITY));
        }
        _ => jump(bytes, condition),
    }
}

/// As few `nop` instructions as will fill `size` bytes.
pub fn padding(bytes: &mut Vec<u8>, size: u32) {
    const NOPS: [&[u8]; 8] = [
        &[0x90],
        &[0x66, 0x90],
        &[0x0f, 0x1f, 0x00],
        &[0x0f, 0x1f, 0x40, 0],
        &[0x0f, 0x1f, 0x44, 0, 0],
        &[0x66, 0x0f, 0x1f, 0x44, 0, 0],
        &[0x0f, 0x1f, 0x80, 0, 0, 0, 0],
        &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
    ];
    const LONGEST: usize = 11;
    let mut rest = size as usize;
    while rest > 0 {
        let length = rest.min(LONGEST);
        let nop = NOPS[length.min(NOPS.len()) - 1];
        bytes.resize(bytes.len() + length - nop.len(), 0x66);
        bytes.extend_from_slice(nop);
        rest -= length;
    }
}
