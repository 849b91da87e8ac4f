//! Writes the impls of the standard derivable traits.

use super::Expander;
use super::writer::Writer;
use crate::rust::hir::{Crate, Shape};
use crate::rust::syntax::ast::{Field, Fields, Item, ItemKind, Type, TypeKind};
use crate::rust::syntax::parser::Parsed;
use crate::rust::syntax::token::{Token, TokenKind, Tokens};

type WriteMethods = fn(&mut Deriver);

/// Each derivable trait's name and path, and what writes its methods.
const TRAITS: [(&str, &str, WriteMethods); 9] = [
    ("Clone", "$::clone::Clone", |deriver| deriver.clone_method()),
    ("Copy", "$::marker::Copy", |_| {}),
    ("Debug", "$::fmt::Debug", |deriver| deriver.debug()),
    ("Default", "$::default::Default", |deriver| deriver.default()),
    ("Eq", "$::cmp::Eq", |_| {}),
    ("Hash", "$::hash::Hash", |deriver| deriver.hash()),
    ("Ord", "$::cmp::Ord", |deriver| deriver.order(&TOTAL)),
    ("PartialEq", "$::cmp::PartialEq", |deriver| deriver.equality()),
    ("PartialOrd", "$::cmp::PartialOrd", |deriver| deriver.order(&PARTIAL)),
];

struct Order {
    signature: &'static str,
    function: &'static str,
    equal: &'static str,
}

const TOTAL: Order = Order {
    signature: "fn cmp(&self, other: &Self) -> $::cmp::Ordering {",
    function: "$::cmp::Ord::cmp",
    equal: "$::cmp::Ordering::Equal",
};

const PARTIAL: Order = Order {
    signature: "fn partial_cmp(&self, other: &Self) -> $::option::Option<$::cmp::Ordering> {",
    function: "$::cmp::PartialOrd::partial_cmp",
    equal: "$::option::Option::Some($::cmp::Ordering::Equal)",
};

/// A variant, or the whole of a struct.
#[derive(Clone, Copy)]
struct Case {
    name: Token,
    fields: &'static Fields,
    is_default: bool,
}

struct Deriver<'a> {
    writer: Writer<'a>,
    item: &'static Item,
    cases: &'a [Case],
    is_enum: bool,
}

impl Expander<'_> {
    /// The impl of the trait `name` for `item`.
    pub fn derive(&mut self, item: &'static Item, name: Token, origin: Crate) -> Parsed<Tokens> {
        let text = name.text(&self.names);
        let Some(&(_, path, methods)) = TRAITS.iter().find(|entry| entry.0 == text) else {
            return Err(self.session.diagnostics.unsupported(name.span, &format!("the derive macro `{text}`")));
        };
        let cases: Vec<Case> = match &item.kind {
            ItemKind::Struct(fields) => vec![Case { name: item.name, fields, is_default: true }],
            ItemKind::Union(_) if matches!(text, "Clone" | "Copy") => Vec::new(),
            ItemKind::Enum(variants) => variants
                .iter()
                .map(|variant| Case { name: variant.name, fields: &variant.fields, is_default: variant.is_default })
                .collect(),
            _ => return Err(self.error(name.span, format!("`{text}` can be derived only for a struct or an enum"))),
        };
        if text == "Default" && cases.iter().filter(|case| case.is_default).count() != 1 {
            return Err(self.error(name.span, "deriving `Default` needs exactly one variant marked `#[default]`"));
        }
        let is_enum = matches!(item.kind, ItemKind::Enum(_));
        let mut deriver =
            Deriver { writer: Writer::new(&mut self.names, origin, name.span), item, cases: &cases, is_enum };
        deriver.header(path, !(is_enum && text == "Default"));
        methods(&mut deriver);
        Ok(deriver.writer.code("}").finish())
    }
}

impl<'a> Deriver<'a> {
    /// `impl<T> Trait for Name<T> where T: Trait {`
    fn header(&mut self, path: &'static str, bounds_parameters: bool) {
        let generics = &self.item.generics;
        self.writer.code("impl<");
        for parameter in &generics.parameters {
            self.writer.trees(parameter.declaration).code(",");
        }
        self.writer.code(">").code(path).code("for").token(self.item.name).code("<");
        for parameter in &generics.parameters {
            self.writer.token(parameter.name).code(",");
        }
        self.writer.code("> where");
        for parameter in
            generics.parameters.iter().filter(|parameter| bounds_parameters && parameter.const_type.is_none())
        {
            self.writer.token(parameter.name).code(":").code(path).code(",");
            for field in self.cases.iter().flat_map(|case| &case.fields.list) {
                self.bound_associated_types(&field.ty, parameter.name, path);
            }
        }
        self.writer.trees(generics.where_clause).code("{");
    }

    /// Requires the trait of each `parameter::Name` that `ty` mentions.
    fn bound_associated_types(&mut self, ty: &Type, parameter: Token, path: &'static str) {
        let parts: Vec<&Type> = match &ty.kind {
            TypeKind::Path(found) => {
                if let [first, name] = found.segments[..]
                    && first.matches(&parameter)
                {
                    self.writer.token(first).code("::").token(name).code(":").code(path).code(",");
                }
                found.arguments.iter().flat_map(|arguments| &arguments.types).collect()
            }
            TypeKind::Tuple(elements) => elements.iter().collect(),
            TypeKind::Array(inner, _) | TypeKind::Slice(inner) | TypeKind::Reference(_, inner) => vec![&**inner],
            _ => Vec::new(),
        };
        for part in parts {
            self.bound_associated_types(part, parameter, path);
        }
    }

    fn has_fields(&self) -> bool {
        self.cases.iter().any(|case| !case.fields.list.is_empty())
    }

    /// `Self::Name { field: value, ... }`, as an expression or a pattern
    fn construct(&mut self, case: Case, value: &mut dyn FnMut(&mut Self, &Field)) {
        self.writer.code("Self");
        if self.is_enum {
            self.writer.code("::").token(case.name);
        }
        self.writer.code("{");
        for field in &case.fields.list {
            self.writer.token(field.name).code(":");
            value(self, field);
            self.writer.code(",");
        }
        self.writer.code("}");
    }

    fn binding(&mut self, side: &'static str, field: &Field) {
        let name = format!("{side}_{}", field.name.text(self.writer.names));
        self.writer.spell(TokenKind::Identifier, &name);
    }

    /// Writes `before`, the place of `field` in `self` or `other`, and `after`. An error there is shown at the field.
    fn place(&mut self, before: &'static str, side: &'static str, field: &Field, after: &'static str) {
        let span = std::mem::replace(&mut self.writer.span, field.name.span);
        self.writer.code(before);
        if self.is_enum {
            self.writer.code("*");
            self.binding(side, field);
        } else {
            self.writer.code(side).code(".").token(field.name);
        }
        self.writer.code(after).span = span;
    }

    /// Writes `body` for each case of `self`, with its fields at hand.
    fn each_case(&mut self, body: fn(&mut Self, Case)) {
        if !self.is_enum {
            return body(self, self.cases[0]);
        }
        self.writer.code(if self.cases.is_empty() { "match *self {" } else { "match self {" });
        for &case in self.cases {
            self.construct(case, &mut |deriver, field| deriver.binding("self", field));
            self.writer.code("=> {");
            body(self, case);
            self.writer.code("}");
        }
        self.writer.code("}");
    }

    /// Opens a `match` with `body` for each variant that has fields and that both sides share. Ends at `_ =>`.
    fn each_shared_case(&mut self, body: &dyn Fn(&mut Self, Case)) {
        self.writer.code("match (self, other) {");
        for &case in self.cases.iter().filter(|case| !case.fields.list.is_empty()) {
            self.writer.code("(");
            self.construct(case, &mut |deriver, field| deriver.binding("self", field));
            self.writer.code(",");
            self.construct(case, &mut |deriver, field| deriver.binding("other", field));
            self.writer.code(") => {");
            body(self, case);
            self.writer.code("}");
        }
        self.writer.code("_ =>");
    }

    fn clone_method(&mut self) {
        let is_copy = self.item.attributes.derives.iter().any(|name| name.text(self.writer.names) == "Copy");
        self.writer.code("fn clone(&self) -> Self {");
        if (is_copy && self.item.generics.parameters.is_empty()) || matches!(self.item.kind, ItemKind::Union(_)) {
            self.writer.code("*self");
        } else {
            self.each_case(|deriver, case| {
                deriver.construct(case, &mut |deriver, field| {
                    deriver.place("$::clone::Clone::clone(&", "self", field, ")")
                });
            });
        }
        self.writer.code("}");
    }

    fn default(&mut self) {
        self.writer.code("fn default() -> Self {");
        for &case in self.cases.iter().filter(|case| case.is_default) {
            self.construct(case, &mut |deriver, field| {
                deriver.writer.span = field.name.span;
                deriver.writer.code("$::default::Default::default()");
            });
        }
        self.writer.code("}");
    }

    fn debug(&mut self) {
        self.writer.code("fn fmt(&self, formatter: &mut $::fmt::Formatter) -> $::fmt::Result {");
        if self.has_fields() || self.cases.is_empty() {
            self.each_case(Self::debug_case);
        } else {
            self.writer.code("formatter.write_str(");
            self.each_case(|deriver, case| {
                deriver.writer.token(Token { kind: TokenKind::Text, ..case.name });
            });
            self.writer.code(")");
        }
        self.writer.code("}");
    }

    fn debug_case(&mut self, case: Case) {
        let name = Token { kind: TokenKind::Text, ..case.name };
        if case.fields.list.is_empty() {
            self.writer.code("formatter.write_str(").token(name).code(")");
            return;
        }
        if case.fields.shape == Shape::Named {
            let names: Vec<&str> = case.fields.list.iter().map(|field| field.name.text(self.writer.names)).collect();
            self.writer.code("$::fmt::derived_struct(formatter,").token(name).code(",").string(&names.join(" "));
        } else {
            self.writer.code("$::fmt::derived_tuple(formatter,").token(name);
        }
        self.writer.code(", &[");
        for field in &case.fields.list {
            // Only a generic struct is likely to end in an unsized field, which needs one more reference.
            let may_be_unsized = self.item.generics.predicates.iter().any(|predicate| predicate.maybe_unsized)
                || matches!(field.ty.kind, TypeKind::Slice(_) | TypeKind::Dyn(_));
            self.place(if may_be_unsized { "& &" } else { "&" }, "self", field, ",");
        }
        self.writer.code("])");
    }

    fn hash(&mut self) {
        self.writer.code("fn hash<DerivedHasher: $::hash::Hasher>(&self, state: &mut DerivedHasher) {");
        if self.cases.len() > 1 {
            self.writer.code("$::hash::Hash::hash(&__discriminant(self), state);");
        }
        if self.has_fields() {
            self.each_case(|deriver, case| {
                for field in &case.fields.list {
                    deriver.place("$::hash::Hash::hash(&", "self", field, ", state);");
                }
            });
        }
        self.writer.code("}");
    }

    fn equality(&mut self) {
        const SAME_VARIANT: &str = "__discriminant(self) == __discriminant(other)";
        self.writer.code("fn eq(&self, other: &Self) -> bool {");
        if !self.has_fields() {
            self.writer.code(if self.cases.len() > 1 { SAME_VARIANT } else { "true" });
        } else if self.is_enum {
            self.writer.code(SAME_VARIANT).code("&&");
            self.each_shared_case(&Self::equal_fields);
            self.writer.code("true }");
        } else {
            self.equal_fields(self.cases[0]);
        }
        self.writer.code("}");
    }

    fn equal_fields(&mut self, case: Case) {
        for (index, field) in case.fields.list.iter().enumerate() {
            self.place(if index > 0 { "&&" } else { "" }, "self", field, "==");
            self.place("", "other", field, "");
        }
    }

    fn order(&mut self, order: &Order) {
        const VARIANTS: &str = "(&__discriminant(self), &__discriminant(other))";
        self.writer.code(order.signature);
        if !self.has_fields() && self.cases.len() <= 1 {
            self.writer.code(order.equal);
        } else if !self.has_fields() {
            self.writer.code(order.function).code(VARIANTS);
        } else if self.is_enum {
            self.each_shared_case(&|deriver, case| deriver.order_fields(case, order));
            self.writer.code(order.function).code(VARIANTS).code("}");
        } else {
            self.order_fields(self.cases[0], order);
        }
        self.writer.code("}");
    }

    fn order_fields(&mut self, case: Case, order: &Order) {
        for (index, field) in case.fields.list.iter().enumerate() {
            let is_last = index + 1 == case.fields.list.len();
            self.writer.span = field.name.span;
            self.writer.code(if is_last { "" } else { "match" }).code(order.function);
            self.place("(&", "self", field, ",");
            self.place("&", "other", field, ")");
            if !is_last {
                self.writer.code("{").code(order.equal).code("=> {} unequal => return unequal }");
            }
        }
    }
}
