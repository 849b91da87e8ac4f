//! Encodes allocated code, block by block.
//!
//! Jumps skip blocks that turned out empty. A jump to a short block is replaced by a copy of it where that saves a
//! taken branch, which puts a loop's test at its bottom and gives each case of an interpreter its own dispatch.

use super::allocator::Allocation;
use super::buffer::{Buffer, Label};
use super::code::{Code, NONE, UnwindRow};
use super::frame::Frame;
use super::isa::{CallTarget, Isa};
use super::machine::{Body, Location, Role};
use super::notes::{FrameNotes, FrameState};
use super::registers::Class;
use super::select::{Constant, MachineOp, Selected};
use super::stack_maps::StackMaps;
use crate::ir::{Loc, ReferenceRun, SlotId, SymbolId};
use crate::support::{BitSet, Map};
use crate::target::Cpu;

const FUNCTION_ALIGNMENT: u32 = 16;
/// The most instructions and moves that are copied to avoid a jump to a return, a loop's test, and a jump table.
const COPY_LIMIT_RETURN: usize = 3;
const COPY_LIMIT_TEST: usize = 5;
const COPY_LIMIT_DISPATCH: usize = 14;

/// What a target's encoder works with.
pub struct Assembler<T: Isa> {
    pub buffer: Buffer<T>,
    pub frame: Frame,
    /// What `Location::Constant` refers to.
    pub constants: Vec<Constant>,
    /// Where the latest instruction starts among the buffer's bytes, for a target whose instructions vary in length.
    pub last_start: usize,
    /// Present under `-g`.
    pub frame_states: Option<Vec<(Label, FrameState)>>,
    pub cpu: Cpu,
    pub has_long_vectors: bool,
    pool: Vec<u8>,
    pooled: Map<Vec<u8>, u32>,
}

impl<T: Isa> Assembler<T> {
    pub fn new(frame: Frame, constants: Vec<Constant>, labels: usize) -> Assembler<T> {
        Assembler {
            buffer: Buffer::new(labels),
            frame,
            constants,
            last_start: 0,
            frame_states: None,
            cpu: Cpu::Baseline,
            has_long_vectors: false,
            pool: Vec::new(),
            pooled: Map::new(),
        }
    }

    /// The offset in the pool of these 4 to 32 bytes, which are aligned to their size.
    pub fn pool(&mut self, bytes: Vec<u8>) -> u32 {
        if let Some(&offset) = self.pooled.get(&bytes) {
            return offset;
        }
        let offset = self.reserve_pool(bytes.len(), bytes.len());
        self.pool[offset as usize..].copy_from_slice(&bytes);
        self.pooled.insert(bytes, offset);
        offset
    }

    fn reserve_pool(&mut self, size: usize, alignment: usize) -> u32 {
        let offset = self.pool.len().next_multiple_of(alignment);
        self.pool.resize(offset + size, 0);
        offset as u32
    }
}

/// The label of a node has its number.
struct Emitter<'a, T: Isa> {
    assembler: Assembler<T>,
    body: &'a Body,
    ops: &'a [MachineOp<T::Op, T::Test>],
    allocation: &'a Allocation,
    /// Where a jump to each node really goes.
    destination: Vec<u32>,
    /// For each node, and once more for the end, the index of its first move.
    first_move: Vec<usize>,
    /// The nodes that only return, and whose one predecessor does that for them with a conditional instruction.
    is_folded_return: Vec<bool>,
    table_offsets: Vec<u32>,
    locs: &'a [Loc],
    /// The frame that the assembler does not have at present: the real one or the empty one.
    other_frame: Frame,
    has_frame: bool,
    /// Each with the label that it starts at, and a node in place of its handler's offset.
    unwind_rows: Vec<(Label, UnwindRow)>,
    lines: Vec<(Label, Loc)>,
    places: Vec<Location>,
    stack_maps: Option<&'a StackMaps>,
    used_slots: &'a BitSet<SlotId>,
    root_rows: Vec<(Label, Vec<ReferenceRun>)>,
}

pub fn emit<T: Isa>(
    cpu: Cpu,
    selected: Selected<T>,
    allocation: &Allocation,
    frame: Frame,
    stack_maps: Option<&StackMaps>,
    notes: Option<FrameNotes>,
) -> Code {
    let body = &selected.body;
    let mut assembler = Assembler::new(Frame::default(), selected.constants, body.blocks.len());
    assembler.frame_states = notes.as_ref().map(|_| Vec::new());
    assembler.cpu = cpu;
    assembler.has_long_vectors = body.vregs.iter().any(|vreg| vreg.class == Class::LongVector);
    let table_offsets = selected.tables.iter().map(|table| assembler.reserve_pool(table.len() * 8, 8)).collect();
    let mut first_move: Vec<usize> =
        body.blocks.iter().map(|block| allocation.first_move_from(block.instructions.start)).collect();
    first_move.push(allocation.moves.len());
    let mut emitter: Emitter<T> = Emitter {
        assembler,
        body,
        ops: &selected.ops,
        allocation,
        destination: Vec::new(),
        first_move,
        is_folded_return: vec![false; body.blocks.len()],
        table_offsets,
        locs: &selected.locs,
        other_frame: frame,
        has_frame: false,
        unwind_rows: Vec::new(),
        lines: Vec::new(),
        places: Vec::new(),
        stack_maps,
        used_slots: &selected.needs.slots,
        root_rows: Vec::new(),
    };
    emitter.destination = (0..body.blocks.len()).map(|node| emitter.final_destination(node)).collect();
    emitter.fold_returns();
    emitter.emit_nodes();
    emitter.set_roots(Vec::new());
    emitter.finish(&selected.tables, notes.unwrap_or_default())
}

impl<T: Isa> Emitter<'_, T> {
    /// The number of instructions and moves.
    fn size_of(&self, node: usize) -> usize {
        self.body.blocks[node].instructions.indices().len() + self.first_move[node + 1] - self.first_move[node]
    }

    fn terminator(&self, node: usize) -> MachineOp<T::Op, T::Test> {
        self.ops[self.body.terminator(node)]
    }

    fn has_prologue(&self, node: usize) -> bool {
        let flow = &self.body.flow;
        !flow.nodes[node].is_bare
            && flow.predecessors.get(node).first().is_none_or(|&from| flow.nodes[from as usize].is_bare)
    }

    fn final_destination(&self, node: usize) -> u32 {
        let mut current = node;
        // The limit ends the search in an empty endless loop.
        for _ in 0..16 {
            let is_empty = self.size_of(current) == 1 && matches!(self.terminator(current), MachineOp::Jump);
            if !is_empty || self.body.flow.nodes[current].is_landing || self.has_prologue(current) {
                return current as u32;
            }
            current = self.body.flow.successors.get(current)[0] as usize;
        }
        node as u32
    }

    fn successor(&self, node: usize, index: usize) -> usize {
        self.destination[self.body.flow.successors.get(node)[index] as usize] as usize
    }

    fn fold_returns(&mut self) {
        let flow = &self.body.flow;
        let (if_bare, if_framed) =
            (T::can_return_conditionally(&self.assembler.frame), T::can_return_conditionally(&self.other_frame));
        for node in (0..flow.nodes.len()).filter(|&node| if flow.nodes[node].is_bare { if_bare } else { if_framed }) {
            let only_returns = |&&to: &&u32| {
                let to = to as usize;
                self.size_of(to) == 1 && matches!(self.terminator(to), MachineOp::Return) && !self.has_prologue(to)
            };
            // Falling out of a loop is cheaper than a jump back into it.
            if matches!(self.terminator(node), MachineOp::Branch(_))
                && (0..2).all(|index| self.successor(node, index) > node)
                && let Some(&to) = flow.successors.get(node).iter().find(only_returns)
            {
                self.is_folded_return[to as usize] = true;
            }
        }
    }

    fn emit_nodes(&mut self) {
        let flow = &self.body.flow;
        let kept: Vec<usize> = (0..flow.nodes.len())
            .filter(|&node| self.destination[node] as usize == node && !self.is_folded_return[node])
            .collect();
        let mut is_aligned = vec![false; flow.nodes.len()];
        for found in
            flow.loops.iter().filter(|found| found.is_innermost && (found.nodes.start as usize) < flow.first_cold)
        {
            is_aligned[self.top_of_loop(found.nodes.start as usize, found.nodes.end as usize)] = true;
        }
        for (index, &node) in kept.iter().enumerate() {
            if is_aligned[node] {
                self.assembler.buffer.align(T::abi().loop_alignment);
            }
            self.assembler.buffer.bind(Label(node as u32));
            let next = kept.get(index + 1).copied();
            let (mut from, mut onward) = (node, self.emit_node(node, next));
            let mut copies_left = if node < flow.first_cold { 2 } else { 0 };
            while let Some(target) = onward.filter(|&target| Some(target) != next) {
                if copies_left == 0 || !self.is_worth_copying(from, target) {
                    self.assembler.buffer.branch(None, Label(target as u32));
                    break;
                }
                copies_left -= 1;
                (from, onward) = (node, self.emit_node(target, next));
            }
        }
    }

    /// The node that the last block of a loop will branch back to.
    fn top_of_loop(&self, header: usize, end: usize) -> usize {
        let header = self.destination[header] as usize;
        let ends_with_jump =
            self.destination[end - 1] as usize == end - 1 && matches!(self.terminator(end - 1), MachineOp::Jump);
        if ends_with_jump && self.is_short_exit_test(header) {
            self.successor(header, 0).min(self.successor(header, 1))
        } else {
            header
        }
    }

    fn is_short_exit_test(&self, node: usize) -> bool {
        let flow = &self.body.flow;
        let Some(around) = flow.nodes[node].innermost_loop else { return false };
        let leaves = |&to: &u32| !flow.loops[around as usize].nodes.contains(to) && (to as usize) < flow.first_cold;
        self.size_of(node) <= COPY_LIMIT_TEST
            && matches!(self.terminator(node), MachineOp::Branch(_))
            && flow.successors.get(node).iter().any(leaves)
    }

    fn is_worth_copying(&self, from: usize, target: usize) -> bool {
        let size = self.size_of(target);
        let is_dispatch = |node: usize, before: usize| {
            matches!(self.terminator(node), MachineOp::TableJump(_))
                && before + self.size_of(node) <= COPY_LIMIT_DISPATCH
        };
        match self.terminator(target) {
            MachineOp::Return => size + self.assembler.frame.saved.0.count_ones() as usize <= COPY_LIMIT_RETURN,
            MachineOp::TableJump(_) => target < from && is_dispatch(target, 0),
            MachineOp::Branch(_) if target < from => {
                self.is_short_exit_test(target) || (0..2).any(|index| is_dispatch(self.successor(target, index), size))
            }
            _ => false,
        }
    }

    /// Emits a node that `next` will follow. Returns where control must go from the end of what was emitted.
    fn emit_node(&mut self, node: usize, next: Option<usize>) -> Option<usize> {
        let (body, allocation) = (self.body, self.allocation);
        let instructions = body.blocks[node].instructions.indices();
        self.start_node(node);
        self.note_roots(node, 0);
        let mut calls = 0;
        let mut moves = &allocation.moves[self.first_move[node]..self.first_move[node + 1]];
        for index in instructions {
            let op = &self.ops[index];
            if !matches!(op, MachineOp::Jump) {
                self.note_line(index);
            }
            while let Some((&(_, step), rest)) = moves.split_first().filter(|(first, _)| first.0 as usize == index) {
                let keep_flags = match op {
                    MachineOp::Target(op) => T::needs_flags(op),
                    _ => matches!(op, MachineOp::Branch(_)),
                };
                T::encode_move(&mut self.assembler, step, keep_flags);
                moves = rest;
            }
            self.places.clear();
            for operand in body.instructions[index].operands.indices() {
                if matches!(body.operands[operand].role, Role::Use | Role::UseAny | Role::Def | Role::EarlyDef) {
                    self.places.push(allocation.locations[operand]);
                }
            }
            let assembler = &mut self.assembler;
            match op {
                MachineOp::Target(op) => T::encode(assembler, op, &self.places),
                MachineOp::Enter | MachineOp::NeverReached => {}
                MachineOp::Call(symbol) => {
                    calls += 1;
                    self.note_roots(node, calls);
                    T::encode_call(&mut self.assembler, call_target(*symbol, self.places.first().copied()));
                    self.note_roots(node, 0);
                }
                MachineOp::SystemCall => T::encode_system_call(assembler),
                MachineOp::Return => T::epilogue(assembler, None),
                MachineOp::TailCall(symbol) => {
                    T::epilogue(assembler, Some(call_target(*symbol, Some(Location::Reg(T::abi().tail_call_target)))));
                }
                MachineOp::Trap => T::encode_trap(assembler),
                MachineOp::TableJump(table) => {
                    T::encode_table_jump(assembler, self.places[0].reg(), self.table_offsets[*table as usize]);
                }
                MachineOp::Jump => return Some(self.successor(node, 0)),
                MachineOp::Branch(test) => return Some(self.emit_branch(node, *test, next)),
            }
        }
        None
    }

    /// Branches to one successor, and returns the other.
    fn emit_branch(&mut self, node: usize, test: T::Test, next: Option<usize>) -> usize {
        let (then, otherwise) = (self.successor(node, 0), self.successor(node, 1));
        if self.is_folded_return[then] || self.is_folded_return[otherwise] {
            T::encode_conditional_return(
                &mut self.assembler,
                T::branch(test, &self.places, self.is_folded_return[then]),
            );
            return if self.is_folded_return[then] { otherwise } else { then };
        }
        let frequency =
            |index: usize| self.body.flow.nodes[self.body.flow.successors.get(node)[index] as usize].frequency;
        let is_rare = |target: usize| target >= self.body.flow.first_cold;
        let leads_to_table = |target: usize| matches!(self.terminator(target), MachineOp::TableJump(_));
        let branch_if_true = if Some(then) == next || Some(otherwise) == next {
            Some(otherwise) == next
        } else if is_rare(then) != is_rare(otherwise) {
            is_rare(then)
        } else if leads_to_table(then) != leads_to_table(otherwise) {
            leads_to_table(otherwise)
        } else if (then <= node) != (otherwise <= node) {
            then <= node
        } else {
            frequency(0) >= frequency(1)
        };
        let (taken, other) = if branch_if_true { (then, otherwise) } else { (otherwise, then) };
        if taken != other {
            let branch = T::fuse_branch(&mut self.assembler, T::branch(test, &self.places, branch_if_true));
            self.assembler.buffer.branch(Some(branch), Label(taken as u32));
        }
        other
    }

    fn start_node(&mut self, node: usize) {
        let (info, instructions) = (self.body.flow.nodes[node], self.body.blocks[node].instructions.indices());
        if self.has_prologue(node) {
            self.note_line(instructions.start);
            let rows = self.unwind_rows.len();
            self.note_frame(false, None);
            // A stack that overflows in a prologue is unwound by reading that from the start of its row.
            if self.unwind_rows.len() == rows {
                let label = self.label_here();
                self.unwind_rows.push((label, self.unwind_rows[rows - 1].1));
            }
            self.use_frame(true);
            T::prologue(&mut self.assembler);
        }
        // A lone terminator raises nothing, so it may stay with whichever handler came before.
        let previous = self.unwind_rows.last().map(|(_, row)| row.handler).filter(|&handler| handler != NONE);
        self.note_frame(!info.is_bare, if instructions.len() > 1 || info.is_bare { info.handler } else { previous });
        if info.is_landing && self.assembler.frame.base_offset.is_some() {
            T::recover_frame_pointer(&mut self.assembler);
        }
    }

    fn use_frame(&mut self, has_frame: bool) {
        if std::mem::replace(&mut self.has_frame, has_frame) != has_frame {
            std::mem::swap(&mut self.assembler.frame, &mut self.other_frame);
        }
    }

    fn label_here(&mut self) -> Label {
        let label = self.assembler.buffer.new_label();
        self.assembler.buffer.bind(label);
        label
    }

    fn note_frame(&mut self, has_frame: bool, handler: Option<u32>) {
        self.use_frame(has_frame);
        let frame = &self.assembler.frame;
        let row = UnwindRow {
            handler: handler.unwrap_or(NONE),
            base_offset: frame.base_offset.unwrap_or(NONE),
            ..T::unwind_row(frame)
        };
        let state = FrameState { depth: row.frame_size, base_offset: frame.base_offset, has_saved: has_frame };
        self.assembler.note_state(state);
        if self.unwind_rows.last().is_none_or(|last| last.1 != row) {
            let label = self.label_here();
            self.unwind_rows.push((label, row));
        }
    }

    /// Switches to the map for the node's call of that number, or with 0 for its other instructions.
    fn note_roots(&mut self, node: usize, call: usize) {
        let Some(maps) = self.stack_maps else { return };
        let offset_of = |slot: SlotId| {
            (self.has_frame && self.used_slots.contains(slot)).then(|| self.assembler.frame.slot_offsets[slot])
        };
        let runs = maps.map(self.body.flow.nodes[node].block, call, offset_of);
        self.set_roots(runs);
    }

    fn set_roots(&mut self, runs: Vec<ReferenceRun>) {
        if self.root_rows.last().map_or(!runs.is_empty(), |last| last.1 != runs) {
            let label = self.label_here();
            self.root_rows.push((label, runs));
        }
    }

    fn note_line(&mut self, instruction: usize) {
        if let Some(&loc) = self.locs.get(instruction)
            && self.lines.last().is_none_or(|last| last.1 != loc)
        {
            let label = self.label_here();
            self.lines.push((label, loc));
        }
    }

    fn finish(self, tables: &[Vec<u32>], mut frame: FrameNotes) -> Code {
        let Assembler { buffer, pool, frame_states, .. } = self.assembler;
        let finished = buffer.finish();
        let position = |label: u32| finished.label_positions[label as usize];
        let mut pool_labels = Vec::new();
        for (table, &offset) in tables.iter().zip(&self.table_offsets) {
            for (index, &node) in table.iter().enumerate() {
                pool_labels.push((offset + 8 * index as u32, position(self.destination[node as usize])));
            }
        }
        let place_row = |&(label, row): &(Label, UnwindRow)| UnwindRow {
            start: position(label.0),
            handler: if row.handler == NONE { NONE } else { position(row.handler) },
            ..row
        };
        let unwind_rows = self.unwind_rows.iter().map(place_row).collect();
        let lines = self.lines.iter().map(|&(label, loc)| (position(label.0), loc)).collect();
        let stack_maps = self.root_rows.into_iter().map(|(label, runs)| (position(label.0), runs)).collect();
        frame.states = frame_states.into_iter().flatten().map(|(label, state)| (position(label.0), state)).collect();
        let (bytes, fixups) = (finished.bytes, finished.fixups);
        Code { bytes, align: FUNCTION_ALIGNMENT, fixups, pool, pool_labels, unwind_rows, stack_maps, lines, frame }
    }
}

fn call_target(symbol: Option<SymbolId>, pointer: Option<Location>) -> CallTarget {
    match (symbol, pointer) {
        (Some(symbol), _) => CallTarget::Symbol(symbol),
        (None, pointer) => CallTarget::Register(pointer.unwrap_or(Location::Nowhere).reg()),
    }
}
