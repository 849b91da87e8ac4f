//! Dynamic arrays, open arrays and `array of const`.

use super::*;

/// The size of System's `TVarRec`, whose value follows an 8-byte tag.
const VAR_REC_BYTES: i64 = 16;

/// How many levels of array a type has.
fn depth(program: &Program, ty: TypeId) -> usize {
    program.element(ty).map_or(0, |element| 1 + depth(program, element))
}

pub(super) fn is_open(program: &Program, ty: TypeId) -> bool {
    matches!(program.kind(ty), TypeKind::OpenArray { .. })
}

/// The `vt` constant for a value in an `array of const`, and whether the entry holds the value's address.
fn variant_tag(program: &Program, ty: TypeId) -> (i64, bool) {
    match program.kind(ty) {
        TypeKind::Ordinal(ordinal) => match ordinal.class {
            OrdinalClass::Boolean | OrdinalClass::CBoolean => (1, false),
            OrdinalClass::Char => (2, false),
            OrdinalClass::WideChar => (9, false),
            _ if program.size(ty) < 8 => (0, false),
            _ => (if ordinal.low < 0 { 16 } else { 17 }, true),
        },
        TypeKind::Real(RealKind::Currency) => (12, true),
        TypeKind::Real(_) => (3, true),
        TypeKind::String(StringKind::Short { .. } | StringKind::Open) => (4, true),
        TypeKind::String(StringKind::Ansi { .. }) => (11, false),
        TypeKind::String(StringKind::Wide | StringKind::Unicode) => (18, false),
        TypeKind::Pointer(target) if program.is_char(target) => (6, false),
        TypeKind::Pointer(target) if program.is_wide_char(target) => (10, false),
        TypeKind::ClassReference(_) => (8, false),
        TypeKind::Variant { .. } => (13, true),
        _ if program.is_class(ty) => (7, false),
        _ if program.is_interface(ty) => (14, false),
        _ => (5, false),
    }
}

impl Lowerer<'_> {
    pub(super) fn element_operations(&mut self, array: TypeId) -> Value {
        self.operations(self.program.element(array).expect("the type is an array"))
    }

    fn array_length(&mut self, array: Value) -> Value {
        let (is_nil, empty) = (self.ir.compare_constant(Cond::Eq, array, 0), self.context.empty_array());
        let empty = self.pointer(empty);
        let array = self.ir.select(is_nil, empty, array);
        let high = self.ir.load(Type::I64, array, statics::ARRAY_HIGH);
        self.ir.binary_constant(BinaryOp::Add, high, 1)
    }

    /// How many elements an array has, given its first.
    pub(super) fn count_from(&mut self, array: ExprId, first: Place) -> Value {
        let Expr { ref kind, ty, .. } = self.program.exprs[array];
        match (self.program.kind(ty), kind) {
            (TypeKind::DynamicArray(_), _) => self.array_length(first.base),
            (TypeKind::OpenArray { .. }, &ExprKind::Variable(variable)) => {
                let high = self.bound(variable);
                self.ir.binary_constant(BinaryOp::Add, high, 1)
            }
            (TypeKind::OpenArray { .. }, &ExprKind::Convert(Conversion::Reinterpret, operand)) => {
                self.count_from(operand, first)
            }
            (TypeKind::OpenArray { .. }, _) => self.elements(array, Usage::Read).1,
            _ => self.int(self.program.bounds(ty).map_or(0, |(low, high)| (high - low + 1) as i64)),
        }
    }

    /// The first element of any array, and how many there are. Those of a literal are only borrowed.
    pub(super) fn elements(&mut self, expr: ExprId, usage: Usage) -> (Place, Value) {
        let program = self.program;
        let Expr { ref kind, ty, checks, .. } = program.exprs[expr];
        let element = program.element(ty).expect("the type is an array");
        match *kind {
            ExprKind::Array(ref elements) => (self.array_literal(expr, elements), self.int(elements.len() as i64)),
            ExprKind::Slice { base, first, last } => {
                let ((start, lowest), (first, last)) = (self.first_element(base, usage), self.operands(first, last));
                let span = self.ir.binary(BinaryOp::Sub, last, first);
                if checks.range && program.element(program.type_of(base)).is_some() {
                    self.check_index(base, start, first, lowest);
                }
                (self.nth(start, lowest, first, program.size(element)), self.ir.binary_constant(BinaryOp::Add, span, 1))
            }
            ExprKind::Convert(Conversion::DynamicArray, operand) => self.elements(operand, usage),
            ExprKind::Convert(Conversion::Reinterpret, operand)
                if is_open(program, ty) && is_open(program, program.type_of(operand)) =>
            {
                self.elements(operand, usage)
            }
            ExprKind::Convert(Conversion::OpenArray, operand) => {
                let from = program.type_of(operand);
                if program.string(from).is_some() && program.ordinal(element).is_some() {
                    let view = self.view(operand);
                    (Place::at(view.data), view.length)
                } else if depth(program, from) > depth(program, element) {
                    self.elements(operand, usage)
                } else {
                    (self.place(operand, usage), self.int(1))
                }
            }
            ExprKind::Sequence(statement, value) => {
                self.statement(statement);
                self.elements(value, usage)
            }
            _ => {
                let (first, _) = self.first_element(expr, usage);
                (first, self.count_from(expr, first))
            }
        }
    }

    /// The elements in a row. They are borrowed, bit for bit.
    pub(super) fn array_literal(&mut self, expr: ExprId, elements: &[ExprId]) -> Place {
        let program = self.program;
        let ty = program.type_of(expr);
        let is_constant = |&element: &ExprId| program.constant(element).is_some();
        match program.kind(ty) {
            TypeKind::OpenArray { of_const: true, .. } => return self.array_of_const(elements),
            TypeKind::DynamicArray(_) => {}
            _ if !elements.is_empty() && elements.iter().all(is_constant) => {
                let data = self.context.static_value(expr);
                return Place::at(self.pointer(data));
            }
            _ => {}
        }
        let element = program.element(ty).expect("the type is an array");
        let size = program.size(element);
        let row = Place::at(self.ir.slot(size * elements.len() as u64, program.types[element].align.max(1)));
        self.note_roots(row, element, elements.len() as u64);
        for (index, &value) in elements.iter().enumerate() {
            let place = row.plus(index as i64 * size as i64);
            if abi::scalar_type(program, element).is_some() {
                let value = self.scalar(value);
                self.store(place, value);
            } else {
                let source = self.place(value, Usage::Read);
                self.copy_bits(place, source, element);
            }
        }
        row
    }

    fn array_of_const(&mut self, elements: &[ExprId]) -> Place {
        let row = Place::at(self.ir.slot(elements.len() as u64 * VAR_REC_BYTES as u64, 8));
        for (index, &element) in elements.iter().enumerate() {
            let (entry, ty) = (row.plus(index as i64 * VAR_REC_BYTES), self.program.type_of(element));
            let (tag, by_address) = variant_tag(self.program, ty);
            let value = match (by_address, abi::scalar_type(self.program, ty)) {
                (true, Some(_)) => self.materialise(element).base,
                (true, None) => self.address(element, Usage::Read),
                _ if tag == 0 => {
                    let value = self.scalar(element);
                    self.ir.resize(value, Type::I32, self.program.is_signed(ty))
                }
                _ => self.scalar(element),
            };
            if self.roots.base_of(&self.ir.function, value).is_some() {
                self.note_run(entry.plus(8), ir::ReferenceRun::ONE);
            }
            let tag = self.int(tag);
            self.store(entry, tag);
            let word = self.ir.resize(value, Type::I64, false);
            self.store(entry.plus(8), word);
        }
        row
    }

    /// A new dynamic array with all the elements of another array.
    pub(super) fn new_array(&mut self, source: ExprId, ty: TypeId) -> Value {
        let ((first, count), zero) = (self.elements(source, Usage::Read), self.int(0));
        self.copy_array(first, [count, zero, count], ty)
    }

    /// Takes the source's length, where to start, and how many to copy.
    pub(super) fn copy_array(&mut self, first: Place, [length, start, count]: [Value; 3], ty: TypeId) -> Value {
        let (first, operations) = (self.address_of(first), self.element_operations(ty));
        self.system_value("RtlCopyArray", &[first, length, start, count, operations])
    }

    pub(super) fn insert_elements(
        &mut self,
        target: Place,
        (first, count): (Place, Value),
        position: Value,
        ty: TypeId,
    ) {
        let (first, operations) = (self.address_of(first), self.element_operations(ty));
        self.update_place(target, "RtlInsertArray", &[first, count, position, operations]);
    }

    pub(super) fn concatenate_arrays(&mut self, parts: &[ExprId], ty: TypeId) -> Value {
        let (joined, end) = (self.temporary_for(ty, Lifetime::Statement), self.int(i64::MAX));
        for &part in parts {
            let elements = self.elements(part, Usage::Read);
            self.insert_elements(joined, elements, end, ty);
        }
        let array = self.load(joined, Type::PTR);
        self.zero(joined, ty);
        array
    }

    /// `target := parts`, where the first part is the target.
    pub(super) fn append_arrays(&mut self, target: ExprId, parts: &[ExprId]) {
        let ty = self.program.type_of(target);
        let [_, tail] = *parts else {
            let (joined, place) = (self.concatenate_arrays(parts, ty), self.place(target, Usage::Write));
            return self.replace(place, joined, ty);
        };
        let (elements, end) = (self.elements(tail, Usage::Read), self.int(i64::MAX));
        let place = self.place(target, Usage::Write);
        self.insert_elements(place, elements, end, ty);
    }

    pub(super) fn set_array_lengths(&mut self, target: ExprId, lengths: &[Value]) {
        let operations = self.element_operations(self.program.type_of(target));
        if let [length] = *lengths {
            return self.update(target, "RtlSetArrayLength", &[length, operations]);
        }
        let (table, count) = (self.ir.slot(8 * lengths.len() as u64, 8), self.int(lengths.len() as i64));
        for (index, &length) in lengths.iter().enumerate() {
            self.ir.store(table, 8 * index as i64, length);
        }
        self.update(target, "RtlSetArrayLengths", &[table, count, operations]);
    }
}
