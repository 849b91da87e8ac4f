//! `inherited`: the member that a method's own hides, or for a message method the ancestor's handler.

use super::*;

impl Checker<'_> {
    /// inherited = "inherited" [ identifier ]
    pub fn inherited(&mut self) -> Parsed<Operand> {
        let span = self.token.span;
        self.advance();
        let method = self.cx.bodies.first().map(|body| body.routine);
        let Some((method, owner)) = method.and_then(|method| Some((method, self.program.routines[method].owner?)))
        else {
            return Err(self.error(span, "`inherited` is only for methods"));
        };
        let Structure { kind, ty, parent, .. } = self.program.structures[owner];
        let is_record_helper = self.program.structure_kind(self.self_type(owner)) == Some(StructureKind::Record);
        if kind == StructureKind::Record || (is_record_helper && self.is_delphi() && parent.is_none()) {
            return Err(self.error(span, "`inherited` is not allowed in a record"));
        }
        let subject = self.receiver(span).map_or(Subject::Type(self.self_type(owner)), Subject::Inherited);
        let is_bare = !self.at_identifier();
        let spelling = self.program.routines[method].name;
        let (ident, specialized) =
            if is_bare { (Ident { name: self.fold(spelling), spelling, span }, None) } else { self.member_name()? };
        if is_bare && self.program.routines[method].message.is_some() {
            return Ok(Operand::Value(self.inherited_message(method, parent, subject, span)));
        }
        let mut order = self.search_order(ty);
        // A helper looks at the type that it extends before its own ancestors.
        if let Some(position) =
            order.iter().position(|&other| other != owner && self.program.structures[other].ty == self.self_type(owner))
        {
            order[1..=position].rotate_right(1);
        }
        let skipped = order.iter().position(|&other| other == owner).map_or(0, |position| position + 1);
        let name = specialized.unwrap_or(ident.name);
        match order[skipped..].iter().find_map(|&other| self.visible_member(other, name, ty)) {
            Some(member) if is_bare => {
                self.member(member, ident, subject).map(|it| Operand::Value(self.forward_call(method, it)))
            }
            Some(member) => self.member(member, ident, subject),
            None if is_bare => Ok(Operand::Value(self.effects(Vec::new(), span))),
            None => Ok(Operand::Value(
                self.missing_member(parent.map_or(ty, |parent| self.program.structures[parent].ty), ident),
            )),
        }
    }

    fn own_arguments(&mut self, span: Span) -> Vec<Operand> {
        let parameters = self.cx.bodies[0].parameters.clone();
        parameters.into_iter().map(|parameter| Operand::Value(self.variable_expr(parameter, span))).collect()
    }

    /// A bare `inherited` passes the method's own arguments on, and does nothing if there is nothing to call.
    fn forward_call(&mut self, method: RoutineId, inherited: Operand) -> ExprId {
        let span = self.operand_span(&inherited);
        let Operand::Routines(mut callee) = inherited else { return self.effects(Vec::new(), span) };
        // It reaches a method with the same parameters even if a nearer one hides that.
        let Routine { owner, name, .. } = self.program.routines[method];
        let (parent, name) = (owner.and_then(|owner| self.program.structures[owner].parent), self.fold(name));
        let mut namesakes = self.methods_named(parent, name, |_| false);
        namesakes.retain(|&other| self.program.routines[other].visibility > Visibility::Private);
        let is_overloaded = |routine: RoutineId| self.program.routines[routine].flags.overload;
        let is_optional = is_overloaded(method) || (callee.candidates.len() > 1 && is_overloaded(callee.candidates[0]));
        let same =
            |&other: &RoutineId| self.same_parameters(self.program.signature(other), self.program.signature(method));
        match callee.candidates.iter().copied().chain(namesakes).find(same) {
            Some(other)
                if matches!(self.program.routines[other].definition, Definition::Abstract) && self.is_delphi() =>
            {
                return self.effects(Vec::new(), span);
            }
            Some(other) => callee.candidates = vec![other],
            None if self.is_delphi() && is_optional => {
                return self.effects(Vec::new(), span);
            }
            None => {}
        }
        let arguments = self.own_arguments(span);
        self.call(*callee, arguments)
    }

    fn inherited_message(
        &mut self,
        method: RoutineId,
        parent: Option<StructureId>,
        subject: Subject,
        span: Span,
    ) -> ExprId {
        let message =
            |routine: RoutineId| self.program.routines[routine].message.and_then(|it| self.program.constant(it));
        let ancestors = parent.into_iter().flat_map(|it| self.program.ancestors(it));
        let handler = ancestors
            .flat_map(|it| self.program.structures[it].methods.iter().copied())
            .find(|&other| message(other) == message(method));
        let fallback =
            if matches!(message(method), Some(Constant::Integer(_))) { "defaulthandler" } else { "defaulthandlerstr" };
        let Some(Operand::Value(argument)) = self.own_arguments(span).pop() else { return self.error_expr(span) };
        let (Some(handler), Subject::Inherited(_)) = (handler, subject) else {
            let receiver = self.receiver(span).unwrap_or(argument);
            return self.call_method(receiver, fallback, &[argument]).unwrap_or_else(|| self.effects(Vec::new(), span));
        };
        let argument =
            self.retype(argument, self.program.signature(handler).parameters.first().map_or(TypeId::ERROR, |it| it.ty));
        self.call(Callee::new(vec![handler], subject, span), vec![Operand::Value(argument)])
    }
}
