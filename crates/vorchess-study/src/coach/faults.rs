//! Why a move is bad: what its line shows that the best line does not.

use vorchess_core::{Game, Player};
use vorchess_engine::{Line, Score};
use vorchess_notation::san;

use super::tactics::{Way, ring_of_king, rivals};
use super::walk::Walk;
use super::{Fact, Trade, merit};

/// A king on this ring is near enough to the Vortex to be feared.
const NEAR: u8 = 4;
/// How many rounds of moves of a line are searched well enough to tell of a king's march.
const ROUNDS_TRUSTED: usize = 4;

/// What speaks against the first move of `played`, when `best` was to be had.
pub fn fault(game: &Game, played: &Line, best: &Line) -> Option<Fact> {
    let walk = Walk::new(game.position(), &played.moves)?;
    let better = Walk::new(game.position(), &best.moves)?;
    let missed = merit(game, &best.moves, best.score).filter(|merit| match merit {
        Fact::Wins(_) | Fact::Lures(..) => !matches!(played.score, Score::Win(_)),
        Fact::Gains(trade) | Fact::Forks(_, trade) => {
            Trade::won(&walk).is_none_or(|it| it.net() < trade.net() - 1)
        }
        Fact::Retakes(_) => Trade::won(&walk).is_none(),
        Fact::PutsOut(rival) => walk.end().is_in(*rival),
        _ => false,
    });
    let missed = missed.map(|merit| Fact::Misses(Box::new(merit)));
    let defeat =
        defeat(game, &walk, played.score).filter(|_| !matches!(best.score, Score::Loss(_)));
    match best.score {
        Score::Win(_) => defeat.or(missed),
        _ => defeat.or_else(|| loss(&walk, &better)).or(missed),
    }
    .or_else(|| drift(&walk, &better))
}

fn defeat(game: &Game, walk: &Walk, score: Score) -> Option<Fact> {
    let (mover, before, after) = (walk.mover(), &walk.positions[0], &walk.positions[1]);
    let mut next = game.clone();
    next.play(walk.moves[0]).ok()?;
    if let Some(draw) = next.outcome().filter(|it| it.winner.is_none()) {
        return Some(Fact::Draws(draw.reason));
    }
    let Score::Loss(_) = score else { return None };
    let Some(finish) = walk.finish().filter(|it| it.winner != mover && it.moves > 0) else {
        return (!walk.end().is_in(mover)).then_some(Fact::GoesOut);
    };
    let was_the_guard = before.barring(finish.winner) == [walk.moves[0].from];
    let is_open = finish.by_vortex && after.barring(finish.winner).is_empty();
    let guard = walk.man(0).filter(|_| was_the_guard && is_open);
    Some(guard.map_or(Fact::Loses(finish), |guard| Fact::Unbars(guard, finish)))
}

fn loss(walk: &Walk, better: &Walk) -> Option<Fact> {
    if walk.positions[0].effects_between(walk.moves[0], &walk.positions[1]).lost_in_vortex {
        return walk.man(0).map(|man| Fact::Vanishes(man.piece.role));
    }
    let anyway = Trade::lost(better).map_or(0, |trade| trade.net());
    let trade = Trade::lost(walk).filter(|trade| trade.net() > anyway)?;
    let reply = walk.plies_of(trade.main.by.piece.owner).next()?;
    Some(match walk.fork(reply, &trade) {
        Some(fork) => Fact::AllowsFork(fork, trade),
        None => Fact::Drops(trade, san::write(&walk.positions[reply], walk.moves[reply])),
    })
}

fn drift(walk: &Walk, better: &Walk) -> Option<Fact> {
    let (before, after) = (&walk.positions[0], &walk.positions[1]);
    if before.effects_between(walk.moves[0], after).king_leaves_castle
        && let Some(next) = walk.positions.get(2)
        && !next.checkers(walk.mover()).is_empty()
        && Way::of_check(next, after.turn()).is_some()
    {
        return Some(Fact::ExposesKing(san::write(after, walk.moves[1])));
    }
    rivals(before, walk.mover()).find_map(|rival| {
        let ring =
            lead_in_the_race(walk, rival).filter(|&it| Some(it) > ring_of_king(before, rival))?;
        (lead_in_the_race(better, rival) < Some(ring)).then_some(Fact::FallsBehind(rival, ring))
    })
}

/// The ring that the king of `rival` soon reaches, if that is near, and nearer than the mover's.
fn lead_in_the_race(walk: &Walk, rival: Player) -> Option<u8> {
    let plies = ROUNDS_TRUSTED * walk.positions[0].players().len();
    let soon = &walk.positions[plies.min(walk.moves.len())];
    let own = ring_of_king(soon, walk.mover())?;
    ring_of_king(soon, rival).filter(|&ring| ring >= NEAR && ring > own)
}
