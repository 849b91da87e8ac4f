//! The bootstrap: what it refuses, what it must not depend on, its cache, and other hosts.

use std::fs;
use std::process::Stdio;

use crate::repository::{FOREIGN, KERNEL, LEDGER, PIN, Repository, STAGE2};

#[test]
fn a_wrong_or_missing_pin_is_refused_before_it_runs() {
    let repository = Repository::unseeded();
    repository.xtask("bootstrap").refuses("pin reseed");
    repository.xtask("pin reseed --reason seed").succeeds();
    repository.write(PIN, format!("#!/bin/sh\ntouch '{}/ran'\n", repository.root.display()));
    for command in ["bootstrap", "pin status", "pin verify"] {
        repository.xtask(command).refuses("but the ledger says that pin 1 has");
    }
    assert!(!repository.root.join("ran").exists());
    repository.sh(&format!("rm {PIN}")).succeeds();
    repository.xtask("bootstrap").refuses("pins/pinion-x86_64-linux is missing");
}

#[test]
fn stage2_is_the_same_however_the_source_arrived() {
    let origin = Repository::promoted();
    origin.set("codegen", "2").commit("Change");
    origin.write(".gitattributes", format!("{PIN} binary\n")).commit("Mark the pin as binary");
    origin.xtask("bootstrap").succeeds();
    let expected = origin.hash(STAGE2);
    let clone = r#"git clone --quiet . "$NEW""#;
    let strays = r#"cd "$NEW/builtin/kernel"
        for name in lib.rs~ lib.rs.bak lib.rs.orig .lib.rs.swp '#lib.rs#' ._lib.rs; do echo 'use __stray' >"$name"; done
        ln -s user@host.1 '.#lib.rs'"#;
    let arrivals = [
        ("déjà vu 'quoted' $path", clone.to_owned(), "."),
        ("subdirectory", clone.to_owned(), "builtin/kernel"),
        ("crlf", format!(r#"{clone} --config core.autocrlf=true; grep -q "$(printf '\r')" "$NEW/{KERNEL}""#), "."),
        ("mode", format!(r#"{clone}; chmod -x "$NEW/{PIN}""#), "."),
        ("shallow", r#"git clone --quiet --depth 1 "file://$PWD" "$NEW""#.to_owned(), "."),
        ("archive", r#"mkdir "$NEW"; git archive HEAD | tar -xC "$NEW""#.to_owned(), "."),
        ("strays", format!("{clone}; {strays}"), "."),
    ];
    for (name, script, directory) in arrivals {
        let copy = origin.sibling(name, &script);
        copy.sh(&format!(r#"cd {directory}; "$XTASK" bootstrap"#)).succeeds().says("builds stage2");
        assert_eq!(copy.hash(STAGE2), expected, "{name}");
        if ["crlf", "mode", "strays"].contains(&name) {
            copy.promote();
            assert_eq!(copy.hash(PIN), expected, "{name}");
        }
    }
}

#[test]
fn the_cache_goes_by_content_and_can_be_shared() {
    let repository = Repository::seeded();
    repository.set("codegen", "2").commit("Change");
    repository.xtask("bootstrap").succeeds().says("builds stage3");
    repository.sh(&format!("touch -d tomorrow {KERNEL} {PIN}; rm -r target/bootstrap")).succeeds();
    repository.xtask("bootstrap").succeeds().never_says("builds").says(&repository.hash(STAGE2));
    repository.xtask("bootstrap --fresh").succeeds().never_says("cached");

    let clone = repository.sibling("clone", r#"git clone --quiet . "$NEW""#);
    clone.sh(r#"PINION_CACHE=../origin/target/pipeline-cache "$XTASK" bootstrap"#).succeeds().never_says("builds");

    let before = repository.hash(STAGE2);
    let same_size_and_time =
        "sed -i s/__syscall/__syscalx/ builtin/pascal/system.pas; touch -r .gitignore builtin/pascal/*";
    repository.sh(same_size_and_time).succeeds();
    repository.xtask("bootstrap").refuses("__syscalx");
    assert_eq!(repository.hash(STAGE2), before);
}

#[test]
fn a_damaged_cache_entry_is_rebuilt() {
    let repository = Repository::seeded();
    repository.set("codegen", "2");
    repository.xtask("bootstrap").succeeds();
    let expected = repository.hash(STAGE2);
    let entries = fs::read_dir(repository.root.join("target/pipeline-cache/entries")).unwrap();
    let entries: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    type Damage = fn(Vec<u8>, Vec<u8>) -> Vec<u8>;
    let damages: [Damage; 3] = [
        |own, _| [own, b"# More.".to_vec()].concat(),
        |own, _| own[..own.len() / 2].to_vec(),
        |_, neighbours| neighbours,
    ];
    for damage in damages {
        let contents: Vec<_> = entries.iter().map(|path| fs::read(path).unwrap()).collect();
        for (index, path) in entries.iter().enumerate() {
            fs::write(path, damage(contents[index].clone(), contents[(index + 1) % entries.len()].clone())).unwrap();
        }
        repository.write(STAGE2, "damaged too");
        repository.xtask("bootstrap").succeeds().never_says("cached");
        assert_eq!(repository.hash(STAGE2), expected);
    }
}

#[test]
fn runs_at_once_in_one_clone_all_succeed() {
    let repository = Repository::seeded();
    repository.set("codegen", "2").commit("Change");
    let commands = ["bootstrap --fresh", "bootstrap", "gate", "pin promote --reason one", "pin promote --reason two"];
    let start = |arguments| {
        let mut command = repository.command(&format!(r#"exec "$XTASK" {arguments}"#));
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in commands.map(start) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert_eq!(repository.pin_count(), 2);
    repository.assert_clean();
}

#[test]
fn a_new_pin_needs_no_clean_up() {
    let origin = Repository::seeded();
    let clone = origin.sibling("clone", r#"git clone --quiet . "$NEW""#);
    clone.xtask("bootstrap").succeeds();
    origin.set("intrinsics", "__syscall __blockmove").commit("Add __blockmove");
    origin.promote();
    origin.append(KERNEL, "use __blockmove").commit("Use __blockmove");
    origin.xtask("bootstrap").succeeds();
    clone.git("pull --quiet");
    clone.xtask("bootstrap").succeeds().says("pin 2");
    assert_eq!(clone.hash(STAGE2), origin.hash(STAGE2));
}

#[test]
fn a_cross_built_compiler_has_to_rebuild_itself() {
    let repository = Repository::seeded();
    repository
        .xtask("bootstrap --target riscv64 --every-output")
        .succeeds()
        .says("x86_64-linux-built-on-riscv64-linux");
    assert!(repository.read(LEDGER).contains(&repository.hash(&format!("target/bootstrap/{FOREIGN}/pinion"))));
    repository.xtask("bootstrap --target vax").refuses("pinion has no target vax-linux");
    repository.set("quirk", "differs-when-emulated");
    repository.xtask(&format!("bootstrap --target {FOREIGN}")).refuses("does not emit what stage2 does");
}

#[test]
fn a_foreign_host_derives_its_pin_and_promotes_for_everyone() {
    let origin = Repository::promoted();
    origin.set("codegen", "2").commit("Change");
    origin.xtask(&format!("bootstrap --target {FOREIGN}")).succeeds();
    let mut foreign = origin.sibling("foreign", r#"git clone --quiet . "$NEW""#);
    foreign.environment.push(("PINION_HOST", FOREIGN.to_owned()));
    foreign.xtask("bootstrap").succeeds().says("rustc's build builds pin 2");
    assert_eq!(foreign.hash(STAGE2), origin.hash(&format!("target/bootstrap/{FOREIGN}/pinion")));
    foreign.promote();
    assert_eq!(foreign.hash(PIN), origin.hash(STAGE2));
    foreign.xtask("pin audit").succeeds();

    foreign.replace(LEDGER, &foreign.hash(STAGE2), &"0".repeat(64));
    foreign.xtask("bootstrap").refuses("derived with rustc, has SHA-256");
}
