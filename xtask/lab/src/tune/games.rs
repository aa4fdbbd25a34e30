//! Self-play games, with White's chances in each quiet position.

use fastrand::Rng;
use vorchess_core::{Move, Piece, Player, Position, Role, Setup};
use vorchess_engine::lab::Weights;
use vorchess_engine::{Report, Score};

use super::Plan;
use crate::selfplay::{opening, play_out, small_engine};

/// A lead of so many centipawns multiplies a player's odds by e.
pub(super) const CENTIPAWNS_PER_LOGIT: f32 = 170.0;

pub(super) fn chance(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / CENTIPAWNS_PER_LOGIT).exp())
}

/// A game as its moves, which take far less room than its positions.
pub(super) struct Lesson {
    start: Position,
    /// Each with the label of the position before it, if that is quiet.
    plies: Vec<(Move, Option<f32>)>,
}

impl Lesson {
    pub(super) fn play(plan: &Plan, weights: &Weights, seed: u64) -> Lesson {
        let mut random = Rng::with_seed(seed);
        let mut engine = small_engine();
        engine.set_weights(weights.clone());
        let game = opening(start(plan, &mut random), &mut engine, &mut random);
        let start = game.position().clone();

        let mut seen = Vec::new();
        let winner = play_out(game, &mut [engine], plan.nodes, |position, report| {
            seen.push((report.best_move(), opinion(position, report), is_quiet(position, report)));
        });
        let mut label = winner.map_or(0.5, |winner| f32::from(winner == Player::White));
        let mut plies = Vec::with_capacity(seen.len());
        for (mv, opinion, is_quiet) in seen.into_iter().rev() {
            label = plan.persistence * label + (1.0 - plan.persistence) * opinion;
            plies.push((mv, is_quiet.then_some(label)));
        }
        plies.reverse();
        Lesson { start, plies }
    }

    pub(super) fn labels(&self) -> usize {
        self.plies.iter().filter(|(_, label)| label.is_some()).count()
    }

    pub(super) fn for_each_label(&self, mut visit: impl FnMut(&Position, f32)) {
        let mut position = self.start.clone();
        for &(mv, label) in &self.plies {
            if let Some(label) = label {
                visit(&position, label);
            }
            position.play(mv).expect("it was played before");
        }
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
