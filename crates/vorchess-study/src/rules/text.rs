//! The sentences of each variant's summary.

use vorchess_core::HouseRule;
use vorchess_protocol::HouseRuleId;

use super::{Sentence, Topic};

pub(super) struct Summary {
    pub(super) motto: &'static str,
    pub(super) typing: &'static str,
    pub(super) topics: Vec<Topic>,
}

fn topic(title: &'static str, rules: &'static str, sentences: impl Into<Vec<Sentence>>) -> Topic {
    Topic { title, rules, sentences: sentences.into() }
}

fn published(text: &'static str) -> Sentence {
    Sentence { text, ruling: false, house: None }
}

fn ruling(text: &'static str) -> Sentence {
    Sentence { ruling: true, ..published(text) }
}

fn ruling_unless(text: &'static str, other_reading: HouseRule) -> Sentence {
    Sentence { house: Some(HouseRuleId(other_reading)), ..ruling(text) }
}

pub(super) fn vorchess() -> Summary {
    Summary {
        motto: "chess on a round board, with a race to the centre",
        typing: "e4, Nc3, axp3, K@, e@=Q; or from and to: e2e4, f5@.",
        topics: vec![
            topic(
                "Board",
                "V1-V3",
                [
                    published(
                        "Five rings surround one space, the Vortex, written @. Ring 1, the outermost, is the Castle.",
                    ),
                    ruling("There are 16 files, a to p."),
                ],
            ),
            topic(
                "Moving",
                "V4, V7",
                [
                    ruling(
                        "Pieces move as in chess, with rings as ranks, and wrap round the board.",
                    ),
                    published("Pawns head inward. There is no castling or en passant."),
                ],
            ),
            topic(
                "Castle",
                "V9-V11",
                [
                    published(
                        "A piece in the Castle cannot capture and cannot be captured, so a king there is never in check. Once out, a king never returns.",
                    ),
                    ruling_unless(
                        "Only rooks, queens and kings move along it.",
                        HouseRule::FreeCastle,
                    ),
                ],
            ),
            topic(
                "Vortex",
                "V5, V6, V8",
                [
                    ruling("It is one step inward from every space of ring 5."),
                    published(
                        "Any piece but a king that goes in is lost. When only kings and pawns are left, a pawn that goes in may come back promoted, in the Castle.",
                    ),
                ],
            ),
            topic(
                "Winning",
                "V12, V13",
                [
                    published(
                        "Give checkmate, or step your king from ring 5 into the Vortex. Any enemy piece on ring 5, or an enemy knight on ring 4, bars it.",
                    ),
                    ruling_unless("Pawns and kings bar it too.", HouseRule::PawnsNeverBar),
                    ruling_unless(
                        "A piece that only aims at it from farther out does not.",
                        HouseRule::SafeEntry,
                    ),
                ],
            ),
            topic(
                "Draws",
                "V14",
                [
                    published("Stalemate is a draw."),
                    ruling(
                        "So are agreement, a third repetition, and fifty moves with no capture, pawn move or piece entering. A lone king can still win.",
                    ),
                ],
            ),
            topic(
                "Points",
                "V15",
                [
                    published("2 for the Vortex, 1 for checkmate, 0 for a draw or a loss."),
                    ruling("A win by resignation or on time scores 2."),
                ],
            ),
        ],
    }
}

pub(super) fn vorchess3() -> Summary {
    Summary {
        motto: "VorChess for White, Black and Red",
        typing: "As in VorChess.",
        topics: vec![
            topic(
                "Basics",
                "V1-V15",
                [
                    published(
                        "It is VorChess: chess on five rings. Nothing captures or is captured in the Castle, ring 1.",
                    ),
                    ruling_unless(
                        "Only rooks, queens and kings move along it.",
                        HouseRule::FreeCastle,
                    ),
                    published(
                        "A king on ring 5 wins by entering the Vortex, @, unless an opponent has a piece on ring 5 or a knight on ring 4.",
                    ),
                    ruling_unless("Pawns and kings bar it too.", HouseRule::PawnsNeverBar),
                    ruling_unless(
                        "A piece that only aims at it from farther out does not.",
                        HouseRule::SafeEntry,
                    ),
                ],
            ),
            topic(
                "Board",
                "T1",
                [
                    published("The armies stand side by side."),
                    ruling("There are 24 files, a to w and then y."),
                ],
            ),
            topic(
                "Order",
                "T2",
                [published("Kings are drawn from a bag, so any order of play can come up.")],
            ),
            topic(
                "Check",
                "T3",
                [
                    published("Either opponent can give it."),
                    ruling(
                        "A king is never captured, and checkmate is judged only when that player's turn comes.",
                    ),
                ],
            ),
            topic(
                "Out",
                "T4",
                [
                    published(
                        "A checkmated player's king leaves the board. The other pieces stay, dead: they block and can be captured, but never move or attack.",
                    ),
                    ruling_unless("They do not bar the Vortex.", HouseRule::DeadPiecesBar),
                ],
            ),
            topic(
                "Leaving",
                "T6",
                [ruling(
                    "While three are in, stalemate puts you out too. If you resign or run out of time, you go out in place of your next move.",
                )],
            ),
            topic(
                "Winning",
                "T5",
                [published("Be the first king into the Vortex, or the last player left.")],
            ),
            topic(
                "Draws",
                "T6",
                [ruling("As in VorChess, but agreement needs everyone still in.")],
            ),
            topic(
                "Points",
                "T7",
                [ruling(
                    "Only the winner scores: 1 if the last opponent was checkmated, and otherwise 2.",
                )],
            ),
        ],
    }
}

pub(super) fn vortex() -> Summary {
    let rests = "One that has moved rests during its owner's next turn.";
    let pace = [
        published("Portals move only every other turn."),
        ruling_unless(rests, HouseRule::ScheduledPortals),
    ];
    with_portals(topic("Pace", "P7", pace))
}

pub(super) fn vortex_free() -> Summary {
    with_portals(topic("Pace", "P7", [published("In this variant you may shift on every turn.")]))
}

fn with_portals(pace: Topic) -> Summary {
    Summary {
        motto: "orthodox chess with two portals, by Robert LeRoy",
        typing: "As in chess. Ve2 moves your portal; ah6 is the a pawn going to h6.",
        topics: vec![
            topic(
                "Portals",
                "P1",
                [published(
                    "White's starts on a4 and Black's on h5. They never capture, cannot be captured, and nothing stands on them. Both sides use both.",
                )],
            ),
            topic(
                "Through",
                "P2",
                [published(
                    "A step onto one portal lands one square beyond the other, going the same way. Queens, rooks and bishops slide on from there. So the pawn on a2 can open with a double step that ends on h6.",
                )],
            ),
            topic(
                "Knights",
                "P3",
                [published(
                    "They leap over portals. One that would land on a portal comes out of the other diagonally.",
                )],
            ),
            topic(
                "Attacks",
                "P4, P5",
                [published("Captures, checks and pins all work through the portals.")],
            ),
            topic(
                "Shifting",
                "P6",
                [
                    published(
                        "In place of a move, you may put a portal on any empty square, even to give check or to answer it.",
                    ),
                    ruling("You may shift only your own."),
                ],
            ),
            pace,
            topic("Castling", "P8", [ruling("No portal may stand between king and rook.")]),
            topic(
                "Draws",
                "P9",
                [ruling(
                    "As in chess, but only two bare kings are too little to play on, and a portal move does not restart the fifty-move count.",
                )],
            ),
            topic("Points", "P10", [published("1 for a win and a half for a draw.")]),
        ],
    }
}

pub(super) fn chess() -> Summary {
    Summary {
        motto: "the orthodox game",
        typing: "e4, Nf3, exd5, O-O, e8=Q; or from and to: e2e4, e7e8q.",
        topics: vec![
            topic(
                "Moving",
                "",
                [published(
                    "A rook slides straight, a bishop diagonally and a queen both ways. A king takes one step. A knight leaps two squares one way and one the other. Landing on an enemy piece captures it.",
                )],
            ),
            topic(
                "Pawns",
                "",
                [published(
                    "One step forward, or two from the start; they capture diagonally, and en passant just after an enemy double step. On the last rank a pawn becomes a queen, rook, bishop or knight.",
                )],
            ),
            topic(
                "Castling",
                "",
                [published(
                    "An unmoved king goes two squares towards an unmoved rook, which hops over it. The way must be empty, and the king's three squares safe.",
                )],
            ),
            topic(
                "Winning",
                "",
                [published(
                    "No move may leave your king attacked. If it is attacked and you have no move, that is checkmate, and you lose.",
                )],
            ),
            topic(
                "Draws",
                "",
                [published(
                    "Stalemate, agreement, a third repetition, fifty moves with no capture or pawn move, or too little material to mate. None needs a claim.",
                )],
            ),
            topic("Points", "P10", [published("1 for a win and a half for a draw.")]),
        ],
    }
}
