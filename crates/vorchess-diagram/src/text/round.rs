//! A round board drawn round.
//!
//! With colour the spaces are painted. Without it nothing would show where one space ends and the
//! next begins, so every empty space is written as its name.

use std::f64::consts::TAU;

use vorchess_core::{Square, Variant};

use super::canvas::{Canvas, Cell};
use super::signs;
use crate::geometry::Dial;
use crate::{Diagram, TextStyle};

/// Sizes in rows of text.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    vortex_radius: f64,
    ring_width: f64,
    columns_per_row: f64,
}

impl Scale {
    /// The scales at which no two spaces overlap, largest first.
    pub(super) fn choices(variant: Variant) -> &'static [Scale] {
        if variant == Variant::VorChess3 {
            &[Scale { vortex_radius: 5.0, ring_width: 2.0, columns_per_row: 2.2 }]
        } else {
            &[
                Scale { vortex_radius: 3.0, ring_width: 2.0, columns_per_row: 2.2 },
                Scale { vortex_radius: 2.5, ring_width: 1.5, columns_per_row: 2.5 },
            ]
        }
    }
}

pub(super) fn draw(diagram: &Diagram, style: TextStyle, scale: Scale) -> String {
    let variant = diagram.subject.variant();
    let disc = Disc::new(Dial::new(variant, diagram.viewpoint), scale);
    let mut canvas = Canvas::default();
    let key = if style.color {
        paint(&mut canvas, &disc, diagram, style);
        signs::key(diagram, style, signs::token)
    } else {
        write_names(&mut canvas, &disc, diagram, style);
        signs::key(diagram, style, signs::bracketed)
    };
    for file in 0..variant.files() {
        let (column, row) = disc.cell(disc.label_radius(), disc.dial.middle(file));
        let letter = Square::file_letter(file).unwrap_or(' ');
        if style.color {
            *canvas.at(column, row) = Cell::plain(letter);
        } else {
            canvas.write(column - 1, row, &format!(" {letter} "));
        }
    }
    canvas.finish() + &key
}

/// Converts between spaces and characters.
struct Disc {
    dial: Dial,
    scale: Scale,
    rim: f64,
    /// The centre lies in the middle of this column.
    column: f64,
    /// The centre lies on the upper edge of this row.
    row: f64,
}

impl Disc {
    fn new(dial: Dial, scale: Scale) -> Disc {
        let rim = scale.vortex_radius + 5.0 * scale.ring_width;
        let column = ((rim + 1.0) * scale.columns_per_row).ceil() + 1.0;
        Disc { dial, scale, rim, column, row: (rim + 1.0).ceil() }
    }

    fn label_radius(&self) -> f64 {
        self.rim + 0.95
    }

    fn cell(&self, radius: f64, angle: f64) -> (usize, usize) {
        let right = (radius * angle.sin() * self.scale.columns_per_row).round();
        // The nudge puts both ends of the horizontal axis on one row.
        ((self.column + right) as usize, (self.row + radius * angle.cos() + 1e-6) as usize)
    }

    fn middle(&self, square: Square) -> (usize, usize) {
        square.coords().map_or(self.cell(0.0, 0.0), |(file, ring)| {
            let radius = self.rim - (f64::from(ring) + 0.5) * self.scale.ring_width;
            self.cell(radius, self.dial.middle(file))
        })
    }

    fn square_at(&self, column: usize, row: f64) -> Option<Square> {
        // The nudge keeps the central column out of the line between two files.
        let right = (column as f64 - self.column + 0.01) / self.scale.columns_per_row;
        let down = row - self.row;
        match (self.rim - right.hypot(down)) / self.scale.ring_width {
            ..0.0 => None,
            5.0.. => Some(Square::VORTEX),
            ring => Square::new(self.dial.file_at(right.atan2(down)), ring as u8),
        }
    }
}

fn paint(canvas: &mut Canvas, disc: &Disc, diagram: &Diagram, style: TextStyle) {
    let paper = |column, row| disc.square_at(column, row).map(|at| signs::paper(diagram, at));
    for row in 0..2 * disc.row as usize {
        // Half blocks double the vertical resolution.
        let halves = if style.unicode { [0.25, 0.75] } else { [0.5, 0.5] };
        for column in 0..=2 * disc.column as usize {
            *canvas.at(column, row) = match halves.map(|half| paper(column, row as f64 + half)) {
                [upper, lower] if upper == lower => Cell { glyph: ' ', ink: None, paper: upper },
                [None, lower] => Cell { glyph: '▄', ink: lower, paper: None },
                [upper, lower] => Cell { glyph: '▀', ink: upper, paper: lower },
            };
        }
    }
    for square in diagram.subject.variant().squares() {
        let (column, row) = disc.middle(square);
        let mut cells = signs::cells(diagram, square, style);
        if let Some((file, ring)) = square.coords()
            && file % 4 == 0
            && cells[1].glyph == ' '
        {
            cells[1] = Cell { glyph: char::from(b'1' + ring), ink: Some(signs::FAINT), ..cells[1] };
        }
        for (column, cell) in (column - 1..).zip(cells).filter(|(_, cell)| cell.glyph != ' ') {
            *canvas.at(column, row) = cell;
        }
    }
}

fn write_names(canvas: &mut Canvas, disc: &Disc, diagram: &Diagram, style: TextStyle) {
    const RIM_DOTS: u8 = 48;
    for dot in 0..RIM_DOTS {
        let files = diagram.subject.variant().files();
        let angle = disc.dial.middle(0) + f64::from(dot) * TAU / f64::from(RIM_DOTS);
        let (column, row) = disc.cell(disc.label_radius(), angle);
        if dot % (RIM_DOTS / files) != 0 {
            *canvas.at(column, row) = Cell::plain(if style.unicode { '·' } else { '.' });
        }
    }
    let squares = || diagram.subject.variant().squares();
    for square in squares() {
        let (column, row) = disc.middle(square);
        let text = match diagram.subject.occupant(square) {
            Some(occupant) => String::from_iter(signs::bracketed(occupant, style)),
            None => format!("{square:>2}"),
        };
        canvas.write(column - 1, row, &text);
    }
    for square in squares() {
        let Some(sign) = signs::sign(diagram, square, style) else { continue };
        let (column, row) = disc.middle(square);
        // Where spaces touch, the sign takes the place of the closing bracket.
        let has_room = diagram.subject.occupant(square).is_some()
            && *canvas.at(column + 2, row) == Cell::BLANK;
        *canvas.at(column + 1 + usize::from(has_room), row) = Cell::plain(sign);
    }
}
