//! Volatile accesses, element-wise atomic copies, and the rules for relocatable references.

use super::super::*;

impl Checker<'_> {
    /// `Volatile(x)`, which can be read and assigned to.
    pub fn volatile_place(&mut self, place: ExprId, span: Span) -> ExprId {
        let ty = self.type_of(place);
        let is_scalar = matches!(self.kind(ty), TypeKind::Ordinal(_) | TypeKind::Real(_))
            || (self.is_address(ty) && !self.program.types[ty].managed);
        if !is_scalar {
            self.mismatch(place, "an ordinal, a real or a pointer for a volatile access")
        } else if !self.is_place(place) || self.property_values.contains(&place) {
            self.wrong(self.span_of(place), "expected a variable")
        } else if self.is_bit_field(place) {
            self.wrong(self.span_of(place), "a bitpacked element cannot be volatile")
        } else {
            self.unchecked(ExprKind::Convert(Conversion::Volatile, place), ty, span)
        }
    }

    pub fn is_volatile(&self, place: ExprId) -> bool {
        match self.program.exprs[place].kind {
            ExprKind::Convert(Conversion::Volatile, _) => true,
            ExprKind::Convert(Conversion::Reinterpret, base) => self.is_volatile(base),
            _ => false,
        }
    }

    fn volatile_target(&mut self, pointer: ExprId, span: Span) -> ExprId {
        let Some(target) = self.program.pointee(self.type_of(pointer)).filter(|&target| target != TypeId::UNTYPED)
        else {
            return self.mismatch(pointer, "a typed pointer");
        };
        let place = self.expr(ExprKind::Dereference(pointer), target, self.span_of(pointer));
        self.volatile_place(place, span)
    }

    pub fn volatile_load(&mut self, pointer: ExprId, span: Span) -> ExprId {
        let (place, nothing) = (self.volatile_target(pointer, span), self.block(Vec::new(), span));
        // A sequence is a value, not a variable.
        self.sequence(vec![nothing], place)
    }

    pub fn volatile_store(&mut self, pointer: ExprId, value: ExprId, span: Span) -> ExprId {
        let place = self.volatile_target(pointer, span);
        let statement = self.assign(place, value);
        self.effects(vec![statement], span)
    }

    /// Takes the source, the target, the number of bytes and the size of an element.
    pub fn atomic_move(&mut self, magic: Magic, values: &[ExprId], span: Span) -> ExprId {
        let Some((element, bytes)) = self.element_size(values[3]) else { return self.error_expr(span) };
        let target = self.require_variable(values[1]);
        let (source, target) = (self.aligned_block(values[0], bytes), self.aligned_block(target, bytes));
        let size = self.whole_elements(values[2], bytes);
        self.expr(ExprKind::Magic(magic, vec![source, target, size, element]), TypeId::VOID, span)
    }

    /// Takes the target, the number of bytes, the value and the size of an element.
    pub fn atomic_fill(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let Some((element, bytes)) = self.element_size(values[3]) else { return self.error_expr(span) };
        let target = self.require_variable(values[0]);
        let (target, size) = (self.aligned_block(target, bytes), self.whole_elements(values[1], bytes));
        let ty = self.type_of(values[2]);
        let value = if self.program.ordinal(ty).is_some() || (self.is_address(ty) && !self.program.types[ty].managed) {
            self.cast(values[2], TypeId::INT64, span)
        } else {
            self.mismatch(values[2], "an ordinal or a pointer")
        };
        self.expr(ExprKind::Magic(Magic::AtomicFill, vec![target, size, value, element]), TypeId::VOID, span)
    }

    fn element_size(&mut self, size: ExprId) -> Option<(ExprId, i128)> {
        let bytes = self.program.integer(size).filter(|_| self.program.is_integer(self.type_of(size)));
        if !matches!(bytes, Some(1 | 2 | 4 | 8 | 16)) {
            self.report(self.span_of(size), "the size of an element must be the constant 1, 2, 4, 8 or 16");
            return None;
        }
        Some((size, bytes?))
    }

    fn whole_elements(&mut self, size: ExprId, element: i128) -> ExprId {
        let size = self.require_integer(size);
        match self.program.integer(size) {
            Some(bytes) if bytes % element != 0 => self
                .wrong(self.span_of(size), format!("{bytes} bytes are not a whole number of {element}-byte elements")),
            _ => self.cast(size, TypeId::INT64, self.span_of(size)),
        }
    }

    fn aligned_block(&mut self, place: ExprId, element: i128) -> ExprId {
        if !self.is_place(place) || self.is_bit_field(place) || self.is_volatile(place) {
            return self.wrong(self.span_of(place), "expected a variable");
        }
        if let Some(variable) = self.containing_variable(place) {
            let align = self.program.least_alignments.get_or_insert_with(variable, || 1);
            *align = (*align).max(element as u32);
        }
        match self.known_misalignment(place, element) {
            Some(1..) => self.wrong(self.span_of(place), format!("this is not aligned to {element} bytes")),
            _ => place,
        }
    }

    /// The address modulo `element`, given that a variable or an object starts aligned.
    fn known_misalignment(&self, place: ExprId, element: i128) -> Option<i128> {
        let address = match self.program.exprs[place].kind {
            ExprKind::Variable(variable) => {
                matches!(self.program.variables[variable].storage, Storage::Global | Storage::Local).then_some(0)?
            }
            ExprKind::Dereference(pointer) => self.program.integer(pointer)?,
            ExprKind::Convert(Conversion::Reinterpret, base) => self.known_misalignment(base, element)?,
            ExprKind::Field(base, field) => {
                let start =
                    if self.program.is_class(self.type_of(base)) { 0 } else { self.known_misalignment(base, element)? };
                start + i128::from(self.program.fields[field].offset)
            }
            ExprKind::Index(base, index) => {
                let (start, first) = match self.kind_of(base) {
                    TypeKind::DynamicArray(_) => (0, 0),
                    _ => (self.known_misalignment(base, element)?, self.program.bounds(self.type_of(base))?.0),
                };
                let step = i128::from(self.program.size(self.type_of(place))) % element;
                start + if step == 0 { 0 } else { (self.program.integer(index)? - first) * step }
            }
            _ => return None,
        };
        Some(address.rem_euclid(element))
    }

    /// `LayoutOf(T)`.
    pub fn layout_of(&mut self, value: ExprId, span: Span) -> ExprId {
        let value = self.settle(value);
        let ty = self.require_storable(self.type_of(value), span);
        if self.program.types[ty].managed {
            return self.wrong(span, format!("`{}` is managed, and a collector finalizes nothing", self.type_name(ty)));
        }
        let example = self.expr(ExprKind::Zero, ty, span);
        self.expr(ExprKind::Magic(Magic::LayoutOf, vec![example]), TypeId::POINTER, span)
    }

    /// Refuses relocatable references in a place that no collector would look at.
    pub fn refuse_relocatable(&mut self, ty: TypeId, place: &str, span: Span) {
        if self.program.types[ty].relocatable {
            self.report(span, format!("a collector would not see a relocatable reference in {place}"));
        }
    }
}
