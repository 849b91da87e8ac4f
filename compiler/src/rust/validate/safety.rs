//! Checks that each operation is allowed where it stands: unsafe ones inside `unsafe`, only `const fn`s in constant
//! code, and no private fields taken by `..base`.

use super::items::check_objects;
use crate::rust::hir::{Crate, DefId, DefKind};
use crate::rust::ty::{Ty, TyKind, Types};
use crate::rust::typed::{Body, CastKind, ExprId, ExprKind};
use crate::source::Span;

#[derive(Clone, Copy)]
struct Walk<'a, 's> {
    types: &'a Types<'s>,
    body: &'a Body,
    is_unsafe: bool,
    is_const: bool,
}

pub fn check(types: &Types, body: &Body) {
    let signature = (types.hir.kind(body.owner) == DefKind::Function).then(|| types.hir.signature(body.owner));
    let is_unsafe = signature.is_some_and(|signature| signature.is_unsafe);
    Walk { types, body, is_unsafe, is_const: signature.is_none_or(|signature| signature.is_const) }.expr(body.value);
}

impl Walk<'_, '_> {
    fn expr(mut self, id: ExprId) {
        let (types, body) = (self.types, self.body);
        let expr = &body.exprs[id];
        match &expr.kind {
            ExprKind::Block(block) => self.is_unsafe |= block.is_unsafe,
            ExprKind::Cast(CastKind::Unsize, _) => check_objects(types, expr.ty, expr.span),
            ExprKind::Construct { base: Some(base), .. } => self.base_fields(expr.ty, body.exprs[*base].span),
            ExprKind::ConstBlock(_) => self.is_const = true,
            ExprKind::Closure(closure) => return Walk { is_const: false, ..self }.expr(body.closures[*closure].value),
            ExprKind::RawBorrow(_, place) if matches!(body.exprs[*place].kind, ExprKind::Static(_)) => return,
            ExprKind::Assign(place, value) => {
                self.written(*place);
                return self.expr(*value);
            }
            ExprKind::Static(def) if types.hir.qualifiers(*def).is_mutable => {
                self.needs_unsafe(expr.span, "using a `static mut`")
            }
            ExprKind::Deref(pointer) if matches!(types.kind(body.exprs[*pointer].ty), TyKind::Ptr(..)) => {
                self.needs_unsafe(expr.span, "dereferencing a raw pointer");
            }
            ExprKind::Field(base, _) => {
                if matches!(types.kind(body.exprs[*base].ty), TyKind::Adt(def, _) if types.hir.kind(def) == DefKind::Union)
                {
                    self.needs_unsafe(expr.span, "reading a field of a union");
                }
            }
            ExprKind::Call(callee, _) => match types.kind(body.exprs[*callee].ty) {
                TyKind::FnDef(def, _) if types.hir.kind(def) == DefKind::Function => self.call(def, expr.span),
                _ => {}
            },
            _ => {}
        }
        body.for_each_operand(id, &mut |operand| self.expr(operand));
    }

    fn base_fields(self, ty: Ty, span: Span) {
        let hir = &self.types.hir;
        let TyKind::Adt(def, _) = self.types.kind(ty) else { return };
        let scope = hir.definition(self.body.owner).scope;
        if let Some(field) =
            hir.adt(def).variants[0].fields.iter().find(|field| !hir.is_visible(field.visibility, scope))
        {
            self.types.error(span, format!("the field `{}` is private", hir.text(field.name)));
        }
    }

    /// Writing a union's field is safe.
    fn written(self, place: ExprId) {
        match self.body.exprs[place].kind {
            ExprKind::Field(base, _) => self.written(base),
            _ => self.expr(place),
        }
    }

    fn call(self, function: DefId, span: Span) {
        let (types, signature) = (self.types, self.types.hir.signature(function));
        if signature.is_unsafe && !self.is_unsafe {
            self.needs_unsafe(span, &format!("calling the unsafe function `{}`", types.name_of(function)));
        }
        // Whether the library's functions can run at compile time shows when they are run.
        if self.is_const && !signature.is_const && types.hir.definition(function).origin == Crate::User {
            types.error(
                span,
                format!("`{}` is not a `const fn`, so constant code cannot call it", types.name_of(function)),
            );
        }
        if types.lang.drop.is_some() && types.hir.container(function) == types.lang.drop {
            types.error(span, "a destructor cannot be called by name; use `drop(value)`");
        }
    }

    fn needs_unsafe(self, span: Span, operation: &str) {
        if !self.is_unsafe {
            self.types.error(span, format!("{operation} needs an `unsafe` block"));
        }
    }
}
