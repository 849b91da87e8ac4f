//! Conversions: `as` between numbers and pointers, reading a discriminant, and unsizing.

use super::calls::Output;
use super::emitter::{Emitter, Flow, Place, Scalars};
use super::layout::LayoutRef;
use crate::ir::{BinaryOp, Cond, Type, UnaryOp, Value};
use crate::rust::ty::{Ty, TyKind};
use crate::rust::typed::CastKind;

impl Emitter<'_, '_, '_> {
    pub fn cast(&mut self, kind: CastKind, source: Place, output: Output) -> Flow<Scalars> {
        let (from, to) = (source.layout, output.layout);
        match kind {
            CastKind::Identity => Ok(self.deliver(source, output.destination)),
            CastKind::Never => self.unreachable(),
            CastKind::Unsize => Ok(self.unsize(source, output)),
            CastKind::FunctionPointer => {
                if from.field_count(0) > 0 {
                    self.program
                        .fail(self.program.span, "a closure that captures variables cannot become a function pointer");
                }
                let function = self.program.function_address(from.ty);
                Ok(Scalars::one(self.builder.symbol_address(function)))
            }
            CastKind::Discriminant => {
                let discriminant = self.discriminant(source, Type::I64);
                Ok(self.resize_integer(discriminant, from.tag.is_none_or(|tag| tag.is_signed), to))
            }
            CastKind::Numeric | CastKind::Pointer => {
                let value = self.scalars(source);
                match (from.ty.is_float(), to.ty.is_float()) {
                    (true, true) => Ok(Scalars::one(self.resize_float(value[0], to.scalar_pieces()[0].ty))),
                    (true, false) => self.float_to_integer(value[0], to),
                    (false, true) => self.integer_to_float(from, value, to.scalar_pieces()[0].ty).map(Scalars::one),
                    _ if from.size == to.size && from.ty.is_integer() == to.ty.is_integer() => Ok(value),
                    _ => {
                        let low = self.as_wide(from, value).map_or(value[0], |wide| wide.low);
                        Ok(self.resize_integer(low, from.ty.is_signed(), to))
                    }
                }
            }
        }
    }

    fn resize_integer(&mut self, value: Value, is_signed: bool, to: LayoutRef) -> Scalars {
        if let [piece] = to.scalar_pieces() {
            return Scalars::one(self.builder.resize(value, piece.ty, is_signed));
        }
        let wide = self.widen(value, is_signed);
        self.wide_scalars(wide)
    }

    pub fn resize_float(&mut self, value: Value, to: Type) -> Value {
        match (self.builder.ty(value), to) {
            (Type::F32, Type::F64) => self.builder.convert(UnaryOp::FloatExtend, value, to),
            (Type::F64, Type::F32) => self.builder.convert(UnaryOp::FloatNarrow, value, to),
            _ => value,
        }
    }

    fn integer_to_float(&mut self, from: LayoutRef, value: Scalars, to: Type) -> Flow<Value> {
        let Some(wide) = self.as_wide(from, value) else {
            return Ok(self.builder.int_to_float(value[0], to, from.ty.is_signed()));
        };
        let routine = if to == Type::F32 { "core::num::wide::u128_to_f32" } else { "core::num::wide::u128_to_f64" };
        if !from.ty.is_signed() {
            return Ok(self.call_library(routine, &value)?[0]);
        }
        let (is_negative, opposite) =
            (self.builder.compare_constant(Cond::SignedLt, wide.high, 0), self.wide_negate(wide));
        let magnitude = self.wide_select(is_negative, opposite, wide);
        let magnitude = self.call_library(routine, &self.wide_scalars(magnitude))?[0];
        let negated = self.builder.unary(UnaryOp::FloatNeg, magnitude);
        Ok(self.builder.select(is_negative, negated, magnitude))
    }

    /// Saturates, and turns a NaN into zero.
    fn float_to_integer(&mut self, value: Value, to: LayoutRef) -> Flow<Scalars> {
        let (value, is_signed) = (self.resize_float(value, Type::F64), to.ty.is_signed());
        let &[piece] = to.scalar_pieces() else {
            let routine = if is_signed { "core::num::wide::f64_to_i128" } else { "core::num::wide::f64_to_u128" };
            return self.call_library(routine, &[value]);
        };
        if is_signed || piece.ty != Type::I64 {
            let whole = self.saturate(value, piece.ty.bits() - u32::from(is_signed), is_signed);
            return Ok(Scalars::one(self.builder.resize(whole, piece.ty, is_signed)));
        }
        // The top bit is beyond a signed conversion, so it is taken off first.
        let top = self.builder.float(Type::F64, (1u64 << 63) as f64);
        let has_top = self.builder.compare(Cond::FloatGe, value, top);
        let reduced = self.builder.binary(BinaryOp::FloatSub, value, top);
        let rest = self.builder.select(has_top, reduced, value);
        let rest = self.saturate(rest, 63, false);
        let with_top = self.builder.binary_constant(BinaryOp::Or, rest, i64::MIN);
        Ok(Scalars::one(self.builder.select(has_top, with_top, rest)))
    }

    /// Converts a double to an `i64` whose magnitude has at most `bits` bits.
    fn saturate(&mut self, value: Value, bits: u32, is_signed: bool) -> Value {
        let (highest, lowest) = ((1u64 << bits) - 1, if is_signed { -1i64 << bits } else { 0 });
        let (floor, limit) =
            (self.builder.float(Type::F64, lowest as f64), self.builder.float(Type::F64, (1u64 << bits) as f64));
        let (is_low, zero) = (self.builder.compare(Cond::FloatLt, value, floor), self.builder.float(Type::F64, 0.0));
        let raised = self.builder.select(is_low, floor, value);
        let fits = self.builder.compare(Cond::FloatLt, value, limit);
        let safe = self.builder.select(fits, raised, zero);
        let whole = self.builder.convert(UnaryOp::FloatToInt, safe, Type::I64);
        let (is_high, highest) = (self.builder.compare(Cond::FloatGe, value, limit), self.word(highest));
        self.builder.select(is_high, highest, whole)
    }

    pub fn discriminant(&mut self, place: Place, to: Type) -> Value {
        let (layout, types) = (place.layout, self.program.types);
        let Some(tag) = layout.tag else {
            let declared = match types.kind(layout.ty) {
                TyKind::Adt(def, _) if types.hir.kind(def) == crate::rust::hir::DefKind::Enum => {
                    types.discriminants(def)
                }
                _ => &[],
            };
            return self
                .builder
                .constant(to, declared.get(layout.only_variant() as usize).map_or(0, |&value| value as u64));
        };
        let stored = self.read_piece(place, tag.piece);
        let Some(untagged) = tag.untagged else { return self.builder.resize(stored, to, tag.is_signed) };
        // In a niche, tags are the variants' indices plus a constant, and no discriminant is written out.
        let tagged: Vec<usize> = (0..layout.variants.len())
            .filter(|&at| at != untagged as usize && layout.variants[at].is_inhabited)
            .collect();
        let untagged = self.builder.constant(to, u64::from(untagged));
        let (Some(&first), Some(&last)) = (tagged.first(), tagged.last()) else { return untagged };
        let distance = self.builder.binary_constant(BinaryOp::Sub, stored, layout.variants[first].tag as i64);
        let is_tagged = self.builder.compare_constant(Cond::UnsignedLe, distance, (last - first) as i64);
        let distance = self.builder.resize(distance, to, false);
        let index = self.builder.binary_constant(BinaryOp::Add, distance, first as i64);
        self.builder.select(is_tagged, index, untagged)
    }

    /// Adds metadata to a pointer, or to the one pointer inside a struct.
    fn unsize(&mut self, source: Place, output: Output) -> Scalars {
        let (types, from, to) = (self.program.types, source.layout, output.layout);
        if let (TyKind::Ref(_, old) | TyKind::Ptr(_, old), TyKind::Ref(_, new) | TyKind::Ptr(_, new)) =
            (types.kind(from.ty), types.kind(to.ty))
        {
            let pointer = self.scalars(source);
            return Scalars::new(&[pointer[0], self.metadata(old, new, pointer)]);
        }
        let mut fields = Vec::new();
        for index in 0..to.field_count(0) {
            let (field, layout) = (self.field(source, 0, index), to.field(0, index).layout);
            if field.layout.ty == layout.ty {
                fields.push((index, field));
            } else if layout.size > 0 {
                let destination = self.destination(layout);
                fields.push((
                    index,
                    Place::built(layout, destination, self.unsize(field, Output { layout, destination })),
                ));
            }
        }
        self.assemble(to, 0, &fields, output.destination)
    }

    fn metadata(&mut self, old: Ty, new: Ty, pointer: Scalars) -> Value {
        let types = self.program.types;
        match (types.kind(old), types.kind(new)) {
            _ if old == new => pointer[1],
            (TyKind::Array(..), TyKind::Slice(_)) => {
                let length = self.program.layout(old).length;
                self.word(length)
            }
            (TyKind::Dyn(..), TyKind::Dyn(..)) => self.upcast(pointer[1], old, new),
            (_, TyKind::Dyn(..)) => {
                let vtable = self.program.vtable(old, new);
                self.builder.symbol_address(vtable)
            }
            _ => {
                let tail = |ty| *types.fields_of(ty, 0).last().expect("only a struct's tail is unsized");
                self.metadata(tail(old), tail(new), pointer)
            }
        }
    }
}
