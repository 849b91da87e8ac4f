//! Reads `conformance/suite.tsv`, which says what fpc does with each test.

use anyhow::{Context, Result};

use crate::files;
use crate::project::Project;

const PATH: &str = "conformance/suite.tsv";

pub struct Test {
    pub path: String,
    pub kind: Kind,
    pub exit_code: i32,
    pub flags: Vec<String>,
    pub tags: Vec<String>,
    /// The start of the SHA-256 of standard output, where that is compared.
    pub output_digest: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Run,
    CompileOnly,
    Reject,
}

pub fn read(project: &Project) -> Result<Vec<Test>> {
    let text = String::from_utf8(files::read(&project.root.join(PATH))?)?;
    (1..)
        .zip(text.lines())
        .map(|(line, row)| parse(row).with_context(|| format!("{PATH}:{line}: malformed row")))
        .collect()
}

fn parse(row: &str) -> Option<Test> {
    let [path, kind, exit_code, flags, tags, digest] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
    let kind = match kind {
        "run" => Kind::Run,
        "norun" => Kind::CompileOnly,
        "reject" => Kind::Reject,
        _ => return None,
    };
    Some(Test {
        path: path.to_owned(),
        kind,
        exit_code: exit_code.parse().ok()?,
        flags: flags.split_whitespace().filter(|flag| *flag != "-").map(str::to_owned).collect(),
        tags: tags.split(',').map(str::to_owned).collect(),
        output_digest: (digest != "-").then(|| digest.to_owned()),
    })
}
