//! `cargo xtask conformance`: scores pinion on Free Pascal's own tests (docs/conformance.md).

mod known_failures;
mod list;
mod trial;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use crate::project::Project;
use crate::{bootstrap, files, fpc_suite, progress, target};
use list::{Kind, Test};
use trial::{Outcome, Setup};

#[derive(clap::Args)]
pub struct Options {
    /// Only tests whose paths contain one of these
    names: Vec<String>,
    /// Only tests with every such tag
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Leave out tests with any such tag
    #[arg(long = "without-tag", value_name = "TAG")]
    without_tags: Vec<String>,
    /// Only N evenly spread tests, the same each time
    #[arg(long, value_name = "N")]
    sample: Option<NonZero<usize>>,
    /// Compile for this target, and run under qemu
    #[arg(long, value_parser = target::parse)]
    target: Option<String>,
    /// The optimisation level
    #[arg(short = 'O', value_name = "LEVEL")]
    level: Option<u8>,
    /// An extra flag for the compiler
    #[arg(long = "flag", value_name = "FLAG", allow_hyphen_values = true)]
    flags: Vec<String>,
    /// The compiler to score [default: stage2]
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
    /// How many tests run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Take the tests that now pass off the list of known failures, or start that list
    #[arg(long)]
    update: bool,
}

struct Score<'a> {
    test: &'a Test,
    outcome: Outcome,
    detail: String,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let all = list::read(project)?;
    let tests = select(&all, options)?;
    let target = options.target.clone().unwrap_or_else(target::host);
    let mut flags = options.flags.clone();
    flags.extend(options.level.map(|level| format!("-O{level}")));
    flags.extend(options.target.iter().map(|target| format!("--target={target}")));
    let compiler = bootstrap::named_or_stage2(project, options.compiler.as_ref())?;
    let setup = Setup { project, compiler, flags, target: &target, tests: fpc_suite::locate(project)?.join("tests") };
    let scores = score_all(&setup, &tests, options.jobs.map_or_else(thread::available_parallelism, Ok)?.get())?;

    print_rates(&scores);
    let failures = scores.iter().filter(|score| score.outcome != Outcome::Pass);
    let report = project.target_directory("conformance-failures.tsv");
    files::replace(&report, failures.map(|score| score.row() + "\n").collect::<String>().as_bytes(), files::PLAIN)?;
    println!("each failure is described in {}", report.display());
    known_failures::compare(project, &target, &scores, options.update, tests.len() == all.len())
}

fn select<'a>(all: &'a [Test], options: &Options) -> Result<Vec<&'a Test>> {
    let Options { names, tags, without_tags, sample, .. } = options;
    for tag in tags.iter().chain(without_tags) {
        ensure!(all.iter().any(|test| test.tags.contains(tag)), "no test has the tag `{tag}`");
    }
    let wanted = |test: &&Test| {
        (names.is_empty() || names.iter().any(|name| test.path.contains(name)))
            && tags.iter().all(|tag| test.tags.contains(tag))
            && !without_tags.iter().any(|tag| test.tags.contains(tag))
    };
    let tests: Vec<_> = all.iter().filter(wanted).collect();
    ensure!(!tests.is_empty(), "no tests are selected");
    let count = sample.map_or(tests.len(), |sample| sample.get().min(tests.len()));
    Ok((0..count).map(|index| tests[index * tests.len() / count]).collect())
}

/// In the order of their paths.
fn score_all<'a>(setup: &Setup, tests: &[&'a Test], jobs: usize) -> Result<Vec<Score<'a>>> {
    let (next, bar) = (AtomicUsize::new(0), ProgressBar::new(tests.len() as u64));
    let work = || {
        let claimed = std::iter::from_fn(|| tests.get(next.fetch_add(1, Ordering::Relaxed)));
        let score = |test: &&'a Test| setup.judge(test).map(|(outcome, detail)| Score { test, outcome, detail });
        claimed.map(score).inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()
    };
    let shares = thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("a worker does not panic")).collect::<Result<Vec<_>>>()
    });
    bar.finish_and_clear();
    let mut scores: Vec<_> = shares?.into_iter().flatten().collect();
    scores.sort_by_key(|score| &score.test.path);
    Ok(scores)
}

/// Valid and invalid programs are never added up: refusing everything would score well on the second.
fn print_rates(scores: &[Score]) {
    let mut by_tag: BTreeMap<&str, Vec<&Score>> = BTreeMap::new();
    for score in scores {
        score.test.tags.iter().for_each(|tag| by_tag.entry(tag).or_default().push(score));
    }
    let mut groups: Vec<_> = by_tag.into_iter().collect();
    groups.sort_by_key(|(_, scores)| Reverse(scores.len()));
    groups.push(("all", scores.iter().collect()));
    let mut rows = vec![progress::row(["tag", "valid", "rejected"])];
    rows.extend(groups.iter().map(|(tag, scores)| progress::row([tag, &rate(scores, false), &rate(scores, true)])));
    progress::print_table(&rows, 1);
    let count = |outcome| format!("{outcome} {}", scores.iter().filter(|score| score.outcome == outcome).count());
    println!("{}", Outcome::ALL.map(count).join(", "));
}

fn rate(scores: &[&Score], invalid: bool) -> String {
    let group: Vec<_> = scores.iter().filter(|score| (score.test.kind == Kind::Reject) == invalid).collect();
    let passed = group.iter().filter(|score| score.outcome == Outcome::Pass).count();
    match group.len() {
        0 => "-".to_owned(),
        total => format!("{passed}/{total} ({:.1}%)", 100.0 * passed as f64 / total as f64),
    }
}

impl Score<'_> {
    fn row(&self) -> String {
        let detail: String = self.detail.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(200).collect();
        format!("{}\t{}\t{detail}", self.test.path, self.outcome)
    }
}
