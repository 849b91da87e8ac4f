//! Records, objects, classes, interfaces and helpers: their headings, member lists and fields.

use super::methods::Resolution;
use super::*;

/// A structure whose members are being read.
struct Builder {
    id: StructureId,
    kind: StructureKind,
    packing: Packing,
    /// Where the members of an enumeration in a field's type are declared.
    outer_scope: (ScopeId, Visibility),
    /// May have more than fields.
    is_advanced: bool,
    resolutions: Vec<Resolution>,
}

impl Checker<'_> {
    pub fn at_structure(&mut self) -> bool {
        match self.token.key {
            Key::Record | Key::Object | Key::Interface | Key::DispInterface => true,
            Key::Class => self.peek(1).key != Key::Of,
            Key::Packed | Key::Bitpacked => matches!(self.peek(1).key, Key::Record | Key::Object | Key::Class),
            Key::Type => self.peek(1).key == Key::Helper,
            _ => false,
        }
    }

    pub fn at_visibility(&mut self) -> bool {
        matches!(self.token.key, Key::Private | Key::Protected | Key::Public | Key::Published | Key::Strict)
            && !matches!(self.peek(1).key, Key::Colon | Key::Comma | Key::Equal)
    }

    /// Declares the type as `name` before reading its members, so that they can refer to it.
    pub fn structure_type(&mut self, name: Option<Ident>) -> Parsed<TypeId> {
        let start = self.token.span;
        let packed = self.packed();
        let keyword = self.token.key;
        self.advance();
        let is_helper = self.at(Key::Helper) && matches!(self.peek(1).key, Key::For | Key::OpenParen);
        let kind = match keyword {
            _ if is_helper => StructureKind::Helper { extended: TypeId::ERROR },
            Key::Record => StructureKind::Record,
            Key::Object => StructureKind::Object,
            Key::Class => StructureKind::Class,
            Key::Interface => StructureKind::Interface { counted: !self.has(Flag::CorbaInterfaces) },
            _ => StructureKind::Interface { counted: true },
        };
        if kind != StructureKind::Record && (name.is_none() || !self.cx.bodies.is_empty()) {
            return Err(self.error(start, "this kind of type must have a name, and cannot be local"));
        }
        if keyword == Key::Interface && !self.has(Flag::Classes) {
            self.report(start, "interfaces need mode objfpc or delphi");
        }
        let is_forward = matches!(keyword, Key::Class | Key::Interface | Key::DispInterface) && self.at(Key::Semicolon);
        let id = self.begin_structure(kind, name, is_forward, start);
        let ty = self.program.structures[id].ty;
        if keyword == Key::DispInterface {
            self.dispatch_interfaces.insert(id, 0);
        }
        if is_forward {
            self.units[self.cx.unit].forward_types.push(id);
            return Ok(ty);
        }
        let rule = match packed {
            Some(FieldRule::Bits) if kind != StructureKind::Record => FieldRule::AtMost(1),
            _ => packed.unwrap_or(self.switches.pack_records),
        };
        let packing = Packing::new(rule, self.switches.field_alignment);
        (self.program.structures[id].packing, self.program.structures[id].is_packed) = (packing, packed.is_some());
        let is_advanced = kind != StructureKind::Record || self.has(Flag::AdvancedRecords);
        let outer_scope = (self.cx.place.scope, self.cx.place.visibility);
        let mut builder = Builder { id, kind, packing, outer_scope, is_advanced, resolutions: Vec::new() };
        let has_members =
            if is_helper { self.helper_heading(id, keyword)? } else { self.structure_heading(&mut builder)? };
        builder.kind = self.program.structures[id].kind;
        if has_members {
            self.scoped(|this| this.member_list(&mut builder, name.is_some()))?;
            self.expect(Key::End)?;
        }
        self.finish_structure(builder);
        Ok(ty)
    }

    /// Reads `packed` or `bitpacked`. Without either, a type is packed like the one that it is declared in.
    fn packed(&mut self) -> Option<FieldRule> {
        let is_bitpacked = self.at(Key::Bitpacked) || self.has(Flag::Bitpacking);
        if self.eat(Key::Packed) || self.eat(Key::Bitpacked) {
            return Some(if is_bitpacked { FieldRule::Bits } else { FieldRule::AtMost(1) });
        }
        let outer = &self.program.structures[self.cx.place.structure?];
        (outer.is_packed && outer.state == Completion::Open).then_some(outer.packing.rule)
    }

    /// `T = type TClass` declares a class of its own.
    pub fn bare_descendant(&mut self, name: Ident, parent: TypeId) {
        let id = self.begin_structure(StructureKind::Class, Some(name), false, name.span);
        self.inherit(id, parent, name.span);
        if let Some(parent) = self.program.structures[id].parent {
            self.program.structures[id].packing = self.program.structures[parent].packing;
        }
        self.program.structures[id].state = Completion::Complete;
    }

    fn begin_structure(
        &mut self,
        kind: StructureKind,
        name: Option<Ident>,
        is_forward: bool,
        start: Span,
    ) -> StructureId {
        let state = if is_forward { Completion::Forward } else { Completion::Open };
        let has_type_info = self.has(Flag::TypeInfo);
        if let Some(Meaning::Type(ty)) =
            name.and_then(|name| self.symbol(self.cx.place.scope, name.name)).map(|old| old.meaning)
            && let Some(id) = self.program.structure(ty)
            && let old = &mut self.program.structures[id]
            && old.state == Completion::Forward
            && old.kind == kind
            && !is_forward
        {
            old.state = state;
            old.has_type_info |= has_type_info;
            return id;
        }
        let id = self.program.structures.next_id();
        let is_pointer = matches!(kind, StructureKind::Class | StructureKind::Interface { .. });
        let ty = self.add_type(TypeKind::Structure(id), if is_pointer { POINTER_SIZE } else { 0 });
        self.program.types[ty].managed = kind == StructureKind::Interface { counted: true };
        self.program.types[ty].name = name.map(|name| name.spelling);
        let members = self.add_scope();
        self.program.structures.push(Structure {
            kind,
            ty,
            span: name.map_or(start, |name| name.span),
            parent: None,
            outer: self.cx.place.structure,
            members,
            fields: Vec::new(),
            methods: Vec::new(),
            properties: Vec::new(),
            interfaces: Vec::new(),
            virtuals: Vec::new(),
            instance_size: 0,
            packing: Packing::new(FieldRule::Natural, 1),
            vmt_offset: None,
            guid: None,
            guid_text: None,
            management: [None; 4],
            default_property: None,
            state,
            is_abstract: false,
            is_sealed: false,
            is_packed: false,
            has_type_info,
        });
        if let Some(name) = name {
            self.declare(name, Meaning::Type(ty));
        }
        id
    }

    /// heading = { "abstract" | "sealed" } [ "(" type { "," type } ")" ] [ "[" guid "]" ]
    /// Says whether a member list follows.
    fn structure_heading(&mut self, builder: &mut Builder) -> Parsed<bool> {
        let (id, kind) = (builder.id, builder.kind);
        if kind == StructureKind::Record {
            return Ok(true);
        }
        while matches!(self.token.key, Key::Abstract | Key::Sealed)
            && !matches!(self.peek(1).key, Key::Colon | Key::Comma)
        {
            let structure = &mut self.program.structures[id];
            structure.is_abstract |= self.token.key == Key::Abstract;
            structure.is_sealed |= self.token.key == Key::Sealed;
            if (structure.is_abstract && structure.is_sealed) || matches!(kind, StructureKind::Interface { .. }) {
                self.report(self.token.span, format!("this type cannot be {}", self.token.key.text()));
            }
            self.advance();
        }
        let mut bases = Vec::new();
        if self.eat(Key::OpenParen) {
            bases = self.list(|this| Ok((this.token.span, this.type_reference()?)))?;
            self.expect(Key::CloseParen)?;
        }
        let has_members = bases.is_empty() || !self.at(Key::Semicolon);
        if bases.first().is_some_and(|base| kind != StructureKind::Class || !self.program.is_interface(base.1)) {
            let (span, parent) = bases.remove(0);
            self.inherit(id, parent, span);
        }
        self.inherit_by_default(id);
        for (span, interface) in bases {
            self.add_interface(id, interface, span);
        }
        if let Some(parent) = self.program.structures[id].parent {
            let Structure { packing, instance_size, .. } = self.program.structures[parent];
            builder.packing.inherit(packing, instance_size);
        } else if kind == StructureKind::Class {
            self.program.structures[id].vmt_offset = Some(builder.packing.place_vmt(POINTER_SIZE));
        }
        if matches!(kind, StructureKind::Interface { .. }) && self.eat(Key::OpenBracket) {
            self.interface_guid(id)?;
        }
        Ok(has_members)
    }

    fn inherit_by_default(&mut self, id: StructureId) {
        let Structure { kind, ty, parent: None, span, .. } = self.program.structures[id] else { return };
        let root = match kind {
            StructureKind::Class => self.system_type("tobject"),
            _ if self.is_dispatch_interface(Some(id)) => self.system_type("idispatch"),
            StructureKind::Interface { counted: true } => self.system_type("iunknown"),
            _ => return,
        };
        if root != ty {
            self.inherit(id, root, span);
        }
    }

    fn inherit(&mut self, id: StructureId, parent_type: TypeId, span: Span) {
        if self.is_error(parent_type) {
            self.orphans.insert(id);
            return;
        }
        let kind = self.program.structures[id].kind;
        let parent = self.program.structure(parent_type).map(|parent| (parent, &self.program.structures[parent]));
        let problem = match parent {
            Some((_, parent)) if std::mem::discriminant(&parent.kind) != std::mem::discriminant(&kind) => {
                "is another kind of type"
            }
            // A nested class may descend from the class around it.
            Some((parent, Structure { state, .. })) if *state == Completion::Forward || parent == id => {
                "is not defined yet"
            }
            Some((_, parent)) if parent.is_sealed => "is sealed",
            Some((parent, _)) if self.is_dispatch_interface(Some(parent)) => "is a dispatch interface",
            Some((parent, _)) => return self.copy_inherited(id, parent),
            None => "is not a class, object or interface",
        };
        self.report(span, format!("cannot inherit from `{}`, which {problem}", self.type_name(parent_type)));
        self.orphans.insert(id);
    }

    fn copy_inherited(&mut self, id: StructureId, parent_id: StructureId) {
        let parent = &self.program.structures[parent_id];
        let Structure { kind, instance_size, vmt_offset, default_property, has_type_info, .. } = *parent;
        let (virtuals, Type { managed, relocatable, bulk, .. }) =
            (parent.virtuals.clone(), self.program.types[parent.ty].clone());
        let child = &mut self.program.structures[id];
        (child.parent, child.virtuals, child.default_property) = (Some(parent_id), virtuals, default_property);
        (child.instance_size, child.vmt_offset) = (instance_size, vmt_offset);
        child.has_type_info |= has_type_info;
        if matches!(kind, StructureKind::Interface { .. }) {
            child.kind = kind;
        }
        self.program.types[child.ty].managed = managed;
        self.program.types[child.ty].relocatable = relocatable;
        let (ty, span) = (child.ty, child.span);
        self.add_bulk(ty, bulk, span);
    }

    fn add_interface(&mut self, id: StructureId, ty: TypeId, span: Span) {
        let class = &self.program.structures[id];
        let problem = match self.program.structure(ty) {
            _ if self.is_error(ty) => return,
            _ if class.kind != StructureKind::Class => "cannot be a second parent",
            Some(interface) if self.program.structures[interface].state == Completion::Forward => "is not defined yet",
            interface if self.is_dispatch_interface(interface) => "is a dispatch interface",
            Some(interface) if class.interfaces.iter().any(|other| other.interface == interface) => "is listed twice",
            Some(interface) if self.program.is_interface(ty) => {
                let implementation = Implementation { interface, offset: 0, methods: Vec::new(), delegate: None };
                return self.program.structures[id].interfaces.push(implementation);
            }
            _ => "is not an interface",
        };
        self.report(span, format!("`{}` {problem}", self.type_name(ty)));
    }

    fn interface_guid(&mut self, id: StructureId) -> Parsed<()> {
        let start = self.token.span;
        let text = self.constant_text()?;
        let structure = &mut self.program.structures[id];
        structure.guid = initializers::parse_guid(&text);
        structure.guid_text = Some(text);
        if structure.guid.is_none() && structure.kind == (StructureKind::Interface { counted: true }) {
            self.report(start, "this is not a valid GUID");
        }
        self.expect(Key::CloseBracket)
    }

    /// helper = ( "class" | "record" | "type" ) "helper" [ "(" type ")" ] "for" type
    fn helper_heading(&mut self, id: StructureId, keyword: Key) -> Parsed<bool> {
        self.advance();
        if self.eat(Key::OpenParen) {
            let (span, parent) = (self.token.span, self.type_reference()?);
            if keyword == Key::Record && self.is_delphi() {
                self.report(span, "a record helper cannot have a parent in mode delphi");
            }
            self.inherit(id, parent, span);
            self.expect(Key::CloseParen)?;
        }
        self.expect(Key::For)?;
        let (span, extended) = (self.token.span, self.type_reference()?);
        let is_allowed = match (keyword, self.program.structure_kind(extended)) {
            (_, Some(StructureKind::Helper { .. } | StructureKind::Object)) => false,
            (Key::Class, kind) => kind == Some(StructureKind::Class),
            (Key::Record, Some(kind)) => kind == StructureKind::Record && self.has(Flag::AdvancedRecords),
            (Key::Record, None) if !self.is_delphi() => false,
            _ => !matches!(self.kind(extended), TypeKind::Procedure(..) | TypeKind::File(_) | TypeKind::Untyped),
        };
        let is_forward =
            self.program.structure(extended).is_some_and(|it| self.program.structures[it].state == Completion::Forward);
        let is_generic =
            self.cx.place.scope != self.program.units[self.cx.unit].scope && self.cx.place.structure.is_none();
        if (!is_allowed || is_forward || is_generic) && !self.is_error(extended) {
            self.report(span, format!("a {} helper cannot extend `{}`", keyword.text(), self.type_name(extended)));
        }
        if let Some(parent) = self.program.structures[id].parent
            && let inherited = self.self_type(parent)
            && inherited != extended
            && self.class_distance(extended, inherited).is_none()
        {
            self.report(span, format!("the parent helper extends `{}`", self.type_name(inherited)));
        }
        self.program.structures[id].kind = StructureKind::Helper { extended };
        self.helpers.get_or_default(extended).push(id);
        Ok(true)
    }

    fn member_list(&mut self, builder: &mut Builder, is_named: bool) -> Parsed<()> {
        let structure = &self.program.structures[builder.id];
        let publishes = structure.has_type_info && builder.kind == StructureKind::Class;
        self.cx.place.visibility = if publishes { Visibility::Published } else { Visibility::Public };
        self.cx.place.scope = structure.members;
        self.cx.place.structure = Some(builder.id);
        if builder.is_advanced {
            self.cx.place.frames.push(Frame::Members(builder.id));
        }
        let first_target = self.cx.pending_targets.as_ref().map_or(0, Vec::len);
        let may_have_members = builder.is_advanced && is_named && self.cx.bodies.is_empty();
        let (mut fields_may_follow, mut fields_are_static) = (true, None);
        while !self.at(Key::End) {
            if self.at(Key::Case) && builder.kind == StructureKind::Record {
                self.variant_part(builder)?;
                break;
            } else if builder.is_advanced && self.at_visibility() {
                self.visibility(builder.kind)?;
                (fields_may_follow, fields_are_static) = (true, None);
            } else if self.at_identifier() && !self.at_routine() {
                if !fields_may_follow {
                    self.report(
                        self.token.span,
                        "a field cannot follow a method or property; start a new section first",
                    );
                }
                self.field_declaration(builder, fields_are_static, false)?;
            } else if builder.is_advanced && self.at_field_section() {
                fields_are_static = self.field_section(builder, may_have_members);
                fields_may_follow = true;
            } else if may_have_members {
                fields_may_follow = !self.other_member(builder)?;
                fields_are_static = None;
            } else {
                return Err(self.expected("a field or `end`"));
            }
        }
        self.resolve_targets(first_target, false);
        Ok(())
    }

    fn at_field_section(&mut self) -> bool {
        self.at(Key::Var) || (self.at(Key::Class) && matches!(self.peek(1).key, Key::Var | Key::ThreadVar))
    }

    /// Returns the storage of the section's fields, if they are static.
    fn field_section(&mut self, builder: &Builder, may_have_members: bool) -> Option<Storage> {
        let is_static = self.eat(Key::Class);
        if matches!(builder.kind, StructureKind::Interface { .. }) || (is_static && !may_have_members) {
            self.report(self.token.span, "this type cannot have such variables");
        }
        let storage = if self.at(Key::ThreadVar) { Storage::Thread } else { Storage::Global };
        self.advance();
        is_static.then_some(storage)
    }

    /// Says whether the member was a method or a property.
    fn other_member(&mut self, builder: &mut Builder) -> Parsed<bool> {
        let is_interface = matches!(builder.kind, StructureKind::Interface { .. });
        if self.at(Key::Type) && !is_interface {
            return self.type_section().map(|()| false);
        } else if self.at(Key::Const) && !is_interface {
            return self.section(Self::constant_declaration).map(|()| false);
        } else if self.at(Key::Property) || (self.at(Key::Class) && self.peek(1).key == Key::Property) {
            let is_static = self.eat(Key::Class);
            self.advance();
            self.property_declaration(Some(builder.id), is_static)?;
        } else if matches!(self.token.key, Key::Procedure | Key::Function) && self.at_resolution() {
            builder.resolutions.push(self.method_resolution(builder.id)?);
        } else if self.at_routine() {
            self.routine_declaration(true)?;
        } else {
            return Err(self.expected("a member or `end`"));
        }
        Ok(true)
    }

    fn visibility(&mut self, kind: StructureKind) -> Parsed<()> {
        let is_strict = self.eat(Key::Strict);
        let visibility = match (is_strict, self.token.key) {
            (true, Key::Private) => Visibility::StrictPrivate,
            (true, Key::Protected) => Visibility::StrictProtected,
            (true, _) => return Err(self.expected("`private` or `protected`")),
            (false, Key::Private) => Visibility::Private,
            (false, Key::Protected) => Visibility::Protected,
            (false, Key::Published) => Visibility::Published,
            (false, _) => Visibility::Public,
        };
        let is_allowed = match kind {
            StructureKind::Interface { .. } => false,
            StructureKind::Record => matches!(self.token.key, Key::Private | Key::Public),
            _ => true,
        };
        if !is_allowed {
            self.report(self.token.span, format!("this kind of type has no `{}` section", self.token.key.text()));
        }
        self.cx.place.visibility = visibility;
        self.advance();
        Ok(())
    }

    fn field_type(&mut self, builder: &Builder) -> Parsed<TypeId> {
        self.scoped(|this| {
            (this.cx.place.scope, this.cx.place.visibility) = builder.outer_scope;
            this.type_denoter(None)
        })
    }

    /// field = identifiers ":" type hints [ ";" [ "static" ";" ] ]
    fn field_declaration(
        &mut self,
        builder: &mut Builder,
        mut storage: Option<Storage>,
        in_variant: bool,
    ) -> Parsed<()> {
        let idents = self.list(Self::identifier)?;
        self.expect(Key::Colon)?;
        let span = self.token.span;
        let mut ty = self.field_type(builder)?;
        self.hints();
        if !matches!(self.token.key, Key::End | Key::CloseParen) {
            self.expect(Key::Semicolon)?;
        }
        if builder.is_advanced && self.at(Key::Static) && self.peek(1).key == Key::Semicolon {
            storage = storage.or(Some(Storage::Global));
            self.advance();
            self.advance();
        }
        if storage.is_none() || self.program.structure(ty) != Some(builder.id) {
            ty = self.require_storable(ty, span);
        }
        let problem = match builder.kind {
            StructureKind::Interface { .. } => "an interface cannot have fields",
            _ if storage.is_some() => "",
            StructureKind::Helper { .. } => "a helper cannot have fields",
            _ if in_variant
                && (self.program.types[ty].managed
                    || (self.is_error(ty) && ty != TypeId::ERROR && !self.generics.constrained.contains(&ty))) =>
            {
                "a variant part cannot hold managed values"
            }
            _ if builder.packing.rule == FieldRule::Bits
                && self.program.types[ty].managed
                && !builder.packing.is_at_multiple_of(64) =>
            {
                "a managed field of a bitpacked record must be aligned"
            }
            _ if self.cx.place.visibility == Visibility::Published && !self.is_publishable(ty) => {
                "only a class can be a published field"
            }
            _ => "",
        };
        if !problem.is_empty() {
            self.report(idents[0].span, problem);
        }
        for ident in idents {
            let meaning = match storage {
                Some(storage) => Meaning::Variable(self.add_variable(ident.spelling, ty, storage, ident.span)),
                None => Meaning::Field(self.add_field(builder, ident, ty)),
            };
            self.check_hides_no_member(ident);
            self.declare(ident, meaning);
        }
        Ok(())
    }

    fn is_publishable(&self, ty: TypeId) -> bool {
        self.is_instance_pointer(ty) || self.is_error(ty)
    }

    fn add_field(&mut self, builder: &mut Builder, ident: Ident, ty: TypeId) -> FieldId {
        let Type { size, align, managed, relocatable, .. } = self.program.types[ty];
        if builder.kind == StructureKind::Class {
            self.refuse_relocatable(ty, "an instance of a class", ident.span);
        }
        let packing = &mut builder.packing;
        let (offset, bits) = match self.packed_width(ty) {
            Some(width)
                if packing.rule == FieldRule::Bits
                    && (!packing.is_at_multiple_of(8) || u64::from(width) != size * 8) =>
            {
                packing.place_bits(width, align)
            }
            _ => (packing.place(size, align), None),
        };
        if packing.overflows() {
            self.report(ident.span, "this field makes the type too large");
        }
        let field =
            Field { name: ident.spelling, ty, owner: builder.id, visibility: self.cx.place.visibility, offset, bits };
        let field = self.program.fields.push(field);
        let structure = &mut self.program.structures[builder.id];
        structure.fields.push(field);
        self.program.types[structure.ty].managed |= managed && builder.kind != StructureKind::Class;
        self.program.types[structure.ty].relocatable |= relocatable && builder.kind != StructureKind::Class;
        let whole = structure.ty;
        self.add_bulk(whole, self.held_bulk(ty), ident.span);
        field
    }

    /// variant_part = "case" [ identifier ":" ] type "of" { constants ":" "(" fields [ variant_part ] ")" ";" }
    fn variant_part(&mut self, builder: &mut Builder) -> Parsed<()> {
        self.advance();
        let tag = if self.peek(1).key == Key::Colon { Some(self.identifier()?) } else { None };
        self.eat(Key::Colon);
        let span = self.token.span;
        let ty = self.field_type(builder)?;
        if self.program.ordinal(ty).is_none() && !self.is_error(ty) {
            self.report(span, "the tag of a variant part must be an ordinal");
        }
        if let Some(tag) = tag {
            let field = self.add_field(builder, tag, ty);
            self.declare(tag, Meaning::Field(field));
        }
        self.expect(Key::Of)?;
        // The variants are laid out from 0, and moved once their common alignment is known.
        let outer = builder.packing;
        let first_field = self.program.structures[builder.id].fields.len();
        let start = outer.variant();
        let mut whole = start;
        while !matches!(self.token.key, Key::End | Key::CloseParen) {
            builder.packing = start;
            self.nested(|this| this.variant(builder))?;
            whole.overlay(builder.packing);
            if !self.eat(Key::Semicolon) {
                break;
            }
        }
        builder.packing = outer;
        let offset = builder.packing.place_variants(whole);
        for &field in &self.program.structures[builder.id].fields[first_field..] {
            let field = &mut self.program.fields[field];
            field.offset += offset;
            builder.packing.count_field(field.offset, self.program.types[field.ty].align);
        }
        Ok(())
    }

    fn variant(&mut self, builder: &mut Builder) -> Parsed<()> {
        loop {
            let label = self.expression()?;
            self.constant_ordinal(label);
            if !self.eat(Key::Comma) && !self.eat(Key::Range) {
                break;
            }
        }
        self.expect(Key::Colon)?;
        self.expect(Key::OpenParen)?;
        while self.at_identifier() {
            self.field_declaration(builder, None, true)?;
        }
        if self.at(Key::Case) {
            self.variant_part(builder)?;
        }
        self.expect(Key::CloseParen)
    }

    fn finish_structure(&mut self, mut builder: Builder) {
        let id = builder.id;
        self.implement_interfaces(id, &builder.resolutions);
        let routines = &self.program.routines;
        let structure = &mut self.program.structures[id];
        let has_lifecycle =
            |&method: &RoutineId| matches!(routines[method].kind, RoutineKind::Constructor | RoutineKind::Destructor);
        let needs_vmt = !structure.virtuals.is_empty() || structure.methods.iter().any(has_lifecycle);
        if builder.kind == StructureKind::Object && needs_vmt && structure.vmt_offset.is_none() {
            structure.vmt_offset = Some(builder.packing.place_vmt(POINTER_SIZE));
        }
        (structure.instance_size, structure.packing) = (builder.packing.padded_bytes(), builder.packing);
        for implementation in structure.interfaces.iter_mut().filter(|it| it.delegate.is_none()) {
            implementation.offset = structure.instance_size.next_multiple_of(POINTER_SIZE);
            structure.instance_size = implementation.offset + POINTER_SIZE;
        }
        structure.state = Completion::Complete;
        if matches!(builder.kind, StructureKind::Record | StructureKind::Object) {
            let ty = &mut self.program.types[structure.ty];
            (ty.size, ty.align) = (structure.instance_size, structure.packing.align);
            ty.managed |= structure.management.iter().any(Option::is_some);
        }
    }

    /// Outside Borland's modes, a field, parameter or local variable may not take the name of a visible member.
    pub fn check_hides_no_member(&mut self, ident: Ident) {
        let Some(structure) = self.cx.place.structure else { return };
        let Structure { kind, ty, members, .. } = self.program.structures[structure];
        if self.has(Flag::DuplicateNames) && (kind != StructureKind::Object || self.switches.mode == Mode::TurboPascal)
        {
            return;
        }
        let is_member = self.cx.place.scope == members;
        if self.cx.bodies.len() > 1 || self.cx.replaying.is_some() || self.program.is_interface(ty) {
            return;
        }
        let mut owners = self.program.ancestors(structure).skip(usize::from(is_member));
        if owners.any(|owner| self.visible_member(owner, ident.name, ty).is_some()) {
            self.duplicate(ident);
        }
    }
}
