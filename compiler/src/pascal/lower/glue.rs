//! The routines that are generated for each managed type, in place of walking its type information at run time.

use super::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Construct,
    Retain,
    Finalize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Glue {
    /// Takes an address.
    One(Action),
    /// Takes an address and a count.
    Many(Action),
    /// Takes the addresses of the target and the source.
    Assign,
    AssignMany,
    /// Takes a dynamic array.
    ReleaseArray,
}

impl Action {
    pub fn applies_to(self, program: &Program, ty: TypeId) -> bool {
        if self == Action::Construct { managed::has_operators(program, ty) } else { program.types[ty].managed }
    }
}

impl Glue {
    pub fn name(self) -> &'static str {
        match self {
            Glue::One(Action::Construct) | Glue::Many(Action::Construct) => "construct",
            Glue::One(Action::Retain) | Glue::Many(Action::Retain) => "retain",
            Glue::One(Action::Finalize) | Glue::Many(Action::Finalize) => "finalize",
            Glue::Assign | Glue::AssignMany => "assign",
            Glue::ReleaseArray => "release",
        }
    }

    pub fn signature(self) -> ir::Signature {
        let count = match self {
            Glue::One(_) | Glue::ReleaseArray => 1,
            Glue::Many(_) | Glue::Assign => 2,
            Glue::AssignMany => 3,
        };
        ir::Signature { params: vec![Type::PTR; count], results: Vec::new() }
    }
}

/// One type for all those that are managed alike and have the same size.
pub(super) fn canonical(program: &Program, ty: TypeId) -> TypeId {
    match program.kind(ty) {
        TypeKind::String(_) if program.types[ty].managed => TypeId::ANSI_STRING,
        TypeKind::Variant { .. } => TypeId::VARIANT,
        _ => ty,
    }
}

impl Context<'_> {
    pub(super) fn operations_data(&mut self, ty: TypeId) -> ir::Data {
        let program = self.program;
        let mut image = self.image();
        image.integer(8, program.size(ty) as i64);
        let mut routine = |glue: Glue, applies: bool| {
            image.pointer(if applies { self.symbol(Job::Glue(glue, ty)).into() } else { Pointer::NIL });
        };
        for action in [Action::Construct, Action::Retain, Action::Finalize] {
            routine(Glue::Many(action), action.applies_to(program, ty));
        }
        routine(Glue::AssignMany, program.types[ty].managed);
        match program.kind(ty) {
            TypeKind::DynamicArray(element) => image.pointer(self.symbol(Job::Operations(canonical(program, element)))),
            _ => image.pointer(Pointer::NIL),
        }
        image.finish(ir::Storage::Constant, 8)
    }
}

impl Lowerer<'_> {
    /// The address of the type's `TTypeOps`.
    pub(super) fn operations(&mut self, ty: TypeId) -> Value {
        self.symbol_address(Job::Operations(canonical(self.program, ty)))
    }

    pub(super) fn for_each_value(&mut self, action: Action, first: Value, count: Value, ty: TypeId) {
        if action.applies_to(self.program, ty) {
            self.call_job(Job::Glue(Glue::Many(action), canonical(self.program, ty)), &[first, count]);
        }
    }

    pub(super) fn glue(mut self, glue: Glue, ty: TypeId) {
        let params = self.ir.function.params().to_vec();
        match glue {
            Glue::One(action) => self.apply_to_parts(action, params[0], ty),
            Glue::Many(action) => self.repeat_over(params[1], ty, &mut |lowerer, offset| {
                let address = lowerer.ir.binary(BinaryOp::PointerAdd, params[0], offset);
                lowerer.apply(action, Place::at(address), ty);
            }),
            Glue::Assign => self.assign_parts(params[0], params[1], ty),
            Glue::AssignMany => self.repeat_over(params[2], ty, &mut |lowerer, offset| {
                let target = lowerer.ir.binary(BinaryOp::PointerAdd, params[0], offset);
                let source = lowerer.ir.binary(BinaryOp::PointerAdd, params[1], offset);
                lowerer.copy_value(Place::at(target), Place::at(source), ty);
            }),
            Glue::ReleaseArray => {
                let operations = self.element_operations(ty);
                self.system("RtlReleaseArray", &[params[0], operations]);
            }
        }
        self.finish_with(&[]);
    }

    /// Runs `body` with the offset of each of `count` values.
    fn repeat_over(&mut self, count: Value, ty: TypeId, body: &mut dyn FnMut(&mut Self, Value)) {
        let (test, zero) = (self.ir.block_with_params(&[Type::I64]), self.int(0));
        self.ir.jump_with(test, &[zero]);
        self.ir.switch_to(test);
        let index = self.ir.block_params(test)[0];
        let goes_on = self.ir.compare(Cond::SignedLt, index, count);
        let done = self.skip_unless(goes_on);
        let offset = self.ir.binary_constant(BinaryOp::Mul, index, self.program.size(ty) as i64);
        body(self, offset);
        let next = self.ir.binary_constant(BinaryOp::Add, index, 1);
        self.ir.jump_with(test, &[next]);
        self.ir.switch_to(done);
    }

    fn element_count(&mut self, array: TypeId) -> Value {
        self.int(self.program.bounds(array).map_or(0, |(low, high)| (high - low + 1) as i64))
    }

    fn apply_to_parts(&mut self, action: Action, address: Value, ty: TypeId) {
        let program = self.program;
        match program.kind(ty) {
            TypeKind::Array { element, .. } => {
                let count = self.element_count(ty);
                self.for_each_value(action, address, count, element);
            }
            TypeKind::Structure(structure) => {
                let operator = |which: Management| program.structures[structure].management[which as usize];
                let (before, after) = match action {
                    Action::Construct => (None, operator(Management::Initialize)),
                    Action::Retain => (None, operator(Management::AddRef)),
                    Action::Finalize => (operator(Management::Finalize), None),
                };
                if let Some(operator) = before {
                    self.call_routine(operator, &[address]);
                }
                for field in managed::managed_fields(program, structure) {
                    self.apply(action, Place::at(address).plus(field.offset as i64), field.ty);
                }
                if let Some(operator) = after {
                    self.call_routine(operator, &[address]);
                }
            }
            _ => self.system(if action == Action::Retain { "RtlRetainVariant" } else { "RtlClearVariant" }, &[address]),
        }
    }

    fn assign_parts(&mut self, target: Value, source: Value, ty: TypeId) {
        let program = self.program;
        match program.kind(ty) {
            TypeKind::Array { element, .. } => {
                let count = self.element_count(ty);
                self.call_job(Job::Glue(Glue::AssignMany, canonical(program, element)), &[target, source, count]);
            }
            TypeKind::Structure(structure) if managed::has_operators(program, ty) => {
                match program.structures[structure].management[Management::Copy as usize] {
                    Some(operator) => drop(self.call_routine(operator, &[source, target])),
                    None => self.assign_fields(Place::at(target), Place::at(source), structure),
                }
            }
            // The old value goes last, since the source may live inside it.
            _ => {
                let old = Place::at(self.ir.slot(program.size(ty), program.types[ty].align));
                self.copy_bits(old, Place::at(target), ty);
                self.copy_bits(Place::at(target), Place::at(source), ty);
                self.apply_to_parts(Action::Retain, target, ty);
                self.apply_to_parts(Action::Finalize, old.base, ty);
            }
        }
    }

    /// Assigns the managed fields one by one, and copies the bytes between them.
    fn assign_fields(&mut self, target: Place, source: Place, structure: StructureId) {
        let program = self.program;
        let mut fields = managed::managed_fields(program, structure);
        fields.sort_by_key(|field| field.offset);
        let mut done = 0;
        for field in fields {
            self.copy_bytes(target.plus(done as i64), source.plus(done as i64), field.offset - done, 1);
            self.copy_value(target.plus(field.offset as i64), source.plus(field.offset as i64), field.ty);
            done = field.offset + program.size(field.ty);
        }
        let rest = program.size(program.structures[structure].ty) - done;
        self.copy_bytes(target.plus(done as i64), source.plus(done as i64), rest, 1);
    }
}
