//! Finds the parameters of a block that always hold the same value, as two copies of a variable do round a loop, and
//! keeps one of each kind.
//!
//! All of a type are taken to be the same at first, and told apart as their arguments differ.

use super::context::Context;
use crate::ir::cfg::Predecessors;
use crate::ir::{Function, Value};
use crate::support::{Arena, Map};

/// A function that has not settled by then is left alone.
const MAX_ROUNDS: usize = 8;

pub fn run(_: &Context, function: &mut Function) -> bool {
    let joins: Vec<_> = function.blocks.ids().skip(1).filter(|&id| function.blocks[id].params.len() > 1).collect();
    if joins.is_empty() {
        return false;
    }
    let predecessors = Predecessors::of(function);
    let mut leaders: Arena<Value, Value> = function.insts.ids().collect();
    for &id in &joins {
        let mut firsts = Map::new();
        for &param in &function.blocks[id].params {
            leaders[param] = *firsts.get_or_insert_with(function.ty(param), || param);
        }
    }
    let refine = |leaders: &mut Arena<Value, Value>| {
        let (mut changed, mut firsts) = (false, Map::new());
        for &id in &joins {
            let params = &function.blocks[id].params;
            for edge in predecessors.edges(function, id) {
                let keys: Vec<_> =
                    params.iter().zip(&edge.args).map(|(&param, &arg)| (leaders[param], leaders[arg])).collect();
                firsts.clear();
                for (&param, key) in params.iter().zip(keys) {
                    let leader = *firsts.get_or_insert_with(key, || param);
                    changed |= std::mem::replace(&mut leaders[param], leader) != leader;
                }
            }
        }
        changed
    };
    let has_settled = (0..MAX_ROUNDS).any(|_| !refine(&mut leaders));
    if !has_settled || leaders.iter().all(|(value, &leader)| value == leader) {
        return false;
    }
    function.retain_params(|param| leaders[param] == param);
    function.map_uses(|value| leaders[value]);
    true
}
