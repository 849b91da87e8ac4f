//! Lowers one instance of a typed body: its entry, its variables, and the places that its expressions name.

use super::calls::Output;
use super::captures::{Capture, CaptureMode, Projection};
use super::control::JumpTarget;
use super::emitter::{Destination, Emitter, Flow, Memory, Place, Scalars, Storage};
use super::instances::Item;
use super::layout::LayoutRef;
use super::ownership::{Held, Step};
use super::usage::{Root, Usage, is_place, root_of};
use crate::ir::{Cond, Op, Type};
use crate::rust::hir::{Crate, DefId};
use crate::rust::ty::{HAS_OPAQUE, HAS_PARAM, HAS_PROJECTION, List, Ty, TyKind};
use crate::rust::typed::{Body, ClosureId, ExprId, ExprKind, LocalId, PatternId};
use crate::source::Span;
use crate::support::{Arena, Map};

pub struct BodyLowering<'b, 'e, 'p, 's> {
    pub emit: &'b mut Emitter<'e, 'p, 's>,
    pub body: &'static Body,
    pub usage: &'static Usage,
    pub args: List,
    pub locals: Arena<LocalId, Option<Place>>,
    /// The loops and labelled blocks around the current code.
    pub targets: Vec<JumpTarget>,
    pub result: Destination,
    /// The scope of the variables of the innermost `let`, which also owns its extended temporaries.
    pub extension_scope: usize,
    /// In a closure, what it captures and where each capture is.
    captures: &'static [Capture],
    captured_places: Vec<Place>,
    instantiated: Map<Ty, Ty>,
    /// Present if variables are described to a debugger.
    pub scopes: Option<Vec<(Span, Span)>>,
}

impl<'b, 'e, 'p, 's> BodyLowering<'b, 'e, 'p, 's> {
    pub fn new(emit: &'b mut Emitter<'e, 'p, 's>, owner: DefId, args: List) -> Self {
        let (body, usage) = (emit.program.types.body(owner), emit.program.usage(owner));
        let describes = emit.program.describes && emit.program.types.hir.session.options.opt_level == 0;
        BodyLowering {
            scopes: describes.then(|| super::describe::scopes(body)),
            emit,
            body,
            usage,
            args,
            locals: Arena::filled(body.locals.len(), None),
            targets: Vec::new(),
            result: None,
            extension_scope: 0,
            captures: &[],
            captured_places: Vec::new(),
            instantiated: Map::new(),
        }
    }

    pub fn function(&mut self) {
        let function = self.emit.program.types.intern(TyKind::FnDef(self.body.owner, self.args));
        let (params, result) = self.emit.program.signature(function);
        let received = self.emit.receive(false, &params, result);
        self.emit.open_scope();
        self.run(&self.body.params, &received.operands, self.body.value, received.output);
    }

    pub fn closure(&mut self, ty: Ty, id: ClosureId) {
        let ((params, result), layout) = (self.emit.program.signature(ty), self.emit.program.layout(ty));
        let received = self.emit.receive(layout.size > 0, &params, result);
        let environment = Place::built(layout, received.environment.map(Memory::at), Scalars::NONE);
        let usage = &self.usage.closures[id];
        self.emit.open_scope();
        self.captures = &usage.captures;
        // In reverse, so that the captures are dropped in their own order.
        for (index, capture) in usage.captures.iter().enumerate().rev() {
            let field = self.emit.field(environment, 0, index as u32);
            let place = match capture.mode {
                CaptureMode::Value if usage.consumes => self.emit.ownership.adopt(field, 0, Held::Yes),
                CaptureMode::Value => field,
                _ => self.emit.project(field, Step::Deref),
            };
            self.captured_places.insert(0, place);
            let outside = Place { storage: Storage::Outside { capture: index as u32, depth: 0 }, path: None, ..place };
            self.locals[capture.local] = Some(match capture.steps.first() {
                Some(&(_, whole)) => Place { layout: self.layout(whole), ..outside },
                None => place,
            });
            self.describe(capture.local, true);
        }
        let closure = &self.body.closures[id];
        self.run(&closure.params, &received.operands, closure.value, received.output);
    }

    /// Lowers a function without a `return` as part of its caller.
    pub fn expanded(&mut self, operands: &[Place], output: Output) -> Flow<Scalars> {
        self.emit.open_scope();
        let result = self.bind_and_evaluate(&self.body.params, operands, self.body.value, output);
        self.emit.close_scope(result)
    }

    /// Writes a function that stores the value of an expression where its one parameter points.
    pub fn constant(&mut self, value: ExprId) {
        let target = Memory::at(self.emit.builder.param(0));
        self.emit.is_constant = true;
        // The outer scope is never closed: what a constant borrows lasts for ever.
        self.emit.open_scope();
        self.emit.open_scope();
        let result = self.build_in(value, target);
        if self.emit.close_scope(result).is_ok() {
            self.emit.builder.ret(&[]);
        }
    }

    fn run(&mut self, params: &[PatternId], operands: &[Place], value: ExprId, output: Output) {
        if let Ok(values) = self.bind_and_evaluate(params, operands, value, output) {
            self.emit.leave_function(values);
        }
    }

    fn bind_and_evaluate(
        &mut self,
        params: &[PatternId],
        operands: &[Place],
        value: ExprId,
        output: Output,
    ) -> Flow<Scalars> {
        self.result = output.destination;
        params.iter().zip(operands).try_for_each(|(&pattern, &operand)| self.bind_parameter(pattern, operand))?;
        self.scoped(value, output.destination)
    }

    pub fn instantiate(&mut self, ty: Ty) -> Ty {
        if !ty.has(HAS_PARAM | HAS_PROJECTION | HAS_OPAQUE) {
            return ty;
        }
        let (types, args) = (self.emit.program.types, self.args);
        *self.instantiated.get_or_insert_with(ty, || types.instantiate(ty, args))
    }

    pub fn layout(&mut self, ty: Ty) -> LayoutRef {
        let ty = self.instantiate(ty);
        self.emit.program.layout(ty)
    }

    pub fn layout_of(&mut self, id: ExprId) -> LayoutRef {
        self.layout(self.body.exprs[id].ty)
    }

    /// Makes a variable of an operand.
    pub fn define(&mut self, local: LocalId, value: Place, scope: usize) {
        let needs_slot =
            self.usage.addressed.contains(local) || self.emit.program.types.hir.session.options.opt_level == 0;
        let place = if needs_slot { self.emit.spill(value) } else { value };
        self.locals[local] = Some(self.emit.ownership.adopt(Place { path: None, ..place }, scope, Held::Yes));
        self.describe(local, false);
    }

    /// Evaluates an expression to a value that the caller owns.
    pub fn operand(&mut self, id: ExprId) -> Flow<Place> {
        let layout = self.layout_of(id);
        if !layout.in_memory() {
            return Ok(Place::of_scalars(layout, self.value_as(id, layout, None)?));
        }
        if !is_place(&self.body.exprs[id].kind) {
            let slot = self.emit.slot(layout);
            self.value_as(id, layout, Some(slot))?;
            return Ok(Place::in_memory(layout, slot));
        }
        // What is moved out of a variable that nothing fills again can stay where it is.
        let place = self.place_to_take(id)?;
        let is_stable = !matches!(root_of(self.body, id), Root::Local(local) if self.usage.changed.contains(local));
        if !layout.is_sized || (place.path.is_some() && is_stable) {
            self.emit.ownership.move_out(place.path);
            return Ok(Place { path: None, ..place });
        }
        Ok(self.emit.take_operand(place))
    }

    /// Evaluates an expression into memory, whether or not its type lives there.
    pub fn build_in(&mut self, id: ExprId, target: Memory) -> Flow<()> {
        let layout = self.layout_of(id);
        let values = self.value_as(id, layout, layout.in_memory().then_some(target))?;
        if !layout.in_memory() {
            self.emit.write(target, Place::of_scalars(layout, values));
        }
        Ok(())
    }

    /// The place that an expression names, or else a temporary with its value.
    pub fn place(&mut self, id: ExprId) -> Flow<Place> {
        let expr = &self.body.exprs[id];
        match expr.kind {
            ExprKind::Local(local) => Ok(match self.locals[local] {
                Some(place) => place,
                // A closure names a variable that it does not capture only to ignore it.
                None => Place {
                    layout: self.layout_of(id),
                    storage: Storage::Outside { capture: u32::MAX, depth: 0 },
                    path: None,
                },
            }),
            ExprKind::Static(def) => {
                let symbol = self.emit.program.symbol(Item::Static(def));
                let address = match self.emit.program.types.hir.definition(def).attributes.thread_local {
                    true => self.emit.builder.emit(Op::ThreadLocal(symbol), Type::PTR),
                    false => self.emit.builder.symbol_address(symbol),
                };
                Ok(Place::behind(self.layout_of(id), &[address]))
            }
            ExprKind::Field(base, index) => {
                self.place(base).map(|base| self.project(base, Step::Field { variant: 0, index }))
            }
            ExprKind::Deref(base) => self.place(base).map(|base| self.project(base, Step::Deref)),
            ExprKind::Index(base, index) => {
                let (sequence, index) = (self.place(base)?, self.value(index, None)?[0]);
                self.emit.set_span(expr.span);
                if matches!(sequence.storage, Storage::Outside { .. }) {
                    return Ok(Place { layout: self.layout_of(id), ..sequence });
                }
                let length = self.emit.length(sequence);
                let is_outside = self.emit.builder.compare(Cond::UnsignedGe, index, length);
                self.emit.panic_if(is_outside, "core::panicking::panic_bounds_check", &[index, length])?;
                Ok(self.emit.element(sequence, index))
            }
            _ => self.temporary(id),
        }
    }

    /// There is no borrow checker, but a move that is sure to drop a value twice is refused.
    pub fn place_to_take(&mut self, id: ExprId) -> Flow<Place> {
        let place = self.place(id)?;
        // `builtin/` takes values out of its own wrappers.
        if !place.layout.needs_drop || self.emit.program.types.hir.definition(self.body.owner).origin != Crate::User {
            return Ok(place);
        }
        let problem = match place.path {
            // An enum with an empty variant may count as moved when it is not.
            Some(path) if self.emit.ownership.held(path) == Held::No && place.layout.tag.is_none() => {
                "has been moved already"
            }
            None if !matches!(root_of(self.body, id), Root::Temporary(root) if self.is_promotable(root)) => {
                "is borrowed, or part of a value that must stay whole, so it cannot be moved"
            }
            _ => return Ok(place),
        };
        self.emit.program.fail(self.body.exprs[id].span, format!("this value {problem}"));
        self.emit.unreachable()
    }

    fn temporary(&mut self, id: ExprId) -> Flow<Place> {
        if let Some(constant) = self.promote(id)? {
            return Ok(constant);
        }
        let mut place = self.operand(id)?;
        let is_extended = self.usage.extended.contains(id);
        // An extended temporary may be made in one branch and dropped after the branches meet.
        if self.usage.addressed_temporaries.contains(id) || (is_extended && place.layout.needs_drop) {
            place = self.emit.spill(place);
        }
        let scope = if is_extended { self.extension_scope } else { self.emit.ownership.innermost_scope() };
        Ok(self.emit.ownership.adopt(place, scope, Held::Yes))
    }

    /// Like the emitter's, but also follows the way from a variable outside a closure to a captured part of it.
    pub fn project(&mut self, place: Place, step: Step) -> Place {
        let Storage::Outside { capture, depth } = place.storage else { return self.emit.project(place, step) };
        let (projection, layout) = match step {
            Step::Field { variant, index } => (Projection::Field(index), place.layout.field(variant, index).layout),
            Step::Deref => (Projection::Deref, self.emit.program.pointee(place.layout)),
        };
        let (captures, length) = (self.captures, depth as usize);
        let continues = |other: &Capture| {
            captures.get(capture as usize).is_some_and(|known| known.agrees_with(other, length))
                && other.steps.get(length).is_some_and(|step| step.0 == projection)
        };
        match captures.iter().position(continues) {
            Some(found) if captures[found].steps.len() == length + 1 => self.captured_places[found],
            found => {
                let capture = found.map_or(u32::MAX, |found| found as u32);
                Place { layout, storage: Storage::Outside { capture, depth: depth + 1 }, path: None }
            }
        }
    }

    /// Builds a closure's value from the places that it captures.
    pub fn capture(&mut self, id: ClosureId, output: Output) -> Scalars {
        let mut fields = Vec::new();
        for (index, capture) in (0..).zip(&self.usage.closures[id].captures) {
            let mut place = self.locals[capture.local].expect("a captured variable is in scope");
            for &(projection, _) in &capture.steps {
                let step = if let Projection::Field(index) = projection {
                    Step::Field { variant: 0, index }
                } else {
                    Step::Deref
                };
                place = self.project(place, step);
            }
            if capture.mode == CaptureMode::Value {
                self.emit.ownership.move_out(place.path);
            } else {
                place = Place::of_scalars(output.layout.field(0, index).layout, self.emit.address_of(place));
            }
            fields.push((index, place));
        }
        self.emit.assemble(output.layout, 0, &fields, output.destination)
    }
}
