//! Going through the main line of a record, and judging its moves one at a time.

use crate::Shares;
use vorchess_core::{Game, Ply, Position};
use vorchess_engine::{Engine, Host, Limits};
use vorchess_notation::pgn::{NodeId, Record};

use crate::Opinion;
use crate::shares::shares;

/// A review in progress. It keeps no hold on the record, so its findings can be written there.
#[derive(Clone, Debug)]
pub struct Reviewer {
    line: Vec<(NodeId, Ply)>,
    reviewed: usize,
    /// As far as the last move judged, without that move.
    game: Game,
    replayed: usize,
    limits: Limits,
}

/// One move of a review.
#[derive(Debug)]
#[non_exhaustive]
pub struct Judged<'a> {
    /// Where it is in the record.
    pub node: NodeId,
    /// Its place in the main line, from 1.
    pub ply: usize,
    /// What the engine makes of it.
    pub opinion: Opinion,
    game: &'a Game,
}

impl Reviewer {
    /// Begins at the first move. Each search has all of `limits`.
    pub fn new(record: &Record, limits: Limits) -> Reviewer {
        let line = record.main_line().filter_map(|node| Some((node, record.ply(node)?))).collect();
        let game = Game::from_position(record.start().clone());
        Reviewer { line, reviewed: 0, game, replayed: 0, limits }
    }

    /// Passes over so many plies.
    pub fn skip(&mut self, plies: usize) {
        self.reviewed = self.reviewed.saturating_add(plies).min(self.line.len());
    }

    /// How many plies the main line has.
    pub fn plies(&self) -> usize {
        self.line.len()
    }

    /// How many of them are done.
    pub fn reviewed(&self) -> usize {
        self.reviewed
    }

    /// Judges the next move. `None` at the end, or if `host` stops it, which leaves that move to do.
    pub fn judge_next(&mut self, engine: &mut Engine, host: &dyn Host) -> Option<Judged<'_>> {
        loop {
            let &(node, ply) = self.line.get(self.reviewed)?;
            for &(_, earlier) in &self.line[self.replayed..self.reviewed] {
                self.game.replay(earlier).ok()?;
                self.replayed += 1;
            }
            let opinion = match ply {
                Ply::Move(mv) => Opinion::of(mv, &self.game, engine, &self.limits, host),
                Ply::Leave(..) => None,
            };
            if host.should_stop() {
                return None;
            }
            self.reviewed += 1;
            if let Some(opinion) = opinion {
                return Some(Judged { node, ply: self.reviewed, opinion, game: &self.game });
            }
        }
    }
}

impl Judged<'_> {
    /// The position in which the move was made.
    pub fn before(&self) -> &Position {
        self.game.position()
    }

    /// What each player can expect after the move. Among three that takes two searches of `nodes`.
    pub fn shares(&self, engine: &mut Engine, nodes: u64, host: &mut dyn Host) -> Shares {
        shares(self.game, &self.opinion.played, engine, nodes, host)
    }
}
