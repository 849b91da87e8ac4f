//! Pinion: a self-hosting optimising compiler for Free Pascal, and for the Rust that it is written in.

mod c_abi;
mod codegen;
mod diagnostics;
mod driver;
mod elf;
mod ir;
mod opt;
mod pascal;
mod rust;
mod session;
mod source;
mod support;
mod target;

fn main() -> std::process::ExitCode {
    driver::main()
}
