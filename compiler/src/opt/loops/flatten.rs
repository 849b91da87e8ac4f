//! Replaces a loop of a few constant trips by that many copies of its body. Needs `promote` afterwards.

use super::counted::Counted;
use super::{Nest, condition_of};
use crate::ir::cfg::cold_blocks;
use crate::ir::{BinaryOp, Block, BlockId, Builder, Function, Op, Value};
use crate::opt::context::Context;
use crate::opt::duplicate::Duplicator;
use crate::support::Map;

const MAX_INSTS: usize = 160;
/// For a loop whose copies shed work: their indices into a small array are constant, or their values need no passing on.
const MAX_SHEDDING_INSTS: usize = 800;
const MAX_SMALL_ARRAY_BYTES: u64 = 128;
const MAX_TRIPS: usize = 24;
/// For a loop with branches inside. Each copy has its own, which the counter may decide or the CPU learn.
const MAX_BRANCHING_INSTS: usize = 320;
const MAX_BRANCHING_TRIPS: usize = 9;

pub fn run(_: &Context, function: &mut Function) -> bool {
    let repeats_to_constant = |(id, block): (BlockId, &Block)| {
        block.edges.iter().any(|edge| edge.target <= id)
            && condition_of(function, (id, 0)).is_some_and(|(_, _, bound)| function.as_constant(bound).is_some())
    };
    if !function.blocks.iter().any(repeats_to_constant) {
        return false;
    }
    let (nest, cold) = (Nest::of(function), cold_blocks(function));
    let mut chosen = Vec::new();
    for (id, counted) in nest.plain_counted_loops(function, &cold) {
        let blocks = &nest.own_blocks[id];
        chosen.extend(repeats(function, &counted, blocks).map(|repeats| (counted, blocks, repeats)));
    }
    if chosen.is_empty() {
        return false;
    }
    let mut duplicator = None;
    for (counted, blocks, repeats) in chosen {
        if blocks.len() == 1 {
            copy_in_line(function, &counted, repeats);
        } else {
            copy_blocks(function, &counted, blocks, repeats, duplicator.get_or_insert_with(Duplicator::default));
        }
        // The original does the last trip.
        function.blocks[counted.latch].keep_only_edge(1 - counted.back_edge);
    }
    match duplicator {
        Some(duplicator) => duplicator.finish(function),
        None => function.sort_blocks(),
    }
    true
}

/// How many copies the loop needs, if they are worth their size.
fn repeats(function: &Function, counted: &Counted, blocks: &[BlockId]) -> Option<u64> {
    let insts = || blocks.iter().flat_map(|&block| &function.blocks[block].insts);
    let (budget, trips) = match blocks.len() {
        1 if sheds_work(function, counted) => (MAX_SHEDDING_INSTS, MAX_TRIPS),
        1 => (MAX_INSTS, MAX_TRIPS),
        _ => (MAX_BRANCHING_INSTS, MAX_BRANCHING_TRIPS),
    };
    let has_call = insts().any(|&inst| matches!(function.op(inst), Op::Call(..)));
    let size = insts().count() + blocks.len() - 1;
    counted.constant_repeats(function, trips.min(budget / size) as u64).filter(|_| !has_call)
}

fn sheds_work(function: &Function, counted: &Counted) -> bool {
    let indexes_small_array = |&inst: &Value| match function.op(inst) {
        Op::Binary(BinaryOp::PointerAdd, base, _) => {
            matches!(function.op(base), Op::SlotAddress(slot) if function.slots[slot].size <= MAX_SMALL_ARRAY_BYTES)
        }
        _ => false,
    };
    counted.passed_on(function) > 1 || function.blocks[counted.header].insts.iter().any(indexes_small_array)
}

fn copy_in_line(function: &mut Function, counted: &Counted, repeats: u64) {
    let mut arguments = function.blocks[counted.preheader].edges[0].args.clone();
    Builder::append(function, counted.preheader, |builder| {
        for _ in 0..repeats {
            arguments = counted.copy_trip(builder, &arguments, &Map::new());
        }
    });
    function.blocks[counted.preheader].edges[0].args = arguments;
}

fn copy_blocks(
    function: &mut Function,
    counted: &Counted,
    blocks: &[BlockId],
    repeats: u64,
    duplicator: &mut Duplicator,
) {
    let mut way_in = counted.preheader;
    for _ in 0..repeats {
        let copies = duplicator.duplicate_all(function, blocks);
        function.blocks[way_in].edges[0].target = copies[&counted.header];
        way_in = copies[&counted.latch];
        function.blocks[way_in].keep_only_edge(counted.back_edge);
        function.blocks[way_in].edges[0].target = counted.header;
    }
}
