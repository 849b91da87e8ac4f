//! Renders a diagnostic for tools, as one line of JSON. docs/command-line.md describes the fields.

use super::{Diagnostic, Severity};
use crate::source::{SourceMap, Span};

pub fn render(diagnostic: &Diagnostic, sources: &SourceMap) -> String {
    let located = |span, message: &str| format!(r#""message":{},"span":{}"#, quote(message), extent(span, sources));
    let notes: Vec<String> =
        diagnostic.notes.iter().map(|(span, note)| format!("{{{}}}", located(*span, note))).collect();
    format!(
        "{{\"severity\":\"{}\",{},\"notes\":[{}],\"help\":{}}}\n",
        if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        located(diagnostic.span, &diagnostic.message),
        notes.join(","),
        diagnostic.help.as_deref().map_or("null".to_string(), quote),
    )
}

fn extent(span: Span, sources: &SourceMap) -> String {
    let Some(start) = sources.place(span.start) else { return "null".to_string() };
    // Includes and macros can make a span end in another file, or before it starts.
    let end = sources.place(span.end.max(span.start)).filter(|end| end.file.start == start.file.start).unwrap_or(start);
    let file = quote(&start.file.name);
    format!(
        r#"{{"file":{file},"line":{},"column":{},"end_line":{},"end_column":{}}}"#,
        start.line, start.column, end.line, end.column
    )
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if character.is_control() => quoted.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
