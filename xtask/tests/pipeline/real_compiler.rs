//! The landing rule, the mirror rule and a change of code generation, on pinion itself and its real pin.
//!
//! Each test copies the checkout, history and all, and shares its cache. `cargo xtask test --slow` runs them.

use crate::repository::{BEHAVIOUR, KERNEL, Repository, project_file};

const INTRINSICS: &str = "compiler/src/ir/intrinsics.rs";
const HELPERS: &str = "compiler/src/ir/helpers.rs";
const NEW_HELPER: &str = "#[unsafe(no_mangle)]
    pub unsafe extern \"C\" fn kernel_new_fill(to: *mut u8, length: isize, byte: u8) {
        unsafe { block::kernel_fill(to, length, byte) }
    }";
const BEHAVIOUR_TEST: &str = r#"
    mkdir -p target && cd target && echo 'fn main() { println!("{}", vec![6; 7].iter().sum::<i32>()); }' >answer.rs
    "$PINION_UNDER_TEST" answer.rs -o answer && [ "$(./answer)" = 42 ]"#;

/// The project's history up to its newest pin, and then HEAD's tree in one commit. That spares a promotion from gating
/// the commits in between.
fn checkout() -> Repository {
    let mut repository = Repository::empty();
    let cache = std::env::var("PINION_CACHE").unwrap_or(project_file("target/pipeline-cache").display().to_string());
    repository.environment = vec![("PINION_CACHE", cache), ("PROJECT", project_file("").display().to_string())];
    repository.git(r#"fetch --quiet --update-shallow "$PROJECT" HEAD"#);
    repository.git("reset --quiet --hard FETCH_HEAD");
    repository.write(BEHAVIOUR, BEHAVIOUR_TEST);
    repository.git("reset --quiet --soft $(git rev-list -1 --first-parent HEAD -- pins)");
    repository.commit("Catch up");
    repository
}

#[test]
#[ignore = "slow"]
fn an_intrinsic_needs_a_pin_before_its_use() {
    let repository = checkout();
    let add_intrinsic = || {
        let row = r#"row("__sample", &[], Unit, Machine(MachineOp::Pause)), row("__pause","#;
        repository.replace(INTRINSICS, r#"row("__pause","#, row)
    };
    let add_use = || repository.append(KERNEL, "fn never_reached() { unsafe { __sample() } }");
    add_intrinsic();
    add_use().commit("Both");
    let place = format!("{KERNEL}({},", repository.read(KERNEL).lines().count());
    for command in ["gate", "gate --quick", "bootstrap"] {
        repository.xtask(command).refuses("refused by the landing rule").says("`__sample`").says(&place);
    }
    repository.git("reset --hard HEAD~");

    add_intrinsic().commit("Add __sample");
    repository.promote();
    add_use().commit("Use __sample");
    repository.xtask("gate --no-witness HEAD~3..HEAD").succeeds();

    repository.git("reset --soft HEAD~3");
    repository.commit("Squashed");
    repository.xtask("gate").refuses("a pin commit changes only pins/");
}

#[test]
#[ignore = "slow"]
fn a_helper_changes_only_in_the_right_order() {
    let repository = checkout();
    let rename_in_builtin = |name: &str| {
        repository
            .sh(&format!(r"git grep -lw kernel_fill builtin | xargs sed -i 's/\bkernel_fill\b/{name}/g'"))
            .succeeds()
    };
    let point_table_at_new = || repository.replace(HELPERS, r#""kernel_fill""#, r#""kernel_new_fill""#);
    rename_in_builtin("kernel_new_fill");
    point_table_at_new().commit("Rename at once");
    repository.xtask("gate").refuses("refused by the mirror rule").says("helper `kernel_fill` is missing");
    repository.git("reset --hard HEAD~");

    point_table_at_new().append(KERNEL, NEW_HELPER).commit("Add the new helper");
    repository.promote();
    rename_in_builtin("no_longer_a_helper");
    repository.commit("Retire the old helper");
    repository.xtask("gate --no-witness HEAD~3..HEAD").succeeds();
}

#[test]
#[ignore = "slow"]
fn a_change_of_code_generation_passes() {
    let repository = checkout();
    let alignment = "const FUNCTION_ALIGNMENT: u32 = ";
    repository.replace("compiler/src/codegen/emit.rs", alignment, &format!("{alignment}2 * ")).commit("Align further");
    repository.xtask("gate").succeeds();
    repository.xtask("bootstrap").succeeds();
    let [stage1, stage2, stage3] = repository.stage_hashes();
    assert!(stage1 != stage2 && stage2 == stage3);
}

#[test]
#[ignore = "slow"]
fn stage2_works_alone_and_on_any_number_of_threads() {
    let repository = checkout();
    repository.xtask("bootstrap").succeeds();
    let script = r#"
        set -e
        stage2=$PWD/target/bootstrap/stage2/pinion
        for jobs in 1 3; do "$stage2" compiler/src/main.rs -j$jobs -o again && cmp again "$stage2"; done
        mkdir far && cp "$stage2" far && rm -r builtin lib compiler && cd far
        echo 'fn main() { println!("{:?}", "a b".split(char::is_whitespace).collect::<Vec<_>>()); }' >words.rs
        echo 'uses SysUtils; begin WriteLn(IntToHex(255, 4)) end.' >hex.pas
        ./pinion hex.pas -j1 -o alone && ./pinion hex.pas -j3 && cmp hex alone
        ./pinion words.rs && ./words && ./hex"#;
    repository.sh(script).succeeds().says(r#"["a", "b"]"#).says("00FF");
}
