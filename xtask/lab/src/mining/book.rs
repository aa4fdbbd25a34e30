//! An opening book: games whose first moves are drawn from the best few of a deep search.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use fastrand::Rng;
use vorchess_core::{Game, Move, Player, Variant};
use vorchess_engine::{Limits, Line, Score, Untimed};
use vorchess_notation::long;
use vorchess_study::Book;

use super::{Run, engine_with};
use crate::selfplay::{End, play_out};

/// The lines to choose from, at each ply of the book.
const LINES: [usize; 8] = [8, 6, 4, 4, 3, 3, 2, 2];
/// A move that is worse than the best by so many centipawns is never chosen. Up to there its
/// chance falls evenly.
const WORST: i32 = 30;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A game for two
    variant: Variant,
    /// How many games to play
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// The nodes for each position of the book
    #[arg(long, default_value_t = 120_000)]
    nodes: u64,
    /// The nodes for each later move, which only decides the result
    #[arg(long, default_value_t = 2_500)]
    playout_nodes: u64,
    #[command(flatten)]
    run: Run,
}

/// What each opening's search has found, since most games begin alike.
type Searched = Mutex<HashMap<Vec<Move>, Vec<Line>>>;

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(self.variant.players().len() == 2, "a book is for a game of two players");
        let (id, searched) = (self.variant.id(), Searched::default());
        let name = format!("{id}-book-{}-{}", self.nodes, self.playout_nodes);
        let mut games = self.run.games(
            &name,
            |it| it.len() >= self.games,
            |seed| self.play(seed, &searched),
        )?;
        games.truncate(self.games);
        games.sort_by(|one, other| one[4..].cmp(&other[4..]));
        self.run.write(&format!("{id}.book"), Book::HEADER, &games)
    }

    fn play(&self, seed: u64, searched: &Searched) -> String {
        let (mut game, mut random) = (Game::new(self.variant), Rng::with_seed(seed));
        let (mut opening, mut engine) = (Vec::new(), engine_with(4));
        for lines in LINES {
            let known = searched.lock().expect("no worker panics").get(&opening).cloned();
            let best = known.unwrap_or_else(|| {
                engine.clear();
                let limits = Limits::default().nodes(self.nodes).lines(lines);
                engine.search(&game, &limits, &mut Untimed).expect("the game goes on").lines
            });
            let mv = draw(&best, &mut random);
            searched.lock().expect("no worker panics").insert(opening.clone(), best);
            game.play(mv).expect("the engine plays legal moves");
            opening.push(mv);
        }
        let result = match play_out(game, &mut [engine_with(1)], self.playout_nodes, |_, _| {}) {
            End::Won(Player::White) => Book::RESULTS[0],
            End::Won(_) => Book::RESULTS[2],
            End::Drawn | End::Unfinished => Book::RESULTS[1],
        };
        let moves: Vec<_> = opening.into_iter().map(long::write).collect();
        format!("{result} {}", moves.join(" "))
    }
}

fn draw(lines: &[Line], random: &mut Rng) -> Move {
    let lots = lines.iter().flat_map(|line| {
        let count = match (lines[0].score, line.score) {
            (Score::Centipawns(best), Score::Centipawns(own)) => WORST - (best - own),
            _ => 0,
        };
        (0..count).map(|_| line.moves[0])
    });
    random.choice(lots.collect::<Vec<_>>()).unwrap_or(lines[0].moves[0])
}
