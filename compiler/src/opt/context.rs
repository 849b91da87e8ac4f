//! What a pass may know beyond the function in hand.

use super::facts::{Facts, Summary};
use super::schedule::Callees;
use crate::ir::{Callee, Effects, Function, Module, Op, SymbolId, Value};
use crate::session::Options;

pub struct Context<'a> {
    pub options: &'a Options,
    pub module: &'a Module,
    pub facts: &'a Facts,
    /// The optimised functions that this one may inline. Only in the first round.
    pub callees: Option<Callees<'a>>,
}

impl Context<'_> {
    pub fn summary(&self, symbol: SymbolId) -> Summary {
        match self.callees.as_ref().and_then(|callees| callees.get(symbol)) {
            Some(callee) => callee.summary,
            None => self.facts.summaries[symbol],
        }
    }

    pub fn effects(&self, function: &Function, inst: Value) -> Effects {
        match function.op(inst) {
            Op::Call(Callee::Direct(symbol), _) => self.summary(symbol).effects,
            _ => self.module.effects(function, inst),
        }
    }
}
