//! Reads and extends `pins/ledger.toml`, the record of every pin (docs/ledger.md has the format).
//!
//! Invariant: a `Ledger` has at least one entry, and its entries form one chain from a seed.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::digest::Digest;
use crate::refusal::Rule;
use crate::{files, target};

pub const PATH: &str = "pins/ledger.toml";
const FORMAT: i64 = 1;
const PREAMBLE: &str = "# Every pin, oldest first. `cargo xtask pin` appends to it; never edit it. See docs/ledger.md.";
pub const RIVAL_PROMOTIONS: &str = "two branches each promoted a pin. Keep the one that landed, rebase without the other's pin commit, and promote again";

#[derive(Debug)]
pub struct Ledger {
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub number: usize,
    pub kind: Kind,
    /// The number of the entry that a rollback repeats.
    pub restores: Option<usize>,
    pub date: String,
    pub reason: String,
    /// The version of the rustc that confirmed the bytes.
    pub witness: String,
    /// The `sha256` of the entry before this one.
    pub previous: Option<Digest>,
    pub source: Digest,
    pub sha256: Digest,
    /// The same compiler, built for each other target that it has.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub targets: BTreeMap<String, Digest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Reseed,
    Promote,
    Rollback,
}

/// Read alone at first, so that a ledger of a later format is reported as that.
#[derive(Deserialize)]
struct Header {
    format: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "format")]
    _format: i64,
    pin: Vec<Spanned<Entry>>,
}

impl Ledger {
    pub fn parse(bytes: &[u8]) -> Result<Ledger> {
        let bytes = normalised(bytes);
        let refusal = |offset: usize, message: &str| {
            let line = 1 + bytes.iter().take(offset).filter(|byte| **byte == b'\n').count();
            Rule::Ledger.refuse(format!("{PATH}:{line}: {}", message.trim_end()))
        };
        let located = |error: toml::de::Error| refusal(error.span().map_or(0, |span| span.start), error.message());
        let text = str::from_utf8(&bytes).map_err(|error| refusal(error.valid_up_to(), "this is not UTF-8"))?;
        let Header { format } = toml::from_str(text).map_err(|error| match text.find("\n<<<<<<< ") {
            Some(offset) => refusal(offset + 1, &format!("a merge conflict is unresolved: {RIVAL_PROMOTIONS}")),
            None => located(error),
        })?;
        if *format.get_ref() != FORMAT {
            let message = format!("this is format {}, and this xtask reads format {FORMAT}", format.get_ref());
            return Err(refusal(format.span().start, &message));
        }
        let mut entries = Vec::new();
        for entry in toml::from_str::<Document>(text).map_err(located)?.pin {
            entry.get_ref().check_follows(&entries).map_err(|message| refusal(entry.span().start, &message))?;
            entries.push(entry.into_inner());
        }
        if entries.is_empty() { Err(refusal(0, "there is no [[pin]] entry")) } else { Ok(Ledger { entries }) }
    }

    pub fn current(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    pub fn entry(&self, number: usize) -> Option<&Entry> {
        self.entries.get(number.checked_sub(1)?)
    }

    /// The entry whose commit holds the source of this one: itself, unless it is a rollback.
    pub fn origin<'a>(&'a self, entry: &'a Entry) -> &'a Entry {
        entry.restores.and_then(|number| self.entry(number)).map_or(entry, |restored| self.origin(restored))
    }
}

/// The text of the ledger with one more entry. What was there stays as it is, comments included.
pub fn append(existing: Option<&[u8]>, entry: &Entry) -> Result<Vec<u8>> {
    let mut bytes = existing.map_or(format!("{PREAMBLE}\nformat = {FORMAT}\n").into_bytes(), normalised);
    bytes.push(b'\n');
    bytes.extend(toml::to_string(&BTreeMap::from([("pin", [entry])]))?.bytes());
    Ok(bytes)
}

fn normalised(bytes: &[u8]) -> Vec<u8> {
    files::with_unix_line_ends(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).to_vec())
}

impl Entry {
    pub fn hash_for(&self, target: &str) -> Option<&Digest> {
        if target == target::PINNED { Some(&self.sha256) } else { self.targets.get(target) }
    }

    fn check_follows(&self, earlier: &[Entry]) -> Result<(), String> {
        let (number, expected) = (self.number, earlier.len() + 1);
        if (1..expected).contains(&number) {
            return Err(format!("there are two entries numbered {number}: {RIVAL_PROMOTIONS}"));
        }
        if number != expected {
            return Err(format!("pin {number} stands where pin {expected} should: an entry was deleted"));
        }
        if self.previous.as_ref() != earlier.last().map(|entry| &entry.sha256) {
            return Err(format!(
                "pin {number} does not follow the entry before it: one was edited, or {RIVAL_PROMOTIONS}"
            ));
        }
        let restored = self.restores.and_then(|number| earlier.get(number.checked_sub(1)?));
        match self.kind {
            Kind::Rollback if !restored.is_some_and(|restored| restored.is_same_compiler(self)) => {
                Err(format!("pin {number} is a rollback, but `restores` names no earlier entry with the same hashes"))
            }
            Kind::Promote | Kind::Reseed if self.restores.is_some() => Err("only a rollback has `restores`".to_owned()),
            Kind::Promote if earlier.is_empty() => Err("the first pin has to be a reseed".to_owned()),
            _ => Ok(()),
        }
    }

    fn is_same_compiler(&self, other: &Entry) -> bool {
        (&self.source, &self.sha256, &self.targets) == (&other.source, &other.sha256, &other.targets)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Kind::Reseed => "reseed",
            Kind::Promote => "promote",
            Kind::Rollback => "rollback",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chain(reason: &str) -> Vec<u8> {
        let seed = Entry {
            number: 1,
            kind: Kind::Reseed,
            restores: None,
            date: "2027-01-02".to_owned(),
            reason: reason.to_owned(),
            witness: "rustc".to_owned(),
            previous: None,
            source: Digest::of(b"source"),
            sha256: Digest::of(b"seed"),
            targets: BTreeMap::from([("s390x-linux".to_owned(), Digest::of(b"cross"))]),
        };
        let previous = Some(seed.sha256.clone());
        let second = Entry { number: 2, kind: Kind::Promote, previous, sha256: Digest::of(b"second"), ..seed.clone() };
        let previous = Some(second.sha256.clone());
        let third = Entry { number: 3, kind: Kind::Rollback, restores: Some(1), previous, ..seed.clone() };
        [seed, second, third]
            .iter()
            .fold(None, |text: Option<Vec<u8>>, entry| append(text.as_deref(), entry).ok())
            .unwrap()
    }

    #[test]
    fn any_reason_survives_writing_and_reading() {
        for reason in ["'''\"\"\"", "a\r\nb\r", "\nfirst\n[[pin]]\nnumber = 9\n", "\\\n\0\u{feff}", "x\n<<<<<<< HEAD\n"]
        {
            let ledger = Ledger::parse(&chain(reason)).unwrap();
            assert_eq!(ledger.entries.len(), 3);
            assert_eq!(ledger.origin(ledger.current()).reason, reason);
        }
    }
}
