//! `--check-builtin`: what the pipeline asks of a pin, and of stage 1, about a `builtin/` that they did not come with.

use std::fmt::Write;

use super::compile::module_with_helpers;
use crate::diagnostics::Reported;
use crate::session::Session;
use crate::target::Target;

/// Checks every body for every target, and the helpers against their table. Yields one line for each use of an
/// intrinsic: its name, file and line, separated by tabs.
pub fn check_builtin(session: &mut Session, rust_only: bool) -> Result<String, Reported> {
    for &target in Target::ALL {
        session.options.target = target;
        crate::rust::check_builtin(session)?;
        crate::rust::Kernel::load(session)?.supply(&mut module_with_helpers())?;
        if !rust_only {
            crate::pascal::check_builtin(session)?;
        }
        session.diagnostics.check()?;
    }
    let mut uses: Vec<(&str, u32, &str)> = Vec::new();
    for (name, span) in session.intrinsic_uses() {
        if let Some(place) = session.sources.place(span.start) {
            uses.push((&place.file.name, place.line, name));
        }
    }
    uses.sort();
    uses.dedup();
    let mut listing = String::new();
    for (file, line, name) in uses {
        let _ = writeln!(listing, "{name}\t{file}\t{line}");
    }
    Ok(listing)
}
