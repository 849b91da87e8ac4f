//! Rewrites `Write`, `Read`, `Str`, `Val` and their kin into calls of System's routines for one value each.

use super::super::*;

#[derive(Clone, Copy, PartialEq)]
pub enum IoMagic {
    Write,
    WriteLn,
    WriteStr,
    Read,
    ReadLn,
    ReadStr,
    Str,
    Val,
    /// Of a typed file.
    Reset,
    Rewrite,
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub value: ExprId,
    pub width: Option<ExprId>,
    pub precision: Option<ExprId>,
}

/// What System's formatting routines take for a width or precision that is left out.
const NOT_GIVEN: i128 = -32767;

impl Checker<'_> {
    pub fn io_magic(&mut self, which: IoMagic, arguments: Vec<Argument>, span: Span) -> ExprId {
        let mut steps = Vec::new();
        let outcome = match which {
            _ if arguments.iter().any(|argument| self.is_wrong(argument.value)) => Err(Reported),
            IoMagic::Write | IoMagic::WriteLn | IoMagic::Read | IoMagic::ReadLn => {
                self.transfer(which, &arguments, &mut steps, span)
            }
            IoMagic::WriteStr | IoMagic::ReadStr => self.transfer_string(which, &arguments, &mut steps, span),
            IoMagic::Str => self.str_magic(&arguments, &mut steps, span),
            IoMagic::Val => self.val_magic(&arguments, &mut steps, span),
            IoMagic::Reset | IoMagic::Rewrite => self.open_typed_file(which, &arguments, &mut steps, span),
        };
        if outcome.is_ok() { self.effects(steps, span) } else { self.error_expr(span) }
    }

    fn reject<T>(&mut self, expr: ExprId, message: &str) -> Parsed<T> {
        self.wrong(self.span_of(expr), message);
        Err(Reported)
    }

    fn reject_count<T>(&mut self, routine: &str, span: Span) -> Parsed<T> {
        self.wrong(span, format!("wrong number of arguments for `{routine}`"));
        Err(Reported)
    }

    fn step(&mut self, routine: &str, arguments: &[ExprId], steps: &mut Vec<StmtId>, span: Span) {
        let call = self.call_system(routine, arguments, span);
        steps.push(self.evaluate(call));
    }

    fn unformatted(&mut self, argument: Argument) -> Parsed<ExprId> {
        match argument.width {
            Some(width) => self.reject(width, "a width is not allowed here"),
            None => Ok(argument.value),
        }
    }

    fn receiving(&mut self, argument: Argument) -> Parsed<ExprId> {
        let target = self.unformatted(argument)?;
        let target = self.require_variable(target);
        if self.is_wrong(target) { Err(Reported) } else { Ok(target) }
    }

    /// Another name for a file, so that finding it happens once.
    fn bound_file(&mut self, file: ExprId, steps: &mut Vec<StmtId>) -> ExprId {
        if matches!(self.program.exprs[file].kind, ExprKind::Variable(_)) {
            return file;
        }
        let span = self.span_of(file);
        let variable = self.add_variable(Key::None.name(), self.type_of(file), Storage::Reference, span);
        steps.push(self.stmt(StmtKind::Bind { variable, place: file }, span));
        self.variable_expr(variable, span)
    }

    fn transfer(&mut self, which: IoMagic, arguments: &[Argument], steps: &mut Vec<StmtId>, span: Span) -> Parsed<()> {
        let writes = matches!(which, IoMagic::Write | IoMagic::WriteLn);
        let (file, values) = match arguments.first().map(|first| self.kind_of(first.value)) {
            Some(TypeKind::File(kind)) => {
                let file = self.unformatted(arguments[0])?;
                let file = self.bound_file(file, steps);
                match kind {
                    FileKind::Text => (file, &arguments[1..]),
                    FileKind::Typed(element)
                        if matches!(which, IoMagic::Write | IoMagic::Read) && arguments.len() > 1 =>
                    {
                        return self.transfer_records(writes, file, element, &arguments[1..], steps);
                    }
                    _ => return self.reject(arguments[0].value, "this needs a text file"),
                }
            }
            _ => {
                let Some(Meaning::Variable(file)) =
                    self.program.find_in_system(if writes { "output" } else { "input" })
                else {
                    unreachable!("System declares Input and Output")
                };
                (self.variable_expr(file, span), arguments)
            }
        };
        self.transfer_values(writes, file, values, steps)?;
        let ending = match which {
            IoMagic::Write => "RtlWriteEnd",
            IoMagic::WriteLn => "RtlWriteLine",
            IoMagic::Read => "RtlReadEnd",
            _ => "RtlReadLine",
        };
        self.step(ending, &[file], steps, span);
        Ok(())
    }

    fn transfer_values(
        &mut self,
        writes: bool,
        file: ExprId,
        values: &[Argument],
        steps: &mut Vec<StmtId>,
    ) -> Parsed<()> {
        let mut outcome = Ok(());
        for &argument in values {
            let done =
                if writes { self.write_value(file, argument, steps) } else { self.read_value(file, argument, steps) };
            outcome = outcome.and(done);
        }
        outcome
    }

    fn transfer_records(
        &mut self,
        writes: bool,
        file: ExprId,
        element: TypeId,
        values: &[Argument],
        steps: &mut Vec<StmtId>,
    ) -> Parsed<()> {
        for &argument in values {
            let value = if writes { self.unformatted(argument)? } else { self.receiving(argument)? };
            let span = self.span_of(value);
            let is_exact = self.type_of(value) == element && self.program.constant(value).is_none();
            let record = if is_exact { value } else { self.temporary(element) };
            if writes && !is_exact {
                steps.push(self.assign(record, value));
            }
            let (untyped, one) = (self.retype(file, TypeId::FILE), self.integer_constant(1, span));
            self.step(if writes { "BlockWrite" } else { "BlockRead" }, &[untyped, record, one], steps, span);
            if !writes && !is_exact {
                steps.push(self.assign(value, record));
            }
        }
        Ok(())
    }

    fn open_typed_file(
        &mut self,
        which: IoMagic,
        arguments: &[Argument],
        steps: &mut Vec<StmtId>,
        span: Span,
    ) -> Parsed<()> {
        let routine = if which == IoMagic::Reset { "Reset" } else { "Rewrite" };
        let [file] = *arguments else { return self.reject_count(routine, span) };
        let TypeKind::File(FileKind::Typed(element)) = self.kind_of(file.value) else {
            return self.reject(file.value, "this needs a typed file");
        };
        let size = self.integer_constant(i128::from(self.program.size(element)), span);
        let untyped = self.retype(file.value, TypeId::FILE);
        self.step(routine, &[untyped, size], steps, span);
        Ok(())
    }

    fn transfer_string(
        &mut self,
        which: IoMagic,
        arguments: &[Argument],
        steps: &mut Vec<StmtId>,
        span: Span,
    ) -> Parsed<()> {
        let writes = which == IoMagic::WriteStr;
        if arguments.len() < 2 {
            return self.reject_count(if writes { "WriteStr" } else { "ReadStr" }, span);
        }
        let (file, text) = (self.temporary(TypeId::TEXT), self.temporary(TypeId::RAW_BYTE_STRING));
        if !writes {
            let source = self.unformatted(arguments[0])?;
            steps.push(self.assign(text, source));
            self.step("RtlReadFromString", &[file, text], steps, span);
            self.transfer_values(false, file, &arguments[1..], steps)?;
            self.step("RtlReadEnd", &[file], steps, span);
            return Ok(());
        }
        let target = self.string_target(arguments[0])?;
        let code_page = match self.program.string(self.type_of(target)) {
            Some(StringKind::Ansi { code_page }) if code_page != NO_CODE_PAGE => code_page,
            _ => DEFAULT_CODE_PAGE,
        };
        let code_page = self.integer_constant(i128::from(code_page), span);
        self.step("RtlWriteToString", &[file, text, code_page], steps, span);
        self.transfer_values(true, file, &arguments[1..], steps)?;
        self.step("RtlWriteEnd", &[file], steps, span);
        steps.push(self.assign(target, text));
        Ok(())
    }

    fn string_target(&mut self, argument: Argument) -> Parsed<ExprId> {
        let target = self.receiving(argument)?;
        let ty = self.type_of(target);
        let is_array = matches!(self.kind(ty), TypeKind::Array { .. }) && self.character_size(ty).is_some();
        if self.program.string(ty).is_some() || is_array {
            Ok(target)
        } else {
            self.reject(target, "this must be a string variable")
        }
    }

    /// For a type whose values are text, the size of a character.
    fn character_size(&self, ty: TypeId) -> Option<u64> {
        let character = match self.kind(ty) {
            TypeKind::String(StringKind::Unicode | StringKind::Wide) | TypeKind::Literal(LiteralKind::WideText) => {
                return Some(2);
            }
            TypeKind::String(_) | TypeKind::Literal(LiteralKind::Text) => return Some(1),
            TypeKind::Pointer(target) => target,
            TypeKind::Array { element, .. } | TypeKind::OpenArray { element, .. } => element,
            _ => ty,
        };
        (self.program.is_char(character) || self.program.is_wide_char(character)).then(|| self.program.size(character))
    }

    /// Any text as an open array of Char, which takes no copy of it.
    fn characters(&mut self, text: ExprId) -> ExprId {
        let Some(Meaning::Routines(writer)) = self.program.find_in_system("rtlwritechars") else {
            unreachable!("System declares RtlWriteChars")
        };
        let is_narrow =
            self.character_size(self.type_of(text)) == Some(1) && self.program.string(self.type_of(text)).is_some();
        let text = if is_narrow { text } else { self.cast(text, TypeId::RAW_BYTE_STRING, self.span_of(text)) };
        self.converted(Conversion::OpenArray, text, self.program.signature(writer).parameters[1].ty)
    }

    fn field_size(&mut self, size: Option<ExprId>, span: Span) -> Parsed<ExprId> {
        match size {
            None => Ok(self.ordinal_constant(NOT_GIVEN, TypeId::INT64, span)),
            Some(size) if self.program.is_integer(self.type_of(size)) => Ok(self.convert(size, TypeId::INT64)),
            Some(size) if self.is_wrong(size) => Err(Reported),
            Some(size) => self.reject(size, "a width or precision must be an integer"),
        }
    }

    fn width_of(&mut self, argument: Argument) -> Parsed<ExprId> {
        match argument.precision {
            Some(precision) if self.program.real(self.type_of(argument.value)).is_none() => {
                self.reject(precision, "only a real number can have a precision")
            }
            _ => self.field_size(argument.width, self.span_of(argument.value)),
        }
    }

    /// A number, boolean or enumeration value as a ShortString.
    fn formatted(&mut self, argument: Argument, width: ExprId) -> Parsed<ExprId> {
        let (value, ty, span) = (argument.value, self.type_of(argument.value), self.span_of(argument.value));
        let routine = match self.kind(ty) {
            TypeKind::Real(kind) => {
                let routine = match kind {
                    RealKind::Single => "RtlStrSingle",
                    RealKind::Currency => "RtlStrCurrency",
                    RealKind::Comp => "RtlStrComp",
                    RealKind::Double | RealKind::Extended => "RtlStrDouble",
                };
                let precision = self.field_size(argument.precision, span)?;
                return Ok(self.call_system(routine, &[value, width, precision], span));
            }
            _ if self.program.is_enum(ty) => {
                let name = self.unchecked(ExprKind::Magic(Magic::EnumName, vec![value]), TypeId::SHORT_STRING, span);
                return Ok(self.call_system("RtlStrName", &[name, width], span));
            }
            _ if self.program.is_boolean(ty) => "RtlStrBoolean",
            _ if self.program.is_integer(ty) && self.program.is_signed(ty) => "RtlStrSigned",
            _ if self.program.is_integer(ty) => "RtlStrUnsigned",
            _ => return self.reject(value, "a value of this type cannot be written"),
        };
        Ok(self.call_system(routine, &[value, width], span))
    }

    fn write_value(&mut self, file: ExprId, argument: Argument, steps: &mut Vec<StmtId>) -> Parsed<()> {
        let (mut value, ty, span) = (argument.value, self.type_of(argument.value), self.span_of(argument.value));
        let mut width = self.width_of(argument)?;
        let routine = match self.kind(ty) {
            TypeKind::Variant { .. } => "RtlWriteVariant",
            TypeKind::String(StringKind::Ansi { .. }) => "RtlWriteAnsi",
            _ if self.program.is_integer(ty) && self.program.is_signed(ty) => "RtlWriteSigned",
            _ if self.program.is_integer(ty) => "RtlWriteUnsigned",
            _ if self.program.is_char(ty) => "RtlWriteChar",
            _ if self.character_size(ty) == Some(2) => "RtlWriteUnicode",
            _ => {
                if self.character_size(ty).is_none() {
                    width = self.stable_value(width, steps);
                    value = self.formatted(argument, width)?;
                }
                value = self.characters(value);
                "RtlWriteChars"
            }
        };
        self.step(routine, &[file, value, width], steps, span);
        Ok(())
    }

    fn read_value(&mut self, file: ExprId, argument: Argument, steps: &mut Vec<StmtId>) -> Parsed<()> {
        let target = self.receiving(argument)?;
        let (ty, span) = (self.type_of(target), self.span_of(target));
        let routine = match self.kind(ty) {
            TypeKind::Real(RealKind::Currency) => "RtlReadCurrency",
            TypeKind::Real(_) => "RtlReadReal",
            TypeKind::String(StringKind::Short { .. } | StringKind::Open) => {
                self.step("RtlReadShortString", &[file, target], steps, span);
                return Ok(());
            }
            TypeKind::String(_) => "RtlReadAnsi",
            TypeKind::Array { .. } if self.character_size(ty) == Some(1) => {
                let (low, high) = self.program.bounds(ty).unwrap_or((0, 0));
                // An array that starts at zero keeps room for its terminator.
                let is_terminated = low == 0 && high > 0;
                if is_terminated {
                    let last = self.integer_constant(high, span);
                    let (last, zero) = (self.index(target, last), self.ordinal_constant(0, TypeId::CHAR, span));
                    steps.push(self.assign(last, zero));
                }
                let start = self.address_of(target, TypeId::PCHAR);
                let room = self.integer_constant(high - low + i128::from(!is_terminated), span);
                self.step("RtlReadPChar", &[file, start, room], steps, span);
                return Ok(());
            }
            _ if self.program.is_enum(ty) => {
                let name = self.call_system("RtlReadWord", &[file], span);
                let is_known =
                    self.unchecked(ExprKind::Magic(Magic::EnumValue, vec![target, name]), TypeId::BOOLEAN, span);
                self.step("RtlReadName", &[is_known], steps, span);
                return Ok(());
            }
            _ if self.program.is_integer(ty) && self.program.is_signed(ty) => "RtlReadSigned",
            _ if self.program.is_integer(ty) => "RtlReadUnsigned",
            TypeKind::Ordinal(_) if self.character_size(ty).is_some() => "RtlReadChar",
            _ => return self.reject(target, "a value of this type cannot be read"),
        };
        let value = self.call_system(routine, &[file], span);
        steps.push(self.assign(target, value));
        Ok(())
    }

    fn str_magic(&mut self, arguments: &[Argument], steps: &mut Vec<StmtId>, span: Span) -> Parsed<()> {
        let [number, target] = *arguments else { return self.reject_count("Str", span) };
        let (target, width) = (self.string_target(target)?, self.width_of(number)?);
        let text = self.formatted(number, width)?;
        steps.push(self.assign(target, text));
        Ok(())
    }

    fn val_magic(&mut self, arguments: &[Argument], steps: &mut Vec<StmtId>, span: Span) -> Parsed<()> {
        if !(2..=3).contains(&arguments.len()) {
            return self.reject_count("Val", span);
        }
        let (source, target) = (self.unformatted(arguments[0])?, self.receiving(arguments[1])?);
        if self.character_size(self.type_of(source)).is_none() {
            return self.reject(source, "this must be a string");
        }
        let (text, code) = (self.characters(source), self.temporary(TypeId::INT64));
        steps.push(self.parse_into(target, text, code, span)?);
        if let Some(&wanted) = arguments.get(2) {
            let wanted = self.receiving(wanted)?;
            if !self.program.is_integer(self.type_of(wanted)) {
                return self.reject(wanted, "this must be an integer variable");
            }
            let code = self.converted(Conversion::Ordinal, code, self.type_of(wanted));
            steps.push(self.assign(wanted, code));
        }
        Ok(())
    }

    fn parse_into(&mut self, target: ExprId, text: ExprId, code: ExprId, span: Span) -> Parsed<StmtId> {
        let ty = self.type_of(target);
        let value = match self.kind(ty) {
            TypeKind::Real(RealKind::Currency) => self.call_system("RtlValCurrency", &[text, code], span),
            TypeKind::Real(_) => self.call_system("RtlValReal", &[text, code], span),
            _ if self.program.is_integer(ty) && self.program.is_signed(ty) => {
                let size = self.integer_constant(i128::from(self.program.size(ty)), span);
                self.call_system("RtlValSigned", &[text, size, code], span)
            }
            _ if self.program.is_integer(ty) => self.call_system("RtlValUnsigned", &[text, code], span),
            _ if self.program.is_enum(ty) => {
                let name = self.call_system("RtlValName", &[text, code], span);
                let is_known =
                    self.unchecked(ExprKind::Magic(Magic::EnumValue, vec![target, name]), TypeId::BOOLEAN, span);
                let zero = self.integer_constant(0, span);
                let succeed = self.assign(code, zero);
                return Ok(self.if_then(is_known, succeed, None));
            }
            _ => return self.reject(target, "`Val` cannot read a value of this type"),
        };
        Ok(self.assign(target, value))
    }
}
