//! The ELF64 container: file header, segments, sections and the symbol table, in either byte order.

use super::layout::{BASE_ADDRESS, Extent, Layout, Section};
use crate::codegen::Platform;
use crate::session::Session;
use crate::target::DataLayout;

const FILE_HEADER_SIZE: u64 = 64;
const PROGRAM_HEADER_SIZE: u64 = 56;
const SECTION_HEADER_SIZE: u64 = 64;
const SYMBOL_SIZE: u64 = 24;
const SEGMENT_COUNT: u64 = 4;

const PT_LOAD: u64 = 1;
const PT_GNU_STACK: u64 = 0x6474_e551;
const PF_X: u64 = 1;
const PF_W: u64 = 2;
const PF_R: u64 = 4;
const SHT_PROGBITS: u64 = 1;
const SHT_SYMTAB: u64 = 2;
const SHT_STRTAB: u64 = 3;
const SHT_NOBITS: u64 = 8;
const SHF_WRITE: u64 = 1;
const SHF_ALLOC: u64 = 2;
const SHF_EXECINSTR: u64 = 4;
const GLOBAL_OBJECT: u64 = 0x11;
const GLOBAL_FUNCTION: u64 = 0x12;

/// The loaded sections. Each has the number after its position here, which is its position in `Section` too.
const LOADED: [(Section, &str, u64, u64); 4] = [
    (Section::Text, ".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR),
    (Section::ReadOnly, ".rodata", SHT_PROGBITS, SHF_ALLOC),
    (Section::Writable, ".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE),
    (Section::Zeros, ".bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE),
];

pub struct Writer {
    pub bytes: Vec<u8>,
    pub order: DataLayout,
}

impl Writer {
    pub fn new(order: DataLayout) -> Writer {
        Writer { bytes: Vec::new(), order }
    }

    /// Appends numbers, each with its size in bytes.
    pub fn fields(&mut self, fields: &[(usize, u64)]) {
        for &(size, value) in fields {
            let start = self.bytes.len();
            self.bytes.resize(start + size, 0);
            self.order.write(&mut self.bytes[start..], value);
        }
    }

    /// Pads to 8 bytes, and returns the position.
    pub fn align(&mut self) -> u64 {
        self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
        self.bytes.len() as u64
    }
}

#[derive(Default)]
struct SectionHeader {
    name: u64,
    kind: u64,
    flags: u64,
    extent: Extent,
    offset: u64,
    /// For a symbol table, the section with its names.
    link: u64,
}

/// Adds a name to a string table, and returns its offset.
fn add_name(table: &mut Vec<u8>, name: &str) -> u64 {
    let offset = table.len() as u64;
    table.extend_from_slice(name.as_bytes());
    table.push(0);
    offset
}

/// `image` has the loaded sections, after room for the headers.
pub fn finish(image: Vec<u8>, layout: &Layout, platform: &Platform, session: &Session) -> Vec<u8> {
    let (options, order) = (&session.options, session.options.target.layout());
    let mut file = Writer { bytes: image, order };
    let mut names = vec![0];
    let mut sections = vec![SectionHeader::default()];
    for (section, name, kind, flags) in LOADED {
        let (name, extent) = (add_name(&mut names, name), layout.section(section));
        sections.push(SectionHeader { name, kind, flags, extent, offset: layout.file_offset(extent.address), link: 0 });
    }
    let mut add_table = |file: &mut Writer, name: u64, kind: u64, contents: &[u8]| {
        let (offset, extent) = (file.align(), Extent { address: 0, size: contents.len() as u64 });
        file.bytes.extend_from_slice(contents);
        let link = if kind == SHT_SYMTAB { sections.len() as u64 + 1 } else { 0 };
        sections.push(SectionHeader { name, kind, flags: 0, extent, offset, link });
    };
    if options.debug_info && !options.strip {
        for (name, contents) in super::dwarf::sections(&session.sources, layout, platform, order) {
            add_table(&mut file, add_name(&mut names, name), SHT_PROGBITS, &contents);
        }
    }
    if !options.strip {
        let (symbols, strings) = symbol_table(layout, order);
        add_table(&mut file, add_name(&mut names, ".symtab"), SHT_SYMTAB, &symbols);
        add_table(&mut file, add_name(&mut names, ".strtab"), SHT_STRTAB, &strings);
    }
    let own_name = add_name(&mut names, ".shstrtab");
    add_table(&mut file, own_name, SHT_STRTAB, &names);
    let sections_offset = file.align();
    for section in &sections {
        write_section_header(&mut file, section);
    }
    let mut headers = Writer::new(order);
    write_file_header(&mut headers, layout, platform, sections_offset, sections.len() as u64);
    write_segments(&mut headers, layout, platform.page_size);
    file.bytes[..headers.bytes.len()].copy_from_slice(&headers.bytes);
    file.bytes
}

fn write_file_header(file: &mut Writer, layout: &Layout, platform: &Platform, sections_offset: u64, sections: u64) {
    const CLASS_64: u8 = 2;
    const EXECUTABLE: u64 = 2;
    let byte_order = if file.order.big_endian { 2 } else { 1 };
    file.bytes.extend_from_slice(&[0x7f, b'E', b'L', b'F', CLASS_64, byte_order, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    file.fields(&[(2, EXECUTABLE), (2, platform.elf_machine.into()), (4, 1), (8, layout.functions[0].address)]);
    file.fields(&[(8, FILE_HEADER_SIZE), (8, sections_offset), (4, 0), (2, FILE_HEADER_SIZE)]);
    file.fields(&[
        (2, PROGRAM_HEADER_SIZE),
        (2, SEGMENT_COUNT),
        (2, SECTION_HEADER_SIZE),
        (2, sections),
        (2, sections - 1),
    ]);
}

fn write_segments(file: &mut Writer, layout: &Layout, page_size: u64) {
    let end = |section: Section| layout.section(section).end();
    let (read_only, writable) = (layout.section(Section::ReadOnly), layout.section(Section::Writable));
    let segments = [
        (PF_R | PF_X, BASE_ADDRESS, end(Section::Text), end(Section::Text)),
        (PF_R, read_only.address, read_only.end(), read_only.end()),
        (PF_R | PF_W, writable.address, writable.end(), end(Section::Zeros)),
    ];
    for (flags, start, file_end, memory_end) in segments {
        let kind = if memory_end > start { PT_LOAD } else { 0 };
        file.fields(&[(4, kind), (4, flags), (8, layout.file_offset(start)), (8, start), (8, start)]);
        file.fields(&[(8, file_end - start), (8, memory_end - start), (8, page_size)]);
    }
    file.fields(&[(4, PT_GNU_STACK), (4, PF_R | PF_W), (8, 0), (8, 0), (8, 0), (8, 0), (8, 0), (8, 16)]);
}

fn write_section_header(file: &mut Writer, section: &SectionHeader) {
    // Every symbol but the null one is global.
    let (first_global, entry_size, alignment) = match section.kind {
        SHT_SYMTAB => (1, SYMBOL_SIZE, 8),
        _ => (0, 0, if section.flags == 0 { 0 } else { 16 }),
    };
    file.fields(&[(4, section.name), (4, section.kind), (8, section.flags), (8, section.extent.address)]);
    file.fields(&[(8, section.offset), (8, section.extent.size), (4, section.link), (4, first_global)]);
    file.fields(&[(8, alignment), (8, entry_size)]);
}

/// The symbols, and their names. Constants are left out unless they are large, since most are literals.
fn symbol_table(layout: &Layout, order: DataLayout) -> (Vec<u8>, Vec<u8>) {
    let mut symbols = Writer { bytes: vec![0; SYMBOL_SIZE as usize], order };
    let mut strings = vec![0];
    let mut add = |name: &str, kind: u64, section: Section, address: u64, size: u64| {
        let name = add_name(&mut strings, name);
        symbols.fields(&[(4, name), (1, kind), (1, 0), (2, section as u64 + 1), (8, address), (8, size)]);
    };
    for function in &layout.functions {
        add(function.name, GLOBAL_FUNCTION, Section::Text, function.address, function.code.bytes.len() as u64);
    }
    for object in &layout.objects {
        if object.section != Section::ThreadLocal && (object.section != Section::ReadOnly || object.size >= 256) {
            add(object.name, GLOBAL_OBJECT, object.section, object.address, object.size);
        }
    }
    (symbols.bytes, strings)
}
