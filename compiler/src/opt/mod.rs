//! The optimiser: the tables of passes, and the loop that runs them.
//!
//! It works in two rounds. The first takes callees before callers, and inlines. The second takes only the functions
//! that are left, knows the whole program, and ends with what a back end needs.

mod alias;
mod constant_arguments;
mod context;
mod copier;
mod counts;
mod dead_code;
mod dead_stores;
mod divide;
mod duplicate;
mod expand_blocks;
mod facts;
mod globals;
mod inline;
mod loops;
mod pairs;
mod promote;
mod range_tests;
mod ranges;
mod reassociate;
mod roots;
mod schedule;
mod selects;
mod simplify;
mod sink_stores;
mod split_slots;
mod tail_recursion;
mod thread_jumps;
mod tidy_flow;
mod twin_params;

use crate::ir::{Function, Module, helpers, text, verify};
use crate::session::Session;
use crate::support::map_in_parallel;
use context::Context;

/// Returns whether it changed anything.
type PassFn = fn(cx: &Context, function: &mut Function) -> bool;

enum Step {
    Run(&'static str, PassFn),
    /// Runs the steps only if the pass changed something.
    Then(&'static str, PassFn, &'static [Step]),
    /// Runs the steps, and again while the last of them changes something, up to this many times.
    Repeat(usize, &'static [Step]),
}
use Step::{Repeat, Run, Then};

const SIMPLIFY: Step = Run("simplify", simplify::run);
const DEAD_CODE: Step = Run("dead-code", dead_code::run);
const TIDY_FLOW: Step = Run("tidy-flow", tidy_flow::run);
const SPLIT_SLOTS: Step = Run("split-slots", split_slots::run);
const PROMOTE: Step = Run("promote", promote::run);
const UNROLL_BLOCKS: Step = Run("unroll-blocks", expand_blocks::unroll_small);
const CALL_KERNEL: Step =
    Repeat(1, &[Run("unroll-bitwise", expand_blocks::unroll_bitwise), Run("call-kernel", expand_blocks::call_kernel)]);
const EXPAND_COUNTS: Step = Run("expand-counts", counts::expand);

/// Each promotion can turn a pointer that was kept in memory into a slot's address, and so allow another.
const SCALARS: Step = Repeat(4, &[SPLIT_SLOTS, PROMOTE]);
const CLEAN_UP: Step = Repeat(1, &[SIMPLIFY, DEAD_CODE, TIDY_FLOW]);
const THREAD_JUMPS: Step = Repeat(3, &[Then("thread-jumps", thread_jumps::run, &[PROMOTE, CLEAN_UP])]);

const BOTTOM_UP: &[Step] = &[
    // Pairs cancel only once both name the same value, and are no longer visible once inlined.
    Then("has-counts", counts::are_present, &[SCALARS, CLEAN_UP, Run("cancel-counts", counts::cancel), EXPAND_COUNTS]),
    Run("inline", inline::run),
    SCALARS,
    CLEAN_UP,
    // Folding makes calls direct, and offsets constant.
    Repeat(2, &[Then("inline", inline::run, &[SCALARS, CLEAN_UP])]),
    SPLIT_SLOTS,
    Then("promote", promote::run, &[SCALARS, CLEAN_UP]),
    THREAD_JUMPS,
    Then("dead-stores", dead_stores::run, &[DEAD_CODE]),
    Then("tail-recursion", tail_recursion::run, &[CLEAN_UP]),
];

const LOOPS: &[Step] = &[
    Then("step-before-test", loops::rotate::step_before_test, &[TIDY_FLOW]),
    Then("rotate", loops::rotate::run, &[PROMOTE, CLEAN_UP]),
    Then("hoist", loops::hoist::run, &[PROMOTE, CLEAN_UP]),
    Then("twin-params", twin_params::run, &[CLEAN_UP]),
    Repeat(2, &[Then("flatten", loops::flatten::run, &[PROMOTE, CLEAN_UP, SCALARS, CLEAN_UP])]),
    Then("widen", loops::widen::run, &[CLEAN_UP]),
    Then("checks", loops::checks::run, &[PROMOTE, CLEAN_UP, Then("hoist", loops::hoist::run, &[PROMOTE, CLEAN_UP])]),
    Then(
        "unroll",
        loops::unroll::run,
        &[CLEAN_UP, Run("divide", divide::run), Then("hoist", loops::hoist::run, &[PROMOTE])],
    ),
];

const WHOLE_PROGRAM: &[Step] = &[
    Then("localise", globals::localise, &[SCALARS]),
    Run("inline-itself", inline::into_itself),
    UNROLL_BLOCKS,
    CLEAN_UP,
    Then("range-tests", range_tests::run, &[SIMPLIFY, DEAD_CODE]),
    Then("sink-stores", sink_stores::run, &[DEAD_CODE, TIDY_FLOW]),
    // Before the loops, so that what is invariant in a reciprocal can move.
    Then("divide", divide::run, &[SIMPLIFY]),
    // After threading, which needs the branches.
    Repeat(2, &[Then("selects", selects::run, &[TIDY_FLOW, SIMPLIFY])]),
    Then("has-loops", loops::are_present, LOOPS),
    Then("pairs", pairs::run, &[SIMPLIFY, DEAD_CODE, Then("hoist", loops::hoist::run, &[PROMOTE])]),
    Then("reassociate", reassociate::run, &[DEAD_CODE, Then("hoist", loops::hoist::run, &[PROMOTE])]),
    Then("clear-roots", roots::clear_on_entry, &[UNROLL_BLOCKS]),
    Run("dead-stores", dead_stores::run),
    DEAD_CODE,
    TIDY_FLOW,
    // Last, since a call hides which bytes it touches.
    UNROLL_BLOCKS,
    CALL_KERNEL,
];

const UNOPTIMISED: &[Step] = &[EXPAND_COUNTS, UNROLL_BLOCKS, CALL_KERNEL];

pub fn optimise(session: &Session, module: &mut Module) {
    let options = &session.options;
    let roots: Vec<_> = helpers::ALL.iter().map(|helper| helper.symbol(module)).collect();
    let mut facts = facts::Facts::new(module);
    if options.opt_level > 0 {
        schedule::callees_first(options, module, &roots, &mut facts, |cx, function| run_all(cx, function, BOTTOM_UP));
    }
    let reached = module.reachable(&roots);
    // Most functions have been inlined wherever they were called, and their memory can serve the second round.
    for symbol in module.symbols.ids().filter(|&symbol| !reached.contains(symbol)) {
        module.bodies[symbol] = None;
    }
    if options.opt_level > 0 {
        globals::study(options, module, &roots, &reached, &mut facts);
    }

    let steps = if options.opt_level > 0 { WHOLE_PROGRAM } else { UNOPTIMISED };
    let bodies = reached.iter().filter_map(|symbol| module.bodies[symbol].take()).collect();
    let cx = Context { options, module, facts: &facts, callees: None };
    let finished = map_in_parallel(options.jobs, bodies, |mut function: Function| {
        run_all(&cx, &mut function, steps);
        function
    });
    for function in finished {
        module.define_function(function);
    }
}

fn run_all(cx: &Context, function: &mut Function, steps: &[Step]) {
    check(cx, function, "the previous phase");
    run_steps(cx, function, steps);
    // A debugger finds variables by the numbers of their slots.
    if cx.options.opt_level > 0 || !cx.options.debug_info {
        *function = copier::compacted(function);
    }
}

/// Returns whether the last step changed anything.
fn run_steps(cx: &Context, function: &mut Function, steps: &[Step]) -> bool {
    let mut changed = false;
    for step in steps {
        changed = match *step {
            Run(name, pass) => run_pass(cx, function, name, pass),
            Then(name, pass, next) => {
                let changed = run_pass(cx, function, name, pass);
                if changed {
                    run_steps(cx, function, next);
                }
                changed
            }
            Repeat(limit, steps) => (0..limit).take_while(|_| run_steps(cx, function, steps)).count() > 0,
        };
    }
    changed
}

fn run_pass(cx: &Context, function: &mut Function, name: &str, pass: PassFn) -> bool {
    let changed = pass(cx, function);
    if changed {
        check(cx, function, name);
    }
    changed
}

fn check(cx: &Context, function: &Function, culprit: &str) {
    if cx.options.verify
        && let Err(fault) = verify::verify(cx.module, function)
    {
        panic!("after {culprit}, {}\n{}", fault.message, text::print_function(cx.module, function));
    }
}
