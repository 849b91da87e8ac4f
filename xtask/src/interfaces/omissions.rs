//! The list of what one of pinion's units leaves out on purpose. It can only shrink: a line must excuse something.
//!
//! Blank lines part the groups, and each opens with its reason after `#`. Every other line is a gap as the command
//! prints it, without the unit's name. `*` stands for any text.

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::project::Project;

pub const FOLDER: &str = "conformance/omitted";

pub struct Omissions {
    /// Each pattern, and whether it has excused anything.
    patterns: Vec<(String, bool)>,
}

impl Omissions {
    pub fn read(project: &Project, unit: &str) -> Result<Self> {
        let name = format!("{FOLDER}/{}.txt", unit.to_lowercase());
        let bytes = files::read_if_present(&project.root.join(&name))?.unwrap_or_default();
        Self::parse(&String::from_utf8(bytes)?).context(name)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut patterns = Vec::new();
        for group in text.split_terminator("\n\n") {
            ensure!(group.starts_with('#'), "no reason is given for {group}");
            patterns.extend(group.lines().filter(|line| !line.starts_with('#')).map(|line| (line.to_owned(), false)));
        }
        Ok(Omissions { patterns })
    }

    pub fn excuse(&mut self, gap: &str) -> bool {
        let gap = gap.to_lowercase();
        let excuse = self.patterns.iter_mut().find(|(pattern, _)| matches(&pattern.to_lowercase(), &gap));
        excuse.map(|(_, is_used)| *is_used = true).is_some()
    }

    pub fn unused(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().filter(|(_, is_used)| !is_used).map(|(pattern, _)| pattern.as_str())
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start)
        .is_some_and(|text| (0..=text.len()).filter_map(|at| text.get(at..)).any(|end| matches(rest, end)))
}

#[test]
fn a_line_needs_a_reason_and_a_gap() {
    assert!(Omissions::parse("# Why.\nKeep\n\nExec\n").is_err());
    let mut omissions = Omissions::parse("# Why.\n*Vec*\n\n# Because.\nKeep\n").unwrap();
    assert!(omissions.excuse("GetIntVec(UInt8)") && !omissions.excuse("Keeper"));
    assert_eq!(omissions.unused().collect::<Vec<_>>(), ["Keep"]);
}
