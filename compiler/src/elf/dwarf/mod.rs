//! The DWARF 4 that `-g` adds: one compilation unit with its lines, types and variables, and every function's frames.

mod entries;
mod frames;
mod functions;
mod lines;
mod types;

use super::file::Writer;
use super::layout::{Layout, Section};
use super::places::Stretches;
use crate::codegen::Platform;
use crate::ir::Module;
use crate::session::Session;
use crate::support::Set;
use entries::{Attribute, Entries, Tag, Value};

const VERSION: u64 = 4;

/// What the parts of the unit share.
struct Unit<'a> {
    session: &'a Session,
    module: &'a Module,
    layout: &'a Layout<'a>,
    entries: Entries,
    ranges: Writer,
    files: Set<&'static str>,
}

/// Each section's name and contents.
pub fn sections(
    session: &Session,
    module: &Module,
    layout: &Layout,
    platform: &Platform,
) -> Vec<(&'static str, Vec<u8>)> {
    let order = session.options.target.layout();
    let mut unit =
        Unit { session, module, layout, entries: Entries::new(order), ranges: Writer::new(order), files: Set::new() };
    let text = layout.section(Section::Text);
    let root = module.debug.main.and_then(|main| session.sources.file_at(module.symbols[main].loc.0));
    let attributes = [
        (Attribute::Name, Value::Text(root.map_or("program", |file| file.name.as_str()))),
        (Attribute::Producer, Value::Text("pinion")),
        (Attribute::Language, Value::Unsigned(module.debug.language.into())),
        (Attribute::Lines, Value::SectionOffset(0)),
        (Attribute::LowAddress, Value::Address(text.address)),
        (Attribute::HighAddress, Value::Unsigned(text.size)),
    ];
    unit.entries.open(Tag::Unit, &attributes);
    unit.types();
    unit.globals();
    let mut lines = Writer::new(order);
    for function in &layout.functions {
        let stretches = Stretches::of(module, function);
        if stretches.is_described {
            unit.line_program(&mut lines, function, &stretches);
            unit.function(function, &stretches);
        }
    }
    unit.inlined_functions();
    unit.entries.close();
    let lines = unit.line_table(lines);
    let (abbreviations, entries) = unit.entries.finish();
    let sections = [
        (".debug_abbrev", abbreviations),
        (".debug_info", entries),
        (".debug_line", lines),
        (".debug_ranges", unit.ranges.bytes),
        (".debug_frame", frames::table(layout, platform, order)),
    ];
    sections.into_iter().filter(|section| !section.1.is_empty()).collect()
}

impl Unit<'_> {
    /// The number of a position's file, and its line. Both are 0 if it has none.
    fn file_and_line(&mut self, position: u32) -> (u64, u64) {
        let place = self.session.sources.place(position);
        place.map_or((0, 0), |place| (self.files.intern(place.file.name.as_str()) as u64 + 1, place.line.into()))
    }
}

/// The operations of DWARF's stack machine that are used here.
mod operation {
    pub const ADDRESS: u8 = 0x03;
    pub const LOAD: u8 = 0x06;
    pub const CONSTANT: u8 = 0x11;
    pub const DUPLICATE: u8 = 0x12;
    pub const AND: u8 = 0x1a;
    pub const PLUS: u8 = 0x22;
    pub const BRANCH: u8 = 0x28;
    pub const SKIP: u8 = 0x2f;
    pub const REGISTER_PLUS: u8 = 0x70;
    pub const FRAME_PLUS: u8 = 0x91;
    pub const OBJECT_ADDRESS: u8 = 0x97;
    pub const FRAME_ADDRESS: u8 = 0x9c;
}

impl Writer {
    /// LEB128. An unsigned number written this way may be a byte longer than it needs, and reads the same.
    fn varying(&mut self, mut value: i128) {
        while !(-64..64).contains(&value) {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8 & 0x7f);
    }

    fn operation(&mut self, code: u8, operands: &[i64]) {
        self.bytes.push(code);
        for &operand in operands {
            self.varying(operand.into());
        }
    }

    /// Adds to the top of an expression's stack.
    fn add(&mut self, amount: i64) {
        if amount != 0 {
            self.operation(operation::CONSTANT, &[amount]);
            self.operation(operation::PLUS, &[]);
        }
    }

    fn expression(&mut self, expression: &Writer) {
        self.varying(expression.bytes.len() as i128);
        self.bytes.extend_from_slice(&expression.bytes);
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
