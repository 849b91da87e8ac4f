// This file has a byte order mark and CRLF line endings.
pub const TEXT: &str = "two
lines";
pub const FILE: &str = file!();
