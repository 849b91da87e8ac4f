//! `case` on a string: finds the number of the arm that matches, and then chooses by that number.
//!
//! Among many labels, a hash of the selector picks the few to compare with.

use super::*;

/// Up to this many labels are compared in turn.
const MOST_IN_TURN: usize = 4;

/// A value or a range of values, with the number of its arm.
#[derive(Clone, Copy)]
struct Choice {
    first: ExprId,
    last: ExprId,
    arm: usize,
}

/// The same as System's `RtlHashText`.
fn hash(units: &[u16]) -> u32 {
    let hash = units.iter().fold(0u32, |hash, &unit| (hash ^ u32::from(unit)).wrapping_mul(0x9e37_79b1));
    hash ^ hash >> 15
}

impl Checker<'_> {
    pub fn string_case(
        &mut self,
        selector: ExprId,
        arms: Vec<(Vec<(ExprId, ExprId)>, StmtId)>,
        otherwise: Option<StmtId>,
        span: Span,
    ) -> StmtId {
        let mut statements = Vec::new();
        let subject = self.stable_value(selector, &mut statements);
        let (chosen, none) = (self.temporary(TypeId::LONG_INT), self.integer_constant(-1, span));
        statements.push(self.assign(chosen, none));
        let (mut hashed, mut others, mut numbered) = (Vec::new(), Vec::new(), Vec::new());
        for (arm, (labels, body)) in arms.into_iter().enumerate() {
            for (first, last) in labels {
                // Other characters may equal different bytes in another code page.
                let units = self.wide_units(self.unstamped(first));
                if first == last && units.iter().all(|&unit| unit < 128) {
                    hashed.push((hash(&units), Choice { first, last, arm }));
                } else {
                    others.push(Choice { first, last, arm });
                }
            }
            numbered.push(CaseArm { ranges: vec![(arm as i128, arm as i128)], body });
        }
        if hashed.len() > MOST_IN_TURN {
            statements.push(self.choose_by_hash(subject, &hashed, chosen));
        } else {
            others.extend(hashed.iter().map(|entry| entry.1));
        }
        statements.push(self.choose_in_turn(subject, &others, chosen));
        statements.push(self.stmt(StmtKind::Case { selector: chosen, arms: numbered, otherwise }, span));
        self.block(statements, span)
    }

    fn choose_by_hash(&mut self, subject: ExprId, choices: &[(u32, Choice)], chosen: ExprId) -> StmtId {
        let span = self.span_of(subject);
        let mut buckets: Vec<Vec<Choice>> = vec![Vec::new(); choices.len().next_power_of_two()];
        let mask = buckets.len() - 1;
        for &(hash, choice) in choices {
            buckets[hash as usize & mask].push(choice);
        }
        let mut arms = Vec::new();
        for (index, bucket) in buckets.iter().enumerate().filter(|(_, bucket)| !bucket.is_empty()) {
            let body = self.choose_in_turn(subject, bucket, chosen);
            arms.push(CaseArm { ranges: vec![(index as i128, index as i128)], body });
        }
        let mask = self.integer_constant(mask as i128, span);
        let selector = self.call_system("RtlHashText", &[subject, mask], span);
        self.stmt(StmtKind::Case { selector, arms, otherwise: None }, span)
    }

    /// At most one of them matches.
    fn choose_in_turn(&mut self, subject: ExprId, choices: &[Choice], chosen: ExprId) -> StmtId {
        let (mut tests, span) = (Vec::new(), self.span_of(subject));
        for &Choice { first, last, arm } in choices {
            let mut matches =
                self.binary(if first == last { Key::Equal } else { Key::GreaterEqual }, subject, first, span);
            if first != last {
                let is_below = self.binary(Key::LessEqual, subject, last, span);
                matches = self.binary(Key::And, matches, is_below, span);
            }
            let number = self.integer_constant(arm as i128, span);
            let choose = self.assign(chosen, number);
            tests.push(self.if_then(matches, choose, None));
        }
        self.block(tests, span)
    }
}
