//! The built-in routines that depend on the layout of their arguments.

use super::*;

impl Lowerer<'_> {
    /// Yields the result, which the caller owns, if it is a scalar.
    pub(super) fn magic(&mut self, expr: ExprId, magic: Magic, arguments: &[ExprId]) -> Option<Value> {
        let program = self.program;
        let type_of = |index: usize| program.type_of(arguments[index]);
        match magic {
            Magic::Length if program.element(type_of(0)).is_some() => {
                return Some(self.elements(arguments[0], Usage::Read).1);
            }
            Magic::Length => return Some(self.view(arguments[0]).length),
            Magic::Capacity => return Some(self.capacity(arguments[0])),
            Magic::CopyString => return Some(self.make_string(expr)),
            Magic::CopyArray => {
                let (start, count) = self.start_and_count(arguments[1], arguments[2]);
                let (first, length) = self.elements(arguments[0], Usage::Read);
                return Some(self.copy_array(first, [length, start, count], program.type_of(expr)));
            }
            Magic::New => return Some(self.allocate(program.pointee(program.type_of(expr))?)),
            Magic::EnumValue => return Some(self.enum_value(arguments[0], arguments[1])),
            Magic::InstanceSize => {
                let vmt = self.class_of(arguments[0]);
                return Some(self.ir.load(Type::I64, vmt, 0));
            }
            Magic::SetLength => {
                let lengths: Vec<Value> = arguments[1..].iter().map(|&length| self.index(length)).collect();
                match program.string(type_of(0)) {
                    Some(_) => self.set_string_length(arguments[0], lengths[0]),
                    None => self.set_array_lengths(arguments[0], &lengths),
                }
            }
            Magic::InsertString => self.insert_string(arguments[0], arguments[1], arguments[2]),
            Magic::DeleteString => self.delete_string(arguments[0], arguments[1], arguments[2]),
            Magic::InsertArray => {
                let (position, elements) = (self.index(arguments[2]), self.elements(arguments[0], Usage::Read));
                let target = self.place(arguments[1], Usage::Write);
                self.insert_elements(target, elements, position, type_of(1));
            }
            Magic::DeleteArray => {
                let ((start, count), operations) =
                    (self.start_and_count(arguments[1], arguments[2]), self.element_operations(type_of(0)));
                self.update(arguments[0], "RtlDeleteArray", &[start, count, operations]);
            }
            Magic::Include => self.change_member(BinaryOperator::Add, arguments[0], arguments[1]),
            Magic::Exclude => self.change_member(BinaryOperator::Subtract, arguments[0], arguments[1]),
            Magic::Initialize | Magic::Finalize => self.manage(magic == Magic::Initialize, arguments),
            Magic::Dispose => {
                let block = self.scalar(arguments[0]);
                self.dispose(block, program.pointee(type_of(0)).unwrap_or(TypeId::UNTYPED));
            }
            Magic::AtomicMove | Magic::AtomicMoveLeaf => self.move_elements(arguments, magic == Magic::AtomicMove),
            Magic::AtomicFill => self.fill_elements(arguments),
            Magic::LayoutOf => {
                let layout = self.context.layout_of(type_of(0));
                return Some(self.pointer(layout));
            }
            Magic::EnumName => drop(self.enum_name(arguments[0])),
        }
        None
    }

    /// Evaluated in the order of a call's arguments.
    pub(super) fn start_and_count(&mut self, start: ExprId, count: ExprId) -> (Value, Value) {
        let (count, start) = self.operands(count, start);
        (start, count)
    }

    fn manage(&mut self, initializes: bool, arguments: &[ExprId]) {
        let ty = self.program.type_of(arguments[0]);
        let (first, count, ty) = match (self.program.kind(ty), arguments.get(1)) {
            (TypeKind::OpenArray { element, .. }, _) => {
                let (first, count) = self.elements(arguments[0], Usage::Write);
                (first, count, element)
            }
            (_, Some(&count)) => (self.place(arguments[0], Usage::Write), self.index(count), ty),
            _ => {
                let place = self.place(arguments[0], Usage::Write);
                return if initializes { self.initialize(place, ty) } else { self.finalize(place, ty) };
            }
        };
        let first = self.address_of(first);
        if initializes {
            self.initialize_many(first, count, ty);
        } else {
            self.for_each_value(glue::Action::Finalize, first, count, ty);
        }
    }

    /// System's `TEnumTable`.
    fn enum_table(&mut self, ty: TypeId) -> Value {
        let members = self.program.enum_members(ty);
        let mut image = self.context.image();
        image.integer(8, members.len() as i64);
        for (name, value) in members {
            image.integer(8, value as i64);
            image.pointer(self.context.short_string(self.program.text(name).as_bytes()));
        }
        let table = self.context.constant(image, 8);
        self.pointer(table)
    }

    pub(super) fn enum_name(&mut self, member: ExprId) -> Place {
        let (table, value) = (self.enum_table(self.program.type_of(member)), self.index(member));
        Place::at(self.system_value("RtlEnumName", &[table, value]))
    }

    fn enum_value(&mut self, target: ExprId, name: ExprId) -> Value {
        let ty = self.program.type_of(target);
        let (table, name, slot) = (self.enum_table(ty), self.address(name, Usage::Read), self.ir.slot(8, 8));
        let found = self.system_value("RtlEnumValue", &[table, name, slot]);
        let done = self.skip_unless(found);
        let value = self.ir.load(Type::I64, slot, 0);
        let (value, place) = (self.ir.resize(value, self.scalar_type(ty), false), self.place(target, Usage::Write));
        self.store(place, value);
        self.ir.continue_in(done);
        found
    }
}
