//! Run-time type information, in the packed layout that fpc 3.2.2 has on x86-64 and that TypInfo declares.
//!
//! Two pointers precede it: one to the information itself, which is what other types refer to, and one to its `TTypeOps`.

use super::virtuals::{Content, Reader, Slot};
use super::*;

const PREFIX: i64 = 16;

/// System's `TTypeKind`.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unknown = 0,
    Integer = 1,
    Char = 2,
    Enumeration = 3,
    Float = 4,
    Set = 5,
    Method = 6,
    ShortString = 7,
    AnsiString = 9,
    Variant = 11,
    Array = 12,
    Record = 13,
    Interface = 14,
    Class = 15,
    Object = 16,
    WideChar = 17,
    Boolean = 18,
    Int64 = 19,
    QWord = 20,
    DynamicArray = 21,
    RawInterface = 22,
    Procedure = 23,
    UnicodeString = 24,
    Helper = 26,
    File = 27,
    ClassReference = 28,
    Pointer = 29,
}

/// How a property is read, written or stored.
const BY_FIELD: i64 = 0;
const BY_STATIC_METHOD: i64 = 1;
const BY_VIRTUAL_METHOD: i64 = 2;
const BY_CONSTANT: i64 = 3;

fn kind_of(program: &Program, ty: TypeId) -> Kind {
    match program.kind(ty) {
        TypeKind::Ordinal(ordinal) => match ordinal.class {
            OrdinalClass::Integer if program.size(ty) < 8 => Kind::Integer,
            OrdinalClass::Integer if ordinal.low < 0 => Kind::Int64,
            OrdinalClass::Integer => Kind::QWord,
            OrdinalClass::Boolean | OrdinalClass::CBoolean => Kind::Boolean,
            OrdinalClass::Char => Kind::Char,
            OrdinalClass::WideChar => Kind::WideChar,
            OrdinalClass::Enum(_) => Kind::Enumeration,
        },
        TypeKind::Real(_) => Kind::Float,
        TypeKind::Pointer(_) => Kind::Pointer,
        TypeKind::String(StringKind::Short { .. } | StringKind::Open) => Kind::ShortString,
        TypeKind::String(StringKind::Ansi { .. }) => Kind::AnsiString,
        TypeKind::String(_) => Kind::UnicodeString,
        TypeKind::Set { .. } => Kind::Set,
        TypeKind::Array { .. } | TypeKind::OpenArray { .. } => Kind::Array,
        TypeKind::DynamicArray(_) => Kind::DynamicArray,
        TypeKind::Structure(structure) => match program.structures[structure].kind {
            StructureKind::Record => Kind::Record,
            StructureKind::Object => Kind::Object,
            StructureKind::Class => Kind::Class,
            StructureKind::Interface { counted: true } => Kind::Interface,
            StructureKind::Interface { counted: false } => Kind::RawInterface,
            StructureKind::Helper { .. } => Kind::Helper,
        },
        TypeKind::ClassReference(_) => Kind::ClassReference,
        TypeKind::Procedure(_, ProcedureKind::Method) => Kind::Method,
        TypeKind::Procedure(..) => Kind::Procedure,
        TypeKind::File(_) => Kind::File,
        TypeKind::Variant { .. } => Kind::Variant,
        _ => Kind::Unknown,
    }
}

/// The ordinal of the type's `TTypeKind`.
pub fn type_kind(program: &Program, ty: TypeId) -> u8 {
    kind_of(program, ty) as u8
}

/// TypInfo's `TOrdType`.
fn ordinal_type(size: u64, is_signed: bool) -> i64 {
    2 * i64::from(size.trailing_zeros()) + i64::from(!is_signed)
}

/// The type code that a variant has for values of the type, or -1.
pub fn variant_code(program: &Program, ty: TypeId) -> i64 {
    match (kind_of(program, ty), program.size(ty), program.is_signed(ty)) {
        (Kind::Char, ..) => 17,
        (Kind::WideChar, ..) => 18,
        (Kind::Integer, 1, is_signed) => 17 - i64::from(is_signed),
        (Kind::Integer, 2, true) => 2,
        (Kind::Integer, 2, false) => 18,
        (Kind::Integer, _, true) => 3,
        (Kind::Integer, _, false) => 19,
        (Kind::Int64, ..) => 20,
        (Kind::QWord, ..) => 21,
        (Kind::Boolean, ..) => 11,
        (Kind::Float, 4, _) => 4,
        (Kind::Float, ..) if program.real(ty) == Some(RealKind::Currency) => 6,
        (Kind::Float, ..) => 5,
        (Kind::AnsiString, ..) => 256,
        (Kind::UnicodeString, ..) => 258,
        (Kind::Variant, ..) => 12,
        (Kind::Interface, ..) => 13,
        _ => -1,
    }
}

fn publishes_all(structure: &Structure) -> bool {
    structure.has_type_info && structure.kind == StructureKind::Interface { counted: true }
}

const HIDDEN_SELF: i64 = 128 | 512;

/// TypInfo's `TParamFlags`.
fn parameter_flags(program: &Program, parameter: &Parameter) -> i64 {
    let mode = match parameter.mode {
        Passing::Value => 0,
        Passing::Var => 1,
        Passing::Const => 2,
        Passing::Out => 32,
        Passing::ConstRef => 64,
    };
    match program.kind(parameter.ty) {
        TypeKind::OpenArray { .. } => mode | 4 | 16,
        _ if program.is_class(parameter.ty) || program.is_interface(parameter.ty) => mode | 8,
        _ => mode,
    }
}

/// TypInfo's `TCallConv`.
fn convention_code(convention: Convention) -> i64 {
    match convention {
        Convention::Register | Convention::Other => 0,
        Convention::Cdecl => 1,
        Convention::Pascal => 2,
        Convention::Stdcall => 3,
        Convention::Safecall => 4,
    }
}

impl Context<'_> {
    pub(super) fn type_info(&mut self, ty: TypeId) -> Pointer {
        Pointer::from(self.symbol(Job::TypeInfo(ty))).plus(PREFIX)
    }

    /// Writes a `PPTypeInfo`.
    fn refer(&mut self, image: &mut Image, ty: Option<TypeId>) {
        let ty = ty.filter(|&ty| kind_of(self.program, ty) != Kind::Unknown);
        image.pointer(ty.map_or(Pointer::NIL, |ty| self.symbol(Job::TypeInfo(ty)).into()));
    }

    pub(super) fn type_info_data(&mut self, symbol: SymbolId, ty: TypeId) -> ir::Data {
        let program = self.program;
        let mut image = self.image();
        image.pointer(Pointer::from(symbol).plus(PREFIX));
        let reader = Reader::Job(self.system_routine_job("OpsOf"));
        self.defer_entry(symbol, &mut image, reader, Content::Job(Job::Operations(glue::canonical(program, ty))));
        image.integer(1, i64::from(type_kind(program, ty)));
        image.short_string(self.type_name(ty).as_bytes());
        match program.kind(ty) {
            TypeKind::Ordinal(ordinal) => self.describe_ordinal(&mut image, ty, ordinal),
            TypeKind::Real(kind) => image.integer(1, kind as i64),
            TypeKind::Pointer(target) | TypeKind::ClassReference(target) => self.refer(&mut image, Some(target)),
            TypeKind::String(StringKind::Short { capacity }) => image.integer(1, i64::from(capacity)),
            TypeKind::String(StringKind::Ansi { code_page }) => image.integer(2, i64::from(code_page)),
            TypeKind::Set { element, .. } => {
                let size = program.size(ty);
                image.integer(1, ordinal_type(if size == 2 || size == 4 { size } else { 1 }, false));
                image.integer(8, size as i64);
                self.refer(&mut image, Some(element));
            }
            TypeKind::Array { .. } => self.describe_array(&mut image, ty),
            TypeKind::DynamicArray(element) => {
                image.integer(8, program.size(element) as i64);
                self.refer(&mut image, Some(element));
                image.integer(4, variant_code(program, element));
                self.refer(&mut image, Some(element).filter(|&element| program.types[element].managed));
                image.short_string(self.unit_name(ty).as_bytes());
            }
            TypeKind::Structure(structure) => self.describe_structure(&mut image, structure),
            TypeKind::Procedure(signature, ProcedureKind::Method) => self.describe_method(&mut image, signature),
            TypeKind::Procedure(signature, _) => self.describe_procedure(&mut image, signature),
            _ => {}
        }
        image.finish(ir::Storage::Constant, 8)
    }

    fn describe_ordinal(&mut self, image: &mut Image, ty: TypeId, ordinal: Ordinal) {
        let program = self.program;
        let size = program.size(ty);
        image.integer(1, ordinal_type(size, ordinal.low < 0));
        let (low, high) = match ordinal.class {
            OrdinalClass::CBoolean if size < 8 => (i128::from(i32::MIN), i128::from(i32::MAX)),
            _ => (ordinal.low, ordinal.high),
        };
        image.integer(size.max(4), low as i64);
        image.integer(size.max(4), high as i64);
        if !program.is_enum(ty) {
            return;
        }
        self.refer(image, program.whole_enum(ty).filter(|&whole| whole != ty));
        for (name, value) in program.enum_members(ty) {
            if (ordinal.low..=ordinal.high).contains(&value) {
                image.short_string(program.text(name).as_bytes());
            }
        }
        image.short_string(self.unit_name(ty).as_bytes());
        image.integer(1, 0);
    }

    /// The dimensions of arrays that have no name of their own are merged.
    fn describe_array(&mut self, image: &mut Image, ty: TypeId) {
        let program = self.program;
        let (mut indices, mut count, mut innermost) = (Vec::new(), 1, ty);
        while let TypeKind::Array { index, element, .. } = program.kind(innermost) {
            indices.push(index);
            count *= program.bounds(index).map_or(0, |(low, high)| high - low + 1);
            innermost = element;
        }
        image.integer(8, program.size(ty) as i64);
        image.integer(8, count as i64);
        self.refer(image, Some(innermost));
        image.integer(1, indices.len() as i64);
        for index in indices {
            self.refer(image, Some(index));
        }
    }

    fn describe_structure(&mut self, image: &mut Image, id: StructureId) {
        let program = self.program;
        let structure = &program.structures[id];
        let parent = structure.parent.map(|parent| program.structures[parent].ty);
        let unit = self.unit_name(structure.ty).as_bytes();
        match structure.kind {
            StructureKind::Record | StructureKind::Object => return self.describe_record(image, id),
            StructureKind::Class => {
                image.pointer(self.vmt(id));
                self.refer(image, parent);
                image.integer(2, self.published_names(id).len() as i64);
                image.short_string(unit);
            }
            StructureKind::Helper { extended } => {
                self.refer(image, parent);
                self.refer(image, Some(extended));
                image.integer(2, self.published_names(id).len() as i64);
                image.short_string(unit);
            }
            StructureKind::Interface { counted } => {
                self.refer(image, parent);
                let has_name = structure.guid_text.is_some() && !counted;
                image.integer(1, i64::from(structure.guid.is_some()) | i64::from(has_name) << 3);
                class_tables::write_guid(image, structure.guid.unwrap_or_default());
                image.short_string(unit);
                if !counted {
                    image.short_string(structure.guid_text.as_deref().unwrap_or_default());
                }
            }
        }
        self.describe_properties(image, id);
        if program.is_interface(structure.ty) {
            self.describe_interface_methods(image, structure);
        }
    }

    /// Only a COM interface under `{$M+}` describes its methods. Where parameters are passed is not described.
    fn describe_interface_methods(&mut self, image: &mut Image, interface: &Structure) {
        const HIDDEN_HIGH: i64 = 128 | 256 | 2;
        let program = self.program;
        image.integer(2, interface.methods.len() as i64);
        if !publishes_all(interface) {
            return image.integer(2, -1);
        }
        image.integer(2, interface.methods.len() as i64);
        for &method in &interface.methods {
            let signature = program.signature(method);
            let mut parameters = vec![(interface.ty, HIDDEN_SELF | 8, "$self".to_string())];
            for parameter in &signature.parameters {
                let name = program.text(parameter.name);
                parameters.push((
                    self.described_type(parameter),
                    parameter_flags(program, parameter),
                    name.to_string(),
                ));
                if arrays::is_open(program, parameter.ty) {
                    parameters.push((TypeId::INT64, HIDDEN_HIGH, format!("$high{}", name.to_ascii_uppercase())));
                }
            }
            self.refer(image, Some(signature.result));
            image.integer(1, convention_code(signature.convention));
            image.integer(1, i64::from(signature.result != TypeId::VOID));
            image.integer(2, parameters.len() as i64);
            image.integer(8, 0);
            image.pointer(self.short_string(program.text(program.routines[method].name).as_bytes()));
            for (ty, flags, name) in parameters {
                self.refer(image, Some(ty));
                image.integer(2, flags);
                image.pointer(self.short_string(name.as_bytes()));
                image.pointer(Pointer::NIL);
            }
            if signature.result != TypeId::VOID {
                image.pointer(Pointer::NIL);
            }
        }
    }

    /// The type information that lists only managed fields.
    pub(super) fn init_table(&mut self, id: StructureId) -> Pointer {
        let structure = &self.program.structures[id];
        let mut image = self.image();
        image.integer(1, i64::from(type_kind(self.program, structure.ty)));
        image.short_string(self.type_name(structure.ty).as_bytes());
        image.pointer(Pointer::NIL);
        image.integer(4, structure.instance_size as i64);
        image.pointer(Pointer::NIL);
        image.pointer(Pointer::NIL);
        self.describe_fields(&mut image, id, true);
        self.constant(image, 8)
    }

    fn describe_record(&mut self, image: &mut Image, record: StructureId) {
        image.pointer(self.init_table(record));
        image.integer(4, self.program.structures[record].instance_size as i64);
        self.describe_fields(image, record, false);
    }

    /// What an object inherits counts as its first field.
    fn describe_fields(&mut self, image: &mut Image, id: StructureId, only_managed: bool) {
        let (program, structure) = (self.program, &self.program.structures[id]);
        let parent = structure.parent.filter(|_| structure.kind == StructureKind::Object);
        let inherited = parent.map(|parent| (program.structures[parent].ty, 0));
        let own = structure.fields.iter().map(|&field| (program.fields[field].ty, program.fields[field].offset));
        let fields: Vec<(TypeId, u64)> =
            inherited.into_iter().chain(own).filter(|&(ty, _)| !only_managed || program.types[ty].managed).collect();
        image.integer(4, fields.len() as i64);
        for (ty, offset) in fields {
            self.refer(image, Some(ty));
            image.integer(8, offset as i64);
        }
    }

    fn published(&self, structure: StructureId) -> Vec<&Property> {
        let own =
            self.program.structures[structure].properties.iter().map(|&property| &self.program.properties[property]);
        let publishes_all = publishes_all(&self.program.structures[structure]);
        own.filter(|property| publishes_all || property.visibility == Visibility::Published).collect()
    }

    /// The case-folded names of all published properties, inherited ones first.
    fn published_names(&self, structure: StructureId) -> Set<String> {
        let parent = self.program.structures[structure].parent;
        let mut names = parent.map_or_else(Set::new, |parent| self.published_names(parent));
        for property in self.published(structure) {
            names.insert(self.program.text(property.name).to_ascii_lowercase());
        }
        names
    }

    fn describe_properties(&mut self, image: &mut Image, structure: StructureId) {
        let program = self.program;
        let names = self.published_names(structure);
        let properties: Vec<Property> = self.published(structure).into_iter().cloned().collect();
        image.integer(2, properties.len() as i64);
        for property in &properties {
            let name = program.text(property.name);
            self.refer(image, Some(property.ty));
            let read = self.describe_accessor(image, &property.read, 0);
            let write = self.describe_accessor(image, &property.write, 0);
            let stored = self.describe_accessor(image, &property.stored, 1);
            image.integer(4, property.index.and_then(|index| program.integer(index)).unwrap_or(0) as i64);
            let may_have_default = matches!(
                program.kind(property.ty),
                TypeKind::Ordinal(_)
                    | TypeKind::Set { .. }
                    | TypeKind::Real(RealKind::Comp | RealKind::Currency)
                    | TypeKind::Variant { .. }
            ) || program.is_class(property.ty);
            image
                .integer(4, property.default.unwrap_or(if may_have_default { i128::from(i32::MIN) } else { 0 }) as i64);
            image.integer(2, names.position(&name.to_ascii_lowercase()).unwrap_or(0) as i64);
            image.integer(1, read | write << 2 | stored << 4 | i64::from(property.index.is_some()) << 6);
            image.short_string(name.as_bytes());
        }
    }

    /// Writes the accessor, or `absent` in its place, and yields how it is to be used.
    fn describe_accessor(&mut self, image: &mut Image, accessor: &Accessor, absent: i64) -> i64 {
        let (value, access) = match *accessor {
            Accessor::Field { offset, .. } => (Pointer::number(offset as i64), BY_FIELD),
            Accessor::Routine(method) => match Slot::of(self.program, method) {
                Some(slot) => {
                    self.use_slot(slot);
                    (Pointer::number(slot.offset(self.program)), BY_VIRTUAL_METHOD)
                }
                None => (self.routine_symbol(method).into(), BY_STATIC_METHOD),
            },
            Accessor::Constant(value) => (Pointer::number(i64::from(value)), BY_CONSTANT),
            Accessor::None | Accessor::Variable(..) | Accessor::Dispatched(_) => (Pointer::number(absent), BY_CONSTANT),
        };
        image.pointer(value);
        access
    }

    /// The type that a parameter is described by: for an open array, that of its elements.
    fn described_type(&self, parameter: &Parameter) -> TypeId {
        match self.program.kind(parameter.ty) {
            TypeKind::OpenArray { element, .. } => element,
            _ => parameter.ty,
        }
    }

    fn describe_method(&mut self, image: &mut Image, signature: SignatureId) {
        let program = self.program;
        let signature = &program.signatures[signature];
        image.integer(1, i64::from(signature.result != TypeId::VOID));
        image.integer(1, signature.parameters.len() as i64 + 1);
        image.integer(2, HIDDEN_SELF);
        image.short_string(b"$self");
        image.short_string(b"Pointer");
        for parameter in &signature.parameters {
            image.integer(2, parameter_flags(program, parameter));
            image.short_string(program.text(parameter.name).as_bytes());
            image.short_string(self.type_name(self.described_type(parameter)).as_bytes());
        }
        if signature.result != TypeId::VOID {
            image.short_string(self.type_name(signature.result).as_bytes());
            self.refer(image, Some(signature.result));
        }
        image.integer(1, convention_code(signature.convention));
        self.refer(image, Some(TypeId::POINTER));
        for parameter in &signature.parameters {
            self.refer(image, Some(self.described_type(parameter)));
        }
    }

    fn describe_procedure(&mut self, image: &mut Image, signature: SignatureId) {
        let program = self.program;
        let signature = &program.signatures[signature];
        image.integer(1, 0);
        image.integer(1, convention_code(signature.convention));
        self.refer(image, Some(signature.result));
        image.integer(1, signature.parameters.len() as i64);
        for parameter in &signature.parameters {
            image.integer(2, parameter_flags(program, parameter));
            self.refer(image, Some(self.described_type(parameter)));
            image.short_string(program.text(parameter.name).as_bytes());
        }
    }
}
