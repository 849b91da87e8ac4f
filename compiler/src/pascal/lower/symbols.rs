//! Gives routines, variables and generated code their symbols, on first mention.

use super::*;
use crate::ir::{FunctionInfo, Inlining, Loc};

/// Whether the kernel or the compiler defines it.
pub(super) fn is_own_link_name(name: &str) -> bool {
    name.starts_with("kernel_") || name == entry::FINALIZER || name == roots::GLOBAL_ROOTS
}

impl Context<'_> {
    pub(super) fn symbol(&mut self, job: Job) -> SymbolId {
        if let Some(&symbol) = self.reached.symbols.get(&job) {
            return symbol;
        }
        let symbol = self.declare(job);
        self.reached.symbols.insert(job, symbol);
        self.reached.queue.push_back((symbol, job));
        symbol
    }

    fn declare(&mut self, job: Job) -> SymbolId {
        let program = self.program;
        let of_type = |ty: TypeId, what: &str| format!("{}.{what}", self.type_name(ty));
        let of_class = |class: StructureId, what: &str| of_type(program.structures[class].ty, what);
        let unary = || Some(ir::Signature::new(&[Type::PTR], &[]));
        let (name, signature) = match job {
            Job::Routine(routine) => return self.declare_routine(routine),
            Job::Import(routine, _) => {
                (format!("{}.import", self.routine_name(routine)), Some(abi::signature(program, routine)))
            }
            Job::CEntry(routine) => {
                (format!("{}.cdecl", self.routine_name(routine)), Some(self.entry_plan(routine).signature))
            }
            Job::Callback(routine) => {
                let mut signature = abi::signature(program, routine);
                signature.params[usize::from(abi::takes_result_address_first(program, routine))..].rotate_right(1);
                (format!("{}.callback", self.routine_name(routine)), Some(signature))
            }
            Job::CallbackFrame(routine) => (format!("{}.frame", self.routine_name(routine)), None),
            Job::Global(variable) => {
                let Variable { name, span, .. } = program.variables[variable];
                return self.module.add_symbol(
                    program.text(name).to_string(),
                    ir::SymbolKind::PendingData,
                    Loc(span.start),
                );
            }
            Job::Glue(glue, ty) => (of_type(ty, glue.name()), Some(glue.signature())),
            Job::Operations(ty) => (of_type(ty, "operations"), None),
            Job::Vmt(class) => (of_class(class, "vmt"), None),
            Job::Prepare(class) => (of_class(class, "prepare"), unary()),
            Job::Cleanup(class) => (of_class(class, "cleanup"), unary()),
            Job::Discard => ("TObject.discard".to_string(), unary()),
            Job::InterfaceTable(class, _) => (of_class(class, "interface"), None),
            Job::Thunk(method, _) => {
                (format!("{}.thunk", self.routine_name(method)), Some(abi::signature(program, method)))
            }
            Job::Delegate(class, _) => {
                (of_class(class, "delegate"), Some(ir::Signature::new(&[Type::PTR], &[Type::PTR])))
            }
            Job::TypeInfo(ty) => (of_type(ty, "type_info"), None),
        };
        match signature {
            Some(signature) => self.module.declare_function(name, signature.into(), Loc::default()),
            None => self.module.declare_data(name),
        }
    }

    fn declare_routine(&mut self, routine: RoutineId) -> SymbolId {
        let Routine { flags, span, .. } = self.program.routines[routine];
        let inlining = match (flags.no_inline, flags.inline) {
            (true, _) => Inlining::Never,
            (_, true) => Inlining::Hinted,
            _ => Inlining::Automatic,
        };
        let signature = abi::signature(self.program, routine);
        let info = FunctionInfo {
            signature,
            inlining,
            cold: flags.no_return || flags.is_rarely_called,
            never_returns: flags.no_return,
        };
        self.module.declare_function(self.routine_name(routine), info, span.into())
    }

    pub(super) fn type_name(&self, ty: TypeId) -> &'static str {
        self.program.types[ty].name.map_or("", |name| self.program.text(name))
    }

    pub(super) fn unit_name(&self, ty: TypeId) -> &'static str {
        self.program.text(self.program.units[self.program.types[ty].unit].name)
    }

    fn routine_name(&self, routine: RoutineId) -> String {
        let program = self.program;
        let routine = &program.routines[routine];
        let name = program.text(routine.name);
        match (routine.parent, routine.owner) {
            (Some(parent), _) => format!("{}.{name}", self.routine_name(parent)),
            (_, Some(owner)) => format!("{}.{name}", self.type_name(program.structures[owner].ty)),
            _ => name.to_string(),
        }
    }

    pub(super) fn routine_symbol(&mut self, routine: RoutineId) -> SymbolId {
        match self.program.routines[routine].definition {
            Definition::External(name) if self.imported_name(routine).is_some() => {
                self.symbol(Job::Import(routine, name))
            }
            Definition::External(name) => self.external_routine(routine, name),
            Definition::Abstract => self.system_routine("AbstractError"),
            _ => self.symbol(Job::Routine(routine)),
        }
    }

    fn external_routine(&mut self, routine: RoutineId, name: Name) -> SymbolId {
        if let Some(&Exported::Routine(exported)) = self.program.exported.get(&name)
            && exported != routine
        {
            return self.routine_symbol(exported);
        }
        let (name, span) = (self.program.text(name), self.program.routines[routine].span);
        if !is_own_link_name(name) {
            self.unsupported(span, &format!("linking to `{name}`, which is not `cdecl` and names no library,"));
        }
        self.module.link_function(name, abi::signature(self.program, routine), span.into())
    }

    /// The variable that an `external` one stands for, unless it is in a library.
    pub(super) fn resolve_variable(&self, variable: VariableId) -> VariableId {
        let Storage::External(name) = self.program.variables[variable].storage else { return variable };
        if let Some(&Exported::Variable(exported)) = self.program.exported.get(&name) {
            return exported;
        }
        variable
    }

    pub(super) fn in_system(&self, name: &str) -> Meaning {
        self.program.find_in_system(&name.to_ascii_lowercase()).unwrap_or_else(|| panic!("System lacks `{name}`"))
    }

    pub(super) fn system_routine(&mut self, name: &'static str) -> SymbolId {
        if let Some(&symbol) = self.reached.system_routines.get(name) {
            return symbol;
        }
        let Meaning::Routines(routine) = self.in_system(name) else { panic!("System's `{name}` is not a routine") };
        let symbol = self.routine_symbol(routine);
        self.reached.system_routines.insert(name, symbol);
        symbol
    }

    pub(super) fn system_variable(&self, name: &str) -> VariableId {
        let Meaning::Variable(variable) = self.in_system(name) else { panic!("System's `{name}` is not a variable") };
        variable
    }

    pub(super) fn root_class(&self) -> StructureId {
        let Meaning::Type(ty) = self.in_system("TObject") else { panic!("System's `TObject` is not a type") };
        self.program.structure(ty).expect("TObject is a class")
    }

    /// A method of TObject.
    pub(super) fn root_method(&self, name: &str) -> RoutineId {
        let methods = &self.program.structures[self.root_class()].methods;
        let found = methods.iter().find(|&&method| self.program.text(self.program.routines[method].name) == name);
        *found.unwrap_or_else(|| panic!("TObject lacks `{name}`"))
    }

    pub(super) fn reaches(&self, system_routine: &str) -> bool {
        self.reached.symbols.contains_key(&self.system_routine_job(system_routine))
    }

    pub(super) fn system_routine_job(&self, name: &str) -> Job {
        let Meaning::Routines(routine) = self.in_system(name) else { panic!("System's `{name}` is not a routine") };
        Job::Routine(routine)
    }
}
