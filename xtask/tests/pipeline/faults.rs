//! A promotion that is killed, or runs out of disk, leaves the old pin or the new one, and the next run succeeds.
//!
//! Faults strike through the programs that xtask runs, each of which reports to `stand-in/tools/step`.

use crate::repository::{LEDGER, PIN, Repository, run, tool};

const PROMOTE: &str = r#"exec "$XTASK" pin promote --reason test"#;
/// Until the commit is written, git's steps only read, so a sample of them is enough.
const SAMPLE_EVERY: usize = 12;

fn ready_to_promote() -> Repository {
    let repository = Repository::seeded();
    repository.set("codegen", "2").commit("Change");
    let script = format!(r#"mkdir "$NEW"; ln -s '{}' "$NEW/git""#, tool("logged-git"));
    repository.sibling("logging", &script);
    repository
}

fn promote_with_fault(origin: &Repository, fault: &str, step: usize) -> Repository {
    let copy = origin.sibling(&format!("fault-{step}"), r#"cp -a . "$NEW""#);
    let script = format!(r#"export REAL_GIT="$(command -v git)" PATH="$PWD/../logging:$PATH"; {PROMOTE}"#);
    let mut command = copy.command(&script);
    command.env("STEP_LOG", copy.root.join("target/steps")).env("FAULT", fault).env("FAULT_AT", step.to_string());
    let said = run(&mut command);
    assert!(step != 0 || said.code == Some(0), "{}", said.text);
    assert!(step == 0 || fault == "full-disk" || said.code.is_none(), "step {step} was not killed: {}", said.text);
    copy
}

/// Returns whether the interrupted run had got as far as the new pin.
fn recovers(repository: &Repository, expected_pin: &str) -> bool {
    assert!(repository.read(LEDGER).contains(&format!("sha256 = \"{}\"", repository.hash(PIN))));
    let was_pinned = repository.sh(PROMOTE).succeeds().text.contains("nothing new to pin");
    assert_eq!((repository.pin_count(), repository.read(PIN).as_str()), (2, expected_pin));
    repository.assert_clean();
    was_pinned
}

fn survives_at_every_step(fault: &str, from_the_start: bool) {
    let origin = ready_to_promote();
    let undisturbed = promote_with_fault(&origin, fault, 0);
    let log = undisturbed.read("target/steps");
    let first_write = 1 + log.lines().position(|step| step == "git hash-object").unwrap();
    let is_chosen = |&(number, step): &(usize, &str)| {
        number >= first_write || from_the_start && (!step.starts_with("git") || number % SAMPLE_EVERY == 0)
    };
    let steps = (1..).zip(log.lines()).filter(is_chosen);
    let outcomes: Vec<_> = steps
        .map(|(number, _)| recovers(&promote_with_fault(&origin, fault, number), &undisturbed.read(PIN)))
        .collect();
    assert!(outcomes.is_sorted() && outcomes.contains(&false) && outcomes.contains(&true), "{outcomes:?}");
}

#[test]
fn a_kill_before_any_step() {
    survives_at_every_step("kill-before", true);
}

#[test]
fn a_kill_during_any_step_that_writes() {
    survives_at_every_step("kill-during", false);
}

#[test]
fn a_full_disk_in_any_step_that_writes() {
    survives_at_every_step("full-disk", false);
}

#[test]
fn a_limit_on_the_size_of_files() {
    let origin = ready_to_promote();
    let undisturbed = promote_with_fault(&origin, "none", 0);
    for (blocks, warm) in [(0, false), (3, false), (7, false), (3, true)] {
        let copy = origin.sibling(&format!("limit-{blocks}-{warm}"), r#"cp -a . "$NEW""#);
        if warm {
            copy.sh(&format!("cp -a '{}/target' .", undisturbed.root.display())).succeeds();
        }
        let said = copy.sh(&format!("trap '' XFSZ; ulimit -f {blocks}; {PROMOTE}"));
        assert_eq!(recovers(&copy, &undisturbed.read(PIN)), said.code == Some(0), "{}", said.text);
        assert!(blocks > 3 || said.text.contains("File too large"), "{}", said.text);
    }
}
