//! How compile time and memory grow with the size of a program, on generated programs of several shapes.

use anyhow::{Result, ensure};

use super::measure::{Job, best_of};
use super::program::Program;
use super::{Setup, megabytes, print_section, times};
use crate::progress::{self, row};

const SIZES: [usize; 2] = [50_000, 500_000];
/// fpc takes quadratic time on some shapes.
const FPC_SECONDS: &str = "60";

pub struct Shape {
    pub name: &'static str,
    /// Writes a program of about this many lines.
    write: fn(usize) -> String,
}

pub const SHAPES: [Shape; 4] = [
    Shape { name: "growth/program", write: many_routines },
    Shape { name: "growth/routine", write: one_routine },
    Shape { name: "growth/case", write: one_case },
    Shape { name: "growth/array", write: one_array },
];

struct Figures {
    /// CPU seconds at -O0 and -O2.
    pinion: [f64; 2],
    peak_kilobytes: u64,
    /// The same, unless it refuses the program or runs out of time.
    fpc: Option<[f64; 2]>,
}

pub fn run(setup: &Setup, shapes: &[&Shape]) -> Result<()> {
    let mut rows = vec![row(["shape", "lines", "-O0 s", "-O2 s", "-O2 MB", "fpc -O- s", "fpc -O2 s"])];
    for shape in shapes {
        let mut measured = Vec::new();
        for lines in SIZES {
            let _progress = progress::step(format!("measuring {} with {lines} lines", shape.name));
            let figures = measure(setup, shape, lines)?;
            let seconds = |seconds: f64| format!("{seconds:.2}");
            let mut cells = row([shape.name, &lines.to_string()]);
            cells.extend(figures.pinion.map(seconds));
            cells.push(megabytes(figures.peak_kilobytes));
            cells.extend(figures.fpc.map_or(["fails"; 2].map(str::to_owned), |fpc| fpc.map(seconds)));
            rows.push(cells);
            measured.push(figures);
        }
        let growth = |figure: &dyn Fn(&Figures) -> Option<f64>| {
            times(figure(&measured[1]).zip(figure(&measured[0])).map(|(large, small)| large / small))
        };
        let mut cells = row(["", &times(Some(SIZES[1] as f64 / SIZES[0] as f64))]);
        cells.extend([0, 1].map(|level| growth(&|figures| Some(figures.pinion[level]))));
        cells.push(growth(&|figures| Some(figures.peak_kilobytes as f64)));
        cells.extend([0, 1].map(|level| growth(&|figures| Some(figures.fpc?[level]))));
        rows.push(cells);
    }
    print_section("Compile time (CPU) and peak memory, and how they grow with the program", &rows);
    Ok(())
}

fn measure(setup: &Setup, shape: &Shape, lines: usize) -> Result<Figures> {
    let program = Program { name: shape.name.to_owned(), source: setup.scratch.join("generated.pas") };
    std::fs::write(&program.source, format!("{{$mode objfpc}}\n{}", (shape.write)(lines)))?;
    let builds = [program.by_pinion(setup, &["-O0"])?, program.by_pinion(setup, &[])?];
    let by_fpc = [program.by_fpc(setup, "-O-")?, program.by_fpc(setup, "-O2")?];
    let seconds = |jobs: [Job; 2]| best_of(setup.options.runs.get(), &jobs).map(|best| [best[0].cpu, best[1].cpu]);
    let pinion = seconds(builds.each_ref().map(|build| build.job.clone()))?;
    let fpc = seconds(by_fpc.each_ref().map(|build| build.job.within(FPC_SECONDS))).ok();
    if fpc.is_some() {
        let [ours, theirs] = [&builds[1], &by_fpc[1]].map(|build| Job::new(&build.executable, setup.scratch).output());
        ensure!(ours?.stdout == theirs?.stdout, "{} prints something else under fpc", shape.name);
    }
    Ok(Figures { pinion, peak_kilobytes: builds[1].job.peak_kilobytes()?, fpc })
}

fn repeat(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// Each routine calls the one before it, so all are reached.
fn many_routines(lines: usize) -> String {
    let count = lines / 12;
    let routines = repeat(count, |index| {
        format!(
            "var G{index}: LongInt;\nfunction F{}(A: LongInt): LongInt;\nvar I: LongInt;\nbegin\n  Result := A + {index};\n  \
             for I := 1 to A and 7 do\n    Result := Result * 3 + G{index};\n  G{index} := Result xor A;\n  \
             if Result and 7 = 0 then\n    Result := F{index}(A shr 1);\n  if A = {index} then WriteLn('F{index}: ', Result);\nend;\n",
            index + 1
        )
    });
    format!(
        "function F0(A: LongInt): LongInt; begin Result := A end;\n{routines}begin WriteLn(F{count}(ParamCount)) end.\n"
    )
}

fn one_routine(lines: usize) -> String {
    let statements = repeat(lines / 5, |index| {
        format!(
            "  A := A * 3 + T[B and 255] + {index};\n  if A and 255 > B and 255 then\n    T[A and 255] := B\n  else\n    \
             B := B + T[A and 127] xor {index};\n"
        )
    });
    format!(
        "var A, B: LongInt; T: array[Byte] of LongInt;\nbegin\n  A := ParamCount;\n{statements}  WriteLn(A)\nend.\n"
    )
}

fn one_case(lines: usize) -> String {
    let arms = repeat(lines, |index| format!("    {}: Total := Total * {} + I;\n", index * 3, index % 1000));
    format!(
        "var I, Total: LongInt;\nbegin\n  for I := 0 to 9999 do\n  case I + ParamCount of\n{arms}  end;\n  WriteLn(Total)\nend.\n"
    )
}

fn one_array(lines: usize) -> String {
    let rows = repeat(lines, |index| format!("  (Code: {}; Name: 'row {index}'),\n", index * 7));
    format!(
        "const Rows: array[0..{lines}] of record Code: LongInt; Name: PChar end = (\n{rows}  (Code: 0; Name: nil));\n\
         begin WriteLn(Rows[ParamCount + 99].Code, Rows[ParamCount + 99].Name) end.\n"
    )
}
