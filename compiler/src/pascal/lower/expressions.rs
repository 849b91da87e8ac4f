//! Evaluates expressions: into a register, into a temporary, or as a branch.

use super::*;

/// A scalar. If it is a counted reference, it is either borrowed or owned by whoever gets it.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub value: Value,
    pub is_owned: bool,
}

impl Operand {
    pub fn borrowed(value: Value) -> Self {
        Self { value, is_owned: false }
    }

    pub fn owned(value: Value) -> Self {
        Self { value, is_owned: true }
    }
}

impl Lowerer<'_> {
    pub(super) fn int(&mut self, value: i64) -> Value {
        self.ir.int(Type::I64, value)
    }

    pub(super) fn scalar_type(&self, ty: TypeId) -> Type {
        abi::scalar_type(self.program, ty).unwrap_or_else(|| panic!("{:?} is not a scalar", self.program.kind(ty)))
    }

    pub(super) fn pointer(&mut self, pointer: Pointer) -> Value {
        let Some(symbol) = pointer.symbol else { return self.int(pointer.offset) };
        let address = self.ir.symbol_address(symbol);
        self.ir.offset(address, pointer.offset)
    }

    pub(super) fn symbol_address(&mut self, job: Job) -> Value {
        let symbol = self.context.symbol(job);
        self.ir.symbol_address(symbol)
    }

    pub(super) fn vmt(&mut self, structure: StructureId) -> Value {
        let vmt = self.context.vmt(structure);
        self.pointer(vmt)
    }

    /// Goes on in a new block if the condition holds, and yields the block that it skips to otherwise.
    pub(super) fn skip_unless(&mut self, condition: Value) -> BlockId {
        let (taken, skipped) = (self.ir.block(), self.ir.block());
        self.ir.branch(condition, taken, skipped);
        self.ir.switch_to(taken);
        skipped
    }

    /// A counted reference stays valid until the end of the statement.
    pub(super) fn scalar(&mut self, expr: ExprId) -> Value {
        let (operand, ty) = (self.operand(expr), self.program.type_of(expr));
        if operand.is_owned && self.program.types[ty].managed {
            self.hold(operand.value, ty);
        }
        operand.value
    }

    /// The caller must store a counted reference before anything can raise.
    pub(super) fn owned(&mut self, expr: ExprId) -> Value {
        let operand = self.operand(expr);
        if !operand.is_owned && self.program.constant(expr).is_none() {
            self.retain_value(operand.value, self.program.type_of(expr));
        }
        operand.value
    }

    pub(super) fn operand(&mut self, expr: ExprId) -> Operand {
        let operand = self.evaluate(expr);
        if self.program.types[self.program.type_of(expr)].relocatable {
            self.movable(operand.value);
        }
        operand
    }

    fn evaluate(&mut self, expr: ExprId) -> Operand {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[expr];
        Operand::borrowed(match *kind {
            ExprKind::Constant(ref constant) => self.constant(constant, ty),
            ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Dereference(_) => {
                let place = self.place(expr, Usage::Read);
                self.read(place, ty)
            }
            ExprKind::AddressOf(place) => self.address(place, Usage::Address),
            ExprKind::Offset(base, bytes) => {
                let (base, bytes) = self.operands(base, bytes);
                self.ir.binary(BinaryOp::PointerAdd, base, bytes)
            }
            ExprKind::Unary(operator, operand) => self.unary(expr, operator, operand),
            ExprKind::Binary(operator, left, right) => self.binary(expr, operator, left, right),
            ExprKind::In(member, set) => self.is_member(member, set),
            ExprKind::SetOf(_) => self.set_pieces(expr)[0],
            ExprKind::Zero => self.ir.constant(self.scalar_type(ty), 0),
            ExprKind::Routine { target: Target::Direct(routine), .. }
                if program.routines[routine].flags.is_callback =>
            {
                self.callback_address(routine)
            }
            ExprKind::Routine { target, receiver } => self.routine_value(target, receiver).0,
            ExprKind::Class(_) | ExprKind::TypeInfo(_) | ExprKind::Label(_) => {
                let pointer = self.context.static_pointer(expr);
                self.pointer(pointer)
            }
            ExprKind::ClassOf(instance) => self.class_of(instance),
            ExprKind::Concatenate(ref parts) if program.string(ty).is_some() => {
                return Operand::owned(self.concatenate(parts, ty));
            }
            ExprKind::Concatenate(ref parts) => return Operand::owned(self.concatenate_arrays(parts, ty)),
            ExprKind::Array(_) => return Operand::owned(self.new_array(expr, ty)),
            ExprKind::Convert(conversion, operand) => return self.convert(expr, conversion, operand),
            ExprKind::Call(ref call) => return Operand::owned(self.call(expr, call, None)[0]),
            ExprKind::Magic(magic, ref arguments) => {
                return Operand::owned(self.magic(expr, magic, arguments).expect("the routine has a result"));
            }
            ExprKind::Sequence(statement, value) => {
                self.statement(statement);
                return self.operand(value);
            }
            ExprKind::Error | ExprKind::Record(_) | ExprKind::Slice { .. } => unreachable!("not a scalar"),
        })
    }

    fn constant(&mut self, constant: &Constant, ty: TypeId) -> Value {
        let scalar = self.scalar_type(ty);
        match *constant {
            Constant::Integer(value) => self.ir.int(scalar, value as i64),
            Constant::Real(value) => self.ir.float(scalar, value),
            Constant::Set(members) => self.ir.constant(scalar, sets::small_bits(self.program, members, ty)),
            Constant::Text(_) | Constant::WideText(_) => {
                let pointer = self.context.text_pointer(constant, ty);
                self.pointer(pointer)
            }
        }
    }

    /// As under fpc, a variable is read after a call in the other operand.
    pub(super) fn operands(&mut self, left: ExprId, right: ExprId) -> (Value, Value) {
        if self.has_effects(right) && !self.has_effects(left) {
            let right = self.scalar(right);
            return (self.scalar(left), right);
        }
        (self.scalar(left), self.scalar(right))
    }

    pub(super) fn class_of(&mut self, instance: ExprId) -> Value {
        let ty = self.program.type_of(instance);
        if self.program.is_class(ty) {
            let instance = self.scalar(instance);
            return self.ir.load(Type::PTR, instance, 0);
        }
        let offset = self.program.structure(ty).and_then(|object| self.program.structures[object].vmt_offset);
        let object = self.place(instance, Usage::Read);
        self.load(object.plus(offset.unwrap_or(0) as i64), Type::PTR)
    }

    /// The code, and Self or the frame.
    fn routine_value(&mut self, target: Target, receiver: Option<ExprId>) -> (Value, Value) {
        let (Target::Direct(routine) | Target::Virtual(routine)) = target else { unreachable!("not a routine") };
        let data = match (receiver, self.program.routines[routine].parent) {
            (Some(receiver), _) => self.receiver(routine, receiver),
            (_, Some(parent)) => self.frame_of(parent),
            _ => self.int(0),
        };
        if receiver.is_some() && matches!(target, Target::Virtual(_)) {
            return (self.virtual_code(routine, data), data);
        }
        (self.routine_address(routine), data)
    }

    /// Puts a value that is not in memory there.
    pub(super) fn materialise(&mut self, expr: ExprId) -> Place {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[expr];
        if let Some(scalar) = abi::scalar_type(program, ty) {
            let (value, slot) = (self.scalar(expr), self.ir.slot(scalar.bytes(), scalar.bytes() as u32));
            self.ir.store(slot, 0, value);
            self.note_roots(Place::at(slot), ty, 1);
            return Place::at(slot);
        }
        match *kind {
            ExprKind::Constant(_) | ExprKind::Record(_) | ExprKind::Zero => {
                let data = self.context.static_value(expr);
                Place::at(self.pointer(data))
            }
            ExprKind::Array(ref elements) => self.array_literal(expr, elements),
            ExprKind::Call(ref call) => {
                let temporary = self.temporary(ty);
                self.call(expr, call, Some(temporary));
                temporary
            }
            ExprKind::Routine { target, receiver } => {
                let ((code, data), temporary) = (self.routine_value(target, receiver), self.temporary(ty));
                self.store(temporary, code);
                self.store(temporary.plus(8), data);
                temporary
            }
            _ if matches!(program.kind(ty), TypeKind::Set { .. }) => {
                let (values, temporary) = (self.set_pieces(expr), self.temporary(ty));
                self.store_pieces(temporary, &abi::chunks(program.size(ty)), &values);
                temporary
            }
            _ => self.materialise_text(expr),
        }
    }

    /// Evaluates an expression for what it does.
    pub(super) fn discard(&mut self, expr: ExprId) {
        let Expr { ref kind, ty, .. } = self.program.exprs[expr];
        match *kind {
            ExprKind::Sequence(statement, value) => {
                self.statement(statement);
                self.discard(value);
            }
            ExprKind::Call(ref call) if ty == TypeId::VOID => drop(self.call(expr, call, None)),
            ExprKind::Magic(magic, ref arguments) if ty == TypeId::VOID => drop(self.magic(expr, magic, arguments)),
            _ if ty == TypeId::VOID => {}
            ExprKind::Call(_) if self.program.types[ty].managed && self.program.is_interface(ty) => {
                let (result, temporary) = (self.owned(expr), self.temporary(ty));
                self.replace(temporary, result, ty);
                self.finalize(temporary, ty);
            }
            _ if abi::scalar_type(self.program, ty).is_some() => drop(self.scalar(expr)),
            _ => drop(self.place(expr, Usage::Read)),
        }
    }

    /// The temporaries of each test are released before it branches, since not every test runs.
    pub(super) fn branch(&mut self, condition: ExprId, then: BlockId, otherwise: BlockId) {
        match self.program.exprs[condition].kind {
            ExprKind::Unary(UnaryOperator::Not, operand) => self.branch(operand, otherwise, then),
            ExprKind::Binary(operator @ (BinaryOperator::AndThen | BinaryOperator::OrElse), left, right) => {
                let undecided = self.ir.block();
                if operator == BinaryOperator::AndThen {
                    self.branch(left, undecided, otherwise);
                } else {
                    self.branch(left, then, undecided);
                }
                self.ir.switch_to(undecided);
                self.branch(right, then, otherwise);
            }
            _ => {
                let mark = self.temporaries.mark();
                let value = self.scalar(condition);
                let truth = self.truth(value);
                self.release_temporaries(mark);
                self.ir.branch(truth, then, otherwise);
            }
        }
    }

    /// A Boolean in memory may hold any byte, and all but 0 are true.
    pub(super) fn truth(&mut self, value: Value) -> Value {
        match self.ir.function.op(value) {
            ir::Op::Compare(..) => value,
            _ => self.ir.compare_constant(Cond::Ne, value, 0),
        }
    }

    /// Whether evaluating the expression may change a variable.
    pub(super) fn has_effects(&mut self, expr: ExprId) -> bool {
        let operands = match self.program.exprs[expr].kind {
            ExprKind::Call(_) | ExprKind::Sequence(..) | ExprKind::Magic(Magic::EnumValue, _) => return true,
            ExprKind::Convert(Conversion::Volatile, _) => return true,
            ExprKind::Field(operand, _)
            | ExprKind::Dereference(operand)
            | ExprKind::AddressOf(operand)
            | ExprKind::Unary(_, operand)
            | ExprKind::Convert(_, operand)
            | ExprKind::ClassOf(operand)
            | ExprKind::Routine { receiver: Some(operand), .. } => return self.has_effects(operand),
            _ if self.context.reached.has_effects.contains_key(&expr) => {
                return self.context.reached.has_effects[&expr];
            }
            ExprKind::Index(left, right)
            | ExprKind::Offset(left, right)
            | ExprKind::Binary(_, left, right)
            | ExprKind::In(left, right) => vec![left, right],
            ExprKind::Concatenate(ref parts) | ExprKind::Array(ref parts) | ExprKind::Magic(_, ref parts) => {
                parts.clone()
            }
            ExprKind::SetOf(ref items) => {
                items.iter().flat_map(|&(first, last)| [first, last.unwrap_or(first)]).collect()
            }
            ExprKind::Slice { base, first, last } => vec![base, first, last],
            _ => return false,
        };
        let found = operands.into_iter().any(|operand| self.has_effects(operand));
        self.context.reached.has_effects.insert(expr, found);
        found
    }

    /// Whether both name one place, and finding it has no effect.
    pub(super) fn is_same_place(&self, a: ExprId, b: ExprId) -> bool {
        let (a, b) = (&self.program.exprs[a], &self.program.exprs[b]);
        match (&a.kind, &b.kind) {
            (ExprKind::Variable(x), ExprKind::Variable(y)) => x == y,
            (ExprKind::Constant(x), ExprKind::Constant(y)) => x == y,
            (ExprKind::Field(x, i), ExprKind::Field(y, j)) => i == j && self.is_same_place(*x, *y),
            (ExprKind::Dereference(x), ExprKind::Dereference(y)) => self.is_same_place(*x, *y),
            (ExprKind::Convert(i, x), ExprKind::Convert(j, y)) => i == j && a.ty == b.ty && self.is_same_place(*x, *y),
            (ExprKind::Index(x, i), ExprKind::Index(y, j)) => self.is_same_place(*x, *y) && self.is_same_place(*i, *j),
            _ => false,
        }
    }
}
