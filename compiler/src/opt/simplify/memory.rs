//! Rules for loads and stores.
//!
//! Each write, and each join of paths that wrote differently, starts a new version of memory. A load walks back
//! through the versions that cannot have changed its bytes. If it stops at a store of those bytes it takes the stored
//! value; otherwise it equals any dominating load that stopped at the same version.

use super::Simplifier;
use crate::ir::{Access, Address, BinaryOp, BlockId, BlockKind, Effects, Function, Op, Storage, Type, Value};
use crate::opt::alias::{Aliases, Region};
use crate::opt::context::Context;
use crate::support::{Arena, define_id};

/// How many writes one load may step over, and how much of a function one join may stand for. Both keep the pass
/// linear.
const MAX_STEPS: usize = 48;
const MAX_JOIN_BLOCKS: usize = 48;

define_id!(Version);

impl Version {
    /// Memory as the function found it. Also the version of whatever does not depend on memory.
    pub const ANY: Version = Version(0);
}

#[derive(Clone, Copy)]
enum Cause {
    Entry,
    Write(Value),
    /// Whatever ran between the block's immediate dominator and the block.
    Join(BlockId),
}

#[derive(Clone, Copy)]
struct Step {
    cause: Cause,
    previous: Version,
    /// The latest version at which something other than a plain store may have run.
    float_mode: Version,
}

pub struct History {
    aliases: Aliases,
    steps: Arena<Version, Step>,
    current: Version,
    at_exit: Arena<BlockId, Version>,
    /// The newest version at the time that each value was defined.
    births: Arena<Value, Version>,
    /// The writes behind each join, once asked for; an inner `None` if there are too many.
    joined_writes: Arena<BlockId, Option<Option<Vec<Value>>>>,
}

impl History {
    pub fn new(cx: &Context, function: &Function) -> Self {
        Self {
            aliases: Aliases::of(cx, function),
            steps: vec![Step { cause: Cause::Entry, previous: Version::ANY, float_mode: Version::ANY }].into(),
            current: Version::ANY,
            at_exit: Arena::filled(function.blocks.len(), Version::ANY),
            births: Arena::filled(function.insts.len(), Version::ANY),
            joined_writes: Arena::filled(function.blocks.len(), None),
        }
    }

    /// `entries` are the edges into the block: all of them, if `is_complete`.
    pub fn enter(&mut self, block: BlockId, dominator: BlockId, entries: &[(BlockId, usize)], is_complete: bool) {
        if is_complete && entries.iter().all(|entry| self.at_exit[entry.0] == self.at_exit[entries[0].0]) {
            self.current = self.at_exit[entries[0].0];
            return;
        }
        let previous = self.at_exit[dominator];
        let mode = self.steps[previous].float_mode;
        let keeps_mode =
            is_complete && entries.iter().all(|entry| self.steps[self.at_exit[entry.0]].float_mode == mode);
        let float_mode = if keeps_mode { mode } else { self.steps.next_id() };
        self.current = self.steps.push(Step { cause: Cause::Join(block), previous, float_mode });
    }

    pub fn leave(&mut self, block: BlockId) {
        self.at_exit[block] = self.current;
    }

    pub fn note_write(&mut self, inst: Value, effects: Effects) {
        let float_mode = if effects.has(Effects::ORDERING) { self.steps.next_id() } else { self.float_mode() };
        self.current = self.steps.push(Step { cause: Cause::Write(inst), previous: self.current, float_mode });
    }

    pub fn note_definition(&mut self, value: Value) {
        self.births.grow(value.0 as usize + 1, Version::ANY);
        self.births[value] = self.current;
    }

    /// Stays the same for as long as the rounding mode and the enabled traps are sure to.
    pub fn float_mode(&self) -> Version {
        self.steps[self.current].float_mode
    }
}

impl Simplifier<'_> {
    pub(super) fn load(&mut self, inst: Value) -> Value {
        let Op::Load(access, address) = self.op(inst) else { return inst };
        let (address, ty) = (self.absorb_offset(address), self.ty(inst));
        let op = Op::Load(access, address);
        self.function.insts[inst].op = op;
        if matches!(access, Access::Volatile | Access::Atomic) {
            self.keep(inst);
            return inst;
        }
        if let Some(value) = self.read_constant(address, ty) {
            return value;
        }
        let region = Region::at(self.function, address, ty.bytes());
        let version = self.last_change(&region);
        match self.stored_value(version, &region, ty) {
            Some(value) => value,
            None => self.number(op, ty, if access == Access::Invariant { Version::ANY } else { version }, Some(inst)),
        }
    }

    pub(super) fn store(&mut self, inst: Value) {
        let Op::Store(access, address, value) = self.op(inst) else { return };
        let address = self.absorb_offset(address);
        self.function.insts[inst].op = Op::Store(access, address, value);
        let changes_nothing = match self.op(value) {
            Op::Undefined => true,
            op => op == Op::Load(Access::Plain, address) && self.is_still_in_memory(value),
        };
        let may_fault = self.cx.module.faults_raise && self.cx.effects(self.function, inst).has(Effects::TRAPS);
        if access != Access::Plain || !changes_nothing || may_fault {
            self.keep(inst);
        }
    }

    /// Whether repeating a load here would yield the same.
    pub(super) fn is_still_in_memory(&mut self, load: Value) -> bool {
        let (op @ Op::Load(_, address), ty) = (self.op(load), self.ty(load)) else { return false };
        let version = self.last_change(&Region::at(self.function, address, ty.bytes()));
        self.numbers.get(&(op, ty, version)) == Some(&load)
    }

    fn absorb_offset(&self, address: Address) -> Address {
        if let Some((BinaryOp::PointerAdd, base, offset)) = self.split(address.base)
            && let Ok(offset) = i32::try_from((offset as i64).saturating_add(address.offset.into()))
        {
            return Address { base, offset };
        }
        address
    }

    fn read_constant(&mut self, address: Address, ty: Type) -> Option<Value> {
        let Op::SymbolAddress(symbol) = self.op(address.base) else { return None };
        let data = self.cx.module.data(symbol).filter(|data| data.storage == Storage::Constant)?;
        let start = u64::try_from(address.offset).ok().filter(|start| start + ty.bytes() <= data.size)?;
        let first = data.relocations.partition_point(|relocation| relocation.offset + 8 <= start);
        if let Some(relocation) =
            data.relocations.get(first).filter(|relocation| relocation.offset < start + ty.bytes())
        {
            return (relocation.offset == start && ty == Type::PTR).then(|| {
                let target = self.function.leaf(Op::SymbolAddress(relocation.target), ty);
                self.with_constant(BinaryOp::PointerAdd, target, relocation.addend as u64)
            });
        }
        let bytes: Vec<u8> =
            (start..start + ty.bytes()).map(|at| data.bytes.get(at as usize).copied().unwrap_or(0)).collect();
        let lane = &bytes[..ty.lane().bytes() as usize];
        let bits = self.cx.options.target.layout().read(lane);
        bytes.chunks(lane.len()).all(|other| other == lane).then(|| self.constant(ty, bits))
    }

    /// The oldest version that is known to agree with the current one about the region.
    fn last_change(&mut self, region: &Region) -> Version {
        // Before the pointer existed nothing was read through it, and in a loop it meant another address.
        let birth = self.history.births.get(region.base).copied().unwrap_or(Version::ANY);
        let mut version = self.history.current;
        let mut steps = 0;
        while version > birth && steps < MAX_STEPS {
            let Step { cause, previous, .. } = self.history.steps[version];
            if let Cause::Join(block) = cause
                && self.history.joined_writes[block].is_none()
            {
                self.history.joined_writes[block] = Some(self.writes_before(block));
            }
            let writes = match &cause {
                Cause::Entry => break,
                Cause::Write(inst) => std::slice::from_ref(inst),
                Cause::Join(block) => match &self.history.joined_writes[*block] {
                    Some(Some(writes)) => &writes[..],
                    _ => break,
                },
            };
            if writes.iter().any(|&write| self.history.aliases.may_change(self.cx, self.function, write, region)) {
                break;
            }
            steps += writes.len() + 1;
            version = previous;
        }
        version
    }

    /// The writes on the paths from a block's immediate dominator to it, unless there are too many.
    fn writes_before(&self, join: BlockId) -> Option<Vec<Value>> {
        let dominator = self.dominators.parent(join);
        let (mut blocks, mut writes) = (Vec::with_capacity(MAX_JOIN_BLOCKS + 1), Vec::new());
        let (mut next, mut visited) = (join, 0);
        loop {
            for &from in self.predecessors.get(next) {
                // What raised may have written more than it would have by returning.
                if self.function.blocks[from].handler == Some(next) {
                    return None;
                }
                if from != dominator && !blocks.contains(&from) {
                    blocks.push(from);
                }
                if blocks.len() > MAX_JOIN_BLOCKS {
                    return None;
                }
            }
            let Some(&block) = blocks.get(visited) else { return Some(writes) };
            for &inst in &self.function.blocks[block].insts {
                if self.cx.effects(self.function, inst).has(Effects::WRITES | Effects::ORDERING) {
                    writes.push(inst);
                }
            }
            if writes.len() > MAX_STEPS {
                return None;
            }
            (next, visited) = (block, visited + 1);
        }
    }

    /// What the write that made `version` left in the region, if that is known.
    fn stored_value(&mut self, version: Version, region: &Region, ty: Type) -> Option<Value> {
        let Cause::Write(write) = self.history.steps[version].cause else { return None };
        match self.op(write) {
            Op::Store(Access::Plain, address, value) => {
                let whole = self.ty(value);
                let written = Region::at(self.function, address, whole.bytes());
                let value = Some(self.replacements.get(value)).filter(|_| written.covers(region))?;
                if whole.bytes() == ty.bytes() {
                    return Some(self.reinterpret(value, ty));
                }
                if self.bits(value) == Some(0) {
                    return Some(self.constant(ty, 0));
                }
                (ty.is_int() && matches!(whole, Type::I32 | Type::I64)).then(|| {
                    let layout = self.cx.options.target.layout();
                    let shift = layout.shift_of_part(whole.bytes(), (region.start - written.start) as u64, ty.bytes());
                    let shifted = self.with_constant(BinaryOp::ShiftRightUnsigned, value, shift);
                    self.resize(shifted, ty, false)
                })
            }
            Op::Block(op) if op.kind == BlockKind::Fill && self.bits(op.length).is_some() => {
                let byte = self.bits(op.source)?;
                let is_covered = Region::of_block(self.function, op.destination, op.length).covers(region);
                is_covered.then(|| self.constant(ty, byte * 0x0101_0101_0101_0101))
            }
            _ => None,
        }
    }
}
