//! Quiet positions from one self-play game, each labelled with the players' chances.

use fastrand::Rng;
use vorchess_core::{Piece, Player, Position, Role, Setup, Variant};
use vorchess_engine::lab::{Feature, Weights, features, winnable_shares};
use vorchess_engine::{Report, Score};

use super::fit::chances;
use crate::selfplay::{opening, play_out, small_engine};

/// A label is the engine's own later opinions and at last the result, each ply counting this much
/// of the one before. The result alone would need far more games.
const PERSISTENCE: f32 = 0.96;

pub(super) struct Sample {
    pub(super) features: Box<[Feature]>,
    /// The share of the opening weights.
    pub(super) phase: f32,
    /// How much of a lead counts, if it is White's and if it is Black's.
    pub(super) winnable: [f32; 2],
    pub(super) is_in: [bool; 3],
    pub(super) label: [f32; 3],
}

pub(super) fn from_game(variant: Variant, weights: &Weights, nodes: u64, seed: u64) -> Vec<Sample> {
    let mut random = Rng::with_seed(seed);
    let game = opening(start(variant, &mut random), &mut random);
    let mut engines: Vec<_> = variant.players().iter().map(|_| small_engine()).collect();
    engines.iter_mut().for_each(|engine| engine.set_weights(weights.clone()));

    let mut plies = Vec::new();
    let mut last_in = [false; 3];
    let winner = play_out(game, &mut engines, nodes, |position, report| {
        last_in = Player::ALL.map(|player| position.is_in(player));
        let sample = is_quiet(position, report).then(|| {
            let (features, phase) = features(position);
            let winnable = winnable_shares(position);
            Sample { features: features.into(), phase, winnable, is_in: last_in, label: [0.0; 3] }
        });
        plies.push((opinion(position, report), sample));
    });

    let drawn = chances([0.0; 3], last_in);
    let mut label =
        winner.map_or(drawn, |winner| Player::ALL.map(|player| f32::from(player == winner)));
    let mut samples = Vec::new();
    for (opinion, sample) in plies.into_iter().rev() {
        label =
            [0, 1, 2].map(|seat| PERSISTENCE * label[seat] + (1.0 - PERSISTENCE) * opinion[seat]);
        samples.extend(sample.map(|sample| Sample { label, ..sample }));
    }
    samples
}

/// Half the games start with a few men missing, so that unequal trades are common enough to judge.
fn start(variant: Variant, random: &mut Rng) -> Position {
    let mut setup = Setup::start(variant);
    // Games on a ring are so long that their endings would otherwise hardly be seen.
    let is_ending = variant.is_round() && random.u32(..5) < 3;
    if is_ending {
        for _ in 0..random.usize(5..13) {
            let role = remove_one(&mut setup, Player::White, None, random);
            for &player in &variant.players()[1..] {
                remove_one(&mut setup, player, Some(role), random);
            }
        }
    }
    let missing = if random.bool() { random.usize(1..if is_ending { 3 } else { 5 }) } else { 0 };
    for &player in variant.players() {
        for _ in 0..missing {
            remove_one(&mut setup, player, None, random);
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
    let is_book_ending = !position.variant().is_round() && position.pieces().count() <= 5;
    matches!(report.lines[0].score, Score::Centipawns(_))
        && !position.is_check()
        && position.captured(best).is_none()
        && best.promotion.is_none()
        && !is_book_ending
}

fn opinion(position: &Position, report: &Report) -> [f32; 3] {
    let is_in = Player::ALL.map(|player| position.is_in(player));
    let mut standings = [0.0; 3];
    standings[position.turn().index()] = match report.lines[0].score {
        Score::Centipawns(centipawns) => centipawns as f32,
        Score::Win(_) => 3_000.0,
        Score::Loss(_) => -3_000.0,
    };
    chances(standings, is_in)
}
