//! Drops values: at the ends of scopes, on the ways out of them, and in each type's drop glue.

use super::emitter::{Emitter, Flow, Place, Scalars};
use super::flow::Join;
use super::instances::Item;
use super::ownership::{Held, Step};
use super::vtables;
use crate::ir::{BlockId, Callee, Cond, Type, Value};
use crate::rust::ty::{Ty, TyKind};

impl Emitter<'_, '_, '_> {
    pub fn open_scope(&mut self) {
        self.ownership.scopes.push(Vec::new());
    }

    /// Ends the innermost scope, whose code yielded `result`.
    pub fn close_scope<T>(&mut self, result: Flow<T>) -> Flow<T> {
        let owned = self.ownership.scopes.pop().unwrap_or_default();
        if result.is_ok() {
            self.release(&owned);
        }
        result
    }

    /// Ends the innermost scope on each way out of it.
    pub fn close_scope_in(&mut self, joins: &mut [&mut Join]) {
        let owned = self.ownership.scopes.pop().unwrap_or_default();
        for join in joins.iter_mut().filter(|_| !owned.is_empty()) {
            for mut arrival in std::mem::take(*join) {
                std::mem::swap(&mut self.ownership.state, &mut arrival.state);
                if owned.iter().all(|place| self.is_spent(*place)) {
                    self.release(&owned);
                    arrival.state.clone_from(&self.ownership.state);
                    join.push(arrival);
                } else {
                    arrival.state.clone_from(&self.ownership.state);
                    let values = self.resume(arrival);
                    self.release(&owned);
                    join.push(self.depart(values));
                }
            }
        }
    }

    /// Drops what the scopes from `depth` on own, for a jump out of them.
    pub fn leave_scopes(&mut self, depth: usize) {
        let owned = self.ownership.scopes[depth..].concat();
        self.release(&owned);
    }

    /// Drops everything and returns. Returns that have the same things left to drop share the code.
    pub fn leave_function(&mut self, values: Scalars) {
        let (mut next, rest) = self.ownership.start_return();
        let (here, types): (_, Vec<Type>) =
            (self.depart(values), values.iter().map(|&value| self.builder.ty(value)).collect());
        for place in rest {
            if !self.is_spent(place) {
                next = Some(self.return_path(place, next, &types));
            }
            self.ownership.extend_return(place, next);
        }
        self.resume(here);
        self.continue_return(next, values);
    }

    /// A block that takes the results, drops `place` and goes on to `next`.
    fn return_path(&mut self, place: Place, next: Option<BlockId>, types: &[Type]) -> BlockId {
        let whole = place.path.filter(|&path| self.ownership.is_whole(path));
        let key = whole.map(|path| (path, self.ownership.held(path), next));
        if let Some(&shared) = key.and_then(|key| self.ownership.return_paths.get(&key)) {
            return shared;
        }
        let block = self.builder.block_with_params(types);
        self.builder.switch_to(block);
        self.drop_held(place);
        self.continue_return(next, Scalars::new(self.builder.block_params(block)));
        if let Some(key) = key {
            self.ownership.return_paths.insert(key, block);
        }
        block
    }

    fn continue_return(&mut self, next: Option<BlockId>, values: Scalars) {
        match next {
            Some(block) => self.builder.jump_with(block, &values),
            None => self.builder.ret(&values),
        }
    }

    fn is_spent(&self, place: Place) -> bool {
        place.path.is_some_and(|path| self.ownership.is_spent(path))
    }

    fn release(&mut self, owned: &[Place]) {
        for &place in owned.iter().rev() {
            self.drop_held(place);
            self.ownership.move_out(place.path);
        }
    }

    /// Drops whatever the place still holds.
    pub fn drop_held(&mut self, place: Place) {
        let Some(path) = place.path else { return self.drop_value(place) };
        if self.ownership.is_spent(path) {
            return;
        }
        let drop = &mut |emitter: &mut Self| match emitter.ownership.is_whole(path) {
            true => emitter.drop_value(place),
            false => emitter.drop_contents(place),
        };
        match self.ownership.held(path) {
            Held::If(flag) => self.only_if(flag, drop),
            _ => drop(self),
        }
    }

    fn only_if(&mut self, condition: Value, emit: &mut dyn FnMut(&mut Self)) {
        let (then, after) = (self.builder.block(), self.builder.block());
        self.builder.branch(condition, then, after);
        self.builder.switch_to(then);
        emit(self);
        self.builder.continue_in(after);
    }

    /// Drops a whole value. Glue is called only where that saves code.
    pub fn drop_value(&mut self, place: Place) {
        let (place, layout) = (Place { path: None, ..place }, place.layout);
        if !layout.needs_drop {
            return;
        }
        let fields = layout.variants.iter().flat_map(|variant| &variant.fields);
        let steps = fields.filter(|field| field.layout.needs_drop).count() + usize::from(layout.destructor.is_some());
        let is_box = self.program.types.boxed_type(layout.ty).is_some();
        if steps <= 1 && layout.tag.is_none() && layout.element.is_none() && !is_box {
            return self.drop_contents(place);
        }
        let (glue, pointer) = (self.program.symbol(Item::DropGlue(layout.ty)), self.address_of(place));
        self.builder.call(Callee::Direct(glue), &pointer, &[]);
    }

    /// Writes the function that drops what its pointer points at.
    pub fn drop_glue(&mut self, ty: Ty) {
        let place = Place::behind(self.program.layout(ty), self.builder.function.params());
        self.drop_contents(place);
        self.builder.ret(&[]);
    }

    /// Runs the destructor, and drops each part that is still held.
    fn drop_contents(&mut self, place: Place) {
        let layout = place.layout;
        match self.program.types.kind(layout.ty) {
            TyKind::Dyn(..) => {
                let pointer = self.address_of(place);
                let glue = self.vtable_entry(pointer[1], vtables::DROP);
                let has_glue = self.builder.compare_constant(Cond::Ne, glue, 0);
                self.only_if(has_glue, &mut |emitter| {
                    drop(emitter.builder.call(Callee::Indirect(glue), &pointer[..1], &[]))
                });
            }
            TyKind::Array(..) | TyKind::Slice(_) if place.path.is_none() => {
                let length = self.length(place);
                self.for_each_index(length, &mut |emitter, index| {
                    let element = emitter.element(place, index);
                    emitter.drop_value(element);
                });
            }
            // A box's destructor only frees its memory.
            _ if self.program.types.boxed_type(layout.ty).is_some() => {
                let contents = self.project(place, Step::Deref);
                self.drop_held(contents);
                self.run_destructor(place);
            }
            _ => {
                let place = self.run_destructor(place);
                self.drop_variant(place);
            }
        }
    }

    /// Returns where the value is afterwards, since the destructor may change it.
    fn run_destructor(&mut self, place: Place) -> Place {
        let Some(destructor) = place.layout.destructor else { return place };
        let place = self.spill(place);
        let (pointer, function) = (self.address_of(place), self.program.function_address(destructor));
        self.builder.call(Callee::Direct(function), &pointer, &[]);
        place
    }

    fn drop_variant(&mut self, place: Place) {
        let layout = place.layout;
        if layout.tag.is_none() {
            return self.drop_fields(place, layout.only_variant());
        }
        let count = layout.variants.len() as u32;
        let variants: Vec<u32> = (0..count).filter(|&variant| layout.variants[variant as usize].needs_drop()).collect();
        let mut outcomes = self.switch_on_variant(place, &variants, true);
        let mut done = outcomes.pop().unwrap_or_default();
        for (variant, outcome) in variants.into_iter().zip(outcomes) {
            if self.merge(outcome).is_ok() {
                self.drop_fields(place, variant);
                done.push(self.depart(Scalars::NONE));
            }
        }
        self.merge(done).ok();
    }

    fn drop_fields(&mut self, place: Place, variant: u32) {
        for index in 0..place.layout.field_count(variant) {
            if place.layout.field(variant, index).layout.needs_drop {
                let field = self.field(place, variant, index);
                self.drop_held(field);
            }
        }
    }
}
