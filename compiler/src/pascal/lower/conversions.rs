//! Conversions whose result fits a register.

use super::arithmetic::CURRENCY_SCALE;
use super::expressions::Operand;
use super::*;

impl Lowerer<'_> {
    pub(super) fn convert(&mut self, expr: ExprId, conversion: Conversion, operand: ExprId) -> Operand {
        let Expr { ty: to, checks, span, .. } = self.program.exprs[expr];
        let from = self.program.type_of(operand);
        Operand::borrowed(match conversion {
            Conversion::Reinterpret => return self.reinterpret(operand, to),
            Conversion::Text => return self.convert_text(expr, operand),
            Conversion::DynamicArray => return Operand::owned(self.new_array(operand, to)),
            Conversion::Interface => {
                let instance = self.scalar(operand);
                return self.interface_of(instance, from, to, span);
            }
            Conversion::Ordinal => {
                if self.program.size(to) <= 4 && !checks.range {
                    self.note_narrowed(operand);
                }
                let value = self.scalar(operand);
                if checks.range {
                    self.check_range(value, from, to);
                }
                self.ir.resize(value, self.scalar_type(to), self.is_signed(from))
            }
            Conversion::Boolean => {
                let value = self.scalar(operand);
                let truth = self.truth(value);
                self.boolean(truth, to)
            }
            Conversion::Real => {
                let value = self.scalar(operand);
                self.convert_real(value, from, to)
            }
            Conversion::TextPointer => {
                let string = self.scalar_to_point_into(operand);
                self.string_or_empty(string)
            }
            Conversion::Volatile => {
                let place = Place { access: ir::Access::Volatile, ..self.place(operand, Usage::Read) };
                self.read(place, to)
            }
            Conversion::Set => self.set_pieces(expr)[0],
            Conversion::OpenArray => unreachable!("an open array is not a scalar"),
        })
    }

    fn reinterpret(&mut self, operand: ExprId, to: TypeId) -> Operand {
        let (program, scalar) = (self.program, self.scalar_type(to));
        let from = program.type_of(operand);
        if abi::scalar_type(program, from).is_none_or(|source| source.bytes() != scalar.bytes()) {
            let place = self.place(operand, Usage::Read);
            return Operand::borrowed(self.read(place, to));
        }
        if program.types[from].managed && program.types[to].managed {
            return self.operand(operand);
        }
        let value = self.scalar_to_point_into(operand);
        Operand::borrowed(if self.ir.ty(value) == scalar {
            value
        } else {
            self.ir.convert(UnaryOp::Bitcast, value, scalar)
        })
    }

    /// Programs use a pointer into a temporary string or array well after its statement, since under fpc that works.
    fn scalar_to_point_into(&mut self, expr: ExprId) -> Value {
        let (operand, ty) = (self.operand(expr), self.program.type_of(expr));
        if operand.is_owned && self.program.types[ty].managed {
            let lifetime = if self.program.is_interface(ty) { self.usual_lifetime(ty) } else { Lifetime::Routine };
            self.hold_for(operand.value, ty, lifetime);
        }
        operand.value
    }

    fn check_range(&mut self, value: Value, from: TypeId, to: TypeId) {
        let (Some(source), Some(target)) = (self.program.ordinal(from), self.program.ordinal(to)) else { return };
        if source.low >= target.low && source.high <= target.high {
            return;
        }
        let wide = self.ir.resize(value, Type::I64, source.low < 0);
        let (least, most) =
            if source.low < 0 { (i128::from(i64::MIN), i128::from(i64::MAX)) } else { (0, i128::from(u64::MAX)) };
        let is_inside = self.is_within(wide, target.low.max(least), target.high.min(most));
        let is_outside = self.ir.negate(is_inside);
        self.range_error_if(is_outside);
    }

    pub(super) fn is_within(&mut self, value: Value, low: i128, high: i128) -> Value {
        if low > high {
            return self.ir.bool(false);
        }
        if low == high {
            return self.ir.compare_constant(Cond::Eq, value, low as i64);
        }
        let offset = self.ir.binary_constant(BinaryOp::Sub, value, low as i64);
        self.ir.compare_constant(Cond::UnsignedLe, offset, (high - low) as i64)
    }

    fn convert_real(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let is_currency = |ty: TypeId| self.program.real(ty) == Some(RealKind::Currency);
        let (unscale, scale) = (is_currency(from) && !is_currency(to), is_currency(to) && !is_currency(from));
        let (source, target) = (self.ir.ty(value), self.scalar_type(to));
        if !source.is_float() && !target.is_float() && !unscale {
            let wide = self.ir.resize(value, Type::I64, self.is_signed(from));
            return if scale { self.ir.binary_constant(BinaryOp::Mul, wide, CURRENCY_SCALE) } else { wide };
        }
        let working = if target.is_float() && !unscale { target } else { Type::F64 };
        let mut real = if source.is_float() {
            self.resize_float(value, working)
        } else {
            self.ir.int_to_float(value, working, self.is_signed(from))
        };
        if scale || unscale {
            let factor = self.ir.float(Type::F64, CURRENCY_SCALE as f64);
            real = self.ir.binary(if scale { BinaryOp::FloatMul } else { BinaryOp::FloatDiv }, real, factor);
        }
        if target.is_float() {
            self.resize_float(real, target)
        } else {
            self.ir.convert(UnaryOp::FloatRoundToInt, real, target)
        }
    }

    fn resize_float(&mut self, value: Value, to: Type) -> Value {
        match (self.ir.ty(value), to) {
            (Type::F32, Type::F64) => self.ir.convert(UnaryOp::FloatExtend, value, to),
            (Type::F64, Type::F32) => self.ir.convert(UnaryOp::FloatNarrow, value, to),
            _ => value,
        }
    }

    /// The interface of an instance that may be nil.
    pub(super) fn interface_of(&mut self, instance: Value, class: TypeId, interface: TypeId, span: Span) -> Operand {
        let program = self.program;
        let Some((owner, index)) = find_implementation(program, class, interface) else {
            self.context.unsupported(span, "delegating an interface to a class that does not declare it");
            return Operand::borrowed(instance);
        };
        let implementation = &program.structures[owner].interfaces[index];
        let exists = self.ir.compare_constant(Cond::Ne, instance, 0);
        if implementation.delegate.is_none() {
            let inside = self.ir.offset(instance, implementation.offset as i64);
            return Operand::borrowed(self.ir.select(exists, inside, instance));
        }
        let (fetch, done) = (self.ir.block(), self.ir.block_with_params(&[Type::PTR]));
        self.ir.branch(exists, fetch, ir::Edge { target: done, args: vec![instance] });
        self.ir.switch_to(fetch);
        let fetched = self.call_job(Job::Delegate(owner, index), &[instance]);
        self.ir.jump_with(done, &fetched);
        self.ir.switch_to(done);
        Operand::owned(self.ir.block_params(done)[0])
    }
}

/// The class that implements the interface, or failing that a descendant of it, and which of its implementations it is.
fn find_implementation(program: &Program, class: TypeId, interface: TypeId) -> Option<(StructureId, usize)> {
    let (class, interface) = (program.structure(class)?, program.structure(interface)?);
    let search = |test: &dyn Fn(StructureId) -> bool| {
        program.ancestors(class).find_map(|owner| {
            Some((owner, program.structures[owner].interfaces.iter().position(|found| test(found.interface))?))
        })
    };
    search(&|found| found == interface).or_else(|| search(&|found| program.inherits(found, interface)))
}
