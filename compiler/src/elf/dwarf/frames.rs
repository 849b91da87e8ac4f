//! `.debug_frame`: how to find the caller at every instruction. The canonical frame address is its stack pointer.

use super::operation;
use crate::codegen::{Code, FrameState, NONE, Platform};
use crate::elf::file::Writer;
use crate::elf::layout::Layout;
use crate::target::DataLayout;

const ADVANCE_4: u8 = 0x04;
const UNDEFINED: u8 = 0x07;
const SAME_VALUE: u8 = 0x08;
const DEFINE_ADDRESS: u8 = 0x0c;
const DEFINE_ADDRESS_BY_EXPRESSION: u8 = 0x0f;
const SAVED_AT_OFFSET: u8 = 0x11;
const VALUE_AT_OFFSET: u8 = 0x15;

pub fn table(layout: &Layout, platform: &Platform, order: DataLayout) -> Vec<u8> {
    let mut table = Writer::new(order);
    table.with_length(|common| {
        // Version 1, no augmentation, and offsets in bytes.
        common.fields(&[(4, u32::MAX.into()), (1, 1), (1, 0), (1, 1), (1, 1)]);
        common.bytes.push(platform.dwarf_return_address);
        common.align();
    });
    for function in &layout.functions {
        table.with_length(|entry| {
            entry.fields(&[(4, 0), (8, function.address), (8, function.code.bytes.len() as u64)]);
            describe(entry, function.code, platform);
            entry.align();
        });
    }
    table.bytes
}

fn describe(entry: &mut Writer, code: &Code, platform: &Platform) {
    let (stack, link) = (i64::from(platform.dwarf_stack_pointer), i64::from(platform.dwarf_return_address));
    let first = code.unwind_rows[0];
    let depth = if first.frame_size == NONE { 0 } else { first.frame_size };
    let (mut address, mut current) = (0, FrameState { depth, ..FrameState::default() });
    define_address(entry, current, stack);
    entry.operation(VALUE_AT_OFFSET, &[stack, 0]);
    match (first.frame_size, first.return_offset) {
        (NONE, _) => entry.operation(UNDEFINED, &[link]),
        (_, NONE) => entry.operation(SAME_VALUE, &[link]),
        (_, offset) => entry.operation(SAVED_AT_OFFSET, &[link, i64::from(offset) - i64::from(depth)]),
    }
    for &(start, state) in &code.frame.states {
        if state == current {
            continue;
        }
        entry.fields(&[(1, ADVANCE_4.into()), (4, (start - address).into())]);
        define_address(entry, state, stack);
        for &(register, offset) in code.frame.saved.iter().filter(|_| state.has_saved != current.has_saved) {
            if state.has_saved {
                entry.operation(SAVED_AT_OFFSET, &[register.into(), offset]);
            } else {
                entry.operation(SAME_VALUE, &[register.into()]);
            }
        }
        (address, current) = (start, state);
    }
}

fn define_address(entry: &mut Writer, state: FrameState, stack: i64) {
    let Some(base_offset) = state.base_offset else {
        return entry.operation(DEFINE_ADDRESS, &[stack, state.depth.into()]);
    };
    let mut address = Writer::new(entry.order);
    address.operation(operation::REGISTER_PLUS + stack as u8, &[base_offset.into()]);
    address.operation(operation::LOAD, &[]);
    address.add(state.depth.into());
    entry.operation(DEFINE_ADDRESS_BY_EXPRESSION, &[]);
    entry.expression(&address);
}
