//! A grid of coloured characters.

/// U+265F is also an emoji; this selector asks for the plain glyph.
const TEXT_PRESENTATION: char = '\u{fe0e}';

/// One character. Colours are those of a 256-colour terminal, and `None` is the terminal's own.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub(super) glyph: char,
    pub(super) ink: Option<u8>,
    pub(super) paper: Option<u8>,
}

impl Cell {
    pub(super) const BLANK: Cell = Cell::plain(' ');

    pub(super) const fn plain(glyph: char) -> Cell {
        Cell { glyph, ink: None, paper: None }
    }
}

/// Grows to hold whatever is put on it.
#[derive(Default)]
pub(super) struct Canvas(Vec<Vec<Cell>>);

impl Canvas {
    pub(super) fn at(&mut self, column: usize, row: usize) -> &mut Cell {
        if self.0.len() <= row {
            self.0.resize(row + 1, Vec::new());
        }
        let cells = &mut self.0[row];
        if cells.len() <= column {
            cells.resize(column + 1, Cell::BLANK);
        }
        &mut cells[column]
    }

    pub(super) fn write(&mut self, column: usize, row: usize, text: &str) {
        for (column, glyph) in (column..).zip(text.chars()) {
            *self.at(column, row) = Cell::plain(glyph);
        }
    }

    /// The lines, without trailing spaces or leading blank lines. No colour outlasts its line.
    pub(super) fn finish(&self) -> String {
        let mut text = String::new();
        for row in &self.0 {
            let used = row.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
            let mut pen = (None, None);
            for cell in row[..used].iter().chain([&Cell::plain('\n')]) {
                if pen != (cell.ink, cell.paper) {
                    pen = (cell.ink, cell.paper);
                    let code = |layer, color: Option<u8>| {
                        color.map(|color| format!(";{layer};5;{color}")).unwrap_or_default()
                    };
                    text += &format!("\x1b[0{}{}m", code(38, cell.ink), code(48, cell.paper));
                }
                text.push(cell.glyph);
                if cell.glyph == '♟' {
                    text.push(TEXT_PRESENTATION);
                }
            }
        }
        text.trim_start_matches('\n').to_owned()
    }
}
