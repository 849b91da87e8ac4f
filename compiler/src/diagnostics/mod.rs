//! Collects what is wrong with the user's program, and renders it for people or for tools.

mod json;
mod spelling;
mod text;

use std::sync::Mutex;

use crate::source::{SourceMap, Span};
pub use spelling::{did_you_mean, lookalike, resembling};

/// Later errors are mostly consequences of earlier ones, and damaged input could produce millions.
const MAX_ERRORS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Plain,
    Coloured,
    Json,
}

/// Proof that an error has been recorded, so the caller need only stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reported;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// Further places. A note at [`Span::NONE`] is plain text, and one at an empty span shows no source.
    pub notes: Vec<(Span, String)>,
    /// What would probably put it right.
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), notes: Vec::new(), help: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn note(mut self, span: Span, text: impl Into<String>) -> Self {
        self.notes.push((span, text.into()));
        self
    }
}

#[derive(Default)]
pub struct Diagnostics {
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    kept: Vec<Diagnostic>,
    /// Counts repeated and dropped errors too.
    errors: usize,
}

impl Log {
    fn is_full(&self, severity: Severity) -> bool {
        self.kept.iter().filter(|kept| kept.severity == severity).count() >= MAX_ERRORS
    }
}

impl Diagnostics {
    pub fn error(&self, span: Span, message: impl Into<String>) -> Reported {
        self.report(Diagnostic::error(span, message));
        Reported
    }

    /// Refuses valid input that pinion cannot compile. `what` is the subject of "is not supported".
    pub fn unsupported(&self, span: Span, what: &str) -> Reported {
        self.error(span, format!("{what} is not supported"))
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        let mut log = self.log.lock().unwrap();
        let severity = diagnostic.severity;
        log.errors += usize::from(severity == Severity::Error);
        if !log.is_full(severity)
            && !log.kept.iter().any(|kept| kept.span == diagnostic.span && kept.message == diagnostic.message)
        {
            log.kept.push(diagnostic);
        }
    }

    /// Gives the error that has just been reported at `span` its help, if there is any to give.
    pub fn advise(&self, span: Span, help: Option<String>) {
        if let Some(error) = self.log.lock().unwrap().kept.last_mut().filter(|last| last.span == span && help.is_some())
        {
            error.help = help;
        }
    }

    /// Whether any more would be dropped, so that work on their wording would be wasted.
    pub fn is_full(&self, severity: Severity) -> bool {
        self.log.lock().unwrap().is_full(severity)
    }

    /// Whether the latest diagnostic is at `span` and has no help yet. One that was dropped or repeated needs none.
    pub fn wants_advice(&self, span: Span) -> bool {
        self.log.lock().unwrap().kept.last().is_some_and(|last| last.span == span && last.help.is_none())
    }

    pub fn error_count(&self) -> usize {
        self.log.lock().unwrap().errors
    }

    /// Fails if any error has been recorded.
    pub fn check(&self) -> Result<(), Reported> {
        if self.error_count() == 0 { Ok(()) } else { Err(Reported) }
    }

    /// Removes what has been recorded, and renders it.
    pub fn render(&self, sources: &SourceMap, format: Format) -> String {
        let kept = std::mem::take(&mut self.log.lock().unwrap().kept);
        let render = |diagnostic: &Diagnostic| match format {
            Format::Json => json::render(diagnostic, sources),
            Format::Plain | Format::Coloured => text::render(diagnostic, sources, format == Format::Coloured),
        };
        kept.iter().map(render).collect()
    }
}
