//! Replaces division by a constant with multiplication by its reciprocal, after Granlund and Montgomery, and a
//! second division of the same operands with a multiplication.

use super::context::Context;
use super::ranges::{Range, Ranges};
use crate::ir::BinaryOp::{self, *};
use crate::ir::{Builder, Function, Op, Type, Value};
use crate::support::Map;

pub fn run(_: &Context, function: &mut Function) -> bool {
    let by_constant = |function: &Function, inst: Value| match function.op(inst) {
        Op::Binary(op, dividend, divisor) if op.is_division() => {
            let divisor = function.as_signed_constant(divisor)?;
            // The others trap, are trivial, or have a quotient of just 0 or 1.
            (divisor > 1 || (op.is_signed() && divisor < -1 && divisor != i64::MIN)).then_some((op, dividend, divisor))
        }
        _ => None,
    };
    if !function.insts.values().any(|inst| matches!(inst.op, Op::Binary(op, ..) if op.is_division())) {
        return false;
    }
    let (partners, mut ranges, mut quotients) = (partners(function), Ranges::default(), Map::new());
    // Before anything is expanded, since a remainder's range no longer shows then.
    let mut dividends = Map::new();
    for &inst in function.blocks.values().flat_map(|block| &block.insts) {
        if let Some((op, dividend, _)) = by_constant(function, inst) {
            dividends.insert(inst, ranges.of(function, dividend).read_as(function.ty(inst), op.is_signed()));
        }
    }
    if partners.is_empty() && dividends.is_empty() {
        return false;
    }
    Builder::rewrite(function, |builder, inst| {
        if let Some((&range, (op, dividend, divisor))) = dividends.get(&inst).zip(by_constant(&builder.function, inst))
        {
            return Some(expand(builder, op, (dividend, range), divisor));
        }
        let (&first, Op::Binary(op, a, b)) = (partners.get(&inst)?, builder.function.op(inst)) else { return None };
        let quotient = *quotients.get_or_insert_with(first, || builder.binary(quotient_op(op), a, b));
        if op == quotient_op(op) {
            return Some(quotient);
        }
        let product = builder.binary(Mul, quotient, b);
        Some(builder.binary(Sub, a, product))
    });
    true
}

fn quotient_op(op: BinaryOp) -> BinaryOp {
    if op.is_signed() { DivSigned } else { DivUnsigned }
}

/// For each quotient and remainder of the same operands in one block, the first of the two.
fn partners(function: &Function) -> Map<Value, Value> {
    let (mut partners, mut firsts) = (Map::new(), Map::new());
    for (id, block) in function.blocks.iter() {
        for &inst in &block.insts {
            let Op::Binary(op, a, b) = function.op(inst) else { continue };
            if op.is_division() && function.as_constant(b).is_none() {
                let first = *firsts.get_or_insert_with((id, quotient_op(op), a, b), || inst);
                if first != inst {
                    partners.insert(first, first);
                    partners.insert(inst, first);
                }
            }
        }
    }
    partners
}

fn expand(builder: &mut Builder, op: BinaryOp, (dividend, range): (Value, Range), divisor: i64) -> Value {
    let (magnitude, bits) = (divisor.unsigned_abs(), range.magnitude_bits());
    let divide = if range.may_be_negative() { signed } else { unsigned };
    let quotient = divide(builder, dividend, bits, magnitude);
    match op {
        RemSigned | RemUnsigned => {
            let product = builder.binary_constant(Mul, quotient, magnitude as i64);
            builder.binary(Sub, dividend, product)
        }
        _ if divisor < 0 => builder.unary(crate::ir::UnaryOp::Neg, quotient),
        _ => quotient,
    }
}

/// The least `shift` from `least_shift` on, with its factor, such that `n / divisor == n * factor >> shift` for every
/// `n` up to `2^bits`.
fn reciprocal(divisor: u64, bits: u32, least_shift: u32) -> (u128, u32) {
    let divisor = u128::from(divisor);
    let mut shift = least_shift;
    loop {
        let factor = (1u128 << shift).div_ceil(divisor);
        let error = factor * divisor - (1 << shift);
        if error < 1 << (shift - bits) {
            return (factor, shift);
        }
        shift += 1;
    }
}

/// The dividend is at most `2^bits`, and the lower that is, the shorter the code.
fn unsigned(builder: &mut Builder, dividend: Value, bits: u32, divisor: u64) -> Value {
    if divisor.is_power_of_two() {
        return builder.binary_constant(ShiftRightUnsigned, dividend, divisor.trailing_zeros().into());
    }
    if builder.ty(dividend) == Type::I32 {
        let wide = builder.resize(dividend, Type::I64, false);
        let (factor, shift) = reciprocal(divisor, bits, 32);
        let quotient = if factor >> 32 == 0 {
            let product = builder.binary_constant(Mul, wide, factor as i64);
            builder.binary_constant(ShiftRightUnsigned, product, shift.into())
        } else {
            builder.binary_constant(MulHighUnsigned, wide, (factor << (64 - shift)) as i64)
        };
        return builder.resize(quotient, Type::I32, false);
    }
    let (factor, shift) = reciprocal(divisor, bits, 64);
    let high = builder.binary_constant(MulHighUnsigned, dividend, factor as i64);
    if factor >> 64 == 0 {
        return builder.binary_constant(ShiftRightUnsigned, high, (shift - 64).into());
    }
    // The factor has a 65th bit: add the dividend, halving first so that the sum fits.
    let excess = builder.binary(Sub, dividend, high);
    let half = builder.binary_constant(ShiftRightUnsigned, excess, 1);
    let sum = builder.binary(Add, half, high);
    builder.binary_constant(ShiftRightUnsigned, sum, (shift - 65).into())
}

fn signed(builder: &mut Builder, dividend: Value, bits: u32, divisor: u64) -> Value {
    let ty = builder.ty(dividend);
    let width = i64::from(ty.bits());
    let sign = builder.binary_constant(ShiftRightSigned, dividend, width - 1);
    if divisor.is_power_of_two() {
        let shift = i64::from(divisor.trailing_zeros());
        let bias = builder.binary_constant(ShiftRightUnsigned, sign, width - shift);
        let biased = builder.binary(Add, dividend, bias);
        return builder.binary_constant(ShiftRightSigned, biased, shift);
    }
    let (factor, shift) = reciprocal(divisor, bits, ty.bits());
    let floor = if ty == Type::I32 {
        let wide = builder.resize(dividend, Type::I64, true);
        let product = builder.binary_constant(Mul, wide, factor as i64);
        let shifted = builder.binary_constant(ShiftRightSigned, product, shift.into());
        builder.resize(shifted, Type::I32, true)
    } else {
        let high = builder.binary_constant(MulHighSigned, dividend, factor as i64);
        // A factor with its top bit set was taken as negative, which left the product short by the dividend.
        let high = if factor >> 63 == 0 { high } else { builder.binary(Add, high, dividend) };
        builder.binary_constant(ShiftRightSigned, high, (shift - 64).into())
    };
    builder.binary(Sub, floor, sign)
}
