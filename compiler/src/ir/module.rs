//! A whole program: its functions and data, named by symbols.

use super::{Function, Loc, Type};
use crate::support::{Arena, BitSet, Map, define_id};

define_id!(SymbolId);

#[derive(Default)]
pub struct Module {
    pub symbols: Arena<SymbolId, Symbol>,
    /// Apart from `symbols`, so that threads can work on bodies while all of them read the declarations.
    pub bodies: Arena<SymbolId, Option<Function>>,
    /// Whether the program can outlive a hardware fault, and so observe what was stored before one.
    pub faults_raise: bool,
    /// Whether the program may change the rounding mode, or which float operations trap.
    pub float_mode_varies: bool,
    pub imports: super::imports::Imports,
    /// Empty without `-g`.
    pub debug: super::debug::Description,
    link_names: Map<String, SymbolId>,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    /// For people and debuggers. It need not be unique.
    pub name: String,
    pub kind: SymbolKind,
    /// The declaration.
    pub loc: Loc,
}

#[derive(Clone, Debug)]
pub enum SymbolKind {
    Function(FunctionInfo),
    Data(Data),
    /// Data that is declared and not defined yet. What is still so at the end must come from the linker.
    PendingData,
}

#[derive(Clone, Debug, Default)]
pub struct FunctionInfo {
    pub signature: Signature,
    pub inlining: Inlining,
    pub cold: bool,
    pub never_returns: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    Automatic,
    Hinted,
    Always,
    Never,
}

/// There is one calling convention. For scalar arguments and one result it is the target's C convention, except that
/// nobody extends a narrow integer, and that there may be one more argument register. `c_abi` builds on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Type>,
    pub results: Vec<Type>,
}

impl Signature {
    /// Of any mix of types. All come back in registers.
    pub const MAX_RESULTS: usize = 4;

    pub fn new(params: &[Type], results: &[Type]) -> Self {
        Self { params: params.to_vec(), results: results.to_vec() }
    }
}

impl From<Signature> for FunctionInfo {
    fn from(signature: Signature) -> Self {
        Self { signature, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Data {
    pub storage: Storage,
    pub size: u64,
    pub align: u32,
    /// The first bytes, in the target's order. The rest are zero.
    pub bytes: Vec<u8>,
    /// In ascending order of offset.
    pub relocations: Vec<Relocation>,
}

super::spelled_enum! {
    Storage {
        Constant = "constant",
        Mutable = "mutable",
        /// One copy for each thread, all zeros at first.
        ThreadLocal = "thread_local",
    }
}

/// The 8 bytes at `offset` hold the address of `target`, plus `addend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relocation {
    pub offset: u64,
    pub target: SymbolId,
    pub addend: i64,
}

impl Data {
    pub fn zeroed(storage: Storage, size: u64, align: u32) -> Self {
        Self { storage, size, align, bytes: Vec::new(), relocations: Vec::new() }
    }

    pub fn constant(bytes: Vec<u8>, align: u32) -> Self {
        Self { storage: Storage::Constant, size: bytes.len() as u64, align, bytes, relocations: Vec::new() }
    }
}

impl Module {
    pub fn add_symbol(&mut self, name: String, kind: SymbolKind, loc: Loc) -> SymbolId {
        self.bodies.push(None);
        self.symbols.push(Symbol { name, kind, loc })
    }

    pub fn declare_function(&mut self, name: String, info: FunctionInfo, loc: Loc) -> SymbolId {
        self.add_symbol(name, SymbolKind::Function(info), loc)
    }

    pub fn define_function(&mut self, function: Function) {
        let symbol = function.symbol;
        self.bodies[symbol] = Some(function);
    }

    /// For data that refers to itself or is filled in later.
    pub fn declare_data(&mut self, name: String) -> SymbolId {
        self.add_symbol(name, SymbolKind::PendingData, Loc::default())
    }

    pub fn define_data(&mut self, symbol: SymbolId, data: Data) {
        self.symbols[symbol].kind = SymbolKind::Data(data);
    }

    pub fn add_data(&mut self, name: String, data: Data) -> SymbolId {
        self.add_symbol(name, SymbolKind::Data(data), Loc::default())
    }

    /// The one symbol that every front end, and the linker, knows by this name. The first mention declares it as
    /// `kind`; whoever defines it must check that this is what they define.
    pub fn link_symbol(&mut self, name: &str, kind: SymbolKind, loc: Loc) -> SymbolId {
        self.find_linked(name).unwrap_or_else(|| {
            let symbol = self.add_symbol(name.to_string(), kind, loc);
            self.link_names.insert(name.to_string(), symbol);
            symbol
        })
    }

    pub fn link_function(&mut self, name: &str, signature: Signature, loc: Loc) -> SymbolId {
        self.link_symbol(name, SymbolKind::Function(signature.into()), loc)
    }

    pub fn find_linked(&self, name: &str) -> Option<SymbolId> {
        self.link_names.get(name).copied()
    }

    /// The functions that are known by link name and have no body yet, in order of first mention.
    pub fn undefined_functions(&self) -> Vec<SymbolId> {
        let is_undefined = |symbol: &SymbolId| {
            matches!(self.symbols[*symbol].kind, SymbolKind::Function(_)) && self.bodies[*symbol].is_none()
        };
        self.link_names.values().copied().filter(is_undefined).collect()
    }

    #[track_caller]
    pub fn function_info(&self, symbol: SymbolId) -> &FunctionInfo {
        match &self.symbols[symbol].kind {
            SymbolKind::Function(info) => info,
            _ => panic!("`{}` is not a function", self.symbols[symbol].name),
        }
    }

    pub fn data(&self, symbol: SymbolId) -> Option<&Data> {
        match &self.symbols[symbol].kind {
            SymbolKind::Data(data) => Some(data),
            _ => None,
        }
    }

    /// The roots, and all that their bodies and relocations lead to.
    pub fn reachable(&self, roots: &[SymbolId]) -> BitSet<SymbolId> {
        let mut reached = BitSet::new(self.symbols.len());
        let mut pending = roots.to_vec();
        while let Some(symbol) = pending.pop() {
            if reached.insert(symbol) {
                self.for_each_mention(symbol, |mentioned| pending.push(mentioned));
            }
        }
        reached
    }

    /// Visits the symbols in a function's body, or in data's relocations.
    pub fn for_each_mention(&self, symbol: SymbolId, visit: impl FnMut(SymbolId)) {
        if let Some(body) = &self.bodies[symbol] {
            body.for_each_symbol(visit);
        } else if let Some(data) = self.data(symbol) {
            data.relocations.iter().map(|relocation| relocation.target).for_each(visit);
        }
    }
}
