//! Between a record and a game being played: how each kind of ending is written down.

use vorchess_core::{Departure, Game, Outcome, Player, Reason};

use super::{GameResult, NodeId, Record};
use crate::read::parse_departure;
use crate::san;

impl Record {
    /// The record of a game, finished or not.
    ///
    /// ```
    /// use vorchess_core::{Departure, Game, Player, Variant};
    /// use vorchess_notation::pgn::Record;
    ///
    /// let mut game = Game::new(Variant::VorChess);
    /// game.leave(Player::White, Departure::Time)?;
    /// let record = Record::from_game(&game);
    /// assert_eq!(record.tags().get("Points"), Some("0-2"));
    /// assert_eq!(record.to_string().parse::<Record>()?.to_game(), game);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_game(game: &Game) -> Record {
        let mut record = Record::new(game.start().clone());
        record.follow(game);
        record
    }

    /// Makes the main line and the result those of `game`, which must have the same start.
    ///
    /// Tags are kept, and so are the notes and variations of the plies that the two share. The
    /// rest of the old main line is removed, as after a takeback.
    pub fn follow(&mut self, game: &Game) {
        let mut node = NodeId::ROOT;
        for &ply in game.plies() {
            let old = self.children(node).next();
            let Ok(next) = self.add(node, ply) else { break };
            if let Some(old) = old.filter(|&old| old != next) {
                self.remove(old);
                self.promote(next);
            }
            node = next;
        }
        for child in self.children(node).collect::<Vec<_>>() {
            self.remove(child);
        }
        self.set_outcome(game.outcome());
        // T6: the departure is no ply until its turn comes, and must not be forgotten meanwhile.
        let leaving = game.leaving().filter(|_| game.outcome().is_none());
        self.tags
            .set_or_remove("Leaving", leaving.map(|(player, how)| san::departure(player, how)));
    }

    /// Sets the result, and with it the `Termination` tag and, on a round board, `Points`.
    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        let variant = self.variant();
        (self.result, self.ruling) = (outcome.into(), None);
        self.tags.set("Result", self.result.text(variant));
        let termination = outcome.map(|outcome| match outcome.reason {
            Reason::Time => "time forfeit",
            Reason::Forfeit => "abandoned",
            _ => "normal",
        });
        self.tags.set_or_remove("Termination", termination);
        let points = outcome.filter(|_| variant.is_round()).map(|outcome| {
            let score = |&player: &Player| variant.scoring().points(outcome, player).to_string();
            variant.players().iter().map(score).collect::<Vec<_>>().join("-")
        });
        self.tags.set_or_remove("Points", points);
    }

    /// The game up to a node, with its history but no ending that the board does not show.
    pub fn game_at(&self, node: NodeId) -> Game {
        let mut game = Game::from_position(self.start().clone());
        for ply in self.path(node).into_iter().filter_map(|step| self.ply(step)) {
            let replayed = game.replay(ply);
            debug_assert!(replayed.is_ok(), "a record holds only legal plies");
        }
        game
    }

    /// The main line as a game, ended as the record says wherever the rules allow that.
    ///
    /// What the board has decided stands. [`Record::outcome`] goes by the result instead.
    pub fn to_game(&self) -> Game {
        let mut game = self.game_at(self.end());
        // Each of these is refused, rightly, only if the board has ended the game already.
        let _ = match self.outcome_after(&game) {
            Some(Outcome { winner: Some(winner), reason }) => concede(&mut game, winner, reason),
            Some(draw) => match drawn_by_flag(&game).filter(|_| draw.reason == Reason::Time) {
                Some(player) => game.leave(player, Departure::Time),
                None => game.agree_draw(),
            },
            None => match self.tags.get("Leaving").and_then(parse_departure) {
                Some((player, how)) => game.leave(player, how),
                None => Ok(()),
            },
        };
        game
    }

    /// The result with its reason, or `None` if the game is unfinished.
    ///
    /// The reason comes from the board, or else from the `Termination` and `Points` tags. Failing
    /// those, a win is by resignation and a draw by agreement.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_after(&self.game_at(self.end()))
    }

    fn outcome_after(&self, game: &Game) -> Option<Outcome> {
        let winner = match self.result {
            GameResult::Win(winner) if self.ruling.is_some() => {
                return Some(Outcome::win(winner, Reason::Forfeit));
            }
            GameResult::Win(winner) => Some(winner),
            GameResult::Draw => None,
            GameResult::Unfinished => return None,
        };
        if let Some(shown) = game.outcome().filter(|shown| shown.winner == winner) {
            return Some(shown);
        }
        let termination = self.tags.get("Termination").unwrap_or_default().to_ascii_lowercase();
        let says = |words: &[&str]| termination.split(' ').any(|word| words.contains(&word));
        let mut points = self.tags.get("Points").unwrap_or_default().split(crate::read::is_dash);
        let reason = match winner {
            _ if says(&["time", "timeout"]) => Reason::Time,
            None => Reason::Agreement,
            _ if says(&["abandoned", "forfeit", "infraction"]) => Reason::Forfeit,
            // V15: only a checkmate scores 1, though a score sheet may stop short of it.
            Some(winner)
                if self.variant().is_round() && points.nth(winner.index()) == Some("1") =>
            {
                Reason::Checkmate
            }
            Some(_) => Reason::Resignation,
        };
        Some(Outcome { winner, reason })
    }
}

/// Everyone but `winner` leaves.
fn concede(
    game: &mut Game,
    winner: Player,
    reason: Reason,
) -> Result<(), vorchess_core::IllegalMove> {
    let how = match reason {
        Reason::Time if game.position().can_win_on_time(winner) => Departure::Time,
        Reason::Forfeit => Departure::Forfeit,
        _ => Departure::Resignation,
    };
    let losers = game.position().players().iter().filter(|&&player| player != winner);
    // The player to move goes last, or their leaving would add a ply.
    let (last, first): (Vec<Player>, _) = losers.partition(|&&it| it == game.position().turn());
    first.into_iter().chain(last).try_for_each(|player| game.leave(player, how))
}

/// P9: a player whose running out of time would draw the game.
fn drawn_by_flag(game: &Game) -> Option<Player> {
    let position = game.position();
    let players = || position.players().iter().copied();
    players().find(|&late| players().all(|other| other == late || !position.can_win_on_time(other)))
}
