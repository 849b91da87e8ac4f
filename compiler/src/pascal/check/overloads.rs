//! Chooses among overloads as fpc does: by the worst conversions that each needs, and then by how close its types are.

use std::cmp::Ordering;

use super::compatibility::{Fit, Rank};
use super::*;

/// How well all the arguments fit one overload.
#[derive(Clone, Copy, Default)]
struct Score {
    /// How many arguments have each rank, the worst rank first.
    counts: [u16; Rank::COUNT],
    distance: u128,
}

impl Score {
    fn compare(&self, other: &Score) -> Ordering {
        self.counts[..].cmp(&other.counts[..]).then(self.distance.cmp(&other.distance))
    }
}

impl Checker<'_> {
    /// Reports why, if there is none.
    pub fn choose_overload(&mut self, callee: &Callee, arguments: &[Operand]) -> Option<RoutineId> {
        let &first = callee.candidates.first()?;
        let name = self.text(self.program.routines[first].name);
        if callee.candidates.len() == 1 {
            // Passing the arguments will say what is wrong with them.
            let signature = self.program.routines[first].signature;
            return self.check_argument_count(signature, arguments.len(), Some(first), callee.span).then_some(first);
        }
        let mut best = self.best_overloads(&callee.candidates, arguments);
        if let Some(&nearest) = best.first() {
            best.retain(|&other| !self.hides(nearest, other, arguments.len()));
            best.extend(self.rival_for_variants(nearest, &callee.candidates, arguments));
        }
        let is_vague =
            arguments.iter().any(|argument| matches!(*argument, Operand::Value(value) if self.is_wrong(value)));
        if best.len() == 1 && !is_vague {
            return Some(best[0]);
        } else if is_vague || (self.cx.place.is_template && !best.is_empty()) {
            return None;
        }
        let types: Vec<String> = arguments.iter().map(|argument| self.describe(argument)).collect();
        let amount = if best.is_empty() { "no" } else { "more than one" };
        let message = format!("{amount} overload of `{name}` takes ({})", types.join(", "));
        self.report_candidates(callee.span, message, if best.is_empty() { &callee.candidates } else { &best });
        None
    }

    /// Of two overloads that fit equally, a descendant's wins; so does a nearer unit's, if only omitted parameters differ.
    fn hides(&self, nearer: RoutineId, other: RoutineId, count: usize) -> bool {
        let home = |routine: RoutineId| (self.program.routines[routine].owner, self.program.routines[routine].unit);
        let mut pairs =
            self.program.signature(nearer).parameters.iter().zip(&self.program.signature(other).parameters).take(count);
        home(nearer).0 != home(other).0
            || home(nearer) != home(other) && pairs.all(|(first, second)| self.equal_types(first.ty, second.ty))
    }

    /// Some types suit a variant equally well, although each is ahead of or behind others.
    fn rival_for_variants(
        &mut self,
        best: RoutineId,
        candidates: &[RoutineId],
        arguments: &[Operand],
    ) -> Option<RoutineId> {
        let declared = candidates.iter().map(|&it| self.program.signature(it)).filter(|it| it.is_variadic);
        let position = arguments
            .iter()
            .take(declared.map(|signature| signature.parameters.len()).min().unwrap_or(usize::MAX))
            .position(|argument| matches!(*argument, Operand::Value(it) if self.is_variant(self.type_of(it))))?;
        let counts = self.score(self.program.routines[best].signature, arguments)?.counts;
        candidates.iter().copied().filter(|&other| other != best).find(|&other| {
            self.score(self.program.routines[other].signature, arguments).is_some_and(|score| score.counts == counts)
                && self.suit_variants_equally(
                    self.program.signature(best).parameters[position].ty,
                    self.program.signature(other).parameters[position].ty,
                )
        })
    }

    fn describe(&self, argument: &Operand) -> String {
        match *argument {
            Operand::Value(value) => self.type_name(self.type_of(value)),
            Operand::Type(ty, _) => format!("type {}", self.type_name(ty)),
            Operand::Routines(_) | Operand::Property(_) => "routine".to_string(),
        }
    }

    fn takes(&self, signature: SignatureId, count: usize) -> bool {
        let Signature { ref parameters, is_variadic, convention, .. } = self.program.signatures[signature];
        let takes_more = is_variadic && convention == Convention::Cdecl;
        parameters.get(count).map_or(count == parameters.len() || takes_more, |next| next.default.is_some())
    }

    pub fn check_argument_count(
        &self,
        signature: SignatureId,
        count: usize,
        routine: Option<RoutineId>,
        span: Span,
    ) -> bool {
        let fits = self.takes(signature, count);
        if !fits {
            let wanted = self.program.signatures[signature].parameters.len();
            let name = routine
                .map_or("this routine".to_string(), |it| format!("`{}`", self.text(self.program.routines[it].name)));
            let message = format!("wrong number of arguments to {name}: expected {wanted}, but found {count}");
            self.report_candidates(span, message, routine.as_slice());
        }
        fits
    }

    /// The overloads that fit, and that no other fits better.
    pub fn best_overloads(&mut self, candidates: &[RoutineId], arguments: &[Operand]) -> Vec<RoutineId> {
        let mut best = Vec::new();
        let mut best_score: Option<Score> = None;
        for &candidate in candidates {
            let Some(score) = self.score(self.program.routines[candidate].signature, arguments) else { continue };
            let order = best_score.map_or(Ordering::Less, |best| score.compare(&best));
            if order == Ordering::Less {
                best.clear();
                best_score = Some(score);
            }
            if order != Ordering::Greater {
                best.push(candidate);
            }
        }
        best
    }

    fn score(&mut self, signature: SignatureId, arguments: &[Operand]) -> Option<Score> {
        if !self.takes(signature, arguments.len()) {
            return None;
        }
        let mut score = Score::default();
        for (position, argument) in
            arguments.iter().enumerate().take(self.program.signatures[signature].parameters.len())
        {
            let fit = self.argument_fit(argument, self.program.signatures[signature].parameters[position])?;
            score.counts[Rank::COUNT - 1 - fit.rank.index()] += 1;
            score.distance = score.distance.saturating_add(fit.distance);
        }
        // What `varargs` takes fits worse than any parameter.
        score.counts[0] +=
            arguments.len().saturating_sub(self.program.signatures[signature].parameters.len()).min(255) as u16;
        Some(score)
    }

    fn argument_fit(&mut self, argument: &Operand, parameter: Parameter) -> Option<Fit> {
        let is_variable = matches!(parameter.mode, Passing::Var | Passing::Out);
        match *argument {
            Operand::Value(value) if parameter.ty == TypeId::UNTYPED && self.is_variant(self.type_of(value)) => {
                Some(Fit::of(Rank::VARIANT))
            }
            Operand::Value(value) if is_variable => {
                let is_variable = self.is_assignable(value) || matches!(self.kind_of(value), TypeKind::DynamicArray(_));
                self.variable_rank(value, parameter.ty).filter(|_| is_variable).map(Fit::of)
            }
            _ if is_variable => None,
            _ if parameter.ty == TypeId::UNTYPED => Some(Fit::of(Rank::UNTYPED)),
            _ => self.operand_fit(argument, parameter.ty),
        }
    }

    pub fn operand_fit(&mut self, argument: &Operand, ty: TypeId) -> Option<Fit> {
        let value = match argument {
            &Operand::Value(value) => value,
            &Operand::Type(interface, _) if self.program.is_interface(interface) => {
                return self.takes_identifier_of(interface, ty).then_some(Fit::of(Rank::Convert(1)));
            }
            &Operand::Type(class, span) if self.program.is_class(class) => self.class_value(class, span),
            &Operand::Type(other, _) => return self.is_error(other).then_some(Fit::of(Rank::Equal)),
            Operand::Routines(callee) if self.routine_for(callee, ty).is_some() => return Some(Fit::of(Rank::Equal)),
            Operand::Routines(callee) => {
                let stand_in = if callee.is_addressed { TypeId::POINTER } else { self.result_of_bare_call(callee)? };
                self.expr(ExprKind::Error, stand_in, callee.span)
            }
            Operand::Property(usage) => {
                self.expr(ExprKind::Error, self.program.properties[usage.property].ty, usage.span)
            }
        };
        self.plan(value, ty).map(|plan| plan.fit)
    }

    /// How well a variable fits a `var` parameter.
    pub fn variable_rank(&self, value: ExprId, to: TypeId) -> Option<Rank> {
        let from = self.type_of(value);
        let is_allowed = match (self.kind(from), self.kind(to)) {
            _ if from == to => return Some(Rank::Exact),
            (_, TypeKind::Untyped) => return Some(Rank::UNTYPED),
            (TypeKind::Error, _) | (_, TypeKind::Error) => true,
            _ if self.equal_types(from, to) => return Some(Rank::Equal),
            (TypeKind::Untyped, _) => {
                matches!(self.program.exprs[value].kind, ExprKind::Dereference(_)) && self.is_borland()
            }
            (TypeKind::Ordinal(old), TypeKind::Ordinal(new)) => {
                let is_within = new.low <= old.low && old.high <= new.high && old.class != OrdinalClass::Integer;
                old.class == new.class
                    && self.program.size(from) == self.program.size(to)
                    && (is_within || self.switches.mode == Mode::TurboPascal)
            }
            (TypeKind::Pointer(old), TypeKind::Pointer(new)) => {
                old == TypeId::UNTYPED || new == TypeId::UNTYPED || self.is_error(old) || self.is_error(new)
            }
            (TypeKind::DynamicArray(_), TypeKind::Pointer(TypeId::UNTYPED)) => self.is_delphi(),
            (TypeKind::String(StringKind::Short { .. }), TypeKind::String(StringKind::Open)) => {
                return Some(Rank::Equal);
            }
            (TypeKind::String(StringKind::Ansi { .. }), TypeKind::String(StringKind::Ansi { .. })) => true,
            (TypeKind::String(_), TypeKind::String(_)) => {
                self.is_short_string(from) && self.is_short_string(to) && !self.has(Flag::StrictVarStrings)
            }
            (TypeKind::File(FileKind::Typed(_)), TypeKind::File(FileKind::Typed(TypeId::UNTYPED))) => {
                return Some(Rank::Equal);
            }
            (TypeKind::File(FileKind::Typed(_)), TypeKind::File(FileKind::Untyped)) => true,
            (TypeKind::Variant { .. }, TypeKind::Variant { .. }) => true,
            (_, TypeKind::OpenArray { element, .. }) => return self.open_array_rank(from, element),
            _ => {
                self.program.structure_kind(to) == Some(StructureKind::Object)
                    && self.class_distance(from, to).is_some()
            }
        };
        is_allowed.then_some(Rank::Convert(1))
    }
}
