//! Scalar replacement: splits a slot into one slot for each piece of it, which `promote` can then turn into values.
//!
//! A slot qualifies if its address is only used, at constant offsets, by loads, stores and block operations of constant
//! length. Overlapping scalar accesses share a piece, and the narrower ones extract or insert bits. Slots that are
//! copied to each other are cut at the same places, so that a copy becomes one move for each piece.

use super::context::Context;
use crate::ir::{Access, BinaryOp, BlockKind, BlockOp, Builder, Function, Op, SlotId, Type, UnaryOp, Value};
use crate::support::Arena;

const MAX_SLOT_BYTES: u64 = 512;
const MAX_PIECES: usize = 32;

// What is known about each byte of a slot.
const USED: u8 = 1;
/// An access starts here, or ended just before.
const CUT: u8 = 2;
/// One scalar access covers this byte and the one before.
const JOINED: u8 = 4;
const INTEGER: u8 = 8;
const FLOAT: u8 = 16;

#[derive(Clone, Copy)]
struct Place {
    slot: SlotId,
    offset: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Unused,
    /// Every access so far has been to the whole slot, as this type.
    Scalar(Type),
    Splittable,
    Kept,
}

struct Piece {
    offset: i64,
    ty: Type,
    address: Option<Value>,
}

impl Piece {
    fn end(&self) -> i64 {
        self.offset + self.ty.bytes() as i64
    }
}

struct Splitter<'a> {
    cx: &'a Context<'a>,
    /// Where each value points, if that is a known place in a slot.
    places: Arena<Value, Option<Place>>,
    verdicts: Arena<SlotId, Verdict>,
    scalars: Vec<(Place, Type)>,
    /// Destination, source and length of each block operation.
    blocks: Vec<(Option<Place>, Option<Place>, i64)>,
    /// Empty for a slot that stays as it is.
    pieces: Arena<SlotId, Vec<Piece>>,
}

pub fn run(cx: &Context, function: &mut Function) -> bool {
    if function.slots.is_empty() {
        return false;
    }
    let place_of = |inst: &crate::ir::Inst| {
        if let Op::SlotAddress(slot) = inst.op { Some(Place { slot, offset: 0 }) } else { None }
    };
    let mut splitter = Splitter {
        cx,
        places: function.insts.values().map(place_of).collect(),
        verdicts: Arena::filled(function.slots.len(), Verdict::Unused),
        scalars: Vec::new(),
        blocks: Vec::new(),
        pieces: Arena::new(),
    };
    splitter.survey(function);
    if !splitter.verdicts.values().any(|&verdict| verdict == Verdict::Splittable) || !splitter.choose_pieces(function) {
        return false;
    }
    Builder::rewrite(function, |builder, inst| splitter.rewrite(builder, inst));
    true
}

impl Splitter<'_> {
    fn place(&self, pointer: Value, offset: i64) -> Option<Place> {
        let place = (*self.places.get(pointer)?)?;
        Some(Place { slot: place.slot, offset: place.offset.wrapping_add(offset) })
    }

    fn survey(&mut self, function: &Function) {
        for block in function.blocks.values() {
            for &inst in &block.insts {
                match function.op(inst) {
                    Op::Load(Access::Plain | Access::Invariant, address) => {
                        self.note_scalar(function, self.place(address.base, address.offset.into()), function.ty(inst));
                    }
                    Op::Store(Access::Plain, address, value) => {
                        self.note_scalar(function, self.place(address.base, address.offset.into()), function.ty(value));
                        self.keep(value);
                    }
                    Op::Binary(BinaryOp::PointerAdd, base, offset) if function.as_constant(offset).is_some() => {
                        self.places[inst] =
                            function.as_signed_constant(offset).and_then(|offset| self.place(base, offset));
                        if let Some(place) = self.places[inst] {
                            self.note_range(function, Place { offset: 0, ..place }, 0, Verdict::Splittable);
                        }
                    }
                    Op::Block(op) if is_splittable(function, op) => self.note_block(function, op),
                    _ => function.for_each_operand(inst, |operand| self.keep(operand)),
                }
            }
            block.for_each_exit_operand(|operand| self.keep(operand));
        }
    }

    fn keep(&mut self, pointer: Value) {
        if let Some(place) = self.places[pointer] {
            self.verdicts[place.slot] = Verdict::Kept;
        }
    }

    fn note_scalar(&mut self, function: &Function, place: Option<Place>, ty: Type) {
        let Some(place) = place else { return };
        let is_whole = function.slots[place.slot].size == ty.bytes();
        self.note_range(
            function,
            place,
            ty.bytes() as i64,
            if is_whole { Verdict::Scalar(ty) } else { Verdict::Splittable },
        );
        self.scalars.push((place, ty));
    }

    fn note_block(&mut self, function: &Function, op: BlockOp) {
        let length = function.as_signed_constant(op.length).unwrap_or(0);
        let (destination, source) = (self.places[op.destination], self.places[op.source]);
        for place in [destination, source].into_iter().flatten() {
            self.note_range(function, place, length, Verdict::Splittable);
        }
        if destination.is_some() || source.is_some() {
            self.blocks.push((destination, source, length));
        }
    }

    fn note_range(&mut self, function: &Function, place: Place, length: i64, verdict: Verdict) {
        let size = function.slots[place.slot].size;
        let is_inside = place.offset >= 0 && place.offset as u64 + length as u64 <= size;
        self.verdicts[place.slot] = match self.verdicts[place.slot] {
            old if old == Verdict::Kept || !is_inside || size > MAX_SLOT_BYTES => Verdict::Kept,
            old if old == Verdict::Unused || old == verdict => verdict,
            _ => Verdict::Splittable,
        };
    }

    /// Returns whether any slot is to be split.
    fn choose_pieces(&mut self, function: &Function) -> bool {
        // Each splittable slot's bytes, and one more for the cut at its end.
        let mut starts = Arena::filled(function.slots.len(), None);
        let mut total = 0;
        for (slot, &verdict) in self.verdicts.iter() {
            if verdict == Verdict::Splittable {
                starts[slot] = Some(total);
                total += function.slots[slot].size as usize + 1;
            }
        }
        let bytes = self.describe_bytes(&starts, total);
        let has_vectors = self.cx.options.target.has_vectors();
        let cut_slot = |(slot, start): (SlotId, &Option<usize>)| match *start {
            Some(start) => cut(&bytes[start..start + function.slots[slot].size as usize], has_vectors),
            None => Vec::new(),
        };
        self.pieces = starts.iter().map(cut_slot).collect();
        self.drop_misfits();
        self.pieces.values().any(|pieces| !pieces.is_empty())
    }

    fn describe_bytes(&self, starts: &Arena<SlotId, Option<usize>>, total: usize) -> Vec<u8> {
        let index = |place: Option<Place>| place.and_then(|place| Some(starts[place.slot]? + place.offset as usize));
        let mut bytes = vec![0; total];
        let mut mark = |start: usize, length: usize, first: u8, others: u8| {
            for byte in &mut bytes[start + 1..start + length] {
                *byte |= USED | others;
            }
            bytes[start] |= USED | CUT | first;
            bytes[start + length] |= CUT;
        };
        for &(place, ty) in &self.scalars {
            if let Some(start) = index(Some(place)) {
                let kind = if ty.is_float() { FLOAT } else { INTEGER };
                mark(start, ty.bytes() as usize, kind, kind | JOINED);
            }
        }
        let mut links = Vec::new();
        for &(destination, source, length) in &self.blocks {
            let ends = [index(destination), index(source)];
            for start in ends.into_iter().flatten() {
                mark(start, length as usize, 0, 0);
            }
            if let [Some(a), Some(b)] = ends {
                links.push((a, b, length as usize));
            }
        }
        // Forwards and backwards in turn, so that a chain of copies settles in two rounds.
        while links.iter().filter(|&&(a, b, length)| share(&mut bytes, a, b, length)).count() > 0 {
            links.reverse();
        }
        bytes
    }

    /// Gives up on slots with an access that would span two pieces, or take part of a vector or a reference.
    fn drop_misfits(&mut self) {
        let mut misfits = Vec::new();
        let mut check = |place: Place, size: i64| {
            let Some(piece) = self.piece_at(place) else { return };
            let is_whole = size == piece.ty.bytes() as i64;
            if place.offset + size > piece.end() || !(is_whole || piece.ty.is_int() || piece.ty.is_float()) {
                misfits.push(place.slot);
            }
        };
        for &(place, ty) in &self.scalars {
            check(place, ty.bytes() as i64);
        }
        for &(destination, source, length) in &self.blocks {
            for (offset, ty) in self.chunks(destination, source, length) {
                for place in [destination, source].into_iter().flatten() {
                    check(Place { offset: place.offset + offset, ..place }, ty.bytes() as i64);
                }
            }
        }
        for slot in misfits {
            self.pieces[slot].clear();
        }
    }

    fn piece_index(&self, place: Place) -> usize {
        self.pieces[place.slot].partition_point(|piece| piece.end() <= place.offset)
    }

    fn piece_at(&self, place: Place) -> Option<&Piece> {
        self.pieces[place.slot].get(self.piece_index(place))
    }

    fn is_split(&self, place: Option<Place>) -> bool {
        place.is_some_and(|place| !self.pieces[place.slot].is_empty())
    }

    /// The offsets and types of the moves that make up a block operation: each lies inside one piece on either side.
    fn chunks(&self, destination: Option<Place>, source: Option<Place>, length: i64) -> Vec<(i64, Type)> {
        let mut chunks = Vec::new();
        let mut done = 0;
        while done < length && (self.is_split(destination) || self.is_split(source)) {
            let mut room = length - done;
            let mut preferred = Type::Void;
            for place in [source, destination].into_iter().flatten() {
                if let Some(piece) = self.piece_at(Place { offset: place.offset + done, ..place }) {
                    room = room.min(piece.end() - place.offset - done);
                    preferred = piece.ty;
                }
            }
            let ty = if preferred.bytes() as i64 == room { preferred } else { widest_type(room as usize, false) };
            chunks.push((done, ty));
            done += ty.bytes() as i64;
        }
        chunks
    }

    fn rewrite(&mut self, builder: &mut Builder, inst: Value) -> Option<Value> {
        match builder.function.op(inst) {
            Op::Load(_, address) if self.is_split(self.place(address.base, 0)) => {
                Some(self.read(builder, address.base, address.offset.into(), builder.ty(inst)))
            }
            Op::Store(_, address, value) if self.is_split(self.place(address.base, 0)) => {
                self.write(builder, address.base, address.offset.into(), value);
                Some(inst)
            }
            Op::Block(op) => {
                let length = builder.function.as_signed_constant(op.length)?;
                let chunks = self.chunks(self.place(op.destination, 0), self.place(op.source, 0), length);
                // Reading everything first makes any overlap safe, but only then is it worth the registers.
                let batch = if op.kind == BlockKind::Move { chunks.len().max(1) } else { 1 };
                for chunks in chunks.chunks(batch) {
                    let values: Vec<Value> =
                        chunks.iter().map(|&(offset, ty)| self.chunk(builder, op, offset, ty)).collect();
                    for (&(offset, _), value) in chunks.iter().zip(values) {
                        self.write(builder, op.destination, offset, value);
                    }
                }
                (!chunks.is_empty()).then_some(inst)
            }
            _ => None,
        }
    }

    fn chunk(&mut self, builder: &mut Builder, op: BlockOp, offset: i64, ty: Type) -> Value {
        match op.kind {
            BlockKind::Fill => super::expand_blocks::repeated(builder, op.source, ty),
            _ => self.read(builder, op.source, offset, ty),
        }
    }

    /// For a place in a split slot: its piece's own slot and type, and how far `size` bytes there are shifted in it.
    fn locate(&mut self, builder: &mut Builder, pointer: Value, offset: i64, size: u64) -> Option<(Value, Type, i64)> {
        let place = self.place(pointer, offset)?;
        let index = self.piece_index(place);
        let piece = self.pieces[place.slot].get_mut(index)?;
        let ty = piece.ty;
        let address = *piece.address.get_or_insert_with(|| builder.function.scalar_slot(ty));
        let shift =
            self.cx.options.target.layout().shift_of_part(ty.bytes(), (place.offset - piece.offset) as u64, size);
        Some((address, ty, shift as i64))
    }

    fn read(&mut self, builder: &mut Builder, pointer: Value, offset: i64, ty: Type) -> Value {
        let Some((address, whole_type, shift)) = self.locate(builder, pointer, offset, ty.bytes()) else {
            return builder.load(ty, pointer, offset);
        };
        let mut value = builder.load(whole_type, address, 0);
        if ty.bytes() < whole_type.bytes() {
            value = as_integer(builder, value);
            value = builder.binary_constant(BinaryOp::ShiftRightUnsigned, value, shift);
            value = builder.resize(value, widest_type(ty.bytes() as usize, false), false);
        }
        reinterpret(builder, value, ty)
    }

    fn write(&mut self, builder: &mut Builder, pointer: Value, offset: i64, mut value: Value) {
        let ty = builder.ty(value);
        let Some((address, whole_type, shift)) = self.locate(builder, pointer, offset, ty.bytes()) else {
            return builder.store(pointer, offset, value);
        };
        if ty.bytes() < whole_type.bytes() {
            let old = builder.load(whole_type, address, 0);
            let old = as_integer(builder, old);
            let kept = builder.binary_constant(BinaryOp::And, old, !(ty.mask() << shift) as i64);
            value = as_integer(builder, value);
            value = builder.resize(value, builder.ty(old), false);
            value = builder.binary_constant(BinaryOp::ShiftLeft, value, shift);
            value = builder.binary(BinaryOp::Or, kept, value);
        }
        let value = reinterpret(builder, value, whole_type);
        builder.store(address, 0, value);
    }
}

fn is_splittable(function: &Function, op: BlockOp) -> bool {
    function.as_signed_constant(op.length).is_some_and(|length| length > 0)
}

/// Gives two ranges what either knows, and returns whether that was news.
fn share(bytes: &mut [u8], a: usize, b: usize, length: usize) -> bool {
    let mut changed = false;
    for offset in 0..length {
        let known = (bytes[a + offset] | bytes[b + offset]) & if offset == 0 { !JOINED } else { u8::MAX };
        changed |= known & !(bytes[a + offset] & bytes[b + offset]) != 0;
        bytes[a + offset] |= known;
        bytes[b + offset] |= known;
    }
    changed
}

/// The pieces of a slot with these bytes, or none if there would be too many.
fn cut(bytes: &[u8], has_vectors: bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut offset = 0;
    while offset < bytes.len() {
        if bytes[offset] & USED == 0 {
            offset += 1;
            continue;
        }
        let run = 1 + bytes[offset + 1..].iter().take_while(|&&byte| byte & (CUT | JOINED) != CUT).count();
        let ty = match (widest_type(run, has_vectors), bytes[offset] & (INTEGER | FLOAT)) {
            (Type::I64, FLOAT) => Type::F64,
            (Type::I32, FLOAT) => Type::F32,
            (ty, _) => ty,
        };
        pieces.push(Piece { offset: offset as i64, ty, address: None });
        offset += ty.bytes() as usize;
    }
    if pieces.len() > MAX_PIECES { Vec::new() } else { pieces }
}

/// The largest type of at most `bytes` that only carries bits.
pub fn widest_type(bytes: usize, has_vectors: bool) -> Type {
    match bytes {
        16.. if has_vectors => Type::I8x16,
        8.. => Type::I64,
        4.. => Type::I32,
        2.. => Type::I16,
        _ => Type::I8,
    }
}

fn as_integer(builder: &mut Builder, value: Value) -> Value {
    reinterpret(builder, value, widest_type(builder.ty(value).bytes() as usize, false))
}

pub fn reinterpret(builder: &mut Builder, value: Value, ty: Type) -> Value {
    if builder.ty(value) == ty { value } else { builder.convert(UnaryOp::Bitcast, value, ty) }
}
