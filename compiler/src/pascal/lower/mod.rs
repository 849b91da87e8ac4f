//! Turns a checked Pascal program into IR, starting from its main block and taking only what that reaches.
//!
//! Asking for a symbol declares it and queues the [`Job`] that defines it. A table of virtual methods starts out empty,
//! and gets a method once some reached code calls through that slot.

mod abi;
mod arithmetic;
mod arrays;
mod assignment;
mod callbacks;
mod calls;
mod class_tables;
mod conversions;
mod describe;
mod elements;
mod entry;
mod exceptions;
mod expressions;
mod foreign;
mod glue;
mod image;
mod lifecycle;
mod magic;
mod managed;
mod places;
mod roots;
mod routine;
mod safe_calls;
mod sets;
mod statements;
mod statics;
mod strings;
mod symbols;
pub mod type_info;
mod virtuals;

use std::collections::VecDeque;

use super::check::Checker;
use super::model::*;
use crate::diagnostics::Reported;
use crate::ir::{self, BinaryOp, BlockId, Callee, Cond, Module, SymbolId, Type, UnaryOp, Value};
use crate::session::Session;
use crate::source::Span;
use crate::support::{Map, Name, Set};
use image::{Image, Pointer};
use managed::Lifetime;
use places::{Place, Usage};
use routine::Lowerer;

pub fn lower_program(session: &Session, checker: &mut Checker, module: &mut Module) -> Result<(), Reported> {
    let mut reached = Reached::default();
    loop {
        while let Some((symbol, job)) = reached.queue.pop_front() {
            if let Job::Routine(routine) = job
                && matches!(checker.program.routines[routine].definition, Definition::Deferred)
            {
                checker.check_body(routine);
                session.diagnostics.check()?;
            }
            Context { session, program: &checker.program, module, reached: &mut reached }.define(symbol, job);
        }
        // Format can print a variant, but that alone does not mean that the program ever makes one.
        let context = Context { session, program: &checker.program, module, reached: &mut reached };
        if context.reaches("InstalledManager") && context.reaches("RtlClearVariant") {
            checker.require_unit("Variants")?;
        }
        let mut context = Context { session, program: &checker.program, module, reached: &mut reached };
        context.fill_wanted_entries();
        // Checking a body may give a unit more to initialize, and lowering one may give it more to finalize.
        context.reborrow().define_main();
        context.reborrow().define_finalizer();
        if context.reached.queue.is_empty() {
            context.reborrow().define_global_roots();
            context.apply_whole_program_facts();
            if session.options.debug_info {
                context.describe_program();
            }
            return session.diagnostics.check();
        }
    }
}

/// Something that has a symbol of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Job {
    Routine(RoutineId),
    /// Calls an import with C's convention.
    Import(RoutineId, Name),
    /// Calls a routine for C.
    CEntry(RoutineId),
    /// Calls a nested routine for a caller that has only its address.
    Callback(RoutineId),
    /// The thread variable that holds the frame for that call.
    CallbackFrame(RoutineId),
    Global(VariableId),
    Glue(glue::Glue, TypeId),
    /// System's `TTypeOps`.
    Operations(TypeId),
    Vmt(StructureId),
    /// Zeroes a new instance and sets its table pointers.
    Prepare(StructureId),
    /// Finalizes the fields of an instance.
    Cleanup(StructureId),
    /// Destroys an instance whose constructor did not finish.
    Discard,
    /// The method table for the class's implementation of that index.
    InterfaceTable(StructureId, usize),
    /// Calls a method for an interface that lies at that offset in the instance.
    Thunk(RoutineId, u64),
    /// Fetches the class's delegated implementation of that index.
    Delegate(StructureId, usize),
    TypeInfo(TypeId),
}

/// What the program has been found to need so far.
#[derive(Default)]
struct Reached {
    symbols: Map<Job, SymbolId>,
    queue: VecDeque<(SymbolId, Job)>,
    constants: Map<ir::Data, SymbolId>,
    system_routines: Map<&'static str, SymbolId>,
    frames: Map<RoutineId, routine::FrameLayout>,
    /// Whether evaluating an expression may change a variable.
    has_effects: Map<ExprId, bool>,
    /// Sums and products with a call in them, of which only 32 bits are kept.
    narrowed: Set<ExprId>,
    virtuals: virtuals::Virtuals,
    described: describe::Described,
    /// Whether some code would run, and could tell, after a hardware fault.
    observes_faults: bool,
    /// The places in static variables that each resource string initializes, and those variables.
    resource_copies: Map<VariableId, Vec<Pointer>>,
    resource_holders: Set<VariableId>,
}

struct Context<'a> {
    session: &'a Session,
    program: &'a Program,
    module: &'a mut Module,
    reached: &'a mut Reached,
}

impl Context<'_> {
    fn reborrow(&mut self) -> Context<'_> {
        Context { session: self.session, program: self.program, module: self.module, reached: self.reached }
    }

    fn define(mut self, symbol: SymbolId, job: Job) {
        let data = match job {
            Job::Global(variable) => self.global_data(variable),
            Job::CallbackFrame(_) => {
                let mut cell = self.image();
                cell.pointer(Pointer::NIL);
                cell.finish(ir::Storage::ThreadLocal, 8)
            }
            Job::Callback(routine) => return Lowerer::new(self, symbol).callback(routine),
            Job::Operations(ty) => self.operations_data(ty),
            Job::Vmt(structure) => self.vmt_data(symbol, structure),
            Job::InterfaceTable(class, index) => self.interface_table_data(symbol, class, index),
            Job::TypeInfo(ty) => self.type_info_data(symbol, ty),
            Job::Routine(routine) => return Lowerer::new(self, symbol).routine(routine),
            Job::Import(routine, name) => return Lowerer::new(self, symbol).import_stub(routine, name),
            Job::CEntry(routine) => return Lowerer::new(self, symbol).c_entry(routine),
            Job::Glue(glue, ty) => return Lowerer::new(self, symbol).glue(glue, ty),
            Job::Prepare(class) => return Lowerer::new(self, symbol).prepare_instance(class),
            Job::Cleanup(class) => return Lowerer::new(self, symbol).clean_up_instance(class),
            Job::Discard => return Lowerer::new(self, symbol).discard_instance(),
            Job::Thunk(method, offset) => return Lowerer::new(self, symbol).thunk(method, offset),
            Job::Delegate(class, index) => return Lowerer::new(self, symbol).fetch_delegate(class, index),
        };
        self.module.define_data(symbol, data);
    }

    fn unsupported(&self, span: Span, what: &str) {
        self.session.diagnostics.unsupported(span, what);
    }
}
