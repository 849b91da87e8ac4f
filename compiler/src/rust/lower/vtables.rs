//! Tables of virtual methods: drop glue (or null), size, alignment, the methods, then each supertrait's table.

use super::Program;
use super::emitter::Emitter;
use super::instances::Item;
use crate::ir::{Access, Address, Data, Op, Relocation, SymbolId, Type, Value};
use crate::rust::hir::DefId;
use crate::rust::ty::{List, Ty, TyKind};

pub const DROP: usize = 0;
pub const SIZE: usize = 1;
pub const ALIGN: usize = 2;
const FIRST_METHOD: usize = 3;
const ENTRY_SIZE: usize = 8;

impl Program<'_, '_> {
    /// The table that makes `implementor` an `object`, a `dyn Trait`.
    pub fn vtable(&mut self, implementor: Ty, object: Ty) -> SymbolId {
        if let Some(&table) = self.vtables.get(&(implementor, object)) {
            return table;
        }
        let (types, layout) = (self.types, self.layout(implementor));
        let mut entries = vec![None; FIRST_METHOD];
        entries[DROP] = layout.needs_drop.then(|| self.symbol(Item::DropGlue(implementor)));
        for (method, args) in types.dyn_methods(object, implementor) {
            let function = types.intern(TyKind::FnDef(method, args));
            let takes_self = types.signature_of(function).is_some_and(|signature| signature[0] == implementor);
            entries.push(Some(match takes_self {
                true => self.symbol(Item::Shim { function, self_by_pointer: true }),
                false => self.function_address(function),
            }));
        }
        for bound in types.dyn_traits(object, implementor).iter().skip(1) {
            let parent = types.intern(TyKind::Dyn(bound.def, types.list(&bound.args[1..])));
            entries.push(Some(self.vtable(implementor, parent)));
        }
        let mut data = Data::constant(vec![0; entries.len() * ENTRY_SIZE], ENTRY_SIZE as u32);
        for (index, value) in [(SIZE, layout.size), (ALIGN, u64::from(layout.align))] {
            self.byte_order.write(&mut data.bytes[index * ENTRY_SIZE..][..ENTRY_SIZE], value);
        }
        for (index, entry) in entries.into_iter().enumerate() {
            data.relocations.extend(entry.map(|target| Relocation {
                offset: (index * ENTRY_SIZE) as u64,
                target,
                addend: 0,
            }));
        }
        let table = self.intern_data("vtable", data);
        self.vtables.insert((implementor, object), table);
        table
    }

    /// The entry for a method whose `Self`, the first of `args`, is a `dyn Trait`.
    pub fn method_entry(&self, method: DefId, args: List) -> Option<usize> {
        let methods = self.types.dyn_methods(args[0], args[0]);
        methods.iter().position(|&entry| entry == (method, args)).map(|position| FIRST_METHOD + position)
    }
}

impl Emitter<'_, '_, '_> {
    pub fn vtable_entry(&mut self, vtable: Value, index: usize) -> Value {
        let address = Address { base: vtable, offset: (index * ENTRY_SIZE) as i32 };
        self.builder.emit(Op::Load(Access::Invariant, address), Type::PTR)
    }

    /// Turns the vtable of one `dyn Trait` into that of the same trait or a supertrait.
    pub fn upcast(&mut self, vtable: Value, from: Ty, to: Ty) -> Value {
        let types = self.program.types;
        let wanted = types.dyn_traits(to, from).first().copied();
        match types.dyn_traits(from, from).iter().position(|&bound| Some(bound) == wanted) {
            None | Some(0) => vtable,
            Some(position) => {
                self.vtable_entry(vtable, FIRST_METHOD + types.dyn_methods(from, from).len() + position - 1)
            }
        }
    }
}
