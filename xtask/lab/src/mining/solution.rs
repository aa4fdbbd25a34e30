//! Whether a position is a puzzle: a line in which each of the solver's moves is the only good one.

use vorchess_core::{Game, Move, Position};
use vorchess_engine::{Engine, Limits, Line, Score, Untimed};
use vorchess_study::{forces_win, material_won, wins_at_once};

const MOST_MOVES: u32 = 4;
/// In centipawns: what the solver's move is worth at least when it wins material, and its margin.
pub(super) const WINNING: i32 = 130;
const MARGIN: i32 = 180;
/// What any other move is worth at most, in a puzzle that wins material, and one that wins the game.
const NOT_WINNING: [i32; 2] = [80, 150];
/// What a defence leaves at least.
const HOLDING: i32 = -120;
/// With fewer legal moves, guessing would do.
const FEWEST_MOVES: usize = 5;
/// No puzzle is to depend on the fifty-move rule.
pub(super) const MOST_IDLE_PLIES: u32 = 40;
/// The positions that the proof of one move may visit.
const PROOF_BUDGET: u32 = 1_500_000;

/// The solution, as searches of `nodes` see it. It wins the game, wins material, or is the one move
/// that does not lose by force.
pub(super) fn solve(start: &Position, engine: &mut Engine, nodes: u64) -> Option<Vec<Move>> {
    if start.legal_moves().len() < FEWEST_MOVES || start.halfmove_clock() > MOST_IDLE_PLIES {
        return None;
    }
    let game = Game::from_position(start.clone());
    let mut solver = Solver { game, line: Vec::new(), engine, nodes };
    let (best, second) = solver.two_best()?;
    match (best.score, second) {
        (Score::Win(moves @ ..=MOST_MOVES), _) => solver.win_the_game(moves, (best, second)),
        (Score::Centipawns(HOLDING..), Score::Loss(..=MOST_MOVES)) if !start.is_check() => {
            Some(vec![best.moves[0]])
        }
        (Score::Centipawns(WINNING..), _) => solver.win_material((best, second)),
        _ => None,
    }
}

struct Solver<'a> {
    game: Game,
    line: Vec<Move>,
    engine: &'a mut Engine,
    nodes: u64,
}

impl Solver<'_> {
    /// The best line, and the score of the next best.
    fn two_best(&mut self) -> Option<(Line, Score)> {
        let limits = Limits::default().nodes(self.nodes).lines(2);
        let mut lines = self.engine.search(&self.game, &limits, &mut Untimed)?.lines.into_iter();
        Some((lines.next()?, lines.next()?.score))
    }

    /// Plays `best` up to the solver's next turn.
    fn follow(&mut self, best: &Line) -> Option<()> {
        for &mv in &best.moves {
            self.game.play(mv).ok()?;
            self.line.push(mv);
            if self.game.position().turn() == self.game.start().turn() {
                return self.game.outcome().is_none().then_some(());
            }
        }
        None
    }

    fn win_the_game(mut self, moves: u32, mut found: (Line, Score)) -> Option<Vec<Move>> {
        // A king that only has to step in is no puzzle.
        if moves == 1 && (found.0.moves[0].to.is_vortex() || !is_at_most(found.1, NOT_WINNING[1])) {
            return None;
        }
        for left in (2..=moves).rev() {
            if left < moves {
                found = self.two_best()?;
            }
            if found.0.score != Score::Win(left) || !is_at_most(found.1, NOT_WINNING[1]) {
                return None;
            }
            self.follow(&found.0)?;
        }
        self.line.push(wins_at_once(self.game.position()).into_iter().min()?);
        Some(self.line)
    }

    fn win_material(mut self, mut found: (Line, Score)) -> Option<Vec<Move>> {
        for _ in 0..MOST_MOVES {
            let (best, second) = &found;
            let Score::Centipawns(lead @ WINNING..) = best.score else { return None };
            if !is_at_most(*second, NOT_WINNING[0].min(lead - MARGIN)) {
                return None;
            }
            let wins = |plies: usize| {
                let line = [&self.line, &best.moves[..plies.min(best.moves.len())]].concat();
                material_won(self.game.start(), &line) > 1
            };
            // What is won must still be there after the next few moves.
            if wins(1) && wins(2 * self.game.position().players().len() + 1) {
                return Some([&self.line, &best.moves[..1]].concat());
            }
            self.follow(best)?;
            found = self.two_best()?;
        }
        None
    }
}

fn is_at_most(score: Score, most: i32) -> bool {
    matches!(score, Score::Loss(_)) || matches!(score, Score::Centipawns(lead) if lead <= most)
}

/// If `line` wins the game: whether each of the solver's moves does so against every defence. The
/// search prunes, and this does not.
pub(super) fn is_proved(start: &Position, line: &[Move]) -> bool {
    let (mut game, solver) = (Game::from_position(start.clone()), start.turn());
    if line.iter().any(|&mv| game.play(mv).is_err()) {
        return false;
    }
    let Some(outcome) = game.outcome() else { return true };
    let after_own = game.positions().windows(2).rev().filter(|pair| pair[0].turn() == solver);
    outcome.winner == Some(solver)
        && after_own
            .zip(0..)
            .all(|(pair, left)| forces_win(&pair[1], solver, left, &mut { PROOF_BUDGET }))
}

#[cfg(test)]
mod tests {
    use vorchess_core::Variant;
    use vorchess_notation::{fen, long};

    use super::*;

    fn solution(text: &str) -> Option<Vec<String>> {
        let position = fen::parse(Variant::Chess, text).unwrap();
        let moves = solve(&position, &mut Engine::new(), 20_000)?;
        assert!(is_proved(&position, &moves));
        Some(moves.into_iter().map(long::write).collect())
    }

    #[test]
    fn only_a_win_with_one_way_to_it_is_a_puzzle() {
        assert_eq!(solution("6k1/5ppp/qq6/8/8/8/5PPP/3R2K1 w - - 0 1"), None);
        assert_eq!(solution("6k1/5ppp/8/8/1q6/8/5PPP/3R2K1 w - - 0 1"), None);
        assert_eq!(solution("6k1/5ppp/8/8/8/8/q4PPP/3R2K1 w - - 0 1").unwrap(), ["d1d8"]);
        assert_eq!(solution("6k1/5ppp/8/8/8/8/q4PPP/2RR2K1 w - - 0 1"), None);
    }
}
