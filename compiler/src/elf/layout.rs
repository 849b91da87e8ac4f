//! Finds what the entry point can reach, and gives each function and object its address.
//!
//! The file holds the headers, `.text`, `.rodata` and `.data` with no gaps. In memory each of the last two starts one
//! page further on than its place in the file implies, so that every segment has pages of its own.

use super::dynamic::{Linkage, Tables};
use super::{LINE_TABLE, THREAD_BLOCK_SIZE, UNWIND_TABLE, places, stack_maps, too_large};
use crate::codegen::{Code, Platform, Referent};
use crate::diagnostics::Reported;
use crate::ir::{Data, Module, Storage, SymbolId, SymbolKind, helpers};
use crate::session::Session;
use crate::source::Span;
use crate::support::{Arena, BitSet};

pub const BASE_ADDRESS: u64 = 0x40_0000;
/// Room for the file header and the program headers.
const HEADERS_SIZE: u64 = 320;
const DYNAMIC_HEADERS_SIZE: u64 = 512;
pub const THREAD_BLOCK_ALIGNMENT: u64 = 64;
/// A thread's block starts with words that the kernel keeps for itself.
const THREAD_BLOCK_HEADER: u64 = 16;
const ADDRESS_LIMIT: u64 = 1 << 31;
const UNWIND_ROW_SIZE: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Section {
    Text,
    ReadOnly,
    Writable,
    Zeros,
    /// Not in the file: its addresses are offsets in a thread's block.
    ThreadLocal,
}

#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub address: u64,
    pub size: u64,
}

impl Extent {
    pub fn end(self) -> u64 {
        self.address.saturating_add(self.size)
    }

    /// Makes room at the end.
    fn take(&mut self, size: u64, alignment: u64) -> u64 {
        let address = self.end().min(1 << 62).next_multiple_of(alignment.max(1));
        self.size = (address - self.address).saturating_add(size);
        address
    }
}

pub struct PlacedFunction<'a> {
    /// The entry point, which has none, borrows that of the helper that it calls.
    pub symbol: SymbolId,
    pub name: &'a str,
    pub code: &'a Code,
    pub address: u64,
    pub pool: u64,
}

pub struct PlacedObject<'a> {
    pub symbol: SymbolId,
    pub name: &'a str,
    pub section: Section,
    pub address: u64,
    pub size: u64,
    align: u64,
}

pub struct Layout<'a> {
    /// In order of address. The first is the entry point.
    pub functions: Vec<PlacedFunction<'a>>,
    pub objects: Vec<PlacedObject<'a>>,
    pub addresses: Arena<SymbolId, u64>,
    /// Present if the program imports anything.
    pub dynamic: Option<Tables>,
    sections: [Extent; 5],
    page_size: u64,
}

impl<'a> Layout<'a> {
    pub fn plan(
        session: &Session,
        module: &'a Module,
        platform: &Platform,
        entry: &'a Code,
        code: &Arena<SymbolId, Option<&'a Code>>,
    ) -> Result<Layout<'a>, Reported> {
        let mut layout = Layout {
            functions: Vec::new(),
            objects: Vec::new(),
            addresses: Arena::filled(module.symbols.len(), 0),
            dynamic: None,
            sections: [Extent::default(); 5],
            page_size: platform.page_size,
        };
        let linkage = if module.uses_c() { Some(Linkage::resolve(session, module, platform)?) } else { None };
        let tables = |layout: &Layout| {
            Some(linkage.as_ref()?.tables(session, platform, BASE_ADDRESS + DYNAMIC_HEADERS_SIZE, &layout.addresses))
        };
        // Only their sizes are right as yet.
        layout.dynamic = tables(&layout);
        let reached = reachable(module, entry, code);
        layout.place_functions(module, entry, code, &reached);
        for symbol in reached.iter().filter(|&symbol| code[symbol].is_none()) {
            let Some(object) = layout.describe_object(session, module, symbol) else {
                let symbol = &module.symbols[symbol];
                let span = Span { start: symbol.loc.0, end: symbol.loc.0 };
                return Err(session.diagnostics.error(span, format!("`{}` is used but never defined", symbol.name)));
            };
            layout.objects.push(object);
        }
        layout.place_objects();
        layout.dynamic = tables(&layout);
        if module.uses_c() {
            layout.move_thread_block(platform);
        }
        let is_out_of_reach = |object: &PlacedObject| object.address >= ADDRESS_LIMIT;
        if layout.section(Section::Writable).end() >= ADDRESS_LIMIT || layout.objects.iter().any(is_out_of_reach) {
            let largest = layout.objects.iter().max_by_key(|object| object.size);
            let position = largest.map_or(0, |object| module.symbols[object.symbol].loc.0);
            return Err(too_large(session, Span { start: position, end: position }));
        }
        Ok(layout)
    }

    pub fn section(&self, section: Section) -> Extent {
        self.sections[section as usize]
    }

    pub fn file_offset(&self, address: u64) -> u64 {
        let later_segments = [Section::ReadOnly, Section::Writable];
        let pages = later_segments.iter().filter(|&&section| address >= self.section(section).address).count();
        address - BASE_ADDRESS - pages as u64 * self.page_size
    }

    pub fn file_size(&self) -> usize {
        self.file_offset(self.section(Section::Writable).end()) as usize
    }

    /// Cold functions go last.
    fn place_functions(
        &mut self,
        module: &'a Module,
        entry: &'a Code,
        code: &Arena<SymbolId, Option<&'a Code>>,
        reached: &BitSet<SymbolId>,
    ) {
        let address = self.dynamic.as_ref().map_or(BASE_ADDRESS + HEADERS_SIZE, |tables| tables.end);
        let mut text = Extent { address, size: 0 };
        let mut place = |symbol: SymbolId, name: &'a str, code: &'a Code| {
            let address = text.take(code.bytes.len() as u64, code.align.into());
            self.functions.push(PlacedFunction { symbol, name, code, address, pool: 0 });
            address
        };
        place(helpers::START.symbol(module), "_start", entry);
        let mut symbols: Vec<SymbolId> = reached.iter().collect();
        symbols.sort_by_key(
            |&id| matches!(&module.symbols[id].kind, SymbolKind::Function(info) if info.cold || info.never_returns),
        );
        for symbol in symbols {
            if let Some(code) = code[symbol] {
                self.addresses[symbol] = place(symbol, &module.symbols[symbol].name, code);
            }
        }
        self.sections[Section::Text as usize] = text;
    }

    fn describe_object(&self, session: &Session, module: &'a Module, symbol: SymbolId) -> Option<PlacedObject<'a>> {
        let name = module.symbols[symbol].name.as_str();
        let (section, size, align) = match module.data(symbol) {
            Some(data) => (section_of(data), data.size, data.align.into()),
            None if name == THREAD_BLOCK_SIZE => (Section::ReadOnly, 8, 8),
            None if name == LINE_TABLE => {
                (Section::ReadOnly, places::line_table(session, module, &self.functions).len() as u64, 4)
            }
            None if name == UNWIND_TABLE => {
                let rows: usize = self.functions.iter().map(|function| function.code.unwind_rows.len()).sum();
                (Section::ReadOnly, 4 + (rows as u64 + 1) * UNWIND_ROW_SIZE, 4)
            }
            None if name == stack_maps::NAME => {
                (Section::ReadOnly, 8 * stack_maps::table(&self.functions, 0).len() as u64, 8)
            }
            None if name.strip_suffix(".address").is_some_and(|name| module.imports.symbols.contains_key(name)) => {
                (Section::Writable, 8, 8)
            }
            None => return None,
        };
        // Large variables start a cache line. Nothing is at an odd address, which some targets cannot name.
        let preferred = if size >= 256 && matches!(section, Section::Writable | Section::Zeros) { 64 } else { 2 };
        Some(PlacedObject { symbol, name, section, address: 0, size, align: preferred.max(align) })
    }

    /// The C library owns the thread pointer, and has the program's block at a known distance from it.
    fn move_thread_block(&mut self, platform: &Platform) {
        let size = self.section(Section::ThreadLocal).size.next_multiple_of(THREAD_BLOCK_ALIGNMENT);
        let start = if platform.thread_data_follows_pointer { THREAD_BLOCK_ALIGNMENT } else { size.wrapping_neg() };
        for object in self.objects.iter().filter(|object| object.section == Section::ThreadLocal) {
            self.addresses[object.symbol] = start.wrapping_add(object.address);
        }
    }

    fn place_objects(&mut self) {
        // Only the start of an object must be within reach, so the largest come last.
        self.objects.sort_by_key(|object| if object.section == Section::Zeros { object.size } else { 0 });
        let mut previous = self.section(Section::Text);
        for section in [Section::ReadOnly, Section::Writable, Section::Zeros, Section::ThreadLocal] {
            let mut extent = match section {
                Section::ThreadLocal => Extent { address: 0, size: THREAD_BLOCK_HEADER },
                Section::Zeros => Extent { address: previous.end().next_multiple_of(16), size: 0 },
                _ => {
                    Extent { address: previous.end().min(ADDRESS_LIMIT).next_multiple_of(16) + self.page_size, size: 0 }
                }
            };
            if let (Section::Writable, Some(tables)) = (section, &self.dynamic) {
                extent.take(tables.directory.len() as u64, 16);
            }
            if section == Section::ReadOnly {
                for function in self.functions.iter_mut().filter(|function| !function.code.pool.is_empty()) {
                    function.pool = extent.take(function.code.pool.len() as u64, 16);
                }
            }
            for object in self.objects.iter_mut().filter(|object| object.section == section) {
                object.address = extent.take(object.size, object.align);
                self.addresses[object.symbol] = object.address;
            }
            self.sections[section as usize] = extent;
            previous = Extent { size: extent.size.min(ADDRESS_LIMIT), ..extent };
        }
    }
}

fn section_of(data: &Data) -> Section {
    match data.storage {
        Storage::Constant => Section::ReadOnly,
        Storage::ThreadLocal => Section::ThreadLocal,
        Storage::Mutable if data.relocations.is_empty() && data.bytes.iter().all(|&byte| byte == 0) => Section::Zeros,
        Storage::Mutable => Section::Writable,
    }
}

fn reachable(module: &Module, entry: &Code, code: &Arena<SymbolId, Option<&Code>>) -> BitSet<SymbolId> {
    let follow = |code: &Code, pending: &mut Vec<SymbolId>| {
        for fixup in &code.fixups {
            if let Referent::Symbol(symbol) = fixup.referent {
                pending.push(symbol);
            }
        }
    };
    let mut reached = BitSet::new(module.symbols.len());
    let mut pending: Vec<SymbolId> = module.imports.symbols.values().map(|import| import.cell).collect();
    follow(entry, &mut pending);
    while let Some(symbol) = pending.pop() {
        if !reached.insert(symbol) {
            continue;
        }
        if let Some(code) = code[symbol] {
            follow(code, &mut pending);
        } else if let Some(data) = module.data(symbol) {
            pending.extend(data.relocations.iter().map(|relocation| relocation.target));
        }
    }
    reached
}
