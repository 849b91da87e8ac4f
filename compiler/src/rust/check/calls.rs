//! Checks calls and their arguments.

use super::{Checker, Expect};
use crate::rust::hir::{self, DefId, DefKind, Mutability};
use crate::rust::ty::{HAS_VAR, List, Ty, TyKind, flags_of};
use crate::rust::typed::{ExprId, ExprKind};
use crate::source::Span;

impl Checker<'_, '_> {
    pub(super) fn check_call(
        &mut self,
        callee: hir::ExprId,
        arguments: &[hir::ExprId],
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let written = self.check(callee, Expect::Nothing);
        let mut callee = written;
        for _ in 0..super::places::DEREF_LIMIT {
            let ty = self.must_know(self.type_of(callee), self.span_of(callee));
            self.infer.blame(span);
            if let Some(signature) = self.infer.signature_of(ty) {
                let values = self.check_arguments(None, arguments, signature, expect, span);
                return self.call(callee, values, signature[signature.len() - 1], span);
            }
            if let Some((fn_trait, method, borrow)) = self.fn_trait_of(ty) {
                let callee = borrow.map_or(callee, |mutability| self.borrow(mutability, callee));
                let (parameters, signature) = self.signature_through(fn_trait, ty, arguments.len(), span);
                let values = self.check_arguments(None, arguments, signature, expect, span);
                let tuple = self.tuple(values, span);
                return self.call_lang(Some(fn_trait), method, &[ty, parameters], vec![callee, tuple], span);
            }
            let Some(target) = self.deref_target(ty) else { break };
            callee = self.deref(callee, target);
        }
        self.check_unwanted(arguments);
        self.error_about(self.type_of(written), span, |ty| format!("a value of type `{ty}` cannot be called"))
    }

    /// Checks the arguments of a call that has already failed.
    pub(super) fn check_unwanted(&mut self, arguments: &[hir::ExprId]) {
        for &argument in arguments {
            self.check_coerced(argument, Ty::ERROR);
        }
    }

    fn call(&mut self, callee: ExprId, values: Vec<ExprId>, result: Ty, span: Span) -> ExprId {
        let (hir, callee_expr) = (&self.types.hir, &self.body.exprs[callee]);
        match (&callee_expr.kind, self.types.kind(callee_expr.ty)) {
            (ExprKind::Function, TyKind::FnDef(def, _)) if hir.kind(def) != DefKind::Function => {
                self.construct(result, hir.variant_position(def).1 as u32, &values, span)
            }
            _ => self.add(ExprKind::Call(callee, values), result, span),
        }
    }

    /// The least demanding `Fn` trait to call `ty` through, with its method and how that takes `self`.
    fn fn_trait_of(&mut self, ty: Ty) -> Option<(DefId, &'static str, Option<Mutability>)> {
        let (types, lang) = (self.types, &self.types.lang);
        // Look behind pointers instead, where a closure tells how it wants to be called. Only a boxed `dyn FnOnce`
        // cannot leave its box.
        if let Some(content) = types.boxed_type(ty) {
            let content = self.infer.shallow(content);
            let is_dyn = matches!(types.kind(content), TyKind::Dyn(..));
            return self.fn_trait_of(content).filter(|found| is_dyn && found.2.is_none());
        }
        if matches!(types.kind(ty), TyKind::Ref(..) | TyKind::Error) {
            return None;
        }
        let parameters = self.new_var();
        let traits = [
            (lang.fn_shared?, "call", Some(Mutability::Immutable)),
            (lang.fn_mut?, "call_mut", Some(Mutability::Mutable)),
            (lang.fn_once?, "call_once", None),
        ];
        traits.into_iter().find(|entry| self.infer.may_hold(types.trait_ref(entry.0, &[ty, parameters])))
    }

    /// The tuple of parameter types that `ty` takes through `fn_trait`, and the signature that amounts to.
    fn signature_through(&mut self, fn_trait: DefId, ty: Ty, count: usize, span: Span) -> (Ty, List) {
        let types = self.types;
        let tuple = self.new_var();
        self.infer.require_trait(fn_trait, &[ty, tuple]);
        let parameters = match types.kind(self.known(tuple)) {
            TyKind::Tuple(parameters) => parameters,
            _ => self.new_vars(count),
        };
        self.demand(tuple, types.tuple(parameters), span);
        let output = self.lang_member(types.lang.fn_once, "Output", span);
        let result = output.map_or(Ty::ERROR, |output| self.infer.associated_type(output, types.list(&[ty, tuple])));
        (tuple, types.concat(parameters, &[result]))
    }

    /// `signature` includes the type of the `receiver`, which has been checked and adjusted already.
    pub(super) fn check_arguments(
        &mut self,
        receiver: Option<ExprId>,
        arguments: &[hir::ExprId],
        signature: List,
        expect: Expect,
        span: Span,
    ) -> Vec<ExprId> {
        let first = usize::from(receiver.is_some());
        let (parameters, result) = (&signature[first..signature.len() - 1], signature[signature.len() - 1]);
        if parameters.len() != arguments.len() {
            let (wanted, given) = (parameters.len(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            self.error(span, format!("this function takes {wanted} argument{plural}, but is given {given}"));
            self.check_unwanted(arguments);
            return Vec::new();
        }
        let expected = self.expected_inputs(parameters, result, expect);
        let mut values = vec![receiver.unwrap_or(ExprId(0)); first + arguments.len()];
        // Closures come last, since the other arguments often decide their parameter types.
        for closures in [false, true] {
            for (position, &argument) in arguments.iter().enumerate() {
                if matches!(self.source.exprs[argument].kind, hir::ExprKind::Closure(_)) == closures {
                    values[first + position] = self.check_argument(argument, parameters[position], expected[position]);
                }
            }
        }
        values
    }

    /// What `inputs` would be if `output` turned out as expected. This binds nothing, since the output may yet be
    /// coerced instead.
    pub(super) fn expected_inputs(&mut self, inputs: List, output: Ty, expect: Expect) -> List {
        let Expect::Type(expected) = expect else { return inputs };
        if !output.has(HAS_VAR) || flags_of(inputs) & HAS_VAR == 0 {
            return inputs;
        }
        self.settle();
        if self.infer.is_unknown(expected) {
            return inputs;
        }
        self.infer.probe(|infer| if infer.unify(output, expected) { infer.resolve_list(inputs) } else { inputs })
    }

    pub(super) fn check_argument(&mut self, argument: hir::ExprId, declared: Ty, expected: Ty) -> ExprId {
        if expected == declared {
            return self.check_coerced(argument, declared);
        }
        let expect = self.expect_value(expected);
        let mut value = self.check(argument, expect);
        if let Expect::Type(expected) = expect {
            value = self.try_coerce(value, expected).unwrap_or(value);
        }
        self.coerce(value, declared)
    }

    /// No value has an unsized type, but one may be unsized to it later.
    pub(super) fn expect_value(&mut self, ty: Ty) -> Expect {
        if self.types.is_sized(self.infer.resolve(ty)) { Expect::Type(ty) } else { Expect::Hint(ty) }
    }

    /// A function as a value, with its bounds required.
    pub(super) fn function(&mut self, def: DefId, args: List, span: Span) -> ExprId {
        self.require_bounds(def, args, span);
        self.add(ExprKind::Function, self.types.intern(TyKind::FnDef(def, args)), span)
    }

    pub(super) fn require_bounds(&mut self, def: DefId, args: List, span: Span) {
        self.infer.blame(span);
        self.infer.require_all(self.types.predicates(def), args);
    }

    /// Calls a function that the language relies on, with values that are known to have its parameters' types.
    pub(super) fn call_lang(
        &mut self,
        container: Option<DefId>,
        name: &str,
        args: &[Ty],
        values: Vec<ExprId>,
        span: Span,
    ) -> ExprId {
        let Some(def) = self.lang_member(container, name, span) else { return self.invalid(span) };
        let args = self.types.list(args);
        let callee = self.function(def, args, span);
        let signature = self.types.signature(def);
        let result = self.infer.instantiate(signature[signature.len() - 1], args);
        self.add(ExprKind::Call(callee, values), result, span)
    }
}
