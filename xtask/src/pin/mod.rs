//! `cargo xtask pin`, and the one way to get at a pin: verified against the ledger.

mod freeze;
pub mod history;
mod inspect;
pub mod transaction;

use anyhow::Result;

use crate::digest::Digest;
use crate::ledger::{Entry, Ledger};
use crate::pipeline::{self, Compiler, Workshop, witness};
use crate::project::Project;
use crate::refusal::refuse;
use crate::source::Source;
use crate::target;
use crate::tree::{PIN_PATH, Tree};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Gate, bootstrap, witness and test the source at HEAD, then commit it as the new pin
    Promote(Reason),
    /// Show what awaits a pin, and which intrinsics builtin/ may use now
    Status,
    /// Show the ledger, newest pin first
    Log,
    /// Derive the current pin from its source with rustc, and compare
    Verify,
    /// Replay the whole chain of pins from the first seed
    Audit,
    /// Commit an earlier pin as a new entry, if it can build today's source
    Rollback {
        /// The pin to restore [default: the one before the current pin]
        #[arg(long, value_name = "NUMBER")]
        to: Option<usize>,
        #[command(flatten)]
        reason: Reason,
    },
    /// Commit a pin that starts from rustc, together with whatever is staged
    Reseed(Reason),
}

#[derive(clap::Args)]
pub struct Reason {
    /// Why, for the ledger and the commit
    #[arg(long = "reason", value_name = "TEXT", allow_hyphen_values = true, value_parser = parse_reason)]
    text: String,
}

fn parse_reason(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("the ledger needs a reason") } else { Ok(text.to_owned()) }
}

impl Command {
    /// A proof that leaned on the cache would prove only the cache.
    pub fn is_proof(&self) -> bool {
        matches!(self, Command::Verify | Command::Audit)
    }
}

pub fn run(project: &Project, command: &Command) -> Result<()> {
    match command {
        Command::Promote(reason) => freeze::promote(project, &reason.text),
        Command::Rollback { to, reason } => freeze::rollback(project, *to, &reason.text),
        Command::Reseed(reason) => freeze::reseed(project, &reason.text),
        Command::Status => inspect::status(project),
        Command::Log => inspect::log(project),
        Command::Verify => inspect::verify(project),
        Command::Audit => inspect::audit(project),
    }
}

/// The tree's pin, for this host. Another architecture derives it from source, which it seeks in the history of `tip`.
pub fn load(project: &Project, tree: &Tree, tip: &str) -> Result<Compiler> {
    let ledger = tree.ledger()?;
    let entry = ledger.current();
    let (bytes, name, host) = (verified_bytes(tree, entry)?, format!("pin {}", entry.number), target::host());
    if host == target::PINNED {
        return Ok(Compiler::new(&name, &host, bytes.to_vec()));
    }
    let Some(recorded) = entry.hash_for(&host) else {
        refuse!(Pin, "{name} has no back end for {host}, so it cannot run here");
    };
    let source = source_of_current(project, tree, &ledger, tip)?;
    let workshop = Workshop::new(project, &source);
    let derived = workshop.stage(&name, &witness::build(&workshop)?, &host)?;
    if derived.digest != *recorded {
        refuse!(
            Pin,
            "{name} for {host}, derived with rustc, has SHA-256 {}, but the ledger says {recorded}",
            derived.digest
        );
    }
    Ok(derived)
}

pub fn verified_bytes<'a>(tree: &'a Tree, entry: &Entry) -> Result<&'a [u8]> {
    let restore = format!("`git checkout HEAD -- {PIN_PATH}` restores the committed one");
    let Some(bytes) = &tree.pin_bytes else { refuse!(Pin, "{PIN_PATH} is missing; {restore}") };
    let (actual, Entry { number, sha256, .. }) = (Digest::of(bytes), entry);
    if actual != *sha256 {
        refuse!(Pin, "{PIN_PATH} has SHA-256 {actual}, but the ledger says that pin {number} has {sha256}; {restore}");
    }
    Ok(bytes)
}

/// The source that the current pin was made from. History is needed only if the tree has moved on.
fn source_of_current(project: &Project, tree: &Tree, ledger: &Ledger, tip: &str) -> Result<Source> {
    let entry = ledger.origin(ledger.current());
    if tree.source.digest == entry.source {
        return Ok(tree.source.clone());
    }
    let git = project.git()?;
    let source = Tree::at(&git, &history::commit_of(&git, tip, entry)?)?.source;
    if source.digest != entry.source {
        refuse!(
            CannotVerify,
            "the history here does not hold source {}, which pin {} was made from",
            entry.source,
            entry.number
        );
    }
    Ok(source)
}

/// How the entry's hashes differ from those of the compilers that `stage2` builds, if they do.
pub fn mismatch(workshop: &Workshop, stage2: &Compiler, entry: &Entry) -> Result<Option<String>> {
    let mut built = pipeline::other_target_hashes(workshop, stage2)?;
    built.insert(target::PINNED.to_owned(), pipeline::for_target(workshop, stage2, target::PINNED)?.digest);
    let differing =
        built.keys().chain(entry.targets.keys()).find(|target| built.get(*target) != entry.hash_for(target));
    Ok(differing.map(|target| {
        let [built, recorded] =
            [built.get(target), entry.hash_for(target)].map(|hash| hash.map_or("nothing", Digest::as_str));
        format!("for {target} the result is {built}, but the ledger has {recorded}")
    }))
}
