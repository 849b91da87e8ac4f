//! The grammar of expressions.

use super::*;

/// Lowering recurses over a chain such as `a + b + c`, though parsing it does not.
const MAX_CHAIN: usize = 20_000;

/// How tightly a binary operator binds; 0 for any other token.
pub fn precedence(key: Key) -> u8 {
    match key {
        Key::Equal
        | Key::NotEqual
        | Key::Less
        | Key::LessEqual
        | Key::Greater
        | Key::GreaterEqual
        | Key::In
        | Key::Is => 1,
        Key::Plus | Key::Minus | Key::Or | Key::Xor => 2,
        Key::Star
        | Key::Slash
        | Key::Div
        | Key::Mod
        | Key::And
        | Key::Shl
        | Key::Shr
        | Key::As
        | Key::SymmetricDifference => 3,
        Key::Power => 4,
        _ => 0,
    }
}

impl Checker<'_> {
    pub fn at_expression(&self) -> bool {
        use Key::*;
        matches!(self.token.class, TokenClass::Identifier | TokenClass::Literal)
            || matches!(
                self.token.key,
                OpenParen | OpenBracket | Plus | Minus | Not | At | Nil | Inherited | String | Caret
            )
    }

    pub fn expression(&mut self) -> Parsed<ExprId> {
        let operand = self.operand()?;
        Ok(self.value(operand))
    }

    /// An expression without a comparison, as where `=` may follow it.
    pub fn simple_expression(&mut self) -> Parsed<ExprId> {
        let operand = self.operation(1)?;
        Ok(self.value(operand))
    }

    /// An expression that may yet turn out to be a type, a routine or a property.
    pub fn operand(&mut self) -> Parsed<Operand> {
        let was_value = std::mem::replace(&mut self.cx.in_value, true);
        let operand = self.operation(0);
        self.cx.in_value = was_value;
        operand
    }

    /// A statement starts with a designator; no operator may follow it.
    pub fn statement_head(&mut self) -> Parsed<Operand> {
        if self.at_identifier() { self.factor() } else { self.operand() }
    }

    /// The operator here, and how many tokens it takes.
    fn binary_key(&mut self) -> (Key, usize) {
        if !self.at(Key::Greater) {
            return (self.token.key, 1);
        }
        let next = self.peek(1);
        match next.key {
            Key::Equal if next.span.start == self.token.span.end => (Key::GreaterEqual, 2),
            Key::Greater if next.span.start == self.token.span.end => (Key::Shr, 2),
            _ => (Key::Greater, 1),
        }
    }

    /// operation = factor { operator operation }, over the operators that bind more tightly than `outer_level`.
    fn operation(&mut self, outer_level: u8) -> Parsed<Operand> {
        let mut left = self.nested(Self::factor)?;
        for count in 0..MAX_CHAIN {
            let (key, length) = self.binary_key();
            if precedence(key) <= outer_level {
                return Ok(left);
            }
            let span = self.token.span;
            let first = self.value(left);
            for _ in 0..length {
                self.advance();
            }
            // The `and` in `A is T and B` cannot belong to the type, so it takes the outcome of the test.
            let right = self.operation(if key == Key::Is { precedence(Key::Power) } else { precedence(key) })?;
            left = Operand::Value(match key {
                Key::Is | Key::As => self.class_operation(key, first, right, span),
                _ => {
                    let second = self.right_operand(first, right);
                    let result = self.binary(key, first, second, span);
                    // Keeping each partial sum of a long text would take quadratic memory.
                    if count > 0 && result != first && matches!(self.program.constant(result), Some(Constant::Text(_)))
                    {
                        self.program.exprs[first].kind = ExprKind::Constant(Constant::Integer(0));
                    }
                    result
                }
            });
        }
        Err(self.error(self.token.span, format!("this expression has more than {MAX_CHAIN} operators in a row")))
    }

    /// A routine compared with a procedural value is not called, and the overload that fits is taken.
    fn right_operand(&mut self, left: ExprId, right: Operand) -> ExprId {
        match (&right, self.kind_of(left)) {
            (Operand::Routines(callee), TypeKind::Procedure(..))
                if self.routine_for(callee, self.type_of(left)).is_some() =>
            {
                self.convert_operand(right, self.type_of(left))
            }
            _ => self.value(right),
        }
    }

    fn factor(&mut self) -> Parsed<Operand> {
        let (key, span) = (self.token.key, self.token.span);
        let operand = match key {
            _ if self.at_identifier() => self.name_operand(false)?,
            _ if self.token.class == TokenClass::Literal => {
                let literal = self.literal();
                self.check_literal_length(literal);
                Operand::Value(literal)
            }
            Key::Minus if self.at_negative_receiver() => {
                self.advance();
                let magnitude = self.literal();
                Operand::Value(self.unary(key, magnitude, span))
            }
            Key::Not | Key::Minus | Key::Plus => {
                self.advance();
                let operand = if key == Key::Not { self.nested(Self::factor)? } else { self.operation(3)? };
                let value = self.value(operand);
                return Ok(Operand::Value(self.unary(key, value, span)));
            }
            Key::At => return self.address(),
            Key::OpenParen => {
                self.advance();
                let inner = self.operand()?;
                self.expect(Key::CloseParen)?;
                if matches!(inner, Operand::Property(_)) { Operand::Value(self.value(inner)) } else { inner }
            }
            Key::OpenBracket => return self.brackets().map(Operand::Value),
            Key::Nil => {
                self.advance();
                Operand::Value(self.ordinal_constant(0, TypeId::NIL, span))
            }
            Key::Inherited => self.inherited()?,
            Key::String | Key::File => Operand::Type(self.type_denoter(None)?, span),
            Key::Caret if self.peek(1).class == TokenClass::Identifier && self.peek(1).span.end == span.end + 1 => {
                self.advance();
                let letter = self.any_word();
                let code = self.text(letter.name).as_bytes()[0].to_ascii_uppercase() ^ 0x40;
                Operand::Value(self.ordinal_constant(i128::from(code), TypeId::CHAR, span))
            }
            _ => return Err(self.expected("an expression")),
        };
        self.selectors(operand)
    }

    /// In `-2.Method` the sign belongs to the integer, although in `-1.5.Method` it does not.
    fn at_negative_receiver(&mut self) -> bool {
        let number = self.peek(1);
        number.class == TokenClass::Literal
            && matches!(self.literals[number.name.0 as usize], Constant::Integer(_))
            && self.peek(2).key == Key::Dot
    }

    pub fn check_literal_length(&self, value: ExprId) {
        if self.type_of(value) == TypeId::TEXT_LITERAL
            && !self.has(Flag::LongStrings)
            && !self.cx.is_unevaluated
            && self.constant_length(value) > Some(255)
        {
            self.report(self.span_of(value), "a string of more than 255 characters needs `{$H+}`");
        }
    }

    fn literal(&mut self) -> ExprId {
        let (constant, span) = (self.literals[self.token.name.0 as usize].clone(), self.token.span);
        self.advance();
        match constant {
            Constant::Integer(value) => self.integer_constant(value, span),
            Constant::Real(value) => {
                self.note_exact_currency(value, span);
                let ty = match (self.has(Flag::DoubleConstants), f64::from(value as f32) == value) {
                    (false, true) => TypeId::SINGLE,
                    (true, true) => TypeId::DOUBLE,
                    _ => TypeId::EXTENDED,
                };
                self.constant(constant, ty, span)
            }
            Constant::Text(text) if text.len() == 1 => self.ordinal_constant(i128::from(text[0]), TypeId::CHAR, span),
            Constant::WideText(text) if text.len() == 1 => {
                self.ordinal_constant(i128::from(text[0]), TypeId::WIDE_CHAR, span)
            }
            Constant::WideText(_) => self.constant(constant, TypeId::WIDE_TEXT_LITERAL, span),
            _ => self.constant(constant, TypeId::TEXT_LITERAL, span),
        }
    }

    /// brackets = "[" [ item { "," item } ] "]", item = expression [ ".." expression ]
    ///
    /// Only its use tells whether this is a set or an array.
    fn brackets(&mut self) -> Parsed<ExprId> {
        let start = self.token.span;
        self.advance();
        let mut items = Vec::new();
        if !self.at(Key::CloseBracket) {
            items = self.list(|this| {
                let first = match this.operand()? {
                    Operand::Routines(callee)
                        if this.has(Flag::ClassicProcedures)
                            && !callee.is_addressed
                            && this.result_of_bare_call(&callee).is_none() =>
                    {
                        this.routine_address(&callee, false)
                    }
                    Operand::Routines(callee) => {
                        let value = this.value(Operand::Routines(callee.clone()));
                        this.bracketed_routines.insert(value, callee);
                        value
                    }
                    operand => this.value(operand),
                };
                Ok((first, if this.eat(Key::Range) { Some(this.expression()?) } else { None }))
            })?;
        }
        self.expect(Key::CloseBracket)?;
        Ok(self.expr(ExprKind::SetOf(items), TypeId::BRACKETS, self.since(start)))
    }

    /// address = "@" factor
    fn address(&mut self) -> Parsed<Operand> {
        let span = self.token.span;
        self.advance();
        if let Some(label) = self.label_here() {
            self.advance();
            self.note_label_address(label, span);
            return Ok(Operand::Value(self.expr(ExprKind::Label(label), TypeId::POINTER, span)));
        }
        let operand = self.nested(Self::factor);
        // `@Routine^` is `(@Routine)^`.
        if let Ok(Operand::Value(place)) = operand
            && let ExprKind::Dereference(pointer) = self.program.exprs[place].kind
            && matches!(self.program.exprs[pointer].kind, ExprKind::Routine { .. })
        {
            return operand;
        }
        Ok(self.take_address(operand?, span))
    }

    pub fn take_address(&mut self, operand: Operand, span: Span) -> Operand {
        let place = match operand {
            Operand::Routines(callee) if !callee.is_addressed => {
                return Operand::Routines(Box::new(Callee { is_addressed: true, ..*callee }));
            }
            operand => self.value(operand),
        };
        let ty = self.type_of(place);
        if self.has(Flag::ClassicProcedures) && matches!(self.kind(ty), TypeKind::Procedure(..)) {
            return Operand::Value(self.retype(place, TypeId::POINTER));
        }
        let pointer =
            if self.has(Flag::TypedAddress) && ty != TypeId::UNTYPED { self.pointer_to(ty) } else { TypeId::POINTER };
        Operand::Value(self.place_address(place, pointer, span))
    }

    /// arguments = [ operand { "," operand } ] closing
    pub fn arguments(&mut self, closing: Key) -> Parsed<Vec<Operand>> {
        if self.eat(closing) {
            return Ok(Vec::new());
        }
        let arguments = self.list(Self::argument)?;
        self.expect(closing)?;
        Ok(arguments)
    }

    /// An argument or the right side of an assignment. It stays a routine or a type only if it could be passed as one.
    pub fn argument(&mut self) -> Parsed<Operand> {
        Ok(match self.operand()? {
            Operand::Routines(callee) if callee.is_addressed || self.has(Flag::ClassicProcedures) => {
                Operand::Routines(callee)
            }
            operand @ Operand::Type(..) => operand,
            operand => Operand::Value(self.value(operand)),
        })
    }

    pub fn condition(&mut self) -> Parsed<ExprId> {
        let value = self.expression()?;
        Ok(self.convert(value, TypeId::BOOLEAN))
    }

    pub fn require_integer(&mut self, value: ExprId) -> ExprId {
        let value = self.computed(value);
        match self.kind_of(value) {
            TypeKind::Ordinal(Ordinal { class: OrdinalClass::Integer, .. }) | TypeKind::Error => value,
            TypeKind::Variant { .. } | TypeKind::Structure(_) => self.convert(value, TypeId::INT64),
            _ => self.mismatch(value, "an integer"),
        }
    }

    /// What an operand means to an operator: Borland's modes call a procedural value, and a member of the enumeration
    /// being declared is a number.
    pub fn computed(&mut self, value: ExprId) -> ExprId {
        match self.kind_of(value) {
            TypeKind::Procedure(..) if self.implicit_call_result(value).is_some() => {
                self.indirect_call(value, Vec::new())
            }
            TypeKind::Ordinal(ordinal) if Some(ordinal.class) == self.cx.open_enumeration => {
                self.cast(value, TypeId::INT64, self.span_of(value))
            }
            _ => value,
        }
    }
}
