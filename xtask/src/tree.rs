//! What the pipeline needs of one state of the repository, read from the disk or straight from git's objects.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::git::Git;
use crate::ledger::{self, Ledger};
use crate::refusal::refuse;
use crate::source::{Source, is_source};

pub const PINS: &str = "pins";
pub const PIN_PATH: &str = "pins/pinion-x86_64-linux";

pub struct Tree {
    pub source: Source,
    /// Empty before the first pin.
    pub ledger_bytes: Option<Vec<u8>>,
    pub pin_bytes: Option<Vec<u8>>,
}

impl Tree {
    pub fn read(root: &Path) -> Result<Tree> {
        Ok(Tree {
            source: Source::read(root)?,
            ledger_bytes: files::read_if_present(&root.join(ledger::PATH))?,
            pin_bytes: files::read_if_present(&root.join(PIN_PATH))?,
        })
    }

    /// No checkout is involved, so no filter, attribute or stray file can change what is judged.
    pub fn at(git: &Git, revision: &str) -> Result<Tree> {
        let wanted = |path: &str| is_source(path) || path == ledger::PATH || path == PIN_PATH;
        let mut files: BTreeMap<_, _> = git.read_files(revision, wanted)?.into_iter().collect();
        Ok(Tree {
            ledger_bytes: files.remove(ledger::PATH),
            pin_bytes: files.remove(PIN_PATH),
            source: Source::new(files),
        })
    }

    pub fn ledger_if_any(&self) -> Result<Option<Ledger>> {
        self.ledger_bytes.as_deref().map(Ledger::parse).transpose()
    }

    pub fn ledger(&self) -> Result<Ledger> {
        match self.ledger_if_any()? {
            Some(ledger) => Ok(ledger),
            None => refuse!(
                Ledger,
                "{} is missing. Restore it from git, or make the first pin with `cargo xtask pin reseed --reason TEXT`",
                ledger::PATH
            ),
        }
    }
}
