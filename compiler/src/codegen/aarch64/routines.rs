//! The few AArch64 routines that cannot be written in the IR.

use super::assemble::relative_26;
use crate::codegen::code::{Code, Fixup, NONE, Referent, UnwindRow};
use crate::ir::SymbolId;

/// The frame of a routine that has nothing on the stack.
const LEAF: UnwindRow = UnwindRow::of_frame(0, NONE);

fn code(frame: UnwindRow, words: &[u32]) -> Code {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    Code::of_routine(frame, &[&bytes])
}

pub fn entry(start: SymbolId) -> Code {
    let mut code = code(
        UnwindRow::OUTERMOST,
        &[
            0x9100_03e0, // mov x0, sp
            0x9400_0000, // bl start
            0x0000_0000, // udf
        ],
    );
    code.fixups.push(Fixup { offset: 4, referent: Referent::Symbol(start), addend: 0, patch: relative_26 });
    code
}

pub fn routine(name: &str) -> Option<Code> {
    Some(match name {
        "__set_thread_block" => code(
            LEAF,
            &[
                0xd51b_d040, // msr tpidr_el0, x0
                0xd65f_03c0, // ret
            ],
        ),
        "__start_thread" => code(
            UnwindRow::OUTERMOST,
            &[
                0xa9bf_1424, // stp x4, x5, [x1, #-16]!   the entry and its argument
                0xaa02_03e4, // mov x4, x2                the child's id word
                0xd280_1b88, // mov x8, clone
                0xd400_0001, // svc #0
                0xb400_0040, // cbz x0, child
                0xd65f_03c0, // ret
                0xa8c1_03e1, // child: ldp x1, x0, [sp], #16
                0xd63f_0020, // blr x1
                0x0000_0000, // udf
            ],
        ),
        "__call_with_caller" => code(
            LEAF,
            &[
                0xaa00_03f0, // mov x16, x0
                0xaa01_03e2, // mov x2, x1
                0xaa1e_03e0, // mov x0, x30
                0x9100_03e1, // mov x1, sp
                0xd61f_0200, // br x16
            ],
        ),
        "__enter_handler" => code(
            LEAF,
            &[
                0x9100_003f, // mov sp, x1
                0xd61f_0000, // br x0
            ],
        ),
        "__signal_return" => code(
            UnwindRow::OUTERMOST,
            &[
                0xd280_1168, // mov x8, rt_sigreturn
                0xd400_0001, // svc #0
            ],
        ),
        // A pair is untorn only if an exclusive store to it succeeds.
        "__move_quadwords" => code(
            LEAF,
            &[
                0xc87f_1825, // read: ldxp x5, x6, [x1]
                0xc827_1825, // stxp w7, x5, x6, [x1]
                0x35ff_ffc7, // cbnz w7, read
                0xc87f_2007, // write: ldxp x7, x8, [x0]
                0xc827_1805, // stxp w7, x5, x6, [x0]
                0x35ff_ffc7, // cbnz w7, write
                0x8b03_0000, // add x0, x0, x3
                0x8b04_0021, // add x1, x1, x4
                0xf100_0442, // subs x2, x2, #1
                0x54ff_fee1, // b.ne read
                0xd65f_03c0, // ret
            ],
        ),
        _ => return None,
    })
}
