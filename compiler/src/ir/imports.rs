//! What a program takes from shared libraries. One that takes nothing is linked statically.

use super::{Loc, Module, SymbolId, SymbolKind};
use crate::support::Map;

#[derive(Default)]
pub struct Imports {
    /// By their names in the libraries.
    pub symbols: Map<String, Import>,
    /// Libraries to load whether or not a symbol is taken from them, each with the place that asks for it.
    pub libraries: Vec<(String, Loc)>,
}

pub struct Import {
    /// Eight bytes of data, in which the loader puts the address.
    pub cell: SymbolId,
    /// Where to look first.
    pub library: Option<String>,
    /// Whether it may be missing. Its address is then 0.
    pub is_weak: bool,
}

impl Module {
    /// Yields the cell of a function or variable.
    pub fn import(&mut self, name: &str, library: Option<&str>, is_weak: bool, loc: Loc) -> SymbolId {
        if let Some(import) = self.imports.symbols.get(name) {
            return import.cell;
        }
        let cell = self.add_symbol(format!("{name}.address"), SymbolKind::PendingData, loc);
        self.imports.symbols.insert(name.to_string(), Import { cell, library: library.map(str::to_string), is_weak });
        cell
    }

    /// Whether the program shares its process, and so its stacks, registers and threads, with C.
    pub fn uses_c(&self) -> bool {
        !self.imports.symbols.is_empty()
    }
}
