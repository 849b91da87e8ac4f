//! Renders a diagnostic for people: `file(line,col) Error: text`, then the source line with the span underlined.

use std::fmt::Write;

use super::{Diagnostic, Severity};
use crate::source::{Place, SourceMap, Span};

/// How many bytes of a long source line are shown on each side of the place.
const CONTEXT_BYTES: usize = 70;

/// A heading, and the terminal's code for its colour.
#[derive(Clone, Copy)]
struct Label(&'static str, &'static str);

const ERROR: Label = Label("Error", "1;31");
const WARNING: Label = Label("Warning", "1;33");
const NOTE: Label = Label("Note", "1;36");
const HELP: Label = Label("Help", "1;32");
const BOLD: &str = "1";

pub fn render(diagnostic: &Diagnostic, sources: &SourceMap, is_coloured: bool) -> String {
    let mut page = Page { text: String::new(), sources, is_coloured };
    let label = if diagnostic.severity == Severity::Error { ERROR } else { WARNING };
    page.heading(diagnostic.span, label, &diagnostic.message);
    page.excerpt(diagnostic.span, label);
    for (span, note) in &diagnostic.notes {
        page.heading(*span, NOTE, note);
        if span.start < span.end {
            page.excerpt(*span, NOTE);
        }
    }
    if let Some(help) = &diagnostic.help {
        page.heading(Span::NONE, HELP, help);
    }
    page.text
}

struct Page<'a> {
    text: String,
    sources: &'a SourceMap,
    is_coloured: bool,
}

impl Page<'_> {
    fn paint(&self, colour: &str, text: &str) -> String {
        if self.is_coloured { format!("\x1b[{colour}m{text}\x1b[0m") } else { text.to_string() }
    }

    fn heading(&mut self, span: Span, label: Label, message: &str) {
        if let Some(Place { file, line, column }) = self.sources.place(span.start) {
            let place = self.paint(BOLD, &format!("{}({line},{column})", printable(file.name.as_bytes())));
            let _ = write!(self.text, "{place} ");
        }
        let label = self.paint(label.1, &format!("{}:", label.0));
        let _ = writeln!(self.text, "{label} {}", printable(message.as_bytes()));
    }

    /// A span of several lines is underlined to the end of its first.
    fn excerpt(&mut self, span: Span, label: Label) {
        let Some(place) = self.sources.place(span.start) else { return };
        let line = place.line_text();
        let at = (place.column as usize - 1).min(line.len());
        let (first, end) = (at.saturating_sub(CONTEXT_BYTES), line.len().min(at + CONTEXT_BYTES));
        let opening = if first > 0 { "..." } else { "" };
        let closing = if end < line.len() { "..." } else { "" };
        let before = format!("  {opening}{}", printable(&line[first..at]));
        let _ = writeln!(self.text, "{before}{}{closing}", printable(&line[at..end]));

        let marked = &line[at..end.min(at + span.end.saturating_sub(span.start) as usize)];
        let carets = self.paint(label.1, &"^".repeat(width(&printable(marked)).max(1)));
        let _ = writeln!(self.text, "{}{carets}", " ".repeat(width(&before)));
    }
}

/// Keeps a file's control characters away from the terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The columns that a terminal gives to `text`: none for a combining accent, two for East Asian scripts and emoji.
fn width(text: &str) -> usize {
    let columns = |character: char| match u32::from(character) {
        0x300..=0x36f | 0x200b..=0x200f | 0xfe00..=0xfe0f => 0,
        0x1100..=0x115f | 0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff | 0xff01..=0xff60 => 2,
        0x1f300..=0x1faff | 0x20000..=0x3fffd => 2,
        _ => 1usize,
    };
    text.chars().map(columns).sum()
}
