use std::collections::BTreeMap;

use crate::{Departure, IllegalMove, Move, Outcome, Player, Ply, Position, Reason, Variant};

/// A position with its history: undo, repetition, players leaving, and every ending.
///
/// ```
/// use vorchess_core::{Departure, Game, Move, Player, Variant};
///
/// let mut game = Game::new(Variant::VorChess3);
/// game.leave(Player::Black, Departure::Resignation)?;
/// // T6: Black goes out in place of their next move.
/// assert!(game.position().is_in(Player::Black));
/// game.play(Move::new("e2".parse()?, "e4".parse()?))?;
/// assert_eq!(game.position().players(), [Player::White, Player::Red]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than there are plies.
    positions: Vec<Position>,
    plies: Vec<Ply>,
    /// Covers the whole game, because the portals can undo a pawn move.
    occurrences: BTreeMap<u64, u32>,
    /// T6: the player who has given up and goes out when their turn comes.
    leaving: Option<(Player, Departure)>,
    /// An ending that the board does not show.
    declared: Option<Outcome>,
}

impl Game {
    /// A game from the usual start.
    pub fn new(variant: Variant) -> Game {
        Game::from_position(Position::new(variant))
    }

    /// A game from any position.
    pub fn from_position(start: Position) -> Game {
        Game {
            occurrences: BTreeMap::from([(start.hash(), 1)]),
            positions: vec![start],
            plies: Vec::new(),
            leaving: None,
            declared: None,
        }
    }

    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.start().variant()
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.plies.len()]
    }

    /// The position before each ply, then the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Every turn so far.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// How often the current position has occurred, this time included.
    ///
    /// ```
    /// use vorchess_core::{Game, Move, Variant};
    ///
    /// let mut game = Game::new(Variant::Chess);
    /// for (from, to) in [("g1", "f3"), ("g8", "f6"), ("f3", "g1"), ("f6", "g8")] {
    ///     game.play(Move::new(from.parse()?, to.parse()?))?;
    /// }
    /// assert_eq!(game.occurrences(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn occurrences(&self) -> u32 {
        self.occurrences.get(&self.position().hash()).copied().unwrap_or(0)
    }

    /// T6: the player who has given up but whose turn to go out has not come.
    pub fn leaving(&self) -> Option<(Player, Departure)> {
        self.leaving.filter(|_| self.declared.is_none())
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.position().outcome()).or_else(|| self.draw_by_rule())
    }

    fn draw_by_rule(&self) -> Option<Outcome> {
        let position = self.position();
        let reason = if position.is_insufficient_material() {
            Reason::Material
        } else if self.occurrences() >= 3 {
            Reason::Repetition
        } else if position.plies_before_fifty() == 0 {
            Reason::FiftyMoves
        } else {
            return None;
        };
        Some(Outcome::draw(reason))
    }

    fn require_unfinished(&self) -> Result<(), IllegalMove> {
        self.outcome().map_or(Ok(()), |outcome| Err(IllegalMove::game_over(outcome)))
    }

    /// Makes a move in a game being played, where nothing follows a result.
    ///
    /// If the turn then comes to a player who is [leaving](Game::leaving), a [`Ply::Leave`] follows.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.require_unfinished()?;
        self.replay(Ply::Move(mv))
    }

    /// Adds a ply of a recorded game, which may go on past a draw by repetition, fifty moves or
    /// material.
    pub fn replay(&mut self, ply: Ply) -> Result<(), IllegalMove> {
        if let Some(outcome) = self.declared {
            return Err(IllegalMove::game_over(outcome));
        }
        let next = self.position().after_ply(ply)?;
        self.push(ply, next);
        self.settle_leaver();
        Ok(())
    }

    /// A player resigns, runs out of time or forfeits, on any turn (V14, T6, P9).
    ///
    /// ```
    /// use vorchess_core::{Departure, Game, Player, Variant};
    ///
    /// let mut game = Game::new(Variant::VorChess3);
    /// game.leave(Player::Red, Departure::Resignation)?;
    /// assert_eq!(game.outcome(), None);
    /// game.leave(Player::Black, Departure::Time)?;
    /// assert_eq!(game.outcome().unwrap().winner, Some(Player::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn leave(&mut self, player: Player, departure: Departure) -> Result<(), IllegalMove> {
        self.require_unfinished()?;
        let stays = |other: Player| self.leaving.is_none_or(|(leaver, _)| leaver != other);
        if !self.position().is_in(player) || !stays(player) {
            return Err(IllegalMove::already_out(player));
        }
        let others = self.position().players().iter().copied();
        let willing: Vec<Player> =
            others.filter(|&other| other != player && stays(other)).collect();
        if let [survivor] = willing[..] {
            self.declare_survivor(survivor, departure);
        } else {
            self.leaving = Some((player, departure));
            self.settle_leaver();
        }
        Ok(())
    }

    /// Ends the game in a draw that everyone still in has agreed to.
    pub fn agree_draw(&mut self) -> Result<(), IllegalMove> {
        self.require_unfinished()?;
        self.declared = Some(Outcome::draw(Reason::Agreement));
        Ok(())
    }

    /// Takes back the last ply, and with it any resignation or agreement made since.
    ///
    /// ```
    /// use vorchess_core::{Game, Move, Ply, Variant};
    ///
    /// let mut game = Game::new(Variant::VorChess);
    /// let mv = Move::new("e2".parse()?, "e4".parse()?);
    /// game.play(mv)?;
    /// assert_eq!(game.undo(), Some(Ply::Move(mv)));
    /// assert_eq!(game.position(), game.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Ply> {
        (self.leaving, self.declared) = (None, None);
        let ply = self.plies.pop()?;
        let hash = self.positions.pop()?.hash();
        if let Some(count @ 2..) = self.occurrences.remove(&hash) {
            self.occurrences.insert(hash, count - 1);
        }
        Some(ply)
    }

    fn push(&mut self, ply: Ply, next: Position) {
        *self.occurrences.entry(next.hash()).or_default() += 1;
        self.positions.push(next);
        self.plies.push(ply);
    }

    fn declare_survivor(&mut self, survivor: Player, departure: Departure) {
        let wins = departure != Departure::Time || self.position().can_win_on_time(survivor);
        self.declared =
            Some(Outcome { winner: wins.then_some(survivor), reason: departure.into() });
    }

    /// T6: carries out a departure once its turn has come, or once nobody else is left to play.
    fn settle_leaver(&mut self) {
        let Some((leaver, departure)) = self.leaving.take() else { return };
        let position = self.position();
        if !position.is_in(leaver) || position.outcome().is_some_and(|end| end.winner.is_some()) {
            return;
        }
        if let [first, second] = *position.players() {
            self.declare_survivor(if first == leaver { second } else { first }, departure);
        } else if let Ok(next) = position.after_ply(Ply::Leave(leaver, departure)) {
            self.push(Ply::Leave(leaver, departure), next);
        } else {
            self.leaving = Some((leaver, departure));
        }
    }
}
