//! Physical registers, sets of them, and the description of a target's register file.

/// A physical register. Each target numbers its own, below 64.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Reg(pub u8);

#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct RegSet(pub u64);

impl RegSet {
    pub const EMPTY: RegSet = RegSet(0);

    pub const fn of(regs: &[Reg]) -> RegSet {
        let mut bits = 0u64;
        let mut index = 0;
        while index < regs.len() {
            bits |= 1u64 << regs[index].0;
            index += 1;
        }
        RegSet(bits)
    }

    pub fn contains(self, reg: Reg) -> bool {
        (self.0 >> reg.0) & 1 != 0
    }

    pub fn insert(&mut self, reg: Reg) {
        self.0 |= 1u64 << reg.0;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn union(self, other: RegSet) -> RegSet {
        RegSet(self.0 | other.0)
    }

    pub const fn without(self, other: RegSet) -> RegSet {
        RegSet(self.0 & !other.0)
    }

    /// The members, lowest number first.
    pub fn to_vec(self) -> Vec<Reg> {
        let mut regs = Vec::new();
        let mut rest = self.0;
        while rest != 0 {
            regs.push(Reg(rest.trailing_zeros() as u8));
            rest &= rest - 1;
        }
        regs
    }
}

/// What a virtual register holds, which decides its register class and the size of its spill slot.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    /// An integer of any width. It is always moved and spilled as 64 bits.
    Int,
    Float,
    /// Sixteen bytes in a float register.
    Vector,
    LongVector,
}

impl Class {
    pub fn spill_size(self) -> u32 {
        match self {
            Class::Int | Class::Float => 8,
            Class::Vector => 16,
            Class::LongVector => 32,
        }
    }
}

/// The registers of one class that the allocator may hand out.
pub struct Bank {
    /// Most preferred first, so caller-saved registers come before callee-saved ones.
    pub order: &'static [Reg],
    pub all: RegSet,
}

impl Bank {
    pub const fn new(order: &'static [Reg]) -> Bank {
        Bank { order, all: RegSet::of(order) }
    }

    /// The most preferred register among `choices`.
    pub fn first_of(&self, choices: RegSet) -> Option<Reg> {
        self.order.iter().copied().find(|&reg| choices.contains(reg))
    }
}

pub struct RegisterFile {
    pub ints: Bank,
    pub floats: Bank,
    pub callee_saved: RegSet,
}

impl RegisterFile {
    pub fn bank(&self, class: Class) -> &Bank {
        if class == Class::Int { &self.ints } else { &self.floats }
    }

    pub fn caller_saved(&self) -> RegSet {
        self.ints.all.union(self.floats.all).without(self.callee_saved)
    }
}
