//! Builds calls, and the values that stand for routines.

use super::type_names::TextForm;
use super::*;

impl Checker<'_> {
    pub fn call(&mut self, callee: Callee, arguments: Vec<Operand>) -> ExprId {
        let span = Span { end: self.last_span.end.max(callee.span.end), ..callee.span };
        if let Some(opening) = self.typed_file_call(&callee, &arguments) {
            return opening;
        }
        if let Some(index) = callee.fallback
            && self.prefers_magic(&callee, &arguments)
        {
            return self.apply_magic(index, arguments, span);
        }
        let mut arguments = self.with_implied_argument(&callee, arguments);
        let Some(routine) = self.choose_overload(&callee, &arguments) else { return self.error_expr(span) };
        if let Some(root) = self.narrow_square_root(routine, &mut arguments, span) {
            return root;
        }
        let arguments = self.pass_arguments(self.program.routines[routine].signature, arguments, span);
        if let Some(constant) = self.fold_call(routine, &arguments, span) {
            return constant;
        }
        let (target, receiver) = self.bind_routine(routine, callee.subject, span);
        let (lifecycle, ty) = self.lifecycle(routine, callee.subject);
        if receiver.is_some_and(|receiver| self.is_wrong(receiver)) {
            return self.error_expr(span);
        }
        if let (Some(&number), Some(instance)) = (self.method_numbers.get(&routine), receiver) {
            let parameters = self.program.signature(routine).parameters.clone();
            let pass = |(&argument, parameter): (&ExprId, &Parameter)| {
                if matches!(parameter.mode, Passing::Var | Passing::Out) { argument } else { self.as_value(argument) }
            };
            let arguments: Vec<ExprId> = arguments.iter().zip(&parameters).map(pass).collect();
            return self.dispatch_by_number(instance, (number, late_binding::Dispatch::Method), &arguments, ty);
        }
        self.keep_frame_for(routine);
        self.check_code_pages(routine, &arguments);
        let mut prelude = Vec::new();
        let yields_receiver = self.program.routines[routine].kind == RoutineKind::Constructor && ty == TypeId::VOID;
        let receiver =
            receiver.map(|receiver| if yields_receiver { self.stable_place(receiver, &mut prelude) } else { receiver });
        let call = self.expr(ExprKind::Call(Box::new(Call { target, receiver, arguments, lifecycle })), ty, span);
        if let Some(record) = receiver.filter(|_| yields_receiver) {
            prelude.push(self.evaluate(call));
            return self.sequence(prelude, record);
        }
        if self.has(Flag::IoChecks) && self.io_routines.contains(&routine) { self.check_io_after(call) } else { call }
    }

    /// `Sqrt` keeps to the type of a Single or a Double. Overloads would draw integers to Single too.
    fn narrow_square_root(&mut self, routine: RoutineId, arguments: &mut Vec<Operand>, span: Span) -> Option<ExprId> {
        let Routine { name, unit, .. } = self.program.routines[routine];
        if unit != UnitId::SYSTEM || self.text(name) != "Sqrt" {
            return None;
        }
        let value = self.value(arguments.pop()?);
        let value = self.computed(value);
        arguments.push(Operand::Value(value));
        let is_narrow = matches!(self.program.real(self.type_of(value)), Some(RealKind::Single | RealKind::Double));
        (is_narrow && arguments.len() == 1 && self.program.constant(value).is_none())
            .then(|| self.call_system("RtlSqrt", &[value], span))
    }

    /// A routine that asks for its frame must have one.
    fn keep_frame_for(&mut self, callee: RoutineId) {
        let Routine { name, unit, .. } = self.program.routines[callee];
        if let Some(caller) = self.routine().filter(|_| unit == UnitId::SYSTEM && self.text(name) == "get_frame") {
            self.program.routines[caller].flags.no_inline = true;
        }
    }

    /// A magic routine takes any number exactly, so only an overload for that very type is better.
    fn prefers_magic(&mut self, callee: &Callee, arguments: &[Operand]) -> bool {
        let Some(&best) = self.best_overloads(&callee.candidates, arguments).first() else { return true };
        let &[Operand::Value(value)] = arguments else { return false };
        self.is_number(self.type_of(value))
            && !self.equal_types(self.type_of(value), self.program.signature(best).parameters[0].ty)
    }

    /// Only the runtime's routines may take a string of one code page for a `var` parameter of another.
    fn check_code_pages(&mut self, routine: RoutineId, arguments: &[ExprId]) {
        if self.program.units[self.program.routines[routine].unit].is_embedded
            || self.program.units[self.cx.unit].is_embedded
        {
            return;
        }
        for (position, &argument) in arguments.iter().enumerate().take(self.program.signature(routine).parameters.len())
        {
            let ty = self.program.signature(routine).parameters[position].ty;
            if self.is_counted_string(ty) && !self.equal_types(ty, self.type_of(argument)) {
                self.mismatch(argument, &format!("a variable of type `{}`", self.type_name(ty)));
            }
        }
    }

    fn check_io_after(&mut self, call: ExprId) -> ExprId {
        let mut statements = Vec::new();
        let value =
            if self.type_of(call) == TypeId::VOID { None } else { Some(self.stable_value(call, &mut statements)) };
        let check = self.call_system("CheckInOutResult", &[], self.span_of(call));
        statements.push(self.evaluate(if value.is_some() { check } else { call }));
        self.sequence(statements, value.unwrap_or(check))
    }

    /// The type of a procedural value's result, if the mode would call it without parentheses.
    pub fn implicit_call_result(&self, value: ExprId) -> Option<TypeId> {
        let TypeKind::Procedure(signature, _) = self.kind_of(value) else { return None };
        self.bare_result(&self.program.signatures[signature]).filter(|_| self.has(Flag::ClassicProcedures))
    }

    fn bare_result(&self, signature: &Signature) -> Option<TypeId> {
        (signature.result != TypeId::VOID && signature.parameters.iter().all(|it| it.default.is_some()))
            .then_some(signature.result)
    }

    /// What calling the routine without arguments would yield.
    pub fn result_of_bare_call(&self, callee: &Callee) -> Option<TypeId> {
        let mut candidates = callee.candidates.iter().copied().filter(|_| !callee.is_addressed);
        let routine = candidates
            .find(|&it| self.program.signature(it).parameters.iter().all(|parameter| parameter.default.is_some()))?;
        Some(self.lifecycle(routine, callee.subject).1).filter(|&ty| ty != TypeId::VOID)
    }

    pub fn indirect_call(&mut self, target: ExprId, mut arguments: Vec<Operand>) -> ExprId {
        let span = self.since(self.span_of(target));
        let TypeKind::Procedure(signature, _) = self.kind_of(target) else { return self.mismatch(target, "a routine") };
        if !self.check_argument_count(signature, arguments.len(), None, span) {
            return self.error_expr(span);
        }
        // Through a procedural value, fpc lets an integer variable stand for any other of its size.
        for (argument, parameter) in arguments.iter_mut().zip(self.program.signatures[signature].parameters.clone()) {
            if let Operand::Value(value) = argument
                && matches!(parameter.mode, Passing::Var | Passing::Out)
                && self.program.is_integer(parameter.ty)
                && self.program.is_integer(self.type_of(*value))
                && self.program.size(self.type_of(*value)) == self.program.size(parameter.ty)
            {
                *value = self.retype(*value, parameter.ty);
            }
        }
        let arguments = self.pass_arguments(signature, arguments, span);
        let call = Call { target: Target::Indirect(target), receiver: None, arguments, lifecycle: Lifecycle::None };
        self.expr(ExprKind::Call(Box::new(call)), self.program.signatures[signature].result, span)
    }

    pub fn pass_arguments(&mut self, signature: SignatureId, arguments: Vec<Operand>, span: Span) -> Vec<ExprId> {
        let mut arguments = arguments.into_iter();
        let mut passed = Vec::new();
        while let Some(&parameter) = self.program.signatures[signature].parameters.get(passed.len()) {
            passed.push(match (arguments.next(), parameter.default) {
                (Some(argument), _) => self.pass(argument, parameter),
                (None, Some(default)) => self.convert(default, parameter.ty),
                (None, None) => self.error_expr(span),
            });
        }
        passed.extend(arguments.map(|argument| self.further_argument(argument)));
        passed
    }

    /// One that follows the parameters of a `varargs` routine.
    fn further_argument(&mut self, argument: Operand) -> ExprId {
        let value = self.value(argument);
        match self.kind_of(value) {
            TypeKind::Ordinal(Ordinal { class: OrdinalClass::Enum(_), .. }) | TypeKind::Structure(_) => value,
            _ => self.variant_record_element(value),
        }
    }

    /// As under fpc, a short string or a literal is not cut to the capacity of a `const` parameter.
    fn stays_whole(&self, argument: &Operand, parameter: Parameter) -> bool {
        let is_short = |ty: TypeId| matches!(self.program.string(ty), Some(StringKind::Short { .. }));
        let is_text = |value: ExprId| matches!(self.program.constant(value), Some(Constant::Text(_)));
        parameter.mode != Passing::Value
            && is_short(parameter.ty)
            && matches!(*argument, Operand::Value(value) if is_short(self.type_of(value)) || is_text(value))
    }

    fn pass(&mut self, argument: Operand, parameter: Parameter) -> ExprId {
        let is_variable = matches!(parameter.mode, Passing::Var | Passing::Out);
        if !is_variable && parameter.ty != TypeId::UNTYPED {
            let ty = if self.stays_whole(&argument, parameter) { TypeId::SHORT_STRING } else { parameter.ty };
            let value = self.convert_operand(argument, ty);
            return if parameter.mode == Passing::ConstRef { self.unfolded(value) } else { self.materialize(value) };
        }
        let value = match argument {
            Operand::Routines(callee) if !callee.is_addressed && self.result_of_bare_call(&callee).is_none() => {
                let code = self.routine_address(&callee, true);
                self.dereference(code)
            }
            argument => self.value(argument),
        };
        if !is_variable {
            return self.untyped_argument(value);
        }
        let is_open_array = matches!(self.kind(parameter.ty), TypeKind::OpenArray { .. });
        if self.variable_rank(value, parameter.ty).is_none() {
            return self.mismatch(value, &format!("a variable of type `{}`", self.type_name(parameter.ty)));
        }
        // The elements of a dynamic array can be changed even if the array itself cannot.
        let is_shared = is_open_array && matches!(self.kind_of(value), TypeKind::DynamicArray(_));
        let value = if is_shared { value } else { self.require_variable(value) };
        if is_open_array { self.convert(value, parameter.ty) } else { value }
    }

    /// For a callee that gets an address: `Text[1]` of a constant is followed by the rest of the text.
    fn unfolded(&mut self, value: ExprId) -> ExprId {
        if !self.indexed_constants.contains_key(&value) {
            return self.materialize(value);
        }
        let pointer = self.pointer_to(self.type_of(value));
        let address = self.place_address(value, pointer, self.span_of(value));
        self.dereference(address)
    }

    fn untyped_argument(&mut self, value: ExprId) -> ExprId {
        let value = self.unfolded(value);
        let ty = self.type_of(value);
        match (self.text_form(ty), self.constant_length(value)) {
            (Some((TextForm::Literal, _)), Some(length)) => {
                let array = self.vector_type(self.character_of(ty), length + 1);
                self.convert(value, array)
            }
            _ if ty == TypeId::BRACKETS || matches!(self.kind(ty), TypeKind::Set { .. }) => self.settle(value),
            (None, _) if self.program.constant(value).is_some() || ty == TypeId::VOID => {
                self.wrong(self.span_of(value), "an untyped parameter needs a variable")
            }
            _ if self.is_bit_field(value) || self.is_cast_address(value) => self.require_variable(value),
            _ => value,
        }
    }

    fn is_cast_address(&self, value: ExprId) -> bool {
        match self.program.exprs[value].kind {
            ExprKind::Convert(Conversion::Reinterpret, operand) => {
                matches!(self.program.exprs[operand].kind, ExprKind::AddressOf(_) | ExprKind::Routine { .. })
            }
            ExprKind::Convert(Conversion::TextPointer, _) | ExprKind::Routine { .. } => true,
            _ => false,
        }
    }

    /// How to reach a routine from the subject it was selected from, and what its Self is.
    fn bind_routine(&mut self, id: RoutineId, subject: Subject, span: Span) -> (Target, Option<ExprId>) {
        let Routine { name, kind, slot, owner: Some(owner), .. } = self.program.routines[id] else {
            return (Target::Direct(id), None);
        };
        let own_type = self.self_type(owner);
        let has_instance = self.has_instance(subject);
        let receiver = match kind {
            RoutineKind::Plain | RoutineKind::Static => None,
            RoutineKind::ClassMethod => Some(self.class_of(subject, span)),
            RoutineKind::Constructor if !has_instance && self.program.is_class(own_type) => {
                Some(self.class_of(subject, span))
            }
            RoutineKind::Constructor
                if !has_instance && self.program.structure_kind(own_type) != Some(StructureKind::Object) =>
            {
                None
            }
            _ => Some(self.instance_of(subject, name, span)),
        };
        let is_direct = match subject {
            // A helper's `inherited` only passes over the helper.
            Subject::Inherited(_) => {
                self.cx.place.structure.is_none_or(|own| self.self_type(own) == self.program.structures[own].ty)
            }
            Subject::Type(_) => self.program.structure_kind(own_type) == Some(StructureKind::Object),
            _ => false,
        };
        let is_abstract = matches!(self.program.routines[id].definition, Definition::Abstract)
            && !self.program.is_interface(own_type);
        if is_direct && is_abstract {
            self.report(span, format!("`{}` is abstract, and cannot be called directly", self.text(name)));
        }
        (if slot.is_some() && !is_direct { Target::Virtual(id) } else { Target::Direct(id) }, receiver)
    }

    fn has_instance(&self, subject: Subject) -> bool {
        matches!(subject, Subject::Value(value) | Subject::Inherited(value) if !matches!(self.kind_of(value), TypeKind::ClassReference(_)))
    }

    pub fn class_of(&mut self, subject: Subject, span: Span) -> ExprId {
        let ty = self.subject_type(subject);
        let has_vmt = self.program.structure(ty).is_some_and(|it| self.program.structures[it].vmt_offset.is_some());
        match subject {
            Subject::Value(value) | Subject::Inherited(value) if !self.has_instance(subject) => value,
            Subject::Value(value) | Subject::Inherited(value) if has_vmt => {
                let reference = self.class_reference_to(ty);
                match self.program.exprs[value].kind {
                    // `TChild(ParentClass).ClassMethod` has no instance to ask.
                    ExprKind::Convert(Conversion::Reinterpret, class)
                        if matches!(self.kind_of(class), TypeKind::ClassReference(_)) =>
                    {
                        self.retype(class, reference)
                    }
                    _ => self.expr(ExprKind::ClassOf(value), reference, span),
                }
            }
            _ if has_vmt || self.program.is_class(ty) => self.class_value(ty, span),
            _ => self.ordinal_constant(0, TypeId::POINTER, span),
        }
    }

    /// Also gives the type of the call.
    fn lifecycle(&self, routine: RoutineId, subject: Subject) -> (Lifecycle, TypeId) {
        let kind = self.program.routines[routine].kind;
        if !matches!(kind, RoutineKind::Constructor | RoutineKind::Destructor) {
            return (Lifecycle::None, self.program.signature(routine).result);
        }
        let ty = self.subject_type(subject);
        let is_object = self.program.structure_kind(ty) == Some(StructureKind::Object);
        let body = self.cx.bodies.first();
        let is_self = |value: ExprId| matches!(self.program.exprs[value].kind, ExprKind::Variable(it) if body.is_some_and(|body| body.receiver == Some(it)));
        let is_chained = match subject {
            Subject::Inherited(_) => true,
            Subject::Value(value) => {
                is_self(value) && body.is_some_and(|body| self.program.routines[body.routine].kind == kind)
            }
            _ => is_object,
        };
        match kind {
            RoutineKind::Destructor if is_chained || is_object => (Lifecycle::None, TypeId::VOID),
            RoutineKind::Destructor => (Lifecycle::Destroy, TypeId::VOID),
            _ if is_object => (if is_chained { Lifecycle::None } else { Lifecycle::Reinitialize }, TypeId::BOOLEAN),
            _ if !self.has_instance(subject) => (Lifecycle::Create, ty),
            _ if !self.program.is_class(ty) => (Lifecycle::None, TypeId::VOID),
            _ => (if is_chained { Lifecycle::None } else { Lifecycle::Reinitialize }, ty),
        }
    }

    fn procedure_kind(&self, routine: RoutineId) -> ProcedureKind {
        match self.program.routines[routine] {
            Routine { parent: Some(_), .. } => ProcedureKind::Nested,
            Routine { kind: RoutineKind::Plain | RoutineKind::Static, .. } => ProcedureKind::Plain,
            _ => ProcedureKind::Method,
        }
    }

    /// `@TClass.Method` is the address of code, with no Self to go with it.
    fn is_unbound(&self, routine: RoutineId, subject: Subject) -> bool {
        let kind = self.program.routines[routine].kind;
        matches!(kind, RoutineKind::Method | RoutineKind::Constructor | RoutineKind::Destructor)
            && !self.has_instance(subject)
    }

    /// The overload that a procedural type can hold.
    pub fn routine_for(&self, callee: &Callee, ty: TypeId) -> Option<RoutineId> {
        let TypeKind::Procedure(wanted, wanted_kind) = self.kind(ty) else { return None };
        // In mode tp, `@` yields a bare address, which has no frame.
        if wanted_kind == ProcedureKind::Nested && callee.is_addressed && self.switches.mode == Mode::TurboPascal {
            return None;
        }
        callee.candidates.iter().copied().find(|&routine| {
            let kind = self.procedure_kind(routine);
            (kind == wanted_kind || (kind == ProcedureKind::Plain && wanted_kind == ProcedureKind::Nested))
                && (!self.is_unbound(routine, callee.subject) || self.has(Flag::ClassicProcedures))
                && self.signature_fits(self.program.routines[routine].signature, wanted)
        })
    }

    pub fn routine_value(&mut self, routine: RoutineId, callee: &Callee, ty: TypeId) -> ExprId {
        if self.local_routines.contains(&routine) {
            return self.wrong(callee.span, "a `local` routine has no address");
        }
        let is_callback = self.program.routines[routine].parent.is_some() && !self.has(Flag::NestedProcedures);
        self.program.routines[routine].flags.is_callback |= is_callback;
        let (target, receiver) = match self.is_unbound(routine, callee.subject) {
            true if self.program.size(ty) == POINTER_SIZE => (Target::Direct(routine), None),
            true => (Target::Direct(routine), Some(self.class_of(callee.subject, callee.span))),
            false => self.bind_routine(routine, callee.subject, callee.span),
        };
        let is_code_alone = self.program.size(ty) == POINTER_SIZE
            && (matches!(target, Target::Direct(_)) || !self.has_instance(callee.subject));
        let kind = match callee.subject {
            Subject::Type(_) | Subject::None if is_code_alone => {
                ExprKind::Routine { target: Target::Direct(routine), receiver: None }
            }
            _ => ExprKind::Routine { target, receiver },
        };
        self.expr(kind, ty, callee.span)
    }

    /// `@Routine`, where nothing says which overload or type is wanted.
    pub fn routine_address(&mut self, callee: &Callee, is_untyped: bool) -> ExprId {
        let Some(&routine) = callee.candidates.first() else { return self.error_expr(callee.span) };
        let ty = if is_untyped || self.is_unbound(routine, callee.subject) {
            TypeId::POINTER
        } else {
            self.procedure_type(self.program.routines[routine].signature, self.procedure_kind(routine))
        };
        self.routine_value(routine, callee, ty)
    }
}
