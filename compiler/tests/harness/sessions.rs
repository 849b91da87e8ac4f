//! Replays the `console` blocks of the manual, a page at a time, in one scratch directory with `pinion` on the path.
//!
//! A line that starts with `$ ` is a command, and the lines after it are all that it prints. A `pascal` block that
//! starts with `// NAME.pas` is saved under that name first.

use std::fs;
use std::path::{Path, PathBuf};

use super::compiler::Compiler;
use super::process::Scratch;
use super::program::entries;
use super::{Outcome, require};

/// The name and path of each page that has a session.
pub fn discover() -> Vec<(String, PathBuf)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = entries(&root.join("docs")).into_iter().chain([root.join("README.md")]);
    let has_session = |page: &PathBuf| fs::read_to_string(page).is_ok_and(|text| blocks(&text, "console").count() > 0);
    let named = |page: PathBuf| (format!("docs/{}/session", page.file_stem().unwrap_or_default().display()), page);
    pages.filter(has_session).map(named).collect()
}

/// The contents of a page's fenced blocks in one language.
pub fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

pub fn check(compiler: &Compiler, page: &Path) -> Outcome {
    let (text, scratch) = (fs::read_to_string(page)?, Scratch::new()?);
    fs::create_dir(scratch.path().join(".bin"))?;
    std::os::unix::fs::symlink(compiler.executable(), scratch.path().join(".bin/pinion"))?;
    for block in blocks(&text, "pascal") {
        let name = block.lines().next().and_then(|line| line.strip_prefix("// "));
        if let Some(name) = name.filter(|name| name.ends_with(".pas")) {
            let path = scratch.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(scratch.path()))?;
            fs::write(path, block)?;
        }
    }
    for session in blocks(&text, "console") {
        for step in format!("\n{session}").split("\n$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            let script = format!("PATH=$PWD/.bin:$PATH; exec 2>&1; {command}");
            let printed = scratch.run(scratch.path(), &["sh", "-c", &script], "")?.text();
            require(printed.trim_end() == expected.trim_end(), || {
                format!("$ {command}\nthe page has:\n{expected}\nbut it printed:\n{printed}")
            })?;
        }
    }
    Ok(())
}
