//! Encodes allocated AArch64 instructions, moves, and the making and unmaking of frames.

use super::instruction::*;
use super::registers::{FAR, FRAME, LINK, SCRATCH, SP, VECTOR_SCRATCH, ZERO, is_vector};
use super::{Arm, JUMP};
use crate::codegen::allocator::Move;
use crate::codegen::code::{NONE, Referent, UnwindRow};
use crate::codegen::emit::Assembler;
use crate::codegen::frame::Frame;
use crate::codegen::isa::CallTarget;
use crate::codegen::machine::Location;
use crate::codegen::registers::{Class, Reg};
use crate::codegen::select::Constant;
use crate::ir::{AtomicOp, Type};

const SCALED_OFFSET: u32 = 0x3900_0000;
const UNSCALED_OFFSET: u32 = 0x3800_0000;
const REGISTER_OFFSET: u32 = 0x3820_0800;
const ADD_IMMEDIATE: u32 = 0x9100_0000;
const LOADS: u32 = 1 << 22;
const IN_VECTOR_REGISTER: u32 = 1 << 26;

/// In the order that they lie above the locals. A function with a handler saves registers, and so its return address.
fn saved_registers(frame: &Frame) -> Vec<Reg> {
    let mut saved = frame.saved.to_vec();
    if frame.makes_calls || !saved.is_empty() {
        saved.insert(0, LINK);
    }
    saved
}

fn save_area_size(frame: &Frame) -> u32 {
    8 * (saved_registers(frame).len() as u32).next_multiple_of(2)
}

pub fn saved_places(frame: &Frame) -> Vec<(u8, i64)> {
    let size = i64::from(save_area_size(frame));
    saved_registers(frame).into_iter().zip(0..).map(|(reg, index)| (reg.0, 8 * index - size)).collect()
}

pub fn unwind_row(frame: &Frame) -> UnwindRow {
    let saves = save_area_size(frame);
    UnwindRow::of_frame(frame.locals_size + saves, if saves > 0 { frame.locals_size } else { NONE })
}

fn add_field(bytes: &mut [u8], field: Option<u32>) -> bool {
    for (byte, more) in bytes.iter_mut().zip(field.unwrap_or(0).to_le_bytes()) {
        *byte |= more;
    }
    field.is_some()
}

pub fn relative_26(bytes: &mut [u8], place: u64, value: u64) -> bool {
    add_field(bytes, signed_field(value.wrapping_sub(place) as i64 / 4, 26))
}

fn page(bytes: &mut [u8], place: u64, value: u64) -> bool {
    let pages = signed_field((value as i64 >> 12) - (place as i64 >> 12), 21);
    add_field(bytes, pages.map(|pages| ((pages & 3) << 29) | ((pages >> 2) << 5)))
}

fn low_12(bytes: &mut [u8], _: u64, value: u64) -> bool {
    add_field(bytes, Some((value as u32 & 0xfff) << 10))
}

fn high_12(bytes: &mut [u8], _: u64, value: u64) -> bool {
    add_field(bytes, (value < 1 << 24).then_some((1 << 22) | ((value as u32 >> 12) << 10)))
}

/// One instruction that does what two adjacent loads or stores do, if there is one.
fn paired(first: u32, second: u32) -> Option<u32> {
    let transfer = Transfer(first & 0xc4c0_0000);
    let (size, in_vector) = (transfer.size_log2(), first & IN_VECTOR_REGISTER != 0);
    let is_plain = size >= 2 && (size == 4 || first & (2 << 22) == 0);
    let overwrites = |field: u32| first & LOADS != 0 && first & 31 == field & 31;
    let is_independent = !overwrites(second) && (in_vector || !overwrites(first >> 5));
    if first & 0x3b00_0000 != SCALED_OFFSET || (first ^ second) & 0xffc0_03e0 != 0 || !is_plain || !is_independent {
        return None;
    }
    let offset = |word: u32| (word >> 10) & 0xfff;
    let (low, high) = if offset(first) < offset(second) { (first, second) } else { (second, first) };
    let kind = if in_vector { size - 2 } else { 2 * (size - 2) };
    let bits = 0x2900_0000 | (kind << 30) | (first & (IN_VECTOR_REGISTER | LOADS)) | (offset(low) << 15);
    (offset(high) == offset(low) + 1 && offset(low) < 64).then_some(bits | ((high & 31) << 10) | (low & 0x3ff))
}

/// Operands.
impl Assembler<Arm> {
    pub fn word(&mut self, word: u32) {
        self.buffer.bytes.extend(word.to_le_bytes());
    }

    fn op(&mut self, bits: u32, fields: Fields, regs: &[Reg]) {
        self.word(with_registers(bits, fields, regs.iter().copied()));
    }

    /// Skips `words` instructions, itself included; backwards if negative.
    fn short_branch(&mut self, branch: Branch, regs: &[Reg], words: i64) {
        self.op(branch.across(4 * words).unwrap_or(0), D, regs);
    }

    /// Either register may be the stack pointer.
    fn add_constant(&mut self, to: Reg, from: Reg, value: i64) {
        if let Some(bits) = arithmetic_immediate(ADD | WIDE, value) {
            return self.op(bits, DN, &[to, from]);
        }
        self.integer(FAR, value as u64);
        self.op(ADD | WIDE | ALTERNATE | extension(Type::I64, false), DNM, &[to, from, FAR]);
    }

    pub fn integer(&mut self, reg: Reg, value: u64) {
        let (size, halves) = if value >> 32 == 0 { (0, 2) } else { (WIDE, 4) };
        let half = |index: u32| (value >> (16 * index)) as u32 & 0xffff;
        let differing = |from: u32| (0..halves).filter(move |&index| half(index) != from);
        // Start from all zeros or all ones, whichever leaves less to insert.
        let background = if differing(0xffff).count() < differing(0).count() { 0xffff } else { 0 };
        if let Some(bits) = logical_immediate(ORR | size, value).filter(|_| differing(background).count() > 1) {
            return self.op(bits | ZERO_N, D, &[reg]);
        }
        let first = differing(background).next().unwrap_or(0);
        let opcode = if background == 0 { 0x5280_0000 } else { 0x1280_0000 };
        self.op(opcode | size | (first << 21) | ((half(first) ^ background) << 5), D, &[reg]);
        for index in differing(background).skip(1) {
            self.op(0x7280_0000 | size | (index << 21) | (half(index) << 5), D, &[reg]);
        }
    }

    fn address_of(&mut self, reg: Reg, referent: Referent, offset: i64) {
        self.buffer.fix_up(referent, offset, page);
        self.op(0x9000_0000, D, &[reg]);
        self.buffer.fix_up(referent, offset, low_12);
        self.op(ADD_IMMEDIATE, DN, &[reg, reg]);
    }

    /// Loads or stores at any offset from a register. It may merge with the instruction before.
    pub fn access(&mut self, transfer: Transfer, data: Reg, (base, offset): (Reg, i64)) {
        let size = transfer.size_log2();
        if offset & ((1 << size) - 1) == 0 && (0..4096).contains(&(offset >> size)) {
            let word = with_registers(SCALED_OFFSET | transfer.0 | (((offset >> size) as u32) << 10), DN, [data, base]);
            let previous = self.buffer.last_bytes().map(u32::from_le_bytes);
            let Some(pair) = previous.and_then(|previous| paired(previous, word)) else { return self.word(word) };
            self.buffer.bytes.truncate(self.buffer.bytes.len() - 4);
            self.word(pair);
        } else if let Some(field) = signed_field(offset, 9) {
            self.op(UNSCALED_OFFSET | transfer.0 | (field << 12), DN, &[data, base]);
        } else {
            self.integer(FAR, offset as u64);
            self.op(REGISTER_OFFSET | transfer.0 | extension(Type::I64, false), DNM, &[data, base, FAR]);
        }
    }

    /// Keeps the instructions on either side from merging.
    fn separate(&mut self) {
        let label = self.buffer.new_label();
        self.buffer.bind(label);
    }

    fn in_frame(&self, offset: i64) -> (Reg, i64) {
        (if self.frame.base_offset.is_some() { FRAME } else { SP }, offset)
    }

    fn place(&self, location: Location) -> (Reg, i64) {
        match location {
            Location::Spill(offset) => self.in_frame((self.frame.spill_offset + offset).into()),
            Location::Incoming(offset) => self.in_frame((unwind_row(&self.frame).frame_size + offset).into()),
            Location::Outgoing(offset) => (SP, offset.into()),
            _ => unreachable!("{location:?} has no address"),
        }
    }
}

/// Instructions.
impl Assembler<Arm> {
    pub fn instruction(&mut self, inst: &Inst, places: &[Location]) {
        let reg = |index: usize| places[index].reg();
        match *inst {
            Inst::Word(bits, fields) => self.word(with_registers(bits, fields, places.iter().map(|place| place.reg()))),
            Inst::Memory(transfer, memory) => self.memory(transfer, memory, places),
            Inst::CheckDivisor(ty) => {
                self.short_branch(Branch::if_zero(ty).negated(), &[reg(0)], 2);
                self.word(DIVISION_TRAP);
            }
            // If the divisor is -1, subtract 1 from the dividend and see whether that overflows.
            Inst::CheckQuotient(ty) => {
                self.op(0x3100_041f | sized(ty), N, &[reg(1)]);
                self.op(0x7a41_0800 | sized(ty), N, &[reg(0)]);
                self.short_branch(Branch::on_flags(Condition::OVERFLOW.negated()), &[], 2);
                self.word(DIVISION_TRAP);
            }
            Inst::AtomicUpdate(op, ty) => self.exclusively(ty, reg(0), reg(1), |this| {
                let from = if op == AtomicOp::Add { reg(0) } else { ZERO };
                this.op(ADD | WIDE, DNM, &[SCRATCH, from, reg(2)]);
                SCRATCH
            }),
            Inst::CompareSwap(ty) => self.exclusively(ty, reg(0), reg(1), |this| {
                this.op(SUB | SETS_FLAGS | WIDE | ZERO_D | ALTERNATE | extension(ty, false), NM, &[reg(0), reg(2)]);
                this.short_branch(Branch::on_flags(Condition::NOT_EQUAL), &[], 3);
                reg(3)
            }),
            Inst::ThreadLocalAddress(symbol) => {
                self.op(0xd53b_d040, D, &[reg(0)]);
                for patch in [high_12, low_12] {
                    self.buffer.fix_up(Referent::Symbol(symbol), 0, patch);
                    self.op(ADD_IMMEDIATE, DN, &[reg(0), reg(0)]);
                }
            }
            Inst::StackAllocate => self.allocate_on_stack(reg(0), reg(1)),
        }
    }

    fn memory(&mut self, transfer: Transfer, memory: Memory, places: &[Location]) {
        let (data, address) = match memory.fixed_data {
            Some(data) => (data, places),
            None => (places[0].reg(), &places[1..]),
        };
        if let Some(index) = memory.index {
            return self.op(REGISTER_OFFSET | transfer.0 | index, DNM, &[data, address[0].reg(), address[1].reg()]);
        }
        let place = match memory.slot {
            Some(slot) => self.in_frame(i64::from(self.frame.slot_offsets[slot]) + i64::from(memory.offset)),
            None => (address[0].reg(), memory.offset.into()),
        };
        if memory.is_volatile {
            self.separate();
        }
        self.access(transfer, data, place);
        if memory.is_volatile {
            self.separate();
        }
    }

    /// Loads `old`, and stores what `update` yields, until no other thread has written in between.
    fn exclusively(&mut self, ty: Type, old: Reg, pointer: Reg, update: impl FnOnce(&mut Self) -> Reg) {
        let (start, size) = (self.buffer.bytes.len(), size_log2(ty) << 30);
        self.op(0x085f_fc00 | size, DN, &[old, pointer]);
        let new = update(self);
        self.op(0x0800_fc00 | size, DNM, &[new, pointer, FAR]);
        self.short_branch(
            Branch::if_zero(Type::I32).negated(),
            &[FAR],
            -((self.buffer.bytes.len() - start) as i64) / 4,
        );
    }

    fn allocate_on_stack(&mut self, result: Reg, size: Reg) {
        let base_offset = i64::from(self.frame.base_offset.unwrap_or(0));
        // Room to round the size up, and to start above the outgoing arguments and the copy of the base.
        self.add_constant(SCRATCH, size, 31);
        self.op(logical_immediate(AND | WIDE, !15).unwrap_or(0), DN, &[SCRATCH, SCRATCH]);
        self.op(SUB | WIDE | ALTERNATE | extension(Type::I64, false), DNM, &[SP, SP, SCRATCH]);
        self.access(Transfer::store(Type::I64), FRAME, (SP, base_offset));
        self.add_constant(result, SP, (base_offset + 16) & !15);
    }

    pub fn table_jump(&mut self, index: Reg, table: u32) {
        self.address_of(SCRATCH, Referent::Pool, table.into());
        let scaled = extension(Type::I64, false) | (1 << 12);
        self.op(REGISTER_OFFSET | Transfer::load(Type::I64).0 | scaled, DNM, &[SCRATCH, SCRATCH, index]);
        self.transfer_control(CallTarget::Register(SCRATCH), false);
    }
}

/// Moves.
impl Assembler<Arm> {
    pub fn transfer(&mut self, step: Move) {
        let (ty, scratch) = match step.class {
            Class::Int => (Type::I64, SCRATCH),
            Class::Float => (Type::F64, VECTOR_SCRATCH),
            Class::Vector | Class::LongVector => (Type::I8x16, VECTOR_SCRATCH),
        };
        let reg = match (step.from, step.to) {
            (_, Location::Reg(reg)) | (Location::Reg(reg), _) => reg,
            _ => scratch,
        };
        match step.from {
            Location::Reg(from) if from == reg => {}
            Location::Reg(from) if is_vector(reg) => self.op(VECTOR_MOVE, DNM, &[reg, from, from]),
            Location::Reg(from) => self.op(ORR | WIDE | ZERO_N, DM, &[reg, from]),
            Location::Constant(index) => self.constant(reg, self.constants[index as usize]),
            from => self.access(Transfer::load(ty), reg, self.place(from)),
        }
        if step.to != Location::Reg(reg) {
            self.access(Transfer::store(ty), reg, self.place(step.to));
        }
    }

    pub fn constant(&mut self, reg: Reg, constant: Constant) {
        match constant {
            Constant::Int(bits) => self.integer(reg, bits),
            Constant::Float(_, 0) => self.op(0x6f00_e400, D, &[reg]),
            Constant::Float(ty, bits) => match float_immediate(ty, bits).filter(|_| ty.is_float()) {
                Some(immediate) => self.op(immediate, D, &[reg]),
                None => {
                    let lane = &bits.to_le_bytes()[..ty.lane().bytes() as usize];
                    let offset = self.pool(lane.repeat(ty.bytes() as usize / lane.len()));
                    self.address_of(FAR, Referent::Pool, offset.into());
                    self.access(Transfer::load(ty), reg, (FAR, 0));
                }
            },
            Constant::Slot(slot, offset) => {
                let (base, offset) = self.in_frame(i64::from(self.frame.slot_offsets[slot]) + i64::from(offset));
                self.add_constant(reg, base, offset);
            }
            Constant::Symbol(symbol, offset) => self.address_of(reg, Referent::Symbol(symbol), offset.into()),
        }
    }
}

/// Frames and calls.
impl Assembler<Arm> {
    pub fn prologue(&mut self) {
        let saved = saved_registers(&self.frame);
        if !saved.is_empty() {
            self.first_pair(0xa980_0000, &saved, -i64::from(save_area_size(&self.frame)));
            self.note_depth(save_area_size(&self.frame));
            self.other_saved(Transfer::store(Type::I64), &saved);
        }
        if self.frame.locals_size > 0 {
            self.add_constant(SP, SP, -i64::from(self.frame.locals_size));
            self.note_depth(unwind_row(&self.frame).frame_size);
        }
        if let Some(offset) = self.frame.base_offset {
            self.add_constant(FRAME, SP, 0);
            self.access(Transfer::store(Type::I64), FRAME, (SP, offset.into()));
        }
    }

    pub fn epilogue(&mut self, tail_call: Option<CallTarget>) {
        let (base, locals) = self.in_frame(self.frame.locals_size.into());
        if locals > 0 {
            self.add_constant(SP, base, locals);
        }
        let saved = saved_registers(&self.frame);
        if !saved.is_empty() {
            self.note_depth(save_area_size(&self.frame));
            self.other_saved(Transfer::load(Type::I64), &saved);
            self.first_pair(0xa8c0_0000, &saved, save_area_size(&self.frame).into());
        }
        self.note_depth(0);
        match tail_call {
            Some(target) => self.transfer_control(target, false),
            None => self.word(0xd65f_03c0),
        }
    }

    /// The `stp` or `ldp` that also moves the stack pointer.
    fn first_pair(&mut self, opcode: u32, saved: &[Reg], step: i64) {
        let step = signed_field(step / 8, 7).unwrap_or(0) << 15;
        self.op(opcode | step, &[0, 10, 5], &[saved[0], saved.get(1).copied().unwrap_or(ZERO), SP]);
    }

    fn other_saved(&mut self, transfer: Transfer, saved: &[Reg]) {
        for (index, &reg) in saved.iter().enumerate().skip(2) {
            self.access(transfer, reg, (SP, 8 * index as i64));
        }
    }

    pub fn recover_frame_pointer(&mut self) {
        self.access(Transfer::load(Type::I64), FRAME, (SP, self.frame.base_offset.unwrap_or(0).into()));
    }

    pub fn transfer_control(&mut self, target: CallTarget, links: bool) {
        match target {
            CallTarget::Symbol(symbol) => {
                self.buffer.fix_up(Referent::Symbol(symbol), 0, relative_26);
                self.word(JUMP | (u32::from(links) << 31));
            }
            CallTarget::Register(reg) => self.op(0xd61f_0000 | (u32::from(links) << 21), N, &[reg]),
        }
    }
}
