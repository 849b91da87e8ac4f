//! The s390x routines that cannot be written in the IR: those of every target, then the block and string instructions.

use super::S390x;
use super::branches::{Branch, Comparand, Mask};
use super::forms::*;
use super::registers::{EVEN, LINK, ODD, SAVE_AREA, STACK, r};
use crate::codegen::buffer::Label;
use crate::codegen::code::{Code, NONE, UnwindRow};
use crate::codegen::emit::Assembler;
use crate::codegen::frame::Frame;
use crate::codegen::isa::CallTarget;
use crate::codegen::registers::Reg;
use crate::ir::SymbolId;

const LEAF: UnwindRow = UnwindRow::of_frame(0, NONE);
const R2: Reg = r(2);
const R3: Reg = r(3);
const R4: Reg = r(4);
const R5: Reg = r(5);
const R6: Reg = r(6);

fn assemble(frame: UnwindRow, write: impl FnOnce(&mut Assembler<S390x>)) -> Code {
    let mut assembler = Assembler::new(Frame::default(), Vec::new(), 0);
    write(&mut assembler);
    let finished = assembler.buffer.finish();
    Code { fixups: finished.fixups, ..Code::of_routine(frame, &[&finished.bytes]) }
}

pub fn entry(start: SymbolId) -> Code {
    assemble(UnwindRow::OUTERMOST, |code| {
        code.copy(R2, STACK);
        code.add_immediate(STACK, -(SAVE_AREA as i32));
        code.call(CallTarget::Symbol(start));
        code.trap();
    })
}

pub fn routine(name: &str) -> Option<Code> {
    const RT_SIGRETURN: u8 = 173;
    Some(match name {
        "__set_thread_block" => assemble(LEAF, |code| {
            code.op(SAR, &[r(1), R2]);
            code.shift(SRLG, R2, R2, 32);
            code.op(SAR, &[r(0), R2]);
            code.jump_to(LINK);
        }),
        "__start_thread" => assemble(UnwindRow::OUTERMOST, start_thread),
        "__call_with_caller" => assemble(LEAF, |code| {
            code.copy_all(&[(ODD, R2), (R4, R3), (R2, LINK), (R3, STACK)]);
            code.jump_to(ODD);
        }),
        "__enter_handler" => assemble(LEAF, |code| {
            code.copy(STACK, R3);
            code.jump_to(R2);
        }),
        "__signal_return" => assemble(UnwindRow::OUTERMOST, |code| code.system_call(RT_SIGRETURN)),
        "__blockmove" => assemble(LEAF, block_move),
        "__blockfill" => assemble(LEAF, block_fill),
        "__block_mismatch" => assemble(LEAF, block_mismatch),
        "__block_find" => assemble(LEAF, block_find),
        "__block_translate" => assemble(LEAF, block_translate),
        "__block_scan" => assemble(LEAF, block_scan),
        "__block_reverse" => assemble(LEAF, block_reverse),
        "__string_copy" => assemble(LEAF, |code| {
            code.integer(EVEN, 0);
            code.until_finished(|code| code.op(MVST, &[R2, R3]));
            code.jump_to(LINK);
        }),
        "__string_compare" => assemble(LEAF, string_compare),
        "__move_quadwords" => assemble(LEAF, move_quadwords),
        _ => return None,
    })
}

fn move_quadwords(code: &mut Assembler<S390x>) {
    let again = code.buffer.new_label();
    code.buffer.bind(again);
    code.access(LPQ, &[EVEN], at(R3));
    code.access(STPQ, &[EVEN], at(R2));
    code.op(AGRK, &[R2, R2, R5]);
    code.op(AGRK, &[R3, R3, R6]);
    code.buffer.branch(Some(Branch::Count { wide: true, counter: R4 }), again);
    code.jump_to(LINK);
}

fn at(base: Reg) -> Address {
    Address::at(base, 0)
}

fn compared_with_zero(mask: Mask, left: Reg) -> Branch {
    Branch::Compare { mask, signed: true, wide: true, left, right: Comparand::Byte(0) }
}

impl Assembler<S390x> {
    /// Each pair is a destination and a source. They are copied in order.
    fn copy_all(&mut self, copies: &[(Reg, Reg)]) {
        for &(to, from) in copies {
            self.copy(to, from);
        }
    }

    fn return_if(&mut self, branch: Branch) {
        branch.encode_return(&mut self.buffer.bytes);
    }

    /// The CPU may stop a long instruction early, with its registers ready for it to go on.
    fn until_finished(&mut self, instruction: impl FnOnce(&mut Self)) {
        let again = self.buffer.new_label();
        self.buffer.bind(again);
        instruction(self);
        self.buffer.branch(Some(Branch::On(Mask::OVERFLOW)), again);
    }

    /// Applies `form` to `length` bytes, which must be more than none: to whole blocks, moving each of `pointers` on by
    /// its step, and then to the rest. Goes to `stop`, if there is one, once the condition code is not 0.
    pub fn over_blocks(
        &mut self,
        form: BlockForm,
        (to, from): (Reg, Reg),
        length: Reg,
        pointers: &[(Reg, i32)],
        stop: Option<Label>,
    ) {
        let [again, rest, done] = [0; 3].map(|_| self.buffer.new_label());
        let test = |code: &mut Self| {
            stop.into_iter().for_each(|stop| code.buffer.branch(Some(Branch::On(Mask::NOT_EQUAL)), stop))
        };
        self.add_immediate(length, -1);
        self.shift(SRAG, EVEN, length, 8);
        self.buffer.branch(Some(Branch::On(Mask::EQUAL)), rest);
        self.buffer.bind(again);
        self.block(form, LONGEST_BLOCK, at(to), at(from));
        test(self);
        for &(pointer, step) in pointers {
            self.access(LAY, &[pointer], Address::at(pointer, step));
        }
        self.buffer.branch(Some(Branch::Count { wide: true, counter: EVEN }), again);
        self.buffer.bind(rest);
        self.execute(form, length, at(to), at(from), done);
        test(self);
    }

    /// Runs `form` on one more byte than the low 8 bits of `length` say, and binds `done` after it.
    fn execute(&mut self, form: BlockForm, length: Reg, to: Address, from: Address, done: Label) {
        // Past this instruction and a short branch.
        self.with_immediate(EXRL, &[length], 5);
        self.buffer.branch(None, done);
        self.block(form, 1, to, from);
        self.buffer.bind(done);
    }
}

/// Linux takes the stack, the flags, the two id words and the thread block.
fn start_thread(code: &mut Assembler<S390x>) {
    const CLONE: u8 = 120;
    let argument = SAVE_AREA as i32;
    code.add_immediate(R3, -argument - 8);
    code.block(BlockForm::Mvc, 8, Address::at(R3, argument), Address::at(STACK, argument));
    code.copy_all(&[(EVEN, R6), (R6, R5), (R5, R4), (ODD, R2), (R2, R3), (R3, ODD)]);
    code.system_call(CLONE);
    code.copy(R6, EVEN);
    code.return_if(compared_with_zero(Mask::NOT_EQUAL, R2));
    code.access(LG, &[R2], Address::at(STACK, argument));
    code.call(CallTarget::Register(R6));
    code.trap();
}

fn block_move(code: &mut Assembler<S390x>) {
    code.return_if(compared_with_zero(Mask::LOW.or(Mask::EQUAL), R4));
    code.copy(R5, R2);
    code.over_blocks(BlockForm::Mvc, (R5, R3), R4, &[(R5, 256), (R3, 256)], None);
    code.jump_to(LINK);
}

/// `xc` of a block with itself clears it. `mvc` onto the next byte repeats the first.
fn block_fill(code: &mut Assembler<S390x>) {
    let repeats = code.buffer.new_label();
    code.return_if(compared_with_zero(Mask::LOW.or(Mask::EQUAL), R3));
    code.copy(R5, R2);
    code.op(LLGCR, &[R4, R4]);
    code.buffer.branch(Some(compared_with_zero(Mask::NOT_EQUAL, R4)), repeats);
    code.over_blocks(BlockForm::Xc, (R5, R5), R3, &[(R5, 256)], None);
    code.jump_to(LINK);
    code.buffer.bind(repeats);
    code.access(STC, &[R4], at(R5));
    code.add_immediate(R3, -1);
    code.return_if(compared_with_zero(Mask::EQUAL, R3));
    code.access(LAY, &[R4], Address::at(R5, 1));
    code.over_blocks(BlockForm::Mvc, (R4, R5), R3, &[(R4, 256), (R5, 256)], None);
    code.jump_to(LINK);
}

/// `clc` is quick, but only `clcle` tells where the difference is.
fn block_mismatch(code: &mut Assembler<S390x>) {
    let (differs, start, length) = (code.buffer.new_label(), ODD, R5);
    code.copy_all(&[(start, R2), (length, R4)]);
    code.over_blocks(BlockForm::Clc, (R2, R3), R4, &[(R2, 256), (R3, 256)], Some(differs));
    code.copy(R2, length);
    code.jump_to(LINK);
    code.buffer.bind(differs);
    // It takes each address and length in a pair of registers.
    code.op(AGRK, &[length, length, start]);
    code.op(SGRK, &[length, length, R2]);
    code.copy_all(&[(R4, R3), (R3, length)]);
    code.until_finished(|code| code.access(CLCLE, &[R2, R4], Address::NONE));
    code.op(SGRK, &[R2, R2, start]);
    code.jump_to(LINK);
}

/// `srst` leaves the end address alone if it finds nothing.
fn block_find(code: &mut Assembler<S390x>) {
    code.op(LLGCR, &[EVEN, R4]);
    code.op(AGRK, &[R3, R3, R2]);
    code.copy(ODD, R2);
    code.until_finished(|code| code.op(SRST, &[R3, ODD]));
    code.op(SGRK, &[R2, R3, R2]);
    code.jump_to(LINK);
}

fn block_translate(code: &mut Assembler<S390x>) {
    code.over_blocks(BlockForm::Tr, (R2, R4), R3, &[(R2, 256)], None);
    code.jump_to(LINK);
}

/// `trt` puts the address of what it finds in register 1, and the table's entry in register 2.
fn block_scan(code: &mut Assembler<S390x>) {
    let found = code.buffer.new_label();
    code.op(AGRK, &[ODD, R2, R3]);
    code.access(STG, &[R2], Address::at(STACK, 16));
    code.copy(R5, R2);
    code.over_blocks(BlockForm::Trt, (R5, R4), R3, &[(R5, 256)], Some(found));
    code.buffer.bind(found);
    code.copy(R2, ODD);
    code.access(SG, &[R2], Address::at(STACK, 16));
    code.jump_to(LINK);
}

/// `mvcin` takes the address of its source's last byte.
fn block_reverse(code: &mut Assembler<S390x>) {
    code.access(LAY, &[R3], Address { base: R3, index: R4, displacement: -1 });
    code.over_blocks(BlockForm::Mvcin, (R2, R3), R4, &[(R2, 256), (R3, -256)], None);
    code.jump_to(LINK);
}

/// `clst` leaves both addresses at the first difference, and alone if there is none.
fn string_compare(code: &mut Assembler<S390x>) {
    code.integer(EVEN, 0);
    code.until_finished(|code| code.op(CLST, &[R2, R3]));
    code.access(LLGC, &[R2], at(R2));
    code.access(LLGC, &[R3], at(R3));
    code.op(SGRK, &[R2, R2, R3]);
    code.jump_to(LINK);
}
