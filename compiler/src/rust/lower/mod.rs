//! Lowers checked Rust to the IR, instantiating only what the program's roots reach.
//!
//! [`Program`] holds what all functions share. `emitter.rs` writes one function in terms of places and values, and
//! `body.rs` drives it over a typed tree. Constants are lowered like functions, then run by `interpreter.rs`.

mod body;
mod calls;
mod captures;
mod casts;
mod constants;
mod control;
mod describe;
mod drops;
mod emitter;
mod enum_layout;
mod expressions;
mod flow;
mod instances;
mod interpreter;
mod intrinsics;
mod layout;
mod matching;
mod operators;
mod ownership;
mod patterns;
mod usage;
mod vtables;
mod wide;

use super::hir::{Crate, DefId, DefKind};
use super::ty::{List, Ty, TyKind, Types};
use super::typed::ExprId;
use crate::diagnostics::{Diagnostic, Reported};
use crate::ir::{Data, Module, SymbolId, SymbolKind, debug, helpers};
use crate::source::Span;
use crate::support::{Arena, BitSet, Map};
use crate::target::DataLayout;
use body::BodyLowering;
use emitter::Emitter;
use instances::{Extent, Item, Target};
use layout::LayoutRef;
use usage::Usage;

const MAX_INSTANCE_NOTES: usize = 8;

/// Defines the program's entry, which runs the user's `main`, and all that it reaches.
pub fn lower_program(types: &Types, module: &mut Module) -> Result<(), Reported> {
    let mut program = Program::new(types, module);
    program.describes = types.hir.session.options.debug_info;
    program.evaluate_user_constants();
    let Some(main) = types.hir.main_function().filter(|_| !types.hir.session.options.check_only) else {
        return program.outcome();
    };
    let entry = program.define_entry(main);
    program.reach(entry);
    program.supply_linked_functions()?;
    if program.describes {
        let main = program.symbol(Item::Function(main, &[]));
        program.describe_program(main);
    }
    program.outcome()
}

/// Defines each function that the module only declares, from the kernel's `#[unsafe(no_mangle)]` functions.
pub fn supply_kernel(types: &Types, module: &mut Module) -> Result<(), Reported> {
    Program::new(types, module).supply_linked_functions()
}

/// Lowers those of the kernel's functions that exist, only so that their types are checked and cached.
pub fn rehearse(types: &Types, link_names: &[&str]) {
    let mut scratch = Module::default();
    let mut program = Program::new(types, &mut scratch);
    for function in link_names.iter().filter_map(|name| types.hir.exported_function(name)) {
        let symbol = program.symbol(Item::Function(function, &[]));
        program.reach(symbol);
    }
}

/// The functions that are only declared, apart from the routines that a back end supplies.
pub fn missing_functions(module: &Module) -> Vec<SymbolId> {
    let mut missing = module.undefined_functions();
    missing.retain(|&symbol| crate::ir::intrinsics::find(&module.symbols[symbol].name).is_none());
    // That one is the program's to define, and checking `builtin/` has no program.
    missing.retain(|&symbol| module.symbols[symbol].name != helpers::PROGRAM_MAIN.name);
    missing
}

/// The value of an integer constant without generic parameters, for the type checker.
pub fn evaluate_integer(types: &Types, constant: DefId) -> Option<i128> {
    Program::new(types, &mut Module::default()).integer_constant(constant)
}

struct Program<'p, 's> {
    types: &'p Types<'s>,
    module: &'p mut Module,
    byte_order: DataLayout,
    library: Library,
    /// The code being lowered, for errors that have no better place.
    span: Span,
    has_failed: bool,
    // These three are indexed by `Ty::index`.
    layouts: Arena<usize, Option<LayoutRef>>,
    targets: Arena<usize, Option<Target>>,
    extents: Arena<usize, Extent>,
    usages: Map<DefId, &'static Usage>,
    symbols: Map<Item, SymbolId>,
    /// What each symbol stands for, until it is defined.
    items: Arena<SymbolId, Option<Item>>,
    reached: BitSet<SymbolId>,
    /// The instances of generic code that lowering has met.
    uses: Vec<Use>,
    /// The index in `uses` of what first needed each symbol.
    first_uses: Map<SymbolId, usize>,
    /// The index of the instance being lowered.
    current_use: Option<usize>,
    /// The value of an expression in an instance of a body. It is `None` during evaluation and after a failure.
    constants: Map<(DefId, ExprId, List), Option<SymbolId>>,
    constant_depth: usize,
    layout_depth: usize,
    data: Map<Data, SymbolId>,
    vtables: Map<(Ty, Ty), SymbolId>,
    locations: Map<u32, SymbolId>,
    /// Whether a debugger is told of this code. It is not told of the kernel under a Pascal program.
    describes: bool,
    described: Map<Ty, debug::TypeRef>,
}

/// A place that needs an instance of a generic function, for the notes on an error in it.
#[derive(Clone, Copy)]
struct Use {
    def: DefId,
    args: List,
    span: Span,
    /// The use of the instance that holds this place.
    outer: Option<usize>,
}

/// The definitions in `builtin/` that only lowering needs to know.
struct Library {
    manually_drop: Option<DefId>,
    maybe_uninit: Option<DefId>,
    unsafe_cell: Option<DefId>,
    non_null: Option<DefId>,
    non_zero: Option<DefId>,
    functions: Map<&'static str, Option<DefId>>,
}

impl<'p, 's> Program<'p, 's> {
    fn new(types: &'p Types<'s>, module: &'p mut Module) -> Self {
        let library = Library {
            manually_drop: types.hir.find_type("core::mem::ManuallyDrop"),
            maybe_uninit: types.hir.find_type("core::mem::MaybeUninit"),
            unsafe_cell: types.hir.find_type("core::cell::UnsafeCell"),
            non_null: types.hir.find_type("core::ptr::NonNull"),
            non_zero: types.hir.find_type("std::num::NonZero"),
            functions: Map::new(),
        };
        Program {
            types,
            module,
            byte_order: types.hir.session.options.target.layout(),
            library,
            span: Span::NONE,
            has_failed: false,
            layouts: Arena::new(),
            targets: Arena::new(),
            extents: Arena::new(),
            usages: Map::new(),
            symbols: Map::new(),
            items: Arena::new(),
            reached: BitSet::default(),
            uses: Vec::new(),
            current_use: None,
            first_uses: Map::new(),
            constants: Map::new(),
            constant_depth: 0,
            layout_depth: 0,
            data: Map::new(),
            vtables: Map::new(),
            locations: Map::new(),
            describes: false,
            described: Map::new(),
        }
    }

    /// Reports the first failure. Later ones mostly follow from it.
    fn fail(&mut self, span: Span, message: impl Into<String>) {
        if std::mem::replace(&mut self.has_failed, true) {
            return;
        }
        let mut error = Diagnostic::error(span, message);
        let mut next = self.current_use;
        while let Some(index) = next.filter(|_| error.notes.len() < MAX_INSTANCE_NOTES) {
            let Use { def, args, span, outer } = self.uses[index];
            let name = self.instance_name(self.types.hir.path_text(def), args);
            error = error.note(span, format!("in `{name}`, instantiated here"));
            next = outer;
        }
        self.types.hir.session.diagnostics.report(error);
    }

    /// Records that the code being lowered needs a function, unless that is not generic.
    fn note_use(&mut self, def: DefId, args: List, span: Span) -> Option<usize> {
        (!args.is_empty()).then(|| {
            self.uses.push(Use { def, args, span, outer: self.current_use });
            self.uses.len() - 1
        })
    }

    fn outcome(&self) -> Result<(), Reported> {
        self.types.hir.session.diagnostics.check()
    }

    fn usage(&mut self, owner: DefId) -> &'static Usage {
        let types = self.types;
        self.usages.get_or_insert_with(owner, || Box::leak(Box::new(usage::analyse(types, types.body(owner)))))
    }

    /// A constant that cannot be evaluated is an error even if nothing uses it.
    fn evaluate_user_constants(&mut self) {
        let hir = &self.types.hir;
        for def in hir.all_definitions(Crate::User) {
            match hir.kind(def) {
                DefKind::Const if hir.container(def).is_none() => drop(self.constant_item(def, &[])),
                DefKind::Static => {
                    let symbol = self.symbol(Item::Static(def));
                    self.define(symbol);
                }
                _ => {}
            }
        }
    }

    fn define_entry(&mut self, main: DefId) -> SymbolId {
        let main = self.types.intern(TyKind::FnDef(main, &[]));
        let (entry, result) = (helpers::PROGRAM_MAIN.declare(self.module), self.signature(main).1);
        let runner = self.library_function("std::rt::run_main", &[result.ty]);
        let (main, runner) = (self.function_address(main), self.function_address(runner));
        self.build(entry, &mut |emitter| {
            let main = emitter.builder.symbol_address(main);
            let code = emitter.builder.call(crate::ir::Callee::Direct(runner), &[main], helpers::PROGRAM_MAIN.results);
            emitter.builder.ret(&code);
        });
        entry
    }

    fn supply_linked_functions(&mut self) -> Result<(), Reported> {
        loop {
            let wanted = missing_functions(self.module);
            if wanted.is_empty() || self.has_failed {
                return self.outcome();
            }
            wanted.into_iter().for_each(|symbol| self.supply(symbol));
        }
    }

    fn supply(&mut self, symbol: SymbolId) {
        let declared = &self.module.symbols[symbol];
        let Some(function) = self.types.hir.exported_function(&declared.name) else {
            let message = match declared.loc.0 {
                0 => format!("helper `{}` is missing from builtin/", declared.name),
                _ => format!("nothing defines `{}`, and linking to other libraries is not supported", declared.name),
            };
            return self.fail(Span { start: declared.loc.0, end: declared.loc.0 }, message);
        };
        self.symbol(Item::Function(function, &[]));
        self.reached.remove(symbol);
        self.reach(symbol);
    }

    /// Defines a symbol and, depth first, all that it mentions.
    fn reach(&mut self, root: SymbolId) {
        let mut pending = vec![root];
        while let Some(symbol) = pending.pop().filter(|_| !self.has_failed) {
            if !self.reached.insert(symbol) {
                continue;
            }
            self.define(symbol);
            if let Some(body) = &self.module.bodies[symbol] {
                body.for_each_symbol(|used| pending.push(used));
            } else if let SymbolKind::Data(data) = &self.module.symbols[symbol].kind {
                pending.extend(data.relocations.iter().map(|relocation| relocation.target));
            }
        }
    }

    /// Does nothing for a symbol that is defined, or being defined.
    fn define(&mut self, symbol: SymbolId) {
        let Some(&Some(item)) = self.items.get(symbol) else { return };
        self.items[symbol] = None;
        let outer = std::mem::replace(&mut self.current_use, self.first_uses.get(&symbol).copied());
        match item {
            Item::Static(def) => self.define_static(symbol, def),
            Item::Function(def, args) => self.build_body(symbol, def, args, &mut |lowering| lowering.function()),
            Item::Closure(ty) => {
                let TyKind::Closure(owner, closure, args) = self.types.kind(ty) else { unreachable!("not a closure") };
                self.build_body(symbol, owner, args, &mut |lowering| lowering.closure(ty, closure));
            }
            Item::DropGlue(ty) => self.build(symbol, &mut |emitter| emitter.drop_glue(ty)),
            Item::Shim { function, self_by_pointer } => {
                self.build(symbol, &mut |emitter| emitter.shim(function, self_by_pointer))
            }
        }
        self.current_use = outer;
    }

    fn build_body(&mut self, symbol: SymbolId, owner: DefId, args: List, write: &mut dyn FnMut(&mut BodyLowering)) {
        self.has_failed |= self.types.body(owner).has_errors;
        if !self.has_failed {
            self.build(symbol, &mut |emitter| write(&mut BodyLowering::new(emitter, owner, args)));
        }
    }

    /// Writes a function, and does so again if a loop turned out to need more drop flags. That is rare.
    fn build(&mut self, symbol: SymbolId, write: &mut dyn FnMut(&mut Emitter)) {
        let (mut loop_flags, outer_span) = (Vec::new(), self.span);
        loop {
            let (known, mut emitter) = (loop_flags.len(), Emitter::new(self, symbol));
            emitter.ownership.loop_flags = loop_flags;
            write(&mut emitter);
            loop_flags = emitter.ownership.loop_flags;
            if loop_flags.len() == known {
                let (function, variables) = (emitter.builder.finish(), emitter.variables);
                if self.describes && self.module.symbols[symbol].loc.0 != 0 {
                    self.module.debug.functions.insert(symbol, debug::SourceFunction { result: None, variables });
                }
                self.span = outer_span;
                return self.module.define_function(function);
            }
        }
    }
}
