//! Writes one IR function in terms of Rust values: places, their parts, and moving values between them.

use std::ops::Deref;

use super::Program;
use super::layout::{LayoutRef, MAX_PIECES, Piece};
use super::ownership::{Held, Ownership, PathId, Step};
use super::vtables;
use crate::ir::{BinaryOp, Builder, Cond, Loc, Op, SymbolId, Type, UnaryOp, Value};
use crate::source::Span;

pub struct Emitter<'e, 'p, 's> {
    pub program: &'e mut Program<'p, 's>,
    pub builder: Builder,
    pub ownership: Ownership,
    /// The hidden parameter of a `#[track_caller]` function.
    pub caller_location: Option<Value>,
    /// How many calls around the current code have been replaced by their functions' bodies.
    pub expansion_depth: u32,
    /// Whether the function is only for the interpreter.
    pub is_constant: bool,
    /// Where a panic says that it is. To a debugger, an expanded function is part of its call.
    pub position: u32,
    pub variables: Vec<crate::ir::debug::Variable>,
}

/// Control does not get past the code just lowered, so there is no current block.
pub struct Diverged;
pub type Flow<T> = Result<T, Diverged>;

/// One value for each piece of a layout.
#[derive(Clone, Copy)]
pub struct Scalars {
    count: u8,
    values: [Value; MAX_PIECES],
}

impl Scalars {
    pub const NONE: Scalars = Scalars { count: 0, values: [Value(0); MAX_PIECES] };

    pub fn new(values: &[Value]) -> Scalars {
        let mut scalars = Scalars::NONE;
        values.iter().for_each(|&value| scalars.push(value));
        scalars
    }

    pub fn one(value: Value) -> Scalars {
        Scalars { count: 1, values: [value; MAX_PIECES] }
    }

    pub fn push(&mut self, value: Value) {
        self.values[usize::from(self.count)] = value;
        self.count += 1;
    }
}

impl Deref for Scalars {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values[..usize::from(self.count)]
    }
}

#[derive(Clone, Copy)]
pub struct Memory {
    pub base: Value,
    pub offset: i64,
    /// The length or vtable of an unsized value.
    pub metadata: Option<Value>,
}

impl Memory {
    pub fn at(base: Value) -> Memory {
        Memory { base, offset: 0, metadata: None }
    }

    pub fn shifted(self, bytes: u64) -> Memory {
        Memory { offset: self.offset + bytes as i64, ..self }
    }
}

/// Where to build a value. There is one exactly when the value's type lives in memory.
pub type Destination = Option<Memory>;

#[derive(Clone, Copy)]
pub enum Storage {
    /// A value that never changes and whose address does not matter.
    Scalars(Scalars),
    Memory(Memory),
    /// Within a closure, a place outside it that the first `depth` projections of this capture lead to.
    Outside {
        capture: u32,
        depth: u32,
    },
}

/// Somewhere that holds a value. An evaluated operand is a place that its user now owns.
#[derive(Clone, Copy)]
pub struct Place {
    pub layout: LayoutRef,
    pub storage: Storage,
    /// Present if this function must drop the value unless it is moved.
    pub path: Option<PathId>,
}

impl Place {
    pub fn of_scalars(layout: LayoutRef, scalars: Scalars) -> Place {
        Place { layout, storage: Storage::Scalars(scalars), path: None }
    }

    pub fn in_memory(layout: LayoutRef, memory: Memory) -> Place {
        Place { layout, storage: Storage::Memory(memory), path: None }
    }

    /// What a thin or wide pointer points at.
    pub fn behind(layout: LayoutRef, pointer: &[Value]) -> Place {
        Place::in_memory(layout, Memory { base: pointer[0], offset: 0, metadata: pointer.get(1).copied() })
    }

    /// The operand that was built in `destination`, or else as `scalars`.
    pub fn built(layout: LayoutRef, destination: Destination, scalars: Scalars) -> Place {
        Place { layout, storage: destination.map_or(Storage::Scalars(scalars), Storage::Memory), path: None }
    }
}

impl<'e, 'p, 's> Emitter<'e, 'p, 's> {
    pub fn new(program: &'e mut Program<'p, 's>, symbol: SymbolId) -> Self {
        let mut builder = Builder::new(symbol, &program.module.function_info(symbol).signature.params);
        builder.loc = program.module.symbols[symbol].loc;
        Emitter {
            program,
            position: builder.loc.0,
            builder,
            ownership: Ownership::default(),
            caller_location: None,
            expansion_depth: 0,
            is_constant: false,
            variables: Vec::new(),
        }
    }

    pub fn set_span(&mut self, span: Span) {
        self.position = span.start;
        if self.expansion_depth == 0 {
            self.builder.loc = Loc::from(span);
            self.program.span = span;
        }
    }

    pub fn unreachable<T>(&mut self) -> Flow<T> {
        self.builder.unreachable();
        Err(Diverged)
    }

    pub fn word(&mut self, value: u64) -> Value {
        self.builder.constant(Type::I64, value)
    }

    pub fn slot(&mut self, layout: LayoutRef) -> Memory {
        Memory::at(match layout.size {
            0 => self.word(u64::from(layout.align)),
            size => self.builder.slot(size, layout.align),
        })
    }

    /// A fresh destination, if the type needs one.
    pub fn destination(&mut self, layout: LayoutRef) -> Destination {
        layout.in_memory().then(|| self.slot(layout))
    }

    pub fn pointer(&mut self, memory: Memory) -> Value {
        self.builder.offset(memory.base, memory.offset)
    }

    /// Where the place is in memory. Scalars are given a copy there.
    pub fn memory_of(&mut self, place: Place) -> Memory {
        if let Storage::Memory(memory) = place.storage {
            return memory;
        }
        let slot = self.slot(place.layout);
        self.write(slot, place);
        slot
    }

    pub fn spill(&mut self, place: Place) -> Place {
        Place { storage: Storage::Memory(self.memory_of(place)), ..place }
    }

    /// A thin or wide pointer to the place.
    pub fn address_of(&mut self, place: Place) -> Scalars {
        let memory = self.memory_of(place);
        let mut pointer = Scalars::one(self.pointer(memory));
        if let Some(metadata) = memory.metadata {
            pointer.push(metadata);
        }
        pointer
    }

    pub fn scalars(&mut self, place: Place) -> Scalars {
        if let Storage::Scalars(scalars) = place.storage {
            return scalars;
        }
        self.read_pieces(place, place.layout.scalar_pieces(), 0)
    }

    pub fn scalar(&mut self, place: Place) -> Value {
        self.scalars(place)[0]
    }

    pub fn read_pieces(&mut self, place: Place, pieces: &[Piece], offset: u64) -> Scalars {
        let mut scalars = Scalars::NONE;
        for piece in pieces {
            scalars.push(self.read_piece(place, piece.shifted(offset)));
        }
        scalars
    }

    /// Reads any bytes of a place, however its own pieces divide them.
    pub fn read_piece(&mut self, place: Place, wanted: Piece) -> Value {
        let mut gathered = None;
        match place.storage {
            Storage::Memory(memory) => {
                return self.builder.load(wanted.ty, memory.base, memory.offset + wanted.offset as i64);
            }
            Storage::Scalars(scalars) => {
                for (index, &piece) in place.layout.scalar_pieces().iter().enumerate() {
                    self.gather(&mut gathered, wanted, piece, scalars[index]);
                }
            }
            Storage::Outside { .. } => unreachable!("a closure captures what it reads"),
        }
        self.finish_piece(gathered, wanted)
    }

    /// Adds to `gathered` the bytes that `value`, lying at `source`, has in common with `target`.
    fn gather(&mut self, gathered: &mut Option<Value>, target: Piece, source: Piece, value: Value) {
        let (start, end) = (target.offset.max(source.offset), target.end().min(source.end()));
        if start >= end || self.builder.function.op(value) == Op::Undefined {
            return;
        }
        if source == target {
            *gathered = Some(value);
            return;
        }
        let order = self.program.byte_order;
        let shift_in = |piece: Piece| order.shift_of_part(piece.ty.bytes(), start - piece.offset, end - start);
        let bits = self.reinterpret(value, integer_like(source.ty));
        let bits = self.shift(BinaryOp::ShiftRightUnsigned, bits, shift_in(source));
        let bits = self.builder.resize(bits, integer_like(target.ty), false);
        let bits = self.shift(BinaryOp::ShiftLeft, bits, shift_in(target));
        *gathered = Some(gathered.map_or(bits, |earlier| self.builder.binary(BinaryOp::Or, earlier, bits)));
    }

    fn finish_piece(&mut self, gathered: Option<Value>, piece: Piece) -> Value {
        match gathered {
            Some(value) => self.reinterpret(value, piece.ty),
            None => self.builder.function.leaf(Op::Undefined, piece.ty),
        }
    }

    fn shift(&mut self, op: BinaryOp, value: Value, count: u64) -> Value {
        if count == 0 { value } else { self.builder.binary_constant(op, value, count as i64) }
    }

    fn reinterpret(&mut self, value: Value, ty: Type) -> Value {
        if self.builder.ty(value) == ty { value } else { self.builder.convert(UnaryOp::Bitcast, value, ty) }
    }

    /// Copies the bytes of `source`.
    pub fn write(&mut self, target: Memory, source: Place) {
        let layout = source.layout;
        if layout.in_memory() {
            let source = self.memory_of(source);
            let (target, source) = (self.pointer(target), self.pointer(source));
            return self.builder.copy(target, source, layout.size, layout.align);
        }
        let scalars = self.scalars(source);
        for (index, piece) in layout.scalar_pieces().iter().enumerate() {
            if self.builder.function.op(scalars[index]) != Op::Undefined {
                self.builder.store(target.base, target.offset + piece.offset as i64, scalars[index]);
            }
        }
    }

    /// Fills a place that holds nothing.
    pub fn initialise(&mut self, target: Place, value: Place) {
        let memory = self.memory_of(target);
        self.write(memory, value);
        if let Some(path) = target.path {
            self.ownership.set(path, Held::Yes);
        }
    }

    /// Yields the place's value as an expression does.
    pub fn deliver(&mut self, source: Place, destination: Destination) -> Scalars {
        let Some(target) = destination else { return self.scalars(source) };
        self.write(target, source);
        Scalars::NONE
    }

    /// Copies or moves the value out of a place.
    pub fn take(&mut self, source: Place, destination: Destination) -> Scalars {
        self.ownership.move_out(source.path);
        self.deliver(source, destination)
    }

    /// Like `take`, into a new operand.
    pub fn take_operand(&mut self, source: Place) -> Place {
        let destination = self.destination(source.layout);
        Place::built(source.layout, destination, self.take(source, destination))
    }

    /// Makes a variant from operands for its fields. Any others are already in the destination.
    pub fn assemble(
        &mut self,
        layout: LayoutRef,
        variant: u32,
        fields: &[(u32, Place)],
        destination: Destination,
    ) -> Scalars {
        let tag = layout.tag_of(variant).map(|(piece, tag)| (piece, self.builder.constant(piece.ty, tag)));
        if let Some(target) = destination {
            for &(index, operand) in fields {
                self.write(target.shifted(layout.field(variant, index).offset), operand);
            }
            if let Some((piece, tag)) = tag {
                self.builder.store(target.base, target.offset + piece.offset as i64, tag);
            }
            return Scalars::NONE;
        }
        let pieces = layout.scalar_pieces();
        let mut gathered = [None; MAX_PIECES];
        for &(index, operand) in fields {
            let (offset, values) = (layout.field(variant, index).offset, self.scalars(operand));
            for (position, source) in operand.layout.scalar_pieces().iter().enumerate() {
                self.scatter(&mut gathered, pieces, source.shifted(offset), values[position]);
            }
        }
        if let Some((piece, tag)) = tag {
            self.scatter(&mut gathered, pieces, piece, tag);
        }
        let mut scalars = Scalars::NONE;
        for (index, &piece) in pieces.iter().enumerate() {
            scalars.push(self.finish_piece(gathered[index], piece));
        }
        scalars
    }

    fn scatter(&mut self, gathered: &mut [Option<Value>], targets: &[Piece], source: Piece, value: Value) {
        for (index, &target) in targets.iter().enumerate() {
            self.gather(&mut gathered[index], target, source, value);
        }
    }

    /// A value whose bytes do not matter.
    pub fn undefined(&mut self, layout: LayoutRef) -> Scalars {
        let mut scalars = Scalars::NONE;
        layout.scalar_pieces().iter().for_each(|piece| scalars.push(self.finish_piece(None, *piece)));
        scalars
    }

    pub fn project(&mut self, place: Place, step: Step) -> Place {
        let mut part = match step {
            Step::Field { variant, index } => {
                let field = place.layout.field(variant, index);
                self.part(place, field.layout, field.offset)
            }
            Step::Deref => Place::behind(self.program.pointee(place.layout), &self.scalars(place)),
        };
        // Nothing moves out of a type with a destructor, except out of a box.
        if let Some(path) = place.path
            && part.layout.needs_drop
            && (step == Step::Deref || place.layout.destructor.is_none())
        {
            part.path = Some(self.ownership.child(path, step, part.layout));
        }
        part
    }

    pub fn field(&mut self, place: Place, variant: u32, index: u32) -> Place {
        self.project(place, Step::Field { variant, index })
    }

    /// The value that lies `offset` bytes into a place.
    pub fn part(&mut self, place: Place, layout: LayoutRef, offset: u64) -> Place {
        let Storage::Memory(memory) = place.storage else {
            return Place::of_scalars(layout, self.read_pieces(place, layout.scalar_pieces(), offset));
        };
        let Some(metadata) = memory.metadata.filter(|_| !layout.is_sized) else {
            return Place::in_memory(layout, Memory { metadata: None, ..memory.shifted(offset) });
        };
        if offset == 0 || layout.element.is_some() {
            return Place::in_memory(layout, memory.shifted(offset));
        }
        let (offset, (_, align)) = (self.word(offset), self.size_and_align(layout, Some(metadata)));
        let (offset, start) = (self.round_up(offset, align), self.pointer(memory));
        Place::behind(layout, &[self.builder.binary(BinaryOp::PointerAdd, start, offset), metadata])
    }

    /// An element of an array or slice, at an index that is in bounds.
    pub fn element(&mut self, sequence: Place, index: Value) -> Place {
        let layout = sequence.layout.field(0, 0).layout;
        if let Some(index) = self.builder.function.as_constant(index).filter(|&index| index < 1 << 16) {
            return self.part(sequence, layout, index * layout.size);
        }
        let memory = self.memory_of(sequence);
        let base = self.builder.element(memory.base, index, layout.size);
        Place::in_memory(layout, Memory { base, offset: memory.offset, metadata: None })
    }

    pub fn length(&mut self, sequence: Place) -> Value {
        match sequence.storage {
            Storage::Memory(Memory { metadata: Some(length), .. }) => length,
            _ => self.word(sequence.layout.length),
        }
    }

    /// Runs `visit` for each index below `count`.
    pub fn for_each_index(&mut self, count: Value, visit: &mut dyn FnMut(&mut Self, Value)) {
        let header = self.builder.block_with_params(&[Type::I64]);
        let (body, done, zero) = (self.builder.block(), self.builder.block(), self.word(0));
        self.builder.jump_with(header, &[zero]);
        self.builder.switch_to(header);
        let index = self.builder.block_params(header)[0];
        let has_more = self.builder.compare(Cond::UnsignedLt, index, count);
        self.builder.branch(has_more, body, done);
        self.builder.switch_to(body);
        visit(self, index);
        let next = self.builder.binary_constant(BinaryOp::Add, index, 1);
        self.builder.jump_with(header, &[next]);
        self.builder.switch_to(done);
    }

    pub fn size_and_align(&mut self, layout: LayoutRef, metadata: Option<Value>) -> (Value, Value) {
        let known_align = self.word(u64::from(layout.align));
        let Some(metadata) = metadata else { return (self.word(layout.size), known_align) };
        if let Some(element) = layout.element {
            return (self.builder.binary_constant(BinaryOp::Mul, metadata, element.size as i64), known_align);
        }
        let Some(&tail) = layout.variants.first().and_then(|variant| variant.fields.last()) else {
            return (self.vtable_entry(metadata, vtables::SIZE), self.vtable_entry(metadata, vtables::ALIGN));
        };
        let (tail_size, tail_align) = self.size_and_align(tail.layout, Some(metadata));
        let is_tail_stricter = self.builder.compare(Cond::UnsignedGt, tail_align, known_align);
        let align = self.builder.select(is_tail_stricter, tail_align, known_align);
        let offset = self.word(tail.offset);
        let offset = self.round_up(offset, tail_align);
        let end = self.builder.binary(BinaryOp::Add, offset, tail_size);
        (self.round_up(end, align), align)
    }

    fn round_up(&mut self, value: Value, align: Value) -> Value {
        let slack = self.builder.binary_constant(BinaryOp::Sub, align, 1);
        let padded = self.builder.binary(BinaryOp::Add, value, slack);
        let mask = self.builder.unary(UnaryOp::Not, slack);
        self.builder.binary(BinaryOp::And, padded, mask)
    }
}

fn integer_like(ty: Type) -> Type {
    Type::int(ty.bytes()).unwrap_or(ty)
}
