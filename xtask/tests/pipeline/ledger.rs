//! The ledger rules, and the ledger as a file that people and tools handle.

use crate::repository::{KERNEL, LEDGER, PIN, Repository, run};

#[test]
fn a_pin_commit_that_also_changes_source_is_refused() {
    let repository = Repository::promoted();
    repository.append(KERNEL, "comment").git("commit --all --amend");
    repository.xtask("gate").refuses("a pin commit changes only pins/").says(KERNEL);
}

#[test]
fn a_pin_whose_bytes_and_hash_were_both_replaced_is_refused() {
    let repository = Repository::promoted();
    repository.forge_pin().commit("Replace it afterwards");
    repository.xtask("gate --quick").refuses("the hash of pin 2 was replaced");

    repository.git("reset --soft HEAD~ && git commit --amend");
    repository.xtask("gate").refuses("pin 2 is not what pin 1 makes of this source");
    repository.xtask("pin verify").refuses("pin 2 is not what rustc's build of its source emits");
    repository.write("README", "Later.").commit("Bury it");
    repository.xtask("gate --since-pin --quick-below-tip").refuses("pin 2 is not what pin 1 makes");
    repository.xtask("pin audit").refuses("pin 2 is not what pin 1 makes");
}

#[test]
fn a_forged_seed_or_cross_hash_is_refused() {
    let repository = Repository::seeded();
    let cross_hash = repository.hash("target/bootstrap/riscv64-linux/pinion");
    repository.replace(LEDGER, &cross_hash, &"0".repeat(64)).git("commit --all --amend");
    repository.xtask("gate").refuses("for riscv64-linux the result is");
    repository.replace(LEDGER, &"0".repeat(64), &cross_hash).forge_pin().git("commit --all --amend");
    repository.xtask("gate --no-witness").refuses("pin 1 is not what rustc makes of this source");
}

#[test]
fn an_edited_or_deleted_entry_is_refused() {
    let repository = Repository::promoted();
    let first = repository.read(LEDGER).split("[[pin]]").nth(1).map(|entry| format!("[[pin]]{entry}")).unwrap();
    let tamperings: [(&dyn Fn(), &str); 5] = [
        (&|| _ = repository.replace(LEDGER, "\"seed\"", "\"other\""), "the entry of pin 1 was edited"),
        (&|| _ = repository.git("checkout HEAD~ -- pins"), "the entry of pin 2 was deleted"),
        (&|| _ = repository.replace(LEDGER, &first, ""), "pin 2 stands where pin 1 should: an entry was deleted"),
        (&|| _ = repository.git("rm -r pins"), "pins/ledger.toml was deleted"),
        (&|| _ = repository.append(PIN, "# Planted."), "but the ledger says that pin 2 has"),
    ];
    for (tamper, cause) in tamperings {
        tamper();
        repository.commit("Tamper");
        repository.xtask("gate --quick --since-pin").refuses(cause);
        repository.git("reset --hard HEAD~");
    }
}

#[test]
fn two_branches_that_each_promote_are_refused_however_they_are_merged() {
    let repository = Repository::promoted();
    let ours = repository.read(LEDGER);
    repository.git("switch --create rival HEAD~2");
    repository.append(KERNEL, "comment").commit("Rival change");
    repository.promote();
    let rival = repository.read(LEDGER);
    let both = format!("{ours}\n{}", &rival[rival.rfind("[[pin]]").unwrap()..]);
    let renumbered =
        format!("{ours}\n{}", rival[rival.rfind("[[pin]]").unwrap()..].replace("number = 2", "number = 3"));
    repository.git("switch main");
    for resolution in [None, Some(rival), Some(both), Some(renumbered)] {
        repository.sh("git merge rival").exits(1);
        repository.git(&format!("checkout rival -- {PIN}"));
        resolution.iter().for_each(|ledger| _ = repository.write(LEDGER, ledger));
        repository.commit("Merge");
        repository.xtask("gate").refuses("two branches each promoted");
        repository.git("reset --hard HEAD~");
    }
}

#[test]
fn a_pin_made_stale_by_a_rebase_is_refused_with_the_command_that_redoes_it() {
    let repository = Repository::seeded();
    repository.git("switch --create topic");
    repository.set("intrinsics", "__syscall __blockmove").commit("Add __blockmove");
    repository.xtask(r#"pin promote --reason "it's \$(needed)""#).succeeds();
    repository.append(KERNEL, "use __blockmove").commit("Use __blockmove");
    let advance_main = |path| {
        repository.git("switch main");
        repository.write(path, "comment\n").commit("Meanwhile");
        repository.git("rebase main topic");
    };
    advance_main("README");
    repository.xtask("gate main..topic").succeeds();

    advance_main("builtin/kernel/other.rs");
    let refusal = repository.xtask("gate main..topic").refuses("pin 2 is stale");
    let command = refusal.text.lines().find(|line| line.contains("cargo xtask pin promote")).unwrap();
    repository.sh(command).succeeds();
    assert_eq!(repository.git("log --format=%s main..topic"), "Use __blockmove\nPromote pin 2\nAdd __blockmove");
    repository.xtask("gate main..topic").succeeds();
    repository.xtask("pin log").says("\nit's $(needed)\n");
}

#[test]
fn a_ledger_with_crlf_or_a_bom_reads_the_same() {
    let repository = Repository::unseeded();
    repository.xtask("pin reseed --reason 'two\nlines'").succeeds();
    let log = repository.xtask("pin log").succeeds().stdout;
    repository
        .write(LEDGER, format!("\u{feff}{}", repository.read(LEDGER).replace('\n', "\r\n")))
        .commit("Save in Notepad");
    assert_eq!(repository.xtask("pin log").succeeds().stdout, log);
    repository.set("codegen", "2").commit("Change");
    repository.promote();
    repository.xtask("pin audit").succeeds();
}

#[test]
fn a_broken_ledger_gets_its_file_and_line() {
    let repository = Repository::seeded();
    let ledger = repository.read(LEDGER);
    let breakages = [
        ("format = 1", "format = 2", "this is format 2"),
        ("number = 1", "number = one", ""),
        ("kind = \"reseed\"", "kind = \"guess\"", "unknown variant"),
        ("sha256 = \"", "sha256 = \"x", "expected a SHA-256 digest"),
        ("date = ", "data = ", "unknown field"),
    ];
    for (good, bad, message) in breakages {
        let line = 1 + ledger.lines().position(|line| line.starts_with(good)).unwrap();
        repository.write(LEDGER, ledger.replace(good, bad));
        repository.xtask("bootstrap").refuses(&format!("pins/ledger.toml:{line}: {message}"));
    }
}

#[test]
fn a_reason_stays_text() {
    let reason = "--force \"double\" 'single' ''' \"\"\" \\n\n# $(touch planted) `touch planted`\n\n[[pin]]\n  né\t";
    let repository = Repository::seeded();
    repository.set("codegen", "2").commit("Change");
    run(repository.command(r#""$XTASK" pin promote --reason "$REASON""#).env("REASON", reason)).succeeds();
    repository.xtask("pin log").succeeds().says(&format!("\n{reason}\n"));
    assert!(repository.git("log -1 --format=%B").contains(reason.trim_end()));
    repository.assert_clean();
    repository.xtask("gate").succeeds();
    repository.xtask("pin promote --reason ' '").exits(2);
}
