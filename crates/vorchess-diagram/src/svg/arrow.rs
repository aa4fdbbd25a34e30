use std::f64::consts::{PI, TAU};

use super::coords;
use crate::diagram::Arrow;
use crate::{Brush, Geometry, Point};

const COLOR: &str = "#e8590c";

/// The shaft, which follows the route and breaks off between the portals, and the head. They are
/// apart so that the shaft can pass under the pieces and hide none.
pub(super) fn draw(arrow: &Arrow, board: &Geometry) -> Option<(String, String)> {
    let centers: Vec<Point> =
        arrow.squares.iter().filter_map(|&square| Some(board.space(square)?.center)).collect();
    let (before, after) = centers.split_at(arrow.transit.map_or(0, |portal| portal + 1));
    let curves = board.round && centers.len() > 2;
    let mut last_leg = if curves { follow_rings(after) } else { after.to_vec() };
    let width = if board.round { 13.0 } else { 18.0 };
    let tip = last_leg.pop()?;

    // The shaft stops where the head begins.
    let distance = |point: &Point| (tip.x - point.x).hypot(tip.y - point.y);
    let length = 2.3 * width;
    while last_leg.len() > 1 && last_leg.last().is_some_and(|point| distance(point) < length) {
        last_leg.pop();
    }
    let from = *last_leg.last()?;
    let (dx, dy) = ((tip.x - from.x) / distance(&from), (tip.y - from.y) / distance(&from));
    let base = |side: f64| Point {
        x: tip.x - dx * length - dy * side,
        y: tip.y - dy * length + dx * side,
    };
    last_leg.push(base(0.0));

    let color = arrow.brush.map_or(COLOR, Brush::color);
    // A dark head would be lost on the Vortex and on Black's men.
    let edge =
        arrow.brush.map_or("", |_| " stroke=\"#fff\" stroke-opacity=\".7\" stroke-width=\"2\"");
    let shaft = line(before) + &line(&last_leg);
    let head = line(&[tip, base(1.4 * width), base(-1.4 * width)]);
    let shaft = format!(
        "<path d=\"{shaft}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
    );
    Some((shaft, format!("<path d=\"{head}Z\" fill=\"{color}\"{edge}/>\n")))
}

fn line(points: &[Point]) -> String {
    let command = |index| if index == 0 { 'M' } else { 'L' };
    points
        .iter()
        .enumerate()
        .map(|(index, &at)| format!("{}{}", command(index), coords(at)))
        .collect()
}

/// Adds points between the spaces' centres, so that a ring is an arc and a diagonal a spiral.
fn follow_rings(centers: &[Point]) -> Vec<Point> {
    const STEPS: u8 = 6;
    let between = centers.windows(2).flat_map(|pair| {
        let (from, to) = (pair[0], pair[1]);
        let is_vortex = to.radius() == 0.0;
        let turn =
            if is_vortex { 0.0 } else { (to.angle() - from.angle() + PI).rem_euclid(TAU) - PI };
        (0..STEPS).map(move |step| {
            let part = f64::from(step) / f64::from(STEPS);
            let radius = from.radius() + part * (to.radius() - from.radius());
            Point::polar(radius, from.angle() + part * turn)
        })
    });
    between.chain(centers.last().copied()).collect()
}
