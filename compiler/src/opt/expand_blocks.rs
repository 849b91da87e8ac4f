//! Turns each block operation into loads and stores if it is small and of constant length, and otherwise into a call
//! of the kernel, unless the target has an instruction for it. It runs at every level: the kernel's own routines are made of the small kind.

use super::context::Context;
use super::split_slots::{reinterpret, widest_type};
use crate::ir::{
    BinaryOp, BlockKind, BlockOp, Builder, Callee, Function, MachineOp, Op, Type, UnaryOp, Value, helpers,
};

/// `builtin/kernel/block.rs` relies on this being at least 128.
const MAX_INLINE_BYTES: i64 = 128;
/// Up to here, two loads and two stores are as good as a block instruction, and easier to optimise.
const MAX_WORD_BYTES: i64 = 16;

/// The length of an operation that is better left to the target's block instructions.
fn length_for_target(cx: &Context, function: &Function, op: BlockOp) -> Option<u64> {
    let length = function.as_signed_constant(op.length).filter(|&length| length > 0)?;
    let is_ragged_copy = op.kind == BlockKind::Copy && length.count_ones() > 1;
    (length <= cx.options.target.longest_block_operation() && (length > MAX_WORD_BYTES || is_ragged_copy))
        .then_some(length as u64)
}

pub fn unroll_small(cx: &Context, function: &mut Function) -> bool {
    expand(function, |builder, op| {
        if let Some(length) = length_for_target(cx, &builder.function, op) {
            // Those instructions go upward a byte at a time, so blocks that may overlap are copied by way of a third.
            if op.kind == BlockKind::Move {
                let between = builder.slot(length, 8);
                builder.copy(between, op.source, length, 1);
                builder.copy(op.destination, between, length, 1);
            }
            return op.kind == BlockKind::Move;
        }
        let length = builder.function.as_signed_constant(op.length).filter(|&length| length <= MAX_INLINE_BYTES);
        length.inspect(|&length| unroll(builder, op, &chunks(length, cx.options.target.has_vectors()))).is_some()
    })
}

pub fn call_kernel(cx: &Context, function: &mut Function) -> bool {
    expand(function, |builder, op| {
        if length_for_target(cx, &builder.function, op).is_some() {
            return false;
        }
        let (helper, args) = match op.kind {
            BlockKind::Fill => (helpers::FILL, [op.destination, op.length, op.source]),
            BlockKind::Copy | BlockKind::Move => (helpers::MOVE, [op.destination, op.source, op.length]),
        };
        builder.call(Callee::Direct(helper.symbol(cx.module)), &args, &[]);
        true
    })
}

/// For a target without instructions that combine one block into another.
pub fn unroll_bitwise(cx: &Context, function: &mut Function) -> bool {
    let bitwise = |op: Op| match op {
        Op::Machine(MachineOp::AndBlocks, inputs) => Some((BinaryOp::And, inputs)),
        Op::Machine(MachineOp::OrBlocks, inputs) => Some((BinaryOp::Or, inputs)),
        Op::Machine(MachineOp::XorBlocks, inputs) => Some((BinaryOp::Xor, inputs)),
        _ => None,
    };
    if cx.options.target.longest_block_operation() > 0 || function.insts.values().all(|inst| bitwise(inst.op).is_none())
    {
        return false;
    }
    Builder::rewrite(function, |builder, inst| {
        let (op, inputs) = bitwise(builder.function.op(inst))?;
        let inputs = builder.function.list(inputs).to_vec();
        for offset in 0..builder.function.as_signed_constant(inputs[2])? {
            let (old, other) = (builder.load(Type::I8, inputs[0], offset), builder.load(Type::I8, inputs[1], offset));
            let new = builder.binary(op, old, other);
            builder.store(inputs[0], offset, new);
        }
        Some(inst)
    });
    true
}

/// Deletes each block operation that `replace` says it has replaced.
fn expand(function: &mut Function, replace: impl Fn(&mut Builder, BlockOp) -> bool) -> bool {
    let mut changed = false;
    if function.insts.values().any(|inst| matches!(inst.op, Op::Block(_))) {
        Builder::rewrite(function, |builder, inst| {
            let is_replaced = matches!(builder.function.op(inst), Op::Block(op) if replace(builder, op));
            changed |= is_replaced;
            is_replaced.then_some(inst)
        });
    }
    changed
}

/// The offset and type of each access. An odd remainder is one access that overlaps the one before.
fn chunks(length: i64, has_vectors: bool) -> Vec<(i64, Type)> {
    let mut chunks = Vec::new();
    let mut done = 0;
    while done < length {
        let left = (length - done) as usize;
        let ty = widest_type(left.next_power_of_two().min(length as usize), has_vectors);
        chunks.push((done.min(length - ty.bytes() as i64), ty));
        done += ty.bytes() as i64;
    }
    chunks
}

fn unroll(builder: &mut Builder, op: BlockOp, chunks: &[(i64, Type)]) {
    // Reading everything first makes any overlap safe.
    let batch = if op.kind == BlockKind::Move { chunks.len().max(1) } else { 1 };
    for chunks in chunks.chunks(batch) {
        let read = |&(offset, ty): &(i64, Type)| match op.kind {
            BlockKind::Fill => repeated(builder, op.source, ty),
            _ => builder.load(ty, op.source, offset),
        };
        let values: Vec<Value> = chunks.iter().map(read).collect();
        for (&(offset, _), value) in chunks.iter().zip(values) {
            builder.store(op.destination, offset, value);
        }
    }
}

/// A value of any type whose every byte is `byte`.
pub fn repeated(builder: &mut Builder, byte: Value, ty: Type) -> Value {
    let bits = widest_type(ty.bytes() as usize, true);
    let value = if bits.is_vector() {
        builder.convert(UnaryOp::Splat, byte, bits)
    } else {
        let wide = builder.resize(byte, bits, false);
        builder.binary_constant(BinaryOp::Mul, wide, 0x0101_0101_0101_0101)
    };
    reinterpret(builder, value, ty)
}
