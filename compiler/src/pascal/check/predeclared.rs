//! The types, constants and magic routines that System has before its first line.

use super::*;

fn ordinal(class: OrdinalClass, low: i128, high: i128) -> TypeKind {
    TypeKind::Ordinal(Ordinal { class, low, high })
}

fn signed(class: OrdinalClass, bits: u32) -> TypeKind {
    ordinal(class, -(1 << (bits - 1)), (1 << (bits - 1)) - 1)
}

fn unsigned(class: OrdinalClass, bits: u32) -> TypeKind {
    ordinal(class, 0, (1 << bits) - 1)
}

/// The sizes of System's TextRec, FileRec and TVarData.
pub const TEXT_FILE_SIZE: u64 = 888;
pub const BINARY_FILE_SIZE: u64 = 624;
const VARIANT_SIZE: u64 = 24;

impl Checker<'_> {
    pub fn predeclare(&mut self) {
        use OrdinalClass::{Boolean, CBoolean, Char, Integer, WideChar};
        let types = [
            (TypeId::ERROR, "", TypeKind::Error, 1),
            (TypeId::VOID, "", TypeKind::Void, 0),
            (TypeId::UNTYPED, "", TypeKind::Untyped, 0),
            (TypeId::NIL, "", TypeKind::Literal(LiteralKind::Nil), 8),
            (TypeId::TEXT_LITERAL, "", TypeKind::Literal(LiteralKind::Text), 0),
            (TypeId::WIDE_TEXT_LITERAL, "", TypeKind::Literal(LiteralKind::WideText), 0),
            (TypeId::BRACKETS, "", TypeKind::Literal(LiteralKind::Brackets), 0),
            (TypeId::SHORT_INT, "ShortInt", signed(Integer, 8), 1),
            (TypeId::BYTE, "Byte", unsigned(Integer, 8), 1),
            (TypeId::SMALL_INT, "SmallInt", signed(Integer, 16), 2),
            (TypeId::WORD, "Word", unsigned(Integer, 16), 2),
            (TypeId::LONG_INT, "LongInt", signed(Integer, 32), 4),
            (TypeId::LONG_WORD, "LongWord", unsigned(Integer, 32), 4),
            (TypeId::INT64, "Int64", signed(Integer, 64), 8),
            (TypeId::QWORD, "QWord", unsigned(Integer, 64), 8),
            (TypeId::BOOLEAN, "Boolean", unsigned(Boolean, 1), 1),
            (TypeId::BOOLEAN16, "Boolean16", unsigned(Boolean, 1), 2),
            (TypeId::BOOLEAN32, "Boolean32", unsigned(Boolean, 1), 4),
            (TypeId::BOOLEAN64, "Boolean64", unsigned(Boolean, 1), 8),
            (TypeId::BYTE_BOOL, "ByteBool", signed(CBoolean, 8), 1),
            (TypeId::WORD_BOOL, "WordBool", signed(CBoolean, 16), 2),
            (TypeId::LONG_BOOL, "LongBool", signed(CBoolean, 32), 4),
            (TypeId::QWORD_BOOL, "QWordBool", signed(CBoolean, 64), 8),
            (TypeId::CHAR, "Char", unsigned(Char, 8), 1),
            (TypeId::WIDE_CHAR, "WideChar", unsigned(WideChar, 16), 2),
            (TypeId::SINGLE, "Single", TypeKind::Real(RealKind::Single), 4),
            (TypeId::DOUBLE, "Double", TypeKind::Real(RealKind::Double), 8),
            (TypeId::EXTENDED, "Extended", TypeKind::Real(RealKind::Extended), 8),
            (TypeId::COMP, "Comp", TypeKind::Real(RealKind::Comp), 8),
            (TypeId::CURRENCY, "Currency", TypeKind::Real(RealKind::Currency), 8),
            (TypeId::POINTER, "Pointer", TypeKind::Pointer(TypeId::UNTYPED), 8),
            (TypeId::PCHAR, "PChar", TypeKind::Pointer(TypeId::CHAR), 8),
            (TypeId::PWIDE_CHAR, "PWideChar", TypeKind::Pointer(TypeId::WIDE_CHAR), 8),
            (TypeId::SHORT_STRING, "ShortString", TypeKind::String(StringKind::Short { capacity: 255 }), 256),
            (TypeId::OPEN_STRING, "OpenString", TypeKind::String(StringKind::Open), 256),
            (TypeId::ANSI_STRING, "AnsiString", TypeKind::String(StringKind::Ansi { code_page: DEFAULT_CODE_PAGE }), 8),
            (
                TypeId::RAW_BYTE_STRING,
                "RawByteString",
                TypeKind::String(StringKind::Ansi { code_page: NO_CODE_PAGE }),
                8,
            ),
            (TypeId::UNICODE_STRING, "UnicodeString", TypeKind::String(StringKind::Unicode), 8),
            (TypeId::WIDE_STRING, "WideString", TypeKind::String(StringKind::Wide), 8),
            (TypeId::TEXT, "Text", TypeKind::File(FileKind::Text), TEXT_FILE_SIZE),
            (TypeId::FILE, "", TypeKind::File(FileKind::Untyped), BINARY_FILE_SIZE),
            (TypeId::TYPED_FILE, "TypedFile", TypeKind::File(FileKind::Typed(TypeId::UNTYPED)), BINARY_FILE_SIZE),
            (TypeId::VARIANT, "Variant", TypeKind::Variant { ole: false }, VARIANT_SIZE),
            (TypeId::OLE_VARIANT, "OleVariant", TypeKind::Variant { ole: true }, VARIANT_SIZE),
        ];
        for (id, name, kind, size) in types {
            let ty = self.add_type(kind, size);
            assert_eq!(ty, id);
            if !name.is_empty() {
                self.program.types[ty].name = Some(self.predeclare_name(name, Meaning::Type(ty)));
            }
        }
        for (name, value) in [("False", false), ("True", true)] {
            let constant = self.boolean_constant(value, Span::NONE);
            self.predeclare_name(name, Meaning::Expression(constant));
        }
        for (index, &(name, _)) in magic::ROUTINES.iter().enumerate() {
            self.predeclare_name(name, Meaning::Magic(index as u16));
        }
    }

    fn predeclare_name(&mut self, text: &'static str, meaning: Meaning) -> Name {
        let (name, spelling) = self.intern_word(text);
        self.declare(Ident { name, spelling, span: Span::NONE }, meaning);
        spelling
    }
}
