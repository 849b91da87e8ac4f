//! A scratch git repository, and the means to run xtask in it and inspect what it said.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use tempfile::TempDir;

pub const PIN: &str = "pins/pinion-x86_64-linux";
pub const LEDGER: &str = "pins/ledger.toml";
pub const TABLES: &str = "compiler/src/tables.rs";
pub const EXTRA: &str = "compiler/src/extra.rs";
pub const KERNEL: &str = "builtin/kernel/lib.rs";
pub const SYSTEM: &str = "builtin/pascal/system.pas";
/// The shell script that a promotion runs in place of the test programs.
pub const BEHAVIOUR: &str = "compiler/tests/behaviour.sh";
pub const STAGE2: &str = "target/bootstrap/stage2/pinion";
/// No host is one of these, so the stand-in's second target always needs its stand-in emulator.
pub const FOREIGN: &str = "riscv64-linux";

const INITIAL_TABLES: &str = "intrinsics='__syscall'\nhelpers='copy:v1'\nfeatures='enums'\n\
    targets='x86_64-linux riscv64-linux'\ncodegen='1'\nquirk=''\n";

pub struct Repository {
    pub root: PathBuf,
    pub environment: Vec<(&'static str, String)>,
    scratch: Rc<TempDir>,
}

/// What a command printed, on both streams.
pub struct Said {
    pub code: Option<i32>,
    pub stdout: String,
    pub text: String,
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn tool(name: &str) -> String {
    project_file("xtask/tests/stand-in/tools").join(name).display().to_string()
}

impl Repository {
    pub fn empty() -> Repository {
        let scratch = Rc::new(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        let repository = Repository { root: scratch.path().join("origin"), environment: Vec::new(), scratch };
        repository.write(".gitignore", fs::read(project_file(".gitignore")).unwrap());
        repository.sh("git init --quiet --initial-branch=main --template=").succeeds();
        repository
    }

    /// The stand-in compiler's source in one commit, with no pin.
    pub fn unseeded() -> Repository {
        let mut repository = Repository::empty();
        repository.write(BEHAVIOUR, r#""$PINION_UNDER_TEST" --behave"#);
        let path = format!("{}:{}", tool(""), std::env::var("PATH").unwrap());
        repository.environment = vec![("PATH", path), ("RUSTC", tool("rustc"))];
        repository.write("compiler/src/main.rs", include_str!("../stand-in/compiler.sh"));
        repository.write(TABLES, INITIAL_TABLES);
        repository.write(EXTRA, "feature enums\n");
        repository.write(KERNEL, "use __syscall\nhelper copy v1\n");
        repository.write(SYSTEM, "use __syscall\n");
        repository.commit("Start");
        repository
    }

    pub fn seeded() -> Repository {
        let repository = Repository::unseeded();
        repository.xtask("pin reseed --reason seed").succeeds();
        repository
    }

    /// Pin 2 knows `__blockmove`, which nothing uses yet.
    pub fn promoted() -> Repository {
        let repository = Repository::seeded();
        repository.set("intrinsics", "__syscall __blockmove").commit("Add __blockmove");
        repository.promote();
        repository
    }

    /// A directory beside this one, which `script` makes from here under the name `$NEW`.
    pub fn sibling(&self, name: &str, script: &str) -> Repository {
        let root = self.scratch.path().join(name);
        run(self.command(script).env("NEW", &root)).succeeds();
        Repository { root, environment: self.environment.clone(), scratch: Rc::clone(&self.scratch) }
    }

    pub fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-ec", script]).current_dir(&self.root);
        for name in ["PINION_CACHE", "PINION_HOST", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(name);
        }
        command.envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_EDITOR", "true")]);
        command.envs(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"].map(|name| (name, "Tester")));
        command.envs(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"].map(|name| (name, "tester@example.invalid")));
        command.env("XTASK", env!("CARGO_BIN_EXE_xtask")).env("CARGO", tool("cargo")).envs(self.environment.clone());
        command
    }

    pub fn sh(&self, script: &str) -> Said {
        run(&mut self.command(script))
    }

    /// The arguments are read by the shell.
    pub fn xtask(&self, arguments: &str) -> Said {
        self.sh(&format!(r#"exec "$XTASK" {arguments}"#))
    }

    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        self.sh(&format!("git {arguments}")).succeeds().stdout.trim_end().to_owned()
    }

    #[track_caller]
    pub fn commit(&self, subject: &str) {
        self.git(&format!("add --all && git commit --quiet --message '{subject}'"));
    }

    #[track_caller]
    pub fn promote(&self) {
        self.xtask("pin promote --reason test").succeeds().says("committed as");
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.root.join(path)).unwrap()).into_owned()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Repository {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn append(&self, path: &str, line: &str) -> &Repository {
        self.write(path, format!("{}{line}\n", self.read(path)))
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) -> &Repository {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old:?}");
        self.write(path, text.replace(old, new))
    }

    /// Changes one of the stand-in compiler's tables.
    pub fn set(&self, table: &str, value: &str) -> &Repository {
        self.append(TABLES, &format!("{table}='{value}'"))
    }

    pub fn hash(&self, path: &str) -> String {
        self.sh(&format!("sha256sum {path}")).succeeds().stdout[..64].to_owned()
    }

    pub fn stage_hashes(&self) -> [String; 3] {
        [1, 2, 3].map(|stage| self.hash(&format!("target/bootstrap/stage{stage}/pinion")))
    }

    /// Alters the pin and gives the ledger the new hash, as someone who covers their tracks would.
    pub fn forge_pin(&self) -> &Repository {
        let genuine = self.hash(PIN);
        self.append(PIN, "# Planted.").replace(LEDGER, &genuine, &self.hash(PIN))
    }

    pub fn pin_count(&self) -> usize {
        self.read(LEDGER).lines().filter(|line| *line == "[[pin]]").count()
    }

    #[track_caller]
    pub fn assert_clean(&self) {
        assert_eq!(self.git("status --porcelain"), "");
        assert_eq!(self.sh("ls -A pins").stdout, "ledger.toml\npinion-x86_64-linux\n");
    }
}

pub fn run(command: &mut Command) -> Said {
    let output = command.output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    Said { code: output.status.code(), text: format!("{stdout}{}", String::from_utf8_lossy(&output.stderr)), stdout }
}

impl Said {
    #[track_caller]
    pub fn exits(self, code: i32) -> Said {
        assert_eq!(self.code, Some(code), "it said:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Said {
        self.exits(0)
    }

    #[track_caller]
    pub fn refuses(self, cause: &str) -> Said {
        self.exits(1).says(cause)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Said {
        assert!(self.text.contains(text), "expected {text:?}, but it said:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Said {
        assert!(!self.text.contains(text), "did not expect {text:?}, but it said:\n{}", self.text);
        self
    }
}
