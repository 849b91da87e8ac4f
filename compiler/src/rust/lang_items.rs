//! The definitions in `builtin/` that the language itself relies on, found by path.

use super::hir::{BinaryOperator, DefId, Hir};

macro_rules! lang_items {
    ($($field:ident = $path:literal,)*) => {
        /// An item is `None` when its crate is not loaded.
        pub struct LangItems {
            $(pub $field: Option<DefId>,)*
            operators: Vec<Option<DefId>>,
            compound_operators: Vec<Option<DefId>>,
        }

        impl LangItems {
            pub fn find(hir: &Hir) -> Self {
                LangItems {
                    $($field: hir.find_type($path),)*
                    operators: OPERATORS.iter().map(|operator| hir.find_type(operator.path)).collect(),
                    compound_operators: OPERATORS[..BinaryOperator::Equal as usize]
                        .iter()
                        .map(|operator| hir.find_type(&format!("{}Assign", operator.path)))
                        .collect(),
                }
            }
        }
    };
}

lang_items! {
    sized = "core::marker::Sized",
    copy = "core::marker::Copy",
    send = "core::marker::Send",
    sync = "core::marker::Sync",
    unpin = "core::marker::Unpin",
    clone = "core::clone::Clone",
    drop = "core::ops::Drop",
    deref = "core::ops::Deref",
    deref_mut = "core::ops::DerefMut",
    index = "core::ops::Index",
    index_mut = "core::ops::IndexMut",
    negate = "core::ops::Neg",
    not = "core::ops::Not",
    fn_once = "core::ops::FnOnce",
    fn_mut = "core::ops::FnMut",
    fn_shared = "core::ops::Fn",
    option = "core::option::Option",
    result = "core::result::Result",
    control_flow = "core::ops::ControlFlow",
    location = "core::panic::Location",
    range = "core::ops::Range",
    range_from = "core::ops::RangeFrom",
    range_to = "core::ops::RangeTo",
    range_full = "core::ops::RangeFull",
    range_inclusive = "core::ops::RangeInclusive",
    range_to_inclusive = "core::ops::RangeToInclusive",
    // `core` and the kernel loop with small traits of their own, so that a Pascal build loads no adaptors.
    core_iterator = "core::iter::Iterator",
    core_into_iterator = "core::iter::IntoIterator",
    iterator = "std::iter::Iterator",
    into_iterator = "std::iter::IntoIterator",
    from = "std::convert::From",
    owned_box = "std::boxed::Box",
    vec = "std::vec::Vec",
    termination = "std::process::Termination",
}

/// An overloadable binary operator.
pub struct Operator {
    pub symbol: &'static str,
    path: &'static str,
    pub method: &'static str,
}

const fn operator(symbol: &'static str, path: &'static str, method: &'static str) -> Operator {
    Operator { symbol, path, method }
}

/// In the order of `BinaryOperator`.
pub static OPERATORS: [Operator; 16] = [
    operator("+", "core::ops::Add", "add"),
    operator("-", "core::ops::Sub", "sub"),
    operator("*", "core::ops::Mul", "mul"),
    operator("/", "core::ops::Div", "div"),
    operator("%", "core::ops::Rem", "rem"),
    operator("&", "core::ops::BitAnd", "bitand"),
    operator("|", "core::ops::BitOr", "bitor"),
    operator("^", "core::ops::BitXor", "bitxor"),
    operator("<<", "core::ops::Shl", "shl"),
    operator(">>", "core::ops::Shr", "shr"),
    operator("==", "core::cmp::PartialEq", "eq"),
    operator("!=", "core::cmp::PartialEq", "ne"),
    operator("<", "core::cmp::PartialOrd", "lt"),
    operator("<=", "core::cmp::PartialOrd", "le"),
    operator(">", "core::cmp::PartialOrd", "gt"),
    operator(">=", "core::cmp::PartialOrd", "ge"),
];

impl LangItems {
    pub fn operator_trait(&self, operator: BinaryOperator) -> Option<DefId> {
        self.operators[operator as usize]
    }

    pub fn compound_operator_trait(&self, operator: BinaryOperator) -> Option<DefId> {
        self.compound_operators[operator as usize]
    }

    pub fn is_fn_trait(&self, def: DefId) -> bool {
        let def = Some(def);
        def == self.fn_once || def == self.fn_mut || def == self.fn_shared
    }

    /// These hold for every type: rustc checks them on the same source.
    pub fn is_auto_trait(&self, def: DefId) -> bool {
        let def = Some(def);
        def == self.send || def == self.sync || def == self.unpin
    }
}
