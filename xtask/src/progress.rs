//! Shows what a long command is doing, on standard error, and prints tables.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A spinner on a terminal, until it is dropped; elsewhere, one line.
pub fn step(description: String) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    if spinner.is_hidden() {
        eprintln!("... {description}");
    } else {
        spinner.set_style(ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is valid"));
        spinner.set_message(description);
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}

/// The first `text_columns` are aligned to the left, and the numbers after them to the right.
pub fn print_table(rows: &[Vec<String>], text_columns: usize) {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    for row in rows {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let width = width(column).unwrap_or(0);
            if column < text_columns { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        println!("{}", cells.collect::<Vec<_>>().join("  ").trim_end());
    }
}

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).to_vec()
}
