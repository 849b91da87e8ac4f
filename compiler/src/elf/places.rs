//! Where in the source each stretch of code comes from, and the table from which a running program learns that.

use std::ops::Range;

use super::file::Writer;
use super::layout::PlacedFunction;
use crate::ir::{Loc, Module, SymbolId, helpers};
use crate::session::Session;
use crate::support::{Map, Set};

pub struct Stretch {
    /// Offsets in its function.
    pub code: Range<u32>,
    /// The function itself, then those that were inlined, each with the position that it has reached.
    pub calls: Vec<(SymbolId, Loc)>,
}

impl Stretch {
    pub fn innermost(&self) -> Loc {
        self.calls[self.calls.len() - 1].1
    }
}

pub struct Stretches {
    /// In order, and none empty.
    pub all: Vec<Stretch>,
    /// Whether any of the code comes from a function that a front end has described.
    pub is_described: bool,
}

impl Stretches {
    /// Code without a place goes with what comes before it.
    pub fn of(module: &Module, function: &PlacedFunction) -> Stretches {
        let mut all: Vec<Stretch> = Vec::new();
        for &(start, place) in function.code.lines.iter().filter(|line| line.1 != Loc::default()) {
            if let Some(last) = all.last_mut() {
                last.code.end = start;
            }
            let mut calls = Vec::new();
            module.debug.calls_at(function.symbol, place, &mut calls);
            all.push(Stretch { code: start..function.code.bytes.len() as u32, calls });
        }
        all.retain(|stretch| stretch.code.start < stretch.code.end);
        let is_described =
            all.iter().flat_map(|stretch| &stretch.calls).any(|call| module.debug.functions.contains_key(&call.0));
        Stretches { all, is_described }
    }
}

/// The table that `builtin/pascal/line_info.inc` reads, in 32-bit words: how many rows it has, the rows, the calls, and
/// then zero-terminated names. Everything is named by its offset in the table, and 0 is none.
///
/// A row is an address and the innermost call from there on. A call is its routine's name, its file's name, its line,
/// and the call that it was inlined into. Only code that a front end has described has a file and a line.
pub fn line_table(session: &Session, module: &Module, functions: &[PlacedFunction]) -> Vec<u8> {
    let mut calls: Set<(&str, &str, u32, Option<usize>)> = Set::new();
    let mut rows: Vec<(u64, Option<usize>)> = Vec::new();
    let mut add_row = |address: u64, call: Option<usize>| {
        if rows.last().is_none_or(|last| last.1 != call) {
            rows.push((address, call));
        }
    };
    let start_up = [helpers::START.symbol(module), helpers::PROGRAM_MAIN.symbol(module)];
    for function in functions {
        let whole = (!start_up.contains(&function.symbol)).then(|| calls.intern((function.name, "", 0, None)));
        add_row(function.address, whole);
        for stretch in Stretches::of(module, function).all {
            let mut call = None;
            for (symbol, position) in stretch.calls.into_iter().filter(|call| !start_up.contains(&call.0)) {
                let place = session.sources.place(position.0).filter(|_| module.debug.functions.contains_key(&symbol));
                let (file, line) = place.map_or(("", 0), |place| (place.file.name.as_str(), place.line));
                call = Some(calls.intern((module.symbols[symbol].name.as_str(), file, line, call)));
            }
            add_row(function.address + u64::from(stretch.code.start), call);
        }
    }
    add_row(functions.last().map_or(0, |last| last.address + last.code.bytes.len() as u64), None);

    let order = session.options.target.layout();
    let call_offset = |call: Option<usize>| call.map_or(0, |index| (4 + 8 * rows.len() + 16 * index) as u64);
    let (mut table, mut names, mut name_offsets) = (Writer::new(order), Writer::new(order), Map::new());
    table.fields(&[(4, rows.len() as u64)]);
    for &(address, call) in &rows {
        table.fields(&[(4, address), (4, call_offset(call))]);
    }
    for &(routine, file, line, outer) in calls.iter() {
        for name in [routine, file] {
            let offset = *name_offsets.get_or_insert_with(name, || names.string(name));
            table.fields(&[(4, call_offset(Some(calls.len())) + offset)]);
        }
        table.fields(&[(4, line.into()), (4, call_offset(outer))]);
    }
    table.bytes.append(&mut names.bytes);
    table.bytes
}
