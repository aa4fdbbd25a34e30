//! Pictures as SVG. They use no `style` or script, so they suit any content security policy. Only
//! a caption is text, and needs a font.

mod arrow;
mod art;
mod board;
mod caption;
mod lettering;

pub use art::sprite;
pub(crate) use board::backdrop;

use crate::geometry::tenths;
use crate::{Brush, Diagram, Geometry, Point, Space};

pub(crate) fn document(content: &str) -> String {
    document_with_foot(content, 0)
}

/// `foot` is the room under the board.
fn document_with_foot(content: &str, foot: usize) -> String {
    let view = format!("-500 -500 1000 {}", 1000 + foot);
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{view}\">\n{content}</svg>\n")
}

pub(crate) fn coords(point: Point) -> String {
    format!("{} {}", tenths(point.x), tenths(point.y))
}

pub(crate) fn draw(diagram: &Diagram) -> String {
    let variant = diagram.subject.variant();
    let board = Geometry::new(variant, diagram.viewpoint);
    let mut used = Vec::new();
    let (mut below, mut men, mut above) = (String::new(), String::new(), String::new());
    for space in &board.spaces {
        let occupant = diagram.subject.occupant(space.square);
        if diagram.is_last_move(space.square) {
            let paint = if space.square.is_vortex() {
                "fill=\"none\" stroke=\"#f5d442\" stroke-width=\"8\""
            } else {
                "fill=\"#f5d442\" fill-opacity=\".6\""
            };
            below += &format!("<path d=\"{}\" {paint}/>\n", space.outline);
        }
        if diagram.subject.is_checked_king(space.square) {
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
        for &(_, brush) in diagram.circles.iter().filter(|it| it.0 == space.square) {
            above += &circle(space, brush);
        }
    }
    let (shafts, heads): (String, String) =
        diagram.arrows.iter().filter_map(|arrow| arrow::draw(arrow, &board)).collect();
    let title = format!("<title>{}</title>\n", diagram.subject.title());
    let definitions = art::definitions(used.into_iter());
    let (caption, foot) = caption::draw(&diagram.caption);
    let layers = [title, definitions, backdrop(&board), below, shafts, men, above, heads, caption];
    document_with_foot(&layers.concat(), foot)
}

/// Its white edge shows it on the Vortex and on Black's men.
fn circle(space: &Space, brush: Brush) -> String {
    let (at, scale) = (coords(space.center), space.piece_size / 100.0);
    format!(
        "<g transform=\"translate({at}) scale({scale})\" fill=\"none\">\
         <circle r=\"45\" stroke=\"#fff\" stroke-opacity=\".7\" stroke-width=\"13\"/>\
         <circle r=\"45\" stroke=\"{}\" stroke-width=\"8\"/></g>\n",
        brush.color()
    )
}

/// A drawing of the sprite, which is 100 units across and centred on the origin, on a space.
fn place(id: &str, space: &Space) -> String {
    let (at, scale) = (coords(space.center), space.piece_size / 100.0);
    format!("<use href=\"#{id}\" transform=\"translate({at}) scale({scale})\"/>\n")
}
