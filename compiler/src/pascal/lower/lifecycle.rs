//! What surrounds the body of a constructor or destructor: allocating, the hooks of TObject, and freeing.

use super::*;

/// A call of a constructor or destructor whose arguments are evaluated.
pub(super) struct Invocation<'a> {
    pub call: &'a Call,
    pub routine: RoutineId,
    pub arguments: Vec<Value>,
    /// The type of the call.
    pub ty: TypeId,
}

/// The one that undoes an object whose constructor has raised.
fn plain_destructor(program: &Program, object: TypeId) -> Option<RoutineId> {
    let mut methods = program
        .ancestors(program.structure(object)?)
        .flat_map(|owner| program.structures[owner].methods.iter().copied());
    methods.find(|&method| {
        program.routines[method].kind == RoutineKind::Destructor && program.signature(method).parameters.is_empty()
    })
}

impl Lowerer<'_> {
    pub(super) fn lifecycle_call(
        &mut self,
        invocation: &Invocation,
        receiver: Option<Value>,
        destination: Option<Place>,
    ) -> Vec<Value> {
        let program = self.program;
        let is_class = abi::receiver(program, invocation.routine) == abi::Receiver::Pointer;
        let receiver_type = invocation.call.receiver.map_or(TypeId::VOID, |receiver| program.type_of(receiver));
        match (invocation.call.lifecycle, receiver) {
            (Lifecycle::New, _) => vec![self.new_object(invocation)],
            (_, None) => self.create_value(invocation, destination),
            (Lifecycle::Create, Some(class)) if is_class => vec![self.create_instance(invocation, class)],
            (Lifecycle::Reinitialize, Some(instance)) if is_class => {
                vec![self.construct_again(invocation, instance)]
            }
            (Lifecycle::Destroy, Some(instance)) if is_class => {
                self.call_hook("BeforeDestruction", instance);
                self.run_body(invocation, instance);
                self.call_hook("FreeInstance", instance);
                Vec::new()
            }
            (Lifecycle::Dispose, Some(object)) => {
                self.run_body(invocation, object);
                self.dispose(object, receiver_type);
                Vec::new()
            }
            (Lifecycle::Reinitialize, Some(object)) if self.has_vmt(receiver_type) => {
                vec![self.construct_object(invocation, object, receiver_type, Self::zero_object)]
            }
            (_, Some(receiver)) => {
                let results = self.run_body(invocation, receiver);
                if results.is_empty() && invocation.ty != TypeId::VOID {
                    return self.yield_value(Place::at(receiver), invocation.ty, destination);
                }
                results
            }
        }
    }

    /// As under fpc, a constructor that is called on nil does nothing.
    fn construct_again(&mut self, invocation: &Invocation, instance: Value) -> Value {
        let (exists, done) = (self.ir.block(), self.ir.block_with_params(&[Type::PTR]));
        let is_instance = self.ir.compare_constant(Cond::Ne, instance, 0);
        self.ir.branch(is_instance, exists, ir::Edge { target: done, args: vec![instance] });
        self.ir.switch_to(exists);
        let results = self.run_body(invocation, instance);
        self.call_hook("AfterConstruction", instance);
        self.ir.jump_with(done, &results);
        self.ir.switch_to(done);
        self.ir.block_params(done)[0]
    }

    fn run_body(&mut self, invocation: &Invocation, receiver: Value) -> Vec<Value> {
        let mut values = vec![receiver];
        values.extend_from_slice(&invocation.arguments);
        self.dispatch(invocation.call.target, invocation.routine, Some(receiver), &values)
    }

    fn call_hook(&mut self, name: &str, receiver: Value) -> Vec<Value> {
        self.call_virtual(self.context.root_method(name), receiver, &[receiver])
    }

    /// Calls the class's own version of one of TObject's virtual methods, if the class is known.
    fn call_hook_of(&mut self, class: Option<StructureId>, name: &str, receiver: Value) -> Vec<Value> {
        match class {
            Some(class) => self.call_routine(self.override_of(class, self.context.root_method(name)), &[receiver]),
            None => self.call_hook(name, receiver),
        }
    }

    fn override_of(&self, class: StructureId, method: RoutineId) -> RoutineId {
        self.program.routines[method].slot.map_or(method, |slot| self.program.structures[class].virtuals[slot as usize])
    }

    fn create_instance(&mut self, invocation: &Invocation, class: Value) -> Value {
        let program = self.program;
        let named = invocation.call.receiver.and_then(|receiver| match program.exprs[receiver].kind {
            ExprKind::Class(ty) => program.structure(ty),
            _ => None,
        });
        // A NewInstance of the program's own may return an instance of any class.
        let new_instance = self.context.root_method("NewInstance");
        let exact = named.filter(|&class| self.override_of(class, new_instance) == new_instance);
        let instance = match exact {
            Some(class) => {
                let size = self.int(program.structures[class].instance_size as i64);
                let instance = self.system_value("RtlAllocate", &[size]);
                self.call_job(Job::Prepare(class), &[instance]);
                instance
            }
            None => self.call_hook_of(named, "NewInstance", class)[0],
        };
        let (outer, raised) = (self.ir.handler(), self.ir.cold_block());
        let (failed, built, done) = (self.ir.cold_block(), self.ir.block(), self.ir.block());
        self.ir.set_handler(Some(raised));
        let result = self.run_body(invocation, instance)[0];
        let has_failed = self.ir.compare_constant(Cond::Eq, result, 0);
        self.ir.branch(has_failed, failed, built);
        self.ir.switch_to(built);
        let hook = self.context.root_method("AfterConstruction");
        let interrupted = exact.is_none_or(|class| self.override_of(class, hook) != hook).then(|| self.ir.cold_block());
        self.ir.set_handler(interrupted.or(Some(raised)));
        self.call_hook_of(exact, "AfterConstruction", result);
        self.ir.jump(done);
        self.ir.set_handler(outer);
        if let Some(interrupted) = interrupted {
            self.ir.switch_to(interrupted);
            self.call_hook("BeforeDestruction", instance);
            self.call_job(Job::Discard, &[instance]);
            self.system("RtlUnwind", &[]);
        }
        self.ir.switch_to(raised);
        self.call_job(Job::Discard, &[instance]);
        self.system("RtlUnwind", &[]);
        self.ir.switch_to(failed);
        self.call_hook("FreeInstance", instance);
        self.ir.continue_in(done);
        result
    }

    pub(super) fn discard_instance(mut self) {
        let instance = self.ir.param(0);
        self.call_hook("Destroy", instance);
        self.call_hook("FreeInstance", instance);
        self.finish_with(&[]);
    }

    /// A constructor of a record, or of a type helper, fills in a fresh value.
    fn create_value(&mut self, invocation: &Invocation, destination: Option<Place>) -> Vec<Value> {
        let value = destination.unwrap_or_else(|| self.temporary(invocation.ty));
        let address = self.address_of(value);
        self.run_body(invocation, address);
        if destination.is_some() { Vec::new() } else { self.yield_value(value, invocation.ty, None) }
    }

    /// Makes what is at `value` the result of the call.
    fn yield_value(&mut self, value: Place, ty: TypeId, destination: Option<Place>) -> Vec<Value> {
        if let Some(destination) = destination {
            self.copy_value(destination, value, ty);
            return Vec::new();
        }
        let scalar = self.read(value, ty);
        self.retain_value(scalar, ty);
        vec![scalar]
    }

    fn has_vmt(&self, ty: TypeId) -> bool {
        self.program.structure(ty).is_some_and(|object| self.program.structures[object].vmt_offset.is_some())
    }

    fn zero_object(&mut self, object: Value, ty: TypeId) {
        self.finalize(Place::at(object), ty);
        self.zero(Place::at(object), ty);
        self.construct(Place::at(object), ty);
    }

    /// Clears the object, as fpc does, and yields whether its constructor succeeds. If not, `undo` runs.
    fn construct_object(
        &mut self,
        invocation: &Invocation,
        object: Value,
        ty: TypeId,
        undo: fn(&mut Self, Value, TypeId),
    ) -> Value {
        self.zero_object(object, ty);
        if let Some(structure) = self.program.structure(ty)
            && let Some(offset) = self.program.structures[structure].vmt_offset
        {
            let vmt = self.vmt(structure);
            self.ir.store(object, offset as i64, vmt);
        }
        let (outer, raised, returned) = (self.ir.handler(), self.ir.cold_block(), self.ir.block());
        self.ir.set_handler(Some(raised));
        let succeeded = self.run_body(invocation, object)[0];
        self.ir.jump(returned);
        self.ir.set_handler(outer);
        self.ir.switch_to(raised);
        if let Some(destructor) = plain_destructor(self.program, ty) {
            self.call_routine(destructor, &[object]);
        }
        undo(self, object, ty);
        self.system("RtlUnwind", &[]);
        self.ir.switch_to(returned);
        let has_failed = self.ir.negate(succeeded);
        let done = self.skip_unless(has_failed);
        undo(self, object, ty);
        self.ir.continue_in(done);
        succeeded
    }

    fn new_object(&mut self, invocation: &Invocation) -> Value {
        let ty = self.program.pointee(invocation.ty).expect("New yields a pointer");
        let (object, nil) = (self.allocate(ty), self.int(0));
        let succeeded = self.construct_object(invocation, object, ty, Self::dispose);
        self.ir.select(succeeded, object, nil)
    }

    pub(super) fn allocate(&mut self, ty: TypeId) -> Value {
        let size = self.int(self.program.size(ty) as i64);
        let block = self.system_value("RtlAllocate", &[size]);
        self.initialize(Place::at(block), ty);
        block
    }

    pub(super) fn dispose(&mut self, block: Value, ty: TypeId) {
        if self.program.types[ty].managed {
            let exists = self.ir.compare_constant(Cond::Ne, block, 0);
            let done = self.skip_unless(exists);
            self.release(Place::at(block), ty);
            self.ir.continue_in(done);
        }
        self.system("RtlFree", &[block]);
    }
}
