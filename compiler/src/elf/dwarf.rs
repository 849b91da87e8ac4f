//! The DWARF that `-g` adds: source lines, and enough about frames for a debugger to list callers.

use super::file::Writer;
use super::layout::{Layout, PlacedFunction, Section};
use crate::codegen::{NONE, Platform, UnwindRow};
use crate::source::SourceMap;
use crate::support::Set;
use crate::target::DataLayout;

const VERSION: u64 = 4;

/// Each section's name and contents.
pub fn sections(
    sources: &SourceMap,
    layout: &Layout,
    platform: &Platform,
    order: DataLayout,
) -> Vec<(&'static str, Vec<u8>)> {
    // One compilation unit with no children: its name as a string, where its lines are, and its addresses.
    let abbreviations = vec![1, 0x11, 0, 0x03, 0x08, 0x10, 0x17, 0x11, 0x01, 0x12, 0x07, 0, 0, 0];
    let text = layout.section(Section::Text);
    let mut unit = Writer::new(order);
    unit.with_length(|unit| {
        unit.fields(&[(2, VERSION), (4, 0), (1, 8), (1, 1)]);
        unit.string("program");
        unit.fields(&[(4, 0), (8, text.address), (8, text.size)]);
    });
    vec![
        (".debug_abbrev", abbreviations),
        (".debug_info", unit.bytes),
        (".debug_line", line_table(sources, layout, order)),
        (".debug_frame", frame_table(layout, platform, order)),
    ]
}

impl Writer {
    fn string(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.push(0);
    }

    /// LEB128. An unsigned number written this way may be a byte longer than it needs, and reads the same.
    fn varying(&mut self, mut value: i64) {
        while !(-64..64).contains(&value) {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8 & 0x7f);
    }

    fn operation(&mut self, code: u8, operands: &[i64]) {
        self.bytes.push(code);
        for &operand in operands {
            self.varying(operand);
        }
    }

    /// Puts the 4-byte length of what `write` appends before it.
    fn with_length(&mut self, write: impl FnOnce(&mut Writer)) {
        self.fields(&[(4, 0)]);
        let start = self.bytes.len();
        write(self);
        let length = (self.bytes.len() - start) as u64;
        self.order.write(&mut self.bytes[start - 4..start], length);
    }
}

fn line_table(sources: &SourceMap, layout: &Layout, order: DataLayout) -> Vec<u8> {
    let (mut files, mut program) = (Set::new(), Writer::new(order));
    for function in layout.functions.iter().filter(|function| !function.code.lines.is_empty()) {
        line_program(&mut program, sources, function, &mut files);
    }
    let mut table = Writer::new(order);
    table.with_length(|table| {
        table.fields(&[(2, VERSION)]);
        table.with_length(|header| {
            // Addresses count bytes, and no special opcodes are used. Then the standard opcodes' operand counts.
            header.bytes.extend_from_slice(&[1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1]);
            header.bytes.push(0);
            for name in files.iter() {
                header.string(name);
                header.bytes.extend_from_slice(&[0, 0, 0]);
            }
            header.bytes.push(0);
        });
        table.bytes.append(&mut program.bytes);
    });
    table.bytes
}

fn line_program(program: &mut Writer, sources: &SourceMap, function: &PlacedFunction, files: &mut Set<&'static str>) {
    const COPY: u8 = 1;
    const ADVANCE_ADDRESS: u8 = 2;
    const ADVANCE_LINE: u8 = 3;
    const SET_FILE: u8 = 4;
    const SET_ADDRESS: [u8; 3] = [0, 9, 2];
    const END_SEQUENCE: [u8; 3] = [0, 1, 1];
    program.bytes.extend_from_slice(&SET_ADDRESS);
    program.fields(&[(8, function.address)]);
    let (mut address, mut file, mut line) = (0, 0, 1);
    for &(offset, loc) in &function.code.lines {
        let Some(place) = sources.place(loc.0) else { continue };
        let next = (files.intern(place.file.name.as_str()) as i64 + 1, place.line as i64);
        if next != (file, line) {
            if next.0 != file {
                program.operation(SET_FILE, &[next.0]);
            }
            program.operation(ADVANCE_ADDRESS, &[i64::from(offset) - address]);
            program.operation(ADVANCE_LINE, &[next.1 - line]);
            program.operation(COPY, &[]);
            (address, file, line) = (offset.into(), next.0, next.1);
        }
    }
    program.operation(ADVANCE_ADDRESS, &[function.code.bytes.len() as i64 - address]);
    program.bytes.extend_from_slice(&END_SEQUENCE);
}

fn frame_table(layout: &Layout, platform: &Platform, order: DataLayout) -> Vec<u8> {
    const ADVANCE_4: u8 = 4;
    let mut table = Writer::new(order);
    table.with_length(|common| {
        // Version 1, no augmentation, and offsets in bytes.
        common.fields(&[
            (4, u32::MAX.into()),
            (1, 1),
            (1, 0),
            (1, 1),
            (1, 1),
            (1, platform.dwarf_return_address.into()),
        ]);
        common.align();
    });
    for function in &layout.functions {
        table.with_length(|entry| {
            entry.fields(&[(4, 0), (8, function.address), (8, function.code.bytes.len() as u64)]);
            let mut address = 0;
            for row in &function.code.unwind_rows {
                entry.fields(&[(1, ADVANCE_4.into()), (4, (row.start - address).into())]);
                address = row.start;
                describe_frame(entry, row, platform);
            }
            entry.align();
        });
    }
    table.bytes
}

/// The canonical frame address is the caller's stack pointer.
fn describe_frame(entry: &mut Writer, row: &UnwindRow, platform: &Platform) {
    const UNDEFINED: u8 = 0x07;
    const SAME_VALUE: u8 = 0x08;
    const DEFINE_ADDRESS: u8 = 0x0c;
    const DEFINE_ADDRESS_BY_EXPRESSION: u8 = 0x0f;
    const SAVED_AT_OFFSET: u8 = 0x11;
    const VALUE_AT_OFFSET: u8 = 0x15;
    const REGISTER_PLUS: u8 = 0x70;
    const DEREFERENCE: u8 = 0x06;
    const PLUS_CONSTANT: u8 = 0x23;
    let (stack, link) = (i64::from(platform.dwarf_stack_pointer), i64::from(platform.dwarf_return_address));
    let size = if row.frame_size == NONE { 0 } else { i64::from(row.frame_size) };
    if row.base_offset == NONE {
        entry.operation(DEFINE_ADDRESS, &[stack, size]);
    } else {
        let mut expression = Writer::new(entry.order);
        expression.operation(REGISTER_PLUS + stack as u8, &[row.base_offset.into()]);
        expression.operation(DEREFERENCE, &[]);
        expression.operation(PLUS_CONSTANT, &[size]);
        entry.operation(DEFINE_ADDRESS_BY_EXPRESSION, &[expression.bytes.len() as i64]);
        entry.bytes.append(&mut expression.bytes);
    }
    entry.operation(VALUE_AT_OFFSET, &[stack, 0]);
    match (row.frame_size, row.return_offset) {
        (NONE, _) => entry.operation(UNDEFINED, &[link]),
        (_, NONE) => entry.operation(SAME_VALUE, &[link]),
        (_, offset) => entry.operation(SAVED_AT_OFFSET, &[link, i64::from(offset) - size]),
    }
}
