//! Lowers switches to trees of comparisons whose leaves are ranges, bit tests and jump tables.
//!
//! A switch that remains is a jump table: its operand is an `i64` from zero to its last case, and it has no default.

use super::prepare::Inserter;
use crate::ir::{BinaryOp, Block, BlockId, Case, Cond, Edge, Exit, Function, Loc, Op, Type, UnaryOp, Value};

/// Fewer cases than this are quicker to compare one by one.
const SMALLEST_TABLE: usize = 5;
/// The most table entries that one case may pay for.
const ENTRIES_PER_CASE: u64 = 10;
/// Clusters up to this many are tested in turn instead of being halved.
const LONGEST_CHAIN: usize = 3;

pub fn lower_switches(function: &mut Function) {
    for block in function.blocks.ids() {
        if !matches!(function.blocks[block].exit, Exit::Switch(..)) {
            continue;
        }
        let original = &mut function.blocks[block];
        let Exit::Switch(value, cases) = std::mem::take(&mut original.exit) else { continue };
        let (edges, loc) = (std::mem::take(&mut original.edges), original.exit_loc);
        let default = &function.blocks[edges[0].target];
        let is_exhaustive = default.insts.is_empty() && default.exit == Exit::Unreachable && edges[0].target != block;
        let cases = join_neighbours(&cases, &edges);
        let bounds = (0, function.ty(value).mask());
        Lowering { function, value, edges, loc, is_exhaustive }.decide(block, &clusters(&cases), bounds);
    }
}

/// Gives equal edges one number, drops cases that take the default, and joins those that touch.
fn join_neighbours(cases: &[Case], edges: &[Edge]) -> Vec<Case> {
    let mut by_target: Vec<u32> = (0..edges.len() as u32).collect();
    by_target.sort_by_key(|&index| edges[index as usize].target);
    let mut canonical: Vec<u32> = (0..edges.len() as u32).collect();
    for pair in by_target.windows(2).filter(|pair| edges[pair[0] as usize] == edges[pair[1] as usize]) {
        canonical[pair[1] as usize] = canonical[pair[0] as usize];
    }
    let mut joined: Vec<Case> = Vec::with_capacity(cases.len());
    for case in cases {
        let edge = canonical[case.edge as usize];
        match joined.last_mut() {
            _ if edge == 0 => {}
            Some(last) if last.edge == edge && last.high + 1 == case.low => last.high = case.high,
            _ => joined.push(Case { edge, ..*case }),
        }
    }
    joined
}

fn is_bit_test(cases: &[Case]) -> bool {
    cases.iter().all(|case| case.edge == cases[0].edge) && cases[cases.len() - 1].high - cases[0].low < 64
}

/// Runs of cases that one table or one bit test can decide, and the others alone.
fn clusters(cases: &[Case]) -> Vec<&[Case]> {
    let mut found = Vec::new();
    let mut rest = cases;
    while let Some(first) = rest.first() {
        let is_dense = |&(index, case): &(usize, &Case)| case.high - first.low < (index as u64 + 4) * ENTRIES_PER_CASE;
        let dense = rest.iter().enumerate().take_while(is_dense).count();
        let alike = rest.iter().take_while(|case| case.edge == first.edge && case.high - first.low < 64).count();
        let count = if dense >= SMALLEST_TABLE {
            dense
        } else if alike >= 3 {
            alike
        } else {
            1
        };
        found.push(&rest[..count]);
        rest = &rest[count..];
    }
    found
}

struct Lowering<'a> {
    function: &'a mut Function,
    value: Value,
    edges: Vec<Edge>,
    loc: Loc,
    /// Whether some case always holds.
    is_exhaustive: bool,
}

impl Lowering<'_> {
    fn new_block(&mut self) -> BlockId {
        self.function.blocks.push(Block { exit_loc: self.loc, ..Block::default() })
    }

    /// Adds the instructions that `build` makes to `block`.
    fn append(&mut self, block: BlockId, build: impl FnOnce(&mut Inserter) -> Value) -> Value {
        let mut code = Inserter::new(self.function, self.loc);
        let result = build(&mut code);
        let mut insts = code.insts;
        self.function.blocks[block].insts.append(&mut insts);
        result
    }

    fn branch(&mut self, block: BlockId, (cond, value, bits): (Cond, Value, u64), then: Edge, otherwise: Edge) {
        let constant = self.function.constant(self.function.ty(value), bits);
        let condition = self.append(block, |code| code.add(Op::Compare(cond, value, constant), Type::BOOL));
        let block = &mut self.function.blocks[block];
        (block.exit, block.edges) = (Exit::Branch(condition), vec![then, otherwise]);
    }

    /// Ends `block` with the choice among `clusters`, for a value that is known to be within `bounds`.
    fn decide(&mut self, block: BlockId, clusters: &[&[Case]], bounds: (u64, u64)) {
        if clusters.len() > LONGEST_CHAIN {
            let (lower, upper) = clusters.split_at(clusters.len() / 2);
            let (pivot, below, above) = (upper[0][0].low, self.new_block(), self.new_block());
            self.branch(block, (Cond::UnsignedLt, self.value, pivot), below.into(), above.into());
            self.decide(below, lower, (bounds.0, pivot - 1));
            self.decide(above, upper, (pivot, bounds.1));
            return;
        }
        let Some((&cluster, others)) = clusters.split_first() else {
            return self.function.blocks[block].set_jump(self.edges[0].clone());
        };
        let (low, high) = (cluster[0].low, cluster[cluster.len() - 1].high);
        let is_certain = (low, high) == bounds || (others.is_empty() && self.is_exhaustive);
        let miss = if others.is_empty() { self.edges[0].clone() } else { self.new_block().into() };
        let next = miss.target;
        let miss = (!is_certain).then_some(miss);
        match cluster {
            [case] => self.test_range(block, *case, miss),
            _ => self.dispatch(block, cluster, miss),
        }
        if !others.is_empty() {
            self.decide(next, others, if low == bounds.0 { (high + 1, bounds.1) } else { bounds });
        }
    }

    fn less(&mut self, block: BlockId, value: Value, low: u64) -> Value {
        if low == 0 { value } else { self.append(block, |code| code.binary_constant(BinaryOp::Sub, value, low)) }
    }

    fn test_range(&mut self, block: BlockId, case: Case, miss: Option<Edge>) {
        let hit = self.edges[case.edge as usize].clone();
        let Some(miss) = miss else { return self.function.blocks[block].set_jump(hit) };
        let test = if case.low == case.high {
            (Cond::Eq, self.value, case.low)
        } else {
            (Cond::UnsignedLe, self.less(block, self.value, case.low), case.high - case.low)
        };
        self.branch(block, test, hit, miss);
    }

    fn dispatch(&mut self, mut block: BlockId, cases: &[Case], miss: Option<Edge>) {
        let (low, high) = (cases[0].low, cases[cases.len() - 1].high);
        // A few more entries are cheaper than a subtraction. Nothing below `low` is left for another cluster.
        let low = if low <= 4 && (high < 64 || !is_bit_test(cases)) { 0 } else { low };
        let mut index = self.value;
        if self.function.ty(index) != Type::I64 {
            index = self.append(block, |code| code.add(Op::Unary(UnaryOp::ZeroExtend, index), Type::I64));
        }
        let index = self.less(block, index, low);
        if let Some(miss) = miss {
            let inside = self.new_block();
            self.branch(block, (Cond::UnsignedLe, index, high - low), inside.into(), miss);
            block = inside;
        }
        if is_bit_test(cases) {
            self.test_bits(block, cases, index, low);
        } else {
            self.make_table(block, cases, index, low);
        }
    }

    fn test_bits(&mut self, block: BlockId, cases: &[Case], index: Value, low: u64) {
        let mut members = 0;
        for case in cases {
            members |= (u64::MAX >> (63 - (case.high - case.low))) << (case.low - low);
        }
        let members = self.function.constant(Type::I64, members);
        let bit = self.append(block, |code| {
            let shifted = code.binary(BinaryOp::ShiftRightUnsigned, members, index);
            code.binary_constant(BinaryOp::And, shifted, 1)
        });
        self.branch(block, (Cond::Ne, bit, 0), self.edges[cases[0].edge as usize].clone(), self.edges[0].clone());
    }

    fn make_table(&mut self, block: BlockId, cases: &[Case], index: Value, low: u64) {
        let gap = if self.is_exhaustive { cases[0].edge } else { 0 };
        let mut entries: Vec<Case> = Vec::new();
        let mut next = 0;
        for case in cases {
            if next < case.low - low {
                entries.push(Case { low: next, high: case.low - low - 1, edge: gap });
            }
            entries.push(Case { low: case.low - low, high: case.high - low, edge: case.edge });
            next = case.high - low + 1;
        }
        let mut used: Vec<u32> = entries.iter().map(|entry| entry.edge).collect();
        used.sort_unstable();
        used.dedup();
        let block = &mut self.function.blocks[block];
        block.edges = used.iter().map(|&edge| self.edges[edge as usize].clone()).collect();
        for entry in &mut entries {
            entry.edge = used.partition_point(|&edge| edge < entry.edge) as u32;
        }
        block.exit = if used.len() == 1 { Exit::Jump } else { Exit::Switch(index, entries) };
    }
}
