//! Writes the text form.

use std::fmt::{self, Display, Formatter};

use super::scan::is_word_byte;
use crate::ir::{
    Access, Address, Block, BlockId, Callee, Data, Edge, Exit, Function, FunctionInfo, Inlining, Module, Op, SymbolId,
    SymbolKind, Type, Value, evaluate,
};
use crate::support::{Arena, BitSet, Set};

/// Prints the symbols in `shown`, which must include all that they mention.
pub fn print_module(module: &Module, shown: &BitSet<SymbolId>) -> String {
    let names = unique_names(module);
    let mut text = String::new();
    for symbol in shown.iter() {
        text += &SymbolText { module, names: &names, symbol, body: module.bodies[symbol].as_ref() }.to_string();
    }
    text
}

pub fn print_function(module: &Module, function: &Function) -> String {
    SymbolText { module, names: &unique_names(module), symbol: function.symbol, body: Some(function) }.to_string()
}

fn unique_names(module: &Module) -> Arena<SymbolId, String> {
    let mut taken = Set::new();
    let mut names = Arena::new();
    for (id, symbol) in module.symbols.iter() {
        let keeps_name =
            module.find_linked(&symbol.name).map_or_else(|| taken.insert(&symbol.name), |linked| linked == id);
        let name = if keeps_name { symbol.name.clone() } else { format!("{}#{}", symbol.name, id.0) };
        let is_word = !name.is_empty() && name.bytes().all(is_word_byte);
        names.push(format!("@{}", if is_word { name } else { quoted(name.as_bytes()) }));
    }
    names
}

fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        if (b' '..=b'~').contains(&byte) && byte != b'"' && byte != b'\\' {
            text.push(char::from(byte));
        } else {
            text += &format!("\\{byte:02x}");
        }
    }
    text + "\""
}

fn joined<T>(items: &[T], show: impl FnMut(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

struct SymbolText<'a> {
    module: &'a Module,
    names: &'a Arena<SymbolId, String>,
    symbol: SymbolId,
    body: Option<&'a Function>,
}

impl Display for SymbolText<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match &self.module.symbols[self.symbol].kind {
            SymbolKind::PendingData => writeln!(out, "data {}", self.names[self.symbol]),
            SymbolKind::Data(data) => self.data(out, data),
            SymbolKind::Function(info) => self.function(out, info),
        }
    }
}

impl SymbolText<'_> {
    fn data(&self, out: &mut Formatter<'_>, data: &Data) -> fmt::Result {
        write!(out, "data {} {} {}, {}", self.names[self.symbol], data.storage.spelling(), data.size, data.align)?;
        if !data.bytes.is_empty() {
            write!(out, " {}", quoted(&data.bytes))?;
        }
        for relocation in &data.relocations {
            write!(out, " [{}: {}, {}]", relocation.offset, self.names[relocation.target], relocation.addend)?;
        }
        writeln!(out)
    }

    fn function(&self, out: &mut Formatter<'_>, info: &FunctionInfo) -> fmt::Result {
        let types = |types: &[Type]| joined(types, |ty| ty.spelling().to_string());
        let (params, results) = (types(&info.signature.params), types(&info.signature.results));
        write!(out, "function {}({params}) -> ({results})", self.names[self.symbol])?;
        let attributes = [
            (info.inlining == Inlining::Hinted, " inline"),
            (info.inlining == Inlining::Always, " always_inline"),
            (info.inlining == Inlining::Never, " never_inline"),
            (info.cold, " cold"),
            (info.never_returns, " never_returns"),
        ];
        for (is_set, attribute) in attributes {
            out.write_str(if is_set { attribute } else { "" })?;
        }
        let Some(function) = self.body else { return writeln!(out) };

        writeln!(out, " {{")?;
        for (id, slot) in function.slots.iter() {
            writeln!(out, "  slot s{} {}, {}", id.0, slot.size, slot.align)?;
        }
        for (id, block) in function.blocks.iter() {
            BodyText { names: self.names, function }.block(out, id, block)?;
        }
        writeln!(out, "}}\n")
    }
}

struct BodyText<'a> {
    names: &'a Arena<SymbolId, String>,
    function: &'a Function,
}

impl BodyText<'_> {
    fn block(&self, out: &mut Formatter<'_>, id: BlockId, block: &Block) -> fmt::Result {
        write!(out, "b{}", id.0)?;
        if !block.params.is_empty() {
            write!(out, "({})", joined(&block.params, |&param| self.definition(param)))?;
        }
        if let Some(handler) = block.handler {
            write!(out, " handler b{}", handler.0)?;
        }
        writeln!(out, "{}:", if block.cold { " cold" } else { "" })?;
        for &inst in &block.insts {
            match self.function.ty(inst) {
                Type::Void => writeln!(out, "  {}", self.operation(inst))?,
                _ => writeln!(out, "  {} = {}", self.definition(inst), self.operation(inst))?,
            }
        }
        writeln!(out, "  {}", self.exit(block))
    }

    fn definition(&self, value: Value) -> String {
        format!("v{}: {}", value.0, self.function.ty(value).spelling())
    }

    fn operation(&self, inst: Value) -> String {
        let plain = |name: &str, operands: &[Value]| format!("{name} {}", self.operands(operands));
        match self.function.op(inst) {
            Op::Const(_) | Op::Undefined | Op::SlotAddress(_) | Op::SymbolAddress(_) | Op::Param => self.operand(inst),
            Op::ThreadLocal(symbol) => format!("thread_local {}", self.names[symbol]),
            Op::Unary(op, a) => plain(op.spelling(), &[a]),
            Op::Binary(op, a, b) => plain(op.spelling(), &[a, b]),
            Op::Compare(cond, a, b) => plain(cond.spelling(), &[a, b]),
            Op::Overflows(op, a, b) => plain(op.spelling(), &[a, b]),
            Op::Select(a, b, c) => plain("select", &[a, b, c]),
            Op::ExtractLane(vector, lane) => format!("{}, {lane}", plain("extract", &[vector])),
            Op::InsertLane(vector, lane, scalar) => format!("{}, {lane}", plain("insert", &[vector, scalar])),
            Op::Load(access, address) => format!("load {}", self.place(access, address)),
            Op::Store(access, address, value) => {
                format!("store {}, {}", self.place(access, address), self.operand(value))
            }
            Op::AtomicUpdate(op, a, b) => plain(op.spelling(), &[a, b]),
            Op::CompareSwap(a, b, c) => plain("compare_swap", &[a, b, c]),
            Op::Block(op) => {
                let start = plain(op.kind.spelling(), &[op.destination, op.source, op.length]);
                format!("{start} align {}", op.align)
            }
            Op::Call(callee, args) => {
                let callee = match callee {
                    Callee::Direct(symbol) => self.names[symbol].clone(),
                    Callee::Indirect(pointer) => format!("*{}", self.operand(pointer)),
                };
                format!("call {callee}({})", self.operands(self.function.list(args)))
            }
            Op::CallResult(call, index) => format!("{}, {index}", plain("result", &[call])),
            Op::Count(change, routine, object) => {
                format!("{} {}, {}", change.spelling(), self.names[routine], self.operand(object))
            }
            Op::Machine(op, args) => format!("{}({})", op.spelling(), self.operands(self.function.list(args))),
        }
    }

    fn place(&self, access: Access, address: Address) -> String {
        let access = if access == Access::Plain { String::new() } else { format!("{} ", access.spelling()) };
        let offset = if address.offset == 0 { String::new() } else { format!(", {}", address.offset) };
        format!("{access}[{}{offset}]", self.operand(address.base))
    }

    fn exit(&self, block: &Block) -> String {
        let edge = |index: u32| self.edge(&block.edges[index as usize]);
        match &block.exit {
            Exit::Jump => format!("jump {}", edge(0)),
            Exit::Branch(condition) => format!("branch {}, {}, {}", self.operand(*condition), edge(0), edge(1)),
            Exit::Switch(value, cases) => {
                let mut text = format!("switch {}, {}", self.operand(*value), edge(0));
                for case in cases {
                    let high = if case.high == case.low { String::new() } else { format!(" to {}", case.high) };
                    text += &format!(", {}{high}: {}", case.low, edge(case.edge));
                }
                text
            }
            Exit::Return(values) => format!("return({})", self.operands(values)),
            Exit::Unreachable => "unreachable".to_string(),
        }
    }

    fn edge(&self, edge: &Edge) -> String {
        let args = if edge.args.is_empty() { String::new() } else { format!("({})", self.operands(&edge.args)) };
        format!("b{}{args}", edge.target.0)
    }

    fn operands(&self, values: &[Value]) -> String {
        joined(values, |&value| self.operand(value))
    }

    fn operand(&self, value: Value) -> String {
        let ty = self.function.ty(value);
        match self.function.op(value) {
            Op::Const(bits) if !ty.lane().is_float() => format!("{}:{}", ty.signed(bits), ty.spelling()),
            Op::Const(bits) => match evaluate::float_value(ty, bits) {
                number if number.is_finite() => format!("{number:?}:{}", ty.spelling()),
                _ => format!("0x{bits:x}:{}", ty.spelling()),
            },
            Op::Undefined => format!("undefined:{}", ty.spelling()),
            Op::SlotAddress(slot) => format!("s{}", slot.0),
            Op::SymbolAddress(symbol) => self.names[symbol].clone(),
            _ => format!("v{}", value.0),
        }
    }
}
