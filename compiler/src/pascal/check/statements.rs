//! Statements, other than loops.

use super::bodies::Jump;
use super::*;

/// A `finally` part is lowered twice, so each level doubles the code.
const MAX_CLEANUP_DEPTH: u32 = 12;

impl Checker<'_> {
    fn at_list_end(&self) -> bool {
        self.token.class == TokenClass::End
            || matches!(self.token.key, Key::End | Key::Until | Key::Except | Key::Finally | Key::Finalization)
    }

    /// statements = statement { ";" statement }
    pub fn statement_list(&mut self) -> Parsed<StmtId> {
        let span = self.last_span;
        self.body().has_begun = true;
        let mut statements = Vec::new();
        while !self.at_list_end() {
            if self.eat(Key::Semicolon) {
                continue;
            }
            let start = self.stream.position;
            match self.statement() {
                Ok(statement) if self.at(Key::Semicolon) || self.at_list_end() => statements.push(statement),
                outcome => {
                    if outcome.is_ok() {
                        self.expected("`;`");
                    }
                    self.recover(start)?;
                }
            }
            if self.is_hopeless() {
                return Err(Reported);
            }
        }
        // It includes the word that closes it, unless that is in a file which was read earlier.
        Ok(self.stmt(StmtKind::Block(statements), Span { end: span.end.max(self.token.span.end), ..span }))
    }

    pub fn statement(&mut self) -> Parsed<StmtId> {
        self.nested(|this| {
            let span = this.token.span;
            let kind = match this.token.key {
                Key::Begin => return this.compound_statement(),
                Key::Case => return this.case_statement(),
                Key::For => return this.for_loop(),
                Key::With => return this.scoped(Self::with_statement),
                Key::If => this.if_statement()?,
                Key::While => this.while_loop()?,
                Key::Repeat => this.repeat_loop()?,
                Key::Try => this.try_statement()?,
                Key::Raise => this.raise_statement()?,
                Key::Goto => this.goto_statement()?,
                Key::Asm => return Err(this.refuse_assembler()),
                Key::Semicolon | Key::Else | Key::Otherwise => StmtKind::Block(Vec::new()),
                _ if this.at_list_end() => StmtKind::Block(Vec::new()),
                _ => return this.simple_statement(),
            };
            Ok(this.stmt(kind, span))
        })
    }

    /// compound = "begin" statements "end"
    fn compound_statement(&mut self) -> Parsed<StmtId> {
        self.advance();
        let block = self.statement_list()?;
        self.expect(Key::End).map(|()| block)
    }

    /// Its text is not made of Pascal's tokens, so the unit cannot be read further.
    fn refuse_assembler(&mut self) -> Reported {
        self.refuse(self.token.span, "inline assembler");
        self.stream.tokens.truncate(self.stream.position);
        self.stop_scanning(self.token.span);
        self.seek(self.stream.position);
        Reported
    }

    /// The label that the current token names.
    pub fn label_here(&mut self) -> Option<LabelId> {
        let name = match self.token.class {
            TokenClass::Identifier => self.token.name,
            TokenClass::Literal => match self.literals[self.token.name.0 as usize] {
                Constant::Integer(number) => self.program.names.find(&number.to_string())?,
                _ => return None,
            },
            _ => return None,
        };
        if let Meaning::Label(label) = self.lookup(name)?.meaning { Some(label) } else { None }
    }

    /// A labelled statement, an assignment or a call.
    fn simple_statement(&mut self) -> Parsed<StmtId> {
        let span = self.token.span;
        if self.peek(1).key == Key::Colon && self.token.class != TokenClass::Fixed {
            return self.labelled_statement();
        }
        if self.at_identifier() && self.text(self.token.name) == "fail" && self.at_constructor_failure() {
            self.advance();
            return Ok(self.stmt(StmtKind::Fail, span));
        }
        let target = self.statement_head()?;
        let operator = match self.token.key {
            Key::Assign => return self.assignment(target),
            Key::PlusAssign => Key::Plus,
            Key::MinusAssign => Key::Minus,
            Key::StarAssign => Key::Star,
            Key::SlashAssign => Key::Slash,
            _ => return Ok(self.call_statement(target)),
        };
        let at = self.token.span;
        if !self.has(Flag::COperators) {
            self.report(at, "this operator needs `{$coperators on}`");
        }
        self.advance();
        let place = self.value(target);
        let place = self.require_assignable(place);
        let operand = self.argument()?;
        let operand = self.value(operand);
        let mut statements = Vec::new();
        let place = self.stable_place(place, &mut statements);
        let value = self.binary(operator, place, operand, at);
        statements.push(self.assign(place, value));
        Ok(self.block(statements, span))
    }

    fn at_constructor_failure(&self) -> bool {
        self.routine().is_some_and(|routine| self.program.routines[routine].kind == RoutineKind::Constructor)
    }

    fn call_statement(&mut self, operand: Operand) -> StmtId {
        let is_named = !matches!(operand, Operand::Property(_));
        let mut value = self.value(operand);
        self.discard_late_result(value);
        let is_call = |this: &Self, value: ExprId| {
            matches!(this.program.exprs[value].kind, ExprKind::Call(_) | ExprKind::Sequence(..) | ExprKind::Magic(..))
        };
        if matches!(self.kind_of(value), TypeKind::Procedure(..)) && !(is_named && is_call(self, value)) {
            value = self.indirect_call(value, Vec::new());
        } else if !self.is_wrong(value)
            && (!is_call(self, value) || matches!(self.program.exprs[value].kind, ExprKind::Magic(Magic::Length, _)))
        {
            if self.at(Key::Equal) {
                self.expected("`:=`");
            } else {
                self.report(self.span_of(value), "this is not a statement");
            }
        } else if !self.has(Flag::ExtendedSyntax) && self.type_of(value) != TypeId::VOID && !self.is_construction(value)
        {
            self.report(self.span_of(value), "the result of a function must be used under `{$X-}`");
        }
        self.evaluate(value)
    }

    fn is_construction(&self, value: ExprId) -> bool {
        let ExprKind::Call(call) = &self.program.exprs[value].kind else { return self.is_wrong(value) };
        call.lifecycle != Lifecycle::Create
            && matches!(call.target, Target::Direct(it) | Target::Virtual(it) if self.program.routines[it].kind == RoutineKind::Constructor)
    }

    fn assignment(&mut self, target: Operand) -> Parsed<StmtId> {
        self.advance();
        let place = match target {
            Operand::Property(usage) => return self.argument().map(|value| self.write_property(*usage, value)),
            Operand::Routines(callee) if !callee.is_addressed => {
                self.wrong(callee.span, "a routine cannot be assigned to")
            }
            target => self.value(target),
        };
        let span = self.span_of(place);
        let value = self.argument()?;
        if let Some((array, indices)) = self.variant_elements.get(&place).cloned() {
            let (value, indices) = (self.value(value), self.expr(ExprKind::SetOf(indices), TypeId::BRACKETS, span));
            let call = self.call_system("VarArrayPut", &[array, value, indices], span);
            return Ok(self.evaluate(call));
        }
        let is_whole = !matches!(self.kind_of(place), TypeKind::Untyped | TypeKind::OpenArray { .. });
        let target = if is_whole {
            self.require_assignable(place)
        } else {
            self.mismatch(place, "a variable with a type of known size")
        };
        if let Operand::Value(value) = value {
            self.join_in_code_page_of(value, self.type_of(target));
        }
        let value = self.convert_operand(value, self.type_of(target));
        let value = self.materialize(value);
        Ok(self.refill(target, value).unwrap_or_else(|| self.stmt(StmtKind::Assign { target, value }, span)))
    }

    /// `S := StringOfChar(C, Count)` lets go of the old string first, as programs that refill a large buffer expect.
    fn refill(&mut self, target: ExprId, value: ExprId) -> Option<StmtId> {
        let ExprKind::Call(call) = &self.program.exprs[value].kind else { return None };
        let (Target::Direct(routine), &[character, count]) = (call.target, &call.arguments[..]) else { return None };
        let Routine { name, unit, .. } = self.program.routines[routine];
        let is_plain = self.type_of(target) == TypeId::ANSI_STRING && self.root_variable(target).is_some();
        if unit != UnitId::SYSTEM || self.text(name) != "StringOfChar" || !is_plain {
            return None;
        }
        let call = self.call_system("RtlRefillString", &[target, character, count], self.span_of(value));
        Some(self.evaluate(call))
    }

    fn labelled_statement(&mut self) -> Parsed<StmtId> {
        let span = self.token.span;
        let label = self.label_here();
        self.advance();
        self.advance();
        let mut statements = Vec::new();
        match label {
            None => self.report(span, "this label has not been declared"),
            Some(label) if self.labels[label].region.is_some() => {
                self.report(span, "this label has already been placed")
            }
            Some(label) if self.labels[label].depth != self.label_depth() => {
                self.report(span, "this label belongs to another routine")
            }
            Some(label) => {
                self.labels[label].region = Some(self.body().region);
                self.program.labels[label].routine = self.body().routine;
                self.body().labels.push(label);
                statements.push(self.stmt(StmtKind::Label(label), span));
            }
        }
        statements.push(self.statement()?);
        Ok(self.block(statements, span))
    }

    /// The depth of the labels that belong to the current body. A unit's own sections use the labels declared outside any.
    fn label_depth(&self) -> usize {
        if self.cx.place.scope == self.program.units[self.cx.unit].scope { 0 } else { self.cx.bodies.len() }
    }

    pub fn note_label_address(&mut self, label: LabelId, span: Span) {
        if self.labels[label].depth != self.label_depth() {
            self.report(span, "this label belongs to another routine");
        } else if let Some(body) = self.cx.bodies.last_mut() {
            body.jumps.push(Jump { label, region: None, span });
        }
    }

    fn goto_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let span = self.token.span;
        let Some(label) = self.label_here() else { return Err(self.expected("a declared label")) };
        self.advance();
        if self.labels[label].depth != self.label_depth() {
            if !self.has(Flag::NonlocalGoto) {
                self.report(span, "`goto` cannot leave a routine");
            }
            self.program.labels[label].is_nonlocal = true;
        }
        let region = Some(self.body().region);
        self.body().jumps.push(Jump { label, region, span });
        if self.labels[label].depth == self.label_depth() {
            return Ok(StmtKind::Goto(label));
        }
        let (buffer, one) = (self.jump_buffer(label, span), self.integer_constant(1, span));
        Ok(StmtKind::Evaluate(self.call_system("LongJmp", &[buffer, one], span)))
    }

    /// if = "if" expression "then" statement [ "else" statement ]
    fn if_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let condition = self.condition()?;
        self.expect(Key::Then)?;
        let then = self.statement()?;
        let otherwise = if self.eat(Key::Else) { Some(self.statement()?) } else { None };
        Ok(StmtKind::If { condition, then, otherwise })
    }

    /// case = "case" expression "of" { labels ":" statement ";" } [ ( "else" | "otherwise" ) statements ] "end"
    fn case_statement(&mut self) -> Parsed<StmtId> {
        let span = self.token.span;
        self.advance();
        let selector = self.expression()?;
        let selector = self.computed(selector);
        let mut selector = self.settle(selector);
        if self.is_variant(self.type_of(selector)) {
            selector = self.convert(selector, TypeId::INT64);
        }
        let is_text = self.program.string(self.type_of(selector)).is_some();
        if !is_text && self.program.ordinal(self.type_of(selector)).is_none() {
            selector = self.mismatch(selector, "an ordinal or a string");
        }
        self.expect(Key::Of)?;
        let mut arms = Vec::new();
        while arms.is_empty() || !matches!(self.token.key, Key::End | Key::Else | Key::Otherwise) {
            let labels = self.list(|this| this.case_label(this.type_of(selector)))?;
            self.expect(Key::Colon)?;
            arms.push((labels, self.statement()?));
            if !matches!(self.token.key, Key::End | Key::Else | Key::Otherwise) {
                self.expect(Key::Semicolon)?;
            }
        }
        let otherwise =
            if self.eat(Key::Else) || self.eat(Key::Otherwise) { Some(self.statement_list()?) } else { None };
        self.expect(Key::End)?;
        self.check_case_labels(arms.iter().flat_map(|arm| arm.0.iter().copied()).collect(), is_text);
        if is_text {
            return Ok(self.string_case(selector, arms, otherwise, span));
        }
        let range = |&(first, last): &(ExprId, ExprId)| self.program.integer(first).zip(self.program.integer(last));
        let arms = arms
            .iter()
            .map(|(labels, body)| CaseArm { ranges: labels.iter().filter_map(range).collect(), body: *body })
            .collect();
        Ok(self.stmt(StmtKind::Case { selector, arms, otherwise }, span))
    }

    fn case_label(&mut self, ty: TypeId) -> Parsed<(ExprId, ExprId)> {
        let bound = |this: &mut Self| {
            let value = this.expression()?;
            let value = this.require_constant(value);
            let is_integer = this.program.is_integer(ty) && !this.has(Flag::RangeChecks);
            let ty = if this.is_short_string(ty) { TypeId::SHORT_STRING } else { ty };
            Ok(this.convert(value, if is_integer && this.program.size(ty) < 8 { this.base_integer(ty) } else { ty }))
        };
        let first = bound(self)?;
        Ok((first, if self.eat(Key::Range) { bound(self)? } else { first }))
    }

    fn check_case_labels(&mut self, labels: Vec<(ExprId, ExprId)>, is_text: bool) {
        let key = |value: ExprId| {
            if is_text {
                Some((0, self.wide_units(self.unstamped(value))))
            } else {
                Some((self.program.integer(value)?, Vec::new()))
            }
        };
        let valid = labels.into_iter().filter(|label| !self.is_wrong(label.0) && !self.is_wrong(label.1));
        let mut ranges: Vec<_> =
            valid.filter_map(|(first, last)| Some((key(first)?, key(last)?, self.span_of(first)))).collect();
        ranges.sort_by(|first, second| first.0.cmp(&second.0));
        for (position, (low, high, span)) in ranges.iter().enumerate() {
            if low > high {
                self.report(*span, "this range is empty");
            } else if let Some((_, _, other)) = ranges.get(position + 1).filter(|next| next.0 <= *high) {
                self.report(if other.start > span.start { *other } else { *span }, "this value already has a branch");
            }
        }
    }

    /// with = "with" operand { "," operand } "do" statement
    fn with_statement(&mut self) -> Parsed<StmtId> {
        let span = self.token.span;
        self.advance();
        let mut statements = Vec::new();
        self.list(|this| {
            let subject = match this.operand()? {
                Operand::Type(ty, _) if this.program.structure(ty).is_some() => Subject::Type(ty),
                operand => Subject::Value(this.with_subject(operand, &mut statements)),
            };
            this.cx.place.frames.push(Frame::With(subject));
            if this.cx.place.frames.len() > MAX_DEPTH { Err(this.too_deep()) } else { Ok(()) }
        })?;
        self.expect(Key::Do)?;
        statements.push(self.statement()?);
        Ok(self.block(statements, span))
    }

    fn with_subject(&mut self, operand: Operand, prelude: &mut Vec<StmtId>) -> ExprId {
        let value = self.value(operand);
        let value = self.computed(value);
        let ty = self.type_of(value);
        match self.kind(ty) {
            TypeKind::Structure(_) if !self.is_instance_pointer(ty) => {
                let place = self.stable_place(value, prelude);
                self.program.exprs.push(self.program.exprs[place].clone())
            }
            // As in fpc, the body sees what is assigned to a plain variable meanwhile.
            TypeKind::Structure(_) if matches!(self.program.exprs[value].kind, ExprKind::Variable(_)) => value,
            TypeKind::Structure(_) | TypeKind::ClassReference(_) => self.stable_value(value, prelude),
            _ => self.mismatch(value, "a record, object, class or interface"),
        }
    }

    /// Reads one part of a `try`, which no `goto` may enter or leave.
    fn region(&mut self, read: impl FnOnce(&mut Self) -> Parsed<StmtId>) -> Parsed<StmtId> {
        let region = self.stream.position as u32;
        let outer = std::mem::replace(&mut self.body().region, region);
        let statement = read(self);
        self.body().region = outer;
        statement
    }

    /// try = "try" statements ( "finally" statements | "except" ( handlers [ "else" statements ] | statements ) ) "end"
    fn try_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        self.body().has_try = true;
        let handler_depth = std::mem::take(&mut self.body().handler_depth);
        let kind = self.try_parts();
        self.body().handler_depth = handler_depth;
        let kind = kind?;
        self.expect(Key::End).map(|()| kind)
    }

    fn cleanup(&mut self) -> Parsed<StmtId> {
        if self.body().cleanup_depth == MAX_CLEANUP_DEPTH {
            return Err(
                self.give_up(self.last_span, format!("`finally` parts nest more than {MAX_CLEANUP_DEPTH} deep"))
            );
        }
        self.body().cleanup_depth += 1;
        let cleanup = self.region(Self::statement_list);
        self.body().cleanup_depth -= 1;
        cleanup
    }

    fn try_parts(&mut self) -> Parsed<StmtKind> {
        let body = self.region(Self::statement_list)?;
        if self.eat(Key::Finally) {
            return Ok(StmtKind::TryFinally { body, cleanup: self.cleanup()? });
        }
        self.expect(Key::Except)?;
        self.body().handler_depth = 1;
        let mut handlers = Vec::new();
        while self.at(Key::On) && self.peek(1).class == TokenClass::Identifier {
            handlers.push(self.scoped(Self::handler)?);
            while self.eat(Key::Semicolon) {}
        }
        let has_otherwise = self.eat(Key::Else) || handlers.is_empty();
        let otherwise = if has_otherwise { Some(self.region(Self::statement_list)?) } else { None };
        Ok(StmtKind::TryExcept { body, handlers, otherwise })
    }

    /// handler = "on" [ identifier ":" ] type "do" statement
    fn handler(&mut self) -> Parsed<Handler> {
        self.advance();
        let ident = if self.peek(1).key == Key::Colon { Some(self.identifier()?) } else { None };
        self.eat(Key::Colon);
        let (span, class) = (self.token.span, self.type_reference()?);
        if !self.program.is_class(class) && !self.is_error(class) {
            self.report(span, format!("`{}` is not a class", self.type_name(class)));
        }
        self.expect(Key::Do)?;
        let variable = ident.map(|ident| {
            let (scope, variable) =
                (self.add_scope(), self.add_variable(ident.spelling, class, Storage::Local, ident.span));
            self.declare_in(scope, ident, Meaning::Variable(variable));
            self.cx.place.frames.push(Frame::Scope(scope));
            variable
        });
        let (start, body) = (self.token.span, self.region(Self::statement)?);
        Ok(Handler { class, variable, body, span: start.to(self.last_span) })
    }

    /// raise = "raise" [ expression [ "at" expression [ "," expression ] ] ]
    fn raise_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        if !self.at_expression() {
            if self.body().handler_depth == 0 {
                self.report(self.last_span, "a bare `raise` belongs in an exception handler");
            }
            return Ok(StmtKind::Reraise);
        }
        let exception = self.expression()?;
        let mut exception = self.computed(exception);
        if !self.program.is_class(self.type_of(exception)) {
            exception = self.mismatch(exception, "an instance of a class");
        }
        let pointer = |this: &mut Self| this.expression().map(|value| this.convert(value, TypeId::POINTER));
        let address = if self.eat(Key::AtWord) { Some(pointer(self)?) } else { None };
        let frame = if address.is_some() && self.eat(Key::Comma) { Some(pointer(self)?) } else { None };
        Ok(StmtKind::Raise { exception, address, frame })
    }
}
