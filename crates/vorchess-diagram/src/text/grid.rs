//! Boards as tables: the 8 × 8 board, and a round one unrolled.

use vorchess_core::Square;

use super::canvas::{Canvas, Cell};
use super::signs;
use crate::geometry::{facing, first_file};
use crate::{Diagram, TextStyle};

/// The columns before the first space: the rank's digit, a gap and the frame.
const MARGIN: usize = 3;

pub(super) fn square_board(diagram: &Diagram, style: TextStyle) -> String {
    let files: Vec<u8> = (0..8).map(|column| facing(diagram.viewpoint, column)).collect();
    let mut table = GridText { canvas: Canvas::default(), diagram, style, files, row: 0 };
    table.rule(["+-+", "┌─┐"]);
    for row in (0..8).rev() {
        table.rank(facing(diagram.viewpoint, row), ["|", "│"]);
    }
    table.rule(["+-+", "└─┘"]);
    table.finish()
}

/// The Vortex is the top row, and the viewer's files come first. The sides are left open, as each
/// row goes on at the other end.
pub(super) fn unrolled_board(diagram: &Diagram, style: TextStyle) -> String {
    let (count, first) = (diagram.subject.variant().files(), first_file(diagram.viewpoint));
    let files: Vec<u8> = (0..count).map(|column| (first + column) % count).collect();
    let mut table = GridText { canvas: Canvas::default(), diagram, style, files, row: 0 };
    table.vortex();
    for ring in (0..5).rev() {
        if ring == 0 {
            table.rule([" = ", " ═ "]);
        }
        table.rank(ring, [":", "┊"]);
    }
    table.finish()
}

struct GridText<'a> {
    canvas: Canvas,
    diagram: &'a Diagram<'a>,
    style: TextStyle,
    files: Vec<u8>,
    row: usize,
}

impl GridText<'_> {
    fn width(&self) -> usize {
        3 * self.files.len()
    }

    fn choose<'t>(&self, ascii_or_unicode: [&'t str; 2]) -> &'t str {
        ascii_or_unicode[usize::from(self.style.unicode)]
    }

    /// A line made of a left end, a filling and a right end. A painted board needs none.
    fn rule(&mut self, parts: [&str; 2]) {
        if !self.style.color {
            let parts: Vec<char> = self.choose(parts).chars().collect();
            let line =
                format!("{}{}{}", parts[0], parts[1].to_string().repeat(self.width()), parts[2]);
            self.canvas.write(MARGIN - 1, self.row, &line);
            self.row += 1;
        }
    }

    fn space(&mut self, column: usize, square: Square) {
        for (column, cell) in (column..).zip(signs::cells(self.diagram, square, self.style)) {
            *self.canvas.at(column, self.row) = cell;
        }
    }

    fn rank(&mut self, rank: u8, side: [&str; 2]) {
        let side = if self.style.color { " " } else { self.choose(side) };
        self.canvas.write(0, self.row, &format!("{} {side}", rank + 1));
        let squares: Vec<_> =
            self.files.iter().filter_map(|&file| Square::new(file, rank)).collect();
        for (index, square) in squares.into_iter().enumerate() {
            self.space(MARGIN + 3 * index, square);
        }
        self.canvas.write(MARGIN + self.width(), self.row, side);
        self.row += 1;
    }

    fn vortex(&mut self) {
        let paper = self.style.color.then(|| signs::paper(self.diagram, Square::VORTEX));
        let glyph = if self.style.color {
            ' '
        } else if self.style.unicode {
            '─'
        } else {
            '-'
        };
        for column in MARGIN..MARGIN + self.width() {
            *self.canvas.at(column, self.row) = Cell { glyph, ink: None, paper };
        }
        self.space(MARGIN + self.width() / 2 - 2, Square::VORTEX);
        self.row += 1;
    }

    fn finish(mut self) -> String {
        let letters = self.files.iter().filter_map(|&file| Square::file_letter(file));
        let letters: String = letters.flat_map(|letter| [' ', letter, ' ']).collect();
        self.canvas.write(MARGIN, self.row, &letters);
        self.canvas.finish() + &signs::key(self.diagram, self.style, signs::token)
    }
}
