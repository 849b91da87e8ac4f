//! Machine code before register allocation, as far as it is the same for every target: operands and their constraints.
//!
//! Invariant: the code is in SSA form, and a definition comes before its uses in block order. Only a block with a
//! single successor passes arguments, and no edge is critical.

use super::flow::Flow;
use super::registers::{Class, Reg, RegSet};
use crate::support::define_id;

define_id!(VReg);

/// Where a value is at some moment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Location {
    Reg(Reg),
    /// A byte offset in the frame's spill area.
    Spill(u32),
    /// A byte offset among the arguments that the caller put on the stack.
    Incoming(u32),
    /// A byte offset among the stack arguments of the next call.
    Outgoing(u32),
    /// The constant with this index, which is recomputed instead of being spilled.
    Constant(u32),
    /// The place of a block parameter that nothing reads.
    Nowhere,
}

impl Location {
    /// The register of an operand whose role demands one.
    pub fn reg(self) -> Reg {
        match self {
            Location::Reg(reg) => reg,
            other => unreachable!("{other:?} is not a register"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// Read from a register, which a `Def` of the same instruction may reuse.
    Use,
    /// Read from a register or a spill slot.
    UseAny,
    /// Copied into the register of the instruction's first operand, an `EarlyDef`, just before it runs.
    Tied,
    /// Copied to a fixed place just before the instruction runs. An even/odd pair is two of these.
    UseAt(Location),
    /// The argument of a jump, for the parameter in the same position.
    Pass,
    /// Written to a register after every input has been read.
    Def,
    /// Written to a register that no input shares. With a result that nothing reads, this is a temporary.
    EarlyDef,
    /// Left in a fixed place.
    DefAt(Location),
    /// A block's parameter.
    Param,
}

impl Role {
    pub fn defines(self) -> bool {
        matches!(self, Role::Def | Role::EarlyDef | Role::DefAt(_) | Role::Param)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub vreg: VReg,
    pub role: Role,
    /// The code is better if this input shares its register with the instruction's first operand.
    pub prefers_result: bool,
}

impl Operand {
    pub fn new(vreg: VReg, role: Role) -> Operand {
        Operand { vreg, role, prefers_result: false }
    }

    pub fn read(vreg: VReg) -> Operand {
        Operand::new(vreg, Role::Use)
    }

    pub fn any(vreg: VReg) -> Operand {
        Operand::new(vreg, Role::UseAny)
    }

    pub fn tied(vreg: VReg) -> Operand {
        Operand::new(vreg, Role::Tied)
    }

    pub fn read_in(vreg: VReg, reg: Reg) -> Operand {
        Operand::new(vreg, Role::UseAt(Location::Reg(reg)))
    }

    pub fn def(vreg: VReg) -> Operand {
        Operand::new(vreg, Role::Def)
    }

    pub fn early(vreg: VReg) -> Operand {
        Operand::new(vreg, Role::EarlyDef)
    }

    pub fn def_in(vreg: VReg, reg: Reg) -> Operand {
        Operand::new(vreg, Role::DefAt(Location::Reg(reg)))
    }

    pub fn preferring_result(self) -> Operand {
        Operand { prefers_result: true, ..self }
    }
}

/// A run of consecutive indices, or of program points: `start` is included and `end` is not.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn new(start: u32, end: u32) -> Run {
        Run { start, end }
    }

    pub fn indices(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, index: u32) -> bool {
        self.start <= index && index < self.end
    }

    pub fn covers(self, other: Run) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operands: Run,
    /// Registers that are overwritten after the inputs have been read.
    pub clobbers: RegSet,
    /// Registers that the instruction needs for itself from the start, so that no operand may be in one.
    pub reserves: RegSet,
}

/// The code of a block. Its place in the graph is in `Flow`, under the same index.
#[derive(Clone, Copy, Default, Debug)]
pub struct Block {
    /// Never empty: the last one is the terminator.
    pub instructions: Run,
    /// Among the operands.
    pub params: Run,
}

/// A virtual register that stands for a constant has no defining instruction: the allocator loads it where needed.
#[derive(Clone, Copy, Debug)]
pub struct Rematerialised {
    pub constant: u32,
    /// Whether it should be loaded before a loop that uses it, if a register can be spared.
    pub hoist: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct VRegInfo {
    pub class: Class,
    pub constant: Option<Rematerialised>,
}

/// All that the register allocator knows of a function.
pub struct Body {
    pub flow: Flow,
    pub blocks: Vec<Block>,
    pub instructions: Vec<Instruction>,
    pub operands: Vec<Operand>,
    pub vregs: Vec<VRegInfo>,
    /// Registers that the function keeps from the allocator throughout.
    pub reserved: RegSet,
}

impl Body {
    pub fn operands_of(&self, instruction: usize) -> &[Operand] {
        &self.operands[self.instructions[instruction].operands.indices()]
    }

    pub fn terminator(&self, block: usize) -> usize {
        self.blocks[block].instructions.end as usize - 1
    }

    /// For each argument that `block` passes, the indices of the operands for it and for its parameter.
    pub fn passed_by(&self, block: usize) -> impl Iterator<Item = (usize, usize)> {
        let params = match self.flow.successors.get(block) {
            &[successor] => self.blocks[successor as usize].params,
            _ => Run::default(),
        };
        self.instructions[self.terminator(block)].operands.indices().zip(params.indices())
    }
}
