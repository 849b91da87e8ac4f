//! The local variables that are in scope at one place in a body.

use crate::rust::hir::LocalId;
use crate::rust::syntax::token::Context;
use crate::support::{Map, Name};

/// A local, as the name and hygiene context that refer to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Variable {
    pub name: Name,
    pub context: Context,
    pub local: LocalId,
}

#[derive(Default)]
pub(super) struct Variables {
    /// Outermost first, each with the position of the one that it shadows.
    stack: Vec<(Variable, Option<u32>)>,
    innermost: Map<(Name, Context), Option<u32>>,
}

impl Variables {
    pub fn count(&self) -> usize {
        self.stack.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Variable> {
        self.stack.iter().map(|(variable, _)| variable)
    }

    pub fn declare(&mut self, variables: Vec<Variable>) {
        for variable in variables {
            let shadowed = self.innermost.insert((variable.name, variable.context), Some(self.stack.len() as u32));
            self.stack.push((variable, shadowed.flatten()));
        }
    }

    /// Ends the scope of all but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        for &(variable, shadowed) in self.stack[count..].iter().rev() {
            self.innermost.insert((variable.name, variable.context), shadowed);
        }
        self.stack.truncate(count);
    }

    /// Looks only among the first `visible`.
    pub fn find(&self, name: Name, context: Context, visible: usize) -> Option<LocalId> {
        let mut position = (*self.innermost.get(&(name, context))?)? as usize;
        while position >= visible {
            position = self.stack[position].1? as usize;
        }
        Some(self.stack[position].0.local)
    }
}
