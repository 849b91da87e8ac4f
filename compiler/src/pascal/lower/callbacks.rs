//! The plain address of a nested routine, which Turbo Pascal's iterators call with a frame as the first argument.
//!
//! The caller cannot know that frame here. So taking the address leaves it in a thread variable, and the address is
//! that of an entry which passes it on.

use super::*;

impl Lowerer<'_> {
    fn callback_frame(&mut self, routine: RoutineId) -> Value {
        let symbol = self.context.symbol(Job::CallbackFrame(routine));
        self.ir.emit(ir::Op::ThreadLocal(symbol), Type::PTR)
    }

    pub(super) fn callback_address(&mut self, routine: RoutineId) -> Value {
        let parent = self.program.routines[routine].parent.expect("the routine is nested");
        let (frame, cell) = (self.frame_of(parent), self.callback_frame(routine));
        self.ir.store(cell, 0, frame);
        self.symbol_address(Job::Callback(routine))
    }

    pub(super) fn callback(mut self, routine: RoutineId) {
        let cell = self.callback_frame(routine);
        let frame = self.ir.load(Type::PTR, cell, 0);
        let mut arguments = self.ir.function.params().to_vec();
        arguments.remove(usize::from(abi::takes_result_address_first(self.program, routine)));
        arguments.push(frame);
        let results = self.call_routine(routine, &arguments);
        // The call may have entered the enclosing routine again.
        self.ir.store(cell, 0, frame);
        self.finish_with(&results);
    }
}
