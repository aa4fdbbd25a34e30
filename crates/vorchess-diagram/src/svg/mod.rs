//! Pictures as SVG. They use no `style`, script or text, so they suit any content security policy
//! and need no fonts.

mod arrow;
mod art;
mod board;
mod lettering;

pub use art::sprite;
pub(crate) use board::backdrop;

use crate::geometry::tenths;
use crate::{Diagram, Geometry, Point, Space};

pub(crate) fn document(content: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-500 -500 1000 1000\">\n{content}</svg>\n"
    )
}

pub(crate) fn coords(point: Point) -> String {
    format!("{} {}", tenths(point.x), tenths(point.y))
}

pub(crate) fn draw(diagram: &Diagram) -> String {
    let variant = diagram.position.variant();
    let board = Geometry::new(variant, diagram.viewpoint);
    let mut used = Vec::new();
    let (mut below, mut men, mut above) = (String::new(), String::new(), String::new());
    for space in &board.spaces {
        let occupant = diagram.occupant(space.square);
        if diagram.is_last_move(space.square) {
            let paint = if space.square.is_vortex() {
                "fill=\"none\" stroke=\"#f5d442\" stroke-width=\"8\""
            } else {
                "fill=\"#f5d442\" fill-opacity=\".6\""
            };
            below += &format!("<path d=\"{}\" {paint}/>\n", space.outline);
        }
        if diagram.is_checked_king(space.square) {
            below += &place("check", space);
        }
        if let Some(occupant) = occupant {
            men += &place(&art::id(occupant), space);
            used.push(occupant);
        }
        if diagram.marks.contains(&space.square) {
            let is_ringed = occupant.is_some() || space.square.is_vortex();
            above += &place(if is_ringed { "ring" } else { "dot" }, space);
        }
    }
    let (shafts, heads): (String, String) =
        diagram.arrows.iter().filter_map(|arrow| arrow::draw(arrow, &board)).collect();
    let title = format!("<title>{}: {}</title>\n", variant.name(), state(diagram));
    let definitions = art::definitions(used.into_iter());
    document(&[title, definitions, backdrop(&board), below, shafts, men, above, heads].concat())
}

fn state(diagram: &Diagram) -> String {
    let position = diagram.position;
    position.outcome().map_or_else(|| format!("{} to move", position.turn()), |end| end.to_string())
}

/// A drawing of the sprite, which is 100 units across and centred on the origin, on a space.
fn place(id: &str, space: &Space) -> String {
    let (at, scale) = (coords(space.center), space.piece_size / 100.0);
    format!("<use href=\"#{id}\" transform=\"translate({at}) scale({scale})\"/>\n")
}
