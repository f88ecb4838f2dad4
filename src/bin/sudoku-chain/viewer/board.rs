//! The grid as styled lines. Givens, guesses and forced digits differ even without colour.

use itertools::Itertools;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use sudoku_chain::{Cell, CellState, DigitSet, Layer, Shape};

use super::Player;

pub const GIVEN: Style = Style::new().bold();
pub const GUESSED: Style = Style::new().fg(Color::Yellow).underlined();
pub const FORCED: Style = Style::new().fg(Color::Cyan);
pub const FAINT: Style = Style::new().dim();

/// The columns and lines that a grid takes, with cells of this width.
pub fn size(shape: Shape, cell_width: usize) -> (usize, usize) {
    let bands = shape.row_count() / band_height(shape);
    let layer_rows: usize = shape.layers().iter().map(|layer| 1 + layer.row_count()).sum();
    let columns =
        shape.layers().iter().map(Layer::column_count).fold(shape.column_count(), usize::max);
    (columns * cell_width + 2 * stack_count(shape) + 1, shape.row_count() + bands + 1 + layer_rows)
}

fn band_height(shape: Shape) -> usize {
    if shape.has_boxes() { shape.box_rows() } else { shape.row_count() }
}

fn stack_count(shape: Shape) -> usize {
    shape.column_count() / shape.box_columns()
}

/// Each cell's width includes the space before it.
pub fn lines(player: &Player, cell_width: usize) -> Vec<Line<'static>> {
    let shape = player.position().shape();
    let border = |[left, middle, right]: [&str; 3]| {
        let stack = "─".repeat(shape.box_columns() * cell_width + 1);
        Line::styled(
            format!("{left}{}{right}", vec![stack; stack_count(shape)].join(middle)),
            FAINT,
        )
    };
    let mut lines = vec![border(["┌", "┬", "┐"])];
    for row in 0..shape.row_count() {
        if row > 0 && row % band_height(shape) == 0 {
            lines.push(border(["├", "┼", "┤"]));
        }
        let mut line = Line::from(Span::styled("│", FAINT));
        for column in 0..shape.column_count() {
            line.extend(centred(player, Cell::new(row as u8, column as u8), cell_width));
            if (column + 1) % shape.box_columns() == 0 {
                line.push_span(Span::styled(" │", FAINT));
            }
        }
        lines.push(line);
    }
    lines.push(border(["└", "┴", "┘"]));
    for layer in shape.layers() {
        lines.push(Line::styled(layer.name(), FAINT));
        for row in &layer.cells().chunks(layer.column_count()) {
            lines.push(row.flat_map(|own| centred(player, own, cell_width)).collect());
        }
    }
    lines
}

fn centred(player: &Player, own: Cell, width: usize) -> [Span<'static>; 3] {
    let is_hole = !player.position().shape().contains(own);
    let span = if is_hole { Span::raw(" ") } else { cell(player, own, width - 1) };
    let spare = (width - 1).saturating_sub(span.width());
    [" ".repeat(1 + spare.div_ceil(2)).into(), span, " ".repeat(spare / 2).into()]
}

fn cell(player: &Player, cell: Cell, room: usize) -> Span<'static> {
    let name = |digit| player.symbols.name(digit);
    let span = match player.position().cell(cell) {
        CellState::Given(digit) => Span::styled(name(digit), GIVEN),
        CellState::Forced(digit) => Span::styled(name(digit), FORCED),
        CellState::Guessed(digit) => {
            let bracketed = Span::styled(format!("[{}]", name(digit)), GUESSED);
            if bracketed.width() <= room { bracketed } else { Span::styled(name(digit), GUESSED) }
        }
        CellState::Open(digits) => Some(Span::styled(pencil_marks(player, digits), FAINT))
            .filter(|marks| room > 2 && marks.width() <= room)
            .unwrap_or(Span::styled("·", FAINT)),
    };
    if player.trying() == Some(cell) { span.style(Style::new().reversed()) } else { span }
}

/// Small digits where there are such, so that one candidate does not look like a filled cell.
fn pencil_marks(player: &Player, digits: DigitSet) -> String {
    let names = digits.iter().map(|digit| player.symbols.name(digit)).collect_vec();
    let text = names.join(if names.iter().any(|name| name.chars().count() > 1) { "," } else { "" });
    let small = |c: char| {
        c.to_digit(10).and_then(|value| char::from_u32(u32::from('₀') + value)).unwrap_or(c)
    };
    if text.is_empty() { "×".into() } else { text.chars().map(small).collect() }
}
