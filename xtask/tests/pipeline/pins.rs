//! A maintainer's work: promoting, rolling back, reseeding, and proving pins.

use crate::repository::{EXTRA, KERNEL, PIN, Repository, STAGE2, TABLES};

#[test]
fn a_promotion_commits_stage2_alone() {
    let repository = Repository::promoted();
    assert_eq!(
        repository.git("show --format=%s --name-only"),
        "Promote pin 2\n\npins/ledger.toml\npins/pinion-x86_64-linux"
    );
    assert_eq!(repository.read(PIN), repository.read(STAGE2));
    assert!(repository.git(&format!("ls-tree HEAD {PIN}")).starts_with("100755"));
    repository.assert_clean();
}

#[test]
fn with_nothing_new_a_promotion_changes_nothing() {
    let repository = Repository::seeded();
    for (path, why) in [("README", "this very source"), (EXTRA, "the very bytes")] {
        repository.write(path, "comment\n").commit("Comment");
        let head = repository.git("rev-parse HEAD");
        repository.xtask("pin promote --reason test").succeeds().says("nothing new to pin").says(why);
        repository.xtask("pin status").succeeds().says("Nothing awaits a pin");
        assert_eq!(repository.git("rev-parse HEAD"), head);
        repository.assert_clean();
    }
}

#[test]
fn a_promotion_needs_a_clean_tree_sound_commits_and_a_compiler_that_behaves() {
    let repository = Repository::seeded();
    let promote = || repository.xtask("pin promote --reason test");
    repository.set("quirk", "misbehaves");
    promote().refuses("a pin is made from a clean tree").says(TABLES);
    repository.git("add --all");
    promote().refuses("a pin is made from a clean tree");
    repository.commit("Misbehave");
    promote().refuses("the compiler fails its tests");
    repository.write("builtin/kernel/forgotten.rs", "use __unknown\n");
    promote().refuses("builtin/kernel/forgotten.rs");
    repository.commit("Break the landing rule");
    repository.set("quirk", "").write("builtin/kernel/forgotten.rs", "").commit("Repair it too late");
    promote().refuses("the gate refuses 1 of 4 commits");
    assert_eq!(repository.pin_count(), 1);
}

#[test]
fn status_shows_what_awaits_a_pin_and_what_may_be_used() {
    let repository = Repository::seeded();
    repository.set("intrinsics", "__syscall __blockmove").commit("Add __blockmove");
    repository.append(KERNEL, "comment");
    let status = repository.xtask("pin status").succeeds().says("may use now:\n  __syscall\n");
    status.says("new intrinsics: __blockmove").says(" Add __blockmove").says("uncommitted: builtin/kernel/lib.rs");
    repository.commit("Comment");
    repository.promote();
    repository.xtask("pin status").says("pin 2: promote").says("  __syscall __blockmove\n").says("Nothing awaits");
}

#[test]
fn promote_roll_back_bootstrap_promote() {
    let repository = Repository::promoted();
    let first = repository.git(&format!("show HEAD~:{PIN}"));
    repository.xtask("pin rollback --reason regret").succeeds();
    assert_eq!(repository.read(PIN).trim_end(), first);
    repository.assert_clean();
    repository.xtask("gate").succeeds();
    repository.xtask("pin verify").succeeds().says("pin 3 is verified");
    repository.xtask("bootstrap").succeeds();
    repository.promote();
    let log = repository.xtask("pin log").succeeds().stdout;
    let headings: Vec<_> =
        log.lines().filter(|line| line.starts_with("pin ")).filter_map(|line| line.split(',').next()).collect();
    assert_eq!(headings, ["pin 4: promote", "pin 3: rollback to pin 1", "pin 2: promote", "pin 1: reseed"]);
    let audit = repository.xtask("pin audit").succeeds().says("the chain holds from the first seed to pin 4");
    assert_eq!(audit.says("rustc builds pinion").stdout.matches("accepted").count(), 4);
}

#[test]
fn a_rollback_is_refused_if_the_older_pin_cannot_build_the_tree() {
    let repository = Repository::promoted();
    repository.append(KERNEL, "use __blockmove").commit("Use __blockmove");
    repository.xtask("pin rollback --reason regret").refuses("pin 1 cannot build today's source").says("`__blockmove`");
    repository.xtask("pin rollback --to 7 --reason regret").refuses("there is no pin 7");
    assert_eq!(repository.pin_count(), 2);
}

#[test]
fn a_reseed_recovers_from_a_pin_that_miscompiles_and_carries_its_fix() {
    let repository = Repository::seeded();
    repository.set("quirk", "miscompiles-trigger").commit("A fault that nothing shows yet");
    repository.promote();
    repository.set("quirk", "").append(EXTRA, "trigger");
    repository.xtask("bootstrap").refuses("the pin miscompiled stage1");
    repository.xtask("pin reseed --reason recovery").refuses("first stage, commit or stash");
    repository.git("add --all");
    repository.xtask("pin reseed --reason recovery").succeeds();
    assert!(repository.git("show --name-only").contains(EXTRA));
    repository.assert_clean();
    repository.xtask("pin audit").succeeds();
}

#[test]
fn a_reseed_is_no_way_round_the_landing_rule() {
    let repository = Repository::seeded();
    repository.set("intrinsics", "__syscall __blockmove").append(KERNEL, "use __blockmove").git("add --all");
    repository.xtask("pin reseed --reason shortcut").refuses("pin 1 lacks");
}
