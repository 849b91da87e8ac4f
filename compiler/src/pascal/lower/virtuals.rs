//! Fills in tables of virtual methods slot by slot, and makes direct calls of those that have one possible target.

use super::*;
use crate::ir::{Op, Relocation, SymbolKind};

/// A slot, named by the class or interface that introduces it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    root: StructureId,
    index: u32,
}

/// The slots that one call may read. Programs cast between interfaces that merely have the same layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Family {
    Class(Slot),
    Interface { index: u32, parameters: usize },
}

#[derive(Default)]
pub(super) struct Virtuals {
    used: Set<Family>,
    entries: Vec<Entry>,
    /// For a used slot, its one method, or `None` if it has several.
    targets: Map<Slot, Option<SymbolId>>,
    /// The function and the instruction of each call through a VMT.
    calls: Vec<(SymbolId, Value, Slot)>,
}

/// A pointer in a table that stays nil unless something may read it.
pub(super) struct Entry {
    pub table: SymbolId,
    pub offset: u64,
    pub reader: Reader,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub(super) enum Reader {
    Slot(Slot),
    Job(Job),
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    Method(RoutineId),
    Job(Job),
    TypeInfo(TypeId),
    InitTable(StructureId),
}

impl Slot {
    pub fn new(program: &Program, owner: StructureId, index: u32) -> Self {
        let has_slot = |&structure: &StructureId| program.structures[structure].virtuals.len() > index as usize;
        Self { root: program.ancestors(owner).take_while(has_slot).last().unwrap_or(owner), index }
    }

    pub fn of(program: &Program, method: RoutineId) -> Option<Self> {
        let method = &program.routines[method];
        Some(Self::new(program, method.owner?, method.slot?))
    }

    fn family(self, program: &Program) -> Family {
        let root = &program.structures[self.root];
        if !matches!(root.kind, StructureKind::Interface { .. }) {
            return Family::Class(self);
        }
        let signature = program.routines[root.virtuals[self.index as usize]].signature;
        Family::Interface { index: self.index, parameters: program.signatures[signature].parameters.len() }
    }

    /// From the start of the table.
    pub fn offset(self, program: &Program) -> i64 {
        let first = match program.structures[self.root].kind {
            StructureKind::Interface { .. } => 0,
            StructureKind::Object => class_tables::FIRST_OBJECT_METHOD,
            _ => class_tables::FIRST_CLASS_METHOD,
        };
        first + 8 * i64::from(self.index)
    }
}

impl Context<'_> {
    pub(super) fn use_slot(&mut self, slot: Slot) {
        self.reached.virtuals.used.insert(slot.family(self.program));
    }

    /// Writes a pointer, or leaves room for it if nothing reads it yet.
    pub(super) fn defer_entry(&mut self, table: SymbolId, image: &mut Image, reader: Reader, content: Content) {
        let entry = Entry { table, offset: image.position, reader, content };
        image.pointer(self.resolve(entry).unwrap_or(Pointer::NIL));
    }

    pub(super) fn fill_wanted_entries(&mut self) {
        for entry in std::mem::take(&mut self.reached.virtuals.entries) {
            let (table, offset) = (entry.table, entry.offset);
            if let Some(Pointer { symbol: Some(target), offset: addend }) = self.resolve(entry)
                && let SymbolKind::Data(table) = &mut self.module.symbols[table].kind
            {
                let position = table.relocations.iter().take_while(|earlier| earlier.offset < offset).count();
                table.relocations.insert(position, Relocation { offset, target, addend });
                table.bytes.resize(table.size as usize, 0);
            }
        }
    }

    /// What the entry points to, if something reads it. Otherwise it is kept for later.
    fn resolve(&mut self, entry: Entry) -> Option<Pointer> {
        let is_wanted = match entry.reader {
            Reader::Slot(slot) => self.reached.virtuals.used.contains(&slot.family(self.program)),
            Reader::Job(job) => self.reached.symbols.contains_key(&job),
        };
        if !is_wanted {
            self.reached.virtuals.entries.push(entry);
            return None;
        }
        let pointer = match entry.content {
            Content::Method(method) => self.routine_symbol(method).into(),
            Content::Job(job) => self.symbol(job).into(),
            Content::InitTable(class) => self.init_table(class),
            Content::TypeInfo(ty) => self.type_info(ty),
        };
        if let Reader::Slot(slot) = entry.reader {
            let known = self.reached.virtuals.targets.get_or_insert_with(slot, || pointer.symbol);
            *known = known.filter(|&only| Some(only) == pointer.symbol);
        }
        Some(pointer)
    }

    pub(super) fn devirtualise(&mut self) {
        let virtuals = &self.reached.virtuals;
        for &(caller, call, slot) in &virtuals.calls {
            let Some(&Some(target)) = virtuals.targets.get(&slot) else { continue };
            let parameters = self.module.function_info(target).signature.params.len();
            let Some(function) = &mut self.module.bodies[caller] else { continue };
            // What stands in for an abstract method takes no parameters.
            if let Op::Call(_, arguments) = function.op(call)
                && function.list(arguments).len() == parameters
            {
                function.insts[call].op = Op::Call(Callee::Direct(target), arguments);
            }
        }
    }
}

impl Lowerer<'_> {
    /// Under `{$R+}` the instance must have a VMT, and under `{$objectchecks on}` that of the method's class.
    pub(super) fn check_receiver(&mut self, method: RoutineId, receiver: Value, checks: Checks, lifecycle: Lifecycle) {
        let routine = &self.program.routines[method];
        let Some(owner) = routine.owner.filter(|_| checks.range || checks.objects) else { return };
        let Some(offset) = self.program.structures[owner].vmt_offset else { return };
        if routine.kind != RoutineKind::ClassMethod && lifecycle != Lifecycle::Create {
            let (offset, expected) =
                (self.int(offset as i64), if checks.objects { self.vmt(owner) } else { self.int(0) });
            self.system("RtlCheckObject", &[receiver, offset, expected]);
        }
    }

    /// The code that a virtual or interface method has for this Self.
    pub(super) fn virtual_code(&mut self, method: RoutineId, receiver: Value) -> Value {
        let program = self.program;
        let Some(slot) = Slot::of(program, method) else {
            let symbol = self.context.routine_symbol(method);
            return self.ir.symbol_address(symbol);
        };
        self.context.use_slot(slot);
        let table = if program.routines[method].kind == RoutineKind::ClassMethod {
            receiver
        } else {
            let owner = &program.structures[program.routines[method].owner.unwrap_or(slot.root)];
            self.ir.load(Type::PTR, receiver, owner.vmt_offset.unwrap_or(0) as i64)
        };
        let address = self.ir.address(table, slot.offset(program));
        self.ir.emit(Op::Load(ir::Access::Invariant, address), Type::PTR)
    }

    pub(super) fn call_virtual(&mut self, method: RoutineId, receiver: Value, arguments: &[Value]) -> Vec<Value> {
        let program = self.program;
        let Some(slot) = Slot::of(program, method) else { return self.call_routine(method, arguments) };
        let code = self.virtual_code(method, receiver);
        let call = self.ir.function.insts.next_id();
        // Programs build interfaces by hand, so the tables here are not all that there are.
        if !matches!(program.structures[slot.root].kind, StructureKind::Interface { .. }) {
            self.context.reached.virtuals.calls.push((self.ir.function.symbol, call, slot));
        }
        self.ir.call(Callee::Indirect(code), arguments, &abi::returned_types(program, method))
    }
}
