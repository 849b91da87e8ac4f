//! `New` and `Dispose`, with the constructor or destructor that they may be given.

use super::super::*;

impl Checker<'_> {
    /// new = "New" "(" ( variable | type ) [ "," constructor ] ")"
    pub fn new_call(&mut self, span: Span) -> Parsed<ExprId> {
        let (place, ty) = match self.argument()? {
            Operand::Type(ty, _) => (None, ty),
            operand => {
                let place = self.value(operand);
                (Some(self.require_assignable(place)), self.type_of(place))
            }
        };
        let target = self.heap_target(ty, span);
        if self.program.types[ty].relocatable {
            self.report(span, "a relocatable object comes from its collector, not from `New`");
        } else {
            self.refuse_relocatable(target, "memory from `New`", span);
        }
        let value = if self.eat(Key::Comma) {
            self.lifecycle_call(Subject::Type(target), RoutineKind::Constructor, ty)?
        } else {
            self.expr(ExprKind::Magic(Magic::New, Vec::new()), ty, span)
        };
        let Some(place) = place else { return Ok(value) };
        let statement = self.assign(place, value);
        Ok(self.effects(vec![statement], span))
    }

    /// dispose = "Dispose" "(" expression [ "," destructor ] ")"
    pub fn dispose_call(&mut self, span: Span) -> Parsed<ExprId> {
        let pointer = self.computed_argument()?;
        let ty = self.type_of(pointer);
        let target =
            if ty == TypeId::POINTER && !self.at(Key::Comma) { TypeId::UNTYPED } else { self.heap_target(ty, span) };
        if !self.eat(Key::Comma) {
            return Ok(self.expr(ExprKind::Magic(Magic::Dispose, vec![pointer]), TypeId::VOID, span));
        }
        let object = self.expr(ExprKind::Dereference(pointer), target, span);
        self.lifecycle_call(Subject::Value(object), RoutineKind::Destructor, TypeId::VOID)
    }

    fn heap_target(&mut self, pointer: TypeId, span: Span) -> TypeId {
        match self.program.pointee(pointer) {
            Some(target) if target != TypeId::UNTYPED || self.is_borland() => return target,
            _ if self.is_error(pointer) => {}
            _ => self.report(span, format!("expected a typed pointer, but found `{}`", self.type_name(pointer))),
        }
        TypeId::ERROR
    }

    /// Reads the second argument of `New` or `Dispose`.
    fn lifecycle_call(&mut self, subject: Subject, kind: RoutineKind, ty: TypeId) -> Parsed<ExprId> {
        let object = self.subject_type(subject);
        let ident = self.identifier()?;
        let arguments = if self.eat(Key::OpenParen) { self.arguments(Key::CloseParen)? } else { Vec::new() };
        if self.is_error(object) {
            return Ok(self.error_expr(ident.span));
        }
        let member = self
            .lookup_in_type(object, ident.name)
            .filter(|_| self.program.structure_kind(object) == Some(StructureKind::Object));
        let mut candidates = member.map_or(Vec::new(), |member| self.member_candidates(member, ident.name));
        candidates.retain(|&routine| self.program.routines[routine].kind == kind);
        if candidates.is_empty() {
            let role = if kind == RoutineKind::Constructor { "constructor" } else { "destructor" };
            return Ok(self.wrong(ident.span, format!("expected a {role} of an object")));
        }
        let Some(routine) = self.choose_overload(&Callee::new(candidates, subject, ident.span), &arguments) else {
            return Ok(self.error_expr(ident.span));
        };
        let Routine { signature, slot, .. } = self.program.routines[routine];
        let target = if slot.is_some() { Target::Virtual(routine) } else { Target::Direct(routine) };
        let (receiver, lifecycle) = match subject {
            Subject::Value(object) => (Some(object), Lifecycle::Dispose),
            _ => (None, Lifecycle::New),
        };
        let arguments = self.pass_arguments(signature, arguments, ident.span);
        Ok(self.expr(ExprKind::Call(Box::new(Call { target, receiver, arguments, lifecycle })), ty, ident.span))
    }

    pub fn address_as_integer(&mut self, place: ExprId, span: Span) -> ExprId {
        let address = self.place_address(place, TypeId::POINTER, span);
        self.cast(address, TypeId::QWORD, span)
    }
}
