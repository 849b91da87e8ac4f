//! `AtomicCopy`, `AtomicMove` and `AtomicFill`.

use super::*;

impl Lowerer<'_> {
    /// Takes the source, the target, the number of bytes and the size of an element.
    pub(super) fn move_elements(&mut self, arguments: &[ExprId], may_poll: bool) {
        let size = self.index(arguments[2]);
        let (source, target) = (self.address(arguments[0], Usage::Read), self.address(arguments[1], Usage::Write));
        let element = self.index(arguments[3]);
        let bases = [target, source].map(|address| self.roots.base_of(&self.ir.function, address));
        match self.polling_routine(arguments[3]).filter(|_| may_poll && bases != [None, None]) {
            Some(routine) => {
                self.system("RtlCheckElements", &[target, source, size, element]);
                let [target, source] = [(target, bases[0]), (source, bases[1])].map(|(address, base)| {
                    let base = base.unwrap_or(address);
                    (base, self.offset_from(base, address))
                });
                self.call_routine(routine, &[target.0, target.1, source.0, source.1, size]);
            }
            None => self.system("RtlMoveElements", &[target, source, size, element]),
        }
    }

    /// Takes the target, the number of bytes, the value and the size of an element.
    pub(super) fn fill_elements(&mut self, arguments: &[ExprId]) {
        let (size, value) = self.operands(arguments[1], arguments[2]);
        let (target, element) = (self.address(arguments[0], Usage::Write), self.index(arguments[3]));
        self.system("RtlFillElements", &[target, size, value, element]);
    }

    /// The sum of the steps from a base to a pointer that is derived from it.
    fn offset_from(&mut self, base: Value, pointer: Value) -> Value {
        match self.ir.function.op(pointer) {
            ir::Op::Binary(BinaryOp::PointerAdd, inner, step) if pointer != base => {
                let before = self.offset_from(base, inner);
                self.ir.binary(BinaryOp::Add, before, step)
            }
            _ => self.int(0),
        }
    }

    /// The routine that some unit exports for this size of element. A program that has none never polls.
    fn polling_routine(&self, element: ExprId) -> Option<RoutineId> {
        let name = format!("safepoint_move_{}", self.program.integer(element)?);
        let &Exported::Routine(routine) = self.program.exported.get(&self.program.names.find(&name)?)? else {
            return None;
        };
        if abi::signature(self.program, routine) != ir::Signature::new(&[Type::I64; 5], &[]) {
            let message = format!("`{name}` must take a base and an offset twice, and then a size");
            self.context.session.diagnostics.error(self.program.routines[routine].span, message);
            return None;
        }
        Some(routine)
    }
}
