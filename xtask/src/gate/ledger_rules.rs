//! What a commit may do to `pins/`: nothing, or append one entry together with the executable that it describes.

use anyhow::Result;

use crate::git::{Commit, Git, short};
use crate::ledger::{self, Entry, Kind, RIVAL_PROMOTIONS};
use crate::pin;
use crate::refusal::{Rule, indent, refuse};
use crate::tree::{PINS, Tree};

/// Returns the entry that the commit adds, if it is a pin commit.
pub fn check(git: &Git, commit: &Commit, tree: &Tree, parent: &Tree) -> Result<Option<Entry>> {
    let unreadable = |error| Rule::CannotVerify.refuse(format!("the parent's ledger is broken ({error})"));
    let before = parent.ledger_if_any().map_err(unreadable)?.map_or(Vec::new(), |ledger| ledger.entries);
    if tree.ledger_bytes.is_none() && !before.is_empty() {
        refuse!(Ledger, "{} was deleted, and the ledger is append-only", ledger::PATH);
    }
    let ledger = tree.ledger()?;
    for old in &before {
        require_unchanged(old, ledger.entry(old.number))?;
    }
    pin::verified_bytes(tree, ledger.current())?;
    let entry = match &ledger.entries[before.len()..] {
        [] => return Ok(None),
        [entry] => entry,
        several => refuse!(Ledger, "this commit adds {} pins, and each needs a commit of its own", several.len()),
    };
    if entry.kind != Kind::Reseed {
        require_only_pins(git, commit, entry)?;
    }
    if entry.kind != Kind::Rollback && entry.source != tree.source.digest {
        refuse!(
            Ledger,
            "pin {} is stale: it was made from source {}, and this commit has source {}, as happens in a rebase.\n\
             This redoes it:\n    {}",
            entry.number,
            entry.source.short(),
            tree.source.digest.short(),
            redo_command(git, commit, entry)
        );
    }
    Ok(Some(entry.clone()))
}

fn require_unchanged(old: &Entry, new: Option<&Entry>) -> Result<()> {
    let number = old.number;
    match new {
        Some(new) if new == old => Ok(()),
        None => refuse!(Ledger, "the entry of pin {number} was deleted. To undo a pin, use `cargo xtask pin rollback`"),
        Some(new) if new.source != old.source && new.sha256 != old.sha256 => {
            refuse!(Ledger, "pin {number} was replaced by another pin {number}: {RIVAL_PROMOTIONS}")
        }
        Some(new) if new.sha256 != old.sha256 => {
            refuse!(Ledger, "the hash of pin {number} was replaced, and the ledger is append-only")
        }
        Some(_) => refuse!(Ledger, "the entry of pin {number} was edited, and the ledger is append-only"),
    }
}

fn require_only_pins(git: &Git, commit: &Commit, entry: &Entry) -> Result<()> {
    let Some(parent) = &commit.parent else { return Ok(()) };
    let mut others = git.changed_paths(parent, &commit.id)?;
    others.retain(|path| !path.starts_with(&format!("{PINS}/")));
    if others.is_empty() {
        return Ok(());
    }
    let advice = if commit.is_merge {
        "A merge counts as one commit, so land a branch that holds a pin by rebasing and fast-forwarding."
    } else {
        "Split it: first what the pin is to learn, then `cargo xtask pin promote` alone, then what needs that pin. \
         Never squash across a pin commit."
    };
    let (number, others) = (entry.number, indent(&others.join("\n")));
    refuse!(
        Ledger,
        "a pin commit changes only {PINS}/, but the one that adds pin {number} also changes\n{others}\n{advice}"
    )
}

/// Makes the pin again on the commit's parent, and replays what followed it on top.
fn redo_command(git: &Git, commit: &Commit, entry: &Entry) -> String {
    let id = short(&commit.id);
    let branch = git.branch().map_or("'@{-1}'".to_owned(), |branch| quoted(&branch));
    let Entry { kind, reason, .. } = entry;
    format!(
        "git switch --detach {id}~ && cargo xtask pin {kind} --reason {} && git rebase --onto HEAD {id} {branch}",
        quoted(reason)
    )
}

/// One word for a POSIX shell.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
