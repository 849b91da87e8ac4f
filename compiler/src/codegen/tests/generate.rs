//! Makes random functions: every operation and type, under register pressure, in every shape of control flow.
//!
//! A function has a fixed set of variables, each of which is some SSA value at any moment. Its results depend on all.

use super::Random;
use crate::ir::{
    Access, Address, AtomicOp, BinaryOp, BlockId, BlockKind, Builder, Callee, Cond, Data, Edge, Loc, MachineOp, Module,
    Op, OverflowOp, Signature, Storage, SymbolId, Type, UnaryOp, Value,
};

const INTS: &[Type] = &[Type::I8, Type::I16, Type::I32, Type::I32, Type::I64, Type::I64, Type::I64];
const FLOATS: &[Type] = &[Type::F32, Type::F64];
const LANES: &[Type] = &[Type::I8, Type::I16, Type::I32, Type::I64, Type::F32, Type::F64];
/// The size of each block of memory. Indices are at most 7 elements of 8 bytes, and offsets less than 48.
const MEMORY_SIZE: u64 = 256;
const RECORD_SIZE: usize = 56;

pub struct Generator<'a> {
    module: &'a mut Module,
    random: Random,
    vector_bytes: u64,
    global: SymbolId,
    callees: Vec<SymbolId>,
}

impl<'a> Generator<'a> {
    pub fn new(module: &'a mut Module, vector_bytes: u64, seed: u64) -> Generator<'a> {
        let global = module.add_data("global".to_string(), Data::zeroed(Storage::Mutable, MEMORY_SIZE, 16));
        Generator { module, random: Random(seed), vector_bytes, global, callees: Vec::new() }
    }

    /// Adds a function with no parameters that yields an `i64`, and a few more for it to call.
    pub fn add_root(&mut self) -> SymbolId {
        self.callees.clear();
        for _ in 0..2 {
            let params: Vec<Type> = (0..self.random.pick(&[0, 2, 3, 7, 22])).map(|_| self.passed_type()).collect();
            let results: Vec<Type> = (0..self.random.below(5)).map(|_| self.passed_type()).collect();
            let callee = self.add_function(Signature { params, results }, 1);
            self.callees.push(callee);
        }
        self.add_function(Signature::new(&[], &[Type::I64]), 3)
    }

    fn passed_type(&mut self) -> Type {
        let ty = self.any_type();
        if ty.is_vector() { ty.vector_of(16) } else { ty }
    }

    fn any_type(&mut self) -> Type {
        match self.random.below(10) {
            0 if self.vector_bytes > 0 => self.random.pick(LANES).vector_of(16),
            4 | 5 if self.vector_bytes > 16 => self.random.pick(LANES).vector_of(self.vector_bytes),
            1..=3 => self.random.pick(FLOATS),
            _ => self.random.pick(INTS),
        }
    }

    fn add_function(&mut self, signature: Signature, depth: u32) -> SymbolId {
        let name = format!("f{}", self.module.symbols.len());
        let symbol = self.module.declare_function(name, signature.clone().into(), Loc::default());
        let mut code = Builder::new(symbol, &signature.params);
        let variables = code.function.params().to_vec();
        let memories = vec![code.symbol_address(self.global)];
        let mut body = Body { generator: self, code, variables, memories, records: Vec::new() };
        body.early_exit(&signature.results);
        body.declare_locals();
        body.statements(depth);
        body.finish(&signature.results);
        let function = body.code.finish();
        self.module.define_function(function);
        symbol
    }
}

struct Body<'a, 'm> {
    generator: &'a mut Generator<'m>,
    code: Builder,
    variables: Vec<Value>,
    memories: Vec<Value>,
    /// Slots that are only accessed at constant offsets, as records are.
    records: Vec<Value>,
}

/// Expressions.
impl Body<'_, '_> {
    fn random(&mut self) -> &mut Random {
        &mut self.generator.random
    }

    fn constant(&mut self, ty: Type) -> Value {
        if ty.lane().is_float() {
            let number = self.random().below(41) as f64 * 0.25 - 5.0;
            return self.code.float(ty, number);
        }
        let bits = self.random().number();
        self.code.constant(ty, bits)
    }

    fn leaf(&mut self, ty: Type) -> Value {
        let fitting: Vec<Value> = self.variables.iter().copied().filter(|&value| self.code.ty(value) == ty).collect();
        match self.random().below(6) {
            0 if !ty.lane().is_float() => {
                let address = self.address(0);
                self.code.emit(Op::Load(Access::Plain, address), ty)
            }
            2.. if !fitting.is_empty() => self.random().pick(&fitting),
            _ => self.constant(ty),
        }
    }

    fn address(&mut self, depth: u32) -> Address {
        let records = self.records.clone();
        if !records.is_empty() && self.random().one_in(2) {
            let offset = self.random().pick(&[0, 0, 8, 8, 16, 24, 4, 12, 18, 1]);
            return Address { base: self.random().pick(&records), offset };
        }
        let memories = self.memories.clone();
        let mut base = self.random().pick(&memories);
        if self.random().one_in(2) {
            let index = self.expression(Type::I64, depth);
            let index = self.code.binary_constant(BinaryOp::And, index, 3);
            let (step, size) = (self.random().below(4) as i64, self.random().pick(&[1, 2, 3, 4, 8]));
            let index = self.code.binary_constant(BinaryOp::Add, index, step);
            base = self.code.element(base, index, size);
        }
        let step = self.random().below(3) as i64;
        Address { base: self.code.offset(base, step * 4), offset: self.random().below(40) as i32 }
    }

    fn condition(&mut self, depth: u32) -> Value {
        let ty = if self.random().one_in(4) { self.random().pick(FLOATS) } else { self.random().pick(INTS) };
        let (a, mut b) = (self.expression(ty, depth), self.expression(ty, 0));
        if self.random().one_in(4) {
            b = if ty.is_float() { self.code.float(ty, f64::NAN) } else { self.code.int(ty, 0) };
        }
        let cond = self.cond(ty);
        let truth = match self.random().below(8) {
            0 if ty.is_int() => {
                let op = self.overflow_op();
                self.code.overflows(op, a, b)
            }
            1 if depth > 0 => {
                let (first, second) = (self.code.compare(cond, a, b), self.condition(0));
                let op = self.random().pick(&[BinaryOp::And, BinaryOp::Or]);
                self.code.binary(op, first, second)
            }
            _ => self.code.compare(cond, a, b),
        };
        if self.random().one_in(8) { self.code.negate(truth) } else { truth }
    }

    fn cond(&mut self, ty: Type) -> Cond {
        use Cond::*;
        let ints = [Eq, Ne, SignedLt, SignedLe, SignedGt, SignedGe, UnsignedLt, UnsignedLe, UnsignedGt, UnsignedGe];
        let floats = [FloatEq, FloatNe, FloatLt, FloatLe, FloatGt, FloatGe];
        self.random().pick(if ty.lane().is_float() { &floats } else { &ints })
    }

    fn overflow_op(&mut self) -> OverflowOp {
        use OverflowOp::*;
        self.random().pick(&[AddSigned, AddUnsigned, SubSigned, SubUnsigned, MulSigned, MulUnsigned])
    }

    fn expression(&mut self, ty: Type, depth: u32) -> Value {
        if depth == 0 {
            return self.leaf(ty);
        }
        let (depth, other_depth) = (depth - 1, self.random().below(depth as usize) as u32);
        let (a, b) = (self.expression(ty, depth), self.expression(ty, other_depth));
        match self.random().below(12) {
            0 => {
                let cond = self.cond(ty);
                let is_direct = !ty.is_vector() && self.random().one_in(2);
                let condition = if is_direct { self.code.compare(cond, b, a) } else { self.condition(other_depth) };
                self.code.emit(Op::Select(condition, a, b), ty)
            }
            1..=3 if ty.is_vector() => self.vector_conversion(a, b),
            1..=2 => self.conversion(ty, depth),
            _ if ty.lane().is_float() => self.float_arithmetic(a, b),
            _ => self.integer_arithmetic(a, b),
        }
    }

    fn integer_arithmetic(&mut self, a: Value, b: Value) -> Value {
        use BinaryOp::*;
        let ty = self.code.ty(a);
        match self.random().below(if ty.is_vector() { 7 } else { 10 }) {
            0 => {
                let op = self.random().pick(&[UnaryOp::Neg, UnaryOp::Not]);
                self.code.emit(Op::Unary(op, a), ty)
            }
            1 | 2 => {
                let op = self.random().pick(&[ShiftLeft, ShiftLeft, ShiftRightUnsigned, ShiftRightSigned, RotateLeft]);
                let count_type = self.random().pick(INTS);
                let count = self.leaf(count_type);
                self.code.binary(op, a, count)
            }
            7 => {
                let op = self.random().pick(&[
                    DivSigned,
                    DivUnsigned,
                    RemSigned,
                    RemUnsigned,
                    MulHighSigned,
                    MulHighUnsigned,
                ]);
                // Neither zero nor minus one.
                let even = self.code.binary_constant(And, b, -2);
                let divisor = self.code.binary_constant(Or, even, 2);
                self.code.binary(op, a, divisor)
            }
            8 => {
                use UnaryOp::*;
                let op = self.random().pick(&[LeadingZeros, TrailingZeros, CountOnes, SwapBytes]);
                self.code.unary(op, a)
            }
            _ => {
                let op = self.random().pick(&[Add, Add, Add, Sub, Sub, Mul, And, Or, Xor, Xor]);
                self.code.binary(op, a, b)
            }
        }
    }

    fn float_arithmetic(&mut self, a: Value, b: Value) -> Value {
        let ty = self.code.ty(a);
        match self.random().below(8) {
            0 => self.code.emit(Op::Unary(UnaryOp::FloatNeg, a), ty),
            1 => {
                let magnitude = self.code.emit(Op::Unary(UnaryOp::FloatAbs, a), ty);
                self.code.emit(Op::Unary(UnaryOp::FloatSqrt, magnitude), ty)
            }
            2 | 3 => {
                // Keeps values from growing to infinity, whose differences are NaNs.
                let (magnitude, one) = (self.code.emit(Op::Unary(UnaryOp::FloatAbs, b), ty), self.code.float(ty, 1.0));
                let divisor = self.code.binary(BinaryOp::FloatAdd, magnitude, one);
                let quotient = self.code.binary(BinaryOp::FloatDiv, a, divisor);
                self.code.binary(BinaryOp::FloatMul, b, quotient)
            }
            4 | 5 => self.code.binary(BinaryOp::FloatSub, a, b),
            _ => self.code.binary(BinaryOp::FloatAdd, a, b),
        }
    }

    fn conversion(&mut self, ty: Type, depth: u32) -> Value {
        let from = self.generator.any_type();
        let (a, signed) = (self.expression(from, depth), self.random().one_in(2));
        let a = match from.is_vector() {
            true if !from.is_long_vector() && self.random().one_in(3) => {
                self.code.emit(Op::Unary(UnaryOp::LaneSigns, a), Type::I32)
            }
            true => {
                let lane = self.random().below(from.lane_count().into()) as u8;
                self.code.emit(Op::ExtractLane(a, lane), from.lane())
            }
            false => a,
        };
        let from = self.code.ty(a);
        match (from.is_float(), ty.is_float()) {
            (false, false) if self.random().one_in(5) => {
                let truth = self.condition(depth);
                self.code.resize(truth, ty, false)
            }
            (false, false) => self.code.resize(a, ty, signed),
            (false, true) => {
                let small = self.code.binary_constant(BinaryOp::RemSigned, a, 100);
                self.code.int_to_float(small, ty, true)
            }
            (true, false) => {
                let op = self.random().pick(&[UnaryOp::FloatToInt, UnaryOp::FloatRoundToInt]);
                let whole = self.code.convert(op, a, if ty == Type::I64 { ty } else { Type::I32 });
                self.code.resize(whole, ty, true)
            }
            _ if from == ty => {
                let bits = self.code.emit(Op::Unary(UnaryOp::Bitcast, a), Type::int(ty.bytes()).unwrap());
                self.code.emit(Op::Unary(UnaryOp::Bitcast, bits), ty)
            }
            _ => self.code.convert(if ty == Type::F64 { UnaryOp::FloatExtend } else { UnaryOp::FloatNarrow }, a, ty),
        }
    }

    fn vector_conversion(&mut self, a: Value, b: Value) -> Value {
        let ty = self.code.ty(a);
        let (scalar, lane) = (self.expression(ty.lane(), 1), self.random().below(ty.lane_count().into()) as u8);
        let op = match self.random().below(7) {
            0 => Op::Unary(UnaryOp::Splat, scalar),
            4 if ty.lane().is_int() => Op::Binary(BinaryOp::EvenLanes, a, b),
            5 if ty.lane().is_int() && ty.lane() != Type::I8 => {
                use UnaryOp::*;
                let op = self.random().pick(&[ZeroExtendLow, ZeroExtendHigh, SignExtendLow, SignExtendHigh]);
                Op::Unary(op, self.leaf(Type::int(ty.lane().bytes() / 2).unwrap().vector_of(ty.bytes())))
            }
            1 | 2 if ty.lane().is_int() => Op::Compare(self.cond(ty), a, b),
            3 if matches!(ty.lane(), Type::I32 | Type::I64) => {
                let floats = if ty.lane() == Type::I32 { Type::F32 } else { Type::F64 }.vector_of(ty.bytes());
                Op::Compare(self.cond(floats), self.leaf(floats), self.leaf(floats))
            }
            _ => Op::InsertLane(a, lane, scalar),
        };
        self.code.emit(op, ty)
    }
}

/// Statements.
impl Body<'_, '_> {
    fn early_exit(&mut self, results: &[Type]) {
        while self.random().one_in(3) {
            let (condition, arms) = (self.condition(0), self.new_arms(2));
            self.code.branch(condition, arms[0], arms[1]);
            self.code.switch_to(arms[0]);
            let values: Vec<Value> = results.iter().map(|&ty| self.expression(ty, 1)).collect();
            self.code.ret(&values);
            self.code.switch_to(arms[1]);
        }
    }

    fn declare_locals(&mut self) {
        for _ in 0..self.random().below(3) {
            let memory = if self.random().one_in(6) {
                let size = self.code.constant(Type::I64, MEMORY_SIZE);
                self.code.machine(MachineOp::StackAllocate, &[size], Type::PTR)
            } else {
                let align = self.random().pick(&[8, 8, 8, 16, 64]);
                self.code.slot(MEMORY_SIZE, align)
            };
            for offset in (0..MEMORY_SIZE as i64).step_by(8) {
                let value = self.constant(Type::I64);
                self.code.store(memory, offset, value);
            }
            self.memories.push(memory);
        }
        for _ in 0..self.random().below(4) {
            let record = self.code.slot(RECORD_SIZE as u64, 8);
            self.code.copy(record, self.memories[0], RECORD_SIZE as u64, 8);
            self.records.push(record);
        }
        for _ in 0..self.random().pick(&[3, 6, 12, 20, 45]) {
            let ty = self.generator.any_type();
            let value = self.expression(ty, 1);
            self.variables.push(value);
        }
    }

    fn statements(&mut self, depth: u32) {
        for _ in 0..1 + self.random().below(5) {
            match self.random().below(if depth == 0 { 10 } else { 17 }) {
                0..=4 => self.assignment(),
                5 | 6 if self.random().one_in(3) => self.block_operation(),
                5 | 6 => self.store(),
                7 => self.atomic(),
                8 | 9 => self.call(),
                10 | 11 => self.choice(depth - 1),
                12 => self.repetition(depth - 1),
                13 => self.array_loop(),
                14 => self.switch(depth - 1),
                15 => self.checked_arithmetic(),
                _ => self.guarded(depth - 1),
            }
        }
    }

    /// Gives `value` to some variable of its type, if there is one.
    fn keep(&mut self, value: Value) {
        let (count, ty) = (self.variables.len(), self.code.ty(value));
        let first = self.random().below(count);
        if let Some(index) = (first..count).chain(0..first).find(|&index| self.code.ty(self.variables[index]) == ty) {
            self.variables[index] = value;
        }
    }

    fn assignment(&mut self) {
        let (count, depth) = (self.variables.len(), self.random().below(4) as u32);
        let index = self.random().below(count);
        let old = self.variables[index];
        self.variables[index] = self.expression(self.code.ty(old), depth);
        // Rotating values through variables makes cycles of moves.
        if self.random().one_in(3) {
            self.keep(old);
        }
    }

    fn store(&mut self) {
        let (ty, address) = (self.generator.any_type(), self.address(1));
        let mut value = self.expression(ty, 1);
        if self.random().one_in(2) && !ty.lane().is_float() {
            let old = self.code.emit(Op::Load(Access::Plain, address), ty);
            value = self.integer_arithmetic(old, value);
        }
        self.code.emit(Op::Store(Access::Plain, address, value), Type::Void);
        if ty.lane().is_float() {
            let loaded = self.code.emit(Op::Load(Access::Plain, address), ty);
            let result = self.float_arithmetic(value, loaded);
            self.keep(result);
        }
    }

    fn block_operation(&mut self) {
        let [destination, source] =
            [self.address(0), self.address(0)].map(|at| self.code.offset(at.base, at.offset.into()));
        let length = self.random().pick(&[1, 3, 4, 8, 8, 12, 16, 16]);
        let (length, byte) = (self.code.int(Type::I64, length), self.leaf(Type::I8));
        let (kind, source) = if self.random().one_in(4) { (BlockKind::Fill, byte) } else { (BlockKind::Move, source) };
        self.code.block_op(kind, destination, source, length, 1);
    }

    fn atomic(&mut self) {
        let (ty, index) = (self.random().pick(INTS), self.random().below(8) as i64);
        let pointer = self.code.offset(self.memories[0], index * ty.bytes() as i64);
        let (a, b) = (self.leaf(ty), self.leaf(ty));
        let op = match self.random().below(5) {
            0 => Op::AtomicUpdate(AtomicOp::Add, pointer, a),
            1 => Op::AtomicUpdate(AtomicOp::Swap, pointer, a),
            2 => Op::CompareSwap(pointer, a, b),
            3 => Op::CompareSwap(pointer, self.code.emit(Op::Load(Access::Volatile, pointer.into()), ty), b),
            _ => {
                self.code.emit(Op::Store(Access::Atomic, pointer.into(), a), Type::Void);
                self.code.machine(MachineOp::Fence, &[], Type::Void);
                Op::Load(Access::Atomic, pointer.into())
            }
        };
        let old = self.code.emit(op, ty);
        self.keep(old);
    }

    fn call_some_function(&mut self) -> Option<Vec<Value>> {
        let callees = self.generator.callees.clone();
        let symbol = *callees.get(self.random().below(2))?;
        let signature = self.generator.module.function_info(symbol).signature.clone();
        let arguments: Vec<Value> = signature.params.iter().map(|&ty| self.leaf(ty)).collect();
        let callee = if self.random().one_in(3) {
            Callee::Indirect(self.code.symbol_address(symbol))
        } else {
            Callee::Direct(symbol)
        };
        Some(self.code.call(callee, &arguments, &signature.results))
    }

    fn call(&mut self) {
        for result in self.call_some_function().unwrap_or_default() {
            self.keep(result);
        }
    }

    /// Continues in a block that each of `arms` reaches from its end, with its own variables.
    fn join(&mut self, arms: Vec<(BlockId, Vec<Value>)>) {
        let differs = |&index: &usize| arms.iter().any(|arm| arm.1[index] != arms[0].1[index]);
        let changed: Vec<usize> = (0..self.variables.len()).filter(differs).collect();
        self.variables = arms[0].1.clone();
        let after = self.block_for(&changed);
        for (end, variables) in arms {
            let args = changed.iter().map(|&index| variables[index]).collect();
            self.code.function.blocks[end].set_jump(Edge { target: after, args });
        }
        self.enter(after, &changed);
    }

    fn block_for(&mut self, indices: &[usize]) -> BlockId {
        let types: Vec<Type> = indices.iter().map(|&index| self.code.ty(self.variables[index])).collect();
        self.code.block_with_params(&types)
    }

    fn edge_for(&self, target: BlockId, indices: &[usize]) -> Edge {
        Edge { target, args: indices.iter().map(|&index| self.variables[index]).collect() }
    }

    fn enter(&mut self, block: BlockId, indices: &[usize]) {
        self.code.switch_to(block);
        for (&index, &param) in indices.iter().zip(self.code.block_params(block)) {
            self.variables[index] = param;
        }
    }

    fn end_of_arm(&self) -> (BlockId, Vec<Value>) {
        (self.code.current_block().unwrap(), self.variables.clone())
    }

    fn new_arms(&mut self, count: usize) -> Vec<BlockId> {
        (0..count).map(|_| if self.random().one_in(5) { self.code.cold_block() } else { self.code.block() }).collect()
    }

    fn fill_arms(&mut self, arms: &[BlockId], depth: u32) {
        let before = self.variables.clone();
        let mut ends = Vec::new();
        for &arm in arms {
            self.code.switch_to(arm);
            self.variables = before.clone();
            if !self.random().one_in(4) {
                self.statements(depth);
            }
            ends.push(self.end_of_arm());
        }
        self.join(ends);
    }

    fn choice(&mut self, depth: u32) {
        let (condition, arms) = (self.condition(1), self.new_arms(2));
        self.code.branch(condition, arms[0], arms[1]);
        self.fill_arms(&arms, depth);
    }

    fn switch(&mut self, depth: u32) {
        let (ty, count) = (self.random().pick(INTS), self.random().pick(&[2, 3, 6]));
        let (value, arms) = (self.expression(ty, 1), self.new_arms(count));
        let value = self.code.binary_constant(BinaryOp::And, value, 31);
        let mut next = if self.random().one_in(2) { 0 } else { self.random().number() & (ty.mask() >> 1) };
        let value = self.code.binary_constant(BinaryOp::Add, value, next as i64);
        let mut ranges = Vec::new();
        for _ in 0..self.random().below(14) {
            let low = next + self.random().pick(&[0, 0, 1, 2, 5, 70]);
            next = low + self.random().pick(&[1, 1, 1, 3]);
            ranges.push((low, next - 1, self.random().pick(&arms)));
        }
        ranges.retain(|range| range.1 <= ty.mask());
        self.code.switch(value, &ranges, arms[0]);
        self.fill_arms(&arms, depth.min(1));
    }

    /// A loop that is tested at its top or at its bottom, and that may have a second way in.
    fn repetition(&mut self, depth: u32) {
        let trips = self.random().below(4) as i64;
        self.variables.push(self.code.int(Type::I32, trips));
        let counter = self.variables.len() - 1;
        let carried: Vec<usize> = (0..=counter).filter(|&index| index == counter || self.random().one_in(2)).collect();
        let (test, body, after) = (self.block_for(&carried), self.block_for(&carried), self.block_for(&carried));
        let (to_test, to_body) = (self.edge_for(test, &carried), self.edge_for(body, &carried));
        let entry = match self.random().below(7) {
            0 => self.condition(0),
            choice => self.code.bool(choice < 4),
        };
        self.code.branch(entry, to_test, to_body);
        let before = self.variables.clone();
        self.enter(body, &carried);
        let left = self.variables.pop().unwrap();
        self.statements(depth);
        self.variables.push(self.code.binary_constant(BinaryOp::Sub, left, 1));
        self.code.jump(self.edge_for(test, &carried));
        self.variables = before;
        self.enter(test, &carried);
        let goes_on = self.code.compare_constant(Cond::SignedGt, self.variables[counter], 0);
        self.code.branch(goes_on, self.edge_for(body, &carried), self.edge_for(after, &carried));
        self.enter(after, &carried);
        self.variables.pop();
    }

    /// Computes each element of an array from those of others, which may overlap it, and sums something on the way.
    fn array_loop(&mut self) {
        let (ty, memories) = (self.random().pick(INTS), self.memories.clone());
        let counter_type = self.random().pick(&[Type::I32, Type::I64]);
        let (random, most) = (self.leaf(counter_type), (MEMORY_SIZE - 24) / ty.bytes());
        let last = self.code.binary_constant(BinaryOp::RemUnsigned, random, most as i64);
        let arrays =
            [(); 3].map(|()| Address { base: self.random().pick(&memories), offset: self.random().below(24) as i32 });
        let (zero, first_sum) = (self.code.int(counter_type, 0), self.leaf(ty));
        let (body, after) = (self.code.block_with_params(&[counter_type, ty]), self.code.block());
        self.code.jump_with(body, &[zero, first_sum]);
        self.code.switch_to(body);
        let (counter, sum) = (self.code.block_params(body)[0], self.code.block_params(body)[1]);
        let index = self.code.resize(counter, Type::I64, true);
        let [a, b, result] =
            arrays.map(|array| Address { base: self.code.element(array.base, index, ty.bytes()), ..array });
        let [a, b] = [a, b].map(|address| self.code.emit(Op::Load(Access::Plain, address), ty));
        let (other, low_counter, cond) = (self.leaf(ty), self.code.resize(counter, ty, true), self.cond(ty));
        let (mixed, test) = (self.integer_arithmetic(a, b), self.code.compare(cond, a, other));
        let chosen = self.code.select(test, mixed, low_counter);
        let value = self.random().pick(&[mixed, chosen, other, low_counter, b]);
        self.code.emit(Op::Store(Access::Plain, result, value), Type::Void);
        let op = self.random().pick(&[BinaryOp::Add, BinaryOp::Xor, BinaryOp::And, BinaryOp::Sub]);
        let sum = if self.random().one_in(2) { self.code.binary(op, sum, value) } else { sum };
        let (next, goes_on) =
            (self.code.binary_constant(BinaryOp::Add, counter, 1), self.code.compare(Cond::SignedLt, counter, last));
        self.code.branch(goes_on, Edge { target: body, args: vec![next, sum] }, after);
        self.code.switch_to(after);
        self.keep(sum);
    }

    /// Arithmetic just before or just after a branch on its overflow.
    fn checked_arithmetic(&mut self) {
        let (ty, op, arms) = (self.random().pick(&[Type::I32, Type::I64]), self.overflow_op(), self.new_arms(2));
        let (a, b) = (self.leaf(ty), self.leaf(ty));
        let early = self.random().one_in(2).then(|| self.code.binary(op.operation(), a, b));
        let overflows = self.code.overflows(op, a, b);
        self.code.branch(overflows, arms[0], arms[1]);
        self.code.switch_to(arms[0]);
        let failed = self.end_of_arm();
        self.code.switch_to(arms[1]);
        let result = early.unwrap_or_else(|| self.code.binary(op.operation(), a, b));
        self.keep(result);
        self.join(vec![failed, self.end_of_arm()]);
    }

    /// Nothing raises, but the allocator must provide for it, and its checker sees whether it has.
    fn guarded(&mut self, depth: u32) {
        let (outer, handler, before) = (self.code.handler(), self.code.block(), self.variables.clone());
        self.code.set_handler(Some(handler));
        self.statements(depth);
        self.code.set_handler(outer);
        let finished = self.end_of_arm();
        self.code.switch_to(handler);
        self.variables = before;
        self.statements(0);
        self.join(vec![finished, self.end_of_arm()]);
    }

    /// Folds every variable into the global memory, which the results then depend on.
    fn finish(&mut self, results: &[Type]) {
        let mut digest = self.code.load(Type::I64, self.memories[0], 0);
        let mut words = Vec::new();
        for value in self.variables.clone() {
            let ty = self.code.ty(value);
            if ty.is_vector() {
                let quads = Type::I64.vector_of(ty.bytes());
                let value = if ty == quads { value } else { self.code.emit(Op::Unary(UnaryOp::Bitcast, value), quads) };
                words.extend(
                    (0..quads.lane_count()).map(|lane| self.code.emit(Op::ExtractLane(value, lane), Type::I64)),
                );
            } else {
                let bits = if ty.is_float() {
                    self.code.convert(UnaryOp::Bitcast, value, Type::int(ty.bytes()).unwrap())
                } else {
                    value
                };
                words.push(self.code.resize(bits, Type::I64, false));
            }
        }
        for word in words {
            let scaled = self.code.binary_constant(BinaryOp::Mul, digest, 1_000_003);
            digest = self.code.binary(BinaryOp::Xor, scaled, word);
        }
        self.code.store(self.memories[0], 0, digest);
        if results.is_empty() {
            self.call_some_function();
        }
        let values: Vec<Value> =
            results.iter().map(|&ty| if ty == Type::I64 { digest } else { self.leaf(ty) }).collect();
        self.code.ret(&values);
    }
}
