//! The few x86-64 routines that cannot be written in the IR.

use super::encoding::relative_32;
use crate::codegen::code::{Code, Fixup, Referent, UnwindRow};
use crate::ir::SymbolId;

/// The frame of a routine that has nothing on the stack but its return address.
const LEAF: UnwindRow = UnwindRow::of_frame(8, 0);

pub fn entry(start: SymbolId) -> Code {
    let mut code = Code::of_routine(
        UnwindRow::OUTERMOST,
        &[
            &[0x48, 0x89, 0xe7], // mov rdi, rsp
            &[0xe8, 0, 0, 0, 0], // call start
            &[0x0f, 0x0b],       // ud2
        ],
    );
    code.fixups.push(Fixup { offset: 4, referent: Referent::Symbol(start), addend: 0, patch: relative_32 });
    code
}

pub fn routine(name: &str) -> Option<Code> {
    Some(match name {
        "__set_thread_block" => Code::of_routine(
            LEAF,
            &[
                &[0x48, 0x89, 0xfe],       // mov rsi, rdi
                &[0xbf, 0x02, 0x10, 0, 0], // mov edi, ARCH_SET_FS
                &[0xb8, 158, 0, 0, 0],     // mov eax, arch_prctl
                &[0x0f, 0x05],             // syscall
                &[0xc3],                   // ret
            ],
        ),
        "__start_thread" => Code::of_routine(
            UnwindRow::OUTERMOST,
            &[
                &[0x48, 0x83, 0xee, 0x10], // sub rsi, 16
                &[0x4c, 0x89, 0x06],       // mov [rsi], r8      the entry
                &[0x4c, 0x89, 0x4e, 0x08], // mov [rsi + 8], r9  its argument
                &[0x49, 0x89, 0xd2],       // mov r10, rdx       the child's id word
                &[0x49, 0x89, 0xc8],       // mov r8, rcx        the thread block
                &[0xb8, 56, 0, 0, 0],      // mov eax, clone
                &[0x0f, 0x05],             // syscall
                &[0x85, 0xc0],             // test eax, eax
                &[0x74, 0x01],             // je child
                &[0xc3],                   // ret
                &[0x58],                   // child: pop rax
                &[0x5f],                   // pop rdi
                &[0xff, 0xd0],             // call rax
                &[0x0f, 0x0b],             // ud2
            ],
        ),
        "__call_with_caller" => Code::of_routine(
            LEAF,
            &[
                &[0x48, 0x89, 0xf8],             // mov rax, rdi
                &[0x48, 0x89, 0xf2],             // mov rdx, rsi
                &[0x48, 0x8b, 0x3c, 0x24],       // mov rdi, [rsp]
                &[0x48, 0x8d, 0x74, 0x24, 0x08], // lea rsi, [rsp + 8]
                &[0xff, 0xe0],                   // jmp rax
            ],
        ),
        "__enter_handler" => Code::of_routine(
            LEAF,
            &[
                &[0x48, 0x89, 0xf4], // mov rsp, rsi
                &[0xff, 0xe7],       // jmp rdi
            ],
        ),
        "__signal_return" => Code::of_routine(
            UnwindRow::OUTERMOST,
            &[
                &[0x48, 0xc7, 0xc0, 15, 0, 0, 0], // mov rax, rt_sigreturn
                &[0x0f, 0x05],                    // syscall
            ],
        ),
        _ => return None,
    })
}
