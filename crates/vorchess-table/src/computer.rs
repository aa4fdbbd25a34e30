use vorchess_core::{Move, Player, Scoring};

use crate::{Action, OfferKind, Status, Table, TimeControl, Timestamp};

/// What a computer seat has to do. The host runs the engine and hands the answer to the table,
/// which refuses it as stale if the game has moved on meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComputerTask {
    /// The seat.
    pub player: Player,
    /// Its level, from 1.
    pub level: u8,
    /// Whether to answer a draw offer rather than to move.
    pub draw_offered: bool,
    /// The points that it plays for.
    pub scoring: Scoring,
    /// Whether it may resign, if it has no hope.
    pub may_resign: bool,
    /// What its clock shows, if the game has clocks.
    pub time_left_ms: Option<u32>,
    /// What a move adds to its clock.
    pub increment_ms: u32,
    /// The state that the task answers.
    pub seq: u32,
}

impl ComputerTask {
    /// How long the seat can afford to seem to think, so that the eye can follow the game: the
    /// host's `usual_ms`, while the clock allows.
    pub fn pause_ms(&self, usual_ms: u32) -> u32 {
        self.time_left_ms.map_or(usual_ms, |left| usual_ms.min(left / 60))
    }

    /// The action that plays `mv`.
    pub fn play(&self, mv: Move) -> Action {
        Action::play(mv, self.seq)
    }

    /// The action that gives up.
    pub fn resign(&self) -> Action {
        Action::Resign { seq: Some(self.seq) }
    }

    /// The action that accepts or declines the draw.
    pub fn answer_draw(&self, accept: bool) -> Action {
        let (offer, seq) = (OfferKind::Draw, Some(self.seq));
        if accept { Action::Accept { offer, seq } } else { Action::Decline { offer, seq } }
    }
}

impl Table {
    /// What a computer seat has to do next, if anything.
    pub fn computer_task(&self, now: Timestamp) -> Option<ComputerTask> {
        if self.status() != Status::Playing {
            return None;
        }
        let level = |player: Player| self.occupant(player)?.level();
        let asked = self.offers.get(OfferKind::Draw).and_then(|offer| {
            self.waiting_for(offer).into_iter().find(|&player| level(player).is_some())
        });
        let player = asked.unwrap_or(self.turn());
        Some(ComputerTask {
            player,
            level: level(player)?,
            draw_offered: asked.is_some(),
            scoring: self.terms.scoring,
            may_resign: self.terms.computer_resigns
                && self.game.position().players().iter().any(|&other| level(other).is_none()),
            time_left_ms: self.time_left_ms(player, now),
            increment_ms: match self.terms.clock {
                TimeControl::Increment { increment_ms, .. } => increment_ms,
                _ => 0,
            },
            seq: self.seq,
        })
    }
}
