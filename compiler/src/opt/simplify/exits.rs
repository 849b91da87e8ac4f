//! Rules for branches and switches, and what each of their edges proves.

use super::Simplifier;
use super::memory::Version;
use crate::ir::Cond::{self, *};
use crate::ir::{BinaryOp, BlockId, Case, Exit, Op, Type, UnaryOp, Value};

/// The conditions on the same operands that hold whenever this one does.
fn implied(cond: Cond) -> &'static [Cond] {
    match cond {
        Eq => &[SignedLe, SignedGe, UnsignedLe, UnsignedGe],
        SignedLt => &[SignedLe, Ne],
        SignedGt => &[SignedGe, Ne],
        UnsignedLt => &[UnsignedLe, Ne],
        UnsignedGt => &[UnsignedGe, Ne],
        _ => &[],
    }
}

impl Simplifier<'_> {
    pub(super) fn exit(&mut self, id: BlockId) {
        let replacements = &self.replacements;
        let block = &mut self.function.blocks[id];
        block.map_exit_operands(|operand| replacements.get(operand));
        self.loc = block.exit_loc;
        if let Exit::Switch(..) = block.exit {
            self.switch(id);
        }
        let Some(mut tested) = self.function.blocks[id].exit.tested() else { return };
        let is_branch = matches!(self.function.blocks[id].exit, Exit::Branch(_));
        if is_branch && let Some((BinaryOp::Xor, opposite, 1)) = self.split(tested) {
            tested = opposite;
            self.function.blocks[id].exit = Exit::Branch(opposite);
            self.function.blocks[id].edges.swap(0, 1);
        }
        let taken = match self.bits(tested) {
            Some(bits) => Some(self.function.blocks[id].exit.edge_taken(bits)),
            None if is_branch => (0..2).find(|&edge| self.is_impossible(id, 1 - edge)),
            None => None,
        };
        if let Some(edge) = taken {
            self.function.blocks[id].keep_only_edge(edge);
            self.has_cut_edges = true;
        }
    }

    /// Whether the edge leads to nothing but a promise that control never gets there.
    fn is_impossible(&self, id: BlockId, edge: usize) -> bool {
        let target = self.function.blocks[id].edges[edge].target;
        let block = &self.function.blocks[target];
        target != id && block.exit == Exit::Unreachable && block.insts.is_empty()
    }

    /// Makes a branch of a switch that has only two outcomes.
    fn switch(&mut self, id: BlockId) {
        let Exit::Switch(value, cases) = &self.function.blocks[id].exit else { return };
        let value = *value;
        let exit = &self.function.blocks[id].exit;
        let (condition, then, otherwise) = match (self.op(value), &cases[..]) {
            (Op::Const(_) | Op::Undefined, _) => return,
            (Op::Select(condition, a, b), _) if self.bits(a).and(self.bits(b)).is_some() => {
                (condition, exit.edge_taken(self.bits(a).unwrap_or(0)), exit.edge_taken(self.bits(b).unwrap_or(0)))
            }
            _ if self.possible(value) <= 1 => {
                let (then, otherwise) = (exit.edge_taken(1), exit.edge_taken(0));
                (self.compare_with(Ne, value, 0), then, otherwise)
            }
            (_, &[]) => (self.truth(true), 0, 0),
            (_, &[only]) => (self.is_in_case(value, only), only.edge as usize, 0),
            (_, &[first, second]) if self.is_impossible(id, 0) => {
                (self.is_in_case(value, first), first.edge as usize, second.edge as usize)
            }
            (Op::Unary(UnaryOp::ZeroExtend, narrow), &[.., last]) if last.high <= self.ty(narrow).mask() => {
                self.function.blocks[id].exit.operands_mut()[0] = narrow;
                return;
            }
            _ => return,
        };
        let block = &mut self.function.blocks[id];
        block.edges = vec![block.edges[then].clone(), block.edges[otherwise].clone()];
        block.exit = Exit::Branch(condition);
        self.has_cut_edges = true;
    }

    fn is_in_case(&mut self, value: Value, case: Case) -> Value {
        if case.low == case.high {
            return self.compare_with(Eq, value, case.low);
        }
        let offset = self.with_constant(BinaryOp::Sub, value, case.low);
        self.compare_with(UnsignedLe, offset, case.high - case.low)
    }

    /// For a block that is entered only along this edge.
    pub(super) fn learn_from_edge(&mut self, from: BlockId, edge: usize) {
        match &self.function.blocks[from].exit {
            &Exit::Branch(condition) => self.assume(condition, edge == 0),
            // Searching a huge switch for each of its edges would take quadratic time.
            Exit::Switch(value, cases) if edge != 0 && cases.len() <= 64 => {
                let mut own = cases.iter().filter(|case| case.edge as usize == edge);
                if let (Some(case), None) = (own.next(), own.next())
                    && case.low == case.high
                {
                    self.assume_bits(*value, case.low);
                }
            }
            _ => {}
        }
    }

    fn assume(&mut self, condition: Value, holds: bool) {
        self.assume_bits(condition, holds.into());
        match self.op(condition) {
            Op::Compare(cond, a, b) if !cond.is_float() => {
                let Some(cond) = (if holds { Some(cond) } else { cond.negated() }) else { return };
                if cond == Eq
                    && let Some(bits) = self.function.as_constant(b)
                {
                    return self.assume_bits(a, bits);
                }
                self.assume_comparison(cond, a, b);
                for &weaker in implied(cond) {
                    self.assume_comparison(weaker, a, b);
                }
            }
            Op::Binary(op, a, b) if op == (if holds { BinaryOp::And } else { BinaryOp::Or }) => {
                for part in [a, b] {
                    if matches!(self.op(part), Op::Compare(..)) {
                        self.assume(part, holds);
                    }
                }
            }
            _ => {}
        }
    }

    fn assume_comparison(&mut self, cond: Cond, a: Value, b: Value) {
        for (cond, holds) in [(Some(cond), true), (cond.negated(), false)] {
            let (Some(cond), truth) = (cond, self.truth(holds)) else { continue };
            let known = *self.numbers.get_or_insert_with((Op::Compare(cond, a, b), Type::BOOL, Version::ANY), || truth);
            self.assume_bits(known, holds.into());
        }
    }

    fn assume_bits(&mut self, value: Value, bits: u64) {
        if !self.op(value).is_leaf() && self.replacements.get(value) == value {
            let constant = self.constant(self.ty(value), bits);
            self.replacements.set(value, constant);
            self.assumed.push(value);
        }
    }
}
