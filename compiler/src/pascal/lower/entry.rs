//! The program's entry point, the finalization of its units, and what is settled once all its code is known.

use super::*;
use crate::ir::{Loc, SymbolKind, helpers};

/// The link name by which System calls the routine that `define_finalizer` generates.
pub(super) const FINALIZER: &str = "pascal_finalize_units";

impl Context<'_> {
    pub(super) fn define_main(self) {
        let (program, symbol) = (self.program, helpers::PROGRAM_MAIN.declare(self.module));

        let mut main = Lowerer::new(self, symbol);
        main.system("RtlStart", &[]);
        if main.context.module.uses_c() {
            main.defer_to_c();
        }
        if main.context.reached.observes_faults {
            main.system("RtlRaiseErrors", &[]);
        }
        if main.context.session.options.debug_info {
            let table =
                main.context.module.link_symbol(crate::elf::LINE_TABLE, SymbolKind::PendingData, Loc::default());
            let table = main.ir.symbol_address(table);
            main.system("RtlUseLineTable", &[table]);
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
        let translates = self.reaches("ResourceStringTable");
        let symbol = self.module.link_function(FINALIZER, ir::Signature::default(), Loc::default());
        let mut finalizer = Lowerer::new(self, symbol);
        let ready = finalizer.variable(finalizer.context.system_variable("RtlUnitsReady"));
        for (position, &unit) in program.initialization_order.iter().enumerate().rev() {
            let unit = &program.units[unit];
            let needs_finalizing = |&variable: &VariableId| {
                let Variable { ty, read_only, .. } = program.variables[variable];
                let is_translatable = program.resource_strings.contains(&variable)
                    || finalizer.context.reached.resource_holders.contains(&variable);
                program.types[ty].managed
                    && (!read_only || (translates && is_translatable))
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
        let sets_rounding = self.module.find_linked("kernel_set_rounding_mode").is_some();
        self.module.float_mode_varies = sets_rounding || self.module.faults_raise;
        if self.session.options.opt_level > 0 {
            self.devirtualise();
        }
        if self.reaches("SysGetFPCHeapStatus") {
            let mut flag = self.image();
            flag.integer(1, 1);
            self.preset("RtlHeapCounted", flag);
        }
        if self.reaches("ResourceStringTable") {
            let mut table = self.image();
            table.pointer(self.resource_string_table());
            self.preset("RtlResourceStrings", table);
        }
        if self.reaches("ResourceTable") {
            let mut table = self.image();
            table.pointer(self.resource_table());
            self.preset("RtlResources", table);
        }
    }

    /// System's `TResource` for each, and then an empty one.
    fn resource_table(&mut self) -> Pointer {
        let (program, mut table) = (self.program, self.image());
        let mut resources: Vec<(&ResourceKey, &Vec<u8>)> = program.resources.iter().collect();
        resources.sort_by(|first, second| first.0.cmp(second.0));
        for (key, data) in resources {
            for name in [&key.kind, &key.name] {
                table.pointer(match name {
                    ResourceName::Text(text) => {
                        self.text_literal(&Constant::Text(text.clone().into()), DEFAULT_CODE_PAGE)
                    }
                    ResourceName::Number(number) => Pointer::number(i64::from(*number)),
                });
            }
            let mut contents = self.image();
            contents.bytes(data);
            table.pointer(self.constant(contents, 8));
            table.integer(4, data.len() as i64);
            table.integer(4, i64::from(key.language));
        }
        table.bytes(&[0; 32]);
        self.constant(table, 8)
    }

    /// Gives one of System's variables its first value, if it is reached.
    fn preset(&mut self, name: &str, value: Image) {
        if let Some(&symbol) = self.reached.symbols.get(&Job::Global(self.system_variable(name))) {
            self.module.define_data(symbol, value.finish(ir::Storage::Mutable, 8));
        }
    }

    /// System's `TResourceStringEntry` for each that is reached, one without a name for each copy, and then nil.
    fn resource_string_table(&mut self) -> Pointer {
        let (program, mut image) = (self.program, self.image());
        for unit in program.units.values() {
            for &variable in unit.variables.iter().filter(|variable| program.resource_strings.contains(*variable)) {
                let Variable { name, initial, .. } = program.variables[variable];
                let own = self.reached.symbols.get(&Job::Global(variable)).map(|&symbol| Pointer::from(symbol));
                let copies = self.reached.resource_copies.get(&variable).cloned().unwrap_or_default();
                for (index, place) in own.into_iter().chain(copies).enumerate() {
                    image.pointer(place);
                    image.pointer(initial.map_or(Pointer::NIL, |text| self.static_pointer(text)));
                    image.pointer(self.short_string(program.text(unit.name).as_bytes()));
                    image.pointer(if index == 0 {
                        self.short_string(program.text(name).as_bytes())
                    } else {
                        Pointer::NIL
                    });
                }
            }
        }
        image.pointer(Pointer::NIL);
        self.constant(image, 8)
    }
}
