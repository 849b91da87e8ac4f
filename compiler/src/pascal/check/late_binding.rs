//! Calls that are resolved at run time: of a variant's members by name, and of a dispatch interface's by number.
//!
//! Each passes System a `TCallDesc` and one word for each argument, both from the last argument to the first.

use super::*;

const MOST_ARGUMENTS: usize = 255;
const MISSING_ARGUMENT: u8 = 10;
const BY_REFERENCE: u8 = 0x80;

#[derive(Clone, Copy, PartialEq)]
pub enum Dispatch {
    Method = 1,
    Get = 2,
    Put = 4,
}

/// The arguments of a call, as the callee gets them.
struct Packed {
    /// The start of a `TCallDesc`.
    description: Vec<u8>,
    words: ExprId,
    prelude: Vec<StmtId>,
}

impl Checker<'_> {
    /// member = word [ "(" arguments ")" | "[" arguments "]" ] [ ":=" expression ]
    pub fn variant_member(&mut self, variant: ExprId) -> Parsed<ExprId> {
        let is_word = self.token.class == TokenClass::Fixed && self.token.key >= Key::And;
        let member = if is_word { self.any_word() } else { self.identifier()? };
        let (mut arguments, mut names) = (Vec::new(), Vec::new());
        let mut dispatch = if self.at(Key::OpenBracket) { Dispatch::Get } else { Dispatch::Method };
        if self.eat(Key::OpenBracket) || self.eat(Key::OpenParen) {
            let closing = if dispatch == Dispatch::Get { Key::CloseBracket } else { Key::CloseParen };
            if !self.at(closing) {
                arguments = self.list(|this| this.late_argument(&mut names))?;
            }
            self.expect(closing)?;
        }
        if self.eat(Key::Assign) {
            dispatch = Dispatch::Put;
            arguments.push(Some(self.expression()?));
        }
        let span = self.since(member.span);
        let Packed { mut description, words, prelude } = self.pack(dispatch, &arguments, names.len(), span);
        names.push(self.text(member.spelling).to_string());
        for name in names.iter().rev() {
            description.extend(name.bytes().chain([0]));
        }
        let wants_result = self.boolean_constant(dispatch != Dispatch::Put, span);
        let description = self.constant(Constant::Text(description.into()), TypeId::PCHAR, span);
        let call = self.call_system("RtlInvokeVariant", &[variant, description, words, wants_result], span);
        let call = self.sequence(prelude, call);
        self.result_flags.insert(call, wants_result);
        Ok(call)
    }

    /// argument = [ [ identifier ":=" ] expression ]
    fn late_argument(&mut self, names: &mut Vec<String>) -> Parsed<Option<ExprId>> {
        if self.at_identifier() && self.peek(1).key == Key::Assign {
            let name = self.any_word();
            names.push(self.text(name.name).to_ascii_uppercase());
            self.advance();
        } else if !names.is_empty() {
            return Err(self.expected("the name of an argument"));
        } else if matches!(self.token.key, Key::Comma | Key::CloseParen) {
            return Ok(None);
        }
        self.expression().map(Some)
    }

    /// A late-bound call that is a statement tells its callee so.
    pub fn discard_late_result(&mut self, call: ExprId) {
        if let Some(&flag) = self.result_flags.get(&call) {
            self.program.exprs[flag].kind = ExprKind::Constant(Constant::Integer(0));
        }
    }

    pub fn is_dispatch_interface(&self, structure: Option<StructureId>) -> bool {
        structure.is_some_and(|structure| self.dispatch_interfaces.contains_key(&structure))
    }

    /// For a member that has no `dispid`.
    pub fn next_dispatch_number(&mut self, interface: StructureId) -> i128 {
        let count = self.dispatch_interfaces.get_or_default(interface);
        *count += 1;
        *count
    }

    /// A call of a dispatch interface's member. `result` is `VOID` if it has none.
    pub fn dispatch_by_number(
        &mut self,
        instance: ExprId,
        (number, dispatch): (i128, Dispatch),
        arguments: &[ExprId],
        result: TypeId,
    ) -> ExprId {
        let span = self.since(self.span_of(instance));
        let arguments: Vec<Option<ExprId>> = arguments.iter().copied().map(Some).collect();
        let Packed { description, words, mut prelude } = self.pack(dispatch, &arguments, 0, span);
        let number =
            if self.program.big_endian { (number as u32).to_be_bytes() } else { (number as u32).to_le_bytes() };
        let description = [&number[..], &[self.argument_code(result).unwrap_or(0)][..], &description[..]].concat();
        let description = self.constant(Constant::Text(description.into()), TypeId::PCHAR, span);
        let value = (result != TypeId::VOID).then(|| self.temporary(TypeId::OLE_VARIANT));
        let destination = match value {
            Some(value) => self.address_of(value, TypeId::POINTER),
            None => self.ordinal_constant(0, TypeId::POINTER, span),
        };
        let call = self.call_system("RtlDispatch", &[destination, instance, description, words], span);
        prelude.push(self.evaluate(call));
        match value {
            Some(value) => {
                let value = self.cast(value, result, span);
                self.sequence(prelude, value)
            }
            None => self.effects(prelude, span),
        }
    }

    fn pack(&mut self, dispatch: Dispatch, arguments: &[Option<ExprId>], named: usize, span: Span) -> Packed {
        if arguments.len() > MOST_ARGUMENTS {
            self.report(span, format!("a late-bound call takes at most {MOST_ARGUMENTS} arguments"));
        }
        let row = self.vector_type(TypeId::POINTER, arguments.len().max(1));
        let row = self.temporary(row);
        let (mut description, mut prelude) = (vec![dispatch as u8, arguments.len() as u8, named as u8], Vec::new());
        for (position, &argument) in arguments.iter().rev().enumerate() {
            let position = self.integer_constant(position as i128, span);
            let word = self.index(row, position);
            description.push(argument.map_or(MISSING_ARGUMENT, |value| self.pack_argument(value, word, &mut prelude)));
        }
        Packed { description, words: self.address_of(row, TypeId::POINTER), prelude }
    }

    /// Stores an argument in its word, and returns the code for its type.
    fn pack_argument(&mut self, value: ExprId, word: ExprId, prelude: &mut Vec<StmtId>) -> u8 {
        let (ty, span) = (self.type_of(value), self.span_of(value));
        let carrier = match self.kind(ty) {
            TypeKind::String(StringKind::Ansi { .. } | StringKind::Wide) | TypeKind::Real(RealKind::Single) => ty,
            _ if self.text_form(ty).is_some() => TypeId::UNICODE_STRING,
            _ if self.program.is_boolean(ty) => TypeId::WORD_BOOL,
            _ if self.program.is_enum(ty) => TypeId::LONG_INT,
            TypeKind::Real(RealKind::Comp) => TypeId::DOUBLE,
            _ => ty,
        };
        let Some(mut code) = self.argument_code(carrier) else {
            self.mismatch(value, "a value that a late-bound call can pass");
            return 0;
        };
        let stored = if carrier == ty && self.is_assignable(value) && !self.is_bit_field(value) {
            code |= BY_REFERENCE;
            self.address_of(value, TypeId::POINTER)
        } else {
            let value = self.cast(value, carrier, span);
            self.word_for(value, prelude)
        };
        let word = self.retype(word, self.type_of(stored));
        prelude.push(self.assign(word, stored));
        code
    }

    /// What stands for a value that is passed as a copy. A temporary keeps a managed one alive.
    fn word_for(&mut self, value: ExprId, prelude: &mut Vec<StmtId>) -> ExprId {
        let ty = self.type_of(value);
        if self.program.ordinal(ty).is_some() && self.program.size(ty) < 4 {
            return self.apply_conversion(Conversion::Ordinal, value, TypeId::LONG_INT, true);
        } else if !self.program.types[ty].managed {
            return value;
        }
        let kept = self.temporary(ty);
        prelude.push(self.assign(kept, value));
        if self.is_variant(ty) { self.address_of(kept, TypeId::POINTER) } else { self.retype(kept, TypeId::POINTER) }
    }

    /// System's `var...` constant for an argument of the type.
    fn argument_code(&self, ty: TypeId) -> Option<u8> {
        let mut originals = std::iter::successors(Some(ty), |&copy| self.program.types[copy].copy_of);
        match self.kind(ty) {
            TypeKind::String(StringKind::Ansi { .. }) => Some(0x48),
            TypeKind::String(_) => Some(0x49),
            TypeKind::Real(_) if originals.any(|it| it == self.system_type("tdatetime")) => Some(7),
            _ if self.class_distance(ty, self.system_type("idispatch")).is_some() => Some(9),
            _ => u8::try_from(crate::pascal::lower::type_info::variant_code(&self.program, ty)).ok(),
        }
    }
}
