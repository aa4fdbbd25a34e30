//! Opening books: the first moves of the engine's games against itself, and how those ended.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move, Player, Position, Variant};
use vorchess_notation::{long, san};

use crate::{Analysis, AnalysisState, Error, book};

/// A move that has scored less than this is not played, once it has been tried a few times.
const LEAST_SHARE: f64 = 0.3;

/// The games of one variant, by position, so that transpositions meet.
#[derive(Debug)]
pub struct Book {
    variant: Variant,
    /// The first moves of each game.
    openings: Vec<Vec<Move>>,
    moves: BTreeMap<u64, Vec<Entry>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    mv: Move,
    /// White's wins, the draws and Black's wins.
    results: [u32; 3],
}

impl Entry {
    fn games(&self) -> u32 {
        self.results.iter().sum()
    }

    /// With two draws added, so that one loss does not condemn a move.
    fn share(&self, mover: Player) -> f64 {
        let halves = 2 * self.results[2 * mover.index()] + self.results[1] + 2;
        f64::from(halves) / f64::from(2 * self.games() + 4)
    }
}

impl Book {
    /// The first line of a book's file. Each further one is a result and the game's first moves.
    pub const HEADER: &str = "vorchess book 1";
    /// White's win, a draw and Black's win, as the file has them.
    pub const RESULTS: [&str; 3] = ["1-0", "1/2", "0-1"];

    /// The book in `text`, if that is one.
    pub fn read(variant: Variant, text: &str) -> Option<Book> {
        let mut book = Book { variant, openings: Vec::new(), moves: BTreeMap::new() };
        let (mut lines, start) = (text.lines(), Position::new(variant));
        lines.next().filter(|&first| first == Book::HEADER)?;
        for line in lines {
            let (result, moves) = line.split_once(' ')?;
            let result = Book::RESULTS.iter().position(|&it| it == result)?;
            let opening: Vec<Move> = moves.split(' ').map(long::parse).collect::<Option<_>>()?;
            let mut position = start.clone();
            for &mv in &opening {
                let known = book.moves.entry(position.hash()).or_default();
                match known.iter_mut().find(|entry| entry.mv == mv) {
                    Some(entry) => entry.results[result] += 1,
                    None => known
                        .push(Entry { mv, results: [0, 1, 2].map(|it| u32::from(it == result)) }),
                }
                position.play(mv).ok()?;
            }
            book.openings.push(opening);
        }
        Some(book)
    }

    /// How many games it was made from.
    pub fn games(&self) -> usize {
        self.openings.len()
    }

    /// The games were played without house rules, and say nothing of a game with any.
    fn entries(&self, position: &Position) -> &[Entry] {
        let known =
            self.moves.get(&position.hash()).filter(|_| position.ruleset() == self.variant.into());
        known.map_or(&[], Vec::as_slice)
    }

    /// A move drawn by how often it was played, unless it has done badly.
    pub fn choose(&self, position: &Position, seed: u64) -> Option<Move> {
        let sound = (self.entries(position).iter())
            .filter(|it| it.share(position.turn()) >= LEAST_SHARE && position.is_legal(it.mv));
        let lots: Vec<Move> = sound.flat_map(|it| (0..it.games()).map(|_| it.mv)).collect();
        Rng::with_seed(seed ^ position.hash()).choice(lots)
    }

    /// Its different openings of `plies` plies, in an order that `seed` decides.
    pub fn openings(&self, plies: usize, seed: u64) -> Vec<Game> {
        let mut games = BTreeMap::new();
        for opening in self.openings.iter().filter_map(|it| it.get(..plies)) {
            let mut game = Game::new(self.variant);
            if opening.iter().all(|&mv| game.play(mv).is_ok()) && game.outcome().is_none() {
                games.entry(vorchess_notation::fen::write(game.position())).or_insert(game);
            }
        }
        let mut games: Vec<Game> = games.into_values().collect();
        Rng::with_seed(seed).shuffle(&mut games);
        games
    }
}

/// A request for the book's moves at the cursor.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExplorerRequest {
    /// The board.
    pub state: AnalysisState,
}

/// What the book has for a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExplorerView {
    /// Whose games these are, or why there are none.
    pub label: String,
    /// The most played first.
    pub moves: Vec<ExplorerMove>,
}

/// A move of the book.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExplorerMove {
    /// Such as `e2e4`.
    pub long: String,
    /// Such as `e4`.
    pub san: String,
    /// How often it was played.
    pub games: u32,
    /// How many of those games White won.
    pub white: u32,
    /// How many were drawn.
    pub draws: u32,
    /// How many Black won.
    pub black: u32,
}

impl ExplorerRequest {
    /// Looks the position up.
    pub fn answer(&self) -> Result<ExplorerView, Error> {
        let game = Analysis::open(&self.state)?.game();
        book(game.variant())?;
        Ok(explore(game.position()))
    }
}

/// What the book has for `position`.
pub fn explore(position: &Position) -> ExplorerView {
    let book = book(position.variant()).ok().flatten();
    let entries = book.map_or(&[][..], |book| book.entries(position));
    let view = |entry: &Entry| {
        let ([white, draws, black], games) = (entry.results, entry.games());
        let (long, san) = (long::write(entry.mv), san::write(position, entry.mv));
        ExplorerMove { long, san, games, white, draws, black }
    };
    let mut moves: Vec<_> =
        entries.iter().filter(|it| position.is_legal(it.mv)).map(view).collect();
    moves.sort_by_key(|it| Reverse(it.games));
    let label = match book.map(Book::games) {
        None => format!("There is no opening book for {}.", position.variant().name()),
        Some(_) if !position.house_rules().is_empty() => {
            "The engine's games were played without house rules.".to_owned()
        }
        Some(games) if moves.is_empty() => {
            format!(
                "This position is not in the openings of the engine's {games} games against itself."
            )
        }
        Some(games) => format!("From the engine's {games} games against itself."),
    };
    ExplorerView { label, moves }
}
