//! Reads the text form. Every symbol's name is its link name, so a file can define `program_main` and call the kernel.

use super::scan::{Parsed, Scanner};
use crate::diagnostics::Diagnostic;
use crate::ir::{
    Access, Address, AtomicOp, BinaryOp, Block, BlockId, BlockKind, BlockOp, Callee, Case, Cond, CountChange, Data,
    Edge, Exit, Function, FunctionInfo, Inlining, Loc, MachineOp, Module, Op, OverflowOp, Relocation, Signature, Slot,
    SlotId, Storage, SymbolId, SymbolKind, Type, UnaryOp, Value, evaluate,
};
use crate::source::{SourceFile, Span};
use crate::support::Map;

const MAX_OBJECT_BYTES: u64 = 1 << 30;
const MAX_ALIGN: u32 = 4096;

/// The result has still to pass the verifier.
pub fn parse(file: &'static SourceFile, module: &mut Module) -> Result<(), Diagnostic> {
    let mut parser = Parser { scanner: Scanner::new(file), module, symbols: Mentions::default() };
    while !parser.scanner.at_end() {
        if parser.scanner.eat("data") {
            parser.data()?;
        } else if parser.scanner.eat("function") {
            parser.function()?;
        } else {
            return parser.scanner.expected("`data` or `function`");
        }
    }
    parser.symbols.check_all_defined()
}

/// Names that may be used before they are defined, and must be defined once.
struct Mentions<T> {
    entries: Map<String, Mention<T>>,
}

struct Mention<T> {
    id: T,
    first: Span,
    is_defined: bool,
}

impl<T> Default for Mentions<T> {
    fn default() -> Self {
        Self { entries: Map::new() }
    }
}

impl<T: Copy> Mentions<T> {
    fn mention(&mut self, name: &str, span: Span, defines: bool, create: impl FnOnce() -> T) -> Parsed<T> {
        let new = || Mention { id: create(), first: span, is_defined: false };
        let mention = self.entries.get_or_insert_with(name.to_string(), new);
        if defines && std::mem::replace(&mut mention.is_defined, true) {
            return Err(Diagnostic::error(span, format!("`{name}` is defined twice")));
        }
        Ok(mention.id)
    }

    fn check_all_defined(&self) -> Parsed<()> {
        match self.entries.iter().find(|(_, mention)| !mention.is_defined) {
            Some((name, mention)) => Err(Diagnostic::error(mention.first, format!("`{name}` is not defined"))),
            None => Ok(()),
        }
    }
}

struct Parser<'a> {
    scanner: Scanner,
    module: &'a mut Module,
    symbols: Mentions<SymbolId>,
}

struct Body {
    function: Function,
    values: Mentions<Value>,
    blocks: Mentions<BlockId>,
    slots: Map<&'static str, SlotId>,
}

/// Recognises names such as `v12`.
fn numbered(letter: char) -> impl Fn(&'static str) -> Option<&'static str> {
    move |word| word.strip_prefix(letter).and_then(|digits| digits.parse::<u32>().ok()).map(|_| word)
}

impl Parser<'_> {
    /// `data @name [storage size, align ["bytes"] {[offset: @target, addend]}]`
    fn data(&mut self) -> Parsed<()> {
        let span = self.scanner.span();
        let symbol = self.symbol(true)?;
        if matches!(self.module.symbols[symbol].kind, SymbolKind::Function(_)) {
            return Err(Diagnostic::error(span, "this name belongs to a function"));
        }
        let Some(storage) = self.scanner.eat_word(Storage::from_spelling) else { return Ok(()) };
        let Slot { size, align } = self.size_and_alignment()?;
        let mut data = Data::zeroed(storage, size, align);
        if self.scanner.is_at("\"") {
            data.bytes = self.scanner.string()?;
        }
        while self.scanner.eat("[") {
            let offset = self.scanner.number()?;
            self.scanner.expect(":")?;
            let target = self.symbol(false)?;
            self.scanner.expect(",")?;
            data.relocations.push(Relocation { offset, target, addend: self.scanner.number()? });
            self.scanner.expect("]")?;
        }
        self.module.define_data(symbol, data);
        Ok(())
    }

    fn size_and_alignment(&mut self) -> Parsed<Slot> {
        let size = self
            .scanner
            .word("a size of at most 1 GiB", |word| word.parse().ok().filter(|&size| size <= MAX_OBJECT_BYTES))?;
        self.scanner.expect(",")?;
        let is_valid = |align: &u32| align.is_power_of_two() && *align <= MAX_ALIGN;
        Ok(Slot { size, align: self.scanner.word("an alignment", |word| word.parse().ok().filter(is_valid))? })
    }

    /// `function @name(types) -> (types) {attribute} [{ {slot} {block} }]`
    fn function(&mut self) -> Parsed<()> {
        let span = self.scanner.span();
        let symbol = self.symbol(true)?;
        let params = self.list(Self::ty)?;
        self.scanner.expect("->")?;
        let mut info = FunctionInfo::from(Signature { params, results: self.list(Self::ty)? });
        loop {
            match self.scanner.peek_word() {
                "inline" => info.inlining = Inlining::Hinted,
                "always_inline" => info.inlining = Inlining::Always,
                "never_inline" => info.inlining = Inlining::Never,
                "cold" => info.cold = true,
                "never_returns" => info.never_returns = true,
                _ => break,
            }
            self.scanner.eat_word(Some);
        }
        let declaration = &mut self.module.symbols[symbol];
        if matches!(&declaration.kind, SymbolKind::Function(known) if known.signature != info.signature) {
            return Err(Diagnostic::error(span, format!("helper `{}` has another signature", declaration.name)));
        }
        declaration.kind = SymbolKind::Function(info);
        declaration.loc = span.into();
        if self.scanner.eat("{") {
            let function = self.body(symbol)?;
            self.module.define_function(function);
        }
        Ok(())
    }

    fn body(&mut self, symbol: SymbolId) -> Parsed<Function> {
        let function = Function::new(symbol);
        let mut body = Body { function, values: Mentions::default(), blocks: Mentions::default(), slots: Map::new() };
        while self.scanner.eat("slot") {
            let name = self.scanner.word("a slot's name", numbered('s'))?;
            let slot = self.size_and_alignment()?;
            body.slots.insert(name, body.function.slots.push(slot));
        }
        loop {
            self.block(&mut body)?;
            if self.scanner.eat("}") {
                break;
            }
        }
        body.values.check_all_defined()?;
        body.blocks.check_all_defined()?;
        body.function.sort_blocks();
        Ok(body.function)
    }

    /// `bN[(definitions)] [handler bN] [cold]: {instruction} exit`
    fn block(&mut self, body: &mut Body) -> Parsed<()> {
        let id = self.block_name(body, true)?;
        let mut block = Block::default();
        if self.scanner.is_at("(") {
            block.params = self.list(|parser| parser.definition(body))?;
        }
        if self.scanner.eat("handler") {
            block.handler = Some(self.block_name(body, false)?);
        }
        block.cold = self.scanner.eat("cold");
        self.scanner.expect(":")?;
        while !self.exit(body, &mut block)? {
            let loc = Loc::from(self.scanner.span());
            let inst = if numbered('v')(self.scanner.peek_word()).is_some() {
                let value = self.definition(body)?;
                self.scanner.expect("=")?;
                value
            } else {
                body.function.new_inst(Op::Param, Type::Void, loc)
            };
            let op = self.operation(body)?;
            body.function.insts[inst].op = op;
            body.function.insts[inst].loc = loc;
            block.insts.push(inst);
        }
        body.function.blocks[id] = block;
        Ok(())
    }

    /// Returns whether an exit came next.
    fn exit(&mut self, body: &mut Body, block: &mut Block) -> Parsed<bool> {
        block.exit_loc = self.scanner.span().into();
        if self.scanner.eat("jump") {
            block.set_jump(self.edge(body)?);
        } else if self.scanner.eat("branch") {
            block.exit = Exit::Branch(self.operand(body)?);
            for _ in 0..2 {
                self.scanner.expect(",")?;
                block.edges.push(self.edge(body)?);
            }
        } else if self.scanner.eat("switch") {
            self.switch(body, block)?;
        } else if self.scanner.eat("return") {
            block.exit = Exit::Return(self.list(|parser| parser.operand(body))?);
        } else {
            return Ok(self.scanner.eat("unreachable"));
        }
        Ok(true)
    }

    /// `switch operand, edge {, low [to high]: edge}`
    fn switch(&mut self, body: &mut Body, block: &mut Block) -> Parsed<()> {
        let value = self.operand(body)?;
        self.scanner.expect(",")?;
        block.edges.push(self.edge(body)?);
        let mut cases = Vec::new();
        while self.scanner.eat(",") {
            let low = self.scanner.number()?;
            let high = if self.scanner.eat("to") { self.scanner.number()? } else { low };
            self.scanner.expect(":")?;
            cases.push(Case { low, high, edge: block.edges.len() as u32 });
            block.edges.push(self.edge(body)?);
        }
        block.exit = Exit::Switch(value, cases);
        Ok(())
    }

    fn edge(&mut self, body: &mut Body) -> Parsed<Edge> {
        let target = self.block_name(body, false)?;
        let args = if self.scanner.is_at("(") { self.list(|parser| parser.operand(body))? } else { Vec::new() };
        Ok(Edge { target, args })
    }

    fn operation(&mut self, body: &mut Body) -> Parsed<Op> {
        let span = self.scanner.span();
        let name = self.scanner.word("an instruction", Some)?;
        Ok(if let Some(op) = UnaryOp::from_spelling(name) {
            Op::Unary(op, self.operand(body)?)
        } else if let Some(op) = BinaryOp::from_spelling(name) {
            Op::Binary(op, self.operand(body)?, self.next_operand(body)?)
        } else if let Some(cond) = Cond::from_spelling(name) {
            Op::Compare(cond, self.operand(body)?, self.next_operand(body)?)
        } else if let Some(op) = OverflowOp::from_spelling(name) {
            Op::Overflows(op, self.operand(body)?, self.next_operand(body)?)
        } else if let Some(op) = AtomicOp::from_spelling(name) {
            Op::AtomicUpdate(op, self.operand(body)?, self.next_operand(body)?)
        } else if let Some(change) = CountChange::from_spelling(name) {
            Op::Count(change, self.symbol(false)?, self.next_operand(body)?)
        } else if let Some(kind) = BlockKind::from_spelling(name) {
            Op::Block(self.block_op(body, kind)?)
        } else if let Some(op) = MachineOp::from_spelling(name) {
            let args = self.list(|parser| parser.operand(body))?;
            Op::Machine(op, body.function.new_list(&args))
        } else {
            match name {
                "thread_local" => Op::ThreadLocal(self.symbol(false)?),
                "select" => Op::Select(self.operand(body)?, self.next_operand(body)?, self.next_operand(body)?),
                "compare_swap" => {
                    Op::CompareSwap(self.operand(body)?, self.next_operand(body)?, self.next_operand(body)?)
                }
                "extract" => Op::ExtractLane(self.operand(body)?, self.next_number()?),
                "insert" => {
                    let (vector, scalar) = (self.operand(body)?, self.next_operand(body)?);
                    Op::InsertLane(vector, self.next_number()?, scalar)
                }
                "result" => Op::CallResult(self.operand(body)?, self.next_number()?),
                "load" => Op::Load(self.access(), self.address(body)?),
                "store" => Op::Store(self.access(), self.address(body)?, self.next_operand(body)?),
                "call" => self.call(body)?,
                _ => return Err(Diagnostic::error(span, format!("unknown instruction `{name}`"))),
            }
        })
    }

    /// `destination, source, length align N`
    fn block_op(&mut self, body: &mut Body, kind: BlockKind) -> Parsed<BlockOp> {
        let (destination, source, length) = (self.operand(body)?, self.next_operand(body)?, self.next_operand(body)?);
        self.scanner.expect("align")?;
        let align = self.scanner.number()?;
        Ok(BlockOp { kind, destination, source, length, align })
    }

    /// `(@name | *operand)(operands)`
    fn call(&mut self, body: &mut Body) -> Parsed<Op> {
        let callee = if self.scanner.eat("*") {
            Callee::Indirect(self.operand(body)?)
        } else {
            Callee::Direct(self.symbol(false)?)
        };
        let args = self.list(|parser| parser.operand(body))?;
        Ok(Op::Call(callee, body.function.new_list(&args)))
    }

    fn access(&mut self) -> Access {
        self.scanner.eat_word(Access::from_spelling).unwrap_or(Access::Plain)
    }

    /// `[operand[, offset]]`
    fn address(&mut self, body: &mut Body) -> Parsed<Address> {
        self.scanner.expect("[")?;
        let base = self.operand(body)?;
        let offset = if self.scanner.is_at(",") { self.next_number()? } else { 0 };
        self.scanner.expect("]")?;
        Ok(Address { base, offset })
    }

    /// `vN | sN | @name | number:type | undefined:type`
    fn operand(&mut self, body: &mut Body) -> Parsed<Value> {
        if self.scanner.is_at("@") {
            return Ok(body.function.leaf(Op::SymbolAddress(self.symbol(false)?), Type::PTR));
        }
        if let Some(slot) = self.scanner.eat_word(|word| body.slots.get(word).copied()) {
            return Ok(body.function.leaf(Op::SlotAddress(slot), Type::PTR));
        }
        if numbered('v')(self.scanner.peek_word()).is_some() {
            return self.value_name(body, false);
        }
        if self.scanner.eat("undefined") {
            self.scanner.expect(":")?;
            return Ok(body.function.leaf(Op::Undefined, self.ty()?));
        }
        let span = self.scanner.span();
        let is_number = |word: &&str| word.starts_with(|c: char| c == '-' || c.is_ascii_digit());
        let number = self.scanner.word("an operand", |word| Some(word).filter(is_number))?;
        self.scanner.expect(":")?;
        let ty = self.ty()?;
        let bits = match number.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).ok(),
            None if ty.lane().is_float() => number.parse().ok().map(|value| evaluate::float_bits(ty, value)),
            None => number.parse::<u64>().ok().or_else(|| number.parse::<i64>().ok().map(|value| value as u64)),
        };
        let bits = bits.ok_or_else(|| Diagnostic::error(span, format!("`{number}` is not a number")))?;
        Ok(body.function.constant(ty, bits))
    }

    fn next_operand(&mut self, body: &mut Body) -> Parsed<Value> {
        self.scanner.expect(",")?;
        self.operand(body)
    }

    fn next_number<T: std::str::FromStr>(&mut self) -> Parsed<T> {
        self.scanner.expect(",")?;
        self.scanner.number()
    }

    /// `vN: type`
    fn definition(&mut self, body: &mut Body) -> Parsed<Value> {
        let value = self.value_name(body, true)?;
        self.scanner.expect(":")?;
        body.function.insts[value].ty = self.ty()?;
        Ok(value)
    }

    fn value_name(&mut self, body: &mut Body, defines: bool) -> Parsed<Value> {
        let span = self.scanner.span();
        let name = self.scanner.word("a value's name", numbered('v'))?;
        body.values.mention(name, span, defines, || body.function.new_inst(Op::Param, Type::Void, span.into()))
    }

    fn block_name(&mut self, body: &mut Body, defines: bool) -> Parsed<BlockId> {
        let span = self.scanner.span();
        let name = self.scanner.word("a block's name", numbered('b'))?;
        body.blocks.mention(name, span, defines, || body.function.blocks.push(Block::default()))
    }

    /// `@word | @"string"`
    fn symbol(&mut self, defines: bool) -> Parsed<SymbolId> {
        let span = self.scanner.span();
        self.scanner.expect("@")?;
        let name = if self.scanner.is_at("\"") {
            String::from_utf8_lossy(&self.scanner.string()?).into_owned()
        } else {
            self.scanner.word("a symbol's name", Some)?.to_string()
        };
        let module = &mut *self.module;
        self.symbols.mention(&name, span, defines, || module.link_symbol(&name, SymbolKind::PendingData, span.into()))
    }

    fn ty(&mut self) -> Parsed<Type> {
        self.scanner.word("a type", |word| Type::from_spelling(word).filter(|&ty| ty != Type::Void))
    }

    /// `([item {, item}])`
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.scanner.expect("(")?;
        let mut items = Vec::new();
        while !self.scanner.eat(")") {
            if !items.is_empty() {
                self.scanner.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }
}
