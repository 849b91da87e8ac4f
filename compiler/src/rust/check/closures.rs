//! Checks closures, taking their parameter and result types from the context where it has them.

use super::{Checker, Expect};
use crate::rust::hir;
use crate::rust::ty::{List, Predicate, TraitRef, Ty, TyKind};
use crate::rust::typed::{Closure, ExprId, ExprKind};
use crate::source::Span;

#[derive(Default)]
struct ExpectedSignature {
    parameters: Option<List>,
    result: Option<Ty>,
}

impl Checker<'_, '_> {
    pub(super) fn check_closure(&mut self, closure: &hir::Closure, expect: Expect, span: Span) -> ExprId {
        let (types, owner) = (self.types, self.body.owner);
        let signature = self.closure_signature(closure, expect, span);
        let id = self.body.closures.push(Closure {
            params: Vec::new(),
            value: ExprId(0),
            signature,
            is_move: closure.is_move,
            span,
        });
        self.infer.closure_signatures.push(signature);

        let result = signature[signature.len() - 1];
        let outer_return_type = self.return_type.replace(result);
        let params =
            closure.parameters.iter().zip(signature).map(|(parameter, &ty)| self.check_pattern(parameter.0, ty));
        self.body.closures[id].params = params.collect();
        self.body.closures[id].value = self.check_branch(|this| this.check_coerced(closure.body, result)).0;
        self.return_type = outer_return_type;
        self.add(ExprKind::Closure(id), types.intern(TyKind::Closure(owner, id, types.identity_args(owner))), span)
    }

    fn closure_signature(&mut self, closure: &hir::Closure, expect: Expect, span: Span) -> List {
        let count = closure.parameters.len();
        let mut expected = self.expected_signature(expect);
        if let Some(wanted) = expected.parameters.map(<[Ty]>::len).filter(|&wanted| wanted != count) {
            let plural = if count == 1 { "" } else { "s" };
            self.error(span, format!("this closure takes {count} argument{plural}, but will be given {wanted}"));
            expected.parameters = Some(self.types.list_from(count, |_| Ty::ERROR));
            if let Expect::Type(ty) = expect {
                self.infer.unify(ty, Ty::ERROR);
            }
        }
        let types = self.types;
        types.list_from(count + 1, |position| {
            let (written, expected) = match closure.parameters.get(position) {
                Some((_, written)) => (Some(written), expected.parameters.map(|parameters| parameters[position])),
                None => (closure.result.as_ref(), expected.result),
            };
            let Some(written) = written.filter(|written| !matches!(written.kind, hir::TypeKind::Infer)) else {
                return expected.unwrap_or_else(|| self.new_var());
            };
            let ty = self.written_type(written);
            if let Some(expected) = expected {
                // A difference is reported when the closure is used.
                self.infer.try_unify(ty, expected);
            }
            ty
        })
    }

    fn expected_signature(&mut self, expect: Expect) -> ExpectedSignature {
        let types = self.types;
        let Some(expected) = expect.any().map(|ty| self.known(ty)) else { return ExpectedSignature::default() };
        let predicates = match types.kind(expected) {
            TyKind::FnPtr(signature) => {
                return ExpectedSignature {
                    parameters: Some(&signature[..signature.len() - 1]),
                    result: signature.last().copied(),
                };
            }
            TyKind::Dyn(..) => types.dyn_predicates(expected, expected),
            TyKind::Var(_) => self.infer.predicates_on(expected),
            TyKind::Error => {
                self.body.has_errors = true;
                Vec::new()
            }
            _ => Vec::new(),
        };
        let mut signature = ExpectedSignature::default();
        for predicate in predicates {
            self.learn_signature(predicate, &mut signature);
            if let Predicate::Trait(TraitRef { def, args }) = predicate
                && !types.lang.is_fn_trait(def)
            {
                for &implied in types.implied_predicates(def) {
                    self.learn_signature(types.substitute_predicate(implied, args), &mut signature);
                }
            }
        }
        signature
    }

    fn learn_signature(&mut self, predicate: Predicate, signature: &mut ExpectedSignature) {
        let types = self.types;
        let args = match predicate {
            Predicate::Trait(bound) if types.lang.is_fn_trait(bound.def) => bound.args,
            Predicate::Projection { item, args, value } if types.hir.container(item) == types.lang.fn_once => {
                signature.result = Some(self.infer.normalize(value));
                args
            }
            _ => return,
        };
        if let TyKind::Tuple(parameters) = types.kind(self.infer.shallow(args[1])) {
            signature.parameters = Some(self.infer.normalize_list(parameters));
        }
    }
}
