//! Games between engines in this process. They count nodes, so a seed fixes every one of them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;

use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use vorchess_core::{Game, HouseRules, Player, Position, Ruleset, Variant};
use vorchess_endgame::{Ending, Tablebase};
use vorchess_engine::lab::CENTIPAWNS_PER_LOGIT;
use vorchess_engine::{Engine, Level, Limits, Report, Score, Untimed};

/// One variant for each board.
pub(crate) const BOARDS: [Variant; 4] =
    [Variant::VorChess, Variant::VorChess3, Variant::Vortex, Variant::Chess];

/// Those of them for two players.
pub(crate) const DUELLED: [Variant; 3] = [Variant::VorChess, Variant::Vortex, Variant::Chess];

/// For a game to learn from, whose last scores can stand in for its result, and for one of a match.
const MOST_ROUNDS_OF_MOVES: [usize; 2] = [120, 300];
const CRUSHING: i32 = 900;
/// A game is given up as drawn after so many plies without a capture, a pawn move or a lead.
const IDLE_PLIES: u32 = 24;
const LEVEL: i32 = 25;

/// The results of `work` for `0..count`, in order, computed on every core behind a progress bar.
pub(crate) fn in_parallel<T: Send>(
    bar: &ProgressBar,
    count: u64,
    work: impl Fn(u64) -> T + Sync,
) -> Vec<T> {
    let next = AtomicU64::new(0);
    let worker = || -> Vec<(u64, T)> {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let results =
            numbers.take_while(|&number| number < count).map(|number| (number, work(number)));
        results.inspect(|_| bar.inc(1)).collect()
    };
    let mut results: Vec<(u64, T)> = thread::scope(|scope| {
        let threads: Vec<_> = (0..cores()).map(|_| scope.spawn(worker)).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("a worker panicked")).collect()
    });

    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn progress_bar(label: &str, count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}");
    ProgressBar::new(count)
        .with_message(label.to_owned())
        .with_style(style.expect("a valid template"))
}

/// An engine small enough to make anew for each game. In VorChess it knows the four-man endings.
pub(crate) fn small_engine(variant: Variant) -> Engine {
    static SOLVED: LazyLock<Arc<Tablebase>> = LazyLock::new(|| {
        let tablebase = Tablebase::default();
        for ending in Ending::all(4, HouseRules::NONE) {
            tablebase.solve(ending);
        }
        Arc::new(tablebase)
    });
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1).expect("a megabyte is free");
    if variant == Variant::VorChess {
        engine.set_tablebase(SOLVED.clone());
    }
    engine
}

/// What `score` makes of the mover's share of the game.
pub(crate) fn chance(position: &Position, score: Score) -> f32 {
    let opponents = position.players().len() as f32 - 1.0;
    match score {
        Score::Centipawns(lead) => {
            1.0 / (1.0 + opponents * (-lead as f32 / CENTIPAWNS_PER_LOGIT as f32).exp())
        }
        Score::Win(_) => 1.0,
        Score::Loss(_) => 0.0,
    }
}

/// A few moves by a weak level, which differ by seed but are seldom absurd.
pub(crate) fn opening(start: Position, engine: &mut Engine, random: &mut Rng) -> Game {
    let mut game = Game::from_position(start);
    let level = Level::new(3).expect("a level");
    for ply in 0..random.usize(3..6) * game.variant().players().len() {
        let moves = game.position().legal_moves();
        let mv = match ply < game.variant().players().len() {
            true => {
                random.choice(moves.into_iter().filter(|mv| !mv.to.is_vortex()).collect::<Vec<_>>())
            }
            false => engine.choose(&game, level, random.u64(..), None, &mut Untimed),
        };
        if mv.is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}

/// An objective game of the engine against itself, which only the rules end.
pub(crate) fn play_to_the_end(
    ruleset: Ruleset,
    nodes: u64,
    seed: u64,
    mut observe: impl FnMut(&Position, &Report),
) -> Game {
    let (mut engine, limits) = (small_engine(ruleset.variant()), Limits::default().nodes(nodes));
    let mut game = opening(Position::start(ruleset), &mut engine, &mut Rng::with_seed(seed));
    while game.outcome().is_none() {
        let report = engine.search(&game, &limits, &mut Untimed).expect("the game goes on");
        observe(game.position(), &report);
        game.play(report.best_move()).expect("the engine plays legal moves");
    }
    game
}

/// How a game was judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Won(Player),
    Drawn,
    /// It went on for too long.
    Unfinished,
}

/// Plays on with `engines`, one for each [`Player::index`] or one for all, showing each search to
/// `observe`. A proven result ends the game. So does, with one engine, a crushing lead or idleness.
pub(crate) fn play_out(
    mut game: Game,
    engines: &mut [Engine],
    nodes: u64,
    mut observe: impl FnMut(&Position, &Report),
) -> End {
    let limits = Limits::default().nodes(nodes);
    let is_match = engines.len() > 1;
    let most_plies = MOST_ROUNDS_OF_MOVES[usize::from(is_match)] * game.variant().players().len();
    while game.outcome().is_none() && game.plies().len() < most_plies {
        let (position, mover) = (game.position(), game.position().turn());
        let engine = &mut engines[mover.index() % engines.len()];
        let report = engine.search(&game, &limits, &mut Untimed).expect("the game goes on");
        observe(position, &report);
        let is_idle = position.halfmove_clock() >= IDLE_PLIES && !is_match
            || report.lines[0].verdict.is_some();
        match report.lines[0].score {
            Score::Win(_) => return End::Won(mover),
            // In a match it would favour whoever thinks most of their leads.
            Score::Centipawns(CRUSHING..) if !is_match => return End::Won(mover),
            Score::Centipawns(lead) if is_idle && lead.abs() <= LEVEL => return End::Drawn,
            _ => game.play(report.best_move()).expect("the engine plays legal moves"),
        };
    }
    game.outcome().map_or(End::Unfinished, |outcome| outcome.winner.map_or(End::Drawn, End::Won))
}
