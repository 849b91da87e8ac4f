//! Checks the x86-64 encoder against objdump, over seeded random operands.

use super::X86;
use super::encoding::{self, Address, Place};
use super::instruction::{
    Alu, Condition, IMUL, Immediate, LEA, Opcode, OpcodeMap, STORE_IMMEDIATE, TEST, TO_XMM, load_opcode, store_opcode,
};
use super::registers::{RSP, xmm};
use crate::codegen::buffer::Buffer;
use crate::codegen::registers::{Class, Reg};
use crate::codegen::tests::{Random, disassemble};
use crate::ir::Type;
use crate::target::Target;

fn register_name(reg: Reg, ty: Type) -> String {
    let stem = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"].get(reg.0 as usize);
    match (stem, ty) {
        _ if reg.0 >= 16 => format!("%xmm{}", reg.0 - 16),
        (None, _) => format!("%r{}{}", reg.0, ["b", "w", "d", ""][ty.bytes().trailing_zeros() as usize]),
        (Some(stem), Type::I8) => format!("%{}l", stem.trim_end_matches('x')),
        (Some(stem), Type::I16) => format!("%{stem}"),
        (Some(stem), Type::I32) => format!("%e{stem}"),
        (Some(stem), _) => format!("%r{stem}"),
    }
}

fn random_address(random: &mut Random) -> (Place, String) {
    let index =
        Some((Reg(random.below(16) as u8), random.below(4) as u8)).filter(|index| index.0 != RSP && random.one_in(2));
    let base = (index.is_none() || !random.one_in(4)).then(|| Reg(random.below(16) as u8));
    let displacement = random.number() as i32;
    let number = match (displacement, base) {
        (0, Some(base)) if base.0 & 7 != 5 => String::new(),
        _ => format!("{}{:#x}", if displacement < 0 { "-" } else { "" }, displacement.unsigned_abs()),
    };
    let base_name = base.map_or(String::new(), |base| register_name(base, Type::I64));
    let index_name =
        index.map_or(String::new(), |(index, shift)| format!(",{},{}", register_name(index, Type::I64), 1 << shift));
    (
        Place::Memory(Address { base, index, displacement, ..Address::ZERO }),
        format!("{number}({base_name}{index_name})"),
    )
}

/// Encodes one instruction, and returns how objdump should show it.
fn random_instruction(random: &mut Random, buffer: &mut Buffer<X86>) -> String {
    let (ty, wide) = (random.pick(&[Type::I8, Type::I16, Type::I32, Type::I64]), random.pick(&[Type::I32, Type::I64]));
    let [reg, other] = [0; 2].map(|_| Reg(random.below(16) as u8));
    let (float, (memory, memory_name)) = (xmm(reg.0), random_address(random));
    let is_memory = random.one_in(2);
    let rm = if is_memory { memory } else { Place::Reg(other) };
    let rm_name = |ty: Type| if is_memory { memory_name.clone() } else { register_name(other, ty) };
    let (name, wide_name, float_name) = (register_name(reg, ty), register_name(reg, wide), register_name(float, ty));
    let alus = [
        (Alu::Add, "add"),
        (Alu::Or, "or"),
        (Alu::And, "and"),
        (Alu::Sub, "sub"),
        (Alu::Xor, "xor"),
        (Alu::Cmp, "cmp"),
    ];
    let (alu, mnemonic) = random.pick(&alus);
    let (opcode, field, place, text) = match random.below(11) {
        0 => (alu.onto_register().sized(ty), reg, rm, format!("{mnemonic} {},{name}", rm_name(ty))),
        1 => (alu.onto_rm().sized(ty), reg, rm, format!("{mnemonic} {name},{}", rm_name(ty))),
        2 => (TEST.sized(ty), reg, rm, format!("test {name},{}", rm_name(ty))),
        3 => (store_opcode(ty), reg, memory, format!("mov {name},{memory_name}")),
        4 => {
            (load_opcode(Type::I8), reg, rm, format!("movzbl {},{}", rm_name(Type::I8), register_name(reg, Type::I32)))
        }
        5 => (LEA.holding(wide), reg, memory, format!("lea {memory_name},{wide_name}")),
        6 => (IMUL.holding(wide), reg, rm, format!("imul {},{wide_name}", rm_name(wide))),
        7 => (Opcode::sse(0x58, Type::F64), float, memory, format!("addsd {memory_name},{float_name}")),
        8 => (TO_XMM.widened(), float, rm, format!("movq {},{float_name}", rm_name(Type::I64))),
        9 => (Opcode::escaped(0xc1).with_lock().sized(ty), reg, memory, format!("lock xadd {name},{memory_name}")),
        _ => {
            let value = random.number() as i32;
            encoding::with_modrm(buffer, STORE_IMMEDIATE.sized(ty), Reg(0), memory, Immediate::of(ty, value));
            let suffix = ["b", "w", "l", "q"][ty.bytes().trailing_zeros() as usize];
            return format!("mov{suffix} ${:#x},{memory_name}", i64::from(value) as u64 & ty.mask());
        }
    };
    encoding::with_modrm(buffer, opcode, field, place, Immediate::None);
    text
}

fn random_vex_instruction(random: &mut Random, buffer: &mut Buffer<X86>) -> String {
    let [result, first, second] = [0; 3].map(|_| random.below(16) as u8);
    let (class, kind) = random.pick(&[(Class::Vector, "%xmm"), (Class::LongVector, "%ymm")]);
    let (opcode, mnemonic) = random.pick(&[
        (Opcode::packed(0xfe), "vpaddd"),
        (Opcode::xmm(0x59), "vmulps"),
        (Opcode::avx(OpcodeMap::Escaped38, 0x40), "vpmulld"),
    ]);
    let (place, name) =
        if random.one_in(2) { random_address(random) } else { (Place::Reg(xmm(second)), format!("{kind}{second}")) };
    encoding::with_vex(buffer, opcode.yielding(class), (xmm(result), Some(xmm(first))), place, Immediate::None);
    format!("{mnemonic} {name},{kind}{first},{kind}{result}")
}

#[test]
fn operands_are_encoded_as_objdump_reads_them() {
    let (mut random, mut buffer) = (Random(1), Buffer::new(0));
    let mut expected: Vec<String> = (0..5000).map(|_| random_instruction(&mut random, &mut buffer)).collect();
    expected.extend((0..1000).map(|_| random_vex_instruction(&mut random, &mut buffer)));
    let Some(found) = disassemble(Target::X86_64, "operands", &buffer.finish().bytes) else { return };
    assert_eq!(found.len(), expected.len());
    for ((_, found), expected) in found.iter().zip(&expected) {
        assert_eq!(found, expected);
    }
}

#[test]
fn branches_reach_their_labels_across_padding() {
    const LABELS: usize = 600;
    let (mut random, mut buffer) = (Random(2), Buffer::<X86>::new(0));
    let labels: Vec<_> = (0..LABELS).map(|_| buffer.new_label()).collect();
    let kinds = [
        (None, "jmp"),
        (Some(Condition::LESS), "jl"),
        (Some(Condition::FLOAT_EQUAL), "je"),
        (Some(Condition::FLOAT_NOT_EQUAL), "jne"),
    ];
    let mut branches = Vec::new();
    for index in 0..LABELS {
        if random.one_in(5) {
            buffer.align(16);
        }
        buffer.bind(labels[index]);
        buffer.bytes.extend(std::iter::repeat_n(0xc3, random.below(12)));
        let ((condition, mnemonic), target) =
            (random.pick(&kinds), (index + random.below(32)).saturating_sub(16).min(LABELS - 1));
        buffer.branch(condition, labels[target]);
        branches.push((mnemonic, target));
    }
    let finished = buffer.finish();
    let Some(listing) = disassemble(Target::X86_64, "branches", &finished.bytes) else { return };
    let is_filler =
        |text: &str| text == "ret" || text.contains("nop") || text == "xchg %ax,%ax" || text.starts_with("jp ");
    let found: Vec<&String> = listing.iter().map(|(_, text)| text).filter(|text| !is_filler(text)).collect();
    assert_eq!(found.len(), LABELS);
    for (found, (mnemonic, target)) in found.into_iter().zip(branches) {
        assert_eq!(*found, format!("{mnemonic} {:#x}", finished.label_positions[target]));
    }
}
