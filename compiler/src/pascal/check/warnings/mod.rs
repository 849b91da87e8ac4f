//! Warns of what is legal but probably a mistake, once a program is known to have no errors. Only users' code is looked at.

mod flow;

use super::*;
use crate::diagnostics::Diagnostic;
use crate::support::BitSet;

struct Finding {
    unit: UnitId,
    span: Span,
    /// The flag that `{$warn}` clears to silence it.
    kind: Flag,
    message: String,
}

impl Checker<'_> {
    pub fn warn(&self) {
        let mut findings = self.unused_variables();
        for (_, routine) in self.program.routines.iter() {
            if let Definition::Body(body) = &routine.definition
                && !self.program.units[routine.unit].is_embedded
            {
                self.find_unset(routine, body, &mut findings);
            }
        }
        findings.sort_by_key(|finding| finding.span.start);
        let mut settings: Map<UnitId, Map<u32, usize>> = Map::new();
        for Finding { unit, span, kind, message } in findings {
            let settings = settings.get_or_insert_with(unit, || self.switches_by_position(unit));
            if let Some(&index) = settings.get(&span.start).filter(|&&index| self.switch_table[index].has(kind)) {
                self.emit_warning(self.switch_table[index], kind, span, message);
            }
        }
    }

    pub fn emit_warning(&self, switches: Switches, kind: Flag, span: Span, message: String) {
        // To fpc an unused variable is only a note, so `-Sew` lets it pass.
        let is_note = kind == Flag::WarnUnused;
        if !switches.has(Flag::Warnings) || (is_note && !switches.has(Flag::Notes)) {
            return;
        }
        let (fatal, option) = if is_note { (Flag::FatalNotes, "-Sen") } else { (Flag::FatalWarnings, "-Sew") };
        self.session.diagnostics.report(if switches.has(fatal) {
            Diagnostic::error(span, message).note(Span::NONE, format!("`{option}` makes this warning an error"))
        } else {
            Diagnostic::warning(span, message)
        });
    }

    /// For the start of each of a unit's tokens, the index of the switches in force there.
    fn switches_by_position(&self, unit: UnitId) -> Map<u32, usize> {
        let stream = if unit == self.cx.unit { &self.stream } else { &self.units[unit].stream };
        stream.tokens.iter().map(|token| (token.span.start, token.switches as usize)).collect()
    }

    /// Local variables, and those global ones that no other unit can name.
    fn unused_variables(&self) -> Vec<Finding> {
        let program = &self.program;
        let mentioned = self.mentioned_variables();
        let mut findings = Vec::new();
        let mut consider = |unit: UnitId, id: VariableId| {
            let Variable { name, ty, span, storage, initial, .. } = program.variables[id];
            // Merely declaring a managed record may run its operators.
            let may_act = program.types[ty].managed && program.structure_kind(ty) == Some(StructureKind::Record);
            let is_plain = matches!(storage, Storage::Local | Storage::Global) && initial.is_none() && !may_act;
            if is_plain && !mentioned.contains(id) && name != Key::None.name() && !self.is_error(ty) {
                let message = format!("the variable `{}` is never used", self.text(name));
                findings.push(Finding { unit, span, kind: Flag::WarnUnused, message });
            }
        };
        for (_, routine) in program.routines.iter().filter(|(_, routine)| !program.units[routine.unit].is_embedded) {
            if let Definition::Body(body) = &routine.definition {
                let first_statement = program.stmts[body.statement].span.start;
                let declared = body.locals.iter().filter(|&&local| program.variables[local].span.end < first_statement);
                declared.for_each(|&local| consider(routine.unit, local));
            }
        }
        for (id, unit) in program.units.iter().filter(|(_, unit)| !unit.is_embedded) {
            for symbol in program.scopes[unit.scope].symbols.values() {
                let is_exposed = self.units[id].has_interface && symbol.visibility == Visibility::Public;
                if let (Meaning::Variable(variable), false) = (symbol.meaning, is_exposed) {
                    consider(id, variable);
                }
            }
        }
        findings
    }

    /// The arena still holds what folding has dropped from the tree, such as the argument of `SizeOf`.
    fn mentioned_variables(&self) -> BitSet<VariableId> {
        let mut mentioned = BitSet::new(self.program.variables.len());
        for (_, expr) in self.program.exprs.iter() {
            if let ExprKind::Variable(variable) = expr.kind {
                mentioned.insert(variable);
            }
        }
        for accessor in self.program.properties.iter().flat_map(|(_, property)| [&property.read, &property.write]) {
            if let &Accessor::Variable(variable, _) = accessor {
                mentioned.insert(variable);
            }
        }
        for exported in self.program.exported.values() {
            if let &Exported::Variable(variable) = exported {
                mentioned.insert(variable);
            }
        }
        mentioned
    }

    fn find_unset(&self, routine: &Routine, body: &Body, findings: &mut Vec<Finding>) {
        let Some(unset) = flow::analyse(&self.program, body) else { return };
        let (unit, function) = (routine.unit, self.text(routine.name));
        for (variable, span) in unset.reads {
            let message = if body.result == Some(variable) {
                format!("the result of `{function}` is read before it is set")
            } else {
                format!("the variable `{}` is read before it is set", self.text(self.program.variables[variable].name))
            };
            findings.push(Finding { unit, span, kind: Flag::WarnUninitialized, message });
        }
        if unset.result {
            let message = format!("the result of `{function}` is never set");
            findings.push(Finding { unit, span: routine.span, kind: Flag::WarnUnsetResult, message });
        }
    }
}
