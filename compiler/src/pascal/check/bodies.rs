//! The body of a routine: its variables, its labels, and putting off its checking until it is needed.

use super::*;
use crate::pascal::scan::{BodyExtent, Lexer};

/// A body that has been skipped.
pub struct Deferred {
    place: Environment,
    start: BodyStart,
    result_name: Option<Ident>,
}

#[derive(Clone)]
enum BodyStart {
    Token(usize),
    /// It has not even been scanned.
    Text(Lexer, Switches, Rc<Map<Name, Define>>),
}

pub struct BodyState {
    pub routine: RoutineId,
    pub receiver: Option<VariableId>,
    pub result: Option<VariableId>,
    pub parameters: Vec<VariableId>,
    pub locals: Vec<VariableId>,
    /// Its declarations are over.
    pub has_begun: bool,
    pub has_try: bool,
    nested: Vec<RoutineId>,
    pub loop_depth: u32,
    pub handler_depth: u32,
    /// How many `finally` parts are open.
    pub cleanup_depth: u32,
    /// Numbers the innermost part of a `try`, or is 0.
    pub region: u32,
    /// Of the `for` loops that are open.
    pub counters: Vec<VariableId>,
    pub jumps: Vec<Jump>,
    /// The labels placed here.
    pub labels: Vec<LabelId>,
}

pub struct Jump {
    pub label: LabelId,
    /// Of a `goto`; `None` where only the label's address is taken.
    pub region: Option<u32>,
    pub span: Span,
}

pub struct LabelState {
    /// The region in which it has been placed.
    pub region: Option<u32>,
    /// How many routines were open where it was declared.
    pub depth: usize,
    /// The `Jmp_Buf` by which other routines reach it.
    buffer: Option<VariableId>,
}

impl Checker<'_> {
    /// Makes sure that a routine's `definition` is no longer `Deferred`. Mistakes are reported to the session.
    pub fn check_body(&mut self, routine: RoutineId) {
        self.check_deferred(routine);
        self.finish_instances();
    }

    pub fn check_deferred(&mut self, routine: RoutineId) {
        if !matches!(self.program.routines[routine].definition, Definition::Deferred) {
            return;
        }
        let Some(&Deferred { ref place, ref start, result_name }) = self.deferred.get(&routine) else { return };
        let place = place.clone();
        let position = match start.clone() {
            BodyStart::Token(position) => position,
            BodyStart::Text(lexer, switches, defines) => {
                // The unit has been read to its end, so its scanner is free.
                let stream =
                    if place.unit == self.cx.unit { &mut self.stream } else { &mut self.units[place.unit].stream };
                (stream.inputs, stream.switches, stream.defines) = (vec![lexer], switches, defines);
                stream.tokens.len()
            }
        };
        let _ = self.elsewhere(place, position, |this| this.routine_body(routine, result_name));
    }

    /// Called at the start of a body: checks it, or notes where it is and skips it.
    pub fn define_routine(&mut self, routine: RoutineId, result_name: Option<Ident>) -> Parsed<()> {
        self.program.routines[routine].definition = Definition::Deferred;
        let is_lazy = self.program.units[self.cx.unit].is_embedded;
        let is_replay = self.cx.replaying.is_some() || self.cx.replaying_routine.is_some();
        if let Some(outer) = self.cx.bodies.last_mut() {
            outer.nested.push(routine);
        } else if is_lazy || is_replay {
            let start = if is_replay { BodyStart::Token(self.stream.position) } else { self.skip_body()? };
            self.deferred.insert(routine, Deferred { place: self.cx.place.clone(), start, result_name });
            if !is_lazy && !self.cx.place.is_template {
                self.generics.unchecked_bodies.push((routine, self.cx.instance_depth));
            }
            return Ok(());
        }
        self.routine_body(routine, result_name)?;
        self.expect(Key::Semicolon)
    }

    fn skip_body(&mut self) -> Parsed<BodyStart> {
        let mut start = BodyStart::Token(self.stream.position);
        if let Some(lexer) = self.skip_body_text() {
            start = BodyStart::Text(lexer, self.stream.switches, Rc::clone(&self.stream.defines));
        } else {
            let mut extent = BodyExtent::START;
            while !extent.ends_with(self.token.key) {
                if self.token.class == TokenClass::End {
                    return Err(self.expected("`end`"));
                }
                self.advance();
            }
        }
        self.advance();
        self.expect(Key::Semicolon).map(|()| start)
    }

    /// The quick way, which makes no tokens. A generic needs them. No macro of pinion's own units holds an `end`.
    fn skip_body_text(&mut self) -> Option<Lexer> {
        let stream = &mut self.stream;
        let is_scanner_here = stream.tokens.len() == stream.position + 1;
        if !is_scanner_here || self.cx.place.is_template {
            return None;
        }
        stream.inputs.last_mut()?.skip_body(&stream.switches)
    }

    fn open_body(&mut self, routine: RoutineId) {
        self.cx.bodies.push(BodyState {
            routine,
            receiver: None,
            result: None,
            parameters: Vec::new(),
            locals: Vec::new(),
            has_begun: false,
            has_try: false,
            nested: Vec::new(),
            loop_depth: 0,
            handler_depth: 0,
            cleanup_depth: 0,
            region: 0,
            counters: Vec::new(),
            jumps: Vec::new(),
            labels: Vec::new(),
        });
    }

    /// What a `goto` out of a routine passes to `LongJmp`. It belongs to the routine that declared the label.
    pub fn jump_buffer(&mut self, label: LabelId, span: Span) -> ExprId {
        let LabelState { depth, buffer, .. } = self.labels[label];
        let buffer = buffer.unwrap_or_else(|| {
            let inner = self.cx.bodies.split_off(depth.min(self.cx.bodies.len()));
            let storage = if depth == 0 { Storage::Global } else { Storage::Local };
            let variable = self.add_variable(Key::None.name(), self.system_type("jmp_buf"), storage, span);
            self.cx.bodies.extend(inner);
            variable
        });
        self.labels[label].buffer = Some(buffer);
        self.variable_expr(buffer, span)
    }

    /// Has a body begin with `if SetJmp(buffer) <> 0 then goto label`, for each label that other routines go to.
    fn await_long_jumps(&mut self, body: StmtId) -> StmtId {
        let (mut statements, span) = (Vec::new(), self.program.stmts[body].span);
        for label in std::mem::take(&mut self.body().labels) {
            if self.labels[label].buffer.is_some() {
                let (buffer, zero) = (self.jump_buffer(label, span), self.integer_constant(0, span));
                let value = self.call_system("SetJmp", &[buffer], span);
                let (has_jumped, jump) =
                    (self.binary(Key::NotEqual, value, zero, span), self.stmt(StmtKind::Goto(label), span));
                statements.push(self.if_then(has_jumped, jump, None));
            }
        }
        statements.push(body);
        self.block(statements, span)
    }

    fn close_body(&mut self, statement: Parsed<StmtId>) -> Parsed<()> {
        let statement = statement.map(|statement| self.await_long_jumps(statement));
        let Some(BodyState { routine, receiver, parameters, result, locals, nested, jumps, has_try, .. }) =
            self.cx.bodies.pop()
        else {
            return Ok(());
        };
        let body = Body { receiver, parameters, result, locals, nested, statement: statement? };
        self.program.routines[routine].definition = Definition::Body(Box::new(body));
        for jump in jumps {
            if has_try && self.program.labels[jump.label].is_nonlocal {
                self.report(jump.span, "`goto` cannot leave a routine when there is a `try` on the way");
            }
            self.check_jump(jump, routine);
        }
        Ok(())
    }

    fn check_jump(&mut self, jump: Jump, routine: RoutineId) {
        let LabelState { region, depth, .. } = self.labels[jump.label];
        let is_foreign =
            region.is_none() && depth <= self.cx.bodies.len() && self.program.labels[jump.label].is_nonlocal;
        match (region, self.cx.bodies.last_mut()) {
            (_, Some(outer)) if is_foreign => outer.jumps.push(Jump { region: Some(0), ..jump }),
            (_, None) if is_foreign => {}
            (None, _) => self.report(jump.span, "this label is never placed"),
            (Some(region), _)
                if jump.region.is_some_and(|it| it != region) && self.program.labels[jump.label].routine == routine =>
            {
                self.report(jump.span, "`goto` cannot enter or leave a `try`");
            }
            _ => {}
        }
    }

    /// body = declarations compound
    fn routine_body(&mut self, routine: RoutineId, result_name: Option<Ident>) -> Parsed<()> {
        self.scoped(|this| {
            let scope = this.add_scope();
            this.cx.place.frames.push(Frame::Scope(scope));
            (this.cx.place.scope, this.cx.place.visibility) = (scope, Visibility::Public);
            this.open_body(routine);
            this.declare_receiver(routine);
            this.declare_result(routine, result_name);
            this.body().parameters = this.declare_parameters(routine);
            let statement = this.declarations().and_then(|()| this.main_block());
            this.close_body(statement)
        })
    }

    fn main_block(&mut self) -> Parsed<StmtId> {
        if self.at(Key::Begin) || self.at(Key::Asm) {
            self.statement()
        } else {
            Err(self.expected("a declaration or `begin`"))
        }
    }

    /// The statements of the main program, or of an `initialization` or `finalization` section, as a procedure.
    pub fn section_body(&mut self, name: &'static str) -> Parsed<RoutineId> {
        let signature = Signature {
            parameters: Vec::new(),
            result: TypeId::VOID,
            convention: Convention::Register,
            is_variadic: false,
        };
        let routine = self.program.routines.push(Routine {
            name: self.program.names.intern_static(name),
            span: self.last_span,
            kind: RoutineKind::Plain,
            signature: self.program.signatures.push(signature),
            unit: self.cx.unit,
            owner: None,
            parent: None,
            visibility: Visibility::Private,
            next_overload: None,
            slot: None,
            message: None,
            flags: RoutineFlags::default(),
            definition: Definition::Forward,
        });
        self.open_body(routine);
        let statement = self.statement_list();
        self.close_body(statement).map(|()| routine)
    }

    fn declare_implicit(&mut self, key: Key, variable: VariableId) {
        let span = self.program.variables[variable].span;
        self.declare(Ident { name: key.name(), spelling: key.name(), span }, Meaning::Variable(variable));
    }

    fn declare_receiver(&mut self, routine: RoutineId) {
        let Routine { kind, span, owner: Some(owner), .. } = self.program.routines[routine] else { return };
        let instance = self.self_type(owner);
        let (ty, passing) = match kind {
            RoutineKind::Plain | RoutineKind::Static => return,
            RoutineKind::ClassMethod => (self.class_reference_to(instance), Passing::Value),
            _ if self.is_instance_pointer(instance) => (instance, Passing::Value),
            _ => (instance, Passing::Var),
        };
        let variable = self.add_variable(Key::SelfWord.name(), ty, Storage::Parameter(passing), span);
        self.declare_implicit(Key::SelfWord, variable);
        self.body().receiver = Some(variable);
    }

    fn declare_result(&mut self, routine: RoutineId, result_name: Option<Ident>) {
        let Routine { name: spelling, span, .. } = self.program.routines[routine];
        let ty = self.program.signature(routine).result;
        if ty == TypeId::VOID {
            return;
        }
        let variable = self.add_variable(spelling, ty, Storage::Result, span);
        self.body().result = Some(variable);
        let ident = result_name.unwrap_or(Ident { name: self.fold(spelling), spelling, span });
        if ident.name != Key::Result.name() || !self.has(Flag::Result) {
            self.declare(ident, Meaning::Variable(variable));
        }
        if self.has(Flag::Result) {
            self.declare_implicit(Key::Result, variable);
        }
    }

    fn declare_parameters(&mut self, routine: RoutineId) -> Vec<VariableId> {
        let mut variables = Vec::new();
        for Parameter { name: spelling, ty, mode, span, .. } in self.program.signature(routine).parameters.clone() {
            let variable = self.add_variable(spelling, ty, Storage::Parameter(mode), span);
            self.program.variables[variable].read_only = matches!(mode, Passing::Const | Passing::ConstRef);
            let name = self.fold(spelling);
            self.declare(Ident { name, spelling, span }, Meaning::Variable(variable));
            variables.push(variable);
        }
        variables
    }

    /// Only statements may ask for this.
    pub fn body(&mut self) -> &mut BodyState {
        self.cx.bodies.last_mut().expect("statements are inside a body")
    }

    /// Self, in a method or a routine nested in one.
    pub fn receiver(&mut self, span: Span) -> Option<ExprId> {
        let variable = self.cx.bodies.first()?.receiver?;
        Some(self.variable_expr(variable, span))
    }

    /// Its routine is filled in when it is placed, because that of the main program does not exist yet.
    pub fn add_label(&mut self) -> LabelId {
        self.labels.push(LabelState { region: None, depth: self.cx.bodies.len(), buffer: None });
        self.program.labels.push(Label { routine: RoutineId(0), is_nonlocal: false })
    }
}
