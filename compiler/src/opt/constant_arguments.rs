//! Gives a function the constant that all its callers pass, so that it is specialised for it.
//!
//! One that must not be inlined is left alone: that is how a program asks for its code to stay general.

use crate::ir::{Callee, Inlining, Module, Op, SymbolId, Value};
use crate::support::{Arena, BitSet};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Argument {
    Unseen,
    Always(Op),
    Varies,
}

/// `is_open` says whether a function can be called in other ways than the direct calls in the module.
pub fn substitute(module: &mut Module, reached: &BitSet<SymbolId>, is_open: impl Fn(SymbolId) -> bool) {
    let mut passed: Arena<SymbolId, Vec<Argument>> = Arena::filled(module.symbols.len(), Vec::new());
    for caller in reached.iter().filter_map(|symbol| module.bodies[symbol].as_ref()) {
        for &inst in caller.blocks.values().flat_map(|block| &block.insts) {
            let Op::Call(Callee::Direct(callee), arguments) = caller.op(inst) else { continue };
            let (arguments, known) = (caller.list(arguments), &mut passed[callee]);
            known.resize(arguments.len(), Argument::Unseen);
            for (index, &argument) in arguments.iter().enumerate() {
                known[index] = match (known[index], caller.op(argument)) {
                    (same, _) if callee == caller.symbol && argument == caller.params()[index] => same,
                    (Argument::Unseen, op @ (Op::Const(_) | Op::SymbolAddress(_))) => Argument::Always(op),
                    (Argument::Always(earlier), op) if earlier == op => Argument::Always(op),
                    _ => Argument::Varies,
                };
            }
        }
    }
    for symbol in reached.iter().filter(|&symbol| !is_open(symbol) && !passed[symbol].is_empty()) {
        if module.function_info(symbol).inlining == Inlining::Never {
            continue;
        }
        let Some(function) = &mut module.bodies[symbol] else { continue };
        let mut constants: Vec<(Value, Value)> = Vec::new();
        for (param, &argument) in function.params().to_vec().into_iter().zip(&passed[symbol]) {
            if let Argument::Always(op) = argument {
                constants.push((param, function.leaf(op, function.ty(param))));
            }
        }
        if !constants.is_empty() {
            function.map_uses(|value| constants.iter().find(|pair| pair.0 == value).map_or(value, |pair| pair.1));
        }
    }
}
