//! Finds pins in the history. The ledger names no commits, so they are recognised by the entry that they add.

use anyhow::Result;

use crate::git::{DEEPEN, Git};
use crate::ledger::{self, Entry, Ledger};
use crate::refusal::refuse;

/// The commit that made `entry` the current pin; in a shallow clone, perhaps a later one that still has it.
pub fn commit_of(git: &Git, tip: &str, entry: &Entry) -> Result<String> {
    let mut found = None;
    for commit in git.commits_touching(tip, &[ledger::PATH])? {
        if current_entry(git, &commit)?.as_ref() == Some(entry) {
            found = Some(commit);
        } else if found.is_some() {
            break;
        }
    }
    match found {
        Some(commit) => Ok(commit),
        None if git.is_shallow()? => {
            refuse!(CannotVerify, "the commit of pin {} is not here, and {DEEPEN}", entry.number)
        }
        None => refuse!(CannotVerify, "no first-parent commit has pin {} as the ledger describes it", entry.number),
    }
}

/// If the ledger at `tip` is broken or gone, this is the commit that last changed it.
pub fn newest_pin_commit(git: &Git, tip: &str) -> Result<Option<String>> {
    match current_entry(git, tip)? {
        Some(entry) => commit_of(git, tip, &entry).map(Some),
        None => Ok(git.commits_touching(tip, &[ledger::PATH])?.into_iter().next()),
    }
}

fn current_entry(git: &Git, commit: &str) -> Result<Option<Entry>> {
    let file = git.read_files(commit, |path| path == ledger::PATH)?.pop();
    Ok(file.and_then(|(_, bytes)| Ledger::parse(&bytes).ok()).map(|ledger| ledger.current().clone()))
}
