//! `{$R}`: reads Windows resource files and forms, for the program to link.

use super::*;

const RAW_DATA: u16 = 10;
/// A resource file starts with an entry that has no data and a header of 32 bytes.
const SIGNATURE: &[u8] = b"\0\0\0\0\x20\0\0\0\xff\xff\0\0\xff\xff\0\0";
/// What precedes the name of a form that Delphi has saved in binary.
const BINARY_FORM: &[u8] = b"\xff\x0a\0";

type Resources = Vec<(ResourceKey, Vec<u8>)>;

struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.position..self.position + count)?;
        self.position += count;
        Some(taken)
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        Some(self.take(size)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn name(&mut self) -> Option<ResourceName> {
        let mut units = vec![self.number(2)? as u16];
        if units[0] == u16::MAX {
            return Some(ResourceName::Number(self.number(2)? as u16));
        }
        while units.last() != Some(&0) {
            units.push(self.number(2)? as u16);
        }
        units.pop();
        Some(ResourceName::Text(code_pages::encode(&units, UTF8_CODE_PAGE).to_ascii_uppercase()))
    }

    fn entry(&mut self) -> Option<(ResourceKey, Vec<u8>)> {
        let start = self.position;
        let (size, header_size) = (self.number(4)?, self.number(4)?);
        let (kind, name) = (self.name()?, self.name()?);
        // A version and memory flags come before the language.
        self.position = self.position.next_multiple_of(4) + 6;
        let language = self.number(2)? as u16;
        self.position = self.position.max(start + header_size);
        let data = self.take(size)?.to_vec();
        self.position = self.position.next_multiple_of(4);
        Some((ResourceKey { kind, name, language }, data))
    }
}

fn resource_file(bytes: &[u8]) -> Option<Resources> {
    let (mut reader, mut resources) = (Reader { bytes, position: 0 }, Vec::new());
    // Some tools leave a few bytes of padding at the end.
    while reader.position + SIGNATURE.len() <= bytes.len() {
        resources.push(reader.entry()?);
    }
    resources.retain(|resource| resource.0.kind != ResourceName::Number(0));
    Some(resources)
}

/// A form in binary is raw data, named after its class.
fn form_resource(form: &[u8]) -> Option<Resources> {
    let mut reader = Reader { bytes: form.strip_prefix(forms::SIGNATURE)?, position: 0 };
    let mut length = reader.number(1)?;
    if length >= usize::from(forms::FLAGS_MARK) {
        length = reader.number(1)?;
    }
    let name = ResourceName::Text(reader.take(length)?.to_ascii_uppercase());
    Some(vec![(ResourceKey { kind: ResourceName::Number(RAW_DATA), name, language: 0 }, form.to_vec())])
}

impl Checker<'_> {
    pub fn resource_directive(&mut self, name: &str, span: Span) {
        let Some(path) = self.find_resource(name) else {
            // Lazarus writes a project's resource file as it builds, so a checkout often lacks it.
            let message = format!("cannot find the resource file `{name}`, so it is left out");
            return self.emit_warning(self.stream.switches, Flag::Warnings, span, message);
        };
        let Ok(file) = self.load_bytes(&path, span) else { return };
        let extension = file.name.rsplit('.').next().unwrap_or("").to_ascii_lowercase();
        let resources = match extension.as_str() {
            _ if file.text.starts_with(SIGNATURE) => resource_file(file.text),
            _ if file.text.starts_with(BINARY_FORM) => {
                let start = file.text.windows(forms::SIGNATURE.len()).position(|bytes| bytes == forms::SIGNATURE);
                start.and_then(|start| form_resource(&file.text[start..]))
            }
            "lfm" | "dfm" | "xfm" => match forms::compile(file) {
                Ok(form) => form_resource(&form),
                Err((span, wanted)) => return self.report(span, format!("expected {wanted} in this form")),
            },
            "rc" => return self.refuse(span, "compiling a resource script"),
            _ => None,
        };
        let Some(resources) = resources else {
            return self.report(span, format!("`{}` is not a valid resource file", file.name));
        };
        // Several units may name one file.
        for (key, data) in resources {
            if *self.program.resources.get_or_insert_with(key, || data.clone()) != data {
                return self.report(span, format!("`{}` has a resource whose name is already taken", file.name));
            }
        }
    }
}
