//! Writes a function one instruction at a time, for the front ends and for passes that expand instructions.
//!
//! Code that follows an exit, with no `switch_to` between, is unreachable: it is accepted and then dropped.

use super::{
    Access, Address, BinaryOp, Block, BlockId, BlockKind, BlockOp, Callee, Case, Cond, Edge, Exit, Function, Loc,
    MachineOp, Op, OverflowOp, Replacements, Slot, SlotId, SymbolId, Type, UnaryOp, Value, evaluate,
};
use crate::support::Map;

pub struct Builder {
    pub function: Function,
    /// Given to each new instruction and exit.
    pub loc: Loc,
    current: Option<BlockId>,
    handler: Option<BlockId>,
}

impl Builder {
    pub fn new(symbol: SymbolId, params: &[Type]) -> Self {
        let function = Function::new(symbol);
        let mut builder = Self { function, loc: Loc::default(), current: Some(Function::ENTRY), handler: None };
        builder.block_with_params(params);
        builder
    }

    /// A block that was left without an exit is taken to be unreachable at its end.
    pub fn finish(mut self) -> Function {
        self.function.sort_blocks();
        self.function
    }

    /// Gives `rewrite` each instruction in turn. It either returns `None`, which keeps the instruction after whatever
    /// it emitted, or the value that replaces it (any value, if the instruction yields nothing).
    pub fn rewrite(function: &mut Function, mut rewrite: impl FnMut(&mut Builder, Value) -> Option<Value>) {
        let mut replacements = Replacements::new(function);
        let mut old = Vec::new();
        Self::append(function, Function::ENTRY, |builder| {
            for block in builder.function.blocks.ids() {
                builder.current = Some(block);
                old.clear();
                old.append(&mut builder.function.blocks[block].insts);
                for &inst in &old {
                    builder.function.map_operands(inst, |operand| replacements.get(operand));
                    builder.loc = builder.function.insts[inst].loc;
                    match rewrite(builder, inst) {
                        Some(replacement) => replacements.set(inst, replacement),
                        None => builder.function.blocks[block].insts.push(inst),
                    }
                }
                builder.function.blocks[block].map_exit_operands(|operand| replacements.get(operand));
            }
        });
    }

    /// Lets a pass add instructions at the end of a finished block, or end it anew and go on to new ones.
    pub fn append<R>(function: &mut Function, block: BlockId, write: impl FnOnce(&mut Builder) -> R) -> R {
        let (loc, handler) = (function.blocks[block].exit_loc, function.blocks[block].handler);
        let borrowed = std::mem::replace(function, Function::new(function.symbol));
        let mut builder = Self { function: borrowed, loc, current: Some(block), handler };
        let result = write(&mut builder);
        *function = builder.function;
        result
    }

    /// Lets a pass add instructions at a position in a finished block.
    pub fn insert<R>(
        function: &mut Function,
        block: BlockId,
        position: usize,
        write: impl FnOnce(&mut Builder) -> R,
    ) -> R {
        let mut later = function.blocks[block].insts.split_off(position);
        let result = Self::append(function, block, write);
        function.blocks[block].insts.append(&mut later);
        result
    }

    pub fn ty(&self, value: Value) -> Type {
        self.function.ty(value)
    }

    pub fn param(&self, index: usize) -> Value {
        self.function.params()[index]
    }

    // Blocks

    pub fn block(&mut self) -> BlockId {
        self.function.blocks.push(Block::default())
    }

    pub fn cold_block(&mut self) -> BlockId {
        self.function.blocks.push(Block { cold: true, ..Block::default() })
    }

    pub fn block_with_params(&mut self, types: &[Type]) -> BlockId {
        let block = self.block();
        for &ty in types {
            self.function.add_param(block, ty);
        }
        block
    }

    pub fn block_params(&self, block: BlockId) -> &[Value] {
        &self.function.blocks[block].params
    }

    /// Continues at the end of `block`, which takes on the current handler.
    pub fn switch_to(&mut self, block: BlockId) {
        self.function.blocks[block].handler = self.handler;
        self.current = Some(block);
    }

    /// The block being written, or `None` just after an exit.
    pub fn current_block(&self) -> Option<BlockId> {
        self.current
    }

    /// Falls through into `block` and continues there.
    pub fn continue_in(&mut self, block: BlockId) {
        self.jump(block);
        self.switch_to(block);
    }

    pub fn handler(&self) -> Option<BlockId> {
        self.handler
    }

    /// Code from here on raises to `handler`. Only handler edges may lead to that block.
    pub fn set_handler(&mut self, handler: Option<BlockId>) {
        if std::mem::replace(&mut self.handler, handler) != handler && self.current.is_some() {
            let next = self.block();
            self.continue_in(next);
        }
    }

    // Exits

    pub fn jump(&mut self, edge: impl Into<Edge>) {
        self.exit(Exit::Jump, vec![edge.into()]);
    }

    pub fn jump_with(&mut self, target: BlockId, args: &[Value]) {
        self.jump(Edge { target, args: args.to_vec() });
    }

    pub fn branch(&mut self, condition: Value, then: impl Into<Edge>, otherwise: impl Into<Edge>) {
        match self.function.as_constant(condition) {
            Some(0) => self.jump(otherwise),
            Some(_) => self.jump(then),
            None => self.exit(Exit::Branch(condition), vec![then.into(), otherwise.into()]),
        }
    }

    /// Continues in a new block if the condition holds, and otherwise takes the edge.
    pub fn require(&mut self, condition: Value, otherwise: &Edge) {
        let next = self.block();
        self.branch(condition, next, otherwise.clone());
        self.switch_to(next);
    }

    /// Each case is `(low, high, target)`, in any order and disjoint. Bounds are cut to the value's width, so a signed
    /// range may be given sign-extended, and may cross zero.
    pub fn switch(&mut self, value: Value, ranges: &[(u64, u64, BlockId)], default: BlockId) {
        let mask = self.ty(value).mask();
        let mut edges = vec![Edge::from(default)];
        let mut edge_of = Map::new();
        let mut cases = Vec::with_capacity(ranges.len());
        for &(low, high, target) in ranges {
            let edge = *edge_of.get_or_insert_with(target, || {
                edges.push(Edge::from(target));
                edges.len() as u32 - 1
            });
            let (low, high) = (low & mask, high & mask);
            if low <= high {
                cases.push(Case { low, high, edge });
            } else {
                cases.extend([Case { low, high: mask, edge }, Case { low: 0, high, edge }]);
            }
        }
        cases.sort_by_key(|case| case.low);
        self.exit(Exit::Switch(value, cases), edges);
    }

    pub fn ret(&mut self, values: &[Value]) {
        self.exit(Exit::Return(values.to_vec()), Vec::new());
    }

    pub fn unreachable(&mut self) {
        self.exit(Exit::Unreachable, Vec::new());
    }

    fn exit(&mut self, exit: Exit, edges: Vec<Edge>) {
        if let Some(current) = self.current.take() {
            let block = &mut self.function.blocks[current];
            block.exit = exit;
            block.edges = edges;
            block.exit_loc = self.loc;
        }
    }

    // Leaves

    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.function.constant(ty, bits)
    }

    pub fn int(&mut self, ty: Type, value: i64) -> Value {
        self.constant(ty, value as u64)
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.constant(Type::BOOL, u64::from(value))
    }

    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        self.constant(ty, evaluate::float_bits(ty, value))
    }

    /// Makes a slot, and yields its address.
    pub fn slot(&mut self, size: u64, align: u32) -> Value {
        let slot = self.function.slots.push(Slot { size, align });
        self.function.slot_address(slot)
    }

    pub fn symbol_address(&mut self, symbol: SymbolId) -> Value {
        self.function.leaf(Op::SymbolAddress(symbol), Type::PTR)
    }

    // Instructions

    /// Appends any instruction as it is.
    pub fn emit(&mut self, op: Op, ty: Type) -> Value {
        let value = self.function.new_inst(op, ty, self.loc);
        self.place(value)
    }

    /// Appends a copy of an instruction, with other operands.
    pub fn copy_inst(&mut self, inst: Value, replace: impl FnMut(Value) -> Value) -> Value {
        let copy = self.function.clone_inst(inst);
        self.function.map_operands(copy, replace);
        self.place(copy)
    }

    /// Appends an instruction that is in no block.
    pub fn place(&mut self, inst: Value) -> Value {
        if let Some(current) = self.current {
            self.function.blocks[current].insts.push(inst);
        }
        inst
    }

    /// An operation whose result has its operand's type.
    pub fn unary(&mut self, op: UnaryOp, a: Value) -> Value {
        let ty = self.ty(a);
        if !(op.is_wide_only() && ty.is_narrow()) {
            return self.convert(op, a, ty);
        }
        let wide = self.resize(a, Type::I32, false);
        let padding = self.constant(Type::I32, u64::from(32 - ty.bits()));
        let result = match op {
            UnaryOp::TrailingZeros => {
                let guarded = self.binary_constant(BinaryOp::Or, wide, 1 << ty.bits());
                self.unary(op, guarded)
            }
            UnaryOp::LeadingZeros | UnaryOp::SwapBytes => {
                let padded = self.unary(op, wide);
                let correction = if op == UnaryOp::SwapBytes { BinaryOp::ShiftRightUnsigned } else { BinaryOp::Sub };
                self.binary(correction, padded, padding)
            }
            _ => self.unary(op, wide),
        };
        self.resize(result, ty, false)
    }

    /// An operation whose result has the type `to`.
    pub fn convert(&mut self, op: UnaryOp, a: Value, to: Type) -> Value {
        if let Some(bits) = self.function.as_constant(a)
            && !super::Effects::of(&Op::Unary(op, a)).has(super::Effects::TRAPS)
            && let Some(result) = evaluate::unary(op, self.ty(a), to, bits)
            && evaluate::is_exact_unary(op, self.ty(a), to, bits, result)
        {
            return self.constant(to, result);
        }
        self.emit(Op::Unary(op, a), to)
    }

    /// Extends, truncates or keeps an integer, as `to` requires.
    pub fn resize(&mut self, a: Value, to: Type, signed: bool) -> Value {
        let from = self.ty(a);
        match to.bytes().cmp(&from.bytes()) {
            std::cmp::Ordering::Equal => a,
            std::cmp::Ordering::Less => self.convert(UnaryOp::Truncate, a, to),
            std::cmp::Ordering::Greater if signed => self.convert(UnaryOp::SignExtend, a, to),
            std::cmp::Ordering::Greater => self.convert(UnaryOp::ZeroExtend, a, to),
        }
    }

    /// Converts any integer, with one rounding.
    pub fn int_to_float(&mut self, a: Value, to: Type, signed: bool) -> Value {
        if signed || self.ty(a) != Type::I64 {
            let fits_32_bits = self.ty(a).is_narrow() || (signed && self.ty(a) == Type::I32);
            let wide = self.resize(a, if fits_32_bits { Type::I32 } else { Type::I64 }, signed);
            return self.convert(UnaryOp::IntToFloat, wide, to);
        }
        // Halve a value that looks negative, keeping its lowest bit so that it still rounds the same way.
        let is_huge = self.compare_constant(Cond::SignedLt, a, 0);
        let half = self.binary_constant(BinaryOp::ShiftRightUnsigned, a, 1);
        let lowest = self.binary_constant(BinaryOp::And, a, 1);
        let half = self.binary(BinaryOp::Or, half, lowest);
        let small = self.select(is_huge, half, a);
        let converted = self.convert(UnaryOp::IntToFloat, small, to);
        let doubled = self.binary(BinaryOp::FloatAdd, converted, converted);
        self.select(is_huge, doubled, converted)
    }

    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let ty = self.ty(a);
        if ty.is_int()
            && let (Some(a), Some(b)) = (self.function.as_constant(a), self.function.as_constant(b))
            && let Some(result) = evaluate::binary(op, ty, a, b)
        {
            return self.constant(ty, result);
        }
        if op.is_wide_only() && ty.is_narrow() { self.widened(op, a, b) } else { self.emit(Op::Binary(op, a, b), ty) }
    }

    /// With a second operand of the first one's type.
    pub fn binary_constant(&mut self, op: BinaryOp, a: Value, b: i64) -> Value {
        let b = self.int(self.ty(a), b);
        self.binary(op, a, b)
    }

    fn widened(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let ty = self.ty(a);
        let width = i64::from(ty.bits());
        let a = self.resize(a, Type::I32, op.is_signed());
        let b = if op.is_shift() {
            self.binary_constant(BinaryOp::And, b, width - 1)
        } else {
            self.resize(b, Type::I32, op.is_signed())
        };
        let result = match op {
            BinaryOp::RotateLeft => {
                let shifted = self.binary(BinaryOp::ShiftLeft, a, b);
                let wrapped = self.binary_constant(BinaryOp::ShiftRightUnsigned, shifted, width);
                self.binary(BinaryOp::Or, shifted, wrapped)
            }
            BinaryOp::MulHighSigned | BinaryOp::MulHighUnsigned => {
                let product = self.binary(BinaryOp::Mul, a, b);
                self.binary_constant(BinaryOp::ShiftRightUnsigned, product, width)
            }
            _ => self.binary(op, a, b),
        };
        self.resize(result, ty, false)
    }

    /// A pointer plus a constant number of bytes.
    pub fn offset(&mut self, pointer: Value, bytes: i64) -> Value {
        if bytes == 0 {
            return pointer;
        }
        let bytes = self.int(Type::I64, bytes);
        self.binary(BinaryOp::PointerAdd, pointer, bytes)
    }

    /// A pointer plus an `i64` index of elements of `size` bytes.
    pub fn element(&mut self, pointer: Value, index: Value, size: u64) -> Value {
        let bytes = if size == 1 { index } else { self.binary_constant(BinaryOp::Mul, index, size as i64) };
        self.binary(BinaryOp::PointerAdd, pointer, bytes)
    }

    /// Compares scalars.
    pub fn compare(&mut self, cond: Cond, a: Value, b: Value) -> Value {
        match (self.function.as_constant(a), self.function.as_constant(b)) {
            (Some(x), Some(y)) if !cond.is_float() => self.bool(evaluate::compare(cond, self.ty(a), x, y)),
            _ => self.emit(Op::Compare(cond, a, b), Type::BOOL),
        }
    }

    pub fn compare_constant(&mut self, cond: Cond, a: Value, b: i64) -> Value {
        let b = self.int(self.ty(a), b);
        self.compare(cond, a, b)
    }

    /// The opposite of a truth value.
    pub fn negate(&mut self, condition: Value) -> Value {
        self.binary_constant(BinaryOp::Xor, condition, 1)
    }

    pub fn overflows(&mut self, op: OverflowOp, a: Value, b: Value) -> Value {
        let ty = self.ty(a);
        if !ty.is_narrow() {
            return self.emit(Op::Overflows(op, a, b), Type::BOOL);
        }
        let a = self.resize(a, Type::I32, op.is_signed());
        let b = self.resize(b, Type::I32, op.is_signed());
        let exact = self.binary(op.operation(), a, b);
        let wrapped = self.resize(exact, ty, false);
        let wrapped = self.resize(wrapped, Type::I32, op.is_signed());
        self.compare(Cond::Ne, exact, wrapped)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        match self.function.as_constant(condition) {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.emit(Op::Select(condition, then, otherwise), self.ty(then)),
        }
    }

    /// `base + offset`, for an offset of any size.
    pub fn address(&mut self, base: Value, offset: i64) -> Address {
        match i32::try_from(offset) {
            Ok(offset) => Address { base, offset },
            Err(_) => Address::from(self.offset(base, offset)),
        }
    }

    pub fn load(&mut self, ty: Type, base: Value, offset: i64) -> Value {
        let address = self.address(base, offset);
        self.emit(Op::Load(Access::Plain, address), ty)
    }

    pub fn store(&mut self, base: Value, offset: i64, value: Value) {
        let address = self.address(base, offset);
        self.emit(Op::Store(Access::Plain, address, value), Type::Void);
    }

    /// `align` may be any power of two.
    pub fn block_op(&mut self, kind: BlockKind, destination: Value, source: Value, length: Value, align: u32) {
        if self.function.as_constant(length) != Some(0) {
            let align = align.min(16) as u8;
            let op = BlockOp { kind, destination, source, length, align };
            self.emit(Op::Block(op), Type::Void);
        }
    }

    /// Copies between blocks that are disjoint or identical.
    pub fn copy(&mut self, destination: Value, source: Value, size: u64, align: u32) {
        let length = self.constant(Type::I64, size);
        self.block_op(BlockKind::Copy, destination, source, length, align);
    }

    pub fn zero(&mut self, destination: Value, size: u64, align: u32) {
        let (zero, length) = (self.constant(Type::I8, 0), self.constant(Type::I64, size));
        self.block_op(BlockKind::Fill, destination, zero, length, align);
    }

    pub fn clear_slot(&mut self, slot: SlotId) {
        let (address, size) = (self.function.slot_address(slot), self.function.slots[slot].size);
        self.zero(address, size, 1);
    }

    /// Yields one value for each of `results`.
    pub fn call(&mut self, callee: Callee, args: &[Value], results: &[Type]) -> Vec<Value> {
        let args = self.function.new_list(args);
        let call = self.emit(Op::Call(callee, args), results.first().copied().unwrap_or(Type::Void));
        let mut values = Vec::with_capacity(results.len());
        for (index, &ty) in results.iter().enumerate() {
            values.push(if index == 0 { call } else { self.emit(Op::CallResult(call, index as u8), ty) });
        }
        values
    }

    pub fn machine(&mut self, op: MachineOp, args: &[Value], result: Type) -> Value {
        let args = self.function.new_list(args);
        self.emit(Op::Machine(op, args), result)
    }
}
