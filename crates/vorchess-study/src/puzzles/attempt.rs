//! Judging the moves that someone tries in a puzzle.

use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move, Player};
use vorchess_engine::Score;
use vorchess_notation::{long, parse_move, san};
use vorchess_protocol::{BoardView, Color};

use super::{Puzzle, PuzzleInfo};
use crate::lessons::boards_since;
use crate::{Error, HintView, LessonState, Theme, merit, wins_at_once};

/// A puzzle, and what the solver has played in it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PuzzleRequest {
    /// The puzzle's id.
    pub id: String,
    /// The solver's own moves, in any notation.
    pub moves: Vec<String>,
}

/// A puzzle as it stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PuzzleView {
    /// Which it is.
    pub puzzle: PuzzleInfo,
    /// The solver.
    pub color: Color,
    /// How far it has got.
    pub state: LessonState,
    /// The board after the solver's last move and after each reply; at first, the start alone.
    pub boards: Vec<BoardView>,
    /// Whose move it is, what the last try was worth, or at the end why the solution works.
    pub text: String,
    /// What to do; empty at the end.
    pub task: String,
    /// While it is open, help with the next move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<HintView>,
    /// The solver's moves that are still to be found, in long form.
    pub solution: Vec<String>,
}

impl PuzzleRequest {
    /// Plays the moves with their replies. Any move that wins at once solves the puzzle.
    pub fn answer(&self) -> Result<PuzzleView, Error> {
        let puzzle = Puzzle::find(&self.id)?;
        let start = Game::from_position(puzzle.position()?);
        let (solver, mut game) = (start.position().turn(), start.clone());
        let (mut state, mut last_try, mut done) = (LessonState::Open, 0, 0);
        for text in &self.moves {
            match state {
                LessonState::Open => {}
                LessonState::Missed => break,
                LessonState::Solved => return Err(Error::PuzzleOver),
            }
            let mv = parse_move(game.position(), text)?;
            let wins = wins_at_once(game.position()).contains(&mv);
            game.play(mv)?;
            last_try = game.plies().len();
            if !wins && mv != puzzle.moves[done] {
                state = LessonState::Missed;
                continue;
            }
            done = if wins { puzzle.moves.len() } else { done + 1 };
            while done < puzzle.moves.len() && game.position().turn() != solver {
                game.play(puzzle.moves[done])?;
                done += 1;
            }
            if done == puzzle.moves.len() {
                state = LessonState::Solved;
            }
        }
        let text = match state {
            LessonState::Open if done == 0 => "Only one move is good enough.".to_owned(),
            LessonState::Open => "That is right. Keep going.".to_owned(),
            LessonState::Missed => miss(&game, solver),
            LessonState::Solved => puzzle.moral(&start),
        };
        let hint = (state == LessonState::Open).then(|| puzzle.hint(&game, done)).flatten();
        let to_find = puzzle.own_moves(&start).into_iter().filter(|&(ply, _)| ply >= done);
        Ok(PuzzleView {
            puzzle: puzzle.info(),
            color: Color(solver),
            state,
            boards: boards_since(&game, last_try),
            text,
            task: match state {
                LessonState::Solved => String::new(),
                _ => format!("Find the best move for {solver}."),
            },
            hint,
            solution: to_find.map(|(_, mv)| long::write(mv)).collect(),
        })
    }
}

fn miss(game: &Game, solver: Player) -> String {
    let position = game.position();
    match wins_at_once(position).first().filter(|_| position.turn() != solver) {
        Some(&win) => {
            format!("That lets {} win with {}.", position.turn(), san::write(position, win))
        }
        None => "There is a better move.".to_owned(),
    }
}

impl Puzzle {
    /// The solver's moves, each with its place in the solution.
    fn own_moves(&self, start: &Game) -> Vec<(usize, Move)> {
        let (mut position, solver) = (start.position().clone(), start.position().turn());
        let mut moves: Vec<_> = self.moves.iter().copied().enumerate().collect();
        moves.retain(|&(_, mv)| {
            let is_own = position.turn() == solver;
            position.play(mv).is_ok() && is_own
        });
        moves
    }

    /// What the coach needs to know of the solution's worth from `ply` on.
    pub(super) fn score(&self, game: &Game, ply: usize) -> Score {
        let start = Game::from_position(game.start().clone());
        let left = self.own_moves(&start).iter().filter(|it| it.0 >= ply).count();
        let is_won = self.themes.iter().any(|theme| matches!(theme, Theme::Vortex | Theme::Mate));
        if is_won { Score::Win(left as u32) } else { Score::Centipawns(0) }
    }

    fn hint(&self, game: &Game, ply: usize) -> Option<HintView> {
        HintView::of_line(game, &self.moves[ply..], self.score(game, ply))
    }

    pub(super) fn moral(&self, start: &Game) -> String {
        let first = san::write(start.position(), self.moves[0]);
        match merit(start, &self.moves, self.score(start, 0)) {
            Some(merit) => format!("{first}: {merit}"),
            None if self.themes.contains(&Theme::Defence) => {
                format!("Every move but {first} loses.")
            }
            None => format!("{first} was the only good move."),
        }
    }
}
