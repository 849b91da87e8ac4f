//! Turns a function's last call of itself into a loop, even if its result is then added to or multiplied.

use super::context::Context;
use crate::ir::{BinaryOp, Block, BlockId, Builder, Callee, Edge, Effects, Exit, Function, MachineOp, Op, Value};

struct Site {
    block: BlockId,
    call: Value,
    /// The instruction that joins the result to another value on its way out, with its operation and that value.
    join: Option<(Value, BinaryOp, Value)>,
}

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let is_recursive = |&&inst: &&Value| calls_itself(function, inst);
    let calls = function.blocks.values().flat_map(|block| &block.insts).filter(is_recursive).count();
    if calls == 0 || uses_its_frame(function) {
        return false;
    }
    let mut sites: Vec<Site> = function.blocks.ids().filter_map(|block| site_in(cx, function, block)).collect();
    // If no call were left, a runaway recursion would hang instead of overflowing the stack.
    let op = sites.iter().find_map(|site| site.join).map(|join| join.1).filter(|_| sites.len() < calls);
    sites.retain(|site| site.join.is_none_or(|join| Some(join.1) == op));
    if sites.is_empty() {
        return false;
    }

    let header = split_entry(function);
    let total = op.map(|op| {
        let ty = cx.module.function_info(function.symbol).signature.results[0];
        let identity = function.constant(ty, u64::from(op == BinaryOp::Mul));
        function.blocks[Function::ENTRY].edges[0].args.push(identity);
        (op, function.add_param(header, ty))
    });
    for site in sites {
        jump_back(function, if site.block == Function::ENTRY { header } else { site.block }, &site, header, total);
    }
    for block in function.blocks.ids() {
        if let (Exit::Return(values), Some((op, total))) = (&function.blocks[block].exit, total) {
            let last = values[0];
            Builder::append(function, block, |builder| {
                let result = builder.binary(op, total, last);
                builder.ret(&[result]);
            });
        }
    }
    function.sort_blocks();
    true
}

pub fn calls_itself(function: &Function, inst: Value) -> bool {
    matches!(function.op(inst), Op::Call(Callee::Direct(symbol), _) if symbol == function.symbol)
}

/// The callee might be given a pointer into the frame that it would take over.
fn uses_its_frame(function: &Function) -> bool {
    let mut has_slot = false;
    function.for_each_use(|value| has_slot |= matches!(function.op(value), Op::SlotAddress(_)));
    has_slot || function.insts.values().any(|inst| matches!(inst.op, Op::Machine(MachineOp::StackAllocate, _)))
}

fn site_in(cx: &Context, function: &Function, id: BlockId) -> Option<Site> {
    let block = &function.blocks[id];
    let position = block.insts.iter().rposition(|&inst| cx.effects(function, inst) != Effects::NONE)?;
    let call = Some(block.insts[position]).filter(|&call| calls_itself(function, call) && block.handler.is_none())?;
    let (results, returned) = (function.call_results(&block.insts[position..]), returned_by(function, block)?);
    let mut users = block.insts[position + results.len().max(1)..].iter().copied().filter(|&inst| {
        let mut is_user = false;
        function.for_each_operand(inst, |operand| is_user |= results.contains(&operand));
        is_user
    });
    let join = match (users.next(), users.next()) {
        (None, _) if returned == results => None,
        (Some(user), None) if returned == [user] && block.insts.last() == Some(&user) => match function.op(user) {
            Op::Binary(op @ (BinaryOp::Add | BinaryOp::Mul), a, b) if a != b && function.ty(user).is_int() => {
                Some((user, op, if a == call { b } else { a }))
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(Site { block: id, call, join })
}

/// What the function yields, if it does nothing more after the block.
fn returned_by(function: &Function, block: &Block) -> Option<Vec<Value>> {
    match (&block.exit, &block.edges[..]) {
        (Exit::Return(values), _) => Some(values.clone()),
        (Exit::Jump, [edge]) => {
            let last = &function.blocks[edge.target];
            let Exit::Return(values) = &last.exit else { return None };
            last.insts.is_empty().then(|| values.iter().map(|&value| edge.passed_for(&last.params, value)).collect())
        }
        _ => None,
    }
}

/// Moves all of the entry to a new block, which an edge may lead to.
fn split_entry(function: &mut Function) -> BlockId {
    let entry = std::mem::take(&mut function.blocks[Function::ENTRY]);
    let args = entry.params.iter().map(|&param| function.add_param(Function::ENTRY, function.ty(param))).collect();
    let header = function.blocks.push(entry);
    function.blocks[Function::ENTRY].set_jump(Edge { target: header, args });
    header
}

fn jump_back(function: &mut Function, block: BlockId, site: &Site, header: BlockId, total: Option<(BinaryOp, Value)>) {
    let mut args = function.list(function.op(site.call).list().expect("a call has arguments")).to_vec();
    let mut insts = std::mem::take(&mut function.blocks[block].insts);
    let is_result =
        |inst: Value| inst == site.call || matches!(function.op(inst), Op::CallResult(call, _) if call == site.call);
    insts.retain(|&inst| !is_result(inst) && site.join.is_none_or(|join| join.0 != inst));
    function.blocks[block].insts = insts;
    Builder::append(function, block, |builder| {
        args.extend(total.map(|(op, total)| site.join.map_or(total, |join| builder.binary(op, total, join.2))));
        builder.jump_with(header, &args);
    });
}
