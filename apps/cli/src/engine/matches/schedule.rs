//! Who plays which colour from which opening.
//!
//! A round is one opening, played once from each seat by each entrant.

use std::collections::HashSet;

use fastrand::Rng;
use vorchess_core::{Game, Move, Player, Position, Role, Ruleset, Variant};
use vorchess_engine::{Engine, Limits, Score, Untimed};
use vorchess_study::book;

use super::book::Opening;

/// How far a random opening may shift the engine's opinion of the start, in centipawns.
const TOLERANCE: i32 = 80;
const SCREENING_NODES: u64 = 3000;
const ATTEMPTS: usize = 50;
const BOOK_PLIES: usize = 4;

/// One game to be played.
pub(super) struct Pairing {
    /// From 0, through the whole match.
    pub(super) index: usize,
    pub(super) opening: Game,
    /// The colour of each entrant.
    pub(super) colours: Vec<Player>,
    pub(super) seed: u64,
}

/// Every game of a match in order. It depends on nothing but the openings and the seed.
pub(super) fn pairings(mut openings: Openings, seed: u64) -> impl Iterator<Item = Pairing> {
    let mut rng = Rng::with_seed(seed);
    let games = (0..).flat_map(move |round| {
        let (opening, seed) = (openings.make(round, &mut rng), rng.u64(..));
        let mut seating = opening.variant().players().to_vec();
        // Among three, who sits beside whom matters too.
        if seating.len() == 3 && round % 2 == 1 {
            seating.reverse();
        }
        (0..seating.len()).map(move |shift| {
            let mut colours = seating.clone();
            colours.rotate_left(shift);
            (opening.clone(), colours, seed.wrapping_add(shift as u64))
        })
    });
    games.enumerate().map(|(index, (opening, colours, seed))| Pairing {
        index,
        opening,
        colours,
        seed,
    })
}

pub(super) struct Openings {
    /// Used first, once each, from the last.
    from_the_book: Vec<Game>,
    /// Used in turn.
    starts: Vec<Opening>,
    random_plies: usize,
    judge: Engine,
    used: HashSet<u64>,
}

impl Openings {
    /// Each opening is one of `starts`, of which there must be one, and so many random moves.
    pub(super) fn new(starts: Vec<Opening>, random_plies: usize) -> Openings {
        let (from_the_book, used) = (Vec::new(), HashSet::new());
        Openings { from_the_book, starts, random_plies, judge: Engine::new(), used }
    }

    /// Begins with those of the built-in book, if there is one for these rules.
    pub(super) fn after_the_book(self, seed: u64) -> Openings {
        let ruleset = self.starts[0].ruleset();
        let book =
            book(ruleset.variant()).ok().flatten().filter(|_| ruleset.house_rules().is_empty());
        let from_the_book = book.map_or(Vec::new(), |book| book.openings(BOOK_PLIES, seed));
        Openings { from_the_book, ..self }
    }

    /// The usual start, which for three players is any of six (T2).
    pub(super) fn usual_starts(ruleset: Ruleset) -> Vec<Game> {
        if ruleset.variant() != Variant::VorChess3 {
            return vec![Game::from_position(Position::start(ruleset))];
        }
        let starts = Player::ORDERS.into_iter().flat_map(Position::with_order);
        let starts = starts.flat_map(|start| start.with_house_rules(ruleset.house_rules()));
        starts.map(Game::from_position).collect()
    }

    /// Tries for an opening that is new to the match and gives nothing away.
    fn make(&mut self, round: usize, rng: &mut Rng) -> Game {
        if let Some(game) = self.from_the_book.pop() {
            return game;
        }
        // Each start is used for two rounds, to meet both seatings of three.
        let uses = self.starts[0].ruleset().variant().players().len() - 1;
        let start = self.starts[round / uses % self.starts.len()].game();
        if self.random_plies == 0 {
            return start;
        }
        let even = self.opinion(&start);
        let mut best = (start.clone(), (true, i32::MAX));
        for _ in 0..ATTEMPTS {
            let Some(game) = wander(start.clone(), self.random_plies, rng) else { continue };
            let shift =
                self.opinion(&game).zip(even).map_or(i32::MAX, |(now, even)| (now - even).abs());
            let flaws = (self.used.contains(&game.position().hash()), shift);
            if flaws < best.1 {
                best = (game, flaws);
            }
            if flaws <= (false, TOLERANCE) {
                break;
            }
        }
        self.used.insert(best.0.position().hash());
        best.0
    }

    /// White's lead or, among three, the mover's. `None` if the game is already decided.
    fn opinion(&mut self, game: &Game) -> Option<i32> {
        let report =
            self.judge.search(game, &Limits::default().nodes(SCREENING_NODES), &mut Untimed)?;
        let Score::Centipawns(lead) = report.lines[0].score else { return None };
        let is_blacks =
            game.variant() != Variant::VorChess3 && game.position().turn() == Player::Black;
        Some(if is_blacks { -lead } else { lead })
    }
}

/// `game` after so many random moves, unless they end it.
fn wander(mut game: Game, plies: usize, rng: &mut Rng) -> Option<Game> {
    for _ in 0..plies {
        let position = game.position();
        let is_rash = |mv: &Move| {
            mv.to.is_vortex()
                || position.piece_at(mv.from).is_some_and(|piece| piece.role == Role::King)
        };
        let mut moves = position.legal_moves();
        if !moves.iter().all(is_rash) {
            moves.retain(|mv| !is_rash(mv));
        }
        moves.sort();
        // First a piece and then its move, or a portal would take most of the turns.
        let by_piece: Vec<&[Move]> = moves.chunk_by(|a, b| a.from == b.from).collect();
        let piece = rng.choice(by_piece)?;
        game.play(*rng.choice(piece)?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}
