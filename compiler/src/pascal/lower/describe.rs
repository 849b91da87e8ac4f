//! Describes the user's routines, variables and types for `-g`. Pinion's own units are left out, to be stepped over.

use super::routine::{Cell, cell_kind, lies_outside_frame, variables_of};
use super::*;
use crate::ir::debug::{self, Encoding, Home, LastIndex, Member, Shape, Step, TypeRef};

const PASCAL: u16 = 9;

/// A type's description is filled in after it is first mentioned, since types can lead back to themselves.
#[derive(Default)]
pub(super) struct Described {
    types: Map<Subject, TypeRef>,
    filled: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Type(TypeId),
    /// The fields of a record or an object, or what a value of a class points to.
    Instance(StructureId),
    /// A dynamic array inside another value, where gdb cannot work out its length: only the address of its elements.
    Elements(TypeId),
}

impl Lowerer<'_> {
    /// Runs in the entry block, where it may keep the enclosing routine's frame for the debugger.
    pub(super) fn describe(&mut self, routine: RoutineId) {
        let (program, options) = (self.program, &self.context.session.options);
        if !options.debug_info || program.units[program.routines[routine].unit].is_embedded {
            return;
        }
        let has_homes = options.opt_level == 0;
        let mut variables = Vec::new();
        let mut frame = None;
        for owner in std::iter::successors(Some(routine), |&inner| program.routines[inner].parent) {
            let Definition::Body(body) = &program.routines[owner].definition else { break };
            if owner != routine && has_homes {
                frame = self.enclosing_home(frame);
            }
            for id in variables_of(body) {
                let variable = &program.variables[id];
                // gdb looks for Self, and so for its fields, under this name.
                let name = if body.receiver == Some(id) { "this" } else { program.text(variable.name) };
                let name = if body.result == Some(id) { "Result" } else { name };
                let is_hidden = variables.iter().any(|inner: &debug::Variable| inner.name.eq_ignore_ascii_case(name));
                if name.is_empty() || (owner != routine && (is_hidden || !variable.captured)) {
                    continue;
                }
                let home = if has_homes { self.home(id, frame.clone()) } else { None };
                let is_parameter = owner == routine && matches!(variable.storage, Storage::Parameter(_));
                let ty = self.context.described(variable.ty);
                let scope = self.flow.caught.get(&id).copied();
                variables.push(debug::Variable { name, ty, is_parameter, scope, home });
            }
        }
        let result = program.signature(routine).result;
        let result = abi::scalar_type(program, result).map(|_| self.context.described(result));
        self.context
            .module
            .debug
            .functions
            .insert(self.ir.function.symbol, debug::SourceFunction { result, variables });
    }

    fn home_at(&self, place: Place) -> Option<Home> {
        let ir::Op::SlotAddress(slot) = self.ir.function.op(place.base) else { return None };
        Some(Home { slot, path: vec![Step::Add(place.offset)] })
    }

    /// The frame around `inner`, or around this routine.
    fn enclosing_home(&mut self, inner: Option<Home>) -> Option<Home> {
        let mut home = inner.or_else(|| {
            let (kept, frame) = (self.ir.slot(8, 8), *self.ir.function.params().last()?);
            self.ir.store(kept, 0, frame);
            self.home_at(Place::at(kept))
        })?;
        home.path.push(Step::Load);
        Some(home)
    }

    /// `frame` is that of the variable's routine, unless it is this one.
    fn home(&mut self, variable: VariableId, frame: Option<Home>) -> Option<Home> {
        let program = self.program;
        let mut home = match frame {
            Some(mut frame) => {
                frame.path.push(Step::Add(self.frame_offset(variable)?));
                frame.path.extend(lies_outside_frame(program, variable).then_some(Step::Load));
                frame
            }
            None => {
                let cell = self.cell(variable);
                self.home_at(cell)?
            }
        };
        let is_open_array = matches!(program.kind(program.variables[variable].ty), TypeKind::OpenArray { .. });
        if cell_kind(program, variable) != Cell::Value && !is_open_array {
            home.path.push(Step::Load);
        }
        Some(home)
    }
}

impl Context<'_> {
    /// Once all the code is lowered.
    pub(super) fn describe_program(&mut self) {
        let program = self.program;
        for unit in program.units.values().filter(|unit| !unit.is_embedded) {
            for &variable in &unit.variables {
                if let Some(&symbol) = self.reached.symbols.get(&Job::Global(variable))
                    && !self.module.symbols[symbol].name.is_empty()
                {
                    let ty = self.described(program.variables[variable].ty);
                    self.module.debug.globals.push(debug::Global { symbol, ty });
                }
            }
        }
        let main = program.initialization_order.last().and_then(|&unit| program.units[unit].initializers.last());
        self.module.debug.main = main.and_then(|&main| self.reached.symbols.get(&Job::Routine(main)).copied());
        self.module.debug.language = PASCAL;
        while self.reached.described.filled < self.reached.described.types.len() {
            let (subject, id) = *self.reached.described.types.entry_at(self.reached.described.filled);
            self.reached.described.filled += 1;
            self.module.debug.types[id].shape = match subject {
                Subject::Type(ty) => self.shape(ty),
                Subject::Instance(structure) => self.instance_shape(structure),
                Subject::Elements(element) => Shape::Pointer(Some(self.described_part(element))),
            };
        }
    }

    fn described(&mut self, ty: TypeId) -> TypeRef {
        match self.program.structure(ty) {
            Some(structure) if abi::scalar_type(self.program, ty).is_none() => {
                self.mention(Subject::Instance(structure))
            }
            _ => self.mention(Subject::Type(ty)),
        }
    }

    fn described_part(&mut self, ty: TypeId) -> TypeRef {
        match self.program.kind(ty) {
            TypeKind::DynamicArray(element) => self.mention(Subject::Elements(element)),
            _ => self.described(ty),
        }
    }

    fn mention(&mut self, subject: Subject) -> TypeRef {
        let program = self.program;
        let (name, size) = match subject {
            // The name of a class stands for its instances, as it does for fpc.
            Subject::Type(ty) if program.is_class(ty) => ("", POINTER_SIZE),
            Subject::Elements(_) => ("", POINTER_SIZE),
            Subject::Type(ty) => (self.type_name(ty), program.size(ty)),
            Subject::Instance(id) => (self.type_name(program.structures[id].ty), program.structures[id].instance_size),
        };
        let debug = &mut self.module.debug;
        *self.reached.described.types.get_or_insert_with(subject, || debug.add_type(name, size, Shape::Opaque))
    }

    fn shape(&mut self, ty: TypeId) -> Shape {
        let program = self.program;
        match program.kind(ty) {
            TypeKind::Ordinal(ordinal) => self.ordinal_shape(ty, ordinal),
            TypeKind::Real(RealKind::Comp | RealKind::Currency) => Shape::Scalar(Encoding::Signed),
            TypeKind::Real(_) => Shape::Scalar(Encoding::Float),
            TypeKind::Pointer(TypeId::UNTYPED) | TypeKind::ClassReference(_) => Shape::Pointer(None),
            TypeKind::Pointer(target) => Shape::Pointer(Some(self.described_part(target))),
            TypeKind::String(StringKind::Short { capacity }) => self.short_string_shape(capacity),
            TypeKind::String(StringKind::Open) => self.short_string_shape(u8::MAX),
            TypeKind::String(StringKind::Ansi { .. }) => Shape::Pointer(Some(self.described(TypeId::CHAR))),
            TypeKind::String(_) => Shape::Pointer(Some(self.described(TypeId::WIDE_CHAR))),
            // On a big-endian target, debuggers count bits from the other end.
            TypeKind::Set { element, base } if !program.big_endian => {
                let last = program.bounds(element).map_or(0, |bounds| bounds.1.min(255) as i64);
                let range = Shape::Range(self.described(element), base.into(), last);
                Shape::Set(self.module.debug.add_type("", program.size(element), range))
            }
            TypeKind::Array { index, element, packed_bits: 0 } => {
                let (first, last) = program.bounds(index).unwrap_or((0, 0));
                Shape::Array { element: self.described_part(element), first: first as i64, last: last as i64 }
            }
            TypeKind::DynamicArray(element) => {
                Shape::Sequence { element: self.described_part(element), last: LastIndex::BeforeElements }
            }
            TypeKind::OpenArray { element, .. } => {
                Shape::Sequence { element: self.described_part(element), last: LastIndex::AfterAddress }
            }
            TypeKind::Structure(class) if program.is_class(ty) => {
                Shape::Pointer(Some(self.mention(Subject::Instance(class))))
            }
            TypeKind::Structure(_) => Shape::Pointer(None),
            TypeKind::Procedure(_, ProcedureKind::Plain) => Shape::CodePointer,
            TypeKind::Procedure(..) => {
                let code = self.module.debug.add_type("", POINTER_SIZE, Shape::CodePointer);
                record([("Code", code, 0), ("Data", self.described(TypeId::POINTER), POINTER_SIZE)])
            }
            TypeKind::Set { .. } | TypeKind::Array { .. } => {
                Shape::Array { element: self.described(TypeId::BYTE), first: 0, last: program.size(ty) as i64 - 1 }
            }
            TypeKind::Variant { .. } => self.system_record("TVarData"),
            TypeKind::File(FileKind::Text) => self.system_record("TextRec"),
            TypeKind::File(_) => self.system_record("FileRec"),
            _ => Shape::Opaque,
        }
    }

    fn ordinal_shape(&self, ty: TypeId, ordinal: Ordinal) -> Shape {
        let program = self.program;
        Shape::Scalar(match ordinal.class {
            OrdinalClass::Boolean => Encoding::Boolean,
            OrdinalClass::Char => Encoding::Character,
            OrdinalClass::WideChar => Encoding::Unicode,
            OrdinalClass::Enum(_) => {
                let members = program.enum_members(ty).into_iter();
                return Shape::Enumeration(members.map(|(name, value)| (program.text(name), value as i64)).collect());
            }
            _ if ordinal.low < 0 => Encoding::Signed,
            _ => Encoding::Unsigned,
        })
    }

    /// gdb prints a record with these two fields as a string.
    fn short_string_shape(&mut self, capacity: u8) -> Shape {
        let characters = Shape::Array { element: self.described(TypeId::CHAR), first: 1, last: capacity.into() };
        let characters = self.module.debug.add_type("", capacity.into(), characters);
        record([("length", self.described(TypeId::BYTE), 0), ("st", characters, 1)])
    }

    fn system_record(&mut self, name: &str) -> Shape {
        let Meaning::Type(ty) = self.in_system(name) else { return Shape::Opaque };
        self.program.structure(ty).map_or(Shape::Opaque, |structure| self.instance_shape(structure))
    }

    fn instance_shape(&mut self, structure: StructureId) -> Shape {
        let program = self.program;
        let structure = &program.structures[structure];
        let mut members = Vec::new();
        for &field in &structure.fields {
            let Field { name, ty, offset, bits, .. } = program.fields[field];
            if bits.is_none() || !program.big_endian {
                let bits = bits.map(|bits| (bits.first, bits.width));
                members.push(Member {
                    name: program.text(name).to_string(),
                    ty: self.described_part(ty),
                    offset,
                    bits,
                });
            }
        }
        Shape::Record { parent: structure.parent.map(|parent| self.mention(Subject::Instance(parent))), members }
    }
}

fn record(fields: [(&str, TypeRef, u64); 2]) -> Shape {
    let member = |(name, ty, offset): (&str, TypeRef, u64)| Member { name: name.to_string(), ty, offset, bits: None };
    Shape::Record { parent: None, members: fields.into_iter().map(member).collect() }
}
