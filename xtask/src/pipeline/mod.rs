//! Takes one source from a pin to its fixed point. Every command that builds the compiler goes through here.

mod difference;
pub mod rules;
pub mod witness;
mod workshop;

use std::collections::BTreeMap;

use anyhow::Result;

pub use workshop::{Compiler, Workshop};

use crate::digest::Digest;
use crate::refusal::refuse;
use crate::target;

/// Runs the three stages from a verified pin, under the landing and mirror rules, and returns stage2.
pub fn from_pin(workshop: &Workshop, pin: &Compiler) -> Result<Compiler> {
    rules::check_builtin_with_pin(workshop, pin)?;
    let stage1 = workshop.stage("stage1", pin, &target::host()).map_err(|error| rules::teach(workshop, pin, error))?;
    rules::check_builtin_with_successor(workshop, Some(pin), &stage1)?;
    fixed_point(workshop, &stage1)
}

/// The same from rustc's build of the source. `old_pin` builds nothing, but still limits what `builtin/` may use.
pub fn from_seed(workshop: &Workshop, old_pin: Option<&Compiler>) -> Result<Compiler> {
    if let Some(old_pin) = old_pin {
        rules::check_builtin_with_failing_pin(workshop, old_pin)?;
    }
    let seed = witness::build(workshop)?;
    rules::check_builtin_with_successor(workshop, old_pin, &seed)?;
    let stage1 = workshop.stage("stage1", &seed, &target::host())?;
    let stage2 = fixed_point(workshop, &stage1)?;
    witness::require_same(workshop, &seed, &stage1, &stage2)?;
    Ok(stage2)
}

/// Never iterates: a compiler that needs a fourth stage to settle has been miscompiled.
fn fixed_point(workshop: &Workshop, stage1: &Compiler) -> Result<Compiler> {
    let stage2 = workshop.stage("stage2", stage1, &target::host())?;
    let stage3 = workshop.stage("stage3", &stage2, &target::host())?;
    if stage2.digest != stage3.digest {
        refuse!(FixedPoint, "{}", difference::explain_stages(workshop, stage1, &stage2, &stage3)?);
    }
    Ok(stage2)
}

/// The source's compiler for `target`, as `stage2` builds it.
pub fn for_target(workshop: &Workshop, stage2: &Compiler, target: &str) -> Result<Compiler> {
    if target == stage2.target { Ok(stage2.clone()) } else { workshop.stage(target, stage2, target) }
}

/// The hashes that a ledger entry records beside the pin's own.
pub fn other_target_hashes(workshop: &Workshop, stage2: &Compiler) -> Result<BTreeMap<String, Digest>> {
    let others = workshop.table(stage2, "targets")?.into_iter().filter(|target| target != target::PINNED);
    others.map(|target| Ok((target.clone(), for_target(workshop, stage2, &target)?.digest))).collect()
}

/// Has the compiler that was cross-built for `host` emit, for each of `outputs`, the bytes that `stage2` emits.
pub fn check_cross_host(workshop: &Workshop, stage2: &Compiler, host: &str, outputs: &[String]) -> Result<()> {
    let cross = for_target(workshop, stage2, host)?;
    for output in outputs {
        let expected = if output == host { cross.clone() } else { for_target(workshop, stage2, output)? };
        let rebuilt = workshop.stage(&format!("{output}-built-on-{host}"), &cross, output)?;
        if rebuilt.digest != expected.digest {
            let functions = difference::describe(&expected, &rebuilt);
            refuse!(FixedPoint, "pinion on {host} does not emit what stage2 does for {output}.\n{functions}");
        }
    }
    Ok(())
}
