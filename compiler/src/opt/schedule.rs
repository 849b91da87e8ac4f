//! Takes callees before callers, on all cores, with a result that does not depend on timing.
//!
//! A function's height is one more than that of the highest function that it mentions, leaving out the mentions that
//! close a cycle. It may look at exactly the lower functions, waiting for one if need be, so no wait is ever circular.

use std::sync::{Mutex, OnceLock};

use super::context::Context;
use super::facts::{Facts, Summary};
use super::inline::Cost;
use crate::ir::{Function, Module, SymbolId};
use crate::session::Options;
use crate::support::{Arena, map_in_parallel};

pub struct Optimised {
    pub function: Function,
    pub summary: Summary,
    pub cost: Cost,
}

/// One function's view of the others.
#[derive(Clone, Copy)]
pub struct Callees<'a> {
    schedule: &'a Schedule<'a>,
    height: u32,
}

struct Schedule<'a> {
    options: &'a Options,
    module: &'a Module,
    facts: &'a Facts,
    work: fn(&Context, &mut Function),
    nodes: Arena<SymbolId, Node>,
}

struct Node {
    /// 0 if nothing leads to the symbol.
    height: u32,
    mentions: u32,
    has_body: bool,
    waiting: Mutex<Option<Function>>,
    done: OnceLock<Optimised>,
}

impl<'a> Callees<'a> {
    pub fn get(&self, symbol: SymbolId) -> Option<&'a Optimised> {
        let node = &self.schedule.nodes[symbol];
        (node.has_body && node.height < self.height).then(|| self.schedule.finish(symbol))
    }

    /// Whether the program as written mentions the symbol just once.
    pub fn is_used_once(&self, symbol: SymbolId) -> bool {
        self.schedule.nodes[symbol].mentions == 1
    }
}

impl<'a> Schedule<'a> {
    fn finish(&'a self, symbol: SymbolId) -> &'a Optimised {
        let node = &self.nodes[symbol];
        node.done.get_or_init(|| {
            let mut function = node.waiting.lock().unwrap().take().expect("each body is optimised once");
            let callees = Some(Callees { schedule: self, height: node.height });
            let cx = Context { options: self.options, module: self.module, facts: self.facts, callees };
            (self.work)(&cx, &mut function);
            Optimised { summary: cx.summarise(&function), cost: Cost::of(&function), function }
        })
    }
}

/// Does `work` on every function that the roots lead to, and records the summaries in `facts`.
pub fn callees_first(
    options: &Options,
    module: &mut Module,
    roots: &[SymbolId],
    facts: &mut Facts,
    work: fn(&Context, &mut Function),
) {
    let mut nodes = survey(module, roots);
    let mut order = Vec::new();
    for symbol in nodes.ids() {
        if nodes[symbol].height > 0 && module.bodies[symbol].is_some() {
            nodes[symbol].has_body = true;
            nodes[symbol].waiting = Mutex::new(module.bodies[symbol].take());
            order.push(symbol);
        }
    }
    order.sort_by_key(|&symbol| nodes[symbol].height);

    let schedule = Schedule { options, module, facts, work, nodes };
    map_in_parallel(options.jobs, order, |symbol| {
        schedule.finish(symbol);
    });
    for node in schedule.nodes.into_vec() {
        if let Some(Optimised { function, summary, .. }) = node.done.into_inner() {
            facts.summaries[function.symbol] = summary;
            module.define_function(function);
        }
    }
}

/// Finds heights and counts mentions, depth first.
fn survey(module: &Module, roots: &[SymbolId]) -> Arena<SymbolId, Node> {
    let new_node =
        |_| Node { height: 0, mentions: 0, has_body: false, waiting: Mutex::new(None), done: OnceLock::new() };
    let mut nodes: Arena<SymbolId, Node> = module.symbols.ids().map(new_node).collect();
    // The symbols still to visit, and for each open symbol where its own begin and how high the finished ones are.
    let mut pending = roots.to_vec();
    let mut open: Vec<(SymbolId, usize, u32)> = Vec::new();
    loop {
        let finished = match open.last() {
            Some(&(symbol, first, highest)) if first == pending.len() => {
                open.pop();
                nodes[symbol].height = highest + 1;
                symbol
            }
            _ => {
                let Some(symbol) = pending.pop() else { return nodes };
                nodes[symbol].mentions += 1;
                if nodes[symbol].mentions == 1 {
                    open.push((symbol, pending.len(), 0));
                    module.for_each_mention(symbol, |mentioned| pending.push(mentioned));
                }
                symbol
            }
        };
        // A symbol that is still open has height 0, which is what leaves cycles out.
        if let Some((_, _, highest)) = open.last_mut() {
            *highest = nodes[finished].height.max(*highest);
        }
    }
}
