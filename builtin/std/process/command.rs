//! Child processes.

use kernel::files::{kernel_change_directory, kernel_duplicate, kernel_pipe};
use kernel::process::*;

use crate::ffi::{OsStr, OsString};
use crate::fs::File;
use crate::io::{Error, Read, Result, Write};
use crate::path::{Path, PathBuf};
use crate::sys::{self, Descriptor, check, check_done, terminated};
use crate::{env, fmt, thread};

const NOT_FOUND: isize = -2;
const INTERRUPTED: isize = -4;
const KILL_SIGNAL: i32 = 9;

pub type ChildStdin = File;
pub type ChildStdout = File;
pub type ChildStderr = File;

#[derive(Debug)]
pub struct Stdio(Stream);

#[derive(Debug)]
enum Stream {
    Inherited,
    Null,
    Piped,
    File(File),
}

impl Stdio {
    pub fn inherit() -> Stdio {
        Stdio(Stream::Inherited)
    }
    pub fn null() -> Stdio {
        Stdio(Stream::Null)
    }
    pub fn piped() -> Stdio {
        Stdio(Stream::Piped)
    }

    /// The child's end of the stream, and this process's.
    fn open(&self, is_input: bool) -> Result<(Option<File>, Option<File>)> {
        Ok(match &self.0 {
            Stream::Inherited => (None, None),
            Stream::Null => (Some(File::options().read(true).write(true).open("/dev/null")?), None),
            Stream::File(file) => (Some(file.try_clone()?), None),
            Stream::Piped => {
                let (reader, writer) = pipe()?;
                if is_input { (Some(reader), Some(writer)) } else { (Some(writer), Some(reader)) }
            }
        })
    }
}

conversions! { [] File => Stdio, |file| Stdio(Stream::File(file)); }

fn pipe() -> Result<(File, File)> {
    let mut ends = [0i32; 2];
    check(unsafe { kernel_pipe(&raw mut ends, sys::CLOSE_ON_EXEC) })?;
    Ok((File(Descriptor(ends[0])), File(Descriptor(ends[1]))))
}

#[derive(Debug)]
pub struct Command {
    program: OsString,
    /// The name that the program sees for itself comes first.
    pub(crate) arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    directory: Option<PathBuf>,
    streams: [Option<Stdio>; 3],
}

impl Command {
    pub fn new(program: impl AsRef<OsStr>) -> Command {
        Command {
            program: program.as_ref().to_os_string(),
            arguments: vec![program.as_ref().to_os_string()],
            variables: env::vars_os().collect(),
            directory: None,
            streams: [None, None, None],
        }
    }

    pub fn arg(&mut self, argument: impl AsRef<OsStr>) -> &mut Command {
        self.arguments.push(argument.as_ref().to_os_string());
        self
    }

    pub fn args<I: IntoIterator<Item = S>, S: AsRef<OsStr>>(&mut self, arguments: I) -> &mut Command {
        for argument in arguments {
            self.arg(argument);
        }
        self
    }

    pub fn env(&mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> &mut Command {
        self.env_remove(&name).variables.push((name.as_ref().to_os_string(), value.as_ref().to_os_string()));
        self
    }

    pub fn envs<I: IntoIterator<Item = (K, V)>, K: AsRef<OsStr>, V: AsRef<OsStr>>(
        &mut self,
        variables: I,
    ) -> &mut Command {
        for (name, value) in variables {
            self.env(name, value);
        }
        self
    }

    pub fn env_remove(&mut self, name: impl AsRef<OsStr>) -> &mut Command {
        self.variables.retain(|variable| variable.0 != *name.as_ref());
        self
    }
    pub fn env_clear(&mut self) -> &mut Command {
        self.variables.clear();
        self
    }
    pub fn current_dir(&mut self, path: impl AsRef<Path>) -> &mut Command {
        self.directory = Some(path.as_ref().to_path_buf());
        self
    }
    pub fn stdin(&mut self, stream: impl Into<Stdio>) -> &mut Command {
        self.streams[0] = Some(stream.into());
        self
    }
    pub fn stdout(&mut self, stream: impl Into<Stdio>) -> &mut Command {
        self.streams[1] = Some(stream.into());
        self
    }
    pub fn stderr(&mut self, stream: impl Into<Stdio>) -> &mut Command {
        self.streams[2] = Some(stream.into());
        self
    }
    pub fn get_program(&self) -> &OsStr {
        &self.program
    }

    pub fn spawn(&mut self) -> Result<Child> {
        self.start([Stdio::inherit(), Stdio::inherit(), Stdio::inherit()])
    }
    pub fn status(&mut self) -> Result<ExitStatus> {
        self.spawn()?.wait()
    }
    pub fn output(&mut self) -> Result<Output> {
        self.start([Stdio::null(), Stdio::piped(), Stdio::piped()])?.wait_with_output()
    }

    pub(crate) fn replace_process(&mut self) -> Error {
        match self.prepare([Stdio::inherit(), Stdio::inherit(), Stdio::inherit()]) {
            Ok((launch, _)) => Error::from_raw_os_error(-unsafe { launch.execute() } as i32),
            Err(error) => error,
        }
    }

    fn start(&self, defaults: [Stdio; 3]) -> Result<Child> {
        let (launch, [stdin, stdout, stderr]) = self.prepare(defaults)?;
        // A successful `execve` closes this pipe, and a failed one sends its error number through it.
        let (mut failure, mut report) = pipe()?;
        let id = check(unsafe { kernel_fork() })?;
        if id == 0 {
            unsafe {
                let _ = report.write(&[-launch.execute() as u8]);
                kernel_exit(127);
            }
        }
        drop(report);
        let mut child = Child { id: id as i32, status: None, stdin, stdout, stderr };
        let mut code = [0u8; 1];
        if failure.read(&mut code)? == 0 {
            return Ok(child);
        }
        child.wait()?;
        Err(Error::from_raw_os_error(code[0] as i32))
    }

    /// Also yields this process's ends of the streams.
    fn prepare(&self, defaults: [Stdio; 3]) -> Result<(Launch, [Option<File>; 3])> {
        let mut child_ends: [Option<File>; 3] = [None, None, None];
        let mut own_ends: [Option<File>; 3] = [None, None, None];
        for stream in 0..defaults.len() {
            (child_ends[stream], own_ends[stream]) =
                self.streams[stream].as_ref().unwrap_or(&defaults[stream]).open(stream == 0)?;
        }
        let definition = |(name, value): &(OsString, OsString)| OsString {
            bytes: [name.as_encoded_bytes(), value.as_encoded_bytes()].join(&b'='),
        };
        let launch = Launch {
            candidates: StringList::new(&self.candidates())?,
            arguments: StringList::new(&self.arguments)?,
            variables: StringList::new(&self.variables.iter().map(definition).collect::<Vec<OsString>>())?,
            directory: self.directory.as_ref().map(|path| terminated(path.as_os_str())).transpose()?,
            streams: child_ends,
        };
        Ok((launch, own_ends))
    }

    /// The paths at which the program may be.
    fn candidates(&self) -> Vec<OsString> {
        let program = self.get_program();
        if program.as_encoded_bytes().contains(&b'/') {
            return vec![program.to_os_string()];
        }
        let search = self.variables.iter().find(|variable| variable.0 == "PATH");
        let search = search.map_or(OsStr::new("/bin:/usr/bin"), |variable| variable.1.as_os_str());
        env::split_paths(search).map(|directory| directory.join(program).into_os_string()).collect()
    }
}

/// Zero-terminated strings, and pointers to them that end in a null one.
struct StringList {
    strings: Vec<Vec<u8>>,
    pointers: Vec<*const u8>,
}

impl StringList {
    fn new(texts: &[OsString]) -> Result<StringList> {
        let strings = texts.iter().map(|text| terminated(text)).collect::<Result<Vec<Vec<u8>>>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr()).chain(Some(crate::ptr::null::<u8>())).collect();
        Ok(StringList { strings, pointers })
    }
}

/// Everything that a child needs. It is made before the fork, since another thread may then hold the heap's lock.
struct Launch {
    candidates: StringList,
    arguments: StringList,
    variables: StringList,
    directory: Option<Vec<u8>>,
    streams: [Option<File>; 3],
}

impl Launch {
    /// Returns only on failure, with minus the error number.
    unsafe fn execute(&self) -> isize {
        for (number, stream) in self.streams.iter().enumerate() {
            if let Some(file) = stream {
                kernel_duplicate(file.descriptor(), number as i32);
            }
        }
        if let Some(directory) = &self.directory
            && let error @ ..0 = kernel_change_directory(directory.as_ptr())
        {
            return error;
        }
        kernel_ignore_signal(sys::BROKEN_PIPE_SIGNAL, false);
        let mut reported = NOT_FOUND;
        for path in &self.candidates.strings {
            let error =
                kernel_execute(path.as_ptr(), self.arguments.pointers.as_ptr(), self.variables.pointers.as_ptr());
            if error != NOT_FOUND {
                reported = error;
            }
        }
        reported
    }
}

#[derive(Debug)]
pub struct Child {
    id: i32,
    status: Option<ExitStatus>,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

impl Child {
    pub fn id(&self) -> u32 {
        self.id as u32
    }
    pub fn kill(&mut self) -> Result<()> {
        if self.status.is_some() { Ok(()) } else { check_done(unsafe { kernel_kill(self.id, KILL_SIGNAL) }) }
    }

    pub fn wait(&mut self) -> Result<ExitStatus> {
        self.stdin = None;
        loop {
            if let Some(status) = self.poll(0)? {
                return Ok(status);
            }
        }
    }

    pub fn try_wait(&mut self) -> Result<Option<ExitStatus>> {
        const NO_HANG: i32 = 1;
        self.poll(NO_HANG)
    }

    fn poll(&mut self, options: i32) -> Result<Option<ExitStatus>> {
        if self.status.is_none() {
            let mut status: i32 = 0;
            let result = unsafe { kernel_wait(self.id, &raw mut status, options) };
            if result != INTERRUPTED && check(result)? != 0 {
                self.status = Some(ExitStatus(status));
            }
        }
        Ok(self.status)
    }

    pub fn wait_with_output(mut self) -> Result<Output> {
        self.stdin = None;
        // Either pipe may fill while the other is read, so each has its own reader.
        let errors = self.stderr.take();
        let errors = thread::Builder::new().spawn(move || read_all(errors))?;
        let stdout = read_all(self.stdout.take())?;
        let stderr = errors.join().unwrap()?;
        Ok(Output { status: self.wait()?, stdout, stderr })
    }
}

fn read_all(stream: Option<File>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(mut file) = stream {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// As `wait4` reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExitStatus(i32);

impl ExitStatus {
    pub fn success(&self) -> bool {
        self.0 == 0
    }
    pub fn code(&self) -> Option<i32> {
        self.fatal_signal().is_none().then_some(self.0 >> 8 & 0xff)
    }
    pub(crate) fn fatal_signal(&self) -> Option<i32> {
        Some(self.0 & 0x7f).filter(|signal| *signal != 0)
    }
}

impl fmt::Display for ExitStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code() {
            Some(code) => write!(f, "exit status: {}", code),
            None => write!(f, "signal: {}", self.0 & 0x7f),
        }
    }
}
