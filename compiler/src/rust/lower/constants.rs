//! Constants, statics and promoted temporaries. Each is lowered like a function, run, and kept as data.

use super::Program;
use super::body::BodyLowering;
use super::calls::Output;
use super::emitter::{Emitter, Flow, Place, Scalars};
use super::interpreter;
use super::layout::{LayoutRef, Piece};
use crate::ir::{Data, Signature, Storage, SymbolId, Type, Value};
use crate::rust::hir::{BinaryOperator, DefId, Mutability};
use crate::rust::traits::Instance;
use crate::rust::ty::{List, TyKind};
use crate::rust::typed::{CastKind, ExprId, ExprKind, Literal};

/// How many constants may be waiting for the value of another.
const MAX_DEPTH: usize = 128;

/// A position in constant data.
#[derive(Clone, Copy)]
pub struct ConstantPlace {
    pub symbol: SymbolId,
    pub offset: u64,
}

impl ConstantPlace {
    pub fn shifted(self, bytes: u64) -> ConstantPlace {
        ConstantPlace { symbol: self.symbol, offset: self.offset + bytes }
    }
}

impl Program<'_, '_> {
    /// Equal constants share one symbol.
    pub fn intern_data(&mut self, name: &str, data: Data) -> SymbolId {
        if let Some(&symbol) = self.data.get(&data) {
            return symbol;
        }
        let symbol = self.module.add_data(name.to_string(), data.clone());
        self.data.insert(data, symbol);
        symbol
    }

    pub fn intern_bytes(&mut self, bytes: &[u8]) -> SymbolId {
        self.intern_data("bytes", Data::constant(bytes.to_vec(), 1))
    }

    /// The definition that a constant has at these arguments.
    fn resolve_constant(&mut self, def: DefId, args: List) -> Option<(DefId, List)> {
        match self.types.resolve(def, args) {
            Instance::Item(def, args) if self.admits(args) && !self.types.body(def).has_errors => Some((def, args)),
            _ => {
                self.has_failed = true;
                None
            }
        }
    }

    pub fn constant_item(&mut self, def: DefId, args: List) -> Option<SymbolId> {
        let (def, args) = self.resolve_constant(def, args)?;
        self.constant(def, self.types.body(def).value, args)
    }

    /// The data that holds the value of an expression which needs none of its body's variables.
    fn constant(&mut self, owner: DefId, value: ExprId, args: List) -> Option<SymbolId> {
        if let Some(&known) = self.constants.get(&(owner, value, args)) {
            if known.is_none() {
                self.fail(self.span, format!("`{}` is defined in terms of itself", self.types.name_of(owner)));
            }
            return known;
        }
        self.constants.insert((owner, value, args), None);
        let symbol =
            self.evaluate(owner, value, args, Storage::Constant).map(|data| self.intern_data("constant", data));
        self.constants.insert((owner, value, args), symbol);
        symbol
    }

    /// `storage` is that of the value, and of the temporaries that it borrows.
    fn evaluate(&mut self, owner: DefId, value: ExprId, args: List, storage: Storage) -> Option<Data> {
        let expr = &self.types.body(owner).exprs[value];
        if self.constant_depth >= MAX_DEPTH {
            self.fail(
                expr.span,
                format!("constants that depend on each other more than {MAX_DEPTH} deep are not supported"),
            );
        }
        let layout = self.layout(self.types.instantiate(expr.ty, args));
        let signature = Signature::new(&[Type::PTR], &[]);
        let function = self.module.declare_function(String::new(), signature.into(), expr.span.into());
        self.constant_depth += 1;
        self.build_body(function, owner, args, &mut |lowering| lowering.constant(value));
        let data = if self.has_failed { None } else { interpreter::run(self, function, layout, storage, expr.span) };
        self.constant_depth -= 1;
        self.module.bodies[function] = None;
        data
    }

    pub fn define_static(&mut self, symbol: SymbolId, def: DefId) {
        let (types, definition) = (self.types, self.types.hir.definition(def));
        let storage = if types.hir.qualifiers(def).is_mutable { Storage::Mutable } else { Storage::Constant };
        let Some(mut data) = self.evaluate(def, types.body(def).value, &[], storage) else { return };
        if definition.attributes.thread_local {
            data.storage = Storage::ThreadLocal;
            if !data.bytes.is_empty() || !data.relocations.is_empty() {
                self.fail(definition.span, "a thread-local static that does not start as zeros is not supported");
            }
        } else if self.layout(types.instantiate(types.type_of(def), &[])).has_cell {
            data.storage = Storage::Mutable;
        }
        if self.describes {
            self.describe_static(symbol, types.instantiate(types.type_of(def), &[]));
        }
        self.module.define_data(symbol, data);
    }

    pub fn integer_constant(&mut self, def: DefId) -> Option<i128> {
        let place = ConstantPlace { symbol: self.constant_item(def, &[])?, offset: 0 };
        let body = self.types.body(def);
        let layout = self.layout(self.types.instantiate(body.exprs[body.value].ty, &[]));
        match *layout.scalar_pieces() {
            [piece] if layout.ty.is_signed() => Some(i128::from(piece.ty.signed(self.read(place, piece).0))),
            [piece] => Some(i128::from(self.read(place, piece).0)),
            [first, second] => {
                let (low, high) = if self.byte_order.big_endian { (second, first) } else { (first, second) };
                Some(i128::from(self.read(place, high).0 as i64) << 64 | i128::from(self.read(place, low).0))
            }
            _ => None,
        }
    }

    /// The bits of a piece, which are an offset from the symbol if there is one.
    fn read(&self, place: ConstantPlace, piece: Piece) -> (u64, Option<SymbolId>) {
        let data = self.module.data(place.symbol);
        data.map_or((0, None), |data| {
            interpreter::read_data(data, place.offset + piece.offset, piece.ty, self.byte_order)
        })
    }

    /// Where a constant reference points, with its metadata. `None` if it dangles, as one to nothing may.
    pub fn follow(&mut self, reference: ConstantPlace, layout: LayoutRef) -> Option<(ConstantPlace, Option<u64>)> {
        let pieces = layout.scalar_pieces();
        let metadata = pieces.get(1).map(|&piece| self.read(reference, piece).0);
        let (offset, target) = self.read(reference, pieces[0]);
        let symbol = target.or(metadata.map(|_| reference.symbol))?;
        self.define(symbol);
        Some((ConstantPlace { symbol, offset }, metadata))
    }

    pub fn constant_variant(&self, place: ConstantPlace, layout: LayoutRef) -> u32 {
        let Some(tag) = layout.tag else { return layout.only_variant() };
        let (bits, target) = self.read(place, tag.piece);
        let has_tag = |&variant: &u32| {
            layout.variants[variant as usize].is_inhabited && layout.tag_of(variant) == Some((tag.piece, bits))
        };
        (0..layout.variants.len() as u32).filter(|_| target.is_none()).find(has_tag).or(tag.untagged).unwrap_or(0)
    }

    fn is_inert(&self, place: ConstantPlace, layout: LayoutRef) -> bool {
        if !layout.needs_drop && !layout.has_cell {
            return true;
        }
        let variant = self.constant_variant(place, layout);
        let is_inert_field = |index| {
            let field = layout.field(variant, index);
            self.is_inert(place.shifted(field.offset), field.layout)
        };
        layout.destructor.is_none() && !self.is_cell(layout) && (0..layout.field_count(variant)).all(is_inert_field)
    }

    fn is_cell(&self, layout: LayoutRef) -> bool {
        matches!(self.types.kind(layout.ty), TyKind::Adt(def, _) if Some(def) == self.library.unsafe_cell)
    }
}

impl Emitter<'_, '_, '_> {
    pub fn constant_address(&mut self, place: ConstantPlace) -> Value {
        let start = self.builder.symbol_address(place.symbol);
        self.builder.offset(start, place.offset as i64)
    }

    pub fn constant_scalars(&mut self, place: ConstantPlace, layout: LayoutRef) -> Scalars {
        let mut scalars = Scalars::NONE;
        for &piece in layout.scalar_pieces() {
            scalars.push(match self.program.read(place, piece) {
                (offset, Some(symbol)) => self.constant_address(ConstantPlace { symbol, offset }),
                (bits, None) => self.builder.constant(piece.ty, bits),
            });
        }
        scalars
    }
}

impl BodyLowering<'_, '_, '_, '_> {
    /// The value of a constant item or a `const` block.
    pub fn constant_value(&mut self, id: ExprId, output: Output) -> Flow<Scalars> {
        if let Some((def, _)) = self.named_constant(id) {
            let body = self.emit.program.types.body(def);
            if let ExprKind::Literal(literal) = &body.exprs[body.value].kind {
                return Ok(self.literal(literal, output.layout));
            }
        }
        let place = ConstantPlace { symbol: self.constant_data(id)?, offset: 0 };
        if !output.layout.in_memory() {
            return Ok(self.emit.constant_scalars(place, output.layout));
        }
        let source = Place::behind(output.layout, &[self.emit.constant_address(place)]);
        Ok(self.emit.deliver(source, output.destination))
    }

    fn named_constant(&mut self, id: ExprId) -> Option<(DefId, List)> {
        let ExprKind::Const(def, args) = self.body.exprs[id].kind else { return None };
        self.emit.program.resolve_constant(def, self.emit.program.types.instantiate_list(args, self.args))
    }

    pub fn constant_data(&mut self, id: ExprId) -> Flow<SymbolId> {
        let symbol = match self.body.exprs[id].kind {
            ExprKind::Const(..) => {
                self.named_constant(id).and_then(|(def, args)| self.emit.program.constant_item(def, args))
            }
            ExprKind::ConstBlock(value) => self.emit.program.constant(self.body.owner, value, self.args),
            _ => self.emit.program.constant(self.body.owner, id, self.args),
        };
        symbol.map_or_else(|| self.emit.unreachable(), Ok)
    }

    /// Gives a temporary that needs memory a place in constant data, if its value is a constant that never changes.
    pub fn promote(&mut self, id: ExprId) -> Flow<Option<Place>> {
        let needs_memory = self.usage.addressed_temporaries.contains(id) || self.layout_of(id).in_memory();
        if !needs_memory || self.usage.changed_temporaries.contains(id) || !self.is_promotable(id) {
            return Ok(None);
        }
        let layout = self.layout_of(id);
        if layout.size == 0 {
            return Ok(None);
        }
        let symbol = self.constant_data(id)?;
        Ok(Some(Place::behind(layout, &[self.emit.builder.symbol_address(symbol)])))
    }

    /// Whether evaluating cannot fail, and the value has nothing to drop and no cell.
    pub fn is_promotable(&mut self, id: ExprId) -> bool {
        let body = self.body;
        match &body.exprs[id].kind {
            ExprKind::Literal(_) | ExprKind::Function | ExprKind::ConstParam(_) => true,
            ExprKind::Const(..) | ExprKind::ConstBlock(_) => self.is_inert_constant(id),
            &ExprKind::Closure(closure) => self.usage.closures[closure].captures.is_empty(),
            &ExprKind::Borrow(Mutability::Immutable, place) => match body.exprs[place].kind {
                ExprKind::Static(def) => !self.emit.program.types.hir.definition(def).attributes.thread_local,
                ExprKind::Deref(pointer) => {
                    matches!(self.emit.program.types.kind(body.exprs[pointer].ty), TyKind::Ref(..))
                        && self.is_promotable(pointer)
                }
                _ => self.is_promotable(place),
            },
            &ExprKind::Cast(CastKind::Pointer, operand) => {
                !body.exprs[id].ty.is_integer() && self.is_promotable(operand)
            }
            &ExprKind::Negate(operand)
            | &ExprKind::Not(operand)
            | &ExprKind::Cast(_, operand)
            | &ExprKind::Field(operand, _)
            | &ExprKind::Repeat(operand) => self.is_promotable(operand),
            &ExprKind::Binary(operator, left, right) => {
                let divides = matches!(operator, BinaryOperator::Divide | BinaryOperator::Remainder)
                    && body.exprs[id].ty.is_integer();
                let is_safe = !divides || matches!(body.exprs[right].kind, ExprKind::Literal(Literal::Int(1..)));
                is_safe
                    && body.exprs[left].ty.as_primitive().is_some()
                    && self.is_promotable(left)
                    && self.is_promotable(right)
            }
            ExprKind::Tuple(values) | ExprKind::Array(values) => values.iter().all(|&value| self.is_promotable(value)),
            ExprKind::Construct { fields, base, .. } => {
                let layout = self.layout_of(id);
                layout.destructor.is_none()
                    && !self.emit.program.is_cell(layout)
                    && fields.iter().map(|field| field.1).chain(*base).all(|part| self.is_promotable(part))
            }
            ExprKind::Block(block) => {
                block.statements.is_empty() && block.tail.is_some_and(|tail| self.is_promotable(tail))
            }
            _ => false,
        }
    }

    /// The value decides, not the type: a constant `None` has nothing to drop.
    fn is_inert_constant(&mut self, id: ExprId) -> bool {
        let layout = self.layout_of(id);
        if !layout.needs_drop && !layout.has_cell {
            return true;
        }
        let Ok(symbol) = self.constant_data(id) else { return true };
        self.emit.program.is_inert(ConstantPlace { symbol, offset: 0 }, layout)
    }
}
