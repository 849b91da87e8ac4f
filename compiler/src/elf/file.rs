//! The ELF64 container: file header, segments, sections and the symbol table, in either byte order.

use super::dynamic::{INTERPRETER, STRINGS, Table, Tables};
use super::layout::{BASE_ADDRESS, Extent, Layout, Section, THREAD_BLOCK_ALIGNMENT};
use super::library::SHT_DYNAMIC;
use crate::codegen::Platform;
use crate::ir::Module;
use crate::session::Session;
use crate::target::DataLayout;

const FILE_HEADER_SIZE: u64 = 64;
const PROGRAM_HEADER_SIZE: u64 = 56;
const SECTION_HEADER_SIZE: u64 = 64;
const SYMBOL_SIZE: u64 = 24;

const PT_LOAD: u64 = 1;
const PT_DYNAMIC: u64 = 2;
const PT_INTERP: u64 = 3;
const PT_PHDR: u64 = 6;
const PT_TLS: u64 = 7;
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
const SHF_TLS: u64 = 0x400;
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

    /// Appends a zero-terminated string, and returns its position.
    pub fn string(&mut self, text: &str) -> u64 {
        let position = self.bytes.len() as u64;
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.push(0);
        position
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
    info: u64,
    entry_size: u64,
}

/// `image` has the loaded sections, after room for the headers.
pub fn finish(image: Vec<u8>, layout: &Layout, platform: &Platform, session: &Session, module: &Module) -> Vec<u8> {
    let (options, order) = (&session.options, session.options.target.layout());
    let mut file = Writer { bytes: image, order };
    let mut names = Writer { bytes: vec![0], order };
    let mut sections = vec![SectionHeader::default()];
    for (section, name, kind, flags) in LOADED {
        let (name, extent) = (names.string(name), layout.section(section));
        sections.push(SectionHeader {
            name,
            kind,
            flags,
            extent,
            offset: layout.file_offset(extent.address),
            ..SectionHeader::default()
        });
    }
    if let Some(tables) = &layout.dynamic {
        add_dynamic_sections(&mut sections, &mut names, layout, tables);
    }
    let mut add_table = |file: &mut Writer, name: u64, kind: u64, contents: &[u8]| {
        let (offset, extent) = (file.align(), Extent { address: 0, size: contents.len() as u64 });
        file.bytes.extend_from_slice(contents);
        // Every symbol but the null one is global.
        let (link, info, entry_size) =
            if kind == SHT_SYMTAB { (sections.len() as u64 + 1, 1, SYMBOL_SIZE) } else { (0, 0, 0) };
        sections.push(SectionHeader { name, kind, flags: 0, extent, offset, link, info, entry_size });
    };
    if options.debug_info && !options.strip {
        for (name, contents) in super::dwarf::sections(session, module, layout, platform) {
            add_table(&mut file, names.string(name), SHT_PROGBITS, &contents);
        }
    }
    if !options.strip {
        let (symbols, strings) = symbol_table(layout, order);
        add_table(&mut file, names.string(".symtab"), SHT_SYMTAB, &symbols);
        add_table(&mut file, names.string(".strtab"), SHT_STRTAB, &strings);
    }
    let own_name = names.string(".shstrtab");
    add_table(&mut file, own_name, SHT_STRTAB, &names.bytes);
    let sections_offset = file.align();
    for section in &sections {
        write_section_header(&mut file, section);
    }
    let mut headers = Writer::new(order);
    let segments = segments(layout, platform.page_size);
    write_file_header(&mut headers, layout, platform, segments.len() as u64, (sections_offset, sections.len() as u64));
    for Segment { kind, flags, extent: Extent { address, size }, memory_size, alignment } in segments {
        headers.fields(&[(4, kind), (4, flags), (8, layout.file_offset(address)), (8, address), (8, address)]);
        headers.fields(&[(8, size), (8, memory_size), (8, alignment)]);
    }
    file.bytes[..headers.bytes.len()].copy_from_slice(&headers.bytes);
    file.bytes
}

fn write_file_header(
    file: &mut Writer,
    layout: &Layout,
    platform: &Platform,
    segments: u64,
    (sections_offset, sections): (u64, u64),
) {
    const CLASS_64: u8 = 2;
    const EXECUTABLE: u64 = 2;
    let byte_order = if file.order.big_endian { 2 } else { 1 };
    file.bytes.extend_from_slice(&[0x7f, b'E', b'L', b'F', CLASS_64, byte_order, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    file.fields(&[(2, EXECUTABLE), (2, platform.elf_machine.into()), (4, 1), (8, layout.functions[0].address)]);
    file.fields(&[(8, FILE_HEADER_SIZE), (8, sections_offset), (4, 0), (2, FILE_HEADER_SIZE)]);
    file.fields(&[(2, PROGRAM_HEADER_SIZE), (2, segments), (2, SECTION_HEADER_SIZE), (2, sections), (2, sections - 1)]);
}

struct Segment {
    kind: u64,
    flags: u64,
    /// The part that is in the file.
    extent: Extent,
    memory_size: u64,
    alignment: u64,
}

fn segments(layout: &Layout, page_size: u64) -> Vec<Segment> {
    let segment = |kind, flags, address, size, alignment| Segment {
        kind,
        flags,
        extent: Extent { address, size },
        memory_size: size,
        alignment,
    };
    let load = |flags, start: u64, file_end: Section, memory_end: Section| {
        let (size, memory_size) = (layout.section(file_end).end() - start, layout.section(memory_end).end() - start);
        Segment { memory_size, ..segment(if memory_size > 0 { PT_LOAD } else { 0 }, flags, start, size, page_size) }
    };
    let (read_only, writable) = (layout.section(Section::ReadOnly).address, layout.section(Section::Writable).address);
    let mut segments = vec![
        load(PF_R | PF_X, BASE_ADDRESS, Section::Text, Section::Text),
        load(PF_R, read_only, Section::ReadOnly, Section::ReadOnly),
        load(PF_R | PF_W, writable, Section::Writable, Section::Zeros),
        segment(PT_GNU_STACK, PF_R | PF_W, BASE_ADDRESS, 0, 16),
    ];
    if let Some(tables) = &layout.dynamic {
        let (interpreter, memory_size) = (&tables.all[INTERPRETER], layout.section(Section::ThreadLocal).size);
        segments.insert(0, segment(PT_INTERP, PF_R, interpreter.address, interpreter.bytes.len() as u64, 1));
        segments.push(segment(PT_DYNAMIC, PF_R | PF_W, writable, tables.directory.len() as u64, 8));
        segments.push(Segment {
            memory_size,
            ..segment(PT_TLS, PF_R, thread_template(layout).address, 0, THREAD_BLOCK_ALIGNMENT)
        });
        let size = (segments.len() as u64 + 1) * PROGRAM_HEADER_SIZE;
        segments.insert(0, segment(PT_PHDR, PF_R, BASE_ADDRESS + FILE_HEADER_SIZE, size, 8));
    }
    segments
}

/// What a thread's block starts out as. It is all zeros, and takes no room where it is said to be.
fn thread_template(layout: &Layout) -> Extent {
    let address = layout.section(Section::Writable).address.next_multiple_of(THREAD_BLOCK_ALIGNMENT);
    Extent { address, ..layout.section(Section::ThreadLocal) }
}

/// They follow the `sections` that there are, and `.dynamic` takes its room from `.data`.
fn add_dynamic_sections(sections: &mut Vec<SectionHeader>, names: &mut Writer, layout: &Layout, tables: &Tables) {
    let first = sections.len();
    let mut header = |name: &str, kind, flags, address, bytes: &[u8], link: Option<usize>| SectionHeader {
        name: names.string(name),
        kind,
        flags,
        extent: Extent { address, size: bytes.len() as u64 },
        offset: layout.file_offset(address),
        link: link.map_or(0, |link| (first + link) as u64),
        ..SectionHeader::default()
    };
    for Table { name, kind, link, info, entry_size, address, bytes } in &tables.all {
        sections.push(SectionHeader {
            info: *info,
            entry_size: *entry_size,
            ..header(name, *kind, SHF_ALLOC, *address, bytes, *link)
        });
    }
    let data = &mut sections[Section::Writable as usize + 1];
    let directory = header(".dynamic", SHT_DYNAMIC, data.flags, data.extent.address, &tables.directory, Some(STRINGS));
    data.offset += directory.extent.size;
    data.extent = Extent { address: directory.extent.end(), size: data.extent.size - directory.extent.size };
    sections.push(SectionHeader { entry_size: 16, ..directory });
    let extent = thread_template(layout);
    let template = header(".tbss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE | SHF_TLS, extent.address, &[], None);
    sections.push(SectionHeader { extent, ..template });
}

fn write_section_header(file: &mut Writer, section: &SectionHeader) {
    let alignment = match section.flags {
        0 if section.kind == SHT_SYMTAB => 8,
        0 => 0,
        flags if flags & SHF_TLS != 0 => THREAD_BLOCK_ALIGNMENT,
        _ => 16,
    };
    file.fields(&[(4, section.name), (4, section.kind), (8, section.flags), (8, section.extent.address)]);
    file.fields(&[(8, section.offset), (8, section.extent.size), (4, section.link), (4, section.info)]);
    file.fields(&[(8, alignment), (8, section.entry_size)]);
}

/// The symbols, and their names. Constants are left out unless they are large, since most are literals.
fn symbol_table(layout: &Layout, order: DataLayout) -> (Vec<u8>, Vec<u8>) {
    let mut symbols = Writer { bytes: vec![0; SYMBOL_SIZE as usize], order };
    let mut strings = Writer { bytes: vec![0], order };
    let mut add = |name: &str, kind: u64, section: Section, address: u64, size: u64| {
        let name = strings.string(name);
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
    (symbols.bytes, strings.bytes)
}
