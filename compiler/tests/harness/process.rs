//! Runs a command under a time limit, in a scratch directory that lasts as long as one test.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Outcome, Stop, require};

const SECONDS_ALLOWED: &str = "120";
const TIMED_OUT: i32 = 124;
/// Stops a runaway program at 64 MB of output, and keeps one that aborts from dumping core.
const LIMITS: &str = r#"ulimit -c 0; ulimit -f 131072; exec timeout "$@""#;
const LINES_SHOWN: usize = 30;

pub struct Scratch(PathBuf);

pub struct Finished {
    /// As a shell reports it: 128 plus the signal, for a process that one ended.
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Outcome<Scratch> {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("test-{}-{}", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path)?;
        Ok(Scratch(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn executable(&self) -> String {
        self.0.join("program").display().to_string()
    }

    pub fn run(&self, directory: &Path, command: &[impl AsRef<OsStr>], stdin: &str) -> Outcome<Finished> {
        require_tool(Path::new(&command[0]))?;
        let [input, stdout, stderr] = [".stdin", ".stdout", ".stderr"].map(|name| self.0.join(name));
        fs::write(&input, stdin)?;
        let status = Command::new("sh")
            .args(["-c", LIMITS, "sh", SECONDS_ALLOWED])
            .args(command)
            .current_dir(directory)
            .env("LD_LIBRARY_PATH", &self.0)
            .stdin(File::open(&input)?)
            .stdout(File::create(&stdout)?)
            .stderr(File::create(&stderr)?)
            .status()?;
        let code = status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(-1);
        let stderr = String::from_utf8_lossy(&fs::read(stderr)?).into_owned();
        Ok(Finished { code, stdout: fs::read(stdout)?, stderr })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Asks for a bare name to be on the search path.
pub fn require_tool(tool: &Path) -> Outcome {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let found = tool.is_absolute() || std::env::split_paths(&search_path).any(|entry| entry.join(tool).is_file());
    if found { Ok(()) } else { Err(Stop::MissingTool(tool.display().to_string())) }
}

impl Finished {
    pub fn succeeded(self) -> Outcome<Finished> {
        require(self.code == 0, || format!("{}\n{}", self.summary(), head(&self.text())))?;
        Ok(self)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    pub fn summary(&self) -> String {
        let cause = match self.code {
            TIMED_OUT => " (timed out)".to_owned(),
            129..160 => format!(" (signal {})", self.code - 128),
            _ => String::new(),
        };
        format!("ended with exit code {}{cause}\n{}", self.code, head(&self.stderr))
    }
}

fn head(text: &str) -> String {
    text.lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n")
}
