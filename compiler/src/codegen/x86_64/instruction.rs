//! x86-64 instructions before register allocation: a few shapes, each filled in with an opcode.

use crate::codegen::registers::Class;
use crate::codegen::select::{Anchor, class_of};
use crate::ir::Type;

/// An opcode with its prefixes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Opcode {
    /// 0x66, 0xf2, 0xf3, or 0 for none.
    pub prefix: u8,
    pub map: OpcodeMap,
    pub byte: u8,
    /// REX.W
    pub wide: bool,
    /// Whether the register field, and the r/m field, name byte registers.
    pub byte_reg: bool,
    pub byte_rm: bool,
    pub locked: bool,
    pub registers: Registers,
}

/// What comes before an opcode's byte, numbered as a VEX prefix has it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum OpcodeMap {
    Plain = 0,
    /// 0x0f
    Escaped = 1,
    /// 0x0f 0x38. Like the next, it is only used with a VEX prefix.
    Escaped38 = 2,
    Escaped3a = 3,
}

/// The longest registers that an instruction names. With AVX, all but the first kind get a VEX prefix.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Registers {
    General,
    Xmm,
    Ymm,
}

impl Opcode {
    pub const fn plain(byte: u8) -> Opcode {
        let (map, registers) = (OpcodeMap::Plain, Registers::General);
        Opcode { prefix: 0, map, byte, wide: false, byte_reg: false, byte_rm: false, locked: false, registers }
    }

    pub const fn escaped(byte: u8) -> Opcode {
        Opcode { map: OpcodeMap::Escaped, ..Opcode::plain(byte) }
    }

    /// An SSE instruction with no prefix.
    pub const fn xmm(byte: u8) -> Opcode {
        Opcode { registers: Registers::Xmm, ..Opcode::escaped(byte) }
    }

    /// An SSE2 instruction on integer vectors.
    pub const fn packed(byte: u8) -> Opcode {
        Opcode { prefix: 0x66, ..Opcode::xmm(byte) }
    }

    /// An instruction on vectors that the baseline lacks.
    pub const fn avx(map: OpcodeMap, byte: u8) -> Opcode {
        Opcode { map, ..Opcode::packed(byte) }
    }

    /// The form of a vector instruction that yields a value of this class.
    pub fn yielding(self, class: Class) -> Opcode {
        if class == Class::LongVector { Opcode { registers: Registers::Ymm, ..self } } else { self }
    }

    /// The form of an SSE instruction for a float type, or for a vector of floats.
    pub fn sse(byte: u8, ty: Type) -> Opcode {
        let prefix = match ty {
            Type::F32 => 0xf3,
            Type::F64 => 0xf2,
            Type::F64x2 | Type::F64x4 => 0x66,
            _ => 0,
        };
        Opcode { prefix, ..Opcode::xmm(byte) }.yielding(class_of(ty))
    }

    /// For exactly this type. The byte form of an opcode comes just before the others.
    pub fn sized(self, ty: Type) -> Opcode {
        match ty {
            Type::I8 => Opcode { byte: self.byte & !1, byte_reg: true, byte_rm: true, ..self },
            Type::I16 => Opcode { prefix: 0x66, ..self },
            _ => self.holding(ty),
        }
    }

    /// For 64 bits if the type needs them, and otherwise for 32.
    pub fn holding(self, ty: Type) -> Opcode {
        Opcode { wide: ty.bytes() == 8, ..self }
    }

    pub const fn widened(self) -> Opcode {
        Opcode { wide: true, ..self }
    }

    pub fn with_lock(self) -> Opcode {
        Opcode { locked: true, ..self }
    }
}

pub const LOAD: Opcode = Opcode::plain(0x8b);
pub const STORE: Opcode = Opcode::plain(0x89);
pub const STORE_IMMEDIATE: Opcode = Opcode::plain(0xc7);
pub const LEA: Opcode = Opcode::plain(0x8d);
pub const TEST: Opcode = Opcode::plain(0x85);
pub const IMUL: Opcode = Opcode::escaped(0xaf);
/// `test`, `not`, `neg`, `mul`, `imul`, `div` and `idiv` with one operand are digits 0 and 2 to 7 of this.
pub const UNARY_GROUP: Opcode = Opcode::plain(0xf7);
pub const MOVAPS: Opcode = Opcode::xmm(0x28);
pub const XORPS: Opcode = Opcode::xmm(0x57);
/// `movd` and `movq`. In both directions the xmm register is in the register field.
pub const TO_XMM: Opcode = Opcode::packed(0x6e);
pub const FROM_XMM: Opcode = Opcode::packed(0x7e);

/// The instruction that loads a value, and zero-extends it if it is an integer.
pub fn load_opcode(ty: Type) -> Opcode {
    match ty {
        Type::I8 => Opcode { byte_rm: true, ..Opcode::escaped(0xb6) },
        Type::I16 => Opcode::escaped(0xb7),
        Type::I32 | Type::I64 => LOAD.holding(ty),
        Type::F32 | Type::F64 => Opcode::sse(0x10, ty),
        _ => Opcode::xmm(0x10).yielding(class_of(ty)),
    }
}

pub fn store_opcode(ty: Type) -> Opcode {
    if ty.is_float() || ty.is_vector() { Opcode { byte: 0x11, ..load_opcode(ty) } } else { STORE.sized(ty) }
}

/// The two-operand integer operations, by their number in the opcode map.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Alu {
    Add = 0,
    Or = 1,
    And = 4,
    Sub = 5,
    Xor = 6,
    Cmp = 7,
}

impl Alu {
    pub fn onto_register(self) -> Opcode {
        Opcode::plain(self as u8 * 8 + 3)
    }

    pub fn onto_rm(self) -> Opcode {
        Opcode::plain(self as u8 * 8 + 1)
    }

    /// The shortest form for `rm op= value`, of exactly this type.
    pub fn with_immediate(self, ty: Type, rm: Rm, value: i32) -> Inst {
        let (byte, immediate) = match i8::try_from(value) {
            Ok(small) if ty != Type::I8 => (0x83, Immediate::Byte(small as u8)),
            _ => (0x81, Immediate::of(ty, value)),
        };
        Inst::Digit { opcode: Opcode::plain(byte).sized(ty), digit: self as u8, rm, immediate }
    }
}

/// A condition code, or one of the two float tests that need the parity flag as well.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Condition(pub u8);

impl Condition {
    pub const OVERFLOW: Condition = Condition(0);
    pub const BELOW: Condition = Condition(2);
    pub const ABOVE_OR_EQUAL: Condition = Condition(3);
    pub const EQUAL: Condition = Condition(4);
    pub const NOT_EQUAL: Condition = Condition(5);
    pub const BELOW_OR_EQUAL: Condition = Condition(6);
    pub const ABOVE: Condition = Condition(7);
    pub const PARITY: Condition = Condition(10);
    pub const LESS: Condition = Condition(12);
    pub const GREATER_OR_EQUAL: Condition = Condition(13);
    pub const LESS_OR_EQUAL: Condition = Condition(14);
    pub const GREATER: Condition = Condition(15);
    pub const FLOAT_EQUAL: Condition = Condition(16);
    pub const FLOAT_NOT_EQUAL: Condition = Condition(17);

    pub fn negated(self) -> Condition {
        Condition(self.0 ^ 1)
    }

    pub fn is_compound(self) -> bool {
        self.0 >= 16
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Immediate {
    None,
    Byte(u8),
    Word(u16),
    Long(i32),
}

impl Immediate {
    pub fn of(ty: Type, value: i32) -> Immediate {
        match ty {
            Type::I8 => Immediate::Byte(value as u8),
            Type::I16 => Immediate::Word(value as u16),
            _ => Immediate::Long(value),
        }
    }
}

/// An address whose base and index, if it has them, are the instruction's last operands.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub anchor: Anchor,
    pub has_base: bool,
    pub index_shift: Option<u8>,
    pub offset: i32,
}

/// What an instruction's r/m field names.
#[derive(Clone, Copy, Debug)]
pub enum Rm {
    /// Its last operand.
    Operand,
    Memory(Memory),
    /// A constant of the type with these bits in every lane, in the function's pool.
    Pooled(Type, u64),
}

/// The comments list the operands that are neither tied nor fixed.
#[derive(Clone, Copy, Debug)]
pub enum Inst {
    /// The register, then r/m.
    RegRm {
        opcode: Opcode,
        rm: Rm,
        immediate: Immediate,
    },
    /// r/m, then the register.
    RmReg {
        opcode: Opcode,
        immediate: Immediate,
    },
    /// Only r/m. The register field extends the opcode.
    Digit {
        opcode: Opcode,
        digit: u8,
        rm: Rm,
        immediate: Immediate,
    },
    /// The result, one input, then r/m. The result may share a register with either input.
    Commutative {
        opcode: Opcode,
        rm: Rm,
    },
    /// The result, the register that a VEX prefix names, then r/m.
    ThreeOperands {
        opcode: Opcode,
        rm: Rm,
        immediate: Immediate,
    },
    /// The result, then r/m, for an instruction that would wait for the old upper lanes of its result.
    IntoFreshXmm {
        opcode: Opcode,
        rm: Rm,
    },
    /// The result, then an address. It may become an `add`, which changes the flags.
    Lea {
        wide: bool,
        memory: Memory,
    },
    /// One register, which is compared with zero.
    TestSelf(Type),
    SwapBytes {
        wide: bool,
    },
    /// The result, which becomes 0 or 1.
    Set(Condition),
    /// The result, and what replaces it if the condition holds.
    MoveIf {
        condition: Condition,
        wide: bool,
    },
    FloatMoveIf(Condition, Class),
    /// Extends the sign of rax into rdx, or else clears rdx, then divides by the operand.
    Divide {
        signed: bool,
        wide: bool,
    },
    /// The result.
    ThreadLocalAddress(crate::ir::SymbolId),
    /// The result, which is tied to the size.
    StackAllocate,
    StackPointer,
    ReadFloatControl,
    WriteFloatControl,
    Fence,
    Pause,
}

impl Inst {
    pub fn reg_rm(opcode: Opcode, rm: Rm) -> Inst {
        Inst::RegRm { opcode, rm, immediate: Immediate::None }
    }

    pub fn digit(opcode: Opcode, digit: u8, rm: Rm) -> Inst {
        Inst::Digit { opcode, digit, rm, immediate: Immediate::None }
    }
}
