//! Program text that says how it can be made smaller, and the reducer that does so.
//!
//! A part is written `«tag¦substitute¦text»`, and parts nest. Putting the substitutes in place of all the parts that
//! have one tag leaves a program that is still well defined, or one that no longer compiles.

use std::collections::HashSet;

use anyhow::Result;

pub type Tag = u64;

pub fn part(tag: Tag, substitute: &str, text: &str) -> String {
    format!("«{tag}¦{substitute}¦{text}»")
}

pub struct Draft {
    pieces: Vec<Piece>,
    replaced: HashSet<Tag>,
}

enum Piece {
    Text(String),
    Part { tag: Tag, substitute: String, inside: Vec<Piece> },
}

impl Draft {
    pub fn parse(mut text: &str) -> Draft {
        Draft { pieces: parse_pieces(&mut text), replaced: HashSet::new() }
    }

    /// The program as it stands, indented.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&self.pieces, &mut text);
        indented(&text)
    }

    /// Replaces all that can be replaced while `still_fails` holds: outer parts first, and many at a time.
    pub fn reduce(&mut self, mut still_fails: impl FnMut(&str) -> Result<bool>) -> Result<()> {
        loop {
            let before = self.replaced.len();
            for depth in 0.. {
                let mut tags = Vec::new();
                self.collect_tags(&self.pieces, depth, &mut tags);
                if tags.is_empty() {
                    break;
                }
                self.replace_some(&tags, &mut still_fails)?;
            }
            if self.replaced.len() == before {
                return Ok(());
            }
        }
    }

    fn replace_some(&mut self, tags: &[Tag], still_fails: &mut impl FnMut(&str) -> Result<bool>) -> Result<()> {
        let added: Vec<Tag> = tags.iter().copied().filter(|&tag| self.replaced.insert(tag)).collect();
        if added.is_empty() || still_fails(&self.text())? {
            return Ok(());
        }
        self.replaced.retain(|tag| !added.contains(tag));
        if added.len() > 1 {
            // What comes later uses what comes earlier, so it has to go first.
            let (earlier, later) = added.split_at(added.len() / 2);
            self.replace_some(later, still_fails)?;
            self.replace_some(earlier, still_fails)?;
        }
        Ok(())
    }

    fn collect_tags(&self, pieces: &[Piece], depth: usize, tags: &mut Vec<Tag>) {
        for piece in pieces {
            match piece {
                Piece::Part { tag, .. } if self.replaced.contains(tag) => {}
                Piece::Part { tag, .. } if depth == 0 => tags.push(*tag),
                Piece::Part { inside, .. } => self.collect_tags(inside, depth - 1, tags),
                Piece::Text(_) => {}
            }
        }
    }

    fn write(&self, pieces: &[Piece], out: &mut String) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Part { tag, substitute, .. } if self.replaced.contains(tag) => out.push_str(substitute),
                Piece::Part { inside, .. } => self.write(inside, out),
            }
        }
    }
}

/// Reads up to the end of the text, or past the `»` that closes the current part.
fn parse_pieces(rest: &mut &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    loop {
        let (text, marked) = rest.split_at(rest.find(['«', '»']).unwrap_or(rest.len()));
        pieces.push(Piece::Text(text.to_owned()));
        let Some(opened) = marked.strip_prefix('«') else {
            *rest = marked.strip_prefix('»').unwrap_or(marked);
            return pieces;
        };
        let mut fields = opened.splitn(3, '¦');
        let mut field = || fields.next().expect("a part has three fields");
        let (tag, substitute) = (field().parse().expect("a tag is a number"), field().to_owned());
        *rest = field();
        pieces.push(Piece::Part { tag, substitute, inside: parse_pieces(rest) });
    }
}

fn indented(text: &str) -> String {
    let (mut out, mut depth) = (String::new(), 0_usize);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let closes = ["end", "until", "except", "finally"].iter().any(|word| line.starts_with(word));
        depth = depth.saturating_sub(usize::from(closes));
        out.extend([&"  ".repeat(depth), line, "\n"]);
        depth +=
            usize::from(["begin", "repeat", "try", "except", "finally", " of"].iter().any(|word| line.ends_with(word)));
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_what_the_failure_needs() {
        let loop_body = part(2, "", "b;\n") + &part(3, "", &format!("c({});\n", part(4, "0", "x + y")));
        let mut draft =
            Draft::parse(&[part(1, "", "a;\n"), part(5, "", "try\n"), loop_body, part(5, "", "end;\n")].concat());
        assert_eq!(draft.text(), "a;\ntry\n  b;\n  c(x + y);\nend;\n");
        draft.reduce(|text| Ok(text.contains("c("))).unwrap();
        assert_eq!(draft.text(), "c(0);\n");
    }
}
