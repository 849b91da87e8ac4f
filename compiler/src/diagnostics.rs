//! Collects what is wrong with the user's program, and renders it as `file(line,col) Error: text`.

use std::fmt::Write;
use std::sync::Mutex;

use crate::source::{Place, SourceMap, Span};

/// Later errors are mostly consequences of earlier ones, and damaged input could produce millions.
const MAX_ERRORS: usize = 100;
/// How many bytes of a long source line are shown on each side of the place.
const CONTEXT_BYTES: usize = 70;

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
    /// Further places or advice. A note at [`Span::NONE`] is plain text.
    pub notes: Vec<(Span, String)>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), notes: Vec::new() }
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
        let has_room = log.kept.iter().filter(|kept| kept.severity == severity).count() < MAX_ERRORS;
        if has_room && !log.kept.contains(&diagnostic) {
            log.kept.push(diagnostic);
        }
    }

    pub fn error_count(&self) -> usize {
        self.log.lock().unwrap().errors
    }

    /// Fails if any error has been recorded.
    pub fn check(&self) -> Result<(), Reported> {
        if self.error_count() == 0 { Ok(()) } else { Err(Reported) }
    }

    pub fn render(&self, sources: &SourceMap) -> String {
        let mut text = String::new();
        for diagnostic in &self.log.lock().unwrap().kept {
            let label = match diagnostic.severity {
                Severity::Error => "Error",
                Severity::Warning => "Warning",
            };
            render_message(&mut text, sources.place(diagnostic.span.start), label, &diagnostic.message);
            for (span, note) in &diagnostic.notes {
                render_message(&mut text, sources.place(span.start), "Note", note);
            }
        }
        text
    }
}

fn render_message(text: &mut String, place: Option<Place>, label: &str, message: &str) {
    let Some(place) = place else {
        let _ = writeln!(text, "{label}: {message}");
        return;
    };
    let _ = writeln!(text, "{}({},{}) {label}: {message}", place.file.name, place.line, place.column);

    let line = place.line_text();
    let at = (place.column as usize - 1).min(line.len());
    let (first, end) = (at.saturating_sub(CONTEXT_BYTES), line.len().min(at + CONTEXT_BYTES));
    let opening = if first > 0 { "..." } else { "" };
    let closing = if end < line.len() { "..." } else { "" };
    let before = format!("  {opening}{}", printable(&line[first..at]));
    let _ = writeln!(text, "{before}{}{closing}", printable(&line[at..end]));
    let _ = writeln!(text, "{}^", " ".repeat(before.chars().count()));
}

/// Keeps a file's control characters away from the terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}
