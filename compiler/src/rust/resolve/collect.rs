//! Loads crates and modules, and gives each item a definition and a name in its scope.

use std::path::{Path, PathBuf};

use super::lookup::{Binding, Namespace, Target};
use super::macros::MacroLinkId;
use super::{Resolver, Site, Syntax};
use crate::diagnostics::Reported;
use crate::rust::hir::{Crate, DefId, DefKind, Shape, Visibility};
use crate::rust::syntax::ast::{self, Item, ItemKind, MacroCall};
use crate::rust::syntax::lexer::{lex_file, unfold};
use crate::rust::syntax::parser::{Parsed, Parser};
use crate::rust::syntax::token::{Tokens, inside};
use crate::rust::syntax::{MAX_NESTING, too_deep};
use crate::source::{SourceFile, Span};
use crate::support::Name;

/// Where items are being collected.
#[derive(Clone)]
pub(super) struct Place {
    pub site: Site,
    /// Where the files of child modules are.
    directory: PathBuf,
    /// Inside a `mod name { ... }` in the current file.
    is_inline: bool,
    is_foreign: bool,
    depth: u32,
}

impl Place {
    pub fn new(site: Site) -> Place {
        Place { site, directory: PathBuf::new(), is_inline: false, is_foreign: false, depth: 0 }
    }
}

/// A call of a macro that is found through imports, which may not all be known yet.
struct Deferred {
    call: &'static MacroCall,
    place: Place,
    /// Stands in the textual scope for the macros that the call will define.
    link: MacroLinkId,
}

/// One run of collection: over a crate, an item in a block, or the members of a trait or impl.
pub(super) struct Collector<'r, 's> {
    resolver: &'r mut Resolver<'s>,
    deferred: Vec<Deferred>,
    members: Vec<DefId>,
}

impl Resolver<'_> {
    pub fn load_crate(&mut self, origin: Crate, path: &Path) -> Parsed<()> {
        let file = self.expander.load(origin, path);
        let file =
            file.map_err(|reason| self.error(Span::NONE, format!("cannot read `{}`: {reason}", path.display())))?;
        let directory = path.parent().unwrap_or(Path::new("")).to_path_buf();
        let mut name = origin.name().to_string();
        if origin == Crate::User {
            self.expander.root_directory = directory.clone();
            self.expander.user_files_start = file.start;
            name = path.file_stem().map_or(name, |stem| stem.to_string_lossy().replace('-', "_"));
        }
        let site = Site { scope: self.scopes.next_id(), parent: self.entries.next_id(), origin, macros: None };
        let name = self.expander.names.intern(&name);
        let root = self.define(site, DefKind::Module, name, file.span(0, 0), Syntax::None);
        self.entries[root].definition.parent = None;
        self.entries[root].inner = Some(self.add_scope(site, Some(root)));
        self.roots[origin as usize] = Some(site.scope);
        if origin == Crate::Std {
            self.export_builtin_macros(site.scope);
        }
        self.collect(|collector| collector.file(&mut Place { directory, ..Place::new(site) }, file))?;
        let prelude = self.find(&format!("{}::prelude", origin.library().name()), Namespace::Type);
        self.preludes[origin as usize] = prelude.and_then(|module| self.entries[module].inner);
        Ok(())
    }

    /// Runs `collect` and then the macro calls that it had to put off. Returns the associated items found.
    pub(super) fn collect(&mut self, collect: impl FnOnce(&mut Collector) -> Parsed<()>) -> Parsed<Vec<DefId>> {
        let mut collector = Collector { resolver: self, deferred: Vec::new(), members: Vec::new() };
        collect(&mut collector)?;
        collector.expand_deferred()?;
        Ok(collector.members)
    }

    pub fn members(&mut self, id: DefId) -> &'static [DefId] {
        if let Some(members) = self.entries[id].members {
            return members;
        }
        let Some(item) = self.entries[id].item() else { return &[] };
        let (ItemKind::Trait(tokens) | ItemKind::Impl { members: tokens, .. }) = item.kind else { return &[] };
        let mut place = Place::new(self.site_of(id));
        let members = unfold(self.expander.session, &mut self.expander.names, tokens, true)
            .and_then(|braced| self.collect(|collector| collector.items(&mut place, inside(braced), item.name.span)));
        let members: &'static [DefId] = members.unwrap_or_default().leak();
        self.entries[id].members = Some(members);
        members
    }

    pub fn member(&mut self, container: DefId, name: Name, namespace: Namespace) -> Option<DefId> {
        self.members(container);
        self.named_members.get(&(container, name, namespace)).copied()
    }

    pub(super) fn visibility(&mut self, site: Site, visibility: &ast::Visibility) -> Visibility {
        let here = Visibility::Within(self.scopes[site.scope].module);
        let path = match visibility {
            ast::Visibility::Private => return here,
            ast::Visibility::Public => return Visibility::Public,
            ast::Visibility::Within(path) => path,
        };
        match self.resolve_scope(site, path).ok().map(Visibility::Within) {
            Some(visibility) if self.is_visible(visibility, site.scope) => visibility,
            _ => {
                self.error(path[0].span, "visibility can be restricted only to a module that holds the item");
                here
            }
        }
    }
}

impl Collector<'_, '_> {
    fn file(&mut self, place: &mut Place, file: &'static SourceFile) -> Parsed<()> {
        let expander = &mut self.resolver.expander;
        let tokens = lex_file(expander.session, &mut expander.names, file, place.site.origin != Crate::User)?;
        self.items(place, tokens, file.span(0, 0))
    }

    fn parse(&mut self, place: &Place, tokens: Tokens, span: Span) -> Parsed<Vec<&'static Item>> {
        self.resolver.expander.parser(place.site.origin, tokens, span).all(Parser::items)
    }

    fn items(&mut self, place: &mut Place, tokens: Tokens, span: Span) -> Parsed<()> {
        if place.depth >= MAX_NESTING {
            return Err(too_deep(self.resolver.expander.session, span));
        }
        place.depth += 1;
        for item in self.parse(place, tokens, span)? {
            self.item(place, item)?;
        }
        place.depth -= 1;
        Ok(())
    }

    pub fn item(&mut self, place: &mut Place, item: &'static Item) -> Parsed<()> {
        let is_member = matches!(self.resolver.kind(place.site.parent), DefKind::Trait | DefKind::Impl);
        let kind = match &item.kind {
            ItemKind::MacroCall(call) => return self.macro_call(place, call),
            ItemKind::Unsupported => return Ok(()),
            ItemKind::Function(_) => DefKind::Function,
            ItemKind::Const(..) => DefKind::Const,
            ItemKind::TypeAlias(..) => DefKind::TypeAlias,
            _ if is_member => {
                return Err(self
                    .resolver
                    .error(item.name.span, "a trait or impl holds only functions, constants and types"));
            }
            ItemKind::Static(..) => DefKind::Static,
            ItemKind::Struct(_) => DefKind::Struct,
            ItemKind::Union(_) => DefKind::Union,
            ItemKind::Enum(_) => DefKind::Enum,
            ItemKind::Trait(_) => DefKind::Trait,
            ItemKind::Module(_) => DefKind::Module,
            ItemKind::Impl { .. } => {
                self.implementation(place.site, item);
                return Ok(());
            }
            ItemKind::MacroRules(rules) => {
                place.site.macros = Some(self.resolver.define_macro(place.site, item, rules));
                return Ok(());
            }
            ItemKind::Use(imports) => {
                let visibility = self.resolver.visibility(place.site, &item.visibility);
                for import in imports {
                    self.resolver.add_import(place.site, import, visibility);
                }
                return Ok(());
            }
            ItemKind::Extern(tokens) => {
                return self.items(&mut Place { is_foreign: true, ..place.clone() }, tokens, item.name.span);
            }
        };
        let id = self.definition(place, item, kind, is_member);
        if is_member {
            self.member(place.site.parent, id);
        } else {
            self.bind(place, item, id)?;
        }
        self.derives(place, item)
    }

    fn definition(&mut self, place: &Place, item: &'static Item, kind: DefKind, is_member: bool) -> DefId {
        let resolver = &mut *self.resolver;
        let id = resolver.define(place.site, kind, item.name.name(), item.name.span, Syntax::Item(item));
        let parent = resolver.entries[place.site.parent].item().map(|parent| &parent.kind);
        let follows_trait =
            is_member && matches!(parent, Some(ItemKind::Trait(_) | ItemKind::Impl { trait_path: Some(_), .. }));
        if !follows_trait {
            resolver.entries[id].definition.visibility = resolver.visibility(place.site, &item.visibility);
        } else if !matches!(item.visibility, ast::Visibility::Private) {
            resolver.error(item.name.span, "the items of a trait take no `pub`: they are as visible as the trait");
        }
        resolver.entries[id].is_foreign = place.is_foreign;
        if item.attributes.kept.no_mangle && resolver.exported_functions.insert(item.name.name(), id).is_some() {
            resolver.error(item.name.span, format!("the symbol `{}` is already defined", resolver.text(item.name)));
        }
        id
    }

    fn member(&mut self, container: DefId, id: DefId) {
        let resolver = &mut *self.resolver;
        let definition = resolver.entries[id].definition;
        let namespace = if definition.kind == DefKind::TypeAlias { Namespace::Type } else { Namespace::Value };
        resolver.entries[id].definition.attributes.derived = resolver.entries[container].definition.attributes.derived;
        if *resolver.named_members.get_or_insert_with((container, definition.name, namespace), || id) != id {
            resolver.defined_twice(definition.name, definition.span);
        } else {
            self.members.push(id);
        }
    }

    /// Makes the name of `id` known in its scope, and collects what is inside a module or enum.
    fn bind(&mut self, place: &mut Place, item: &'static Item, id: DefId) -> Parsed<()> {
        let (site, resolver) = (place.site, &mut *self.resolver);
        let binding =
            Binding { target: Target::Definition(id), visibility: resolver.entries[id].definition.visibility };
        let is_value = matches!(resolver.kind(id), DefKind::Function | DefKind::Const | DefKind::Static);
        let is_new =
            resolver.bind(site.scope, item.name, if is_value { Namespace::Value } else { Namespace::Type }, binding);
        match &item.kind {
            ItemKind::Struct(fields) if fields.shape != Shape::Named && is_new => {
                let mut visibility = binding.visibility;
                for field in &fields.list {
                    let of_field = resolver.visibility(site, &field.visibility);
                    visibility = resolver.narrower(visibility, of_field);
                }
                resolver.bind(site.scope, item.name, Namespace::Value, Binding { visibility, ..binding });
            }
            ItemKind::Enum(variants) => self.variants(Site { parent: id, ..site }, variants, binding.visibility),
            ItemKind::Trait(_) => resolver.scopes[site.scope].traits.push(id),
            ItemKind::Module(tokens) => return self.module(place, item, id, *tokens),
            _ => {}
        }
        Ok(())
    }

    fn variants(&mut self, site: Site, variants: &'static [ast::Variant], visibility: Visibility) {
        let resolver = &mut *self.resolver;
        let scope = resolver.add_scope(site, None);
        resolver.entries[site.parent].inner = Some(scope);
        for (index, variant) in variants.iter().enumerate() {
            let name = variant.name;
            let id = resolver.define(site, DefKind::Variant, name.name(), name.span, Syntax::Variant(variant, index));
            let binding = Binding { target: Target::Definition(id), visibility };
            if resolver.bind(scope, name, Namespace::Type, binding) {
                resolver.bind(scope, name, Namespace::Value, binding);
            }
        }
    }

    fn implementation(&mut self, site: Site, item: &'static Item) -> DefId {
        let id = self.resolver.define_unnamed(site, DefKind::Impl, item.name.span, Syntax::Item(item));
        self.resolver.unindexed_impls.push(id);
        id
    }

    fn derives(&mut self, place: &Place, item: &'static Item) -> Parsed<()> {
        for &name in &item.attributes.derives {
            let Ok(tokens) = self.resolver.expander.derive(item, name, place.site.origin) else { continue };
            for derived in self.parse(place, tokens, name.span)? {
                let id = self.implementation(place.site, derived);
                self.resolver.entries[id].definition.attributes.derived = true;
            }
        }
        Ok(())
    }

    fn module(&mut self, outer: &mut Place, item: &'static Item, id: DefId, tokens: Option<Tokens>) -> Parsed<()> {
        let scope = self.resolver.add_scope(outer.site, Some(id));
        self.resolver.entries[id].inner = Some(scope);
        let directory = outer.directory.join(self.resolver.text(item.name));
        let site = Site { scope, parent: id, ..outer.site };
        let mut place = Place { site, directory, is_inline: tokens.is_some(), ..*outer };
        match tokens {
            Some(tokens) => self.items(&mut place, tokens, item.name.span)?,
            None => {
                let file = self.module_file(outer, &mut place.directory, item)?;
                self.file(&mut place, file)?;
            }
        }
        if item.attributes.macro_use {
            outer.site.macros = place.site.macros;
        }
        Ok(())
    }

    /// Reads `directory.rs` or `directory/mod.rs`; or the file that `#[path]` names, which changes `directory`.
    fn module_file(&self, outer: &Place, directory: &mut PathBuf, item: &Item) -> Parsed<&'static SourceFile> {
        let (expander, origin, span) = (&self.resolver.expander, outer.site.origin, item.name.span);
        let name = self.resolver.text(item.name);
        let (path, fallback) = match item.attributes.path {
            Some(path) => {
                let path = if outer.is_inline { &outer.directory } else { expander.directory_of(span) }.join(path);
                *directory = path.parent().unwrap_or(Path::new("")).to_path_buf();
                (path, None)
            }
            None => (outer.directory.join(format!("{name}.rs")), Some(directory.join("mod.rs"))),
        };
        let refuse = |reason: String| -> Reported {
            self.resolver.error(span, format!("cannot read the module `{name}` from `{}`: {reason}", path.display()))
        };
        match (expander.load(origin, &path), fallback) {
            (Ok(_), Some(other)) if origin == Crate::User && other.exists() => {
                Err(refuse(format!("`{}` exists too", other.display())))
            }
            (Err(reason), Some(other)) => expander.load(origin, &other).map_err(|_| refuse(reason)),
            (result, _) => result.map_err(refuse),
        }
    }

    fn macro_call(&mut self, place: &mut Place, call: &'static MacroCall) -> Parsed<()> {
        if self.resolver.textual_macro(place.site, &call.path).is_some() {
            return self.expand(place, call);
        }
        let link = self.resolver.add_macro_link(place.site.macros, None);
        self.deferred.push(Deferred { call, place: place.clone(), link });
        place.site.macros = Some(link);
        Ok(())
    }

    fn expand(&mut self, place: &mut Place, call: &MacroCall) -> Parsed<()> {
        let tokens = self.resolver.expand(place.site, call, true)?;
        self.items(place, tokens, call.span)
    }

    fn expand_deferred(&mut self) -> Parsed<()> {
        while !self.deferred.is_empty() {
            let mut stuck = Vec::new();
            let waiting = std::mem::take(&mut self.deferred);
            let count = waiting.len();
            for mut deferred in waiting {
                if self.resolver.find_macro(deferred.place.site, &deferred.call.path).is_err() {
                    stuck.push(deferred);
                    continue;
                }
                self.expand(&mut deferred.place, deferred.call)?;
                self.resolver.macro_links[deferred.link].previous = deferred.place.site.macros;
            }
            if stuck.len() == count {
                // Nothing more can come to light, so this reports why the macro is not found.
                let first = &mut stuck[0];
                return self.expand(&mut first.place, first.call);
            }
            self.deferred.append(&mut stuck);
        }
        Ok(())
    }
}
