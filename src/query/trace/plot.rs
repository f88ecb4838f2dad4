//! A picture of a whole walk: how full the board was at each step, and where the guessing was.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Position;
use crate::chain::Event;
use crate::model::{Cell, Layer, Puzzle, Symbols};

/// Each bucket is as long as all before it, divided by this: a hundred million steps make about
/// 600 buckets.
const GROWTH: u64 = 40;

const SIZE: (u32, u32) = (1080, 480);
const CHART_WIDTH: u32 = 640;
const GRID_WIDTH: i32 = 378;
const FONT: &str = "sans-serif";

const CURVE: RGBColor = RGBColor(23, 85, 160);
const RANGE: RGBColor = RGBColor(190, 212, 238);
const GIVEN: RGBColor = RGBColor(228, 228, 228);
const FAINT: RGBColor = RGBColor(200, 200, 200);
/// From one guess to the most.
const HEAT: [RGBColor; 2] = [RGBColor(255, 236, 179), RGBColor(198, 40, 25)];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Gathers a [`Trace`](super::Trace) in bounded memory, and draws it as SVG. It needs the `plot`
/// feature.
///
/// ```
/// use sudoku_chain::{Plot, Puzzle, Solver, Symbols};
///
/// let puzzle: Puzzle = "12..34..21..43..".parse()?;
/// let (mut trace, mut plot) = (Solver::new().trace(&puzzle)?, Plot::new(&puzzle));
/// while let Some(event) = trace.next() {
///     plot.record(&event, trace.position());
/// }
/// assert!(plot.to_svg(&Symbols::standard()).starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plot {
    puzzle: Puzzle,
    buckets: Vec<Bucket>,
    /// The digits tried in each cell.
    guesses: Vec<u64>,
    first_solution: Option<u64>,
}

/// The cells that were filled from one step to another.
#[derive(Clone, Copy, Debug)]
struct Bucket {
    steps: (u64, u64),
    least: usize,
    most: usize,
    sum: u64,
}

impl Plot {
    /// A plot of a walk that has not begun.
    pub fn new(puzzle: &Puzzle) -> Self {
        let guesses = vec![0; puzzle.shape().area()];
        Self { puzzle: puzzle.clone(), buckets: Vec::new(), guesses, first_solution: None }
    }

    /// Takes in an event of this puzzle's trace, and the position after it.
    pub fn record(&mut self, event: &Event, position: &Position) {
        let (step, filled) = (position.stats().steps, position.filled());
        match (event, self.buckets.last_mut()) {
            (Event::Place { cell, .. } | Event::Reject { cell, .. }, _) => {
                self.guesses[self.puzzle.shape().index(*cell)] += 1;
            }
            (Event::Solution(_), _) => _ = self.first_solution.get_or_insert(step.max(1)),
            (Event::Success { .. } | Event::Failure { .. }, last) => match last {
                Some(last) if step <= last.steps.0 + last.steps.0 / GROWTH => {
                    (last.least, last.most) = (last.least.min(filled), last.most.max(filled));
                    (last.steps.1, last.sum) = (step, last.sum + filled as u64);
                }
                _ => self.buckets.push(Bucket {
                    steps: (step, step),
                    least: filled,
                    most: filled,
                    sum: filled as u64,
                }),
            },
            _ => {}
        }
    }

    /// Cells filled against steps, beside the grid shaded by how often each cell was guessed.
    pub fn to_svg(&self, symbols: &Symbols) -> String {
        let mut svg = String::new();
        let draw = |area: Area| {
            area.fill(&WHITE)?;
            let (left, right) = area.split_horizontally(CHART_WIDTH);
            if self.buckets.is_empty() { draw_hint(&left) } else { self.draw_progress(&left) }?;
            self.draw_grid(&right, symbols)?;
            area.present()
        };
        draw(SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
            .expect("a string takes every write");
        svg
    }

    fn draw_progress(&self, area: &Area) -> Drawn {
        let (cells, steps) =
            (self.puzzle.shape().area() as f64, self.buckets.last().map_or(0, |last| last.steps.1));
        let lowest = self.puzzle.givens().count().min(cells as usize - 4) as f64;
        let mut chart = ChartBuilder::on(area)
            .caption(format!("Progress over {} steps", grouped(steps)), (FONT, 22))
            .margin(20)
            .x_label_area_size(48)
            .y_label_area_size(62)
            .build_cartesian_2d(
                (1.0..steps.max(10) as f64).log_scale(),
                lowest..cells + (cells - lowest) / 25.0,
            )?;
        chart
            .configure_mesh()
            .x_desc("steps (logarithmic)")
            .y_desc("cells filled")
            .x_label_formatter(&|&step| grouped(step as u64))
            .y_label_formatter(&|filled| {
                if filled.fract() == 0.0 { format!("{filled}") } else { String::new() }
            })
            .label_style((FONT, 15))
            .axis_desc_style((FONT, 17))
            .light_line_style(TRANSPARENT)
            .bold_line_style(GIVEN)
            .draw()?;

        let at = |bucket: &Bucket, filled: f64| (bucket.steps.1 as f64, filled);
        let tops = self.buckets.iter().map(|bucket| at(bucket, bucket.most as f64));
        let bottoms = self.buckets.iter().rev().map(|bucket| at(bucket, bucket.least as f64));
        chart
            .draw_series([Polygon::new(tops.chain(bottoms).collect::<Vec<_>>(), RANGE)])?
            .label("least to most")
            .legend(|(x, y)| Rectangle::new([(x, y - 5), (x + 16, y + 5)], RANGE.filled()));
        let mean =
            |bucket: &Bucket| bucket.sum as f64 / (bucket.steps.1 - bucket.steps.0 + 1) as f64;
        chart
            .draw_series(LineSeries::new(
                self.buckets.iter().map(|bucket| at(bucket, mean(bucket))),
                CURVE.stroke_width(2),
            ))?
            .label("mean")
            .legend(|(x, y)| PathElement::new([(x, y), (x + 16, y)], CURVE.stroke_width(2)));
        if let Some(step) = self.first_solution {
            chart
                .draw_series([Circle::new((step as f64, cells), 5, HEAT[1].filled())])?
                .label("first solution")
                .legend(|(x, y)| Circle::new((x + 8, y), 5, HEAT[1].filled()));
        }
        let mut legend = chart.configure_series_labels();
        legend
            .position(SeriesLabelPosition::UpperLeft)
            .margin(12)
            .label_font((FONT, 15))
            .background_style(WHITE.mix(0.85))
            .draw()
    }

    fn draw_grid(&self, area: &Area, symbols: &Symbols) -> Drawn {
        let shape = self.puzzle.shape();
        let side = shape.layers().iter().flat_map(Layer::end).fold(shape.side(), usize::max);
        let (rows, columns) = (shape.row_count(), shape.column_count());
        let most = self.guesses.iter().copied().fold(2, u64::max);
        let point = |row: usize, column: usize| {
            (
                20 + column as i32 * GRID_WIDTH / side as i32,
                48 + row as i32 * GRID_WIDTH / side as i32,
            )
        };
        area.draw_text("Guesses in each cell", &centred(22), (20 + GRID_WIDTH / 2, 32))?;
        for (cell @ Cell { row, column }, &guesses) in shape.cells().zip(&self.guesses) {
            let [from, to] =
                [0, 1].map(|more| point(usize::from(row) + more, usize::from(column) + more));
            if let Some(digit) = self.puzzle.given(cell) {
                area.draw(&Rectangle::new([from, to], GIVEN.filled()))?;
                if side <= 36 {
                    let size = GRID_WIDTH * 7 / 10 / side as i32;
                    area.draw_text(
                        &symbols.name(digit),
                        &centred(size),
                        ((from.0 + to.0) / 2, (from.1 + to.1) / 2),
                    )?;
                }
            } else if guesses > 0 {
                // The root keeps a few hot cells from washing out the rest.
                let share = ((guesses - 1) as f64 / (most - 1) as f64).sqrt();
                area.draw(&Rectangle::new([from, to], heat(share).filled()))?;
            }
        }
        for (step, colour, width) in
            [((1, 1), FAINT, 1), ((shape.band_height(), shape.box_columns()), BLACK, 2)]
        {
            let across = (0..=rows).step_by(step.0).map(|row| [point(row, 0), point(row, columns)]);
            let down =
                (0..=columns).step_by(step.1).map(|column| [point(0, column), point(rows, column)]);
            across.chain(down).try_for_each(|ends| {
                area.draw(&PathElement::new(ends, colour.stroke_width(width)))
            })?;
        }

        let (left, top, length) = (20 + GRID_WIDTH / 2 - 100, 48 + GRID_WIDTH + 16, 200);
        for offset in (0..length).step_by(5) {
            let colour = heat(f64::from(offset) / f64::from(length));
            area.draw(&Rectangle::new(
                [(left + offset, top), (left + offset + 5, top + 14)],
                colour.filled(),
            ))?;
        }
        let label =
            |side| TextStyle::from((FONT, 15).into_font()).pos(Pos::new(side, VPos::Center));
        area.draw_text("1", &label(HPos::Right), (left - 8, top + 7))?;
        area.draw_text(&grouped(most), &label(HPos::Left), (left + length + 8, top + 7))
    }
}

/// In place of a chart without a point.
fn draw_hint(area: &Area) -> Drawn {
    let lines = [
        ("No link took a step", 22),
        ("The board saw the answer without a guess.", 17),
        ("The plain engine gives every blank a link.", 17),
    ];
    lines.into_iter().zip((200..).step_by(32)).try_for_each(|((text, size), top)| {
        area.draw_text(text, &centred(size), (CHART_WIDTH as i32 / 2, top))
    })
}

fn centred(size: i32) -> TextStyle<'static> {
    TextStyle::from((FONT, size).into_font()).pos(Pos::new(HPos::Center, VPos::Center))
}

fn heat(share: f64) -> RGBColor {
    let mix =
        |cool: u8, hot: u8| (f64::from(cool) + share * (f64::from(hot) - f64::from(cool))) as u8;
    let [cool, hot] = HEAT;
    RGBColor(mix(cool.0, hot.0), mix(cool.1, hot.1), mix(cool.2, hot.2))
}

/// A number with commas between its thousands.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
