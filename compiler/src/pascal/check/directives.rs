//! Compiler directives, and the command-line switches that mean the same.

use super::*;
use crate::pascal::scan::{Lexeme, Lexer};
use crate::target::Target as Machine;

const DEFINES: &str = "pinion pinion_volatile fpc ver3 ver3_2 ver3_2_2 unix linux hasunix console cpu64 cpuint64 fpc_link_static \
    fpc_dynarraycopy_fixed fpc_variantcopy_fixed fpc_has_constref fpc_has_cpstring fpc_has_unicodestring \
    fpc_has_operator_enumerator fpc_has_type_double fpc_has_type_single fpc_has_internal_abs_long fpc_has_internal_abs_int64 \
    fpc_has_internal_bsf fpc_has_internal_bsr fpc_has_internal_rox fpc_has_internal_sar fpc_has_membar fpc_has_resstrinits \
    fpc_rtti_packset1 fpc_setbase_used fpc_widestring_equal_unicodestring fpc_currency_is_int64 \
    fpc_has_feature_ansistrings fpc_has_feature_classes fpc_has_feature_commandargs fpc_has_feature_consoleio \
    fpc_has_feature_dynarrays fpc_has_feature_exceptions fpc_has_feature_exitcode fpc_has_feature_fileio fpc_has_feature_heap \
    fpc_has_feature_initfinal fpc_has_feature_objects fpc_has_feature_processes fpc_has_feature_random fpc_has_feature_rtti \
    fpc_has_feature_support fpc_has_feature_textio fpc_has_feature_threading fpc_has_feature_unicodestrings \
    fpc_has_feature_dynlibs fpc_has_feature_resources fpc_has_winlikeresources fpc_has_feature_variants fpc_has_feature_widestrings";
const VERSION_MACROS: &[(&str, i128)] =
    &[("fpc_version", 3), ("fpc_release", 2), ("fpc_patch", 2), ("fpc_fullversion", 30202), ("fpc_stackalignment", 16)];
const SYSTEM_CODE_PAGE: &str = "systemcodepage";
/// These mode switches change nothing here.
const IDLE_MODE_SWITCHES: &[&str] = &["hintdirective", "allowinline", "finalfields", "arraytodynarray"];

/// These belong to other dialects. As in fpc, any other name only draws a warning.
const REFUSED_MODE_SWITCHES: &[&str] =
    &["macprocvars", "objectivec1", "objectivec2", "cblocks", "isoio", "isoprogramparas", "isomod", "isounaryminus"];

/// An `{$if}` whose `{$endif}` is still to come.
pub struct Condition {
    pub span: Span,
    was_taken: bool,
    has_else: bool,
}

/// The next word, in lower case.
fn argument(text: &mut Lexer) -> String {
    text.skip_spaces();
    text.word().to_ascii_lowercase()
}

/// The rest of a directive, or its first quoted part.
fn remainder(text: &Lexer) -> String {
    let rest = String::from_utf8_lossy(text.rest());
    let rest = rest.trim();
    match rest.chars().next() {
        Some(quote @ ('\'' | '"')) => rest[1..].split(quote).next().unwrap_or("").to_string(),
        _ => rest.to_string(),
    }
}

/// Only a quoted one can hold spaces.
fn file_name(text: &Lexer) -> String {
    let (name, is_quoted) = (remainder(text), text.rest().contains(&b'\'') || text.rest().contains(&b'"'));
    if is_quoted { name } else { name.split_ascii_whitespace().next().unwrap_or("").to_string() }
}

/// `+`, `-`, `on` or `off`.
fn state(text: &mut Lexer) -> Option<bool> {
    match (argument(text).as_str(), text.rest().first()) {
        ("on", _) | ("", Some(b'+')) => Some(true),
        ("off", _) | ("", Some(b'-')) => Some(false),
        _ => None,
    }
}

fn code_page_number(name: &str) -> Option<u16> {
    match name.to_ascii_lowercase().as_str() {
        "utf8" | "utf-8" => Some(UTF8_CODE_PAGE),
        "koi8-r" => Some(20866),
        "koi8-u" => Some(21866),
        name if name.starts_with("8859-") => name[5..].parse::<u8>().ok().map(|part| 28590 + u16::from(part)),
        name => name.trim_start_matches("cp").parse().ok(),
    }
}

impl Checker<'_> {
    /// Sets up the current stream as a file finds it. The command line's switches do not reach pinion's own units.
    pub fn start_directives(&mut self, is_embedded: bool) {
        let target = self.session.options.target;
        let processor = match target {
            Machine::X86_64 => "cpux86_64 cpuamd64 cpux64 regcall",
            Machine::Aarch64 => "cpuaarch64",
            Machine::S390x => "cpus390x",
        };
        let order =
            if self.program.big_endian { "endian_big fpc_big_endian" } else { "endian_little fpc_little_endian" };
        for name in [DEFINES, processor, order].into_iter().flat_map(str::split_ascii_whitespace) {
            let name = self.program.names.intern_static(name);
            Rc::make_mut(&mut self.stream.defines).insert(name, Define::Flag);
        }
        for &(name, number) in VERSION_MACROS {
            self.define(name, Define::Number(number));
        }
        if !is_embedded {
            for switch in &self.session.options.pascal.switches {
                self.command_line_switch(switch);
            }
        }
    }

    fn define(&mut self, name: &str, meaning: Define) {
        let name = self.program.names.intern(&name.to_ascii_lowercase());
        Rc::make_mut(&mut self.stream.defines).insert(name, meaning);
    }

    pub fn definition(&self, lower_case: &str) -> Define {
        let name = self.program.names.find(lower_case);
        name.and_then(|name| self.stream.defines.get(&name).copied()).unwrap_or(Define::Undefined)
    }

    fn command_line_switch(&mut self, switch: &str) {
        let Some((group, rest)) = switch.split_at_checked(1) else { return };
        match (group, rest.split_once(":=")) {
            ("d", Some((name, value))) => self.define(name, Define::Macro(self.command_line_text(value))),
            ("d", None) => self.define(rest, Define::Flag),
            ("u", _) => self.define(rest, Define::Undefined),
            ("F", _) => {
                if let Some(page) = rest.strip_prefix('c') {
                    self.set_code_page(page, Span::NONE);
                }
            }
            ("M", _) => {
                let name = rest.trim_end_matches(['+', '-']).to_ascii_lowercase();
                match Flag::of_mode_switch(&name) {
                    Some(flag) => self.stream.switches.set(flag, !rest.ends_with('-')),
                    None if name == SYSTEM_CODE_PAGE => self.use_system_code_page(!rest.ends_with('-')),
                    None if IDLE_MODE_SWITCHES.contains(&name.as_str()) => {}
                    None => self.set_mode(&name, Span::NONE),
                }
            }
            ("v", _) if rest.starts_with('m') => {
                for flag in rest[1..].split(',').filter_map(Flag::of_warning) {
                    self.stream.switches.set(flag, false);
                }
            }
            _ => self.command_line_letters(group, rest),
        }
    }

    fn command_line_text(&self, text: &str) -> Lexer {
        Lexer::new(self.session.sources.add("(command line)".to_string(), text.as_bytes().to_vec().leak()))
    }

    /// `-CP`, `-CF` and `-Cc` each stand for a directive.
    fn command_line_setting(&mut self, letter: char, text: &str) {
        let text = text.to_ascii_lowercase();
        let (name, value) = match (letter, text.split_once('=')) {
            ('F', _) => ("minfpconstprec", text.as_str()),
            ('c', _) => ("calling", text.as_str()),
            (_, Some(("packrecord", value))) => ("packrecords", value),
            (_, Some((name @ ("packenum" | "packset"), value))) => (name, value),
            _ => return self.report(Span::NONE, "`-CP` takes PACKRECORD=N, PACKENUM=N or PACKSET=N"),
        };
        self.setting(name, self.command_line_text(if value == "0" { "default" } else { value }), Span::NONE);
    }

    fn command_line_letters(&mut self, group: &str, letters: &str) {
        for (index, letter) in letters.char_indices() {
            let on = letters.as_bytes().get(index + 1) != Some(&b'-');
            match (group, letter) {
                ("S", '2') => self.set_mode("objfpc", Span::NONE),
                ("S", 'd') => self.set_mode("delphi", Span::NONE),
                ("S", 'o') => self.set_mode("tp", Span::NONE),
                ("S", 'I') => return self.stream.switches.set(Flag::CorbaInterfaces, letters.ends_with("corba")),
                ("S", 'a') => self.stream.switches.set(Flag::Assertions, on),
                ("S", 'c') => self.stream.switches.set(Flag::COperators, on),
                ("S", 'g') => self.stream.switches.set(Flag::Goto, on),
                ("S", 'h') => self.stream.switches.set(Flag::LongStrings, on),
                ("S", 'j') => self.stream.switches.set(Flag::WritableConstants, on),
                ("S", 'm') => self.stream.switches.set(Flag::Macros, on),
                ("S", 'x') => self.stream.switches.set(Flag::Exceptions, on),
                ("S", 'y') => self.stream.switches.set(Flag::TypedAddress, on),
                ("C", 'i') => self.stream.switches.set(Flag::IoChecks, on),
                ("C", 'o') => self.stream.switches.set(Flag::OverflowChecks, on),
                ("C", 'r') => self.stream.switches.set(Flag::RangeChecks, on),
                ("C", 'R') => self.stream.switches.set(Flag::ObjectChecks, on),
                ("v", 'w') => self.stream.switches.set(Flag::Warnings, on),
                ("v", 'n') => self.stream.switches.set(Flag::Notes, on),
                ("v", '0' | 'a') => {
                    self.stream.switches.set(Flag::Warnings, letter == 'a' && on);
                    self.stream.switches.set(Flag::Notes, letter == 'a' && on);
                }
                ("S", 'e') => return self.set_fatal_messages(&letters[index..]),
                // The rest of the switch is that letter's value.
                ("C", 'c' | 'F' | 'P') => return self.command_line_setting(letter, &letters[index + 1..]),
                ("C", 'a' | 'f' | 'h' | 'p' | 's' | 'T') => return,
                _ => {}
            }
        }
    }

    /// `-Sew` and `-Sen`, which also undo an earlier `-v0`.
    fn set_fatal_messages(&mut self, letters: &str) {
        for (letter, shown, fatal) in [('w', Flag::Warnings, Flag::FatalWarnings), ('n', Flag::Notes, Flag::FatalNotes)]
        {
            let Some((_, after)) = letters.split_once(letter) else { continue };
            let on = !after.starts_with('-');
            self.stream.switches.set(fatal, on);
            self.stream.switches.set(shown, on || self.stream.switches.has(shown));
        }
    }

    fn set_mode(&mut self, name: &str, span: Span) {
        let mode = match name {
            "fpc" | "default" => Mode::Fpc,
            "objfpc" => Mode::ObjFpc,
            "delphi" | "delphiunicode" => Mode::Delphi,
            "tp" => Mode::TurboPascal,
            "macpas" | "iso" | "extendedpascal" => return self.refuse(span, &format!("mode `{name}`")),
            _ => return self.report(span, format!("there is no mode `{name}`")),
        };
        self.stream.switches.set_mode(mode);
        self.set_mode_switch(Flag::UnicodeStrings, name == "delphiunicode");
        for (other, symbol) in
            [(Mode::ObjFpc, "fpc_objfpc"), (Mode::Delphi, "fpc_delphi"), (Mode::TurboPascal, "fpc_tp")]
        {
            self.define(symbol, if other == mode { Define::Flag } else { Define::Undefined });
        }
    }

    fn set_mode_switch(&mut self, flag: Flag, on: bool) {
        self.stream.switches.set(flag, on);
        if flag == Flag::UnicodeStrings && on {
            self.stream.switches.set(Flag::LongStrings, true);
            self.define("fpc_unicodestrings", Define::Flag);
            self.define("unicode", Define::Flag);
        }
    }

    fn set_code_page(&mut self, name: &str, span: Span) {
        match code_page_number(name).filter(|&number| code_pages::is_known(number)) {
            Some(number) => self.stream.switches.code_page = number,
            None => self.refuse(span, &format!("the code page `{name}`")),
        }
    }

    /// Cancels `{$codepage}`, which turning the switch off does not bring back.
    fn use_system_code_page(&mut self, on: bool) {
        if on {
            self.stream.switches.code_page = 0;
        }
    }

    /// `varmin=16,recordmin=8`. As under fpc, a minimum is never lowered.
    fn set_alignments(&mut self, settings: &str) {
        let switches = &mut self.stream.switches;
        for (name, bytes) in settings.split(',').filter_map(|setting| setting.split_once('=')) {
            let (alignment, most) = match name.trim() {
                "recordmin" => (&mut switches.field_alignment, 16),
                "varmin" | "constmin" => (&mut switches.static_alignment, 64),
                "localmin" => (&mut switches.local_alignment, 16),
                _ => continue,
            };
            let wanted = bytes.trim().parse::<u32>().unwrap_or(1).clamp(1, most) as u8;
            *alignment = wanted.next_power_of_two().max(*alignment);
        }
    }

    pub fn directive(&mut self, mut text: Lexer, span: Span) {
        let whole = text.rest();
        if whole.len() >= 2 && whole[0].is_ascii_alphabetic() && matches!(whole[1], b'+' | b'-') {
            return self.letter_switches(whole);
        }
        let name = text.word().to_ascii_lowercase();
        match name.as_str() {
            "ifdef" | "ifndef" | "if" | "ifopt" => {
                let was_taken = self.condition_holds(&name, text, span);
                self.stream.conditions.push(Condition { span, was_taken, has_else: false });
                if !was_taken {
                    self.skip_branch();
                }
            }
            "else" | "elseif" | "endif" | "ifend" => {
                if !self.continue_condition(&name, text, span) {
                    self.skip_branch();
                }
            }
            "define" => self.define_directive(text, span),
            "undef" => self.define(&argument(&mut text), Define::Undefined),
            "i" | "include" => self.include(&file_name(&text), span),
            "r" | "resource" => self.resource_directive(&file_name(&text), span),
            "includepath" | "unitpath" => self.path_directive(&name, &remainder(&text), text.file),
            "mode" | "modeswitch" => self.mode_directive(&name, text, span),
            "codepage" => self.set_code_page(&remainder(&text), span),
            "codealign" => self.set_alignments(&remainder(&text).to_ascii_lowercase()),
            "push" => self.stream.pushed_switches.push(self.stream.switches),
            "pop" => match self.stream.pushed_switches.pop() {
                Some(switches) => self.stream.switches = switches,
                None => self.report(span, "this `{$pop}` has no `{$push}`"),
            },
            "warning" | "error" | "fatal" | "stop" => self.user_message(&name, &text, span),
            "message" => self.user_message(&argument(&mut text), &text, span),
            "setpeflags" | "setpeoptflags" => self.check_integer_argument(text, span),
            "l" | "link" => self.refuse(span, "linking with an object file"),
            "linklib" => match remainder(&text).split_once(',') {
                Some((_, kind)) if kind.trim().eq_ignore_ascii_case("static") => {
                    self.refuse(span, "linking with a static library")
                }
                parts => {
                    let library =
                        self.program.names.intern(parts.map_or(remainder(&text).as_str(), |parts| parts.0).trim());
                    self.program.libraries.push((library, span));
                }
            },
            _ => self.setting(&name, text, span),
        }
    }

    /// `{$R+,Q-}`
    fn letter_switches(&mut self, text: &[u8]) {
        for switch in text.split(|&byte| byte == b',') {
            let &[letter, sign @ (b'+' | b'-'), ..] = switch else { return };
            let on = sign == b'+';
            match (letter.to_ascii_lowercase(), Flag::of_letter(letter)) {
                (b'a', _) => self.stream.switches.pack_records = FieldRule::AtMost(if on { 4 } else { 1 }),
                (b'z', _) => self.stream.switches.pack_enums = if on { 4 } else { 1 },
                (_, Some(flag)) => self.stream.switches.set(flag, on),
                _ => {}
            }
        }
    }

    /// Any other directive concerns code generation, other messages or another system, and is ignored.
    fn setting(&mut self, name: &str, mut text: Lexer, span: Span) {
        if let Some(flag) = Flag::of_directive(name) {
            return match state(&mut text) {
                Some(on) => self.stream.switches.set(flag, on),
                None => self.report(span, format!("`{{${name}}}` takes `on` or `off`")),
            };
        }
        let value = argument(&mut text);
        let switches = &mut self.stream.switches;
        match (name, value.as_str()) {
            ("a1" | "a2" | "a4" | "a8", _) => switches.pack_records = FieldRule::AtMost(name.as_bytes()[1] - b'0'),
            ("z1" | "z2" | "z4", _) => switches.pack_enums = name.as_bytes()[1] - b'0',
            ("packrecords" | "align", "1" | "2" | "4" | "8" | "16" | "32") => {
                switches.pack_records = FieldRule::AtMost(value.parse().unwrap_or(1))
            }
            ("packrecords", "c") => switches.pack_records = FieldRule::C,
            ("packrecords", "default" | "normal") => switches.pack_records = FieldRule::Natural,
            ("align", "on") => switches.pack_records = FieldRule::AtMost(4),
            ("align", "off") => switches.pack_records = FieldRule::AtMost(1),
            ("packenum" | "minenumsize", "1" | "2" | "4") => switches.pack_enums = value.parse().unwrap_or(4),
            ("packenum" | "minenumsize", "default" | "normal") => switches.pack_enums = 4,
            ("packset", "1" | "2" | "4" | "8") => switches.pack_sets = value.parse().unwrap_or(1),
            ("packset", "fixed" | "default" | "normal") => switches.pack_sets = 0,
            ("interfaces", "com" | "corba" | "default") => switches.set(Flag::CorbaInterfaces, value == "corba"),
            ("minfpconstprec", "32" | "64" | "default") => switches.set(Flag::DoubleConstants, value == "64"),
            ("warn", _) => {
                if let Some(flag) = Flag::of_warning(&value) {
                    switches.set(flag, state(&mut text).unwrap_or(true));
                }
            }
            ("calling", _) => {
                let key = self.program.names.find(&value).map(|word| Key::classify(word, switches).1);
                switches.convention = key.and_then(headings::convention_of).unwrap_or(Convention::Register);
            }
            ("packrecords" | "align" | "packenum" | "minenumsize" | "packset" | "interfaces" | "minfpconstprec", _) => {
                self.report(span, format!("`{value}` is not a valid setting for `{{${name}}}`"));
            }
            _ => {}
        }
    }

    fn mode_directive(&mut self, directive: &str, mut text: Lexer, span: Span) {
        let name = argument(&mut text);
        if self.stream.is_past_heading {
            // fpc only warns of a misplaced mode.
            return;
        }
        if directive == "mode" {
            if std::mem::replace(&mut self.stream.has_mode, true) {
                self.report(span, "the mode can be set only once");
            }
            return self.set_mode(&name, span);
        }
        match Flag::of_mode_switch(&name) {
            Some(flag) => self.set_mode_switch(flag, state(&mut text).unwrap_or(true)),
            None if IDLE_MODE_SWITCHES.contains(&name.as_str()) => {}
            None if name == SYSTEM_CODE_PAGE => self.use_system_code_page(state(&mut text).unwrap_or(true)),
            None if REFUSED_MODE_SWITCHES.contains(&name.as_str()) => {
                self.refuse(span, &format!("the mode switch `{name}`"))
            }
            None => self.emit_warning(
                self.stream.switches,
                Flag::Warnings,
                span,
                format!("there is no mode switch `{name}`"),
            ),
        }
    }

    fn user_message(&mut self, severity: &str, text: &Lexer, span: Span) {
        if matches!(severity, "error" | "fatal" | "stop") {
            self.report(span, format!("user defined: {}", remainder(text)));
            if severity != "error" {
                self.stop_scanning(span);
            }
        } else if matches!(severity, "warning" | "warn") {
            self.emit_warning(self.stream.switches, Flag::Warnings, span, format!("user defined: {}", remainder(text)));
        }
    }

    fn define_directive(&mut self, mut text: Lexer, span: Span) {
        let name = argument(&mut text);
        text.skip_spaces();
        if name.is_empty() {
            self.report(span, "`{$define}` needs a name");
        } else if self.stream.switches.has(Flag::Macros) && text.rest().starts_with(b":=") {
            text.skip(2);
            let word = self.program.names.intern(&name);
            if Key::classify(word, &self.stream.switches).0 == TokenClass::Fixed {
                return self.report(span, format!("the reserved word `{name}` cannot be a macro"));
            }
            self.define(&name, Define::Macro(text));
        } else {
            self.define(&name, Define::Flag);
        }
    }

    fn path_directive(&mut self, directive: &str, paths: &str, file: &SourceFile) {
        let directory = files::directory_of(file);
        let paths = paths.split(';').map(|path| directory.join(path.trim().replace('\\', "/")));
        if directive == "unitpath" { self.unit_paths.extend(paths) } else { self.stream.include_paths.extend(paths) }
    }

    fn include(&mut self, name: &str, span: Span) {
        if let Some(subject) = name.strip_prefix('%') {
            return self.include_information(&subject.trim_end_matches('%').to_ascii_lowercase(), span);
        }
        match self.find_include(name, span) {
            Ok(lexer) => self.push_include(lexer, span),
            Err(Reported) => self.stop_scanning(span),
        }
    }

    /// `{$I %FILE%}`. The date and the environment must not reach the output, so they are fixed.
    fn include_information(&mut self, subject: &str, span: Span) {
        let Some(place) = self.session.sources.place(span.start) else { return };
        let value = match subject {
            "linenum" => return self.push_text(place.line.to_string(), span),
            "dateyear" => return self.push_text("1970".to_string(), span),
            "datemonth" | "dateday" => return self.push_text("1".to_string(), span),
            "timehour" | "timeminute" | "timesecond" => return self.push_text("0".to_string(), span),
            "line" => place.line.to_string(),
            "file" => files::base_name(place.file).to_string(),
            "currentroutine" => {
                self.routine().map_or("", |routine| self.text(self.program.routines[routine].name)).to_string()
            }
            "fpcversion" => "3.2.2".to_string(),
            "fpctarget" | "fpctargetcpu" => self.session.options.target.architecture().to_string(),
            "fpctargetos" => "Linux".to_string(),
            "date" | "fpcdate" => "1970/01/01".to_string(),
            "time" => "00:00:00".to_string(),
            _ => String::new(),
        };
        self.push_text(format!("'{}'", value.replace('\'', "''")), span);
    }

    fn condition_holds(&mut self, directive: &str, mut text: Lexer, span: Span) -> bool {
        if directive == "if" || directive == "elseif" {
            return self.evaluate_condition(text, span);
        }
        let name = argument(&mut text);
        if name.is_empty() {
            self.report(span, format!("`{{${directive}}}` needs a name"));
            return false;
        }
        if directive == "ifopt" {
            let is_on = Flag::of_letter(name.as_bytes()[0]).is_some_and(|flag| self.stream.switches.has(flag));
            return state(&mut text) == Some(is_on);
        }
        matches!(self.definition(&name), Define::Undefined) == (directive == "ifndef")
    }

    /// Obeys `{$else}`, `{$elseif}` or `{$endif}`, and says whether what follows is compiled.
    fn continue_condition(&mut self, directive: &str, text: Lexer, span: Span) -> bool {
        let Some(mut condition) = self.stream.conditions.pop() else {
            self.report(span, format!("this `{{${directive}}}` has no `{{$if}}`"));
            return true;
        };
        if directive == "endif" || directive == "ifend" {
            return true;
        }
        if condition.has_else {
            self.report(span, format!("this `{{${directive}}}` comes after an `{{$else}}`"));
        }
        condition.has_else = directive == "else";
        let is_taken = !condition.was_taken && (condition.has_else || self.condition_holds(directive, text, span));
        condition.was_taken |= is_taken;
        self.stream.conditions.push(condition);
        is_taken
    }

    fn skip_branch(&mut self) {
        let mut depth = 0;
        while let Some(input) = self.stream.inputs.last_mut() {
            let lexeme = input.next_directive(&self.stream.switches);
            let span = input.span();
            let Lexeme::Directive(mut text) = lexeme else {
                if self.stream.inputs.len() == 1 {
                    self.check_conditions_closed();
                    return self.stop_scanning(span);
                }
                self.stream.inputs.pop();
                continue;
            };
            let name = text.word().to_ascii_lowercase();
            match name.as_str() {
                "ifdef" | "ifndef" | "if" | "ifopt" => depth += 1,
                "endif" | "ifend" if depth > 0 => depth -= 1,
                "else" | "elseif" | "endif" | "ifend" if depth == 0 && self.continue_condition(&name, text, span) => {
                    return;
                }
                _ => {}
            }
        }
    }

    pub fn check_conditions_closed(&mut self) {
        if let Some(condition) = self.stream.conditions.pop() {
            self.report(condition.span, "this condition has no `{$endif}`");
        }
    }
}
