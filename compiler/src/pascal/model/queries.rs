//! Questions about a program's types and declarations.

use super::*;

impl Program {
    pub fn text(&self, name: Name) -> &'static str {
        self.names.text(name)
    }

    pub fn kind(&self, ty: TypeId) -> TypeKind {
        self.types[ty].kind
    }

    pub fn size(&self, ty: TypeId) -> u64 {
        self.types[ty].size
    }

    pub fn alignment(&self, variable: VariableId) -> u32 {
        self.types[self.variables[variable].ty].align.max(self.least_alignments.get(&variable).copied().unwrap_or(1))
    }

    pub fn type_of(&self, expr: ExprId) -> TypeId {
        self.exprs[expr].ty
    }

    pub fn signature(&self, routine: RoutineId) -> &Signature {
        &self.signatures[self.routines[routine].signature]
    }

    pub fn ordinal(&self, ty: TypeId) -> Option<Ordinal> {
        match self.kind(ty) {
            TypeKind::Ordinal(ordinal) => Some(ordinal),
            _ => None,
        }
    }

    pub fn ordinal_class(&self, ty: TypeId) -> Option<OrdinalClass> {
        self.ordinal(ty).map(|ordinal| ordinal.class)
    }

    pub fn is_signed(&self, ty: TypeId) -> bool {
        self.ordinal(ty).is_some_and(|ordinal| ordinal.low < 0)
    }

    pub fn is_integer(&self, ty: TypeId) -> bool {
        self.ordinal_class(ty) == Some(OrdinalClass::Integer)
    }

    pub fn is_boolean(&self, ty: TypeId) -> bool {
        matches!(self.ordinal_class(ty), Some(OrdinalClass::Boolean | OrdinalClass::CBoolean))
    }

    pub fn is_char(&self, ty: TypeId) -> bool {
        self.ordinal_class(ty) == Some(OrdinalClass::Char)
    }

    pub fn is_wide_char(&self, ty: TypeId) -> bool {
        self.ordinal_class(ty) == Some(OrdinalClass::WideChar)
    }

    pub fn is_enum(&self, ty: TypeId) -> bool {
        matches!(self.ordinal_class(ty), Some(OrdinalClass::Enum(_)))
    }

    pub fn real(&self, ty: TypeId) -> Option<RealKind> {
        match self.kind(ty) {
            TypeKind::Real(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn string(&self, ty: TypeId) -> Option<StringKind> {
        match self.kind(ty) {
            TypeKind::String(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self.kind(ty) {
            TypeKind::Pointer(target) => Some(target),
            _ => None,
        }
    }

    /// Of a static, dynamic or open array.
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        match self.kind(ty) {
            TypeKind::Array { element, .. } | TypeKind::DynamicArray(element) | TypeKind::OpenArray { element, .. } => {
                Some(element)
            }
            _ => None,
        }
    }

    /// The lowest and highest values of an ordinal type, or indices of a static array.
    pub fn bounds(&self, ty: TypeId) -> Option<(i128, i128)> {
        match self.kind(ty) {
            TypeKind::Ordinal(ordinal) => Some((ordinal.low, ordinal.high)),
            TypeKind::Array { index, .. } => self.bounds(index),
            _ => None,
        }
    }

    pub fn structure(&self, ty: TypeId) -> Option<StructureId> {
        match self.kind(ty) {
            TypeKind::Structure(structure) => Some(structure),
            _ => None,
        }
    }

    pub fn structure_kind(&self, ty: TypeId) -> Option<StructureKind> {
        self.structure(ty).map(|structure| self.structures[structure].kind)
    }

    pub fn is_class(&self, ty: TypeId) -> bool {
        self.structure_kind(ty) == Some(StructureKind::Class)
    }

    pub fn is_interface(&self, ty: TypeId) -> bool {
        matches!(self.structure_kind(ty), Some(StructureKind::Interface { .. }))
    }

    /// The structure itself, then its parent, and so on.
    pub fn ancestors(&self, structure: StructureId) -> impl Iterator<Item = StructureId> {
        std::iter::successors(Some(structure), |&child| self.structures[child].parent)
    }

    pub fn inherits(&self, child: StructureId, ancestor: StructureId) -> bool {
        self.ancestors(child).any(|structure| structure == ancestor)
    }

    /// How the class, or its nearest ancestor that does, implements exactly this interface.
    pub fn implementation(&self, class: StructureId, interface: StructureId) -> Option<&Implementation> {
        self.ancestors(class).find_map(|ancestor| {
            self.structures[ancestor].interfaces.iter().find(|implementation| implementation.interface == interface)
        })
    }

    /// The enumeration that `ty` is, or is a copy or a subrange of.
    pub fn whole_enum(&self, ty: TypeId) -> Option<TypeId> {
        let Some(OrdinalClass::Enum(scope)) = self.ordinal_class(ty) else { return None };
        match self.scopes[scope].symbols.values().next()?.meaning {
            Meaning::Expression(member) => Some(self.exprs[member].ty),
            _ => None,
        }
    }

    /// The names and values of the whole enumeration that `ty` is, or is a subrange of.
    pub fn enum_members(&self, ty: TypeId) -> Vec<(Name, i128)> {
        let Some(OrdinalClass::Enum(scope)) = self.ordinal_class(ty) else { return Vec::new() };
        let member = |symbol: &Symbol| match symbol.meaning {
            Meaning::Expression(value) => Some((symbol.spelling, self.integer(value)?)),
            _ => None,
        };
        self.scopes[scope].symbols.values().filter_map(member).collect()
    }

    pub fn constant(&self, expr: ExprId) -> Option<&Constant> {
        match &self.exprs[expr].kind {
            ExprKind::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn integer(&self, expr: ExprId) -> Option<i128> {
        match self.constant(expr) {
            Some(&Constant::Integer(value)) => Some(value),
            _ => None,
        }
    }

    pub fn overloads(&self, first: RoutineId) -> impl Iterator<Item = RoutineId> {
        std::iter::successors(Some(first), |&routine| self.routines[routine].next_overload)
    }

    /// Finds a lower-case name in one scope, whatever its visibility.
    pub fn find(&self, scope: ScopeId, name: &str) -> Option<Meaning> {
        Some(self.scopes[scope].symbols.get(&self.names.find(name)?)?.meaning)
    }

    /// Finds a lower-case name in either section of System.
    pub fn find_in_system(&self, name: &str) -> Option<Meaning> {
        self.find(self.units[UnitId::SYSTEM].scope, name)
    }
}

impl UnitId {
    pub const SYSTEM: UnitId = UnitId(0);
}
