//! Lays out the fields of a record, object or class where fpc puts them.

use super::BitField;

/// No array or record may be larger.
pub const MAX_SIZE: i128 = i64::MAX as i128;

/// What `packed`, `bitpacked` or `{$packrecords}` asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldRule {
    Natural,
    /// As `Natural`, except that the fields of an ancestor with another rule do not pad the size.
    C,
    AtMost(u8),
    Bits,
}

/// The state of laying out fields one after another.
#[derive(Clone, Copy)]
pub struct Packing {
    pub rule: FieldRule,
    /// A field that asks for less is aligned to this, even in a packed record.
    least_align: u32,
    /// In bits, for the sake of bitpacked records.
    end: i128,
    /// That of the whole. A packed field counts as far as it happens to be aligned, so the size need not be a multiple.
    pub align: u32,
    /// The greatest alignment of a field, which pads the size under `FieldRule::C`.
    widest: u32,
}

impl Packing {
    pub fn new(rule: FieldRule, least_align: u8) -> Packing {
        Packing { rule, least_align: u32::from(least_align), end: 0, align: 1, widest: 1 }
    }

    /// Goes on after the `size` bytes of an ancestor.
    pub fn inherit(&mut self, parent: Packing, size: u64) {
        (self.end, self.align) = (i128::from(size) * 8, parent.align);
        self.widest = if parent.rule == FieldRule::C { parent.widest } else { 1 };
    }

    fn bytes(&self) -> u64 {
        ((self.end + 7) / 8).min(MAX_SIZE) as u64
    }

    pub fn padded_bytes(&self) -> u64 {
        let unit = if self.rule == FieldRule::C { self.widest } else { self.limited(self.align) };
        self.bytes().next_multiple_of(u64::from(unit))
    }

    /// Whether the last field went past the limit. If so, the next ones start afresh.
    pub fn overflows(&mut self) -> bool {
        let overflows = self.end / 8 > MAX_SIZE;
        if overflows {
            self.end = 0;
        }
        overflows
    }

    pub fn is_at_multiple_of(&self, bits: i128) -> bool {
        self.end % bits == 0
    }

    /// Returns the offset.
    pub fn place(&mut self, size: u64, align: u32) -> u64 {
        let is_raised = align < self.least_align && self.rule != FieldRule::Bits;
        let unit = if is_raised { self.least_align } else { self.limited(align) };
        let offset = self.reserve(size, unit);
        self.widest = self.widest.max(align);
        match self.rule {
            FieldRule::C => self.align = self.align.max(unit),
            FieldRule::Bits => self.count_field(0, align),
            _ => self.count_field(offset, align),
        }
        offset
    }

    pub fn place_bits(&mut self, width: u8, align: u32) -> (u64, Option<BitField>) {
        let (offset, first) = ((self.end / 8) as u64, (self.end % 8) as u8);
        self.count_field(u64::from(first), align);
        self.end += i128::from(width);
        (offset, Some(BitField { first, width }))
    }

    /// An object's pointer to its VMT.
    pub fn place_vmt(&mut self, size: u64) -> u64 {
        self.reserve(0, self.stated_limit().unwrap_or(1));
        self.place(size, size as u32)
    }

    /// Where each variant of a variant part starts from.
    pub fn variant(&self) -> Packing {
        Packing::new(self.rule, self.least_align as u8)
    }

    /// Makes room for one more variant over the others.
    pub fn overlay(&mut self, variant: Packing) {
        (self.end, self.align) = (self.end.max(variant.end), self.align.max(variant.align));
        self.widest = self.widest.max(variant.widest);
    }

    /// Returns the offset of a variant part. Each of its fields is still to be given to `count_field`.
    pub fn place_variants(&mut self, variants: Packing) -> u64 {
        let unit = self.stated_limit().unwrap_or(variants.align).max(self.least_align);
        if self.rule == FieldRule::C {
            (self.align, self.widest) = (self.align.max(variants.align), self.widest.max(variants.align));
        }
        self.reserve(variants.padded_bytes(), if self.rule == FieldRule::Bits { 1 } else { unit })
    }

    pub fn count_field(&mut self, offset: u64, align: u32) {
        self.align = self.align.max(1 << (offset | u64::from(align)).trailing_zeros());
    }

    /// Returns the offset of bytes that do not bear on the alignment of the whole.
    fn reserve(&mut self, size: u64, unit: u32) -> u64 {
        let offset = self.bytes().next_multiple_of(u64::from(unit));
        self.end = (i128::from(offset) + i128::from(size)) * 8;
        offset
    }

    fn stated_limit(&self) -> Option<u32> {
        match self.rule {
            FieldRule::Natural | FieldRule::C => None,
            FieldRule::AtMost(limit) => Some(u32::from(limit)),
            FieldRule::Bits => Some(1),
        }
    }

    fn limited(&self, align: u32) -> u32 {
        self.stated_limit().map_or(align, |limit| limit.min(align))
    }
}
