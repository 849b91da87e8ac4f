//! Finds the variables that a routine reads before anything can have set them, and whether it sets its result.
//!
//! One walk in the order of execution. Whatever might set a variable counts as setting it, so every finding is real if the
//! read is ever reached. In a loop, a later write excuses a read unless the only way to the write is through that read:
//! `if i > 0 then Use(last); last := i` is sound, and `sum := sum + i` is not.

use crate::pascal::model::*;
use crate::pascal::scan::Key;
use crate::source::Span;
use crate::support::{Map, Set};

pub struct Unset {
    /// The first offending read of each variable.
    pub reads: Vec<(VariableId, Span)>,
    pub result: bool,
}

/// Fails for a generic's template, whose tree has holes.
pub fn analyse(program: &Program, body: &Body) -> Option<Unset> {
    let mut walk = Walk { program, state: State::default() };
    walk.branch(body.statement);
    let State { written, suspects, has_holes, has_labels, may_not_return, .. } = walk.state;
    let is_standing = |suspect: &Suspect| !suspect.is_excused && !has_labels;
    let reads = suspects.iter().filter(|entry| is_standing(entry.1)).map(|(&id, suspect)| (id, suspect.span)).collect();
    let is_unset = |result: VariableId| !written.contains(&result) && !program.variables[result].captured;
    (!has_holes).then_some(Unset { reads, result: body.result.is_some_and(is_unset) && !may_not_return })
}

struct Suspect {
    span: Span,
    /// The innermost branch around the read, and its index in `State::branches`.
    branch: (u32, usize),
    outermost_loop: Option<u32>,
    is_excused: bool,
}

#[derive(Default)]
struct State {
    written: Set<VariableId>,
    suspects: Map<VariableId, Suspect>,
    /// Numbers the enclosing pieces of code that may be skipped.
    branches: Vec<u32>,
    outermost_loop: Option<u32>,
    last_number: u32,
    has_holes: bool,
    has_labels: bool,
    may_not_return: bool,
}

struct Walk<'a> {
    program: &'a Program,
    state: State,
}

impl Walk<'_> {
    fn optional(&mut self, visit: impl FnOnce(&mut Self)) {
        self.state.last_number += 1;
        self.state.branches.push(self.state.last_number);
        visit(self);
        self.state.branches.pop();
    }

    fn branch(&mut self, statement: StmtId) {
        self.optional(|this| this.statement(statement));
    }

    fn branches(&mut self, statements: impl Iterator<Item = StmtId>) {
        statements.for_each(|statement| self.branch(statement));
    }

    fn repeated(&mut self, before: Option<ExprId>, body: StmtId, after: Option<ExprId>) {
        let outer = self.state.outermost_loop;
        self.state.last_number += 1;
        self.state.outermost_loop = outer.or(Some(self.state.last_number));
        self.read_all(before);
        self.branch(body);
        self.optional(|this| this.read_all(after));
        self.state.outermost_loop = outer;
    }

    fn statement(&mut self, statement: StmtId) {
        let program = self.program;
        match program.stmts[statement].kind {
            StmtKind::Block(ref statements) => statements.iter().for_each(|&inner| self.statement(inner)),
            StmtKind::Evaluate(value) => self.read(value),
            StmtKind::Assign { target, value } => {
                self.read(value);
                self.write(target);
            }
            StmtKind::Bind { place, .. } => self.write(place),
            StmtKind::If { condition, then, otherwise } => {
                self.read(condition);
                self.branches([then].into_iter().chain(otherwise));
            }
            StmtKind::While { condition, body } => self.repeated(Some(condition), body, None),
            StmtKind::Repeat { body, until } => self.repeated(None, body, Some(until)),
            StmtKind::For { counter, first, last, body, .. } => {
                self.read_all([first, last]);
                self.write(counter);
                self.repeated(None, body, None);
            }
            StmtKind::Case { selector, ref arms, otherwise } => {
                self.read(selector);
                self.branches(arms.iter().map(|arm| arm.body).chain(otherwise));
            }
            StmtKind::Raise { exception, address, frame } => {
                self.read_all([exception].into_iter().chain(address).chain(frame));
                self.state.may_not_return = true;
            }
            StmtKind::TryFinally { body, cleanup } => self.branches([body, cleanup].into_iter()),
            StmtKind::TryExcept { body, ref handlers, otherwise } => {
                handlers.iter().filter_map(|handler| handler.variable).for_each(|caught| self.write_variable(caught));
                self.branches([body].into_iter().chain(handlers.iter().map(|handler| handler.body)).chain(otherwise));
            }
            StmtKind::Label(_) => self.state.has_labels = true,
            StmtKind::Goto(_) | StmtKind::Reraise => self.state.may_not_return = true,
            StmtKind::Break | StmtKind::Continue | StmtKind::Exit | StmtKind::Fail => {}
        }
    }

    fn read_all(&mut self, values: impl IntoIterator<Item = ExprId>) {
        values.into_iter().for_each(|value| self.read(value));
    }

    fn read(&mut self, value: ExprId) {
        let expr = &self.program.exprs[value];
        match expr.kind {
            ExprKind::Error => self.state.has_holes = true,
            ExprKind::Variable(variable) => self.read_variable(variable, expr.span),
            ExprKind::AddressOf(place) | ExprKind::Convert(Conversion::OpenArray, place) => self.write(place),
            ExprKind::Slice { base, first, last } => {
                self.read_all([first, last]);
                self.write(base);
            }
            ExprKind::Field(operand, _)
            | ExprKind::Dereference(operand)
            | ExprKind::Unary(_, operand)
            | ExprKind::Convert(_, operand)
            | ExprKind::ClassOf(operand) => self.read(operand),
            ExprKind::Binary(BinaryOperator::AndThen | BinaryOperator::OrElse, left, right) => {
                self.read(left);
                self.optional(|this| this.read(right));
            }
            ExprKind::Index(left, right)
            | ExprKind::Offset(left, right)
            | ExprKind::Binary(_, left, right)
            | ExprKind::In(left, right) => self.read_all([right, left]),
            ExprKind::Concatenate(ref parts) | ExprKind::Array(ref parts) => self.read_all(parts.iter().copied()),
            ExprKind::SetOf(ref items) => {
                self.read_all(items.iter().flat_map(|item| [item.0].into_iter().chain(item.1)))
            }
            ExprKind::Call(ref call) => self.call(call),
            ExprKind::Routine { receiver, .. } => receiver.into_iter().for_each(|receiver| self.write(receiver)),
            ExprKind::Magic(_, ref arguments) => arguments.iter().for_each(|&argument| self.write(argument)),
            ExprKind::Sequence(statement, value) => {
                self.statement(statement);
                self.read(value);
            }
            ExprKind::Constant(_)
            | ExprKind::Record(_)
            | ExprKind::Zero
            | ExprKind::Class(_)
            | ExprKind::TypeInfo(_)
            | ExprKind::Label(_) => {}
        }
    }

    fn call(&mut self, call: &Call) {
        let program = self.program;
        let signature = match call.target {
            Target::Direct(routine) | Target::Virtual(routine) => {
                self.state.may_not_return |= program.routines[routine].flags.no_return;
                program.signature(routine)
            }
            Target::Indirect(value) => {
                self.read(value);
                let TypeKind::Procedure(signature, _) = program.kind(program.type_of(value)) else {
                    self.state.has_holes = true;
                    return;
                };
                &program.signatures[signature]
            }
        };
        for (&argument, parameter) in call.arguments.iter().zip(&signature.parameters) {
            let is_copied =
                matches!(parameter.mode, Passing::Value | Passing::Const) && parameter.ty != TypeId::UNTYPED;
            if is_copied { self.read(argument) } else { self.write(argument) }
        }
        match call.receiver {
            Some(receiver) if program.is_class(program.type_of(receiver)) => self.read(receiver),
            Some(receiver) => self.write(receiver),
            None => {}
        }
    }

    /// Visits what may be stored into, or have its address taken.
    fn write(&mut self, place: ExprId) {
        match self.program.exprs[place].kind {
            ExprKind::Variable(variable) => self.write_variable(variable),
            ExprKind::Convert(Conversion::Reinterpret | Conversion::Volatile, whole) => self.write(whole),
            ExprKind::Field(whole, _) if !self.program.is_class(self.program.type_of(whole)) => self.write(whole),
            ExprKind::Index(whole, index) if self.program.pointee(self.program.type_of(whole)).is_none() => {
                self.read(index);
                self.write(whole);
            }
            _ => self.read(place),
        }
    }

    fn read_variable(&mut self, id: VariableId, span: Span) {
        let Variable { name, ty, storage, initial, captured, .. } = self.program.variables[id];
        let Type { managed, size, .. } = self.program.types[ty];
        let starts_unset = matches!(storage, Storage::Local | Storage::Result) && initial.is_none() && !managed;
        let state = &mut self.state;
        if starts_unset && size > 0 && !captured && name != Key::None.name() && !state.written.contains(&id) {
            let depth = state.branches.len() - 1;
            let (branch, outermost_loop) = ((state.branches[depth], depth), state.outermost_loop);
            state.suspects.get_or_insert_with(id, || Suspect { span, branch, outermost_loop, is_excused: false });
        }
    }

    fn write_variable(&mut self, variable: VariableId) {
        let state = &mut self.state;
        state.written.insert(variable);
        if let Some(suspect) = state.suspects.get_mut(&variable) {
            let shares_loop = suspect.outermost_loop.is_some() && suspect.outermost_loop == state.outermost_loop;
            suspect.is_excused |= shares_loop && state.branches.get(suspect.branch.1) != Some(&suspect.branch.0);
        }
    }
}
