//! A judgement against a tree or a commit, as opposed to a failure of the machine that judges it.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Ledger,
    Pin,
    Landing,
    Mirror,
    Build,
    FixedPoint,
    Witness,
    Behaviour,
    /// Nothing was found wrong, but the history that could show it is absent.
    CannotVerify,
}

#[derive(Debug, Serialize)]
pub struct Refusal {
    pub rule: Rule,
    pub message: String,
}

impl Rule {
    pub fn refuse(self, message: impl Into<String>) -> anyhow::Error {
        Refusal { rule: self, message: message.into() }.into()
    }
}

/// Returns a refusal under the named rule, with a formatted message.
macro_rules! refuse {
    ($rule:ident, $($message:tt)+) => {
        return Err($crate::refusal::Rule::$rule.refuse(format!($($message)+)))
    };
}
pub(crate) use refuse;

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let heading = match self.rule {
            Rule::Ledger => "refused by the ledger rules",
            Rule::Pin => "the pin is refused",
            Rule::Landing => "refused by the landing rule",
            Rule::Mirror => "refused by the mirror rule",
            Rule::Build => "the source does not build",
            Rule::FixedPoint => "no fixed point",
            Rule::Witness => "the rustc witness disagrees",
            Rule::Behaviour => "the compiler fails its tests",
            Rule::CannotVerify => "cannot verify",
        };
        write!(formatter, "{heading}: {}", self.message)
    }
}

impl std::error::Error for Refusal {}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
