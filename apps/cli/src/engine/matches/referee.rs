//! Playing one game: the clocks, the rules, and what happens to a player who fails.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, miette};
use vorchess_core::{Departure, Game, Move, Outcome, Player};
use vorchess_notation::long;

use super::contestant::{Clock, Contestant, Failure, Turn};
use super::entrant::Entrant;
use super::schedule::Pairing;

/// A flag falls only this long after zero, since a move takes a moment to arrive.
const GRACE: Duration = Duration::from_millis(100);

/// What holds for every game of a match.
pub(super) struct Conditions {
    pub(super) entrants: Vec<Entrant>,
    pub(super) max_plies: Option<usize>,
    /// How long an outside engine may overstay before it counts as hung.
    pub(super) timeout: Duration,
}

/// A game as it went.
pub(super) struct Played {
    pub(super) index: usize,
    /// The colour of each entrant.
    pub(super) colours: Vec<Player>,
    pub(super) game: Game,
    pub(super) opening_plies: usize,
    /// What the mover had left, by the index of the ply.
    pub(super) clock_readings: Vec<(usize, Duration)>,
    /// Each entrant who failed, and a sentence about it.
    pub(super) forfeits: Vec<(usize, String)>,
    /// It was drawn for its length.
    pub(super) capped: bool,
    pub(super) outcome: Outcome,
}

/// Runs games one after another, with players of its own.
pub(super) struct Referee<'a> {
    conditions: &'a Conditions,
    contestants: Vec<Contestant<'a>>,
    clocks: [Option<Clock>; 3],
    forfeits: Vec<(usize, String)>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(conditions: &'a Conditions) -> Result<Referee<'a>> {
        let entrants = conditions.entrants.iter();
        let contestants = entrants.map(|entrant| Contestant::new(entrant, conditions.timeout));
        let contestants = contestants.collect::<Result<_>>()?;
        Ok(Referee { conditions, contestants, clocks: [None; 3], forfeits: Vec::new() })
    }

    /// Plays a game to its end, or gives `None` once `called_off` is set.
    pub(super) fn play(
        &mut self,
        pairing: Pairing,
        called_off: &AtomicBool,
    ) -> Result<Option<Played>> {
        let Pairing { index, opening: mut game, colours, seed } = pairing;
        let (opening_plies, mut clock_readings, mut capped) =
            (game.plies().len(), Vec::new(), false);
        for (entrant, &colour) in colours.iter().enumerate() {
            self.clocks[colour.index()] = (self.conditions.entrants[entrant].clock)
                .map(|clock| Clock { remaining: clock.initial, increment: clock.increment });
            if let Err(failure) = self.contestants[entrant].begin_game(game.start().ruleset()) {
                self.penalise(&mut game, entrant, colour, (failure, Departure::Forfeit))?;
            }
        }
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            } else if called_off.load(Relaxed) {
                return Ok(None);
            } else if self.conditions.max_plies.is_some_and(|most| game.plies().len() >= most) {
                capped = true;
                game.agree_draw().into_diagnostic()?;
                continue;
            }
            let colour = game.position().turn();
            let entrant =
                colours.iter().position(|&seat| seat == colour).expect("every seat is taken");
            match self.ask(&game, entrant, seed) {
                Ok(mv) => {
                    let reading = self.clocks[colour.index()].map(|clock| clock.remaining);
                    clock_readings.extend(reading.map(|left| (game.plies().len(), left)));
                    game.play(mv).into_diagnostic()?;
                }
                Err(offence) => self.penalise(&mut game, entrant, colour, offence)?,
            }
        };
        let forfeits = std::mem::take(&mut self.forfeits);
        Ok(Some(Played {
            index,
            colours,
            game,
            opening_plies,
            clock_readings,
            forfeits,
            capped,
            outcome,
        }))
    }

    /// A legal move made in time, which is charged to the mover's clock.
    fn ask(
        &mut self,
        game: &Game,
        entrant: usize,
        seed: u64,
    ) -> Result<Move, (Failure, Departure)> {
        let (effort, seat) =
            (self.conditions.entrants[entrant].effort, game.position().turn().index());
        let patience = match self.clocks[seat] {
            Some(clock) => clock.remaining + GRACE,
            None => effort.time().unwrap_or_default() + self.conditions.timeout,
        };
        let started = Instant::now();
        let turn = Turn { game, effort, clocks: self.clocks, patience, seed };
        let answer = self.contestants[entrant].choose(&turn);
        let spent = started.elapsed();
        if let Some(clock) = &mut self.clocks[seat] {
            if spent >= patience {
                return Err((Failure::Forfeit("ran out of time".into()), Departure::Time));
            }
            clock.remaining = clock.remaining.saturating_sub(spent) + clock.increment;
        }
        let legal = answer.and_then(|mv| match game.position().check_move(mv) {
            Ok(()) => Ok(mv),
            Err(why) => {
                Err(Failure::Forfeit(format!("played the illegal {}: {why}", long::write(mv))))
            }
        });
        legal.map_err(|failure| (failure, Departure::Forfeit))
    }

    fn penalise(
        &mut self,
        game: &mut Game,
        entrant: usize,
        colour: Player,
        (failure, departure): (Failure, Departure),
    ) -> Result<()> {
        let name = &self.conditions.entrants[entrant].name;
        match self.contestants[entrant].dismiss(failure) {
            Failure::Unusable(why) => return Err(miette!("{name} {why}")),
            Failure::Forfeit(why) => {
                self.forfeits.push((entrant, format!("{name} ({colour}) {why}")));
            }
        }
        // Refused only if the others have failed first, and this player has won already.
        let _ = game.leave(colour, departure);
        Ok(())
    }
}
