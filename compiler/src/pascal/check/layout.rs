//! Creates types, giving each the size and alignment that fpc gives it.

use super::*;

/// A few lines can declare a record whose fields, and theirs in turn, are too many to visit.
const MAX_PARTS: u32 = 1 << 22;

fn bits_needed(low: i128, high: i128) -> u32 {
    let magnitude = |value: i128| 128 - (if value < 0 { !value } else { value }).leading_zeros();
    if low < 0 { magnitude(low).max(magnitude(high)) + 1 } else { magnitude(high).max(1) }
}

impl Checker<'_> {
    pub fn add_type(&mut self, kind: TypeKind, size: u64) -> TypeId {
        let (align, managed) = match kind {
            TypeKind::String(StringKind::Short { .. } | StringKind::Open) => (1, false),
            TypeKind::String(_) | TypeKind::DynamicArray(_) | TypeKind::Variant { .. } => (8, true),
            TypeKind::Array { element, .. } => (self.program.types[element].align, self.program.types[element].managed),
            _ => (size.clamp(1, 8).next_power_of_two() as u32, false),
        };
        let relocatable = matches!(kind, TypeKind::Array { element, .. } if self.program.types[element].relocatable);
        let ty = self.program.types.push(Type {
            kind,
            name: None,
            size,
            align,
            managed,
            relocatable,
            bulk: Bulk::default(),
            copy_of: None,
            unit: self.cx.unit,
        });
        if self.cx.place.is_template {
            self.generics.template_types.insert(ty);
        }
        if let TypeKind::Array { element, .. } | TypeKind::DynamicArray(element) = kind {
            self.add_bulk(ty, self.held_bulk(element), self.last_span);
        }
        ty
    }

    /// A reference to an instance holds none of its fields.
    pub fn held_bulk(&self, ty: TypeId) -> Bulk {
        if self.is_instance_pointer(ty) { Bulk::default() } else { self.program.types[ty].bulk }
    }

    /// Counts an element, a field or an ancestor. Past a limit, nothing more is read, since it might walk the type.
    pub fn add_bulk(&mut self, whole: TypeId, part: Bulk, span: Span) {
        let Bulk { depth, parts } = self.program.types[whole].bulk;
        let bulk = Bulk { depth: depth.max(part.depth + 1), parts: parts.saturating_add(part.parts).saturating_add(1) };
        self.program.types[whole].bulk = bulk;
        if bulk.depth as usize > MAX_DEPTH {
            self.give_up(span, format!("this type nests more than {MAX_DEPTH} deep"));
        } else if bulk.parts > MAX_PARTS {
            self.give_up(span, format!("this type has more than {MAX_PARTS} fields, counting those of its fields"));
        }
    }

    pub fn pointer_to(&mut self, target: TypeId) -> TypeId {
        if let Some(&pointer) = self.pointer_types.get(&target) {
            return pointer;
        }
        let pointer = self.add_type(TypeKind::Pointer(target), POINTER_SIZE);
        self.pointer_types.insert(target, pointer);
        pointer
    }

    pub fn class_reference_to(&mut self, class: TypeId) -> TypeId {
        self.add_type(TypeKind::ClassReference(class), POINTER_SIZE)
    }

    pub fn ordinal_type(&mut self, class: OrdinalClass, low: i128, high: i128, least_size: u64) -> TypeId {
        let size = u64::from(bits_needed(low, high).div_ceil(8).next_power_of_two()).max(least_size);
        self.add_type(TypeKind::Ordinal(Ordinal { class, low, high }), size)
    }

    pub fn short_string_type(&mut self, capacity: u8) -> TypeId {
        self.add_type(TypeKind::String(StringKind::Short { capacity }), u64::from(capacity) + 1)
    }

    /// `element` must lie within 0..=255.
    pub fn set_type(&mut self, element: TypeId) -> TypeId {
        let (low, high) = self.program.bounds(element).unwrap_or((0, 255));
        let unit = i128::from(self.switches.pack_sets);
        let (base, size) = if unit == 0 {
            (0, if high < 32 { 4 } else { 32 })
        } else {
            let base = low - low % (unit * 8);
            let size = ((high - base) / (unit * 8) + 1) * unit;
            (base, if size == 3 { 4 } else { size })
        };
        self.add_type(TypeKind::Set { element, base: base as u8 }, size as u64)
    }

    /// How many bits a value takes in a bitpacked structure, if it is an ordinal.
    pub fn packed_width(&self, ty: TypeId) -> Option<u8> {
        self.program
            .ordinal(ty)
            .map(|ordinal| if self.program.is_boolean(ty) { 1 } else { bits_needed(ordinal.low, ordinal.high) as u8 })
    }

    pub fn array_type(&mut self, index: TypeId, element: TypeId, is_bitpacked: bool, span: Span) -> TypeId {
        let (low, high) = self.program.bounds(index).unwrap_or((0, 0));
        let element_bits = i128::from(self.program.size(element)) * 8;
        let width = self.packed_width(element).filter(|&width| is_bitpacked && i128::from(width) != element_bits);
        let size = (high - low + 1).checked_mul(width.map_or(element_bits, i128::from)).map(|bits| (bits + 7) / 8);
        let Some(size) = size.filter(|&size| size <= MAX_SIZE) else {
            self.report(span, "this array is too large");
            return TypeId::ERROR;
        };
        let array = self.add_type(TypeKind::Array { index, element, packed_bits: width.unwrap_or(0) }, size as u64);
        if let Some(width) = width {
            // fpc reads such an array in units that hold a whole element wherever it starts.
            self.program.types[array].align = match width {
                1 | 2 | 4 | 8 => 1,
                3 | 5..=7 | 9 | 10 | 12 | 16 => 2,
                11..=26 | 28 | 32 => 4,
                _ => 8,
            };
        }
        array
    }

    /// `array[0..length - 1] of element`
    pub fn vector_type(&mut self, element: TypeId, length: usize) -> TypeId {
        let index = self.ordinal_type(OrdinalClass::Integer, 0, length as i128 - 1, 8);
        self.array_type(index, element, false, self.last_span)
    }

    pub fn procedure_type(&mut self, signature: SignatureId, kind: ProcedureKind) -> TypeId {
        let size = if kind == ProcedureKind::Plain { POINTER_SIZE } else { 2 * POINTER_SIZE };
        self.add_type(TypeKind::Procedure(signature, kind), size)
    }
}
