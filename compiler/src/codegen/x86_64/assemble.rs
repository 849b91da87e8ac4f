//! Encodes allocated x86-64 instructions, moves, and the making and unmaking of frames.

use super::X86;
use super::encoding::{self, Address, Place, absolute_32, relative_32};
use super::instruction::{
    Alu, Condition, Immediate, Inst, LEA, LOAD, MOVAPS, Memory, Opcode, Registers, Rm, STORE, STORE_IMMEDIATE, TEST,
    UNARY_GROUP, XORPS, load_opcode, store_opcode,
};
use super::registers::{RBP, RDX, RSP, SCRATCH, is_xmm};
use crate::codegen::allocator::Move;
use crate::codegen::code::Referent;
use crate::codegen::emit::Assembler;
use crate::codegen::frame::Frame;
use crate::codegen::isa::CallTarget;
use crate::codegen::machine::Location;
use crate::codegen::registers::{Class, Reg};
use crate::codegen::select::{Anchor, Constant};
use crate::ir::Type;

const PUSH: Opcode = Opcode::plain(0x50);
const POP: Opcode = Opcode::plain(0x58);
const MOVE_IMMEDIATE: Opcode = Opcode::plain(0xb8);
/// Indirect `call` and `jmp` are digits 2 and 4 of this.
const INDIRECT: Opcode = Opcode::plain(0xff);
/// `ldmxcsr` and `stmxcsr` are digits 2 and 3 of this.
const FLOAT_CONTROL: Opcode = Opcode::escaped(0xae);
const VZEROUPPER: [u8; 3] = [0xc5, 0xf8, 0x77];

/// In the order in which they are pushed.
fn saved_registers(frame: &Frame) -> Vec<Reg> {
    let mut saved = frame.saved.to_vec();
    saved.sort_by_key(|&reg| reg != RBP);
    saved
}

pub fn saved_places(frame: &Frame) -> Vec<(u8, i64)> {
    // DWARF numbers the other callee-saved registers as the hardware does.
    let number = |reg: Reg| if reg == RBP { 6 } else { reg.0 };
    saved_registers(frame).into_iter().zip(2..).map(|(reg, words)| (number(reg), -8 * words)).collect()
}

pub fn return_address_offset(frame: &Frame) -> u32 {
    frame.locals_size + 8 * frame.saved.0.count_ones()
}

fn type_of_width(wide: bool) -> Type {
    if wide { Type::I64 } else { Type::I32 }
}

/// Operands.
impl Assembler<X86> {
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.bytes.extend_from_slice(bytes);
    }

    fn op(&mut self, opcode: Opcode, field: Reg, place: Place) {
        self.encode(opcode, (field, None), place, Immediate::None);
    }

    /// `merged` is the register that the instruction reads and overwrites, which a VEX prefix has to name as well.
    fn encode(&mut self, opcode: Opcode, (field, merged): (Reg, Option<Reg>), place: Place, immediate: Immediate) {
        if opcode.registers != Registers::General && self.cpu.has_avx2() {
            encoding::with_vex(&mut self.buffer, opcode, (field, merged), place, immediate);
        } else {
            encoding::with_modrm(&mut self.buffer, opcode, field, place, immediate);
        }
    }

    fn clear_xmm(&mut self, reg: Reg) {
        self.encode(XORPS, (reg, Some(reg)), Place::Reg(reg), Immediate::None);
    }

    fn digit(&mut self, opcode: Opcode, digit: u8, place: Place, immediate: Immediate) {
        let merged = if let Place::Reg(reg) = place { Some(reg) } else { None };
        self.encode(Opcode { byte_reg: false, ..opcode }, (Reg(digit), merged), place, immediate);
    }

    fn alu_immediate(&mut self, alu: Alu, ty: Type, reg: Reg, value: i32) {
        self.instruction(&alu.with_immediate(ty, Rm::Operand, value), &[Location::Reg(reg)]);
    }

    fn in_frame(&self, offset: u32) -> Address {
        Address::at(if self.frame.base_offset.is_some() { RBP } else { RSP }, offset as i32)
    }

    fn place(&self, location: Location) -> Place {
        Place::Memory(match location {
            Location::Reg(reg) => return Place::Reg(reg),
            Location::Spill(offset) => self.in_frame(self.frame.spill_offset + offset),
            Location::Incoming(offset) => self.in_frame(return_address_offset(&self.frame) + 8 + offset),
            Location::Outgoing(offset) => Address::at(RSP, offset as i32),
            Location::Constant(_) | Location::Nowhere => unreachable!("{location:?} has no address"),
        })
    }

    fn address(&self, memory: Memory, places: &[Location]) -> Address {
        let base = memory.has_base.then(|| places[0].reg());
        let index = memory.index_shift.map(|shift| (places[places.len() - 1].reg(), shift));
        let address = Address { base, index, displacement: memory.offset, ..Address::ZERO };
        match memory.anchor {
            Anchor::None => address,
            Anchor::Symbol(symbol) => Address { referent: Some(Referent::Symbol(symbol)), ..address },
            Anchor::ThreadLocal(symbol) => {
                Address { referent: Some(Referent::Symbol(symbol)), in_thread: true, ..address }
            }
            Anchor::Slot(slot) => {
                let start = self.in_frame(self.frame.slot_offsets[slot]);
                let index = index.or(base.map(|base| (base, 0)));
                Address { index, displacement: start.displacement + memory.offset, ..start }
            }
        }
    }

    fn pooled(&mut self, ty: Type, bits: u64) -> Place {
        let lane = &bits.to_le_bytes()[..ty.lane().bytes() as usize];
        let offset = self.pool(lane.repeat(ty.bytes() as usize / lane.len()));
        Place::Memory(Address { referent: Some(Referent::Pool), displacement: offset as i32, ..Address::ZERO })
    }

    fn resolve(&mut self, rm: Rm, places: &[Location]) -> Place {
        match rm {
            Rm::Operand => self.place(places[0]),
            Rm::Memory(memory) => Place::Memory(self.address(memory, places)),
            Rm::Pooled(ty, bits) => self.pooled(ty, bits),
        }
    }
}

/// Instructions.
impl Assembler<X86> {
    pub fn instruction(&mut self, inst: &Inst, places: &[Location]) {
        let first = || places[0].reg();
        match *inst {
            Inst::RegRm { opcode, rm, immediate } => {
                let place = self.resolve(rm, &places[1..]);
                self.encode(opcode, (first(), None), place, immediate);
            }
            Inst::ThreeOperands { opcode, rm, immediate } => {
                let place = self.resolve(rm, &places[2..]);
                encoding::with_vex(&mut self.buffer, opcode, (first(), Some(places[1].reg())), place, immediate);
            }
            Inst::RmReg { opcode, immediate } => {
                self.encode(opcode, (places[1].reg(), None), self.place(places[0]), immediate);
            }
            Inst::Digit { opcode, digit, rm, immediate } => {
                let place = self.resolve(rm, places);
                self.digit(opcode, digit, place, immediate);
            }
            Inst::Commutative { opcode, rm } => {
                let second = self.resolve(rm, &places[2..]);
                self.commutative(opcode, first(), self.place(places[1]), second);
            }
            Inst::IntoFreshXmm { opcode, rm } => {
                let place = self.resolve(rm, &places[1..]);
                if place != Place::Reg(first()) {
                    self.clear_xmm(first());
                }
                self.encode(opcode, (first(), Some(first())), place, Immediate::None);
            }
            Inst::Lea { wide, memory } => self.lea(wide, first(), self.address(memory, &places[1..])),
            Inst::TestSelf(ty) => match self.place(places[0]) {
                Place::Reg(reg) => self.op(TEST.sized(ty), reg, Place::Reg(reg)),
                Place::Memory(_) => self.instruction(&Alu::Cmp.with_immediate(ty, Rm::Operand, 0), places),
            },
            Inst::SwapBytes { wide } => {
                encoding::with_register(&mut self.buffer.bytes, Opcode { wide, ..Opcode::escaped(0xc8) }, first());
            }
            Inst::Set(condition) => {
                let place = Place::Reg(first());
                self.digit(Opcode { byte_rm: true, ..Opcode::escaped(0x90 | condition.0) }, 0, place, Immediate::None);
                self.op(load_opcode(Type::I8), first(), place);
            }
            Inst::MoveIf { condition, wide } => {
                self.op(Opcode { wide, ..Opcode::escaped(0x40 | condition.0) }, first(), self.place(places[1]));
            }
            Inst::FloatMoveIf(condition, class) => self.float_move_if(condition, class, first(), places[1].reg()),
            Inst::Divide { signed, wide } => self.divide(signed, wide, self.place(places[0])),
            Inst::ThreadLocalAddress(symbol) => {
                self.op(LOAD.widened(), first(), Place::Memory(Address { in_thread: true, ..Address::ZERO }));
                let address = Address { referent: Some(Referent::Symbol(symbol)), ..Address::at(first(), 0) };
                self.op(LEA.widened(), first(), Place::Memory(address));
            }
            Inst::StackAllocate => self.allocate_on_stack(first()),
            Inst::StackPointer => self.op(LOAD.widened(), first(), Place::Reg(RSP)),
            // Linux leaves the 128 bytes below the stack pointer alone.
            Inst::ReadFloatControl => {
                self.digit(FLOAT_CONTROL, 3, Place::Memory(Address::at(RSP, -8)), Immediate::None);
                self.op(LOAD, first(), Place::Memory(Address::at(RSP, -8)));
            }
            Inst::WriteFloatControl => {
                self.op(STORE, first(), Place::Memory(Address::at(RSP, -8)));
                self.digit(FLOAT_CONTROL, 2, Place::Memory(Address::at(RSP, -8)), Immediate::None);
            }
            // A locked `or` of nothing orders memory like `mfence`, and is quicker.
            Inst::Fence => {
                let place = Place::Memory(Address::at(RSP, -64));
                self.digit(Opcode::plain(0x83).with_lock(), Alu::Or as u8, place, Immediate::Byte(0));
            }
            Inst::Pause => self.bytes(&[0xf3, 0x90]),
        }
    }

    fn commutative(&mut self, opcode: Opcode, result: Reg, first: Place, second: Place) {
        if first == Place::Reg(result) {
            return self.op(opcode, result, second);
        }
        let is_add = Opcode { wide: false, ..opcode } == Alu::Add.onto_register();
        let copy = match (first, second) {
            (_, Place::Reg(reg)) if reg == result => return self.op(opcode, result, first),
            (Place::Reg(base), Place::Reg(index)) if is_add => {
                return self.lea(opcode.wide, result, Address { index: Some((index, 0)), ..Address::at(base, 0) });
            }
            _ if !is_xmm(result) => Opcode { wide: opcode.wide, ..LOAD },
            (_, Place::Reg(_)) => MOVAPS,
            _ if matches!(opcode.prefix, 0xf2 | 0xf3) => Opcode { byte: 0x10, ..opcode },
            _ => load_opcode(Type::I8x16),
        };
        self.op(copy, result, second);
        self.op(opcode, result, first);
    }

    fn lea(&mut self, wide: bool, result: Reg, address: Address) {
        let add = Opcode { wide, ..Alu::Add.onto_register() };
        match address {
            Address { base: Some(base), index: None, referent: None, displacement, .. } if base == result => {
                self.alu_immediate(Alu::Add, type_of_width(wide), result, displacement);
            }
            Address { base: Some(base), index: Some((index, 0)), referent: None, displacement: 0, .. }
                if base == result || index == result =>
            {
                self.op(add, result, Place::Reg(if base == result { index } else { base }));
            }
            Address { base: None, index: Some((index, 1)), .. } => {
                self.lea(wide, result, Address { base: Some(index), index: Some((index, 0)), ..address });
            }
            _ => self.op(Opcode { wide, ..LEA }, result, Place::Memory(address)),
        }
    }

    fn float_move_if(&mut self, condition: Condition, class: Class, result: Reg, replacement: Reg) {
        let skip = self.buffer.new_label();
        self.buffer.branch(Some(condition.negated()), skip);
        self.op(MOVAPS.yielding(class), result, Place::Reg(replacement));
        self.buffer.bind(skip);
    }

    fn divide(&mut self, signed: bool, wide: bool, divisor: Place) {
        match (signed, wide) {
            (true, true) => self.bytes(&[0x48, 0x99]),
            (true, false) => self.bytes(&[0x99]),
            (false, _) => self.op(Alu::Xor.onto_register(), RDX, Place::Reg(RDX)),
        }
        self.digit(Opcode { wide, ..UNARY_GROUP }, if signed { 7 } else { 6 }, divisor, Immediate::None);
    }

    /// `reg` holds the size, and then the address.
    fn allocate_on_stack(&mut self, reg: Reg) {
        let base_offset = self.frame.base_offset.unwrap_or(0) as i32;
        // Room to round the size and the address up to 16.
        self.alu_immediate(Alu::Add, Type::I64, reg, 23);
        self.alu_immediate(Alu::And, Type::I64, reg, -16);
        self.op(Alu::Sub.onto_register().widened(), RSP, Place::Reg(reg));
        self.op(STORE.widened(), RBP, Place::Memory(Address::at(RSP, base_offset)));
        self.lea(true, reg, Address::at(RSP, base_offset + 16));
        self.alu_immediate(Alu::And, Type::I64, reg, -16);
    }

    pub fn table_jump(&mut self, index: Reg, table: u32) {
        let entry = Address {
            index: Some((index, 3)),
            displacement: table as i32,
            referent: Some(Referent::Pool),
            ..Address::ZERO
        };
        self.digit(INDIRECT, 4, Place::Memory(entry), Immediate::None);
    }
}

/// Moves.
impl Assembler<X86> {
    pub fn transfer(&mut self, step: Move, keep_flags: bool) {
        let to = self.place(step.to);
        let from = match step.from {
            Location::Constant(index) => return self.constant(self.constants[index as usize], to, keep_flags),
            from => self.place(from),
        };
        let in_xmm = match step.class {
            Class::Int | Class::Float => Type::F64,
            Class::Vector => Type::I8x16,
            Class::LongVector => Type::I8x32,
        };
        let ty = if step.class == Class::Int { Type::I64 } else { in_xmm };
        match (from, to) {
            (Place::Reg(_), Place::Reg(to)) if is_xmm(to) => self.op(MOVAPS.yielding(step.class), to, from),
            (_, Place::Reg(to)) => self.op(load_opcode(ty), to, from),
            (Place::Reg(from), _) => self.op(store_opcode(ty), from, to),
            _ => {
                self.op(load_opcode(in_xmm), SCRATCH, from);
                self.op(store_opcode(in_xmm), SCRATCH, to);
            }
        }
    }

    fn constant(&mut self, constant: Constant, to: Place, keep_flags: bool) {
        let reg = match to {
            Place::Reg(reg) => reg,
            Place::Memory(address) => return self.store_constant(constant, address),
        };
        match constant {
            Constant::Int(0) if !keep_flags => self.op(Alu::Xor.onto_register(), reg, to),
            Constant::Int(bits) => match (u32::try_from(bits), i32::try_from(bits as i64)) {
                (Ok(small), _) => {
                    encoding::with_register(&mut self.buffer.bytes, MOVE_IMMEDIATE, reg);
                    self.bytes(&small.to_le_bytes());
                }
                (_, Ok(negative)) => self.digit(STORE_IMMEDIATE.widened(), 0, to, Immediate::Long(negative)),
                _ => {
                    encoding::with_register(&mut self.buffer.bytes, MOVE_IMMEDIATE.widened(), reg);
                    self.bytes(&bits.to_le_bytes());
                }
            },
            Constant::Float(_, 0) => self.clear_xmm(reg),
            Constant::Float(ty, bits) => {
                let place = self.pooled(ty, bits);
                self.op(load_opcode(ty), reg, place);
            }
            Constant::Slot(slot, offset) => {
                let start = self.in_frame(self.frame.slot_offsets[slot]);
                self.op(
                    LEA.widened(),
                    reg,
                    Place::Memory(Address { displacement: start.displacement + offset, ..start }),
                );
            }
            // Far below a symbol, an address could be negative, and so need its sign extended.
            Constant::Symbol(symbol, offset) => {
                if offset >= 0 {
                    encoding::with_register(&mut self.buffer.bytes, MOVE_IMMEDIATE, reg);
                } else {
                    self.digit(STORE_IMMEDIATE.widened(), 0, to, Immediate::None);
                }
                self.linked_immediate(Referent::Symbol(symbol), offset);
            }
        }
    }

    fn linked_immediate(&mut self, referent: Referent, offset: i32) {
        self.buffer.fix_up(referent, offset.into(), absolute_32);
        self.bytes(&[0; 4]);
    }

    /// Stores 8 to 32 bytes in the frame, changing neither the flags nor an allocated register.
    fn store_constant(&mut self, constant: Constant, address: Address) {
        let to = Place::Memory(address);
        match constant {
            Constant::Int(bits) if i32::try_from(bits as i64).is_ok() => {
                self.digit(STORE_IMMEDIATE.widened(), 0, to, Immediate::Long(bits as i32));
            }
            Constant::Int(bits) => self.store_constant(Constant::Float(Type::F64, bits), address),
            Constant::Float(ty, _) => {
                self.constant(constant, Place::Reg(SCRATCH), true);
                self.op(store_opcode(if ty.is_vector() { ty } else { Type::F64 }), SCRATCH, to);
            }
            Constant::Symbol(symbol, offset) => {
                self.digit(STORE_IMMEDIATE.widened(), 0, to, Immediate::None);
                self.linked_immediate(Referent::Symbol(symbol), offset);
            }
            Constant::Slot(..) => {
                let aside = Place::Memory(Address::at(RSP, -8));
                self.op(STORE.widened(), RDX, aside);
                self.constant(constant, Place::Reg(RDX), true);
                self.op(STORE.widened(), RDX, to);
                self.op(LOAD.widened(), RDX, aside);
            }
        }
    }
}

/// Frames and calls.
impl Assembler<X86> {
    pub fn prologue(&mut self) {
        for (reg, words) in saved_registers(&self.frame).into_iter().zip(2..) {
            encoding::with_register(&mut self.buffer.bytes, PUSH, reg);
            self.note_depth(8 * words);
            if reg == RBP && self.frame.sets_frame_pointer {
                self.op(LOAD.widened(), RBP, Place::Reg(RSP));
            }
        }
        if self.frame.locals_size > 0 {
            self.alu_immediate(Alu::Sub, Type::I64, RSP, self.frame.locals_size as i32);
            self.note_depth(return_address_offset(&self.frame) + 8);
        }
        if let Some(offset) = self.frame.base_offset {
            self.op(LOAD.widened(), RBP, Place::Reg(RSP));
            self.op(STORE.widened(), RBP, Place::Memory(Address::at(RSP, offset as i32)));
        }
    }

    pub fn epilogue(&mut self, tail_call: Option<CallTarget>) {
        self.clear_upper_halves();
        if self.frame.locals_size > 0 {
            self.lea(true, RSP, self.in_frame(self.frame.locals_size));
        }
        for (index, reg) in saved_registers(&self.frame).into_iter().enumerate().rev() {
            self.note_depth(8 * index as u32 + 16);
            encoding::with_register(&mut self.buffer.bytes, POP, reg);
        }
        self.note_depth(8);
        match tail_call {
            Some(target) => self.transfer_control(target, 0xe9, 4),
            None => self.bytes(&[0xc3]),
        }
    }

    pub fn recover_frame_pointer(&mut self) {
        self.op(LOAD.widened(), RBP, Place::Memory(Address::at(RSP, self.frame.base_offset.unwrap_or(0) as i32)));
    }

    pub fn call(&mut self, target: CallTarget) {
        self.clear_upper_halves();
        self.transfer_control(target, 0xe8, 2);
    }

    /// SSE code, as C libraries have, is slow while the upper half of a ymm register is in use.
    fn clear_upper_halves(&mut self) {
        if self.has_long_vectors {
            self.bytes(&VZEROUPPER);
        }
    }

    fn transfer_control(&mut self, target: CallTarget, direct_opcode: u8, indirect_digit: u8) {
        match target {
            CallTarget::Symbol(symbol) => {
                self.bytes(&[direct_opcode]);
                self.buffer.fix_up(Referent::Symbol(symbol), 0, relative_32);
                self.bytes(&[0; 4]);
            }
            CallTarget::Register(reg) => self.digit(INDIRECT, indirect_digit, Place::Reg(reg), Immediate::None),
        }
    }
}
