//! Explains why two builds of the compiler that should be identical are not.

use std::collections::BTreeMap;

use anyhow::Result;
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use super::{Compiler, Workshop, witness};
use crate::progress;

const FUNCTIONS_SHOWN: usize = 8;
/// A race may need more than one more try to show itself.
const REPETITIONS: usize = 2;

pub fn explain_stages(workshop: &Workshop, stage1: &Compiler, stage2: &Compiler, stage3: &Compiler) -> Result<String> {
    let cause = match irreproducibility(workshop, stage1, stage2)? {
        Some(cause) => cause,
        None => {
            irreproducibility(workshop, stage2, stage3)?.unwrap_or_else(|| miscompilation(workshop, stage2, stage3))
        }
    };
    Ok(format!("stage3 differs from stage2.\n{}\n{cause}", describe(stage2, stage3)))
}

/// Has `builder` make `output` again, and reports it if the bytes change.
pub fn irreproducibility(workshop: &Workshop, builder: &Compiler, output: &Compiler) -> Result<Option<String>> {
    let _progress = progress::step(format!("{} builds {} again, to see whether it repeats", builder.name, output.name));
    for _ in 0..REPETITIONS {
        if *workshop.compile(builder, &output.target)? != *output.bytes {
            return Ok(Some(format!(
                "The compiler is not deterministic: {} made different bytes of the same source on another run. \
                 Look for an order that depends on threads, addresses or hashing, and for uninitialised memory.",
                builder.name
            )));
        }
    }
    Ok(None)
}

/// Stage1 and stage2 have one source but behave differently. The witness shows which of them is right.
fn miscompilation(workshop: &Workshop, stage2: &Compiler, stage3: &Compiler) -> String {
    let reference = witness::build(workshop).and_then(|witness| workshop.stage("witness", &witness, &stage2.target));
    let culprit = match reference {
        Ok(reference) if reference.digest == stage2.digest => {
            "rustc's build agrees with stage1, so stage1 miscompiled stage2: the fault is in this source."
        }
        Ok(reference) if reference.digest == stage3.digest => {
            "rustc's build agrees with stage2, so the pin miscompiled stage1: see `cargo xtask pin rollback` and `reseed`."
        }
        Ok(_) => "rustc's build agrees with neither, so both may be miscompiled.",
        Err(_) => "rustc's build, which would tell which, is not to be had.",
    };
    format!("Each stage repeats its own output, so a compiler miscompiled its successor.\n{culprit}")
}

/// Names the first functions that differ, or else the first byte.
pub fn describe(first: &Compiler, second: &Compiler) -> String {
    let (first, second) = (&*first.bytes, &*second.bytes);
    let names = differing_functions(first, second).unwrap_or_default();
    if names.is_empty() {
        let offset = first.iter().zip(second).take_while(|(left, right)| left == right).count();
        return format!("They first differ at byte {offset}, outside any function.");
    }
    let shown: Vec<_> = names.iter().take(FUNCTIONS_SHOWN).map(|name| format!("    {name}")).collect();
    format!("The first differing functions, of {}:\n{}", names.len(), shown.join("\n"))
}

/// One function that changes size moves the rest, and so changes every call across it. Those are not causes, so
/// functions that differ only in content count only when no size differs.
fn differing_functions<'a>(first: &'a [u8], second: &'a [u8]) -> Option<Vec<&'a str>> {
    let (first, second) = (functions(first)?, functions(second)?);
    let differing = |same: fn(&[u8], &[u8]) -> bool| {
        let mut names = unmatched(&first, &second, same);
        let only_in_second = unmatched(&second, &first, same).into_iter().filter(|name| !names.contains(name));
        names.extend(only_in_second.collect::<Vec<_>>());
        names
    };
    let resized = differing(|left, right| left.len() == right.len());
    Some(if resized.is_empty() { differing(|left, right| left == right) } else { resized })
}

type Function<'a> = (&'a str, &'a [u8]);

/// The functions of `these` for which `those` has none of that name with the `same` code.
fn unmatched<'a>(these: &[Function<'a>], those: &[Function], same: fn(&[u8], &[u8]) -> bool) -> Vec<&'a str> {
    let mut by_name: BTreeMap<&str, Vec<&[u8]>> = BTreeMap::new();
    for (name, code) in those {
        by_name.entry(name).or_default().push(code);
    }
    let is_matched = |(name, code): &Function| by_name.get(name).into_iter().flatten().any(|other| same(code, other));
    these.iter().filter(|function| !is_matched(function)).map(|(name, _)| *name).collect()
}

/// In address order.
fn functions(executable: &[u8]) -> Option<Vec<Function<'_>>> {
    let file = object::File::parse(executable).ok()?;
    let mut symbols: Vec<_> = file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text).collect();
    symbols.sort_by_key(|symbol| symbol.address());
    let functions = symbols.iter().filter_map(|symbol| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        Some((symbol.name().ok()?, section.data_range(symbol.address(), symbol.size()).ok()??))
    });
    Some(functions.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn executable(middle: &str) -> Compiler {
        let directory = tempfile::tempdir().unwrap();
        let source = format!(
            "#![no_std] #![no_main] #[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}
             #[unsafe(no_mangle)] extern \"C\" fn _start() -> u32 {{ middle(1) ^ zenith(2) }}
             #[unsafe(no_mangle)] extern \"C\" fn middle(n: u32) -> u32 {{ {middle} }}
             #[unsafe(no_mangle)] extern \"C\" fn zenith(n: u32) -> u32 {{ n }}"
        );
        let rustc =
            duct::cmd!("rustc", "-", "--edition=2024", "-Cpanic=abort", "-Clink-arg=-nostdlib", "-o", "program");
        rustc.dir(directory.path()).stdin_bytes(source).run().unwrap();
        Compiler::new("stage", "host", std::fs::read(directory.path().join("program")).unwrap())
    }

    #[test]
    fn names_the_function_that_changed_and_not_those_that_it_moved() {
        let original = executable("n ^ 3");
        for changed in ["n ^ 5", "zenith(n) ^ zenith(3) ^ zenith(4) ^ zenith(5)"] {
            assert_eq!(describe(&original, &executable(changed)), "The first differing functions, of 1:\n    middle");
        }
    }
}
