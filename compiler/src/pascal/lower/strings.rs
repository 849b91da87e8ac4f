//! Strings of every kind. An operand becomes a [`View`], so literals, characters and slices need no temporary string.

use super::expressions::Operand;
use super::statics::{STRING_CODE_PAGE, STRING_LENGTH, UTF16_CODE_PAGE};
use super::*;

/// Characters that something else owns, and that stay in place until the next call of the program's own code.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub data: Value,
    pub length: Value,
    code_page: CodePage,
}

#[derive(Clone, Copy)]
enum CodePage {
    Known(u16),
    /// In the header of this string, which is not nil.
    Stored(Value),
}

/// The size of System's `TStringPart`.
const PART_BYTES: i64 = 24;

/// The size of a character of a string, character, character array or pointer.
fn width(program: &Program, ty: TypeId) -> i64 {
    match program.kind(ty) {
        TypeKind::String(StringKind::Unicode | StringKind::Wide) | TypeKind::Literal(LiteralKind::WideText) => 2,
        TypeKind::String(_) | TypeKind::Literal(_) => 1,
        _ => program.size(program.element(ty).or(program.pointee(ty)).unwrap_or(ty)) as i64,
    }
}

pub(super) fn code_page(program: &Program, ty: TypeId) -> u16 {
    match program.string(ty) {
        Some(StringKind::Ansi { code_page }) => code_page,
        _ if width(program, ty) == 2 => UTF16_CODE_PAGE,
        _ => DEFAULT_CODE_PAGE,
    }
}

fn is_counted(program: &Program, ty: TypeId) -> bool {
    program.string(ty).is_some() && program.types[ty].managed
}

/// Whether converting changes the characters, and not only how they are held.
fn recodes(program: &Program, from: TypeId, to: TypeId) -> bool {
    let (source, target) = (code_page(program, from), code_page(program, to));
    width(program, from) != width(program, to)
        || (source != target && source != NO_CODE_PAGE && target != NO_CODE_PAGE && is_counted(program, from))
}

impl Lowerer<'_> {
    /// The last two arguments of most of System's string routines.
    fn format(&mut self, ty: TypeId) -> [Value; 2] {
        [self.int(width(self.program, ty)), self.int(i64::from(code_page(self.program, ty)))]
    }

    pub(super) fn string_or_empty(&mut self, string: Value) -> Value {
        let (is_nil, empty) = (self.ir.compare_constant(Cond::Eq, string, 0), self.context.empty_string());
        let empty = self.pointer(empty);
        self.ir.select(is_nil, empty, string)
    }

    pub(super) fn string_length(&mut self, string: Value) -> Value {
        let string = self.string_or_empty(string);
        self.ir.load(Type::I64, string, STRING_LENGTH)
    }

    fn counted_view(&mut self, string: Value, ty: TypeId) -> View {
        let data = self.string_or_empty(string);
        let code_page =
            if width(self.program, ty) == 2 { CodePage::Known(UTF16_CODE_PAGE) } else { CodePage::Stored(data) };
        View { data, length: self.ir.load(Type::I64, data, STRING_LENGTH), code_page }
    }

    fn code_page_of(&mut self, view: View) -> Value {
        match view.code_page {
            CodePage::Known(code_page) => self.int(i64::from(code_page)),
            CodePage::Stored(string) => {
                let stored = self.ir.load(Type::I16, string, STRING_CODE_PAGE);
                self.ir.resize(stored, Type::I64, false)
            }
        }
    }

    pub(super) fn short_view(&mut self, string: Place) -> View {
        let length = self.load(string, Type::I8);
        let length = self.ir.resize(length, Type::I64, false);
        View { data: self.address_of(string.plus(1)), length, code_page: CodePage::Known(DEFAULT_CODE_PAGE) }
    }

    /// Of a string, character, character array, PChar or PWideChar.
    pub(super) fn view(&mut self, expr: ExprId) -> View {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[expr];
        match *kind {
            ExprKind::Constant(ref text @ (Constant::Text(_) | Constant::WideText(_)))
                if program.pointee(ty).is_none() =>
            {
                let page =
                    Some(code_page(program, ty)).filter(|&page| page != NO_CODE_PAGE).unwrap_or(DEFAULT_CODE_PAGE);
                let (data, length) = (self.context.text_literal(text, page), statics::text_extent(text).1);
                View { data: self.pointer(data), length: self.int(length as i64), code_page: CodePage::Known(page) }
            }
            ExprKind::Magic(Magic::CopyString, ref arguments) => self.slice_view(arguments),
            ExprKind::Convert(Conversion::Text, operand) if program.string(ty).is_some() => {
                self.converted_view(operand, ty)
            }
            _ if is_counted(program, ty) => {
                let string = self.scalar(expr);
                self.counted_view(string, ty)
            }
            _ if program.string(ty).is_some() => {
                let string = self.place(expr, Usage::Read);
                self.short_view(string)
            }
            _ => self.characters_view(expr, ty),
        }
    }

    fn characters_view(&mut self, expr: ExprId, ty: TypeId) -> View {
        let ([width, _], code_page) = (self.format(ty), CodePage::Known(code_page(self.program, ty)));
        let (data, limit) = match self.program.kind(ty) {
            TypeKind::Ordinal(_) => return View { data: self.materialise(expr).base, length: self.int(1), code_page },
            TypeKind::Pointer(_) => (self.scalar(expr), self.int(-1)),
            _ => {
                let (first, count) = self.elements(expr, Usage::Read);
                (self.address_of(first), count)
            }
        };
        // Only an array that is indexed from zero ends at a #0.
        if self.program.bounds(ty).is_some_and(|(low, _)| low != 0) {
            return View { data, length: limit, code_page };
        }
        View { data, length: self.system_value("RtlTerminatedLength", &[data, limit, width]), code_page }
    }

    fn slice_view(&mut self, arguments: &[ExprId]) -> View {
        let is_first = self.has_effects(arguments[0]) && !arguments[1..].iter().any(|&it| self.has_effects(it));
        let early = is_first.then(|| self.view(arguments[0]));
        let (index, count) = self.start_and_count(arguments[1], arguments[2]);
        let whole = early.unwrap_or_else(|| self.view(arguments[0]));
        let start = self.system_value("RtlSliceStart", &[index]);
        let length = self.system_value("RtlSliceLength", &[whole.length, start, count]);
        let data = self.ir.element(whole.data, start, width(self.program, self.program.type_of(arguments[0])) as u64);
        View { data, length, code_page: whole.code_page }
    }

    /// The characters of `operand` as a string or array of the type `to` would have them.
    fn converted_view(&mut self, operand: ExprId, to: TypeId) -> View {
        let program = self.program;
        let from = program.type_of(operand);
        let mut view = if recodes(program, from, to) {
            let string = self.recode(operand, to);
            self.hold(string, TypeId::ANSI_STRING);
            self.counted_view(string, to)
        } else {
            self.view(operand)
        };
        if !is_counted(program, from) && code_page(program, to) != NO_CODE_PAGE {
            view.code_page = CodePage::Known(code_page(program, to));
        }
        if let Some(StringKind::Short { capacity }) = program.string(to) {
            let is_too_long = self.ir.compare_constant(Cond::SignedGt, view.length, i64::from(capacity));
            let capacity = self.int(i64::from(capacity));
            view.length = self.ir.select(is_too_long, capacity, view.length);
        }
        view
    }

    /// A new counted string with the width and code page of `to`.
    fn recode(&mut self, operand: ExprId, to: TypeId) -> Value {
        let [_, code_page] = self.format(to);
        let widths = (width(self.program, self.program.type_of(operand)), width(self.program, to));
        if widths == (1, 1) {
            let string = self.scalar(operand);
            return self.system_value("RtlInCodePage", &[string, code_page]);
        }
        let view = self.view(operand);
        match widths {
            (1, _) => {
                let code_page = self.code_page_of(view);
                self.system_value("RtlWiden", &[view.data, view.length, code_page])
            }
            _ => self.system_value("RtlNarrow", &[view.data, view.length, code_page]),
        }
    }

    /// To a counted string or a character.
    pub(super) fn convert_text(&mut self, expr: ExprId, operand: ExprId) -> Operand {
        let program = self.program;
        let (from, to) = (program.type_of(operand), program.type_of(expr));
        if program.ordinal(to).is_some() {
            let character = self.scalar(operand);
            let routine = if program.is_wide_char(to) { "RtlWidenChar" } else { "RtlNarrowChar" };
            return Operand::borrowed(self.system_value(routine, &[character]));
        }
        if recodes(program, from, to) {
            return Operand::owned(self.recode(operand, to));
        }
        if is_counted(program, from) { self.operand(operand) } else { Operand::owned(self.make_string(expr)) }
    }

    /// A new counted string with the characters of the expression's view.
    pub(super) fn make_string(&mut self, expr: ExprId) -> Value {
        let (view, [width, _]) = (self.view(expr), self.format(self.program.type_of(expr)));
        let code_page = self.code_page_of(view);
        self.system_value("RtlMakeString", &[view.data, view.length, width, code_page])
    }

    /// As under fpc, two operands are taken from the right, and more from the left. Whatever follows the last call,
    /// or is one of the first `late`, is read only at the end.
    fn views(&mut self, parts: &[ExprId], late: usize) -> Vec<View> {
        let mut views = vec![None; parts.len()];
        let last_call = (0..parts.len()).rev().find(|&index| self.has_effects(parts[index])).unwrap_or(0);
        for step in 0..parts.len() {
            let index = if parts.len() == 2 { 1 - step } else { step };
            if self.has_effects(parts[index]) {
                views[index] = Some(self.view(parts[index]));
            } else if parts.len() > 2 && (late..last_call).contains(&index) {
                views[index] = self.lasting_view(parts[index]);
            }
        }
        parts.iter().zip(views).map(|(&part, view)| view.unwrap_or_else(|| self.view(part))).collect()
    }

    /// A view that a call cannot change, if the call could change the operand and there is one.
    fn lasting_view(&mut self, part: ExprId) -> Option<View> {
        let ty = self.program.type_of(part);
        if self.as_character(part).is_some() {
            return Some(self.view(part));
        }
        if !is_counted(self.program, ty) || self.is_private(part) {
            return None;
        }
        let string = self.owned(part);
        self.hold(string, ty);
        Some(self.counted_view(string, ty))
    }

    /// An array of `TStringPart`, and its length.
    fn part_table(&mut self, parts: &[ExprId], late: usize) -> [Value; 2] {
        let table = self.ir.slot(parts.len() as u64 * PART_BYTES as u64, 8);
        for (index, view) in self.views(parts, late).into_iter().enumerate() {
            for (field, value) in [view.data, view.length, self.code_page_of(view)].into_iter().enumerate() {
                self.ir.store(table, index as i64 * PART_BYTES + 8 * field as i64, value);
            }
        }
        [table, self.int(parts.len() as i64)]
    }

    pub(super) fn concatenate(&mut self, parts: &[ExprId], ty: TypeId) -> Value {
        let ([table, count], [width, code_page]) = (self.part_table(parts, 0), self.format(ty));
        self.system_value("RtlConcat", &[table, count, width, code_page])
    }

    /// `target := parts`, where the first part is the target.
    pub(super) fn append(&mut self, target: ExprId, parts: &[ExprId]) {
        let program = self.program;
        let [width, code_page] = self.format(program.type_of(target));
        if let [_, last] = *parts
            && let Some(character) = self.as_character(last)
        {
            let character = self.scalar(character);
            return self.update(target, "RtlAppendChar", &[character, width, code_page]);
        }
        let [table, count] = self.part_table(parts, 1);
        self.update(target, "RtlAppend", &[table, count, width, code_page]);
    }

    fn as_character(&self, part: ExprId) -> Option<ExprId> {
        let Expr { ref kind, ty, .. } = self.program.exprs[part];
        match *kind {
            _ if self.program.ordinal(ty).is_some() => Some(part),
            ExprKind::Convert(Conversion::Text, operand)
                if !recodes(self.program, self.program.type_of(operand), ty) =>
            {
                self.as_character(operand)
            }
            _ => None,
        }
    }

    /// Passes a string or dynamic array to a routine that gives it up and returns its new value.
    pub(super) fn update(&mut self, target: ExprId, routine: &'static str, arguments: &[Value]) {
        let place = self.place(target, Usage::Write);
        self.update_place(place, routine, arguments);
    }

    pub(super) fn update_place(&mut self, place: Place, routine: &'static str, arguments: &[Value]) {
        let mut values = vec![self.load(place, Type::PTR)];
        values.extend_from_slice(arguments);
        let updated = self.system_value(routine, &values);
        self.store(place, updated);
    }

    pub(super) fn compare_strings(&mut self, condition: Cond, left: ExprId, right: ExprId) -> Value {
        let is_equality = matches!(condition, Cond::Eq | Cond::Ne);
        for (literal, other) in [(left, right), (right, left)] {
            if is_equality && let Some(are_equal) = self.equals_literal(other, literal) {
                return if condition == Cond::Eq { are_equal } else { self.ir.negate(are_equal) };
            }
        }
        let (views, [width, _]) = (self.views(&[left, right], 0), self.format(self.program.type_of(left)));
        let (a, b) = (views[0], views[1]);
        let arguments = [a.data, a.length, self.code_page_of(a), b.data, b.length, self.code_page_of(b), width];
        if is_equality {
            let are_equal = self.system_value("RtlEqualStrings", &arguments);
            return self.ir.compare_constant(if condition == Cond::Eq { Cond::Ne } else { Cond::Eq }, are_equal, 0);
        }
        let order = self.system_value("RtlCompareStrings", &arguments);
        self.ir.compare_constant(condition, order, 0)
    }

    /// Without a call, if the literal is empty, or short and the same in every code page.
    fn equals_literal(&mut self, string: ExprId, literal: ExprId) -> Option<Value> {
        const MOST_CHARACTERS: usize = 24;
        let text = match self.program.constant(literal)? {
            Constant::Text(text) if text.len() <= MOST_CHARACTERS && text.is_ascii() => text.to_vec(),
            Constant::WideText(text) if text.is_empty() => Vec::new(),
            _ => return None,
        };
        if text.is_empty() {
            let is_counted = is_counted(self.program, self.program.type_of(string));
            let contents = if is_counted { self.scalar(string) } else { self.view(string).length };
            return Some(self.ir.compare_constant(Cond::Eq, contents, 0));
        }
        let (view, layout) = (self.view(string), self.context.session.options.target.layout());
        let (done, unequal) = (self.ir.block_with_params(&[Type::BOOL]), self.ir.bool(false));
        let mut matches = self.ir.compare_constant(Cond::Eq, view.length, text.len() as i64);
        for piece in abi::chunks(text.len() as u64) {
            let next = self.ir.block();
            self.ir.branch(matches, next, ir::Edge { target: done, args: vec![unequal] });
            self.ir.switch_to(next);
            let expected = layout.read(&text[piece.offset as usize..][..piece.ty.bytes() as usize]);
            let found = self.ir.load(piece.ty, view.data, piece.offset);
            matches = self.ir.compare_constant(Cond::Eq, found, expected as i64);
        }
        self.ir.jump_with(done, &[matches]);
        self.ir.switch_to(done);
        Some(self.ir.block_params(done)[0])
    }

    /// How many characters a short or open string has room for.
    pub(super) fn capacity(&mut self, string: ExprId) -> Value {
        let Expr { ref kind, ty, .. } = self.program.exprs[string];
        match (self.program.string(ty), kind) {
            (Some(StringKind::Open), &ExprKind::Variable(variable)) => self.bound(variable),
            (Some(StringKind::Short { capacity }), _) => self.int(i64::from(capacity)),
            _ => self.int(255),
        }
    }

    pub(super) fn set_short_string(&mut self, target: Place, capacity: Value, view: View) {
        let target = self.address_of(target);
        self.system("RtlSetShortString", &[target, capacity, view.data, view.length]);
    }

    fn append_short_strings(&mut self, target: Place, capacity: Value, views: &[View]) {
        let target = self.address_of(target);
        for view in views {
            self.system("RtlAppendShortString", &[target, capacity, view.data, view.length]);
        }
    }

    pub(super) fn assign_short_string(&mut self, target: ExprId, value: ExprId) {
        let program = self.program;
        let capacity = self.capacity(target);
        let joined = match program.exprs[value].kind {
            ExprKind::Convert(Conversion::Text, operand)
                if !recodes(program, program.type_of(operand), TypeId::SHORT_STRING) =>
            {
                operand
            }
            _ => value,
        };
        if let ExprKind::Concatenate(parts) = &program.exprs[joined].kind
            && self.is_same_place(target, self.without_widening(parts[0]))
        {
            let views = self.views(&parts[1..], 0);
            let place = self.place(target, Usage::Write);
            return self.append_short_strings(place, capacity, &views);
        }
        let early = self.has_effects(target).then(|| self.place(target, Usage::Write));
        let view = self.view(value);
        let place = early.unwrap_or_else(|| self.place(target, Usage::Write));
        self.set_short_string(place, capacity, view);
    }

    /// Looks through the conversion of a short string to a type that has room for all of it.
    fn without_widening(&self, expr: ExprId) -> ExprId {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[expr];
        match *kind {
            ExprKind::Convert(Conversion::Text, operand)
                if matches!(
                    program.string(program.type_of(operand)),
                    Some(StringKind::Short { .. } | StringKind::Open)
                ) && width(program, ty) == 1
                    && program.string(ty).is_some()
                    && (is_counted(program, ty) || program.size(ty) >= program.size(program.type_of(operand))) =>
            {
                operand
            }
            _ => expr,
        }
    }

    /// Puts a short string or a character array in memory.
    pub(super) fn materialise_text(&mut self, expr: ExprId) -> Place {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[expr];
        let narrower = self.without_widening(expr);
        if narrower != expr {
            return self.place(narrower, Usage::Read);
        }
        if let ExprKind::Magic(Magic::EnumName, arguments) = kind {
            return self.enum_name(arguments[0]);
        }
        let (temporary, capacity) = (self.temporary(ty), self.capacity(expr));
        match *kind {
            ExprKind::Concatenate(ref parts) => {
                let views = self.views(parts, 0);
                self.set_short_string(temporary, capacity, views[0]);
                self.append_short_strings(temporary, capacity, &views[1..]);
            }
            ExprKind::Convert(Conversion::Text, operand) if program.string(ty).is_none() => {
                let (view, room) = (self.converted_view(operand, ty), self.int(program.size(ty) as i64));
                let size = self.ir.binary_constant(BinaryOp::Mul, view.length, width(program, ty));
                self.system("RtlSetCharArray", &[temporary.base, room, view.data, size]);
            }
            ExprKind::Convert(Conversion::Text, _) | ExprKind::Magic(Magic::CopyString, _) => {
                let view = self.view(expr);
                self.set_short_string(temporary, capacity, view);
            }
            _ => unreachable!("no other expression yields a {:?}", program.kind(ty)),
        }
        temporary
    }

    pub(super) fn set_string_length(&mut self, target: ExprId, length: Value) {
        let ty = self.program.type_of(target);
        if is_counted(self.program, ty) {
            let [width, code_page] = self.format(ty);
            return self.update(target, "RtlSetStringLength", &[length, width, code_page]);
        }
        let (most, zero) = (self.int(255), self.int(0));
        let length = self.system_value("RtlSliceLength", &[most, zero, length]);
        let (place, length) = (self.place(target, Usage::Write), self.ir.resize(length, Type::I8, false));
        self.store(place, length);
    }

    pub(super) fn insert_string(&mut self, source: ExprId, target: ExprId, index: ExprId) {
        let (ty, index, view) = (self.program.type_of(target), self.index(index), self.view(source));
        if is_counted(self.program, ty) {
            let ([width, _], code_page) = (self.format(ty), self.code_page_of(view));
            return self.update(target, "RtlInsertString", &[view.data, view.length, code_page, index, width]);
        }
        let (address, capacity) = (self.address(target, Usage::Write), self.capacity(target));
        self.system("RtlInsertShortString", &[address, capacity, view.data, view.length, index]);
    }

    pub(super) fn delete_string(&mut self, target: ExprId, index: ExprId, count: ExprId) {
        let (ty, (index, count)) = (self.program.type_of(target), self.start_and_count(index, count));
        if is_counted(self.program, ty) {
            let [width, _] = self.format(ty);
            return self.update(target, "RtlDeleteString", &[index, count, width]);
        }
        let address = self.address(target, Usage::Write);
        self.system("RtlDeleteShortString", &[address, index, count]);
    }
}
