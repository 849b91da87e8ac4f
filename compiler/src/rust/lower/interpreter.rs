//! Runs IR while compiling, to find the value of a constant. Functions are lowered when they are first called.
//!
//! A pointer is an offset from a known base, so what the result points at can become data with relocations.

use super::Program;
use super::layout::LayoutRef;
use crate::ir::{
    Address, BinaryOp, BlockId, BlockKind, BlockOp, Callee, Cond, Data, Exit, Function, Inst, Op, Relocation, Storage,
    SymbolId, Type, UnaryOp, Value, evaluate,
};
use crate::source::Span;
use crate::support::{Arena, Id, Map, define_id};
use crate::target::DataLayout;

const MAX_STEPS: u64 = 20_000_000;
const MAX_FRAMES: usize = 1024;
const MAX_ALLOCATION: u64 = 1 << 30;
/// How many bytes of a block operation count as one step.
const BYTES_PER_STEP: u64 = 256;
const POINTER_SIZE: u64 = 8;

const NOT_CONSTANT: &str = "it uses an operation that is not allowed in a constant";
const OUT_OF_BOUNDS: &str = "it accesses memory that it does not own";
const POINTER_AS_NUMBER: &str = "it computes with the address in a pointer";

define_id!(AllocationId);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    None,
    Stack(AllocationId),
    Symbol(SymbolId),
}

#[derive(Clone, Copy)]
struct Word {
    bits: u64,
    base: Base,
}

struct Allocation {
    bytes: Vec<u8>,
    align: u32,
    /// By ascending offset. The bytes there hold the offset from the base.
    pointers: Vec<(u64, Base)>,
}

struct Frame {
    symbol: SymbolId,
    values: Arena<Value, Word>,
    /// The function's slots are the allocations from this one on.
    first_slot: usize,
    block: BlockId,
    position: usize,
}

struct Interpreter<'i, 'p, 's> {
    program: &'i mut Program<'p, 's>,
    memory: Arena<AllocationId, Allocation>,
    frames: Vec<Frame>,
    steps: u64,
    panic_message: Option<String>,
    /// The allocations that the result reaches.
    exported: Map<AllocationId, SymbolId>,
}

/// The reason why evaluation failed.
type Outcome<T> = Result<T, &'static str>;

/// Runs a function that stores a value where its one parameter points. A failure is reported at `span`.
pub fn run(program: &mut Program, function: SymbolId, layout: LayoutRef, storage: Storage, span: Span) -> Option<Data> {
    let mut interpreter = Interpreter {
        program,
        memory: Arena::new(),
        frames: Vec::new(),
        steps: 0,
        panic_message: None,
        exported: Map::new(),
    };
    let outcome = interpreter.evaluate(function, layout, storage);
    let detail = interpreter.panic_message.map(|message| format!(": {message}")).unwrap_or_default();
    outcome.map_err(|reason| program.fail(span, format!("this constant cannot be evaluated: {reason}{detail}"))).ok()
}

/// The bits at an offset in data. They are an offset from the symbol if there is one.
pub fn read_data(data: &Data, offset: u64, ty: Type, order: DataLayout) -> (u64, Option<SymbolId>) {
    if let Ok(found) = data.relocations.binary_search_by_key(&offset, |relocation| relocation.offset)
        && ty == Type::PTR
    {
        return (data.relocations[found].addend as u64, Some(data.relocations[found].target));
    }
    let mut bytes = [0; 8];
    for (byte, &stored) in bytes.iter_mut().zip(data.bytes.get(offset as usize..).unwrap_or(&[])) {
        *byte = stored;
    }
    (order.read(&bytes[..ty.bytes() as usize]), None)
}

impl Word {
    fn number(bits: u64) -> Word {
        Word { bits, base: Base::None }
    }

    fn as_number(self) -> Outcome<u64> {
        if self.base == Base::None { Ok(self.bits) } else { Err(POINTER_AS_NUMBER) }
    }
}

impl Allocation {
    /// The positions in `pointers` of those that overlap some bytes.
    fn pointers_in(&self, start: u64, length: u64) -> std::ops::Range<usize> {
        let first = self.pointers.partition_point(|pointer| pointer.0 + POINTER_SIZE <= start);
        first..first + self.pointers[first..].partition_point(|pointer| pointer.0 < start + length)
    }

    fn range(&self, start: u64, length: u64) -> Outcome<std::ops::Range<usize>> {
        let end = start.checked_add(length).filter(|&end| end <= self.bytes.len() as u64).ok_or(OUT_OF_BOUNDS)?;
        Ok(start as usize..end as usize)
    }

    /// Forgets the pointers in some bytes, notes others, and returns the bytes.
    fn overwrite(&mut self, start: u64, length: u64, pointers: &[(u64, Base)]) -> Outcome<&mut [u8]> {
        let (range, replaced) = (self.range(start, length)?, self.pointers_in(start, length));
        if !replaced.is_empty() || !pointers.is_empty() {
            let later = self.pointers.split_off(replaced.end);
            self.pointers.truncate(replaced.start);
            self.pointers.extend(pointers.iter().map(|&(offset, base)| (start + offset, base)).chain(later));
        }
        Ok(&mut self.bytes[range])
    }
}

impl Interpreter<'_, '_, '_> {
    fn evaluate(&mut self, function: SymbolId, layout: LayoutRef, storage: Storage) -> Outcome<Data> {
        let result = self.allocate(layout.size, layout.align)?;
        self.enter(function, &[Word { bits: 0, base: Base::Stack(result) }])?;
        while let Some(frame) = self.frames.last() {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                return Err("it takes too many steps");
            }
            match self.function().blocks[frame.block].insts.get(frame.position) {
                Some(&inst) => self.execute(inst)?,
                None => self.exit()?,
            }
        }
        Ok(self.export(result, storage))
    }

    fn allocate(&mut self, size: u64, align: u32) -> Outcome<AllocationId> {
        if size > MAX_ALLOCATION {
            return Err("it needs too much memory");
        }
        Ok(self.memory.push(Allocation { bytes: vec![0; size as usize], align, pointers: Vec::new() }))
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a function is running")
    }

    fn function(&self) -> &Function {
        let body = self.frames.last().and_then(|frame| self.program.module.bodies[frame.symbol].as_ref());
        body.expect("a function is running")
    }

    fn get(&self, value: Value) -> Word {
        let frame = &self.frames[self.frames.len() - 1];
        match self.function().op(value) {
            Op::Const(bits) => Word::number(bits),
            Op::Undefined => Word::number(0),
            Op::SlotAddress(slot) => {
                Word { bits: 0, base: Base::Stack(AllocationId::from_index(frame.first_slot + slot.index())) }
            }
            Op::SymbolAddress(symbol) => Word { bits: 0, base: Base::Symbol(symbol) },
            _ => frame.values[value],
        }
    }

    fn get_all(&self, values: &[Value]) -> Vec<Word> {
        values.iter().map(|&value| self.get(value)).collect()
    }

    fn enter(&mut self, symbol: SymbolId, args: &[Word]) -> Outcome<()> {
        if self.frames.len() >= MAX_FRAMES {
            return Err("its calls nest too deeply");
        }
        if self.program.module.function_info(symbol).never_returns {
            self.panic_message = self.panic_message(symbol, args);
            return Err("it panics");
        }
        self.program.define(symbol);
        let function = self.program.module.bodies[symbol].as_ref().filter(|_| !self.program.has_failed);
        let function = function.ok_or("it calls a function that is not `const`, or that depends on it")?;
        let (values, slots) = (Arena::filled(function.insts.len(), Word::number(0)), function.slots.clone());
        self.frames.push(Frame { symbol, values, first_slot: self.memory.len(), block: Function::ENTRY, position: 0 });
        self.go_to(Function::ENTRY, args);
        slots.values().try_for_each(|slot| self.allocate(slot.size, slot.align).map(drop))
    }

    /// The text that a panicking function is given, or else what its name says.
    fn panic_message(&self, function: SymbolId, args: &[Word]) -> Option<String> {
        let text = |base: Base| match base {
            Base::Symbol(symbol) => self.program.module.data(symbol).filter(|data| data.align == 1),
            _ => None,
        };
        let given = args.iter().find_map(|arg| match arg.base {
            Base::Stack(allocation) => self.memory[allocation].pointers.iter().find_map(|pointer| text(pointer.1)),
            base => text(base),
        });
        match given {
            Some(data) => String::from_utf8(data.bytes.clone()).ok(),
            None => {
                self.program.module.symbols[function].name.split_once("::panic_").map(|name| name.1.replace('_', " "))
            }
        }
    }

    fn go_to(&mut self, block: BlockId, args: &[Word]) {
        for (index, &arg) in args.iter().enumerate() {
            let param = self.function().blocks[block].params[index];
            self.frame().values[param] = arg;
        }
        (self.frame().block, self.frame().position) = (block, 0);
    }

    fn exit(&mut self) -> Outcome<()> {
        let block = &self.function().blocks[self.frames[self.frames.len() - 1].block];
        let edge = match &block.exit {
            Exit::Jump => 0,
            Exit::Branch(condition) => usize::from(self.get(*condition).bits == 0),
            Exit::Switch(value, cases) => {
                // A pointer is tested only against the small tags in its niche.
                let bits = self.get(*value).as_number().ok();
                let case = cases.iter().find(|case| bits.is_some_and(|bits| case.low <= bits && bits <= case.high));
                case.map_or(0, |case| case.edge as usize)
            }
            Exit::Return(values) => {
                self.leave(&self.get_all(values));
                return Ok(());
            }
            Exit::Unreachable => return Err("it reaches code that must not run"),
        };
        self.go_to(block.edges[edge].target, &self.get_all(&block.edges[edge].args));
        Ok(())
    }

    /// The outermost function's slots outlive it, since they hold what the constant borrows.
    fn leave(&mut self, results: &[Word]) {
        let slot_count = self.function().slots.len();
        let Some(finished) = self.frames.pop().filter(|_| !self.frames.is_empty()) else { return };
        for index in finished.first_slot..finished.first_slot + slot_count {
            self.memory[AllocationId::from_index(index)] =
                Allocation { bytes: Vec::new(), align: 1, pointers: Vec::new() };
        }
        let (block, call) = (self.frame().block, self.frame().position - 1);
        for (index, &result) in results.iter().enumerate() {
            let inst = self.function().blocks[block].insts[call + index];
            self.frame().values[inst] = result;
        }
    }

    fn execute(&mut self, inst: Value) -> Outcome<()> {
        self.frame().position += 1;
        let Inst { op, ty, .. } = self.function().insts[inst];
        let result = match op {
            Op::Unary(op, a) => unary(op, self.function().ty(a), ty, self.get(a))?,
            Op::Binary(op, a, b) => binary(op, ty, self.get(a), self.get(b))?,
            Op::Compare(cond, a, b) => {
                Word::number(u64::from(compare(cond, self.function().ty(a), self.get(a), self.get(b))?))
            }
            Op::Overflows(op, a, b) => {
                let (ty, a, b) = (self.function().ty(a), self.get(a).as_number()?, self.get(b).as_number()?);
                Word::number(u64::from(evaluate::overflows(op, ty, a, b)))
            }
            Op::Select(condition, then, otherwise) => {
                self.get(if self.get(condition).bits != 0 { then } else { otherwise })
            }
            Op::Load(_, address) => self.load(self.address(address), ty)?,
            Op::Store(_, address, value) => {
                return self.store(self.address(address), self.function().ty(value), self.get(value));
            }
            Op::Block(block) => return self.block(block),
            Op::Call(callee, args) => {
                let callee = match callee {
                    Callee::Direct(symbol) => symbol,
                    Callee::Indirect(_) => return Err(NOT_CONSTANT),
                };
                return self.enter(callee, &self.get_all(self.function().list(args)));
            }
            Op::CallResult(..) => return Ok(()),
            _ => return Err(NOT_CONSTANT),
        };
        self.frame().values[inst] = result;
        Ok(())
    }

    fn address(&self, address: Address) -> Word {
        let base = self.get(address.base);
        Word { bits: base.bits.wrapping_add(i64::from(address.offset) as u64), base: base.base }
    }

    /// The constant data that holds some bytes.
    fn data(&mut self, symbol: SymbolId, start: u64, length: u64) -> Outcome<&Data> {
        self.program.define(symbol);
        let data = self.program.module.data(symbol).ok_or("it reads a static that depends on it")?;
        start.checked_add(length).filter(|&end| end <= data.size).map(|_| data).ok_or(OUT_OF_BOUNDS)
    }

    fn writable(&mut self, pointer: Word) -> Outcome<&mut Allocation> {
        let Base::Stack(allocation) = pointer.base else { return Err(OUT_OF_BOUNDS) };
        Ok(&mut self.memory[allocation])
    }

    fn load(&mut self, pointer: Word, ty: Type) -> Outcome<Word> {
        let order = self.program.byte_order;
        if let Base::Symbol(symbol) = pointer.base {
            let (bits, target) = read_data(self.data(symbol, pointer.bits, ty.bytes())?, pointer.bits, ty, order);
            return Ok(Word { bits, base: target.map_or(Base::None, Base::Symbol) });
        }
        let allocation = self.writable(pointer)?;
        let bits = order.read(&allocation.bytes[allocation.range(pointer.bits, ty.bytes())?]);
        let found = allocation.pointers[allocation.pointers_in(pointer.bits, ty.bytes())].first();
        let found = found.filter(|found| found.0 == pointer.bits && ty == Type::PTR);
        Ok(Word { bits, base: found.map_or(Base::None, |found| found.1) })
    }

    fn store(&mut self, pointer: Word, ty: Type, value: Word) -> Outcome<()> {
        let (order, stored) = (self.program.byte_order, [(0, value.base)]);
        let pointers = &stored[..usize::from(value.base != Base::None)];
        order.write(self.writable(pointer)?.overwrite(pointer.bits, ty.bytes(), pointers)?, value.bits);
        Ok(())
    }

    fn block(&mut self, block: BlockOp) -> Outcome<()> {
        let (target, source, length) =
            (self.get(block.destination), self.get(block.source), self.get(block.length).as_number()?);
        if length as i64 <= 0 {
            return Ok(());
        }
        self.steps += length / BYTES_PER_STEP;
        if block.kind == BlockKind::Fill {
            let bytes = self.writable(target)?.overwrite(target.bits, length, &[])?;
            bytes.fill(source.bits as u8);
            return Ok(());
        }
        let Allocation { bytes, pointers, .. } = self.excerpt(source, length)?;
        self.writable(target)?.overwrite(target.bits, length, &pointers)?.copy_from_slice(&bytes);
        Ok(())
    }

    /// A copy of some bytes, with the pointers that lie wholly inside them.
    fn excerpt(&mut self, source: Word, length: u64) -> Outcome<Allocation> {
        let (order, start) = (self.program.byte_order, source.bits);
        let is_inside = |offset: u64| offset >= start && offset + POINTER_SIZE <= start + length;
        let Base::Symbol(symbol) = source.base else {
            let allocation = self.writable(source)?;
            let bytes = allocation.bytes[allocation.range(start, length)?].to_vec();
            let pointers =
                allocation.pointers[allocation.pointers_in(start, length)].iter().filter(|found| is_inside(found.0));
            return Ok(Allocation {
                bytes,
                align: 1,
                pointers: pointers.map(|found| (found.0 - start, found.1)).collect(),
            });
        };
        let data = self.data(symbol, start, length)?;
        let stored = data.bytes.get(start as usize..).unwrap_or(&[]);
        let mut copy =
            Allocation { bytes: stored[..stored.len().min(length as usize)].to_vec(), align: 1, pointers: Vec::new() };
        copy.bytes.resize(length as usize, 0);
        for relocation in data.relocations.iter().filter(|relocation| is_inside(relocation.offset)) {
            let pointer = [(0, Base::Symbol(relocation.target))];
            order.write(copy.overwrite(relocation.offset - start, POINTER_SIZE, &pointer)?, relocation.addend as u64);
        }
        Ok(copy)
    }

    fn export(&mut self, id: AllocationId, storage: Storage) -> Data {
        let allocation = &mut self.memory[id];
        let (mut bytes, pointers, align) =
            (std::mem::take(&mut allocation.bytes), std::mem::take(&mut allocation.pointers), allocation.align);
        let (size, mut relocations) = (bytes.len() as u64, Vec::with_capacity(pointers.len()));
        for (offset, base) in pointers {
            let field = &mut bytes[offset as usize..][..POINTER_SIZE as usize];
            let addend = self.program.byte_order.read(field) as i64;
            field.fill(0);
            match base {
                Base::Stack(target) => {
                    relocations.push(Relocation { offset, target: self.symbol_of(target, storage), addend })
                }
                Base::Symbol(target) => relocations.push(Relocation { offset, target, addend }),
                Base::None => {}
            }
        }
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        Data { storage, size, align, bytes, relocations }
    }

    fn symbol_of(&mut self, id: AllocationId, storage: Storage) -> SymbolId {
        if let Some(&symbol) = self.exported.get(&id) {
            return symbol;
        }
        let symbol = self.program.module.declare_data("constant".to_string());
        self.exported.insert(id, symbol);
        let data = self.export(id, storage);
        self.program.module.define_data(symbol, data);
        symbol
    }
}

/// Every NaN that evaluation makes is the same one, whatever machine the compiler runs on.
fn quiet_nan(ty: Type) -> Outcome<u64> {
    match ty {
        Type::F32 => Ok(0x7fc0_0000),
        Type::F64 => Ok(0x7ff8 << 48),
        _ => Err(NOT_CONSTANT),
    }
}

fn unary(op: UnaryOp, from: Type, to: Type, a: Word) -> Outcome<Word> {
    evaluate::unary(op, from, to, a.as_number()?).map_or_else(|| quiet_nan(to), Ok).map(Word::number)
}

fn binary(op: BinaryOp, ty: Type, a: Word, b: Word) -> Outcome<Word> {
    let base = match (op, a.base, b.base) {
        (_, Base::None, Base::None) => Base::None,
        (BinaryOp::Add | BinaryOp::PointerAdd | BinaryOp::Sub, base, Base::None)
        | (BinaryOp::Add, Base::None, base) => base,
        (BinaryOp::Sub, first, second) if first == second => Base::None,
        _ => return Err(POINTER_AS_NUMBER),
    };
    Ok(Word { bits: evaluate::binary(op, ty, a.bits, b.bits).map_or_else(|| quiet_nan(ty), Ok)?, base })
}

/// A pointer to something differs from every other base, and is above the small numbers in its niche.
fn compare(cond: Cond, ty: Type, a: Word, b: Word) -> Outcome<bool> {
    match (a.base, b.base) {
        (first, second) if first == second => Ok(evaluate::compare(cond, ty, a.bits, b.bits)),
        (_, Base::None) => Ok(evaluate::compare(cond, ty, 1, 0)),
        (Base::None, _) => Ok(evaluate::compare(cond, ty, 0, 1)),
        _ if matches!(cond, Cond::Eq | Cond::Ne) => Ok(cond == Cond::Ne),
        _ => Err(POINTER_AS_NUMBER),
    }
}
