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
        "__blockmove" => Code::of_routine(
            LEAF,
            &[
                &[0x48, 0x89, 0xf8], // mov rax, rdi
                &[0x48, 0x89, 0xd1], // mov rcx, rdx
                &[0x48, 0x85, 0xc9], // test rcx, rcx
                &[0x7e, 0x02],       // jle done
                &[0xf3, 0xa4],       // rep movsb
                &[0xc3],             // done: ret
            ],
        ),
        "__blockfill" => Code::of_routine(
            LEAF,
            &[
                &[0x49, 0x89, 0xf8], // mov r8, rdi
                &[0x48, 0x89, 0xf1], // mov rcx, rsi
                &[0x89, 0xd0],       // mov eax, edx
                &[0x48, 0x85, 0xc9], // test rcx, rcx
                &[0x7e, 0x02],       // jle done
                &[0xf3, 0xaa],       // rep stosb
                &[0x4c, 0x89, 0xc0], // done: mov rax, r8
                &[0xc3],             // ret
            ],
        ),
        // The system must have enabled `xgetbv` and the upper halves of the registers, and the CPU must have AVX2.
        "__has_avx2" => Code::of_routine(
            LEAF,
            &[
                &[0x49, 0x89, 0xd8],             // mov r8, rbx
                &[0x31, 0xf6],                   // xor esi, esi
                &[0xb8, 0x01, 0x00, 0x00, 0x00], // mov eax, 1
                &[0x0f, 0xa2],                   // cpuid
                &[0x0f, 0xba, 0xe1, 0x1b],       // bt ecx, 27
                &[0x73, 0x1a],                   // jae done
                &[0x31, 0xc9],                   // xor ecx, ecx
                &[0x0f, 0x01, 0xd0],             // xgetbv
                &[0xf7, 0xd0],                   // not eax
                &[0xa8, 0x06],                   // test al, 6
                &[0x75, 0x0f],                   // jne done
                &[0xb8, 0x07, 0x00, 0x00, 0x00], // mov eax, 7
                &[0x0f, 0xa2],                   // cpuid
                &[0x0f, 0xba, 0xe3, 0x05],       // bt ebx, 5
                &[0x40, 0x0f, 0x92, 0xc6],       // setb sil
                &[0x89, 0xf0],                   // done: mov eax, esi
                &[0x4c, 0x89, 0xc3],             // mov rbx, r8
                &[0xc3],                         // ret
            ],
        ),
        "__avx2_move" => Code::of_routine(
            LEAF,
            &[
                &[0xc5, 0xfe, 0x6f, 0x06],       // again: vmovdqu ymm0, [rsi]
                &[0xc5, 0xfe, 0x6f, 0x4e, 0x20], // vmovdqu ymm1, [rsi + 32]
                &[0xc5, 0xfe, 0x6f, 0x56, 0x40], // vmovdqu ymm2, [rsi + 64]
                &[0xc5, 0xfe, 0x6f, 0x5e, 0x60], // vmovdqu ymm3, [rsi + 96]
                &[0xc5, 0xfe, 0x7f, 0x07],       // vmovdqu [rdi], ymm0
                &[0xc5, 0xfe, 0x7f, 0x4f, 0x20], // vmovdqu [rdi + 32], ymm1
                &[0xc5, 0xfe, 0x7f, 0x57, 0x40], // vmovdqu [rdi + 64], ymm2
                &[0xc5, 0xfe, 0x7f, 0x5f, 0x60], // vmovdqu [rdi + 96], ymm3
                &[0x48, 0x01, 0xce],             // add rsi, rcx
                &[0x48, 0x01, 0xcf],             // add rdi, rcx
                &[0x48, 0xff, 0xca],             // dec rdx
                &[0x75, 0xcf],                   // jne again
                &[0xc5, 0xf8, 0x77],             // vzeroupper
                &[0xc3],                         // ret
            ],
        ),
        "__avx2_fill" => Code::of_routine(
            LEAF,
            &[
                &[0xc5, 0xf9, 0x6e, 0xc2],       // vmovd xmm0, edx
                &[0xc4, 0xe2, 0x7d, 0x78, 0xc0], // vpbroadcastb ymm0, xmm0
                &[0xc5, 0xfe, 0x7f, 0x07],       // again: vmovdqu [rdi], ymm0
                &[0xc5, 0xfe, 0x7f, 0x47, 0x20], // vmovdqu [rdi + 32], ymm0
                &[0xc5, 0xfe, 0x7f, 0x47, 0x40], // vmovdqu [rdi + 64], ymm0
                &[0xc5, 0xfe, 0x7f, 0x47, 0x60], // vmovdqu [rdi + 96], ymm0
                &[0x48, 0x83, 0xef, 0x80],       // sub rdi, -128
                &[0x48, 0xff, 0xce],             // dec rsi
                &[0x75, 0xe4],                   // jne again
                &[0xc5, 0xf8, 0x77],             // vzeroupper
                &[0xc3],                         // ret
            ],
        ),
        "__stream_lines" => Code::of_routine(
            LEAF,
            &[
                &[0x0f, 0x18, 0x86, 0, 4, 0, 0], // again: prefetchnta [rsi + 1024]
                &[0xf3, 0x0f, 0x7e, 0x06],       // movq xmm0, [rsi]
                &[0x0f, 0x16, 0x46, 0x08],       // movhps xmm0, [rsi + 8]
                &[0xf3, 0x0f, 0x7e, 0x4e, 0x10], // movq xmm1, [rsi + 16]
                &[0x0f, 0x16, 0x4e, 0x18],       // movhps xmm1, [rsi + 24]
                &[0xf3, 0x0f, 0x7e, 0x56, 0x20], // movq xmm2, [rsi + 32]
                &[0x0f, 0x16, 0x56, 0x28],       // movhps xmm2, [rsi + 40]
                &[0xf3, 0x0f, 0x7e, 0x5e, 0x30], // movq xmm3, [rsi + 48]
                &[0x0f, 0x16, 0x5e, 0x38],       // movhps xmm3, [rsi + 56]
                &[0x66, 0x0f, 0xe7, 0x07],       // movntdq [rdi], xmm0
                &[0x66, 0x0f, 0xe7, 0x4f, 0x10], // movntdq [rdi + 16], xmm1
                &[0x66, 0x0f, 0xe7, 0x57, 0x20], // movntdq [rdi + 32], xmm2
                &[0x66, 0x0f, 0xe7, 0x5f, 0x30], // movntdq [rdi + 48], xmm3
                &[0x48, 0x83, 0xc6, 0x40],       // add rsi, 64
                &[0x48, 0x83, 0xc7, 0x40],       // add rdi, 64
                &[0x48, 0xff, 0xca],             // dec rdx
                &[0x75, 0xb6],                   // jne again
                &[0x0f, 0xae, 0xf8],             // sfence
                &[0xc3],                         // ret
            ],
        ),
        "__move_quadwords" => Code::of_routine(
            LEAF,
            &[
                &[0x66, 0x0f, 0x6f, 0x06], // again: movdqa xmm0, [rsi]
                &[0x66, 0x0f, 0x7f, 0x07], // movdqa [rdi], xmm0
                &[0x48, 0x01, 0xcf],       // add rdi, rcx
                &[0x4c, 0x01, 0xc6],       // add rsi, r8
                &[0x48, 0xff, 0xca],       // dec rdx
                &[0x75, 0xed],             // jne again
                &[0xc3],                   // ret
            ],
        ),
        _ => return None,
    })
}
