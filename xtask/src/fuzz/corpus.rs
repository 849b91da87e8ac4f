//! The undamaged texts that the input fuzzer starts from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use walkdir::WalkDir;

use crate::files;

const MAX_FUNCTION_BYTES: usize = 4000;

pub struct Original {
    pub path: PathBuf,
    /// Never empty.
    pub text: Vec<u8>,
}

pub fn read(place: &Path, extensions: &[&str]) -> Result<Vec<Original>> {
    let mut originals = Vec::new();
    for entry in WalkDir::new(place).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)) {
            originals.push(Original { text: files::read(&path)?, path });
        }
    }
    originals.retain(|original| !original.text.is_empty());
    Ok(originals)
}

/// Each small function in the IR of `programs`, as a module of its own.
pub fn emitted_functions(compiler: &Path, programs: &[Original]) -> Result<Vec<Original>> {
    let (mut originals, mut seen) = (Vec::new(), BTreeSet::new());
    for (program, level) in programs.iter().zip(["-O2", "-O0", "-O2"].iter().cycle()) {
        let emitted = Command::new(compiler).arg(&program.path).args([level, "-j1", "--emit=ir"]).output()?.stdout;
        let emitted = String::from_utf8(emitted)?.replace("@program_main", "@former_main");
        let declarations = emitted.lines().filter_map(declaration).collect();
        for function in emitted.split_inclusive("\n}\n") {
            let function = &function[function.rfind("\nfunction @").map_or(0, |end| end + 1)..];
            let Some((name, _)) = function.lines().next().and_then(declaration) else { continue };
            if function.ends_with("\n}\n") && function.len() <= MAX_FUNCTION_BYTES && seen.insert(name.to_owned()) {
                let text = module_around(name, function, &declarations).into_bytes();
                originals.push(Original { path: program.path.clone(), text });
            }
        }
    }
    Ok(originals)
}

/// The name that a line defines, and the line without a body or any contents.
fn declaration(line: &str) -> Option<(&str, &str)> {
    let name = names(line).next()?;
    if line.starts_with("function ") {
        return Some((name, line.trim_end_matches(" {")));
    }
    let layout = line.strip_prefix("data ")?.strip_prefix(name)?;
    let contents = layout.find(['"', '[']).map_or("", |start| &layout[start..]);
    Some((name, &line[..line.len() - contents.len()]))
}

/// Each `@name` and `@"name"`.
fn names(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('@').map(|(start, _)| {
        let rest = &text[start..];
        let end = match rest.strip_prefix("@\"") {
            Some(quoted) => quoted.find('"').map(|length| length + 3),
            None => rest.find([' ', '\n', ',', '(', ')', ']']),
        };
        &rest[..end.unwrap_or(rest.len())]
    })
}

/// Declares what the function mentions, and takes its address so that it is optimised and compiled.
fn module_around(name: &str, function: &str, declarations: &BTreeMap<&str, &str>) -> String {
    let mentioned: BTreeSet<_> = names(function).filter(|other| *other != name).collect();
    let lines: String = mentioned.iter().filter_map(|other| Some(format!("{}\n", declarations.get(other)?))).collect();
    format!(
        "{lines}{function}function @program_main() -> (i32) {{\nb0:\n  store volatile [{name}], {name}\n  return(0:i32)\n}}\n"
    )
}
