//! For each house rule, a position in which it makes the difference.

use vorchess_core::{HouseRule, Position, Ruleset, Square, Variant};
use vorchess_diagram::Diagram;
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
        fen: "1/16/16/16/16/K1B9k3 w",
        disputed: ["c1", "f1"],
        obstacle: None,
        caption: "The bishop may slide along the Castle.",
    },
    Example {
        rule: HouseRule::PawnsNeverBar,
        variant: Variant::VorChess,
        fen: "1/3K7p4/16/16/16/12k3 w",
        disputed: ["d5", "@"],
        obstacle: Some("l5"),
        caption: "The king may enter, although a pawn stands on ring 5.",
    },
    Example {
        rule: HouseRule::SafeEntry,
        variant: Variant::VorChess,
        fen: "1/3K12/16/16/9r6/12k3 w",
        disputed: ["d5", "@"],
        obstacle: Some("j2"),
        caption: "The king may not enter while the rook aims at the Vortex.",
    },
    Example {
        rule: HouseRule::DeadPiecesBar,
        variant: Variant::VorChess3,
        fen: "1/3K15~R4/24/24/24/12k11 Wb",
        disputed: ["d5", "@"],
        obstacle: Some("t5"),
        caption: "The king may not enter while Red's dead rook stands on ring 5.",
    },
    Example {
        rule: HouseRule::ScheduledPortals,
        variant: Variant::Vortex,
        fen: "rnbqkbnr/pppppppp/8/7v/V3P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 -",
        disputed: ["h5", "e5"],
        obstacle: Some("h5"),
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

/// The example of `rule` as SVG: an arrow for a move that it allows, or marks on what it stops.
pub(crate) fn example_picture(rule: HouseRule) -> Option<String> {
    let example = of(rule)?;
    let (position, (from, to)) = (example.position()?, example.disputed()?);
    let obstacle: Option<Square> = example.obstacle.and_then(|name| name.parse().ok());
    let diagram = Diagram::new(&position).marks(obstacle);
    let is_allowed = position.reach(from).iter().any(|mv| mv.to == to && position.is_legal(*mv));
    Some(match obstacle {
        _ if is_allowed => diagram.arrow(from, to).svg(),
        Some(guard) if to == Square::VORTEX => diagram.arrow(guard, to).svg(),
        _ => diagram.svg(),
    })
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
