//! `--emit=declarations`: what each unit offers to others, one fact a line, for comparing with grep and diff.
//!
//! Types are described by what they are, so an alias reads the same as its original. A type's members include those
//! that it inherits, and a routine appears once for each number of arguments that it accepts.

use super::*;

struct Listing<'a, 's> {
    checker: &'a Checker<'s>,
    program: &'a Program,
    text: String,
    /// The structures whose members are being listed. A nested type may name one of them again.
    open: Vec<StructureId>,
    /// Inside a generic, where a type may be anything.
    is_generic: bool,
}

impl Checker<'_> {
    pub fn list_declarations(&self) -> String {
        let program = &self.program;
        let mut listing = Listing { checker: self, program, text: String::new(), open: Vec::new(), is_generic: false };
        for &unit in &program.initialization_order {
            let Unit { name, scope, .. } = program.units[unit];
            listing.scope(program.text(name), scope);
        }
        listing.text
    }
}

fn is_offered(visibility: Visibility) -> bool {
    visibility > Visibility::Private
}

impl Listing<'_, '_> {
    fn fact(&mut self, path: &str, fact: &str) {
        self.text.push_str(&format!("{path}{fact}\n"));
    }

    fn typed_fact(&mut self, path: &str, link: &str, ty: TypeId) {
        if !self.is_generic {
            self.fact(path, &format!("{link}{}", self.describe(ty)));
        }
    }

    fn scope(&mut self, owner: &str, scope: ScopeId) {
        let program = self.program;
        for (&key, symbol) in program.scopes[scope].symbols.iter() {
            let key = program.text(key);
            let name = if key.starts_with("operator ") { key } else { program.text(symbol.spelling) };
            let path = format!("{owner}.{name}");
            match symbol.meaning {
                Meaning::Routines(first) => self.routines(&path, first),
                Meaning::Unit(_) | Meaning::Namespace | Meaning::Label(_) => {}
                _ if !is_offered(symbol.visibility) => {}
                Meaning::Generic(generic) => {
                    if let Some((_, count)) = key.split_once('<') {
                        self.generic(&format!("{path}<{count}>"), generic);
                    }
                }
                meaning => self.declaration(&path, meaning),
            }
        }
    }

    fn generic(&mut self, path: &str, generic: u32) {
        let was_generic = std::mem::replace(&mut self.is_generic, true);
        let program = self.program;
        let symbols = program.scopes[self.checker.template_scope(generic)].symbols.iter();
        for (&key, symbol) in symbols {
            match symbol.meaning {
                Meaning::Routines(first) => self.routines(path, first),
                meaning if key == Key::None.name() => self.declaration(path, meaning),
                _ => {}
            }
        }
        self.is_generic = was_generic;
    }

    fn declaration(&mut self, path: &str, meaning: Meaning) {
        let program = self.program;
        self.fact(path, "");
        match meaning {
            Meaning::Expression(value) => match program.constant(value) {
                Some(Constant::Integer(number)) => self.fact(path, &format!(" = {}", *number as i64)),
                Some(_) => {}
                None => self.typed_fact(path, ": ", program.type_of(value)),
            },
            Meaning::Variable(variable) => self.typed_fact(path, ": ", program.variables[variable].ty),
            Meaning::Field(field) => self.typed_fact(path, ": ", program.fields[field].ty),
            Meaning::Property(property) => {
                self.typed_fact(path, ": ", program.properties[property].ty);
                if program.properties[property].write != Accessor::None {
                    self.fact(path, " can be set");
                }
            }
            Meaning::Type(ty) => match program.structure(ty) {
                Some(structure) => self.structure(path, structure),
                None => self.typed_fact(path, " is ", ty),
            },
            Meaning::Magic(_) => self.fact(path, " is built in"),
            _ => {}
        }
    }

    fn structure(&mut self, path: &str, structure: StructureId) {
        let program = self.program;
        let Structure { kind, ty, .. } = program.structures[structure];
        if kind == StructureKind::Record {
            self.fact(path, &format!(" has {} bytes", program.size(ty)));
        }
        if self.open.contains(&structure) {
            return;
        }
        self.open.push(structure);
        for ancestor in program.ancestors(structure) {
            self.typed_fact(path, " is ", program.structures[ancestor].ty);
            self.scope(path, program.structures[ancestor].members);
        }
        self.open.pop();
    }

    fn routines(&mut self, path: &str, first: RoutineId) {
        let program = self.program;
        for routine in program.overloads(first).filter(|&routine| is_offered(program.routines[routine].visibility)) {
            self.fact(path, "");
            if program.routines[routine].slot.is_some() {
                self.fact(path, " is virtual");
            }
            let Signature { parameters, result, .. } = program.signature(routine);
            let required = parameters.iter().take_while(|parameter| parameter.default.is_none()).count();
            for count in required..=parameters.len() {
                self.fact(path, &self.signature(&parameters[..count], *result));
            }
        }
    }

    fn signature(&self, parameters: &[Parameter], result: TypeId) -> String {
        let describe = |parameter: &Parameter| match parameter.mode {
            _ if self.is_generic => "_".to_string(),
            Passing::Var | Passing::Out => format!("var {}", self.describe(parameter.ty)),
            _ => self.describe(parameter.ty),
        };
        let list = parameters.iter().map(describe).collect::<Vec<_>>().join(", ");
        if self.is_generic || result == TypeId::VOID {
            return format!("({list})");
        }
        format!("({list}): {}", self.describe(result))
    }

    fn describe(&self, ty: TypeId) -> String {
        let program = self.program;
        let word = match program.kind(ty) {
            TypeKind::Ordinal(Ordinal { class: OrdinalClass::Integer, low, .. }) => {
                return format!("{}Int{}", if low < 0 { "" } else { "U" }, program.size(ty) * 8);
            }
            TypeKind::DynamicArray(element) => return format!("array of {}", self.describe(element)),
            TypeKind::OpenArray { element, .. } => return format!("open array of {}", self.describe(element)),
            TypeKind::Ordinal(Ordinal { class, .. }) => match class {
                OrdinalClass::Char => "Char",
                OrdinalClass::WideChar => "WideChar",
                OrdinalClass::Enum(_) => "enumeration",
                _ => "Boolean",
            },
            TypeKind::Real(RealKind::Single) => "Single",
            TypeKind::Real(RealKind::Double | RealKind::Extended) => "Double",
            TypeKind::Real(RealKind::Comp) => "Comp",
            TypeKind::Real(RealKind::Currency) => "Currency",
            TypeKind::Pointer(TypeId::CHAR) => "PChar",
            TypeKind::Pointer(TypeId::WIDE_CHAR) => "PWideChar",
            TypeKind::Pointer(_) => "pointer",
            TypeKind::String(StringKind::Short { .. } | StringKind::Open) => "ShortString",
            TypeKind::String(StringKind::Ansi { .. }) => "AnsiString",
            TypeKind::String(_) => "UnicodeString",
            TypeKind::Set { .. } => "set",
            TypeKind::Array { .. } => "array",
            TypeKind::Structure(structure) => match program.types[program.structures[structure].ty].name {
                Some(name) => program.text(name),
                None => "record",
            },
            TypeKind::ClassReference(_) => "class",
            TypeKind::Procedure(_, ProcedureKind::Method) => "method",
            TypeKind::Procedure(..) => "procedure",
            TypeKind::File(FileKind::Text) => "Text",
            TypeKind::File(_) => "file",
            TypeKind::Variant { .. } => "Variant",
            TypeKind::Error | TypeKind::Void | TypeKind::Untyped | TypeKind::Literal(_) => "untyped",
        };
        word.to_string()
    }
}
