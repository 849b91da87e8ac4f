//! Judges IR without trusting the code that made it: shapes, types, and that each use is dominated by its definition.

use super::cfg::{Dominators, Predecessors};
use super::{
    Access, BinaryOp, Block, BlockId, BlockKind, Callee, Data, Exit, Function, Loc, MachineOp, Module, Op, Signature,
    Storage, SymbolId, SymbolKind, Type, UnaryOp, Value,
};
use crate::support::{Arena, BitSet};

pub struct Fault {
    pub loc: Loc,
    pub message: String,
}

type Verdict = Result<(), &'static str>;

fn require(condition: bool, complaint: &'static str) -> Verdict {
    if condition { Ok(()) } else { Err(complaint) }
}

pub fn verify_module(module: &Module) -> Result<(), Fault> {
    for (id, symbol) in module.symbols.iter() {
        if let Some(function) = &module.bodies[id] {
            verify(module, function)?;
        } else if let SymbolKind::Data(data) = &symbol.kind {
            let fault = |complaint| Fault { loc: symbol.loc, message: format!("in `{}`: {complaint}", symbol.name) };
            verify_data(module, data).map_err(fault)?;
        }
    }
    Ok(())
}

/// The first function that has a vector of more than `bytes`, and that vector's type.
pub fn find_vector(module: &Module, bytes: u64) -> Option<(Loc, Type)> {
    module.symbols.iter().find_map(|(id, symbol)| {
        let SymbolKind::Function(info) = &symbol.kind else { return None };
        let in_body = module.bodies[id].iter().flat_map(|body| body.insts.values().map(|inst| inst.ty));
        let mut types = info.signature.params.iter().chain(&info.signature.results).copied().chain(in_body);
        types.find(|ty| ty.is_vector() && ty.bytes() > bytes).map(|ty| (symbol.loc, ty))
    })
}

fn verify_data(module: &Module, data: &Data) -> Verdict {
    require(data.bytes.len() as u64 <= data.size, "more bytes than its size")?;
    require(data.align.is_power_of_two(), "an alignment is a power of two")?;
    let is_zero = data.relocations.is_empty() && data.bytes.iter().all(|&byte| byte == 0);
    require(data.storage != Storage::ThreadLocal || is_zero, "thread-local data starts as zeros")?;
    let mut free_from = 0;
    for relocation in &data.relocations {
        require(relocation.offset >= free_from, "relocations overlap or are out of order")?;
        require(!is_thread_local(module, relocation.target), "thread-local data has no fixed address")?;
        free_from = relocation.offset.saturating_add(8);
    }
    require(free_from <= data.size, "a relocation lies outside it")
}

fn is_thread_local(module: &Module, symbol: SymbolId) -> bool {
    module.data(symbol).is_some_and(|data| data.storage == Storage::ThreadLocal)
}

pub fn verify(module: &Module, function: &Function) -> Result<(), Fault> {
    let name = &module.symbols[function.symbol].name;
    let in_block = |block: BlockId, complaint: &str| Fault {
        loc: function.blocks[block].exit_loc,
        message: format!("in `{name}`, b{}: {complaint}", block.0),
    };
    verify_flow(function).map_err(|(block, complaint)| in_block(block, complaint))?;

    let dominators = Dominators::of(function, &Predecessors::of(function));
    let mut verifier = Verifier { module, function, dominators, homes: Arena::filled(function.insts.len(), None) };
    for (id, block) in function.blocks.iter() {
        verifier.params(id, block).map_err(|complaint| in_block(id, complaint))?;
        for (position, &inst) in block.insts.iter().enumerate() {
            verifier.instruction(id, &block.insts[..position], inst).map_err(|complaint| Fault {
                loc: function.insts[inst].loc,
                message: format!("in `{name}`, b{}, v{}: {complaint}", id.0, inst.0),
            })?;
        }
        verifier.calls(block).and_then(|()| verifier.exit(id, block)).map_err(|complaint| in_block(id, complaint))?;
    }
    Ok(())
}

/// What the dominator analysis takes for granted, and the rules for handlers.
fn verify_flow(function: &Function) -> Result<(), (BlockId, &'static str)> {
    let is_handler = function.handlers();
    let mut reached = BitSet::new(function.blocks.len());
    reached.insert(Function::ENTRY);
    for (id, block) in function.blocks.iter() {
        let check = |condition, complaint| require(condition, complaint).map_err(|complaint| (id, complaint));
        check(reached.contains(id), "blocks are not in reverse postorder")?;
        check(id != Function::ENTRY || block.handler.is_none(), "the entry block has a handler")?;
        check(block.handler != Some(id), "a block is its own handler")?;
        check(!is_handler.contains(id) || block.params.is_empty(), "a handler has parameters")?;
        check(block.edges.iter().all(|edge| !is_handler.contains(edge.target)), "an ordinary edge leads to a handler")?;
        for successor in block.successors() {
            check(successor != Function::ENTRY, "an edge leads to the entry block")?;
            reached.insert(successor);
        }
    }
    Ok(())
}

struct Verifier<'a> {
    module: &'a Module,
    function: &'a Function,
    dominators: Dominators,
    /// The block of each value met so far.
    homes: Arena<Value, Option<BlockId>>,
}

fn is_pointer(ty: Type) -> bool {
    ty == Type::PTR
}

fn is_wide(ty: Type) -> bool {
    matches!(ty, Type::I32 | Type::I64)
}

impl Verifier<'_> {
    fn params(&mut self, id: BlockId, block: &Block) -> Verdict {
        for &param in &block.params {
            require(self.function.op(param) == Op::Param, "a parameter is an instruction")?;
            require(self.homes[param].replace(id).is_none(), "a parameter is defined twice")?;
        }
        let signature = &self.module.function_info(self.function.symbol).signature;
        require(signature.results.len() <= Signature::MAX_RESULTS, "too many results")?;
        require(id != Function::ENTRY || self.function.have_types(&block.params, &signature.params), "wrong parameters")
    }

    fn instruction(&mut self, block: BlockId, earlier: &[Value], inst: Value) -> Verdict {
        let mut verdict = Ok(());
        self.function.for_each_operand(inst, |operand| verdict = verdict.and_then(|()| self.operand(block, operand)));
        verdict?;
        require(self.homes[inst].replace(block).is_none(), "defined twice")?;
        if let Op::CallResult(call, index) = self.function.op(inst) {
            let position = earlier.len().checked_sub(usize::from(index));
            let follows = position.and_then(|position| earlier.get(position)) == Some(&call);
            let is_call = matches!(self.function.op(call), Op::Call(..));
            require(follows && is_call && usize::from(index) < Signature::MAX_RESULTS, "does not follow its call")?;
        }
        require(self.is_well_typed(inst), "wrong types")
    }

    fn operand(&self, block: BlockId, operand: Value) -> Verdict {
        require(self.function.ty(operand) != Type::Void, "an operand yields nothing")?;
        match self.function.op(operand) {
            Op::SymbolAddress(symbol) => require(!is_thread_local(self.module, symbol), "needs `thread_local`"),
            op if op.is_leaf() => Ok(()),
            _ => require(
                self.homes[operand].is_some_and(|home| self.dominators.dominates(home, block)),
                "an operand is not defined on every path here",
            ),
        }
    }

    fn is_well_typed(&self, inst: Value) -> bool {
        let ty = |value: Value| self.function.ty(value);
        let result = ty(inst);
        match self.function.op(inst) {
            Op::Const(_) | Op::Undefined | Op::SlotAddress(_) | Op::SymbolAddress(_) | Op::Param => false,
            Op::ThreadLocal(symbol) => result == Type::PTR && is_thread_local(self.module, symbol),
            Op::Unary(op, a) => is_valid_unary(op, ty(a), result),
            Op::Binary(op, a, b) => result == ty(a) && is_valid_binary(op, ty(a), ty(b)),
            Op::Compare(cond, a, b) => {
                let fits = if ty(a).is_vector() {
                    result.bytes() == ty(a).bytes()
                        && result.lane().is_int()
                        && result.lane_count() == ty(a).lane_count()
                } else {
                    result == Type::BOOL
                };
                fits && ty(a) == ty(b) && cond.is_float() == ty(a).lane().is_float()
            }
            Op::Overflows(_, a, b) => result == Type::BOOL && is_wide(ty(a)) && ty(a) == ty(b),
            Op::Select(condition, a, b) => ty(condition) == Type::BOOL && ty(a) == result && ty(b) == result,
            Op::ExtractLane(vector, lane) => has_lane(ty(vector), lane) && result == ty(vector).lane(),
            Op::InsertLane(vector, lane, a) => has_lane(result, lane) && result == ty(vector) && ty(a) == result.lane(),
            Op::Load(access, address) => {
                is_pointer(ty(address.base))
                    && result != Type::Void
                    && !(access == Access::Atomic && result.is_vector())
            }
            Op::Store(access, address, value) => {
                let can_store = access != Access::Invariant && !(access == Access::Atomic && ty(value).is_vector());
                is_pointer(ty(address.base)) && result == Type::Void && can_store
            }
            Op::AtomicUpdate(_, pointer, a) => is_pointer(ty(pointer)) && result.is_int() && ty(a) == result,
            Op::CompareSwap(pointer, a, b) => {
                is_pointer(ty(pointer)) && result.is_int() && ty(a) == result && ty(b) == result
            }
            Op::Block(op) => {
                let source_fits =
                    if op.kind == BlockKind::Fill { ty(op.source) == Type::I8 } else { is_pointer(ty(op.source)) };
                source_fits
                    && op.align.is_power_of_two()
                    && is_pointer(ty(op.destination))
                    && ty(op.length) == Type::I64
                    && result == Type::Void
            }
            Op::Call(Callee::Indirect(pointer), _) => ty(pointer) == Type::PTR,
            Op::Call(Callee::Direct(symbol), args) => self
                .signature(symbol)
                .is_some_and(|known| self.function.have_types(self.function.list(args), &known.params)),
            Op::CallResult(..) => result != Type::Void,
            Op::Count(_, routine, object) => {
                result == Type::Void && self.signature(routine) == Some(&Signature::new(&[ty(object)], &[]))
            }
            Op::Machine(op, args) => self.is_valid_machine(op, self.function.list(args), result),
        }
    }

    fn is_valid_machine(&self, op: MachineOp, args: &[Value], result: Type) -> bool {
        let (params, expected): (&[Type], Type) = match op {
            MachineOp::SystemCall => (&[Type::I64; 7][..args.len().clamp(1, 7)], Type::I64),
            MachineOp::Fence | MachineOp::Pause => (&[], Type::Void),
            MachineOp::Roots => return result == Type::Void && self.function.declared_roots(args).is_some(),
            MachineOp::AndBlocks | MachineOp::OrBlocks | MachineOp::XorBlocks => {
                if !matches!(args.last().and_then(|&length| self.function.as_constant(length)), Some(1..=256)) {
                    return false;
                }
                (&[Type::PTR, Type::PTR, Type::I64], Type::Void)
            }
            MachineOp::Prefetch => (&[Type::PTR], Type::Void),
            MachineOp::StackAllocate => (&[Type::I64], Type::PTR),
            MachineOp::StackPointer => (&[], Type::PTR),
            MachineOp::ReadFloatControl => (&[], Type::I32),
            MachineOp::WriteFloatControl => (&[Type::I32], Type::Void),
        };
        result == expected && self.function.have_types(args, params)
    }

    /// Each direct call yields exactly its callee's results.
    fn calls(&self, block: &Block) -> Verdict {
        for (position, &inst) in block.insts.iter().enumerate() {
            let Op::Call(callee, arguments) = self.function.op(inst) else { continue };
            let results = self.function.call_results(&block.insts[position..]);
            self.can_pass(self.function.list(arguments)).and(self.can_pass(results))?;
            if let Callee::Direct(symbol) = callee {
                let expected = &self.module.function_info(symbol).signature.results;
                require(self.function.have_types(results, expected), "a call's results are not its callee's")?;
            }
        }
        Ok(())
    }

    fn can_pass(&self, values: &[Value]) -> Verdict {
        let is_long = values.iter().any(|&value| self.function.ty(value).is_long_vector());
        require(!is_long, "a 256-bit vector cannot be an argument or a result")
    }

    fn exit(&self, id: BlockId, block: &Block) -> Verdict {
        let mut verdict = Ok(());
        block.for_each_exit_operand(|operand| verdict = verdict.and_then(|()| self.operand(id, operand)));
        verdict?;
        for edge in &block.edges {
            let params = &self.function.blocks[edge.target].params;
            let types: Vec<Type> = params.iter().map(|&param| self.function.ty(param)).collect();
            require(self.function.have_types(&edge.args, &types), "an edge's arguments do not match its target")?;
        }
        let edges = block.edges.len();
        match &block.exit {
            Exit::Jump => require(edges == 1, "a jump has one edge"),
            Exit::Branch(condition) => {
                require(edges == 2 && self.function.ty(*condition) == Type::BOOL, "a malformed branch")
            }
            Exit::Switch(value, cases) => {
                let ty = self.function.ty(*value);
                let ascend = cases.windows(2).all(|pair| pair[0].high < pair[1].low);
                let fit = cases
                    .iter()
                    .all(|case| case.low <= case.high && case.high <= ty.mask() && (case.edge as usize) < edges);
                require(ty.is_int() && edges > 0 && ascend && fit, "a malformed switch")
            }
            Exit::Return(values) => {
                let results = &self.module.function_info(self.function.symbol).signature.results;
                require(edges == 0 && self.function.have_types(values, results), "wrong results")
                    .and(self.can_pass(values))
            }
            Exit::Unreachable => require(edges == 0, "a dead end has edges"),
        }
    }

    fn signature(&self, symbol: SymbolId) -> Option<&Signature> {
        match &self.module.symbols[symbol].kind {
            SymbolKind::Function(info) => Some(&info.signature),
            _ => None,
        }
    }
}

fn has_lane(vector: Type, lane: u8) -> bool {
    vector.is_vector() && lane < vector.lane_count()
}

fn is_valid_unary(op: UnaryOp, from: Type, to: Type) -> bool {
    match op {
        UnaryOp::Neg | UnaryOp::Not => from == to && from.lane().is_int(),
        UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::CountOnes | UnaryOp::SwapBytes => {
            from == to && is_wide(from)
        }
        UnaryOp::ZeroExtend | UnaryOp::SignExtend => from.is_int() && to.is_int() && from.bytes() < to.bytes(),
        UnaryOp::Truncate => from.is_int() && to.is_int() && from.bytes() > to.bytes(),
        UnaryOp::Bitcast => from != to && from.bytes() == to.bytes(),
        UnaryOp::FloatNeg | UnaryOp::FloatAbs | UnaryOp::FloatSqrt => from == to && from.lane().is_float(),
        UnaryOp::FloatExtend => from == Type::F32 && to == Type::F64,
        UnaryOp::FloatNarrow => from == Type::F64 && to == Type::F32,
        UnaryOp::IntToFloat => is_wide(from) && to.is_float(),
        UnaryOp::FloatToInt | UnaryOp::FloatRoundToInt => from.is_float() && is_wide(to),
        UnaryOp::Splat => to.is_vector() && to.lane() == from,
        UnaryOp::ZeroExtendLow | UnaryOp::ZeroExtendHigh | UnaryOp::SignExtendLow | UnaryOp::SignExtendHigh => {
            let wider = Type::int(2 * from.lane().bytes()).map(|lane| lane.vector_of(from.bytes()));
            from.is_vector() && from.lane().is_int() && wider == Some(to)
        }
        UnaryOp::LaneSigns => from.bytes() == 16 && to == Type::I32,
    }
}

fn is_valid_binary(op: BinaryOp, a: Type, b: Type) -> bool {
    match op {
        BinaryOp::PointerAdd => is_pointer(a) && b == Type::I64,
        BinaryOp::EvenLanes => a == b && a.is_vector() && a.lane().is_int(),
        _ if op.is_float() => a == b && a.lane().is_float(),
        _ if op.is_shift() => b.is_int() && (is_wide(a) || (a.is_vector() && a.lane().is_int())),
        _ if op.is_wide_only() => a == b && is_wide(a),
        _ => a == b && a.lane().is_int(),
    }
}
