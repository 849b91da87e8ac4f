//! Language modes and the settings that directives change.

use crate::pascal::model::{Checks, Convention, FieldRule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Fpc,
    ObjFpc,
    Delphi,
    TurboPascal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Classes,
    ObjPas,
    Result,
    PCharToString,
    Cvar,
    NestedComments,
    /// A routine's name stands for its address where a procedural value is wanted, and a procedural value is called without `()`.
    ClassicProcedures,
    RepeatForward,
    PointerToProcedure,
    AutoDereference,
    InitFinal,
    Out,
    DefaultParameters,
    DuplicateNames,
    Properties,
    Exceptions,
    NestedProcedures,
    NonlocalGoto,
    AdvancedRecords,
    UnicodeStrings,
    TypeHelpers,
    MultiHelpers,
    ArrayOperators,
    LongStrings,
    PointerMath,
    OpenStrings,
    StrictVarStrings,
    // A change of mode leaves the rest alone.
    Assertions,
    CompleteBooleans,
    IoChecks,
    RangeChecks,
    OverflowChecks,
    ObjectChecks,
    WritableConstants,
    TypeInfo,
    TypedAddress,
    ExtendedSyntax,
    Goto,
    COperators,
    Macros,
    Bitpacking,
    ScopedEnums,
    CorbaInterfaces,
    DoubleConstants,
    /// Arithmetic on Singles is done in Double.
    ExcessPrecision,
    VariableSetters,
    ZeroBasedStrings,
    Warnings,
    Notes,
    FatalWarnings,
    FatalNotes,
    WarnUninitialized,
    WarnUnsetResult,
    WarnUnused,
    /// The file began with a byte order mark, so its literals widen as UTF-8.
    Utf8Mark,
}

const MODE_SWITCHES: &[(&str, Flag)] = &[
    ("class", Flag::Classes),
    ("objpas", Flag::ObjPas),
    ("result", Flag::Result),
    ("pchartostring", Flag::PCharToString),
    ("cvar", Flag::Cvar),
    ("nestedcomments", Flag::NestedComments),
    ("classicprocvars", Flag::ClassicProcedures),
    ("repeatforward", Flag::RepeatForward),
    ("pointertoprocvar", Flag::PointerToProcedure),
    ("autoderef", Flag::AutoDereference),
    ("initfinal", Flag::InitFinal),
    ("ansistrings", Flag::LongStrings),
    ("out", Flag::Out),
    ("defaultparameters", Flag::DefaultParameters),
    ("duplicatelocals", Flag::DuplicateNames),
    ("properties", Flag::Properties),
    ("exceptions", Flag::Exceptions),
    ("nestedprocvars", Flag::NestedProcedures),
    ("nonlocalgoto", Flag::NonlocalGoto),
    ("advancedrecords", Flag::AdvancedRecords),
    ("unicodestrings", Flag::UnicodeStrings),
    ("typehelpers", Flag::TypeHelpers),
    ("multihelpers", Flag::MultiHelpers),
    ("arrayoperators", Flag::ArrayOperators),
];

/// Directives that turn a flag on or off: the letter (or a space), and the long name.
const TOGGLES: &[(u8, &str, Flag)] = &[
    (b'b', "booleval", Flag::CompleteBooleans),
    (b'c', "assertions", Flag::Assertions),
    (b'h', "longstrings", Flag::LongStrings),
    (b'i', "iochecks", Flag::IoChecks),
    (b'j', "writeableconst", Flag::WritableConstants),
    (b'm', "typeinfo", Flag::TypeInfo),
    (b'p', "openstrings", Flag::OpenStrings),
    (b'q', "overflowchecks", Flag::OverflowChecks),
    (b'r', "rangechecks", Flag::RangeChecks),
    (b't', "typedaddress", Flag::TypedAddress),
    (b'v', "varstringchecks", Flag::StrictVarStrings),
    (b'x', "extendedsyntax", Flag::ExtendedSyntax),
    (b' ', "bitpacking", Flag::Bitpacking),
    (b' ', "coperators", Flag::COperators),
    (b' ', "excessprecision", Flag::ExcessPrecision),
    (b' ', "goto", Flag::Goto),
    (b' ', "macro", Flag::Macros),
    (b' ', "objectchecks", Flag::ObjectChecks),
    (b' ', "pointermath", Flag::PointerMath),
    (b' ', "scopedenums", Flag::ScopedEnums),
    (b' ', "varpropsetter", Flag::VariableSetters),
    (b' ', "zerobasedstrings", Flag::ZeroBasedStrings),
    (b' ', "warnings", Flag::Warnings),
    (b' ', "notes", Flag::Notes),
];

/// The warnings that `{$warn}` can name, by fpc's numbers and names.
const WARNINGS: &[(&str, Flag)] = &[
    ("5025", Flag::WarnUnused),
    ("5033", Flag::WarnUnsetResult),
    ("no_retval", Flag::WarnUnsetResult),
    ("5036", Flag::WarnUninitialized),
    ("5037", Flag::WarnUninitialized),
    ("5059", Flag::WarnUninitialized),
];

impl Flag {
    pub fn of_mode_switch(name: &str) -> Option<Flag> {
        MODE_SWITCHES.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    pub fn of_directive(name: &str) -> Option<Flag> {
        TOGGLES.iter().find(|row| row.1 == name).map(|row| row.2)
    }

    pub fn of_warning(name: &str) -> Option<Flag> {
        WARNINGS.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    pub fn of_letter(letter: u8) -> Option<Flag> {
        TOGGLES.iter().find(|row| row.0 == letter.to_ascii_lowercase()).map(|row| row.2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switches {
    flags: u64,
    pub mode: Mode,
    pub pack_records: FieldRule,
    /// The least alignment of a field within its record.
    pub field_alignment: u8,
    /// The least alignments of a static and of a local variable.
    pub static_alignment: u8,
    pub local_alignment: u8,
    /// The least size of an enumeration.
    pub pack_enums: u8,
    /// The unit in which sets are allocated, or 0 for "4 or 32 bytes".
    pub pack_sets: u8,
    /// Of the source, if a directive has named one; else 0.
    pub code_page: u16,
    pub convention: Convention,
}

impl Default for Switches {
    fn default() -> Self {
        let mut switches = Switches {
            flags: 0,
            mode: Mode::Fpc,
            pack_records: FieldRule::Natural,
            field_alignment: 1,
            static_alignment: 1,
            local_alignment: 1,
            pack_enums: 4,
            pack_sets: 0,
            code_page: 0,
            convention: Convention::Register,
        };
        switches.set_mode(Mode::Fpc);
        switches.enable(&[Flag::IoChecks, Flag::WritableConstants, Flag::ExtendedSyntax, Flag::Goto, Flag::COperators]);
        switches.enable(&[
            Flag::Warnings,
            Flag::Notes,
            Flag::WarnUninitialized,
            Flag::WarnUnsetResult,
            Flag::WarnUnused,
        ]);
        switches
    }
}

impl Switches {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u32 & 1 != 0
    }

    pub fn set(&mut self, flag: Flag, on: bool) {
        self.flags = self.flags & !(1 << flag as u32) | u64::from(on) << flag as u32;
    }

    fn enable(&mut self, flags: &[Flag]) {
        for &flag in flags {
            self.set(flag, true);
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        use Flag::*;
        self.mode = mode;
        self.flags &= u64::MAX << Assertions as u32;
        let is_borland = matches!(mode, Mode::Delphi | Mode::TurboPascal);
        self.pack_enums = if is_borland { 1 } else { 4 };
        self.pack_sets = u8::from(is_borland);
        self.set(PointerMath, mode != Mode::Delphi);
        if is_borland {
            self.enable(&[ClassicProcedures, DuplicateNames, StrictVarStrings]);
        } else {
            self.enable(&[NestedComments, RepeatForward, Cvar]);
        }
        if mode != Mode::TurboPascal {
            self.enable(&[PCharToString, InitFinal, Properties]);
        }
        if matches!(mode, Mode::ObjFpc | Mode::Delphi) {
            self.enable(&[Classes, ObjPas, Result, Out, DefaultParameters, Exceptions]);
        }
        if mode == Mode::Delphi {
            self.enable(&[PointerToProcedure, AutoDereference, LongStrings, AdvancedRecords, ArrayOperators]);
        }
    }

    pub fn checks(&self) -> Checks {
        Checks {
            range: self.has(Flag::RangeChecks),
            objects: self.has(Flag::ObjectChecks),
            overflow: self.has(Flag::OverflowChecks),
            io: self.has(Flag::IoChecks),
        }
    }
}
