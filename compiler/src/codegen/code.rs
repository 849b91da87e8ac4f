//! A function's machine code, as the linker receives it.

use super::notes::FrameNotes;
use crate::ir::{Loc, ReferenceRun, SymbolId};

#[derive(Clone, Default)]
pub struct Code {
    pub bytes: Vec<u8>,
    pub align: u32,
    pub fixups: Vec<Fixup>,
    /// Read-only data that only this function uses: constants and jump tables. The linker aligns it to 16 bytes.
    pub pool: Vec<u8>,
    /// Pairs of an offset in `pool`, and the offset in `bytes` whose 8-byte address belongs there.
    pub pool_labels: Vec<(u32, u32)>,
    /// In order. The first starts at 0.
    pub unwind_rows: Vec<UnwindRow>,
    /// Each offset at which the roots change, and where they lie from the frame's base. The last has none.
    pub stack_maps: Vec<(u32, Vec<ReferenceRun>)>,
    /// Under `-g`, each offset at which the place in the source changes.
    pub lines: Vec<(u32, Loc)>,
    pub frame: FrameNotes,
}

/// Writes `value` into the instruction that `bytes` starts with, which will be at `place`. Fails if it does not fit.
pub type Patch = fn(bytes: &mut [u8], place: u64, value: u64) -> bool;

/// A place in the code that depends on an address.
#[derive(Clone, Copy)]
pub struct Fixup {
    pub offset: u32,
    pub referent: Referent,
    pub addend: i64,
    pub patch: Patch,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Referent {
    /// Its address or, for thread-local data, its offset in a thread's block.
    Symbol(SymbolId),
    /// The start of the function's pool.
    Pool,
}

/// Stands for a missing field of an [`UnwindRow`].
pub const NONE: u32 = u32::MAX;

/// How to leave the code from `start` to the next row. `builtin/kernel/unwind.rs` reads these five words.
///
/// The frame's base is the stack pointer, unless the function allocates on the stack as it runs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct UnwindRow {
    pub start: u32,
    /// Where to continue with the same stack pointer, or `NONE`.
    pub handler: u32,
    /// From the base to the caller's stack pointer. `NONE` in the outermost frame of a thread.
    pub frame_size: u32,
    /// From the base to the return address, or `NONE` if that is still in the link register.
    pub return_offset: u32,
    /// From the stack pointer to a word that holds the base, or `NONE`.
    pub base_offset: u32,
}

impl UnwindRow {
    pub const OUTERMOST: UnwindRow = UnwindRow::of_frame(NONE, NONE);

    pub const fn of_frame(frame_size: u32, return_offset: u32) -> UnwindRow {
        UnwindRow { start: 0, handler: NONE, frame_size, return_offset, base_offset: NONE }
    }
}

impl Code {
    /// A routine that is written out as machine code.
    pub fn of_routine(frame: UnwindRow, instructions: &[&[u8]]) -> Code {
        Code { bytes: instructions.concat(), align: 16, unwind_rows: vec![frame], ..Code::default() }
    }
}
