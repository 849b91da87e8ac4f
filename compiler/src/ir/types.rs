//! The types of IR values. Aggregates have none: they live in slots.

use super::spelled_enum;

spelled_enum! {
    /// Integers have no sign; operations do. In a register, the bits above an integer's width are unspecified.
    Type {
        /// The type of an instruction that yields nothing.
        Void = "void",
        I8 = "i8",
        I16 = "i16",
        I32 = "i32",
        I64 = "i64",
        F32 = "f32",
        F64 = "f64",
        I8x16 = "i8x16",
        I16x8 = "i16x8",
        I32x4 = "i32x4",
        I64x2 = "i64x2",
        F32x4 = "f32x4",
        F64x2 = "f64x2",
        I8x32 = "i8x32",
        I16x16 = "i16x16",
        I32x8 = "i32x8",
        I64x4 = "i64x4",
        F32x8 = "f32x8",
        F64x4 = "f64x4",
    }
}

impl Type {
    /// A pointer is an integer, since Pascal puns the two. `ptradd` records which operand is the base.
    pub const PTR: Type = Type::I64;
    /// A truth value is 0 or 1.
    pub const BOOL: Type = Type::I8;

    /// The integer type of 1, 2, 4 or 8 bytes.
    pub fn int(bytes: u64) -> Option<Type> {
        match bytes {
            1 => Some(Type::I8),
            2 => Some(Type::I16),
            4 => Some(Type::I32),
            8 => Some(Type::I64),
            _ => None,
        }
    }

    pub fn bytes(self) -> u64 {
        match self {
            Type::Void => 0,
            Type::I8 => 1,
            Type::I16 => 2,
            Type::I32 | Type::F32 => 4,
            Type::I64 | Type::F64 => 8,
            Type::I8x16 | Type::I16x8 | Type::I32x4 | Type::I64x2 | Type::F32x4 | Type::F64x2 => 16,
            Type::I8x32 | Type::I16x16 | Type::I32x8 | Type::I64x4 | Type::F32x8 | Type::F64x4 => 32,
        }
    }

    pub fn bits(self) -> u32 {
        self.bytes() as u32 * 8
    }

    pub fn is_int(self) -> bool {
        matches!(self, Type::I8 | Type::I16 | Type::I32 | Type::I64)
    }

    /// An integer type that no target computes in directly.
    pub fn is_narrow(self) -> bool {
        matches!(self, Type::I8 | Type::I16)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    pub fn is_vector(self) -> bool {
        self.bytes() >= 16
    }

    /// A vector of 256 bits. It is never an argument or a result.
    pub fn is_long_vector(self) -> bool {
        self.bytes() == 32
    }

    /// A vector's element type, or the type itself.
    pub fn lane(self) -> Type {
        match self {
            Type::I8x16 | Type::I8x32 => Type::I8,
            Type::I16x8 | Type::I16x16 => Type::I16,
            Type::I32x4 | Type::I32x8 => Type::I32,
            Type::I64x2 | Type::I64x4 => Type::I64,
            Type::F32x4 | Type::F32x8 => Type::F32,
            Type::F64x2 | Type::F64x4 => Type::F64,
            scalar => scalar,
        }
    }

    pub fn lane_count(self) -> u8 {
        (self.bytes() / self.lane().bytes().max(1)) as u8
    }

    /// The vector of 16 or 32 bytes that has this type's lanes.
    pub fn vector_of(self, bytes: u64) -> Type {
        let (short, long) = match self.lane() {
            Type::I8 => (Type::I8x16, Type::I8x32),
            Type::I16 => (Type::I16x8, Type::I16x16),
            Type::I32 => (Type::I32x4, Type::I32x8),
            Type::F32 => (Type::F32x4, Type::F32x8),
            Type::F64 => (Type::F64x2, Type::F64x4),
            _ => (Type::I64x2, Type::I64x4),
        };
        if bytes == 32 { long } else { short }
    }

    /// All the bits of one lane.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.lane().bits().max(1))
    }

    /// Reads one lane's bits as a signed number.
    pub fn signed(self, bits: u64) -> i64 {
        let unused = 64 - self.lane().bits().max(1);
        ((bits << unused) as i64) >> unused
    }
}
