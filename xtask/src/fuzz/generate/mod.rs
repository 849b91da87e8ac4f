//! Writes random Pascal programs whose output the language defines, as [drafts](super::draft).
//!
//! What keeps them defined:
//! - An expression neither writes nor raises, so the order of evaluation does not show.
//! - Every variable is initialised, every index is in range, and a pointer never outlives its target.
//! - Every loop has a bound, and a routine calls only earlier ones, or itself with less fuel.
//! - A float variable stays within ±4096, so no expression overflows or makes a NaN.
//! - Nothing shows byte order, padding or an address.

mod expressions;
mod kernels;
mod loops;
mod places;
mod routines;
mod statements;
mod types;

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::draft::{Tag, part};
use routines::{Frame, Routine};
use types::{Type, TypeId};

const PRELUDE: &str = include_str!("prelude.pas");
/// Leaves each program this many tags.
const TAGS_PER_PROGRAM: u64 = 1 << 20;

/// One source file that runs the program of each seed in turn, and prints a line for each.
pub fn batch(seeds: &[u64]) -> String {
    let (mut declarations, mut calls) = (String::new(), String::new());
    for (index, &seed) in seeds.iter().enumerate() {
        let tag = index as u64 * TAGS_PER_PROGRAM;
        let (text, entry) = Generator::new(seed, tag).program();
        declarations += &part(tag, "", &text);
        calls += &part(tag, "", &format!("Hash := 0; {entry}; WriteLn('{seed} ', Hash);\n"));
    }
    format!("{PRELUDE}{declarations}begin\nOne := ParamCount + 1;\n{calls}end.\n")
}

struct Generator {
    random: Rng,
    seed: u64,
    first_tag: Tag,
    last_tag: Tag,
    types: Vec<Type>,
    /// What is in scope, outermost first.
    variables: Vec<Variable>,
    routines: Vec<Routine>,
    frame: Frame,
    focus: Focus,
    /// A global `PLongInt` that may be nil.
    risky: String,
}

/// What a program does far more often than others do. A fault that needs several things to meet shows up sooner so.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Nothing,
    Arrays,
    Texts,
    Faults,
    Overlays,
    Loops,
}

const FOCUSES: [Focus; 6] = [Focus::Nothing, Focus::Arrays, Focus::Texts, Focus::Faults, Focus::Overlays, Focus::Loops];

#[derive(Clone)]
struct Variable {
    name: String,
    ty: TypeId,
    /// How many routines enclose it: none, for a global.
    level: usize,
    is_writable: bool,
    /// For a loop's counter, the values that it can take.
    range: Option<RangeInclusive<i128>>,
}

impl Generator {
    fn new(seed: u64, tag: Tag) -> Generator {
        Generator {
            random: Rng::with_seed(seed),
            seed,
            first_tag: tag,
            last_tag: tag,
            types: types::predeclared(),
            variables: Vec::new(),
            routines: Vec::new(),
            frame: Frame::default(),
            focus: FOCUSES[seed as usize % FOCUSES.len()],
            risky: format!("risky_{seed}"),
        }
    }

    fn tag(&mut self) -> Tag {
        self.last_tag += 1;
        self.last_tag
    }

    /// Unlike any other in the batch.
    fn name(&mut self, prefix: &str) -> String {
        format!("{prefix}{}_{}", self.tag() - self.first_tag, self.seed)
    }

    fn optional(&mut self, text: &str) -> String {
        self.replaceable("", text)
    }

    fn replaceable(&mut self, substitute: &str, text: &str) -> String {
        part(self.tag(), substitute, text)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.random.usize(..count) == 0
    }

    /// True half of the time in a program with this focus, and never in others.
    fn dwells_on(&mut self, focus: Focus) -> bool {
        self.focus == focus && self.random.bool()
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn pick_any<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.pick(choices))
    }
}
