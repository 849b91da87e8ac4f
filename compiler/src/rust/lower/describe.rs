//! Describes variables and their types for `-g`, in the shapes that rustc gives them, which debuggers know.

use super::Program;
use super::body::BodyLowering;
use super::emitter::Storage;
use super::layout::{LayoutRef, Piece};
use crate::ir::debug::{self, Encoding, Home, Member, Shape, Step, TypeRef};
use crate::ir::{Op, SymbolId};
use crate::rust::hir::DefKind;
use crate::rust::ty::{Ty, TyKind};
use crate::rust::typed::{Body, ExprKind, LocalId, PatternId, Statement};
use crate::source::Span;

const RUST: u16 = 0x1c;

/// The span of each pattern that is not a parameter, with the source in which its variables can be seen. In order.
pub fn scopes(body: &Body) -> Vec<(Span, Span)> {
    let mut scopes = Vec::new();
    let mut add = |pattern: PatternId, after: Option<Span>, end: u32| {
        let pattern = body.patterns[pattern].span;
        scopes.push((pattern, Span { start: pattern.end.max(after.map_or(0, |after| after.end)), end }));
    };
    for expr in body.exprs.values() {
        match &expr.kind {
            ExprKind::Block(block) => {
                for statement in &block.statements {
                    if let Statement::Let { pattern, value, otherwise } = *statement {
                        add(pattern, otherwise.or(value).map(|last| body.exprs[last].span), expr.span.end);
                    }
                }
            }
            &ExprKind::Match(value, ref arms) => {
                for arm in arms {
                    add(arm.pattern, Some(body.exprs[value].span), body.exprs[arm.value].span.end);
                }
            }
            &ExprKind::If(condition, then, _) => {
                let mut pending = vec![condition];
                while let Some(part) = pending.pop() {
                    match body.exprs[part].kind {
                        ExprKind::Let(pattern, value) => {
                            add(pattern, Some(body.exprs[value].span), body.exprs[then].span.end)
                        }
                        ExprKind::Binary(_, left, right) => pending.extend([left, right]),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    scopes.sort_by_key(|(pattern, _)| (pattern.start, u32::MAX - pattern.end));
    scopes
}

impl BodyLowering<'_, '_, '_, '_> {
    /// Notes where a variable has just been put. One that no pattern in the body binds is a parameter.
    pub fn describe(&mut self, local: LocalId, is_captured: bool) {
        let (Some(scopes), Some(place)) = (&self.scopes, self.locals[local]) else { return };
        let (Storage::Memory(memory), declared) = (place.storage, &self.body.locals[local]) else { return };
        let name = self.emit.program.types.hir.text(declared.name);
        if name.is_empty() || !place.layout.is_sized {
            return;
        }
        let before = &scopes[..scopes.partition_point(|(pattern, _)| pattern.start <= declared.span.start)];
        let binder = before.iter().rev().find(|(pattern, _)| declared.span.end <= pattern.end);
        let scope = binder.map(|binder| binder.1).filter(|_| !is_captured);
        let builder = &mut self.emit.builder;
        let (mut base, mut path) = (memory.base, vec![Step::Add(memory.offset)]);
        if !matches!(builder.function.op(base), Op::SlotAddress(_)) {
            base = builder.slot(8, 8);
            builder.store(base, 0, memory.base);
            path.insert(0, Step::Load);
        }
        let Op::SlotAddress(slot) = builder.function.op(base) else { return };
        let (ty, home) = (self.emit.program.described(place.layout.ty), Some(Home { slot, path }));
        let is_parameter = scope.is_none() && !is_captured;
        self.emit.variables.push(debug::Variable { name, ty, is_parameter, scope, home });
    }
}

impl Program<'_, '_> {
    pub fn describe_static(&mut self, symbol: SymbolId, ty: Ty) {
        let ty = self.described(ty);
        self.module.debug.globals.push(debug::Global { symbol, ty });
    }

    /// Fills in the types that have been mentioned, and those that they lead to.
    pub fn describe_program(&mut self, main: SymbolId) {
        (self.module.debug.language, self.module.debug.main) = (RUST, Some(main));
        let mut filled = 0;
        while filled < self.described.len() {
            let (ty, id) = *self.described.entry_at(filled);
            let layout = self.layout(ty);
            self.module.debug.types[id].shape = self.shape(layout);
            filled += 1;
        }
    }

    fn described(&mut self, ty: Ty) -> TypeRef {
        if let Some(&id) = self.described.get(&ty) {
            return id;
        }
        let name = if self.is_modest(ty) { self.types.display(ty) } else { "{large type}".to_string() };
        let size = self.layout(ty).size;
        let id = self.module.debug.add_type(name, size, Shape::Opaque);
        self.described.insert(ty, id);
        id
    }

    fn shape(&mut self, layout: LayoutRef) -> Shape {
        let ty = layout.ty;
        match self.types.kind(ty) {
            TyKind::Bool => Shape::Scalar(Encoding::Boolean),
            TyKind::Char => Shape::Scalar(Encoding::Unicode),
            TyKind::Int(_) => Shape::Scalar(if ty.is_signed() { Encoding::Signed } else { Encoding::Unsigned }),
            TyKind::Float(_) => Shape::Scalar(Encoding::Float),
            TyKind::FnPtr(_) => Shape::CodePointer,
            TyKind::Ref(_, target) | TyKind::Ptr(_, target) => self.pointer_shape(target),
            TyKind::Array(element, _) => {
                Shape::Array { element: self.described(element), first: 0, last: layout.length as i64 - 1 }
            }
            TyKind::Adt(def, _) if self.types.hir.kind(def) == DefKind::Enum => self.enum_shape(layout),
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Closure(..) => match self.types.boxed_type(ty) {
                Some(target) => self.pointer_shape(target),
                None => self.variant_shape(layout, 0),
            },
            _ => Shape::Opaque,
        }
    }

    /// A pointer may lead to ever larger types, so it is followed only so far.
    fn pointer_shape(&mut self, target: Ty) -> Shape {
        let (names, first, second) = match self.types.kind(target) {
            _ if self.types.is_sized(target) => {
                return Shape::Pointer(self.is_modest(target).then(|| self.described(target)));
            }
            TyKind::Str => (["data_ptr", "length"], Some(Ty::U8), Ty::USIZE),
            TyKind::Slice(element) => (["data_ptr", "length"], Some(element), Ty::USIZE),
            _ => (["pointer", "metadata"], None, Ty::USIZE),
        };
        let first = Shape::Pointer(first.filter(|&first| self.is_modest(first)).map(|first| self.described(first)));
        let first = member(names[0], self.module.debug.add_type("", 8, first), 0);
        Shape::Record { parent: None, members: vec![first, member(names[1], self.described(second), 8)] }
    }

    fn variant_shape(&mut self, layout: LayoutRef, variant: usize) -> Shape {
        let hir = &self.types.hir;
        let mut members = Vec::new();
        for (index, field) in layout.variants.get(variant).into_iter().flat_map(|it| &it.fields).enumerate() {
            let name = match self.types.kind(layout.ty) {
                TyKind::Adt(def, _) => hir.text(hir.adt(def).variants[variant].fields[index].name),
                _ => "0",
            };
            let is_numbered = name.starts_with(|first: char| first.is_ascii_digit());
            let name = if is_numbered { format!("__{index}") } else { name.to_string() };
            members.push(member(&name, self.described(field.layout.ty), field.offset));
        }
        Shape::Record { parent: None, members }
    }

    fn enum_shape(&mut self, layout: LayoutRef) -> Shape {
        let (TyKind::Adt(def, _), hir) = (self.types.kind(layout.ty), &self.types.hir) else { return Shape::Opaque };
        let mut cases = Vec::new();
        for (index, variant) in layout.variants.iter().enumerate().filter(|(_, variant)| variant.is_inhabited) {
            let (name, shape) = (hir.text(hir.adt(def).variants[index].name), self.variant_shape(layout, index));
            let number = layout.tag_of(index as u32).map(|(piece, _)| variant.tag & piece.ty.mask());
            let path = format!("{}::{name}", self.types.name_of(def));
            cases.push((number, member(name, self.module.debug.add_type(path, layout.size, shape), 0)));
        }
        let tag = layout.tag.map(|tag| {
            let Piece { offset, ty } = tag.piece;
            member("", self.module.debug.add_type("tag", ty.bytes(), Shape::Scalar(Encoding::Unsigned)), offset)
        });
        Shape::Choice { tag, cases }
    }
}

fn member(name: &str, ty: TypeRef, offset: u64) -> Member {
    Member { name: name.to_string(), ty, offset, bits: None }
}
