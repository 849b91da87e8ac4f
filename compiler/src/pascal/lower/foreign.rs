//! Routines and variables in C libraries, and routines that C can call.
//!
//! A `cdecl` routine is compiled like any other, but its address is that of an entry which takes C's convention. So
//! that convention applies to calls of imports, and to calls through a plain procedural type that is `cdecl`.

use super::abi::Transfer;
use super::*;
use crate::c_abi::{CType, Plan, Record};

/// Each word on the stack is an argument in the IR.
const MOST_WORDS: usize = 1024;

pub(super) fn is_cdecl(signature: &Signature) -> bool {
    signature.convention == Convention::Cdecl
}

fn is_record(program: &Program, ty: TypeId) -> bool {
    let is_aggregate = matches!(program.kind(ty), TypeKind::Structure(_) | TypeKind::Procedure(..));
    is_aggregate && abi::scalar_type(program, ty).is_none() && !program.types[ty].managed
}

/// C has no arrays by value, and does not know managed types or Pascal's strings: all those pass by address.
fn c_type(program: &Program, ty: TypeId, mode: Passing) -> CType {
    match abi::scalar_type(program, ty) {
        _ if !matches!(mode, Passing::Value | Passing::Const) => CType::Scalar { ty: Type::PTR, signed: false },
        None if is_record(program, ty) => record_type(program, ty),
        scalar => CType::Scalar { ty: scalar.unwrap_or(Type::PTR), signed: program.is_signed(ty) },
    }
}

fn record_type(program: &Program, ty: TypeId) -> CType {
    let (size, align) = (program.size(ty), program.types[ty].align);
    let mut record = Record { size, align, scalars: Vec::new(), has_array: false };
    if size <= Record::LARGEST_IN_REGISTERS {
        gather(program, ty, 0, &mut record);
    }
    CType::Record(record)
}

fn gather(program: &Program, ty: TypeId, offset: u64, record: &mut Record) {
    let size = program.size(ty);
    match (abi::scalar_type(program, ty), program.kind(ty)) {
        _ if size == 0 => {}
        (Some(scalar), _) => record.scalars.push((offset, scalar)),
        (_, TypeKind::Array { element, packed_bits: 0, .. }) => {
            record.has_array = true;
            let step = program.size(element);
            (0..size / step).for_each(|index| gather(program, element, offset + index * step, record));
        }
        (_, TypeKind::Structure(id))
            if program.structures[id].kind == StructureKind::Record
                && program.structures[id].packing.rule != FieldRule::Bits =>
        {
            for &field in &program.structures[id].fields {
                gather(program, program.fields[field].ty, offset + program.fields[field].offset, record);
            }
        }
        _ => record.scalars.extend((offset..offset + size).map(|byte| (byte, Type::I8))),
    }
}

/// An import is not told the length of an open array.
fn parameter_types(program: &Program, parameters: &[Parameter], is_import: bool) -> Vec<CType> {
    let mut types = Vec::new();
    for &Parameter { ty, mode, .. } in parameters {
        types.push(c_type(program, ty, mode));
        if !is_import && matches!(abi::parameter_transfer(program, ty, mode), Transfer::AddressAndBound) {
            types.push(CType::Scalar { ty: Type::I64, signed: true });
        }
    }
    types
}

impl Context<'_> {
    fn import(&mut self, name: Name, span: Span) -> SymbolId {
        let program = self.program;
        let (library, is_weak) = program.externals.get(&name).map_or((None, false), |it| (it.library, it.is_weak));
        self.module.import(program.text(name), library.map(|library| program.text(library)), is_weak, span.into())
    }

    /// The name by which a routine is imported, if it is.
    pub(super) fn imported_name(&self, routine: RoutineId) -> Option<Name> {
        let program = self.program;
        let Definition::External(name) = program.routines[routine].definition else { return None };
        let has_library = program.externals.get(&name).is_some_and(|external| external.library.is_some());
        let is_foreign = is_cdecl(program.signature(routine)) || !program.libraries.is_empty();
        let is_own = || {
            let text = program.text(name);
            symbols::is_own_link_name(text) || text == exceptions::SET_JUMP || ir::intrinsics::find(text).is_some()
        };
        ((has_library || (is_foreign && !is_own())) && !program.exported.contains_key(&name)).then_some(name)
    }

    fn c_plan(&self, params: Vec<CType>, result: TypeId, span: Span) -> Plan {
        let program = self.program;
        let result = match abi::scalar_type(program, result) {
            Some(_) => Some(c_type(program, result, Passing::Value)),
            None => (result != TypeId::VOID).then(|| record_type(program, result)),
        };
        let target = self.session.options.target;
        let is_huge = |ty: &CType| matches!(ty, CType::Record(record) if record.size > 8 * MOST_WORDS as u64);
        if params.iter().any(is_huge) {
            self.unsupported(span, &format!("passing more than {} bytes by value to or from C", 8 * MOST_WORDS));
            let addresses = params.iter().map(|_| CType::Scalar { ty: Type::PTR, signed: false }).collect();
            return Plan::new(target, addresses, result);
        }
        Plan::new(target, params, result)
    }

    pub(super) fn entry_plan(&self, routine: RoutineId) -> Plan {
        let signature = self.program.signature(routine);
        let params = parameter_types(self.program, &signature.parameters, false);
        self.c_plan(params, signature.result, self.program.routines[routine].span)
    }

    /// Whether its address is to be called with C's convention.
    fn has_c_address(&self, routine: RoutineId) -> bool {
        let program = self.program;
        is_cdecl(program.signature(routine))
            && program.routines[routine].parent.is_none()
            && abi::receiver(program, routine) == abi::Receiver::None
    }

    /// What `@Routine` is the address of.
    pub(super) fn address_symbol(&mut self, routine: RoutineId) -> SymbolId {
        if self.has_c_address(routine) { self.symbol(Job::CEntry(routine)) } else { self.routine_symbol(routine) }
    }
}

impl Lowerer<'_> {
    pub(super) fn imported_address(&mut self, name: Name, span: Span) -> Value {
        let cell = self.context.import(name, span);
        let cell = self.ir.symbol_address(cell);
        self.ir.emit(ir::Op::Load(ir::Access::Invariant, cell.into()), Type::PTR)
    }

    pub(super) fn routine_address(&mut self, routine: RoutineId) -> Value {
        match self.context.imported_name(routine).filter(|_| self.context.has_c_address(routine)) {
            Some(name) => self.imported_address(name, self.program.routines[routine].span),
            None => {
                let symbol = self.context.address_symbol(routine);
                self.ir.symbol_address(symbol)
            }
        }
    }

    /// Calls C with some arguments. A result that is not a scalar goes to `destination`.
    pub(super) fn call_c(
        &mut self,
        (code, is_import): (Value, bool),
        signature: &Signature,
        arguments: &[ExprId],
        (span, destination): (Span, Option<Place>),
    ) -> Vec<Value> {
        let program = self.program;
        let (mut parameters, (mut fixed, mut further)) =
            (&signature.parameters[..], arguments.split_at(signature.parameters.len()));
        if let Some((last, others)) = parameters.split_last()
            && matches!(program.kind(last.ty), TypeKind::OpenArray { of_const: true, .. })
        {
            match &program.exprs[fixed[others.len()]].kind {
                ExprKind::Array(elements) => further = elements,
                _ => self.context.unsupported(span, "passing C an `array of const` that is not written out"),
            }
            (parameters, fixed) = (others, &fixed[..others.len()]);
        }
        let mut all = Signature { parameters: parameters.to_vec(), ..signature.clone() };
        for &argument in further {
            // A literal stands for its characters, even if there are none.
            let is_text = matches!(program.constant(argument), Some(Constant::Text(_) | Constant::WideText(_)));
            let ty = if is_text { TypeId::UNTYPED } else { program.type_of(argument) };
            if !is_text && abi::scalar_type(program, ty).is_none() && !is_record(program, ty) {
                self.context.unsupported(program.exprs[argument].span, "passing C a further argument of this type");
            }
            all.parameters.push(Parameter { name: Name(0), ty, mode: Passing::Const, default: None, span });
        }
        let mut values = self.result_address(signature.result, destination);
        values.extend(self.arguments(&all, &[fixed, further].concat()));
        self.ir.loc = span.into();
        let results = self.convert_and_call((code, is_import), &all, values, span);
        self.deliver(signature.result, &results, destination);
        results
    }

    /// Takes the arguments, and yields the results, of pinion's own convention.
    fn convert_and_call(
        &mut self,
        (code, is_import): (Value, bool),
        signature: &Signature,
        values: Vec<Value>,
        span: Span,
    ) -> Vec<Value> {
        let (program, mut values) = (self.program, values.into_iter());
        if signature.convention == Convention::Safecall {
            self.context.unsupported(span, "importing a `safecall` routine");
            return self.zero_results(signature.result);
        }
        let result = abi::result_transfer(program, signature.result);
        let destination = if matches!(result, Transfer::Address) { values.next() } else { None };
        let mut arguments = Vec::new();
        for &Parameter { ty, mode, .. } in &signature.parameters {
            match abi::parameter_transfer(program, ty, mode) {
                Transfer::Pieces(pieces) => {
                    let parts: Vec<Value> = values.by_ref().take(pieces.len()).collect();
                    arguments.push(self.whole_of(ty, &pieces, &parts));
                }
                Transfer::Address => arguments.extend(values.next()),
                Transfer::AddressAndBound => {
                    arguments.extend(values.next());
                    arguments.extend(values.next().filter(|_| !is_import));
                }
            }
        }
        let plan =
            self.context.c_plan(parameter_types(program, &signature.parameters, is_import), signature.result, span);
        let Some(whole) = plan.call(&mut self.ir, code, &arguments) else { return Vec::new() };
        match (result, destination) {
            (Transfer::Pieces(pieces), _) => return self.pieces_of(signature.result, &pieces, whole),
            (_, Some(destination)) => self.take_over(destination, whole, signature.result),
            _ => {}
        }
        Vec::new()
    }

    fn zero_results(&mut self, result: TypeId) -> Vec<Value> {
        abi::result_types(self.program, result).into_iter().map(|ty| self.ir.constant(ty, 0)).collect()
    }

    /// Moves a result to a place that may hold an earlier value.
    fn take_over(&mut self, destination: Value, source: Value, ty: TypeId) {
        if self.program.types[ty].managed {
            self.finalize(Place::at(destination), ty);
        }
        self.copy_bits(Place::at(destination), Place::at(source), ty);
    }

    /// A scalar, or else the address of a value.
    fn whole_of(&mut self, ty: TypeId, pieces: &[abi::Piece], values: &[Value]) -> Value {
        if abi::scalar_type(self.program, ty).is_some() {
            return values[0];
        }
        let slot = self.ir.slot(self.program.size(ty), 8);
        self.store_pieces(Place::at(slot), pieces, values);
        slot
    }

    fn pieces_of(&mut self, ty: TypeId, pieces: &[abi::Piece], whole: Value) -> Vec<Value> {
        if abi::scalar_type(self.program, ty).is_some() {
            vec![whole]
        } else {
            self.load_pieces(Place::at(whole), pieces)
        }
    }

    /// Stands for an import where a routine with pinion's own convention is needed.
    pub(super) fn import_stub(mut self, routine: RoutineId, name: Name) {
        let (signature, span) = (self.program.signature(routine), self.program.routines[routine].span);
        if signature.is_variadic || abi::receiver(self.program, routine) != abi::Receiver::None {
            self.context.unsupported(span, "using an imported method, or a constant address of a `varargs` routine,");
            return self.finish();
        }
        let (code, values) = (self.imported_address(name, span), self.ir.function.params().to_vec());
        let results = self.convert_and_call((code, true), signature, values, span);
        self.finish_with(&results);
    }

    /// Takes a call from C, and passes it on to the routine.
    pub(super) fn c_entry(mut self, routine: RoutineId) {
        let (program, plan) = (self.program, self.context.entry_plan(routine));
        let signature = program.signature(routine);
        let mut received = plan.receive(&mut self.ir).into_iter();
        let (mut values, result) = (Vec::new(), abi::result_transfer(program, signature.result));
        if matches!(result, Transfer::Address) {
            values.push(self.ir.slot(program.size(signature.result), 8));
            self.initialize(Place::at(values[0]), signature.result);
        }
        for &Parameter { ty, mode, .. } in &signature.parameters {
            let whole = received.next().expect("the plan covers every parameter");
            match abi::parameter_transfer(program, ty, mode) {
                Transfer::Pieces(pieces) => values.extend(self.pieces_of(ty, &pieces, whole)),
                Transfer::Address => values.push(whole),
                Transfer::AddressAndBound => values.extend([whole].into_iter().chain(received.next())),
            }
        }
        let results = self.call_routine(routine, &values);
        let whole = match result {
            _ if signature.result == TypeId::VOID => None,
            Transfer::Pieces(pieces) => Some(self.whole_of(signature.result, &pieces, &results)),
            _ => Some(values[0]),
        };
        plan.leave(&mut self.ir, whole);
        self.finish();
    }

    /// Has System leave it to the C library to start threads and to end the program.
    pub(super) fn defer_to_c(&mut self) {
        let program = self.program;
        let libraries = program.libraries.iter().map(|&(name, span)| (program.text(name).to_string(), span.into()));
        self.context.module.imports.libraries = libraries.collect();
        self.system("RtlExitThroughC", &[]);
        if self.context.reaches("RunThread") {
            self.system("RtlStartThreadsThroughC", &[]);
        }
    }
}
