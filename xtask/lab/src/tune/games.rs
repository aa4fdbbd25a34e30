//! Self-play games, with White's chances in each quiet position.

use fastrand::Rng;
use vorchess_core::{Move, Piece, Player, Position, Role, Setup, Variant};
use vorchess_engine::lab::Weights;
use vorchess_engine::{Report, Score};
use vorchess_notation::{fen, long};

use super::Plan;
use crate::selfplay::{opening, play_out, small_engine};

/// A lead of so many centipawns multiplies a player's odds by e.
pub(super) const CENTIPAWNS_PER_LOGIT: f32 = 170.0;

pub(super) fn chance(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / CENTIPAWNS_PER_LOGIT).exp())
}

/// A game as its moves, which take far less room than its positions.
#[derive(Debug, PartialEq)]
pub(super) struct Lesson {
    start: Position,
    /// White's chances at the end, in thousandths.
    result: u16,
    turns: Vec<Turn>,
}

/// A move, and what is known of the position before it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Turn {
    mv: Move,
    /// White's chances as the engine saw them, in thousandths.
    opinion: u16,
    is_quiet: bool,
}

impl Lesson {
    pub(super) fn play(plan: &Plan, weights: &Weights, seed: u64) -> Lesson {
        let mut random = Rng::with_seed(seed);
        let mut engine = small_engine();
        engine.set_weights(weights.clone());
        let game = opening(start(plan, &mut random), &mut engine, &mut random);
        let start = game.position().clone();

        let mut turns = Vec::new();
        let winner = play_out(game, &mut [engine], plan.nodes, |position, report| {
            let opinion = (1_000.0 * opinion(position, report)).round() as u16;
            turns.push(Turn {
                mv: report.best_move(),
                opinion,
                is_quiet: is_quiet(position, report),
            });
        });
        let result = winner.map_or(500, |winner| 1_000 * u16::from(winner == Player::White));
        Lesson { start, result, turns }
    }

    pub(super) fn labels(&self) -> usize {
        self.turns.iter().filter(|turn| turn.is_quiet).count()
    }

    /// A label is the mover's chances by the engine's later opinions and at last the result, each
    /// ply counting `persistence` times the one before. The result alone would need far more games.
    pub(super) fn for_each_label(&self, persistence: f32, mut visit: impl FnMut(&Position, f32)) {
        let (mut label, mut labels) = (f32::from(self.result), Vec::new());
        for turn in self.turns.iter().rev() {
            label = persistence * label + (1.0 - persistence) * f32::from(turn.opinion);
            labels.push(label / 1_000.0);
        }
        let mut position = self.start.clone();
        for (turn, label) in self.turns.iter().zip(labels.into_iter().rev()) {
            if turn.is_quiet {
                visit(
                    &position,
                    if position.turn() == Player::White { label } else { 1.0 - label },
                );
            }
            position.play(turn.mv).expect("it was played before");
        }
    }

    pub(super) fn to_line(&self) -> String {
        let turns = self.turns.iter().map(|turn| {
            format!(";{} {} {}", long::write(turn.mv), turn.opinion, u8::from(turn.is_quiet))
        });
        format!("{};{}{}", fen::write(&self.start), self.result, turns.collect::<String>())
    }

    pub(super) fn from_line(variant: Variant, line: &str) -> Option<Lesson> {
        let turn = |text: &str| {
            let mut words = text.split(' ');
            let (mv, opinion) = (long::parse(words.next()?)?, words.next()?.parse().ok()?);
            Some(Turn { mv, opinion, is_quiet: words.next()? == "1" })
        };
        let mut fields = line.split(';');
        Some(Lesson {
            start: fen::parse(variant, fields.next()?).ok()?,
            result: fields.next()?.parse().ok()?,
            turns: fields.map(turn).collect::<Option<_>>()?,
        })
    }
}

fn start(plan: &Plan, random: &mut Rng) -> Position {
    let (variant, mut setup) = (plan.variant, Setup::start(plan.variant));
    // Games on a ring are so long that their endings would otherwise hardly be seen.
    let is_ending = variant.is_round() && random.u32(..5) < 3;
    if is_ending {
        for _ in 0..random.usize(5..13) {
            let role = remove_one(&mut setup, Player::White, None, random);
            remove_one(&mut setup, Player::Black, Some(role), random);
        }
    }
    if random.f32() < plan.uneven_share {
        for _ in 0..random.usize(1..if is_ending { 3 } else { 5 }) {
            for &player in variant.players() {
                remove_one(&mut setup, player, None, random);
            }
        }
    }
    Position::from_setup(&setup).unwrap_or_else(|_| Position::new(variant))
}

/// Takes off one of the men of `player`, of any role but the king's unless one is given.
fn remove_one(setup: &mut Setup, player: Player, role: Option<Role>, random: &mut Rng) -> Role {
    let is_wanted = |piece: Piece| role.map_or(piece.role != Role::King, |role| piece.role == role);
    let men = setup.pieces.iter().filter(|&(_, &piece)| piece.owner == player && is_wanted(piece));
    let men: Vec<_> = men.map(|(&square, piece)| (square, piece.role)).collect();
    let (square, role) = men[random.usize(..men.len())];
    setup.pieces.remove(&square);
    role
}

/// Whether the evaluation can be expected to judge the position without a search.
fn is_quiet(position: &Position, report: &Report) -> bool {
    let best = report.best_move();
    let is_book_ending = !position.variant().is_round() && position.pieces().count() <= 4;
    matches!(report.lines[0].score, Score::Centipawns(_))
        && !position.is_check()
        && position.captured(best).is_none()
        && best.promotion.is_none()
        && !is_book_ending
}

fn opinion(position: &Position, report: &Report) -> f32 {
    let movers = match report.lines[0].score {
        Score::Centipawns(centipawns) => chance(centipawns as f32),
        Score::Win(_) => 1.0,
        Score::Loss(_) => 0.0,
    };
    if position.turn() == Player::White { movers } else { 1.0 - movers }
}
