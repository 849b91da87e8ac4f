//! Tracks, at the point being lowered, which variables, temporaries and parts of them still hold a value to drop.
//!
//! Only places whose type needs dropping have a path. Where control flow leaves the answer open, it is an SSA value.

use super::emitter::Place;
use super::layout::LayoutRef;
use crate::ir::{BlockId, Value};
use crate::support::{Arena, Id, Map, SharedTable, define_id};

define_id!(PathId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Held {
    No,
    Yes,
    /// A drop flag.
    If(Value),
}

/// Indexed by path. Where there is no entry, a root is not held, and a part is as its whole.
pub type State = SharedTable<Held>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// Also an element of an array.
    Field {
        variant: u32,
        index: u32,
    },
    Deref,
}

pub struct Path {
    pub parent: Option<(PathId, Step)>,
    pub children: Vec<(Step, PathId)>,
    pub layout: LayoutRef,
}

/// A path whose state differs between the iterations of a loop. It names them in a way that outlives an attempt.
#[derive(Clone, PartialEq, Eq)]
pub struct LoopFlag {
    pub loop_number: usize,
    pub root_number: usize,
    pub steps: Vec<Step>,
}

/// How the latest return dropped what it owned, so that the next need only look at what has changed.
#[derive(Default)]
struct LastReturn {
    state: State,
    /// Each root in scope, outermost first, with the block that drops it and all before it, if that takes any code.
    chain: Vec<(Option<PathId>, Option<BlockId>)>,
    /// Where each root last stood in the chain.
    positions: Map<Option<PathId>, usize>,
}

#[derive(Default)]
pub struct Ownership {
    pub paths: Arena<PathId, Path>,
    pub state: State,
    /// The variables and temporaries of each open scope, in order of creation.
    pub scopes: Vec<Vec<Place>>,
    pub roots: Vec<PathId>,
    pub loop_count: usize,
    pub loop_flags: Vec<LoopFlag>,
    /// The blocks that drop a root in some state, then go on to another such block or else return.
    pub return_paths: Map<(PathId, Held, Option<BlockId>), BlockId>,
    last_return: LastReturn,
}

impl Ownership {
    pub fn innermost_scope(&self) -> usize {
        self.scopes.len() - 1
    }

    /// Makes `scope` responsible for dropping the place.
    pub fn adopt(&mut self, mut place: Place, scope: usize, held: Held) -> Place {
        if place.layout.needs_drop {
            let path = self.paths.push(Path { parent: None, children: Vec::new(), layout: place.layout });
            self.state.set(path.index(), held);
            self.roots.push(path);
            place.path = Some(path);
            self.scopes[scope].push(place);
        }
        place
    }

    pub fn child(&mut self, parent: PathId, step: Step, layout: LayoutRef) -> PathId {
        self.find_child(parent, step).unwrap_or_else(|| {
            let child = self.paths.push(Path { parent: Some((parent, step)), children: Vec::new(), layout });
            self.paths[parent].children.push((step, child));
            child
        })
    }

    fn find_child(&self, parent: PathId, step: Step) -> Option<PathId> {
        self.paths[parent].children.iter().find(|child| child.0 == step).map(|child| child.1)
    }

    pub fn held(&self, path: PathId) -> Held {
        self.held_in(&self.state, path)
    }

    pub fn held_in(&self, state: &State, path: PathId) -> Held {
        let inherited = || self.parent(path).map_or(Held::No, |parent| self.held_in(state, parent));
        state.get(path.index()).unwrap_or_else(inherited)
    }

    pub fn parent(&self, path: PathId) -> Option<PathId> {
        self.paths[path].parent.map(|parent| parent.0)
    }

    fn root(&self, path: PathId) -> PathId {
        self.parent(path).map_or(path, |parent| self.root(parent))
    }

    /// Visits a path and all its parts.
    pub fn for_each_part(&self, path: PathId, visit: &mut dyn FnMut(PathId)) {
        visit(path);
        self.paths[path].children.iter().for_each(|&(_, child)| self.for_each_part(child, visit));
    }

    /// Visits, at least once, each path that is held differently in the two states.
    pub fn for_each_difference(&self, one: &State, other: &State, visit: &mut dyn FnMut(PathId)) {
        one.for_each_difference(other, &mut |index| {
            self.for_each_part(PathId::from_index(index), &mut |path| {
                if self.held_in(one, path) != self.held_in(other, path) {
                    visit(path);
                }
            });
        });
    }

    /// Sets a path, and leaves its parts as they are.
    pub fn set_alone(&mut self, path: PathId, held: Held) {
        for &(_, child) in &self.paths[path].children {
            let unchanged = self.held(child);
            self.state.set(child.index(), unchanged);
        }
        self.state.set(path.index(), held);
    }

    /// Gives a path a flag, and with it the parts that were held as it was.
    pub fn share_flag(&mut self, path: PathId, flag: Value, before: &State) {
        self.set_alone(path, Held::If(flag));
        for position in 0..self.paths[path].children.len() {
            let child = self.paths[path].children[position].1;
            if self.held_in(before, child) == self.held_in(before, path) {
                self.share_flag(child, flag, before);
            }
        }
    }

    /// Returns the block that drops the outer places, if the latest return made one that still fits, and the places
    /// that come after those. The caller passes each of these to `extend_return`.
    pub fn start_return(&mut self) -> (Option<BlockId>, Vec<Place>) {
        let last = &self.last_return;
        let mut unchanged = last.chain.len();
        self.for_each_difference(&last.state, &self.state, &mut |path| {
            unchanged =
                last.positions.get(&Some(self.root(path))).map_or(unchanged, |&position| unchanged.min(position));
        });
        // A root that is still in its position has the same ones before it.
        let (mut count, mut rest) = (self.scopes.iter().map(Vec::len).sum::<usize>(), Vec::new());
        for &place in self.scopes.iter().rev().flat_map(|scope| scope.iter().rev()) {
            if count <= unchanged && last.chain[count - 1].0 == place.path {
                break;
            }
            rest.push(place);
            count -= 1;
        }
        rest.reverse();
        self.last_return.chain.truncate(count);
        self.last_return.state = self.state.clone();
        (self.last_return.chain.last().and_then(|link| link.1), rest)
    }

    pub fn extend_return(&mut self, place: Place, block: Option<BlockId>) {
        let last = &mut self.last_return;
        last.positions.insert(place.path, last.chain.len());
        last.chain.push((place.path, block));
    }

    /// Sets a path and all its parts.
    pub fn set(&mut self, path: PathId, held: Held) {
        self.state.set(path.index(), held);
        for position in 0..self.paths[path].children.len() {
            self.set(self.paths[path].children[position].1, held);
        }
    }

    pub fn move_out(&mut self, path: Option<PathId>) {
        let Some(mut path) = path else { return };
        self.set(path, Held::No);
        // An enum is spent once its variant's fields are, which spares a test of its tag.
        while let Some((parent, Step::Field { variant, .. })) = self.paths[path].parent {
            if self.paths[parent].layout.tag.is_some() && self.has_spent_fields(parent, variant) {
                self.set(parent, Held::No);
            }
            path = parent;
        }
    }

    /// Whether nothing of the path is left to drop.
    pub fn is_spent(&self, path: PathId) -> bool {
        let Path { layout, children, .. } = &self.paths[path];
        let is_plain = layout.tag.is_none() && layout.destructor.is_none() && !children.is_empty();
        self.held(path) == Held::No || (is_plain && self.has_spent_fields(path, layout.only_variant()))
    }

    fn has_spent_fields(&self, path: PathId, variant: u32) -> bool {
        let layout = self.paths[path].layout;
        (0..layout.field_count(variant)).all(|index| {
            !layout.field(variant, index).layout.needs_drop
                || self.find_child(path, Step::Field { variant, index }).is_some_and(|child| self.is_spent(child))
        })
    }

    /// Whether all parts of the path are held exactly when it is.
    pub fn is_whole(&self, path: PathId) -> bool {
        self.paths[path].children.iter().all(|&(_, child)| self.held(child) == self.held(path) && self.is_whole(child))
    }

    /// Asks the next attempt at this function to give `path` a flag in a loop.
    pub fn require_flag(&mut self, loop_number: usize, mut path: PathId) {
        let mut steps = Vec::new();
        while let Some((parent, step)) = self.paths[path].parent {
            steps.insert(0, step);
            path = parent;
        }
        let flag = LoopFlag { loop_number, root_number: self.roots.partition_point(|&root| root < path), steps };
        if !self.loop_flags.contains(&flag) {
            self.loop_flags.push(flag);
        }
    }
}
