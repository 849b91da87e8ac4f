//! Tracks, at the point being lowered, which variables, temporaries and parts of them still hold a value to drop.
//!
//! Only places whose type needs dropping have a path. Where control flow leaves the answer open, it is an SSA value.

use super::emitter::Place;
use super::layout::LayoutRef;
use crate::ir::{BlockId, Value};
use crate::support::{Arena, Id, Map, define_id};

define_id!(PathId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Held {
    No,
    Yes,
    /// A drop flag.
    If(Value),
}

/// Indexed by path. Paths that were made later are missing: a root is not held, and a part is as its whole.
pub type State = Vec<Held>;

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
}

impl Ownership {
    pub fn innermost_scope(&self) -> usize {
        self.scopes.len() - 1
    }

    /// Makes `scope` responsible for dropping the place.
    pub fn adopt(&mut self, mut place: Place, scope: usize, held: Held) -> Place {
        if place.layout.needs_drop {
            let path = self.paths.push(Path { parent: None, children: Vec::new(), layout: place.layout });
            self.state.push(held);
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
            self.state.push(self.held(parent));
            child
        })
    }

    fn find_child(&self, parent: PathId, step: Step) -> Option<PathId> {
        self.paths[parent].children.iter().find(|child| child.0 == step).map(|child| child.1)
    }

    pub fn held(&self, path: PathId) -> Held {
        self.state[path.index()]
    }

    /// Gives an earlier state its entries for the paths made since.
    pub fn complete(&self, state: &mut State) {
        for index in state.len()..self.paths.len() {
            let parent = self.paths[PathId::from_index(index)].parent;
            state.push(parent.map_or(Held::No, |(parent, _)| state[parent.index()]));
        }
    }

    /// Sets a path and all its parts.
    pub fn set(&mut self, path: PathId, held: Held) {
        self.state[path.index()] = held;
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
