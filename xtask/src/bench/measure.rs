//! Times one command, and finds its peak memory.

use std::ffi::OsString;
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::refusal::indent;

const LINES_QUOTED: usize = 12;

#[derive(Clone)]
pub struct Job {
    words: Vec<OsString>,
    directory: PathBuf,
}

/// In seconds.
#[derive(Clone, Copy)]
pub struct Timing {
    pub wall: f64,
    /// User and system time, over all threads and child processes.
    pub cpu: f64,
}

impl Job {
    pub fn new(program: impl Into<OsString>, directory: &Path) -> Job {
        Job { words: vec![program.into()], directory: directory.to_owned() }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Job {
        self.words.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// The same job, stopped after this many seconds.
    pub fn within(&self, seconds: &str) -> Job {
        Job::new("timeout", &self.directory).with([seconds]).with(&self.words)
    }

    /// Requires success.
    pub fn output(&self) -> Result<Output> {
        let program = self.words[0].display();
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.directory).stdin(Stdio::null());
        let output = command.output().with_context(|| format!("cannot run {program}"))?;
        let quoted = || {
            let text = String::from_utf8_lossy(&[output.stderr.as_slice(), &output.stdout].concat()).into_owned();
            indent(&text.lines().take(LINES_QUOTED).collect::<Vec<_>>().join("\n"))
        };
        ensure!(output.status.success(), "{program} failed ({})\n{}", output.status, quoted());
        Ok(output)
    }

    pub fn time(&self) -> Result<Timing> {
        let (started, cpu_before) = (Instant::now(), cpu_seconds_of_children());
        self.output()?;
        Ok(Timing { wall: started.elapsed().as_secs_f64(), cpu: cpu_seconds_of_children() - cpu_before })
    }

    /// Linux counts the memory of a process from before its `exec`, so the small GNU `time` has to be the parent.
    pub fn peak_kilobytes(&self) -> Result<u64> {
        let output = Job::new("time", &self.directory).with(["--format=%M"]).with(&self.words).output()?;
        last_number(&output.stderr).context("GNU time reported no peak memory")
    }
}

/// The best timing of each job. They take turns, so that a change in the machine's speed meets them all alike.
pub fn best_of(runs: usize, jobs: &[Job]) -> Result<Vec<Timing>> {
    let mut best = vec![Timing { wall: f64::INFINITY, cpu: f64::INFINITY }; jobs.len()];
    for _ in 0..runs {
        for (job, best) in jobs.iter().zip(&mut best) {
            let Timing { wall, cpu } = job.time()?;
            *best = Timing { wall: best.wall.min(wall), cpu: best.cpu.min(cpu) };
        }
    }
    Ok(best)
}

pub fn last_number(text: &[u8]) -> Option<u64> {
    String::from_utf8_lossy(text).lines().last()?.parse().ok()
}

fn cpu_seconds_of_children() -> f64 {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the pointer is valid, and zeros are a valid `rusage` even if the call fails.
    let usage = unsafe {
        libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr());
        usage.assume_init()
    };
    [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum()
}
