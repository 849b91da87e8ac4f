//! How each instantiated type lies in memory, and which types travel as a few scalars instead.

use super::Program;
use super::captures::CaptureMode;
use crate::ir::{Signature, Type};
use crate::rust::hir::{DefId, DefKind, Mutability, Primitive, Representation};
use crate::rust::ty::{List, Ty, TyKind};
use crate::rust::typed::ClosureId;

/// A value of at most this many scalars is kept, passed and returned in registers.
pub const MAX_PIECES: usize = Signature::MAX_RESULTS;
/// No address space is larger, and sums of such sizes cannot overflow.
const MAX_SIZE: u64 = 1 << 47;
const MAX_NESTING: usize = 512;

pub type LayoutRef = &'static Layout;

pub struct Layout {
    pub ty: Ty,
    /// For an unsized type, these two cover only what is known without its metadata.
    pub size: u64,
    pub align: u32,
    pub is_sized: bool,
    pub is_inhabited: bool,
    pub needs_drop: bool,
    /// Whether the bytes can change behind a shared reference.
    pub has_cell: bool,
    /// The scalars that make up a value, by ascending offset. `None` keeps values in memory.
    pub pieces: Option<Vec<Piece>>,
    pub niche: Option<Niche>,
    /// A struct, union, tuple or closure has one.
    pub variants: Vec<Variant>,
    /// Present when more than one variant can occur.
    pub tag: Option<Tag>,
    /// Of an array, slice or `str`.
    pub element: Option<LayoutRef>,
    /// Of an array.
    pub length: u64,
    /// The `drop` method of the type's own `Drop` impl, as a function item.
    pub destructor: Option<Ty>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub offset: u64,
    pub ty: Type,
}

/// `count` values from `start` on that a piece never holds.
#[derive(Clone, Copy)]
pub struct Niche {
    pub piece: Piece,
    pub start: u64,
    pub count: u64,
}

#[derive(Clone, Copy)]
pub struct Tag {
    pub piece: Piece,
    pub is_signed: bool,
    /// The variant whose own data the piece holds when it holds no other variant's tag.
    pub untagged: Option<u32>,
}

#[derive(Clone)]
pub struct Variant {
    pub fields: Vec<Field>,
    pub tag: u64,
    pub is_inhabited: bool,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub offset: u64,
    pub layout: LayoutRef,
}

/// The order in which fields are given their offsets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Declared,
    WidestFirst,
    /// The last field stays last, so that the struct can be unsized.
    WidestFirstBeforeTail,
    /// Small fields fill the gap after an enum's tag.
    NarrowestFirst,
}

impl Piece {
    pub fn end(self) -> u64 {
        self.offset + self.ty.bytes()
    }

    pub fn shifted(self, by: u64) -> Piece {
        Piece { offset: self.offset + by, ty: self.ty }
    }
}

impl Variant {
    /// Gives each field an offset from `start` on. No field is aligned to more than `max_align`.
    pub fn arrange(fields: &[LayoutRef], start: u64, order: Order, max_align: u32) -> Variant {
        let mut positions: Vec<usize> = (0..fields.len()).collect();
        let movable = fields.len().saturating_sub(usize::from(order == Order::WidestFirstBeforeTail));
        match order {
            Order::Declared => {}
            Order::NarrowestFirst => positions.sort_by_key(|&position| fields[position].align),
            _ => positions[..movable].sort_by_key(|&position| u32::MAX - fields[position].align),
        }
        let mut variant = Variant::overlaid(fields);
        let mut end = start;
        for position in positions {
            let field = &mut variant.fields[position];
            field.offset = end.next_multiple_of(u64::from(field.layout.align.min(max_align)));
            end = field.offset + field.layout.size;
        }
        variant
    }

    /// Puts every field at offset 0.
    fn overlaid(fields: &[LayoutRef]) -> Variant {
        let is_inhabited = fields.iter().all(|field| field.is_inhabited);
        Variant { fields: fields.iter().map(|&layout| Field { offset: 0, layout }).collect(), tag: 0, is_inhabited }
    }

    pub fn end(&self) -> u64 {
        self.fields.iter().fold(0, |end, field| end.max(field.offset + field.layout.size))
    }

    pub fn needs_drop(&self) -> bool {
        self.is_inhabited && self.fields.iter().any(|field| field.layout.needs_drop)
    }

    /// The roomiest niche of any field.
    pub fn niche(&self) -> Option<Niche> {
        let mut best: Option<Niche> = None;
        for field in &self.fields {
            if let Some(niche) = field.layout.niche
                && best.is_none_or(|best| niche.count > best.count)
            {
                best = Some(Niche { piece: niche.piece.shifted(field.offset), ..niche });
            }
        }
        best
    }
}

impl Layout {
    fn empty(ty: Ty) -> Layout {
        Layout {
            ty,
            size: 0,
            align: 1,
            is_sized: true,
            is_inhabited: true,
            needs_drop: false,
            has_cell: false,
            pieces: Some(Vec::new()),
            niche: None,
            variants: Vec::new(),
            tag: None,
            element: None,
            length: 0,
            destructor: None,
        }
    }

    /// `count` scalars in a row.
    fn scalars(ty: Ty, scalar: Type, count: u64) -> Layout {
        let pieces = (0..count).map(|index| Piece { offset: index * scalar.bytes(), ty: scalar }).collect();
        Layout { size: count * scalar.bytes(), align: scalar.bytes() as u32, pieces: Some(pieces), ..Layout::empty(ty) }
    }

    /// Declares values that the first scalar never holds.
    fn excluding(mut self, start: u64, count: u64) -> Layout {
        self.niche = self.scalar_pieces().first().map(|&piece| Niche { piece, start, count });
        self
    }

    fn primitive(primitive: Primitive) -> Layout {
        let ty = Ty::primitive(primitive);
        match primitive {
            Primitive::Bool => Layout::scalars(ty, Type::I8, 1).excluding(2, 254),
            Primitive::Char => Layout::scalars(ty, Type::I32, 1).excluding(0x11_0000, (1 << 32) - 0x11_0000),
            Primitive::I128 | Primitive::U128 => Layout { align: 16, ..Layout::scalars(ty, Type::I64, 2) },
            _ => Layout::scalars(ty, scalar_type(primitive), 1),
        }
    }

    /// The layout that holds any one of `variants`, whose fields have their offsets. It has no niche yet.
    pub fn holding(ty: Ty, variants: Vec<Variant>, tag: Option<Tag>, representation: Representation) -> Layout {
        let mut layout = Layout { tag, is_inhabited: false, ..Layout::empty(ty) };
        if let Some(tag) = tag {
            layout.size = tag.piece.end();
            layout.align = tag.piece.ty.bytes() as u32;
            layout.pieces = Some(vec![tag.piece]);
        }
        for variant in &variants {
            layout.size = layout.size.max(variant.end());
            layout.is_inhabited |= variant.is_inhabited;
            for field in &variant.fields {
                layout.align = layout.align.max(field.layout.align.min(representation.packed.unwrap_or(u32::MAX)));
                layout.is_sized &= field.layout.is_sized;
                layout.needs_drop |= field.layout.needs_drop;
                layout.has_cell |= field.layout.has_cell;
                layout.pieces = layout.pieces.take().and_then(|pieces| with_field(pieces, *field));
            }
        }
        layout.pieces = layout.pieces.take().filter(|pieces| pieces.len() <= MAX_PIECES);
        layout.align = layout.align.max(representation.align.unwrap_or(1));
        layout.size = layout.size.next_multiple_of(u64::from(layout.align));
        layout.variants = variants;
        layout
    }

    fn record(ty: Ty, fields: &[LayoutRef], order: Order, representation: Representation) -> Layout {
        let variant = Variant::arrange(fields, 0, order, representation.packed.unwrap_or(u32::MAX));
        Layout { niche: variant.niche(), ..Layout::holding(ty, vec![variant], None, representation) }
    }

    /// An array or, without a length, a slice.
    fn sequence(ty: Ty, element: LayoutRef, length: Option<u64>) -> Layout {
        let count = length.unwrap_or(0);
        let mut pieces = length.map(|_| Vec::new());
        let may_be_empty = count == 0;
        for index in 0..if element.size == 0 { 0 } else { count.min(MAX_PIECES as u64 + 1) } {
            let field = Field { offset: index * element.size, layout: element };
            pieces = pieces.and_then(|pieces| with_field(pieces, field));
        }
        Layout {
            size: element.size.saturating_mul(count),
            align: element.align,
            is_sized: length.is_some(),
            is_inhabited: element.is_inhabited || may_be_empty,
            needs_drop: element.needs_drop && length != Some(0),
            has_cell: element.has_cell,
            pieces: pieces.filter(|pieces| pieces.len() <= MAX_PIECES),
            niche: element.niche.filter(|_| !may_be_empty),
            element: Some(element),
            length: count,
            ..Layout::empty(ty)
        }
    }

    pub fn in_memory(&self) -> bool {
        self.pieces.is_none()
    }

    /// The pieces, of which a type that lives in memory has none.
    pub fn scalar_pieces(&self) -> &[Piece] {
        match &self.pieces {
            Some(pieces) => pieces,
            None => &[],
        }
    }

    /// A field, or an element of an array or slice.
    pub fn field(&self, variant: u32, index: u32) -> Field {
        match self.element {
            Some(layout) => Field { offset: u64::from(index) * layout.size, layout },
            None => self.variants[variant as usize].fields[index as usize],
        }
    }

    pub fn field_count(&self, variant: u32) -> u32 {
        match self.element {
            Some(_) => self.length as u32,
            None => self.variants.get(variant as usize).map_or(0, |variant| variant.fields.len() as u32),
        }
    }

    /// The variant of a type that needs no tag.
    pub fn only_variant(&self) -> u32 {
        self.variants.iter().position(|variant| variant.is_inhabited).unwrap_or(0) as u32
    }

    /// The tag to store for `variant`, and where.
    pub fn tag_of(&self, variant: u32) -> Option<(Piece, u64)> {
        let tag = self.tag.filter(|tag| tag.untagged != Some(variant))?;
        Some((tag.piece, self.variants[variant as usize].tag))
    }
}

/// The IR type of a primitive, or of each half of a 128-bit integer.
pub fn scalar_type(primitive: Primitive) -> Type {
    match primitive {
        Primitive::Bool | Primitive::I8 | Primitive::U8 => Type::I8,
        Primitive::I16 | Primitive::U16 => Type::I16,
        Primitive::Char | Primitive::I32 | Primitive::U32 => Type::I32,
        Primitive::F32 => Type::F32,
        Primitive::F64 => Type::F64,
        _ => Type::I64,
    }
}

/// Adds a field's pieces. Where variants overlap, one integer covers the others; `None` if none can.
fn with_field(mut pieces: Vec<Piece>, field: Field) -> Option<Vec<Piece>> {
    for piece in field.layout.pieces.as_ref()? {
        let mut piece = piece.shifted(field.offset);
        let first = pieces.iter().position(|old| old.end() > piece.offset).unwrap_or(pieces.len());
        while let Some(&old) = pieces.get(first)
            && old.offset < piece.end()
        {
            if old != piece {
                let (start, end) = (old.offset.min(piece.offset), old.end().max(piece.end()));
                piece = Piece { offset: start, ty: Type::int(end - start)? };
            }
            pieces.remove(first);
        }
        pieces.insert(first, piece);
    }
    // Some slack, since a later variant may cover several of these with one.
    (pieces.len() <= 4 * MAX_PIECES).then_some(pieces)
}

impl Program<'_, '_> {
    pub fn layout(&mut self, ty: Ty) -> LayoutRef {
        if let Some(&Some(layout)) = self.layouts.get(ty.index()) {
            return layout;
        }
        if self.layout_depth == MAX_NESTING {
            self.fail(self.span, "a type here holds itself, or is nested too deeply");
            return Box::leak(Box::new(self.compute_layout(Ty::ERROR)));
        }
        self.layout_depth += 1;
        let mut layout = self.compute_layout(ty);
        self.layout_depth -= 1;
        if layout.size > MAX_SIZE {
            self.fail(self.span, format!("values of type `{}` are too big", self.types.display(ty)));
            layout.size = MAX_SIZE;
        }
        let layout: LayoutRef = Box::leak(Box::new(layout));
        self.layouts.grow(ty.index() + 1, None);
        self.layouts[ty.index()] = Some(layout);
        layout
    }

    pub fn layouts_of(&mut self, types: &[Ty]) -> Vec<LayoutRef> {
        types.iter().map(|&ty| self.layout(ty)).collect()
    }

    /// The target of a reference, raw pointer or `Box`.
    pub fn pointee(&mut self, pointer: LayoutRef) -> LayoutRef {
        match self.types.kind(pointer.ty) {
            TyKind::Ref(_, target) | TyKind::Ptr(_, target) => self.layout(target),
            _ => self.layout(self.types.boxed_type(pointer.ty).unwrap_or(Ty::ERROR)),
        }
    }

    fn compute_layout(&mut self, ty: Ty) -> Layout {
        match self.types.kind(ty) {
            TyKind::Bool => Layout::primitive(Primitive::Bool),
            TyKind::Char => Layout::primitive(Primitive::Char),
            TyKind::Int(primitive) | TyKind::Float(primitive) => Layout::primitive(primitive),
            TyKind::Ref(_, target) => self.pointer_layout(ty, target).excluding(0, 1),
            TyKind::Ptr(_, target) => self.pointer_layout(ty, target),
            TyKind::FnPtr(_) => Layout::scalars(ty, Type::PTR, 1).excluding(0, 1),
            TyKind::FnDef(..) | TyKind::Intrinsic(..) => Layout::empty(ty),
            TyKind::Str => Layout::sequence(ty, self.layout(Ty::U8), None),
            TyKind::Slice(element) => Layout::sequence(ty, self.layout(element), None),
            TyKind::Array(element, length) => {
                let length = self.types.const_value(length).unwrap_or(0);
                Layout::sequence(ty, self.layout(element), Some(length as u64))
            }
            TyKind::Dyn(..) => {
                Layout { is_sized: false, needs_drop: true, has_cell: true, pieces: None, ..Layout::empty(ty) }
            }
            TyKind::Tuple(fields) => {
                Layout::record(ty, &self.layouts_of(fields), Order::WidestFirst, Representation::default())
            }
            TyKind::Closure(owner, closure, args) => self.closure_layout(ty, owner, closure, args),
            TyKind::Adt(def, _) => self.adt_layout(ty, def),
            _ => Layout { is_inhabited: false, ..Layout::empty(ty) },
        }
    }

    fn pointer_layout(&self, ty: Ty, target: Ty) -> Layout {
        Layout::scalars(ty, Type::PTR, if self.types.is_sized(target) { 1 } else { 2 })
    }

    fn closure_layout(&mut self, ty: Ty, owner: DefId, closure: ClosureId, args: List) -> Layout {
        let mut fields = Vec::new();
        for capture in &self.usage(owner).closures[closure].captures {
            let captured = self.types.instantiate(capture.ty, args);
            fields.push(match capture.mode {
                CaptureMode::Value => self.layout(captured),
                _ => self.layout(self.types.reference(Mutability::Immutable, captured)),
            });
        }
        Layout::record(ty, &fields, Order::WidestFirst, Representation::default())
    }

    fn adt_layout(&mut self, ty: Ty, def: DefId) -> Layout {
        let types = self.types;
        let definition = types.hir.definition(def);
        let representation = definition.attributes.representation;
        let variant_count = types.hir.adt(def).variants.len();
        let variants: Vec<_> = (0..variant_count).map(|index| self.layouts_of(types.fields_of(ty, index))).collect();
        if matches!(representation.integer, Some(Primitive::I128 | Primitive::U128)) {
            self.fail(definition.span, "a 128-bit discriminant is not supported");
        }
        let mut layout = match definition.kind {
            DefKind::Enum => super::enum_layout::choose(ty, &variants, types.discriminants(def), representation),
            DefKind::Union => {
                let variant = Variant { is_inhabited: true, ..Variant::overlaid(&variants[0]) };
                Layout { needs_drop: false, ..Layout::holding(ty, vec![variant], None, representation) }
            }
            _ => Layout::record(ty, &variants[0], self.field_order(def, &variants[0]), representation),
        };
        if let Some((method, args)) = types.drop_method(ty) {
            layout.destructor = Some(types.intern(TyKind::FnDef(method, args)));
            layout.needs_drop = true;
        }
        match Some(def) {
            def if def == self.library.manually_drop => Layout { needs_drop: false, ..layout },
            def if def == self.library.unsafe_cell => Layout { has_cell: true, niche: None, ..layout },
            def if def == self.library.maybe_uninit => Layout { is_inhabited: true, has_cell: false, ..layout },
            def if def == self.library.non_null || def == types.lang.owned_box => layout.excluding(0, 1),
            def if def == self.library.non_zero && layout.size <= 8 => layout.excluding(0, 1),
            _ => layout,
        }
    }

    fn field_order(&self, def: DefId, fields: &[LayoutRef]) -> Order {
        let hir = &self.types.hir;
        let may_unsize = hir.generics(def).parameters.iter().any(|param| !param.sized && param.const_type.is_none());
        if hir.definition(def).attributes.representation.c {
            Order::Declared
        } else if may_unsize || fields.iter().any(|field| !field.is_sized) {
            Order::WidestFirstBeforeTail
        } else {
            Order::WidestFirst
        }
    }
}
