//! Remembers what `#[allow]`, `#[warn]` and `#[deny]` say of each stretch of the user's source.

use std::collections::BTreeMap;

use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lint {
    UnusedVariables,
    /// Whatever would be a warning.
    Warnings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

impl Lint {
    pub fn from_name(name: &str) -> Option<Lint> {
        match name {
            "unused" | "unused_variables" => Some(Lint::UnusedVariables),
            "warnings" => Some(Lint::Warnings),
            _ => None,
        }
    }
}

impl Level {
    pub fn from_attribute(name: &str) -> Option<Level> {
        match name {
            "allow" | "expect" => Some(Level::Allow),
            "warn" => Some(Level::Warn),
            "deny" | "forbid" => Some(Level::Deny),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct LintLevels {
    /// By where each starts, with where it ends.
    stretches: BTreeMap<(Lint, u32), (u32, Level)>,
}

impl LintLevels {
    pub fn record(&mut self, stretch: Span, settings: &[(Lint, Level)]) {
        self.stretches.extend(settings.iter().map(|&(lint, level)| ((lint, stretch.start), (stretch.end, level))));
    }

    /// `places` holds the place in question, then those of the items around it, which may be in other files.
    pub fn level(&self, lint: Lint, places: &[Span]) -> Level {
        let stated = |lint| places.iter().find_map(|&place| self.innermost(lint, place)).unwrap_or(Level::Warn);
        if stated(lint) == Level::Warn { stated(Lint::Warnings) } else { stated(lint) }
    }

    fn innermost(&self, lint: Lint, place: Span) -> Option<Level> {
        let mut earlier = self.stretches.range((lint, 0)..=(lint, place.start)).rev();
        earlier.find_map(|(_, &(end, level))| (place.start < end).then_some(level))
    }
}
