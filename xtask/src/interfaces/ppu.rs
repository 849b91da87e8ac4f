//! Reads fpc's compiled units through `ppudump`, and words their declarations as `pinion --emit=declarations` does.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use duct::cmd;
use serde::Deserialize;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::fpc_suite;
use crate::project::Project;

const NOT_ALWAYS_INSTALLED: [&str; 2] = ["contnrs.pp", "syncobjs.pp"];
const OPERATORS: &[(&str, &str)] = &[
    ("assign", ":="),
    ("plus", "+"),
    ("minus", "-"),
    ("star", "*"),
    ("slash", "/"),
    ("starstar", "**"),
    ("equal", "="),
    ("not_equal", "<>"),
    ("lower", "<"),
    ("lower_or_equal", "<="),
    ("greater", ">"),
    ("greater_or_equal", ">="),
];

/// Something that is true of the declaration at `path`; with no `detail`, that it exists.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub path: String,
    pub detail: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Dump {
    #[serde(default)]
    units: Vec<String>,
    #[serde(default)]
    interface: Vec<Entry>,
}

/// A symbol, a type or a routine.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
struct Entry {
    r#type: String,
    name: String,
    id: Option<u32>,
    visibility: String,
    options: Vec<String>,
    fields: Vec<Entry>,
    elements: Vec<Entry>,
    params: Vec<Entry>,
    types: Vec<Entry>,
    default: Option<Box<Entry>>,
    spez: String,
    value: serde_json::Value,
    val_type: String,
    ord_type: String,
    str_type: String,
    float_type: String,
    file_type: String,
    method_ptr: bool,
    size: i64,
    low: serde_json::Value,
    high: serde_json::Value,
    var_type: Option<Reference>,
    prop_type: Option<Reference>,
    ret_type: Option<Reference>,
    el_type: Option<Reference>,
    ptr: Option<Reference>,
    r#ref: Option<Reference>,
    ancestor: Option<Reference>,
    setter: Option<serde::de::IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Reference {
    unit: Option<usize>,
    id: Option<u32>,
}

impl Entry {
    fn has(&self, option: &str) -> bool {
        self.options.iter().any(|it| it == option)
    }

    /// The name in a program's terms, unless it is hidden or one that the compiler made up.
    fn public_name(&self) -> Option<String> {
        if self.name.is_empty() || self.visibility == "private" {
            return None;
        }
        let parts: Vec<&str> = self.name.split('$').collect();
        match parts[..] {
            [_] if self.r#type == "undefined" => None,
            [name] => Some(name.to_owned()),
            ["", word] if self.has("operator") => {
                Some(format!("operator {}", OPERATORS.iter().find(|row| row.0 == word).map_or(word, |row| row.1)))
            }
            [name, count] if count.parse::<u8>().is_ok() => Some(format!("{name}<{count}>")),
            _ => None,
        }
    }
}

struct Unit {
    dump: Dump,
    types: HashMap<u32, Entry>,
}

/// The units of an installed fpc.
pub struct Installation {
    files: BTreeMap<String, PathBuf>,
    units: BTreeMap<String, Unit>,
    _built: TempDir,
}

impl Installation {
    pub fn locate(project: &Project) -> Result<Self> {
        let compiler = cmd!("fpc", "-PB").read().context("fpc is needed: ci/install-tools installs it")?;
        let (sources, built) = (fpc_suite::locate(project)?.join("packages/fcl-base/src"), tempfile::tempdir()?);
        for source in NOT_ALWAYS_INSTALLED {
            cmd!("fpc", "-S2h", format!("-FU{}", built.path().display()), sources.join(source)).stdout_null().run()?;
        }
        let folder = Path::new(compiler.trim()).canonicalize()?.with_file_name("units");
        let paths =
            WalkDir::new(folder).into_iter().chain(WalkDir::new(&built)).flatten().map(walkdir::DirEntry::into_path);
        let files = paths.filter_map(|path| Some((path.file_name()?.to_str()?.strip_suffix(".ppu")?.to_owned(), path)));
        Ok(Installation { files: files.collect(), units: BTreeMap::new(), _built: built })
    }

    pub fn facts(&mut self, name: &str) -> Result<Vec<Fact>> {
        let unit = &name.to_lowercase();
        self.load(unit)?;
        let mut reader = Reader { units: &self.units, unit, facts: Vec::new() };
        reader.scope(name, &self.units[unit].dump.interface);
        reader.facts.sort();
        reader.facts.dedup();
        Ok(reader.facts)
    }

    fn load(&mut self, name: &str) -> Result<()> {
        if self.units.contains_key(name) {
            return Ok(());
        }
        let file = self.files.get(name).with_context(|| format!("fpc has no unit {name}"))?;
        let dumped = cmd!("ppudump", "-Fj", "-VDS", file).stdout_capture().run();
        let json = dumped.context("ppudump is needed: ci/install-tools installs it")?.stdout;
        let [dump]: [Dump; 1] = serde_json::from_str(&readable(&String::from_utf8_lossy(&json)))
            .with_context(|| format!("cannot read the dump of {name}"))?;
        let mut types = HashMap::new();
        index(&dump.interface, &mut types);
        let used = dump.units.clone();
        self.units.insert(name.to_owned(), Unit { dump, types });
        used.iter().try_for_each(|unit| self.load(unit))
    }
}

/// Drops the values of reals, which JSON cannot always hold, and the members of specializations, which repeat their
/// generic's and make up 150 MB of Generics.Collections.
fn readable(json: &str) -> String {
    let mut kept = String::new();
    let (mut rest, mut is_specialization) = (json, false);
    while let Some((line, after)) = rest.split_once('\n') {
        kept.push_str(line);
        rest = after;
        let text = line.trim_start();
        if text.starts_with("\"Name\"") {
            is_specialization = text.contains("$crc");
        } else if text == r#""ValType": "float","# {
            rest = rest.split_once(',').map_or(rest, |(_value, after)| after);
        } else if is_specialization && text == "\"Fields\": [" {
            let closing = format!("\n{}]", &line[..line.len() - text.len()]);
            rest = rest.find(&closing).map_or(rest, |end| &rest[end + 1..]);
        }
    }
    kept + rest
}

fn index(entries: &[Entry], types: &mut HashMap<u32, Entry>) {
    for entry in entries {
        [&entry.fields, &entry.params, &entry.types].into_iter().for_each(|inner| index(inner, types));
        if let Some(id) = entry.id.filter(|_| entry.r#type != "proc") {
            types.insert(id, entry.clone());
        }
    }
}

struct Reader<'a> {
    units: &'a BTreeMap<String, Unit>,
    unit: &'a str,
    facts: Vec<Fact>,
}

impl<'a> Reader<'a> {
    fn fact(&mut self, path: &str, detail: impl Into<String>) {
        self.facts.push(Fact { path: path.to_owned(), detail: detail.into() });
    }

    fn typed_fact(&mut self, path: &str, link: &str, ty: Option<Reference>) {
        if let Some((unit, ty)) =
            self.follow(self.unit, ty).filter(|found| !is_generic(path) && !found.1.name.contains('$'))
        {
            self.fact(path, format!("{link}{}", self.describe(unit, ty)));
        }
    }

    fn scope(&mut self, owner: &str, entries: &'a [Entry]) {
        for entry in entries {
            if entry.visibility != "private" {
                self.scope(owner, &entry.elements);
            }
            // A generic also has a symbol without its number of parameters.
            let is_stand_in =
                || entries.iter().any(|it| it.name.strip_prefix(&entry.name).is_some_and(|it| it.starts_with('$')));
            if let Some(name) = entry.public_name().filter(|_| entry.r#type != "type" || !is_stand_in()) {
                self.declaration(&format!("{owner}.{name}"), entry);
            }
        }
    }

    fn declaration(&mut self, path: &str, entry: &'a Entry) {
        self.fact(path, "");
        match entry.r#type.as_str() {
            "const" if entry.val_type == "int" => self.fact(path, format!(" = {}", as_signed(&entry.value))),
            "const" => {}
            "var" | "field" => self.typed_fact(path, ": ", entry.var_type),
            "prop" => {
                self.typed_fact(path, ": ", entry.prop_type);
                if entry.setter.is_some() {
                    self.fact(path, " can be set");
                }
            }
            "proc" => self.routine(path, entry),
            "type" => self.typed_fact(path, " is ", entry.r#ref),
            "rec" | "obj" => {
                if entry.r#type == "rec" && !is_generic(path) {
                    self.fact(path, format!(" has {} bytes", entry.size));
                }
                self.typed_fact(path, " is ", entry.ancestor);
                self.scope(path, &entry.fields);
            }
            _ => self.typed_fact(path, " is ", Some(Reference { unit: None, id: entry.id })),
        }
    }

    fn routine(&mut self, path: &str, routine: &Entry) {
        if routine.has("virtual") {
            self.fact(path, " is virtual");
        }
        let parameters: Vec<&Entry> = routine.params.iter().filter(|it| it.r#type == "param").collect();
        let describe = |parameter: &&Entry| match parameter.spez.as_str() {
            _ if is_generic(path) => "_".to_owned(),
            "var" | "out" => format!("var {}", self.describe_reference(self.unit, parameter.var_type)),
            _ => self.describe_reference(self.unit, parameter.var_type),
        };
        let described: Vec<String> = parameters.iter().map(describe).collect();
        let result = self.describe_reference(self.unit, routine.ret_type);
        let has_result = !is_generic(path) && result != "untyped" && !routine.has("constructor");
        let result = if has_result { format!(": {result}") } else { String::new() };
        for count in parameters.iter().take_while(|it| it.default.is_none()).count()..=parameters.len() {
            self.fact(path, format!("({}){result}", described[..count].join(", ")));
        }
    }

    /// The type that `unit` refers to, and the unit that declares it.
    fn follow(&self, unit: &'a str, reference: Option<Reference>) -> Option<(&'a str, &'a Entry)> {
        let Reference { unit: used, id } = reference?;
        let home = used.map_or(unit, |index| &self.units[unit].dump.units[index]);
        Some((home, self.units[home].types.get(&id?)?))
    }

    fn describe_reference(&self, unit: &'a str, reference: Option<Reference>) -> String {
        self.follow(unit, reference).map_or("untyped".to_owned(), |(home, ty)| self.describe(home, ty))
    }

    fn describe(&self, unit: &'a str, ty: &Entry) -> String {
        let variety = [&ty.ord_type, &ty.str_type, &ty.float_type, &ty.file_type].into_iter().find(|it| !it.is_empty());
        let word = match (ty.r#type.as_str(), variety.map_or("", String::as_str)) {
            ("ord", "sint" | "uint") => {
                let is_signed = ty.low.as_i64().is_some_and(|low| low < 0);
                return format!("{}Int{}", if is_signed { "" } else { "U" }, ty.size * 8);
            }
            ("array", _) if ty.has("dynamic") || ty.high == -1 => {
                let kind = if ty.has("dynamic") { "array" } else { "open array" };
                let element = self.describe_reference(unit, ty.el_type);
                return format!("{kind} of {}", if element == "untyped" { "TVarRec" } else { &element });
            }
            ("ptr", _) => match self.follow(unit, ty.ptr).map(|(_, target)| (target.ord_type.as_str(), target.size)) {
                Some(("char", 1)) => "PChar",
                Some(("char", _)) => "PWideChar",
                _ => "pointer",
            },
            ("ord", "char") if ty.size == 1 => "Char",
            ("ord", "char") => "WideChar",
            ("ord", "bool" | "pasbool") => "Boolean",
            ("enum", _) => "enumeration",
            ("float", "single") => "Single",
            // ppudump's names for the kinds after Extended are one out.
            ("float", "currency") => "Comp",
            ("float", "float128") => "Currency",
            ("float", _) => "Double",
            ("string", "short") => "ShortString",
            ("string", "ansi") => "AnsiString",
            ("string", _) => "UnicodeString",
            ("rec" | "obj", _) if ty.name.is_empty() => "record",
            ("rec" | "obj", _) => &ty.name,
            ("classref", _) => "class",
            ("proctype", _) if ty.method_ptr => "method",
            ("proctype", _) => "procedure",
            ("file", "text") => "Text",
            ("variant", _) => "Variant",
            (kind @ ("set" | "array" | "file"), _) => kind,
            _ => "untyped",
        };
        word.to_owned()
    }
}

fn is_generic(path: &str) -> bool {
    path.split('.').any(|name| name.ends_with('>') && !name.starts_with("operator "))
}

fn as_signed(number: &serde_json::Value) -> i64 {
    number.as_i64().or(number.as_u64().map(u64::cast_signed)).unwrap_or_default()
}
