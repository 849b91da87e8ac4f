//! Designators: a variable, and a path through its fields, elements and targets.

use super::types::{INTEGERS, Kind, TypeId};
use super::{Generator, Variable};

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Read,
    Write,
    /// Passed as a `var` parameter.
    Lend,
    /// Pointed to by a variable of this level, which it has to outlive.
    Point(usize),
}

pub struct Place {
    pub text: String,
    pub ty: TypeId,
}

type Wanted<'a> = &'a dyn Fn(TypeId, &Kind) -> bool;

impl Generator {
    pub fn place_of(&mut self, ty: TypeId, purpose: Use) -> Option<String> {
        self.place(&|candidate, _| candidate == ty, purpose).map(|place| place.text)
    }

    pub fn place(&mut self, wanted: Wanted, purpose: Use) -> Option<Place> {
        let is_candidate =
            |variable: &&Variable| self.allows(variable, purpose) && self.holds(variable.ty, wanted, purpose);
        let candidates: Vec<_> = self.variables.iter().filter(is_candidate).collect();
        // The better of two draws favours the innermost variables, which live in registers.
        let last = candidates.len().checked_sub(1)?;
        let (first, second) = (self.random.usize(..=last), self.random.usize(..=last));
        let variable = candidates[first.max(second)];
        let mut place = Place { text: variable.name.clone(), ty: variable.ty };
        loop {
            let kind = self.kind(place.ty);
            let mut parts: Vec<_> = parts_of(&kind, purpose).into_iter().enumerate().collect();
            parts.retain(|&(_, part)| self.holds(part, wanted, purpose));
            if wanted(place.ty, &kind) && (parts.is_empty() || self.one_in(2)) {
                return Some(place);
            }
            let (field, part) = self.pick(&parts);
            place.ty = part;
            place.text += &match kind.elements() {
                Some((_, length)) => format!("[{}]", self.index(length)),
                None if kind == Kind::Pointer(part) => "^".to_owned(),
                None => format!(".f{field}"),
            };
        }
    }

    /// Some of an integer's bytes, as a narrower integer. `Flip` makes them the same ones in either byte order.
    pub fn overlay(&mut self) -> Option<String> {
        let whole = self.place(&|_, kind| kind.is_integer(), Use::Lend)?;
        let ty = self.pick(&INTEGERS[..=whole.ty | 1]);
        let count = self.bits(whole.ty) / self.bits(ty);
        let index = self.index(count.into());
        Some(format!("P{}(@{})[({index}) xor (Flip and {})]", self.type_name(ty), whole.text, count - 1))
    }

    pub fn allows(&self, variable: &Variable, purpose: Use) -> bool {
        let kind = &self.types[variable.ty].kind;
        let is_own = variable.level == self.frame.level && kind.is_value();
        match purpose {
            Use::Read => true,
            _ if !variable.is_writable || (self.frame.is_pure && !is_own) => false,
            Use::Write | Use::Lend => true,
            Use::Point(level) => variable.level <= level && !matches!(kind, Kind::Dynamic(_)),
        }
    }

    fn holds(&self, ty: TypeId, wanted: Wanted, purpose: Use) -> bool {
        let kind = &self.types[ty].kind;
        wanted(ty, kind) || parts_of(kind, purpose).into_iter().any(|part| self.holds(part, wanted, purpose))
    }

    /// An expression in `0..length`.
    pub fn index(&mut self, length: i128) -> String {
        let fits = |variable: &Variable| {
            let range = variable
                .range
                .clone()
                .filter(|range| range.end() - range.start() < length && range.end().abs() < 999)?;
            Some((variable.name.clone(), range))
        };
        let counters: Vec<_> = self.variables.iter().filter_map(fits).collect();
        if let Some((counter, range)) = self.pick_any(&counters).filter(|_| !self.one_in(4)) {
            let first = self.random.i128(0..(length - (range.end() - range.start())).min(3));
            return match self.one_in(8) {
                true => format!("{} - {counter}", range.end() + first),
                false => format!("{counter} + ({})", first - range.start()),
            };
        }
        if self.frame.index_depth > 0 || !self.one_in(3) {
            return self.random.i128(0..length.min(10)).to_string();
        }
        self.frame.index_depth += 1;
        let value = self.integer(1);
        self.frame.index_depth -= 1;
        match self.one_in(3) {
            true => format!("Word({value}) mod {length}"),
            false => format!("{value} and {}", (1 << length.ilog2()) - 1),
        }
    }
}

/// The fields of a packed record may be misaligned, so nothing refers to them.
fn parts_of(kind: &Kind, purpose: Use) -> Vec<TypeId> {
    match kind {
        Kind::Record { is_packed: true, .. } if !matches!(purpose, Use::Read | Use::Write) => Vec::new(),
        Kind::Record { fields, .. } => fields.clone(),
        Kind::Pointer(target) => vec![*target],
        kind => kind.elements().map(|(element, _)| element).into_iter().collect(),
    }
}
