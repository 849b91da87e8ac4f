//! Calls C, and is called by it, in plain IR.
//!
//! Pinion's own convention fills C's argument registers in C's order, and then the stack word by word. So a [`Plan`]
//! can put anything anywhere by how it orders and pads the arguments. `rules` has each target's choices.

mod rules;

use crate::ir::{Builder, Callee, Op, Signature, Type, UnaryOp, Value};
use crate::target::Target;

/// The value of a scalar, or the address of a record, stands for it in the IR.
pub enum CType {
    Scalar { ty: Type, signed: bool },
    Record(Record),
}

pub struct Record {
    pub size: u64,
    pub align: u32,
    /// Each with its offset. They may overlap, and need not be listed beyond [`Record::LARGEST_IN_REGISTERS`].
    pub scalars: Vec<(u64, Type)>,
    pub has_array: bool,
}

impl Record {
    pub const LARGEST_IN_REGISTERS: u64 = 32;
}

/// What one register or stack word carries.
#[derive(Clone, Copy)]
struct Part {
    offset: u64,
    ty: Type,
    /// Among the IR's arguments or results.
    position: usize,
}

struct Passage {
    /// If set, the one part is an address: that of the caller's copy, or of where the result belongs.
    by_address: bool,
    parts: Vec<Part>,
}

pub struct Plan {
    pub signature: Signature,
    params: Vec<(CType, Passage)>,
    result: Option<(CType, Passage)>,
    /// The position of the argument that tells a variadic function how many float registers are used, and its value.
    float_count: Option<(usize, i64)>,
}

impl Plan {
    pub fn new(target: Target, params: Vec<CType>, result: Option<CType>) -> Plan {
        rules::plan(target, params, result)
    }

    /// Yields the result, if there is one.
    pub fn call(&self, ir: &mut Builder, code: Value, arguments: &[Value]) -> Option<Value> {
        let mut words: Vec<Value> =
            self.signature.params.iter().map(|&ty| ir.function.leaf(Op::Undefined, ty)).collect();
        for ((ty, passage), &argument) in self.params.iter().zip(arguments) {
            passage.take_apart(ir, ty, argument, &mut words);
        }
        if let Some((position, count)) = self.float_count {
            words[position] = ir.int(Type::I64, count);
        }
        let mut room = None;
        if let Some((CType::Record(record), Passage { by_address: true, parts })) = &self.result {
            words[parts[0].position] = *room.insert(record.slot(ir));
        }
        let results = ir.call(Callee::Indirect(code), &words, &self.signature.results);
        room.or_else(|| self.result.as_ref().map(|(ty, passage)| passage.put_together(ir, ty, &results)))
    }

    /// Yields the arguments of a function that has the plan's signature.
    pub fn receive(&self, ir: &mut Builder) -> Vec<Value> {
        let words = ir.function.params().to_vec();
        self.params.iter().map(|(ty, passage)| passage.put_together(ir, ty, &words)).collect()
    }

    /// Ends such a function.
    pub fn leave(&self, ir: &mut Builder, result: Option<Value>) {
        let mut words: Vec<Value> =
            self.signature.results.iter().map(|&ty| ir.function.leaf(Op::Undefined, ty)).collect();
        match self.result.as_ref().zip(result) {
            Some(((CType::Record(record), Passage { by_address: true, parts }), result)) => {
                words[0] = ir.param(parts[0].position);
                ir.copy(words[0], result, record.size, 1);
            }
            Some(((ty, passage), result)) => passage.take_apart(ir, ty, result, &mut words),
            None => {}
        }
        ir.ret(&words);
    }
}

impl Record {
    /// Has room for whole words.
    fn slot(&self, ir: &mut Builder) -> Value {
        ir.slot(self.size.next_multiple_of(8), self.align.max(8))
    }
}

impl Passage {
    /// Replaces the words that it has, whose types say how it travels.
    fn take_apart(&self, ir: &mut Builder, ty: &CType, mut value: Value, words: &mut [Value]) {
        if let CType::Record(record) = ty {
            let original = std::mem::replace(&mut value, record.slot(ir));
            ir.copy(value, original, record.size, 1);
        }
        for part in &self.parts {
            let (mut word, signed) = match *ty {
                CType::Scalar { signed, .. } => (value, signed),
                CType::Record(_) if self.by_address => (value, false),
                CType::Record(_) => (ir.load(part.ty, value, part.offset as i64), false),
            };
            if ir.ty(words[part.position]) == Type::I64 {
                if part.ty.is_float() {
                    word = ir.convert(UnaryOp::Bitcast, word, as_integer(part.ty));
                }
                word = ir.resize(word, Type::I64, signed);
            }
            words[part.position] = word;
        }
    }

    fn put_together(&self, ir: &mut Builder, ty: &CType, words: &[Value]) -> Value {
        let value_of = |ir: &mut Builder, part: Part| {
            let word = words[part.position];
            if ir.ty(word) == part.ty {
                return word;
            }
            let bits = ir.resize(word, as_integer(part.ty), false);
            if part.ty.is_float() { ir.convert(UnaryOp::Bitcast, bits, part.ty) } else { bits }
        };
        let (CType::Record(record), false) = (ty, self.by_address) else { return value_of(ir, self.parts[0]) };
        let slot = record.slot(ir);
        for &part in &self.parts {
            let value = value_of(ir, part);
            ir.store(slot, part.offset as i64, value);
        }
        slot
    }
}

fn as_integer(ty: Type) -> Type {
    Type::int(ty.bytes()).expect("a part fits a register")
}
