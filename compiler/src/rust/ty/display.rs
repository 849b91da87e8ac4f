//! Spells types and predicates the way the user would write them.

use super::{Predicate, TraitRef, Ty, TyKind, Types};
use crate::rust::hir::{DefId, Mutability};

/// Text past this length is cut short: a type's spelling can be exponentially longer than the program.
const LENGTH_LIMIT: usize = 2000;

impl Types<'_> {
    pub fn display(&self, ty: Ty) -> String {
        let mut printer = Printer { types: self, text: String::new(), full_paths: false };
        printer.ty(ty);
        printer.text
    }

    /// With the full path of each definition, as `type_name` gives it.
    pub fn display_qualified(&self, ty: Ty) -> String {
        let mut printer = Printer { types: self, text: String::new(), full_paths: true };
        printer.ty(ty);
        printer.text
    }

    /// The trait and its arguments, without `Self`.
    pub fn display_trait(&self, bound: TraitRef) -> String {
        let mut printer = Printer { types: self, text: String::new(), full_paths: false };
        printer.bound(bound.def, &bound.args[1..]);
        printer.text
    }

    pub fn describe_mismatch(&self, expected: Ty, found: Ty) -> String {
        let (mut wanted, mut given) = (self.display(expected), self.display(found));
        if wanted == given {
            (wanted, given) = (self.display_qualified(expected), self.display_qualified(found));
        }
        format!("mismatched types: expected `{wanted}`, found `{given}`")
    }

    pub fn describe_unmet(&self, predicate: Predicate) -> String {
        match predicate {
            Predicate::Trait(bound) => {
                format!("`{}` does not implement `{}`", self.display(bound.args[0]), self.display_trait(bound))
            }
            Predicate::Projection { item, args, value } => {
                let projection = self.display(self.intern(TyKind::Projection(item, args)));
                format!("mismatched types: `{projection}` is not `{}`", self.display(value))
            }
        }
    }
}

struct Printer<'a, 's> {
    types: &'a Types<'s>,
    text: String,
    full_paths: bool,
}

impl Printer<'_, '_> {
    fn ty(&mut self, ty: Ty) {
        if self.text.len() > LENGTH_LIMIT {
            return self.text.push_str("...");
        }
        let hir = &self.types.hir;
        match self.types.kind(ty) {
            TyKind::Error | TyKind::Var(_) => self.text.push('_'),
            TyKind::Never => self.text.push('!'),
            TyKind::Bool | TyKind::Char | TyKind::Str | TyKind::Int(_) | TyKind::Float(_) => {
                self.text.push_str(ty.as_primitive().map_or("", |primitive| primitive.name()));
            }
            TyKind::Tuple(elements) => self.list("(", elements, if elements.len() == 1 { ",)" } else { ")" }),
            TyKind::Adt(def, args) => self.path(def, args),
            TyKind::Ref(Mutability::Immutable, target) => self.list("&", &[target], ""),
            TyKind::Ref(Mutability::Mutable, target) => self.list("&mut ", &[target], ""),
            TyKind::Ptr(Mutability::Immutable, target) => self.list("*const ", &[target], ""),
            TyKind::Ptr(Mutability::Mutable, target) => self.list("*mut ", &[target], ""),
            TyKind::Array(element, length) => {
                self.list("[", &[element], "; ");
                self.list("", &[length], "]");
            }
            TyKind::Slice(element) => self.list("[", &[element], "]"),
            TyKind::FnDef(def, args) => {
                self.text.push_str(if self.full_paths { "" } else { "fn " });
                self.path(def, args);
            }
            TyKind::Intrinsic(name, _) | TyKind::Param(_, name) => self.text.push_str(hir.text(name)),
            TyKind::FnPtr(signature) => {
                let (parameters, result) = signature.split_at(signature.len() - 1);
                self.list("fn(", parameters, ")");
                self.result(result[0]);
            }
            TyKind::Closure(owner, ..) if self.full_paths => {
                self.path(owner, &[]);
                self.text.push_str("::{{closure}}");
            }
            TyKind::Closure(..) => self.text.push_str("{closure}"),
            TyKind::Dyn(def, args) => self.object(def, args),
            TyKind::Const(value) => self.text.push_str(&value.to_string()),
            TyKind::Projection(item, args) => {
                self.list("<", &args[..1], " as ");
                self.bound(hir.container(item).unwrap_or(item), &args[1..]);
                self.text.push_str(">::");
                self.text.push_str(self.types.name_of(item));
            }
            TyKind::Opaque(def, _) => {
                self.text.push_str("impl ");
                self.text
                    .push_str(hir.bounds(def).first().map_or("Sized", |bound| self.types.name_of(bound.definition)));
            }
        }
    }

    fn list(&mut self, open: &str, types: &[Ty], close: &str) {
        self.text.push_str(open);
        for (position, &ty) in types.iter().enumerate() {
            self.text.push_str(if position > 0 { ", " } else { "" });
            self.ty(ty);
        }
        self.text.push_str(close);
    }

    fn result(&mut self, ty: Ty) {
        if ty != Ty::UNIT {
            self.list(" -> ", &[ty], "");
        }
    }

    fn path(&mut self, def: DefId, args: &[Ty]) {
        if self.full_paths {
            self.text.push_str(&self.types.hir.path_text(def));
        } else {
            self.text.push_str(self.types.name_of(def));
        }
        if !args.is_empty() {
            self.list("<", args, ">");
        }
    }

    fn bound(&mut self, def: DefId, args: &[Ty]) {
        match args.first().map(|&first| self.types.kind(first)) {
            Some(TyKind::Tuple(parameters)) if self.types.lang.is_fn_trait(def) => {
                self.path(def, &[]);
                self.list("(", parameters, ")");
            }
            _ => self.path(def, args),
        }
    }

    fn object(&mut self, def: DefId, args: &[Ty]) {
        let (args, values) = args.split_at(self.types.hir.generics(def).count() - 1);
        self.text.push_str("dyn ");
        self.bound(def, args);
        for (&(item, _), &value) in self.types.dyn_associated_types(def).iter().zip(values) {
            if self.types.lang.is_fn_trait(def) {
                self.result(value);
            } else {
                self.list(&format!("<{} = ", self.types.name_of(item)), &[value], ">");
            }
        }
    }
}
