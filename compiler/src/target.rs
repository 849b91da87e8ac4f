//! The machines that pinion compiles for, and the facts about them that shared code may ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    X86_64,
    Aarch64,
    S390x,
}

impl Target {
    /// The targets that have a back end.
    pub const ALL: &[Target] = &[Target::X86_64, Target::Aarch64, Target::S390x];

    pub const HOST: Target = if cfg!(target_arch = "aarch64") {
        Target::Aarch64
    } else if cfg!(target_arch = "s390x") {
        Target::S390x
    } else {
        Target::X86_64
    };

    /// As `--target` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Target::X86_64 => "x86_64-linux",
            Target::Aarch64 => "aarch64-linux",
            Target::S390x => "s390x-linux",
        }
    }

    /// As Rust's `cfg(target_arch)` spells it.
    pub fn architecture(self) -> &'static str {
        self.name().trim_end_matches("-linux")
    }

    /// What `--cpu` may name, the baseline first.
    pub fn cpus(self) -> &'static [(&'static str, Cpu)] {
        match self {
            Target::X86_64 => &[
                ("x86-64", Cpu::Baseline),
                ("x86-64-v2", Cpu::Baseline),
                ("x86-64-v3", Cpu::X86_64V3),
                ("x86-64-v4", Cpu::X86_64V3),
            ],
            Target::Aarch64 => &[("armv8-a", Cpu::Baseline)],
            Target::S390x => &[("z196", Cpu::Baseline)],
        }
    }

    pub fn layout(self) -> DataLayout {
        DataLayout { big_endian: self == Target::S390x }
    }

    /// The longest copy or fill that the back end makes itself, with instructions that work on blocks of memory.
    pub fn longest_block_operation(self) -> i64 {
        if self == Target::S390x { 1024 } else { 0 }
    }

    /// Whether the baseline CPU has 128-bit vector registers.
    pub fn has_vectors(self) -> bool {
        self != Target::S390x
    }
}

/// Which of a target's instructions the code may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cpu {
    #[default]
    Baseline,
    /// AVX2, BMI1, BMI2, `lzcnt` and `popcnt`.
    X86_64V3,
}

impl Cpu {
    /// The best that this machine runs. Linux lists a feature only if it has enabled it.
    pub fn native() -> Cpu {
        let description = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let flags = description.lines().find(|line| line.starts_with("flags")).unwrap_or("");
        let has = |wanted: &&str| flags.split_whitespace().any(|flag| flag == *wanted);
        let is_v3 = Target::HOST == Target::X86_64 && ["avx2", "bmi1", "bmi2", "abm", "popcnt"].iter().all(has);
        if is_v3 { Cpu::X86_64V3 } else { Cpu::Baseline }
    }

    pub fn has_avx2(self) -> bool {
        self == Cpu::X86_64V3
    }
}

/// How values lie in memory. Pointers take 8 bytes on every target, and a scalar is aligned to its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataLayout {
    pub big_endian: bool,
}

impl DataLayout {
    /// Stores the low `bytes.len()` bytes of `value`.
    pub fn write(self, bytes: &mut [u8], value: u64) {
        let size = bytes.len() as u64;
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = (value >> self.shift_of_part(size, index as u64, 1)) as u8;
        }
    }

    /// Loads up to 8 bytes as an unsigned number.
    pub fn read(self, bytes: &[u8]) -> u64 {
        let mut value = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            value |= u64::from(byte) << self.shift_of_part(bytes.len() as u64, index as u64, 1);
        }
        value
    }

    /// The bit position, in an integer of `whole` bytes, of the `size` bytes that memory has at `offset`.
    pub fn shift_of_part(self, whole: u64, offset: u64, size: u64) -> u64 {
        8 * if self.big_endian { whole - offset - size } else { offset }
    }
}
