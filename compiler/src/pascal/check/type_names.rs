//! Describes types in messages, and sorts them into the groups that several rules share.

use super::*;

/// What can stand for text, and whether its characters are wide.
#[derive(Clone, Copy, PartialEq)]
pub enum TextForm {
    Character,
    Literal,
    String(StringKind),
    Array,
    Pointer,
}

impl Checker<'_> {
    pub fn type_name(&self, ty: TypeId) -> String {
        if let Some(name) = self.program.types[ty].name {
            return self.text(name).to_string();
        }
        match self.kind(ty) {
            TypeKind::Void => "no value".to_string(),
            TypeKind::Untyped => "untyped".to_string(),
            TypeKind::Literal(LiteralKind::Nil) => "nil".to_string(),
            TypeKind::Literal(LiteralKind::Brackets) => "[...]".to_string(),
            TypeKind::Literal(_) => "string constant".to_string(),
            TypeKind::Ordinal(Ordinal { class: OrdinalClass::Enum(_), .. }) => "enumeration".to_string(),
            TypeKind::Ordinal(ordinal) => format!("{}..{}", ordinal.low, ordinal.high),
            TypeKind::Pointer(target) => format!("^{}", self.type_name(target)),
            TypeKind::String(StringKind::Short { capacity }) => format!("string[{capacity}]"),
            TypeKind::Set { element, .. } => format!("set of {}", self.type_name(element)),
            TypeKind::Array { index, element, .. } => {
                format!("array[{}] of {}", self.type_name(index), self.type_name(element))
            }
            TypeKind::OpenArray { of_const: true, .. } => "array of const".to_string(),
            TypeKind::DynamicArray(element) | TypeKind::OpenArray { element, .. } => {
                format!("array of {}", self.type_name(element))
            }
            TypeKind::Structure(_) => "record".to_string(),
            TypeKind::ClassReference(class) => format!("class of {}", self.type_name(class)),
            TypeKind::Procedure(signature, kind) => self.procedure_name(signature, kind),
            TypeKind::File(FileKind::Typed(element)) => format!("file of {}", self.type_name(element)),
            TypeKind::File(_) => "file".to_string(),
            TypeKind::Error | TypeKind::Real(_) | TypeKind::String(_) | TypeKind::Variant { .. } => "?".to_string(),
        }
    }

    fn procedure_name(&self, signature: SignatureId, kind: ProcedureKind) -> String {
        let Signature { parameters, result, .. } = &self.program.signatures[signature];
        let parameters: Vec<String> = parameters.iter().map(|parameter| self.type_name(parameter.ty)).collect();
        let suffix = match kind {
            ProcedureKind::Plain => "",
            ProcedureKind::Method => " of object",
            ProcedureKind::Nested => " is nested",
        };
        match *result {
            TypeId::VOID => format!("procedure({}){suffix}", parameters.join(", ")),
            result => format!("function({}): {}{suffix}", parameters.join(", "), self.type_name(result)),
        }
    }

    /// Reports that an expression is not of the `wanted` kind, unless it is already wrong.
    pub fn mismatch(&mut self, found: ExprId, wanted: &str) -> ExprId {
        if self.is_wrong(found) {
            return self.error_expr(self.span_of(found));
        }
        self.wrong(
            self.span_of(found),
            format!("expected {wanted}, but found `{}`", self.type_name(self.type_of(found))),
        )
    }

    /// The form of a type that can stand for text, and whether its characters are wide.
    pub fn text_form(&self, ty: TypeId) -> Option<(TextForm, bool)> {
        let (form, character) = match self.kind(ty) {
            TypeKind::Literal(LiteralKind::Text) => return Some((TextForm::Literal, false)),
            TypeKind::Literal(LiteralKind::WideText) => return Some((TextForm::Literal, true)),
            TypeKind::String(kind) => {
                return Some((TextForm::String(kind), matches!(kind, StringKind::Unicode | StringKind::Wide)));
            }
            TypeKind::Ordinal(_) => (TextForm::Character, ty),
            TypeKind::Array { element, packed_bits: 0, .. } | TypeKind::OpenArray { element, .. } => {
                (TextForm::Array, element)
            }
            TypeKind::Pointer(target) => (TextForm::Pointer, target),
            _ => return None,
        };
        match self.program.ordinal_class(character)? {
            OrdinalClass::Char => Some((form, false)),
            OrdinalClass::WideChar => Some((form, true)),
            _ => None,
        }
    }

    pub fn is_short_string(&self, ty: TypeId) -> bool {
        matches!(self.program.string(ty), Some(StringKind::Short { .. } | StringKind::Open))
    }

    pub fn is_counted_string(&self, ty: TypeId) -> bool {
        self.program.string(ty).is_some() && !self.is_short_string(ty)
    }

    pub fn character_of(&self, text: TypeId) -> TypeId {
        if self.text_form(text).is_some_and(|form| form.1) { TypeId::WIDE_CHAR } else { TypeId::CHAR }
    }

    pub fn is_variant(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Variant { .. })
    }

    pub fn is_number(&self, ty: TypeId) -> bool {
        self.program.is_integer(ty) || self.program.real(ty).is_some()
    }

    pub fn is_instance_pointer(&self, ty: TypeId) -> bool {
        self.program.is_class(ty) || self.program.is_interface(ty)
    }

    /// A value is one address, and can be `nil`.
    pub fn is_address(&self, ty: TypeId) -> bool {
        match self.kind(ty) {
            TypeKind::Literal(kind) => kind == LiteralKind::Nil,
            TypeKind::Pointer(_) | TypeKind::ClassReference(_) | TypeKind::DynamicArray(_) => true,
            TypeKind::Procedure(_, kind) => kind == ProcedureKind::Plain,
            _ => self.is_instance_pointer(ty),
        }
    }

    pub fn is_guid(&self, ty: TypeId) -> bool {
        self.program.structure_kind(ty) == Some(StructureKind::Record) && ty == self.system_type("tguid")
    }

    /// An enumeration, or a range of one, whose members do not count up by one.
    pub fn has_gaps(&self, ty: TypeId) -> bool {
        let Some(Ordinal { low, high, .. }) = self.program.ordinal(ty) else { return false };
        let mut members = self.program.enum_members(ty);
        members.retain(|member| (low..=high).contains(&member.1));
        members.windows(2).any(|pair| pair[1].1 != pair[0].1 + 1)
    }

    /// Whether gaps forbid counting through the type. A range, even `Low(T)..High(T)`, counts the gaps too.
    pub fn is_uncountable(&self, ty: TypeId) -> bool {
        let mut originals = std::iter::successors(Some(ty), |&copy| self.program.types[copy].copy_of);
        self.has_gaps(ty) && originals.any(|original| self.program.whole_enum(ty) == Some(original))
    }

    /// Whether a value of the type is, or holds, one that `test` accepts.
    pub fn holds(&self, ty: TypeId, test: fn(TypeKind) -> bool) -> bool {
        match self.kind(ty) {
            kind if test(kind) => true,
            TypeKind::Array { element, .. } => self.holds(element, test),
            TypeKind::Structure(structure) if !self.is_instance_pointer(ty) => {
                let mut fields =
                    self.program.ancestors(structure).flat_map(|owner| self.program.structures[owner].fields.iter());
                fields.any(|&field| self.holds(self.program.fields[field].ty, test))
            }
            _ => false,
        }
    }
}
