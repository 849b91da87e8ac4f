//! Macro expansion, from tokens to tokens: `macro_rules!`, the built-in macros and the standard derives.
//!
//! Finding the macro that a path names is the resolver's job. Tokens from a macro's body take the place of the call,
//! so that errors, `line!()` and panics point at the user's code, and a fresh `Context`, which keeps locals hygienic.

mod builtin;
mod derive;
mod format;
mod matcher;
mod rules;
mod transcribe;
mod writer;

use std::path::{Path, PathBuf};

pub use builtin::Builtin;
use rules::Rule;

use super::hir::{Crate, Location};
use super::lints::LintLevels;
use super::syntax::ast::MacroCall;
use super::syntax::parser::{Parsed, Parser};
use super::syntax::token::{Context, Tokens, inside, keyword_names};
use crate::diagnostics::Reported;
use crate::session::Session;
use crate::source::{SourceFile, Span};
use crate::support::{Arena, Name, Names, define_id};

/// How many macro calls may be inside one another's expansions.
const MAX_DEPTH: u32 = 256;
/// How many tokens all expansions together may produce.
const MAX_TOKENS: usize = 4_000_000;
/// What a call counts for besides, since each costs more memory than its tokens.
const TOKENS_PER_CALL: usize = 16;
/// How much of the text that `concat!` makes counts as a token.
const BYTES_PER_TOKEN: usize = 16;

define_id!(MacroId);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Macro {
    Builtin(Builtin),
    Rules(MacroId),
}

struct Definition {
    name: Name,
    origin: Crate,
    tokens: Tokens,
    /// Parsed at first use.
    rules: Option<Parsed<&'static [Rule]>>,
}

/// What a `Context` stands for.
#[derive(Clone, Copy)]
pub struct Expansion {
    pub definition: MacroId,
    /// The context that the token had in the macro's definition.
    pub outer: Context,
    depth: u32,
}

pub struct Expander<'s> {
    pub session: &'s Session,
    pub names: Names,
    /// The directory of the user's root file.
    pub root_directory: PathBuf,
    /// The first position in the user's files, which are loaded after the library's.
    pub user_files_start: u32,
    pub lint_levels: LintLevels,
    definitions: Arena<MacroId, Definition>,
    expansions: Arena<Context, Expansion>,
    tokens_made: usize,
}

impl<'s> Expander<'s> {
    pub fn new(session: &'s Session) -> Self {
        let source = Expansion { definition: MacroId(u32::MAX), outer: Context::SOURCE, depth: 0 };
        Self {
            session,
            names: keyword_names(),
            root_directory: PathBuf::new(),
            user_files_start: u32::MAX,
            lint_levels: LintLevels::default(),
            definitions: Arena::new(),
            expansions: Arena::from(vec![source]),
            tokens_made: 0,
        }
    }

    pub fn parser(&mut self, origin: Crate, tokens: Tokens, place: Span) -> Parser<'_> {
        Parser::new(self.session, &mut self.names, &mut self.lint_levels, origin != Crate::User, tokens, place)
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Reported {
        self.session.diagnostics.error(span, message)
    }

    pub fn define(&mut self, name: Name, origin: Crate, tokens: Tokens) -> MacroId {
        self.definitions.push(Definition { name, origin, tokens, rules: None })
    }

    /// Reports any mistake in the rules of a crate's macros, used or not.
    pub fn check_definitions(&mut self, origin: Crate) {
        for id in self.definitions.ids() {
            if self.definitions[id].origin == origin {
                let _ = self.rules(id);
            }
        }
    }

    fn rules(&mut self, id: MacroId) -> Parsed<&'static [Rule]> {
        let definition = &mut self.definitions[id];
        let (tokens, origin) = (definition.tokens, definition.origin);
        *definition.rules.get_or_insert_with(|| rules::parse(self.session, &self.names, origin, tokens))
    }

    /// The expansion that wrote the tokens of `context`, if any did.
    pub fn expansion(&self, context: Context) -> Option<Expansion> {
        (context != Context::SOURCE).then(|| self.expansions[context])
    }

    /// Expands a `macro_rules!` macro that is called in the crate `origin`.
    pub fn expand(&mut self, id: MacroId, call: &MacroCall, origin: Crate, makes_items: bool) -> Parsed<Tokens> {
        let name = self.names.text(self.definitions[id].name);
        let depth = self.expansions[call.path[0].context].depth.max(self.expansions[call.arguments[0].context].depth);
        let rules = self.rules(id)?;
        if depth >= MAX_DEPTH {
            // Its other branches would each run into the limit too.
            self.definitions[id].rules = Some(Err(Reported));
            return Err(self.error(call.span, format!("`{name}!` passes the limit of {MAX_DEPTH} nested macro calls")));
        }
        self.spend(TOKENS_PER_CALL, call.span)?;
        for rule in rules {
            let Some(captures) = self.match_rule(rule, inside(call.arguments), origin)? else { continue };
            // The library's own macros write whole functions, which are best reported where they are spelled out.
            let place = if makes_items && origin != Crate::User { None } else { Some(call.span) };
            let expansion = Expansion { definition: id, outer: Context::SOURCE, depth: depth + 1 };
            let tokens = self.transcribe(rule, &captures, expansion, place, call.span)?;
            self.spend(tokens.len(), call.span)?;
            return Ok(tokens);
        }
        Err(self.error(call.span, format!("no rule of the macro `{name}!` matches these arguments")))
    }

    fn spend(&mut self, tokens: usize, span: Span) -> Parsed<()> {
        if self.tokens_made > MAX_TOKENS {
            return Err(Reported);
        }
        self.tokens_made += tokens;
        if self.tokens_made > MAX_TOKENS {
            return Err(self.error(span, format!("macros have produced more than the limit of {MAX_TOKENS} tokens")));
        }
        Ok(())
    }

    /// Reads a file of the crate `origin`.
    pub fn load(&self, origin: Crate, path: &Path) -> Result<&'static SourceFile, String> {
        match origin {
            Crate::User => self.session.sources.load(path).map_err(|error| error.to_string()),
            _ => self.session.library_file(&path.to_string_lossy()).ok_or_else(|| "it is missing".to_string()),
        }
    }

    /// The directory of the file that holds `span`.
    pub fn directory_of(&self, span: Span) -> &'static Path {
        let name: &'static str = self.session.sources.file_at(span.start).map_or("", |file| &file.name);
        Path::new(name).parent().unwrap_or(Path::new(""))
    }

    pub fn location(&self, span: Span) -> Location {
        let Some(place) = self.session.sources.place(span.start) else {
            return Location { file: "", line: 0, column: 0 };
        };
        let name: &'static str = &place.file.name;
        let relative = Path::new(name).strip_prefix(&self.root_directory).ok().and_then(Path::to_str);
        let before = place.line_text().iter().take(place.column as usize - 1);
        let characters = before.filter(|&&byte| byte & 0xc0 != 0x80).count();
        let file = if self.user_files_start <= span.start { relative.unwrap_or(name) } else { name };
        Location { file, line: place.line, column: characters as u32 + 1 }
    }
}
