// Strings, characters and formatting.
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

macro_rules! show {
    ($($value:expr),*) => { println!("{:?}", ($(&$value,)*)) };
}

fn all<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    parts.collect()
}

#[derive(Debug, Default)]
struct Unit;

#[derive(Debug)]
#[allow(dead_code)]
enum Shape {
    Point,
    Circle(f32, Unit),
    Named { name: &'static str, parts: Vec<Shape>, tags: BTreeMap<u8, (bool,)> },
}

struct Partial;

impl fmt::Debug for Partial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Partial").field("shown", &[(); 0]).finish_non_exhaustive()?;
        f.debug_struct("Empty").finish_non_exhaustive()
    }
}

fn main() {
    for text in ["", ",", "a,b,,c,", ",é,,", "aaa", " x \t y\r\n\nz\r"] {
        show!(
            all(text.split(',')),
            all(text.rsplit(",")),
            all(text.split_terminator(',')),
            all(text.rsplit_terminator(','))
        );
        show!(
            all(text.split_inclusive(',')),
            all(text.split_inclusive(',').rev()),
            all(text.splitn(2, ',')),
            all(text.rsplitn(2, ','))
        );
        show!(
            all(text.split("")),
            all(text.rsplit("")),
            all(text.matches("aa")),
            all(text.lines()),
            all(text.split_whitespace().rev())
        );
        show!(
            text.trim(),
            text.trim_matches([',', 'a']),
            text.trim_start_matches("aa"),
            text.strip_suffix(','),
            text.rfind("a")
        );
        show!(
            text.find(char::is_alphabetic),
            text.split_once(",,"),
            text.rsplit_once(|c| c == ','),
            text.replace("", "-"),
            text.get(..2)
        );
    }
    let greeting = "Grüße, ΟΔΟΣ 世界 🦀!\u{301}\0\x7f'\"";
    show!(
        greeting,
        greeting.to_uppercase(),
        greeting.to_lowercase(),
        greeting.chars().count(),
        greeting.char_indices().rev().nth(7)
    );
    println!(
        "{} {} {}",
        greeting.escape_default(),
        b"a\n\xff'".escape_ascii(),
        String::from_utf16_lossy(&[0xd83e, 0xdd80, 0xd800])
    );
    show!(
        greeting.encode_utf16().skip(14).collect::<Vec<_>>(),
        '\'',
        '"',
        'ß'.to_uppercase().len(),
        'z'.to_digit(36),
        char::from_u32(0xd800)
    );
    let classes: [fn(char) -> bool; 6] = [
        char::is_alphabetic,
        char::is_uppercase,
        char::is_lowercase,
        char::is_numeric,
        char::is_whitespace,
        char::is_control,
    ];
    show!(
        classes.map(|class| ('\0'..'\u{250}').filter(|c| class(*c)).count()),
        (0..=255u8).filter(u8::is_ascii_punctuation).count()
    );
    for bytes in [
        &b"plain ascii text"[..],
        b"a\xc3",
        b"\xe0\x80\x80",
        b"\xed\xa0\x80b",
        b"12345678\xf0\x9f\xa6x",
        b"\xf4\x90\x80\x80",
    ] {
        show!(std::str::from_utf8(bytes), String::from_utf8_lossy(bytes));
    }

    let mut text = String::from("héllo") + " wörld";
    text.insert(0, '¡');
    text.extend(["!", "?"]);
    text.replace_range(2..3, "H");
    show!(text.pop(), text.remove(3), text.drain(..3).collect::<String>(), text.split_off(4), text.clone());
    text.retain(|c| c != 'l');
    let mut cow = Cow::from("cow");
    cow.to_mut().push_str(&text);
    show!(
        cow,
        cow == "cowo ",
        ["a", "b"].join("--"),
        [text.clone(), text].concat(),
        "ab".repeat(3),
        "b".cmp("ab"),
        "x".parse::<char>()
    );

    let (width, name) = (7, "né");
    println!("[{name:>width$}] [{name:-^6}] [{:.*}] [{:5}] [{:<5?}] [{:#?}] {{}}", 1, name, true, Some(1), ());
    let parts = vec![Shape::Point, Shape::Circle(1.0, Unit)];
    let shape = Shape::Named { name: "two\nlines", parts, tags: BTreeMap::from([(1, (true,))]) };
    println!("{shape:?}\n{shape:#?}\n{Partial:?} {Partial:#?} {:?} {:p}", (1..2, ..=3, 4..), std::ptr::null::<u8>());
    let times = [0, 1_500, 2_500_000, 61_999_999_999].map(std::time::Duration::from_nanos);
    println!("{times:?} {times:.0?} {times:>9.2?}");
}
