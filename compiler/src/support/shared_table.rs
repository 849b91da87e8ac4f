//! A sparse table whose copies share their unchanged parts. Copying one costs nothing, and comparing two costs as much
//! as the changes between them.

use std::rc::Rc;

const ENTRIES: usize = 16;
const CHILDREN: usize = 8;

#[derive(Clone)]
pub struct SharedTable<T>(Option<Rc<Node<T>>>);

/// Nodes are numbered level by level, and each holds the next `ENTRIES` indices.
#[derive(Clone)]
struct Node<T> {
    entries: [Option<T>; ENTRIES],
    children: [SharedTable<T>; CHILDREN],
}

impl<T> Default for SharedTable<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy + PartialEq> SharedTable<T> {
    pub fn get(&self, index: usize) -> Option<T> {
        self.node(index / ENTRIES)?.entries[index % ENTRIES]
    }

    pub fn set(&mut self, index: usize, value: T) {
        if self.get(index) != Some(value) {
            self.node_mut(index / ENTRIES).entries[index % ENTRIES] = Some(value);
        }
    }

    /// Visits, in no particular order, each index at which the tables differ.
    pub fn for_each_difference(&self, other: &Self, visit: &mut dyn FnMut(usize)) {
        compare(self.0.as_deref(), other.0.as_deref(), 0, visit);
    }

    fn node(&self, number: usize) -> Option<&Node<T>> {
        match number.checked_sub(1) {
            None => self.0.as_deref(),
            Some(rank) => self.node(rank / CHILDREN)?.children[rank % CHILDREN].0.as_deref(),
        }
    }

    fn node_mut(&mut self, number: usize) -> &mut Node<T> {
        let table = match number.checked_sub(1) {
            None => self,
            Some(rank) => &mut self.node_mut(rank / CHILDREN).children[rank % CHILDREN],
        };
        let empty = || Rc::new(Node { entries: [None; ENTRIES], children: std::array::from_fn(|_| Self(None)) });
        Rc::make_mut(table.0.get_or_insert_with(empty))
    }
}

fn compare<T: Copy + PartialEq>(
    one: Option<&Node<T>>,
    other: Option<&Node<T>>,
    number: usize,
    visit: &mut dyn FnMut(usize),
) {
    if one.map(std::ptr::from_ref) == other.map(std::ptr::from_ref) {
        return;
    }
    for offset in 0..ENTRIES {
        if one.and_then(|node| node.entries[offset]) != other.and_then(|node| node.entries[offset]) {
            visit(number * ENTRIES + offset);
        }
    }
    for child in 0..CHILDREN {
        let [one, other] = [one, other].map(|node| node.and_then(|node| node.children[child].0.as_deref()));
        compare(one, other, number * CHILDREN + child + 1, visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_changes_alone_and_the_changes_are_found() {
        let mut original = SharedTable::default();
        (0..3000).step_by(3).for_each(|index| original.set(index, index));
        let (mut copy, changes) = (original.clone(), [0, 15, 16, 143, 144, 2997, 100_000]);
        changes.iter().for_each(|&index| copy.set(index, 1));
        copy.set(300, 300);
        let mut found = Vec::new();
        original.for_each_difference(&copy, &mut |index| found.push(index));
        found.sort();
        assert_eq!(found, changes);
        assert!((0..3000).all(|index| original.get(index) == (index % 3 == 0).then_some(index)));
        assert!(changes.iter().all(|&index| copy.get(index) == Some(1)));
    }
}
