//! Runs IR, as the oracle for the code that a back end makes of it.

use crate::ir::{
    AtomicOp, BinaryOp, BlockKind, Callee, Exit, Function, MachineOp, Module, Op, SymbolId, Type, UnaryOp, Value,
    evaluate,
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
    values: Arena<Value, Lanes>,
    last_results: Vec<Lanes>,
}

/// A value's lanes. A scalar has one.
type Lanes = [u64; 32];

fn from_lanes(ty: Type, mut make: impl FnMut(usize) -> Option<u64>) -> Option<Lanes> {
    let mut lanes = [0; 32];
    for (index, lane) in lanes.iter_mut().enumerate().take(ty.lane_count().into()) {
        *lane = make(index)? & ty.mask();
    }
    Some(lanes)
}

fn scalar(bits: u64) -> Lanes {
    std::array::from_fn(|index| if index == 0 { bits } else { 0 })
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

    fn load(&self, ty: Type, address: usize) -> Lanes {
        let size = ty.lane().bytes() as usize;
        from_lanes(ty, |index| Some(self.layout.read(&self.memory[address + index * size..][..size]))).unwrap()
    }

    fn store(&mut self, ty: Type, address: usize, value: Lanes) {
        let size = ty.lane().bytes() as usize;
        for (index, &lane) in value[..ty.lane_count().into()].iter().enumerate() {
            self.layout.write(&mut self.memory[address + index * size..][..size], lane);
        }
    }

    /// Fails if the call traps or makes a NaN.
    pub fn call(&mut self, symbol: SymbolId, arguments: &[Lanes]) -> Option<Vec<Lanes>> {
        let function = self.module.bodies[symbol].as_ref().unwrap();
        let stack_start = self.memory.len();
        let slots: Vec<u64> = function.slots.values().map(|slot| self.allocate(slot.size)).collect();
        let leaves = function.insts.values().map(|inst| match inst.op {
            Op::Const(bits) => from_lanes(inst.ty, |_| Some(bits)).unwrap(),
            Op::SlotAddress(slot) => scalar(slots[slot.index()]),
            Op::SymbolAddress(symbol) => scalar(self.addresses[symbol]),
            _ => scalar(0),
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
                Exit::Branch(condition) => u32::from(frame.values[*condition][0] == 0),
                Exit::Switch(value, cases) => {
                    let holds = |case: &&crate::ir::Case| (case.low..=case.high).contains(&frame.values[*value][0]);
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

    fn execute(&mut self, frame: &mut Activation, inst: Value) -> Option<Lanes> {
        let (function, values) = (frame.function, &frame.values);
        let ty = function.ty(inst);
        let at = |base: Value, offset: i32| values[base][0].wrapping_add_signed(offset.into()) as usize;
        Some(match function.op(inst) {
            Op::Load(_, address) => self.load(ty, at(address.base, address.offset)),
            Op::Store(_, address, value) => {
                self.store(function.ty(value), at(address.base, address.offset), values[value]);
                scalar(0)
            }
            Op::Block(op) => {
                let (to, length) = (at(op.destination, 0), values[op.length][0] as usize);
                match op.kind {
                    BlockKind::Fill => self.memory[to..to + length].fill(values[op.source][0] as u8),
                    _ => self.memory.copy_within(at(op.source, 0)..at(op.source, 0) + length, to),
                }
                scalar(0)
            }
            Op::AtomicUpdate(op, pointer, operand) => {
                let old = self.load(ty, at(pointer, 0));
                let added = if op == AtomicOp::Add { old[0] } else { 0 };
                self.store(ty, at(pointer, 0), scalar(values[operand][0].wrapping_add(added)));
                old
            }
            Op::CompareSwap(pointer, expected, new) => {
                let old = self.load(ty, at(pointer, 0));
                self.store(ty, at(pointer, 0), if old == values[expected] { values[new] } else { old });
                old
            }
            Op::Unary(UnaryOp::Bitcast, a) => {
                let scratch = self.allocate(32) as usize;
                self.store(function.ty(a), scratch, values[a]);
                self.load(ty, scratch)
            }
            Op::Call(callee, arguments) => {
                let symbol = match callee {
                    Callee::Direct(symbol) => symbol,
                    Callee::Indirect(pointer) => SymbolId::from_index(values[pointer][0] as usize),
                };
                let arguments: Vec<Lanes> = function.list(arguments).iter().map(|&value| values[value]).collect();
                frame.last_results = self.call(symbol, &arguments)?;
                frame.last_results.first().copied().unwrap_or(scalar(0))
            }
            Op::CallResult(_, index) => frame.last_results[index as usize],
            Op::Machine(MachineOp::StackAllocate, size) => scalar(self.allocate(values[function.list(size)[0]][0])),
            Op::Machine(MachineOp::Fence | MachineOp::Pause | MachineOp::Prefetch, _) => scalar(0),
            op => return compute(frame, op, ty),
        })
    }
}

fn compute(frame: &Activation, op: Op, ty: Type) -> Option<Lanes> {
    let type_of = |value: Value| frame.function.ty(value);
    // A scalar stands for every lane.
    let part = |value: Value, index: usize| frame.values[value][index % usize::from(type_of(value).lane_count())];
    let truth = |holds: bool| if ty.is_vector() { u64::from(holds).wrapping_neg() } else { holds.into() };
    let lanes = usize::from(ty.lane_count());
    from_lanes(ty, |index| match op {
        Op::Unary(UnaryOp::LaneSigns, a) => Some(
            (0..type_of(a).lane_count().into())
                .map(|index| u64::from(type_of(a).signed(part(a, index)) < 0) << index)
                .sum(),
        ),
        Op::Unary(UnaryOp::FloatRoundToInt, a) => {
            let rounded = evaluate::float_value(type_of(a), part(a, 0)).round_ties_even();
            evaluate::unary(UnaryOp::FloatToInt, Type::F64, ty, rounded.to_bits())
        }
        Op::Unary(op, a) => {
            let skipped = if matches!(op.as_half_extension(), Some((_, true))) { lanes } else { 0 };
            evaluate::unary(op, type_of(a), ty, part(a, skipped + index))
        }
        Op::Binary(BinaryOp::EvenLanes, a, b) => Some(part(if 2 * index < lanes { a } else { b }, 2 * index)),
        Op::Binary(op, a, b) => evaluate::binary(op, ty, part(a, index), part(b, index)),
        Op::Compare(cond, a, b) => Some(truth(evaluate::compare(cond, type_of(a), part(a, index), part(b, index)))),
        Op::Overflows(op, a, b) => Some(truth(evaluate::overflows(op, type_of(a), part(a, 0), part(b, 0)))),
        Op::Select(condition, a, b) => Some(part(if part(condition, 0) == 1 { a } else { b }, index)),
        Op::ExtractLane(vector, lane) => Some(part(vector, lane.into())),
        Op::InsertLane(vector, lane, scalar) => Some(part(if index == lane.into() { scalar } else { vector }, index)),
        other => panic!("{other:?} is not interpreted"),
    })
}
