//! Collects a function's bytes, and settles labels, alignment and the size of every branch at the end.

use super::code::{Fixup, Patch, Referent};
use super::isa::Isa;

/// After this many rounds, branches that are still short are given room to spare, so that relaxation stays linear.
const EXACT_ROUNDS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Label(pub u32);

/// Something between the fixed bytes whose size or position is not known yet.
enum Mark<B> {
    Label(Label),
    Branch(Option<B>, Label),
    /// To a multiple of this many bytes.
    Align(u32),
    /// The index of a fix-up.
    Fixup(usize),
}

struct PlacedMark<B> {
    mark: Mark<B>,
    /// Among the fixed bytes.
    offset: u32,
    /// In the finished code.
    position: u32,
    size: u32,
}

pub struct Buffer<T: Isa> {
    /// Everything but branches and padding.
    pub bytes: Vec<u8>,
    marks: Vec<PlacedMark<T::Branch>>,
    label_positions: Vec<u32>,
    fixups: Vec<Fixup>,
}

pub struct Finished {
    pub bytes: Vec<u8>,
    pub fixups: Vec<Fixup>,
    pub label_positions: Vec<u32>,
}

impl<T: Isa> Buffer<T> {
    /// Labels below `labels` exist from the start.
    pub fn new(labels: usize) -> Buffer<T> {
        Buffer { bytes: Vec::new(), marks: Vec::new(), label_positions: vec![0; labels], fixups: Vec::new() }
    }

    pub fn new_label(&mut self) -> Label {
        self.label_positions.push(0);
        Label(self.label_positions.len() as u32 - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.mark(Mark::Label(label), 0);
    }

    /// Goes to `label` if `branch` is taken, or always if there is none.
    pub fn branch(&mut self, branch: Option<T::Branch>, label: Label) {
        self.mark(Mark::Branch(branch, label), T::branch_size(branch, 0));
    }

    pub fn align(&mut self, alignment: u32) {
        self.mark(Mark::Align(alignment), 0);
    }

    /// Has the linker patch the bytes that come next.
    pub fn fix_up(&mut self, referent: Referent, addend: i64, patch: Patch) {
        self.mark(Mark::Fixup(self.fixups.len()), 0);
        self.fixups.push(Fixup { offset: 0, referent, addend, patch });
    }

    /// The latest bytes, if nothing refers to them or to what follows, so that a target may still replace them.
    pub fn last_bytes<const N: usize>(&self) -> Option<[u8; N]> {
        let start = self.bytes.len().checked_sub(N)?;
        let is_clear = |placed: &PlacedMark<T::Branch>| {
            (placed.offset as usize) < start + usize::from(!matches!(placed.mark, Mark::Fixup(_)))
        };
        self.bytes.last_chunk().copied().filter(|_| self.marks.last().is_none_or(is_clear))
    }

    fn mark(&mut self, mark: Mark<T::Branch>, size: u32) {
        self.marks.push(PlacedMark { mark, offset: self.bytes.len() as u32, position: 0, size });
    }

    pub fn finish(mut self) -> Finished {
        let mut round = 0;
        let added = loop {
            let added = self.place_marks();
            round += 1;
            if !self.grow_branches(if round > EXACT_ROUNDS { 4 } else { 1 }) {
                break added;
            }
        };
        let mut bytes = Vec::with_capacity(self.bytes.len() + added as usize);
        let mut copied = 0;
        for placed in &self.marks {
            match placed.mark {
                Mark::Fixup(index) => self.fixups[index].offset = placed.position,
                _ if placed.size == 0 => {}
                _ => {
                    bytes.extend_from_slice(&self.bytes[copied..placed.offset as usize]);
                    copied = placed.offset as usize;
                    match placed.mark {
                        Mark::Branch(branch, label) => {
                            let distance = distance(placed.position, self.label_positions[label.0 as usize]);
                            T::encode_branch(&mut bytes, branch, distance, placed.size);
                        }
                        _ => T::encode_padding(&mut bytes, placed.size),
                    }
                }
            }
        }
        bytes.extend_from_slice(&self.bytes[copied..]);
        Finished { bytes, fixups: self.fixups, label_positions: self.label_positions }
    }

    /// Returns the total size of the marks.
    fn place_marks(&mut self) -> u32 {
        let mut added = 0;
        for placed in &mut self.marks {
            placed.position = placed.offset + added;
            match placed.mark {
                Mark::Label(label) => self.label_positions[label.0 as usize] = placed.position,
                Mark::Align(alignment) => placed.size = placed.position.next_multiple_of(alignment) - placed.position,
                Mark::Branch(..) | Mark::Fixup(_) => {}
            }
            added += placed.size;
        }
        added
    }

    /// Makes each branch long enough for `margin` times its distance, and returns whether any grew.
    fn grow_branches(&mut self, margin: i64) -> bool {
        let mut grew = false;
        for placed in &mut self.marks {
            if let Mark::Branch(branch, label) = placed.mark {
                let needed =
                    T::branch_size(branch, margin * distance(placed.position, self.label_positions[label.0 as usize]));
                grew |= needed > placed.size;
                placed.size = placed.size.max(needed);
            }
        }
        grew
    }
}

fn distance(from: u32, to: u32) -> i64 {
    i64::from(to) - i64::from(from)
}
