//! Assignment, for each kind of type.

use super::glue::Glue;
use super::*;

impl Lowerer<'_> {
    /// As under fpc, the target is found first only if that calls something, and a managed value does not.
    pub(super) fn assign(&mut self, target: ExprId, value: ExprId) {
        let (program, ty) = (self.program, self.program.type_of(target));
        if matches!(program.string(ty), Some(StringKind::Short { .. } | StringKind::Open)) {
            return self.assign_short_string(target, value);
        }
        if let ExprKind::Concatenate(parts) = &program.exprs[value].kind
            && self.is_same_place(target, parts[0])
        {
            return match program.string(ty) {
                Some(_) => self.append(target, parts),
                None => self.append_arrays(target, parts),
            };
        }
        let target_calls = self.has_effects(target);
        if target_calls && !(program.types[ty].managed && self.has_effects(value)) {
            let place = self.place(target, Usage::Write);
            return self.assign_to(place, ty, value);
        }
        if !target_calls && self.try_combine_in_place(target, value) {
            return;
        }
        let is_variable = matches!(program.exprs[target].kind, ExprKind::Variable(_));
        let source = self.source(value, target_calls || (program.exprs[target].checks.range && !is_variable));
        let place = self.place(target, Usage::Write);
        self.complete(place, source, ty);
    }

    pub(super) fn assign_to(&mut self, place: Place, ty: TypeId, value: ExprId) {
        let source = self.source(value, false);
        self.complete(place, source, ty);
    }

    /// Evaluates the right side. `may_raise` says that a check may fail before it is stored.
    fn source(&mut self, value: ExprId, may_raise: bool) -> Source {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[value];
        let is_managed = program.types[ty].managed;
        if abi::scalar_type(program, ty).is_some() {
            return if is_managed && may_raise {
                Source::Borrowed(self.scalar(value))
            } else {
                Source::Owned(self.owned(value))
            };
        }
        match kind {
            _ if managed::has_operators(program, ty) => Source::Copied(self.place(value, Usage::Read)),
            ExprKind::Zero => Source::Zero,
            ExprKind::Call(call) if is_managed => {
                let temporary = self.temporary_for(ty, Lifetime::Statement);
                self.call(value, call, Some(temporary));
                Source::Moved(temporary)
            }
            _ => Source::Copied(self.place(value, Usage::Read)),
        }
    }

    fn complete(&mut self, place: Place, source: Source, ty: TypeId) {
        match source {
            Source::Owned(value) if self.program.types[ty].managed => self.replace(place, value, ty),
            Source::Owned(value) => self.store(place, value),
            Source::Borrowed(value) => {
                self.retain_value(value, ty);
                self.replace(place, value, ty);
            }
            Source::Zero => {
                self.finalize(place, ty);
                self.zero(place, ty);
            }
            Source::Copied(source) => self.copy_value(place, source, ty),
            Source::Moved(temporary) => {
                self.finalize(place, ty);
                self.copy_bits(place, temporary, ty);
                self.zero(temporary, ty);
            }
        }
    }

    /// Assigns from one place to another.
    pub(super) fn copy_value(&mut self, target: Place, source: Place, ty: TypeId) {
        if abi::scalar_type(self.program, ty).is_some() {
            let value = self.read(source, ty);
            let is_managed = self.program.types[ty].managed;
            self.complete(target, if is_managed { Source::Borrowed(value) } else { Source::Owned(value) }, ty);
        } else if self.program.types[ty].managed {
            let addresses = [self.address_of(target), self.address_of(source)];
            self.call_job(Job::Glue(Glue::Assign, glue::canonical(self.program, ty)), &addresses);
        } else {
            self.copy_bits(target, source, ty);
        }
    }
}

#[derive(Clone, Copy)]
enum Source {
    Owned(Value),
    Borrowed(Value),
    Zero,
    Copied(Place),
    /// A temporary that gives up its value.
    Moved(Place),
}
