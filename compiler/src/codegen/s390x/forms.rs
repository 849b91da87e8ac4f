//! The s390x instructions that are used, each with its format and opcode, and the encoding of those formats.

use crate::codegen::registers::Reg;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
    /// Two registers, in 2 bytes.
    Rr,
    /// Two registers, in 4 bytes.
    Rre,
    /// Three registers.
    Rrf,
    /// Two registers and a 4-bit mask.
    RrfMask,
    /// A register and 16 bits.
    Ri,
    /// A register and 32 bits.
    Ril,
    /// Two registers, and the 24 bits that `rotation` makes.
    Rie,
    /// A register and an indexed address: with 12 unsigned bits of displacement, the same in 6 bytes, and with 20 signed.
    Rx,
    Rxe,
    Rxy,
    /// Two registers and an address.
    Rs,
    Rsy,
    /// An address and 8 bits.
    Si,
    Siy,
    /// An address and 16 bits.
    Sil,
}

impl Format {
    pub fn has_index(self) -> bool {
        matches!(self, Format::Rx | Format::Rxe | Format::Rxy)
    }

    pub fn reaches(self, displacement: i32) -> bool {
        match self {
            Format::Rxy | Format::Rsy | Format::Siy => (-LONG_REACH..LONG_REACH).contains(&displacement),
            _ => (0..SHORT_REACH).contains(&displacement),
        }
    }
}

pub const SHORT_REACH: i32 = 1 << 12;
pub const LONG_REACH: i32 = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Form {
    pub format: Format,
    pub opcode: u16,
}

macro_rules! forms {
    ($($format:ident: $($name:ident $opcode:literal),*;)*) => {
        $($(pub const $name: Form = Form { format: Format::$format, opcode: $opcode };)*)*

        #[cfg(test)]
        pub const ALL: &[(&str, Form)] = &[$($((stringify!($name), $name),)*)*];
    };
}

forms! {
    Rr: BCR 0x07, BASR 0x0d, LPR 0x10, LNR 0x11, CLR 0x15, CR 0x19, DR 0x1d, LDR 0x28;
    Rre: LGR 0xb904, LCGR 0xb903, LPGR 0xb900, LNGR 0xb901, LRVR 0xb91f, LRVGR 0xb90f;
    Rre: LGBR 0xb906, LGHR 0xb907, LGFR 0xb914, LLGCR 0xb984, LLGHR 0xb985, LLGFR 0xb916;
    Rre: AGFR 0xb918, SGFR 0xb919, MSGR 0xb90c, MLGR 0xb986, DSGR 0xb90d, DLGR 0xb987, DLR 0xb997;
    Rre: CGR 0xb920, CLGR 0xb921, FLOGR 0xb983, POPCNT 0xb9e1, EAR 0xb24f, SAR 0xb24e;
    Rre: SRST 0xb25e, MVST 0xb255, CLST 0xb25d, EFPC 0xb38c, SFPC 0xb384, LDGR 0xb3c1, LGDR 0xb3cd, LZDR 0xb375;
    Rre: AEBR 0xb30a, ADBR 0xb31a, SEBR 0xb30b, SDBR 0xb31b, MEEBR 0xb317, MDBR 0xb31c, DEBR 0xb30d, DDBR 0xb31d;
    Rre: CEBR 0xb309, CDBR 0xb319, KEBR 0xb308, KDBR 0xb318, SQEBR 0xb314, SQDBR 0xb315;
    Rre: LPDFR 0xb370, LNDFR 0xb371, LCDFR 0xb373, LDEBR 0xb304, LEDBR 0xb344;
    Rre: CEFBR 0xb394, CDFBR 0xb395, CEGBR 0xb3a4, CDGBR 0xb3a5;
    Rrf: ARK 0xb9f8, AGRK 0xb9e8, ALRK 0xb9fa, ALGRK 0xb9ea, SRK 0xb9f9, SGRK 0xb9e9, SLRK 0xb9fb, SLGRK 0xb9eb;
    Rrf: NGRK 0xb9e4, OGRK 0xb9e6, XGRK 0xb9e7;
    RrfMask: LOCGR 0xb9e2, CFEBR 0xb398, CFDBR 0xb399, CGEBR 0xb3a8, CGDBR 0xb3a9;
    Ri: LGHI 0xa79, AHI 0xa7a, AGHI 0xa7b, MGHI 0xa7d, CHI 0xa7e, CGHI 0xa7f, TMLL 0xa71, BRC 0xa74, BRCT 0xa76, BRCTG 0xa77;
    Ril: LGFI 0xc01, LLILF 0xc0f, LLIHF 0xc0e, NILF 0xc0b, OILF 0xc0d, XILF 0xc07, NIHF 0xc0a, OIHF 0xc0c, XIHF 0xc06;
    Ril: AFI 0xc29, AGFI 0xc28, ALFI 0xc2b, ALGFI 0xc2a, SLFI 0xc25, SLGFI 0xc24, MSGFI 0xc20;
    Ril: CFI 0xc2d, CGFI 0xc2c, CLFI 0xc2f, CLGFI 0xc2e, LARL 0xc00, BRCL 0xc04, BRASL 0xc05, EXRL 0xc60;
    Ril: LGRL 0xc48, LGFRL 0xc4c, LGHRL 0xc44, LLGFRL 0xc4e, LLGHRL 0xc46, STGRL 0xc4b, STRL 0xc4f, STHRL 0xc47;
    Rie: RISBG 0xec55, ROSBG 0xec56, RXSBG 0xec57;
    Rx: LA 0x41, STC 0x42, STH 0x40, ST 0x50, LE 0x78, LD 0x68, STE 0x70, STD 0x60;
    Rxe: AEB 0xed0a, ADB 0xed1a, SEB 0xed0b, SDB 0xed1b, MEEB 0xed17, MDB 0xed1c, DEB 0xed0d, DDB 0xed1d;
    Rxe: TCEB 0xed10, TCDB 0xed11;
    Rxy: LAY 0xe371, LG 0xe304, LGB 0xe377, LGH 0xe315, LGF 0xe314, LLGC 0xe390, LLGH 0xe391, LLGF 0xe316;
    Rxy: STCY 0xe372, STHY 0xe370, STY 0xe350, STG 0xe324, LEY 0xed64, LDY 0xed65, STEY 0xed66, STDY 0xed67;
    Rxy: LRVH 0xe31f, LRV 0xe31e, LRVG 0xe30f, STRVH 0xe33f, STRV 0xe33e, STRVG 0xe32f, LT 0xe312, LTG 0xe302;
    Rxy: AY 0xe35a, AG 0xe308, AGF 0xe318, SY 0xe35b, SG 0xe309, SGF 0xe319, MSY 0xe351, MSG 0xe30c;
    Rxy: NY 0xe354, NG 0xe380, OY 0xe356, OG 0xe381, XY 0xe357, XG 0xe382;
    Rxy: CY 0xe359, CG 0xe320, CLY 0xe355, CLG 0xe321, PFD 0xe336, LPQ 0xe38f, STPQ 0xe38e;
    Rs: CLCLE 0xa9, ICM 0xbf, STCM 0xbe;
    Rsy: SLLG 0xeb0d, SRLG 0xeb0c, SRAG 0xeb0a, RLLG 0xeb1c, SRLK 0xebde, SRAK 0xebdc, RLL 0xeb1d;
    Rsy: STMG 0xeb24, LMG 0xeb04, CSY 0xeb14, CSG 0xeb30, LAA 0xebf8, LAAG 0xebe8, ICMY 0xeb81, STCMY 0xeb2d;
    Si: MVI 0x92, CLI 0x95;
    Siy: MVIY 0xeb52, CLIY 0xeb55, ASI 0xeb6a, AGSI 0xeb7a;
    Sil: MVHHI 0xe544, MVHI 0xe54c, MVGHI 0xe548;
}

/// Forms with a long displacement, and the shorter ones that do the same.
pub const SHORTER: &[(Form, Form)] = &[
    (LAY, LA),
    (STCY, STC),
    (STHY, STH),
    (STY, ST),
    (LEY, LE),
    (LDY, LD),
    (STEY, STE),
    (STDY, STD),
    (MVIY, MVI),
    (CLIY, CLI),
    (ICMY, ICM),
    (STCMY, STCM),
];

/// The instructions on two blocks of 1 to 256 bytes, which go from left to right.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BlockForm {
    Mvc = 0xd2,
    Nc = 0xd4,
    Clc = 0xd5,
    Oc = 0xd6,
    Xc = 0xd7,
    Tr = 0xdc,
    Trt = 0xdd,
    Mvcin = 0xe8,
}

pub const LONGEST_BLOCK: u32 = 256;

/// Register 0 as a base or an index stands for none.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Address {
    pub base: Reg,
    pub index: Reg,
    pub displacement: i32,
}

impl Address {
    pub const NONE: Address = Address::at(Reg(0), 0);

    pub const fn at(base: Reg, displacement: i32) -> Address {
        Address { base, index: Reg(0), displacement }
    }

    /// The base, and the low 12 bits of the displacement.
    fn short_field(self) -> u64 {
        (u64::from(self.base.0) << 12) | (self.displacement as u64 & 0xfff)
    }
}

/// The operand of `risbg` and its kin: rotate left, then take the bits of `mask`, which are one run.
pub fn rotation(rotate: u32, mask: u64, clears_the_rest: bool) -> i64 {
    let last = (63 - mask.trailing_zeros()) | (u32::from(clears_the_rest) << 7);
    i64::from((mask.leading_zeros() << 16) | (last << 8) | (rotate & 63))
}

pub fn is_one_run(mask: u64) -> bool {
    mask != 0 && mask.leading_zeros() + mask.count_ones() + mask.trailing_zeros() == 64
}

/// Appends the low `size` bytes of `bits`.
pub fn append(bytes: &mut Vec<u8>, size: usize, bits: u64) {
    bytes.extend_from_slice(&bits.to_be_bytes()[8 - size..]);
}

/// Fields that the format does not have are ignored. A mask that takes a register's place is given as one.
pub fn encode(bytes: &mut Vec<u8>, form: Form, registers: &[Reg], address: Address, immediate: i64) {
    let field = |index: usize| registers.get(index).map_or(0, |reg| u64::from(reg.0 & 15));
    let (first, pair, opcode, immediate) =
        (field(0), (field(0) << 4) | field(1), u64::from(form.opcode), immediate as u64);
    let second_byte = match form.format {
        Format::Rx | Format::Rxe | Format::Rxy => (first << 4) | u64::from(address.index.0),
        Format::Si | Format::Siy => immediate & 0xff,
        _ => pair,
    };
    let split = |middle: u64| ((opcode >> 8) << 40) | (second_byte << 32) | (middle << 8) | (opcode & 0xff);
    let with_extension = ((opcode >> 4) << 8) | (first << 4) | (opcode & 15);
    let (size, bits) = match form.format {
        Format::Rr => (2, (opcode << 8) | pair),
        Format::Rre => (4, (opcode << 16) | pair),
        Format::Rrf => (4, (opcode << 16) | (field(2) << 12) | pair),
        Format::RrfMask => (4, (opcode << 16) | (immediate << 12) | pair),
        Format::Ri => (4, (with_extension << 16) | (immediate & 0xffff)),
        Format::Ril => (6, (with_extension << 32) | (immediate & 0xffff_ffff)),
        Format::Rie => (6, split(immediate)),
        Format::Rx | Format::Rs | Format::Si => (4, (opcode << 24) | (second_byte << 16) | address.short_field()),
        Format::Rxe | Format::Rxy | Format::Rsy | Format::Siy => {
            (6, split((address.short_field() << 8) | ((address.displacement >> 12) as u64 & 0xff)))
        }
        Format::Sil => (6, (opcode << 32) | (address.short_field() << 16) | (immediate & 0xffff)),
    };
    append(bytes, size, bits);
}

pub fn block_bits(form: BlockForm, length: u32, to: Address, from: Address) -> u64 {
    ((form as u64) << 40) | (u64::from(length - 1) << 32) | (to.short_field() << 16) | from.short_field()
}
