//! The tables of a class or object type, in fpc's layout, and the small routines that they point to.

use super::virtuals::{Content, Reader, Slot};
use super::*;

pub(super) const FIRST_CLASS_METHOD: i64 = 96;
pub(super) const FIRST_OBJECT_METHOD: i64 = 24;
/// The size of System's `TVmtPrefix`, which ends with the parent's VMT.
const CLASS_PREFIX: i64 = 32;

/// System's `TInterfaceEntryType`.
const STANDARD_ENTRY: i64 = 0;
const FETCHED_ENTRY: i64 = 2;

impl Context<'_> {
    pub(super) fn vmt(&mut self, structure: StructureId) -> Pointer {
        let is_class = self.program.structures[structure].kind == StructureKind::Class;
        Pointer::from(self.symbol(Job::Vmt(structure))).plus(if is_class { CLASS_PREFIX } else { 0 })
    }

    pub(super) fn vmt_data(&mut self, symbol: SymbolId, id: StructureId) -> ir::Data {
        let program = self.program;
        let structure = &program.structures[id];
        let parent = structure.parent.filter(|&parent| program.structures[parent].vmt_offset.is_some());
        let parent = parent.map_or(Pointer::NIL, |parent| self.vmt(parent));
        let mut image = self.image();
        if structure.kind == StructureKind::Class {
            self.write_prefix(&mut image, id, parent);
        }
        image.integer(8, structure.instance_size as i64);
        image.integer(8, -(structure.instance_size as i64));
        image.pointer(if parent.symbol.is_some() { self.indirect(parent) } else { Pointer::NIL });
        if structure.kind == StructureKind::Class {
            self.write_class_fields(symbol, &mut image, id);
        }
        for (index, &method) in structure.virtuals.iter().enumerate() {
            let slot = Slot::new(program, id, index as u32);
            self.defer_entry(symbol, &mut image, Reader::Slot(slot), Content::Method(method));
        }
        image.pointer(Pointer::NIL);
        image.finish(ir::Storage::Constant, 8)
    }

    fn write_prefix(&mut self, image: &mut Image, class: StructureId, parent: Pointer) {
        let program = self.program;
        image.pointer(self.short_string(self.unit_name(program.structures[class].ty).as_bytes()));
        image.pointer(self.symbol(Job::Prepare(class)));
        let cleaned =
            program.ancestors(class).find(|&ancestor| !managed::own_managed_fields(program, ancestor).is_empty());
        image.pointer(cleaned.map_or(Pointer::NIL, |class| self.symbol(Job::Cleanup(class)).into()));
        image.pointer(parent);
    }

    /// From `vClassName` to `vMsgStrPtr`.
    fn write_class_fields(&mut self, symbol: SymbolId, image: &mut Image, class: StructureId) {
        let ty = self.program.structures[class].ty;
        image.pointer(self.short_string(self.nested_name(class).as_bytes()));
        image.pointer(self.message_table(class, false));
        image.pointer(self.published_methods(class));
        image.pointer(self.published_fields(class));
        let class_info = Reader::Job(Job::Routine(self.root_method("ClassInfo")));
        self.defer_entry(symbol, image, class_info, Content::TypeInfo(ty));
        self.defer_entry(symbol, image, Reader::Job(Job::TypeInfo(ty)), Content::InitTable(class));
        image.pointer(Pointer::NIL);
        image.pointer(self.interface_entries(class));
        image.pointer(self.message_table(class, true));
    }

    fn nested_name(&self, structure: StructureId) -> String {
        let structure = &self.program.structures[structure];
        match structure.outer {
            Some(outer) => format!("{}.{}", self.nested_name(outer), self.type_name(structure.ty)),
            None => self.type_name(structure.ty).to_string(),
        }
    }

    /// A table of `count` entries has its count first, in `count_size` bytes.
    fn table(&self, count: usize, count_size: u64, first_entry: u64) -> Image {
        let mut image = self.image();
        image.integer(count_size, count as i64);
        image.position = first_entry;
        image
    }

    fn finish_table(&mut self, image: Image, count: usize) -> Pointer {
        if count == 0 { Pointer::NIL } else { self.constant(image, 8) }
    }

    fn message_table(&mut self, class: StructureId, by_name: bool) -> Pointer {
        let program = self.program;
        let handlers: Vec<(RoutineId, &Constant)> = program.structures[class]
            .methods
            .iter()
            .filter_map(|&method| Some((method, program.constant(program.routines[method].message?)?)))
            .filter(|(_, message)| matches!(message, Constant::Text(_)) == by_name)
            .collect();
        let mut image = self.table(handlers.len(), 4, 8);
        for &(method, message) in &handlers {
            match message {
                Constant::Text(name) => image.pointer(self.short_string(name)),
                Constant::Integer(number) => {
                    image.integer(4, *number as i64);
                    image.integer(4, 0);
                }
                _ => image.pointer(Pointer::NIL),
            }
            image.pointer(self.routine_symbol(method));
        }
        self.finish_table(image, handlers.len())
    }

    fn published_methods(&mut self, class: StructureId) -> Pointer {
        let program = self.program;
        let is_published = |method: &&RoutineId| program.routines[**method].visibility == Visibility::Published;
        let methods: Vec<RoutineId> = program.structures[class].methods.iter().filter(is_published).copied().collect();
        let mut image = self.table(methods.len(), 4, 4);
        for &method in &methods {
            image.pointer(self.short_string(program.text(program.routines[method].name).as_bytes()));
            image.pointer(self.routine_symbol(method));
        }
        self.finish_table(image, methods.len())
    }

    fn published_fields(&mut self, class: StructureId) -> Pointer {
        let program = self.program;
        let fields: Vec<&Field> = program.structures[class]
            .fields
            .iter()
            .map(|&field| &program.fields[field])
            .filter(|field| field.visibility == Visibility::Published && program.is_class(field.ty))
            .collect();
        let classes: Set<StructureId> = fields.iter().filter_map(|field| program.structure(field.ty)).collect();
        let mut class_table = self.table(classes.len(), 2, 2);
        for &class in classes.iter() {
            let vmt = self.vmt(class);
            class_table.pointer(self.indirect(vmt));
        }
        let mut image = self.table(fields.len(), 2, 2);
        image.pointer(self.finish_table(class_table, classes.len()));
        for field in &fields {
            image.integer(8, field.offset as i64);
            let position = program.structure(field.ty).and_then(|class| classes.position(&class));
            image.integer(2, position.map_or(0, |position| position as i64 + 1));
            image.short_string(program.text(field.name).as_bytes());
        }
        self.finish_table(image, fields.len())
    }

    fn interface_entries(&mut self, class: StructureId) -> Pointer {
        let implementations = &self.program.structures[class].interfaces;
        let mut image = self.table(implementations.len(), 8, 8);
        for (index, implementation) in implementations.iter().enumerate() {
            let interface = &self.program.structures[implementation.interface];
            if interface.kind == (StructureKind::Interface { counted: true }) {
                let mut guid = self.image();
                write_guid(&mut guid, interface.guid.unwrap_or_default());
                let guid = self.constant(guid, 8);
                image.pointer(self.indirect(guid));
            } else {
                image.pointer(Pointer::NIL);
            }
            if implementation.delegate.is_some() {
                image.pointer(Pointer::NIL);
                image.pointer(self.symbol(Job::Delegate(class, index)));
            } else {
                image.pointer(self.symbol(Job::InterfaceTable(class, index)));
                image.integer(8, implementation.offset as i64);
            }
            let name = self.short_string(interface.guid_text.as_deref().unwrap_or_default());
            image.pointer(self.indirect(name));
            image.integer(4, if implementation.delegate.is_some() { FETCHED_ENTRY } else { STANDARD_ENTRY });
            image.integer(4, 0);
        }
        self.finish_table(image, implementations.len())
    }

    pub(super) fn interface_table_data(&mut self, symbol: SymbolId, class: StructureId, index: usize) -> ir::Data {
        let implementation = &self.program.structures[class].interfaces[index];
        let mut image = self.image();
        for (slot, &method) in implementation.methods.iter().enumerate() {
            let slot = Slot::new(self.program, implementation.interface, slot as u32);
            let thunk = Content::Job(Job::Thunk(method, implementation.offset));
            self.defer_entry(symbol, &mut image, Reader::Slot(slot), thunk);
        }
        image.finish(ir::Storage::Constant, 8)
    }
}

pub(super) fn write_guid(image: &mut Image, guid: Guid) {
    image.integer(4, i64::from(guid.first));
    image.integer(2, i64::from(guid.second));
    image.integer(2, i64::from(guid.third));
    image.bytes(&guid.rest);
}

impl Lowerer<'_> {
    pub(super) fn prepare_instance(mut self, class: StructureId) {
        let (program, instance) = (self.program, self.ir.param(0));
        self.ir.zero(instance, program.structures[class].instance_size, 8);
        let vmt = self.vmt(class);
        self.ir.store(instance, 0, vmt);
        let lineage: Vec<StructureId> = program.ancestors(class).collect();
        for &ancestor in lineage.iter().rev() {
            for (index, implementation) in program.structures[ancestor].interfaces.iter().enumerate() {
                if implementation.delegate.is_none() {
                    let table = self.symbol_address(Job::InterfaceTable(ancestor, index));
                    self.ir.store(instance, implementation.offset as i64, table);
                }
            }
        }
        for field in managed::managed_fields(program, class) {
            self.construct(Place::at(instance).plus(field.offset as i64), field.ty);
        }
        self.finish_with(&[]);
    }

    pub(super) fn clean_up_instance(mut self, class: StructureId) {
        let (program, instance) = (self.program, Place::at(self.ir.param(0)));
        for ancestor in program.ancestors(class) {
            for field in managed::own_managed_fields(program, ancestor) {
                self.finalize(instance.plus(field.offset as i64), field.ty);
            }
        }
        self.finish_with(&[]);
    }

    pub(super) fn thunk(mut self, method: RoutineId, offset: u64) {
        let program = self.program;
        let position = usize::from(abi::takes_result_address_first(program, method));
        let mut arguments = self.ir.function.params().to_vec();
        let mut receiver = self.ir.offset(arguments[position], -(offset as i64));
        if program.routines[method].kind == RoutineKind::ClassMethod {
            receiver = self.ir.load(Type::PTR, receiver, 0);
        }
        arguments[position] = receiver;
        let results = self.call_virtual(method, receiver, &arguments);
        self.finish_with(&results);
    }

    /// Yields the interface that a property implements, with a new reference.
    pub(super) fn fetch_delegate(mut self, class: StructureId, index: usize) {
        let (program, instance) = (self.program, self.ir.param(0));
        let implementation = &program.structures[class].interfaces[index];
        let property = &program.properties[implementation.delegate.expect("the interface is delegated")];
        let (value, is_owned) = match &property.read {
            Accessor::Field { offset, .. } => (self.ir.load(Type::PTR, instance, *offset as i64), false),
            Accessor::Routine(getter) => {
                let mut arguments = vec![instance];
                arguments.extend(property.index.map(|index| self.scalar(index)));
                (self.call_virtual(*getter, instance, &arguments)[0], true)
            }
            _ => unreachable!("a delegating property reads a field or calls a method"),
        };
        let interface = program.structures[implementation.interface].ty;
        let operand = if program.is_class(property.ty) {
            self.interface_of(value, property.ty, interface, program.structures[class].span)
        } else {
            expressions::Operand { value, is_owned }
        };
        if !operand.is_owned {
            self.retain_value(operand.value, interface);
        }
        self.finish_with(&[operand.value]);
    }
}
