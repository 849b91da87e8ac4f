//! Calls whatever can be called, given operands, and receives a function's own parameters.

use super::Program;
use super::body::BodyLowering;
use super::emitter::{Destination, Diverged, Emitter, Flow, Memory, Place, Scalars};
use super::instances::{Item, Target};
use super::layout::{LayoutRef, MAX_PIECES};
use super::ownership::Step;
use crate::ir::{Callee, Data, Relocation, SymbolId, Type, Value};
use crate::rust::hir::{DefId, Location, Mutability};
use crate::rust::ty::{HAS_CLOSURE, List, Ty, TyKind};
use crate::source::Span;

/// Also ends the expansion of a recursive function.
const MAX_EXPANSION_DEPTH: u32 = 4;

/// The type of a call's result, and where to build it.
#[derive(Clone, Copy)]
pub struct Output {
    pub layout: LayoutRef,
    pub destination: Destination,
}

pub struct Parameters {
    pub output: Output,
    pub environment: Option<Value>,
    pub operands: Vec<Place>,
}

impl Emitter<'_, '_, '_> {
    pub fn receive(&mut self, has_environment: bool, params: &[LayoutRef], result: LayoutRef) -> Parameters {
        let mut values = self.builder.function.params();
        let mut next = |count: usize| {
            let (taken, rest) = values.split_at(count);
            values = rest;
            taken
        };
        let output = Output { layout: result, destination: result.in_memory().then(|| Memory::at(next(1)[0])) };
        let environment = has_environment.then(|| next(1)[0]);
        let mut operands = Vec::with_capacity(params.len());
        for &layout in params {
            operands.push(match &layout.pieces {
                Some(pieces) => Place::of_scalars(layout, Scalars::new(next(pieces.len()))),
                None => Place::behind(layout, next(1)),
            });
        }
        self.caller_location = values.first().copied();
        Parameters { output, environment, operands }
    }

    /// Writes a function that only calls a function item.
    pub fn shim(&mut self, function: Ty, self_by_pointer: bool) {
        let (params, result) = self.program.signature(function);
        let received = self.receive(self_by_pointer, &params[usize::from(self_by_pointer)..], result);
        let receiver = received.environment.map(|pointer| Place::behind(params[0], &[pointer]));
        let args: Vec<Place> = receiver.into_iter().chain(received.operands).collect();
        if let Ok(values) = self.call(function, &args, received.output) {
            self.builder.ret(&values);
        }
    }

    /// Calls a function item.
    pub fn call(&mut self, function: Ty, args: &[Place], output: Output) -> Flow<Scalars> {
        match self.program.target(function) {
            Target::Direct { symbol, takes_location } => {
                let location = takes_location.then(|| self.location());
                self.call_code(Callee::Direct(symbol), None, args, location, output)
            }
            Target::Expanded(def, generics) => self.expand(def, generics, args, output),
            Target::Constructor(variant) => {
                let fields: Vec<(u32, Place)> = (0..).zip(args.iter().copied()).collect();
                Ok(self.assemble(output.layout, variant, &fields, output.destination))
            }
            Target::Virtual(entry) => {
                let receiver = if args[0].layout.is_sized { self.scalars(args[0]) } else { self.address_of(args[0]) };
                let method = self.vtable_entry(receiver[1], entry);
                self.call_code(Callee::Indirect(method), Some(receiver[0]), &args[1..], None, output)
            }
            Target::Intrinsic(intrinsic, generics) => self.intrinsic(intrinsic, generics, args, output),
            Target::Callable { by_value } => {
                let callable = if by_value { args[0] } else { self.project(args[0], Step::Deref) };
                if let TyKind::Closure(owner, closure, _) = self.program.types.kind(callable.layout.ty)
                    && !by_value
                    && self.program.usage(owner).closures[closure].consumes
                {
                    let span = self.program.types.body(owner).closures[closure].span;
                    self.program.fail(span, "this closure moves out of a captured variable, so it is only `FnOnce`");
                }
                let spread: Vec<Place> =
                    (0..args[1].layout.field_count(0)).map(|index| self.field(args[1], 0, index)).collect();
                self.call_value(callable, by_value, &spread, output)
            }
            Target::Clone => {
                let original = self.project(args[0], Step::Deref);
                self.clone_parts(original, output.destination)
            }
            Target::Error => {
                self.program.fail(self.program.span, "this call cannot be resolved");
                self.unreachable()
            }
        }
    }

    /// Lowers a tiny function in place of its call.
    fn expand(&mut self, def: DefId, generics: List, args: &[Place], output: Output) -> Flow<Scalars> {
        let location = self.program.types.hir.definition(def).attributes.track_caller.then(|| self.location());
        if self.expansion_depth == MAX_EXPANSION_DEPTH {
            let callee = Callee::Direct(self.program.symbol(Item::Function(def, generics)));
            return self.call_code(callee, None, args, location, output);
        }
        let outer = (std::mem::replace(&mut self.caller_location, location), self.position, self.program.current_use);
        let call = Span { start: self.position, end: self.position };
        self.program.current_use = self.program.note_use(def, generics, call);
        self.expansion_depth += 1;
        let result = BodyLowering::new(self, def, generics).expanded(args, output);
        self.expansion_depth -= 1;
        (self.caller_location, self.position, self.program.current_use) = outer;
        result
    }

    /// Calls a closure, function pointer or function item. If it `is_owned`, the call uses it up.
    pub fn call_value(&mut self, callable: Place, is_owned: bool, args: &[Place], output: Output) -> Flow<Scalars> {
        let layout = callable.layout;
        match self.program.types.kind(layout.ty) {
            TyKind::Closure(owner, closure, _) => {
                let callable = self.spill(callable);
                let environment = (layout.size > 0).then(|| self.address_of(callable)[0]);
                let code = Callee::Direct(self.program.symbol(Item::Closure(layout.ty)));
                let result = self.call_code(code, environment, args, None, output)?;
                if self.program.usage(owner).closures[closure].consumes {
                    self.ownership.move_out(callable.path);
                } else if is_owned {
                    self.drop_value(callable);
                }
                Ok(result)
            }
            TyKind::FnPtr(_) => {
                let code = Callee::Indirect(self.scalar(callable));
                self.call_code(code, None, args, None, output)
            }
            _ => self.call(layout.ty, args, output),
        }
    }

    fn call_code(
        &mut self,
        callee: Callee,
        environment: Option<Value>,
        args: &[Place],
        location: Option<Value>,
        output: Output,
    ) -> Flow<Scalars> {
        let mut values = Vec::with_capacity(2 * args.len() + 2);
        values.extend(output.destination.map(|destination| self.pointer(destination)));
        values.extend(environment);
        for &arg in args {
            values.extend_from_slice(&if arg.layout.in_memory() { self.address_of(arg) } else { self.scalars(arg) });
        }
        values.extend(location);
        let (pieces, mut results) = (output.layout.scalar_pieces(), [Type::Void; MAX_PIECES]);
        pieces.iter().enumerate().for_each(|(index, piece)| results[index] = piece.ty);
        let results = self.builder.call(callee, &values, &results[..pieces.len()]);
        if output.layout.is_inhabited { Ok(Scalars::new(&results)) } else { self.unreachable() }
    }

    /// Calls a function of `builtin/` whose parameters and result are all scalars.
    pub fn call_library(&mut self, path: &'static str, values: &[Value]) -> Flow<Scalars> {
        let function = self.program.library_function(path, &[]);
        let TyKind::FnDef(def, args) = self.program.types.kind(function) else { return self.unreachable() };
        let symbol = self.program.symbol(Item::Function(def, args));
        let takes_location = self.program.types.hir.definition(def).attributes.track_caller;
        let mut values = values.to_vec();
        values.extend(takes_location.then(|| self.location()));
        let info = self.program.module.function_info(symbol);
        let results = self.builder.call(Callee::Direct(symbol), &values, &info.signature.results);
        if info.never_returns { self.unreachable() } else { Ok(Scalars::new(&results)) }
    }

    /// Goes on only if `is_wrong` is false, and otherwise calls one of the library's panics.
    pub fn panic_if(&mut self, is_wrong: Value, panic: &'static str, values: &[Value]) -> Flow<()> {
        let known = self.builder.function.as_constant(is_wrong);
        if known == Some(0) {
            return Ok(());
        }
        let (fine, wrong) = (self.builder.block(), self.builder.cold_block());
        self.builder.branch(is_wrong, wrong, fine);
        self.builder.switch_to(wrong);
        self.call_library(panic, values).ok();
        self.builder.switch_to(fine);
        if known.is_some() { Err(Diverged) } else { Ok(()) }
    }

    /// The `&Location` that a panic here names.
    pub fn location(&mut self) -> Value {
        if let Some(location) = self.caller_location {
            return location;
        }
        let symbol = self.program.location_data(self.position);
        self.builder.symbol_address(symbol)
    }

    /// Clones a tuple, array, closure or function.
    fn clone_parts(&mut self, original: Place, destination: Destination) -> Flow<Scalars> {
        let layout = original.layout;
        if self.program.is_copy(layout.ty) || (layout.variants.is_empty() && layout.element.is_none()) {
            return Ok(self.deliver(original, destination));
        }
        if let (Some(_), Some(target)) = (layout.element, destination) {
            let length = self.length(original);
            self.for_each_index(length, &mut |emitter, index| {
                let (from, to) =
                    (emitter.element(original, index), emitter.element(Place::in_memory(layout, target), index));
                if let Ok(clone) = emitter.clone_value(from) {
                    let to = emitter.memory_of(to);
                    emitter.write(to, clone);
                }
            });
            return Ok(Scalars::NONE);
        }
        let mut fields = Vec::new();
        for index in 0..layout.field_count(0) {
            let field = self.field(original, 0, index);
            fields.push((index, self.clone_value(field)?));
        }
        Ok(self.assemble(layout, 0, &fields, destination))
    }

    fn clone_value(&mut self, original: Place) -> Flow<Place> {
        let (types, layout) = (self.program.types, original.layout);
        let method = types.lang.clone.and_then(|clone| types.hir.value_member(clone, types.hir.name("clone")));
        let function = method.map_or(Ty::ERROR, |method| types.intern(TyKind::FnDef(method, types.list(&[layout.ty]))));
        let reference = self.program.layout(types.reference(Mutability::Immutable, layout.ty));
        let (argument, destination) =
            (Place::of_scalars(reference, self.address_of(original)), self.destination(layout));
        Ok(Place::built(layout, destination, self.call(function, &[argument], Output { layout, destination })?))
    }
}

impl Program<'_, '_> {
    /// The checker takes every closure for `Copy`, so none counts here.
    pub fn is_copy(&self, ty: Ty) -> bool {
        !ty.has(HAS_CLOSURE) && self.types.lang.copy.is_some_and(|copy| self.types.implements(ty, copy))
    }

    /// A `core::panic::Location`: the file's name, the line and the column.
    fn location_data(&mut self, position: u32) -> SymbolId {
        if let Some(&symbol) = self.locations.get(&position) {
            return symbol;
        }
        let Location { file, line, column } = self.types.hir.location(Span { start: position, end: position });
        let mut data = Data::constant(vec![0; 24], 8);
        data.relocations.push(Relocation { offset: 0, target: self.intern_bytes(file.as_bytes()), addend: 0 });
        self.byte_order.write(&mut data.bytes[8..16], file.len() as u64);
        self.byte_order.write(&mut data.bytes[16..20], u64::from(line));
        self.byte_order.write(&mut data.bytes[20..24], u64::from(column));
        let symbol = self.module.add_data("location".to_string(), data);
        self.locations.insert(position, symbol);
        symbol
    }
}
