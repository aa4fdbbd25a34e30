//! Why a move is good: the weightiest thing that its line shows.

use vorchess_core::{Game, Move, Ply, Role, Square};
use vorchess_engine::Score;

use super::tactics::{Man, Way, could_enter, ring_of_king, rivals};
use super::threats::{threats_by, threats_to};
use super::walk::Walk;
use super::{Fact, Threat, Trade};

/// So many more moves for a piece are worth a word.
const FREEDOM: usize = 3;
/// A win that takes more moves than this teaches less than the threat that has to be met first.
const NEAR_WIN: u32 = 4;

/// What speaks for the first move of `line`, which is worth `score`, if anything simple does.
pub fn merit(game: &Game, line: &[Move], score: Score) -> Option<Fact> {
    let walk = Walk::new(game.position(), line)?;
    let threats = threats_to(game.position(), walk.mover());
    // Material means nothing in a line that is lost.
    let gain = || gain(game, &walk).filter(|_| !matches!(score, Score::Loss(_)));
    let (victory, defence) = (victory(&walk, score), defence(&walk, &threats));
    let is_near = matches!(score, Score::Win(..=NEAR_WIN));
    (if is_near { victory.or(defence) } else { defence.or(victory) })
        .or_else(gain)
        .or_else(|| game.position().is_check().then_some(Fact::LeavesCheck))
        .or_else(|| rescue(&walk, &threats))
        .or_else(|| attack(&walk))
        .or_else(|| progress(&walk))
}

fn victory(walk: &Walk, score: Score) -> Option<Fact> {
    let finish = walk.finish().filter(|it| it.winner == walk.mover());
    if let Some(finish) =
        finish.filter(|it| matches!(score, Score::Win(moves) if moves == it.moves))
    {
        let guard = walk.lured_guard(0).filter(|_| finish.by_vortex);
        return Some(guard.map_or(Fact::Wins(finish), |guard| Fact::Lures(guard, finish)));
    }
    let (before, after) = (&walk.positions[0], &walk.positions[1]);
    rivals(before, walk.mover()).find(|&rival| !after.is_in(rival)).map(Fact::PutsOut)
}

fn defence(walk: &Walk, threats: &[Threat]) -> Option<Fact> {
    let (mover, after) = (walk.mover(), &walk.positions[1]);
    let threat = threats.iter().find(|it| it.ends_the_game_of(mover))?;
    if threats_to(after, mover).iter().any(|it| it.ends_the_game_of(mover)) {
        return None;
    }
    let rival = threat.player;
    if could_enter(&walk.positions[0], rival) {
        return (!after.barring(rival).is_empty()).then_some(Fact::Bars(rival));
    }
    // A check only puts a threat off.
    (!after.is_check() && !walk.positions[0].is_check()).then(|| Fact::Parries(threat.clone()))
}

fn gain(game: &Game, walk: &Walk) -> Option<Fact> {
    let promotion = walk.moves[0].promotion.map(Fact::Promotes);
    let Some(trade) = Trade::won(walk) else { return promotion };
    if let Some(fork) = walk.fork(0, &trade) {
        return Some(Fact::Forks(fork, trade));
    }
    Some(match trade.main.ply == 0 && last_capture(game) == Some(trade.main.victim.square) {
        true => Fact::Retakes(trade.main.victim),
        false => Fact::Gains(trade),
    })
}

/// Where the last move of `game` captured, if it did.
fn last_capture(game: &Game) -> Option<Square> {
    let Ply::Move(mv) = *game.plies().last()? else { return None };
    game.positions()[game.plies().len() - 1].captured(mv).map(|_| mv.to)
}

fn rescue(walk: &Walk, threats: &[Threat]) -> Option<Fact> {
    let (mover, mv, after) = (walk.mover(), walk.moves[0], &walk.positions[1]);
    let threat =
        threats.iter().find(|it| it.victim().is_some_and(|man| man.piece.owner == mover))?;
    let square = match (threat.victim()?.square, walk.positions[0].effects(mv).ok()?.castling) {
        (square, _) if square == mv.from => mv.to,
        (square, Some((_, rook))) if square == rook.from => rook.to,
        (square, _) => square,
    };
    let is_taken =
        (walk.moves.iter().skip(1).take(after.players().len() - 1)).any(|it| it.to == square);
    let hangs = |it: &Threat| it.victim().is_some_and(|man| man.square == square);
    let is_safe = !is_taken && !square.is_vortex() && !threats_to(after, mover).iter().any(hangs);
    (is_safe && !after.is_check() && Trade::lost(walk).is_none())
        .then(|| Fact::Saves(threat.clone()))
}

fn attack(walk: &Walk) -> Option<Fact> {
    let (mover, before, after) = (walk.mover(), &walk.positions[0], &walk.positions[1]);
    if let Some(way) = Way::of_check(after, mover) {
        return Way::of_check(before, mover).is_none().then_some(Fact::Checks(way));
    }
    if let Some(man) = Man::taken_by(before, walk.moves[0]) {
        return Trade::lost(walk).is_none().then_some(Fact::Takes(man));
    }
    let old = threats_by(before, mover);
    let is_new = |threat: &Threat| old.iter().all(|it| it.victim() != threat.victim());
    threats_by(after, mover).into_iter().find(is_new).map(Fact::Threatens)
}

fn progress(walk: &Walk) -> Option<Fact> {
    let (mover, mv) = (walk.mover(), walk.moves[0]);
    let (before, after) = (&walk.positions[0], &walk.positions[1]);
    let (variant, man) = (before.variant(), Man::on(after, mv.to)?);
    let ring = ring_of_king(after, mover);
    let is_barred =
        |&rival: &_| before.barring(rival).is_empty() && after.barring(rival) == [mv.to];
    let is_out = |&rival: &_| ring_of_king(before, rival) > Some(1);
    let role = man.piece.role;
    let is_at_home = |square: Square| square.rank() == Some(7 * mover.index() as u8);
    if ring > ring_of_king(before, mover) {
        ring.map(Fact::Advances)
    } else if let Some(rival) = rivals(before, mover).filter(is_out).find(is_barred) {
        Some(Fact::Guards(man, rival))
    } else if before.castling_wing(mv).is_some() {
        Some(Fact::Castles)
    } else if variant.is_castle(mv.from) && !variant.is_castle(mv.to) {
        Some(Fact::LeavesCastle(role))
    } else if !variant.is_round() && matches!(role, Role::Knight | Role::Bishop) {
        (is_at_home(mv.from) && !is_at_home(mv.to)).then_some(Fact::Develops(role))
    } else {
        let others = after.pieces().filter(|&(square, it)| it.owner == mover && square != mv.to);
        let (old, new) = (before.legal_moves(), after.reach_of(mover));
        let gains = others.map(|(square, piece)| {
            let count = |moves: &[Move]| moves.iter().filter(|it| it.from == square).count();
            (count(&new).saturating_sub(count(&old)), Man { piece, square })
        });
        gains.filter(|it| it.0 >= FREEDOM).max_by_key(|it| it.0).map(|it| Fact::Frees(it.1))
    }
}
