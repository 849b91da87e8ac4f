//! Runs IR, as the oracle for the code that a back end makes of it. A vector's lane `n` is its `n`th lowest.

use crate::ir::{
    AtomicOp, BlockKind, Callee, Exit, Function, MachineOp, Module, Op, SymbolId, Type, UnaryOp, Value, evaluate,
};
use crate::support::{Arena, Id};
use crate::target::DataLayout;

#[derive(Clone)]
pub struct Interpreter<'a> {
    module: &'a Module,
    layout: DataLayout,
    memory: Vec<u8>,
    /// For a function, its own number.
    addresses: Arena<SymbolId, u64>,
}

struct Activation<'a> {
    function: &'a Function,
    values: Arena<Value, u128>,
    last_results: Vec<u128>,
}

fn lane_count(ty: Type) -> u32 {
    ty.bits() / ty.lane().bits()
}

fn lane(ty: Type, value: u128, index: u32) -> u64 {
    (value >> (index * ty.lane().bits())) as u64 & ty.mask()
}

fn from_lanes(ty: Type, mut make: impl FnMut(u32) -> Option<u64>) -> Option<u128> {
    (0..lane_count(ty)).map(|index| Some(u128::from(make(index)? & ty.mask()) << (index * ty.lane().bits()))).sum()
}

impl<'a> Interpreter<'a> {
    pub fn new(module: &'a Module, layout: DataLayout) -> Interpreter<'a> {
        let mut interpreter = Interpreter { module, layout, memory: Vec::new(), addresses: Arena::new() };
        for symbol in module.symbols.ids() {
            let address = module.data(symbol).map_or(symbol.index() as u64, |data| interpreter.allocate(data.size));
            interpreter.addresses.push(address);
        }
        interpreter
    }

    fn allocate(&mut self, size: u64) -> u64 {
        let address = self.memory.len().next_multiple_of(64);
        self.memory.resize(address + size as usize, 0);
        address as u64
    }

    fn load(&self, ty: Type, address: usize) -> u128 {
        let size = ty.lane().bytes() as usize;
        from_lanes(ty, |index| Some(self.layout.read(&self.memory[address + index as usize * size..][..size]))).unwrap()
    }

    fn store(&mut self, ty: Type, address: usize, value: u128) {
        let size = ty.lane().bytes() as usize;
        for index in 0..lane_count(ty) {
            self.layout.write(&mut self.memory[address + index as usize * size..][..size], lane(ty, value, index));
        }
    }

    /// Fails if the call traps or makes a NaN.
    pub fn call(&mut self, symbol: SymbolId, arguments: &[u128]) -> Option<Vec<u128>> {
        let function = self.module.bodies[symbol].as_ref().unwrap();
        let stack_start = self.memory.len();
        let slots: Vec<u64> = function.slots.values().map(|slot| self.allocate(slot.size)).collect();
        let leaves = function.insts.values().map(|inst| match inst.op {
            Op::Const(bits) => from_lanes(inst.ty, |_| Some(bits)).unwrap(),
            Op::SlotAddress(slot) => slots[slot.index()].into(),
            Op::SymbolAddress(symbol) => self.addresses[symbol].into(),
            _ => 0,
        });
        let mut frame = Activation { function, values: leaves.collect::<Vec<_>>().into(), last_results: Vec::new() };
        let (mut block, mut arguments) = (&function.blocks[Function::ENTRY], arguments.to_vec());
        loop {
            for (&param, &argument) in block.params.iter().zip(&arguments) {
                frame.values[param] = argument;
            }
            for &inst in &block.insts {
                frame.values[inst] = self.execute(&mut frame, inst)?;
            }
            let edge = match &block.exit {
                Exit::Jump => 0,
                Exit::Branch(condition) => u32::from(frame.values[*condition] == 0),
                Exit::Switch(value, cases) => {
                    let holds =
                        |case: &&crate::ir::Case| (case.low..=case.high).contains(&(frame.values[*value] as u64));
                    cases.iter().find(holds).map_or(0, |case| case.edge)
                }
                Exit::Return(values) => {
                    self.memory.truncate(stack_start);
                    return Some(values.iter().map(|&value| frame.values[value]).collect());
                }
                Exit::Unreachable => return None,
            };
            let edge = &block.edges[edge as usize];
            arguments = edge.args.iter().map(|&value| frame.values[value]).collect();
            block = &function.blocks[edge.target];
        }
    }

    fn execute(&mut self, frame: &mut Activation, inst: Value) -> Option<u128> {
        let (function, values) = (frame.function, &frame.values);
        let ty = function.ty(inst);
        let at = |base: Value, offset: i32| (values[base] as u64).wrapping_add_signed(offset.into()) as usize;
        Some(match function.op(inst) {
            Op::Load(_, address) => self.load(ty, at(address.base, address.offset)),
            Op::Store(_, address, value) => {
                self.store(function.ty(value), at(address.base, address.offset), values[value]);
                0
            }
            Op::Block(op) => {
                let (to, length) = (at(op.destination, 0), values[op.length] as usize);
                match op.kind {
                    BlockKind::Fill => self.memory[to..to + length].fill(values[op.source] as u8),
                    _ => self.memory.copy_within(at(op.source, 0)..at(op.source, 0) + length, to),
                }
                0
            }
            Op::AtomicUpdate(op, pointer, operand) => {
                let old = self.load(ty, at(pointer, 0));
                self.store(ty, at(pointer, 0), values[operand] + if op == AtomicOp::Add { old } else { 0 });
                old
            }
            Op::CompareSwap(pointer, expected, new) => {
                let old = self.load(ty, at(pointer, 0));
                self.store(ty, at(pointer, 0), if old == values[expected] { values[new] } else { old });
                old
            }
            Op::Unary(UnaryOp::Bitcast, a) => {
                let scratch = self.allocate(16) as usize;
                self.store(function.ty(a), scratch, values[a]);
                self.load(ty, scratch)
            }
            Op::Call(callee, arguments) => {
                let symbol = match callee {
                    Callee::Direct(symbol) => symbol,
                    Callee::Indirect(pointer) => SymbolId::from_index(values[pointer] as usize),
                };
                let arguments: Vec<u128> = function.list(arguments).iter().map(|&value| values[value]).collect();
                frame.last_results = self.call(symbol, &arguments)?;
                frame.last_results.first().copied().unwrap_or(0)
            }
            Op::CallResult(_, index) => frame.last_results[index as usize],
            Op::Machine(MachineOp::StackAllocate, size) => self.allocate(values[function.list(size)[0]] as u64).into(),
            Op::Machine(MachineOp::Fence | MachineOp::Pause | MachineOp::Prefetch, _) => 0,
            op => return compute(frame, op, ty),
        })
    }
}

fn compute(frame: &Activation, op: Op, ty: Type) -> Option<u128> {
    let type_of = |value: Value| frame.function.ty(value);
    // A scalar stands for every lane.
    let part = |value: Value, index: u32| lane(type_of(value), frame.values[value], index % lane_count(type_of(value)));
    let truth = |holds: bool| if ty.is_vector() { u64::from(holds).wrapping_neg() } else { holds.into() };
    from_lanes(ty, |index| match op {
        Op::Unary(UnaryOp::LaneSigns, a) => Some(
            (0..lane_count(type_of(a))).map(|index| u64::from(type_of(a).signed(part(a, index)) < 0) << index).sum(),
        ),
        Op::Unary(UnaryOp::FloatRoundToInt, a) => {
            let rounded = evaluate::float_value(type_of(a), part(a, 0)).round_ties_even();
            evaluate::unary(UnaryOp::FloatToInt, Type::F64, ty, rounded.to_bits())
        }
        Op::Unary(op, a) => evaluate::unary(op, type_of(a), ty, part(a, index)),
        Op::Binary(op, a, b) => evaluate::binary(op, ty, part(a, index), part(b, index)),
        Op::Compare(cond, a, b) => Some(truth(evaluate::compare(cond, type_of(a), part(a, index), part(b, index)))),
        Op::Overflows(op, a, b) => Some(truth(evaluate::overflows(op, type_of(a), part(a, 0), part(b, 0)))),
        Op::Select(condition, a, b) => Some(part(if part(condition, 0) == 1 { a } else { b }, index)),
        Op::ExtractLane(vector, lane) => Some(part(vector, lane.into())),
        Op::InsertLane(vector, lane, scalar) => Some(part(if index == lane.into() { scalar } else { vector }, index)),
        other => panic!("{other:?} is not interpreted"),
    })
}
