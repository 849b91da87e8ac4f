//! Encodes allocated s390x instructions, moves, and the making and unmaking of frames.

use super::S390x;
use super::branches::{Branch, Comparand, Mask};
use super::forms::*;
use super::instruction::{Inst, Memory};
use super::registers::{EVEN, FLOAT_SCRATCH, FRAME, LINK, ODD, SAVE_AREA, STACK, is_float, r};
use crate::codegen::allocator::Move;
use crate::codegen::code::{NONE, Patch, Referent, UnwindRow};
use crate::codegen::emit::Assembler;
use crate::codegen::frame::Frame;
use crate::codegen::isa::CallTarget;
use crate::codegen::machine::Location;
use crate::codegen::registers::{Class, Reg};
use crate::codegen::select::Constant;
use crate::ir::{AtomicOp, Type};

/// Patches the 32 bits that end an instruction with a distance in halfwords. The target must be a multiple of `N`.
fn relative<const N: u64>(bytes: &mut [u8], place: u64, value: u64) -> bool {
    assert!(value.is_multiple_of(N), "{value:#x} is not aligned for the instruction at {place:#x}");
    absolute(bytes, place, (value.wrapping_sub(place) as i64 / 2) as u64)
}

fn absolute(bytes: &mut [u8], _place: u64, value: u64) -> bool {
    bytes[2..6].copy_from_slice(&(value as u32).to_be_bytes());
    i32::try_from(value as i64).is_ok()
}

/// The lowest and highest registers that the prologue saves. Restoring the stack pointer with them is free.
fn saved_range(frame: &Frame) -> Option<(Reg, Reg)> {
    let saved = frame.saved.to_vec();
    Some((*saved.first()?, if frame.locals_size > 0 { STACK } else { *saved.last()? }))
}

pub fn is_empty(frame: &Frame) -> bool {
    frame.saved.is_empty() && frame.locals_size == 0
}

pub fn saved_places(frame: &Frame) -> Vec<(u8, i64)> {
    frame.saved.to_vec().into_iter().map(|reg| (reg.0, 8 * i64::from(reg.0))).collect()
}

pub fn unwind_row(frame: &Frame) -> UnwindRow {
    UnwindRow::of_frame(
        frame.locals_size,
        if frame.saved.contains(LINK) { frame.locals_size + 8 * u32::from(LINK.0) } else { NONE },
    )
}

/// Single instructions.
impl Assembler<S390x> {
    fn next_instruction(&mut self) -> &mut Vec<u8> {
        self.last_start = self.buffer.bytes.len();
        &mut self.buffer.bytes
    }

    pub fn op(&mut self, form: Form, registers: &[Reg]) {
        self.with_immediate(form, registers, 0);
    }

    pub fn with_immediate(&mut self, form: Form, registers: &[Reg], immediate: i64) {
        encode(self.next_instruction(), form, registers, Address::NONE, immediate);
    }

    pub fn access(&mut self, form: Form, registers: &[Reg], address: Address) {
        self.access_with(form, registers, address, 0);
    }

    /// Any address will do: one that the form cannot hold is first computed in the odd register.
    pub fn access_with(&mut self, form: Form, registers: &[Reg], address: Address, immediate: i64) {
        let address = self.within_reach(form.format, address, ODD);
        let shorter = SHORTER.iter().find(|pair| pair.0 == form && pair.1.format.reaches(address.displacement));
        encode(self.next_instruction(), shorter.map_or(form, |pair| pair.1), registers, address, immediate);
    }

    fn within_reach(&mut self, format: Format, address: Address, scratch: Reg) -> Address {
        if format.reaches(address.displacement) && (format.has_index() || address.index == EVEN) {
            return address;
        }
        if Format::Rxy.reaches(address.displacement) {
            self.access(LAY, &[scratch], address);
        } else {
            self.with_immediate(LGFI, &[scratch], address.displacement.into());
            for index in [address.base, address.index].into_iter().filter(|&reg| reg != EVEN) {
                self.access(LAY, &[scratch], Address { index, ..Address::at(scratch, 0) });
            }
        }
        Address::at(scratch, 0)
    }

    pub fn linked(&mut self, form: Form, first: Reg, referent: Referent, addend: i64) {
        let patch: Patch = match form {
            LGRL | STGRL => relative::<8>,
            LGFRL | LLGFRL | STRL => relative::<4>,
            AGFI => absolute,
            _ => relative::<2>,
        };
        self.buffer.fix_up(referent, addend, patch);
        self.op(form, &[first]);
    }

    pub fn copy(&mut self, to: Reg, from: Reg) {
        if to != from {
            self.op(if is_float(to) { LDR } else { LGR }, &[to, from]);
        }
    }

    pub fn add_immediate(&mut self, reg: Reg, value: i32) {
        self.with_immediate(if i16::try_from(value).is_ok() { AGHI } else { AGFI }, &[reg], value.into());
    }

    pub fn shift(&mut self, form: Form, to: Reg, from: Reg, count: i32) {
        self.access(form, &[to, from], Address::at(EVEN, count));
    }

    pub fn block(&mut self, form: BlockForm, length: u32, to: Address, from: Address) {
        append(self.next_instruction(), 6, block_bits(form, length, to, from));
    }

    /// Lengthens the previous instruction instead, if this one carries on where that stopped.
    fn continue_block(&mut self, form: BlockForm, length: u32, to: Address, from: Address) {
        if let Some(last) = self.buffer.last_bytes::<6>().filter(|_| self.last_start + 6 == self.buffer.bytes.len()) {
            let done = u32::from(last[1]) + 1;
            let back = |address: Address| Address { displacement: address.displacement - done as i32, ..address };
            let is_contiguous = done as i32 <= to.displacement.min(from.displacement)
                && block_bits(form, done, back(to), back(from)).to_be_bytes()[2..] == last;
            if is_contiguous && form != BlockForm::Clc && done + length <= LONGEST_BLOCK {
                self.buffer.bytes.truncate(self.last_start);
                return self.block(form, done + length, back(to), back(from));
            }
        }
        self.block(form, length, to, from);
    }

    fn in_frame(&self, offset: u32) -> Address {
        Address::at(if self.frame.base_offset.is_some() { FRAME } else { STACK }, offset as i32)
    }

    fn address(&self, memory: Memory, registers: &[Reg]) -> Address {
        let start = memory.slot.map_or(Address::NONE, |slot| self.in_frame(self.frame.slot_offsets[slot]));
        let displacement = start.displacement + memory.offset;
        match *registers {
            [] => Address { displacement, ..start },
            [index] if memory.slot.is_some() => Address { index, displacement, ..start },
            [base] => Address::at(base, displacement),
            [base, .., index] => Address { base, index, displacement },
        }
    }
}

/// Selected instructions.
impl Assembler<S390x> {
    pub fn instruction(&mut self, inst: &Inst, places: &[Location]) {
        let mut all = [EVEN; 8];
        for (reg, place) in all.iter_mut().zip(places) {
            *reg = place.reg();
        }
        let (regs, first) = (&all[..places.len()], all[0]);
        match *inst {
            Inst::Plain(form, immediate) => self.with_immediate(form, regs, immediate),
            Inst::Access(form, memory, immediate) => {
                let (own, addressing) = regs.split_at(regs.len() - memory.registers as usize);
                // Some forms have a mask where others have their last register.
                let masked = [first, Reg(immediate as u8)];
                let own = match form {
                    PFD => &masked[1..],
                    ICMY | STCMY => &masked[..],
                    _ => own,
                };
                self.access_with(form, own, self.address(memory, addressing), immediate);
            }
            Inst::Relative(form, symbol, offset) => self.linked(form, first, Referent::Symbol(symbol), offset.into()),
            Inst::Commutative(form) => {
                let (kept, other) = if regs[2] == first { (regs[2], regs[1]) } else { (regs[1], regs[2]) };
                self.copy(first, kept);
                self.op(form, &[first, other]);
            }
            Inst::LoadAddress { wide, memory } => match self.address(memory, &regs[1..]) {
                Address { base, index: EVEN, displacement }
                    if base == first && !wide && i16::try_from(displacement).is_ok() =>
                {
                    self.with_immediate(AHI, &[first], displacement.into());
                }
                Address { base, index: EVEN, displacement } if base == first => self.add_immediate(first, displacement),
                address => self.access(LAY, &[first], address),
            },
            Inst::Block { form, length, to, from } => {
                let (to_regs, from_regs) = regs[usize::from(from.slot.is_some())..].split_at(to.registers as usize);
                let to = self.within_reach(Format::Si, self.address(to, to_regs), ODD);
                let from = self.within_reach(Format::Si, self.address(from, from_regs), first);
                self.continue_block(form, length, to, from);
            }
            Inst::FloatMoveIf(mask) => {
                let skip = self.buffer.new_label();
                self.buffer.branch(Some(Branch::On(mask.negated())), skip);
                self.copy(first, regs[1]);
                self.buffer.bind(skip);
            }
            Inst::OnPair { form, takes_odd } => self.on_pair(form, takes_odd, regs),
            Inst::AtomicSwap(ty) => {
                let (retry, address) = (self.buffer.new_label(), Address::at(regs[1], 0));
                self.access(if ty == Type::I32 { LLGF } else { LG }, &[first], address);
                self.buffer.bind(retry);
                self.access(if ty == Type::I32 { CSY } else { CSG }, &[first, regs[2]], address);
                self.buffer.branch(Some(Branch::On(Mask::LOW)), retry);
            }
            Inst::NarrowAtomic(op, ty) => self.narrow_atomic(op, ty, all),
            Inst::ThreadLocalAddress(symbol) => {
                // The thread's block is in access registers 0 and 1.
                self.op(EAR, &[first, r(0)]);
                self.shift(SLLG, first, first, 32);
                self.op(EAR, &[first, r(1)]);
                self.linked(AGFI, first, Referent::Symbol(symbol), 0);
            }
            Inst::StackAllocate => self.allocate_on_stack(first),
            Inst::StackPointer => self.copy(first, STACK),
            Inst::Serialise(mask) => self.op(BCR, &[mask.field(), EVEN]),
        }
    }

    fn on_pair(&mut self, form: Form, takes_odd: bool, regs: &[Reg]) {
        match form {
            FLOGR => {}
            // Unlike `dsgfr`, this traps on the least number divided by minus one.
            DR => {
                self.op(LGFR, &[ODD, regs[1]]);
                self.shift(SRAG, EVEN, ODD, 32);
            }
            _ => self.copy(ODD, regs[1]),
        }
        if form == DLR || form == DLGR {
            self.with_immediate(LGHI, &[EVEN], 0);
        }
        self.op(form, &[EVEN, regs[regs.len() - 1]]);
        self.copy(regs[0], if takes_odd { ODD } else { EVEN });
    }

    /// Works on the word around the field, rotated so that the field is lowest.
    fn narrow_atomic(&mut self, op: Option<AtomicOp>, ty: Type, regs: [Reg; 8]) {
        let [old, new, forth, back, pointer, operand, expected, _] = regs;
        let (retry, done, word) = (self.buffer.new_label(), self.buffer.new_label(), Address::at(ODD, 0));
        let width = ty.bits() as i32;
        self.with_immediate(RISBG, &[ODD, pointer], rotation(0, !3, true));
        self.shift(SLLG, forth, pointer, 3);
        self.op(LCGR, &[back, forth]);
        self.access(LLGF, &[EVEN], word);
        self.buffer.bind(retry);
        self.access(RLL, &[old, EVEN], Address::at(forth, width));
        match op {
            Some(AtomicOp::Add) => self.op(AGRK, &[new, old, operand]),
            Some(AtomicOp::Swap) => self.copy(new, operand),
            None => {
                self.op(XGRK, &[new, old, expected]);
                self.with_immediate(TMLL, &[new], ty.mask() as i64);
                self.buffer.branch(Some(Branch::On(Mask::NOT_EQUAL)), done);
                self.copy(new, operand);
            }
        }
        self.with_immediate(RISBG, &[new, old], rotation(0, !ty.mask(), false));
        self.access(RLL, &[new, new], Address::at(back, -width));
        self.access(CSY, &[EVEN, new], word);
        self.buffer.branch(Some(Branch::On(Mask::LOW)), retry);
        self.buffer.bind(done);
    }

    /// `reg` holds the size, and then the address.
    fn allocate_on_stack(&mut self, reg: Reg) {
        let base_offset = self.frame.base_offset.unwrap_or(0) as i32;
        // The outgoing arguments and the copy of the frame pointer move down, to lie just below the new block.
        let below = base_offset + 8;
        self.op(SGRK, &[reg, STACK, reg]);
        self.access(LAY, &[reg], Address::at(reg, below));
        self.with_immediate(NILF, &[reg], -16);
        self.access(LAY, &[STACK], Address::at(reg, -below));
        self.access(STG, &[FRAME], Address::at(STACK, base_offset));
    }

    pub fn table_jump(&mut self, index: Reg, table: u32) {
        self.shift(SLLG, ODD, index, 3);
        self.linked(AGFI, ODD, Referent::Pool, table.into());
        self.access(LG, &[ODD], Address::at(ODD, 0));
        self.jump_to(ODD);
    }

    pub fn jump_to(&mut self, target: Reg) {
        self.op(BCR, &[Mask::ALWAYS.field(), target]);
    }

    /// Jumps into its own second halfword, which is no instruction.
    pub fn trap(&mut self) {
        self.with_immediate(BRC, &[Mask::ALWAYS.field()], 1);
    }

    /// Takes over a decrement that comes just before a test of its result for zero.
    pub fn fuse_count(&mut self, branch: Branch) -> Branch {
        let Branch::Compare { mask, wide, left: counter, right: Comparand::Byte(0), .. } = branch else {
            return branch;
        };
        let mut decrement = Vec::new();
        encode(&mut decrement, if wide { AGHI } else { AHI }, &[counter], Address::NONE, -1);
        let follows_decrement = self.last_start + 4 == self.buffer.bytes.len()
            && self.buffer.last_bytes::<4>().is_some_and(|last| last[..] == decrement[..]);
        if !follows_decrement || mask.0 & 14 != Mask::LOW.or(Mask::HIGH).0 {
            return branch;
        }
        self.buffer.bytes.truncate(self.last_start);
        Branch::Count { wide, counter }
    }
}

/// Moves. None changes the condition code, or the odd register unless that is its destination.
impl Assembler<S390x> {
    fn place(&self, location: Location) -> Address {
        match location {
            Location::Spill(offset) => self.in_frame(self.frame.spill_offset + offset),
            Location::Incoming(offset) => self.in_frame(self.frame.locals_size + SAVE_AREA + offset),
            Location::Outgoing(offset) => Address::at(STACK, (SAVE_AREA + offset) as i32),
            _ => unreachable!("{location:?} has no address"),
        }
    }

    fn frame_access(&mut self, form: Form, reg: Reg, address: Address) {
        let borrows_odd = reg != ODD && !form.format.reaches(address.displacement);
        if borrows_odd {
            self.op(LDGR, &[FLOAT_SCRATCH, ODD]);
        }
        self.access(form, &[reg], address);
        if borrows_odd {
            self.op(LGDR, &[ODD, FLOAT_SCRATCH]);
        }
    }

    pub fn transfer(&mut self, step: Move) {
        let through = match (step.from, step.to) {
            (_, Location::Reg(reg)) | (Location::Reg(reg), _) => reg,
            _ => EVEN,
        };
        let in_float = step.class == Class::Float && through != EVEN;
        match step.from {
            Location::Reg(from) => self.copy(through, from),
            Location::Constant(index) => self.constant(through, self.constants[index as usize]),
            from => self.frame_access(if in_float { LDY } else { LG }, through, self.place(from)),
        }
        if !matches!(step.to, Location::Reg(_)) {
            self.frame_access(if in_float { STDY } else { STG }, through, self.place(step.to));
        }
    }

    fn constant(&mut self, reg: Reg, constant: Constant) {
        match constant {
            Constant::Int(bits) => self.integer(reg, bits),
            Constant::Float(_, 0) if is_float(reg) => self.op(LZDR, &[reg]),
            // A single is in the upper half of its register.
            Constant::Float(ty, bits) => {
                self.integer(EVEN, bits << (64 - ty.bits()));
                if is_float(reg) {
                    self.op(LDGR, &[reg, EVEN]);
                }
            }
            Constant::Slot(slot, offset) => {
                let start = self.in_frame(self.frame.slot_offsets[slot]);
                self.frame_access(LAY, reg, Address { displacement: start.displacement + offset, ..start });
            }
            Constant::Symbol(symbol, offset) if offset & 1 == 0 => {
                self.linked(LARL, reg, Referent::Symbol(symbol), offset.into())
            }
            Constant::Symbol(symbol, offset) => {
                self.buffer.fix_up(Referent::Symbol(symbol), offset.into(), absolute);
                self.op(LGFI, &[reg]);
            }
        }
    }

    pub fn integer(&mut self, reg: Reg, bits: u64) {
        let value = bits as i64;
        if i16::try_from(value).is_ok() {
            self.with_immediate(LGHI, &[reg], value);
        } else if i32::try_from(value).is_ok() {
            self.with_immediate(LGFI, &[reg], value);
        } else if bits >> 32 == 0 {
            self.with_immediate(LLILF, &[reg], value);
        } else if bits << 32 == 0 {
            self.with_immediate(LLIHF, &[reg], value >> 32);
        } else {
            let offset = self.pool(bits.to_be_bytes().to_vec());
            self.linked(LGRL, reg, Referent::Pool, offset.into());
        }
    }
}

/// Frames and calls.
impl Assembler<S390x> {
    pub fn prologue(&mut self) {
        if let Some((low, high)) = saved_range(&self.frame) {
            self.access(STMG, &[low, high], Address::at(STACK, 8 * i32::from(low.0)));
        }
        if self.frame.locals_size > 0 {
            self.add_immediate(STACK, -(self.frame.locals_size as i32));
            self.note_depth(self.frame.locals_size);
        }
        if let Some(offset) = self.frame.base_offset {
            self.copy(FRAME, STACK);
            self.access(STG, &[FRAME], Address::at(STACK, offset as i32));
        }
    }

    pub fn epilogue(&mut self, tail_call: Option<CallTarget>) {
        let size = self.frame.locals_size;
        match saved_range(&self.frame) {
            Some((low, high)) => {
                let mut saved = self.in_frame(size + 8 * u32::from(low.0));
                // The odd register may hold a tail call's target, and the lowest is about to be restored anyway.
                if !LMG.format.reaches(saved.displacement) {
                    self.copy(low, saved.base);
                    self.add_immediate(low, saved.displacement);
                    saved = Address::at(low, 0);
                }
                self.access(LMG, &[low, high], saved);
            }
            None if size > 0 => self.add_immediate(STACK, size as i32),
            None => {}
        }
        self.note_depth(0);
        match tail_call.unwrap_or(CallTarget::Register(LINK)) {
            CallTarget::Symbol(symbol) => self.linked(BRCL, Mask::ALWAYS.field(), Referent::Symbol(symbol), 0),
            CallTarget::Register(target) => self.jump_to(target),
        }
    }

    pub fn recover_frame_pointer(&mut self) {
        self.access(LG, &[FRAME], Address::at(STACK, self.frame.base_offset.unwrap_or(0) as i32));
    }

    pub fn call(&mut self, target: CallTarget) {
        match target {
            CallTarget::Symbol(symbol) => self.linked(BRASL, LINK, Referent::Symbol(symbol), 0),
            CallTarget::Register(target) => self.op(BASR, &[LINK, target]),
        }
    }

    /// With 0, the call's number is in the odd register.
    pub fn system_call(&mut self, number: u8) {
        self.next_instruction().extend_from_slice(&[0x0a, number]);
    }
}
