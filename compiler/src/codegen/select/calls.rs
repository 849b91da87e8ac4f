//! The calling convention: parameters, calls, tail calls, system calls and returns.

use super::{MachineOp, Selector, class_of};
use crate::codegen::isa::{Isa, ValueRegisters};
use crate::codegen::machine::{Location, Operand, Role};
use crate::codegen::registers::Class;
use crate::ir::{Block, Callee, Exit, Op, SymbolId, Type, Value};

/// Hands out the registers of a convention in order, then places on the stack.
struct Places {
    registers: &'static ValueRegisters,
    on_stack: fn(u32) -> Location,
    ints: usize,
    floats: usize,
    stack_size: u32,
}

impl Places {
    fn new(registers: &'static ValueRegisters, on_stack: fn(u32) -> Location) -> Places {
        Places { registers, on_stack, ints: 0, floats: 0, stack_size: 0 }
    }

    fn next(&mut self, ty: Type) -> Location {
        let class = class_of(ty);
        let (available, taken) = match class {
            Class::Int => (self.registers.ints, &mut self.ints),
            _ => (self.registers.floats, &mut self.floats),
        };
        *taken += 1;
        if let Some(&reg) = available.get(*taken - 1) {
            return Location::Reg(reg);
        }
        self.stack_size += class.spill_size();
        (self.on_stack)(self.stack_size - class.spill_size())
    }
}

impl<T: Isa> Selector<'_, T> {
    fn place_all(&mut self, values: &[Value], places: &mut Places, role: fn(Location) -> Role) -> Vec<Operand> {
        let mut operands = Vec::with_capacity(values.len() + 2);
        for &value in values {
            operands.push(Operand::new(self.reg(value), role(places.next(self.ty(value)))));
        }
        operands
    }

    pub(super) fn select_entry(&mut self) {
        let mut places = Places::new(&T::abi().arguments, Location::Incoming);
        let operands = self.place_all(self.function.params(), &mut places, Role::DefAt);
        self.push(MachineOp::Enter, &operands);
    }

    pub(super) fn select_return(&mut self, values: &[Value]) {
        let operands = self.place_all(values, &mut Places::new(&T::abi().results, Location::Incoming), Role::UseAt);
        self.push(MachineOp::Return, &operands);
    }

    /// The values that `call` yields. All but the first are at the start of `following`.
    fn results_of(&self, call: Value, following: &[Value]) -> Vec<Value> {
        let mut results = Vec::new();
        if self.ty(call) != Type::Void {
            results.push(call);
            results.extend(following.iter().copied().take_while(|&value| matches!(self.op(value), Op::CallResult(..))));
        }
        results
    }

    /// The callee's symbol, or else adds an operand for its address.
    fn pass_callee(&mut self, callee: Callee, role: Role, operands: &mut Vec<Operand>) -> Option<SymbolId> {
        match callee {
            Callee::Direct(symbol) => Some(symbol),
            Callee::Indirect(pointer) => {
                operands.push(Operand::new(self.reg(pointer), role));
                None
            }
        }
    }

    pub(super) fn select_call(&mut self, call: Value, callee: Callee, arguments: &[Value], following: &[Value]) {
        let abi = T::abi();
        let mut places = Places::new(&abi.arguments, Location::Outgoing);
        let mut operands = self.place_all(arguments, &mut places, Role::UseAt);
        let symbol = self.pass_callee(callee, Role::Use, &mut operands);
        let results = self.results_of(call, following);
        operands.extend(self.place_all(&results, &mut Places::new(&abi.results, Location::Outgoing), Role::DefAt));
        self.out.needs.makes_calls = true;
        self.uses_frame[self.node] = true;
        self.out.needs.outgoing_size = self.out.needs.outgoing_size.max(places.stack_size);
        self.push(MachineOp::Call(symbol), &operands).clobbers = abi.registers.caller_saved().union(abi.allocated_link);
    }

    /// The position of a call that ends `block` and can take over the caller's frame.
    pub(super) fn find_tail_call(&self, block: &Block) -> Option<usize> {
        let Exit::Return(returned) = &block.exit else { return None };
        if self.options.opt_level == 0 || self.facts.exposes_frame || block.handler.is_some() {
            return None;
        }
        let position = block.insts.iter().rposition(|&value| !matches!(self.op(value), Op::CallResult(..)))?;
        let call = block.insts[position];
        let Op::Call(_, arguments) = self.op(call) else { return None };
        let abi = T::abi();
        let mut places = Places::new(&abi.arguments, Location::Outgoing);
        let survives_epilogue = self.function.list(arguments).iter().all(|&argument| {
            matches!(places.next(self.ty(argument)), Location::Reg(reg) if !abi.registers.callee_saved.contains(reg))
        });
        (survives_epilogue && self.results_of(call, &block.insts[position + 1..]).starts_with(returned))
            .then_some(position)
    }

    pub(super) fn select_tail_call(&mut self, call: Value) {
        let Op::Call(callee, arguments) = self.op(call) else { unreachable!("a tail call is a call") };
        let abi = T::abi();
        let mut places = Places::new(&abi.arguments, Location::Outgoing);
        let mut operands = self.place_all(self.function.list(arguments), &mut places, Role::UseAt);
        let symbol = self.pass_callee(callee, Role::UseAt(Location::Reg(abi.tail_call_target)), &mut operands);
        self.push(MachineOp::TailCall(symbol), &operands);
    }

    pub(super) fn select_system_call(&mut self, result: Value, inputs: &[Value]) {
        let abi = T::abi();
        let mut operands = vec![Operand::def_in(self.reg(result), abi.system_call_result)];
        for (&input, &reg) in inputs.iter().zip(abi.system_call_inputs) {
            operands.push(Operand::read_in(self.reg(input), reg));
        }
        self.push(MachineOp::SystemCall, &operands).clobbers = abi.system_call_clobbers;
    }
}
