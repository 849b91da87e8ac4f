//! Checks the AArch64 encoder against objdump, over seeded random operands.

use super::Arm;
use super::instruction::*;
use super::registers::v;
use crate::codegen::buffer::Buffer;
use crate::codegen::emit::Assembler;
use crate::codegen::frame::Frame;
use crate::codegen::registers::Reg;
use crate::codegen::select::Constant;
use crate::codegen::tests::{Random, disassemble};
use crate::ir::Type;
use crate::target::Target;

/// The instructions that each of `count` calls emitted, with what the call returned.
fn listings<T>(
    name: &str,
    count: usize,
    mut emit: impl FnMut(&mut Random, &mut Assembler<Arm>) -> T,
) -> Vec<(T, Vec<String>)> {
    let (mut random, mut assembler) = (Random(1), Assembler::new(Frame::default(), Vec::new(), 0));
    let mut outcomes = Vec::new();
    for _ in 0..count {
        outcomes.push(emit(&mut random, &mut assembler));
        assembler.word(super::NO_OPERATION);
    }
    let Some(listing) = disassemble(Target::Aarch64, name, &assembler.buffer.finish().bytes) else { return Vec::new() };
    let texts: Vec<String> =
        listing.into_iter().map(|(_, text)| text.split(" //").next().unwrap().to_string()).collect();
    outcomes.into_iter().zip(texts.split(|text| text == "nop").map(<[String]>::to_vec)).collect()
}

/// What a sequence of `mov` and `movk` leaves in its register.
fn loaded_by(texts: &[String]) -> u64 {
    texts.iter().fold(0, |value, text| {
        let (_, operands) = text.split_once("#0x").unwrap();
        let (number, shift) = operands.split_once(", lsl #").unwrap_or((operands, "0"));
        let (number, shift) = (u64::from_str_radix(number, 16).unwrap(), shift.parse::<u32>().unwrap());
        if text.starts_with("movk") { (value & !(0xffff << shift)) | (number << shift) } else { number << shift }
    })
}

fn random_mask(random: &mut Random) -> u64 {
    let period = random.pick(&[2, 4, 8, 16, 32, 64]);
    let run = u64::MAX >> (63 - random.below(period - 1));
    (0..64).step_by(period).fold(0u64, |mask, at| mask | (run << at)).rotate_left(random.below(64) as u32)
}

#[test]
fn integer_constants_load_their_values() {
    let emit = |random: &mut Random, assembler: &mut Assembler<Arm>| {
        let value = if random.one_in(3) { random_mask(random) } else { random.number() };
        assembler.integer(Reg(random.below(31) as u8), value);
        value
    };
    for (value, texts) in listings("constants", 3000, emit) {
        assert_eq!(loaded_by(&texts), value, "{texts:?}");
    }
}

#[test]
fn immediates_are_encoded_as_objdump_reads_them() {
    let emit = |random: &mut Random, assembler: &mut Assembler<Arm>| {
        let (to, from, mask, number) =
            (random.below(31) as u8, random.below(31) as u8, random_mask(random), random.number() as i64);
        let (bits, text) = match arithmetic_immediate(ADD | WIDE, number) {
            Some(bits) if random.one_in(2) => {
                let (magnitude, mnemonic) = (number.unsigned_abs(), if number < 0 { "sub" } else { "add" });
                let operand = if magnitude < 4096 {
                    format!("{magnitude:#x}")
                } else {
                    format!("{:#x}, lsl #12", magnitude >> 12)
                };
                (bits, format!("{mnemonic} x{to}, x{from}, #{operand}"))
            }
            _ if random.one_in(4) => {
                let number = (16 + random.below(16)) as f64 / 128.0
                    * f64::from(1 << random.below(8))
                    * random.pick(&[1.0, -1.0]);
                assembler.constant(v(to), Constant::Float(Type::F64, number.to_bits()));
                return (format!("fmov d{to}, #"), Some(number));
            }
            _ => (logical_immediate(EOR | WIDE, mask).unwrap(), format!("eor x{to}, x{from}, #{mask:#x}")),
        };
        assembler.word(with_registers(bits, DN, [Reg(to), Reg(from)]));
        (text, None)
    };
    for ((expected, number), texts) in listings("immediates", 3000, emit) {
        match number {
            Some(number) => assert_eq!(texts[0].strip_prefix(&expected).unwrap().parse(), Ok(number)),
            None => assert_eq!(texts, [expected]),
        }
    }
}

#[test]
fn accesses_reach_their_offsets() {
    let emit = |random: &mut Random, assembler: &mut Assembler<Arm>| {
        let kinds = [
            (Type::I8, "b w"),
            (Type::I16, "h w"),
            (Type::I32, " w"),
            (Type::I64, " x"),
            (Type::F64, " d"),
            (Type::I8x16, " q"),
        ];
        let ((ty, spelling), data, base) = (random.pick(&kinds), random.below(16) as u8, random.below(16) as u8);
        let (offset, loads) = (i64::from(random.number() as i32), random.one_in(2));
        assembler.access(if loads { Transfer::load(ty) } else { Transfer::store(ty) }, Reg(data), (Reg(base), offset));
        (format!("{}r{spelling}{data}, [x{base}", if loads { "ld" } else { "st" }), offset)
    };
    for ((start, offset), texts) in listings("accesses", 3000, emit) {
        let (last, before) = texts.split_last().unwrap();
        let end = match (before, offset) {
            ([], 0) => "]".to_string(),
            ([], _) => format!(", #{offset}]"),
            _ => ", x17]".to_string(),
        };
        assert_eq!(last.replace("ur", "r"), start + &end);
        assert!(before.is_empty() || loaded_by(before) == offset as u64, "{texts:?}");
    }
}

#[test]
fn branches_reach_their_labels_from_any_distance() {
    let kinds = [
        (Branch::on_flags(Condition::LESS), 1 << 20, "b.lt", "b.ge"),
        (Branch::if_zero(Type::I64), 1 << 20, "cbz x0,", "cbnz x0,"),
        (Branch::if_bit_clear(37), 1 << 15, "tbz x0, #37,", "tbnz x0, #37,"),
    ];
    for (branch, reach, mnemonic, opposite) in kinds {
        for gap in [reach - 8, reach - 4, reach, reach + 4] {
            let mut buffer = Buffer::<Arm>::new(0);
            let (top, bottom) = (buffer.new_label(), buffer.new_label());
            buffer.bind(top);
            buffer.branch(Some(branch), bottom);
            // objdump leaves out runs of zeros.
            buffer.bytes.resize(gap - 4, 0);
            buffer.bind(bottom);
            buffer.branch(Some(branch), top);
            let finished = buffer.finish();
            let Some(listing) = disassemble(Target::Aarch64, "branches", &finished.bytes) else { return };
            let mut texts = listing
                .iter()
                .map(|(at, text)| (at, text.split(" //").next().unwrap()))
                .filter(|(_, text)| !text.starts_with("udf"));
            for target in [finished.label_positions[1], 0] {
                let (at, text) = texts.next().unwrap();
                if text != format!("{mnemonic} {target:#x}") {
                    assert!(at.abs_diff(target) >= reach as u32);
                    assert_eq!(text, format!("{opposite} {:#x}", at + 8));
                    assert_eq!(texts.next().unwrap().1, format!("b {target:#x}"));
                }
            }
        }
    }
}
