//! The routines that the compiler knows itself, because no Pascal declaration could describe their arguments.

mod containers;
mod io;
mod low_level;
mod measures;
mod memory;

use super::*;
use io::{Argument, IoMagic};

type Handler = fn(&mut Checker<'_>, &[ExprId], Span) -> ExprId;

#[derive(Clone, Copy)]
pub enum Form {
    /// Takes between so many values.
    Values(usize, usize, Handler),
    /// Takes a type, or a value that stands for its type.
    Measure(measures::Measure),
    Io(IoMagic),
    Exit,
    New,
    Dispose,
    Address,
    Assigned,
}

const MANY: usize = usize::MAX;

pub const ROUTINES: &[(&str, Form)] = &[
    ("Write", Form::Io(IoMagic::Write)),
    ("WriteLn", Form::Io(IoMagic::WriteLn)),
    ("WriteStr", Form::Io(IoMagic::WriteStr)),
    ("Read", Form::Io(IoMagic::Read)),
    ("ReadLn", Form::Io(IoMagic::ReadLn)),
    ("ReadStr", Form::Io(IoMagic::ReadStr)),
    ("Str", Form::Io(IoMagic::Str)),
    ("Val", Form::Io(IoMagic::Val)),
    ("SizeOf", Form::Measure(measures::Measure::Size)),
    ("BitSizeOf", Form::Measure(measures::Measure::Bits)),
    ("Low", Form::Measure(measures::Measure::Low)),
    ("High", Form::Measure(measures::Measure::High)),
    ("Length", Form::Measure(measures::Measure::Length)),
    ("Default", Form::Measure(measures::Measure::Default)),
    ("TypeInfo", Form::Measure(measures::Measure::TypeInfo)),
    ("TypeOf", Form::Measure(measures::Measure::Vmt)),
    ("GetTypeKind", Form::Measure(measures::Measure::Kind)),
    ("IsManagedType", Form::Measure(measures::Measure::IsManaged)),
    ("LayoutOf", Form::Measure(measures::Measure::Layout)),
    ("Exit", Form::Exit),
    ("New", Form::New),
    ("Dispose", Form::Dispose),
    ("Addr", Form::Address),
    ("Assigned", Form::Assigned),
    ("Break", Form::Values(0, 0, |this, _, span| this.leave_loop(StmtKind::Break, span))),
    ("Continue", Form::Values(0, 0, |this, _, span| this.leave_loop(StmtKind::Continue, span))),
    ("Assert", Form::Values(1, 2, |this, values, span| this.assertion(values, span))),
    (
        "Pi",
        Form::Values(0, 0, |this, _, span| this.constant(Constant::Real(std::f64::consts::PI), TypeId::EXTENDED, span)),
    ),
    ("Ord", Form::Values(1, 1, |this, values, span| this.ord(values[0], span))),
    ("Chr", Form::Values(1, 1, |this, values, span| this.chr(values[0], span))),
    ("Odd", Form::Values(1, 1, |this, values, span| this.odd(values[0], span))),
    ("Succ", Form::Values(1, 1, |this, values, span| this.neighbour(values[0], Key::Plus, span))),
    ("Pred", Form::Values(1, 1, |this, values, span| this.neighbour(values[0], Key::Minus, span))),
    ("Inc", Form::Values(1, 2, |this, values, span| this.increment(values, Key::Plus, span))),
    ("Dec", Form::Values(1, 2, |this, values, span| this.increment(values, Key::Minus, span))),
    ("Abs", Form::Values(1, 1, |this, values, span| this.numeric(UnaryOperator::Abs, values[0], span))),
    ("Sqr", Form::Values(1, 1, |this, values, span| this.numeric(UnaryOperator::Square, values[0], span))),
    ("Include", Form::Values(2, 2, |this, values, span| this.change_set(Magic::Include, values, span))),
    ("Exclude", Form::Values(2, 2, |this, values, span| this.change_set(Magic::Exclude, values, span))),
    ("SetLength", Form::Values(2, MANY, |this, values, span| this.set_length(values, span))),
    ("Copy", Form::Values(1, 3, |this, values, span| this.copy(values, span))),
    ("Insert", Form::Values(3, 3, |this, values, span| this.insert(values, span))),
    ("Delete", Form::Values(3, 3, |this, values, span| this.delete(values, span))),
    ("Concat", Form::Values(1, MANY, |this, values, span| this.concat(values, span))),
    ("Slice", Form::Values(2, 2, |this, values, span| this.leading_slice(values[0], values[1], span))),
    ("Pack", Form::Values(3, 3, |this, values, span| this.repack(values[0], values[1], values[2], true, span))),
    ("Unpack", Form::Values(3, 3, |this, values, span| this.repack(values[1], values[2], values[0], false, span))),
    ("Initialize", Form::Values(1, 2, |this, values, span| this.manage(Magic::Initialize, values, span))),
    ("Finalize", Form::Values(1, 2, |this, values, span| this.manage(Magic::Finalize, values, span))),
    ("Ofs", Form::Values(1, 1, |this, values, span| this.address_as_integer(values[0], span))),
    ("Seg", Form::Values(1, 1, |this, _, span| this.integer_constant(0, span))),
    ("Volatile", Form::Values(1, 1, |this, values, span| this.volatile_place(values[0], span))),
    ("VolatileLoad", Form::Values(1, 1, |this, values, span| this.volatile_load(values[0], span))),
    ("VolatileStore", Form::Values(2, 2, |this, values, span| this.volatile_store(values[0], values[1], span))),
    ("AtomicCopy", Form::Values(4, 4, |this, values, span| this.atomic_move(Magic::AtomicMove, values, span))),
    ("AtomicMove", Form::Values(4, 4, |this, values, span| this.atomic_move(Magic::AtomicMove, values, span))),
    ("AtomicCopyLeaf", Form::Values(4, 4, |this, values, span| this.atomic_move(Magic::AtomicMoveLeaf, values, span))),
    ("AtomicMoveLeaf", Form::Values(4, 4, |this, values, span| this.atomic_move(Magic::AtomicMoveLeaf, values, span))),
    ("AtomicFill", Form::Values(4, 4, |this, values, span| this.atomic_fill(values, span))),
    ("Aligned", Form::Values(1, 1, |_, values, _| values[0])),
    ("Unaligned", Form::Values(1, 1, |_, values, _| values[0])),
];

impl Checker<'_> {
    pub fn magic_named(&self, name: Name) -> Option<u16> {
        match self.symbol(self.program.units[UnitId::SYSTEM].scope, name)?.meaning {
            Meaning::Magic(index) => Some(index),
            _ => None,
        }
    }

    /// Reads the arguments of a magic routine whose name has just been read.
    pub fn magic_call(&mut self, index: u16, start: Span) -> Parsed<ExprId> {
        let has_arguments = self.eat(Key::OpenParen) && !self.eat(Key::CloseParen);
        let result = match ROUTINES[usize::from(index)].1 {
            Form::Io(which) => {
                let arguments = if has_arguments { self.list(Self::formatted_argument)? } else { Vec::new() };
                self.io_magic(which, arguments, start)
            }
            Form::New if has_arguments => self.new_call(start)?,
            Form::Dispose if has_arguments => self.dispose_call(start)?,
            form => {
                let was_unevaluated = std::mem::replace(&mut self.cx.is_unevaluated, matches!(form, Form::Measure(_)));
                let read =
                    if matches!(form, Form::Measure(_) | Form::Address) { Self::operand } else { Self::argument };
                let arguments = if has_arguments { self.list(read) } else { Ok(Vec::new()) };
                self.cx.is_unevaluated = was_unevaluated;
                self.apply_magic(index, arguments?, self.since(start))
            }
        };
        if has_arguments {
            self.expect(Key::CloseParen)?;
        }
        Ok(result)
    }

    /// argument = expression [ ":" width [ ":" precision ] ]
    fn formatted_argument(&mut self) -> Parsed<Argument> {
        let value = self.computed_argument()?;
        let width = if self.eat(Key::Colon) { Some(self.computed_argument()?) } else { None };
        let precision = if width.is_some() && self.eat(Key::Colon) { Some(self.computed_argument()?) } else { None };
        Ok(Argument { value, width, precision })
    }

    fn computed_argument(&mut self) -> Parsed<ExprId> {
        let operand = self.argument()?;
        let value = self.value(operand);
        Ok(self.computed(value))
    }

    pub fn apply_magic(&mut self, index: u16, mut arguments: Vec<Operand>, span: Span) -> ExprId {
        let (name, form) = ROUTINES[usize::from(index)];
        match (form, arguments.len()) {
            (Form::Values(least, most, handler), count) if least <= count && count <= most => {
                let mut values = Vec::new();
                for argument in arguments {
                    let value = self.value(argument);
                    let is_managed_place = values.is_empty() && matches!(name, "Initialize" | "Finalize");
                    values.push(if is_managed_place { value } else { self.computed(value) });
                }
                if values.iter().any(|&value| self.is_wrong(value)) {
                    self.error_expr(span)
                } else {
                    handler(self, &values, span)
                }
            }
            (Form::Io(which), _) => {
                let arguments = arguments
                    .into_iter()
                    .map(|it| Argument { value: self.value(it), width: None, precision: None })
                    .collect();
                self.io_magic(which, arguments, span)
            }
            (Form::Measure(measure), 1) => self.measure(measure, arguments.remove(0), span),
            (Form::Exit, 0 | 1) => self.exit(arguments.pop(), span),
            (Form::Address, 1) => match self.take_address(arguments.remove(0), span) {
                Operand::Routines(callee) => self.routine_address(&callee, true),
                address => {
                    let address = self.value(address);
                    self.cast(address, TypeId::POINTER, span)
                }
            },
            (Form::Assigned, 1) if matches!(arguments[0], Operand::Type(..)) => {
                self.wrong(span, "expected a value, but found a type")
            }
            (Form::Assigned, 1) => {
                let value = self.value(arguments.remove(0));
                self.assigned(value, span)
            }
            _ => self.wrong(span, format!("wrong number of arguments to `{name}`")),
        }
    }

    /// `Reset` and `Rewrite` of a typed file need the size of its records.
    pub fn typed_file_call(&mut self, callee: &Callee, arguments: &[Operand]) -> Option<ExprId> {
        let &[Operand::Value(value)] = arguments else { return None };
        let TypeKind::File(FileKind::Typed(_)) = self.kind_of(value) else { return None };
        let routine = &self.program.routines[*callee.candidates.first()?];
        let which = match self.text(routine.name) {
            "Reset" if routine.unit == UnitId::SYSTEM => IoMagic::Reset,
            "Rewrite" if routine.unit == UnitId::SYSTEM => IoMagic::Rewrite,
            _ => return None,
        };
        Some(self.io_magic(which, vec![Argument { value, width: None, precision: None }], callee.span))
    }

    /// `SetTextBuf` is told the size of its buffer, and `SetString` the code page of its string.
    pub fn with_implied_argument(&mut self, callee: &Callee, mut arguments: Vec<Operand>) -> Vec<Operand> {
        let Some(routine) = callee.candidates.first().map(|&first| &self.program.routines[first]) else {
            return arguments;
        };
        let implied = match (self.text(routine.name), &arguments[..]) {
            _ if routine.unit != UnitId::SYSTEM => None,
            ("SetTextBuf", &[_, Operand::Value(buffer)]) => Some(self.program.size(self.type_of(buffer))),
            ("SetString", &[Operand::Value(string), _, _]) => match self.program.string(self.type_of(string)) {
                Some(StringKind::Ansi { code_page }) => Some(u64::from(code_page)),
                _ => None,
            },
            _ => None,
        };
        arguments.extend(implied.map(|number| Operand::Value(self.integer_constant(i128::from(number), callee.span))));
        arguments
    }

    fn effect(&mut self, kind: StmtKind, span: Span) -> ExprId {
        let statement = self.stmt(kind, span);
        self.effects(vec![statement], span)
    }

    fn leave_loop(&mut self, kind: StmtKind, span: Span) -> ExprId {
        if self.cx.bodies.last().is_none_or(|body| body.loop_depth == 0) {
            return self.wrong(span, "this belongs inside a loop");
        }
        self.effect(kind, span)
    }

    fn exit(&mut self, value: Option<Operand>, span: Span) -> ExprId {
        let mut statements = Vec::new();
        if let Some(value) = value {
            let Some(result) = self.cx.bodies.last().and_then(|body| body.result) else {
                return self.wrong(span, "only a function can exit with a value");
            };
            let result = self.variable_expr(result, span);
            let value = self.convert_operand(value, self.type_of(result));
            let value = self.materialize(value);
            statements.push(self.assign(result, value));
        }
        statements.push(self.stmt(StmtKind::Exit, span));
        self.effects(statements, span)
    }

    fn assertion(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let condition = self.convert(values[0], TypeId::BOOLEAN);
        let message = values.get(1).copied().unwrap_or_else(|| self.text_constant(b"", span));
        let message = self.convert(message, TypeId::SHORT_STRING);
        let Some(place) = self.session.sources.place(span.start).filter(|_| self.has(Flag::Assertions)) else {
            return self.effects(Vec::new(), span);
        };
        let file = self.text_constant(files::base_name(place.file).as_bytes(), span);
        let line = self.integer_constant(i128::from(place.line), span);
        let failure = self.call_system("AssertFailed", &[message, file, line], span);
        let (has_failed, then) = (self.unary(Key::Not, condition, span), self.evaluate(failure));
        self.effect(StmtKind::If { condition: has_failed, then, otherwise: None }, span)
    }

    pub fn assigned(&mut self, value: ExprId, span: Span) -> ExprId {
        if !self.is_address(self.type_of(value)) && !matches!(self.kind_of(value), TypeKind::Procedure(..)) {
            return self.mismatch(value, "a pointer, an instance or a procedural value");
        }
        let value = if self.implicit_call_result(value).is_some() { self.as_pointer(value) } else { value };
        let nil = self.ordinal_constant(0, TypeId::NIL, span);
        self.binary(Key::NotEqual, value, nil, span)
    }

    fn ord(&mut self, value: ExprId, span: Span) -> ExprId {
        let ty = self.type_of(value);
        match self.program.ordinal_class(ty) {
            Some(OrdinalClass::Enum(_)) => self.apply_conversion(Conversion::Ordinal, value, TypeId::LONG_INT, true),
            Some(_) => self.apply_conversion(Conversion::Ordinal, value, self.base_integer(ty), true),
            None if self.is_variant(ty) => self.cast(value, TypeId::INT64, span),
            None => self.mismatch(value, "an ordinal"),
        }
    }

    fn chr(&mut self, value: ExprId, span: Span) -> ExprId {
        let code = self.convert(value, TypeId::BYTE);
        if self.is_wrong(code) {
            self.error_expr(span)
        } else {
            self.apply_conversion(Conversion::Ordinal, code, TypeId::CHAR, true)
        }
    }

    fn odd(&mut self, value: ExprId, span: Span) -> ExprId {
        let (value, one) = (self.require_integer(value), self.integer_constant(1, span));
        let low_bit = self.binary(Key::And, value, one, span);
        self.binary(Key::Equal, low_bit, one, span)
    }

    /// An ordinal moved by `amount`, in its own type.
    fn moved(&mut self, value: ExprId, key: Key, amount: ExprId, span: Span) -> ExprId {
        let ty = self.type_of(value);
        let working = if self.base_integer(ty) == TypeId::QWORD { TypeId::QWORD } else { TypeId::INT64 };
        let amount = self.apply_conversion(Conversion::Ordinal, amount, working, true);
        let number = self.apply_conversion(Conversion::Ordinal, value, working, true);
        let sum = self.binary(key, number, amount, span);
        // Under `{$Q+}` alone, fpc checks the arithmetic at the width of a register and then truncates.
        self.apply_conversion(Conversion::Ordinal, sum, ty, false)
    }

    fn neighbour(&mut self, value: ExprId, key: Key, span: Span) -> ExprId {
        let ty = self.type_of(value);
        let Some((low, high)) = self.program.ordinal(ty).map(|ordinal| (ordinal.low, ordinal.high)) else {
            return self.mismatch(value, "an ordinal");
        };
        let one = self.integer_constant(1, span);
        match self.program.integer(value) {
            Some(_) if self.program.is_integer(ty) && self.program.size(ty) < 8 => self.binary(key, value, one, span),
            Some(number) if number == if key == Key::Plus { high } else { low } && self.has(Flag::RangeChecks) => {
                self.wrong(span, "this constant has no neighbour on that side")
            }
            _ if self.is_uncountable(ty) && !self.is_delphi() => {
                self.wrong(span, "an enumeration with gaps has no `Succ` or `Pred`")
            }
            _ => self.moved(value, key, one, span),
        }
    }

    fn increment(&mut self, values: &[ExprId], key: Key, span: Span) -> ExprId {
        let mut statements = Vec::new();
        let place = self.require_assignable(values[0]);
        let amount = values.get(1).copied().unwrap_or_else(|| self.integer_constant(1, span));
        let is_number = self.program.ordinal(self.type_of(amount)).is_some()
            && self.program.ordinal_class(self.type_of(amount)) == self.program.ordinal_class(self.type_of(place));
        let amount = if is_number { amount } else { self.require_integer(amount) };
        // A call in the amount may change the variable, or move it. Volatile accesses stay in the order written.
        let is_variable = matches!(self.program.exprs[amount].kind, ExprKind::Variable(_));
        let amount =
            if is_variable || self.is_volatile(place) { amount } else { self.stable_value(amount, &mut statements) };
        let place = self.stable_place(place, &mut statements);
        let value = match self.kind_of(place) {
            _ if self.is_wrong(place) || self.is_wrong(amount) => return self.error_expr(span),
            TypeKind::Ordinal(_) => self.moved(place, key, amount, span),
            TypeKind::Pointer(_) => self.offset(place, amount, key == Key::Minus, span),
            TypeKind::Variant { .. } | TypeKind::Real(RealKind::Currency | RealKind::Comp) => {
                self.binary(key, place, amount, span)
            }
            _ => match self.user_operator(if key == Key::Plus { "inc" } else { "dec" }, &[place], span) {
                Some(value) if values.len() == 1 => value,
                _ => return self.mismatch(place, "an ordinal or a pointer"),
            },
        };
        statements.push(self.assign(place, value));
        self.effects(statements, span)
    }

    fn numeric(&mut self, operator: UnaryOperator, value: ExprId, span: Span) -> ExprId {
        let from = self.type_of(value);
        let is_square = operator == UnaryOperator::Square;
        let ty = match self.kind(from) {
            _ if self.is_within(from, TypeId::LONG_INT) && self.program.is_integer(from) => TypeId::LONG_INT,
            _ if self.program.is_integer(from) && is_square => self.widest_of_sign(from),
            _ if self.program.is_integer(from) => TypeId::INT64,
            TypeKind::Real(RealKind::Single | RealKind::Double) => from,
            TypeKind::Real(RealKind::Currency) if !is_square => from,
            TypeKind::Real(_) | TypeKind::Variant { .. } | TypeKind::Structure(_) => TypeId::EXTENDED,
            _ => return self.mismatch(value, "a number"),
        };
        match self.program.constant(value) {
            Some(&Constant::Real(real)) if !is_square => {
                self.constant(Constant::Real(real.abs()), TypeId::EXTENDED, span)
            }
            Some(_) if is_square => {
                let value = if self.program.is_integer(from) { value } else { self.convert(value, TypeId::EXTENDED) };
                self.binary(Key::Star, value, value, span)
            }
            Some(&Constant::Integer(number)) if number < 0 => self.unary(Key::Minus, value, span),
            Some(_) => value,
            None => {
                let value = self.convert(value, ty);
                let result = self.expr(ExprKind::Unary(operator, value), ty, span);
                self.keep_unrounded(result)
            }
        }
    }
}
