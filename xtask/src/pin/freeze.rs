//! The three commands that add an entry to the ledger: `promote`, `reseed` and `rollback`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::history;
use super::transaction::Transaction;
use crate::cache::Key;
use crate::gate::{self, Depth};
use crate::git::short;
use crate::ledger::{self, Entry, Kind};
use crate::pipeline::{self, Compiler, Workshop, witness};
use crate::project::Project;
use crate::refusal::{indent, refuse};
use crate::tree::{PINS, Tree};
use crate::{bootstrap, target, test};

const TESTS: &str = "compiler/tests";

pub fn promote(project: &Project, reason: &str) -> Result<()> {
    let (transaction, tree) = begin(project, Kind::Promote)?;
    let Transaction { git, head, .. } = &transaction;
    let current = tree.ledger()?.current().clone();
    super::verified_bytes(&tree, &current)?;
    if current.source == tree.source.digest {
        println!("nothing new to pin: pin {} was made from this very source", current.number);
        return Ok(());
    }
    let pin_commit = history::commit_of(git, head, &current)?;
    let commits = [vec![pin_commit.clone()], git.range(&format!("{pin_commit}..{head}"))?].concat();
    // The pin commit itself was proved when it was made; its ledger rules show that nothing has altered it since.
    let work = commits.iter().map(|id| (id, if *id == pin_commit { Depth::Quick } else { Depth::Stages }));
    gate::judge_all(project, git, work, false)?;

    let workshop = Workshop::new(project, &tree.source).keeping_stages();
    let stage2 = bootstrap::stage2(&workshop, &tree)?;
    if pipeline::for_target(&workshop, &stage2, target::PINNED)?.digest == current.sha256 {
        println!("nothing new to pin: this source builds the very bytes of pin {}", current.number);
        return Ok(());
    }
    witness::check(&workshop, &stage2)?;
    freeze(transaction, &tree, &workshop, &stage2, Kind::Promote, reason)
}

pub fn reseed(project: &Project, reason: &str) -> Result<()> {
    let (transaction, tree) = begin(project, Kind::Reseed)?;
    let old_pin = tree.ledger_bytes.is_some().then(|| super::load(project, &tree, "HEAD")).transpose()?;
    let workshop = Workshop::new(project, &tree.source).keeping_stages();
    let stage2 = pipeline::from_seed(&workshop, old_pin.as_ref())?;
    freeze(transaction, &tree, &workshop, &stage2, Kind::Reseed, reason)
}

pub fn rollback(project: &Project, to: Option<usize>, reason: &str) -> Result<()> {
    let (transaction, tree) = begin(project, Kind::Rollback)?;
    let Transaction { git, head, .. } = &transaction;
    let ledger = tree.ledger()?;
    let current = ledger.current();
    ensure!(current.number > 1, "pin 1 is the only pin, so there is none to roll back to");
    let number = to.unwrap_or(current.number - 1);
    let restored =
        ledger.entry(number).with_context(|| format!("there is no pin {number}; see `cargo xtask pin log`"))?;
    ensure!(restored.sha256 != current.sha256, "pin {number} has the very bytes of the current pin");

    let old_tree = Tree::at(git, &history::commit_of(git, head, restored)?)?;
    let workshop = Workshop::new(project, &tree.source);
    pipeline::from_pin(&workshop, &super::load(project, &old_tree, head)?)
        .with_context(|| format!("pin {number} cannot build today's source, so revert what needs a newer pin first"))?;
    workshop.print_stages();
    let entry = Entry {
        number: current.number + 1,
        kind: Kind::Rollback,
        restores: Some(number),
        date: today(project)?,
        reason: reason.to_owned(),
        previous: Some(current.sha256.clone()),
        ..restored.clone()
    };
    commit(transaction, &tree, &entry, super::verified_bytes(&old_tree, restored)?)
}

/// Requires a clean checkout, except that a reseed carries whatever is staged outside `pins/`.
fn begin(project: &Project, kind: Kind) -> Result<(Transaction<'_>, Tree)> {
    let transaction = Transaction::begin(project)?;
    let Transaction { git, staged_tree, .. } = &transaction;
    let tree = Tree::at(git, staged_tree)?;
    let status = ["-c", "core.fileMode=false", "status", "--porcelain", "-z", "--untracked-files=no", "--no-renames"];
    let is_carried =
        |row: &String| kind == Kind::Reseed && &row[1..2] == " " && !Path::new(&row[3..]).starts_with(PINS);
    let mut unclean: Vec<_> =
        git.paths(&status)?.iter().filter(|row| !is_carried(row)).map(|row| row[3..].to_owned()).collect();
    unclean.extend(project.working_tree()?.source.changes_since(&tree.source));
    unclean.sort();
    unclean.dedup();
    let advice = if kind == Kind::Reseed { "stage, commit or stash" } else { "commit or stash" };
    ensure!(unclean.is_empty(), "a pin is made from a clean tree, so first {advice}\n{}", indent(&unclean.join("\n")));
    Ok((transaction, tree))
}

fn freeze(
    transaction: Transaction,
    tree: &Tree,
    workshop: &Workshop,
    stage2: &Compiler,
    kind: Kind,
    reason: &str,
) -> Result<()> {
    test_behaviour(&transaction, workshop, stage2)?;
    let pin = pipeline::for_target(workshop, stage2, target::PINNED)?;
    let previous = tree.ledger_if_any()?.map(|ledger| ledger.current().clone());
    let entry = Entry {
        number: previous.as_ref().map_or(1, |entry| entry.number + 1),
        kind,
        restores: None,
        date: today(workshop.project)?,
        reason: reason.to_owned(),
        witness: witness::rustc_version(workshop.project)?,
        previous: previous.map(|entry| entry.sha256),
        source: tree.source.digest.clone(),
        sha256: pin.digest.clone(),
        targets: pipeline::other_target_hashes(workshop, stage2)?,
    };
    workshop.print_stages();
    commit(transaction, tree, &entry, &pin.bytes)
}

/// A compiler can reproduce itself perfectly and still be wrong about other programs.
fn test_behaviour(transaction: &Transaction, workshop: &Workshop, stage2: &Compiler) -> Result<()> {
    let tests = transaction.git.text(&["ls-tree", &transaction.staged_tree, "--", TESTS])?;
    let key = Key::new(&["behaviour", stage2.digest.as_str(), &tests]);
    let passed = workshop.project.cache.get_or_compute(&key, || {
        if !test::programs_pass_with(workshop.project, &workshop.install(stage2)?)? {
            refuse!(
                Behaviour,
                "stage2 is a fixed point, but the test programs above fail with it, so nothing was pinned"
            );
        }
        Ok(Vec::new())
    });
    passed.map(drop)
}

fn commit(transaction: Transaction, tree: &Tree, entry: &Entry, pin: &[u8]) -> Result<()> {
    let Entry { number, reason, sha256, source, .. } = entry;
    let subject = match (entry.kind, entry.restores) {
        (_, Some(restored)) => format!("Roll back to pin {restored} as pin {number}"),
        (Kind::Reseed, _) => format!("Seed pin {number} from rustc"),
        _ => format!("Promote pin {number}"),
    };
    let message = format!("{subject}\n\n{}\n\nSHA-256: {sha256}\nSource: {source}\n", reason.trim_end());
    let commit = transaction.commit(pin, &ledger::append(tree.ledger_bytes.as_deref(), entry)?, &message)?;
    println!("pin {number} is {sha256}, committed as {}", short(&commit));
    Ok(())
}

fn today(project: &Project) -> Result<String> {
    let shell = project.shell()?;
    Ok(cmd!(shell, "date -u +%Y-%m-%d").read()?)
}
