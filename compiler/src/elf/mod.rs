//! Links compiled functions and data into an ELF executable, which is static unless the program imports from C.
//!
//! `layout` decides what is in it and at which address, this file fills the sections in, and `file` wraps them in
//! headers and a symbol table.

mod dwarf;
mod dynamic;
mod file;
mod layout;
mod library;
mod places;
mod stack_maps;

use crate::codegen::{self, Code, NONE, Referent, UnwindRow};
use crate::diagnostics::Reported;
use crate::ir::{Module, SymbolId, helpers};
use crate::session::Session;
use crate::source::Span;
use crate::support::Arena;
use crate::target::DataLayout;
use layout::{Layout, Section};

/// The linker's own data: a count, then an [`UnwindRow`] for each stretch of code and one for its end.
const UNWIND_TABLE: &str = "__unwind_table";
/// The linker's own data: how many bytes each thread needs for its thread-local variables, or 0 if the C
/// library provides them.
const THREAD_BLOCK_SIZE: &str = "__thread_block_size";

/// The linker's own data: the routine, file and line of each stretch of code.
pub const LINE_TABLE: &str = "__line_table";

/// `compiled` has the code of every function with a body that the start-up helper can reach.
pub fn link(session: &Session, module: &Module, compiled: &Arena<SymbolId, Option<Code>>) -> Result<Vec<u8>, Reported> {
    let platform = codegen::platform(session.options.target);
    let start = helpers::START.symbol(module);
    let entry = (platform.entry)(start);
    let mut routines: Vec<(SymbolId, Code)> = Vec::new();
    for (id, symbol) in module.symbols.iter().filter(|(_, symbol)| symbol.name.starts_with("__")) {
        if module.find_linked(&symbol.name) == Some(id) {
            routines.extend((platform.routine)(&symbol.name).map(|code| (id, code)));
        }
    }
    let mut code: Arena<SymbolId, Option<&Code>> = compiled.values().map(Option::as_ref).collect::<Vec<_>>().into();
    for (id, routine) in &routines {
        code[*id] = Some(routine);
    }
    let layout = Layout::plan(session, module, &platform, &entry, &code)?;
    let order = session.options.target.layout();
    let mut image = Image { bytes: vec![0; layout.file_size()], layout: &layout, order };
    let text = layout.section(Section::Text);
    image.at(text.address)[..text.size as usize].fill(platform.padding);
    for function in &layout.functions {
        if !image.write_function(function) {
            return Err(too_large(session, Span::NONE));
        }
    }
    for object in &layout.objects {
        image.write_object(session, module, object);
    }
    if let Some(tables) = &layout.dynamic {
        tables.all.iter().for_each(|table| image.put(table.address, &table.bytes));
        image.put(layout.section(Section::Writable).address, &tables.directory);
    }
    Ok(file::finish(image.bytes, &layout, &platform, session, module))
}

fn too_large(session: &Session, span: Span) -> Reported {
    session.diagnostics.error(span, "the program's code and static data are too large: the limit is 2 GiB")
}

struct Image<'a> {
    bytes: Vec<u8>,
    layout: &'a Layout<'a>,
    order: DataLayout,
}

impl Image<'_> {
    /// The bytes from `address` on.
    fn at(&mut self, address: u64) -> &mut [u8] {
        &mut self.bytes[self.layout.file_offset(address) as usize..]
    }

    fn put(&mut self, address: u64, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.at(address)[..bytes.len()].copy_from_slice(bytes);
        }
    }

    fn put_number(&mut self, address: u64, size: usize, value: u64) {
        let order = self.order;
        order.write(&mut self.at(address)[..size], value);
    }

    /// Fails if some address is out of an instruction's reach.
    fn write_function(&mut self, function: &layout::PlacedFunction) -> bool {
        let code = function.code;
        self.put(function.address, &code.bytes);
        self.put(function.pool, &code.pool);
        for &(entry, target) in &code.pool_labels {
            self.put_number(function.pool + u64::from(entry), 8, function.address + u64::from(target));
        }
        code.fixups.iter().all(|fixup| {
            let base = match fixup.referent {
                Referent::Symbol(symbol) => self.layout.addresses[symbol],
                Referent::Pool => function.pool,
            };
            let place = function.address + u64::from(fixup.offset);
            (fixup.patch)(self.at(place), place, base.wrapping_add(fixup.addend as u64))
        })
    }

    fn write_object(&mut self, session: &Session, module: &Module, object: &layout::PlacedObject) {
        match module.data(object.symbol) {
            Some(_) if matches!(object.section, Section::Zeros | Section::ThreadLocal) => {}
            Some(data) => {
                self.put(object.address, &data.bytes);
                for relocation in &data.relocations {
                    let value = self.layout.addresses[relocation.target].wrapping_add(relocation.addend as u64);
                    self.put_number(object.address + relocation.offset, 8, value);
                }
            }
            None if object.name == LINE_TABLE => {
                self.put(object.address, &places::line_table(session, module, &self.layout.functions));
            }
            None if object.name == UNWIND_TABLE => self.write_unwind_table(object.address),
            None if object.name == stack_maps::NAME => {
                for (index, word) in stack_maps::table(&self.layout.functions, object.address).into_iter().enumerate() {
                    self.put_number(object.address + 8 * index as u64, 8, word);
                }
            }
            // The loader fills in the cells of imports.
            None if module.uses_c() => {}
            None => self.put_number(object.address, 8, self.layout.section(Section::ThreadLocal).size),
        }
    }

    fn write_unwind_table(&mut self, address: u64) {
        let mut words = vec![0];
        let mut add = |origin: u64, row: &UnwindRow| {
            let absolute = |offset: u32| if offset == NONE { NONE } else { origin as u32 + offset };
            words.extend([
                absolute(row.start),
                absolute(row.handler),
                row.frame_size,
                row.return_offset,
                row.base_offset,
            ]);
            words[0] += 1;
        };
        for function in &self.layout.functions {
            function.code.unwind_rows.iter().for_each(|row| add(function.address, row));
        }
        add(self.layout.section(Section::Text).end(), &UnwindRow::OUTERMOST);
        for (index, &word) in words.iter().enumerate() {
            self.put_number(address + 4 * index as u64, 4, word.into());
        }
    }
}
