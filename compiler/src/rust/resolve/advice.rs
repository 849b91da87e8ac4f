//! Suggests a spelling or an import for a path that does not resolve.

use super::lookup::{Binding, Cause, Failure, NAMESPACES, Namespace, Target};
use super::{Resolver, Site};
use crate::diagnostics::{did_you_mean, resembling};
use crate::rust::hir::{Crate, DefKind, ScopeId};
use crate::rust::syntax::token::Token;
use crate::support::{Map, Name, Set};

impl Resolver<'_> {
    pub(super) fn advice(&mut self, site: Site, path: &[Token], failure: Failure) -> Option<String> {
        let (Cause::NotFound(searched), name) = (failure.cause, path[failure.segment].name()) else { return None };
        if searched.is_none()
            && let Some(path) = self.importable_path(site, name)
        {
            return Some(format!("add `use {path};`"));
        }
        let words = resembling(self.text(path[failure.segment]), self.expander.names.texts());
        let word = words.into_iter().find(|word| {
            let Some(name) = self.expander.names.find(word) else { return false };
            NAMESPACES.into_iter().any(|namespace| match searched.map(|owner| (owner, self.entries[owner].inner)) {
                None => self.lookup(site.scope, name, namespace).is_some(),
                Some((_, Some(module))) => self.visible_in(module, name, namespace, site).is_some(),
                Some((owner, None)) => self.member(owner, name, namespace).is_some(),
            })
        });
        word.map(did_you_mean)
    }

    fn visible_in(&mut self, module: ScopeId, name: Name, namespace: Namespace, site: Site) -> Option<Binding> {
        let binding = self.lookup_in(module, name, namespace, &mut Vec::new());
        binding.filter(|binding| self.is_visible(binding.visibility, site.scope))
    }

    /// The shortest path to something called `name`, in the user's crate or in `std`.
    fn importable_path(&mut self, site: Site, name: Name) -> Option<String> {
        if site.origin != Crate::User {
            return None;
        }
        let mut modules = vec![
            (self.roots[Crate::User as usize]?, "crate".to_string()),
            (self.roots[Crate::Std as usize]?, "std".to_string()),
        ];
        let mut names_in: Map<ScopeId, Vec<Name>> = Map::new();
        self.slots.keys().for_each(|&(scope, name)| names_in.get_or_default(scope).push(name));
        let (mut seen, mut next) = (Set::new(), 0);
        while let Some((module, path)) = modules.get(next).cloned() {
            next += 1;
            let mut found = [Namespace::Type, Namespace::Value].into_iter();
            if module != site.scope && found.any(|namespace| self.visible_in(module, name, namespace, site).is_some()) {
                return Some(format!("{path}::{}", self.expander.names.text(name)));
            }
            for &child in names_in.get(&module).into_iter().flatten() {
                if let Some(Binding { target: Target::Definition(id), .. }) =
                    self.visible_in(module, child, Namespace::Type, site)
                    && matches!(self.kind(id), DefKind::Module)
                    && let Some(inner) = self.entries[id].inner.filter(|&inner| seen.insert(inner))
                {
                    modules.push((inner, format!("{path}::{}", self.expander.names.text(child))));
                }
            }
        }
        None
    }
}
