//! A lesson, a puzzle, a drill or a second try at a mistake, which are all solved in the same way.

use std::collections::VecDeque;

use vorchess_core::{Move, Player, Position};
use vorchess_notation::pgn::Record;
use vorchess_notation::{fen, san};
use vorchess_protocol::MoveView;
use vorchess_study::{LessonState, ProgressEvent, Theme};
use vorchess_table::Timestamp;

use super::command::Command;
use super::hint::Hint;
use super::shared::Shared;
use crate::task::{Job, Judgement, Problem, Reply, Ticket};

/// How long each move is shown before the next, and a miss before it is taken back.
const MOVE_MS: u64 = 500;
const MISS_MS: u64 = 1200;

/// A position, and the move that led to it.
type Board = (Position, Option<MoveView>);

pub(crate) struct Exercise {
    pub(crate) problem: Problem,
    pub(crate) title: String,
    /// What the next puzzle is to be about.
    pub(crate) theme: Option<Theme>,
    pub(super) solver: Option<Player>,
    /// The solver's moves that were right.
    moves: Vec<Move>,
    /// The last answer that was not a miss.
    pub(crate) standing: Option<Judgement>,
    /// What was wrong with the last try.
    pub(crate) miss: Option<String>,
    pub(crate) hint: Option<Hint>,
    /// A puzzle counts once: at the first miss or hint, or else when it is solved.
    has_counted: bool,
    /// What that did to the rating.
    pub(crate) rating_change: Option<(i64, i64)>,
    /// The boards that the right moves have led through.
    line: Vec<Board>,
    shown: Option<Board>,
    /// The boards to show after it, each with its time.
    coming: VecDeque<(Timestamp, Board)>,
    judging: Option<Ticket>,
}

impl Exercise {
    pub(super) fn new(problem: Problem, title: String, shared: &mut Shared) -> Exercise {
        let mut exercise = Exercise {
            problem,
            title,
            theme: None,
            solver: None,
            moves: Vec::new(),
            standing: None,
            miss: None,
            hint: None,
            has_counted: false,
            rating_change: None,
            line: Vec::new(),
            shown: None,
            coming: VecDeque::new(),
            judging: None,
        };
        exercise.ask(shared);
        exercise
    }

    fn ask(&mut self, shared: &mut Shared) {
        let job = Job::Judge(self.problem.clone(), self.moves.clone());
        self.judging = Some(shared.tasks.start(job));
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        self.judging.as_ref().is_some_and(|ticket| ticket.id == task)
    }

    pub(crate) fn is_judging(&self) -> bool {
        self.judging.is_some()
    }

    pub(super) fn receive(&mut self, reply: Reply, shared: &mut Shared) {
        self.judging = None;
        let mut judgement = match reply {
            Reply::Judgement(judgement) => *judgement,
            Reply::Failed(why) => {
                self.moves.pop();
                return shared.tell(why);
            }
            _ => return,
        };
        let rules = self.problem.ruleset();
        let read = |board: vorchess_protocol::BoardView| {
            Some((fen::parse_under(rules, &board.fen).ok()?, board.last_move))
        };
        let boards = Vec::from_iter(judgement.boards.drain(..).filter_map(read));
        self.solver = self.solver.or(boards.first().map(|(start, _)| start.turn()));
        let times = (shared.now..).step_by(MOVE_MS as usize);
        self.coming = times.zip(boards.iter().cloned()).collect();
        if judgement.state == LessonState::Missed {
            self.moves.pop();
            let back_at = self.coming.back().map_or(shared.now, |(at, _)| at + MISS_MS);
            self.coming.extend(self.line.last().map(|board| (back_at, board.clone())));
            self.miss = Some(judgement.text);
            self.count(false, shared);
        } else {
            self.line.extend(boards);
            (self.standing, self.miss, self.hint) = (Some(judgement), None, None);
            if self.is_solved() {
                self.count(true, shared);
            }
        }
        self.tick(shared.now);
    }

    fn count(&mut self, solved: bool, shared: &mut Shared) {
        match &self.problem {
            Problem::Puzzle(puzzle) if !std::mem::replace(&mut self.has_counted, true) => {
                let rating = |shared: &Shared| {
                    shared.progress_in(puzzle.variant.0).map(|progress| i64::from(progress.rating))
                };
                let before = rating(shared);
                shared.record(&ProgressEvent::Puzzle { puzzle: puzzle.clone(), solved });
                self.rating_change = before.zip(rating(shared));
            }
            Problem::Drill(id, _) if solved => {
                shared.record(&ProgressEvent::Drill { id: id.clone() });
            }
            Problem::Lesson(_, id) if solved => {
                shared.change_preferences(|chosen| _ = chosen.lessons_done.insert(id.clone()));
            }
            _ => {}
        }
    }

    pub(super) fn tick(&mut self, now: Timestamp) {
        while let Some((_, board)) = self.coming.pop_front_if(|(at, _)| *at <= now) {
            self.shown = Some(board);
        }
    }

    pub(super) fn next_tick(&self) -> Option<Timestamp> {
        Some(self.coming.front()?.0)
    }

    pub(super) fn position(&self) -> Option<&Position> {
        Some(&self.shown.as_ref()?.0)
    }

    pub(super) fn arrival(&self) -> Option<&MoveView> {
        self.shown.as_ref()?.1.as_ref()
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.standing.as_ref().is_some_and(|it| it.state == LessonState::Solved)
    }

    /// Whether the board shows the position that the task is about.
    pub(super) fn is_at_rest(&self) -> bool {
        self.coming.is_empty()
    }

    pub(super) fn may_move(&self) -> Result<(), &'static str> {
        if self.is_solved() {
            Err("this one is solved; n goes on to the next.")
        } else if self.is_judging() || !self.is_at_rest() {
            Err("wait for the answer to your last move.")
        } else {
            Ok(())
        }
    }

    pub(super) fn attempt(&mut self, mv: Move, shared: &mut Shared) {
        self.moves.push(mv);
        self.ask(shared);
    }

    pub(super) fn run(&mut self, command: Command, shared: &mut Shared) {
        match (command, &mut self.hint) {
            (Command::Again, _) => {
                (self.moves, self.line, self.coming) = Default::default();
                (self.standing, self.miss, self.hint) = (None, None, None);
                self.ask(shared);
            }
            (Command::Hint, Some(hint)) => {
                hint.advance();
                self.miss = None;
            }
            (Command::Hint, None) => {
                self.tick(Timestamp::MAX);
                if shared.report(self.may_move()).is_some() {
                    (self.hint, self.miss) = (self.first_hint(), None);
                    self.count(false, shared);
                }
            }
            _ => {}
        }
    }

    fn first_hint(&self) -> Option<Hint> {
        let (standing, position) = self.standing.as_ref().zip(self.position())?;
        let bare = |mv| Hint::bare(mv, &san::write(position, mv));
        standing.hint.as_ref().map(Hint::new).or(standing.solution.map(bare))
    }

    /// The moves of the solution, once it has been found.
    pub(super) fn finished_record(&self) -> Result<Record, String> {
        let first = self.line.split_first().filter(|_| self.is_solved());
        let ((start, _), later) = first.ok_or("it can be analysed once it is solved.")?;
        let mut record = Record::new(start.clone());
        for played in later.iter().filter_map(|(_, played)| played.as_ref()) {
            let ply = vorchess_core::Ply::Move(played.to_move());
            record.add(record.end(), ply).map_err(|why| why.to_string())?;
        }
        Ok(record)
    }
}
