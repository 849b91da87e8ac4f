//! Which types are equal, which values convert implicitly to which types, and how fpc ranks each conversion.

use super::type_names::TextForm;
use super::*;

/// Types can contain themselves through pointers.
const MAX_COMPARISON_DEPTH: u32 = 16;

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Rank {
    Exact,
    Equal,
    /// From 1 to 9.
    Convert(u8),
    Operator,
}

impl Rank {
    pub const UNTYPED: Rank = Rank::Convert(8);
    pub const VARIANT: Rank = Rank::Convert(9);
    pub const COUNT: usize = 12;

    pub fn index(self) -> usize {
        match self {
            Rank::Exact => 0,
            Rank::Equal => 1,
            Rank::Convert(level) => 1 + usize::from(level),
            Rank::Operator => Rank::COUNT - 1,
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Fit {
    pub rank: Rank,
    /// Breaks ties: how far apart two ranges, precisions or classes are.
    pub distance: u128,
}

impl Fit {
    pub fn of(rank: Rank) -> Fit {
        Fit { rank, distance: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub fit: Fit,
    pub step: Step,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Apply(Conversion),
    /// `nil` to something larger than a pointer.
    Zero,
    /// From `[...]`.
    Brackets,
    /// From a character array to a pointer to its first element.
    Decay,
    Identifier,
    /// Between a dynamic array and a variant.
    VariantArray,
    /// Call the procedural value, and convert its result.
    Call,
    Operator(RoutineId),
    /// Between a variant and a dynamic array, or from a Variant to an OleVariant.
    Variant,
    /// Convert to this type first.
    Via(TypeId),
}

fn plan(rank: Rank, step: Step) -> Option<Plan> {
    Some(Plan { fit: Fit::of(rank), step })
}

fn level(level: u8, conversion: Conversion) -> Option<Plan> {
    plan(if level == 0 { Rank::Equal } else { Rank::Convert(level) }, Step::Apply(conversion))
}

fn near(rank: Rank, distance: u128, conversion: Conversion) -> Option<Plan> {
    Some(Plan { fit: Fit { rank, distance }, step: Step::Apply(conversion) })
}

impl Checker<'_> {
    /// Whether a variable of one type can stand for a variable of the other.
    pub fn equal_types(&self, first: TypeId, second: TypeId) -> bool {
        self.equal_within(first, second, MAX_COMPARISON_DEPTH)
    }

    /// As `equal_types`, for what an array holds, a pointer points to or a property stores.
    pub fn equal_contents(&self, first: TypeId, second: TypeId) -> bool {
        self.is_raw_and_ansi(first, second) || self.equal_types(first, second)
    }

    fn is_raw_and_ansi(&self, first: TypeId, second: TypeId) -> bool {
        match (self.program.string(first), self.program.string(second)) {
            (Some(StringKind::Ansi { code_page }), Some(StringKind::Ansi { code_page: other })) => {
                code_page == NO_CODE_PAGE || other == NO_CODE_PAGE
            }
            _ => false,
        }
    }

    fn equal_within(&self, first: TypeId, second: TypeId, depth: u32) -> bool {
        if first == second || depth == 0 {
            return true;
        }
        let equal = |first, second| self.equal_within(first, second, depth - 1);
        let holds_equal = |first, second| self.is_raw_and_ansi(first, second) || equal(first, second);
        let same_size = self.program.size(first) == self.program.size(second);
        match (self.kind(first), self.kind(second)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => first == TypeId::ERROR || second == TypeId::ERROR,
            _ if self.program.types[first].relocatable != self.program.types[second].relocatable => false,
            (TypeKind::Pointer(first), TypeKind::Pointer(second))
            | (TypeKind::ClassReference(first), TypeKind::ClassReference(second))
            | (TypeKind::DynamicArray(first), TypeKind::DynamicArray(second))
            | (TypeKind::File(FileKind::Typed(first)), TypeKind::File(FileKind::Typed(second))) => {
                holds_equal(first, second)
            }
            (TypeKind::Set { element, base }, TypeKind::Set { element: other, base: other_base }) => {
                same_size
                    && base == other_base
                    && self.program.ordinal_class(element) == self.program.ordinal_class(other)
            }
            (
                TypeKind::Array { element, packed_bits, .. },
                TypeKind::Array { element: other, packed_bits: other_bits, .. },
            ) => {
                packed_bits == other_bits
                    && self.program.bounds(first) == self.program.bounds(second)
                    && holds_equal(element, other)
            }
            (
                TypeKind::OpenArray { element, of_const },
                TypeKind::OpenArray { element: other, of_const: other_of_const },
            ) => of_const == other_of_const && equal(element, other),
            (TypeKind::Procedure(signature, kind), TypeKind::Procedure(other, other_kind)) => {
                let (signature, other) = (&self.program.signatures[signature], &self.program.signatures[other]);
                kind == other_kind
                    && signature.convention == other.convention
                    && equal(signature.result, other.result)
                    && signature.parameters.len() == other.parameters.len()
                    && signature
                        .parameters
                        .iter()
                        .zip(&other.parameters)
                        .all(|(a, b)| a.mode == b.mode && equal(a.ty, b.ty))
            }
            (
                TypeKind::String(StringKind::Unicode | StringKind::Wide),
                TypeKind::String(StringKind::Unicode | StringKind::Wide),
            ) => true,
            (first, second) => first == second && same_size,
        }
    }

    /// Whether overloading could not tell the types apart. A `type` copy differs from its original here.
    pub fn same_for_overloading(&self, first: TypeId, second: TypeId) -> bool {
        let is_distinct = |ty: TypeId| {
            self.program.types[ty].copy_of.is_some() || matches!(ty, TypeId::WIDE_STRING | TypeId::UNICODE_STRING)
        };
        match (self.kind(first), self.kind(second)) {
            _ if first == second => true,
            _ if !self.equal_types(first, second) || is_distinct(first) || is_distinct(second) => false,
            (TypeKind::DynamicArray(_), _) => !self.is_delphi(),
            (TypeKind::Set { element, .. }, TypeKind::Set { element: other, .. }) => {
                self.program.bounds(element) == self.program.bounds(other)
            }
            (TypeKind::OpenArray { element, .. }, TypeKind::OpenArray { element: other, .. }) => {
                self.same_for_overloading(element, other)
            }
            _ => true,
        }
    }

    pub fn same_parameters(&self, first: &Signature, second: &Signature) -> bool {
        let is_reference = |mode: Passing| matches!(mode, Passing::Var | Passing::Out);
        let same = |(first, second): (&Parameter, &Parameter)| {
            self.same_for_overloading(first.ty, second.ty) && is_reference(first.mode) == is_reference(second.mode)
        };
        first.parameters.len() == second.parameters.len() && first.parameters.iter().zip(&second.parameters).all(same)
    }

    /// Whether a routine of the first signature can be called through the second.
    pub fn signature_fits(&self, actual: SignatureId, wanted: SignatureId) -> bool {
        let (actual, wanted) = (&self.program.signatures[actual], &self.program.signatures[wanted]);
        let fits = |first: TypeId, second: TypeId| {
            self.equal_types(first, second) || self.is_error(first) || self.is_error(second)
        };
        actual.convention == wanted.convention
            && fits(actual.result, wanted.result)
            && actual.parameters.len() == wanted.parameters.len()
            && actual
                .parameters
                .iter()
                .zip(&wanted.parameters)
                .all(|(first, second)| first.mode == second.mode && fits(first.ty, second.ty))
    }

    /// How many generations a structure is below another.
    pub fn class_distance(&self, child: TypeId, ancestor: TypeId) -> Option<usize> {
        let ancestor = self.program.structure(ancestor)?;
        self.program.ancestors(self.program.structure(child)?).position(|structure| structure == ancestor)
    }

    /// Whether the name of an interface can be given where a `ty` is wanted, to mean its identifier.
    pub fn takes_identifier_of(&self, interface: TypeId, ty: TypeId) -> bool {
        if self.program.types[interface].managed { self.is_guid(ty) } else { self.program.string(ty).is_some() }
    }

    /// How a value converts implicitly, if it does.
    pub fn plan(&mut self, value: ExprId, to: TypeId) -> Option<Plan> {
        if let Some(plan) = self.builtin_plan(value, to) {
            return Some(plan);
        }
        if let Some(result) = self.implicit_call_result(value).filter(|&result| result != self.type_of(value)) {
            let stand_in = self.expr(ExprKind::Error, result, Span::NONE);
            let fit = self.builtin_plan(stand_in, to)?.fit;
            return Some(Plan {
                fit: Fit { rank: Rank::Convert(fit.rank.index() as u8 / 2 + 1), ..fit },
                step: Step::Call,
            });
        }
        self.operator_plan(value, to)
    }

    pub fn builtin_plan(&mut self, value: ExprId, to: TypeId) -> Option<Plan> {
        use Conversion::Reinterpret;
        let from = self.type_of(value);
        if from == to {
            return plan(Rank::Exact, Step::Apply(Reinterpret));
        }
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => level(0, Reinterpret),
            (TypeKind::Ordinal(old), TypeKind::Ordinal(new)) => ordinal_plan(old, new),
            (TypeKind::Ordinal(Ordinal { class: OrdinalClass::Integer, .. }), TypeKind::Real(kind)) => {
                level(if kind == RealKind::Single { 3 } else { 4 }, Conversion::Real)
            }
            (TypeKind::Real(old), TypeKind::Real(new)) => real_plan(old, new),
            (TypeKind::Literal(LiteralKind::Brackets), _) => self.brackets_plan(value, to),
            (
                TypeKind::Literal(LiteralKind::Nil),
                TypeKind::Procedure(_, ProcedureKind::Method | ProcedureKind::Nested),
            ) => plan(Rank::Convert(1), Step::Zero),
            (TypeKind::Literal(LiteralKind::Nil), TypeKind::OpenArray { element, .. }) => {
                plan(Rank::Convert(3), Step::Via(element)).filter(|_| element == TypeId::POINTER)
            }
            (TypeKind::Literal(LiteralKind::Nil), _) if self.is_address(to) => level(
                u8::from(to != TypeId::POINTER) + u8::from(self.text_form(to) == Some((TextForm::Pointer, true))),
                Reinterpret,
            ),
            (
                TypeKind::String(StringKind::Wide | StringKind::Unicode),
                TypeKind::String(StringKind::Wide | StringKind::Unicode),
            ) => level(0, Reinterpret),
            _ if self.equal_types(from, to) => level(0, Reinterpret),
            (_, TypeKind::OpenArray { element, .. }) => match self.text_form(from) {
                Some((TextForm::Literal, _)) if self.program.is_char(element) || self.program.is_wide_char(element) => {
                    level(1, Conversion::OpenArray)
                }
                // System passes text around this way, to spare copies.
                Some((TextForm::String(_), false))
                    if self.program.is_char(element) && self.cx.unit == UnitId::SYSTEM =>
                {
                    level(7, Conversion::OpenArray)
                }

                _ => plan(self.open_array_rank(from, element)?, Step::Apply(Conversion::OpenArray)),
            },
            (TypeKind::Set { element, .. }, TypeKind::Set { element: other, .. }) => {
                level(1, Conversion::Set).filter(|_| {
                    element == TypeId::VOID || self.program.ordinal_class(element) == self.program.ordinal_class(other)
                })
            }
            (TypeKind::Array { element, packed_bits: 0, .. }, TypeKind::DynamicArray(other)) => {
                level(2, Conversion::DynamicArray).filter(|_| !self.is_delphi() && self.equal_contents(element, other))
            }
            (TypeKind::DynamicArray(element), TypeKind::DynamicArray(other))
                if self.is_error(element) || self.is_error(other) =>
            {
                level(0, Reinterpret)
            }
            (TypeKind::Variant { ole: false }, TypeKind::Variant { ole: true }) => {
                plan(Rank::Convert(1), Step::Variant)
            }
            (TypeKind::Variant { .. }, TypeKind::Variant { .. }) => level(1, Reinterpret),
            (TypeKind::Procedure(actual, kind), TypeKind::Procedure(wanted, other)) => {
                level(0, Reinterpret).filter(|_| kind == other && self.signature_fits(actual, wanted))
            }
            (TypeKind::Structure(_), TypeKind::Structure(_)) => self.structure_plan(from, to),
            _ => self.text_plan(value, to).or_else(|| self.pointer_plan(value, to)),
        }
    }

    pub fn open_array_rank(&self, from: TypeId, element: TypeId) -> Option<Rank> {
        let fits =
            |other: TypeId| self.equal_contents(other, element) || self.is_error(other) || self.is_error(element);
        match self.kind(from) {
            TypeKind::Array { element: other, packed_bits: 0, .. } | TypeKind::OpenArray { element: other, .. }
                if fits(other) =>
            {
                Some(Rank::Equal)
            }
            TypeKind::DynamicArray(other) if fits(other) => Some(Rank::Convert(1)),
            _ => fits(from).then_some(Rank::Convert(3)),
        }
    }

    fn brackets_plan(&mut self, value: ExprId, to: TypeId) -> Option<Plan> {
        let items = self.bracket_items(value);
        let (element, penalty) = match self.kind(to) {
            TypeKind::Set { element, .. } => {
                let class = self.program.ordinal_class(element);
                let fits = |item: ExprId| {
                    let is_character = self.program.is_wide_char(self.type_of(item))
                        && class == Some(OrdinalClass::Char)
                        && self.program.integer(item).is_some();
                    self.is_wrong(item) || self.program.ordinal_class(self.type_of(item)) == class || is_character
                };
                let all_fit = items.iter().all(|&(first, last)| fits(first) && last.is_none_or(fits));
                let is_exact = class != Some(OrdinalClass::Integer) && !items.is_empty();
                return plan(if is_exact { Rank::Equal } else { Rank::Convert(1) }, Step::Brackets).filter(|_| all_fit);
            }
            _ if items.iter().any(|item| item.1.is_some()) => return None,
            TypeKind::OpenArray { of_const: true, .. } => return plan(Rank::Equal, Step::Brackets),
            TypeKind::OpenArray { element, .. } => (element, 1),
            TypeKind::DynamicArray(element) => (element, 2),
            _ => return None,
        };
        let mut worst = Fit::of(Rank::Exact);
        for (position, &(item, _)) in items.iter().enumerate() {
            let operand = self.bracket_operand(item, element);
            let fit = self.operand_fit(&operand, element)?;
            // Only the first element counts, or the widest of a list of integers.
            if position > 0 && ![items[0].0, item].iter().all(|&it| self.program.is_integer(self.type_of(it))) {
                continue;
            }
            worst = Fit {
                rank: if fit.rank > worst.rank { fit.rank } else { worst.rank },
                distance: worst.distance.max(fit.distance),
            };
        }
        if matches!(self.kind(to), TypeKind::OpenArray { .. }) && self.is_instance_pointer(element) && !items.is_empty()
        {
            return Some(Plan { fit: worst, step: Step::Brackets });
        }
        // Any other array fits less well than its elements, and widening a number counts as converting it.
        let level = match worst.rank {
            Rank::Exact | Rank::Equal => u8::from(worst.distance > 0),
            Rank::Convert(level) => level.min(7),
            Rank::Operator => 7,
        };
        Some(Plan { fit: Fit { rank: Rank::Convert(level + penalty), ..worst }, step: Step::Brackets })
    }

    /// An item of brackets, as an operand for an element of type `ty`.
    pub fn bracket_operand(&self, item: ExprId, ty: TypeId) -> Operand {
        match self.bracketed_routines.get(&item) {
            Some(callee)
                if self.routine_for(callee, ty).is_some()
                    && (callee.is_addressed || self.has(Flag::ClassicProcedures)) =>
            {
                Operand::Routines(callee.clone())
            }
            _ => Operand::Value(item),
        }
    }

    pub fn bracket_items(&self, brackets: ExprId) -> Vec<BracketItem> {
        match &self.program.exprs[brackets].kind {
            ExprKind::SetOf(items) => items.clone(),
            _ => Vec::new(),
        }
    }

    fn structure_plan(&self, from: TypeId, to: TypeId) -> Option<Plan> {
        if let Some(distance) = self.class_distance(from, to) {
            return near(Rank::Convert(1), distance as u128, Conversion::Reinterpret);
        }
        let (old, new) = (self.program.structure(from)?, self.program.structure(to)?);
        if self.program.implementation(old, new).is_some() {
            level(2, Conversion::Interface)
        } else if self.program.is_interface(from) && self.is_guid(to) {
            plan(Rank::Convert(1), Step::Identifier)
        } else {
            let is_vague = |ty: TypeId| self.generics.template_types.contains(&ty) && self.cx.place.is_template;
            level(1, Conversion::Reinterpret)
                .filter(|_| is_vague(from) && (is_vague(to) || self.orphans.contains(&old)))
        }
    }

    fn pointer_plan(&self, value: ExprId, to: TypeId) -> Option<Plan> {
        use Conversion::Reinterpret;
        let from = self.type_of(value);
        let is_untyped = |ty: TypeId| self.program.pointee(ty) == Some(TypeId::UNTYPED);
        let related = |old: TypeId, new: TypeId| {
            if self.is_error(old) || self.is_error(new) { Some(0) } else { self.class_distance(old, new) }
        };
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Pointer(_), _) if is_untyped(to) => {
                level(self.text_form(from).map_or(1, |form| 2 + u8::from(form.1)), Reinterpret)
            }
            (_, TypeKind::Pointer(_)) if is_untyped(from) => {
                level(1 + u8::from(self.program.pointee(to) == Some(TypeId::WIDE_CHAR)), Reinterpret)
            }
            (TypeKind::Pointer(old), TypeKind::Pointer(new))
                if self.program.types[from].relocatable != self.program.types[to].relocatable =>
            {
                level(1, Reinterpret)
                    .filter(|_| self.program.types[to].relocatable && self.equal_within(old, new, MAX_COMPARISON_DEPTH))
            }
            (TypeKind::Pointer(old), TypeKind::Pointer(new))
            | (TypeKind::ClassReference(old), TypeKind::ClassReference(new)) => {
                near(Rank::Convert(1), related(old, new)? as u128, Reinterpret)
            }
            (
                TypeKind::Array { element, packed_bits: 0, .. } | TypeKind::OpenArray { element, .. },
                TypeKind::Pointer(target),
            ) => {
                let starts_at_zero = self.program.bounds(from).is_none_or(|bounds| bounds.0 == 0);
                let fits = self.equal_types(element, target) && self.has(Flag::ExtendedSyntax);
                plan(Rank::Convert(1), Step::Decay).filter(|_| starts_at_zero && fits)
            }
            (TypeKind::Ordinal(_), TypeKind::Pointer(_)) if self.is_delphi() && self.program.is_integer(from) => {
                level(5, Conversion::Ordinal).filter(|_| self.program.integer(value) == Some(0))
            }
            (TypeKind::Procedure(..), _)
                if is_untyped(to) && matches!(self.program.exprs[value].kind, ExprKind::Routine { .. }) =>
            {
                level(1, Reinterpret)
            }
            (TypeKind::Procedure(..), _) if self.implicit_call_result(value).is_some() => None,
            (TypeKind::DynamicArray(_), _) if is_untyped(to) && self.is_delphi() => level(0, Reinterpret),
            _ if is_untyped(to) && self.is_address(from) => level(2, Reinterpret),
            (_, TypeKind::Procedure(_, ProcedureKind::Plain))
                if is_untyped(from) && self.has(Flag::PointerToProcedure) =>
            {
                level(1, Reinterpret)
            }
            (_, TypeKind::DynamicArray(_)) if is_untyped(from) => {
                level(if self.is_delphi() { 2 } else { 5 }, Reinterpret)
            }
            _ if is_untyped(from)
                && self.is_delphi()
                && (self.is_instance_pointer(to) || matches!(self.kind(to), TypeKind::ClassReference(_))) =>
            {
                level(2, Reinterpret)
            }
            _ => None,
        }
    }

    fn text_plan(&self, value: ExprId, to: TypeId) -> Option<Plan> {
        let from = self.type_of(value);
        let ((form, is_wide), (new_form, to_wide)) = (self.text_form(from)?, self.text_form(to)?);
        let is_constant = self.program.constant(value).is_some();
        let rank = match (form, new_form) {
            (_, TextForm::String(kind)) => self.string_level(form, is_wide, kind, from)?,
            (TextForm::Literal | TextForm::String(_) | TextForm::Character, TextForm::Array) => {
                1 + u8::from(form != TextForm::Literal || is_wide)
            }
            (TextForm::Pointer, TextForm::Array) if is_wide == to_wide && self.has(Flag::PCharToString) => {
                return plan(
                    Rank::Convert(1),
                    Step::Via(if is_wide { TypeId::UNICODE_STRING } else { TypeId::ANSI_STRING }),
                );
            }
            (TextForm::Literal, TextForm::Character) if to_wide && self.wide_units(value).len() == 1 => 1,
            (TextForm::Character, TextForm::Pointer) if is_constant => {
                1 + u8::from(to_wide != (self.default_string() == TypeId::UNICODE_STRING)) * (1 + u8::from(is_wide))
            }
            (TextForm::Literal | TextForm::String(_), TextForm::Pointer) if is_constant => {
                2 + u8::from(to_wide != (is_wide || self.default_string() == TypeId::UNICODE_STRING))
            }
            _ => return None,
        };
        level(rank, Conversion::Text)
    }

    fn string_level(&self, form: TextForm, is_wide: bool, to: StringKind, from: TypeId) -> Option<u8> {
        let prefers_long = self.has(Flag::LongStrings);
        // The levels for a short, ansi, unicode and wide string.
        let levels = match form {
            TextForm::Pointer | TextForm::Array if is_wide => [4, 4, 1, 2],
            TextForm::Literal if is_wide => [4, 3, 0, 1],
            TextForm::String(_) if is_wide => [4, 3, 1, 2],
            TextForm::Character if is_wide => [5, 4, 1, 2],
            TextForm::Character => [1, 2, 3, 4],
            TextForm::Literal if self.default_string() == TypeId::UNICODE_STRING => [5, 4, 0, 1],
            TextForm::Literal => [u8::from(prefers_long), u8::from(!prefers_long), 4, 5],
            TextForm::Array if (1..=255).contains(&self.program.size(from)) => [1, 2, 3, 4],
            TextForm::Array => [2, 1, 3, 4],
            TextForm::Pointer if !self.has(Flag::PCharToString) => return None,
            TextForm::Pointer => [5, 2, 3, 4],
            TextForm::String(StringKind::Ansi { code_page }) => match to {
                StringKind::Ansi { code_page: NO_CODE_PAGE } => [0; 4],
                StringKind::Ansi { code_page: new } if code_page == NO_CODE_PAGE || new == UTF8_CODE_PAGE => [1; 4],
                StringKind::Ansi { code_page: DEFAULT_CODE_PAGE } => [2; 4],
                _ => [6, 3, 4, 5],
            },
            TextForm::String(_) => match to {
                StringKind::Ansi { code_page: UTF8_CODE_PAGE } => [2; 4],
                StringKind::Ansi { code_page: DEFAULT_CODE_PAGE } => [3; 4],
                _ => [0, 4, 5, 6],
            },
        };
        Some(match to {
            StringKind::Short { .. } | StringKind::Open => levels[0],
            StringKind::Ansi { .. } => levels[1],
            StringKind::Unicode => levels[2],
            StringKind::Wide => levels[3],
        })
    }
}

fn ordinal_plan(old: Ordinal, new: Ordinal) -> Option<Plan> {
    use OrdinalClass::{Boolean, CBoolean, Char, Integer, WideChar};
    let is_within = new.low <= old.low && old.high <= new.high;
    match (old.class, new.class) {
        (Integer, Integer) if is_within => {
            let gap = (old.low - new.low + new.high - old.high) as u128;
            near(Rank::Equal, 2 * gap + u128::from((old.low < 0) != (new.low < 0)), Conversion::Ordinal)
        }
        (Integer, Integer) => level(3, Conversion::Ordinal),
        (Boolean, Boolean) => level(u8::from(old != new), Conversion::Ordinal),
        (Boolean | CBoolean, Boolean | CBoolean) => level(1 + u8::from(old.class != new.class), Conversion::Boolean),
        (Char, Char) | (WideChar, WideChar) if is_within => level(0, Conversion::Ordinal),
        (Char, WideChar) => level(1, Conversion::Text),
        (WideChar, Char) => level(4, Conversion::Text),
        (old_class, new_class) => level(u8::from(old != new), Conversion::Ordinal).filter(|_| old_class == new_class),
    }
}

fn real_plan(old: RealKind, new: RealKind) -> Option<Plan> {
    let precision = |kind: RealKind| (kind as u128).min(2);
    let loss = precision(old).saturating_sub(precision(new));
    match (old < RealKind::Comp, new < RealKind::Comp) {
        _ if old == new => level(0, Conversion::Reinterpret),
        (true, true) => near(Rank::Equal, 16 * loss + precision(new).saturating_sub(precision(old)), Conversion::Real),
        (false, true) => {
            let loses_digits = new == RealKind::Single || (old, new) == (RealKind::Currency, RealKind::Double);
            near(Rank::Convert(1 + u8::from(loses_digits)), loss, Conversion::Real)
        }
        (_, false) => level(1 + u8::from(old == RealKind::Extended), Conversion::Real),
    }
}
