//! Records which values stand for which, so that a pass can rewrite uses as it meets them, with no use lists.

use super::{Function, Value};
use crate::support::Id;

pub struct Replacements {
    /// Each value's replacement, or itself. Values past the end are their own.
    targets: Vec<Value>,
}

impl Replacements {
    pub fn new(function: &Function) -> Self {
        Self { targets: (0..function.insts.len() as u32).map(Value).collect() }
    }

    pub fn set(&mut self, old: Value, new: Value) {
        while self.targets.len() <= old.index() {
            self.targets.push(Value::from_index(self.targets.len()));
        }
        self.targets[old.index()] = new;
    }

    /// Follows replacements to the end.
    pub fn get(&self, mut value: Value) -> Value {
        while let Some(&target) = self.targets.get(value.index())
            && target != value
        {
            value = target;
        }
        value
    }
}
