//! Statements, and the ways out of them.

use super::*;

#[derive(Default)]
pub(super) struct Flow {
    /// The statements around the current one that a jump has to know about, outermost first.
    pub scopes: Vec<Scope>,
    pub labels: Map<LabelId, BlockId>,
    pub exit: Option<BlockId>,
    /// The routine's outermost handler, and where each call of `SetJmp` comes back.
    pub cleanup: Option<BlockId>,
    pub jump_sites: Vec<BlockId>,
    /// In a constructor of an object, the flag that `Fail` clears.
    pub succeeded: Option<Value>,
    /// In a `safecall` routine, the slot of the code that it returns.
    pub result_code: Option<Value>,
    /// The variable of each `on`, and the source in which it can be seen.
    pub caught: Map<VariableId, Span>,
}

pub(super) enum Scope {
    Loop { again: BlockId, done: BlockId },
    Protected(exceptions::Protection),
}

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, statement: StmtId) {
        let Stmt { kind, span } = &self.program.stmts[statement];
        self.ir.loc = (*span).into();
        let mark = self.temporaries.mark();
        match *kind {
            StmtKind::Block(ref statements) => {
                for &statement in statements {
                    self.statement(statement);
                }
            }
            StmtKind::Evaluate(expr) => self.discard(expr),
            StmtKind::Assign { target, value } => self.assign(target, value),
            StmtKind::Bind { variable, place } => self.bind(variable, place),
            StmtKind::If { condition, then, otherwise } => self.if_statement(condition, then, otherwise),
            StmtKind::While { condition, body } => self.while_loop(condition, body),
            StmtKind::Repeat { body, until } => self.repeat_loop(body, until),
            StmtKind::For { counter, first, last, downward, body } => {
                self.for_loop(counter, [first, last], downward, body)
            }
            StmtKind::Case { selector, ref arms, otherwise } => self.case_statement(selector, arms, otherwise),
            StmtKind::Label(label) => {
                let block = self.label(label);
                self.ir.continue_in(block);
            }
            StmtKind::Goto(label) => {
                let block = self.label(label);
                self.ir.jump(block);
            }
            StmtKind::Break | StmtKind::Continue => self.leave_loop(matches!(kind, StmtKind::Break)),
            StmtKind::Exit => self.exit(),
            StmtKind::Fail => self.fail(),
            StmtKind::Raise { exception, address, .. } => self.raise(exception, address),
            StmtKind::Reraise => self.reraise(),
            StmtKind::TryFinally { body, cleanup } => self.try_finally(body, cleanup),
            StmtKind::TryExcept { body, ref handlers, otherwise } => self.try_except(body, handlers, otherwise),
        }
        self.release_temporaries(mark);
    }

    fn bind(&mut self, variable: VariableId, place: ExprId) {
        let must_last = std::mem::replace(&mut self.temporaries.must_last, true);
        let values = self.argument(place, self.program.variables[variable].ty, Passing::Var);
        self.temporaries.must_last = must_last;
        let cell = self.cell(variable);
        for (index, value) in values.into_iter().enumerate() {
            self.store(cell.plus(8 * index as i64), value);
        }
    }

    fn if_statement(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>) {
        // What a constant condition rules out is not reached, unless a label may lead into it.
        if let Some(value) = self.program.integer(condition)
            && self.program.labels.is_empty()
        {
            if let Some(taken) = if value == 0 { otherwise } else { Some(then) } {
                self.statement(taken);
            }
            return;
        }
        let (holds, done) = (self.ir.block(), self.ir.block());
        let fails = if otherwise.is_some() { self.ir.block() } else { done };
        self.branch(condition, holds, fails);
        self.ir.switch_to(holds);
        self.statement(then);
        if let Some(otherwise) = otherwise {
            self.ir.jump(done);
            self.ir.switch_to(fails);
            self.statement(otherwise);
        }
        self.ir.continue_in(done);
    }

    /// Lowers the body at `start` and goes on where `continue` leads.
    fn loop_body(&mut self, start: BlockId, body: StmtId, done: BlockId) {
        let (again, loc) = (self.ir.block(), self.ir.loc);
        self.ir.continue_in(start);
        self.flow.scopes.push(Scope::Loop { again, done });
        self.statement(body);
        self.flow.scopes.pop();
        self.ir.loc = loc;
        self.ir.continue_in(again);
    }

    /// A condition that calls nothing is tested again at the bottom, which saves a jump on every round.
    fn while_loop(&mut self, condition: ExprId, body: StmtId) {
        let (test, start, done) = (self.ir.block(), self.ir.block(), self.ir.block());
        self.ir.continue_in(test);
        self.branch(condition, start, done);
        self.loop_body(start, body, done);
        self.wait_if_idle(condition, body);
        if self.context.session.options.opt_level == 0 || self.has_effects(condition) {
            self.ir.jump(test);
        } else {
            self.branch(condition, start, done);
        }
        self.ir.switch_to(done);
    }

    /// A loop that does nothing can only be waiting for another thread, so it must look at memory again.
    fn wait_if_idle(&mut self, condition: ExprId, body: StmtId) {
        if matches!(&self.program.stmts[body].kind, StmtKind::Block(inner) if inner.is_empty())
            && !self.has_effects(condition)
        {
            self.ir.machine(ir::MachineOp::Fence, &[], Type::Void);
        }
    }

    fn repeat_loop(&mut self, body: StmtId, until: ExprId) {
        let (start, done) = (self.ir.block(), self.ir.block());
        self.loop_body(start, body, done);
        self.wait_if_idle(until, body);
        self.ir.loc = self.program.exprs[until].span.into();
        self.branch(until, done, start);
        self.ir.switch_to(done);
    }

    /// The counter never passes its limit, so it cannot wrap and keeps that value afterwards.
    fn for_loop(&mut self, counter: ExprId, [first, last]: [ExprId; 2], downward: bool, body: StmtId) {
        let (ty, mark) = (self.program.type_of(counter), self.temporaries.mark());
        let (first, last) = (self.scalar(first), self.scalar(last));
        self.release_temporaries(mark);
        let scalar = self.ir.ty(last);
        // In a slot, since a `goto` may enter the loop.
        let limit = Place::at(self.ir.slot(scalar.bytes(), scalar.bytes() as u32));
        let is_constant = self.ir.function.as_constant(last).is_some();
        if !is_constant {
            self.store(limit, last);
        }
        let (before, reaches) = if self.program.is_signed(ty) {
            (Cond::SignedLt, Cond::SignedLe)
        } else {
            (Cond::UnsignedLt, Cond::UnsignedLe)
        };
        let direct = |condition: Cond| if downward { condition.swapped() } else { condition };
        let runs = self.ir.compare(direct(reaches), first, last);
        let done = self.skip_unless(runs);
        let place = self.place(counter, Usage::Write);
        self.store(place, first);
        let (start, step) = (self.ir.block(), self.ir.block());
        self.loop_body(start, body, done);
        let place = self.place(counter, Usage::Write);
        let (current, last) = (self.read(place, ty), if is_constant { last } else { self.load(limit, scalar) });
        let goes_on = self.ir.compare(direct(before), current, last);
        self.ir.branch(goes_on, step, done);
        self.ir.switch_to(step);
        let next = self.ir.binary_constant(BinaryOp::Add, current, if downward { -1 } else { 1 });
        self.store(place, next);
        self.ir.jump(start);
        self.ir.switch_to(done);
    }

    fn case_statement(&mut self, selector: ExprId, arms: &[CaseArm], otherwise: Option<StmtId>) {
        let mark = self.temporaries.mark();
        let value = self.scalar(selector);
        self.release_temporaries(mark);
        let (default, done) = (self.ir.block(), self.ir.block());
        let blocks: Vec<BlockId> = arms.iter().map(|_| self.ir.block()).collect();
        let bits = self.ir.ty(value).bits();
        let least = if self.program.is_signed(self.program.type_of(selector)) { -(1i128 << (bits - 1)) } else { 0 };
        let mut ranges = Vec::new();
        for (arm, &block) in arms.iter().zip(&blocks) {
            for &(low, high) in &arm.ranges {
                let (low, high) = (low.max(least), high.min(least + (1i128 << bits) - 1));
                if low <= high {
                    ranges.push((low as u64, high as u64, block));
                }
            }
        }
        self.ir.switch(value, &ranges, default);
        for (arm, &block) in arms.iter().zip(&blocks) {
            self.ir.switch_to(block);
            self.statement(arm.body);
            self.ir.jump(done);
        }
        self.ir.switch_to(default);
        if let Some(otherwise) = otherwise {
            self.statement(otherwise);
        }
        self.ir.continue_in(done);
    }

    fn label(&mut self, label: LabelId) -> BlockId {
        let ir = &mut self.ir;
        *self.flow.labels.get_or_insert_with(label, || ir.block())
    }

    fn leave_loop(&mut self, is_break: bool) {
        let innermost = self.flow.scopes.iter().enumerate().rev().find_map(|(depth, scope)| match *scope {
            Scope::Loop { again, done } => Some((depth, if is_break { done } else { again })),
            Scope::Protected(_) => None,
        });
        let (depth, target) = innermost.expect("the checker found the loop");
        self.jump_out(depth, target);
    }

    fn exit(&mut self) {
        self.jump_out(0, self.flow.exit.expect("a statement is in a routine"));
    }

    fn fail(&mut self) {
        let body = self.routine.map(|routine| &self.program.routines[routine].definition);
        if let Some(flag) = self.flow.succeeded {
            let failed = self.ir.bool(false);
            self.ir.store(flag, 0, failed);
        } else if let Some(Definition::Body(body)) = body
            && let Some(receiver) = body.receiver
        {
            let cell = self.cell(receiver);
            self.zero(cell, TypeId::POINTER);
        }
        self.exit();
    }
}
