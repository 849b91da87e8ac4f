//! The list of tests that are known to fail on a target. It can only shrink: nothing here adds to one that exists.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::{Outcome, Score};
use crate::files;
use crate::project::Project;

const SHOWN: usize = 20;

/// Fails on a failure that is not listed, and on a listed test that passes, so that no gain can be lost unnoticed.
pub(super) fn compare(
    project: &Project,
    target: &str,
    scores: &[Score],
    update: bool,
    is_whole_suite: bool,
) -> Result<()> {
    let name = format!("conformance/known-failures/{target}.txt");
    let path = project.root.join(&name);
    let (passes, failures): (Vec<_>, Vec<_>) = scores.iter().partition(|score| score.outcome == Outcome::Pass);
    let mut known: BTreeSet<String> = match files::read_if_present(&path)? {
        Some(bytes) => String::from_utf8(bytes)?.lines().map(str::to_owned).collect(),
        None if update => {
            ensure!(is_whole_suite, "{name} is started from a run of the whole suite");
            failures.iter().map(|score| score.test.path.clone()).collect()
        }
        None => BTreeSet::new(),
    };
    let repaired = passes.iter().filter(|score| known.remove(&score.test.path)).count();
    if update {
        files::replace(
            &path,
            known.iter().map(|test| format!("{test}\n")).collect::<String>().as_bytes(),
            files::PLAIN,
        )?;
    }
    let unlisted: Vec<_> = failures.iter().filter(|score| !known.contains(&score.test.path)).collect();
    unlisted.iter().take(SHOWN).for_each(|score| println!("{}", score.row()));
    ensure!(unlisted.is_empty(), "{} tests fail that {name} does not list", unlisted.len());
    ensure!(update || repaired == 0, "{repaired} tests in {name} now pass: take them off with --update");
    Ok(())
}
