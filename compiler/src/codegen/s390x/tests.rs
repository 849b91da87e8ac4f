//! Checks the s390x encoder against objdump: every form over seeded random operands, and branches near and far.

use super::S390x;
use super::branches::{Branch, Comparand, Mask};
use super::forms::*;
use super::routines::routine;
use crate::codegen::buffer::Buffer;
use crate::codegen::registers::Reg;
use crate::codegen::tests::{Random, disassemble};
use crate::target::Target;

/// The numbers in an instruction's operands, with or without a register's prefix.
fn numbers(text: &str) -> Vec<i64> {
    let operands = text.split_once(' ').map_or("", |(_, operands)| operands);
    let digits = operands.split([',', '(', ')']).map(|word| word.trim_start_matches(['%', 'r', 'f', 'a']));
    let parse = |word: &str| {
        word.strip_prefix("0x").map_or(word.parse().ok(), |hex| u64::from_str_radix(hex, 16).ok().map(|n| n as i64))
    };
    digits.filter_map(parse).collect()
}

fn random_displacement(random: &mut Random, format: Format) -> i32 {
    std::iter::repeat_with(|| random.number() as i32).find(|&value| format.reaches(value)).unwrap()
}

/// Encodes `form`, and returns the numbers that objdump should show, each with the bits of it that count.
fn random_instruction(random: &mut Random, bytes: &mut Vec<u8>, name: &str, form: Form) -> Vec<(i64, u32)> {
    // These would read as aliases with some masks, or need even registers or none.
    let choices: Vec<u8> =
        if matches!(form, CLCLE | DR | DLR | DLGR | DSGR | MLGR | FLOGR) { vec![2, 4, 14] } else { (1..16).collect() };
    let mut regs = [0; 5].map(|_| Reg(random.pick(&choices)));
    let count = if matches!(form, EFPC | SFPC | LZDR) { 1 } else { 3 };
    regs[0] = if matches!(form, BCR | BRC | BRCL) { Mask::HIGH.field() } else { regs[0] };
    let address = Address { base: regs[3], index: regs[4], displacement: random_displacement(random, form.format) };
    let immediate = match form.format {
        Format::RrfMask if form == LOCGR => 15,
        Format::RrfMask => random.below(8) as i64,
        Format::Rie => random.number() as i64 & 0x3f3f3f,
        _ => random.number() as i64,
    };
    let place = bytes.len() as i64;
    encode(bytes, form, &regs[..count], address, immediate);
    let [first, second, third, base, index] = regs.map(|reg| (i64::from(reg.0), 4));
    let displacement = (i64::from(address.displacement), 32);
    let is_relative = name.ends_with("RL") || name.starts_with("BR");
    let number = |bits: u32| {
        if is_relative { (immediate.wrapping_mul(2).wrapping_add(place), bits + 1) } else { (immediate, bits) }
    };
    let mut expected = match form.format {
        Format::Rr | Format::Rre => vec![first, second][..count.min(2)].to_vec(),
        Format::Rrf => vec![first, second, third],
        Format::RrfMask if form == LOCGR => vec![first, second, number(4)],
        Format::RrfMask => vec![first, number(4), second],
        Format::Ri => vec![first, number(16)],
        Format::Ril => vec![first, number(32)],
        Format::Rie => vec![first, second, (immediate >> 16, 8), (immediate >> 8, 8), (immediate, 8)],
        Format::Rx | Format::Rxe | Format::Rxy => vec![first, displacement, index, base],
        Format::Rs | Format::Rsy => vec![first, second, displacement, base],
        Format::Si | Format::Siy => vec![displacement, base, number(8)],
        Format::Sil => vec![displacement, base, number(16)],
    };
    expected.drain(..usize::from(matches!(form, BCR | BRC | BRCL)));
    expected
}

#[test]
fn every_form_is_encoded_as_objdump_reads_it() {
    let (mut random, mut bytes) = (Random(1), Vec::new());
    let forms = ALL.iter().flat_map(|row| std::iter::repeat_n(row, 30));
    let cases: Vec<_> =
        forms.map(|&(name, form)| (name, random_instruction(&mut random, &mut bytes, name, form))).collect();
    let Some(listing) = disassemble(Target::S390x, "forms", &bytes) else { return };
    assert_eq!(listing.len(), cases.len());
    for ((_, text), (name, mut expected)) in listing.iter().zip(cases) {
        let alias = [("BCR", "bhr"), ("BRC", "jh"), ("BRCL", "jgh")]
            .iter()
            .find(|alias| alias.0 == name)
            .map(|alias| alias.1.to_string());
        assert_eq!(text.split(' ').next().unwrap(), alias.unwrap_or(name.to_lowercase()));
        let found = numbers(text);
        // A rotation of zero is not shown.
        expected.truncate(if name.ends_with("SBG") && expected[4].0 & 0xff == 0 { found.len() } else { usize::MAX });
        assert_eq!(found.len(), expected.len(), "{text}");
        for (found, (expected, bits)) in found.into_iter().zip(expected) {
            assert_eq!(found << (64 - bits), expected << (64 - bits), "{text}");
        }
    }
}

#[test]
fn branches_reach_labels_within_and_beyond_their_range() {
    let compare = |right| Branch::Compare { mask: Mask::LOW, signed: false, wide: true, left: Reg(3), right };
    let kinds = [
        (Branch::On(Mask::HIGH), "jh", vec!["jgh"]),
        (compare(Comparand::Register(Reg(4))), "clgrjl %r3,%r4,", vec!["clgrjnl %r3,%r4,", "jg"]),
        (compare(Comparand::Byte(200)), "clgijl %r3,200,", vec!["clgijnl %r3,200,", "jg"]),
        (Branch::Count { wide: true, counter: Reg(5) }, "brctg %r5,", vec!["aghi %r5,-1", "jgne"]),
    ];
    for (branch, near, far) in kinds {
        for (gap, expected) in [(0x1_0000, vec![near]), (0x1_0002, far)] {
            let mut buffer = Buffer::<S390x>::new(0);
            let start = buffer.new_label();
            buffer.bind(start);
            buffer.bytes.resize(gap, 0x07);
            buffer.branch(Some(branch), start);
            let Some(listing) = disassemble(Target::S390x, "branches", &buffer.finish().bytes) else { return };
            let found: Vec<&String> =
                listing.iter().filter(|line| line.0 as usize >= gap).map(|line| &line.1).collect();
            assert_eq!(found.len(), expected.len(), "{found:?}");
            assert!(found.iter().zip(&expected).all(|(found, expected)| found.starts_with(expected)), "{found:?}");
            assert!(found[found.len() - 1].ends_with("0x0"), "{found:?}");
        }
    }
}

#[test]
fn routines_use_the_block_and_string_instructions() {
    let rows = [
        ("__block_mismatch", "clc exrl clcle"),
        ("__block_find", "srst jo"),
        ("__block_translate", "tr exrl brctg"),
        ("__block_scan", "trt exrl"),
        ("__block_reverse", "mvcin exrl"),
        ("__move_quadwords", "lpq stpq"),
        ("__string_copy", "mvst jo"),
        ("__string_compare", "clst jo"),
    ];
    for (name, mnemonics) in rows {
        let Some(listing) = disassemble(Target::S390x, name, &routine(name).unwrap().bytes) else { return };
        for mnemonic in mnemonics.split(' ') {
            assert!(
                listing.iter().any(|(_, text)| text.split(' ').next() == Some(mnemonic)),
                "{name} lacks {mnemonic}"
            );
        }
    }
}
