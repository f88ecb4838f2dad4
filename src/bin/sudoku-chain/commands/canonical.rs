//! `canonical`

use clap::Args;
use sudoku_chain::{Credits, Format, Unread};

use crate::formats::PuzzleFormat;
use crate::grids::Printed;
use crate::input::Input;
use crate::options::Resources;
use crate::output::Output;
use crate::run::Run;
use crate::status::{Status, fail};
use crate::writing::Writing;

/// Print each puzzle's minlex form, which equivalent puzzles share
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain canonical puzzles.txt --automorphisms")]
pub struct Canonical {
    /// Print too how many maps of cells keep the puzzle, with the identity
    #[arg(long)]
    automorphisms: bool,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: PuzzleFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Canonical {
    pub fn run(self) -> Status {
        let writing = Writing::new(&self.format, &self.input.shape);
        if self.automorphisms && self.format.grids.chosen() == Some(Format::Svg) {
            return fail("a picture cannot hold --automorphisms; use --format json");
        }
        let run = Run::new(&self.input, Output::Puzzles(writing), &self.resources);
        run.answer_each(|solver, task, out| {
            let canonical = solver.canonical(&task.puzzle)?;
            let style = writing.style_of(task, canonical.form())?;
            out.note_clash(task);
            if self.automorphisms && style.format == Format::Json {
                out.json(&canonical);
                return Ok(());
            }
            // Unread rules speak of the cells as they stood, and equivalent puzzles get the same text.
            let printed = Printed {
                puzzle: canonical.form(),
                unread: &Unread::NONE,
                credits: writing.credits(&Credits::NONE),
                solution: None,
                difficulty: None,
            };
            out.puzzle(&style, printed);
            if self.automorphisms {
                let count = canonical.automorphism_count();
                if style.format.is_multiline() {
                    out.line(format_args!("# automorphisms: {count}"));
                } else {
                    out.text.pop();
                    out.line(format_args!(" {count}"));
                }
            }
            Ok(())
        })
    }
}
