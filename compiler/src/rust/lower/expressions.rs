//! Evaluates expressions: to scalars, or straight into the memory where the value is wanted.

use super::body::BodyLowering;
use super::calls::Output;
use super::emitter::{Destination, Flow, Place, Scalars};
use super::layout::LayoutRef;
use super::ownership::{Held, Step};
use super::usage::is_place;
use crate::ir::{BlockKind, Op, Type};
use crate::rust::hir::{BinaryOperator, DefKind};
use crate::rust::ty::TyKind;
use crate::rust::typed::{CastKind, ExprId, ExprKind, Literal};

impl BodyLowering<'_, '_, '_, '_> {
    pub fn value(&mut self, id: ExprId, destination: Destination) -> Flow<Scalars> {
        let layout = self.layout_of(id);
        self.value_as(id, layout, destination)
    }

    /// `layout` is the expression's own.
    pub fn value_as(&mut self, id: ExprId, layout: LayoutRef, destination: Destination) -> Flow<Scalars> {
        if self.emit.program.has_failed {
            return self.emit.unreachable();
        }
        self.emit.set_span(self.body.exprs[id].span);
        let values = self.evaluate(id, Output { layout, destination })?;
        if layout.is_inhabited { Ok(values) } else { self.emit.unreachable() }
    }

    /// Evaluates an expression, then drops its temporaries.
    pub fn scoped(&mut self, id: ExprId, destination: Destination) -> Flow<Scalars> {
        self.emit.open_scope();
        let result = self.value(id, destination);
        self.emit.close_scope(result)
    }

    fn evaluate(&mut self, id: ExprId, output: Output) -> Flow<Scalars> {
        let (expr, Output { layout, destination }) = (&self.body.exprs[id], output);
        match &expr.kind {
            ExprKind::Local(_)
            | ExprKind::Static(_)
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_) => self.place_to_take(id).map(|place| self.emit.take(place, destination)),
            ExprKind::Literal(literal) => Ok(self.literal(literal, layout)),
            ExprKind::Function => Ok(Scalars::NONE),
            ExprKind::Const(..) | ExprKind::ConstBlock(_) => self.constant_value(id, output),
            &ExprKind::ConstParam(param) => {
                let argument = self.instantiate(param);
                let value = self.emit.program.types.const_value(argument).unwrap_or(0);
                Ok(self.emit.integer(layout, value as u128))
            }
            &ExprKind::Borrow(_, place) | &ExprKind::RawBorrow(_, place) => {
                self.place(place).map(|place| self.emit.address_of(place))
            }
            &ExprKind::Negate(operand) => self.value(operand, None).map(|operand| self.emit.negate(layout, operand)),
            &ExprKind::Not(operand) => self.value(operand, None).map(|operand| self.emit.not(layout, operand)),
            ExprKind::Binary(BinaryOperator::And | BinaryOperator::Or, ..) | ExprKind::Let(..) => self.logical(id),
            &ExprKind::Binary(operator, left, right) => {
                let operands = self.layout_of(left);
                let (left, right) = (self.value_as(left, operands, None)?, self.value(right, None)?);
                self.emit.set_span(expr.span);
                self.binary(operator, operands, left, right)
            }
            &ExprKind::Assign(target, value) => self.assign(target, value).map(|()| Scalars::NONE),
            &ExprKind::AssignOp(operator, target, value) => {
                self.update(operator, target, value, id).map(|()| Scalars::NONE)
            }
            &ExprKind::Cast(CastKind::Identity, operand) => self.value(operand, destination),
            &ExprKind::Cast(kind, operand) => {
                self.operand(operand).and_then(|operand| self.emit.cast(kind, operand, output))
            }
            ExprKind::Call(callee, args) => self.call(id, *callee, args, output),
            &ExprKind::Closure(closure) => Ok(self.capture(closure, output)),
            ExprKind::Tuple(values) | ExprKind::Array(values) => {
                let fields: Vec<(u32, ExprId)> = (0..).zip(values.iter().copied()).collect();
                self.construct(0, &fields, None, output)
            }
            &ExprKind::Repeat(element) => self.repeat(element, output),
            ExprKind::Construct { variant, fields, base } => self.construct(*variant, fields, *base, output),
            ExprKind::Block(block) => self.block(block, destination),
            &ExprKind::If(condition, then, otherwise) => self.conditional(condition, then, otherwise, destination),
            ExprKind::Match(scrutinee, arms) => self.match_arms(*scrutinee, arms, destination),
            &ExprKind::Loop(target, body) => self.repeat_loop(target, body, destination),
            &ExprKind::Break(target, value) => self.jump(target, value, false),
            &ExprKind::Continue(target) => self.jump(target, None, true),
            &ExprKind::Return(value) => self.leave(value),
            ExprKind::Error => self.emit.unreachable(),
        }
    }

    pub fn literal(&mut self, literal: &Literal, layout: LayoutRef) -> Scalars {
        match literal {
            Literal::Int(bits) => self.emit.integer(layout, *bits),
            Literal::Bytes(bytes) => self.emit.bytes(bytes, layout),
            Literal::Float { digits, is_negative } => {
                let ty = layout.scalar_pieces()[0].ty;
                let magnitude = match ty {
                    Type::F32 => digits.parse::<f32>().map_or(0, |value| u64::from(value.to_bits())),
                    _ => digits.parse::<f64>().map_or(0, f64::to_bits),
                };
                Scalars::one(self.emit.builder.constant(ty, magnitude | u64::from(*is_negative) << (ty.bits() - 1)))
            }
        }
    }

    /// Arithmetic that is written in a constant or static must not overflow.
    fn binary(&mut self, operator: BinaryOperator, layout: LayoutRef, left: Scalars, right: Scalars) -> Flow<Scalars> {
        if self.emit.is_constant && self.emit.program.types.hir.kind(self.body.owner) != DefKind::Function {
            self.emit.check_overflow(operator, layout, left, right)?;
        }
        self.emit.binary(operator, layout, left, right)
    }

    fn assign(&mut self, target: ExprId, value: ExprId) -> Flow<()> {
        let is_direct =
            is_place(&self.body.exprs[value].kind) && self.is_inert(target) && !self.layout_of(value).needs_drop;
        let value = if is_direct { self.place(value)? } else { self.operand(value)? };
        let value = self.hold(value, self.usage.exits.contains(target));
        let target = self.place(target)?;
        self.emit.ownership.move_out(value.path.filter(|_| !is_direct));
        self.emit.drop_held(target);
        self.emit.initialise(target, value);
        Ok(())
    }

    /// Whether finding a place can change nothing.
    fn is_inert(&self, place: ExprId) -> bool {
        match self.body.exprs[place].kind {
            ExprKind::Local(_) | ExprKind::Static(_) | ExprKind::Literal(_) => true,
            ExprKind::Field(base, _) | ExprKind::Deref(base) => self.is_inert(base),
            ExprKind::Index(base, index) => self.is_inert(base) && self.is_inert(index),
            _ => false,
        }
    }

    fn update(&mut self, operator: BinaryOperator, target: ExprId, value: ExprId, whole: ExprId) -> Flow<()> {
        let (right, target) = (self.value(value, None)?, self.place(target)?);
        self.emit.set_span(self.body.exprs[whole].span);
        let (left, memory) = (self.emit.scalars(target), self.emit.memory_of(target));
        let result = self.binary(operator, target.layout, left, right)?;
        self.emit.write(memory, Place::of_scalars(target.layout, result));
        Ok(())
    }

    /// If the code before an operand's use may jump away, has it dropped on the way. Its user then moves it out.
    fn hold(&mut self, operand: Place, may_exit: bool) -> Place {
        let scope = self.emit.ownership.innermost_scope();
        if may_exit { self.emit.ownership.adopt(operand, scope, Held::Yes) } else { operand }
    }

    fn call(&mut self, id: ExprId, callee: ExprId, args: &[ExprId], output: Output) -> Flow<Scalars> {
        let last_exit = args.iter().rposition(|&arg| self.usage.exits.contains(arg)).unwrap_or(0);
        let function = self.instantiate(self.body.exprs[callee].ty);
        let callable = match (&self.body.exprs[callee].kind, self.emit.program.types.kind(function)) {
            (ExprKind::Function, _) => None,
            (_, TyKind::Closure(..)) => Some(self.place(callee)?),
            _ => Some(self.operand(callee)?),
        };
        let mut operands = Vec::with_capacity(args.len());
        for (position, &arg) in args.iter().enumerate() {
            let operand = self.operand(arg)?;
            operands.push(self.hold(operand, position < last_exit));
        }
        operands.iter_mut().for_each(|operand| self.emit.ownership.move_out(operand.path.take()));
        self.emit.set_span(self.body.exprs[id].span);
        match callable {
            Some(callable) => self.emit.call_value(callable, false, &operands, output),
            None => self.emit.call(function, &operands, output),
        }
    }

    fn construct(
        &mut self,
        variant: u32,
        fields: &[(u32, ExprId)],
        base: Option<ExprId>,
        output: Output,
    ) -> Flow<Scalars> {
        let Output { layout, destination } = output;
        let last_exit = match base {
            Some(base) if self.usage.exits.contains(base) => fields.len(),
            _ => fields.iter().rposition(|field| self.usage.exits.contains(field.1)).unwrap_or(0),
        };
        let mut operands = Vec::new();
        for (position, &(index, value)) in fields.iter().enumerate() {
            // A `return` builds its own result in the same destination, so what it must drop cannot wait there.
            let (field, may_exit) = (layout.field(variant, index), position < last_exit);
            match destination.filter(|_| !(may_exit && field.layout.needs_drop)) {
                Some(target) => self.build_in(value, target.shifted(field.offset))?,
                None => {
                    let operand = self.operand(value)?;
                    operands.push((index, self.hold(operand, may_exit)));
                }
            }
        }
        if let Some(base) = base {
            let base = self.place(base)?;
            for index in (0..layout.field_count(0)).filter(|&index| fields.iter().all(|field| field.0 != index)) {
                operands.push((index, self.project(base, Step::Field { variant, index })));
            }
        }
        operands.iter().for_each(|operand| self.emit.ownership.move_out(operand.1.path));
        Ok(self.emit.assemble(layout, variant, &operands, destination))
    }

    /// The element is `Copy` or a constant, so its bytes can be repeated.
    fn repeat(&mut self, element: ExprId, Output { layout, destination }: Output) -> Flow<Scalars> {
        let element = self.operand(element)?;
        if layout.length == 0 {
            self.emit.drop_value(element);
        }
        let Some(target) = destination else {
            let count = if layout.size == 0 { 0 } else { layout.length as u32 };
            let fields: Vec<(u32, Place)> = (0..count).map(|index| (index, element)).collect();
            return Ok(self.emit.assemble(layout, 0, &fields, None));
        };
        let (values, start) = (self.emit.scalars(element), self.emit.pointer(target));
        let is_zero = |&value: &_| matches!(self.emit.builder.function.op(value), Op::Const(0) | Op::Undefined);
        if !element.layout.in_memory()
            && values.iter().all(|&value| self.emit.builder.function.op(value) == Op::Undefined)
        {
            return Ok(Scalars::NONE);
        }
        if !element.layout.in_memory() && values.iter().all(is_zero) {
            self.emit.builder.zero(start, layout.size, layout.align);
        } else if element.layout.size == 1 && values.len() == 1 {
            let length = self.emit.word(layout.size);
            self.emit.builder.block_op(BlockKind::Fill, start, values[0], length, layout.align);
        } else if self.emit.is_constant && layout.length > 0 {
            // Doubling what is there takes the interpreter few steps.
            self.emit.write(target, element);
            let mut filled = element.layout.size;
            while filled < layout.size {
                let rest = self.emit.pointer(target.shifted(filled));
                self.emit.builder.copy(rest, start, filled.min(layout.size - filled), layout.align);
                filled *= 2;
            }
        } else {
            let length = self.emit.word(layout.length);
            self.emit.for_each_index(length, &mut |emit, index| {
                let slot = emit.element(Place::in_memory(layout, target), index);
                let slot = emit.memory_of(slot);
                emit.write(slot, element);
            });
        }
        Ok(Scalars::NONE)
    }
}
