//! The entries for functions, the calls inlined in them, and variables.

use std::ops::Range;

use super::entries::Value::{Absent, Address, Expression, Flag, Reference, SectionOffset, Text, Unsigned};
use super::entries::{Attribute, Label, Tag};
use super::{Unit, operation};
use crate::elf::file::Writer;
use crate::elf::layout::{PlacedFunction, Section};
use crate::elf::places::{Stretch, Stretches};
use crate::ir::debug::{Home, Step, Variable};
use crate::ir::{Loc, Storage, SymbolId};
use crate::source::Span;
use crate::support::Map;

impl Unit<'_> {
    /// Has `write` describe a symbol, by its last name, inside the namespaces that `::` sets apart.
    fn in_namespaces(&mut self, symbol: SymbolId, write: impl FnOnce(&mut Self, &str)) {
        let name = self.module.symbols[symbol].name.as_str();
        let path = name.split('<').next().unwrap_or(name);
        let start = path.rfind("::").map_or(0, |separator| separator + 2);
        let namespaces: Vec<&str> = name[..start].split("::").filter(|part| !part.is_empty()).collect();
        for &namespace in &namespaces {
            self.entries.open(Tag::Namespace, &[(Attribute::Name, Text(namespace))]);
        }
        write(self, &name[start..]);
        namespaces.iter().for_each(|_| self.entries.close());
    }

    /// Debuggers find a thread's variables only through the C library, so those get no place.
    pub(super) fn globals(&mut self) {
        for global in &self.module.debug.globals {
            let address = self.layout.addresses[global.symbol];
            let is_shared = self.module.data(global.symbol).is_some_and(|data| data.storage != Storage::ThreadLocal);
            let mut location = self.entries.new_expression();
            if address != 0 && is_shared {
                location.fields(&[(1, operation::ADDRESS.into()), (8, address)]);
            }
            self.in_namespaces(global.symbol, |unit, name| {
                let attributes = [
                    (Attribute::Name, Text(name)),
                    (Attribute::Type, Some(global.ty).into()),
                    (Attribute::External, Flag(true)),
                    (Attribute::Location, Expression(&location)),
                ];
                unit.entries.leaf(Tag::Variable, &attributes);
            });
        }
    }

    pub(super) fn function(&mut self, function: &PlacedFunction, stretches: &Stretches) {
        let (module, symbol) = (self.module, function.symbol);
        let described = module.debug.functions.get(&symbol);
        let (file, line) = self.file_and_line(module.symbols[symbol].loc.0);
        let mut base = self.entries.new_expression();
        base.operation(operation::FRAME_ADDRESS, &[]);
        let all: Vec<&Stretch> = stretches.all.iter().collect();
        self.in_namespaces(symbol, |unit, name| {
            let attributes = [
                (Attribute::Name, Text(name)),
                (Attribute::External, Flag(true)),
                (Attribute::Main, Flag(module.debug.main == Some(symbol))),
                (Attribute::File, Unsigned(file)),
                (Attribute::Line, Unsigned(line)),
                (Attribute::Type, described.and_then(|described| described.result).into()),
                (Attribute::LowAddress, Address(function.address)),
                (Attribute::HighAddress, Unsigned(function.code.bytes.len() as u64)),
                (Attribute::FrameBase, Expression(&base)),
            ];
            unit.entries.open(Tag::Function, &attributes);
            unit.variables(function, described.map_or(&[], |described| &described.variables), &all);
            unit.inlined_calls(function, &all, 1);
            unit.entries.close();
        });
    }

    /// A variable that can be seen in only part of the function gets a block, which holds those of any smaller part.
    fn variables(&mut self, function: &PlacedFunction, variables: &[Variable], stretches: &[&Stretch]) {
        let mut variables: Vec<&Variable> = variables.iter().collect();
        variables.sort_by_key(|variable| variable.scope.map(|scope| (scope.start, u32::MAX - scope.end)));
        let mut open: Vec<Span> = Vec::new();
        for variable in variables {
            if let Some(scope) = variable.scope.filter(|scope| open.last() != Some(scope)) {
                while open.last().is_some_and(|outer| outer.end < scope.end) {
                    open.pop();
                    self.entries.close();
                }
                let is_inside = |stretch: &&Stretch| (scope.start..scope.end).contains(&stretch.calls[0].1.0);
                let inside: Vec<&Stretch> = stretches.iter().copied().filter(is_inside).collect();
                if inside.is_empty() {
                    continue;
                }
                let ranges = self.range_list(function, &inside);
                self.entries.open(Tag::Block, &[(Attribute::Ranges, SectionOffset(ranges))]);
                open.push(scope);
            }
            let location = variable.home.as_ref().and_then(|home| self.location(function, home));
            let attributes = [
                (Attribute::Name, Text(variable.name)),
                (Attribute::Type, Some(variable.ty).into()),
                (Attribute::Location, location.as_ref().map_or(Absent, Expression)),
            ];
            self.entries.leaf(if variable.is_parameter { Tag::Parameter } else { Tag::Variable }, &attributes);
        }
        open.iter().for_each(|_| self.entries.close());
    }

    fn location(&self, function: &PlacedFunction, home: &Home) -> Option<Writer> {
        let (offset, align) = (*function.code.frame.slots.get(home.slot)?)?;
        let mut location = self.entries.new_expression();
        location.operation(operation::FRAME_PLUS, &[offset + i64::from(align) - 1]);
        if align > 1 {
            location.operation(operation::CONSTANT, &[-i64::from(align)]);
            location.operation(operation::AND, &[]);
        }
        for step in &home.path {
            match *step {
                Step::Add(bytes) => location.add(bytes),
                Step::Load => location.operation(operation::LOAD, &[]),
            }
        }
        Some(location)
    }

    /// The stretches agree on the calls that are less than `depth` deep.
    fn inlined_calls(&mut self, function: &PlacedFunction, stretches: &[&Stretch], depth: usize) {
        let mut calls: Map<(Loc, SymbolId), Vec<&Stretch>> = Map::new();
        for &stretch in stretches.iter().filter(|stretch| stretch.calls.len() > depth) {
            calls.get_or_default((stretch.calls[depth - 1].1, stretch.calls[depth].0)).push(stretch);
        }
        for (&(call, callee), inside) in calls.iter() {
            let (file, line) = self.file_and_line(call.0);
            let attributes = [
                (Attribute::Origin, Reference(Label::Origin(callee))),
                (Attribute::Ranges, SectionOffset(self.range_list(function, inside))),
                (Attribute::CallFile, Unsigned(file)),
                (Attribute::CallLine, Unsigned(line)),
            ];
            self.entries.open(Tag::InlinedCall, &attributes);
            self.inlined_calls(function, inside, depth + 1);
            self.entries.close();
        }
    }

    pub(super) fn inlined_functions(&mut self) {
        for &function in self.entries.origins().iter() {
            let is_main = self.module.debug.main == Some(function);
            self.in_namespaces(function, |unit, name| {
                unit.entries.bind(Label::Origin(function));
                let attributes =
                    [(Attribute::Name, Text(name)), (Attribute::Inline, Unsigned(1)), (Attribute::Main, Flag(is_main))];
                unit.entries.leaf(Tag::Function, &attributes);
            });
        }
    }

    /// Adds a list to `.debug_ranges`, and returns where it is. Its addresses count from the start of the unit.
    fn range_list(&mut self, function: &PlacedFunction, stretches: &[&Stretch]) -> usize {
        let mut joined: Vec<Range<u32>> = Vec::new();
        for stretch in stretches {
            match joined.last_mut() {
                Some(last) if last.end == stretch.code.start => last.end = stretch.code.end,
                _ => joined.push(stretch.code.clone()),
            }
        }
        let (list, origin) = (self.ranges.bytes.len(), function.address - self.layout.section(Section::Text).address);
        for range in joined {
            self.ranges.fields(&[(8, origin + u64::from(range.start)), (8, origin + u64::from(range.end))]);
        }
        self.ranges.fields(&[(8, 0), (8, 0)]);
        list
    }
}
