//! How values of each type are held, passed and returned.
//!
//! A routine's IR parameters are the address for its result, Self, its own parameters, and the enclosing routine's
//! frame, each where it applies. In that order a plain routine can stand in for a method or a nested routine.

use super::*;

/// A scalar at an offset within a value.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub offset: i64,
    pub ty: Type,
}

pub(super) enum Transfer {
    Pieces(Vec<Piece>),
    /// By address. The callee copies a value parameter.
    Address,
    /// An open array and its highest index, or an open string and its capacity.
    AddressAndBound,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Receiver {
    None,
    Pointer,
    Address,
}

/// The size up to which any aggregate travels in registers.
const SMALL_BYTES: u64 = 16;

/// The IR type of a value that fits one register.
pub(super) fn scalar_type(program: &Program, ty: TypeId) -> Option<Type> {
    match program.kind(ty) {
        TypeKind::Ordinal(_) | TypeKind::Set { .. } => Type::int(program.size(ty)),
        TypeKind::Real(RealKind::Single) => Some(Type::F32),
        TypeKind::Real(RealKind::Double | RealKind::Extended) => Some(Type::F64),
        TypeKind::String(StringKind::Short { .. } | StringKind::Open) => None,
        TypeKind::Real(_)
        | TypeKind::String(_)
        | TypeKind::Pointer(_)
        | TypeKind::DynamicArray(_)
        | TypeKind::ClassReference(_)
        | TypeKind::Literal(LiteralKind::Nil)
        | TypeKind::Procedure(_, ProcedureKind::Plain) => Some(Type::PTR),
        TypeKind::Structure(_) => (program.is_class(ty) || program.is_interface(ty)).then_some(Type::PTR),
        _ => None,
    }
}

/// Covers `size` bytes with the fewest integers.
pub(super) fn chunks(size: u64) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut offset = 0;
    for ty in [Type::I64, Type::I32, Type::I16, Type::I8] {
        while offset + ty.bytes() <= size {
            pieces.push(Piece { offset: offset as i64, ty });
            offset += ty.bytes();
        }
    }
    pieces
}

/// Appends the scalars of a value, unless they are too many or do not follow one another closely.
fn flatten(program: &Program, ty: TypeId, offset: u64, pieces: &mut Vec<Piece>) -> bool {
    if let Some(scalar) = scalar_type(program, ty) {
        let end = pieces.last().map_or(0, |last| last.offset as u64 + last.ty.bytes());
        pieces.push(Piece { offset: offset as i64, ty: scalar });
        return end == offset && pieces.len() <= ir::Signature::MAX_RESULTS;
    }
    match program.kind(ty) {
        TypeKind::Structure(record) if program.structures[record].kind == StructureKind::Record => {
            program.structures[record].fields.iter().all(|&field| {
                let field = &program.fields[field];
                field.bits.is_none() && flatten(program, field.ty, offset + field.offset, pieces)
            })
        }
        TypeKind::Array { element, packed_bits: 0, .. } if program.size(element) > 0 => {
            let size = program.size(element);
            (0..program.size(ty) / size).all(|index| flatten(program, element, offset + index * size, pieces))
        }
        _ => false,
    }
}

fn pieces(program: &Program, ty: TypeId) -> Option<Vec<Piece>> {
    if let Some(ty) = scalar_type(program, ty) {
        return Some(vec![Piece { offset: 0, ty }]);
    }
    let size = program.size(ty);
    let is_plain = matches!(
        program.kind(ty),
        TypeKind::Structure(_) | TypeKind::Array { .. } | TypeKind::Set { .. } | TypeKind::Procedure(..)
    );
    if !is_plain || program.types[ty].managed || program.types[ty].relocatable {
        return None;
    }
    let mut fields = Vec::new();
    if flatten(program, ty, 0, &mut fields) && fields.iter().map(|piece| piece.ty.bytes()).sum::<u64>() == size {
        return Some(fields);
    }
    (size <= SMALL_BYTES).then(|| chunks(size))
}

pub(super) fn parameter_transfer(program: &Program, ty: TypeId, mode: Passing) -> Transfer {
    let by_value = match program.kind(ty) {
        TypeKind::OpenArray { .. } | TypeKind::String(StringKind::Open) => return Transfer::AddressAndBound,
        // As under fpc, a larger `const` parameter sees later writes to its argument.
        TypeKind::Structure(_) | TypeKind::Set { .. } if mode == Passing::Const => program.size(ty) <= SMALL_BYTES,
        TypeKind::Array { .. } => mode == Passing::Value,
        _ => matches!(mode, Passing::Value | Passing::Const),
    };
    if by_value { pieces(program, ty).map_or(Transfer::Address, Transfer::Pieces) } else { Transfer::Address }
}

pub(super) fn result_transfer(program: &Program, ty: TypeId) -> Transfer {
    if ty == TypeId::VOID {
        return Transfer::Pieces(Vec::new());
    }
    pieces(program, ty).map_or(Transfer::Address, Transfer::Pieces)
}

pub(super) fn receiver(program: &Program, routine: RoutineId) -> Receiver {
    let routine = &program.routines[routine];
    let owner = match (routine.kind, routine.owner) {
        (RoutineKind::Plain | RoutineKind::Static, _) | (_, None) => return Receiver::None,
        (RoutineKind::ClassMethod, _) => return Receiver::Pointer,
        (_, Some(owner)) => self_type(program, owner),
    };
    if program.is_class(owner) || program.is_interface(owner) { Receiver::Pointer } else { Receiver::Address }
}

/// The type of Self in the structure's methods.
pub(super) fn self_type(program: &Program, owner: StructureId) -> TypeId {
    match program.structures[owner].kind {
        StructureKind::Helper { extended } => extended,
        _ => program.structures[owner].ty,
    }
}

/// What a routine returns: for a constructor, Self (nil after `Fail`) or whether it succeeded.
pub(super) fn result_type(program: &Program, routine: RoutineId) -> TypeId {
    match (program.routines[routine].kind, program.routines[routine].owner) {
        (RoutineKind::Constructor, Some(_)) if receiver(program, routine) == Receiver::Pointer => TypeId::POINTER,
        (RoutineKind::Constructor, Some(owner)) if program.structures[owner].kind == StructureKind::Object => {
            TypeId::BOOLEAN
        }
        _ => program.signature(routine).result,
    }
}

pub(super) fn result_types(program: &Program, ty: TypeId) -> Vec<Type> {
    match result_transfer(program, ty) {
        Transfer::Pieces(pieces) => pieces.iter().map(|piece| piece.ty).collect(),
        _ => Vec::new(),
    }
}

/// Such a routine returns a result code, and takes the address for its result after its parameters.
pub(super) fn is_safecall(program: &Program, routine: RoutineId) -> bool {
    program.signature(routine).convention == Convention::Safecall
        && !matches!(program.routines[routine].kind, RoutineKind::Constructor | RoutineKind::Destructor)
}

pub(super) fn takes_result_address_first(program: &Program, routine: RoutineId) -> bool {
    !is_safecall(program, routine)
        && matches!(result_transfer(program, result_type(program, routine)), Transfer::Address)
}

pub(super) fn returned_types(program: &Program, routine: RoutineId) -> Vec<Type> {
    if is_safecall(program, routine) { vec![Type::I32] } else { result_types(program, result_type(program, routine)) }
}

pub(super) fn signature(program: &Program, routine: RoutineId) -> ir::Signature {
    let mut params = Vec::new();
    if takes_result_address_first(program, routine) {
        params.push(Type::PTR);
    }
    if receiver(program, routine) != Receiver::None {
        params.push(Type::PTR);
    }
    for parameter in &program.signature(routine).parameters {
        match parameter_transfer(program, parameter.ty, parameter.mode) {
            Transfer::Pieces(pieces) => params.extend(pieces.iter().map(|piece| piece.ty)),
            Transfer::Address => params.push(Type::PTR),
            Transfer::AddressAndBound => params.extend([Type::PTR, Type::I64]),
        }
    }
    if is_safecall(program, routine) && result_type(program, routine) != TypeId::VOID {
        params.push(Type::PTR);
    }
    if program.routines[routine].parent.is_some() {
        params.push(Type::PTR);
    }
    ir::Signature { params, results: returned_types(program, routine) }
}
