//! Release archives.

use crate::repository::{KERNEL, Repository, STAGE2};

#[test]
fn archives_are_reproducible_and_the_source_one_bootstraps() {
    let origin = Repository::promoted();
    origin.write("README.md", "Read me.").set("codegen", "2").commit("Change");
    origin.xtask("bootstrap").succeeds();
    origin.append(KERNEL, "uncommitted").xtask("dist").succeeds();
    origin.sh("cd target/dist; sha256sum --check SHA256SUMS").succeeds().says("-riscv64-linux.tar.gz: OK");

    let clone = origin.sibling("clone", r#"git clone --quiet . "$NEW"; git -C "$NEW" config core.autocrlf true"#);
    clone.sh(r#"umask 077; TZ=Asia/Tokyo "$XTASK" dist"#).succeeds();
    assert_eq!(clone.read("target/dist/SHA256SUMS"), origin.read("target/dist/SHA256SUMS"));

    let unpack = |name| {
        origin.sibling(
            name,
            &format!(r#"mkdir "$NEW"; tar --strip-components=1 -C "$NEW" -xf target/dist/*-{name}.tar.gz"#),
        )
    };
    let (source, binary) = (unpack("source"), unpack("x86_64-linux"));
    source.xtask("bootstrap").succeeds();
    assert_eq!([source.hash(STAGE2), binary.hash("pinion")], [origin.hash(STAGE2), origin.hash(STAGE2)]);
    binary.sh("cat README.md; ./pinion --print intrinsics").succeeds().says("Read me.").says("__blockmove");
}
