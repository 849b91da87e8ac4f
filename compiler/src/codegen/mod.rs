//! Turns one IR function into machine code.
//!
//! `prepare` rewrites what no target does directly, `flow` orders the blocks, `select` picks instructions, `allocator`
//! gives them registers, and `emit` encodes them into a `buffer`. A target implements [`isa::Isa`] and nothing else
//! here knows which one it serves.

mod aarch64;
mod allocator;
mod buffer;
mod code;
mod emit;
mod flow;
mod frame;
mod isa;
mod lists;
mod machine;
mod notes;
mod prepare;
mod registers;
mod s390x;
mod schedule;
mod select;
mod shrink_wrap;
mod stack_maps;
mod switch;
#[cfg(test)]
mod tests;
mod x86_64;

pub use code::{Code, NONE, Referent, UnwindRow};
pub use isa::Platform;
pub use notes::FrameState;

use crate::ir::{Function, Module};
use crate::session::Session;
use crate::source::Span;
use crate::target::Target;
use isa::Isa;
use machine::Location;

/// Enough for C on every target. A frame falls short of it by one word, if at all.
const C_STACK_ALIGNMENT: u32 = 16;

pub fn compile_function(session: &Session, module: &Module, function: &mut Function) -> Code {
    (platform(session.options.target).compile)(session, module, function)
}

pub fn platform(target: Target) -> Platform {
    match target {
        Target::X86_64 => x86_64::PLATFORM,
        Target::Aarch64 => aarch64::PLATFORM,
        Target::S390x => s390x::PLATFORM,
    }
}

fn compile<T: Isa>(session: &Session, module: &Module, function: &mut Function) -> Code {
    let abi = T::abi();
    let symbol = &module.symbols[function.symbol];
    let declared_slots = session.options.debug_info.then(|| function.slots.clone());
    prepare::prepare(function, abi, &session.options);
    let stack_maps = stack_maps::StackMaps::take_from(function);
    let mut selected = select::select::<T>(module, function, &session.options);
    let mut allocation = allocator::allocate(&selected.body, &abi.registers);
    if session.options.verify
        && let Err(fault) = allocator::checker::check(&selected.body, &abi.registers, &allocation)
    {
        panic!("bad register allocation for `{}`: {fault}", symbol.name);
    }
    allocation
        .moves
        .retain(|(_, step)| !matches!(step.from, Location::Constant(index) if selected.undefined.contains(&index)));
    // gdb skips a prologue on x86-64 only if that starts by setting the frame pointer.
    selected.needs.sets_frame_pointer = session.options.debug_info && session.options.opt_level == 0;
    shrink_wrap::confirm(&mut selected.body, &allocation);
    match frame::Frame::lay_out(abi, function, &selected.needs, &allocation) {
        Some(mut frame) => {
            if module.uses_c() && frame.makes_calls {
                frame.locals_size += T::unwind_row(&frame).frame_size % C_STACK_ALIGNMENT;
            }
            let notes = declared_slots.map(|slots| notes::FrameNotes::of(&frame, &selected, &slots));
            emit::emit(session.options.cpu, selected, &allocation, frame, stack_maps.as_ref(), notes)
        }
        None => {
            let message = format!("the local variables of `{}` need more than 1 GiB", symbol.name);
            session.diagnostics.error(Span { start: symbol.loc.0, end: symbol.loc.0 }, message);
            Code::default()
        }
    }
}
