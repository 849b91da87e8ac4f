//! `try` and `raise`. Nothing runs on entering a `try`: its blocks only name a handler.

use super::statements::Scope;
use super::*;

/// The link name under which System declares `SetJmp`.
pub(super) const SET_JUMP: &str = "pascal_set_jump";

/// A part of a `try` statement that a jump cannot simply leave.
pub(super) struct Protection {
    outer_handler: Option<BlockId>,
    kind: Protected,
}

enum Protected {
    /// The body of `try ... except`.
    Watched,
    /// The body of `try ... finally`. The clean-up takes the index of the block in which to go on.
    Guarded { cleanup: BlockId, continuations: Vec<BlockId> },
    /// Code that runs with this entry of System's list of exceptions pending.
    Handling { entry: Value, can_reraise: bool },
}

/// The cases of a switch that takes the blocks for 1, 2 and so on.
fn numbered_cases(blocks: &[BlockId]) -> Vec<(u64, u64, BlockId)> {
    blocks.iter().enumerate().map(|(index, &block)| (index as u64 + 1, index as u64 + 1, block)).collect()
}

impl Lowerer<'_> {
    /// Notes code that can see what happened up to a hardware fault. What System and the library do on the way out
    /// does not depend on that.
    pub(super) fn note_fault_observer(&mut self) {
        let unit = self.routine.map(|routine| self.program.routines[routine].unit);
        self.context.reached.observes_faults |= unit.is_some_and(|unit| !self.program.units[unit].is_embedded);
    }

    /// Lowers a statement whose exceptions go to `handler`.
    fn protect(&mut self, body: StmtId, handler: BlockId, kind: Protected) -> Protected {
        let outer_handler = self.ir.handler();
        self.ir.set_handler(Some(handler));
        self.flow.scopes.push(Scope::Protected(Protection { outer_handler, kind }));
        self.statement(body);
        self.ir.set_handler(outer_handler);
        match self.flow.scopes.pop() {
            Some(Scope::Protected(protection)) => protection.kind,
            _ => unreachable!("scopes nest"),
        }
    }

    /// Jumps to `target`, leaving all scopes but the outermost `depth`.
    pub(super) fn jump_out(&mut self, depth: usize, target: BlockId) {
        let handler = self.ir.handler();
        for position in (depth..self.flow.scopes.len()).rev() {
            let Scope::Protected(protection) = &mut self.flow.scopes[position] else { continue };
            self.ir.set_handler(protection.outer_handler);
            match &mut protection.kind {
                Protected::Watched => {}
                Protected::Guarded { cleanup, continuations } => {
                    let (index, next) = (self.ir.int(Type::I32, continuations.len() as i64), self.ir.block());
                    continuations.push(next);
                    self.ir.jump_with(*cleanup, &[index]);
                    self.ir.switch_to(next);
                }
                &mut Protected::Handling { entry, .. } => self.system("RtlHandled", &[entry]),
            }
        }
        self.ir.jump(target);
        self.ir.set_handler(handler);
    }

    /// The clean-up is lowered twice: once for all ordinary ways out, and once, cold, for an exception.
    pub(super) fn try_finally(&mut self, body: StmtId, cleanup: StmtId) {
        self.note_fault_observer();
        let (handler, done) = (self.ir.cold_block(), self.ir.block());
        let ordinary = self.ir.block_with_params(&[Type::I32]);
        let use_count = self.temporaries.use_count();
        let guarded = self.protect(body, handler, Protected::Guarded { cleanup: ordinary, continuations: vec![done] });
        let Protected::Guarded { continuations, .. } = guarded else { unreachable!("scopes nest") };
        let at_end = self.ir.int(Type::I32, 0);
        self.ir.jump_with(ordinary, &[at_end]);

        let (entry, superseded) = self.start_handler(handler, use_count);
        let labels = std::mem::take(&mut self.flow.labels);
        self.protect(cleanup, superseded, Protected::Handling { entry, can_reraise: false });
        self.flow.labels = labels;
        self.system("RtlUnwind", &[]);
        self.end_handler(entry, superseded);

        self.ir.switch_to(ordinary);
        self.statement(cleanup);
        let cases = numbered_cases(&continuations[1..]);
        if cases.is_empty() {
            self.ir.jump(done);
        } else {
            self.ir.switch(self.ir.block_params(ordinary)[0], &cases, done);
        }
        self.ir.switch_to(done);
    }

    pub(super) fn try_except(&mut self, body: StmtId, handlers: &[Handler], otherwise: Option<StmtId>) {
        self.note_fault_observer();
        let (handler, done) = (self.ir.cold_block(), self.ir.block());
        let use_count = self.temporaries.use_count();
        self.protect(body, handler, Protected::Watched);
        self.ir.jump(done);

        let (entry, superseded) = self.start_handler(handler, use_count);
        let object = self.ir.load(Type::PTR, entry, 0);
        let handle = |lowerer: &mut Self, body: StmtId| {
            lowerer.protect(body, superseded, Protected::Handling { entry, can_reraise: true });
            lowerer.system("RtlHandled", &[entry]);
            lowerer.ir.jump(done);
        };
        for handler in handlers {
            let class = self.vmt(self.program.structure(handler.class).expect("a handler names a class"));
            let matches = self.system_value("ObjectIs", &[object, class]);
            let next = self.skip_unless(matches);
            if let Some(variable) = handler.variable {
                self.flow.caught.insert(variable, handler.span);
                let place = self.variable(variable);
                self.store(place, object);
            }
            handle(self, handler.body);
            self.ir.switch_to(next);
        }
        match otherwise {
            Some(otherwise) => handle(self, otherwise),
            None => self.system("RtlUnwind", &[]),
        }
        self.end_handler(entry, superseded);
        self.ir.switch_to(done);
    }

    /// Yields the exception's entry, and the handler for when another exception takes its place.
    fn start_handler(&mut self, handler: BlockId, use_count: usize) -> (Value, BlockId) {
        self.ir.switch_to(handler);
        self.release_abandoned_temporaries(use_count);
        (self.system_value("RtlCaught", &[]), self.ir.cold_block())
    }

    fn end_handler(&mut self, entry: Value, superseded: BlockId) {
        self.ir.switch_to(superseded);
        self.system("RtlHandled", &[entry]);
        self.system("RtlUnwind", &[]);
    }

    /// `LongJmp` comes back through the routine's outermost handler, so the optimiser knows that it can.
    pub(super) fn set_jump(&mut self, buffer: Value) -> Value {
        let (handler, resumed) = (self.ir.handler(), self.ir.block());
        self.flow.jump_sites.push(resumed);
        let site = self.int(self.flow.jump_sites.len() as i64);
        self.ir.set_handler(self.flow.cleanup);
        self.system("RtlMarkJump", &[buffer, site]);
        self.ir.jump(resumed);
        self.ir.set_handler(handler);
        self.ir.switch_to(resumed);
        self.system_value("RtlJumpValue", &[])
    }

    pub(super) fn land_long_jumps(&mut self) {
        if self.flow.jump_sites.is_empty() {
            return;
        }
        let (site, raised) = (self.system_value("RtlJumpSite", &[]), self.ir.block());
        self.ir.switch(site, &numbered_cases(&self.flow.jump_sites), raised);
        self.ir.switch_to(raised);
    }

    pub(super) fn raise(&mut self, exception: ExprId, address: Option<ExprId>) {
        let mark = self.temporaries.mark();
        let object = self.scalar(exception);
        let address = match address {
            Some(address) => self.index(address),
            None => self.int(0),
        };
        self.release_temporaries(mark);
        self.system("RtlRaise", &[object, address]);
    }

    pub(super) fn reraise(&mut self) {
        let handled = self.flow.scopes.iter().rev().find_map(|scope| match scope {
            Scope::Protected(Protection { kind: Protected::Handling { entry, can_reraise: true }, .. }) => Some(*entry),
            _ => None,
        });
        let entry = handled.unwrap_or_else(|| self.system_value("RtlCaught", &[]));
        self.system("RtlReraise", &[entry]);
    }
}
