//! Data that is known at link time: literals, and the first values of variables and typed constants.

use super::*;

/// What precedes the characters of a counted string, and where it keeps the code page and the length.
pub(super) const STRING_HEADER: i64 = 24;
pub(super) const STRING_CODE_PAGE: i64 = -24;
pub(super) const STRING_LENGTH: i64 = -8;
/// What precedes the elements of a dynamic array, and where it keeps the highest index.
const ARRAY_HEADER: i64 = 16;
pub(super) const ARRAY_HIGH: i64 = -8;
pub(super) const UTF16_CODE_PAGE: u16 = 1200;
/// The reference count of a value that is never freed.
const PERMANENT: i64 = -1;

impl Context<'_> {
    pub(super) fn image(&self) -> Image {
        Image::new(self.session.options.target.layout())
    }

    /// Equal constants share a symbol.
    pub(super) fn constant(&mut self, image: Image, align: u32) -> Pointer {
        let data = image.finish(ir::Storage::Constant, align);
        if let Some(&symbol) = self.reached.constants.get(&data) {
            return symbol.into();
        }
        let symbol = self.module.add_data("constant".to_string(), data.clone());
        self.reached.constants.insert(data, symbol);
        symbol.into()
    }

    pub(super) fn short_string(&mut self, text: &[u8]) -> Pointer {
        let mut image = self.image();
        image.short_string(text);
        self.constant(image, 1)
    }

    /// A pointer to the pointer, which is how fpc's tables refer to one another.
    pub(super) fn indirect(&mut self, pointer: Pointer) -> Pointer {
        let mut image = self.image();
        image.pointer(pointer);
        self.constant(image, 8)
    }

    /// The characters of a counted string that is never freed. It has a header even if it is empty.
    pub(super) fn text_literal(&mut self, text: &Constant, code_page: u16) -> Pointer {
        let (width, length) = text_extent(text);
        let code_page = if code_page == NO_CODE_PAGE { DEFAULT_CODE_PAGE } else { code_page };
        let mut image = self.image();
        image.integer(2, i64::from(if width == 2 { UTF16_CODE_PAGE } else { code_page }));
        image.integer(2, width as i64);
        image.integer(4, 0);
        image.integer(8, PERMANENT);
        image.integer(8, length as i64);
        write_characters(&mut image, text, length);
        image.integer(2, 0);
        self.constant(image, 8).plus(STRING_HEADER)
    }

    /// Stands in for nil where a header is read.
    pub(super) fn empty_string(&mut self) -> Pointer {
        self.text_literal(&Constant::Text(Vec::new().into()), DEFAULT_CODE_PAGE)
    }

    pub(super) fn empty_array(&mut self) -> Pointer {
        let mut image = self.image();
        image.integer(8, PERMANENT);
        image.integer(8, -1);
        image.integer(8, 0);
        self.constant(image, 8).plus(ARRAY_HEADER)
    }

    pub(super) fn global_data(&mut self, id: VariableId) -> ir::Data {
        let (align, variable) = (self.program.alignment(id), &self.program.variables[id]);
        let storage = match variable.storage {
            Storage::Thread => ir::Storage::ThreadLocal,
            _ if variable.read_only && !self.program.types[variable.ty].managed => ir::Storage::Constant,
            _ => ir::Storage::Mutable,
        };
        let mut image = self.image();
        if let Some(initial) = variable.initial {
            self.write_static(&mut image, initial);
        }
        if variable.storage == Storage::Global && !self.program.resource_strings.contains(&id) {
            for &(offset, resource) in &image.resource_copies {
                let copy = Pointer::from(self.symbol(Job::Global(id))).plus(offset as i64);
                self.reached.resource_copies.get_or_insert_with(resource, Vec::new).push(copy);
                self.reached.resource_holders.insert(id);
            }
        }
        let ty = &self.program.types[variable.ty];
        image.position = ty.size;
        image.finish(storage, if ty.size >= 16 { align.max(16) } else { align })
    }

    /// The address of a constant that has the value of a static expression.
    pub(super) fn static_value(&mut self, expr: ExprId) -> Pointer {
        let mut image = self.image();
        self.write_static(&mut image, expr);
        let ty = self.program.type_of(expr);
        if self.program.string(ty).is_none() && !arrays::is_open(self.program, ty) {
            image.position = self.program.size(ty);
        }
        self.constant(image, self.program.types[ty].align.max(8))
    }

    /// Writes at the image's position, and leaves that anywhere within or just after the value.
    fn write_static(&mut self, image: &mut Image, expr: ExprId) {
        let program = self.program;
        let Expr { kind, ty, .. } = &program.exprs[expr];
        if let Some(&resource) = program.resource_copies.get(&expr) {
            image.resource_copies.push((image.position, resource));
        }
        match kind {
            ExprKind::Zero => {}
            ExprKind::Constant(constant) => self.write_constant(image, constant, *ty),
            ExprKind::Record(fields) => self.write_record(image, fields, *ty),
            ExprKind::Array(elements) if matches!(program.kind(*ty), TypeKind::DynamicArray(_)) => {
                image.pointer(self.static_dynamic_array(elements, *ty));
            }
            ExprKind::Array(elements) => self.write_elements(image, elements, *ty),
            ExprKind::Convert(Conversion::Reinterpret, operand) if !self.is_variable_part(*operand) => {
                self.write_static(image, *operand);
            }
            ExprKind::Routine { receiver: Some(receiver), .. } => {
                image.pointer(self.static_pointer(expr));
                image.pointer(self.static_pointer(*receiver));
            }
            _ => image.pointer(self.static_pointer(expr)),
        }
    }

    fn is_variable_part(&self, expr: ExprId) -> bool {
        matches!(self.program.exprs[expr].kind, ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Index(..))
    }

    fn write_constant(&mut self, image: &mut Image, constant: &Constant, ty: TypeId) {
        let size = self.program.size(ty);
        match (constant, self.program.kind(ty)) {
            (&Constant::Integer(value), _) => image.integer(size.min(8), value as i64),
            (&Constant::Real(value), _) => {
                let float = if size == 4 { Type::F32 } else { Type::F64 };
                image.integer(size, ir::evaluate::float_bits(float, value) as i64);
            }
            (&Constant::Set(members), _) => match abi::scalar_type(self.program, ty) {
                Some(_) => image.integer(size, sets::small_bits(self.program, members, ty) as i64),
                None => image.bytes(&sets::bytes(self.program, members, ty)),
            },
            (Constant::Text(text), TypeKind::String(StringKind::Short { .. } | StringKind::Open)) => {
                image.short_string(&text[..text.len().min(size as usize - 1)]);
            }
            (_, TypeKind::Array { .. }) => write_characters(image, constant, size / text_extent(constant).0),
            _ => image.pointer(self.text_pointer(constant, ty)),
        }
    }

    /// The value of a counted string, PChar or PWideChar.
    pub(super) fn text_pointer(&mut self, text: &Constant, ty: TypeId) -> Pointer {
        if self.program.string(ty).is_some() && text_extent(text).1 == 0 {
            return Pointer::NIL;
        }
        self.text_literal(text, strings::code_page(self.program, ty))
    }

    fn write_record(&mut self, image: &mut Image, fields: &[(FieldId, ExprId)], ty: TypeId) {
        let (program, start) = (self.program, image.position);
        if let Some(object) = program.structure(ty)
            && let Some(offset) = program.structures[object].vmt_offset
        {
            image.position = start + offset;
            image.pointer(self.vmt(object));
        }
        for &(field, value) in fields {
            let field = &program.fields[field];
            image.position = start + field.offset;
            match (field.bits, program.integer(value)) {
                (Some(bits), Some(value)) => image.bits(u64::from(bits.first), bits.width, value as u64),
                _ => self.write_static(image, value),
            }
        }
    }

    fn write_elements(&mut self, image: &mut Image, elements: &[ExprId], ty: TypeId) {
        let (program, start) = (self.program, image.position);
        let size = program.element(ty).map_or(0, |element| program.size(element));
        for (index, &element) in elements.iter().enumerate() {
            match (program.kind(ty), program.integer(element)) {
                (TypeKind::Array { packed_bits, .. }, Some(value)) if packed_bits > 0 => {
                    image.bits(index as u64 * u64::from(packed_bits), packed_bits, value as u64);
                }
                _ => {
                    self.write_static(image, element);
                    image.position = start + (index as u64 + 1) * size;
                }
            }
        }
    }

    /// The elements of a typed constant can be written to.
    fn static_dynamic_array(&mut self, elements: &[ExprId], ty: TypeId) -> Pointer {
        if elements.is_empty() {
            return Pointer::NIL;
        }
        let mut image = self.image();
        image.integer(8, PERMANENT);
        image.integer(8, elements.len() as i64 - 1);
        self.write_elements(&mut image, elements, ty);
        let symbol = self.module.add_data("array".to_string(), image.finish(ir::Storage::Mutable, 16));
        Pointer::from(symbol).plus(ARRAY_HEADER)
    }

    pub(super) fn static_pointer(&mut self, expr: ExprId) -> Pointer {
        let program = self.program;
        let Expr { kind, ty, span, .. } = &program.exprs[expr];
        match *kind {
            ExprKind::Constant(Constant::Integer(value)) => Pointer::number(value as i64),
            ExprKind::Constant(ref text) => self.text_pointer(text, *ty),
            ExprKind::Class(class) => program.structure(class).map_or(Pointer::NIL, |class| self.vmt(class)),
            ExprKind::TypeInfo(described) => self.type_info(described),
            ExprKind::Routine { target: Target::Direct(routine) | Target::Virtual(routine), .. } => {
                self.address_symbol(routine).into()
            }
            // A label has no address of its own here; that of its routine is enough to report an error at.
            ExprKind::Label(label) => self.routine_symbol(program.labels[label].routine).into(),
            ExprKind::AddressOf(place) => self.static_address(place),
            ExprKind::Convert(_, operand) => self.static_pointer(operand),
            ExprKind::Offset(base, bytes) => self.static_pointer(base).plus(self.static_pointer(bytes).offset),
            _ => self.not_static(*span),
        }
    }

    fn static_address(&mut self, place: ExprId) -> Pointer {
        let program = self.program;
        match program.exprs[place].kind {
            ExprKind::Variable(variable) if program.variables[variable].storage != Storage::Thread => {
                let variable = self.resolve_variable(variable);
                if matches!(program.variables[variable].storage, Storage::External(_)) {
                    self.unsupported(program.exprs[place].span, "a constant address of a variable in a library");
                }
                self.symbol(Job::Global(variable)).into()
            }
            ExprKind::Field(base, field) => self.static_base(base).plus(program.fields[field].offset as i64),
            ExprKind::Index(base, index) => {
                let first = program.bounds(program.type_of(base)).map_or(0, |(low, _)| low as i64);
                let index = self.static_pointer(index).offset.wrapping_sub(first);
                self.static_base(base).plus(index.wrapping_mul(program.size(program.type_of(place)) as i64))
            }
            ExprKind::Dereference(pointer) => self.static_pointer(pointer),
            ExprKind::Convert(Conversion::Reinterpret, operand) => self.static_address(operand),
            ExprKind::Constant(_) | ExprKind::Array(_) | ExprKind::Record(_) => self.static_value(place),
            _ => self.not_static(program.exprs[place].span),
        }
    }

    fn static_base(&mut self, base: ExprId) -> Pointer {
        match abi::scalar_type(self.program, self.program.type_of(base)) {
            Some(_) => self.static_pointer(base),
            None => self.static_address(base),
        }
    }

    fn not_static(&self, span: Span) -> Pointer {
        self.unsupported(span, "this expression in a constant");
        Pointer::NIL
    }
}

/// The size of a character, and how many there are.
pub(super) fn text_extent(text: &Constant) -> (u64, u64) {
    match text {
        Constant::Text(bytes) => (1, bytes.len() as u64),
        Constant::WideText(units) => (2, units.len() as u64),
        _ => (1, 0),
    }
}

fn write_characters(image: &mut Image, text: &Constant, limit: u64) {
    match text {
        Constant::Text(bytes) => image.bytes(&bytes[..bytes.len().min(limit as usize)]),
        Constant::WideText(units) => {
            for &unit in units.iter().take(limit as usize) {
                image.integer(2, i64::from(unit));
            }
        }
        _ => {}
    }
}
