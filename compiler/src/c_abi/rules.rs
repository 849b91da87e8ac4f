//! Where C's arguments and results go: the System V ABIs for x86-64 and s390x, and AAPCS64.

use super::{CType, Part, Passage, Plan, Record};
use crate::ir::{Signature, Type};
use crate::target::Target;

struct Rules {
    int_registers: usize,
    float_registers: usize,
    /// What pinion's one further integer argument register is to C, if it has one.
    extra: Option<Extra>,
    /// Whether a record that does not fit the registers that are left also denies them to later arguments.
    overflow_is_final: bool,
    returns_records_in_registers: bool,
    classify: fn(&Record) -> Class,
}

#[derive(Clone, Copy, PartialEq)]
enum Extra {
    FloatCount,
    ResultAddress,
}

enum Class {
    /// Each part with its offset. Either all get registers, or the value goes on the stack.
    Registers(Vec<(u64, Type)>),
    Stack,
    Address,
}

fn rules_of(target: Target) -> Rules {
    let (int_registers, float_registers, extra, classify): (_, _, _, fn(&Record) -> Class) = match target {
        Target::X86_64 => (6, 8, Some(Extra::FloatCount), by_eightbytes),
        Target::Aarch64 => (8, 8, Some(Extra::ResultAddress), by_homogeneity),
        Target::S390x => (5, 4, None, by_size),
    };
    let (overflow_is_final, returns_records_in_registers) = (target == Target::Aarch64, target != Target::S390x);
    Rules { int_registers, float_registers, extra, overflow_is_final, returns_records_in_registers, classify }
}

fn words(record: &Record) -> Vec<(u64, Type)> {
    (0..record.size.div_ceil(8)).map(|index| (8 * index, Type::I64)).collect()
}

/// x86-64: a word goes in a float register if it holds only floats.
fn by_eightbytes(record: &Record) -> Class {
    if record.size > 16 || record.scalars.iter().any(|&(offset, ty)| offset % ty.bytes() != 0) {
        return Class::Stack;
    }
    let is_float = |word: u64| record.scalars.iter().all(|&(offset, ty)| offset / 8 != word / 8 || ty.is_float());
    Class::Registers(
        words(record).into_iter().map(|(word, ty)| (word, if is_float(word) { Type::F64 } else { ty })).collect(),
    )
}

/// AArch64: up to four floats of one type get a register each.
fn by_homogeneity(record: &Record) -> Class {
    if let Some(&(_, ty)) =
        record.scalars.first().filter(|first| first.1.is_float() && record.size <= 4 * first.1.bytes())
    {
        let members: Vec<(u64, Type)> = (0..record.size / ty.bytes()).map(|index| (index * ty.bytes(), ty)).collect();
        if members.iter().all(|it| record.scalars.contains(it)) && record.scalars.iter().all(|it| members.contains(it))
        {
            return Class::Registers(members);
        }
    }
    if record.size > 16 { Class::Address } else { Class::Registers(words(record)) }
}

/// s390x: a record that is only a float passes as that float, and one with the size of an integer as that integer.
fn by_size(record: &Record) -> Class {
    match (&record.scalars[..], Type::int(record.size)) {
        (&[(0, ty)], _) if ty.bytes() == record.size && !record.has_array => Class::Registers(vec![(0, ty)]),
        (_, Some(ty)) => Class::Registers(vec![(0, ty)]),
        _ => Class::Address,
    }
}

/// The IR's arguments are the integer registers, then the float registers, then the stack. Until it is known how many
/// there are of each, a position counts from one of these.
const FLOATS: usize = 1 << 20;
const STACK: usize = 2 << 20;

struct Places {
    rules: Rules,
    ints: usize,
    floats: Vec<Type>,
    floats_left: usize,
    stack: usize,
}

impl Places {
    fn class(&self, ty: &CType) -> Class {
        match ty {
            &CType::Scalar { ty, .. } => Class::Registers(vec![(0, ty)]),
            CType::Record(record) => (self.rules.classify)(record),
        }
    }

    fn argument(&mut self, ty: &CType) -> Passage {
        let (class, record) = (self.class(ty), if let CType::Record(record) = ty { Some(record) } else { None });
        let by_address = matches!(class, Class::Address);
        let is_paired = !by_address && record.is_some_and(|record| record.align >= 16);
        let in_memory = |record: Option<&Record>| record.map_or(Vec::new(), words);
        let parts = match class {
            Class::Stack => return Passage { by_address, parts: self.on_stack(&in_memory(record), is_paired) },
            Class::Address => vec![(0, Type::PTR)],
            Class::Registers(parts) => parts,
        };
        let in_registers = self.in_registers(&parts, is_paired);
        let stacked = if parts.len() > 1 { in_memory(record) } else { parts };
        Passage { by_address, parts: in_registers.unwrap_or_else(|| self.on_stack(&stacked, is_paired)) }
    }

    fn in_registers(&mut self, parts: &[(u64, Type)], is_paired: bool) -> Option<Vec<Part>> {
        let floats = parts.iter().filter(|part| part.1.is_float()).count();
        let Rules { int_registers, overflow_is_final, .. } = self.rules;
        if is_paired && overflow_is_final && floats == 0 {
            self.ints = self.ints.next_multiple_of(2);
        }
        if floats > self.floats_left || self.ints + parts.len() - floats > int_registers {
            match (overflow_is_final, floats) {
                (true, 0) => self.ints = int_registers,
                (true, _) => self.floats_left = 0,
                _ => {}
            }
            return None;
        }
        self.floats_left -= floats;
        let place = |&(offset, ty): &(u64, Type)| {
            let position = if ty.is_float() { FLOATS + self.floats.len() } else { self.ints };
            self.floats.extend(ty.is_float().then_some(ty));
            self.ints += usize::from(!ty.is_float());
            Part { offset, ty, position }
        };
        Some(parts.iter().map(place).collect())
    }

    fn on_stack(&mut self, parts: &[(u64, Type)], is_paired: bool) -> Vec<Part> {
        let first = self.stack.next_multiple_of(if is_paired { 2 } else { 1 });
        self.stack = first + parts.len();
        parts.iter().zip(STACK + first..).map(|(&(offset, ty), position)| Part { offset, ty, position }).collect()
    }

    /// Comes before the arguments.
    fn result(&mut self, ty: &CType) -> Passage {
        let is_allowed = self.rules.returns_records_in_registers || matches!(ty, CType::Scalar { .. });
        if let (Class::Registers(parts), true) = (self.class(ty), is_allowed) {
            let parts = parts.into_iter().zip(0..).map(|((offset, ty), position)| Part { offset, ty, position });
            return Passage { by_address: false, parts: parts.collect() };
        }
        let has_own_register = self.rules.extra == Some(Extra::ResultAddress);
        let position = if has_own_register { self.rules.int_registers } else { 0 };
        self.ints += usize::from(!has_own_register);
        Passage { by_address: true, parts: vec![Part { offset: 0, ty: Type::PTR, position }] }
    }
}

pub(super) fn plan(target: Target, params: Vec<CType>, result: Option<CType>) -> Plan {
    let rules = rules_of(target);
    let mut places = Places { ints: 0, floats: Vec::new(), floats_left: rules.float_registers, stack: 0, rules };
    let result = result.map(|ty| (places.result(&ty), ty)).map(|(passage, ty)| (ty, passage));
    let passages: Vec<Passage> = params.iter().map(|ty| places.argument(ty)).collect();
    let mut params: Vec<(CType, Passage)> = params.into_iter().zip(passages).collect();

    let Places { rules, floats, stack, .. } = places;
    let returns_by_address = result.as_ref().is_some_and(|(_, passage)| passage.by_address);
    let counts_floats = rules.extra == Some(Extra::FloatCount) && !floats.is_empty();
    let needs_all = stack > 0 || counts_floats || (returns_by_address && rules.extra == Some(Extra::ResultAddress));
    let ints = if needs_all { rules.int_registers + usize::from(rules.extra.is_some()) } else { places.ints };
    for part in params.iter_mut().flat_map(|(_, passage)| &mut passage.parts) {
        part.position = match part.position {
            STACK.. => part.position - STACK + ints + floats.len(),
            FLOATS.. => part.position - FLOATS + ints,
            _ => part.position,
        };
    }
    let carrier = |part: &Part| if part.ty.is_float() { part.ty } else { Type::I64 };
    let results = result.iter().flat_map(|(_, passage)| &passage.parts).map(carrier).collect();
    let float_count = counts_floats.then_some((rules.int_registers, floats.len() as i64));
    let signature = Signature { params: [vec![Type::I64; ints], floats, vec![Type::I64; stack]].concat(), results };
    Plan { signature, params, result, float_count }
}
