//! The command line, and the order of the phases.

mod arguments;
mod builtin_check;
mod compile;
pub mod embedded;
mod output;

use std::io::Write;
use std::process::ExitCode;

use crate::diagnostics::Reported;
use crate::ir::{Type, helpers, intrinsics};
use crate::session::Session;
use crate::source::Span;
use crate::support::on_another_thread;
use crate::target::Target;
use arguments::{Listing, Request};
use compile::Language;

const VERSION: &str = "0.1.0";

const REFUSED: u8 = 1;
const USAGE_ERROR: u8 = 2;
const INTERNAL_ERROR: u8 = 70;

pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        let _ = writeln!(std::io::stderr(), "pinion: internal error: {panic}");
        std::process::exit(i32::from(INTERNAL_ERROR));
    }));
    // The first thread's stack is as small as the user's limit makes it.
    ExitCode::from(on_another_thread(serve, || {}))
}

fn serve() -> u8 {
    let (request, options) = match arguments::parse(std::env::args_os().skip(1).collect()) {
        Ok(parsed) => parsed,
        Err(message) => return usage_error(&message),
    };
    let mut session = Session::new(options);
    let outcome = match request {
        Request::Print(listing) => print(&session, &list(listing)),
        Request::CheckBuiltin { rust_only } => {
            builtin_check::check_builtin(&mut session, rust_only).and_then(|uses| print(&session, &uses))
        }
        Request::Compile(job) => match Language::of(&job.input) {
            Some(language) => compile::compile(&session, &job, language),
            None => {
                return usage_error(&format!(
                    "`{}` is not a .pas, .pp, .lpr, .dpr, .rs or .ir file",
                    job.input.display()
                ));
            }
        },
    };
    print_diagnostics(&session);
    if outcome.is_ok() { 0 } else { REFUSED }
}

fn usage_error(message: &str) -> u8 {
    let _ = writeln!(std::io::stderr(), "pinion: {message} (see `pinion --help`)");
    USAGE_ERROR
}

fn print(session: &Session, text: &str) -> Result<(), Reported> {
    let outcome = std::io::stdout().write_all(text.as_bytes());
    outcome.map_err(|error| session.diagnostics.error(Span::NONE, format!("cannot write to standard output: {error}")))
}

fn print_diagnostics(session: &Session) {
    let _ = std::io::stderr()
        .write_all(session.diagnostics.render(&session.sources, session.options.error_format).as_bytes());
}

fn list(listing: Listing) -> String {
    let types = |types: &[Type]| types.iter().map(|ty| ty.spelling()).collect::<Vec<_>>().join(", ");
    match listing {
        Listing::Help => arguments::HELP.to_string(),
        Listing::Version => format!("pinion {VERSION}\n"),
        Listing::Intrinsics => intrinsics::TABLE.iter().map(|intrinsic| format!("{intrinsic}\n")).collect(),
        Listing::Helpers => helpers::ALL
            .iter()
            .map(|helper| format!("{}\t({}) -> ({})\n", helper.name, types(helper.params), types(helper.results)))
            .collect(),
        Listing::Targets => Target::ALL.iter().map(|target| format!("{}\n", target.name())).collect(),
    }
}
