//! What the pure operations compute, on the zero-extended bits of one scalar or lane.
//!
//! Each function yields `None` where the operation would trap or yield a NaN, whose bits differ between machines.

use super::{BinaryOp, Cond, OverflowOp, Type, UnaryOp};

pub fn unary(op: UnaryOp, from: Type, to: Type, a: u64) -> Option<u64> {
    let sign = 1 << (from.lane().bits() - 1);
    let unused = 64 - from.lane().bits();
    let bits = match op {
        UnaryOp::Neg => a.wrapping_neg(),
        UnaryOp::Not => !a,
        UnaryOp::LeadingZeros => u64::from(a.leading_zeros() - unused),
        UnaryOp::TrailingZeros => u64::from(a.trailing_zeros().min(64 - unused)),
        UnaryOp::CountOnes => u64::from(a.count_ones()),
        UnaryOp::SwapBytes => a.swap_bytes() >> unused,
        UnaryOp::ZeroExtend | UnaryOp::ZeroExtendLow | UnaryOp::ZeroExtendHigh | UnaryOp::Truncate | UnaryOp::Splat => {
            a
        }
        UnaryOp::Bitcast if a == 0 || from.lane().bits() == to.lane().bits() => a,
        UnaryOp::Bitcast | UnaryOp::LaneSigns => return None,
        UnaryOp::SignExtend | UnaryOp::SignExtendLow | UnaryOp::SignExtendHigh => from.signed(a) as u64,
        UnaryOp::FloatNeg => a ^ sign,
        UnaryOp::FloatAbs => a & !sign,
        UnaryOp::FloatSqrt => return number(to, float_value(from, a).sqrt()),
        UnaryOp::FloatExtend | UnaryOp::FloatNarrow => return number(to, float_value(from, a)),
        UnaryOp::IntToFloat if to.lane() == Type::F32 => u64::from((from.signed(a) as f32).to_bits()),
        UnaryOp::IntToFloat => (from.signed(a) as f64).to_bits(),
        UnaryOp::FloatToInt | UnaryOp::FloatRoundToInt => {
            let (value, limit) = (float_value(from, a), (1u64 << (to.lane().bits() - 1)) as f64);
            let whole = value as i64;
            // Rounding depends on a mode that the program may change.
            let is_known = op == UnaryOp::FloatToInt || whole as f64 == value;
            return (is_known && value >= -limit && value < limit).then_some(whole as u64 & to.mask());
        }
    };
    Some(bits & to.mask())
}

pub fn binary(op: BinaryOp, ty: Type, a: u64, b: u64) -> Option<u64> {
    let width = ty.lane().bits();
    let (signed_a, signed_b) = (ty.signed(a), ty.signed(b));
    let count = b as u32 & (width - 1);
    if op.is_division() && (b == 0 || (op.is_signed() && signed_b == -1 && a == 1 << (width - 1))) {
        return None;
    }
    let bits = match op {
        BinaryOp::Add | BinaryOp::PointerAdd => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::MulHighSigned => ((i128::from(signed_a) * i128::from(signed_b)) >> width) as u64,
        BinaryOp::MulHighUnsigned => ((u128::from(a) * u128::from(b)) >> width) as u64,
        BinaryOp::DivSigned => (signed_a / signed_b) as u64,
        BinaryOp::DivUnsigned => a / b,
        BinaryOp::RemSigned => (signed_a % signed_b) as u64,
        BinaryOp::RemUnsigned => a % b,
        BinaryOp::EvenLanes => return (a == b).then_some(a),
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::ShiftLeft => a << count,
        BinaryOp::ShiftRightUnsigned => a >> count,
        BinaryOp::ShiftRightSigned => (signed_a >> count) as u64,
        BinaryOp::RotateLeft => (a << count) | (a >> ((width - count) & (width - 1))),
        // A double holds more than twice a single's digits, so rounding through one changes nothing.
        BinaryOp::FloatAdd => return number(ty, float_value(ty, a) + float_value(ty, b)),
        BinaryOp::FloatSub => return number(ty, float_value(ty, a) - float_value(ty, b)),
        BinaryOp::FloatMul => return number(ty, float_value(ty, a) * float_value(ty, b)),
        BinaryOp::FloatDiv => return number(ty, float_value(ty, a) / float_value(ty, b)),
    };
    Some(bits & ty.mask())
}

pub fn compare(cond: Cond, ty: Type, a: u64, b: u64) -> bool {
    match cond {
        Cond::Eq => a == b,
        Cond::Ne => a != b,
        Cond::SignedLt => ty.signed(a) < ty.signed(b),
        Cond::SignedLe => ty.signed(a) <= ty.signed(b),
        Cond::UnsignedLt => a < b,
        Cond::UnsignedLe => a <= b,
        Cond::FloatEq => float_value(ty, a) == float_value(ty, b),
        Cond::FloatNe => float_value(ty, a) != float_value(ty, b),
        Cond::FloatLt => float_value(ty, a) < float_value(ty, b),
        Cond::FloatLe => float_value(ty, a) <= float_value(ty, b),
        Cond::SignedGt | Cond::SignedGe | Cond::UnsignedGt | Cond::UnsignedGe | Cond::FloatGt | Cond::FloatGe => {
            compare(cond.swapped(), ty, b, a)
        }
    }
}

pub fn overflows(op: OverflowOp, ty: Type, a: u64, b: u64) -> bool {
    let widen = |bits: u64| if op.is_signed() { i128::from(ty.signed(bits)) } else { i128::from(bits) };
    let exact = match op.operation() {
        BinaryOp::Add => widen(a) + widen(b),
        BinaryOp::Sub => widen(a) - widen(b),
        _ => widen(a).wrapping_mul(widen(b)),
    };
    widen(exact as u64 & ty.mask()) != exact
}

pub fn float_value(ty: Type, bits: u64) -> f64 {
    if ty.lane() == Type::F32 { f64::from(f32::from_bits(bits as u32)) } else { f64::from_bits(bits) }
}

pub fn float_bits(ty: Type, value: f64) -> u64 {
    if ty.lane() == Type::F32 { u64::from((value as f32).to_bits()) } else { value.to_bits() }
}

fn number(ty: Type, value: f64) -> Option<u64> {
    (!value.is_nan()).then(|| float_bits(ty, value))
}

/// Whether `result`, which a unary operation gives for `a`, involved no rounding, so that every mode agrees on it.
pub fn is_exact_unary(op: UnaryOp, from: Type, to: Type, a: u64, result: u64) -> bool {
    match op {
        UnaryOp::IntToFloat => float_value(to, result) as i128 == i128::from(from.signed(a)),
        UnaryOp::FloatNarrow => float_value(to, result) == float_value(from, a),
        UnaryOp::FloatSqrt => is_product(to, result, result, a),
        _ => true,
    }
}

/// The same for a binary operation. It may deny that an exact result is.
pub fn is_exact_binary(op: BinaryOp, ty: Type, a: u64, b: u64, result: u64) -> bool {
    let [x, y, z] = [a, b, result].map(|bits| float_value(ty, bits));
    let y = if op == BinaryOp::FloatSub { -y } else { y };
    match op {
        // The sign of a zero sum depends on the mode too.
        BinaryOp::FloatAdd | BinaryOp::FloatSub => z - x == y && z - y == x && (z != 0.0 || x.to_bits() == y.to_bits()),
        BinaryOp::FloatMul => is_product(ty, a, b, result),
        BinaryOp::FloatDiv => is_product(ty, result, b, a),
        _ => true,
    }
}

fn is_product(ty: Type, a: u64, b: u64, product: u64) -> bool {
    let [x, y, z] = [a, b, product].map(|bits| float_value(ty, bits));
    let digits = |value: f64| 53 - (value.to_bits() | (1 << 52)).trailing_zeros();
    x * y == z
        && (x == 0.0 || y == 0.0 || (z.is_normal() && (digits(x) + digits(y) <= 53 || digits(x).min(digits(y)) == 1)))
}
