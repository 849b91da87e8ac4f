//! Builds batches of random programs in several ways, and reduces a batch on which the builds disagree.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Output;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::draft::Draft;
use super::generate;
use crate::project::Project;
use crate::{bootstrap, files, limited, target};

const COMPILE_SECONDS: u32 = 300;
const RUN_SECONDS: u32 = 60;
const SOURCE: &str = "batch.pas";
/// What fpc says when it crashes, jumps to a label that it has deleted, or takes a comparison that the types decide
/// for a constant and refuses to let arithmetic on that wrap.
const BUGS_IN_FPC: [&str; 4] =
    ["Internal error", "An unhandled exception", "undefined reference to `.L", "Overflow in arithmetic operation"];

#[derive(clap::Args)]
pub struct Options {
    /// How many programs to try
    #[arg(long, value_name = "N", default_value = "300")]
    count: u64,
    /// The seed of the first; each seed gives the same program everywhere
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many programs share an executable
    #[arg(long, value_name = "N", default_value = "50", value_parser = clap::value_parser!(u64).range(1..))]
    batch: u64,
    /// The compiler to try [default: stage2]
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
    /// Keep a batch that fails as it is
    #[arg(long)]
    no_reduce: bool,
}

#[derive(Clone, PartialEq)]
enum Build {
    Fpc,
    Pinion { target: String, tuning: &'static str, is_checked: bool },
}

#[derive(PartialEq)]
enum Outcome {
    /// The compiler's exit code, and what it said.
    NotBuilt(Option<i32>, String),
    Failed(String),
    Printed(String),
}

struct Trials<'a> {
    options: &'a Options,
    compiler: PathBuf,
    targets: Vec<String>,
    scratch: &'a Path,
    findings: PathBuf,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let (compiler, scratch) =
        (bootstrap::named_or_stage2(project, options.compiler.as_ref())?, project.cache.scratch()?);
    let targets = duct::cmd!(&compiler, "--print", "targets").read()?.lines().map(str::to_owned).collect();
    let trials =
        Trials { options, compiler, targets, scratch: scratch.path(), findings: project.target_directory("fuzz") };
    let (end, bar) = (options.seed + options.count, ProgressBar::new(options.count));
    let (mut agreed, mut left_out, mut failures) = (0, 0, 0);
    for first in (options.seed..end).step_by(options.batch as usize) {
        let mut seeds: Vec<_> = (first..end.min(first + options.batch)).collect();
        let count = seeds.len();
        let report = trials.judge(first, &mut seeds)?;
        left_out += count - seeds.len();
        match report {
            None => agreed += seeds.len(),
            Some(report) => {
                failures += 1;
                bar.suspend(|| println!("{report}"));
            }
        }
        bar.inc(count as u64);
    }
    bar.finish_and_clear();
    println!("{agreed} of {} programs print the same under fpc and on {}", options.count, trials.targets.join(", "));
    if left_out > 0 {
        println!("{left_out} are left out, since fpc cannot compile them");
    }
    ensure!(failures == 0, "{failures} of the batches failed");
    Ok(())
}

impl Trials<'_> {
    /// Says what is wrong, if anything is. Removes the seeds whose programs fpc cannot compile.
    fn judge(&self, first: u64, seeds: &mut Vec<u64>) -> Result<Option<String>> {
        let mut draft = Draft::parse(&generate::batch(seeds));
        let (text, mut witness) = (draft.text(), Build::Fpc);
        let path = self.findings.join(format!("seed{}.pas", first));
        let keep = |text: &str| files::replace(&path, text.as_bytes(), files::PLAIN);
        let expected = self.outcome(&Build::Fpc, &text)?;
        if expected.is_bug_in_fpc() {
            let count = seeds.len();
            let alone = |seed: u64| self.outcome(&Build::Fpc, &Draft::parse(&generate::batch(&[seed])).text());
            seeds.retain(|&seed| !alone(seed).is_ok_and(|outcome| outcome.is_bug_in_fpc()));
            // It may take the whole batch to confuse fpc.
            seeds.truncate(count - 1);
            return if seeds.is_empty() { Ok(None) } else { self.judge(first, seeds) };
        }
        if !matches!(expected, Outcome::Printed(_)) {
            keep(&text)?;
            return Ok(Some(format!("{}: under fpc, {}", path.display(), expected.against(&expected))));
        }
        for build in self.builds(first / self.options.batch) {
            let outcome = self.outcome(&build, &text)?;
            if outcome == expected {
                // The plainest build that is right is a quicker witness than fpc.
                witness = if witness == Build::Fpc { build } else { witness };
                continue;
            }
            keep(&text)?;
            if !self.options.no_reduce {
                draft.reduce(|text| self.fails_likewise(text, &witness, &build, &outcome))?;
                keep(&draft.text())?;
            }
            return Ok(Some(format!("{}: with {build}, {}", path.display(), outcome.against(&expected))));
        }
        Ok(None)
    }

    /// This machine at -O0 and for its own CPU, and every target at -O2. The other pairs, and the checks of the IR and the heap, take turns.
    fn builds(&self, turn: u64) -> Vec<Build> {
        let (turn, host) = (turn as usize, target::host());
        let in_turn = &self.targets[turn % self.targets.len()];
        let build =
            |target: &String, tuning| Build::Pinion { target: target.clone(), tuning, is_checked: target == in_turn };
        let mut builds = vec![build(&host, "-O0"), build(&host, "--cpu=native")];
        builds.extend(self.targets.iter().map(|target| build(target, "-O2")));
        builds.push(build(in_turn, ["-O0", "-O1", "-O0", "-O3"][turn / self.targets.len() % 4]));
        builds
    }

    fn fails_likewise(&self, text: &str, witness: &Build, culprit: &Build, failure: &Outcome) -> Result<bool> {
        let outcome = self.outcome(culprit, text)?;
        let is_alike = match (&outcome, failure) {
            (Outcome::NotBuilt(code, _), Outcome::NotBuilt(original, _)) => code == original,
            (Outcome::NotBuilt(..), _) | (_, Outcome::NotBuilt(..)) => false,
            _ => true,
        };
        if !is_alike {
            return Ok(false);
        }
        let expected = self.outcome(witness, text)?;
        Ok(matches!(expected, Outcome::Printed(_)) && outcome != expected)
    }

    fn outcome(&self, build: &Build, text: &str) -> Result<Outcome> {
        std::fs::write(self.scratch.join(SOURCE), text)?;
        let (mut compile, target) = match build {
            Build::Fpc => (limited::command(COMPILE_SECONDS, &["fpc".into()]), target::host()),
            Build::Pinion { target, .. } => {
                (limited::command(COMPILE_SECONDS, &[self.compiler.clone().into()]), target.clone())
            }
        };
        let compiled = compile.args(build.flags()).arg(SOURCE).current_dir(self.scratch).output()?;
        if !compiled.status.success() {
            return Ok(Outcome::NotBuilt(compiled.status.code(), first_lines(&compiled)));
        }
        let launch = target::launch(&target, &self.scratch.join(SOURCE).with_extension(""));
        let ran = limited::command(RUN_SECONDS, &launch).output()?;
        let printed = String::from_utf8_lossy(&ran.stdout).into_owned();
        Ok(match ran.status.success() && ran.stderr.is_empty() {
            true => Outcome::Printed(printed),
            false => Outcome::Failed(format!("{}: {}", ran.status, first_lines(&ran))),
        })
    }
}

impl Build {
    fn flags(&self) -> Vec<String> {
        let Build::Pinion { target, tuning, is_checked } = self else {
            return ["-O-", "-l-", "-v0e"].map(str::to_owned).to_vec();
        };
        let flags = [format!("--target={target}"), tuning.to_string(), "-j1".to_owned()];
        flags.into_iter().chain(["--verify", "-gh"].into_iter().filter(|_| *is_checked).map(str::to_owned)).collect()
    }
}

impl fmt::Display for Build {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.flags().join(" "))
    }
}

impl Outcome {
    fn is_bug_in_fpc(&self) -> bool {
        matches!(self, Outcome::NotBuilt(_, message) if BUGS_IN_FPC.iter().any(|sign| message.contains(sign)))
    }

    fn against(&self, expected: &Outcome) -> String {
        match (self, expected) {
            (Outcome::NotBuilt(_, message), _) => format!("it does not compile: {message}"),
            (Outcome::Printed(lines), Outcome::Printed(expected)) => {
                let wrong = lines.lines().zip(expected.lines()).filter(|(line, expected)| line != expected);
                let seeds: Vec<_> = wrong.filter_map(|(line, _)| line.split(' ').next()).collect();
                format!("the output differs for the seeds {}", seeds.join(" "))
            }
            (Outcome::Failed(ending) | Outcome::Printed(ending), _) => format!("it ends with {ending}"),
        }
    }
}

fn first_lines(output: &Output) -> String {
    let text = String::from_utf8_lossy(&[output.stderr.as_slice(), &output.stdout].concat()).into_owned();
    text.lines().take(2).collect::<Vec<_>>().join(" ")
}
