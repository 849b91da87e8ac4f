//! `cargo xtask gate`: chooses the commits to judge and how deeply, and reports the verdicts.

mod judge;
mod ledger_rules;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

pub use judge::Depth;

use crate::git::{Git, short};
use crate::pin::history;
use crate::project::Project;
use crate::refusal::{Refusal, Rule, indent};
use crate::tree::PINS;

#[derive(clap::Args, Default)]
pub struct Options {
    /// `A..B`, or one commit alone [default: HEAD]
    pub range: Option<String>,
    /// Judge from the newest pin commit up to the commit that is named
    #[arg(long)]
    pub since_pin: bool,
    /// Do the checks without the stages
    #[arg(long, conflicts_with = "quick_below_tip")]
    pub quick: bool,
    /// Run the stages only for the tip and for pin commits
    #[arg(long)]
    pub quick_below_tip: bool,
    /// Leave out the rustc witness for the tip
    #[arg(long)]
    pub no_witness: bool,
    /// Judge only the Kth of N equal shares of the commits
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    pub shard: Option<(usize, usize)>,
    /// Print the verdicts as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Serialize)]
struct Report {
    commit: String,
    subject: String,
    verdict: Verdict,
    depth: Depth,
    #[serde(flatten)]
    refusal: Option<Refusal>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Accepted,
    BeforeFirstPin,
    Refused,
    CannotVerify,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let selected = project.git().and_then(|git| Ok((select(&git, options)?, git)));
    let (commits, git) = selected.inspect_err(|error| {
        if options.json {
            println!("{}", serde_json::json!({ "passed": false, "commits": [], "error": format!("{error:#}") }));
        }
    })?;
    let pin_commits = match commits.last() {
        Some(tip) if options.quick_below_tip => git.commits_touching(tip, &[PINS])?,
        _ => Vec::new(),
    };
    let (share, shares) = options.shard.unwrap_or((1, 1));
    let depth = |index: usize| match index + 1 == commits.len() {
        _ if options.quick => Depth::Quick,
        true if !options.no_witness => Depth::Witness,
        false if options.quick_below_tip && !pin_commits.contains(&commits[index]) => Depth::Quick,
        _ => Depth::Stages,
    };
    let work = commits.iter().enumerate().skip(share - 1).step_by(shares).map(|(index, id)| (id, depth(index)));
    judge_all(project, &git, work, options.json)
}

/// Goes on after a refusal, so that one run shows all that is wrong with a range.
pub fn judge_all<'a>(
    project: &Project,
    git: &Git,
    work: impl Iterator<Item = (&'a String, Depth)>,
    json: bool,
) -> Result<()> {
    let mut reports = Vec::new();
    for (id, depth) in work {
        let commit = git.commit(id)?;
        let (verdict, refusal) = match judge::judge(project, git, &commit, depth) {
            Ok(verdict) => (verdict, None),
            Err(error) => {
                let refusal: Refusal = error.downcast()?;
                (
                    if refusal.rule == Rule::CannotVerify { Verdict::CannotVerify } else { Verdict::Refused },
                    Some(refusal),
                )
            }
        };
        let report = Report { commit: commit.id, subject: commit.subject, verdict, depth, refusal };
        if !json {
            report.print();
        }
        reports.push(report);
    }
    let count = |verdict| reports.iter().filter(|report| report.verdict == verdict).count();
    let (refused, unverified, total) = (count(Verdict::Refused), count(Verdict::CannotVerify), reports.len());
    if json {
        println!("{:#}", serde_json::json!({ "passed": refused + unverified == 0, "commits": reports }));
    } else if total == 0 {
        println!("no commits to judge");
    }
    ensure!(refused == 0, "the gate refuses {refused} of {total} commits");
    ensure!(unverified == 0, "the gate cannot verify {unverified} of {total} commits");
    Ok(())
}

/// Oldest first.
fn select(git: &Git, options: &Options) -> Result<Vec<String>> {
    let range = options.range.as_deref().unwrap_or("HEAD");
    if range.contains("..") {
        if options.since_pin || range.contains("...") {
            bail!("give either a range `A..B`, or one commit with or without --since-pin");
        }
        return git.range(range);
    }
    let tip = git.resolve(range)?;
    if !options.since_pin {
        return Ok(vec![tip]);
    }
    match history::newest_pin_commit(git, &tip)? {
        Some(first) => Ok([vec![first.clone()], git.range(&format!("{first}..{tip}"))?].concat()),
        None => Ok(vec![tip]),
    }
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(share, shares)| share.parse().ok().zip(shares.parse().ok()));
    numbers.filter(|&(share, shares)| (1..=shares).contains(&share)).ok_or("expected K/N, with K from 1 to N")
}

impl Report {
    fn print(&self) {
        let verdict = match (self.verdict, self.depth) {
            (Verdict::Accepted, Depth::Quick) => "accepted (quick)",
            (Verdict::Accepted, _) => "accepted",
            (Verdict::BeforeFirstPin, _) => "before any pin",
            (Verdict::Refused, _) => "REFUSED",
            (Verdict::CannotVerify, _) => "CANNOT VERIFY",
        };
        println!("{verdict:16} {} {}", short(&self.commit), self.subject);
        if let Some(refusal) = &self.refusal {
            println!("{}", indent(&refusal.to_string()));
        }
    }
}
