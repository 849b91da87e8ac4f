//! `.debug_line`: the file and line of each stretch of code.

use super::{Unit, VERSION};
use crate::elf::file::Writer;
use crate::elf::layout::PlacedFunction;
use crate::elf::places::Stretches;

const COPY: u8 = 1;
const ADVANCE_ADDRESS: u8 = 2;
const ADVANCE_LINE: u8 = 3;
const SET_FILE: u8 = 4;
const END_PROLOGUE: u8 = 10;
const SET_ADDRESS: [u8; 3] = [0, 9, 2];
const END_SEQUENCE: [u8; 3] = [0, 1, 1];

impl Unit<'_> {
    /// The prologue is what has the place of the function's heading.
    pub(super) fn line_program(&mut self, program: &mut Writer, function: &PlacedFunction, stretches: &Stretches) {
        program.bytes.extend_from_slice(&SET_ADDRESS);
        program.fields(&[(8, function.address)]);
        let heading = [(function.symbol, self.module.symbols[function.symbol].loc)];
        let body = stretches.all.iter().position(|stretch| stretch.calls != heading);
        let (mut address, mut file, mut line) = (0, 0, 1);
        for (index, stretch) in stretches.all.iter().enumerate() {
            let next = self.file_and_line(stretch.innermost().0);
            if body == Some(index) {
                program.operation(END_PROLOGUE, &[]);
            } else if next == (file, line) {
                continue;
            }
            if next.0 != file {
                program.operation(SET_FILE, &[next.0 as i64]);
            }
            program.operation(ADVANCE_ADDRESS, &[(stretch.code.start - address).into()]);
            program.operation(ADVANCE_LINE, &[next.1 as i64 - line as i64]);
            program.operation(COPY, &[]);
            (address, file, line) = (stretch.code.start, next.0, next.1);
        }
        program.operation(ADVANCE_ADDRESS, &[function.code.bytes.len() as i64 - i64::from(address)]);
        program.bytes.extend_from_slice(&END_SEQUENCE);
    }

    pub(super) fn line_table(&self, mut program: Writer) -> Vec<u8> {
        let mut table = Writer::new(program.order);
        table.with_length(|table| {
            table.fields(&[(2, VERSION)]);
            table.with_length(|header| {
                // Addresses count bytes, and no special opcodes are used. Then the standard opcodes' operand counts.
                header.bytes.extend_from_slice(&[1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1]);
                header.bytes.push(0);
                for name in self.files.iter() {
                    header.string(name);
                    header.bytes.extend_from_slice(&[0, 0, 0]);
                }
                header.bytes.push(0);
            });
            table.bytes.append(&mut program.bytes);
        });
        table.bytes
    }
}
