//! The list of what pinion's units leave out on purpose. It can only shrink: a line that excuses nothing is an error.

use anyhow::{Result, ensure};

use crate::files;
use crate::project::Project;

pub const FILE: &str = "conformance/omitted-declarations.txt";

pub struct Omissions {
    /// Each pattern in lower case, and whether it has excused anything.
    patterns: Vec<(String, bool)>,
}

impl Omissions {
    pub fn read(project: &Project) -> Result<Self> {
        Self::parse(&String::from_utf8(files::read(&project.root.join(FILE))?)?)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut patterns = Vec::new();
        for group in text.split("\n\n") {
            ensure!(group.starts_with('#'), "{FILE} gives no reason for {group}");
            patterns
                .extend(group.lines().filter(|line| !line.starts_with('#')).map(|line| (line.to_lowercase(), false)));
        }
        Ok(Omissions { patterns })
    }

    pub fn excuse(&mut self, gap: &str) -> bool {
        let gap = gap.to_lowercase();
        self.patterns.iter_mut().find(|(pattern, _)| matches(pattern, &gap)).map(|(_, used)| *used = true).is_some()
    }

    pub fn unused(&self, unit: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{}.", unit.to_lowercase());
        self.patterns
            .iter()
            .filter(move |(pattern, used)| !used && pattern.starts_with(&prefix))
            .map(|it| it.0.as_str())
    }
}

/// `*` stands for any run of characters.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start)
        .is_some_and(|text| (0..=text.len()).filter_map(|at| text.get(at..)).any(|end| matches(rest, end)))
}

#[test]
fn a_line_needs_a_reason_and_a_gap() {
    assert!(Omissions::parse("# Why.\nDos.A\n\nDos.B\n").is_err());
    let mut omissions = Omissions::parse("# Why.\nDos.*Vec*\nDos.Keep\nCrt.Sound\n").unwrap();
    assert!(omissions.excuse("Dos.GetIntVec(UInt8)") && !omissions.excuse("Dos.Keeper"));
    assert_eq!(omissions.unused("Dos").collect::<Vec<_>>(), ["dos.keep"]);
}
