//! The pin commands that change nothing: `status`, `log`, `verify` and `audit`.

use anyhow::Result;

use super::history;
use crate::gate::{self, Depth};
use crate::git::short;
use crate::ledger::Entry;
use crate::pipeline::{self, Compiler, Workshop, witness};
use crate::project::Project;
use crate::refusal::refuse;
use crate::source::DIRECTORIES;
use crate::target;
use crate::tree::{PINS, Tree};

const LINE_WIDTH: usize = 100;

pub fn status(project: &Project) -> Result<()> {
    let tree = project.working_tree()?;
    let pin = super::load(project, &tree, "HEAD")?;
    let entry = tree.ledger()?.current().clone();
    let workshop = Workshop::new(project, &tree.source);
    println!("{}\n\nIntrinsics that builtin/ may use now:", heading(&entry));
    print_wrapped(&workshop.table(&pin, "intrinsics")?);
    println!();
    if tree.source.digest == entry.source {
        println!("Nothing awaits a pin: it was made from this very source.");
        return Ok(());
    }
    let stage2 = pipeline::from_pin(&workshop, &pin)?;
    if stage2.digest == pin.digest {
        println!("Nothing awaits a pin: this source builds the same bytes.");
        return Ok(());
    }
    println!("Awaiting a pin:");
    print_table_changes(&workshop, &pin, &stage2)?;
    match source_changes(project, &tree, &entry) {
        Ok(changes) => changes.iter().for_each(|change| println!("  {change}")),
        Err(error) => println!("  changes to the source, whose commits are unknown ({error})"),
    }
    Ok(())
}

fn print_table_changes(workshop: &Workshop, pin: &Compiler, stage2: &Compiler) -> Result<()> {
    for table in ["intrinsics", "helpers", "targets"] {
        let (old, new) = (workshop.table(pin, table)?, workshop.table(stage2, table)?);
        for (change, these, those) in [("new", &new, &old), ("retired", &old, &new)] {
            let names: Vec<_> = these.iter().filter(|name| !those.contains(name)).map(String::as_str).collect();
            if !names.is_empty() {
                println!("  {change} {table}: {}", names.join(" "));
            }
        }
    }
    Ok(())
}

/// One line for each commit that the pin's source lacks, and one for uncommitted work.
fn source_changes(project: &Project, tree: &Tree, entry: &Entry) -> Result<Vec<String>> {
    let git = project.git()?;
    let since = history::commit_of(&git, "HEAD", tree.ledger()?.origin(entry))?;
    let mut changes = Vec::new();
    for id in git.commits_touching(&format!("{since}..HEAD"), &DIRECTORIES)?.iter().rev() {
        changes.push(format!("{} {}", short(id), git.commit(id)?.subject));
    }
    let uncommitted = tree.source.changes_since(&Tree::at(&git, "HEAD")?.source);
    changes.extend((!uncommitted.is_empty()).then(|| format!("uncommitted: {}", uncommitted.join(" "))));
    Ok(changes)
}

fn print_wrapped(words: &[String]) {
    let mut line = String::new();
    for word in words {
        if line.len() + word.len() > LINE_WIDTH {
            println!(" {}", std::mem::take(&mut line));
        }
        line += &format!(" {word}");
    }
    println!(" {line}");
}

fn heading(entry: &Entry) -> String {
    let Entry { number, kind, date, sha256, source, .. } = entry;
    let restores = entry.restores.map_or(String::new(), |number| format!(" to pin {number}"));
    format!("pin {number}: {kind}{restores}, {date}\nSHA-256 {sha256}\nsource  {source}")
}

pub fn log(project: &Project) -> Result<()> {
    for entry in project.working_tree()?.ledger()?.entries.iter().rev() {
        println!("{}", heading(entry));
        for (target, hash) in &entry.targets {
            println!("cross   {hash} {target}");
        }
        println!("witness {}\n\n{}\n", entry.witness, entry.reason);
    }
    Ok(())
}

/// Never runs the pin: this is how one comes to trust it.
pub fn verify(project: &Project) -> Result<()> {
    let tree = project.working_tree()?;
    let ledger = tree.ledger()?;
    let entry = ledger.current();
    super::verified_bytes(&tree, entry)?;
    let source = super::source_of_current(project, &tree, &ledger, "HEAD")?;
    let workshop = Workshop::new(project, &source);
    let derived = workshop.stage("witness", &witness::build(&workshop)?, &target::host())?;
    if let Some(mismatch) = super::mismatch(&workshop, &derived, entry)? {
        refuse!(Witness, "pin {} is not what rustc's build of its source emits: {mismatch}", entry.number);
    }
    println!(
        "pin {} is verified: rustc's build of source {} emits {}",
        entry.number,
        source.digest.short(),
        entry.sha256
    );
    Ok(())
}

/// Judges every commit that ever touched `pins/`, so each pin is rebuilt from the one before, and each seed from rustc.
pub fn audit(project: &Project) -> Result<()> {
    let tree = project.working_tree()?;
    let ledger = tree.ledger()?;
    super::verified_bytes(&tree, ledger.current())?;
    let git = project.git()?;
    if Tree::at(&git, "HEAD")?.ledger()?.entries != ledger.entries {
        refuse!(Ledger, "the ledger on disk is not the one that is committed");
    }
    let commits = git.commits_touching("HEAD", &[PINS])?;
    gate::judge_all(project, &git, commits.iter().rev().map(|id| (id, Depth::Stages)), false)?;
    println!("the chain holds from the first seed to pin {}", ledger.current().number);
    Ok(())
}
