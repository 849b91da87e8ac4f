//! Turns the text of a form (`.lfm`, `.dfm`) into the binary format that Classes reads components from.

use super::*;

pub const SIGNATURE: &[u8] = b"TPF0";
/// Set in the byte that holds an object's flags, where the length of its class's name would otherwise be.
pub const FLAGS_MARK: u8 = 0xf0;
const INHERITED: u8 = 1;
const POSITIONED: u8 = 2;
const INLINE: u8 = 4;

/// Classes' `TValueType`.
#[derive(Clone, Copy)]
enum Tag {
    End = 0,
    List = 1,
    Int8 = 2,
    Int16 = 3,
    Int32 = 4,
    Extended = 5,
    String = 6,
    Identifier = 7,
    False = 8,
    True = 9,
    Binary = 10,
    Set = 11,
    LongString = 12,
    Nil = 13,
    Collection = 14,
    WideString = 18,
    Int64 = 19,
}

/// An error is where the text went wrong, and what was expected there.
type Outcome<T> = Result<T, (Span, &'static str)>;

struct Converter {
    file: &'static SourceFile,
    position: usize,
    depth: usize,
    output: Vec<u8>,
}

pub fn compile(file: &'static SourceFile) -> Outcome<Vec<u8>> {
    let position = if file.text.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
    let mut converter = Converter { file, position, depth: 0, output: SIGNATURE.to_vec() };
    let keyword = converter.word()?;
    converter.object(keyword)?;
    Ok(converter.output)
}

/// The x87's ten bytes.
fn extended(value: f64) -> Vec<u8> {
    let bits = value.to_bits();
    let (exponent, fraction) = ((bits >> 52 & 0x7ff) as u16, bits << 12 >> 1);
    let (exponent, mantissa) = if exponent == 0 { (0, 0) } else { (exponent + (16383 - 1023), 1 << 63 | fraction) };
    [&mantissa.to_le_bytes()[..], &(exponent | ((bits >> 63) as u16) << 15).to_le_bytes()[..]].concat()
}

fn is_object_keyword(word: &str) -> bool {
    ["object", "inherited", "inline"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

impl Converter {
    fn expected<T>(&self, wanted: &'static str) -> Outcome<T> {
        Err((self.file.span(self.position, self.position), wanted))
    }

    fn run(&mut self, belongs: fn(u8) -> bool) -> &'static [u8] {
        let rest = &self.file.text[self.position..];
        let length = rest.iter().take_while(|&&byte| belongs(byte)).count();
        self.position += length;
        &rest[..length]
    }

    fn here(&self) -> u8 {
        self.file.text.get(self.position).copied().unwrap_or(0)
    }

    fn next(&mut self) -> u8 {
        self.run(|byte| byte.is_ascii_whitespace());
        self.here()
    }

    fn eat(&mut self, symbol: u8) -> bool {
        let is_there = self.next() == symbol;
        self.position += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, symbol: u8, wanted: &'static str) -> Outcome<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(wanted) }
    }

    /// A name with its dots, or the digits of a number.
    fn word(&mut self) -> Outcome<&'static str> {
        self.next();
        match std::str::from_utf8(self.run(|byte| byte.is_ascii_alphanumeric() || b"_.$+-".contains(&byte))) {
            Ok(word) if (1..usize::from(FLAGS_MARK)).contains(&word.len()) => Ok(word),
            _ => self.expected("a name or a value"),
        }
    }

    fn tag(&mut self, tag: Tag) {
        self.output.push(tag as u8);
    }

    fn name(&mut self, name: &[u8]) {
        self.output.push(name.len() as u8);
        self.output.extend_from_slice(name);
    }

    fn counted(&mut self, tag: Tag, count: usize, bytes: &[u8]) {
        self.tag(tag);
        self.output.extend_from_slice(&(count as u32).to_le_bytes());
        self.output.extend_from_slice(bytes);
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        self.depth += 1;
        let outcome = if self.depth > MAX_DEPTH { self.expected("less nesting") } else { read(self) };
        self.depth -= 1;
        outcome
    }

    /// object = ( "object" | "inherited" | "inline" ) [ name ":" ] class [ "[" integer "]" ] { property } { object } "end"
    fn object(&mut self, keyword: &str) -> Outcome<()> {
        let mut flags = match keyword.to_ascii_lowercase().as_str() {
            "object" => 0,
            "inherited" => INHERITED,
            "inline" => INLINE,
            _ => return self.expected("`object` or `end`"),
        };
        let first = self.word()?;
        let (name, class) = if self.eat(b':') { (first, self.word()?) } else { ("", first) };
        flags |= if self.next() == b'[' { POSITIONED } else { 0 };
        if flags != 0 {
            self.output.push(FLAGS_MARK | flags);
        }
        self.position_in_brackets()?;
        self.name(class.as_bytes());
        self.name(name.as_bytes());
        let mut word = self.properties()?;
        while !word.eq_ignore_ascii_case("end") {
            self.nested(|this| this.object(word))?;
            word = self.word()?;
        }
        self.tag(Tag::End);
        Ok(())
    }

    fn position_in_brackets(&mut self) -> Outcome<()> {
        if !self.eat(b'[') {
            return Ok(());
        }
        let digits = self.word()?;
        self.number(digits)?;
        self.expect(b']', "`]`")
    }

    /// Reads each `name "=" value`, and returns the keyword after them.
    fn properties(&mut self) -> Outcome<&'static str> {
        loop {
            let word = self.word()?;
            if self.next() != b'=' && (word.eq_ignore_ascii_case("end") || is_object_keyword(word)) {
                self.tag(Tag::End);
                return Ok(word);
            }
            self.name(word.as_bytes());
            self.expect(b'=', "`=`")?;
            self.value()?;
        }
    }

    fn value(&mut self) -> Outcome<()> {
        match self.next() {
            b'\'' | b'#' => self.text(),
            b'{' => self.binary(),
            b'(' => self.sequence(Tag::List, b')', Self::value),
            b'<' => self.sequence(Tag::Collection, b'>', Self::item),
            b'[' => self.sequence(Tag::Set, b']', |this| this.word().map(|member| this.name(member.as_bytes()))),
            b'0'..=b'9' | b'-' | b'$' => self.word().and_then(|digits| self.number(digits)),
            _ => self.word().map(|word| match word.to_ascii_lowercase().as_str() {
                "false" => self.tag(Tag::False),
                "true" => self.tag(Tag::True),
                "nil" => self.tag(Tag::Nil),
                _ => {
                    self.tag(Tag::Identifier);
                    self.name(word.as_bytes());
                }
            }),
        }
    }

    fn sequence(&mut self, tag: Tag, closing: u8, element: fn(&mut Self) -> Outcome<()>) -> Outcome<()> {
        self.position += 1;
        self.tag(tag);
        while !self.eat(closing) {
            self.nested(element)?;
            self.eat(b',');
        }
        self.tag(Tag::End);
        Ok(())
    }

    /// item = "item" [ "[" integer "]" ] { property } "end"
    fn item(&mut self) -> Outcome<()> {
        if !self.word()?.eq_ignore_ascii_case("item") {
            return self.expected("`item`");
        }
        self.position_in_brackets()?;
        self.tag(Tag::List);
        if self.properties()?.eq_ignore_ascii_case("end") { Ok(()) } else { self.expected("`end`") }
    }

    fn number(&mut self, digits: &str) -> Outcome<()> {
        let whole = match digits.strip_prefix('$') {
            Some(digits) => u64::from_str_radix(digits, 16).ok().map(|bits| bits as i64),
            None => digits.parse::<i64>().ok(),
        };
        if let Some(whole) = whole {
            let fits = |size: usize| whole << (64 - 8 * size) >> (64 - 8 * size) == whole;
            let narrow = [(Tag::Int8, 1), (Tag::Int16, 2), (Tag::Int32, 4)].into_iter().find(|row| fits(row.1));
            let (tag, size) = narrow.unwrap_or((Tag::Int64, 8));
            self.tag(tag);
            self.output.extend_from_slice(&whole.to_le_bytes()[..size]);
            return Ok(());
        }
        // A last letter asks for Single, Currency or a date, each of which reads an Extended too.
        let Ok(real) = digits.trim_end_matches(['s', 'c', 'd', 'S', 'C', 'D']).parse::<f64>() else {
            return self.expected("a number");
        };
        self.tag(Tag::Extended);
        self.output.extend(extended(real));
        Ok(())
    }

    fn binary(&mut self) -> Outcome<()> {
        self.position += 1;
        let text = self.run(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace());
        let digits: Vec<u32> = text.iter().filter_map(|&byte| char::from(byte).to_digit(16)).collect();
        let bytes: Vec<u8> =
            digits.chunks(2).map(|pair| pair.iter().fold(0, |byte, digit| byte << 4 | digit) as u8).collect();
        self.counted(Tag::Binary, bytes.len(), &bytes);
        self.expect(b'}', "`}`")
    }

    /// text = { quoted | "#" number } [ "+" text ]
    fn text(&mut self) -> Outcome<()> {
        let mut units: Vec<u16> = Vec::new();
        loop {
            let opening = self.here();
            if opening != b'#' && opening != b'\'' {
                if !self.eat(b'+') {
                    break;
                }
                self.next();
                continue;
            }
            self.position += 1;
            if opening == b'#' {
                let code = String::from_utf8_lossy(self.run(|byte| byte.is_ascii_digit())).parse::<u16>();
                let Ok(code) = code else { return self.expected("a character code") };
                units.push(code);
                continue;
            }
            units.extend(self.run(|byte| !b"'\r\n".contains(&byte)).iter().map(|&byte| u16::from(byte)));
            if self.here() != b'\'' {
                return self.expected("a closing quote");
            }
            self.position += 1;
            if self.here() == b'\'' {
                units.push(u16::from(b'\''));
            }
        }
        self.write_text(&units);
        Ok(())
    }

    fn write_text(&mut self, units: &[u16]) {
        let bytes: Vec<u8> = units.iter().map(|&unit| unit as u8).collect();
        if units.iter().any(|&unit| unit > 255) {
            let wide: Vec<u8> = units.iter().flat_map(|unit| unit.to_le_bytes()).collect();
            self.counted(Tag::WideString, units.len(), &wide);
        } else if bytes.len() > 255 {
            self.counted(Tag::LongString, bytes.len(), &bytes);
        } else {
            self.tag(Tag::String);
            self.name(&bytes);
        }
    }
}
