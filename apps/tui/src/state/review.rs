//! A recorded game: a cursor in its tree, and what the engine makes of it.

use std::path::PathBuf;

use vorchess_core::{Move, Player, Ply, Position};
use vorchess_engine::Report;
use vorchess_notation::long;
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_protocol::MoveView;
use vorchess_saves::atomic;
use vorchess_study::{MoveReview, ReviewSummary, Shares, comment_words, set_comment_words};

use super::command::Command;
use super::cycle::cycle;
use super::move_text::{Token, move_text};
use super::shared::Shared;
use crate::error::Error;
use crate::store;
use crate::task::{Job, Problem, Reply, Ticket};

/// The start or a ply of the main line, with what the engine has made of it so far.
pub(crate) struct Step {
    pub(crate) node: NodeId,
    /// What each player can then expect.
    shares: Option<Shares>,
    pub(super) review: Option<MoveReview>,
}

pub(crate) struct Review {
    pub(crate) record: Record,
    pub(crate) node: NodeId,
    pub(crate) text: Vec<Token>,
    pub(crate) main_line: Vec<Step>,
    /// Once every move has been judged.
    pub(crate) summary: Option<ReviewSummary>,
    pub(crate) lines: Option<Report>,
    /// The book's moves take the place of the engine's lines.
    pub(crate) shows_openings: bool,
    /// The better move for the mistake at the cursor has been asked for.
    pub(crate) tells_better_move: bool,
    /// The user's army, whose mistakes are the ones to go through.
    own: Option<Player>,
    /// The moves that the user has added. Only those can be taken back.
    tried: Vec<NodeId>,
    /// Comments or the order of variations have changed.
    is_annotated: bool,
    is_unsaved: bool,
    pub(super) saved_in: Option<PathBuf>,
    analysis: Option<Ticket>,
    survey: Option<Ticket>,
}

impl Review {
    pub(super) fn new(record: Record, own: Option<Player>, shared: &mut Shared) -> Review {
        let mut review = Review {
            node: NodeId::ROOT,
            text: move_text(&record),
            main_line: Vec::new(),
            summary: None,
            lines: None,
            shows_openings: false,
            tells_better_move: false,
            own,
            tried: Vec::new(),
            is_annotated: false,
            is_unsaved: false,
            saved_in: None,
            analysis: None,
            survey: None,
            record,
        };
        review.switch_engine_on(shared);
        review
    }

    fn switch_engine_on(&mut self, shared: &mut Shared) {
        self.forget_survey();
        self.survey = Some(shared.tasks.start(Job::Survey(self.record.clone().into())));
        self.go(self.node, shared);
    }

    fn forget_survey(&mut self) {
        let nodes = [NodeId::ROOT].into_iter().chain(self.record.main_line());
        self.main_line = nodes.map(|node| Step { node, shares: None, review: None }).collect();
        self.summary = None;
    }

    /// Judges the main line afresh, as it is no longer the one that was judged.
    fn survey_again(&mut self, shared: &mut Shared) {
        if self.is_engine_on() { self.switch_engine_on(shared) } else { self.forget_survey() }
    }

    pub(crate) fn is_engine_on(&self) -> bool {
        self.survey.is_some()
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.is_unsaved && (self.is_annotated || !self.tried.is_empty())
    }

    fn note_change(&mut self) {
        (self.text, self.is_unsaved) = (move_text(&self.record), true);
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        self.analysis.iter().chain(&self.survey).any(|ticket| ticket.id == task)
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Lines(report) => self.lines = Some(report),
            Reply::Judged(shares, review) => {
                if let Some(step) = self.main_line.get_mut(review.ply as usize) {
                    (step.shares, step.review) = (Some(shares), Some(*review));
                }
            }
            Reply::ThrownAway(ply, opinion) if let Some(step) = self.main_line.get(ply) => {
                opinion.annotate(&mut self.record, step.node);
                self.text = move_text(&self.record);
            }
            Reply::Done => {
                let moves = self.main_line.iter().filter_map(|step| step.review.clone());
                self.summary = Some(ReviewSummary::of(&Vec::from_iter(moves)));
            }
            _ => {}
        }
    }

    pub(crate) fn position(&self) -> &Position {
        self.record.position(self.node)
    }

    pub(super) fn arrival(&self) -> Option<MoveView> {
        let Ply::Move(mv) = self.record.ply(self.node)? else { return None };
        MoveView::new(self.record.position(self.record.parent(self.node)?), mv).ok()
    }

    /// Such as `12...Nc3`.
    pub(super) fn move_name(&self, node: NodeId) -> String {
        let before = self.record.position(self.record.parent(node).unwrap_or(node));
        let dots = if before.turn() == before.players()[0] { "." } else { "..." };
        format!("{}{dots}{}", before.move_number(), self.record.san(node).unwrap_or_default())
    }

    /// How many plies of the main line lie before the cursor.
    pub(crate) fn reached(&self) -> usize {
        let path = self.record.path(self.node);
        path.iter().zip(&self.main_line[1..]).take_while(|(node, step)| **node == step.node).count()
    }

    /// The mistakes of the main line.
    pub(crate) fn mistakes(&self) -> impl Iterator<Item = (NodeId, &MoveReview)> {
        let reviews =
            self.main_line.iter().filter_map(|step| Some((step.node, step.review.as_ref()?)));
        reviews.filter(|(_, review)| review.slip.is_some())
    }

    /// What is wrong with the move at the cursor.
    pub(crate) fn mistake(&self) -> Option<&MoveReview> {
        Some(self.mistakes().find(|&(node, _)| node == self.node)?.1)
    }

    /// Goes to the user's next mistake, or anyone's in a game of others. Tells whether there was one.
    pub(super) fn go_to_mistake(&mut self, steps: isize, shared: &mut Shared) -> bool {
        let is_wanted = |it: &MoveReview| self.own.is_none_or(|own| own == it.color.0);
        let (here, wanted) = (self.reached() as u32, self.mistakes().filter(|it| is_wanted(it.1)));
        let found = match steps {
            0.. => wanted.filter(|(_, it)| it.ply > here).min_by_key(|(_, it)| it.ply),
            _ => wanted.filter(|(_, it)| it.ply < here).last(),
        };
        let found = found.map(|(node, _)| node);
        match (found, &self.summary) {
            (Some(node), _) => self.go(node, shared),
            (None, Some(_)) if self.own.is_some() => {
                shared.tell("you made no more mistakes that way.");
            }
            (None, Some(_)) => shared.tell("there are no more mistakes that way."),
            (None, None) if self.is_engine_on() => shared.tell("the engine is still looking."),
            (None, None) => shared.tell("switch the engine on with e, to find mistakes."),
        }
        found.is_some()
    }

    /// A second try at the mistake at the cursor, and its title.
    pub(super) fn retry(&self) -> Option<(Problem, String)> {
        let better = long::parse(self.mistake()?.better_long.as_ref()?)?;
        let game = self.record.game_at(self.record.parent(self.node)?).into();
        let mistake = self.arrival()?.to_move();
        Some((
            Problem::Retry { game, mistake, better },
            format!("Instead of {}", self.move_name(self.node)),
        ))
    }

    pub(super) fn comment(&mut self, text: &str) {
        if comment_words(&self.record.notes(self.node).comment) != text {
            set_comment_words(&mut self.record.notes_mut(self.node).comment, text);
            self.is_annotated = true;
            self.note_change();
        }
    }

    /// Writes the record to a new file, or again to the one that it was last saved in.
    pub(super) fn save(&mut self, mut path: PathBuf) -> Result<PathBuf, Error> {
        if path.extension().is_none() {
            path.set_extension("pgn");
        }
        let pgn = self.record.to_string();
        if self.saved_in.as_ref() == Some(&path) {
            atomic::replace(&path, pgn.as_bytes())
                .map_err(|why| Error::cannot("write", &path, why))?;
        } else {
            store::create(&path, pgn.as_bytes())?;
        }
        (self.is_unsaved, self.is_annotated) = (false, true);
        Ok(self.saved_in.insert(path).clone())
    }

    pub(super) fn go(&mut self, node: NodeId, shared: &mut Shared) {
        (self.node, self.lines, self.tells_better_move) = (node, None, false);
        let analyse = || shared.tasks.start(Job::Analyse(self.record.game_at(node)));
        self.analysis = self.is_engine_on().then(analyse);
    }

    pub(super) fn step(&mut self, plies: isize, shared: &mut Shared) {
        let (record, count) = (&self.record, plies.unsigned_abs());
        let reached = if plies < 0 {
            let earlier = std::iter::successors(record.parent(self.node), |&at| record.parent(at));
            earlier.take(count).last()
        } else {
            record.line_after(self.node).take(count).last()
        };
        reached.into_iter().for_each(|node| self.go(node, shared));
    }

    /// Goes to another branch of the nearest fork behind the cursor.
    pub(super) fn switch(&mut self, steps: isize, shared: &mut Shared) {
        let record = &self.record;
        let fork = record.path(self.node).into_iter().rev().find_map(|node| {
            let siblings: Vec<NodeId> = record.children(record.parent(node)?).collect();
            (siblings.len() > 1).then(|| cycle(&siblings, node, steps))
        });
        match fork {
            Some(node) => self.go(node, shared),
            None => shared.tell("no variation branches off before this move."),
        }
    }

    pub(super) fn add(&mut self, mv: Move, shared: &mut Shared) {
        let known = self.record.children(self.node).count();
        let Some(node) = shared.report(self.record.add(self.node, Ply::Move(mv))) else { return };
        if self.record.children(self.node).count() > known {
            self.tried.push(node);
            self.note_change();
        }
        self.go(node, shared);
    }

    pub(super) fn run(&mut self, command: Command, shared: &mut Shared) {
        match (command, &self.lines) {
            (Command::Engine, _) if self.is_engine_on() => {
                (self.analysis, self.survey, self.lines) = (None, None, None);
            }
            (Command::Engine, _) => self.switch_engine_on(shared),
            (Command::Best, Some(report)) => self.add(report.best_move(), shared),
            (Command::Best, None) => shared.tell("the engine has no move to suggest."),
            (Command::Undo, _) if self.tried.contains(&self.node) => {
                let tried = self.node;
                self.step(-1, shared);
                self.tried.retain(|&node| !self.record.path(node).contains(&tried));
                self.record.remove(tried);
                self.note_change();
                if self.main_line.iter().any(|step| step.node == tried) {
                    self.survey_again(shared);
                }
            }
            (Command::Undo, _) => shared.tell("only a move that you have tried can be removed."),
            (Command::Next, _) => _ = self.go_to_mistake(1, shared),
            (Command::Previous, _) => _ = self.go_to_mistake(-1, shared),
            (Command::Hint, _) if self.mistake().is_some() => self.tells_better_move = true,
            (Command::Hint, _) => shared.tell("go to a mistake first: n finds the next one."),
            (Command::Openings, _) => self.shows_openings ^= true,
            (Command::Promote, _) if self.main_line.iter().any(|step| step.node == self.node) => {
                shared.tell("this is the main line already.");
            }
            (Command::Promote, _) => {
                self.record.make_main_line(self.node);
                self.is_annotated = true;
                self.note_change();
                self.survey_again(shared);
            }
            _ => {}
        }
    }

    /// How `player` stands after each ply of the main line, from -1 for lost to 1 for won.
    pub(crate) fn chances(&self, player: Player) -> Vec<Option<f64>> {
        let even = 1.0 / self.record.start().players().len() as f64;
        let height = |shares: &Shares| {
            let lead = f64::from(shares.of(player)) / 1000.0 - even;
            lead / if lead > 0.0 { 1.0 - even } else { even }
        };
        let judged = Vec::from_iter(self.main_line.iter().map(|it| it.shares.as_ref().map(height)));
        // The start and a player's leaving are no moves, and borrow from the next one.
        let next = |ply: usize| judged.get(ply + 1).copied().flatten();
        (0..judged.len()).map(|ply| judged[ply].or(next(ply))).collect()
    }
}
