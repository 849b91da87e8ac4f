//! The landing rule and the mirror rule. The compilers find the violations; this file turns them into instructions.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Compiler, Workshop};
use crate::refusal::{Refusal, Rule};
use crate::source::BUILTIN;

const CHECK_RUST: &str = "--check-builtin=rust";
const CHECK_ALL: &str = "--check-builtin";
const PROMOTE: &str = "cargo xtask pin promote --reason TEXT";

/// Each thing that is wrong, with the places that it is wrong in.
type Findings = BTreeMap<String, Vec<String>>;

/// What a compiler's errors say about the rules.
#[derive(Default)]
struct Violations {
    intrinsics: Findings,
    helpers: Findings,
    features: Findings,
}

/// New Pascal syntax needs no pin, so the pin checks only the Rust.
pub fn check_builtin_with_pin(workshop: &Workshop, pin: &Compiler) -> Result<()> {
    workshop.check_builtin(pin, CHECK_RUST).map(drop).map_err(|error| teach(workshop, pin, error))
}

/// For a pin that a reseed replaces: it may be broken, so only what it says about the rules counts.
pub fn check_builtin_with_failing_pin(workshop: &Workshop, pin: &Compiler) -> Result<()> {
    check_builtin_with_pin(workshop, pin)
        .or_else(|error| if build_errors(&error).is_some() { Ok(()) } else { Err(error) })
}

/// All that the pin can say without building anything.
pub fn check_without_stages(workshop: &Workshop, pin: &Compiler) -> Result<()> {
    check_builtin_with_pin(workshop, pin)?;
    workshop.check_compiler(pin).map_err(|error| teach(workshop, pin, error))?;
    let Err(error) = workshop.check_builtin(pin, CHECK_ALL) else { return Ok(()) };
    // Other errors in the Pascal may be syntax that is new to the pin.
    match build_errors(&error).map(Violations::parse) {
        Some(Violations { intrinsics, .. }) => require_none(workshop, pin, &intrinsics),
        None => Err(error),
    }
}

/// Has a compiler that was built from this source check all of `builtin/`, and holds its uses to the pin's table.
pub fn check_builtin_with_successor(workshop: &Workshop, pin: Option<&Compiler>, successor: &Compiler) -> Result<()> {
    let known = pin.map(|pin| workshop.table(pin, "intrinsics")).transpose()?.unwrap_or_default();
    let uses = workshop.check_builtin(successor, CHECK_ALL).map_err(|error| teach_removal(&known, error))?;
    let Some(pin) = pin else { return Ok(()) };
    let mut unknown = Findings::new();
    for row in uses.lines() {
        if let [name, file, line] = row.split('\t').collect::<Vec<_>>()[..]
            && !known.iter().any(|known| known == name)
        {
            add(&mut unknown, format!("`{name}`"), format!("{file}({line})"));
        }
    }
    require_none(workshop, pin, &unknown)
}

fn require_none(workshop: &Workshop, pin: &Compiler, intrinsics: &Findings) -> Result<()> {
    if intrinsics.is_empty() { Ok(()) } else { Err(unknown_intrinsics(workshop, pin, intrinsics)) }
}

/// Restates a failure of the pin as the rule that was broken, if one was.
pub fn teach(workshop: &Workshop, pin: &Compiler, error: anyhow::Error) -> anyhow::Error {
    let Violations { intrinsics, helpers, features } = build_errors(&error).map(Violations::parse).unwrap_or_default();
    let name = &pin.name;
    if !intrinsics.is_empty() {
        unknown_intrinsics(workshop, pin, &intrinsics)
    } else if !helpers.is_empty() {
        Rule::Mirror.refuse(format!(
            "{name} emits calls to these helpers when it builds stage1, so builtin/ has to keep them as they are.\n{}\n\
             Split the change into three commits:\n  \
             1. add the new helper under a new name, and point the compiler's helper table at it; the old one stays\n  \
             2. {PROMOTE}\n  \
             3. delete the old helper",
            list(&helpers)
        ))
    } else if !features.is_empty() {
        let steps = landing_steps(workshop, "support for it", &features);
        Rule::Landing.refuse(format!("{name} lacks a feature that the source uses.\n{}\n{steps}", list(&features)))
    } else {
        error
    }
}

/// Restates a failure of the new compiler, which has dropped something that `builtin/` still relies on.
fn teach_removal(known_to_pin: &[String], error: anyhow::Error) -> anyhow::Error {
    let Violations { mut intrinsics, helpers, .. } = build_errors(&error).map(Violations::parse).unwrap_or_default();
    intrinsics.retain(|name, _| known_to_pin.iter().any(|known| known == name.trim_matches('`')));
    if !intrinsics.is_empty() {
        Rule::Landing.refuse(format!(
            "the compiler no longer has an intrinsic that builtin/ still uses.\n{}\n\
             Remove the uses first, and then the intrinsic. To rename it, split the change into three commits:\n  \
             1. add the new name beside the old\n  \
             2. {PROMOTE}\n  \
             3. move the uses to the new name, and delete the old",
            list(&intrinsics)
        ))
    } else if !helpers.is_empty() {
        Rule::Mirror.refuse(format!(
            "the compiler's helper table does not match builtin/.\n{}\n\
             Add a helper to builtin/ no later than the table names it, and under a new name if its signature changes.",
            list(&helpers)
        ))
    } else {
        error
    }
}

fn unknown_intrinsics(workshop: &Workshop, pin: &Compiler, intrinsics: &Findings) -> anyhow::Error {
    let names = intrinsics.keys().cloned().collect::<Vec<_>>().join(", ");
    let steps = landing_steps(workshop, &names, intrinsics);
    Rule::Landing.refuse(format!("builtin/ uses an intrinsic that {} lacks.\n{}\n{steps}", pin.name, list(intrinsics)))
}

fn landing_steps(workshop: &Workshop, novelty: &str, uses: &Findings) -> String {
    let mut users: Vec<_> = uses.values().flatten().filter_map(|place| place.split('(').next()).collect();
    users.sort();
    users.dedup();
    let provides = |path: &&String| !path.starts_with(BUILTIN) && !users.contains(&path.as_str());
    let providers: Vec<_> = workshop.changed.iter().flatten().filter(provides).map(String::as_str).collect();
    let first = if providers.is_empty() {
        format!("add {novelty} to the compiler, unless that has landed")
    } else {
        format!("add {novelty} to the compiler: {}", providers.join(", "))
    };
    format!("Split the change into three commits:\n  1. {first}\n  2. {PROMOTE}\n  3. use it: {}", users.join(", "))
}

/// The compiler's errors, if that is what the failure consists of.
fn build_errors(error: &anyhow::Error) -> Option<&str> {
    error
        .downcast_ref::<Refusal>()
        .filter(|refusal| refusal.rule == Rule::Build)
        .map(|refusal| refusal.message.as_str())
}

impl Violations {
    fn parse(errors: &str) -> Violations {
        let mut violations = Violations::default();
        for (place, text) in errors.lines().filter_map(|line| line.split_once("Error: ")) {
            let place = place.trim().to_owned();
            if place.contains(' ') {
                continue; // A quoted line of source.
            }
            if let Some(name) = text.strip_prefix("unknown intrinsic `").and_then(|rest| rest.split('`').next()) {
                add(&mut violations.intrinsics, format!("`{name}`"), place);
            } else if text.starts_with("helper `") {
                add(&mut violations.helpers, text.to_owned(), place);
            } else if text.contains("not supported") {
                add(&mut violations.features, text.to_owned(), place);
            }
        }
        violations
    }
}

/// Each target's check reports the code that they share, so places repeat.
fn add(findings: &mut Findings, subject: String, place: String) {
    let places = findings.entry(subject).or_default();
    if place.ends_with(')') && !places.contains(&place) {
        places.push(place);
    }
}

fn list(findings: &Findings) -> String {
    let lines = findings.iter().flat_map(|(subject, places)| {
        [format!("  {subject}")].into_iter().chain(places.iter().map(|place| format!("      {place}")))
    });
    lines.collect::<Vec<_>>().join("\n")
}
