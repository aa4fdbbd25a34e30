//! The empty boards.

use std::f64::consts::TAU;

use super::{coords, lettering};
use crate::geometry::{ring_edges, sector};
use crate::{Geometry, Point, Space};

const LIGHT: &str = "#eef0e5";
const DARK: &str = "#83a8a6";
const LIGHT_STONE: &str = "#e9dabd";
const DARK_STONE: &str = "#c3a67c";
const WALL: &str = "#6b5f53";
const MERLON: &str = "#d6c7ac";
const INK: &str = "#33291f";
const LETTERS: &str = "#f7f0e1";

pub(crate) fn backdrop(board: &Geometry) -> String {
    if board.round { round(board) } else { square(board) }
}

fn fill(board: &Geometry, color: &str, wanted: impl Fn(&Space) -> bool) -> String {
    let outlines: String = board.spaces.iter().filter(|s| wanted(s)).map(|s| &*s.outline).collect();
    format!("<path fill=\"{color}\" d=\"{outlines}\"/>\n")
}

fn square(board: &Geometry) -> String {
    [
        "<rect x=\"-500\" y=\"-500\" width=\"1000\" height=\"1000\" rx=\"16\" fill=\"#34494c\"/>\n",
        &format!("<path fill=\"{LIGHT}\" d=\"M-464-464H464V464H-464Z\"/>\n"),
        &fill(board, DARK, |space| space.square.is_dark()),
        &lettering::write(board.labels.iter(), LIGHT, 1.15),
    ]
    .concat()
}

fn round(board: &Geometry) -> String {
    let [rim, wall, .., vortex] = ring_edges(board.variant);
    let in_castle = |space: &Space| board.variant.is_castle(space.square);
    let digits = || board.labels.iter().filter(|label| label.text.is_ascii_digit());
    let studs: String = digits()
        .map(|label| {
            format!("<circle cx=\"{}\" cy=\"{}\" r=\"12\"/>", label.center.x, label.center.y)
        })
        .collect();
    [
        battlements(board, rim),
        format!("<circle r=\"{rim}\" fill=\"{LIGHT_STONE}\"/>\n"),
        fill(board, DARK_STONE, |space| space.square.is_dark() && in_castle(space)),
        masonry(board, wall, rim),
        format!("<circle r=\"{wall}\" fill=\"{LIGHT}\"/>\n"),
        fill(board, DARK, |space| space.square.is_dark() && !in_castle(space)),
        // The wall, and the shadow it casts on the field.
        format!(
            "<g fill=\"none\" stroke=\"{WALL}\"><circle r=\"{}\" stroke-width=\"12\" \
             stroke-opacity=\".16\"/><circle r=\"{wall}\" stroke-width=\"7\"/></g>\n",
            wall - 6.0
        ),
        format!("<use href=\"#vortex\" transform=\"scale({})\"/>\n", vortex / 50.0),
        lettering::write(board.labels.iter().filter(|l| l.text.is_ascii_alphabetic()), INK, 1.25),
        format!("<g fill=\"{WALL}\" fill-opacity=\".8\">{studs}</g>\n"),
        lettering::write(digits(), LETTERS, 0.95),
    ]
    .concat()
}

/// The outer wall, with a merlon to carry each file's letter and more between.
fn battlements(board: &Geometry, rim: f64) -> String {
    let per_file = if board.files == 16 { 3 } else { 2 };
    let count = board.files * per_file;
    let merlons: String = (0..count)
        .map(|index| {
            let pitch = TAU / f64::from(count);
            let middle = board.dial().middle(0) + f64::from(index) * pitch;
            sector(rim + 4.0, 498.0, middle - 0.34 * pitch, middle + 0.34 * pitch)
        })
        .collect();
    format!(
        "<circle r=\"491\" fill=\"{WALL}\"/>\n<path d=\"{merlons}\" fill=\"{MERLON}\" \
         stroke=\"{WALL}\" stroke-width=\"3\" stroke-linejoin=\"round\"/>\n"
    )
}

/// Three courses of stone, their joints staggered.
fn masonry(board: &Geometry, inner: f64, outer: f64) -> String {
    let edge = |course: u8| (inner + f64::from(course) * (outer - inner) / 3.0).round();
    let stones = if board.files == 16 { 3 } else { 2 };
    let mut joints = String::new();
    for course in 0..3 {
        for stone in 0..board.files * stones {
            let file = (f64::from(stone) + f64::from(course % 2) / 2.0) / f64::from(stones);
            let end = |course| coords(Point::polar(edge(course), board.dial().angle(file)));
            joints += &format!("M{}L{}", end(course), end(course + 1));
        }
    }
    format!(
        "<g fill=\"none\" stroke=\"{WALL}\" stroke-opacity=\".24\" stroke-width=\"1.6\">\
         <circle r=\"{}\"/><circle r=\"{}\"/><path d=\"{joints}\"/></g>\n",
        edge(1),
        edge(2)
    )
}
