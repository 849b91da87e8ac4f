//! Name resolution: loads crates, indexes their items, and turns syntax into `hir` when it is asked for.
//!
//! Loading a crate reads its modules and expands the macros between their items. Imports, signatures, the members of
//! traits and impls, and bodies are all resolved at first use, so a program pays only for the library that it reaches.

mod advice;
mod blocks;
mod collect;
mod expressions;
mod lookup;
mod macros;
mod paths;
mod patterns;
mod signatures;
mod types;
mod variables;

pub use lookup::Namespace;
use lookup::{Import, ImportId, Slot};
use macros::{MacroLink, MacroLinkId};

use super::expand::{Expander, Macro, MacroId};
use super::hir::{
    Adt, Body, Crate, DefId, DefKind, Definition, Generics, Impl, ScopeId, Signature, TraitReference, Type, Visibility,
};
use super::syntax::ast::{self, Item, ItemKind};
use super::syntax::token::{Token, Tokens};
use crate::diagnostics::Reported;
use crate::session::Session;
use crate::source::Span;
use crate::support::{Arena, Map, Name};

pub struct Resolver<'s> {
    pub expander: Expander<'s>,
    pub entries: Arena<DefId, Entry>,
    scopes: Arena<ScopeId, Scope>,
    slots: Map<(ScopeId, Name), Slot>,
    imports: Arena<ImportId, Import>,
    /// Rises whenever a name is bound or an import resolved. Until it does, a failed import would fail again.
    progress: u32,
    /// How many imports are being resolved for one another's sake.
    import_depth: u32,
    /// The root and the prelude of each crate, by its number.
    roots: [Option<ScopeId>; 4],
    preludes: [Option<ScopeId>; 4],
    macro_links: Arena<MacroLinkId, MacroLink>,
    /// The built-in macros, and those that the library exports.
    macro_prelude: Map<Name, Macro>,
    /// For a macro defined in a body: whose body that is, and how many locals were in scope there.
    macro_locals: Map<MacroId, (DefId, usize)>,
    /// Impls whose traits have not been resolved yet.
    unindexed_impls: Vec<DefId>,
    impls: Map<Option<DefId>, &'static [DefId]>,
    named_members: Map<(DefId, Name, Namespace), DefId>,
    trait_items: Map<(ScopeId, Name), &'static [DefId]>,
    pub exported_functions: Map<Name, DefId>,
}

/// A definition, its syntax, and whatever has been resolved of it so far.
pub struct Entry {
    pub definition: Definition,
    pub syntax: Syntax,
    macros: Option<MacroLinkId>,
    /// The names inside a module or an enum.
    inner: Option<ScopeId>,
    is_foreign: bool,
    generics: Option<&'static Generics>,
    resolved: Resolved,
    bounds: &'static [TraitReference],
    members: Option<&'static [DefId]>,
    body: Option<&'static Body>,
}

#[derive(Clone, Copy)]
pub enum Syntax {
    None,
    Item(&'static Item),
    /// With its index.
    Variant(&'static ast::Variant, usize),
    /// Only a `const { .. }` block may use generic parameters.
    Const {
        tokens: Tokens,
        is_block: bool,
    },
}

/// The part of a definition's signature that depends on its kind.
#[derive(Clone, Copy)]
pub enum Resolved {
    Nothing,
    Signature(&'static Signature),
    Adt(&'static Adt),
    Impl(&'static Impl),
    Type(&'static Type),
}

struct Scope {
    /// The scope around this one, even if this is a module and cannot see it.
    parent: Option<ScopeId>,
    /// The nearest module, which may be this scope itself.
    module: ScopeId,
    /// That module's definition.
    definition: DefId,
    origin: Crate,
    globs: Vec<ImportId>,
    named_imports: Vec<ImportId>,
    traits: Vec<DefId>,
    traits_in_scope: Option<&'static [DefId]>,
}

/// Where something is written.
#[derive(Clone, Copy)]
struct Site {
    scope: ScopeId,
    /// The definition that holds it.
    parent: DefId,
    origin: Crate,
    /// The last `macro_rules!` before it.
    macros: Option<MacroLinkId>,
}

impl Entry {
    pub fn item(&self) -> Option<&'static Item> {
        match self.syntax {
            Syntax::Item(item) => Some(item),
            _ => None,
        }
    }

    pub fn function(&self) -> Option<&'static ast::Function> {
        match &self.item()?.kind {
            ItemKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn body_tokens(&self) -> Option<Tokens> {
        if let Syntax::Const { tokens, .. } = self.syntax {
            return Some(tokens);
        }
        match &self.item()?.kind {
            ItemKind::Function(function) => function.body,
            ItemKind::Const(_, value) | ItemKind::Static(_, value) => *value,
            _ => None,
        }
    }

    /// The fields of a struct, union or variant.
    fn fields(&self) -> Option<&'static ast::Fields> {
        match self.syntax {
            Syntax::Variant(variant, _) => Some(&variant.fields),
            Syntax::Item(Item { kind: ItemKind::Struct(fields) | ItemKind::Union(fields), .. }) => Some(fields),
            _ => None,
        }
    }
}

impl<'s> Resolver<'s> {
    pub fn new(session: &'s Session) -> Self {
        let mut resolver = Self {
            expander: Expander::new(session),
            entries: Arena::new(),
            scopes: Arena::new(),
            slots: Map::new(),
            imports: Arena::new(),
            progress: 0,
            import_depth: 0,
            roots: [None; 4],
            preludes: [None; 4],
            macro_links: Arena::new(),
            macro_prelude: Map::new(),
            macro_locals: Map::new(),
            unindexed_impls: Vec::new(),
            impls: Map::new(),
            named_members: Map::new(),
            trait_items: Map::new(),
            exported_functions: Map::new(),
        };
        resolver.declare_builtin_macros();
        resolver
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Reported {
        self.expander.session.diagnostics.error(span, message)
    }

    fn unsupported(&self, span: Span, what: &str) -> Reported {
        self.expander.session.diagnostics.unsupported(span, what)
    }

    fn text(&self, token: Token) -> &'static str {
        token.text(&self.expander.names)
    }

    fn kind(&self, id: DefId) -> DefKind {
        self.entries[id].definition.kind
    }

    /// The site of what is written inside `id`.
    fn site_of(&self, id: DefId) -> Site {
        let entry = &self.entries[id];
        Site { scope: entry.definition.scope, parent: id, origin: entry.definition.origin, macros: entry.macros }
    }

    /// Adds a definition without binding its name.
    fn define(&mut self, site: Site, kind: DefKind, name: Name, span: Span, syntax: Syntax) -> DefId {
        let attributes = match syntax {
            Syntax::Item(item) => item.attributes.kept,
            _ => Default::default(),
        };
        let (parent, origin, scope) = (Some(site.parent), site.origin, site.scope);
        let visibility = Visibility::Public;
        self.entries.push(Entry {
            definition: Definition { kind, name, span, parent, origin, scope, visibility, attributes },
            syntax,
            macros: site.macros,
            inner: None,
            is_foreign: false,
            generics: None,
            resolved: Resolved::Nothing,
            bounds: &[],
            members: None,
            body: None,
        })
    }

    fn define_unnamed(&mut self, site: Site, kind: DefKind, span: Span, syntax: Syntax) -> DefId {
        let name = self.expander.names.intern_static("");
        self.define(site, kind, name, span, syntax)
    }

    /// Adds a scope inside `site`: that of `module`, or else of a block or an enum.
    fn add_scope(&mut self, site: Site, module: Option<DefId>) -> ScopeId {
        let id = self.scopes.next_id();
        let parent = Some(site.scope).filter(|&parent| parent != id);
        let (module, definition) = match module {
            Some(definition) => (id, definition),
            None => (self.scopes[site.scope].module, self.scopes[site.scope].definition),
        };
        let (globs, named_imports, traits, origin) = (Vec::new(), Vec::new(), Vec::new(), site.origin);
        self.scopes.push(Scope {
            parent,
            module,
            definition,
            origin,
            globs,
            named_imports,
            traits,
            traits_in_scope: None,
        })
    }

    pub fn container(&self, id: DefId) -> Option<DefId> {
        let definition = &self.entries[id].definition;
        let is_member = matches!(definition.kind, DefKind::Function | DefKind::Const | DefKind::TypeAlias);
        definition.parent.filter(|&parent| is_member && matches!(self.kind(parent), DefKind::Trait | DefKind::Impl))
    }

    pub fn path_text(&self, id: DefId) -> String {
        let entry = &self.entries[id];
        let name = match entry.item().map(|item| &item.kind) {
            Some(ItemKind::Impl { self_type, .. }) => self.type_name(self_type),
            _ => self.expander.names.text(entry.definition.name),
        };
        match entry.definition.parent {
            Some(parent) => format!("{}::{}", self.path_text(parent), if name.is_empty() { "_" } else { name }),
            None => name.to_string(),
        }
    }

    fn type_name(&self, ty: &ast::Type) -> &'static str {
        match &ty.kind {
            ast::TypeKind::Path(path) => self.text(path.segments[path.segments.len() - 1]),
            ast::TypeKind::Reference(_, inner) => self.type_name(inner),
            ast::TypeKind::Slice(_) => "slice",
            ast::TypeKind::Array(..) => "array",
            ast::TypeKind::Tuple(_) => "tuple",
            ast::TypeKind::Pointer(..) => "pointer",
            _ => "impl",
        }
    }

    /// Resolves everything in a crate, and lists its definitions.
    pub fn resolve_crate(&mut self, origin: Crate) -> Vec<DefId> {
        let mut definitions = Vec::new();
        let mut imports_checked = 0;
        let mut id = DefId(0);
        while id != self.entries.next_id() {
            // An import is checked before what uses it, so that its failure is reported once.
            imports_checked = self.check_imports(origin, imports_checked);
            if self.entries[id].definition.origin == origin {
                self.resolved(id);
                self.members(id);
                self.body(id);
                definitions.push(id);
            }
            id.0 += 1;
        }
        self.check_imports(origin, imports_checked);
        self.expander.check_definitions(origin);
        definitions
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
