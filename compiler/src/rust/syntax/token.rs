//! Tokens, kept in flat slices in which each opening delimiter knows the distance to its partner.

use crate::source::Span;
use crate::support::{Name, Names, define_id};

define_id!(
    /// Which macro expansion wrote a token. Locals and labels match only within one context.
    Context
);

impl Context {
    pub const SOURCE: Context = Context(0);
}

/// A sequence of whole token trees.
pub type Tokens = &'static [Token];

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// The `Name` of a word, lifetime or literal; the distance from an opening delimiter to its closing one;
    /// or the number of the crate that `$crate` stands for.
    pub value: u32,
    pub context: Context,
    pub span: Span,
}

macro_rules! token_kinds {
    (keywords { $($keyword:ident $word:literal)* } symbols { $($symbol:ident $text:literal)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum TokenKind {
            $($keyword,)*
            /// A keyword that Rust keeps for later.
            Reserved,
            Identifier,
            Lifetime,
            /// A number as written.
            Number,
            /// A string or character literal as written.
            Quoted,
            /// A string that a macro made, without quotes or escapes.
            Text,
            $($symbol,)*
        }

        /// Keywords are interned first, in this order.
        const KEYWORDS: &[(TokenKind, &str)] = &[$((TokenKind::$keyword, $word),)*];

        impl TokenKind {
            /// The spelling of a keyword or symbol.
            pub fn text(self) -> &'static str {
                match self {
                    $(TokenKind::$keyword => $word,)*
                    $(TokenKind::$symbol => $text,)*
                    _ => "",
                }
            }
        }
    };
}

token_kinds! {
    keywords {
        As "as" Async "async" Await "await" Break "break" Const "const" Continue "continue" Crate "crate" Dyn "dyn"
        Else "else" Enum "enum" Extern "extern" False "false" Fn "fn" For "for" If "if" Impl "impl" In "in" Let "let"
        Loop "loop" Match "match" Mod "mod" Move "move" Mut "mut" Pub "pub" Ref "ref" Return "return"
        SelfValue "self" SelfType "Self" Static "static" Struct "struct" Super "super" Trait "trait" True "true"
        Type "type" Underscore "_" Unsafe "unsafe" Use "use" Where "where" While "while"
    }
    symbols {
        DollarCrate "$crate" Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Caret "^" Bang "!" Amp "&" Pipe "|"
        AmpAmp "&&" PipePipe "||" LessLess "<<" GreaterGreater ">>" PlusEqual "+=" MinusEqual "-=" StarEqual "*="
        SlashEqual "/=" PercentEqual "%=" CaretEqual "^=" AmpEqual "&=" PipeEqual "|=" LessLessEqual "<<="
        GreaterGreaterEqual ">>=" Equal "=" EqualEqual "==" BangEqual "!=" Less "<" LessEqual "<=" Greater ">"
        GreaterEqual ">=" At "@" Dot "." DotDot ".." DotDotDot "..." DotDotEqual "..=" Comma "," Semicolon ";"
        Colon ":" PathSeparator "::" Arrow "->" FatArrow "=>" Hash "#" Dollar "$" Question "?" Tilde "~"
        // Braces whose contents have not been lexed.
        Folded "{"
        OpenParen "(" OpenBracket "[" OpenBrace "{"
        // A macro's `expr`, `ty`, `pat` and `stmt` arguments stay in one piece, between invisible delimiters.
        OpenExpr "" OpenType "" OpenPattern "" OpenStatement ""
        CloseParen ")" CloseBracket "]" CloseBrace "}" CloseFragment "" End ""
    }
}

const RESERVED: [&str; 14] = [
    "abstract", "become", "box", "do", "final", "gen", "macro", "override", "priv", "try", "typeof", "unsized",
    "virtual", "yield",
];

/// A table of names that starts with the keywords, as `TokenKind::of_word` expects.
pub fn keyword_names() -> Names {
    let mut names = Names::default();
    for word in KEYWORDS.iter().map(|keyword| keyword.1).chain(RESERVED) {
        names.intern_static(word);
    }
    names
}

impl TokenKind {
    pub fn of_word(name: Name) -> TokenKind {
        match KEYWORDS.get(name.0 as usize) {
            Some(keyword) => keyword.0,
            None if (name.0 as usize) < KEYWORDS.len() + RESERVED.len() => TokenKind::Reserved,
            None => TokenKind::Identifier,
        }
    }

    /// An identifier or a keyword.
    pub fn is_word(self) -> bool {
        self <= TokenKind::Identifier
    }

    pub fn is_literal(self) -> bool {
        matches!(self, TokenKind::Number | TokenKind::Quoted | TokenKind::Text | TokenKind::True | TokenKind::False)
    }

    pub fn is_open(self) -> bool {
        TokenKind::OpenParen <= self && self <= TokenKind::OpenStatement
    }

    /// A closing delimiter, or the end of the input.
    pub fn is_close(self) -> bool {
        self >= TokenKind::CloseParen
    }

    pub fn closer(self) -> TokenKind {
        match self {
            TokenKind::OpenParen => TokenKind::CloseParen,
            TokenKind::OpenBracket => TokenKind::CloseBracket,
            TokenKind::OpenBrace => TokenKind::CloseBrace,
            _ => TokenKind::CloseFragment,
        }
    }
}

impl Token {
    pub fn new(kind: TokenKind, value: u32, span: Span) -> Token {
        Token { kind, value, context: Context::SOURCE, span }
    }

    pub fn name(&self) -> Name {
        Name(self.value)
    }

    /// How many tokens make up the tree that starts here.
    pub fn tree_len(&self) -> usize {
        if self.kind.is_open() { self.value as usize + 1 } else { 1 }
    }

    pub fn text(&self, names: &Names) -> &'static str {
        if self.kind <= TokenKind::Text { names.text(self.name()) } else { self.kind.text() }
    }

    /// Whether the two are spelled alike.
    pub fn matches(&self, other: &Token) -> bool {
        self.kind == other.kind && (self.kind > TokenKind::Text || self.value == other.value)
    }
}

/// What lies between the delimiter that starts `tokens` and its partner.
pub fn inside(tokens: Tokens) -> Tokens {
    &tokens[1..tokens[0].value as usize]
}

/// Strips any invisible delimiters that enclose all of `tokens`.
pub fn unwrap_fragment(mut tokens: Tokens) -> Tokens {
    while let Some(first) = tokens.first()
        && first.kind.is_open()
        && first.kind >= TokenKind::OpenExpr
        && first.tree_len() == tokens.len()
    {
        tokens = inside(tokens);
    }
    tokens
}

/// Collects tokens, and pairs their delimiters.
#[derive(Default)]
pub struct TokenBuffer {
    pub tokens: Vec<Token>,
    unclosed: Vec<usize>,
}

impl TokenBuffer {
    pub fn push(&mut self, token: Token) {
        if token.kind.is_open() {
            self.unclosed.push(self.tokens.len());
        } else if token.kind.is_close()
            && let Some(open) = self.unclosed.pop()
        {
            self.tokens[open].value = (self.tokens.len() - open) as u32;
        }
        self.tokens.push(token);
    }

    pub fn extend(&mut self, trees: &[Token]) {
        self.tokens.extend_from_slice(trees);
    }

    /// Appends `trees` between invisible delimiters.
    pub fn fragment(&mut self, open: TokenKind, trees: &[Token]) {
        let span = |token: Option<&Token>| token.map_or(Span::NONE, |token| token.span);
        self.push(Token::new(open, 0, span(trees.first())));
        self.extend(trees);
        self.push(Token::new(TokenKind::CloseFragment, 0, span(trees.last())));
    }

    pub fn innermost_open(&self) -> Option<Token> {
        self.unclosed.last().map(|&index| self.tokens[index])
    }

    pub fn depth(&self) -> usize {
        self.unclosed.len()
    }

    pub fn finish(self) -> Tokens {
        self.tokens.leak()
    }
}
