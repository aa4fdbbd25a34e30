//! The board.

mod image;
mod layout;
mod painted;
mod palette;
mod plain;
mod signs;
mod sprites;

use ratatui::buffer::Buffer;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use vorchess_core::{Piece, Player, Role};

use crate::look::{Colors, Look};
use crate::state::Scene;
use crate::store::Pieces;
pub(crate) use image::{Images, Placed};
pub(crate) use layout::{Layout, Plan};
use signs::{Occupant, uses_figurines};

pub(super) fn draw(buffer: &mut Buffer, layout: &Layout, scene: &Scene, look: Look, set: Pieces) {
    if look.colors == Colors::None {
        plain::draw(buffer, layout, scene, look, set);
    } else {
        painted::draw(buffer, layout, scene, look, set);
    }
    for (cell, text) in &layout.labels {
        buffer.set_string(cell.x, cell.y, text, Style::reset());
    }
}

/// An army's king as the board shows it, three columns wide.
pub(super) fn emblem(player: Player, look: Look, set: Pieces) -> Span<'static> {
    let king = Occupant::Living(Piece::new(player, Role::King));
    let flanks = if look.colors == Colors::None { king.brackets() } else { king.flanks() };
    let [left, right] = flanks.map(|flank| flank.unwrap_or(' '));
    let (ink, paper) = painted::counter(king);
    let text = format!("{left}{}{right}", king.glyph(uses_figurines(look, set)));
    text.fg(ink.color(look.colors)).bg(paper.color(look.colors))
}

/// A man as one character, for a line of text.
pub(super) fn glyph(piece: Piece, look: Look, set: Pieces) -> String {
    Occupant::Living(piece).glyph(uses_figurines(look, set))
}
