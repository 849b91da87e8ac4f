//! Compiles seeded random programs for every target, with and without the optimiser and under every checker, and compares what they compute
//! with what an interpreter of the IR does. `PINION_SEEDS=FIRST..END` chooses other seeds.

mod generate;
mod interpret;

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use crate::ir::{self, Builder, Callee, Data, MachineOp, Module, Storage, SymbolId, Type, helpers};
use crate::session::{Options, Session};
use crate::support::Arena;
use crate::target::{Cpu, Target};
use generate::Generator;
use interpret::Interpreter;

/// Stands in for the kernel's routine, which the optimiser may make a loop call.
const FILL: &str = "
function @kernel_fill(i64, i64, i8) -> () {
b0(v0: i64, v1: i64, v2: i8):
  jump b1(v1)
b1(v3: i64):
  v4: i64 = sub v3, 1:i64
  v5: i64 = ptradd v0, v4
  store [v5], v2
  v6: i8 = sgt v4, 0:i64
  branch v6, b1(v4), b2
b2:
  return()
}";

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Often at the edge of what some immediate field holds.
    pub fn number(&mut self) -> u64 {
        match self.below(4) {
            0 => self.below(10) as u64,
            1 => self.next(),
            _ => {
                let edge = 1u64 << self.pick(&[3, 7, 8, 12, 15, 16, 19, 20, 31, 32, 63]);
                (if self.one_in(3) { edge.wrapping_neg() } else { edge })
                    .wrapping_add(self.below(3) as u64)
                    .wrapping_sub(1)
            }
        }
    }
}

/// A path for a test's own file.
pub fn scratch_path(name: &str) -> PathBuf {
    std::env::temp_dir().join(format!("pinion-{}-{name}", std::process::id()))
}

/// Reports that the running test cannot be done here, which is a failure in CI.
fn skip(tool: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_string();
    assert!(std::env::var_os("CI").is_none(), "{test} needs {tool}");
    // Written directly, since the test runner hides what a passing test prints.
    let _ = writeln!(std::io::stderr(), "skipped {test}: {tool} is not installed");
}

/// Each instruction's address and its text with single spaces, unless the target's objdump is not installed.
pub fn disassemble(target: Target, name: &str, bytes: &[u8]) -> Option<Vec<(u32, String)>> {
    let machine = match target {
        Target::X86_64 => "i386:x86-64",
        Target::Aarch64 => "aarch64",
        Target::S390x => "s390:64-bit",
    };
    let (path, objdump) =
        (scratch_path(&format!("{}-{name}", target.name())), format!("{}-gnu-objdump", target.name()));
    std::fs::write(&path, bytes).unwrap();
    let output =
        Command::new(&objdump).args(["-D", "-b", "binary", "-m", machine, "--no-show-raw-insn"]).arg(&path).output();
    std::fs::remove_file(&path).unwrap();
    let listing = String::from_utf8(output.inspect_err(|_| skip(&objdump)).ok()?.stdout).unwrap();
    let instructions = listing.lines().filter_map(|line| line.trim().split_once(":\t"));
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(instructions.map(|(address, text)| (u32::from_str_radix(address, 16).unwrap(), tidy(text))).collect())
}

#[test]
fn random_programs_agree_with_the_interpreter() {
    let seeds = std::env::var("PINION_SEEDS").unwrap_or("0..16".to_string());
    let (first, end) = seeds.split_once("..").expect("PINION_SEEDS is FIRST..END");
    let baselines = Target::ALL.iter().map(|&target| (target, Cpu::Baseline));
    for (target, cpu) in baselines.chain([(Target::X86_64, Cpu::X86_64V3)]) {
        for seed in first.parse().unwrap()..end.parse().unwrap() {
            for opt_level in [0, 2] {
                check_seed(Options { target, cpu, opt_level, verify: true, ..Options::default() }, seed);
            }
        }
    }
}

fn check_seed(options: Options, seed: u64) {
    let Options { target, cpu, opt_level, .. } = options;
    let (mut module, expected) = random_program(&options, seed);
    if let Err(fault) = ir::verify::verify_module(&module) {
        panic!("seed {seed} gives bad IR: {}", fault.message);
    }
    assert!(!expected.is_empty(), "seed {seed} gives no function that runs to its end");
    let text = ir::text::print_module(&module, &module.reachable(&[helpers::START.symbol(&module)]));
    let session = Session::new(options);
    assert_reads_back(&session, &text);
    ir::text::parse(session.sources.add("fill".to_string(), FILL.as_bytes()), &mut module).unwrap();
    crate::opt::optimise(&session, &mut module);
    let mut code = Arena::filled(module.symbols.len(), None);
    for symbol in module.reachable(&[helpers::START.symbol(&module)]).iter() {
        code[symbol] =
            module.bodies[symbol].take().map(|mut body| super::compile_function(&session, &module, &mut body));
    }
    let executable = crate::elf::link(&session, &module, &code).expect("the program links");
    let Some(output) = run(target, cpu, &executable) else { return };
    let found: Vec<u64> = output.chunks(8).map(|bytes| target.layout().read(bytes)).collect();
    if found != expected {
        let path = scratch_path("failed.ir");
        std::fs::write(&path, text).unwrap();
        panic!(
            "seed {seed} at -O{opt_level} on {} ({cpu:?}), saved as {}:\n{found:x?} is not\n{expected:x?}",
            target.name(),
            path.display()
        );
    }
}

/// The text form parses to valid IR of the same length.
fn assert_reads_back(session: &Session, text: &str) {
    let mut module = Module::default();
    ir::text::parse(session.sources.add("printed".to_string(), text.as_bytes().to_vec().leak()), &mut module).unwrap();
    assert!(ir::verify::verify_module(&module).is_ok());
    let again = ir::text::print_module(&module, &module.reachable(&[helpers::START.symbol(&module)]));
    assert_eq!(again.lines().count(), text.lines().count());
}

/// A program that writes the results of its functions, and those results.
fn random_program(options: &Options, seed: u64) -> (Module, Vec<u64>) {
    const FUNCTIONS: usize = 8;
    let target = options.target;
    let mut module = Module::default();
    let start = helpers::START.declare(&mut module);
    for helper in helpers::ALL {
        helper.declare(&mut module);
    }
    let results = module.add_data("results".to_string(), Data::zeroed(Storage::Mutable, 8 * FUNCTIONS as u64, 8));
    let mut generator = Generator::new(&mut module, options.vector_bytes(), seed);
    let roots: Vec<SymbolId> = (0..FUNCTIONS).map(|_| generator.add_root()).collect();
    let mut builder = Builder::new(start, &[Type::PTR]);
    let buffer = builder.symbol_address(results);
    let mut interpreter = Interpreter::new(&module, target.layout());
    let mut expected = Vec::new();
    for root in roots {
        // One that would trap or make a NaN is compiled, but not run.
        let mut attempt = interpreter.clone();
        if let Some(outcome) = attempt.call(root, &[]) {
            let result = builder.call(Callee::Direct(root), &[], &[Type::I64])[0];
            builder.store(buffer, 8 * expected.len() as i64, result);
            expected.push(outcome[0][0]);
            interpreter = attempt;
        }
    }
    let (write, exit) = match target {
        Target::X86_64 => (1, 60),
        Target::Aarch64 => (64, 93),
        Target::S390x => (4, 1),
    };
    let [write, exit, one, zero, size] =
        [write, exit, 1, 0, 8 * expected.len() as i64].map(|n| builder.int(Type::I64, n));
    builder.machine(MachineOp::SystemCall, &[write, one, buffer, size], Type::I64);
    builder.machine(MachineOp::SystemCall, &[exit, zero], Type::I64);
    module.define_function(builder.finish());
    (module, expected)
}

/// The program's output, unless it needs an emulator that is not installed.
fn run(target: Target, cpu: Cpu, executable: &[u8]) -> Option<Vec<u8>> {
    let path = scratch_path("random");
    std::fs::write(&path, executable).unwrap();
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new("timeout");
    let is_foreign = target != Target::HOST || ![Cpu::Baseline, Cpu::native()].contains(&cpu);
    command.arg("10").args(is_foreign.then(|| format!("qemu-{}", target.architecture()))).arg(&path);
    let output = command.output().unwrap();
    std::fs::remove_file(&path).unwrap();
    if output.status.code() == Some(127) {
        skip(&format!("qemu-{}", target.architecture()));
        return None;
    }
    Some(output.stdout)
}
