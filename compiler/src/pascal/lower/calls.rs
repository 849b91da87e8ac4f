//! Calls and their arguments.

use super::abi::{Receiver, Transfer};
use super::*;
use crate::ir::intrinsics;

impl Lowerer<'_> {
    fn call_symbol(&mut self, symbol: SymbolId, arguments: &[Value]) -> Vec<Value> {
        let info = self.context.module.function_info(symbol);
        let results = self.ir.call(Callee::Direct(symbol), arguments, &info.signature.results);
        if info.never_returns {
            self.ir.unreachable();
        }
        results
    }

    pub(super) fn call_job(&mut self, job: Job, arguments: &[Value]) -> Vec<Value> {
        let symbol = self.context.symbol(job);
        self.call_symbol(symbol, arguments)
    }

    /// Calls one of System's routines. Integers are widened or cut to its parameters.
    fn call_system(&mut self, name: &'static str, arguments: &[Value]) -> Vec<Value> {
        let symbol = self.context.system_routine(name);
        let params = &self.context.module.function_info(symbol).signature.params;
        assert!(params.len() == arguments.len(), "System's `{name}` takes {} arguments", params.len());
        let arguments: Vec<Value> =
            arguments.iter().zip(params).map(|(&value, &ty)| self.ir.resize(value, ty, false)).collect();
        self.call_symbol(symbol, &arguments)
    }

    pub(super) fn system(&mut self, name: &'static str, arguments: &[Value]) {
        self.call_system(name, arguments);
    }

    pub(super) fn system_value(&mut self, name: &'static str, arguments: &[Value]) -> Value {
        self.call_system(name, arguments)[0]
    }

    pub(super) fn call_routine(&mut self, routine: RoutineId, arguments: &[Value]) -> Vec<Value> {
        let program = self.program;
        if let Definition::External(name) = program.routines[routine].definition
            && let Some(intrinsic) = intrinsics::find(program.text(name))
        {
            return self.call_intrinsic(routine, intrinsic, arguments);
        }
        if matches!(program.routines[routine].definition, Definition::External(name) if program.text(name) == exceptions::SET_JUMP)
        {
            return vec![self.set_jump(arguments[0])];
        }
        let symbol = self.context.routine_symbol(routine);
        let results = if self.context.reached.symbols.get(&Job::Routine(routine)) == Some(&symbol) {
            self.call_symbol(symbol, arguments)
        } else {
            self.call_foreign(routine, symbol, arguments)
        };
        if program.routines[routine].flags.no_return {
            self.ir.unreachable();
        }
        results
    }

    /// Calls an external or abstract routine, whose symbol may have another signature than its declaration.
    fn call_foreign(&mut self, routine: RoutineId, symbol: SymbolId, arguments: &[Value]) -> Vec<Value> {
        let declared = abi::signature(self.program, routine);
        if declared == self.context.module.function_info(symbol).signature {
            return self.call_symbol(symbol, arguments);
        }
        let code = self.ir.symbol_address(symbol);
        self.ir.call(Callee::Indirect(code), arguments, &declared.results)
    }

    fn call_intrinsic(
        &mut self,
        routine: RoutineId,
        intrinsic: &intrinsics::Intrinsic,
        arguments: &[Value],
    ) -> Vec<Value> {
        let program = self.program;
        let signature = program.signature(routine);
        let position = intrinsic.params.iter().position(|&param| param == intrinsics::Operand::T).unwrap_or(0);
        let subject = signature.parameters.get(position).map_or(TypeId::INT64, |parameter| parameter.ty);
        let operand = intrinsics::Scalar {
            ty: abi::scalar_type(program, subject).unwrap_or(Type::I64),
            signed: program.is_signed(subject),
        };
        let params: Vec<Type> = intrinsic.params.iter().map(|param| param.ir_type(operand.ty)).collect();
        let results: Vec<Type> =
            Some(intrinsic.result.ir_type(operand.ty)).into_iter().filter(|&ty| ty != Type::Void).collect();
        let expected = ir::Signature { params, results };
        let declared = abi::signature(program, routine);
        if declared != expected
            || !intrinsic.accepts(operand.ty)
            || matches!(intrinsic.lowering, intrinsics::Lowering::Typed(_))
        {
            let message = format!("this declaration does not match the intrinsic `{}`", intrinsic.name);
            self.context.session.diagnostics.error(program.routines[routine].span, message);
            return declared.results.iter().map(|&ty| self.ir.constant(ty, 0)).collect();
        }
        intrinsic.emit(self.context.module, &mut self.ir, arguments, operand).into_iter().collect()
    }

    /// A result that is not a scalar goes to `destination`.
    pub(super) fn call(&mut self, expr: ExprId, call: &Call, destination: Option<Place>) -> Vec<Value> {
        let program = self.program;
        let routine = match call.target {
            Target::Indirect(callee) => return self.call_indirect(expr, callee, &call.arguments, destination),
            Target::Direct(routine) | Target::Virtual(routine) => routine,
        };
        if let Some(name) = self.context.imported_name(routine)
            && abi::receiver(program, routine) == Receiver::None
        {
            let code = self.imported_address(name, program.routines[routine].span);
            return self.call_c(
                (code, true),
                program.signature(routine),
                &call.arguments,
                (program.exprs[expr].span, destination),
            );
        }
        let receiver = call.receiver.filter(|_| abi::receiver(program, routine) != Receiver::None);
        let early =
            receiver.filter(|&receiver| self.has_effects(receiver)).map(|receiver| self.receiver(routine, receiver));
        let arguments = self.arguments(program.signature(routine), &call.arguments);
        let receiver = early.or_else(|| receiver.map(|receiver| self.receiver(routine, receiver)));
        self.ir.loc = program.exprs[expr].span.into();
        if let (Target::Virtual(_), Some(receiver)) = (call.target, receiver) {
            self.check_receiver(routine, receiver, program.exprs[expr].checks, call.lifecycle);
        }
        if matches!(program.routines[routine].kind, RoutineKind::Constructor | RoutineKind::Destructor) {
            let invocation = lifecycle::Invocation { call, routine, arguments, ty: program.type_of(expr) };
            return self.lifecycle_call(&invocation, receiver, destination);
        }
        let frame = program.routines[routine].parent.map(|parent| self.frame_of(parent));
        let values = receiver.into_iter().chain(arguments).collect();
        let emit = |this: &mut Self, values: &[Value]| this.dispatch(call.target, routine, receiver, values);
        self.complete_call(program.signature(routine), (values, frame), destination, emit)
    }

    /// Adds the address for the result to Self, the arguments and the frame, and has `emit` make the call.
    fn complete_call(
        &mut self,
        signature: &Signature,
        (arguments, frame): (Vec<Value>, Option<Value>),
        destination: Option<Place>,
        emit: impl FnOnce(&mut Self, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        if signature.convention == Convention::Safecall {
            return self.safe_call(signature.result, (arguments, frame), destination, emit);
        }
        let mut values = self.result_address(signature.result, destination);
        values.extend(arguments.into_iter().chain(frame));
        let results = emit(self, &values);
        self.deliver(signature.result, &results, destination);
        results
    }

    pub(super) fn dispatch(
        &mut self,
        target: Target,
        routine: RoutineId,
        receiver: Option<Value>,
        values: &[Value],
    ) -> Vec<Value> {
        match (target, receiver) {
            (Target::Virtual(_), Some(receiver)) => self.call_virtual(routine, receiver, values),
            _ => self.call_routine(routine, values),
        }
    }

    fn call_indirect(
        &mut self,
        expr: ExprId,
        callee: ExprId,
        arguments: &[ExprId],
        destination: Option<Place>,
    ) -> Vec<Value> {
        let program = self.program;
        let TypeKind::Procedure(signature, kind) = program.kind(program.type_of(callee)) else {
            unreachable!("the checker calls only procedures")
        };
        let signature = &program.signatures[signature];
        let (code, data) = if kind == ProcedureKind::Plain {
            (self.scalar(callee), None)
        } else {
            let pair = self.place(callee, Usage::Read);
            (self.load(pair, Type::PTR), Some(self.load(pair.plus(8), Type::PTR)))
        };
        if kind == ProcedureKind::Plain && foreign::is_cdecl(signature) {
            return self.call_c((code, false), signature, arguments, (program.exprs[expr].span, destination));
        }
        let mut values: Vec<Value> = data.filter(|_| kind == ProcedureKind::Method).into_iter().collect();
        values.extend(self.arguments(signature, arguments));
        let returned = if signature.convention == Convention::Safecall {
            vec![Type::I32]
        } else {
            abi::result_types(program, signature.result)
        };
        let emit = |this: &mut Self, values: &[Value]| this.ir.call(Callee::Indirect(code), values, &returned);
        self.complete_call(signature, (values, data.filter(|_| kind == ProcedureKind::Nested)), destination, emit)
    }

    pub(super) fn result_address(&mut self, result: TypeId, destination: Option<Place>) -> Vec<Value> {
        if !matches!(abi::result_transfer(self.program, result), Transfer::Address) {
            return Vec::new();
        }
        let destination = destination.unwrap_or_else(|| self.temporary(result));
        vec![self.address_of(destination)]
    }

    pub(super) fn deliver(&mut self, result: TypeId, values: &[Value], destination: Option<Place>) {
        if let Some(destination) = destination
            && let Transfer::Pieces(pieces) = abi::result_transfer(self.program, result)
        {
            self.store_pieces(destination, &pieces, values);
        }
    }

    pub(super) fn receiver(&mut self, routine: RoutineId, receiver: ExprId) -> Value {
        match abi::receiver(self.program, routine) {
            Receiver::Address => self.address(receiver, Usage::Address),
            _ => self.scalar(receiver),
        }
    }

    /// As under fpc, the arguments that call something go first, from right to left.
    pub(super) fn arguments(&mut self, signature: &Signature, arguments: &[ExprId]) -> Vec<Value> {
        let (arguments, further) = arguments.split_at(signature.parameters.len());
        if let Some(&first) = further.first() {
            self.context
                .unsupported(self.program.exprs[first].span, "a further argument to a routine that is not in C");
        }
        let mut order: Vec<usize> =
            (0..arguments.len()).rev().filter(|&index| self.has_effects(arguments[index])).collect();
        order.extend((0..arguments.len()).filter(|&index| !self.has_effects(arguments[index])));
        let mut values = vec![Vec::new(); arguments.len()];
        for index in order {
            let (Parameter { ty, mode, .. }, argument) = (signature.parameters[index], arguments[index]);
            values[index] = if mode == Passing::Value && managed::is_lent(self.program, ty) {
                vec![self.lend(argument, signature, arguments)]
            } else {
                self.argument(argument, ty, mode)
            };
        }
        for (index, parameter) in signature.parameters.iter().enumerate() {
            if parameter.mode == Passing::Out {
                self.finalize_out_argument(&values[index], parameter.ty, self.program.type_of(arguments[index]));
            }
        }
        values.into_iter().flatten().collect()
    }

    fn finalize_out_argument(&mut self, values: &[Value], declared: TypeId, actual: TypeId) {
        if let TypeKind::OpenArray { element, .. } = self.program.kind(declared) {
            let count = self.ir.binary_constant(BinaryOp::Add, values[1], 1);
            self.for_each_value(glue::Action::Finalize, values[0], count, element);
        } else if !arrays::is_open(self.program, actual) {
            self.finalize(Place::at(values[0]), actual);
        }
    }

    /// A constant, or a variable that no other routine can change without being given it.
    pub(super) fn is_private(&self, expr: ExprId) -> bool {
        match self.program.exprs[expr].kind {
            ExprKind::Constant(_) => true,
            ExprKind::Variable(variable) => {
                let Variable { storage, captured, .. } = self.program.variables[variable];
                !captured && matches!(storage, Storage::Local | Storage::Result | Storage::Parameter(Passing::Value))
            }
            _ => false,
        }
    }

    /// A string or dynamic array that outlives the call and that the callee cannot change in place.
    fn lend(&mut self, argument: ExprId, signature: &Signature, arguments: &[ExprId]) -> Value {
        let program = self.program;
        let is_passed_by_reference = signature.parameters.iter().zip(arguments).any(|(parameter, &other)| {
            matches!(parameter.mode, Passing::Var | Passing::Out) && self.is_same_place(argument, other)
        });
        if self.is_private(argument) && !is_passed_by_reference {
            return self.scalar(argument);
        }
        let value = self.owned(argument);
        self.hold(value, program.type_of(argument));
        value
    }

    pub(super) fn argument(&mut self, argument: ExprId, ty: TypeId, mode: Passing) -> Vec<Value> {
        let program = self.program;
        let usage = if matches!(mode, Passing::Var | Passing::Out) { Usage::Write } else { Usage::Read };
        match abi::parameter_transfer(program, ty, mode) {
            Transfer::Pieces(_) if abi::scalar_type(program, ty).is_some() => vec![self.scalar(argument)],
            Transfer::Pieces(pieces) => {
                let place = self.place(argument, usage);
                self.load_pieces(place, &pieces)
            }
            Transfer::Address if ty == TypeId::UNTYPED => vec![self.untyped_argument(argument, usage)],
            Transfer::Address => vec![self.whole_address(argument, usage)],
            Transfer::AddressAndBound if program.string(ty).is_some() => {
                vec![self.address(argument, usage), self.capacity(argument)]
            }
            Transfer::AddressAndBound => {
                let (first, count) = self.elements(argument, usage);
                vec![self.address_of(first), self.ir.binary_constant(BinaryOp::Sub, count, 1)]
            }
        }
    }

    /// A string literal stands for its characters.
    fn untyped_argument(&mut self, argument: ExprId, usage: Usage) -> Value {
        match self.program.constant(argument) {
            Some(Constant::Text(_) | Constant::WideText(_)) => self.view(argument).data,
            _ => self.whole_address(argument, usage),
        }
    }

    /// A bitpacked value that is only read is unpacked first.
    fn whole_address(&mut self, argument: ExprId, usage: Usage) -> Value {
        let place = self.place(argument, usage);
        if place.bits.is_none() || usage != Usage::Read {
            return self.address_of(place);
        }
        let (value, slot) = (self.read(place, self.program.type_of(argument)), self.ir.slot(8, 8));
        self.ir.store(slot, 0, value);
        slot
    }
}
