//! Mining puzzles. Quick, careless games make the blunders, and ever deeper searches sift them.

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;
use vorchess_core::{Game, Move, Player, Ply, Position, Variant};
use vorchess_engine::{Engine, Level, Limits, Score, Untimed};
use vorchess_study::{Puzzle, Theme, symmetry_key, themes_of, wins_at_once};

use super::solution::{is_proved, solve};
use super::{Run, difficulty, engine_with};
use crate::selfplay::opening;

/// For each move of a game, and for the two searches that come before the deep one.
const NODES: [u64; 3] = [1_200, 3_000, 25_000];
const MOST_ROUNDS_OF_MOVES: usize = 90;
/// A player with this lead plays carelessly, which keeps the game open.
const LEAD: i32 = 150;
/// A game is given up when one player has had this lead for so many turns running.
const HOPELESS: (i32, u32) = (700, 4);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    variant: Variant,
    /// How many puzzles to find
    #[arg(long)]
    count: usize,
    /// The nodes of the search that confirms each of the solver's moves
    #[arg(long, default_value_t = 300_000)]
    nodes: u64,
    #[command(flatten)]
    run: Run,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let name = format!("{}-puzzles-{}", self.variant.id(), self.nodes);
        let enough = |games: &[String]| self.distinct(games).len() >= self.count;
        let games = self.run.games(&name, enough, |seed| {
            self.mine(seed).iter().map(Puzzle::to_string).collect::<Vec<_>>().join("|")
        })?;
        let mut puzzles = self.distinct(&games);
        puzzles.truncate(self.count);
        puzzles.sort_by(|one, other| (one.rating, &one.id).cmp(&(other.rating, &other.id)));
        let lines: Vec<_> = (puzzles.into_iter())
            // Themes are read again, so that a change to them needs no new games.
            .map(|it| Ok(Puzzle::new(&it.position()?, it.moves, it.rating).to_string()))
            .collect::<Result<_>>()?;
        self.run.write(&format!("{}.puzzles", self.variant.id()), Puzzle::HEADER, &lines)
    }

    /// The puzzles of `games`, without any that has an earlier one's id, or by symmetry its position.
    fn distinct(&self, games: &[String]) -> Vec<Puzzle> {
        let (mut ids, mut keys) = (HashSet::new(), HashSet::new());
        let all = games.iter().flat_map(|game| game.split('|'));
        all.filter_map(|line| Puzzle::read(self.variant, line))
            .filter(|it| it.position().is_ok_and(|position| keys.insert(symmetry_key(&position))))
            .filter(|it| ids.insert(it.id.clone()))
            .collect()
    }

    fn mine(&self, seed: u64) -> Vec<Puzzle> {
        let (mut random, mut engine) = (Rng::with_seed(seed), engine_with(1));
        let start = match self.variant {
            Variant::VorChess3 => {
                Position::with_order(Player::ORDERS[random.usize(..6)]).expect("an order")
            }
            variant => Position::new(variant),
        };
        let mut game = opening(start, &mut engine, &mut random);
        let (mut puzzles, mut tried, mut crushing) = (Vec::new(), HashSet::new(), [0; 3]);
        let most_plies = MOST_ROUNDS_OF_MOVES * self.variant.players().len();
        while game.outcome().is_none() && game.plies().len() < most_plies {
            let report = engine.search(&game, &Limits::default().nodes(NODES[0]), &mut Untimed);
            let best = report.expect("the game goes on").lines.swap_remove(0);
            let lead = match best.score {
                Score::Centipawns(lead) => lead,
                Score::Win(_) => LEAD,
                Score::Loss(_) => -HOPELESS.0,
            };
            if (lead >= LEAD || lead > -LEAD && is_in_danger(game.position()))
                && !is_a_recapture(&game, best.moves[0])
                && let Some(puzzle) =
                    self.sift(game.position(), &mut engine, &mut tried, &mut random)
            {
                puzzles.push(puzzle);
            }
            let turns = &mut crushing[game.position().turn().index()];
            *turns = if lead >= HOPELESS.0 { *turns + 1 } else { 0 };
            if *turns >= HOPELESS.1 {
                break;
            }
            let level = match random.u8(..10) {
                0..7 if lead >= LEAD => Level::new(random.u8(1..=2)),
                0..5 if lead > -LEAD => Level::new(random.u8(2..=3)),
                _ => None,
            };
            let careless =
                level.and_then(|it| engine.choose(&game, it, random.u64(..), None, &mut Untimed));
            game.play(careless.unwrap_or(best.moves[0])).expect("the engine plays legal moves");
        }
        puzzles
    }

    /// `tried` has the solvers' moves of this game so far, since a chance that is missed stays there.
    fn sift(
        &self,
        position: &Position,
        engine: &mut Engine,
        tried: &mut HashSet<Move>,
        random: &mut Rng,
    ) -> Option<Puzzle> {
        let guess = solve(position, engine, NODES[1]).filter(|it| !tried.contains(&it[0]))?;
        tried.extend(guess.iter().step_by(position.players().len()));
        if random.u8(..100) >= percent_kept(&themes_of(position, &guess), guess.len()) {
            return None;
        }
        solve(position, engine, NODES[2])?;
        let moves = solve(position, &mut engine_with(8), self.nodes)?;
        is_proved(position, &moves).then(|| {
            let rating = difficulty::estimate(position, &moves, engine);
            Puzzle::new(position, moves, rating)
        })
    }
}

/// Careless games are full of plain one-movers, which would crowd out the rest.
fn percent_kept(themes: &[Theme], plies: usize) -> u8 {
    let has = |theme| themes.contains(&theme);
    match plies {
        2.. => 100,
        _ if has(Theme::Barring) || has(Theme::PortalMove) => 60,
        _ if has(Theme::Mate) || has(Theme::Defence) => 40,
        _ if has(Theme::ThroughPortals) => 15,
        _ => 8,
    }
}

fn is_in_danger(position: &Position) -> bool {
    let rivals = position.players().iter().filter(|&&it| it != position.turn());
    !position.is_check()
        && rivals
            .filter_map(|&it| position.with_turn_of(it))
            .any(|it| !wins_at_once(&it).is_empty())
}

fn is_a_recapture(game: &Game, mv: Move) -> bool {
    let turns = game.plies().iter().zip(game.positions()).rev();
    turns.take(game.position().players().len() - 1).any(|(&ply, before)| {
        matches!(ply, Ply::Move(last) if last.to == mv.to && before.captured(last).is_some())
    })
}
