//! Studies how the whole program uses its globals, once inlining has shown who touches what.
//!
//! A global whose address never escapes is private: no pointer reaches it, and a call changes it only if some function
//! behind that call names it. If nothing writes it, it is a constant. If it is small and belongs to a function that
//! runs once, as a Pascal program's own variables do, it becomes a slot there.

use super::alias::{for_each_escape, root};
use super::constant_arguments;
use super::context::Context;
use super::facts::{Facts, Footprint, Writer, for_each_lasting_write};
use crate::ir::cfg::on_cycles;
use crate::ir::{
    Access, Builder, Callee, Function, Module, Op, Slot, Storage, SymbolId, SymbolKind, Type, Value, helpers,
};
use crate::session::Options;
use crate::support::{Arena, BitSet, Map};

const MAX_LOCALISED_BYTES: u64 = 128;

#[derive(Clone, Default)]
struct Usage {
    escapes: bool,
    is_written: bool,
    mentions: u32,
    first_user: Option<SymbolId>,
    has_other_users: bool,
}

pub fn study(
    options: &Options,
    module: &mut Module,
    roots: &[SymbolId],
    reached: &BitSet<SymbolId>,
    facts: &mut Facts,
) {
    let usages = survey(module, reached);
    let is_open = |symbol: SymbolId| usages[symbol].escapes || roots.contains(&symbol);
    constant_arguments::substitute(module, reached, is_open);
    let runs_once = functions_run_once(module, &usages);
    let mut private_count = 0;
    for symbol in reached.iter().filter(|&symbol| !usages[symbol].escapes) {
        let (SymbolKind::Data(data), usage) = (&mut module.symbols[symbol].kind, &usages[symbol]) else { continue };
        if !usage.is_written
            && data.storage == Storage::Mutable
            && data.size <= data.bytes.len() as u64 + MAX_LOCALISED_BYTES
        {
            data.storage = Storage::Constant;
        }
        if data.storage == Storage::Constant {
            facts.footprints[symbol] = Footprint::NONE;
            continue;
        }
        facts.footprints[symbol] = Footprint::private(private_count);
        private_count += 1;
        if data.storage == Storage::Mutable && data.size <= MAX_LOCALISED_BYTES && data.relocations.is_empty() {
            facts.sole_users[symbol] =
                usage.first_user.filter(|&user| !usage.has_other_users && runs_once.contains(user));
        }
    }
    let written = spread_writes(&Context { options, module, facts, callees: None }, reached, &usages);
    for symbol in reached.iter().filter(|&symbol| module.bodies[symbol].is_some()) {
        facts.summaries[symbol].writes = written[symbol];
    }
    facts.unknown_code = written[unknown_code(module)];
    facts.other_threads = written[other_threads(module)];
}

fn symbol_of(function: &Function, root: Value) -> Option<SymbolId> {
    if let Op::SymbolAddress(symbol) | Op::ThreadLocal(symbol) = function.op(root) { Some(symbol) } else { None }
}

fn survey(module: &Module, reached: &BitSet<SymbolId>) -> Arena<SymbolId, Usage> {
    let mut usages = Arena::filled(module.symbols.len(), Usage::default());
    for user in reached.iter() {
        module.for_each_mention(user, |symbol| {
            let usage: &mut Usage = &mut usages[symbol];
            usage.mentions += 1;
            usage.has_other_users |= *usage.first_user.get_or_insert(user) != user;
            usage.escapes |= module.bodies[user].is_none();
        });
        let Some(function) = &module.bodies[user] else { continue };
        for_each_escape(function, |root| {
            if let Some(symbol) = symbol_of(function, root) {
                usages[symbol].escapes = true;
            }
        });
        for &inst in function.blocks.values().flat_map(|block| &block.insts) {
            let destination = match function.op(inst) {
                Op::Store(_, address, _) => address.base,
                Op::Block(op) => op.destination,
                _ => continue,
            };
            if let Some(symbol) = symbol_of(function, root(function, destination)) {
                usages[symbol].is_written = true;
            }
        }
    }
    usages
}

/// The entry point, and whatever only such a function calls, once and outside its loops.
fn functions_run_once(module: &Module, usages: &Arena<SymbolId, Usage>) -> BitSet<SymbolId> {
    let mut found = BitSet::new(0);
    let mut pending = vec![helpers::START.symbol(module)];
    while let Some(symbol) = pending.pop() {
        let Some(function) = &module.bodies[symbol] else { continue };
        found.insert(symbol);
        let repeated = on_cycles(function);
        for (_, block) in function.blocks.iter().filter(|(id, _)| !repeated.contains(*id)) {
            for &inst in &block.insts {
                // Calls of helpers are still to be made.
                if let Op::Call(Callee::Direct(callee), _) = function.op(inst)
                    && usages[callee].mentions == 1
                    && helpers::ALL.iter().all(|helper| helper.symbol(module) != callee)
                {
                    pending.push(callee);
                }
            }
        }
    }
    found
}

// Two stand-ins in the call graph, numbered after the real symbols.
fn unknown_code(module: &Module) -> SymbolId {
    module.symbols.next_id()
}

fn other_threads(module: &Module) -> SymbolId {
    SymbolId(unknown_code(module).0 + 1)
}

/// What each function may write, itself or through those that it calls.
fn spread_writes(
    cx: &Context,
    reached: &BitSet<SymbolId>,
    usages: &Arena<SymbolId, Usage>,
) -> Arena<SymbolId, Footprint> {
    let (unknown, threads) = (unknown_code(cx.module), other_threads(cx.module));
    let mut written = Arena::filled(cx.module.symbols.len() + 2, Footprint::NONE);
    let mut callers: Arena<SymbolId, Vec<SymbolId>> = Arena::filled(written.len(), Vec::new());
    // With one thread, only the system and signal handlers write behind its back.
    let has_threads = cx.module.find_linked("__start_thread").is_some_and(|routine| reached.contains(routine));
    written[threads] = if has_threads { Footprint::ALL } else { Footprint::SHARED };
    callers[unknown].push(threads);
    for symbol in reached.iter().filter(|&symbol| matches!(cx.module.symbols[symbol].kind, SymbolKind::Function(_))) {
        if usages[symbol].escapes {
            callers[symbol].push(unknown);
        }
        let Some(function) = &cx.module.bodies[symbol] else {
            callers[threads].push(symbol);
            continue;
        };
        for_each_lasting_write(cx, function, |inst| match inst.map(|inst| cx.writer(function, inst)) {
            None => written[symbol] = Footprint::ALL,
            Some(Writer::Itself(footprint)) => written[symbol] |= footprint,
            Some(Writer::Callee(callee)) => callers[callee].push(symbol),
            Some(Writer::UnknownCode) => callers[unknown].push(symbol),
            Some(Writer::OtherThreads) => callers[threads].push(symbol),
        });
    }
    let mut pending: Vec<SymbolId> = written.ids().filter(|&symbol| written[symbol] != Footprint::NONE).collect();
    while let Some(callee) = pending.pop() {
        for &caller in &callers[callee] {
            let (before, more) = (written[caller], written[callee]);
            written[caller] |= more;
            if written[caller] != before {
                pending.push(caller);
            }
        }
    }
    written
}

/// Moves into slots the globals that only this function uses. Needs `split_slots` and `promote` afterwards.
pub fn localise(cx: &Context, function: &mut Function) -> bool {
    let mut slots: Map<Value, Value> = Map::new();
    for value in function.insts.ids() {
        if let Op::SymbolAddress(symbol) = function.op(value)
            && cx.facts.sole_users[symbol] == Some(function.symbol)
            && let Some(data) = cx.module.data(symbol)
        {
            // Nothing can see its address, so it needs no more alignment than the stack has.
            let slot = function.slots.push(Slot { size: data.size, align: data.align.min(8) });
            slots.insert(value, function.slot_address(slot));
        }
    }
    if slots.is_empty() {
        return false;
    }
    function.map_uses(|value| slots.get(&value).copied().unwrap_or(value));
    Builder::insert(function, Function::ENTRY, 0, |builder| {
        for (&global, &slot) in slots.iter() {
            let Some(data) = symbol_of(&builder.function, global).and_then(|symbol| cx.module.data(symbol)) else {
                continue;
            };
            match Type::int(data.size) {
                _ if data.bytes.iter().all(|&byte| byte == 0) => builder.zero(slot, data.size, 1),
                // As a constant, so that it folds.
                Some(ty) if data.bytes.len() as u64 == data.size => {
                    let value = builder.constant(ty, cx.options.target.layout().read(&data.bytes));
                    builder.emit(Op::Store(Access::Plain, slot.into(), value), Type::Void);
                }
                _ => builder.copy(slot, global, data.size, 1),
            }
        }
    });
    true
}
