//! Putting an exercise's moves to the study.

use vorchess_core::{Game, Move};
use vorchess_endgame::Tablebase;
use vorchess_engine::{Engine, Host};
use vorchess_notation::long;
use vorchess_protocol::BoardView;
use vorchess_study::{DrillRequest, Error, LessonRequest, LessonState, PuzzleRequest};

use crate::task::{Judgement, Problem};

fn plain(state: LessonState, boards: Vec<BoardView>, text: String, task: String) -> Judgement {
    let spaces = Vec::new();
    Judgement { state, boards, text, task, spaces, barred: None, hint: None, solution: None }
}

fn first(moves: &[String]) -> Option<Move> {
    long::parse(moves.first()?)
}

pub(super) fn judge(
    problem: Problem,
    played: &[Move],
    tablebase: &Tablebase,
    engine: &mut Engine,
    host: &mut dyn Host,
) -> Result<Judgement, Error> {
    let moves = played.iter().copied().map(long::write).collect();
    Ok(match problem {
        Problem::Lesson(_, lesson) => {
            let view = LessonRequest::new(lesson, moves).answer()?;
            Judgement {
                spaces: view.spaces.iter().map(|space| space.0).collect(),
                barred: view.vortex_for.map(|color| color.0),
                solution: first(&view.solutions),
                ..plain(view.state, view.boards, view.text, view.task)
            }
        }
        Problem::Puzzle(puzzle) => {
            let view = PuzzleRequest { id: puzzle.id, moves }.answer()?;
            Judgement { hint: view.hint, ..plain(view.state, view.boards, view.text, view.task) }
        }
        Problem::Drill(drill, seed) => {
            let view = DrillRequest { drill, seed, moves }.answer(tablebase)?;
            let solution = first(&view.solutions);
            Judgement { solution, ..plain(view.state, view.boards, view.text, view.task) }
        }
        Problem::Retry { game, mistake, better } => {
            retry(*game, [mistake, better], played.last(), engine, host)?
        }
    })
}

fn retry(
    mut game: Game,
    [mistake, better]: [Move; 2],
    tried: Option<&Move>,
    engine: &mut Engine,
    host: &mut dyn Host,
) -> Result<Judgement, Error> {
    let board = |game: &Game| BoardView::of_game(game, game.plies().len());
    let task = format!("Find a better move for {}.", game.position().turn());
    let Some(&mv) = tried else {
        let open = plain(LessonState::Open, Vec::from_iter(board(&game)), String::new(), task);
        return Ok(Judgement { solution: Some(better), ..open });
    };
    let view = vorchess_study::retry(&game, mv, engine, host)?;
    let mut boards = vec![view.board];
    // Another search may think better of the mistake than the review's did.
    if view.good && mv == mistake {
        return Ok(plain(
            LessonState::Missed,
            boards,
            "That is the move of the game.".into(),
            task,
        ));
    } else if view.good {
        return Ok(plain(LessonState::Solved, boards, view.text, String::new()));
    }
    if let Some(reply) = view.reply {
        game.play(mv).and_then(|()| game.play(reply.to_move()))?;
        boards.extend(board(&game));
    }
    Ok(plain(LessonState::Missed, boards, view.text, task))
}
