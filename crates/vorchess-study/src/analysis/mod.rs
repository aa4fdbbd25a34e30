//! An analysis board: a tree of moves and a cursor. Its whole state is a PGN text and a number, so
//! a host need keep nothing between two commands.

mod shares;
mod wire;

pub use shares::Shares;
use vorchess_core::{Game, Move, Ply, Position};
use vorchess_diagram::Shape;
use vorchess_notation::pgn::{Nag, NodeId, Reader, Record};
use vorchess_notation::{fen, parse_ply};
use vorchess_protocol::{colors, house_ids, house_rules, ruleset};
pub use wire::{AnalysisCommand, AnalysisRequest, AnalysisState, AnalysisView, NodeView};

use crate::comments::{read_shapes, set_comment_shapes};
use crate::{Error, comment_shapes, comment_words, set_comment_words};
use vorchess_protocol::{BoardView, Color, MoveView, OutcomeView, VariantId};

/// A game with its variations and comments, and the place in it that is on show.
///
/// ```
/// use vorchess_study::{Analysis, AnalysisCommand, AnalysisState};
///
/// let mut analysis = Analysis::open(&AnalysisState::default())?;
/// analysis.apply(&AnalysisCommand::Play { moves: vec!["e4".into(), "l4".into()] })?;
/// assert_eq!(Analysis::open(&analysis.state())?.view().nodes[2].san, "l4");
/// # Ok::<(), vorchess_study::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    record: Record,
    cursor: NodeId,
}

impl Analysis {
    /// The board that `state` describes.
    pub fn open(state: &AnalysisState) -> Result<Analysis, Error> {
        let ruleset = || ruleset(state.variant, &state.house);
        let record = match (&state.pgn, &state.fen) {
            (Some(_), Some(_)) => return Err(Error::PgnAndFen),
            (Some(pgn), None) => {
                let games = Reader::new(pgn.as_bytes()).with_house_rules(house_rules(&state.house));
                let variant = state.variant.map(|id| id.0);
                variant
                    .into_iter()
                    .fold(games, Reader::with_variant)
                    .next()
                    .ok_or(Error::NoGame)??
            }
            (None, Some(text)) => Record::new(fen::parse_under(ruleset()?, text)?),
            (None, None) => Record::new(Position::start(ruleset()?)),
        };
        let number = state.node.unwrap_or(0);
        let cursor = numbered(&record).get(number as usize).copied();
        let cursor = cursor.ok_or(Error::NoSuchNode(number))?;
        Ok(Analysis { record, cursor })
    }

    /// What [`Analysis::open`] needs to come back here.
    pub fn state(&self) -> AnalysisState {
        let node = numbered(&self.record).iter().position(|&node| node == self.cursor);
        let (pgn, node) = (Some(self.record.to_string()), node.map(|number| number as u32));
        AnalysisState { pgn, node, ..AnalysisState::default() }
    }

    /// The tree.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The tree, to annotate.
    pub fn record_mut(&mut self) -> &mut Record {
        &mut self.record
    }

    /// The game up to the cursor.
    pub fn game(&self) -> Game {
        self.record.game_at(self.cursor)
    }

    /// What is drawn on the board at the cursor.
    pub(crate) fn shapes(&self) -> Vec<Shape> {
        comment_shapes(&self.record.notes(self.cursor).comment, self.record.variant())
    }

    /// Carries out a command at the cursor, or refuses it and changes nothing.
    pub fn apply(&mut self, command: &AnalysisCommand) -> Result<(), Error> {
        let (cursor, old_end) = (self.cursor, self.record.end());
        match command {
            AnalysisCommand::Play { moves } => self.play(moves)?,
            AnalysisCommand::Remove => {
                self.cursor = self.record.parent(cursor).unwrap_or(cursor);
                self.record.remove(cursor);
            }
            AnalysisCommand::Promote => self.record.make_main_line(cursor),
            AnalysisCommand::Comment { text } => {
                set_comment_words(&mut self.record.notes_mut(cursor).comment, text);
            }
            AnalysisCommand::Draw { shapes } => {
                let variant = self.record.variant();
                let shapes = read_shapes(shapes, variant)?;
                set_comment_shapes(&mut self.record.notes_mut(cursor).comment, variant, &shapes);
            }
            AnalysisCommand::Glyph { nag } => {
                let nags = &mut self.record.notes_mut(cursor).nags;
                nags.retain(|nag| !judges_move(*nag));
                nags.extend(nag.map(Nag));
            }
        }
        self.settle_result(old_end);
        Ok(())
    }

    fn play(&mut self, moves: &[String]) -> Result<(), Error> {
        let (mut record, mut cursor) = (self.record.clone(), self.cursor);
        for text in moves {
            let ply = parse_ply(record.position(cursor), text)?;
            cursor = record.add(cursor, ply)?;
        }
        *self = Analysis { record, cursor };
        Ok(())
    }

    /// A result off the board, such as a resignation, lasts while the main line passes its place.
    fn settle_result(&mut self, old_end: NodeId) {
        let end = self.record.end();
        if end == old_end {
            return;
        }
        let shown = self.record.game_at(end).outcome();
        if shown.is_some() || !self.record.main_line().any(|node| node == old_end) {
            self.record.set_outcome(shown);
        }
    }

    /// The whole tree, and the board at the cursor.
    pub fn view(&self) -> AnalysisView {
        let (record, game, order) = (&self.record, self.game(), numbered(&self.record));
        let mut numbers = vec![0; order.iter().max().map_or(0, |last| last.index() as usize + 1)];
        order.iter().zip(0..).for_each(|(node, number)| numbers[node.index() as usize] = number);
        let number = |node: NodeId| numbers[node.index() as usize];
        let recorded = || record.outcome().filter(|_| self.cursor == record.end());
        let tags = record.tags().iter().map(|(name, value)| (name.to_owned(), value.to_owned()));
        let board = BoardView::of_game(&game, game.plies().len());
        let (variant, outcome) = (record.variant(), game.outcome().or_else(recorded));
        AnalysisView {
            variant: VariantId(variant),
            house: house_ids(record.start().house_rules()),
            pgn: record.to_string(),
            node: number(self.cursor),
            tags: tags.collect(),
            players: colors(record.start().players()),
            alternative: self.alternative(),
            nodes: order.iter().map(|&node| self.node_view(node, number)).collect(),
            board: board.unwrap_or_else(|| BoardView::new(game.position())),
            outcome_text: outcome.map(|outcome| outcome.to_string()),
            outcome: outcome.map(|it| OutcomeView::new(it, variant, variant.scoring())),
        }
    }

    /// Whether `mv` follows the cursor in the tree, with the glyph of a slip.
    pub(crate) fn is_marked_as_a_slip(&self, mv: Move) -> bool {
        let is_slip = |nag: &Nag| [Nag::BLUNDER, Nag::MISTAKE, Nag::DUBIOUS].contains(nag);
        self.record.children(self.cursor).any(|node| {
            self.record.ply(node) == Some(Ply::Move(mv))
                && self.record.notes(node).nags.iter().any(is_slip)
        })
    }

    fn alternative(&self) -> Option<MoveView> {
        let fork = self.record.parent(self.cursor)?;
        match self.record.ply(self.record.children(fork).find(|&other| other != self.cursor)?)? {
            Ply::Move(mv) => MoveView::new(self.record.position(fork), mv).ok(),
            Ply::Leave(..) => None,
        }
    }

    fn node_view(&self, node: NodeId, number: impl Fn(NodeId) -> u32 + Copy) -> NodeView {
        let (record, notes) = (&self.record, self.record.notes(node));
        let before = record.position(record.parent(node).unwrap_or(node));
        let shapes = comment_shapes(&notes.comment, record.variant());
        NodeView {
            parent: record.parent(node).map(number),
            children: record.children(node).map(number).collect(),
            color: Color(before.turn()),
            number: before.move_number(),
            san: record.san(node).unwrap_or_default(),
            glyphs: notes.nags.iter().filter_map(|nag| nag.symbol()).map(str::to_owned).collect(),
            before: comment_words(&notes.before),
            comment: comment_words(&notes.comment),
            shapes: shapes.iter().map(Shape::to_string).collect(),
            shares: Shares::noted(record, node),
        }
    }
}

impl AnalysisRequest {
    /// The board after the command.
    pub fn answer(&self) -> Result<AnalysisView, Error> {
        let mut analysis = Analysis::open(&self.state)?;
        if let Some(command) = &self.command {
            analysis.apply(command)?;
            // The next request will read this text, so a change that is past a limit fails now.
            analysis = Analysis::open(&analysis.state())?;
        }
        Ok(analysis.view())
    }
}

fn judges_move(nag: Nag) -> bool {
    (Nag::GOOD..=Nag::DUBIOUS).contains(&nag)
}

/// Every node, depth first. Unlike ids, these numbers survive writing and reading, and the main
/// line has the first of them.
fn numbered(record: &Record) -> Vec<NodeId> {
    let (mut order, mut waiting) = (Vec::new(), vec![NodeId::ROOT]);
    while let Some(node) = waiting.pop() {
        order.push(node);
        let first_child = waiting.len();
        waiting.extend(record.children(node));
        waiting[first_child..].reverse();
    }
    order
}
