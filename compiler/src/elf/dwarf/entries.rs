//! Encodes the tree of entries in `.debug_info`, and makes up an abbreviation for each new form of entry.

use super::VERSION;
use crate::elf::file::Writer;
use crate::ir::SymbolId;
use crate::ir::debug::TypeRef;
use crate::support::{Map, Set};
use crate::target::DataLayout;

#[derive(Clone, Copy)]
pub enum Tag {
    Array = 0x01,
    Enumeration = 0x04,
    Parameter = 0x05,
    Block = 0x0b,
    Member = 0x0d,
    Pointer = 0x0f,
    Unit = 0x11,
    Structure = 0x13,
    FunctionType = 0x15,
    Alias = 0x16,
    Variant = 0x19,
    Inheritance = 0x1c,
    InlinedCall = 0x1d,
    Set = 0x20,
    Subrange = 0x21,
    Scalar = 0x24,
    Enumerator = 0x28,
    Function = 0x2e,
    VariantPart = 0x33,
    Variable = 0x34,
    Namespace = 0x39,
}

#[derive(Clone, Copy)]
pub enum Attribute {
    Location = 0x02,
    Name = 0x03,
    Size = 0x0b,
    BitSize = 0x0d,
    Lines = 0x10,
    LowAddress = 0x11,
    HighAddress = 0x12,
    Language = 0x13,
    Discriminant = 0x15,
    DiscriminantValue = 0x16,
    Constant = 0x1c,
    Inline = 0x20,
    LowerBound = 0x22,
    Producer = 0x25,
    UpperBound = 0x2f,
    Origin = 0x31,
    Artificial = 0x34,
    Offset = 0x38,
    File = 0x3a,
    Line = 0x3b,
    Encoding = 0x3e,
    External = 0x3f,
    FrameBase = 0x40,
    Type = 0x49,
    DataLocation = 0x50,
    Ranges = 0x55,
    CallFile = 0x58,
    CallLine = 0x59,
    Main = 0x6a,
    BitOffset = 0x6b,
}

pub enum Value<'a> {
    /// Leaves the attribute out, as an empty text does.
    Absent,
    Flag(bool),
    Address(u64),
    Unsigned(u64),
    Signed(i64),
    Text(&'a str),
    SectionOffset(usize),
    Expression(&'a Writer),
    Reference(Label),
}

/// An entry that others refer to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Type(TypeRef),
    /// The entry that a type needs beside its own.
    PartOf(TypeRef),
    /// What the inlined copies of a function have in common.
    Origin(SymbolId),
}

impl From<Option<TypeRef>> for Value<'_> {
    fn from(ty: Option<TypeRef>) -> Self {
        ty.map_or(Value::Absent, |ty| Value::Reference(Label::Type(ty)))
    }
}

impl Value<'_> {
    fn form(&self) -> Option<u8> {
        Some(match self {
            Value::Absent | Value::Flag(false) | Value::Text("") => return None,
            Value::Address(_) => 0x01,
            Value::Text(_) => 0x08,
            Value::Signed(_) => 0x0d,
            Value::Unsigned(_) => 0x0f,
            Value::Reference(_) => 0x13,
            Value::SectionOffset(_) => 0x17,
            Value::Expression(_) => 0x18,
            Value::Flag(true) => 0x19,
        })
    }
}

pub struct Entries {
    unit: Writer,
    /// Tags, attributes and forms are all below 128, so each takes one byte.
    abbreviations: Set<Vec<u8>>,
    labels: Map<Label, usize>,
    references: Vec<(usize, Label)>,
}

impl Entries {
    pub fn new(order: DataLayout) -> Entries {
        let mut unit = Writer::new(order);
        // The length comes later. Then where the abbreviations are, and the size of an address.
        unit.fields(&[(4, 0), (2, VERSION), (4, 0), (1, 8)]);
        Entries { unit, abbreviations: Set::new(), labels: Map::new(), references: Vec::new() }
    }

    pub fn new_expression(&self) -> Writer {
        Writer::new(self.unit.order)
    }

    /// Names the next entry.
    pub fn bind(&mut self, label: Label) {
        self.labels.insert(label, self.unit.bytes.len());
    }

    /// The functions whose origin some entry refers to.
    pub fn origins(&self) -> Set<SymbolId> {
        let mut origins = Set::new();
        for &(_, label) in &self.references {
            if let Label::Origin(function) = label {
                origins.insert(function);
            }
        }
        origins
    }

    pub fn leaf(&mut self, tag: Tag, attributes: &[(Attribute, Value)]) {
        self.entry(tag, false, attributes);
    }

    /// The entries up to the matching `close` are its children.
    pub fn open(&mut self, tag: Tag, attributes: &[(Attribute, Value)]) {
        self.entry(tag, true, attributes);
    }

    pub fn close(&mut self) {
        self.unit.bytes.push(0);
    }

    fn entry(&mut self, tag: Tag, has_children: bool, attributes: &[(Attribute, Value)]) {
        let mut abbreviation = vec![tag as u8, has_children.into()];
        for (attribute, value) in attributes {
            if let Some(form) = value.form() {
                abbreviation.extend([*attribute as u8, form]);
            }
        }
        self.unit.varying(self.abbreviations.intern(abbreviation) as i128 + 1);
        for (_, value) in attributes {
            match *value {
                Value::Absent | Value::Flag(_) | Value::Text("") => {}
                Value::Address(address) => self.unit.fields(&[(8, address)]),
                Value::Unsigned(number) => self.unit.varying(number.into()),
                Value::Signed(number) => self.unit.varying(number.into()),
                Value::Text(text) => drop(self.unit.string(text)),
                Value::SectionOffset(offset) => self.unit.fields(&[(4, offset as u64)]),
                Value::Expression(expression) => self.unit.expression(expression),
                Value::Reference(label) => {
                    self.references.push((self.unit.bytes.len(), label));
                    self.unit.fields(&[(4, 0)]);
                }
            }
        }
    }

    /// The abbreviations, and the entries.
    pub fn finish(self) -> (Vec<u8>, Vec<u8>) {
        let Writer { mut bytes, order } = self.unit;
        let length = bytes.len() as u64 - 4;
        order.write(&mut bytes[..4], length);
        for (offset, label) in self.references {
            let target = self.labels.get(&label).expect("every label is bound");
            order.write(&mut bytes[offset..offset + 4], *target as u64);
        }
        let mut table = Writer::new(order);
        for (index, abbreviation) in self.abbreviations.iter().enumerate() {
            table.varying(index as i128 + 1);
            table.bytes.extend_from_slice(abbreviation);
            table.bytes.extend([0, 0]);
        }
        table.bytes.push(0);
        (table.bytes, bytes)
    }
}
