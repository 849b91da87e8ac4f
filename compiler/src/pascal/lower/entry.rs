//! The program's entry point, the finalization of its units, and what is settled once all its code is known.

use super::*;
use crate::ir::{Loc, SymbolKind, helpers};

/// The link name by which System calls the routine that `define_finalizer` generates.
pub(super) const FINALIZER: &str = "pascal_finalize_units";

impl Context<'_> {
    pub(super) fn define_main(self) {
        let (program, symbol) = (self.program, helpers::PROGRAM_MAIN.declare(self.module));
        let check_heap = self.session.options.pascal.check_heap;
        let mut main = Lowerer::new(self, symbol);
        main.system("RtlStart", &[]);
        if check_heap {
            main.system("RtlCheckHeap", &[]);
        }
        let ready = main.variable(main.context.system_variable("RtlUnitsReady"));
        for (position, &unit) in program.initialization_order.iter().enumerate() {
            let count = main.ir.int(Type::I32, position as i64 + 1);
            for &variable in &program.units[unit].variables {
                let ty = program.variables[variable].ty;
                if managed::has_operators(program, ty) {
                    let place = main.variable(variable);
                    main.construct(place, ty);
                }
            }
            // A unit that fails to initialize is not finalized, but the main program always is.
            let is_main = position + 1 == program.initialization_order.len();
            if is_main {
                main.store(ready, count);
            }
            for &initializer in &program.units[unit].initializers {
                main.call_routine(initializer, &[]);
            }
            if !is_main {
                main.store(ready, count);
            }
        }
        main.system("RtlFinish", &[]);
        main.finish();
    }

    /// Covers only the variables that are reached so far.
    pub(super) fn define_finalizer(self) {
        let program = self.program;
        let symbol = self.module.link_function(FINALIZER, ir::Signature::default(), Loc::default());
        let mut finalizer = Lowerer::new(self, symbol);
        let ready = finalizer.variable(finalizer.context.system_variable("RtlUnitsReady"));
        for (position, &unit) in program.initialization_order.iter().enumerate().rev() {
            let unit = &program.units[unit];
            let needs_finalizing = |&variable: &VariableId| {
                let Variable { ty, read_only, .. } = program.variables[variable];
                program.types[ty].managed
                    && !read_only
                    && finalizer.context.reached.symbols.contains_key(&Job::Global(variable))
            };
            let variables: Vec<VariableId> = unit.variables.iter().copied().filter(needs_finalizing).collect();
            if variables.is_empty() && unit.finalizers.is_empty() {
                continue;
            }
            let count = finalizer.load(ready, Type::I32);
            let is_ready = finalizer.ir.compare_constant(Cond::SignedGt, count, position as i64);
            let next = finalizer.skip_unless(is_ready);
            let remaining = finalizer.ir.int(Type::I32, position as i64);
            finalizer.store(ready, remaining);
            for &routine in &unit.finalizers {
                finalizer.call_routine(routine, &[]);
            }
            for variable in variables {
                let place = finalizer.variable(variable);
                finalizer.finalize(place, program.variables[variable].ty);
            }
            finalizer.ir.continue_in(next);
        }
        finalizer.finish_with(&[]);
    }

    pub(super) fn apply_whole_program_facts(&mut self) {
        self.module.faults_raise = self.reached.observes_faults;
        if self.session.options.opt_level > 0 {
            self.devirtualise();
        }
        if self.reaches("SysGetFPCHeapStatus")
            && let Some(&flag) = self.reached.symbols.get(&Job::Global(self.system_variable("RtlHeapCounted")))
            && let SymbolKind::Data(data) = &mut self.module.symbols[flag].kind
        {
            data.bytes = vec![1];
        }
    }
}
