//! Judges one commit from its own tree and its first parent's.

use anyhow::Result;
use serde::Serialize;

use super::{Verdict, ledger_rules};
use crate::git::{Commit, DEEPEN, Git, short};
use crate::ledger::{Entry, Kind};
use crate::pin;
use crate::pipeline::{self, Compiler, Workshop, rules, witness};
use crate::project::Project;
use crate::refusal::{Refusal, Rule, refuse};
use crate::source::Source;
use crate::tree::Tree;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Depth {
    /// The ledger rules, and what the pin can check without building.
    Quick,
    /// Also the fixed point. A pin commit is rebuilt and compared.
    Stages,
    /// Also the rustc witness.
    Witness,
}

pub(super) fn judge(project: &Project, git: &Git, commit: &Commit, depth: Depth) -> Result<Verdict> {
    let tree = Tree::at(git, &commit.id)?;
    let parent = parent_tree(git, commit)?;
    if [&tree, &parent].iter().all(|tree| tree.ledger_bytes.is_none() && tree.pin_bytes.is_none()) {
        return Ok(Verdict::BeforeFirstPin);
    }
    let added = ledger_rules::check(git, commit, &tree, &parent)?;
    let mut workshop = Workshop::new(project, &tree.source);
    workshop.changed = Some(tree.source.changes_since(&parent.source));

    // A newly made pin is what is on trial, so the one before it does the building.
    let made = added.filter(|entry| entry.kind != Kind::Rollback);
    let pin = match &made {
        Some(entry) if entry.number == 1 => None,
        Some(_) => Some(pin::load(project, &parent, &commit.id)?),
        None => Some(pin::load(project, &tree, &commit.id)?),
    };
    let is_seed = made.as_ref().is_some_and(|entry| entry.kind == Kind::Reseed);
    if depth == Depth::Quick {
        let check = if is_seed { rules::check_builtin_with_failing_pin } else { rules::check_without_stages };
        pin.iter().try_for_each(|pin| check(&workshop, pin))?;
        return Ok(Verdict::Accepted);
    }
    let stage2 = match &pin {
        Some(pin) if !is_seed => pipeline::from_pin(&workshop, pin)?,
        old_pin => pipeline::from_seed(&workshop, old_pin.as_ref())?,
    };
    if let Some(entry) = &made {
        let builder = pin.as_ref().filter(|_| !is_seed).map_or("rustc", |pin| &pin.name);
        require_recorded(&workshop, &stage2, entry, builder)?;
    }
    if depth == Depth::Witness {
        witness::check(&workshop, &stage2)?;
    }
    Ok(Verdict::Accepted)
}

/// A root commit's parent is the empty tree.
fn parent_tree(git: &Git, commit: &Commit) -> Result<Tree> {
    let Some(parent) = &commit.parent else {
        return Ok(Tree { source: Source::new([]), ledger_bytes: None, pin_bytes: None });
    };
    if git.resolve(parent).is_err_and(|error| error.is::<Refusal>()) {
        refuse!(CannotVerify, "the ledger rules need the parent commit {}, and {DEEPEN}", short(parent));
    }
    Tree::at(git, parent)
}

fn require_recorded(workshop: &Workshop, stage2: &Compiler, entry: &Entry, builder: &str) -> Result<()> {
    match pin::mismatch(workshop, stage2, entry)? {
        None => Ok(()),
        Some(mismatch) => Err(Rule::Pin.refuse(format!(
            "pin {} is not what {builder} makes of this source: {mismatch}. Only `cargo xtask pin` may write under pins/",
            entry.number
        ))),
    }
}
