//! A line of play with the position before each of its moves.

use vorchess_core::{Move, Player, Position, Reason, Role};

use super::tactics::{Man, Way, exchange, rivals};
use super::{Finish, Fork, Trade};

pub(super) struct Walk {
    /// One more than there are moves.
    pub(super) positions: Vec<Position>,
    pub(super) moves: Vec<Move>,
}

impl Walk {
    /// As much of `line` as is legal, if that is anything.
    pub(super) fn new(start: &Position, line: &[Move]) -> Option<Walk> {
        let mut walk = Walk { positions: vec![start.clone()], moves: Vec::new() };
        for &mv in line {
            let Ok(next) = walk.end().after(mv) else { break };
            walk.positions.push(next);
            walk.moves.push(mv);
        }
        (!walk.moves.is_empty()).then_some(walk)
    }

    pub(super) fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Who makes the first move.
    pub(super) fn mover(&self) -> Player {
        self.positions[0].turn()
    }

    /// The places of the moves of `player`.
    pub(super) fn plies_of(&self, player: Player) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(move |&ply| self.positions[ply].turn() == player)
    }

    /// The man that moves at `ply`, where it stood.
    pub(super) fn man(&self, ply: usize) -> Option<Man> {
        Man::on(&self.positions[ply], self.moves[ply].from)
    }

    /// How the line ends, if it is with a win.
    pub(super) fn finish(&self) -> Option<Finish> {
        let outcome = self.end().outcome()?;
        let winner = outcome.winner?;
        let moves = self.plies_of(winner).count() as u32;
        Some(Finish { winner, by_vortex: outcome.reason == Reason::Vortex, moves })
    }

    /// The guard that has to leave its post in answer to the move at `ply`, and so opens the Vortex.
    pub(super) fn lured_guard(&self, ply: usize) -> Option<Man> {
        let (player, reply) = (self.positions[ply].turn(), self.moves.get(ply + 1)?);
        let (before, after) = (&self.positions[ply + 1], &self.positions[ply + 2]);
        let is_forced = reply.to == self.moves[ply].to || before.is_check();
        (is_forced && before.barring(player) == [reply.from] && after.barring(player).is_empty())
            .then(|| self.man(ply + 1))?
    }

    /// The fork made at `ply`, if its next move makes the main capture of `trade`.
    pub(super) fn fork(&self, ply: usize, trade: &Trade) -> Option<Fork> {
        let (player, after) = (self.positions[ply].turn(), &self.positions[ply + 1]);
        let by = Man::on(after, self.moves[ply].to)?;
        let next = self.plies_of(player).find(|&later| later > ply)?;
        let (victim, theirs) = (trade.main.victim, after.with_turn_of(player)?);
        if trade.main.ply != next || trade.main.by != by {
            return None;
        }
        let captures = after.reach(by.square);
        let take = |man: Man| Move::new(by.square, man.square);
        let checked = rivals(after, player)
            .filter(|&rival| after.checkers(rival).contains(&by.square))
            .filter_map(|rival| Man::on(after, after.king(rival)?));
        let hanging = (captures.iter())
            .filter_map(|&mv| Man::taken_by(after, mv).filter(|_| exchange(&theirs, mv) > 0))
            .filter(|man| man.piece.role != Role::Pawn && man.square != victim.square);
        let other = checked.chain(hanging).next()?;
        let way = Way::of(after, take(other)).max(Way::of(after, take(victim)));
        (Man::on(after, victim.square) == Some(victim) && captures.contains(&take(victim)))
            .then_some(Fork { by, other, victim, way })
    }
}
