//! Static data under construction: bytes in the target's order, and pointers to symbols.

use crate::ir::{Data, Relocation, Storage, SymbolId};
use crate::pascal::model::VariableId;
use crate::target::DataLayout;

/// An address that is known at link time.
#[derive(Clone, Copy, Default)]
pub(super) struct Pointer {
    pub symbol: Option<SymbolId>,
    pub offset: i64,
}

impl Pointer {
    pub const NIL: Pointer = Pointer { symbol: None, offset: 0 };

    pub fn number(value: i64) -> Self {
        Self { symbol: None, offset: value }
    }

    pub fn plus(self, bytes: i64) -> Self {
        Self { symbol: self.symbol, offset: self.offset.wrapping_add(bytes) }
    }
}

impl From<SymbolId> for Pointer {
    fn from(symbol: SymbolId) -> Self {
        Self { symbol: Some(symbol), offset: 0 }
    }
}

/// Writes at `position`, which each write advances.
pub(super) struct Image {
    pub position: u64,
    /// Where it holds copies of resource strings.
    pub resource_copies: Vec<(u64, VariableId)>,
    layout: DataLayout,
    bytes: Vec<u8>,
    relocations: Vec<Relocation>,
}

impl Image {
    pub fn new(layout: DataLayout) -> Self {
        Self { position: 0, resource_copies: Vec::new(), layout, bytes: Vec::new(), relocations: Vec::new() }
    }

    fn take(&mut self, size: usize) -> &mut [u8] {
        let start = self.position as usize;
        self.position += size as u64;
        if self.bytes.len() < start + size {
            self.bytes.resize(start + size, 0);
        }
        &mut self.bytes[start..start + size]
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.take(bytes.len()).copy_from_slice(bytes);
    }

    pub fn integer(&mut self, size: u64, value: i64) {
        let layout = self.layout;
        layout.write(self.take(size as usize), value as u64);
    }

    pub fn pointer(&mut self, pointer: impl Into<Pointer>) {
        let pointer: Pointer = pointer.into();
        let Some(target) = pointer.symbol else { return self.integer(8, pointer.offset) };
        self.relocations.push(Relocation { offset: self.position, target, addend: pointer.offset });
        self.integer(8, 0);
    }

    pub fn short_string(&mut self, text: &[u8]) {
        let text = &text[..text.len().min(255)];
        self.integer(1, text.len() as i64);
        self.bytes(text);
    }

    /// Sets `width` bits, counting from the lowest of the byte at `position`, which stays.
    pub fn bits(&mut self, first: u64, width: u8, value: u64) {
        let start = self.position;
        for bit in 0..u64::from(width) {
            self.position = start + (first + bit) / 8;
            self.take(1)[0] |= ((value >> bit & 1) as u8) << ((first + bit) % 8);
        }
        self.position = start;
    }

    /// The data ends at `position`.
    pub fn finish(mut self, storage: Storage, align: u32) -> Data {
        self.relocations.sort_by_key(|relocation| relocation.offset);
        if self.relocations.is_empty() && self.bytes.iter().all(|&byte| byte == 0) {
            self.bytes.clear();
        }
        let size = self.position.max(self.bytes.len() as u64).max(1);
        Data { storage, size, align: align.max(1), bytes: self.bytes, relocations: self.relocations }
    }
}
