//! The tables that have the system's loader fill in a program's imports before it starts.
//!
//! They follow the file's headers, apart from `.dynamic`, which starts the writable data. Nothing is exported.

use super::file::Writer;
use super::library::{self, DT_NEEDED, Library, SHT_DYNSYM, SHT_VERSYM, Version};
use crate::codegen::Platform;
use crate::diagnostics::Reported;
use crate::ir::{Loc, Module, SymbolId};
use crate::session::Session;
use crate::source::Span;
use crate::support::{Arena, Map, Set};

const DT_STRTAB: u64 = 5;
const DT_SYMTAB: u64 = 6;
const DT_RELA: u64 = 7;
const DT_RELASZ: u64 = 8;
const DT_RELAENT: u64 = 9;
const DT_STRSZ: u64 = 10;
const DT_SYMENT: u64 = 11;
const DT_DEBUG: u64 = 21;
const DT_GNU_HASH: u64 = 0x6fff_fef5;
const DT_VERSYM: u64 = 0x6fff_fff0;
const DT_VERNEED: u64 = 0x6fff_fffe;
const DT_VERNEEDNUM: u64 = 0x6fff_ffff;
/// Of a symbol, and of a relocation.
const ENTRY_SIZE: u64 = 24;

/// The positions of some tables in [`Tables::all`].
pub const INTERPRETER: usize = 0;
pub const STRINGS: usize = 1;
const SYMBOLS: usize = 2;

/// The imports, each with the library that has it.
pub struct Linkage {
    needed: Set<String>,
    symbols: Vec<Resolved>,
}

struct Resolved {
    name: String,
    cell: SymbolId,
    is_weak: bool,
    /// With the position of its library among those needed.
    version: Option<(usize, Version)>,
}

pub struct Table {
    pub name: &'static str,
    /// What its section header says: its type, the table that it refers to, a count, and the size of an entry.
    pub kind: u64,
    pub link: Option<usize>,
    pub info: u64,
    pub entry_size: u64,
    pub address: u64,
    pub bytes: Vec<u8>,
}

pub struct Tables {
    pub all: Vec<Table>,
    pub end: u64,
    /// The contents of `.dynamic`.
    pub directory: Vec<u8>,
}

impl Linkage {
    /// As a linker would, looks for a symbol in all the program's libraries if its own does not have it, and last
    /// in those that they need: `ncursesw` leaves half of its interface to `tinfo`.
    pub fn resolve(session: &Session, module: &Module, platform: &Platform) -> Result<Linkage, Reported> {
        let imports = &module.imports;
        let error = |loc: Loc, message: String| session.diagnostics.error(Span { start: loc.0, end: loc.0 }, message);
        let not_found = |name: &str| {
            format!(
                "cannot find the library `{name}` for {}; -FlDIR adds a place to look",
                session.options.target.name()
            )
        };
        let mut libraries: Map<String, Option<Library>> = Map::new();
        let named = imports.symbols.values().filter_map(|import| import.library.as_deref());
        for name in imports.libraries.iter().map(|(name, _)| name.as_str()).chain(named) {
            libraries.get_or_insert_with(name.to_string(), || library::find(name, &session.options, platform));
        }
        let mut followed = 0;
        for name in imports.symbols.keys() {
            while followed < libraries.len() && !libraries.values().flatten().any(|it| it.symbols.contains_key(name)) {
                for needed in libraries.entry_at(followed).1.as_ref().map(|it| it.needed.clone()).unwrap_or_default() {
                    libraries.get_or_insert_with(needed.clone(), || library::find(&needed, &session.options, platform));
                }
                followed += 1;
            }
        }
        let mut linkage = Linkage { needed: Set::new(), symbols: Vec::new() };
        for (name, loc) in &imports.libraries {
            let library = libraries.get(name.as_str()).and_then(Option::as_ref);
            linkage.needed.insert(library.ok_or_else(|| error(*loc, not_found(name)))?.name.clone());
        }
        for (name, import) in imports.symbols.iter() {
            let own = import.library.as_deref().and_then(|library| libraries.get(library));
            let mut candidates = own.into_iter().chain(libraries.values()).flatten();
            let version = match candidates.find_map(|library| Some((library, library.symbols.get(name.as_str())?))) {
                Some((library, version)) => Some(linkage.needed.intern(library.name.clone())).zip(version.clone()),
                None if import.is_weak => None,
                None => {
                    let message = match (&import.library, own) {
                        (Some(library), Some(None)) => not_found(library),
                        (Some(library), _) => format!("the library `{library}` has no `{name}`"),
                        (None, _) => format!("none of the program's libraries has `{name}`"),
                    };
                    return Err(error(module.symbols[import.cell].loc, message));
                }
            };
            linkage.symbols.push(Resolved { name: name.clone(), cell: import.cell, is_weak: import.is_weak, version });
        }
        Ok(linkage)
    }

    /// Lays them out from `start`. Their sizes do not depend on the addresses of the cells.
    pub fn tables(
        &self,
        session: &Session,
        platform: &Platform,
        start: u64,
        addresses: &Arena<SymbolId, u64>,
    ) -> Tables {
        const GLOBAL: u64 = 0x10;
        const WEAK: u64 = 0x20;
        let [
            mut interpreter,
            mut strings,
            mut symbols,
            mut hash,
            mut numbers,
            mut needs,
            mut relocations,
            mut directory,
        ] = [0; 8].map(|_| Writer::new(session.options.target.layout()));
        interpreter.string(platform.interpreter);
        strings.string("");
        symbols.bytes.resize(ENTRY_SIZE as usize, 0);
        numbers.fields(&[(2, 0)]);
        // One empty bucket, behind a filter that lets nothing through.
        hash.fields(&[(4, 1), (4, self.symbols.len() as u64 + 1), (4, 1), (4, 0), (8, 0), (4, 0)]);
        let mut versions = Set::new();
        for (symbol, index) in self.symbols.iter().zip(1u64..) {
            let binding = if symbol.is_weak { WEAK } else { GLOBAL };
            symbols.fields(&[(4, strings.string(&symbol.name)), (1, binding), (1, 0), (2, 0), (8, 0), (8, 0)]);
            numbers.fields(&[(2, symbol.version.as_ref().map_or(1, |version| versions.intern(version) as u64 + 2))]);
            let kind = (index << 32) | u64::from(platform.import_relocation);
            relocations.fields(&[(8, addresses[symbol.cell]), (8, kind), (8, 0)]);
        }
        let libraries: Vec<u64> = self.needed.iter().map(|name| strings.string(name)).collect();
        libraries.iter().for_each(|&name| directory.fields(&[(8, DT_NEEDED), (8, name)]));
        let versioned = write_needs(&mut needs, &mut strings, &libraries, &versions);
        let mut facts = vec![(DT_STRSZ, strings.bytes.len() as u64), (DT_RELASZ, relocations.bytes.len() as u64)];
        facts.extend([(DT_SYMENT, ENTRY_SIZE), (DT_RELAENT, ENTRY_SIZE), (DT_DEBUG, 0)]);

        let (mut all, mut end) = (Vec::new(), start);
        let mut add = |name, kind, tag: Option<u64>, (link, info, entry_size), contents: Writer| {
            facts.extend(tag.map(|tag| (tag, end)));
            let address = end;
            end = (end + contents.bytes.len() as u64).next_multiple_of(16);
            all.push(Table { name, kind, link, info, entry_size, address, bytes: contents.bytes });
        };
        add(".interp", 1, None, (None, 0, 0), interpreter);
        add(".dynstr", 3, Some(DT_STRTAB), (None, 0, 0), strings);
        add(".dynsym", SHT_DYNSYM, Some(DT_SYMTAB), (Some(STRINGS), 1, ENTRY_SIZE), symbols);
        add(".gnu.hash", 0x6fff_fff6, Some(DT_GNU_HASH), (Some(SYMBOLS), 0, 0), hash);
        add(".rela.dyn", 4, Some(DT_RELA), (Some(SYMBOLS), 0, ENTRY_SIZE), relocations);
        if versioned > 0 {
            add(".gnu.version", SHT_VERSYM, Some(DT_VERSYM), (Some(SYMBOLS), 0, 2), numbers);
            add(".gnu.version_r", 0x6fff_fffe, Some(DT_VERNEED), (Some(STRINGS), versioned, 0), needs);
            facts.push((DT_VERNEEDNUM, versioned));
        }
        facts.into_iter().chain([(0, 0)]).for_each(|(tag, value)| directory.fields(&[(8, tag), (8, value)]));
        Tables { all, end, directory: directory.bytes }
    }
}

/// Lists each library's versions, which are numbered from 2, and returns how many libraries have any.
fn write_needs(needs: &mut Writer, strings: &mut Writer, libraries: &[u64], versions: &Set<&(usize, Version)>) -> u64 {
    const RECORD_SIZE: u64 = 16;
    let mut groups: Map<usize, Vec<(&Version, u64)>> = Map::new();
    for (&(library, version), number) in versions.iter().zip(2..) {
        groups.get_or_default(*library).push((version, number));
    }
    for (position, (&library, group)) in groups.iter().enumerate() {
        let count = group.len() as u64;
        let next = if position + 1 < groups.len() { RECORD_SIZE * (count + 1) } else { 0 };
        needs.fields(&[(2, 1), (2, count), (4, libraries[library]), (4, RECORD_SIZE), (4, next)]);
        for (position, &(version, number)) in group.iter().enumerate() {
            let next = if position + 1 < group.len() { RECORD_SIZE } else { 0 };
            needs.fields(&[(4, version.hash), (2, 0), (2, number), (4, strings.string(&version.name)), (4, next)]);
        }
    }
    groups.len() as u64
}
