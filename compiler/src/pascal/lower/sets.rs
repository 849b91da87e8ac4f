//! Sets, as integers in registers: one for a set of 1, 2, 4 or 8 bytes, and up to a few for any other.
//!
//! In memory a small set is an integer, and any other is a row of bytes with its lowest members first.

use super::*;

fn base(program: &Program, ty: TypeId) -> i64 {
    match program.kind(ty) {
        TypeKind::Set { base, .. } => i64::from(base),
        _ => 0,
    }
}

pub(super) fn bytes(program: &Program, members: SetValue, ty: TypeId) -> Vec<u8> {
    let mut bytes = vec![0; program.size(ty) as usize];
    for member in members.members() {
        let bit = i64::from(member) - base(program, ty);
        if bit >= 0 && bit < 8 * bytes.len() as i64 {
            bytes[bit as usize / 8] |= 1 << (bit % 8);
        }
    }
    bytes
}

pub(super) fn small_bits(program: &Program, members: SetValue, ty: TypeId) -> u64 {
    bytes(program, members, ty).iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The runs of consecutive members.
fn runs(members: SetValue) -> Vec<(i128, i128)> {
    let mut runs: Vec<(i128, i128)> = Vec::new();
    for member in members.members().map(i128::from) {
        match runs.last_mut() {
            Some(run) if run.1 + 1 == member => run.1 = member,
            _ => runs.push((member, member)),
        }
    }
    runs
}

impl Lowerer<'_> {
    /// One value for each of the [`abi::chunks`] of the set.
    pub(super) fn set_pieces(&mut self, expr: ExprId) -> Vec<Value> {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[expr];
        match *kind {
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.set_pieces(left), self.set_pieces(right));
                self.combine_all(operator, left, right)
            }
            ExprKind::Constant(Constant::Set(members)) => self.constant_pieces(members, ty),
            ExprKind::SetOf(ref items) => self.build_set(items, ty),
            ExprKind::Convert(Conversion::Set, operand) => self.convert_set(operand, ty),
            _ if abi::scalar_type(program, ty).is_some() => vec![self.scalar(expr)],
            _ => {
                let place = self.place(expr, Usage::Read);
                self.load_pieces(place, &abi::chunks(program.size(ty)))
            }
        }
    }

    fn combine_all(&mut self, operator: BinaryOperator, left: Vec<Value>, right: Vec<Value>) -> Vec<Value> {
        left.into_iter().zip(right).map(|(left, right)| self.combine(operator, left, right)).collect()
    }

    fn combine(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        match operator {
            BinaryOperator::Add | BinaryOperator::Or => self.ir.binary(BinaryOp::Or, left, right),
            BinaryOperator::Multiply | BinaryOperator::And => self.ir.binary(BinaryOp::And, left, right),
            BinaryOperator::Subtract => {
                let others = self.ir.unary(UnaryOp::Not, right);
                self.ir.binary(BinaryOp::And, left, others)
            }
            _ => self.ir.binary(BinaryOp::Xor, left, right),
        }
    }

    /// Lowers `A := A * B`, and the same with `+` or `><`, as one instruction on a target that has it.
    pub(super) fn try_combine_in_place(&mut self, target: ExprId, value: ExprId) -> bool {
        let (program, ty) = (self.program, self.program.type_of(target));
        let ExprKind::Binary(operator, left, right) = program.exprs[value].kind else { return false };
        if self.context.session.options.target.longest_block_operation() == 0
            || !matches!(program.kind(ty), TypeKind::Set { .. })
            || abi::scalar_type(program, ty).is_some()
        {
            return false;
        }
        let op = match operator {
            BinaryOperator::Add | BinaryOperator::Or => ir::MachineOp::OrBlocks,
            BinaryOperator::Multiply | BinaryOperator::And => ir::MachineOp::AndBlocks,
            BinaryOperator::Subtract => return false,
            _ => ir::MachineOp::XorBlocks,
        };
        let (same, other) = if self.is_same_place(target, left) { (left, right) } else { (right, left) };
        // A local variable is better left free to live in registers.
        let is_local = matches!(program.exprs[target].kind, ExprKind::Variable(variable)
            if matches!(program.variables[variable].storage, Storage::Local | Storage::Parameter(Passing::Value)));
        if is_local || !self.is_same_place(target, same) || self.has_effects(other) {
            return false;
        }
        let inputs =
            [self.address(target, Usage::Write), self.address(other, Usage::Read), self.int(program.size(ty) as i64)];
        self.ir.machine(op, &inputs, Type::Void);
        true
    }

    pub(super) fn compare_sets(&mut self, operator: BinaryOperator, left: ExprId, right: ExprId) -> Value {
        let (left, right) = (self.set_pieces(left), self.set_pieces(right));
        let mut offenders = self.int(0);
        for (left, right) in left.into_iter().zip(right) {
            let piece = match operator {
                BinaryOperator::LessEqual => self.combine(BinaryOperator::Subtract, left, right),
                BinaryOperator::GreaterEqual => self.combine(BinaryOperator::Subtract, right, left),
                _ => self.combine(BinaryOperator::Xor, left, right),
            };
            let piece = self.ir.resize(piece, Type::I64, false);
            offenders = self.ir.binary(BinaryOp::Or, offenders, piece);
        }
        self.ir.compare_constant(if operator == BinaryOperator::NotEqual { Cond::Ne } else { Cond::Eq }, offenders, 0)
    }

    /// Turns a small set's integer into its row of bytes, or back.
    fn in_byte_order(&mut self, mut pieces: Vec<Value>, ty: TypeId) -> Vec<Value> {
        if self.program.big_endian && abi::scalar_type(self.program, ty).is_some() {
            pieces[0] = self.ir.unary(UnaryOp::SwapBytes, pieces[0]);
        }
        pieces
    }

    fn empty_row(&mut self, size: u64) -> Place {
        let row = self.ir.slot(size, 8);
        self.ir.zero(row, size, 8);
        Place::at(row)
    }

    fn load_row(&mut self, row: Place, ty: TypeId) -> Vec<Value> {
        let pieces = self.load_pieces(row, &abi::chunks(self.program.size(ty)));
        self.in_byte_order(pieces, ty)
    }

    fn convert_set(&mut self, operand: ExprId, to: TypeId) -> Vec<Value> {
        let (program, from) = (self.program, self.program.type_of(operand));
        let pieces = self.set_pieces(operand);
        if base(program, from) == base(program, to)
            && let (Some(_), Some(scalar)) = (abi::scalar_type(program, from), abi::scalar_type(program, to))
        {
            return vec![self.ir.resize(pieces[0], scalar, false)];
        }
        let (pieces, row) = (self.in_byte_order(pieces, from), self.empty_row(64));
        self.store_pieces(row.plus(base(program, from) / 8), &abi::chunks(program.size(from)), &pieces);
        self.load_row(row.plus(base(program, to) / 8), to)
    }

    /// The number of a member's bit.
    fn bit_of(&mut self, member: ExprId, set: TypeId) -> Value {
        let member = self.index(member);
        match base(self.program, set) {
            0 => member,
            base => self.ir.binary_constant(BinaryOp::Sub, member, base),
        }
    }

    /// The byte of a row that has the bit, and its mask there, which is 0 if the set has no room for it.
    fn locate(&mut self, row: Place, bit: Value, set: TypeId) -> (Place, Value) {
        let (fits, zero) =
            (self.ir.compare_constant(Cond::UnsignedLt, bit, 8 * self.program.size(set) as i64), self.int(0));
        let index = self.ir.binary_constant(BinaryOp::ShiftRightUnsigned, bit, 3);
        let index = self.ir.select(fits, index, zero);
        (self.nth(row, 0, index, 1), self.ir.binary(BinaryOp::ShiftLeft, fits, bit))
    }

    fn build_set(&mut self, items: &[(ExprId, Option<ExprId>)], ty: TypeId) -> Vec<Value> {
        let program = self.program;
        let (mut known, mut members, mut ranges) = (SetValue::default(), Vec::new(), Vec::new());
        for &(first, last) in items {
            match (program.integer(first), program.integer(last.unwrap_or(first)), last) {
                (Some(low), Some(high), _) => {
                    (low.max(0)..=high.min(255)).for_each(|member| known.insert(member as u8))
                }
                (_, _, None) => members.push(self.bit_of(first, ty)),
                (_, _, Some(last)) => ranges.push([self.bit_of(first, ty), self.bit_of(last, ty)]),
            }
        }
        let mut pieces = self.constant_pieces(known, ty);
        if !ranges.is_empty() {
            let (row, size) = (self.empty_row(program.size(ty)), self.int(program.size(ty) as i64));
            for [first, last] in ranges {
                self.system("RtlIncludeRange", &[row.base, size, first, last]);
            }
            let ranges = self.load_row(row, ty);
            pieces = self.combine_all(BinaryOperator::Add, pieces, ranges);
        }
        for bit in members {
            let member = self.singleton(bit, ty);
            pieces = self.combine_all(BinaryOperator::Add, pieces, member);
        }
        pieces
    }

    fn constant_pieces(&mut self, members: SetValue, ty: TypeId) -> Vec<Value> {
        if let Some(scalar) = abi::scalar_type(self.program, ty) {
            return vec![self.ir.constant(scalar, small_bits(self.program, members, ty))];
        }
        let (row, layout) = (bytes(self.program, members, ty), self.context.session.options.target.layout());
        let bits = |piece: &abi::Piece| layout.read(&row[piece.offset as usize..][..piece.ty.bytes() as usize]);
        abi::chunks(self.program.size(ty)).iter().map(|piece| self.ir.constant(piece.ty, bits(piece))).collect()
    }

    /// The pieces of the set that has only that bit.
    fn singleton(&mut self, bit: Value, ty: TypeId) -> Vec<Value> {
        let is_swapped = self.program.big_endian && abi::scalar_type(self.program, ty).is_none();
        let mut pieces = Vec::new();
        for piece in abi::chunks(self.program.size(ty)) {
            let within = self.ir.binary_constant(BinaryOp::Sub, bit, 8 * piece.offset);
            let fits = self.ir.compare_constant(Cond::UnsignedLt, within, i64::from(piece.ty.bits()));
            let one = self.ir.resize(fits, piece.ty, false);
            let mask = self.ir.binary(BinaryOp::ShiftLeft, one, within);
            pieces.push(if is_swapped { self.ir.unary(UnaryOp::SwapBytes, mask) } else { mask });
        }
        pieces
    }

    /// `Include` with `Add`, and `Exclude` with `Subtract`.
    pub(super) fn change_member(&mut self, operator: BinaryOperator, set: ExprId, member: ExprId) {
        let ty = self.program.type_of(set);
        let (bit, place) = (self.bit_of(member, ty), self.place(set, Usage::Write));
        let (place, mask) = match abi::scalar_type(self.program, ty) {
            Some(_) => (place, self.singleton(bit, ty)[0]),
            None => self.locate(place, bit, ty),
        };
        let old = self.load(place, self.ir.ty(mask));
        let new = self.combine(operator, old, mask);
        self.store(place, new);
    }

    pub(super) fn is_member(&mut self, member: ExprId, set: ExprId) -> Value {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[set];
        match *kind {
            ExprKind::SetOf(ref items) => return self.is_among(member, items),
            ExprKind::Constant(Constant::Set(members)) => {
                if let Some(truth) = self.is_among_constants(member, &runs(members)) {
                    return truth;
                }
            }
            _ => {}
        }
        let bit = self.bit_of(member, ty);
        if abi::scalar_type(program, ty).is_some() {
            let bits = self.scalar(set);
            return self.has_bit(bits, bit);
        }
        let row = self.place(set, Usage::Read);
        let (byte, mask) = self.locate(row, bit, ty);
        let bits = self.load(byte, Type::I8);
        let found = self.ir.binary(BinaryOp::And, bits, mask);
        self.ir.compare_constant(Cond::Ne, found, 0)
    }

    /// The range is tested by a branch of its own, which a condition can then take straight to its target.
    fn has_bit(&mut self, bits: Value, bit: Value) -> Value {
        let (inside, outside, done) = (self.ir.block(), self.ir.block(), self.ir.block_with_params(&[Type::BOOL]));
        let bits = self.ir.resize(bits, Type::I64, false);
        let fits = self.ir.compare_constant(Cond::UnsignedLt, bit, 64);
        self.ir.branch(fits, inside, outside);
        self.ir.switch_to(inside);
        let shifted = self.ir.binary(BinaryOp::ShiftRightUnsigned, bits, bit);
        let lowest = self.ir.binary_constant(BinaryOp::And, shifted, 1);
        let is_set = self.ir.compare_constant(Cond::Ne, lowest, 0);
        self.ir.jump_with(done, &[is_set]);
        self.ir.switch_to(outside);
        let never = self.ir.bool(false);
        self.ir.jump_with(done, &[never]);
        self.ir.switch_to(done);
        self.ir.block_params(done)[0]
    }

    /// Without touching memory, if the members make few runs or lie close together.
    fn is_among_constants(&mut self, member: ExprId, runs: &[(i128, i128)]) -> Option<Value> {
        if runs.len() <= 2 {
            let (member, mut found) = (self.index(member), self.ir.bool(false));
            for (position, &(low, high)) in runs.iter().enumerate() {
                let is_within = self.is_within(member, low, high);
                found = if position == 0 { is_within } else { self.ir.binary(BinaryOp::Or, found, is_within) };
            }
            return Some(found);
        }
        let (least, most) = (runs[0].0, runs[runs.len() - 1].1);
        if most - least >= 64 {
            return None;
        }
        let bits = runs.iter().fold(0, |bits, &(low, high)| bits | u64::MAX >> (63 - (high - low)) << (low - least));
        let (member, bits) = (self.index(member), self.ir.constant(Type::I64, bits));
        let bit = self.ir.binary_constant(BinaryOp::Sub, member, least as i64);
        let fits = self.ir.compare_constant(Cond::UnsignedLt, bit, 64);
        let shifted = self.ir.binary(BinaryOp::ShiftRightUnsigned, bits, bit);
        let lowest = self.ir.resize(shifted, Type::BOOL, false);
        Some(self.ir.binary(BinaryOp::And, lowest, fits))
    }

    fn is_among(&mut self, member: ExprId, items: &[(ExprId, Option<ExprId>)]) -> Value {
        let (member, mut found) = (self.index(member), self.ir.bool(false));
        for &(first, last) in items {
            let first = self.index(first);
            let mut matches = self.ir.compare(if last.is_some() { Cond::SignedGe } else { Cond::Eq }, member, first);
            if let Some(last) = last {
                let last = self.index(last);
                let is_not_beyond = self.ir.compare(Cond::SignedLe, member, last);
                matches = self.ir.binary(BinaryOp::And, matches, is_not_beyond);
            }
            found = self.ir.binary(BinaryOp::Or, found, matches);
        }
        found
    }
}
