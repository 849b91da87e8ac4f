//! The builders of `Debug` output, on one line or, with `{:#?}`, indented over many.

use super::{Debug, Formatter, Result, Write};

/// Indents each line that is written through it.
struct Indented<'a> {
    output: &'a mut dyn Write,
    at_line_start: bool,
}

impl Write for Indented<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        let mut rest = text;
        while !rest.is_empty() {
            if self.at_line_start {
                self.output.write_str("    ")?;
            }
            let newline = crate::str::find_byte(rest.as_bytes(), b'\n');
            let (line, after) = rest.split_at(match newline {
                Some(position) => position + 1,
                None => rest.len(),
            });
            self.at_line_start = newline.is_some();
            self.output.write_str(line)?;
            rest = after;
        }
        Ok(())
    }
}

/// What the builders share: items between brackets.
struct Items<'a, 'b> {
    f: &'a mut Formatter<'b>,
    result: Result,
    count: usize,
    /// Written before the first item, and left out if there is none.
    opening: &'static str,
    /// Stands inside the brackets on one line.
    padding: &'static str,
}

/// Text that `Debug` shows as it is.
struct Verbatim<'a>(&'a str);

impl Debug for Verbatim<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.0)
    }
}

fn write_item(f: &mut Formatter<'_>, key: Option<&dyn Debug>, value: &dyn Debug) -> Result {
    if let Some(key) = key {
        key.fmt(f)?;
        f.write_str(": ")?;
    }
    value.fmt(f)
}

impl<'a, 'b> Items<'a, 'b> {
    fn new(f: &'a mut Formatter<'b>, lead: &str, opening: &'static str, padding: &'static str) -> Items<'a, 'b> {
        Items { result: f.write_str(lead), f, count: 0, opening, padding }
    }

    fn add(&mut self, key: Option<&dyn Debug>, value: &dyn Debug) {
        if self.result.is_ok() {
            self.result = self.write(key, value, ",\n");
        }
        self.count += 1;
    }

    fn write(&mut self, key: Option<&dyn Debug>, value: &dyn Debug, line_end: &str) -> Result {
        if self.count == 0 {
            self.f.write_str(self.opening)?;
            self.f.write_str(if self.f.alternate() { "\n" } else { self.padding })?;
        }
        if !self.f.alternate() {
            if self.count != 0 {
                self.f.write_str(", ")?;
            }
            return write_item(self.f, key, value);
        }
        let options = self.f.options;
        let mut indented = Indented { output: &mut *self.f.output, at_line_start: true };
        write_item(&mut Formatter { output: &mut indented, options }, key, value)?;
        indented.write_str(line_end)
    }

    fn close(&mut self, closing: &str) -> Result {
        self.result?;
        if self.count == 0 && !self.opening.is_empty() {
            return Ok(());
        }
        if !self.f.alternate() {
            self.f.write_str(self.padding)?;
        }
        self.f.write_str(closing)
    }

    fn close_non_exhaustive(&mut self, closing: &str) -> Result {
        self.result?;
        if self.count == 0 {
            for part in [self.opening, self.padding, "..", self.padding] {
                self.f.write_str(part)?;
            }
            return self.f.write_str(closing);
        }
        self.write(None, &Verbatim(".."), "\n")?;
        self.close(closing)
    }
}

macro_rules! builders {
    ($($builder:ident $closing:literal),*) => {$(
        pub struct $builder<'a, 'b>(Items<'a, 'b>);
        impl $builder<'_, '_> {
            pub fn finish(&mut self) -> Result { self.0.close($closing) }
            pub fn finish_non_exhaustive(&mut self) -> Result { self.0.close_non_exhaustive($closing) }
        }
    )*};
}
builders!(DebugStruct "}", DebugTuple ")", DebugList "]", DebugSet "}", DebugMap "}");

impl<'b> Formatter<'b> {
    pub fn debug_struct<'a>(&'a mut self, name: &str) -> DebugStruct<'a, 'b> {
        DebugStruct(Items::new(self, name, " {", " "))
    }
    pub fn debug_tuple<'a>(&'a mut self, name: &str) -> DebugTuple<'a, 'b> {
        DebugTuple(Items::new(self, name, "(", ""))
    }
    pub fn debug_list<'a>(&'a mut self) -> DebugList<'a, 'b> {
        DebugList(Items::new(self, "[", "", ""))
    }
    pub fn debug_set<'a>(&'a mut self) -> DebugSet<'a, 'b> {
        DebugSet(Items::new(self, "{", "", ""))
    }
    pub fn debug_map<'a>(&'a mut self) -> DebugMap<'a, 'b> {
        DebugMap(Items::new(self, "{", "", ""))
    }
}

impl DebugStruct<'_, '_> {
    pub fn field(&mut self, name: &str, value: &dyn Debug) -> &mut Self {
        self.0.add(Some(&Verbatim(name) as &dyn Debug), value);
        self
    }
}

impl DebugTuple<'_, '_> {
    pub fn field(&mut self, value: &dyn Debug) -> &mut Self {
        self.0.add(None, value);
        self
    }
}

macro_rules! sequence_builders {
    ($($builder:ident)*) => {$(
        impl $builder<'_, '_> {
            pub fn entry(&mut self, value: &dyn Debug) -> &mut Self { self.0.add(None, value); self }
            pub fn entries<T: Debug, I: IntoIterator<Item = T>>(&mut self, values: I) -> &mut Self {
                for value in values { self.0.add(None, &value); }
                self
            }
        }
    )*};
}
sequence_builders!(DebugList DebugSet);

impl DebugMap<'_, '_> {
    pub fn entry(&mut self, key: &dyn Debug, value: &dyn Debug) -> &mut Self {
        self.0.add(Some(key), value);
        self
    }

    pub fn entries<K: Debug, V: Debug, I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) -> &mut Self {
        for (key, value) in pairs {
            self.entry(&key, &value);
        }
        self
    }
}

/// What `derive(Debug)` calls for named fields. `names` has a space between each two.
pub fn derived_struct(f: &mut Formatter<'_>, name: &str, names: &str, values: &[&dyn Debug]) -> Result {
    let mut builder = f.debug_struct(name);
    for (name, value) in names.split(' ').zip(values) {
        builder.field(name, *value);
    }
    builder.finish()
}

/// What `derive(Debug)` calls for numbered fields. With no name, it shows a tuple.
pub fn derived_tuple(f: &mut Formatter<'_>, name: &str, values: &[&dyn Debug]) -> Result {
    let needs_comma = name.is_empty() && values.len() == 1 && !f.alternate();
    let mut builder = f.debug_tuple(name);
    for value in values {
        builder.field(*value);
    }
    builder.0.close(if needs_comma { ",)" } else { ")" })
}
