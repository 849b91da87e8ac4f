//! Remembers what `#[allow]`, `#[warn]` and `#[deny]` say of each stretch of the user's source.

use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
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
    stretches: Vec<(Span, Lint, Level)>,
}

impl LintLevels {
    pub fn record(&mut self, stretch: Span, settings: &[(Lint, Level)]) {
        self.stretches.extend(settings.iter().map(|&(lint, level)| (stretch, lint, level)));
    }

    /// `places` holds the place in question, then those of the items around it, which may be in other files.
    pub fn level(&self, lint: Lint, places: &[Span]) -> Level {
        let stated = |lint| places.iter().find_map(|&place| self.innermost(lint, place)).unwrap_or(Level::Warn);
        if stated(lint) == Level::Warn { stated(Lint::Warnings) } else { stated(lint) }
    }

    fn innermost(&self, lint: Lint, place: Span) -> Option<Level> {
        let applies = |stretch: &&(Span, Lint, Level)| {
            stretch.1 == lint && (stretch.0.start..stretch.0.end).contains(&place.start)
        };
        self.stretches.iter().filter(applies).max_by_key(|stretch| stretch.0.start).map(|stretch| stretch.2)
    }
}
