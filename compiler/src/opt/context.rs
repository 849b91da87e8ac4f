//! What a pass may know beyond the function in hand.

use super::schedule::Callees;
use crate::ir::{Callee, Effects, Exit, Function, Module, Op, Symbol, SymbolId, SymbolKind, Value};
use crate::session::Options;
use crate::support::Arena;

pub struct Context<'a> {
    pub options: &'a Options,
    pub module: &'a Module,
    pub facts: &'a Facts,
    /// The optimised functions that this one may inline. Only in the first round.
    pub callees: Option<Callees<'a>>,
}

/// What the first round has learnt about the whole program.
pub struct Facts {
    pub summaries: Arena<SymbolId, Summary>,
}

/// What a call to a function may do.
#[derive(Clone, Copy)]
pub struct Summary {
    pub effects: Effects,
    pub may_return: bool,
}

impl Facts {
    /// Knows only what is declared.
    pub fn new(module: &Module) -> Self {
        let declared = |symbol: &Symbol| Summary {
            effects: Effects::ALL,
            may_return: !matches!(&symbol.kind, SymbolKind::Function(info) if info.never_returns),
        };
        Self { summaries: module.symbols.values().map(declared).collect() }
    }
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

    pub fn summarise(&self, function: &Function) -> Summary {
        let mut summary = Summary { effects: Effects::NONE, may_return: false };
        // A loop may never end, and a call that does not return must not be deleted as unused.
        if function.has_cycle() {
            summary.effects = Effects::VOLATILE;
        }
        for block in function.blocks.values() {
            summary.may_return |= matches!(block.exit, Exit::Return(_));
            for &inst in &block.insts {
                let is_local =
                    |pointer| matches!(function.op(super::alias::root(function, pointer)), Op::SlotAddress(_));
                let unseen = match function.op(inst) {
                    Op::Load(_, address) if is_local(address.base) => Effects::READS,
                    Op::Store(_, address, _) if is_local(address.base) => Effects::WRITES,
                    Op::Block(op) if is_local(op.destination) => Effects::WRITES,
                    _ => Effects::NONE,
                };
                summary.effects = summary.effects | self.effects(function, inst).without(unseen);
            }
        }
        summary.may_return &= self.facts.summaries[function.symbol].may_return;
        summary
    }
}
