//! Turns a branch whose arms only compute a value or two, cheaply and without trapping, into selections.

use super::context::Context;
use crate::ir::cfg::Predecessors;
use crate::ir::{BinaryOp, BlockId, Builder, Cond, Edge, Effects, Exit, Function, Op, Value};

/// In both arms together.
const MAX_SPECULATED_INSTS: usize = 4;
const MAX_SELECTS: usize = 3;

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let predecessors = Predecessors::of(function);
    let mut changed = false;
    // Last block first, so that a chain of `else if` collapses from its end.
    for id in function.blocks.ids().rev() {
        let Exit::Branch(condition) = function.blocks[id].exit else { continue };
        let arms = [0, 1].map(|edge| arm(cx, function, &predecessors, function.blocks[id].edges[edge].target));
        let onward = |edge: usize, arm: Option<BlockId>| match arm {
            Some(arm) => &function.blocks[arm].edges[0],
            None => &function.blocks[id].edges[edge],
        };
        let choices = [arms, [arms[0], None], [None, arms[1]], [None, None]];
        let Some(arms) = choices.into_iter().find(|arms| onward(0, arms[0]).target == onward(1, arms[1]).target) else {
            continue;
        };
        let (then, otherwise) = (onward(0, arms[0]).clone(), onward(1, arms[1]).clone());
        let moved: Vec<Value> =
            arms.iter().flatten().flat_map(|&arm| function.blocks[arm].insts.iter().copied()).collect();
        let differing: Vec<(Value, Value)> =
            then.args.iter().copied().zip(otherwise.args.iter().copied()).filter(|(a, b)| a != b).collect();
        let is_cheap = |&(a, b): &(Value, Value)| {
            is_cheap_to_select(function, condition, a, b) && !tracks_best_index(function, condition, a, b)
        };
        if moved.len() > MAX_SPECULATED_INSTS || differing.len() > MAX_SELECTS || !differing.iter().all(is_cheap) {
            continue;
        }
        function.blocks[id].insts.extend(moved);
        let args = Builder::append(function, id, |builder| {
            let select = |(&a, &b): (&Value, &Value)| if a == b { a } else { builder.select(condition, a, b) };
            then.args.iter().zip(&otherwise.args).map(select).collect()
        });
        function.blocks[id].set_jump(Edge { target: then.target, args });
        changed = true;
    }
    if changed {
        function.sort_blocks();
    }
    changed
}

/// The block, if running it regardless of the branch costs little and changes nothing.
fn arm(cx: &Context, function: &Function, predecessors: &Predecessors, id: BlockId) -> Option<BlockId> {
    let block = &function.blocks[id];
    let is_harmless = |&inst: &Value| match function.op(inst) {
        Op::Binary(op, ..) if op.is_division() || matches!(op, BinaryOp::MulHighSigned | BinaryOp::MulHighUnsigned) => {
            false
        }
        op @ (Op::Unary(..) | Op::Binary(..) | Op::Compare(..) | Op::Select(..)) => {
            cx.effects(function, inst) == Effects::NONE && !op.depends_on_float_mode()
        }
        _ => false,
    };
    let is_arm = predecessors.get(id).len() == 1 && block.params.is_empty() && block.exit == Exit::Jump && !block.cold;
    (is_arm && block.insts.len() <= MAX_SPECULATED_INSTS && block.insts.iter().all(is_harmless)).then_some(id)
}

/// Among floats, only a minimum or a maximum needs no branch on every target.
fn is_cheap_to_select(function: &Function, condition: Value, a: Value, b: Value) -> bool {
    match function.op(condition) {
        _ if function.ty(a).is_int() => true,
        Op::Compare(Cond::FloatLt | Cond::FloatGt, x, y) => (x, y) == (a, b) || (x, y) == (b, a),
        _ => false,
    }
}

/// As in `if A[I] < A[Best] then Best := I`. That seldom holds, and a selection would have each load wait for the last.
fn tracks_best_index(function: &Function, condition: Value, a: Value, b: Value) -> bool {
    let Op::Compare(_, x, y) = function.op(condition) else { return false };
    let is_loaded_by = |loaded: Value, index: Value| match function.op(loaded) {
        Op::Load(_, address) => function.op(index) == Op::Param && depends_on(function, address.base, index, 4),
        _ => false,
    };
    (is_loaded_by(x, a) && is_loaded_by(y, b)) || (is_loaded_by(x, b) && is_loaded_by(y, a))
}

fn depends_on(function: &Function, value: Value, source: Value, depth: u32) -> bool {
    let mut depends = value == source;
    if depth > 0 {
        function.for_each_operand(value, |operand| depends |= depends_on(function, operand, source, depth - 1));
    }
    depends
}
