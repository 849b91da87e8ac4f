//! Tokens, and the symbols and words that the parser knows.

use super::{Flag, Mode, Switches};
use crate::source::Span;
use crate::support::{Name, Names};

#[derive(Clone, Copy)]
pub struct Token {
    pub class: TokenClass,
    /// `Key::None` for a word that the parser does not know, that is escaped with `&`, or that only other modes reserve.
    pub key: Key,
    /// An index into the checker's table of switch settings.
    pub switches: u32,
    /// Case-folded. For a literal, an index into the checker's table of literals instead.
    pub name: Name,
    pub spelling: Name,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenClass {
    Identifier,
    /// A reserved word or a symbol.
    Fixed,
    Literal,
    End,
}

impl Token {
    pub const END: Token = Token {
        class: TokenClass::End,
        key: Key::None,
        switches: 0,
        name: Name(0),
        spelling: Name(0),
        span: Span::NONE,
    };
}

macro_rules! keys {
    ($($key:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
        pub enum Key {
            $($key,)*
        }

        const KEYS: &[(Key, &str)] = &[$((Key::$key, $text),)*];
    };
}

keys! {
    None ""
    Plus "+" Minus "-" Star "*" Slash "/" Power "**" Equal "=" NotEqual "<>" Less "<" LessEqual "<=" Greater ">"
    GreaterEqual ">=" SymmetricDifference "><" Assign ":=" PlusAssign "+=" MinusAssign "-=" StarAssign "*=" SlashAssign "/="
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" Dot "." Range ".." Comma "," Colon ":" Semicolon ";"
    Caret "^" At "@"

    And "and" Array "array" Asm "asm" Begin "begin" Case "case" Const "const" Constructor "constructor"
    Destructor "destructor" Div "div" Do "do" Downto "downto" Else "else" End "end" Exports "exports" File "file" For "for"
    Function "function" Goto "goto" If "if" Implementation "implementation" In "in" Inherited "inherited"
    Interface "interface" Label "label" Library "library" Mod "mod" Nil "nil" Not "not" Object "object" Of "of" Or "or"
    Packed "packed" Procedure "procedure" Program "program" Record "record" Repeat "repeat" ResourceString "resourcestring"
    Set "set" Shl "shl" Shr "shr" String "string" Then "then" ThreadVar "threadvar" To "to" Type "type" Unit "unit"
    Until "until" Uses "uses" Var "var" While "while" With "with" Xor "xor" Bitpacked "bitpacked" Otherwise "otherwise"

    As "as" Class "class" DispInterface "dispinterface" Is "is" Except "except" Finally "finally" Raise "raise" Try "try"
    Finalization "finalization" Initialization "initialization" Property "property" Operator "operator"

    Absolute "absolute" Abstract "abstract" Alias "alias" Assembler "assembler" AtWord "at" Cdecl "cdecl" ConstRef "constref"
    Cppdecl "cppdecl" Cvar "cvar" Default "default" Deprecated "deprecated" DispId "dispid" Dynamic "dynamic"
    Enumerator "enumerator" Experimental "experimental" Explicit "explicit" Export "export" External "external" Far "far"
    Final "final" Forward "forward" Generic "generic" HardFloat "hardfloat" Helper "helper" Implements "implements"
    Index "index" Inline "inline" Interrupt "interrupt" IoCheck "iocheck" Local "local" Message "message"
    MsAbiCdecl "ms_abi_cdecl" MsAbiDefault "ms_abi_default" MwPascal "mwpascal" Name "name" Near "near" Nested "nested"
    NoDefault "nodefault" NoInline "noinline" NoReturn "noreturn" NoStackFrame "nostackframe" OldFpcCall "oldfpccall" On "on"
    Out "out" Overload "overload" Override "override" Pascal "pascal" Platform "platform" Private "private"
    Protected "protected" Public "public" Published "published" RarelyCalled "rarelycalled"
    Read "read" ReadOnly "readonly" Register "register"
    Reintroduce "reintroduce" Result "result" Safecall "safecall" Sealed "sealed" Section "section" SelfWord "self"
    SoftFloat "softfloat" Specialize "specialize" Static "static" Stdcall "stdcall" Stored "stored" Strict "strict"
    SysvAbiCdecl "sysv_abi_cdecl" SysvAbiDefault "sysv_abi_default" Unimplemented "unimplemented" VarArgs "varargs"
    VectorCall "vectorcall" Virtual "virtual" WeakExternal "weakexternal" WinApi "winapi" Write "write" WriteOnly "writeonly"
}

impl Key {
    /// Must come before any other name is interned, so that each key's name has the key's number.
    pub fn intern_all(names: &mut Names) {
        for &(_, text) in KEYS {
            names.intern_static(text);
        }
    }

    pub fn name(self) -> Name {
        Name(self as u32)
    }

    pub fn text(self) -> &'static str {
        KEYS[self as usize].1
    }

    /// What a case-folded word is under these switches.
    pub fn classify(word: Name, switches: &Switches) -> (TokenClass, Key) {
        let Some(&(key, _)) = KEYS.get(word.0 as usize) else { return (TokenClass::Identifier, Key::None) };
        let is_reserved = match key {
            Key::As | Key::Class | Key::DispInterface | Key::Is => switches.has(Flag::Classes),
            Key::Except | Key::Finally | Key::Raise | Key::Try => switches.has(Flag::Exceptions),
            Key::Finalization | Key::Initialization => switches.has(Flag::InitFinal),
            Key::Property => switches.has(Flag::Properties),
            Key::Operator => matches!(switches.mode, Mode::Fpc | Mode::ObjFpc),
            _ if key > Key::Operator => return (TokenClass::Identifier, key),
            _ => true,
        };
        if is_reserved { (TokenClass::Fixed, key) } else { (TokenClass::Identifier, Key::None) }
    }
}
