//! Slices of bytes as ASCII text.

impl [u8] {
    pub fn is_ascii(&self) -> bool {
        self.iter().all(|byte| *byte < 0x80)
    }

    pub fn eq_ignore_ascii_case(&self, other: &[u8]) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(left, right)| left.eq_ignore_ascii_case(right))
    }

    pub fn make_ascii_uppercase(&mut self) {
        for byte in self {
            byte.make_ascii_uppercase();
        }
    }
    pub fn make_ascii_lowercase(&mut self) {
        for byte in self {
            byte.make_ascii_lowercase();
        }
    }
    pub fn to_ascii_uppercase(&self) -> Vec<u8> {
        self.iter().map(u8::to_ascii_uppercase).collect()
    }
    pub fn to_ascii_lowercase(&self) -> Vec<u8> {
        self.iter().map(u8::to_ascii_lowercase).collect()
    }

    pub const fn trim_ascii_start(&self) -> &[u8] {
        let mut bytes = self;
        while let [first, rest @ ..] = bytes
            && first.is_ascii_whitespace()
        {
            bytes = rest;
        }
        bytes
    }

    pub const fn trim_ascii_end(&self) -> &[u8] {
        let mut bytes = self;
        while let [rest @ .., last] = bytes
            && last.is_ascii_whitespace()
        {
            bytes = rest;
        }
        bytes
    }

    pub const fn trim_ascii(&self) -> &[u8] {
        self.trim_ascii_start().trim_ascii_end()
    }

    pub fn escape_ascii(&self) -> crate::str::Escaped<u8> {
        crate::str::Escaped::new(
            self.iter().flat_map(|byte| byte.escape_ascii()).map(|character| character as u8).collect(),
        )
    }
}
