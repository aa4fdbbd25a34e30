//! For each house rule, a position in which it makes the difference.

use vorchess_core::{HouseRule, Player, Position, Ruleset, Square, Variant};
use vorchess_diagram::{Diagram, Geometry, Point};
use vorchess_notation::fen;

pub(super) struct Example {
    rule: HouseRule,
    variant: Variant,
    fen: &'static str,
    /// The move that only one of the two readings allows.
    disputed: [&'static str; 2],
    /// Whatever forbids it under one of them.
    obstacle: Option<&'static str>,
    pub(super) caption: &'static str,
}

const EXAMPLES: [Example; 5] = [
    Example {
        rule: HouseRule::FreeCastle,
        variant: Variant::VorChess,
        fen: "1/16/16/16/16/K2B8k3 w",
        disputed: ["d1", "f1"],
        obstacle: None,
        caption: "The bishop may slide along the Castle.",
    },
    Example {
        rule: HouseRule::PawnsNeverBar,
        variant: Variant::VorChess,
        fen: "1/2K2p10/16/16/16/12k3 w",
        disputed: ["c5", "@"],
        obstacle: Some("f5"),
        caption: "The king may enter, although a pawn stands on ring 5.",
    },
    Example {
        rule: HouseRule::SafeEntry,
        variant: Variant::VorChess,
        fen: "1/2K13/4r11/16/16/12k3 w",
        disputed: ["c5", "@"],
        obstacle: Some("e4"),
        caption: "The king may not enter while the rook aims at the Vortex.",
    },
    Example {
        rule: HouseRule::DeadPiecesBar,
        variant: Variant::VorChess3,
        fen: "1/2K2~R18/24/24/24/12k11 Wb",
        disputed: ["c5", "@"],
        obstacle: Some("f5"),
        caption: "The king may not enter while Red's dead rook stands on ring 5.",
    },
    Example {
        rule: HouseRule::ScheduledPortals,
        variant: Variant::Vortex,
        fen: "rnbqkbnr/pppppppp/8/7v/V3P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 -",
        disputed: ["h5", "f5"],
        obstacle: None,
        caption: "Black's portal may not move on move 1: it waits for move 2.",
    },
];

pub(super) fn of(rule: HouseRule) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.rule == rule)
}

impl Example {
    fn position(&self) -> Option<Position> {
        fen::parse_under(Ruleset::new(self.variant, self.rule.into()).ok()?, self.fen).ok()
    }

    fn disputed(&self) -> Option<(Square, Square)> {
        self.disputed[0].parse().ok().zip(self.disputed[1].parse().ok())
    }
}

/// The example of a house rule, for a frontend that draws boards itself.
#[derive(Clone, Debug)]
pub struct HouseExample {
    /// A position under the rule.
    pub position: Position,
    /// Both ends of the move that only one of the two readings allows.
    pub disputed: (Square, Square),
    /// What there is to see.
    pub caption: &'static str,
}

/// The example of `rule`.
pub fn house_example(rule: HouseRule) -> Option<HouseExample> {
    let example = of(rule)?;
    let (position, disputed) = (example.position()?, example.disputed()?);
    Some(HouseExample { position, disputed, caption: example.caption })
}

/// The example of `rule` as SVG, close enough to be read as a thumbnail: the disputed move as an
/// arrow, a ring round its obstacle, and a sign for whether the rule allows it.
pub(crate) fn example_picture(rule: HouseRule) -> Option<String> {
    let example = of(rule)?;
    let (position, (from, to)) = (example.position()?, example.disputed()?);
    let obstacle: Option<Square> = example.obstacle.and_then(|name| name.parse().ok());
    let board = Diagram::new(&position).marks(obstacle).arrow(from, to).svg();
    let geometry = Geometry::new(example.variant, Player::White);
    let spaces = [from, to].into_iter().chain(obstacle).filter_map(|it| geometry.space(it));
    let (corner, side) = square_around(&spaces.map(|space| space.center).collect::<Vec<_>>());
    let is_allowed = position.moves_to(to).iter().any(|mv| mv.from == from);
    let (color, sign) = if is_allowed { TICK } else { CROSS };
    Some(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 100 100\">\n\
         <svg viewBox=\"{:.0} {:.0} {side:.0} {side:.0}\">\n{}</svg>\n\
         <g stroke=\"#fff\" stroke-width=\"3\" stroke-linecap=\"round\">\
         <circle cx=\"16\" cy=\"16\" r=\"13\" fill=\"{color}\"/>\
         <path d=\"{sign}\" fill=\"none\"/></g>\n</svg>\n",
        corner.0,
        corner.1,
        board.replacen("<svg ", "<svg x=\"-500\" y=\"-500\" width=\"1000\" height=\"1000\" ", 1),
    ))
}

/// The colour and the strokes of a sign in the picture's corner.
const TICK: (&str, &str) = ("#12803f", "M10 16.5l4 4.5l8 -9.5");
const CROSS: (&str, &str) = ("#b3261e", "M11 11l10 10M21 11l-10 10");

/// The top left corner and the side of a square of the board's picture that holds `points`.
fn square_around(points: &[Point]) -> ((f64, f64), f64) {
    const MARGIN: f64 = 65.0;
    let extent = |along: fn(&Point) -> f64| {
        let ends = (f64::INFINITY, f64::NEG_INFINITY);
        points.iter().map(along).fold(ends, |(low, high), it| (low.min(it), high.max(it)))
    };
    let (across, down) = (extent(|point| point.x), extent(|point| point.y));
    let side = (across.1 - across.0).max(down.1 - down.0) + 2.0 * MARGIN;
    let start = |(low, high): (f64, f64)| ((low + high - side) / 2.0).clamp(-500.0, 500.0 - side);
    ((start(across), start(down)), side)
}

#[test]
fn each_example_has_a_move_that_only_one_reading_allows() {
    for &rule in HouseRule::ALL {
        let example = of(rule).unwrap();
        let (from, to) = example.disputed().unwrap();
        let allows = |position: Position| position.moves_to(to).iter().any(|mv| mv.from == from);
        let standard = fen::parse(example.variant, example.fen).unwrap();
        let is_allowed = allows(example.position().unwrap());
        assert_ne!(allows(standard), is_allowed, "{rule}");
        assert_eq!(example.caption.contains("may not"), !is_allowed, "{rule}");
    }
}
