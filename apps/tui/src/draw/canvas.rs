//! Putting text on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::flow::{Flow, width_of};
use crate::state::Click;

/// The parts of the screen beside or below the board.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    /// The players at its top, and messages and keys at its bottom.
    pub(super) main: Rect,
    /// The list has a place of its own, or else it goes between those.
    pub(super) list: Option<Rect>,
}

/// What a screen is drawn with.
pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) buttons: &'a mut Vec<(Rect, Click)>,
}

impl Canvas<'_> {
    /// Draws from line `first` on.
    pub(super) fn scrolled(&mut self, area: Rect, flow: &Flow, first: usize) {
        for (line, row) in flow.lines.iter().skip(first).zip(area.rows()) {
            for word in line {
                let place = Rect::new(row.x + word.column, row.y, width_of(&word.span), 1);
                let place = place.intersection(row);
                let (text, style) = (&word.span.content, Style::reset().patch(word.span.style));
                if !place.is_empty() {
                    self.buffer.set_stringn(place.x, place.y, text, place.width.into(), style);
                    self.buttons.extend(word.click.map(|click| (place, click)));
                }
            }
        }
    }

    /// Draws so that line `focus` is in view.
    pub(super) fn around(&mut self, area: Rect, flow: &Flow, focus: usize) {
        let height = usize::from(area.height);
        let first = focus.saturating_sub(height / 2).min(flow.lines.len().saturating_sub(height));
        self.scrolled(area, flow, first);
    }

    /// Gives the space that is left below.
    pub(super) fn at_top(&mut self, area: Rect, flow: &Flow) -> Rect {
        let used = flow.height().min(area.height);
        self.scrolled(area, flow, 0);
        Rect { y: area.y + used, height: area.height - used, ..area }
    }

    /// Gives the space that is left above.
    pub(super) fn at_bottom(&mut self, area: Rect, flow: &Flow) -> Rect {
        let used = flow.height().min(area.height);
        let place = Rect { y: area.bottom() - used, height: used, ..area };
        self.around(place, flow, flow.lines.len());
        Rect { height: area.height - used, ..area }
    }
}
