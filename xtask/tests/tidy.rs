//! Keeps the repository's files in the shape that its readers and its build rely on.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

const EMBEDDED: &str = "compiler/src/driver/embedded.rs";
const MAXIMUM_LINES: usize = 1000;

/// The path from the root, and the text, of each source file under these directories.
fn sources(directories: &[&str]) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let entries = directories.iter().flat_map(|name| WalkDir::new(root.join(name)).sort_by_file_name()).flatten();
    let is_source =
        |name: &str| !name.starts_with('.') && [".rs", ".pas", ".pp", ".inc"].iter().any(|end| name.ends_with(end));
    let files = entries.filter(|entry| entry.file_type().is_file() && is_source(&entry.file_name().to_string_lossy()));
    let name = |path: &Path| path.strip_prefix(root).unwrap().display().to_string();
    files.map(|entry| (name(entry.path()), fs::read_to_string(entry.path()).unwrap())).collect()
}

fn offenders(offends: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let files = sources(&["builtin", "compiler/src", "compiler/tests/harness", "lib", "xtask"]);
    files.into_iter().filter(|(path, text)| offends(path, text)).map(|(path, _)| path).collect()
}

#[test]
fn the_embedded_table_matches_builtin_and_lib() {
    let (_, table) = sources(&[EMBEDDED]).remove(0);
    let rows: Vec<_> = table.lines().filter_map(|line| line.trim().strip_prefix('"')?.strip_suffix("\",")).collect();
    let files: Vec<_> = sources(&["builtin", "lib"]).into_iter().map(|(path, _)| path).collect();
    let missing: Vec<_> = files.iter().filter(|path| !rows.contains(&path.as_str())).collect();
    assert!(missing.is_empty(), "{EMBEDDED} needs a row for each of {missing:#?}");
    assert_eq!(rows.len(), files.len(), "{EMBEDDED} has a row twice, or one for a file that is not source");
}

#[test]
fn no_file_is_too_long() {
    let long = offenders(|_, text| text.lines().count() > MAXIMUM_LINES);
    assert!(long.is_empty(), "these have over {MAXIMUM_LINES} lines; split them by job: {long:#?}");
}

#[test]
fn every_rust_file_opens_by_saying_its_job() {
    let silent = offenders(|path, text| path.ends_with(".rs") && !text.starts_with("//!"));
    assert!(silent.is_empty(), "these do not open with a `//!` line: {silent:#?}");
}
