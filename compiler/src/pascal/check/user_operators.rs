//! Overloaded operators, implicit and explicit conversions among them. System defines those of variants this way.

use super::compatibility::{Fit, Plan, Rank, Step};
use super::headings::Heading;
use super::*;

/// Each operator's name in mode delphi, its symbol, and how many operands it has.
const OPERATORS: &[(&str, &str, usize)] = &[
    ("implicit", ":=", 1),
    ("explicit", "explicit", 1),
    ("negative", "-", 1),
    ("positive", "+", 1),
    ("logicalnot", "not", 1),
    ("inc", "inc", 1),
    ("dec", "dec", 1),
    ("enumerator", "enumerator", 1),
    ("initialize", "initialize", 1),
    ("finalize", "finalize", 1),
    ("addref", "addref", 1),
    ("copy", "copy", 2),
    ("add", "+", 2),
    ("subtract", "-", 2),
    ("multiply", "*", 2),
    ("divide", "/", 2),
    ("intdivide", "div", 2),
    ("modulus", "mod", 2),
    ("leftshift", "shl", 2),
    ("rightshift", "shr", 2),
    ("logicaland", "and", 2),
    ("logicalor", "or", 2),
    ("logicalxor", "xor", 2),
    ("bitwiseand", "bitwise and", 2),
    ("bitwiseor", "bitwise or", 2),
    ("bitwisexor", "bitwise xor", 2),
    ("equal", "=", 2),
    ("notequal", "<>", 2),
    ("lessthan", "<", 2),
    ("lessthanorequal", "<=", 2),
    ("greaterthan", ">", 2),
    ("greaterthanorequal", ">=", 2),
    ("in", "in", 2),
    ("", "**", 2),
    ("", "><", 2),
];

/// Operators are declared under this and their symbol.
const PREFIX: &str = "operator ";

pub fn is_conversion(name: &str) -> bool {
    matches!(name.strip_prefix(PREFIX), Some(":=" | "explicit"))
}

impl Checker<'_> {
    pub fn operator_name(&mut self) -> Parsed<Ident> {
        let mut written = self.text(self.token.name);
        if self.at(Key::Greater) && self.peek(1).key == Key::Equal {
            written = Key::GreaterEqual.text();
            self.advance();
        }
        let accepts_names = self.is_delphi();
        let row = OPERATORS.iter().find(|row| (row.1 == written) || (accepts_names && row.0 == written));
        let Some(&(_, symbol, _)) =
            row.filter(|_| self.token.class != TokenClass::Literal && self.token.class != TokenClass::End)
        else {
            return Err(self.expected("an operator that can be overloaded"));
        };
        let name = self.program.names.intern(&format!("{PREFIX}{symbol}"));
        self.advance();
        Ok(Ident { name, spelling: name, span: self.last_span })
    }

    pub fn check_operator(&mut self, heading: &Heading) {
        if let Some(problem) = self.operator_problem(heading) {
            self.report(heading.ident.span, problem);
        }
        let mut types =
            heading.signature.parameters.iter().map(|parameter| parameter.ty).chain([heading.signature.result]);
        let is_plain = !types.any(|ty| matches!(self.kind(ty), TypeKind::Structure(_) | TypeKind::Variant { .. }));
        self.has_plain_conversions |= is_plain && is_conversion(self.text(heading.ident.name));
    }

    fn operator_problem(&mut self, heading: &Heading) -> Option<&'static str> {
        let symbol = &self.text(heading.ident.name)[PREFIX.len()..];
        let Signature { ref parameters, result, .. } = heading.signature;
        let own_type = heading.owner.map(|owner| self.program.structures[owner].ty);
        let is_own = |ty: TypeId| Some(ty) == own_type || self.is_error(ty);
        if !OPERATORS.iter().any(|row| row.1 == symbol && row.2 == parameters.len()) {
            return Some("this operator has another number of operands");
        } else if matches!(symbol, "initialize" | "finalize" | "addref" | "copy") {
            let modes_fit = parameters.last().is_some_and(|last| last.mode == Passing::Var)
                && (symbol != "copy" || parameters[0].mode == Passing::ConstRef);
            let is_valid = result == TypeId::VOID && modes_fit && parameters.iter().all(|it| Some(it.ty) == own_type);
            return (!is_valid)
                .then_some("a management operator takes its record as a `var` parameter, and has no result");
        } else if result == TypeId::VOID {
            return Some("an operator needs a result type");
        } else if heading.result_name.is_none() && !self.has(Flag::Result) {
            return Some("in this mode, an operator must name its result");
        } else if own_type.is_some()
            && !parameters.iter().any(|it| is_own(it.ty))
            && !(is_own(result) && is_conversion(self.text(heading.ident.name)))
        {
            return Some("an operator of a record must involve that record");
        }
        let is_unit_private =
            self.cx.replaying.is_some() || parameters.iter().any(|it| self.is_error(it.ty)) || self.is_error(result);
        (!is_unit_private && self.is_built_in(symbol, &heading.signature))
            .then_some("this operator is built in, and cannot be overloaded")
    }

    fn is_built_in(&mut self, symbol: &str, signature: &Signature) -> bool {
        let operands: Vec<ExprId> =
            signature.parameters.iter().map(|it| self.expr(ExprKind::Error, it.ty, it.span)).collect();
        let key = self.program.names.find(symbol).map_or(Key::None, |name| Key::classify(name, &self.switches).1);
        let first = self.type_of(operands[0]);
        match (symbol, &operands[..]) {
            (":=" | "explicit", _) if self.is_variant(first) || self.is_variant(signature.result) => {
                first == signature.result
            }
            ("explicit", _)
                if self.program.ordinal(first).is_some() && self.program.ordinal(signature.result).is_some() =>
            {
                true
            }
            ("<" | ">", &[_, second])
                if matches!((self.kind(first), self.kind_of(second)), (TypeKind::Set { .. }, TypeKind::Set { .. })) =>
            {
                true
            }
            (":=" | "explicit", _) => self.builtin_plan(operands[0], signature.result).is_some(),
            ("enumerator", _) => false,
            ("inc" | "dec", _) => {
                self.program.ordinal(first).is_some()
                    || self.program.pointee(first).is_some()
                    || first != signature.result
            }
            (_, &[operand]) => self.builtin_unary(key, operand, Span::NONE).is_some(),
            _ => self.builtin_binary(key, operands[0], operands[1], Span::NONE).is_some(),
        }
    }

    /// The operators of the records among `types`, then all those in scope.
    fn operators_named(&self, symbol: &str, types: &[TypeId]) -> Vec<RoutineId> {
        let Some(name) = self.program.names.find(&format!("{PREFIX}{symbol}")) else { return Vec::new() };
        let mut meanings = Vec::new();
        for (position, &ty) in types.iter().enumerate() {
            if let Some(structure) = self.program.structure(ty).filter(|_| !types[..position].contains(&ty)) {
                meanings
                    .extend(self.symbol(self.program.structures[structure].members, name).map(|symbol| symbol.meaning));
            }
        }
        let found = std::iter::successors(self.lookup(name), |found| self.lookup_below(name, found.level));
        meanings.extend(found.filter(|found| found.member.is_none()).map(|found| found.meaning));
        let has_variant = types.iter().any(|&ty| self.is_variant(ty));
        let mut operators = Vec::new();
        for meaning in meanings {
            let Meaning::Routines(first) = meaning else { continue };
            operators.extend(self.program.overloads(first).filter(|&operator| {
                let Routine { unit, visibility, owner, .. } = self.program.routines[operator];
                let is_for_variants =
                    self.program.signature(operator).parameters.iter().all(|it| self.is_variant(it.ty));
                (owner.is_some() || unit == self.cx.unit || visibility == Visibility::Public)
                    && (has_variant || !is_for_variants)
            }));
        }
        operators
    }

    /// `None` if no overload fits.
    pub fn user_operator(&mut self, symbol: &str, operands: &[ExprId], span: Span) -> Option<ExprId> {
        let types: Vec<TypeId> = operands.iter().map(|&operand| self.type_of(operand)).collect();
        let arguments: Vec<Operand> = operands.iter().map(|&operand| Operand::Value(operand)).collect();
        let mut best = self.best_overloads(&self.operators_named(symbol, &types), &arguments);
        // Of equals, the nearest hides the rest.
        let &nearest = best.first()?;
        best.retain(|&other| {
            other == nearest || !self.same_parameters(self.program.signature(other), self.program.signature(nearest))
        });
        Some(self.call(Callee::new(best, Subject::None, span), arguments))
    }

    fn conversion_operator(&mut self, symbol: &str, value: ExprId, to: TypeId) -> Option<RoutineId> {
        let from = self.type_of(value);
        let is_special = |ty: TypeId| matches!(self.kind(ty), TypeKind::Structure(_) | TypeKind::Variant { .. });
        if !self.has_plain_conversions && !is_special(from) && !is_special(to) {
            return None;
        }
        let mut best: Option<((bool, Fit), RoutineId)> = None;
        let mut short_results = 0;
        for operator in self.operators_named(symbol, &[from, to]) {
            let signature = self.program.signature(operator);
            let (result, Some(parameter)) = (signature.result, signature.parameters.first().map(|it| it.ty)) else {
                continue;
            };
            let is_short =
                self.program.string(result) == Some(StringKind::Short { capacity: 255 }) && self.is_short_string(to);
            short_results += usize::from(parameter == from && self.is_short_string(result) && self.is_short_string(to));
            let yields = is_short || self.equal_types(result, to);
            // An implicit conversion to any short string goes through ShortString if it can.
            let is_second_choice = if symbol == ":=" && self.is_short_string(to) { !is_short } else { result != to };
            if let Some(plan) = if yields { self.builtin_plan(value, parameter) } else { None }
                && best.is_none_or(|best| (is_second_choice, plan.fit) < best.0)
            {
                best = Some(((is_second_choice, plan.fit), operator));
            }
        }
        // Among short strings, only ShortString settles a choice.
        best.filter(|best| !(symbol == ":=" && best.0.0 && short_results > 1)).map(|best| best.1)
    }

    pub fn explicit_operator(&mut self, value: ExprId, to: TypeId) -> Option<Step> {
        let operator = self.conversion_operator("explicit", value, to)?;
        let is_exact = self.equal_types(self.program.signature(operator).result, to);
        (is_exact || self.conversion_operator(":=", value, to).is_none()).then_some(Step::Operator(operator))
    }

    pub fn operator_plan(&mut self, value: ExprId, to: TypeId) -> Option<Plan> {
        let from = self.type_of(value);
        let (from_variant, to_variant) = (self.is_variant(from), self.is_variant(to));
        let is_dynamic = |this: &Self, ty: TypeId| matches!(this.kind(ty), TypeKind::DynamicArray(_));
        let step = match self.conversion_operator(":=", value, to) {
            Some(operator) => Step::Operator(operator),
            None if from_variant && matches!(self.kind(to), TypeKind::DynamicArray(_)) => Step::Variant,
            None if to_variant && matches!(self.kind(from), TypeKind::DynamicArray(_)) => Step::Variant,
            None if is_dynamic(self, if from_variant { to } else { from }) && (from_variant || to_variant) => {
                Step::VariantArray
            }
            None if from_variant => Step::Via(self.variant_carrier(to).filter(|&carrier| carrier != to)?),
            None if to == TypeId::OLE_VARIANT => {
                return self
                    .operator_plan(value, TypeId::VARIANT)
                    .map(|it| Plan { step: Step::Via(TypeId::VARIANT), ..it });
            }
            None if to_variant && self.program.is_enum(from) => Step::Via(TypeId::LONG_INT),
            None => return None,
        };
        let preference = if from_variant { self.variant_preference(to) } else { 0 };
        let is_builtin = (from_variant || to_variant)
            && self.program.structure_kind(if to_variant { from } else { to }) != Some(StructureKind::Record);
        let fit = if is_builtin { Fit { rank: Rank::VARIANT, distance: preference } } else { Fit::of(Rank::Operator) };
        Some(Plan { fit, step })
    }

    pub fn variant_array(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let (span, to_variant) = (self.span_of(value), self.is_variant(to));
        let information =
            self.expr(ExprKind::TypeInfo(if to_variant { self.type_of(value) } else { to }), TypeId::POINTER, span);
        let result = self.temporary(to);
        let (name, target) = if to_variant {
            ("dynarraytovariant", result)
        } else {
            ("dynarrayfromvariant", self.retype(result, TypeId::POINTER))
        };
        let Ok(variants) = self.load_whole_unit("Variants") else { return self.error_expr(span) };
        let call = self.call_in_unit(variants, name, &[target, value, information], span);
        let statement = self.evaluate(call);
        self.sequence(vec![statement], result)
    }

    /// What a variant would rather become, when overloads give it the choice: the least first.
    fn variant_preference(&self, ty: TypeId) -> u128 {
        match self.kind(ty) {
            TypeKind::Untyped
            | TypeKind::Ordinal(Ordinal { class: OrdinalClass::Boolean | OrdinalClass::CBoolean, .. }) => 0,
            TypeKind::Ordinal(Ordinal { class: OrdinalClass::Integer, .. }) if self.program.size(ty) < 8 => {
                u128::from(self.program.size(ty))
            }
            TypeKind::Real(RealKind::Single) => 5,
            TypeKind::Real(RealKind::Extended) => 7,
            TypeKind::Real(_) => 6,
            TypeKind::String(StringKind::Wide) => 8,
            TypeKind::String(StringKind::Unicode) => 9,
            TypeKind::String(StringKind::Ansi { .. }) => 10,
            TypeKind::String(_) => 11,
            TypeKind::Ordinal(_) if !self.program.is_enum(ty) => 12,
            _ => 13,
        }
    }

    /// `better` is no later in the order of preference than `worse`.
    pub fn suit_variants_equally(&self, better: TypeId, worse: TypeId) -> bool {
        let (first, second) = (self.variant_preference(better), self.variant_preference(worse));
        better != worse
            && ((first == 0 && second <= 7)
                || (second <= 4 && self.program.is_signed(better) && !self.program.is_signed(worse)))
    }

    /// The type that System converts a variant to, on its way to becoming a `ty`.
    fn variant_carrier(&self, ty: TypeId) -> Option<TypeId> {
        Some(match self.kind(ty) {
            TypeKind::Ordinal(_) if self.program.is_boolean(ty) => TypeId::BOOLEAN,
            TypeKind::Ordinal(Ordinal { class: OrdinalClass::Char | OrdinalClass::WideChar, .. }) => {
                self.character_of(ty)
            }
            TypeKind::Ordinal(_) => TypeId::INT64,
            TypeKind::Real(_) => TypeId::DOUBLE,
            TypeKind::String(StringKind::Unicode | StringKind::Wide) => TypeId::UNICODE_STRING,
            TypeKind::String(_) => TypeId::ANSI_STRING,
            TypeKind::Structure(_) if self.program.is_interface(ty) && self.program.types[ty].managed => {
                self.system_type("iunknown")
            }
            _ => return None,
        })
    }
}
