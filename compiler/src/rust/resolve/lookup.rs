//! Finds what a name or a path means in a scope: items, imports, globs, crates and preludes, with privacy.
//!
//! An import is resolved when a lookup first needs it. One that is met again while it is being resolved is passed over,
//! and since that may make others fail for the moment, a failure is trusted only until `Resolver::progress` moves.

use super::{Resolver, Site};
use crate::diagnostics::Reported;
use crate::rust::expand::Macro;
use crate::rust::hir::{Crate, DefId, DefKind, ScopeId, Visibility};
use crate::rust::syntax::token::{Token, TokenKind};
use crate::rust::syntax::{MAX_NESTING, ast, too_deep};
use crate::source::Span;
use crate::support::{Name, Set, define_id};

define_id!(ImportId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

pub(super) const NAMESPACES: [Namespace; 3] = [Namespace::Type, Namespace::Value, Namespace::Macro];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Definition(DefId),
    Macro(Macro),
    /// Two globs bring in different things.
    Ambiguous,
    /// An import whose failure has been reported.
    Error,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub target: Target,
    pub visibility: Visibility,
}

/// What one scope itself says about one name.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    bindings: [Option<Binding>; 3],
    last_import: Option<ImportId>,
}

pub struct Import {
    site: Site,
    syntax: &'static ast::Import,
    visibility: Visibility,
    /// The import before it that has the same name in the same scope.
    previous: Option<ImportId>,
    states: [State; 3],
}

#[derive(Clone, Copy)]
enum State {
    Unresolved,
    Resolving,
    Resolved(Binding),
    /// With the value that `Resolver::progress` had.
    Failed(u32),
}

/// Why a path does not resolve, and at which of its segments.
#[derive(Clone, Copy)]
pub struct Failure {
    pub segment: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// With the module or enum that was searched, unless this is the first segment.
    NotFound(Option<DefId>),
    Private,
    Ambiguous,
    /// What comes before the segment has no items to import.
    NoItems,
    Reported,
}

impl Resolver<'_> {
    /// Returns whether the name was free.
    pub(super) fn bind(&mut self, scope: ScopeId, name: Token, namespace: Namespace, binding: Binding) -> bool {
        if name.kind == TokenKind::Underscore {
            return true;
        }
        self.progress += 1;
        let slot = &mut self.slots.get_or_default((scope, name.name())).bindings[namespace as usize];
        let is_free = slot.is_none();
        if is_free {
            *slot = Some(binding);
        } else {
            self.defined_twice(name.name(), name.span);
        }
        is_free
    }

    pub(super) fn defined_twice(&self, name: Name, span: Span) {
        self.error(span, format!("the name `{}` is defined more than once", self.expander.names.text(name)));
    }

    pub(super) fn add_import(&mut self, site: Site, syntax: &'static ast::Import, visibility: Visibility) {
        let id = self.imports.next_id();
        let mut previous = None;
        if syntax.name.kind == TokenKind::Star {
            self.scopes[site.scope].globs.push(id);
        } else {
            self.scopes[site.scope].named_imports.push(id);
        }
        if syntax.name.kind == TokenKind::Identifier {
            previous = self.slots.get_or_default((site.scope, syntax.name.name())).last_import.replace(id);
        }
        self.progress += 1;
        self.imports.push(Import { site, syntax, visibility, previous, states: [State::Unresolved; 3] });
    }

    pub fn is_visible(&self, visibility: Visibility, from: ScopeId) -> bool {
        let Visibility::Within(module) = visibility else { return true };
        let mut scope = Some(from);
        while let Some(inner) = scope.filter(|&inner| inner != module) {
            scope = self.scopes[inner].parent;
        }
        scope.is_some()
    }

    pub(super) fn narrower(&self, first: Visibility, second: Visibility) -> Visibility {
        match first {
            Visibility::Within(module) if self.is_visible(second, module) => first,
            _ => second,
        }
    }

    fn import(&mut self, id: ImportId, namespace: Namespace) -> Option<Binding> {
        match self.imports[id].states[namespace as usize] {
            State::Resolved(binding) => return Some(binding),
            State::Resolving => return None,
            State::Failed(progress) if progress == self.progress => return None,
            _ if self.import_depth >= MAX_NESTING => {
                too_deep(self.expander.session, self.imports[id].syntax.name.span);
                return Some(Binding { target: Target::Error, visibility: Visibility::Public });
            }
            State::Failed(_) | State::Unresolved => {}
        }
        self.imports[id].states[namespace as usize] = State::Resolving;
        self.import_depth += 1;
        let binding = self.follow_import(id, namespace).ok();
        self.import_depth -= 1;
        self.progress += u32::from(binding.is_some());
        self.imports[id].states[namespace as usize] = binding.map_or(State::Failed(self.progress), State::Resolved);
        binding
    }

    fn follow_import(&mut self, id: ImportId, namespace: Namespace) -> Result<Binding, Failure> {
        let Import { site, syntax, visibility, .. } = self.imports[id];
        if syntax.is_self && namespace != Namespace::Type {
            return Err(Failure { segment: 0, cause: Cause::NotFound(None) });
        }
        if namespace == Namespace::Macro
            && let Some(found) = self.textual_macro(site, &syntax.path)
        {
            return Ok(Binding { target: Target::Macro(found), visibility });
        }
        let binding = self.resolve_whole(site, &syntax.path, namespace)?;
        Ok(Binding { visibility: self.narrower(visibility, binding.visibility), ..binding })
    }

    /// The scope whose names a glob brings in.
    fn glob_source(&mut self, glob: ImportId) -> Option<ScopeId> {
        match self.import(glob, Namespace::Type)?.target {
            Target::Definition(source) => self.entries[source].inner,
            _ => None,
        }
    }

    /// Looks in `scope` alone. `visited` holds the scopes that globs have already led through.
    pub(super) fn lookup_in(
        &mut self,
        scope: ScopeId,
        name: Name,
        namespace: Namespace,
        visited: &mut Vec<ScopeId>,
    ) -> Option<Binding> {
        if let Some(slot) = self.slots.get(&(scope, name)) {
            let (binding, mut next) = (slot.bindings[namespace as usize], slot.last_import);
            if binding.is_some() {
                return binding;
            }
            while let Some(import) = next {
                if let Some(binding) = self.import(import, namespace) {
                    return Some(binding);
                }
                next = self.imports[import].previous;
            }
        }
        if self.scopes[scope].globs.is_empty() || visited.contains(&scope) {
            return None;
        }
        visited.push(scope);
        let mut found: Option<Binding> = None;
        for index in 0..self.scopes[scope].globs.len() {
            let glob = self.scopes[scope].globs[index];
            let limit = self.imports[glob].visibility;
            if !self.is_visible(limit, visited[0]) {
                continue;
            }
            let Some(source) = self.glob_source(glob) else { continue };
            let Some(binding) = self.lookup_in(source, name, namespace, visited) else { continue };
            if !self.is_visible(binding.visibility, scope) {
                continue;
            }
            let visibility = self.narrower(limit, binding.visibility);
            found = Some(match found {
                Some(other) if other.target != binding.target => Binding { target: Target::Ambiguous, visibility },
                Some(other) if self.narrower(visibility, other.visibility) == visibility => other,
                _ => Binding { target: binding.target, visibility },
            });
        }
        found
    }

    /// Looks in the enclosing blocks and module, then among the crates and in the prelude.
    pub(super) fn lookup(&mut self, from: ScopeId, name: Name, namespace: Namespace) -> Option<Binding> {
        let mut scope = from;
        loop {
            if let Some(binding) = self.lookup_in(scope, name, namespace, &mut Vec::new()) {
                return Some(binding);
            }
            match self.scopes[scope].parent {
                Some(parent) if self.scopes[scope].module != scope => scope = parent,
                _ => break,
            }
        }
        let origin = self.scopes[from].origin;
        let target = match namespace {
            Namespace::Macro => self.macro_prelude.get(&name).map(|&found| Target::Macro(found)),
            Namespace::Type => self.crate_named(origin, name).map(|root| self.module_binding(root).target),
            Namespace::Value => None,
        };
        match target {
            Some(target) => Some(Binding { target, visibility: Visibility::Public }),
            None => self.lookup_in(self.preludes[origin as usize]?, name, namespace, &mut Vec::new()),
        }
    }

    fn crate_named(&self, from: Crate, name: Name) -> Option<ScopeId> {
        let named = match (self.expander.names.text(name), from) {
            ("std" | "core" | "alloc", Crate::User) | ("std", Crate::Std) => Crate::Std,
            ("core", _) => Crate::Core,
            ("kernel", Crate::Std) => Crate::Kernel,
            _ => return None,
        };
        self.roots[named as usize]
    }

    fn module_binding(&self, module: ScopeId) -> Binding {
        Binding { target: Target::Definition(self.scopes[module].definition), visibility: Visibility::Public }
    }

    fn parent_module(&self, scope: ScopeId) -> Option<ScopeId> {
        Some(self.scopes[self.scopes[self.scopes[scope].module].parent?].module)
    }

    /// What the start of `path` names, and how many segments that takes.
    fn path_start(&mut self, site: Site, path: &[Token], namespace: Namespace) -> (Option<Binding>, usize) {
        let first = path[0];
        let (module, count) = match first.kind {
            TokenKind::Identifier => return (self.lookup(site.scope, first.name(), namespace), 1),
            TokenKind::PathSeparator if path.len() > 1 => (self.crate_named(site.origin, path[1].name()), 2),
            _ if namespace != Namespace::Type => (None, 1),
            TokenKind::Crate => (self.roots[site.origin as usize], 1),
            TokenKind::DollarCrate => (self.roots[first.value as usize], 1),
            TokenKind::SelfValue => (Some(self.scopes[site.scope].module), 1),
            TokenKind::Super => (self.parent_module(site.scope), 1),
            _ => (None, 1),
        };
        (module.map(|module| self.module_binding(module)), count)
    }

    /// Follows `path` through modules and to an enum's variants. Returns how many segments that used.
    pub(super) fn resolve_prefix(
        &mut self,
        site: Site,
        path: &[Token],
        last: Namespace,
    ) -> Result<(Binding, usize), Failure> {
        let namespace_at = |index: usize| if index + 1 == path.len() { last } else { Namespace::Type };
        let (mut found, mut count) = self.path_start(site, path, namespace_at(0));
        let mut searched = None;
        loop {
            let fail = |cause| Err(Failure { segment: count - 1, cause });
            let Some(binding) = found else { return fail(Cause::NotFound(searched)) };
            let id = match binding.target {
                _ if !self.is_visible(binding.visibility, site.scope) => return fail(Cause::Private),
                Target::Ambiguous => return fail(Cause::Ambiguous),
                Target::Error => return fail(Cause::Reported),
                Target::Macro(_) => return Ok((binding, count)),
                Target::Definition(id) => id,
            };
            let (Some(&segment), Some(inner)) = (path.get(count), self.entries[id].inner) else {
                return Ok((binding, count));
            };
            found = match segment.kind {
                TokenKind::Super => self.parent_module(inner).map(|module| self.module_binding(module)),
                _ => self.lookup_in(inner, segment.name(), namespace_at(count), &mut Vec::new()),
            };
            if found.is_none() && self.kind(id) == DefKind::Enum {
                return Ok((binding, count));
            }
            (searched, count) = (Some(id), count + 1);
        }
    }

    /// Resolves a path that has no associated items in it.
    pub(super) fn resolve_whole(&mut self, site: Site, path: &[Token], last: Namespace) -> Result<Binding, Failure> {
        let (binding, segment) = self.resolve_prefix(site, path, last)?;
        match binding.target {
            _ if segment == path.len() => Ok(binding),
            Target::Definition(id) if self.kind(id) == DefKind::Enum => {
                Err(Failure { segment, cause: Cause::NotFound(Some(id)) })
            }
            _ => Err(Failure { segment, cause: Cause::NoItems }),
        }
    }

    /// Resolves the path of a module or an enum.
    pub(super) fn resolve_scope(&mut self, site: Site, path: &[Token]) -> Result<ScopeId, Failure> {
        let inner = match self.resolve_whole(site, path, Namespace::Type)?.target {
            Target::Definition(id) => self.entries[id].inner,
            _ => None,
        };
        inner.ok_or(Failure { segment: path.len() - 1, cause: Cause::NoItems })
    }

    /// Finds a path such as `core::ops::Add`, whoever may see it. The user's crate is `crate`.
    pub fn find(&mut self, path: &str, last: Namespace) -> Option<DefId> {
        let mut segments = path.split("::").peekable();
        let first = segments.next()?;
        let origin = Crate::ALL.into_iter().find(|origin| origin.name() == first)?;
        let mut id = self.scopes[self.roots[origin as usize]?].definition;
        while let Some(segment) = segments.next() {
            let namespace = if segments.peek().is_none() { last } else { Namespace::Type };
            let name = self.expander.names.find(segment)?;
            id = match self.entries[id].inner {
                Some(inner) => match self.lookup_in(inner, name, namespace, &mut Vec::new())?.target {
                    Target::Definition(found) => found,
                    _ => return None,
                },
                None => self.member(id, name, namespace)?,
            };
        }
        Some(id)
    }

    /// `what` is the kind of thing that the whole path should name.
    pub(super) fn report(&mut self, site: Site, path: &[Token], failure: Failure, what: &str) -> Reported {
        let segment = path[failure.segment];
        let name = self.text(segment);
        let is_last = failure.segment + 1 == path.len();
        let message = match failure.cause {
            Cause::Reported => return Reported,
            Cause::Private => format!("`{name}` is private"),
            Cause::Ambiguous => format!("`{name}` is ambiguous: two glob imports bring in different things"),
            Cause::NoItems => format!("cannot import `{name}`: only modules and enums have items to import"),
            Cause::NotFound(Some(_)) if matches!(name, "catch_unwind" | "resume_unwind") => {
                return self.unsupported(segment.span, "unwinding");
            }
            Cause::NotFound(Some(module)) => {
                let definition = &self.entries[module].definition;
                let module = self.path_text(module);
                match definition.origin {
                    Crate::User => format!("cannot find `{name}` in `{module}`"),
                    origin => format!("cannot find `{module}::{name}`: it is missing from builtin/{}", origin.name()),
                }
            }
            Cause::NotFound(None) if segment.kind == TokenKind::Super => "the crate's root has no `super`".to_string(),
            Cause::NotFound(None) if is_last => format!("cannot find the {what} `{name}` in this scope"),
            Cause::NotFound(None) if name.starts_with(char::is_uppercase) => {
                format!("cannot find the type `{name}` in this scope")
            }
            Cause::NotFound(None) => format!("cannot find the module `{name}`, and an external crate is not supported"),
        };
        self.error(segment.span, message);
        let diagnostics = &self.expander.session.diagnostics;
        if segment.kind == TokenKind::Identifier && diagnostics.wants_advice(segment.span) {
            diagnostics.advise(segment.span, self.advice(site, path, failure));
        }
        Reported
    }

    /// Reports the crate's imports, from number `first` on, that fail or clash. Returns where to go on next time.
    pub(super) fn check_imports(&mut self, origin: Crate, first: usize) -> usize {
        for index in first..self.imports.len() {
            let id = ImportId(index as u32);
            let Import { site, syntax, .. } = self.imports[id];
            if site.origin != origin {
                continue;
            }
            if syntax.name.kind != TokenKind::Star {
                self.check_named_import(id);
            } else if self.glob_source(id).is_none()
                && let Err(failure) = self.resolve_scope(site, &syntax.path)
            {
                self.report(site, &syntax.path, failure, "module");
            }
        }
        self.imports.len()
    }

    fn check_named_import(&mut self, id: ImportId) {
        let Import { site, syntax, visibility, previous, .. } = self.imports[id];
        let found = NAMESPACES.map(|namespace| self.import(id, namespace));
        if found.iter().all(Option::is_none) {
            let failures = NAMESPACES.map(|namespace| self.follow_import(id, namespace).err());
            let telling = failures.iter().flatten().find(|failure| !matches!(failure.cause, Cause::NotFound(_)));
            if let Some(&failure) = telling.or(failures[0].as_ref()) {
                self.report(site, &syntax.path, failure, "item");
            }
            self.imports[id].states = [State::Resolved(Binding { target: Target::Error, visibility }); 3];
            return;
        }
        if found.iter().flatten().all(|binding| binding.visibility != visibility) {
            self.error(syntax.name.span, format!("`{}` is too private to be re-exported", self.text(syntax.name)));
        }
        let Some(&slot) = self.slots.get(&(site.scope, syntax.name.name())) else { return };
        let clashes =
            NAMESPACES.into_iter().filter(|&namespace| found[namespace as usize].is_some()).any(|namespace| {
                slot.bindings[namespace as usize].is_some()
                    || previous.is_some_and(|other| self.import(other, namespace).is_some())
            });
        if clashes {
            self.defined_twice(syntax.name.name(), syntax.name.span);
        }
    }

    pub fn trait_items_in_scope(&mut self, scope: ScopeId, name: Name) -> &'static [DefId] {
        if let Some(items) = self.trait_items.get(&(scope, name)) {
            return items;
        }
        let traits = self.traits_in_scope(scope);
        let items: Vec<DefId> = traits.iter().filter_map(|&id| self.member(id, name, Namespace::Value)).collect();
        let items: &'static [DefId] = items.leak();
        self.trait_items.insert((scope, name), items);
        items
    }

    fn traits_in_scope(&mut self, scope: ScopeId) -> &'static [DefId] {
        if let Some(traits) = self.scopes[scope].traits_in_scope {
            return traits;
        }
        let (mut traits, mut visited) = (Set::new(), Vec::new());
        self.add_traits(scope, scope, &mut traits, &mut visited);
        if let Some(parent) = self.scopes[scope].parent.filter(|_| self.scopes[scope].module != scope) {
            for &id in self.traits_in_scope(parent) {
                traits.insert(id);
            }
        } else if let Some(prelude) = self.preludes[self.scopes[scope].origin as usize] {
            self.add_traits(prelude, scope, &mut traits, &mut visited);
        }
        let traits: &'static [DefId] = traits.iter().copied().collect::<Vec<DefId>>().leak();
        self.scopes[scope].traits_in_scope = Some(traits);
        traits
    }

    /// Adds the traits that `scope` has and that `viewer` may see.
    fn add_traits(&mut self, scope: ScopeId, viewer: ScopeId, traits: &mut Set<DefId>, visited: &mut Vec<ScopeId>) {
        if visited.contains(&scope) {
            return;
        }
        visited.push(scope);
        for &id in &self.scopes[scope].traits {
            if self.is_visible(self.entries[id].definition.visibility, viewer) {
                traits.insert(id);
            }
        }
        for import in self.scopes[scope].named_imports.clone() {
            if self.is_visible(self.imports[import].visibility, viewer)
                && let Some(Binding { target: Target::Definition(id), .. }) = self.import(import, Namespace::Type)
                && self.kind(id) == DefKind::Trait
            {
                traits.insert(id);
            }
        }
        for glob in self.scopes[scope].globs.clone() {
            if self.is_visible(self.imports[glob].visibility, viewer)
                && let Some(source) = self.glob_source(glob)
            {
                self.add_traits(source, scope, traits, visited);
            }
        }
    }
}
