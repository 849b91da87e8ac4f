//! What is known about the program's functions and data: at first their declarations, then more after each round.

use std::ops::BitOrAssign;

use super::alias::root;
use super::context::Context;
use crate::ir::{Block, Callee, Effects, Exit, Function, Module, Op, Symbol, SymbolId, SymbolKind, Value};
use crate::support::Arena;

pub struct Facts {
    pub summaries: Arena<SymbolId, Summary>,
    /// Each global's place in a footprint.
    pub footprints: Arena<SymbolId, Footprint>,
    /// For a small global, the only function that touches it, if that function runs just once.
    pub sole_users: Arena<SymbolId, Option<SymbolId>>,
    /// What a call through a pointer may write.
    pub unknown_code: Footprint,
    /// What may have changed after synchronising with other threads, or entering the system.
    pub other_threads: Footprint,
}

/// What a call to a function may do.
#[derive(Clone, Copy)]
pub struct Summary {
    pub effects: Effects,
    /// What may have changed by the time it returns. A call that raises may have changed anything.
    pub writes: Footprint,
    pub may_return: bool,
}

/// A set of parts of memory. Each global whose address never escapes belongs to one of 63; all else is `SHARED`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Footprint(u64);

impl Footprint {
    pub const NONE: Footprint = Footprint(0);
    pub const SHARED: Footprint = Footprint(1);
    pub const ALL: Footprint = Footprint(u64::MAX);

    pub fn private(number: usize) -> Footprint {
        Footprint(2 << (number % 63))
    }

    pub fn meets(self, other: Footprint) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for Footprint {
    fn bitor_assign(&mut self, other: Footprint) {
        self.0 |= other.0;
    }
}

impl Facts {
    /// Knows only what is declared.
    pub fn new(module: &Module) -> Self {
        let declared = |symbol: &Symbol| Summary {
            effects: Effects::ALL,
            writes: Footprint::ALL,
            may_return: !matches!(&symbol.kind, SymbolKind::Function(info) if info.never_returns),
        };
        Self {
            summaries: module.symbols.values().map(declared).collect(),
            footprints: Arena::filled(module.symbols.len(), Footprint::SHARED),
            sole_users: Arena::filled(module.symbols.len(), None),
            unknown_code: Footprint::ALL,
            other_threads: Footprint::ALL,
        }
    }

    /// The part of memory that holds the object that `root` points to.
    pub fn footprint_of(&self, function: &Function, root: Value) -> Footprint {
        match function.op(root) {
            Op::SymbolAddress(symbol) | Op::ThreadLocal(symbol) => self.footprints[symbol],
            _ => Footprint::SHARED,
        }
    }
}

/// Whose writes an instruction's are.
pub enum Writer {
    Itself(Footprint),
    Callee(SymbolId),
    UnknownCode,
    OtherThreads,
}

impl Context<'_> {
    /// Leaves out the function's own frame, where the instruction names it.
    pub fn writer(&self, function: &Function, inst: Value) -> Writer {
        let op = function.op(inst);
        let through = |pointer: Value| match root(function, pointer) {
            root if matches!(function.op(root), Op::SlotAddress(_)) => Footprint::NONE,
            root => self.facts.footprint_of(function, root),
        };
        match op {
            Op::Call(Callee::Direct(symbol), _) | Op::Count(_, symbol, _) => Writer::Callee(symbol),
            Op::Call(..) => Writer::UnknownCode,
            _ if Effects::of(&op).has(Effects::ORDERING | Effects::SAFEPOINT) => Writer::OtherThreads,
            Op::Store(_, address, _) => Writer::Itself(through(address.base)),
            Op::Block(op) => Writer::Itself(through(op.destination)),
            _ if Effects::of(&op).has(Effects::WRITES) => Writer::Itself(Footprint::SHARED),
            _ => Writer::Itself(Footprint::NONE),
        }
    }

    pub fn writes(&self, function: &Function, inst: Value) -> Footprint {
        match self.writer(function, inst) {
            Writer::Itself(footprint) => footprint,
            Writer::Callee(symbol) => self.summary(symbol).writes,
            Writer::UnknownCode => self.facts.unknown_code,
            Writer::OtherThreads => self.facts.other_threads,
        }
    }

    pub fn summarise(&self, function: &Function) -> Summary {
        // A loop may never end, and a call that does not return must not be deleted as unused.
        let effects = if function.has_cycle() { Effects::VOLATILE } else { Effects::NONE };
        let mut summary = Summary { effects, writes: Footprint::NONE, may_return: false };
        for block in function.blocks.values() {
            summary.may_return |= matches!(block.exit, Exit::Return(_));
            for &inst in &block.insts {
                let is_local = |pointer| matches!(function.op(root(function, pointer)), Op::SlotAddress(_));
                let unseen = match function.op(inst) {
                    Op::Load(_, address) if is_local(address.base) => Effects::READS,
                    Op::Store(_, address, _) if is_local(address.base) => Effects::WRITES,
                    Op::Block(op) if is_local(op.destination) => Effects::WRITES,
                    _ => Effects::NONE,
                };
                summary.effects = summary.effects | self.effects(function, inst).without(unseen);
            }
        }
        for_each_lasting_write(self, function, |inst| {
            summary.writes |= inst.map_or(Footprint::ALL, |inst| self.writes(function, inst))
        });
        summary.may_return &= self.facts.summaries[function.symbol].may_return;
        summary
    }
}

/// Visits the instructions whose writes a caller may see when the function returns, and `None` if it can return
/// after something raised.
pub fn for_each_lasting_write(cx: &Context, function: &Function, mut visit: impl FnMut(Option<Value>)) {
    let mut may_return: Arena<_, bool> = Arena::filled(function.blocks.len(), false);
    for (id, block) in function.blocks.iter().rev() {
        let leads_on = |block: &Block| block.successors().any(|next| next <= id || may_return[next]);
        may_return[id] = matches!(block.exit, Exit::Return(_)) || leads_on(block);
        if !may_return[id] {
            continue;
        }
        if block.handler.is_some_and(|handler| handler <= id || may_return[handler]) {
            visit(None);
        }
        for &inst in &block.insts {
            if cx.effects(function, inst).has(Effects::WRITES | Effects::ORDERING) {
                visit(Some(inst));
            }
        }
    }
}
