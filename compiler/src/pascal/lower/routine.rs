//! One function's frame: where its variables live, and what happens on the way in and on both ways out.
//!
//! Each variable has a *cell*, which holds its value or, if it is passed by reference, its address. A cell is a slot of
//! its own unless a nested routine uses it: those share one slot, the frame, which starts with the enclosing frame's address.
//! Of an array or a large value the frame holds only the address, so that the optimiser can still take the frame apart.

use super::abi::Transfer;
use super::*;

pub(super) struct Lowerer<'a> {
    pub context: Context<'a>,
    pub program: &'a Program,
    pub ir: ir::Builder,
    pub temporaries: managed::Temporaries,
    pub flow: statements::Flow,
    /// The parameters that may change, which therefore need references of their own.
    pub written: Set<VariableId>,
    pub routine: Option<RoutineId>,
    pub roots: roots::Roots,
    cells: Map<VariableId, Value>,
    frame: Option<Value>,
    enclosing_frame: Option<Value>,
}

#[derive(Default)]
pub(super) struct FrameLayout {
    offsets: Map<VariableId, i64>,
    size: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Value,
    Address,
    AddressAndBound,
}

pub(super) fn cell_kind(program: &Program, variable: VariableId) -> Cell {
    let Variable { ty, storage, .. } = program.variables[variable];
    let transfer = match storage {
        Storage::Parameter(mode) => abi::parameter_transfer(program, ty, mode),
        Storage::Result => abi::result_transfer(program, ty),
        Storage::Reference => abi::parameter_transfer(program, ty, Passing::Var),
        _ => return Cell::Value,
    };
    match transfer {
        Transfer::AddressAndBound => Cell::AddressAndBound,
        Transfer::Address if storage != Storage::Parameter(Passing::Value) => Cell::Address,
        _ => Cell::Value,
    }
}

fn cell_layout(program: &Program, variable: VariableId) -> (u64, u32) {
    let ty = &program.types[program.variables[variable].ty];
    match cell_kind(program, variable) {
        Cell::Value => (ty.size, program.alignment(variable)),
        Cell::Address => (8, 8),
        Cell::AddressAndBound => (16, 8),
    }
}

pub(super) fn lies_outside_frame(program: &Program, variable: VariableId) -> bool {
    const MOST_BYTES: u64 = 32;
    let is_array = matches!(program.kind(program.variables[variable].ty), TypeKind::Array { .. } | TypeKind::String(_));
    let (size, _) = cell_layout(program, variable);
    size > MOST_BYTES || (is_array && size > 8 && cell_kind(program, variable) == Cell::Value)
}

pub(super) fn variables_of(body: &Body) -> Vec<VariableId> {
    body.receiver.iter().chain(&body.parameters).chain(&body.result).chain(&body.locals).copied().collect()
}

impl<'a> Lowerer<'a> {
    pub fn new(context: Context<'a>, symbol: SymbolId) -> Self {
        let mut ir = ir::Builder::new(symbol, &context.module.function_info(symbol).signature.params);
        ir.loc = context.module.symbols[symbol].loc;
        Self {
            program: context.program,
            context,
            ir,
            temporaries: managed::Temporaries::default(),
            flow: statements::Flow::default(),
            written: Set::new(),
            routine: None,
            roots: roots::Roots::default(),
            cells: Map::new(),
            frame: None,
            enclosing_frame: None,
        }
    }

    pub fn finish(self) {
        let mut function = self.ir.finish();
        self.roots.apply(&mut function);
        self.context.module.define_function(function);
    }

    pub fn finish_with(mut self, results: &[Value]) {
        self.ir.ret(results);
        self.finish();
    }

    /// The entry block is written last, since only the body shows what has to be initialized.
    pub fn routine(mut self, routine: RoutineId) {
        let Definition::Body(body) = &self.program.routines[routine].definition else {
            self.context.session.diagnostics.error(self.program.routines[routine].span, "this routine has no body");
            return;
        };
        self.routine = Some(routine);
        self.lay_out_frame(routine, body);
        let (start, exit, cleanup) = (self.ir.block(), self.ir.block(), self.ir.cold_block());
        (self.flow.exit, self.flow.cleanup) = (Some(exit), Some(cleanup));
        self.ir.unreachable();
        self.ir.set_handler(Some(cleanup));
        self.ir.switch_to(start);
        self.set_initial_values(routine, body);
        self.statement(body.statement);
        // What follows belongs to the routine's `end`.
        self.ir.loc = ir::Loc(self.program.stmts[body.statement].span.end.saturating_sub(1));
        self.ir.jump(exit);
        self.ir.set_handler(None);

        let owned = self.owned_variables(body);
        self.flow.result_code = abi::is_safecall(self.program, routine).then(|| self.ir.slot(4, 4));
        self.ir.switch_to(exit);
        self.leave(routine, body, &owned);
        if self.flow.result_code.is_some() {
            self.end_safe_call(cleanup, routine, body, exit);
        } else {
            self.unwind_through(cleanup, body, &owned);
        }
        self.ir.loc = self.program.routines[routine].span.into();
        self.ir.switch_to(ir::Function::ENTRY);
        self.enter(body, &owned);
        self.describe(routine);
        self.ir.jump(start);
        if self.program.has_relocatable_types {
            variables_of(body).into_iter().for_each(|variable| self.note_cell(variable));
        }
        self.finish();
    }

    fn note_cell(&mut self, variable: VariableId) {
        let (cell, Variable { ty, captured, span, .. }) = (self.cell(variable), &self.program.variables[variable]);
        match cell_kind(self.program, variable) {
            // A stack map names fixed places, and on some targets the stack is aligned only to a word.
            Cell::Value
                if self.program.alignment(variable) > 8 && (*captured || self.program.types[*ty].relocatable) =>
            {
                self.context.unsupported(*span, "aligning a local variable to 16 bytes beside relocatable references");
            }
            Cell::Value => self.note_roots(cell, *ty, 1),
            _ => self.note_run(cell, ir::ReferenceRun::ONE),
        }
    }

    fn lay_out_frame(&mut self, routine: RoutineId, body: &Body) {
        if self.program.routines[routine].parent.is_some() {
            self.enclosing_frame = self.ir.function.params().last().copied();
        }
        if body.nested.is_empty() {
            return;
        }
        let size = self.frame_layout(routine).size;
        self.frame = Some(self.ir.slot(size, 8));
    }

    fn frame_layout(&mut self, routine: RoutineId) -> &FrameLayout {
        let program = self.program;
        self.context.reached.frames.get_or_insert_with(routine, || {
            let mut layout = FrameLayout { offsets: Map::new(), size: 8 };
            let Definition::Body(body) = &program.routines[routine].definition else { return layout };
            for variable in variables_of(body) {
                if program.variables[variable].captured {
                    let (size, align) =
                        if lies_outside_frame(program, variable) { (8, 8) } else { cell_layout(program, variable) };
                    let offset = layout.size.next_multiple_of(u64::from(align));
                    layout.offsets.insert(variable, offset as i64);
                    layout.size = offset + size;
                }
            }
            layout
        })
    }

    /// The frame of this routine or of one that encloses it.
    pub fn frame_of(&mut self, wanted: RoutineId) -> Value {
        let nil = self.int(0);
        if self.routine == Some(wanted) {
            return self.frame.unwrap_or(nil);
        }
        let mut frame = self.enclosing_frame.unwrap_or(nil);
        let mut owner = self.routine.and_then(|routine| self.program.routines[routine].parent);
        while let Some(routine) = owner.filter(|&owner| owner != wanted) {
            frame = self.ir.load(Type::PTR, frame, 0);
            owner = self.program.routines[routine].parent;
        }
        frame
    }

    pub fn frame_offset(&mut self, variable: VariableId) -> Option<i64> {
        let Variable { routine, captured, .. } = self.program.variables[variable];
        self.frame_layout(routine.filter(|_| captured)?).offsets.get(&variable).copied()
    }

    fn frame_entry(&mut self, variable: VariableId) -> Option<Place> {
        let (offset, owner) = (self.frame_offset(variable)?, self.program.variables[variable].routine?);
        Some(Place::at(self.frame_of(owner)).plus(offset))
    }

    pub fn cell(&mut self, variable: VariableId) -> Place {
        let program = self.program;
        let is_own = program.variables[variable].routine == self.routine;
        let is_outside = lies_outside_frame(program, variable);
        if !(is_own && is_outside)
            && let Some(entry) = self.frame_entry(variable)
        {
            return if is_outside { Place::at(self.load(entry, Type::PTR)) } else { entry };
        }
        let ir = &mut self.ir;
        Place::at(*self.cells.get_or_insert_with(variable, || {
            let (size, align) = cell_layout(program, variable);
            ir.slot(size, align)
        }))
    }

    pub fn variable(&mut self, variable: VariableId) -> Place {
        let variable = self.context.resolve_variable(variable);
        match self.program.variables[variable].storage {
            Storage::External(name) => Place::at(self.imported_address(name, self.program.variables[variable].span)),
            Storage::Global => Place::at(self.symbol_address(Job::Global(variable))),
            Storage::Thread => {
                let symbol = self.context.symbol(Job::Global(variable));
                Place::at(self.ir.emit(ir::Op::ThreadLocal(symbol), Type::PTR))
            }
            _ => {
                let cell = self.cell(variable);
                if cell_kind(self.program, variable) == Cell::Value {
                    cell
                } else {
                    let address = self.load(cell, Type::PTR);
                    Place::at(self.movable(address))
                }
            }
        }
    }

    /// The highest index of an open array, or the capacity of an open string.
    pub fn bound(&mut self, variable: VariableId) -> Value {
        let cell = self.cell(variable);
        self.load(cell.plus(8), Type::I64)
    }

    fn set_initial_values(&mut self, routine: RoutineId, body: &Body) {
        let program = self.program;
        for &local in &body.locals {
            if let Some(initial) = program.variables[local].initial {
                let place = self.variable(local);
                self.assign_to(place, program.variables[local].ty, initial);
            }
        }
        if program.routines[routine].kind == RoutineKind::Constructor
            && abi::result_type(program, routine) == TypeId::BOOLEAN
        {
            let (slot, succeeded) = (self.ir.slot(1, 1), self.ir.bool(true));
            self.ir.store(slot, 0, succeeded);
            self.flow.succeeded = Some(slot);
        }
    }

    /// The managed locals, and the value parameters that need references of their own. The caller keeps a string or a
    /// dynamic array alive, so one that never changes is only borrowed.
    fn owned_variables(&self, body: &Body) -> Vec<VariableId> {
        let program = self.program;
        let is_owned = |&id: &VariableId| {
            let variable = &program.variables[id];
            match (variable.storage, program.kind(variable.ty)) {
                (Storage::Parameter(Passing::Value), TypeKind::OpenArray { element, .. }) => {
                    program.types[element].managed
                }
                (Storage::Parameter(Passing::Value), _) if managed::is_lent(program, variable.ty) => {
                    variable.captured || self.written.contains(&id)
                }
                (Storage::Parameter(Passing::Value) | Storage::Local, _) => program.types[variable.ty].managed,
                _ => false,
            }
        };
        body.locals.iter().chain(&body.parameters).copied().filter(is_owned).collect()
    }

    /// A counted result that is returned in a register, and so belongs to this routine until it returns.
    fn owned_result(&self, body: &Body) -> Option<VariableId> {
        body.result.filter(|&result| {
            self.program.types[self.program.variables[result].ty].managed
                && cell_kind(self.program, result) == Cell::Value
        })
    }

    fn enter(&mut self, body: &Body, owned: &[VariableId]) {
        let program = self.program;
        let mut incoming: VecDeque<Value> = self.ir.function.params().iter().copied().collect();
        if let (Some(frame), Some(enclosing)) = (self.frame, self.enclosing_frame) {
            self.ir.store(frame, 0, enclosing);
        }
        for variable in variables_of(body) {
            if lies_outside_frame(program, variable)
                && let Some(entry) = self.frame_entry(variable)
            {
                let cell = self.cell(variable);
                self.store(entry, cell.base);
            }
        }
        let result = body.result.filter(|&result| cell_kind(program, result) == Cell::Address);
        if let Some(code) = self.flow.result_code {
            let success = self.ir.int(Type::I32, 0);
            self.ir.store(code, 0, success);
            if result.is_some() {
                incoming.push_front(self.safe_result_address());
            }
        }
        for &variable in result.iter().chain(&body.receiver).chain(&body.parameters) {
            self.receive(variable, &mut incoming);
        }
        for &variable in owned.iter().chain(&self.owned_result(body)) {
            let (ty, place) = (program.variables[variable].ty, self.variable(variable));
            match (program.variables[variable].storage, program.kind(ty)) {
                (_, TypeKind::OpenArray { .. }) => {}
                (Storage::Parameter(_), _) => self.retain(place, ty),
                _ => self.initialize(place, ty),
            }
        }
        self.zero_scalars(body);
        self.initialize_temporaries();
    }

    /// Programs read flags that they only ever set to True, and with fpc they mostly find False. Left undefined, such a
    /// flag would be optimised to True. The zero costs nothing where the variable is always set first.
    fn zero_scalars(&mut self, body: &Body) {
        let program = self.program;
        for &id in body.locals.iter().chain(&body.result) {
            let Variable { ty, storage, captured, .. } = program.variables[id];
            let is_own = matches!(storage, Storage::Local | Storage::Result) && cell_kind(program, id) == Cell::Value;
            let is_used = captured || self.cells.contains_key(&id);
            if is_own && is_used && !program.types[ty].managed && abi::scalar_type(program, ty).is_some() {
                let cell = self.cell(id);
                self.zero(cell, ty);
            }
        }
    }

    fn receive(&mut self, variable: VariableId, incoming: &mut VecDeque<Value>) {
        let program = self.program;
        let Variable { ty, storage, .. } = program.variables[variable];
        let mode = if let Storage::Parameter(mode) = storage { mode } else { Passing::Var };
        let cell = self.cell(variable);
        let transfer = abi::parameter_transfer(program, ty, mode);
        if program.types[ty].relocatable || !matches!(transfer, Transfer::Pieces(_)) {
            self.movable(incoming[0]);
        }
        let mut next = || incoming.pop_front().expect("the signature covers every parameter");
        match transfer {
            Transfer::Pieces(pieces) => {
                for piece in pieces {
                    self.store(cell.plus(piece.offset), next());
                }
            }
            Transfer::Address if mode == Passing::Value => self.copy_bits(cell, Place::at(next()), ty),
            Transfer::Address => {
                let address = next();
                self.store(cell, address);
                if mode == Passing::Out {
                    self.initialize(Place::at(address), ty);
                }
            }
            Transfer::AddressAndBound => {
                let (mut address, bound) = (next(), next());
                if let Some(element) = program.element(ty) {
                    if mode == Passing::Value && program.types[element].relocatable {
                        let what = "passing an open array of relocatable references by value";
                        self.context.unsupported(program.variables[variable].span, what);
                    }
                    address = self.receive_open_array(address, bound, element, mode);
                }
                self.store(cell, address);
                self.store(cell.plus(8), bound);
            }
        }
    }

    fn receive_open_array(&mut self, first: Value, high: Value, element: TypeId, mode: Passing) -> Value {
        let count = self.ir.binary_constant(BinaryOp::Add, high, 1);
        if mode == Passing::Out {
            self.initialize_many(first, count, element);
        }
        if mode != Passing::Value {
            return first;
        }
        let size = self.ir.binary_constant(BinaryOp::Mul, count, self.program.size(element) as i64);
        let copy = self.ir.machine(ir::MachineOp::StackAllocate, &[size], Type::PTR);
        self.ir.block_op(ir::BlockKind::Copy, copy, first, size, 1);
        self.for_each_value(glue::Action::Retain, copy, count, element);
        copy
    }

    fn release_variables(&mut self, variables: &[VariableId]) {
        for &variable in variables {
            let (ty, place) = (self.program.variables[variable].ty, self.variable(variable));
            if let TypeKind::OpenArray { element, .. } = self.program.kind(ty) {
                let high = self.bound(variable);
                let count = self.ir.binary_constant(BinaryOp::Add, high, 1);
                self.for_each_value(glue::Action::Finalize, place.base, count, element);
            } else {
                self.release(place, ty);
            }
        }
    }

    fn leave(&mut self, routine: RoutineId, body: &Body, owned: &[VariableId]) {
        self.release_lasting_temporaries();
        self.release_variables(owned);
        if let Some(code) = self.flow.result_code {
            return self.return_code(code, body.result);
        }
        let result = match (body.result, self.flow.succeeded, body.receiver) {
            (Some(result), ..) => Some(self.variable(result)),
            (_, Some(flag), _) => Some(Place::at(flag)),
            (_, _, receiver) => receiver.map(|receiver| self.cell(receiver)),
        };
        let transfer = abi::result_transfer(self.program, abi::result_type(self.program, routine));
        let values = match (transfer, result) {
            (Transfer::Pieces(pieces), Some(result)) => self.load_pieces(result, &pieces),
            _ => Vec::new(),
        };
        self.ir.ret(&values);
    }

    /// Writes the handler that releases everything when an exception passes, or drops it if there is nothing.
    fn unwind_through(&mut self, cleanup: BlockId, body: &Body, owned: &[VariableId]) {
        let result = self.owned_result(body);
        if owned.is_empty() && result.is_none() && self.temporaries.is_empty() && self.flow.jump_sites.is_empty() {
            for block in self.ir.function.blocks.values_mut() {
                block.handler = block.handler.filter(|&handler| handler != cleanup);
            }
            return;
        }
        self.ir.switch_to(cleanup);
        self.land_long_jumps();
        self.temporaries.is_unwinding = true;
        self.release_all_temporaries();
        self.release_variables(owned);
        if let Some(result) = result {
            self.release_variables(&[result]);
        }
        self.temporaries.is_unwinding = false;
        self.system("RtlUnwind", &[]);
    }
}
