//! The board without colour. On a round board every empty space shows its name, as nothing else
//! would tell where one space ends and the next begins.

use ratatui::buffer::Buffer;
use ratatui::style::{Modifier, Style};
use vorchess_core::Square;

use super::layout::Layout;
use super::signs::{self, Occupant, uses_figurines};
use crate::look::Look;
use crate::state::Scene;
use crate::store::Pieces;

pub(super) fn draw(buffer: &mut Buffer, layout: &Layout, scene: &Scene, look: Look, set: Pieces) {
    let variant = scene.setup.variant;
    let is_roomy = layout.room >= 3;
    for cell in layout.plan.area.positions() {
        let shade = match layout.square_at(cell) {
            Some(square) if square.is_vortex() && is_roomy => ["%", "▒"],
            Some(square) if square.is_vortex() => [".", "·"],
            Some(square) if variant.is_castle(square) && is_roomy && square.is_dark() => ["#", "▒"],
            Some(square) if variant.is_castle(square) => [":", "░"],
            Some(square) if square.is_dark() && is_roomy && variant.is_round() => [".", "·"],
            Some(square) if square.is_dark() && is_roomy => [":", "░"],
            _ => continue,
        };
        buffer[cell].set_symbol(shade[usize::from(look.unicode)]).set_style(Modifier::DIM);
    }
    for (&square, spot) in &layout.spots {
        let text = token(layout, scene, square, uses_figurines(look, set));
        let style = Style::reset().add_modifier(emphasis(scene, square));
        // The shading alone shows an empty space of a large flat board.
        if is_roomy && text == " · " && scene.cursor != Some(square) {
            continue;
        }
        let width = if layout.narrow { 2 } else { 3 };
        buffer.set_stringn(spot.cell.x - 1, spot.cell.y, text, width, style);
    }
}

fn token(layout: &Layout, scene: &Scene, square: Square, figurines: bool) -> String {
    let on_route = scene.route.contains(&square).then_some('-');
    let in_danger = scene.danger.contains(&square).then_some('^');
    let moved = scene.last_move.contains(&square).then_some('\'');
    let mark = signs::mark(scene, square).or(on_route).or(in_danger).or(moved);
    let (left, glyph, right) = match Occupant::at(&scene.setup, square) {
        Some(occupant) => {
            let [left, right] = if layout.narrow { occupant.flanks() } else { occupant.brackets() };
            (left, occupant.glyph(figurines), right)
        }
        None if square.is_vortex() => (None, "@".to_owned(), None),
        None if layout.plan.round => return format!("{square}{}", mark.unwrap_or(' ')),
        None => return format!(" {} ", mark.unwrap_or('·')),
    };
    let left = if layout.narrow { left.or(mark) } else { left };
    format!("{}{glyph}{}", left.unwrap_or(' '), mark.or(right).unwrap_or(' '))
}

fn emphasis(scene: &Scene, square: Square) -> Modifier {
    let is_alive = !matches!(Occupant::at(&scene.setup, square), None | Some(Occupant::Dead(_)));
    if scene.cursor == Some(square) {
        Modifier::REVERSED | Modifier::BOLD
    } else if scene.selected == Some(square) || scene.route.contains(&square) {
        Modifier::REVERSED | Modifier::UNDERLINED
    } else if scene.targets.contains(&square) {
        Modifier::BOLD | Modifier::UNDERLINED
    } else if is_alive || square.is_vortex() {
        Modifier::BOLD
    } else {
        Modifier::DIM
    }
}
