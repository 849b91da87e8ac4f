//! The parts of the test harness, and the outcome that they share.

pub mod cases;
pub mod compiler;
mod listing;
mod markers;
pub mod oracle;
mod process;
pub mod program;
pub mod refresh;
pub mod sessions;
pub mod transcript;

pub type Outcome<T = ()> = Result<T, Stop>;

/// Why a test ended early.
pub enum Stop {
    Failed(String),
    MissingTool(String),
}

impl Stop {
    /// Says which step failed.
    fn during(self, step: &str) -> Stop {
        match self {
            Stop::Failed(message) => Stop::Failed(format!("{step}: {message}")),
            missing => missing,
        }
    }
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Stop {
        Stop::Failed(error.to_string())
    }
}

fn require(condition: bool, message: impl FnOnce() -> String) -> Outcome {
    if condition { Ok(()) } else { Err(Stop::Failed(message())) }
}
