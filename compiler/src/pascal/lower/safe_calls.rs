//! `safecall`: the callee turns an exception into a result code, and the caller turns a negative code into an error.

use super::*;

impl Lowerer<'_> {
    pub(super) fn safe_call(
        &mut self,
        result: TypeId,
        (mut values, frame): (Vec<Value>, Option<Value>),
        destination: Option<Place>,
        emit: impl FnOnce(&mut Self, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        let place = (result != TypeId::VOID)
            .then(|| destination.unwrap_or_else(|| self.temporary_for(result, Lifetime::Statement)));
        values.extend(place.map(|place| self.address_of(place)));
        values.extend(frame);
        let code = emit(self, &values)[0];
        let has_failed = self.ir.compare_constant(Cond::SignedLt, code, 0);
        let succeeded = self.skip_unless(has_failed);
        self.system("RtlFailSafeCall", &[code]);
        self.ir.switch_to(succeeded);
        let (Some(place), Some(scalar)) = (place, abi::scalar_type(self.program, result)) else { return Vec::new() };
        let value = self.load(place, scalar);
        if destination.is_none() {
            self.zero(place, result);
        }
        vec![value]
    }

    pub(super) fn safe_result_address(&self) -> Value {
        let is_nested = self.routine.is_some_and(|routine| self.program.routines[routine].parent.is_some());
        let params = self.ir.function.params();
        params[params.len() - 1 - usize::from(is_nested)]
    }

    /// Hands over a result that the routine has kept for itself so far.
    pub(super) fn return_code(&mut self, slot: Value, result: Option<VariableId>) {
        if let Some(result) = result.filter(|&result| routine::cell_kind(self.program, result) == routine::Cell::Value)
        {
            let (ty, target) = (self.program.variables[result].ty, Place::at(self.safe_result_address()));
            let source = self.variable(result);
            self.release(target, ty);
            self.copy_bits(target, source, ty);
        }
        let code = self.ir.load(Type::I32, slot, 0);
        self.ir.ret(&[code]);
    }

    /// Writes the handler that has System deal with the exception, and then returns as usual.
    pub(super) fn end_safe_call(&mut self, cleanup: BlockId, routine: RoutineId, body: &Body, exit: BlockId) {
        self.note_fault_observer();
        self.ir.switch_to(cleanup);
        self.land_long_jumps();
        self.release_abandoned_temporaries(0);
        let is_method = self.program.routines[routine].kind == RoutineKind::Method;
        let instance =
            match body.receiver.filter(|&it| is_method && self.program.is_class(self.program.variables[it].ty)) {
                Some(receiver) => {
                    let cell = self.cell(receiver);
                    self.load(cell, Type::PTR)
                }
                None => self.int(0),
            };
        let code = self.system_value("RtlEndSafeCall", &[instance]);
        self.ir.store(self.flow.result_code.expect("the routine is `safecall`"), 0, code);
        self.ir.jump(exit);
    }
}
