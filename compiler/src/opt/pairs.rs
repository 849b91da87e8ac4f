//! Computes two adjacent doubles, such as the X and Y of a record, as one vector.
//!
//! It starts from two stores to neighbouring addresses and follows their operands for as long as they are alike. The
//! first store waits for the second, so nothing is paired where a fault could be observed. Needs `dead_code` afterwards.

use super::alias::{Aliases, Region};
use super::context::Context;
use crate::ir::cfg::on_cycles;
use crate::ir::{Access, Address, Block, Builder, Function, Op, Replacements, Type, UnaryOp, Value};
use crate::support::{Arena, Map, Set};

/// How far apart two loads or two stores may be.
const WINDOW: usize = 32;
const MAX_DEPTH: u32 = 12;
/// In instructions for each block. A smaller gain does not repay the risk of loading as one what was stored as two.
const MIN_SAVING: i32 = 6;

/// The low lane, then the high one.
type Pair = (Value, Value);

#[derive(Clone, Copy)]
enum Recipe {
    /// Loaded where the first of the two was.
    Load(Address),
    /// Done where the second of the two was, on these operands.
    Binary(Pair, Pair),
    Store(Address, Pair),
}

struct Planner<'a> {
    cx: &'a Context<'a>,
    function: &'a Function,
    aliases: &'a Aliases,
    block: &'a Block,
    positions: Map<Value, usize>,
    recipes: Map<Pair, Recipe>,
    /// The values that have a lane in some recipe.
    taken: Set<Value>,
    /// The operands that have to be put together from scalars.
    gathered: Set<Pair>,
}

pub fn run(cx: &Context, function: &mut Function) -> bool {
    if cx.module.faults_raise
        || !cx.options.target.has_vectors()
        || !function.insts.values().any(|inst| inst.ty == Type::F64)
    {
        return false;
    }
    let (aliases, repeated) = (Aliases::of(cx, function), on_cycles(function));
    let mut uses: Arena<Value, u32> = Arena::filled(function.insts.len(), 0);
    function.for_each_use(|value| uses[value] += 1);
    let mut anchors: Map<Value, (Pair, Recipe)> = Map::new();
    for block in repeated.iter().map(|id| &function.blocks[id]) {
        let positions = block.insts.iter().enumerate().map(|(position, &inst)| (inst, position)).collect();
        let (recipes, taken, gathered) = (Map::new(), Set::new(), Set::new());
        let mut planner = Planner { cx, function, aliases: &aliases, block, positions, recipes, taken, gathered };
        planner.pair_stores();
        if planner.saving(&uses) >= MIN_SAVING {
            for (&pair, &recipe) in planner.recipes.iter() {
                let (first, second) = planner.in_order(pair);
                anchors.insert(if matches!(recipe, Recipe::Load(_)) { first } else { second }, (pair, recipe));
            }
        }
    }
    if !anchors.is_empty() {
        emit(function, &anchors);
    }
    !anchors.is_empty()
}

impl Planner<'_> {
    fn in_order(&self, (low, high): Pair) -> Pair {
        if self.positions[&low] < self.positions[&high] { (low, high) } else { (high, low) }
    }

    fn between(&self, pair: Pair) -> &[Value] {
        let (first, second) = self.in_order(pair);
        &self.block.insts[self.positions[&first] + 1..self.positions[&second]]
    }

    /// Whether an access may move from one end of the pair to the other. A store must not pass a load of it either.
    fn is_clear(&self, pair: Pair, moved: Address, is_store: bool) -> bool {
        // A store that a load passes may have the one just below it waiting there.
        let region = Region::at(self.function, moved, if is_store { 8 } else { 16 });
        let is_in_the_way = |&inst: &Value| {
            matches!(self.function.op(inst), Op::Call(..) | Op::Machine(..))
                || self.aliases.may_change(self.cx, self.function, inst, &region)
                || (is_store && self.aliases.may_read(self.cx, self.function, inst, &region))
        };
        self.between(pair).len() < WINDOW && !self.between(pair).iter().any(is_in_the_way)
    }

    fn pair_stores(&mut self) {
        let function = self.function;
        let store_of = |inst: Value| match function.op(inst) {
            Op::Store(Access::Plain, address, value) if function.ty(value) == Type::F64 => Some((inst, address, value)),
            _ => None,
        };
        let stores: Vec<(Value, Address, Value)> = self.block.insts.iter().filter_map(|&inst| store_of(inst)).collect();
        for neighbours in stores.windows(2) {
            let ((low, address, low_value), (high, next, high_value)) = (neighbours[0], neighbours[1]);
            if follows(address, next) && !self.taken.contains(&low) && self.is_clear((low, high), address, true) {
                self.plan((low_value, high_value), MAX_DEPTH);
                self.adopt((low, high), Recipe::Store(address, (low_value, high_value)));
            }
        }
    }

    fn plan(&mut self, pair: Pair, depth: u32) {
        let is_free = |value: Value| self.positions.contains_key(&value) && !self.taken.contains(&value);
        if self.recipes.contains_key(&pair) {
            return;
        }
        match (self.function.op(pair.0), self.function.op(pair.1)) {
            _ if depth == 0 || pair.0 == pair.1 || !is_free(pair.0) || !is_free(pair.1) => {}
            (Op::Load(Access::Plain, low), Op::Load(Access::Plain, high)) if follows(low, high) => {
                let moved = if self.in_order(pair) == pair { high } else { low };
                if self.is_clear(pair, moved, false) {
                    return self.adopt(pair, Recipe::Load(low));
                }
            }
            (Op::Binary(op, a, b), Op::Binary(other, c, d)) if op == other && !self.has_barrier(pair) => {
                let is_crossed = op.is_commutative()
                    && self.likeness(a, d) + self.likeness(b, c) > self.likeness(a, c) + self.likeness(b, d);
                let (left, right) = if is_crossed { ((a, d), (b, c)) } else { ((a, c), (b, d)) };
                self.adopt(pair, Recipe::Binary(left, right));
                self.plan(left, depth - 1);
                return self.plan(right, depth - 1);
            }
            _ => {}
        }
        self.gathered.insert(pair);
    }

    /// Whether the rounding mode may change between the two.
    fn has_barrier(&self, pair: Pair) -> bool {
        let between = self.between(pair);
        between.len() > WINDOW
            || between.iter().any(|&inst| matches!(self.function.op(inst), Op::Call(..) | Op::Machine(..)))
    }

    fn likeness(&self, a: Value, b: Value) -> u32 {
        match (self.function.op(a), self.function.op(b)) {
            _ if a == b => 2,
            (Op::Load(_, low), Op::Load(_, high)) => 2 * u32::from(follows(low, high)),
            (Op::Binary(op, ..), Op::Binary(other, ..)) => u32::from(op == other),
            _ => 0,
        }
    }

    fn adopt(&mut self, pair: Pair, recipe: Recipe) {
        self.recipes.insert(pair, recipe);
        self.taken.insert(pair.0);
        self.taken.insert(pair.1);
    }

    /// Each recipe saves an instruction. Putting lanes together, and taking one out for another user, cost one.
    fn saving(&self, uses: &Arena<Value, u32>) -> i32 {
        let mut vector_uses: Map<Value, u32> = Map::new();
        for recipe in self.recipes.values() {
            let operands = match *recipe {
                Recipe::Load(_) => continue,
                Recipe::Binary(left, right) => [Some(left), Some(right)],
                Recipe::Store(_, stored) => [Some(stored), None],
            };
            for pair in operands.into_iter().flatten().filter(|pair| self.recipes.contains_key(pair)) {
                *vector_uses.get_or_default(pair.0) += 1;
                *vector_uses.get_or_default(pair.1) += 1;
            }
        }
        let extracted =
            self.recipes.keys().filter(|pair| uses[pair.1] > vector_uses.get(&pair.1).copied().unwrap_or(0)).count();
        let gathering: usize = self.gathered.iter().map(|pair| if pair.0 == pair.1 { 1 } else { 2 }).sum();
        self.recipes.len() as i32 - (extracted + gathering) as i32
    }
}

fn follows(low: Address, high: Address) -> bool {
    low.base == high.base && low.offset.checked_add(8) == Some(high.offset)
}

/// The scalars stay for whatever used them before their vector existed. Later users take its lanes.
fn emit(function: &mut Function, anchors: &Map<Value, (Pair, Recipe)>) {
    let is_store = |recipe: &Recipe| matches!(recipe, Recipe::Store(..));
    let first_stores: Set<Value> =
        anchors.values().filter(|(_, recipe)| is_store(recipe)).map(|(pair, _)| pair.0).collect();
    let mut lanes = Replacements::new(function);
    let mut vectors: Map<Pair, Value> = Map::new();
    Builder::rewrite(function, |builder, inst| {
        builder.function.map_operands(inst, |operand| lanes.get(operand));
        let Some(&(pair, recipe)) = anchors.get(&inst) else { return first_stores.contains(&inst).then_some(inst) };
        let operand = |builder: &mut Builder, pair: Pair| {
            vectors.get(&pair).copied().unwrap_or_else(|| {
                let both = builder.convert(UnaryOp::Splat, lanes.get(pair.0), Type::F64x2);
                if pair.0 == pair.1 {
                    both
                } else {
                    builder.emit(Op::InsertLane(both, 1, lanes.get(pair.1)), Type::F64x2)
                }
            })
        };
        let vector = match (recipe, builder.function.op(inst)) {
            (Recipe::Store(address, stored), _) => {
                let stored = operand(builder, stored);
                return Some(builder.emit(Op::Store(Access::Plain, address, stored), Type::Void));
            }
            (Recipe::Load(address), _) => builder.emit(Op::Load(Access::Plain, address), Type::F64x2),
            (Recipe::Binary(left, right), Op::Binary(op, ..)) => {
                let (left, right) = (operand(builder, left), operand(builder, right));
                builder.binary(op, left, right)
            }
            (Recipe::Binary(..), _) => unreachable!("its anchor is one of its two operations"),
        };
        vectors.insert(pair, vector);
        lanes.set(pair.0, builder.emit(Op::ExtractLane(vector, 0), Type::F64));
        lanes.set(pair.1, builder.emit(Op::ExtractLane(vector, 1), Type::F64));
        None
    });
}
