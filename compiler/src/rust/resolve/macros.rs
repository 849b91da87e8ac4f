//! Finds the macro that a call names, and has it expanded.

use super::lookup::{Binding, Cause, Failure, Namespace, Target};
use super::{Resolver, Site};
use crate::rust::expand::{Builtin, Macro};
use crate::rust::hir::{Crate, ScopeId, Visibility};
use crate::rust::syntax::ast::{ExprKind, Item, MacroCall};
use crate::rust::syntax::parser::{Parsed, Parser};
use crate::rust::syntax::token::{Token, TokenKind, Tokens, unwrap_fragment};
use crate::rust::syntax::{MAX_NESTING, too_deep};
use crate::source::Span;
use crate::support::{Name, define_id};

define_id!(MacroLinkId);

/// One step back through the `macro_rules!` definitions that come before a place.
pub struct MacroLink {
    pub previous: Option<MacroLinkId>,
    pub definition: Option<(Name, Macro)>,
}

impl Resolver<'_> {
    pub(super) fn declare_builtin_macros(&mut self) {
        for (name, builtin) in Builtin::ALL {
            self.macro_prelude.insert(self.expander.names.intern_static(name), Macro::Builtin(builtin));
        }
    }

    /// Gives the built-in macros paths such as `std::concat`.
    pub(super) fn export_builtin_macros(&mut self, root: ScopeId) {
        for (name, builtin) in Builtin::ALL {
            let name = Token::new(TokenKind::Identifier, self.expander.names.intern_static(name).0, Span::NONE);
            self.export_macro(root, name, Macro::Builtin(builtin));
        }
    }

    fn export_macro(&mut self, root: ScopeId, name: Token, exported: Macro) {
        let binding = Binding { target: Target::Macro(exported), visibility: Visibility::Public };
        self.bind(root, name, Namespace::Macro, binding);
    }

    pub(super) fn add_macro_link(
        &mut self,
        previous: Option<MacroLinkId>,
        definition: Option<(Name, Macro)>,
    ) -> MacroLinkId {
        self.macro_links.push(MacroLink { previous, definition })
    }

    /// Returns the textual scope that follows the definition.
    pub(super) fn define_macro(&mut self, site: Site, item: &Item, rules: Tokens) -> MacroLinkId {
        let name = item.name.name();
        let defined = Macro::Rules(self.expander.define(name, site.origin, rules));
        if item.attributes.macro_export
            && let Some(root) = self.roots[site.origin as usize]
        {
            self.export_macro(root, item.name, defined);
            if site.origin != Crate::User {
                self.macro_prelude.insert(name, defined);
            }
        }
        self.add_macro_link(site.macros, Some((name, defined)))
    }

    /// The latest `macro_rules!` before `site` that `path` names.
    pub(super) fn textual_macro(&self, site: Site, path: &[Token]) -> Option<Macro> {
        let [name] = path else { return None };
        let mut next = site.macros;
        while let Some(link) = next.map(|id| &self.macro_links[id]) {
            match link.definition {
                Some((defined, found)) if defined == name.name() => return Some(found),
                _ => next = link.previous,
            }
        }
        None
    }

    pub(super) fn find_macro(&mut self, site: Site, path: &[Token]) -> Result<Macro, Failure> {
        if let Some(found) = self.textual_macro(site, path) {
            return Ok(found);
        }
        match self.resolve_whole(site, path, Namespace::Macro)?.target {
            Target::Macro(found) => Ok(found),
            _ => Err(Failure { segment: path.len() - 1, cause: Cause::NotFound(None) }),
        }
    }

    pub(super) fn expand(&mut self, site: Site, call: &MacroCall, makes_items: bool) -> Parsed<Tokens> {
        self.expand_at_depth(site, call, makes_items, 0)
    }

    fn expand_at_depth(&mut self, site: Site, call: &MacroCall, makes_items: bool, depth: u32) -> Parsed<Tokens> {
        let builtin = match self.find_macro(site, &call.path) {
            Ok(Macro::Rules(id)) => return self.expander.expand(id, call, site.origin, makes_items),
            Ok(Macro::Builtin(builtin)) => builtin,
            Err(failure) => return Err(self.report(site, &call.path, failure, "macro")),
        };
        let mut arguments = self.expander.split_arguments(builtin, call, site.origin)?;
        for argument in arguments.iter_mut().take(builtin.literal_count()) {
            *argument = self.expand_eagerly(site, argument, depth + 1)?;
        }
        let module = match builtin {
            Builtin::ModulePath => self.path_text(self.scopes[site.scope].definition),
            _ => String::new(),
        };
        self.expander.expand_builtin(builtin, call, &arguments, site.origin, &module)
    }

    /// Expands the expression `tokens` for as long as it is a macro call.
    fn expand_eagerly(&mut self, site: Site, mut tokens: Tokens, depth: u32) -> Parsed<Tokens> {
        let span = tokens[0].span;
        for depth in depth..MAX_NESTING {
            if unwrap_fragment(tokens).len() == 1 {
                return Ok(tokens);
            }
            match *self.expander.parser(site.origin, tokens, span).all(Parser::expr)?.kind {
                ExprKind::MacroCall(call) => tokens = self.expand_at_depth(site, &call, false, depth)?,
                _ => return Ok(tokens),
            }
        }
        Err(too_deep(self.expander.session, span))
    }
}
