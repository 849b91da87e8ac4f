//! Decides how a type implements a trait: by a bound in force, by a rule of the language, or by an impl.

use super::impls::Header;
use super::obligations::Outcome;
use super::{Environment, Inference, VarKind};
use crate::rust::hir::Primitive;
use crate::rust::ty::{HAS_CLOSURE, HAS_ERROR, HAS_OPAQUE, HAS_PARAM, HAS_VAR};
use crate::rust::ty::{Head, List, Predicate, TraitRef, Ty, TyKind, flags_of};

/// So few impls cannot have made a type much larger than the checked one that they started from.
const SHALLOW: u32 = 3;

#[derive(Clone, Copy)]
pub(super) enum Selection {
    /// The only impl that can apply. Its header and bounds may still turn out not to fit.
    Impl(Header),
    /// A where-clause, or a bound of an associated, opaque or `dyn` type, with these arguments.
    Assumption(List),
    /// An `Fn` trait of a closure or function.
    Callable,
    /// `Copy` or `Clone`, if the parts of the type are.
    Structural,
    Trivial,
    Ambiguous,
    Unimplemented,
}

/// The result of a search that wants exactly one.
pub(super) enum Found<T> {
    None,
    One(T),
    Many,
}

impl Inference<'_, '_> {
    pub(super) fn prove(&mut self, goal: TraitRef) -> Outcome {
        if self.is_unknown(goal.args[0]) {
            return if self.is_marker(goal) { Outcome::Done } else { Outcome::Stalled };
        }
        if self.cause.depth > SHALLOW && self.is_too_large(goal.args) {
            self.overflowed = true;
            return Outcome::Failed;
        }
        let goal = TraitRef { def: goal.def, args: self.resolve_list(goal.args) };
        if flags_of(goal.args) & HAS_ERROR != 0 {
            return Outcome::Done;
        }
        let Some(scope) = self.memo_scope(goal.args) else {
            if self.confirmed.contains_key(&goal) {
                return Outcome::Done;
            }
            let outcome = self.confirm(goal);
            if outcome == Outcome::Done {
                self.confirmed.insert(goal, ());
            }
            return outcome;
        };
        let memo = &self.types.traits.holds;
        if let Some(&holds) = memo.borrow().get(&(scope, goal)) {
            return Outcome::of(holds);
        }
        let holds = self.is_viable(|inference| inference.confirm(goal) != Outcome::Failed);
        if !self.overflowed {
            memo.borrow_mut().insert((scope, goal), holds);
        }
        Outcome::of(holds)
    }

    fn is_marker(&self, goal: TraitRef) -> bool {
        let lang = &self.types.lang;
        Some(goal.def) == lang.sized || lang.is_auto_trait(goal.def)
    }

    /// The environment under which an answer about the resolved `args` can be remembered for other bodies, if any.
    pub fn memo_scope(&self, args: &[Ty]) -> Option<u32> {
        let flags = flags_of(args);
        if flags & HAS_VAR != 0 || (flags & HAS_CLOSURE != 0 && self.closure_owner.is_some()) {
            return None;
        }
        match self.environment.id {
            // A function item's result may be an opaque type, though the item's own type does not show it.
            id if id == Environment::REVEALED.id => Some(id),
            _ if flags & (HAS_PARAM | HAS_OPAQUE) == 0 => Some(Environment::EMPTY.id),
            Environment::PROVISIONAL_ID => None,
            id => Some(id),
        }
    }

    /// Selects, unifies, and requires what the selection depends on.
    fn confirm(&mut self, goal: TraitRef) -> Outcome {
        match self.select(goal) {
            Selection::Impl(header) => Outcome::of(self.apply_impl(header, goal.args)),
            Selection::Assumption(args) => Outcome::of(self.unify_all(args, goal.args)),
            Selection::Callable => Outcome::of(self.apply_callable(goal.args).is_some()),
            Selection::Structural => {
                match self.types.kind(goal.args[0]) {
                    TyKind::Tuple(elements) => elements.iter().for_each(|&ty| self.require_trait(goal.def, &[ty])),
                    TyKind::Array(element, _) => self.require_trait(goal.def, &[element]),
                    _ => {}
                }
                Outcome::Done
            }
            Selection::Trivial => Outcome::Done,
            Selection::Ambiguous => Outcome::Stalled,
            Selection::Unimplemented => Outcome::Failed,
        }
    }

    /// Unifies an impl's header with `actuals` and requires the impl's bounds.
    pub fn apply_impl(&mut self, header: Header, actuals: &[Ty]) -> bool {
        let Some(args) = self.match_impl(header, actuals) else { return false };
        self.require_all(self.types.own_predicates(header.def), args);
        true
    }

    /// The generic arguments of an impl that is known to apply to `goal`, which has no variables.
    pub(super) fn impl_arguments(&mut self, header: Header, goal: TraitRef) -> List {
        let Some(args) = self.match_impl(header, goal.args) else { return &[] };
        if flags_of(args) & HAS_VAR != 0 {
            self.require_all(self.types.own_predicates(header.def), args);
            self.solve_from(0);
        }
        self.types.map_list(args, HAS_VAR, |ty| self.resolve_or_error(ty))
    }

    /// For `args[0]: FnOnce<args[1]>`, unifies the parameters and returns the result type.
    pub(super) fn apply_callable(&mut self, args: List) -> Option<Ty> {
        let (result, parameters) = self.signature_of(args[0])?.split_last()?;
        self.try_unify(self.types.tuple(parameters), args[1]).then_some(*result)
    }

    /// The parameter types, then the result type, of a closure, function item, intrinsic or function pointer.
    pub fn signature_of(&mut self, callable: Ty) -> Option<List> {
        let (signature, args) = match self.types.kind(callable) {
            TyKind::FnPtr(signature) => return Some(signature),
            TyKind::Closure(owner, closure, _) if Some(owner) == self.closure_owner => {
                return Some(self.closure_signatures[closure.0 as usize]);
            }
            _ => self.types.generic_signature(callable)?,
        };
        Some(self.instantiate_list(signature, args))
    }

    /// `goal` is resolved, and its self type is not wholly unknown.
    pub(super) fn select(&mut self, goal: TraitRef) -> Selection {
        if self.is_too_deep() {
            return Selection::Unimplemented;
        }
        let (types, def) = (self.types, Some(goal.def));
        if types.is_auto_trait(goal.def) || (def == types.lang.sized && types.is_sized(goal.args[0])) {
            return Selection::Trivial;
        }
        let is_wanted = |predicate| matches!(predicate, Predicate::Trait(bound) if bound.def == goal.def);
        match self.find_assumption(goal.args, &is_wanted) {
            Found::One(Predicate::Trait(bound)) => return Selection::Assumption(bound.args),
            Found::Many => return Selection::Ambiguous,
            _ => {}
        }
        let kind = types.kind(goal.args[0]);
        let is_callable = matches!(kind, TyKind::Closure(..) | TyKind::FnDef(..) | TyKind::FnPtr(_));
        if is_callable && types.lang.is_fn_trait(goal.def) {
            return Selection::Callable;
        }
        let is_structural = is_callable || matches!(kind, TyKind::Tuple(_) | TyKind::Array(..) | TyKind::Never);
        if is_structural && (def == types.lang.copy || def == types.lang.clone) {
            return Selection::Structural;
        }
        self.select_impl(goal, kind.head())
    }

    fn select_impl(&mut self, goal: TraitRef, head: Head) -> Selection {
        let mut candidates = Vec::new();
        let mut consider = |head| {
            let impls = self.types.impls_for(Some(goal.def), head).iter();
            candidates.extend(impls.filter(|header| self.may_match_all(header.types, goal.args)));
        };
        consider(Head::Leaf);
        if let Some(kind) = self.var_kind(goal.args[0]) {
            for (primitive, _) in Primitive::ALL {
                if if kind == VarKind::Float { primitive.is_float() } else { primitive.is_integer() } {
                    consider(Head::Primitive(primitive));
                }
            }
        } else if head != Head::Leaf {
            consider(head);
        }
        if let [only] = candidates[..] {
            return Selection::Impl(only);
        }
        let mut selection = Selection::Unimplemented;
        for &header in candidates.iter().rev() {
            if self.is_viable(|inference| inference.apply_impl(header, goal.args)) {
                if flags_of(goal.args) & HAS_VAR == 0 {
                    return Selection::Impl(header);
                }
                if matches!(selection, Selection::Impl(_)) {
                    return Selection::Ambiguous;
                }
                selection = Selection::Impl(header);
            }
        }
        selection
    }

    /// Finds the assumed predicate that `is_wanted` and whose arguments can be `args`.
    pub(super) fn find_assumption(&mut self, args: List, is_wanted: &dyn Fn(Predicate) -> bool) -> Found<Predicate> {
        let mut found = Found::None;
        let mut first_args: List = &[];
        for predicate in self.assumptions(args[0], is_wanted) {
            let assumed = predicate.args();
            if assumed == args {
                return Found::One(predicate);
            }
            if assumed != first_args && self.probe(|inference| inference.unify_all(assumed, args)) {
                found = if matches!(found, Found::None) { Found::One(predicate) } else { Found::Many };
                first_args = assumed;
            }
        }
        found
    }

    /// The wanted predicates among the where-clauses and the bounds that `subject` carries.
    pub fn assumptions(&mut self, mut subject: Ty, is_wanted: &dyn Fn(Predicate) -> bool) -> Vec<Predicate> {
        let types = self.types;
        let mut found: Vec<Predicate> = Vec::new();
        found.extend(self.environment.predicates.iter().filter(|predicate| is_wanted(**predicate)));
        loop {
            let kind = types.kind(subject);
            if let TyKind::Dyn(..) = kind {
                for predicate in types.dyn_assumptions(subject).into_iter().filter(|predicate| is_wanted(*predicate)) {
                    found.push(self.normalize_arguments(predicate));
                }
            }
            let (TyKind::Projection(def, args) | TyKind::Opaque(def, args)) = kind else { return found };
            for &predicate in types.implied_predicates(def).iter().filter(|predicate| is_wanted(**predicate)) {
                found.push(self.normalize_arguments(types.substitute_predicate(predicate, args)));
            }
            if matches!(kind, TyKind::Opaque(..)) {
                return found;
            }
            // A bound such as `Iterator<Item: Debug>` is declared on the type that this one belongs to.
            subject = args[0];
        }
    }
}
