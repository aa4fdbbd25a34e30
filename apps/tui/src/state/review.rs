//! A recorded game: a cursor in its tree, and what the engine makes of it.

use vorchess_core::{Move, Player, Ply, Position};
use vorchess_engine::Report;
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_study::Shares;

use super::command::Command;
use super::cycle::cycle;
use super::shared::Shared;
use crate::task::{Job, Reply, Ticket};

/// A piece of the move text.
pub(crate) enum Token {
    Move(NodeId, String),
    Comment(String),
    Open,
    Close,
}

pub(crate) struct Review {
    pub(crate) record: Record,
    pub(crate) node: NodeId,
    pub(crate) text: Vec<Token>,
    /// The start and each ply of the main line, with what each player can then expect.
    pub(crate) main_line: Vec<(NodeId, Option<Shares>)>,
    pub(crate) lines: Option<Report>,
    /// The moves that the user has added. Only those can be taken back.
    tried: Vec<NodeId>,
    analysis: Option<Ticket>,
    survey: Option<Ticket>,
}

impl Review {
    pub(super) fn new(record: Record, shared: &mut Shared) -> Review {
        let main_line = [NodeId::ROOT].into_iter().chain(record.main_line());
        let mut review = Review {
            node: NodeId::ROOT,
            text: move_text(&record),
            main_line: main_line.map(|node| (node, None)).collect(),
            lines: None,
            tried: Vec::new(),
            analysis: None,
            survey: None,
            record,
        };
        review.switch_engine_on(shared);
        review
    }

    fn switch_engine_on(&mut self, shared: &mut Shared) {
        self.survey = Some(shared.tasks.start(Job::Survey(self.record.clone().into())));
        self.go(self.node, shared);
    }

    pub(crate) fn is_engine_on(&self) -> bool {
        self.survey.is_some()
    }

    pub(super) fn has_tried_moves(&self) -> bool {
        !self.tried.is_empty()
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        self.analysis.iter().chain(&self.survey).any(|ticket| ticket.id == task)
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Lines(report) => self.lines = Some(report),
            // Moves tried after the end have made the record's main line longer than the game.
            Reply::Judged(ply, shares) if ply < self.main_line.len() => {
                self.main_line[ply].1 = Some(shares);
            }
            Reply::ThrownAway(ply, opinion) if ply < self.main_line.len() => {
                opinion.annotate(&mut self.record, self.main_line[ply].0);
                self.text = move_text(&self.record);
            }
            _ => {}
        }
    }

    pub(crate) fn position(&self) -> &Position {
        self.record.position(self.node)
    }

    pub(super) fn arrival(&self) -> Option<(&Position, Move)> {
        let Ply::Move(mv) = self.record.ply(self.node)? else { return None };
        Some((self.record.position(self.record.parent(self.node)?), mv))
    }

    pub(super) fn go(&mut self, node: NodeId, shared: &mut Shared) {
        (self.node, self.lines) = (node, None);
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
            self.text = move_text(&self.record);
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
                self.text = move_text(&self.record);
            }
            (Command::Undo, _) => shared.tell("only a move that you have tried can be removed."),
            _ => shared.tell("that key is for a game being played."),
        }
    }

    /// How `player` stands after each ply of the main line, from -1 for lost to 1 for won.
    pub(crate) fn chances(&self, player: Player) -> Vec<Option<f64>> {
        let even = 1.0 / self.record.start().players().len() as f64;
        let height = |shares: &Shares| {
            let lead = f64::from(shares.of(player)) / 1000.0 - even;
            lead / if lead > 0.0 { 1.0 - even } else { even }
        };
        let judged = Vec::from_iter(self.main_line.iter().map(|(_, it)| it.as_ref().map(height)));
        // The start and a player's leaving are no moves, and borrow from the next one.
        let next = |ply: usize| judged.get(ply + 1).copied().flatten();
        (0..judged.len()).map(|ply| judged[ply].or(next(ply))).collect()
    }
}

/// The tree in the order of PGN. It keeps its own stack, as variations may nest deeply.
fn move_text(record: &Record) -> Vec<Token> {
    enum Step {
        Ply(NodeId),
        After(NodeId),
        Bracket(Token),
    }
    let comment = |text: &str| (!text.is_empty()).then(|| Token::Comment(text.to_owned()));
    let mut text = Vec::from_iter(comment(&record.notes(NodeId::ROOT).comment));
    let mut steps = vec![Step::After(NodeId::ROOT)];
    while let Some(step) = steps.pop() {
        match step {
            Step::Bracket(token) => text.push(token),
            Step::After(node) => {
                let children: Vec<NodeId> = record.children(node).collect();
                let Some((&main, others)) = children.split_first() else { continue };
                steps.push(Step::After(main));
                for &other in others.iter().rev() {
                    steps.extend([Step::Bracket(Token::Close), Step::After(other)]);
                    steps.extend([Step::Ply(other), Step::Bracket(Token::Open)]);
                }
                steps.push(Step::Ply(main));
            }
            Step::Ply(node) => {
                let notes = record.notes(node);
                let before = record.position(record.parent(node).unwrap_or(node));
                text.extend(comment(&notes.before));
                let mut shown = match text.last() {
                    _ if before.turn() == before.players()[0] => {
                        format!("{}.", before.move_number())
                    }
                    Some(Token::Move(..)) => String::new(),
                    _ => format!("{}...", before.move_number()),
                };
                shown.extend(record.san(node));
                shown.extend(notes.nags.iter().filter_map(|nag| nag.symbol()));
                text.push(Token::Move(node, shown));
                text.extend(comment(&notes.comment));
            }
        }
    }
    text
}
