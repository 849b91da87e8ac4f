//! Gives each instantiated function its symbol and signature, and decides what calling a function item does.
//!
//! The calling convention: a pointer for a result that lives in memory; a closure's environment; each argument as its
//! pieces, or as a pointer to a value that the callee then owns; last, the caller's place under `#[track_caller]`.

use super::Program;
use super::layout::LayoutRef;
use crate::ir::intrinsics::{self, Intrinsic};
use crate::ir::{FunctionInfo, Inlining, Loc, Signature, SymbolId, SymbolKind, Type};
use crate::rust::hir::{DefId, DefKind, Inline};
use crate::rust::traits::Instance;
use crate::rust::ty::{List, Ty, TyKind};
use crate::source::Span;

/// Types nested deeper or made of more parts than these come from a recursion that does not end.
const MAX_TYPE_DEPTH: u32 = 128;
const MAX_TYPE_PARTS: u32 = 1 << 20;
const MAX_EXPANDED_EXPRESSIONS: usize = 24;
/// Symbols spell out generic arguments of at most this many parts.
const MAX_NAMED_PARTS: u32 = 8;

/// Something with a symbol, which is defined once it turns out to be reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Function(DefId, List),
    Closure(Ty),
    DropGlue(Ty),
    /// Gives an address to a function item that has none, or that cannot be called through one as it is.
    Shim {
        function: Ty,
        self_by_pointer: bool,
    },
    Static(DefId),
}

/// What a call of a function item does.
#[derive(Clone, Copy)]
pub enum Target {
    Direct {
        symbol: SymbolId,
        takes_location: bool,
    },
    /// A function so small that lowering it at each call is less work than optimising and inlining it.
    Expanded(DefId, List),
    Constructor(u32),
    /// Through this entry of the receiver's vtable.
    Virtual(usize),
    Intrinsic(&'static Intrinsic, List),
    /// A method of the `Fn` traits, on a closure, function item or function pointer.
    Callable {
        by_value: bool,
    },
    /// The `Clone` impl that the compiler supplies.
    Clone,
    Error,
}

/// How deep a type is, and how many parts it has.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    depth: u32,
    parts: u32,
}

impl Program<'_, '_> {
    pub fn target(&mut self, function: Ty) -> Target {
        if let Some(&Some(target)) = self.targets.get(function.index()) {
            return target;
        }
        let target = self.find_target(function).unwrap_or(Target::Error);
        self.targets.grow(function.index() + 1, None);
        self.targets[function.index()] = Some(target);
        target
    }

    fn find_target(&mut self, function: Ty) -> Option<Target> {
        let (types, hir) = (self.types, &self.types.hir);
        let (def, args) = match types.kind(function) {
            TyKind::Intrinsic(name, args) => return Some(Target::Intrinsic(intrinsics::find(hir.text(name))?, args)),
            TyKind::FnDef(def, args) if self.admits(args) => (def, args),
            _ => return None,
        };
        if hir.kind(def) != DefKind::Function {
            return Some(Target::Constructor(hir.variant_position(def).1 as u32));
        }
        Some(match types.resolve(def, args) {
            Instance::Item(def, args) if self.is_tiny(def) => Target::Expanded(def, args),
            Instance::Item(def, args) => Target::Direct {
                symbol: self.symbol(Item::Function(def, args)),
                takes_location: hir.definition(def).attributes.track_caller,
            },
            Instance::Virtual(method, args) => Target::Virtual(self.method_entry(method, args)?),
            Instance::Call(method, _) => Target::Callable { by_value: hir.container(method) == types.lang.fn_once },
            Instance::Clone(_) => Target::Clone,
            Instance::Error => return None,
        })
    }

    fn is_tiny(&mut self, def: DefId) -> bool {
        let (hir, attributes) = (&self.types.hir, self.types.hir.definition(def).attributes);
        let stays_a_call = attributes.cold || attributes.no_mangle || attributes.inline == Inline::Never;
        if stays_a_call || hir.session.options.opt_level == 0 || !hir.has_body(def) {
            return false;
        }
        let (body, returns) = (self.types.body(def), self.types.signature(def).last() != Some(&Ty::NEVER));
        returns && body.exprs.len() <= MAX_EXPANDED_EXPRESSIONS && !body.has_errors && self.usage(def).exits.is_empty()
    }

    /// What a pointer to a function item or closure points at.
    pub fn function_address(&mut self, function: Ty) -> SymbolId {
        if matches!(self.types.kind(function), TyKind::Closure(..)) {
            return self.symbol(Item::Closure(function));
        }
        match self.target(function) {
            Target::Direct { symbol, takes_location: false } => symbol,
            Target::Expanded(def, args) if !self.types.hir.definition(def).attributes.track_caller => {
                self.symbol(Item::Function(def, args))
            }
            _ => self.symbol(Item::Shim { function, self_by_pointer: false }),
        }
    }

    /// A function of `builtin/` that lowering calls, as a function item.
    pub fn library_function(&mut self, path: &'static str, args: &[Ty]) -> Ty {
        let types = self.types;
        match *self.library.functions.get_or_insert_with(path, || types.hir.find_value(path)) {
            Some(def) => types.intern(TyKind::FnDef(def, types.list(args))),
            None => {
                self.fail(self.span, format!("the runtime has no `{path}`"));
                Ty::ERROR
            }
        }
    }

    /// The layouts of a callable's parameters, and of its result.
    pub fn signature(&mut self, callable: Ty) -> (Vec<LayoutRef>, LayoutRef) {
        let mut params = self.layouts_of(self.types.signature_of(callable).unwrap_or(&[]));
        let result = params.pop().unwrap_or_else(|| self.layout(Ty::ERROR));
        (params, result)
    }

    pub fn symbol(&mut self, item: Item) -> SymbolId {
        if let Some(&symbol) = self.symbols.get(&item) {
            return symbol;
        }
        let symbol = self.declare(item);
        self.symbols.insert(item, symbol);
        let first_use =
            if let Item::Function(def, args) = item { self.note_use(def, args, self.span) } else { self.current_use };
        if let Some(index) = first_use {
            self.first_uses.insert(symbol, index);
        }
        self.items.grow(self.module.symbols.len(), None);
        if !matches!(item, Item::Function(def, _) if !self.types.hir.has_body(def)) {
            self.items[symbol] = Some(item);
        }
        symbol
    }

    fn declare(&mut self, item: Item) -> SymbolId {
        let (types, hir) = (self.types, &self.types.hir);
        let (name, info, span) = match item {
            Item::Function(def, args) => return self.declare_function(def, args),
            Item::Static(def) => return self.module.declare_data(hir.path_text(def)),
            Item::Closure(ty) => {
                let TyKind::Closure(owner, closure, _) = types.kind(ty) else { unreachable!("not a closure") };
                let ((params, result), has_environment) = (self.signature(ty), self.layout(ty).size > 0);
                let info =
                    FunctionInfo { inlining: Inlining::Hinted, ..function_info(has_environment, &params, result) };
                (format!("{}::{{closure}}", hir.path_text(owner)), info, types.body(owner).closures[closure].span)
            }
            Item::DropGlue(ty) => {
                let pointer = if self.layout(ty).is_sized { &[Type::PTR][..] } else { &[Type::PTR, Type::PTR] };
                (self.instance_name("drop".to_string(), &[ty]), Signature::new(pointer, &[]).into(), Span::NONE)
            }
            Item::Shim { function, self_by_pointer } => {
                let (params, result) = self.signature(function);
                let info = function_info(self_by_pointer, &params[usize::from(self_by_pointer)..], result);
                match types.kind(function) {
                    TyKind::FnDef(def, _) => {
                        (format!("{}::{{shim}}", hir.path_text(def)), info, hir.definition(def).span)
                    }
                    _ => ("{shim}".to_string(), info, self.span),
                }
            }
        };
        self.module.declare_function(name, info, span.into())
    }

    fn declare_function(&mut self, def: DefId, args: List) -> SymbolId {
        let types = self.types;
        let definition = types.hir.definition(def);
        let (attributes, loc) = (definition.attributes, Loc::from(definition.span));
        let (params, result) = self.signature(types.intern(TyKind::FnDef(def, args)));
        let mut info = function_info(false, &params, result);
        if attributes.track_caller {
            info.signature.params.push(Type::PTR);
        }
        info.cold = attributes.cold;
        info.inlining = match attributes.inline {
            Inline::Unstated => Inlining::Automatic,
            Inline::Hint => Inlining::Hinted,
            Inline::Always => Inlining::Always,
            Inline::Never => Inlining::Never,
        };
        let has_body = types.hir.has_body(def);
        if has_body && !attributes.no_mangle {
            let name = self.instance_name(types.hir.path_text(def), args);
            return self.module.declare_function(name, info, loc);
        }
        let name = types.name_of(def);
        let symbol = self.module.link_symbol(name, SymbolKind::Function(info.clone()), loc);
        let linked = &mut self.module.symbols[symbol];
        if !matches!(&linked.kind, SymbolKind::Function(earlier) if earlier.signature == info.signature) {
            let position = if has_body && linked.loc != Loc::default() { linked.loc.0 } else { loc.0 };
            let message = match linked.loc.0 {
                0 => {
                    format!("helper `{name}` has signature {:?} -> {:?}", info.signature.params, info.signature.results)
                }
                _ => format!("`{name}` is declared elsewhere with another signature"),
            };
            self.fail(Span { start: position, end: position }, message);
            return self.module.declare_function(name.to_string(), info, loc);
        }
        if has_body {
            (linked.kind, linked.loc) = (SymbolKind::Function(info), loc);
        }
        symbol
    }

    pub fn instance_name(&mut self, mut name: String, args: &[Ty]) -> String {
        if !args.is_empty() && self.extent(args).parts <= MAX_NAMED_PARTS {
            let names: Vec<String> = args.iter().map(|&arg| self.types.display(arg)).collect();
            name.extend(["<", &names.join(", "), ">"]);
        }
        name
    }

    /// Refuses types that have grown without bound.
    pub fn admits(&mut self, types: &[Ty]) -> bool {
        let extent = self.extent(types);
        let is_bounded = extent.depth <= MAX_TYPE_DEPTH && extent.parts <= MAX_TYPE_PARTS;
        if !is_bounded {
            self.fail(self.span, "instantiating this generic code needs ever larger types");
        }
        is_bounded
    }

    /// Whether a type is small enough to spell out for a debugger.
    pub fn is_modest(&mut self, ty: Ty) -> bool {
        let extent = self.extent(&[ty]);
        extent.depth <= 12 && extent.parts <= 64
    }

    fn extent(&mut self, types: &[Ty]) -> Extent {
        let mut total = Extent::default();
        for &ty in types {
            self.extents.grow(ty.index() + 1, Extent::default());
            if self.extents[ty.index()].depth == 0 {
                let inner = self.extent(self.types.kind(ty).parts().as_slice());
                self.extents[ty.index()] = Extent { depth: inner.depth + 1, parts: inner.parts.saturating_add(1) };
            }
            let own = self.extents[ty.index()];
            total = Extent { depth: total.depth.max(own.depth), parts: total.parts.saturating_add(own.parts) };
        }
        total
    }
}

fn function_info(has_environment: bool, params: &[LayoutRef], result: LayoutRef) -> FunctionInfo {
    let mut types = vec![Type::PTR; usize::from(result.in_memory()) + usize::from(has_environment)];
    for param in params {
        match &param.pieces {
            Some(pieces) => types.extend(pieces.iter().map(|piece| piece.ty)),
            None => types.push(Type::PTR),
        }
    }
    let signature = Signature { params: types, results: result.scalar_pieces().iter().map(|piece| piece.ty).collect() };
    FunctionInfo { never_returns: !result.is_inhabited, ..signature.into() }
}
