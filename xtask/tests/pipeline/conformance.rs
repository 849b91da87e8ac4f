//! How `conformance` scores a compiler, and how its list of known failures ratchets.

use crate::repository::Repository;

/// Each test is a shell script that says what compiling it does. `$out` is the executable to write.
const COMPILER: &str = r#"#!/bin/sh
for argument; do case $argument in -o*) out=${argument#-o} ;; esac; done
program() { printf '#!/bin/sh\n%s\n' "$1" >"$out"; chmod +x "$out"; }
. "$argument"
"#;
/// The name, the row's kind, exit code and digest, and the script. The digest is that of "yes\n".
const TESTS: [(&str, &str, &str); 8] = [
    ("passes", "run\t3\t-\tcore\t5040625b1fb6", "# { %FILES=data }\nprogram 'cat data; exit 3'"),
    ("misprints", "run\t0\t-\tcore\t5040625b1fb6", "program 'echo no'"),
    ("halts", "run\t0\t-\tcore\t-", "program 'exit 1'"),
    ("crashes", "norun\t0\t-\tcore\t-", "exit 70"),
    ("is-refused", "norun\t0\t-\tother\t-", "echo 'a.pp(1,2) Error: no'; exit 1"),
    ("is-rejected", "reject\t1\t-\tother\t-", "echo 'a.pp(1,2) Error: no' >&2; exit 1"),
    ("is-excused", "reject\t1\t-\tother\t-", "echo 'a.pp(1,2) Error: it is not supported'; exit 1"),
    ("is-accepted", "reject\t1\t-\tother\t-", ""),
];

#[test]
fn conformance_names_each_outcome_and_its_known_failures_only_shrink() {
    let mut repository = Repository::unseeded();
    repository.environment.push(("PINION_FPC_SUITE", "suite".to_owned()));
    repository
        .write("compile", COMPILER)
        .write("suite/tests/data", "yes\n")
        .sh("chmod +x compile; mkdir suite/packages");
    repository.write("conformance/suite.tsv", TESTS.map(|(name, row, _)| format!("{name}.pp\t{row}\n")).concat());
    for (name, _, script) in TESTS {
        repository.write(&format!("suite/tests/{name}.pp"), script);
    }
    let score = |arguments| repository.xtask(&format!("conformance --compiler compile {arguments}"));
    score("").refuses("pass 2, refused 2, WRONG 2, CRASH 1, accepted 1").says("1/5 (20.0%)  1/3 (33.3%)");
    score("--tag other").refuses("pass 1, refused 2, WRONG 0");
    score("passes").succeeds();
    score("--tag core --update").refuses("a run of the whole suite");

    score("--update").succeeds();
    score("").succeeds();
    repository.write("suite/tests/halts.pp", "program true");
    score("").refuses("now pass");
    repository.write("suite/tests/passes.pp", "exit 70");
    score("--update").refuses("passes.pp\tCRASH");
    let known = repository.read(&format!("conformance/known-failures/{}-linux.txt", std::env::consts::ARCH));
    assert_eq!(known, "crashes.pp\nis-accepted.pp\nis-excused.pp\nis-refused.pp\nmisprints.pp\n");
}
