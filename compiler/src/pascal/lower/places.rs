//! Where a value lies in memory, and reading and writing it there.

use super::*;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub base: Value,
    pub offset: i64,
    /// For a part of a bitpacked value: its first bit, counted from the address, and its width.
    pub bits: Option<(Value, u8)>,
    pub access: ir::Access,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Read,
    /// Written, or passed by reference.
    Write,
    /// After `@`, which does not make a string unique.
    Address,
}

impl Place {
    pub fn at(base: Value) -> Self {
        Self { base, offset: 0, bits: None, access: ir::Access::Plain }
    }

    pub fn plus(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

const RANGE_ERROR: i64 = 201;

impl Lowerer<'_> {
    /// Any expression has one: a value that is not in memory is put in a temporary.
    pub(super) fn place(&mut self, expr: ExprId, usage: Usage) -> Place {
        let program = self.program;
        match program.exprs[expr].kind {
            ExprKind::Variable(variable) => {
                self.note_use(variable, usage);
                self.variable(variable)
            }
            ExprKind::Dereference(pointer) => Place::at(self.scalar(pointer)),
            ExprKind::Field(base, field) => {
                let field = &program.fields[field];
                let is_instance = program.is_class(program.type_of(base));
                let start = if is_instance { Place::at(self.scalar(base)) } else { self.place(base, usage) };
                let bits = field.bits.map(|bits| (self.int(i64::from(bits.first)), bits.width));
                Place { bits, ..start.plus(field.offset as i64) }
            }
            ExprKind::Index(base, index) => self.element_place(expr, base, index, usage),
            ExprKind::Convert(Conversion::Reinterpret, operand) => {
                // A cast of an ordinal to a smaller one names its lowest bytes.
                let (from, to) = (program.type_of(operand), program.type_of(expr));
                let is_low_end_last =
                    program.big_endian && program.ordinal(from).is_some() && program.ordinal(to).is_some();
                let skipped = if is_low_end_last { program.size(from).saturating_sub(program.size(to)) } else { 0 };
                let whole = self.place(operand, usage);
                if skipped == 0 { whole } else { whole.plus(skipped as i64) }
            }
            ExprKind::Convert(Conversion::Volatile, operand) if usage != Usage::Read => {
                Place { access: ir::Access::Volatile, ..self.place(operand, usage) }
            }
            ExprKind::Sequence(statement, value) => {
                self.statement(statement);
                self.place(value, usage)
            }
            _ if arrays::is_open(program, program.type_of(expr)) => self.elements(expr, usage).0,
            _ => self.materialise(expr),
        }
    }

    fn note_use(&mut self, variable: VariableId, usage: Usage) {
        let Variable { storage, name, .. } = self.program.variables[variable];
        match storage {
            _ if usage == Usage::Read => {}
            Storage::Parameter(Passing::Value) => drop(self.written.insert(variable)),
            Storage::Global if matches!(self.program.text(name), "ExitProc" | "ErrorProc") => {
                self.note_fault_observer()
            }
            _ => {}
        }
    }

    pub(super) fn address(&mut self, expr: ExprId, usage: Usage) -> Value {
        let place = self.place(expr, usage);
        self.address_of(place)
    }

    pub(super) fn address_of(&mut self, place: Place) -> Value {
        let Some((first, _)) = place.bits else { return self.ir.offset(place.base, place.offset) };
        let start = self.ir.offset(place.base, place.offset);
        let bytes = self.ir.binary_constant(BinaryOp::ShiftRightUnsigned, first, 3);
        self.ir.binary(BinaryOp::PointerAdd, start, bytes)
    }

    fn element_place(&mut self, expr: ExprId, base: ExprId, index: ExprId, usage: Usage) -> Place {
        let program = self.program;
        let Expr { ty, checks, .. } = program.exprs[expr];
        // An index that calls something goes first, since the call may move the array.
        let early = (self.has_effects(index) && !self.has_effects(base)).then(|| self.index(index));
        let (start, first) = self.first_element(base, usage);
        let position = early.unwrap_or_else(|| self.index(index));
        if checks.range {
            self.check_index(base, start, position, first);
        }
        if let TypeKind::Array { packed_bits, .. } = program.kind(program.type_of(base))
            && packed_bits > 0
        {
            let position = self.ir.binary_constant(BinaryOp::Sub, position, first);
            let bit = self.ir.binary_constant(BinaryOp::Mul, position, i64::from(packed_bits));
            return Place { bits: Some((bit, packed_bits)), ..start };
        }
        self.nth(start, first, position, program.size(ty))
    }

    /// The element `position` of those from `start`, which has the index `first`.
    pub(super) fn nth(&mut self, start: Place, first: i64, position: Value, size: u64) -> Place {
        let start = start.plus(first.wrapping_mul(size as i64).wrapping_neg());
        match self.ir.function.as_signed_constant(position) {
            Some(position) => start.plus(position.wrapping_mul(size as i64)),
            None => Place { base: self.ir.element(start.base, position, size), ..start },
        }
    }

    /// An ordinal as an `i64`.
    pub(super) fn index(&mut self, expr: ExprId) -> Value {
        let value = self.scalar(expr);
        self.ir.resize(value, Type::I64, self.program.is_signed(self.program.type_of(expr)))
    }

    /// The first element of an array, string or pointer, and its index.
    pub(super) fn first_element(&mut self, base: ExprId, usage: Usage) -> (Place, i64) {
        let ty = self.program.type_of(base);
        match self.program.kind(ty) {
            TypeKind::String(_) if self.program.types[ty].managed && usage == Usage::Write => {
                let variable = self.address(base, usage);
                (Place::at(self.system_value("RtlUniqueString", &[variable])), 1)
            }
            TypeKind::String(_) if self.program.types[ty].managed => (Place::at(self.scalar(base)), 1),
            TypeKind::DynamicArray(_) | TypeKind::Pointer(_) => (Place::at(self.scalar(base)), 0),
            _ => (self.place(base, usage), self.program.bounds(ty).map_or(0, |(low, _)| low as i64)),
        }
    }

    pub(super) fn check_index(&mut self, base: ExprId, start: Place, position: Value, first: i64) {
        let count = match self.program.kind(self.program.type_of(base)) {
            TypeKind::Pointer(_) => return,
            TypeKind::String(StringKind::Short { .. } | StringKind::Open) => {
                let capacity = self.capacity(base);
                self.ir.binary_constant(BinaryOp::Add, capacity, 1)
            }
            TypeKind::String(_) => self.string_length(start.base),
            _ => self.count_from(base, start),
        };
        let offset = self.ir.binary_constant(BinaryOp::Sub, position, first);
        let is_outside = self.ir.compare(Cond::UnsignedGe, offset, count);
        self.range_error_if(is_outside);
    }

    pub(super) fn range_error_if(&mut self, condition: Value) {
        self.error_if(condition, RANGE_ERROR);
    }

    pub(super) fn error_if(&mut self, condition: Value, code: i64) {
        let (failed, next) = (self.ir.cold_block(), self.ir.block());
        self.ir.branch(condition, failed, next);
        self.ir.switch_to(failed);
        let code = self.int(code);
        self.system("RtlError", &[code]);
        self.ir.switch_to(next);
    }

    pub(super) fn load(&mut self, place: Place, ty: Type) -> Value {
        let address = self.ir.address(place.base, place.offset);
        self.ir.emit(ir::Op::Load(place.access, address), ty)
    }

    /// Loads a scalar that may be bitpacked.
    pub(super) fn read(&mut self, place: Place, ty: TypeId) -> Value {
        let scalar = self.scalar_type(ty);
        let Some((first, width)) = place.bits else { return self.load(place, scalar) };
        let mut value = if let Some(start) = self.as_three_bytes(place) {
            self.load_three_bytes(start)
        } else {
            let (start, count) = (self.ir.offset(place.base, place.offset), self.int(i64::from(width)));
            self.system_value("RtlLoadBits", &[start, first, count])
        };
        if self.program.is_signed(ty) {
            value = self.ir.binary_constant(BinaryOp::ShiftLeft, value, 64 - i64::from(width));
            value = self.ir.binary_constant(BinaryOp::ShiftRightSigned, value, 64 - i64::from(width));
        }
        self.ir.resize(value, scalar, false)
    }

    pub(super) fn store(&mut self, place: Place, value: Value) {
        let Some((first, width)) = place.bits else {
            let address = self.ir.address(place.base, place.offset);
            self.ir.emit(ir::Op::Store(place.access, address, value), Type::Void);
            return;
        };
        if let Some(start) = self.as_three_bytes(place) {
            return self.store_three_bytes(start, value);
        }
        let (start, count) = (self.ir.offset(place.base, place.offset), self.int(i64::from(width)));
        self.system("RtlStoreBits", &[start, first, count, value]);
    }

    /// Where a bitpacked value starts, if it fills exactly three bytes. Its lowest comes first on every target.
    fn as_three_bytes(&self, place: Place) -> Option<Place> {
        let (first, width) = place.bits?;
        let first = self.ir.function.as_signed_constant(first)?;
        (width == 24 && first % 8 == 0).then(|| Place { bits: None, ..place.plus(first / 8) })
    }

    /// The offset and type of each access to three bytes, and its shift within a word that began with them.
    fn three_byte_parts(&self) -> [(i64, Type, i64); 2] {
        let (halfword, byte) = if self.program.big_endian { (16, 8) } else { (0, 16) };
        [(0, Type::I16, halfword), (2, Type::I8, byte)]
    }

    fn lowest_byte_first(&mut self, word: Value) -> Value {
        if self.program.big_endian { self.ir.unary(UnaryOp::SwapBytes, word) } else { word }
    }

    fn load_three_bytes(&mut self, start: Place) -> Value {
        let [halfword, byte] = self.three_byte_parts().map(|(offset, ty, shift)| {
            let part = self.load(start.plus(offset), ty);
            let part = self.ir.resize(part, Type::I32, false);
            self.ir.binary_constant(BinaryOp::ShiftLeft, part, shift)
        });
        let word = self.ir.binary(BinaryOp::Or, halfword, byte);
        let word = self.lowest_byte_first(word);
        self.ir.resize(word, Type::I64, false)
    }

    fn store_three_bytes(&mut self, start: Place, value: Value) {
        let word = self.ir.resize(value, Type::I32, false);
        let word = self.lowest_byte_first(word);
        for (offset, ty, shift) in self.three_byte_parts() {
            let part = self.ir.binary_constant(BinaryOp::ShiftRightUnsigned, word, shift);
            let part = self.ir.resize(part, ty, false);
            self.store(start.plus(offset), part);
        }
    }

    pub(super) fn load_pieces(&mut self, place: Place, pieces: &[abi::Piece]) -> Vec<Value> {
        pieces.iter().map(|piece| self.load(place.plus(piece.offset), piece.ty)).collect()
    }

    pub(super) fn store_pieces(&mut self, place: Place, pieces: &[abi::Piece], values: &[Value]) {
        for (piece, &value) in pieces.iter().zip(values) {
            self.store(place.plus(piece.offset), value);
        }
    }

    pub(super) fn zero(&mut self, place: Place, ty: TypeId) {
        if let Some(scalar) = abi::scalar_type(self.program, ty) {
            let zero = self.ir.constant(scalar, 0);
            return self.store(place, zero);
        }
        let address = self.address_of(place);
        self.ir.zero(address, self.program.size(ty), 1);
    }

    pub(super) fn copy_bytes(&mut self, target: Place, source: Place, size: u64, align: u32) {
        let (target, source) = (self.address_of(target), self.address_of(source));
        self.ir.copy(target, source, size, align);
    }

    /// Copies a value without accounting for it. Of a short string, only what is in use is read.
    pub(super) fn copy_bits(&mut self, target: Place, source: Place, ty: TypeId) {
        if let Some(StringKind::Short { capacity }) = self.program.string(ty) {
            let (view, capacity) = (self.short_view(source), self.int(i64::from(capacity)));
            return self.set_short_string(target, capacity, view);
        }
        // Parts of packed records lie anywhere, so the type's alignment is no promise.
        self.copy_bytes(target, source, self.program.size(ty), 1);
    }
}
