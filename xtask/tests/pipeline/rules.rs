//! The landing rule, the mirror rule and the fixed point, as the gate applies them.

use crate::repository::{EXTRA, KERNEL, Repository, SYSTEM};

#[test]
fn an_intrinsic_and_its_use_in_one_commit_is_refused() {
    let repository = Repository::seeded();
    repository
        .set("intrinsics", "__syscall __blockmove")
        .append(KERNEL, "use __blockmove\nuse __blockmove")
        .commit("Both");
    for gate in ["gate", "gate --quick"] {
        repository
            .xtask(gate)
            .refuses("refused by the landing rule: builtin/ uses an intrinsic that pin 1 lacks")
            .says("builtin/kernel/lib.rs(3,5)")
            .says("builtin/kernel/lib.rs(4,5)")
            .says("1. add `__blockmove` to the compiler: compiler/src/tables.rs")
            .says("2. cargo xtask pin promote")
            .says("3. use it: builtin/kernel/lib.rs");
    }
    repository.xtask("bootstrap").refuses("builtin/kernel/lib.rs(3,5)").never_says("builds stage1");
    repository.xtask("pin promote --reason shortcut").refuses("landing rule");
}

#[test]
fn a_use_in_pascal_needs_a_pin_too_but_new_pascal_syntax_does_not() {
    let repository = Repository::seeded();
    repository.set("features", "enums generics").append(SYSTEM, "feature generics").commit("Syntax");
    repository.xtask("gate").succeeds();
    repository.xtask("gate --quick").succeeds();
    repository.set("intrinsics", "__syscall __blockfill").append(SYSTEM, "use __blockfill").commit("Both");
    for gate in ["gate", "gate --quick"] {
        repository.xtask(gate).refuses("pin 1 lacks").says("`__blockfill`").says("builtin/pascal/system.pas(3");
    }
}

#[test]
fn intrinsic_pin_use_is_accepted_and_the_three_squashed_are_refused() {
    let repository = Repository::promoted();
    repository.append(KERNEL, "use __blockmove").commit("Use __blockmove");
    let verdicts = repository.xtask("gate HEAD~3..HEAD").succeeds();
    assert_eq!(verdicts.stdout.matches("accepted").count(), 3);

    repository.git("reset --soft HEAD~3");
    repository.commit("Squashed");
    for gate in ["gate", "gate --quick"] {
        repository.xtask(gate).refuses("a pin commit changes only pins/").says(KERNEL).says("Never squash");
    }
}

#[test]
fn a_rust_feature_needs_a_pin_before_its_use() {
    for (user, place) in [(EXTRA, "compiler/src/extra.rs(2,9)"), (KERNEL, "builtin/kernel/lib.rs(3,9)")] {
        let repository = Repository::seeded();
        repository.set("features", "enums closures").append(user, "feature closures").commit("Both");
        for gate in ["gate", "gate --quick"] {
            repository.xtask(gate).refuses("pin 1 lacks a feature").says("`closures` is not supported").says(place);
        }
    }
}

#[test]
fn a_change_of_code_generation_passes() {
    let repository = Repository::seeded();
    repository.set("codegen", "2").commit("Generate other code");
    repository.xtask("gate").succeeds();
    repository.xtask("bootstrap").succeeds();
    let [stage1, stage2, stage3] = repository.stage_hashes();
    assert!(stage1 != stage2 && stage2 == stage3);
}

#[test]
fn an_intrinsic_is_removed_or_renamed_only_in_the_right_order() {
    let repository = Repository::promoted();
    repository.append(KERNEL, "use __blockmove").commit("Use __blockmove");

    repository.set("intrinsics", "__syscall").commit("Remove it while it is in use");
    repository.xtask("gate").refuses("no longer has an intrinsic").says("`__blockmove`").says("lib.rs(3,5)");
    repository.git("reset --hard HEAD~");
    repository.set("intrinsics", "__syscall __copy").replace(KERNEL, "__blockmove", "__copy").commit("Rename at once");
    repository.xtask("gate").refuses("pin 2 lacks").says("`__copy`");
    repository.git("reset --hard HEAD~");

    repository.replace(KERNEL, "use __blockmove\n", "").commit("Remove the use");
    repository.set("intrinsics", "__syscall").commit("Remove the intrinsic");
    repository.xtask("gate HEAD~2..HEAD").succeeds();
}

#[test]
fn a_helper_changes_only_in_the_right_order() {
    let repository = Repository::seeded();
    let wrong_orders = [
        ("move:v1", "helper move v1", "pin 1 emits calls", "helper `copy` is missing"),
        ("copy:v2", "helper copy v2", "pin 1 emits calls", "helper `copy` has signature"),
        ("move:v1", "helper copy v1", "helper table does not match", "helper `move` is missing"),
    ];
    for (table, definition, cause, detail) in wrong_orders {
        repository.set("helpers", table).replace(KERNEL, "helper copy v1", definition).commit("Out of order");
        repository.xtask("gate").refuses("refused by the mirror rule").says(cause).says(detail);
        repository.git("reset --hard HEAD~");
    }
    repository.set("helpers", "move:v2").append(KERNEL, "helper move v2").commit("Add the new helper");
    repository.promote();
    repository.replace(KERNEL, "helper copy v1\n", "").commit("Delete the old helper");
    repository.xtask("gate HEAD~3..HEAD").succeeds();
}

#[test]
fn stages_that_differ_are_explained() {
    let repository = Repository::seeded();
    repository.set("quirk", "random");
    repository
        .xtask("bootstrap")
        .refuses("stage3 differs from stage2")
        .says("not deterministic")
        .never_says("miscompiled");
    repository.set("quirk", "miscompiles");
    repository.xtask("bootstrap").refuses("stage1 miscompiled stage2").never_says("not deterministic");
}

#[test]
fn only_the_tip_is_put_to_the_witness() {
    let repository = Repository::seeded();
    repository.set("quirk", "differs-under-rustc").commit("Depend on the builder");
    repository.xtask("bootstrap").succeeds().never_says("rustc");
    repository.xtask("gate --no-witness").succeeds().never_says("rustc builds");
    repository.xtask("gate").refuses("the rustc witness disagrees");
    repository.xtask("pin promote --reason test").refuses("the rustc witness disagrees");
    repository.xtask("pin reseed --reason test").refuses("the rustc witness disagrees");
    repository.set("quirk", "").commit("Repair");
    repository.xtask("gate HEAD~2..HEAD").succeeds();
}
