//! The puzzles of one game. The game itself stays level, and at each turn a few other moves are tried
//! beside it. Those that turn out to be blunders are sifted by ever deeper searches.

use std::collections::HashSet;

use fastrand::Rng;
use vorchess_core::{Game, Move, Player, Position, Role, Square, Variant};
use vorchess_engine::{Engine, Limits, Line, Score, Untimed};
use vorchess_study::{Puzzle, Theme, best_exchange, themes_of, wins_at_once};

use super::solution::{MOST_IDLE_PLIES, WINNING, is_proved, solve};
use super::{difficulty, engine_with};
use crate::selfplay::opening;

/// For each move of the game or beside it, and for the two searches that come before the deep one.
const NODES: [u64; 3] = [500, 2_500, 20_000];
const MOST_ROUNDS_OF_MOVES: usize = 90;
/// The moves tried beside the game's: usually, and once a king is near the Vortex.
const SIDE_MOVES: [usize; 2] = [2, 5];
/// A game is given up when a player has had this lead for so many turns running.
const HOPELESS: (i32, u32) = (500, 3);
/// More would be too much alike.
const MOST_PUZZLES: usize = 5;

/// `nodes` is for the deep search of each of the solver's moves.
pub(super) fn puzzles_of_a_game(variant: Variant, seed: u64, nodes: u64) -> Vec<Puzzle> {
    let (mut random, mut engine) = (Rng::with_seed(seed), engine_with(1));
    let start = match variant {
        Variant::VorChess3 => {
            Position::with_order(Player::ORDERS[random.usize(..6)]).expect("an order")
        }
        _ => Position::new(variant),
    };
    let is_race = variant.is_round() && !seed.is_multiple_of(4);
    let start = if is_race { thinned(&start, &mut random) } else { start };
    let game = opening(start, &mut engine, &mut random);
    let mut miner =
        Miner { game, engine, random, nodes, is_race, tried: HashSet::new(), found: Vec::new() };
    let mut crushing = [0; 3];
    while miner.game.plies().len() < MOST_ROUNDS_OF_MOVES * variant.players().len()
        && miner.game.position().halfmove_clock() < MOST_IDLE_PLIES
        && miner.found.len() < MOST_PUZZLES
        && let Some(best) = miner.glance()
    {
        let turns = &mut crushing[miner.game.position().turn().index()];
        *turns = if lead(&best) >= HOPELESS.0 { *turns + 1 } else { 0 };
        if *turns >= HOPELESS.1 {
            break;
        }
        let mv = miner.try_side_moves(lead(&best)).unwrap_or(best.moves[0]);
        miner.game.play(mv).expect("the move is legal");
    }
    miner.found
}

/// Every army without the same men. Behind whole armies a king seldom gets near the Vortex.
fn thinned(start: &Position, random: &mut Rng) -> Position {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};
    let mut pieces = [Queen, Rook, Rook, Bishop, Bishop, Knight, Knight];
    random.shuffle(&mut pieces);
    let gone = [&pieces[..random.usize(3..=5)], &[Pawn; 8][..random.usize(4..=7)]].concat();
    let mut setup = start.to_setup();
    for (&player, &role) in
        start.players().iter().flat_map(|it| gone.iter().map(move |role| (it, role)))
    {
        let squares = setup.pieces.iter().filter(|it| (it.1.owner, it.1.role) == (player, role));
        let square = random.choice(squares.map(|it| *it.0).collect::<Vec<_>>());
        setup.pieces.remove(&square.expect("a whole army has it"));
    }
    Position::from_setup(&setup).expect("kings in the Castle are safe")
}

struct Miner {
    game: Game,
    engine: Engine,
    random: Rng,
    nodes: u64,
    /// The game began with thin armies, and is played for the puzzles about the Vortex.
    is_race: bool,
    /// The solvers' first moves so far, since the same chance follows many blunders.
    tried: HashSet<Move>,
    found: Vec<Puzzle>,
}

impl Miner {
    /// The best line at a glance, unless the game is over. If it promises a puzzle, that is sought.
    fn glance(&mut self) -> Option<Line> {
        let limits = Limits::default().nodes(NODES[0]);
        let report = self
            .game
            .outcome()
            .is_none()
            .then(|| self.engine.search(&self.game, &limits, &mut Untimed))??;
        let best = report.lines.into_iter().next()?;
        let position = self.game.position().clone();
        if (lead(&best) >= WINNING || lead(&best) > -WINNING && is_in_danger(&position))
            && !self.is_a_recapture(best.moves[0])
            && self.tried.insert(best.moves[0])
        {
            let puzzle = self.sift(&position);
            self.found.extend(puzzle);
        }
        Some(best)
    }

    /// Returns one for the game to go on with: a march of the king, or with a `lead` any that is
    /// no blunder. Both keep the game open.
    fn try_side_moves(&mut self, own_lead: i32) -> Option<Move> {
        let position = self.game.position().clone();
        let ring = |square: Square| square.rank().filter(|_| position.variant().is_round());
        let is_near =
            position.players().iter().any(|&it| position.king(it).and_then(ring) >= Some(3));
        let is_march = |mv: &Move| {
            position.piece_at(mv.from).is_some_and(|it| it.role == Role::King)
                && ring(mv.to) > ring(mv.from)
        };
        let mut moves = position.legal_moves();
        moves.retain(|mv| !mv.to.is_vortex());
        moves.sort_unstable();
        self.random.shuffle(&mut moves);
        let march =
            moves.iter().position(is_march).filter(|_| self.is_race || self.random.u8(..4) == 0);
        march.into_iter().for_each(|place| moves.swap(0, place));

        let (mut left, mut chosen) = (SIDE_MOVES[usize::from(is_near)], None);
        for (place, mv) in moves.into_iter().enumerate() {
            if left == 0 || own_lead < -2 * WINNING {
                break;
            }
            self.game.play(mv).ok()?;
            // Most random moves simply hang a man.
            if best_exchange(self.game.position()) < 2 || self.random.u8(..40) == 0 {
                left -= 1;
                let is_wanted = place == 0 && march.is_some() || own_lead >= WINNING;
                if self.glance().is_some_and(|reply| lead(&reply) < WINNING / 2) && is_wanted {
                    chosen = chosen.or(Some(mv));
                }
            }
            self.game.undo();
        }
        chosen
    }

    fn sift(&mut self, position: &Position) -> Option<Puzzle> {
        let guess = solve(position, &mut self.engine, NODES[1])?;
        let is_new =
            |it: &Puzzle| it.moves.iter().all(|mv| Some(mv) != guess.last() || mv.to.is_vortex());
        self.tried.extend(guess.iter().step_by(position.players().len()));
        let kept = percent_kept(&themes_of(position, &guess), guess.len(), self.is_race);
        if !self.found.iter().all(is_new) || self.random.u8(..100) >= kept {
            return None;
        }
        solve(position, &mut self.engine, NODES[2])?;
        let moves = solve(position, &mut engine_with(4), self.nodes)?;
        is_proved(position, &moves).then(|| {
            let rating = difficulty::estimate(position, &moves, &mut self.engine);
            Puzzle::new(position, moves, rating)
        })
    }

    fn is_a_recapture(&self, mv: Move) -> bool {
        let turns =
            self.game.positions().windows(2).rev().take(self.game.position().players().len() - 1);
        turns.into_iter().any(|pair| {
            let [before, after] = [0, 1].map(|it| pair[it].piece_at(mv.to));
            before.is_some() && after.is_some() && before != after
        })
    }
}

fn lead(line: &Line) -> i32 {
    match line.score {
        Score::Centipawns(lead) => lead,
        Score::Win(_) => HOPELESS.0,
        Score::Loss(_) => -HOPELESS.0,
    }
}

/// Plain one-movers are so common that they would crowd out the rest.
fn percent_kept(themes: &[Theme], plies: usize, is_race: bool) -> u8 {
    match plies {
        _ if themes.contains(&Theme::Vortex) => 100,
        _ if themes.contains(&Theme::Barring) => 50,
        1 if is_race => 0,
        _ if is_race && !themes.contains(&Theme::Fork) => 25,
        2.. => 100,
        _ => 30,
    }
}

fn is_in_danger(position: &Position) -> bool {
    let rivals = position.players().iter().filter(|&&it| it != position.turn());
    !position.is_check()
        && rivals
            .filter_map(|&it| position.with_turn_of(it))
            .any(|it| !wins_at_once(&it).is_empty())
}
