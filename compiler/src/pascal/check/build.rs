//! Makes nodes of the typed tree, and answers the commonest questions about them.

use super::*;

impl Checker<'_> {
    pub fn expr(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span, checks: self.switches.checks() })
    }

    /// For what the checker itself adds, or a cast: never range- or overflow-checked.
    pub fn unchecked(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span, checks: Checks::default() })
    }

    pub fn error_expr(&mut self, span: Span) -> ExprId {
        self.expr(ExprKind::Error, TypeId::ERROR, span)
    }

    pub fn constant(&mut self, constant: Constant, ty: TypeId, span: Span) -> ExprId {
        self.expr(ExprKind::Constant(constant), ty, span)
    }

    pub fn ordinal_constant(&mut self, value: i128, ty: TypeId, span: Span) -> ExprId {
        self.constant(Constant::Integer(value), ty, span)
    }

    /// An integer with the smallest type that holds it.
    pub fn integer_constant(&mut self, value: i128, span: Span) -> ExprId {
        match self.smallest_integer(value, value) {
            Some(ty) => self.ordinal_constant(value, ty, span),
            None => self.wrong(span, "this constant does not fit in 64 bits"),
        }
    }

    pub fn boolean_constant(&mut self, value: bool, span: Span) -> ExprId {
        self.ordinal_constant(i128::from(value), TypeId::BOOLEAN, span)
    }

    pub fn text_constant(&mut self, text: &[u8], span: Span) -> ExprId {
        self.constant(Constant::Text(text.into()), TypeId::TEXT_LITERAL, span)
    }

    /// The first of ShortInt, Byte, SmallInt, ... QWord that holds the range.
    pub fn smallest_integer(&self, low: i128, high: i128) -> Option<TypeId> {
        (TypeId::SHORT_INT.0..=TypeId::QWORD.0)
            .map(TypeId)
            .find(|&ty| self.program.bounds(ty).is_some_and(|bounds| bounds.0 <= low && high <= bounds.1))
    }

    pub fn variable_expr(&mut self, variable: VariableId, span: Span) -> ExprId {
        self.note_use(variable);
        self.expr(ExprKind::Variable(variable), self.program.variables[variable].ty, span)
    }

    pub fn note_use(&mut self, variable: VariableId) {
        let routine = self.routine();
        let variable = &mut self.program.variables[variable];
        variable.captured |= variable.routine.is_some() && variable.routine != routine;
    }

    pub fn converted(&mut self, conversion: Conversion, operand: ExprId, ty: TypeId) -> ExprId {
        self.unchecked(ExprKind::Convert(conversion, operand), ty, self.span_of(operand))
    }

    /// The same bytes under another type.
    pub fn retype(&mut self, operand: ExprId, ty: TypeId) -> ExprId {
        if self.type_of(operand) == ty {
            return operand;
        }
        self.converted(Conversion::Reinterpret, operand, ty)
    }

    pub fn address_of(&mut self, place: ExprId, ty: TypeId) -> ExprId {
        self.unchecked(ExprKind::AddressOf(place), ty, self.span_of(place))
    }

    pub fn stmt(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.program.stmts.push(Stmt { kind, span })
    }

    pub fn block(&mut self, statements: Vec<StmtId>, span: Span) -> StmtId {
        if statements.len() == 1 { statements[0] } else { self.stmt(StmtKind::Block(statements), span) }
    }

    pub fn evaluate(&mut self, value: ExprId) -> StmtId {
        self.stmt(StmtKind::Evaluate(value), self.span_of(value))
    }

    /// Converts the value; the target must be known to be assignable.
    pub fn assign(&mut self, target: ExprId, value: ExprId) -> StmtId {
        let value = self.convert(value, self.type_of(target));
        self.stmt(StmtKind::Assign { target, value }, self.span_of(target))
    }

    pub fn if_then(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>) -> StmtId {
        self.stmt(StmtKind::If { condition, then, otherwise }, self.span_of(condition))
    }

    pub fn sequence(&mut self, statements: Vec<StmtId>, value: ExprId) -> ExprId {
        if statements.is_empty() {
            return value;
        }
        let span = self.span_of(value);
        let block = self.block(statements, span);
        self.unchecked(ExprKind::Sequence(block, value), self.type_of(value), span)
    }

    /// The same value, which is not a place.
    pub fn as_value(&mut self, value: ExprId) -> ExprId {
        let (span, ty) = (self.span_of(value), self.type_of(value));
        let nothing = self.stmt(StmtKind::Block(Vec::new()), span);
        self.unchecked(ExprKind::Sequence(nothing, value), ty, span)
    }

    /// Statements in the place of a procedure call.
    pub fn effects(&mut self, statements: Vec<StmtId>, span: Span) -> ExprId {
        let block = self.block(statements, span);
        let nothing = self.unchecked(ExprKind::Zero, TypeId::VOID, span);
        self.unchecked(ExprKind::Sequence(block, nothing), TypeId::VOID, span)
    }

    pub fn add_variable(&mut self, name: Name, ty: TypeId, storage: Storage, span: Span) -> VariableId {
        let is_static = matches!(storage, Storage::Global | Storage::Thread | Storage::External(_));
        if storage == Storage::Thread {
            self.refuse_relocatable(ty, "a thread variable", span);
        }
        let routine = if is_static { None } else { self.routine() };
        let variable = Variable { name, ty, span, storage, routine, initial: None, captured: false, read_only: false };
        let variable = self.program.variables.push(variable);
        let least = if is_static { self.switches.static_alignment } else { self.switches.local_alignment };
        if least > 1 && name != Key::None.name() && (is_static || storage == Storage::Local) {
            self.program.least_alignments.insert(variable, u32::from(least));
        }
        match (storage, self.cx.bodies.last_mut()) {
            (Storage::Local | Storage::Reference, Some(body)) => body.locals.push(variable),
            (Storage::Global | Storage::Thread, _) if !self.cx.place.is_template => {
                self.program.units[self.cx.unit].variables.push(variable);
            }
            _ => {}
        }
        variable
    }

    /// A new local variable.
    pub fn temporary(&mut self, ty: TypeId) -> ExprId {
        let variable = self.add_variable(Key::None.name(), ty, Storage::Local, self.last_span);
        self.variable_expr(variable, self.last_span)
    }

    /// Evaluates a value once, in `prelude`, and returns an expression that can be used many times.
    pub fn stable_value(&mut self, value: ExprId, prelude: &mut Vec<StmtId>) -> ExprId {
        if self.program.constant(value).is_some() || self.is_wrong(value) {
            return value;
        }
        let temporary = self.temporary(self.type_of(value));
        prelude.push(self.assign(temporary, value));
        temporary
    }

    /// Calls a routine from either section of System, as the source would.
    pub fn call_system(&mut self, name: &str, arguments: &[ExprId], span: Span) -> ExprId {
        self.call_in_unit(UnitId::SYSTEM, name, arguments, span)
    }

    pub fn call_in_unit(&mut self, unit: UnitId, name: &str, arguments: &[ExprId], span: Span) -> ExprId {
        let Unit { name: unit, scope, .. } = self.program.units[unit];
        let Some(Meaning::Routines(first)) = self.program.find(scope, &name.to_ascii_lowercase()) else {
            return self.wrong(span, format!("this needs `{}.{name}`, which is not supported", self.text(unit)));
        };
        let callee = Callee::new(self.program.overloads(first).collect(), Subject::None, span);
        self.call(callee, arguments.iter().map(|&argument| Operand::Value(argument)).collect())
    }

    /// A type that System declares, by its lower-case name.
    pub fn system_type(&self, name: &str) -> TypeId {
        match self.program.find_in_system(name) {
            Some(Meaning::Type(ty)) => ty,
            _ => TypeId::ERROR,
        }
    }

    pub fn type_of(&self, expr: ExprId) -> TypeId {
        self.program.exprs[expr].ty
    }

    pub fn span_of(&self, expr: ExprId) -> Span {
        self.program.exprs[expr].span
    }

    pub fn kind(&self, ty: TypeId) -> TypeKind {
        self.program.types[ty].kind
    }

    pub fn kind_of(&self, expr: ExprId) -> TypeKind {
        self.kind(self.type_of(expr))
    }

    /// True of a generic's placeholders too.
    pub fn is_error(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Error)
    }

    pub fn is_wrong(&self, expr: ExprId) -> bool {
        self.is_error(self.type_of(expr))
    }

    /// The routine whose body is being checked.
    pub fn routine(&self) -> Option<RoutineId> {
        self.cx.bodies.last().map(|body| body.routine)
    }

    /// What `string` means here.
    pub fn default_string(&self) -> TypeId {
        match (self.has(Flag::LongStrings), self.has(Flag::UnicodeStrings)) {
            (false, _) => TypeId::SHORT_STRING,
            (true, false) => TypeId::ANSI_STRING,
            (true, true) => TypeId::UNICODE_STRING,
        }
    }
}
