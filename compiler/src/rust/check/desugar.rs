//! Checks `while`, `for`, `?` and ranges, and spells them with loops, matches, calls and struct literals.

use super::{Checker, Expect};
use crate::rust::hir::{self, Crate, DefId, Mutability};
use crate::rust::ty::{Ty, TyKind};
use crate::rust::typed::{Arm, ExprId, ExprKind, Local, LocalId, PatternId, PatternKind, TargetId};
use crate::source::Span;

impl Checker<'_, '_> {
    /// `loop { if condition { body } else { break } }`
    pub(super) fn check_while(
        &mut self,
        id: hir::ExprId,
        condition: hir::ExprId,
        body: hir::ExprId,
        span: Span,
    ) -> ExprId {
        let target = self.enter_target(id, Ty::UNIT);
        let (step, _) = self.check_branch(|this| {
            let condition = this.check_coerced(condition, Ty::BOOL);
            let body = this.check_coerced(body, Ty::UNIT);
            let exit = this.exit_loop(target, span);
            this.add(ExprKind::If(condition, body, Some(exit)), Ty::UNIT, span)
        });
        self.targets.pop();
        self.add(ExprKind::Loop(target, step), Ty::UNIT, span)
    }

    fn exit_loop(&mut self, target: TargetId, span: Span) -> ExprId {
        let exit = self.add(ExprKind::Break(target, None), Ty::NEVER, span);
        self.coerce(exit, Ty::UNIT)
    }

    /// `match into_iter(iterable) { mut iterator => loop { match next(&mut iterator) { None => break, Some(pattern) =>
    /// body } } }`
    pub(super) fn check_for(
        &mut self,
        id: hir::ExprId,
        pattern: hir::PatternId,
        iterable: hir::ExprId,
        body: hir::ExprId,
        span: Span,
    ) -> ExprId {
        let lang = &self.types.lang;
        let (into_iterator, iterator_trait) = match self.types.hir.definition(self.body.owner).origin {
            Crate::Core | Crate::Kernel => (lang.core_into_iterator, lang.core_iterator),
            Crate::Std | Crate::User => (lang.into_iterator, lang.iterator),
        };
        let iterable = self.check_value(iterable);
        let head = self.span_of(iterable);
        let start = self.call_lang(into_iterator, "into_iter", &[self.type_of(iterable)], vec![iterable], head);
        let iterator_type = self.type_of(start);
        let (binding, iterator) = self.bind_temporary("iterator", iterator_type, head);
        let iterator = self.use_local(iterator, head);
        let borrowed = self.borrow(Mutability::Mutable, iterator);
        let next = self.call_lang(iterator_trait, "next", &[iterator_type], vec![borrowed], head);
        let option = self.type_of(next);
        let item = self.types.kind(option).parts().as_slice().first().copied().unwrap_or(Ty::ERROR);

        let pattern = self.check_pattern(pattern, item);
        let target = self.enter_target(id, Ty::UNIT);
        let (body, _) = self.check_branch(|this| this.check_coerced(body, Ty::UNIT));
        self.targets.pop();
        let exit = self.exit_loop(target, span);
        let arms =
            vec![self.variant_arm(option, "None", None, exit), self.variant_arm(option, "Some", Some(pattern), body)];
        let step = self.add(ExprKind::Match(next, arms), Ty::UNIT, head);
        let value = self.add(ExprKind::Loop(target, step), Ty::UNIT, span);
        self.add(ExprKind::Match(start, vec![Arm { pattern: binding, guard: None, value }]), Ty::UNIT, span)
    }

    /// `match operand { Ok(value) => value, Err(error) => return Err(From::from(error)) }`, and likewise for `Option`
    /// and `ControlFlow`.
    pub(super) fn check_try(&mut self, operand: hir::ExprId, span: Span) -> ExprId {
        let (types, lang) = (self.types, &self.types.lang);
        let operand = self.check(operand, Expect::Nothing);
        let ty = self.must_know(self.type_of(operand), span);
        // The names of the two variants, and the positions of their contents among the type's arguments.
        let (adt, args, (success, kept), (failure, passed)) = match types.kind(ty) {
            TyKind::Adt(def, args) if Some(def) == lang.result => (def, args, ("Ok", 0), ("Err", Some(1))),
            TyKind::Adt(def, args) if Some(def) == lang.option => (def, args, ("Some", 0), ("None", None)),
            TyKind::Adt(def, args) if Some(def) == lang.control_flow => {
                (def, args, ("Continue", 1), ("Break", Some(0)))
            }
            _ => return self.error_about(ty, span, |ty| format!("`?` needs a `Result` or an `Option`, not `{ty}`")),
        };
        let Some(returned) = self.returned_arguments(adt, args.len(), span) else { return self.invalid(span) };

        let mut failure_pattern = None;
        let mut contents = Vec::new();
        if let Some(passed) = passed {
            let (pattern, error) = self.bind_temporary("error", args[passed], span);
            failure_pattern = Some(pattern);
            let error = self.use_local(error, span);
            let converts = Some(adt) == lang.result && lang.from.is_some();
            contents.push(if converts && self.infer.resolve(args[passed]) != self.infer.resolve(returned[passed]) {
                self.call_lang(lang.from, "from", &[returned[passed], args[passed]], vec![error], span)
            } else {
                self.coerce(error, returned[passed])
            });
        }
        let result = self.construct(types.adt(adt, returned), self.variant_named(ty, failure), &contents, span);
        let leave = self.add(ExprKind::Return(Some(result)), Ty::NEVER, span);
        let leave = self.coerce(leave, args[kept]);

        let (pattern, value) = self.bind_temporary("value", args[kept], span);
        let value = self.use_local(value, span);
        let arms = vec![
            self.variant_arm(ty, success, Some(pattern), value),
            self.variant_arm(ty, failure, failure_pattern, leave),
        ];
        self.add(ExprKind::Match(operand, arms), args[kept], span)
    }

    /// The arguments of the return type, which `?` needs to be an `adt` too.
    fn returned_arguments(&mut self, adt: DefId, count: usize, span: Span) -> Option<&'static [Ty]> {
        let types = self.types;
        let returned = self.known(self.return_type.unwrap_or(Ty::UNIT));
        match types.kind(returned) {
            TyKind::Adt(def, args) if def == adt => return Some(args),
            _ => {}
        }
        let args = self.new_vars(count);
        if returned != Ty::ERROR && self.infer.try_unify(returned, types.adt(adt, args)) {
            return Some(args);
        }
        let name = types.name_of(adt);
        self.error_about(returned, span, |ty| format!("this `?` needs the function to return `{name}`, not `{ty}`"));
        None
    }

    fn bind_temporary(&mut self, name: &str, ty: Ty, span: Span) -> (PatternId, LocalId) {
        let local = self.body.locals.push(Local { name: self.types.hir.name(name), ty, is_mutable: true, span });
        (self.add_pattern(PatternKind::Binding { local, by_reference: None, subpattern: None }, ty, span), local)
    }

    fn variant_named(&self, ty: Ty, name: &str) -> u32 {
        let hir = &self.types.hir;
        let TyKind::Adt(def, _) = self.types.kind(ty) else { return 0 };
        hir.adt(def).variants.iter().position(|variant| hir.text(variant.name) == name).unwrap_or(0) as u32
    }

    fn variant_arm(&mut self, ty: Ty, name: &str, content: Option<PatternId>, value: ExprId) -> Arm {
        let fields = content.map_or_else(Vec::new, |content| vec![(0, content)]);
        let kind = PatternKind::Fields { variant: self.variant_named(ty, name), fields };
        Arm { pattern: self.add_pattern(kind, ty, self.span_of(value)), guard: None, value }
    }

    pub(super) fn check_range(
        &mut self,
        start: Option<hir::ExprId>,
        end: Option<hir::ExprId>,
        is_inclusive: bool,
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let (types, lang) = (self.types, &self.types.lang);
        let adt = match (start, end, is_inclusive) {
            (None, None, _) => lang.range_full,
            (Some(_), None, _) => lang.range_from,
            (None, Some(_), false) => lang.range_to,
            (None, Some(_), true) => lang.range_to_inclusive,
            (Some(_), Some(_), false) => lang.range,
            (Some(_), Some(_), true) => lang.range_inclusive,
        };
        let Some(adt) = adt else { return self.error(span, "this kind of range is missing from builtin/") };
        let mut bound_type = match types.kind(self.expected(expect)) {
            TyKind::Adt(def, &[bound]) if def == adt => Some(bound),
            _ => None,
        };
        let mut bounds = Vec::new();
        for bound in start.into_iter().chain(end) {
            let bound = match bound_type {
                Some(ty) => self.check_coerced(bound, ty),
                None => self.check_value(bound),
            };
            bound_type = Some(self.type_of(bound));
            bounds.push(bound);
        }
        let ty = types.adt(adt, bound_type.as_slice());
        if Some(adt) != lang.range_inclusive {
            return self.construct(ty, 0, &bounds, span);
        }
        let mut impls = types.impls_for(None, types.kind(ty).head()).iter();
        let owner = impls.find(|header| types.hir.value_member(header.def, types.hir.name("new")).is_some());
        self.call_lang(owner.map(|header| header.def), "new", bound_type.as_slice(), bounds, span)
    }
}
