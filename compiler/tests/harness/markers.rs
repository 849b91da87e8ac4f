//! Reads the `//~` comments in which a test program states what is expected of it.

pub const MARKER: &str = "//~";
const ARCHITECTURES: [&str; 3] = ["x86_64", "aarch64", "s390x"];
/// Opens a `//~ ir:` marker, where the others have an architecture.
pub const IR: &str = "ir";

#[derive(Default)]
pub struct Markers {
    pub prints: Vec<String>,
    pub stderr: Vec<String>,
    pub stdin: String,
    pub exit: i32,
    pub errors: Vec<ExpectedError>,
    pub warnings: Vec<ExpectedError>,
    /// Text that the compiler must print somewhere, such as a note.
    pub says: Vec<String>,
    pub flags: Vec<String>,
    /// Empty for a program that suits every target.
    pub architectures: Vec<String>,
    pub no_oracle: bool,
    pub unchecked_heap: bool,
    pub code: Vec<ExpectedCode>,
}

pub struct ExpectedError {
    pub file: String,
    pub line: usize,
    pub text: String,
}

/// Words that one function's IR or disassembly must contain, or lack when they start with `!`.
pub struct ExpectedCode {
    pub listing: String,
    pub function: String,
    pub line: usize,
    pub words: Vec<String>,
}

impl Markers {
    pub fn add_file(&mut self, file: &str, text: &str) -> Result<(), String> {
        let mut function = None;
        for (line, content) in (1..).zip(text.lines()) {
            let mut parts = content.split(MARKER);
            function = parts.next().and_then(declared_function).or(function);
            for marker in parts {
                self.add(marker, file, line, function).map_err(|message| format!("{file}:{line}: {message}"))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, marker: &str, file: &str, line: usize, function: Option<&str>) -> Result<(), String> {
        let (key, rest) = marker.split_once(':').ok_or("a marker reads `//~ KEY: VALUE`")?;
        let verbatim = rest.strip_prefix(' ').unwrap_or(rest).trim_end();
        let value = rest.trim();
        match key.trim() {
            "prints" => self.prints.push(verbatim.to_owned()),
            "stdin" => self.stdin += &format!("{verbatim}\n"),
            "stderr" => self.stderr.push(value.to_owned()),
            "exit" => self.exit = value.parse().map_err(|_| format!("`{value}` is not an exit code"))?,
            "error" => self.errors.push(ExpectedError { file: file.to_owned(), line, text: value.to_owned() }),
            "warning" => self.warnings.push(ExpectedError { file: file.to_owned(), line, text: value.to_owned() }),
            "says" => self.says.push(value.to_owned()),
            "flags" => self.flags.extend(words(value)),
            "targets" => {
                for name in words(&value.replace(',', " ")) {
                    let known = ARCHITECTURES.into_iter().find(|known| *known == architecture(&name));
                    self.architectures.push(known.ok_or(format!("unknown target `{name}`"))?.to_owned());
                }
            }
            "no-oracle" | "unchecked-heap" if value.is_empty() => return Err(format!("`{key}` needs a reason")),
            "unchecked-heap" => self.unchecked_heap = true,
            "no-oracle" => self.no_oracle = true,
            _ => marker.split(';').try_for_each(|clause| self.add_code(clause, line, function))?,
        }
        Ok(())
    }

    fn add_code(&mut self, clause: &str, line: usize, function: Option<&str>) -> Result<(), String> {
        let (listing, value) = clause.split_once(':').ok_or("expected `TARGET: WORDS` after `;`")?;
        let listing = listing.trim().to_owned();
        if listing != IR && !ARCHITECTURES.contains(&listing.as_str()) {
            return Err(format!("unknown marker `{listing}`"));
        }
        let function = function.ok_or("this marker belongs inside a function")?.to_owned();
        self.code.push(ExpectedCode { listing, function, line, words: words(value).collect() });
        Ok(())
    }

    pub fn allows(&self, target: &str) -> bool {
        self.architectures.is_empty() || self.architectures.iter().any(|allowed| allowed == architecture(target))
    }
}

pub fn architecture(target: &str) -> &str {
    target.split('-').next().unwrap_or(target)
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(str::to_owned)
}

/// The name, less any class, of the function whose header is on this line of Rust, Pascal or IR.
fn declared_function(line: &str) -> Option<&str> {
    const KEYWORDS: [&str; 6] = ["fn", "func", "function", "procedure", "constructor", "destructor"];
    let mut tokens = line.split("//").next()?.split_whitespace();
    tokens.find(|token| KEYWORDS.iter().any(|keyword| token.eq_ignore_ascii_case(keyword)))?;
    let path = tokens.next()?.split(['(', '<', ';', ':']).next()?;
    let name = path.rsplit('.').next()?.trim_matches(['@', '"']);
    name.starts_with(|first: char| first.is_alphabetic() || first == '_').then_some(name)
}
