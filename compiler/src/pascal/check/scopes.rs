//! Declares names and looks them up: through enclosing scopes, `with` subjects, ancestors, helpers and used units.

use super::*;

#[derive(Clone, Copy)]
pub enum Frame {
    Scope(ScopeId),
    /// The members of the type whose declaration or method this is.
    Members(StructureId),
    With(Subject),
}

#[derive(Clone, Copy)]
pub struct Found {
    pub meaning: Meaning,
    pub member: Option<Member>,
    /// The index of its frame; or, counting down from -1, of the unit itself and then of those that it uses.
    pub level: isize,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub meaning: Meaning,
    pub owner: StructureId,
    /// The type in which the search began.
    pub through: TypeId,
}

impl Checker<'_> {
    pub fn add_scope(&mut self) -> ScopeId {
        self.program.scopes.push(Scope::default())
    }

    pub fn symbol(&self, scope: ScopeId, name: Name) -> Option<Symbol> {
        self.program.scopes[scope].symbols.get(&name).copied()
    }

    pub fn declare(&mut self, ident: Ident, meaning: Meaning) {
        self.declare_in(self.cx.place.scope, ident, meaning);
    }

    pub fn declare_in(&mut self, scope: ScopeId, ident: Ident, meaning: Meaning) {
        if self.symbol(scope, ident.name).is_some_and(|old| !self.may_be_hidden(old, meaning)) {
            return self.duplicate(ident);
        }
        let symbol = Symbol { meaning, visibility: self.cx.place.visibility, spelling: ident.spelling };
        self.program.scopes[scope].symbols.insert(ident.name, symbol);
    }

    pub fn duplicate(&self, ident: Ident) {
        self.report(ident.span, format!("`{}` is already declared", self.text(ident.spelling)));
    }

    fn may_be_hidden(&self, old: Symbol, new: Meaning) -> bool {
        match old.meaning {
            Meaning::Unit(_) => self.is_delphi() || (matches!(new, Meaning::Routines(_)) && !self.is_borland()),
            Meaning::Variable(variable) => {
                let is_function_name = self.program.variables[variable].storage == Storage::Result
                    && !(self.has(Flag::Result) && old.spelling == Key::Result.name());
                is_function_name && self.has(Flag::DuplicateNames)
            }
            Meaning::Namespace | Meaning::Generic(_) | Meaning::Magic(_) => true,
            _ => false,
        }
    }

    pub fn lookup(&self, name: Name) -> Option<Found> {
        self.lookup_below(name, self.cx.place.frames.len() as isize)
    }

    /// Carries on a search from just outside `level`.
    pub fn lookup_below(&self, name: Name, mut level: isize) -> Option<Found> {
        while level > 0 {
            level -= 1;
            let member = match self.cx.place.frames[level as usize] {
                Frame::Scope(scope) => match self.symbol(scope, name) {
                    Some(symbol) => return Some(Found { meaning: symbol.meaning, member: None, level }),
                    None => None,
                },
                Frame::Members(structure) => self.lookup_in_type(self.program.structures[structure].ty, name),
                Frame::With(subject) => self.lookup_in_type(self.subject_type(subject), name),
            };
            if let Some(member) = member {
                return Some(Found { meaning: member.meaning, member: Some(member), level });
            }
        }
        let uses = &self.units[self.cx.unit].uses;
        for distance in (-level) as usize..=uses.len() {
            let unit = if distance == 0 { self.cx.unit } else { uses[uses.len() - distance] };
            if let Some(meaning) = self.lookup_in_unit(unit, name) {
                return Some(Found { meaning, member: None, level: -1 - distance as isize });
            }
        }
        None
    }

    pub fn lookup_in_unit(&self, unit: UnitId, name: Name) -> Option<Meaning> {
        let symbol = self.symbol(self.program.units[unit].scope, name)?;
        (unit == self.cx.unit || symbol.visibility == Visibility::Public).then_some(symbol.meaning)
    }

    pub fn unknown(&mut self, ident: Ident) -> ExprId {
        self.report(ident.span, format!("unknown identifier `{}`", self.text(ident.spelling)));
        self.advise_on_name(ident);
        self.error_expr(ident.span)
    }

    /// The structures whose members a value of `ty` has, in the order in which they are searched.
    pub fn search_order(&self, ty: TypeId) -> Vec<StructureId> {
        let mut order = Vec::new();
        let mut structure = self.program.structure(ty);
        if let Some(helper) = structure
            && let StructureKind::Helper { extended } = self.program.structures[helper].kind
        {
            order.extend(self.program.ancestors(helper).chain(self.program.structure(extended)));
            structure = self.program.structure(extended).and_then(|extended| self.program.structures[extended].parent);
        } else if structure.is_none() {
            self.add_helpers(ty, &mut order);
        }
        for ancestor in structure.into_iter().flat_map(|structure| self.program.ancestors(structure)) {
            self.add_helpers(self.program.structures[ancestor].ty, &mut order);
            order.push(ancestor);
        }
        order
    }

    /// Adds the helper for `ty` that is nearest in scope, or all of them under `multihelpers`.
    fn add_helpers(&self, ty: TypeId, order: &mut Vec<StructureId>) {
        // Where Extended is Double, so are their helpers.
        let stand_in = if ty == TypeId::EXTENDED { self.helpers.get(&TypeId::DOUBLE) } else { None };
        let Some(helpers) = self.helpers.get(&ty).or(stand_in) else { return };
        for &unit in std::iter::once(&self.cx.unit).chain(self.units[self.cx.unit].uses.iter().rev()) {
            for &helper in helpers.iter().rev().filter(|&&helper| self.is_helper_in_scope(helper, unit)) {
                order.extend(self.program.ancestors(helper));
                if !self.has(Flag::MultiHelpers) {
                    return;
                }
            }
        }
    }

    fn is_helper_in_scope(&self, helper: StructureId, unit: UnitId) -> bool {
        let Structure { ty, outer, .. } = self.program.structures[helper];
        let Type { name: Some(name), unit: home, .. } = self.program.types[ty] else { return false };
        let name = self.folded[name.0 as usize];
        match outer {
            _ if home != unit => false,
            Some(outer) => self
                .symbol(self.program.structures[outer].members, name)
                .is_some_and(|symbol| self.is_visible(symbol.visibility, outer, self.program.structures[outer].ty)),
            None => unit == self.cx.unit || self.lookup_in_unit(unit, name).is_some(),
        }
    }

    pub fn lookup_in_type(&self, ty: TypeId, name: Name) -> Option<Member> {
        match self.program.structure(ty) {
            // The usual case, which needs no list.
            Some(structure) if self.helpers.is_empty() => {
                self.program.ancestors(structure).find_map(|owner| self.visible_member(owner, name, ty))
            }
            _ => self.search_order(ty).into_iter().find_map(|owner| self.visible_member(owner, name, ty)),
        }
    }

    pub fn visible_member(&self, owner: StructureId, name: Name, through: TypeId) -> Option<Member> {
        let symbol = self.symbol(self.program.structures[owner].members, name)?;
        let is_visible = match symbol.meaning {
            Meaning::Routines(first) => self
                .program
                .overloads(first)
                .any(|method| self.is_visible(self.program.routines[method].visibility, owner, through)),
            _ => self.is_visible(symbol.visibility, owner, through),
        };
        is_visible.then_some(Member { meaning: symbol.meaning, owner, through })
    }

    /// The structure being declared or implemented, and those around it.
    pub fn enclosing_structures(&self) -> impl Iterator<Item = StructureId> {
        std::iter::successors(self.cx.place.structure, |&inner| self.program.structures[inner].outer)
    }

    pub fn is_visible(&self, visibility: Visibility, owner: StructureId, through: TypeId) -> bool {
        let is_here = |ty: TypeId| self.program.types[ty].unit == self.cx.unit;
        let owner_is_here = is_here(self.program.structures[owner].ty);
        let is_heir = |current: StructureId| {
            let heir = self.program.structure(self.self_type(current)).unwrap_or(current);
            let is_own = heir != current
                || current == owner
                || self.program.structure(through).is_none_or(|it| self.program.inherits(it, current));
            is_own && (self.program.inherits(current, owner) || self.program.inherits(heir, owner))
        };
        match visibility {
            Visibility::Public | Visibility::Published => true,
            Visibility::StrictPrivate => self.enclosing_structures().any(|current| current == owner),
            Visibility::Private => owner_is_here,
            Visibility::StrictProtected => self.enclosing_structures().any(is_heir),
            Visibility::Protected => owner_is_here || is_here(through) || self.enclosing_structures().any(is_heir),
        }
    }

    /// The type of an instance in the methods of `structure`.
    pub fn self_type(&self, structure: StructureId) -> TypeId {
        match self.program.structures[structure].kind {
            StructureKind::Helper { extended } => extended,
            _ => self.program.structures[structure].ty,
        }
    }

    /// Reads the rest of a dotted unit name, if `first` begins one, and the name after it.
    pub fn unit_member(&mut self, first: Ident, mut meaning: Meaning) -> Parsed<(Ident, Option<UnitId>)> {
        let mut path = self.text(first.name).to_string();
        loop {
            self.expect(Key::Dot)?;
            let ident = if self.at(Key::String) { self.any_word() } else { self.identifier()? };
            path = format!("{path}.{}", self.text(ident.name));
            let longer = self.program.find(self.program.units[self.cx.unit].scope, &path);
            match (longer, meaning) {
                (Some(longer), _) if self.at(Key::Dot) => meaning = longer,
                (_, Meaning::Unit(unit)) => return Ok((ident, Some(unit))),
                _ => return Ok((ident, None)),
            }
        }
    }
}
