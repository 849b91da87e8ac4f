//! Loops. Each kind of `for ... in` becomes one of the others.

use super::*;

/// The members that an enumerator type marks with `enumerator MoveNext` and `enumerator Current`.
#[derive(Clone, Copy, Default)]
pub struct EnumeratorMembers {
    pub move_next: Option<Name>,
    pub current: Option<Name>,
}

impl Checker<'_> {
    fn loop_body(&mut self, counter: Option<ExprId>, read: fn(&mut Self) -> Parsed<StmtId>) -> Parsed<StmtId> {
        let variable = counter.and_then(|counter| match self.program.exprs[counter].kind {
            ExprKind::Variable(variable) => Some(variable),
            _ => None,
        });
        let body = self.body();
        let open_counters = body.counters.len();
        body.counters.extend(variable);
        body.loop_depth += 1;
        let statement = read(self);
        self.body().loop_depth -= 1;
        self.body().counters.truncate(open_counters);
        statement
    }

    /// while = "while" expression "do" statement
    pub fn while_loop(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let condition = self.condition()?;
        self.expect(Key::Do)?;
        Ok(StmtKind::While { condition, body: self.loop_body(None, Self::statement)? })
    }

    /// repeat = "repeat" statements "until" expression
    pub fn repeat_loop(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let body = self.loop_body(None, Self::statement_list)?;
        self.expect(Key::Until)?;
        Ok(StmtKind::Repeat { body, until: self.condition()? })
    }

    /// for = "for" variable ( ":=" expression ( "to" | "downto" ) expression | "in" operand ) "do" statement
    pub fn for_loop(&mut self) -> Parsed<StmtId> {
        let span = self.token.span;
        self.advance();
        let counter = self.name_operand(false)?;
        let counter = self.selectors(counter)?;
        let counter = self.value(counter);
        let counter = self.require_assignable(counter);
        if self.eat(Key::In) {
            let collection = self.operand()?;
            self.expect(Key::Do)?;
            let body = self.loop_body(Some(counter), Self::statement)?;
            return Ok(self.for_in(counter, collection, body, span));
        }
        let counter = self.require_counter(counter);
        let ty = self.type_of(counter);
        self.expect(Key::Assign)?;
        let first = self.expression()?;
        let downward = self.eat(Key::Downto);
        if !downward {
            self.expect(Key::To)?;
        }
        let last = self.expression()?;
        let (first, last) = (self.loop_bound(first, ty), self.loop_bound(last, ty));
        self.expect(Key::Do)?;
        let body = self.loop_body(Some(counter), Self::statement)?;
        Ok(self.stmt(StmtKind::For { counter, first, last, downward, body }, span))
    }

    fn loop_bound(&mut self, bound: ExprId, ty: TypeId) -> ExprId {
        if let (Some(value), Some((low, high))) = (self.program.integer(bound), self.program.bounds(ty))
            && (value < low || value > high)
        {
            return self.wrong(self.span_of(bound), format!("the constant {value} is outside {low}..{high}"));
        }
        self.convert(bound, ty)
    }

    fn require_counter(&mut self, counter: ExprId) -> ExprId {
        if self.program.ordinal(self.type_of(counter)).is_none() {
            return self.mismatch(counter, "an ordinal variable");
        }
        let is_part = matches!(self.program.exprs[counter].kind, ExprKind::Field(..) | ExprKind::Index(..));
        let is_valid = self.root_variable(counter).is_some_and(|variable| match self.program.variables[variable] {
            Variable {
                storage: Storage::Parameter(Passing::Var | Passing::Out) | Storage::Reference | Storage::Thread,
                ..
            } => false,
            Variable { routine, .. } => !is_part && (routine.is_none() || routine == self.routine()),
        });
        if is_valid
            || (self.switches.mode == Mode::TurboPascal
                && !self.is_bit_field(counter)
                && self.root_variable(counter).is_some())
        {
            return counter;
        }
        self.wrong(
            self.span_of(counter),
            "the counter of a `for` loop must be a plain variable, global or of this routine",
        )
    }

    fn for_in(&mut self, target: ExprId, collection: Operand, body: StmtId, span: Span) -> StmtId {
        if let Operand::Type(ty, at) = collection
            && let ty = if let TypeKind::Set { element, .. } = self.kind(ty) { element } else { ty }
            && let Some(Ordinal { low, high, .. }) = self.program.ordinal(ty)
        {
            if self.is_uncountable(ty) {
                self.report(at, "an enumeration with gaps cannot be iterated");
            }
            return self.counting_loop(ty, (low, high), span, |this, counter| this.then(target, counter, body));
        }
        let collection = self.value(collection);
        let collection = self.computed(collection);
        let collection = self.iterable(collection, self.type_of(target));
        if self.is_wrong(collection) || self.is_wrong(target) {
            let unknown = self.error_expr(span);
            return self.then(target, unknown, body);
        }
        let enumerator = self.enumerator_for(collection, self.type_of(target), span);
        let mut statements = Vec::new();
        let main = match (enumerator, self.kind_of(collection)) {
            (Some(enumerator), _) => self.enumerator_loop(target, enumerator, body, &mut statements),
            (None, TypeKind::Set { element: TypeId::VOID, .. }) => return self.block(statements, span),
            (None, TypeKind::Set { element, .. }) => {
                let set = self.stable_value(collection, &mut statements);
                self.counting_loop(element, self.program.bounds(element).unwrap_or((0, 0)), span, |this, member| {
                    let (is_member, step) = (this.binary(Key::In, member, set, span), this.then(target, member, body));
                    this.if_then(is_member, step, None)
                })
            }
            (None, TypeKind::Array { .. } | TypeKind::OpenArray { .. }) => {
                let array = self.flattened(collection, self.type_of(target));
                let array = self.stable_place(array, &mut statements);
                self.indexing_loop(target, array, body, span)
            }
            (None, TypeKind::DynamicArray(_) | TypeKind::String(_)) => {
                let array = self.stable_value(collection, &mut statements);
                self.indexing_loop(target, array, body, span)
            }
            _ => {
                self.mismatch(collection, "something with elements or an enumerator");
                body
            }
        };
        statements.push(main);
        self.block(statements, span)
    }

    /// An `enumerator` operator wins over `GetEnumerator`, unless the loop's variable cannot hold what it yields.
    fn enumerator_for(&mut self, collection: ExprId, element: TypeId, span: Span) -> Option<ExprId> {
        let operator = self.user_operator("enumerator", &[collection], span);
        let current = operator.and_then(|enumerator| self.call_method(enumerator, "current", &[]));
        if operator.is_some() && current.is_none_or(|current| self.plan(current, element).is_some()) {
            return operator;
        }
        self.call_method(collection, "getenumerator", &[]).or(operator)
    }

    /// Brackets are a set if they can be, and otherwise an array in the order written.
    fn iterable(&mut self, collection: ExprId, element: TypeId) -> ExprId {
        let ty = self.type_of(collection);
        let items = self.bracket_items(collection);
        let is_member = |item: ExprId| {
            self.program.ordinal(self.type_of(item)).is_some()
                && self.program.integer(item).is_none_or(|it| (0..=255).contains(&it))
        };
        if self.program.constant(collection).is_some() && self.program.is_char(ty) {
            return self.convert(collection, TypeId::SHORT_STRING);
        } else if ty != TypeId::BRACKETS
            || items.iter().all(|item| is_member(item.0))
            || items.iter().any(|item| item.1.is_some())
        {
            return self.settle(collection);
        }
        let elements = items.iter().map(|item| self.convert(item.0, element)).collect();
        let array = self.vector_type(element, items.len());
        self.expr(ExprKind::Array(elements), array, self.span_of(collection))
    }

    /// An array of arrays, as one array of the elements that the loop's variable can take.
    fn flattened(&mut self, array: ExprId, wanted: TypeId) -> ExprId {
        let ty = self.type_of(array);
        let mut element = ty;
        while let TypeKind::Array { element: inner, packed_bits: 0, .. } = self.kind(element)
            && (element == ty
                || !(self.equal_types(element, wanted)
                    || self.text_form(wanted).is_some_and(|_| self.program.string(wanted).is_some())))
        {
            element = inner;
        }
        if element == ty || self.program.element(ty) == Some(element) || self.program.size(element) == 0 {
            return array;
        }
        let flat = self.vector_type(element, (self.program.size(ty) / self.program.size(element)) as usize);
        self.retype(array, flat)
    }

    /// `target := value; body`
    fn then(&mut self, target: ExprId, value: ExprId, body: StmtId) -> StmtId {
        let step = self.assign(target, value);
        self.block(vec![step, body], self.span_of(target))
    }

    pub fn counting_loop(
        &mut self,
        ty: TypeId,
        bounds: (i128, i128),
        span: Span,
        body: impl FnOnce(&mut Self, ExprId) -> StmtId,
    ) -> StmtId {
        let (first, last) = (self.ordinal_constant(bounds.0, ty, span), self.ordinal_constant(bounds.1, ty, span));
        let counter = self.temporary(ty);
        let body = body(self, counter);
        self.stmt(StmtKind::For { counter, first, last, downward: false, body }, span)
    }

    fn indexing_loop(&mut self, target: ExprId, array: ExprId, body: StmtId, span: Span) -> StmtId {
        let (first, last) = match self.program.string(self.type_of(array)) {
            Some(_) => (self.ordinal_constant(1, TypeId::INT64, span), self.length(array, span)),
            None => (self.bound(array, false, span), self.bound(array, true, span)),
        };
        let ty = if self.program.is_integer(self.type_of(last)) { TypeId::INT64 } else { self.type_of(last) };
        let (counter, first, last) = (self.temporary(ty), self.convert(first, ty), self.convert(last, ty));
        let element = self.index(array, counter);
        let body = self.then(target, element, body);
        self.stmt(StmtKind::For { counter, first, last, downward: false, body }, span)
    }

    fn enumerator_loop(
        &mut self,
        target: ExprId,
        enumerator: ExprId,
        body: StmtId,
        prelude: &mut Vec<StmtId>,
    ) -> StmtId {
        let (ty, span) = (self.type_of(enumerator), self.span_of(enumerator));
        if self.is_error(ty) {
            // In a template the enumerator is unknown, but the loop still sets its variable.
            return self.then(target, enumerator, body);
        }
        let enumerator = self.stable_value(enumerator, prelude);
        let marked: Vec<EnumeratorMembers> =
            self.search_order(ty).iter().filter_map(|it| self.enumerators.get(it).copied()).collect();
        let move_next = marked.iter().find_map(|it| it.move_next).map_or("movenext", |name| self.text(name));
        let current = marked.iter().find_map(|it| it.current).map_or("current", |name| self.text(name));
        let (Some(condition), Some(current)) =
            (self.call_method(enumerator, move_next, &[]), self.call_method(enumerator, current, &[]))
        else {
            self.report(span, format!("the enumerator `{}` needs a `MoveNext` and a `Current`", self.type_name(ty)));
            return body;
        };
        let (condition, body) = (self.convert(condition, TypeId::BOOLEAN), self.then(target, current, body));
        let mut body = self.stmt(StmtKind::While { condition, body }, span);
        let is_destructor = |&method: &RoutineId| self.program.routines[method].kind == RoutineKind::Destructor;
        let destructor = self
            .search_order(ty)
            .into_iter()
            .find_map(|it| self.program.structures[it].methods.iter().copied().find(is_destructor));
        if let Some(destructor) = destructor {
            let call = self.call(Callee::new(vec![destructor], Subject::Value(enumerator), span), Vec::new());
            let cleanup = self.evaluate(call);
            body = self.stmt(StmtKind::TryFinally { body, cleanup }, span);
        }
        if !self.is_instance_pointer(ty) {
            return body;
        }
        let exists = self.assigned(enumerator, span);
        self.if_then(exists, body, None)
    }
}
