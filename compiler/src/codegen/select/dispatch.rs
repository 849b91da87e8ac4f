//! Hands each operation to the method that selects it.
//!
//! These are macros because a target's methods are spread over its files by subject, which a trait's cannot be.

/// Selects `$value`, on a target with vectors.
macro_rules! select_by_operation {
    ($selector:ident, $value:ident) => {{
        use crate::ir::Op;
        let (selector, value) = ($selector, $value);
        let ty = selector.ty(value);
        match selector.op(value) {
            Op::Unary(op, a) if ty.is_vector() || selector.ty(a).is_vector() => selector.vector_unary(value, op, a),
            Op::Unary(op, a) if ty.is_float() || selector.ty(a).is_float() => selector.float_unary(value, op, a),
            Op::Unary(op, a) => selector.integer_unary(value, op, a),
            Op::Binary(op, a, b) if op.is_float() => selector.float_binary(value, op, a, b),
            Op::Binary(op, a, b) if ty.is_vector() => selector.vector_binary(value, op, a, b),
            Op::Binary(op, a, b) => selector.integer_binary(value, op, a, b),
            Op::Compare(cond, a, b) if ty.is_vector() => selector.vector_compare(value, cond, a, b),
            op @ (Op::Compare(..) | Op::Overflows(..)) => selector.truth_value(value, op),
            Op::Select(condition, then, otherwise) => selector.choose(value, condition, then, otherwise),
            Op::ExtractLane(vector, lane) => selector.extract_lane(value, vector, lane),
            Op::InsertLane(vector, lane, scalar) => selector.insert_lane(value, vector, lane, scalar),
            op => selector.memory_operation(value, op),
        }
    }};
}

/// Selects the comparison or overflow test `$op`, and yields the target's account of when `$truth` then holds.
macro_rules! select_test {
    ($selector:ident, $truth:ident, $op:ident) => {{
        use crate::ir::Op;
        match $op {
            Op::Compare(cond, a, b) if cond.is_float() => $selector.compare_floats(cond, a, b),
            Op::Compare(cond, a, b) => $selector.compare_integers(cond, a, b),
            Op::Overflows(op, a, b) => $selector.test_overflow($truth, op, a, b),
            other => unreachable!("{other:?} is not a test"),
        }
    }};
}

pub(crate) use {select_by_operation, select_test};
