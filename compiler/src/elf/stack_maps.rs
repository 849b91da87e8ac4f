//! The table of stack maps, which only a program that names `__stack_maps` has. `lib/safepoints.pas` reads it.
//!
//! It consists of 8-byte words: the number of rows; the rows in order, each the address where a stretch of code starts
//! and the address of its map; then the maps.

use super::layout::PlacedFunction;
use crate::ir::ReferenceRun;
use crate::support::Map;

pub const NAME: &str = "__stack_maps";

/// The table's words, if it lies at `address`.
pub fn table(functions: &[PlacedFunction], address: u64) -> Vec<u64> {
    let mut rows: Vec<(u64, &[ReferenceRun])> = vec![(0, &[])];
    for function in functions {
        for (offset, runs) in &function.code.stack_maps {
            rows.push((function.address + u64::from(*offset), runs));
        }
    }
    let first_map = address + 8 + 16 * rows.len() as u64;
    let (mut words, mut maps) = (vec![rows.len() as u64], Vec::new());
    let mut addresses: Map<Vec<ReferenceRun>, u64> = Map::new();
    for (start, runs) in rows {
        let map = *addresses.get_or_insert_with(runs.to_vec(), || {
            let place = first_map + 8 * maps.len() as u64;
            maps.extend(ReferenceRun::layout_words(0, runs));
            place
        });
        words.extend([start, map]);
    }
    words.extend(maps);
    words
}
