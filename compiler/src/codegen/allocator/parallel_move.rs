//! Puts moves that happen at once into an order in which none overwrites the source of a later one.

use super::Move;
use crate::codegen::machine::Location;
use crate::codegen::registers::{Class, RegSet};

/// Appends the moves of `parallel`, whose destinations differ, to `ordered`, each tagged with `instruction`.
/// To break a cycle, `temporary` is asked for a place other than the given registers.
pub fn order(
    parallel: &[(u32, Move)],
    instruction: u32,
    ordered: &mut Vec<(u32, Move)>,
    mut temporary: impl FnMut(Class, RegSet) -> Location,
) {
    let is_in_order = parallel.len() <= 8
        && (1..parallel.len()).all(|late| parallel[..late].iter().all(|early| early.1.to != parallel[late].1.from));
    if is_in_order {
        ordered.extend(parallel.iter().map(|&(_, step)| (instruction, step)));
        return;
    }
    let mut moves: Vec<Move> = parallel.iter().map(|&(_, step)| step).collect();
    moves.sort_by_key(|step| step.to);
    // For each move, the one that overwrites its source, and the number that have yet to read its destination.
    let overwriter: Vec<Option<usize>> =
        moves.iter().map(|step| moves.binary_search_by_key(&step.from, |other| other.to).ok()).collect();
    let mut readers = vec![0u32; moves.len()];
    for &index in overwriter.iter().flatten() {
        readers[index] += 1;
    }
    let mut done = vec![false; moves.len()];
    for first in 0..moves.len() {
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| !done[index] && readers[index] == 0) {
            done[index] = true;
            ordered.push((instruction, moves[index]));
            next = overwriter[index];
            if let Some(waiting) = next {
                readers[waiting] -= 1;
            }
        }
    }
    // Only cycles are left.
    for first in 0..moves.len() {
        if done[first] {
            continue;
        }
        let held = moves[first];
        let aside = temporary(held.class, registers_of(&moves));
        ordered.push((instruction, Move { to: aside, ..held }));
        done[first] = true;
        let mut next = overwriter[first];
        while let Some(index) = next.filter(|&index| !done[index]) {
            done[index] = true;
            ordered.push((instruction, moves[index]));
            next = overwriter[index];
        }
        ordered.push((instruction, Move { from: aside, ..held }));
    }
}

fn registers_of(moves: &[Move]) -> RegSet {
    let mut registers = RegSet::EMPTY;
    for step in moves {
        for location in [step.from, step.to] {
            if let Location::Reg(reg) = location {
                registers.insert(reg);
            }
        }
    }
    registers
}
