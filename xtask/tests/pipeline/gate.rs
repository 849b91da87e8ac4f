//! How the gate chooses commits and reports on them, and the hook that calls it.

use serde_json::Value;

use crate::repository::{KERNEL, Repository, project_file};

fn field_of_each(repository: &Repository, arguments: &str, field: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&repository.xtask(&format!("gate --json {arguments}")).stdout).unwrap();
    report["commits"].as_array().unwrap().iter().map(|commit| commit[field].as_str().unwrap_or("").to_owned()).collect()
}

#[test]
fn each_commit_is_judged_from_its_own_tree() {
    let repository = Repository::seeded();
    repository.append(KERNEL, "use __unknown").commit("Break");
    repository.replace(KERNEL, "use __unknown\n", "").commit("Repair");
    repository.append(KERNEL, "use __uncommitted");
    repository.xtask("gate").succeeds();
    repository.xtask("gate --since-pin").refuses("the gate refuses 1 of 3 commits");
    assert_eq!(field_of_each(&repository, "--since-pin", "verdict"), ["accepted", "refused", "accepted"]);
    assert_eq!(field_of_each(&repository, "--since-pin", "rule"), ["", "landing", ""]);
    assert_eq!(field_of_each(&repository, "--since-pin --quick-below-tip", "depth"), ["stages", "quick", "witness"]);
    assert_eq!(field_of_each(&repository, "HEAD~3", "verdict"), ["before-first-pin"]);
    repository.xtask("gate nonesuch").refuses("cannot find `nonesuch`");

    assert_eq!(field_of_each(&repository, "--since-pin --shard 1/2", "subject"), ["Seed pin 1 from rustc", "Repair"]);
    assert_eq!(field_of_each(&repository, "--since-pin --shard 2/2", "subject"), ["Break"]);
    repository.xtask("gate --shard 3/2").exits(2);

    let elsewhere = repository.sibling("elsewhere", r#"mkdir "$NEW""#);
    elsewhere.xtask("gate --checkout ../origin HEAD~").refuses("`__unknown`");
}

#[test]
fn a_commit_that_touches_only_docs_runs_no_compiler() {
    let repository = Repository::promoted();
    repository.xtask("gate HEAD~").succeeds();
    repository.write("docs/page.md", "Words.").commit("Document");
    repository.xtask("gate").succeeds();
    repository.write("docs/page.md", "More words.").commit("Document more");
    repository.sh(r#"STEP_LOG=$PWD/steps "$XTASK" gate"#).succeeds().never_says("builds");
    assert!(!repository.root.join("steps").exists());
}

#[test]
fn the_quick_gate_builds_nothing() {
    let repository = Repository::seeded();
    repository.set("codegen", "2").commit("Change");
    repository.xtask("gate --quick --since-pin --fresh").succeeds().says("accepted (quick)").never_says("builds");
}

#[test]
fn absent_history_is_never_a_pass() {
    let origin = Repository::promoted();
    origin.set("codegen", "2").commit("Change");
    let shallow = origin.sibling("shallow", r#"git clone --quiet --depth 1 "file://$PWD" "$NEW""#);
    let archive = origin.sibling("origin/nested", r#"mkdir "$NEW"; git archive HEAD | tar -xC "$NEW""#);
    let commands = [
        "gate",
        "gate --quick",
        "gate --since-pin",
        "gate HEAD~2..HEAD",
        "pin verify",
        "pin audit",
        "pin promote --reason x",
    ];
    for command in commands {
        shallow.xtask(command).refuses("cannot verify");
        archive.xtask(command).refuses("cannot verify");
    }
    archive.xtask("gate --json").exits(1).says(r#""passed":false"#);
    shallow.xtask("pin rollback --reason x").refuses("cannot verify");
    shallow.git("fetch --unshallow");
    shallow.xtask("gate --since-pin").succeeds();
}

#[test]
fn the_hook_stops_a_push_that_breaks_a_rule() {
    let repository = Repository::seeded();
    repository.sibling("remote", r#"git init --quiet --bare "$NEW""#);
    repository.git(&format!("config core.hooksPath '{}'", project_file("ci/hooks").display()));
    repository.git("push ../remote main");
    repository.append(KERNEL, "use __unknown").commit("Break");
    repository.replace(KERNEL, "use __unknown\n", "").commit("Repair");
    for destination in ["main", "main:new"] {
        repository.sh(&format!("git push ../remote {destination}")).refuses("landing rule");
    }
}
