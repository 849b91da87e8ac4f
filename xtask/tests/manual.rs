//! Keeps the manual true to the repository: its links, the paths that it names, and its `cargo xtask` commands.
//!
//! The compiler's own tests run its examples and its `console` sessions.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn docs() -> Vec<PathBuf> {
    fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The path and text of every page.
fn pages() -> Vec<(PathBuf, String)> {
    let others = ["README.md", "CHANGELOG.md", "bench/README.md"].map(|name| root().join(name));
    docs().into_iter().chain(others).map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A page without its fenced blocks.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

fn inline_code(page: &str) -> Vec<String> {
    prose(page).split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let text = prose(&text);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            if !target.exists() || !(wanted.is_empty() || fs::read_to_string(&target).is_ok_and(has_heading)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "these links are broken: {broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let mut unlisted = docs();
    unlisted.retain(|page| !readme.contains(&format!("](docs/{})", page.file_name().unwrap().display())));
    assert!(unlisted.is_empty(), "the README's table needs a row for each of {unlisted:#?}");
}

#[test]
fn every_path_exists() {
    let mut missing = Vec::new();
    for (page, text) in pages() {
        for code in inline_code(&text) {
            let is_ours = ["builtin/", "ci/", "compiler/", "lib/", "xtask/"].iter().any(|top| code.starts_with(top));
            let is_pattern = code.contains(|c: char| c.is_uppercase() || "{*<: ".contains(c));
            if is_ours && !is_pattern && !["", ".rs"].iter().any(|end| root().join(code.clone() + end).exists()) {
                missing.push(format!("{}: {code}", page.display()));
            }
        }
    }
    assert!(missing.is_empty(), "these paths do not exist: {missing:#?}");
}

#[test]
fn xtask_knows_every_command_and_option() {
    let mut commands = BTreeSet::new();
    for (_, text) in pages() {
        let found = text.split("cargo xtask ").skip(1).filter_map(|rest| rest.split(['`', '#', '\n', '|']).next());
        commands.extend(found.map(str::to_owned));
    }
    assert!(!commands.is_empty());
    for command in commands {
        let words: Vec<&str> = command.split([' ', '[', ']', '=']).filter(|word| !word.is_empty()).collect();
        let depth = if matches!(words[..], ["pin" | "fuzz", second, ..] if !second.starts_with('-')) { 2 } else { 1 };
        let help =
            Command::new(env!("CARGO_BIN_EXE_xtask")).args(words.iter().take(depth)).arg("--help").output().unwrap();
        assert!(help.status.success(), "there is no `cargo xtask {command}`");
        for option in words.iter().filter(|word| word.starts_with("--")) {
            assert!(
                String::from_utf8_lossy(&help.stdout).contains(option),
                "`cargo xtask {command}` has no `{option}`"
            );
        }
    }
}
