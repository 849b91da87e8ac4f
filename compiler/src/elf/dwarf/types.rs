//! The entries for types.

use super::entries::Value::{Expression, Flag, Reference, Signed, Text, Unsigned};
use super::entries::{Attribute, Label, Tag, Value};
use super::{Unit, operation};
use crate::ir::debug::{LastIndex, Member, Shape, SourceType, TypeRef};

fn of_type(ty: TypeRef) -> (Attribute, Value<'static>) {
    (Attribute::Type, Some(ty).into())
}

impl Unit<'_> {
    pub(super) fn types(&mut self) {
        for (id, ty) in self.module.debug.types.iter() {
            self.entries.bind(Label::Type(id));
            // Debuggers ignore the name of a pointer or an array, but not that of an alias.
            if !ty.name.is_empty() && matches!(ty.shape, Shape::Pointer(_) | Shape::Array { .. }) {
                let aliased = (Attribute::Type, Reference(Label::PartOf(id)));
                self.entries.leaf(Tag::Alias, &[(Attribute::Name, Text(&ty.name)), aliased]);
                self.entries.bind(Label::PartOf(id));
            }
            self.shape(id, ty);
        }
    }

    fn shape(&mut self, id: TypeRef, ty: &SourceType) {
        let (name, size) = ((Attribute::Name, Text(&ty.name)), (Attribute::Size, Unsigned(ty.size)));
        let bounds = |first, last| ((Attribute::LowerBound, Signed(first)), (Attribute::UpperBound, Signed(last)));
        let entries = &mut self.entries;
        match ty.shape {
            Shape::Opaque => entries.leaf(Tag::Structure, &[name, size]),
            Shape::Scalar(encoding) => {
                entries.leaf(Tag::Scalar, &[name, size, (Attribute::Encoding, Unsigned(encoding as u64))]);
            }
            Shape::Enumeration(ref values) => {
                entries.open(Tag::Enumeration, &[name, size]);
                for &(name, value) in values {
                    entries
                        .leaf(Tag::Enumerator, &[(Attribute::Name, Text(name)), (Attribute::Constant, Signed(value))]);
                }
                entries.close();
            }
            Shape::Range(whole, first, last) => {
                let (first, last) = bounds(first, last);
                entries.leaf(Tag::Subrange, &[name, of_type(whole), first, last]);
            }
            Shape::Set(range) => entries.leaf(Tag::Set, &[name, size, of_type(range)]),
            Shape::Pointer(target) => entries.leaf(Tag::Pointer, &[size, (Attribute::Type, target.into())]),
            Shape::CodePointer => {
                entries.leaf(Tag::Pointer, &[size, (Attribute::Type, Reference(Label::PartOf(id)))]);
                entries.bind(Label::PartOf(id));
                entries.leaf(Tag::FunctionType, &[]);
            }
            Shape::Array { element, first, last } => {
                let (first, last) = bounds(first, last);
                entries.open(Tag::Array, &[of_type(element)]);
                entries.leaf(Tag::Subrange, &[first, last]);
                entries.close();
            }
            Shape::Sequence { element, last } => self.sequence(&ty.name, element, last),
            Shape::Record { parent, ref members } => {
                entries.open(Tag::Structure, &[name, size]);
                if let Some(parent) = parent {
                    entries.leaf(Tag::Inheritance, &[of_type(parent), (Attribute::Offset, Unsigned(0))]);
                }
                members.iter().for_each(|member| self.member(member));
                self.entries.close();
            }
            Shape::Choice { ref tag, ref cases } => {
                entries.open(Tag::Structure, &[name, size]);
                self.variant_part(id, tag.as_ref(), cases);
                self.entries.close();
            }
        }
    }

    fn member(&mut self, member: &Member) {
        let (name, ty) = ((Attribute::Name, Text(&member.name)), of_type(member.ty));
        match member.bits {
            None => {
                let is_hidden = (Attribute::Artificial, Flag(member.name.is_empty()));
                self.entries.leaf(Tag::Member, &[name, ty, (Attribute::Offset, Unsigned(member.offset)), is_hidden]);
            }
            Some((first, width)) => {
                let offset = (Attribute::BitOffset, Unsigned(8 * member.offset + u64::from(first)));
                self.entries.leaf(Tag::Member, &[name, ty, offset, (Attribute::BitSize, Unsigned(width.into()))]);
            }
        }
    }

    fn variant_part(&mut self, id: TypeRef, tag: Option<&Member>, cases: &[(Option<u64>, Member)]) {
        let discriminant = tag.map_or(Value::Absent, |_| Reference(Label::PartOf(id)));
        self.entries.open(Tag::VariantPart, &[(Attribute::Discriminant, discriminant)]);
        if let Some(tag) = tag {
            self.entries.bind(Label::PartOf(id));
            self.member(tag);
        }
        for (number, member) in cases {
            self.entries.open(Tag::Variant, &[(Attribute::DiscriminantValue, number.map_or(Value::Absent, Unsigned))]);
            self.member(member);
            self.entries.close();
        }
        self.entries.close();
    }

    fn sequence(&mut self, name: &str, element: TypeRef, last: LastIndex) {
        use operation::{BRANCH, DUPLICATE, LOAD, OBJECT_ADDRESS, SKIP};
        let (mut data, mut bound) = (self.entries.new_expression(), self.entries.new_expression());
        data.bytes.extend([OBJECT_ADDRESS, LOAD]);
        match last {
            LastIndex::AfterAddress => {
                bound.bytes.push(OBJECT_ADDRESS);
                bound.add(8);
            }
            LastIndex::BeforeElements => {
                // Nil becomes -1, and skips the load. An addition takes three bytes, and so does a skip.
                bound.bytes.extend([OBJECT_ADDRESS, LOAD, DUPLICATE]);
                bound.fields(&[(1, BRANCH.into()), (2, 6)]);
                bound.add(-1);
                bound.fields(&[(1, SKIP.into()), (2, 4)]);
                bound.add(-8);
            }
        }
        bound.bytes.push(LOAD);
        let attributes =
            [(Attribute::Name, Text(name)), of_type(element), (Attribute::DataLocation, Expression(&data))];
        self.entries.open(Tag::Array, &attributes);
        self.entries
            .leaf(Tag::Subrange, &[(Attribute::LowerBound, Signed(0)), (Attribute::UpperBound, Expression(&bound))]);
        self.entries.close();
    }
}
