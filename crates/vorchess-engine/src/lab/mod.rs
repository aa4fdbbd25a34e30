//! The engine's insides, for the project's own tuner and experiments. Unlike the rest of the crate,
//! this changes whenever the evaluation or the search does.

use std::fmt::Write;
use std::sync::Arc;

use vorchess_core::{Player, Position, Variant};

use crate::Engine;
pub use crate::eval::Weights;
pub use crate::eval::nnue::format::{Network, Shape};
pub use crate::eval::nnue::round::{KINDS_OF_MEN, RINGS};
use crate::eval::nnue::{self, Accumulator, turns_to_wait};
pub use crate::eval::nnue::{CENTIPAWNS_PER_OUTPUT, FULLY_ON, NEURONS};
use crate::eval::terms::Term;
use crate::eval::{self, Evaluator, Learned, Tally, Trading};
pub use crate::score::CENTIPAWNS_PER_LOGIT;
pub use crate::search::Techniques;
use crate::search_board::{BoardKind, SearchBoard, on_board};

impl Engine {
    /// Evaluates with `weights`, which must be those of the board it is then given.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
        self.clear();
    }

    /// Searches with just these techniques.
    pub fn set_techniques(&mut self, techniques: Techniques) {
        self.techniques = Some(techniques);
    }
}

impl Weights {
    /// No board has more.
    pub const MOST_SLOTS: usize = eval::weights::CAPACITY;

    /// The weights that the engine plays `variant` with.
    pub fn of(variant: Variant) -> Weights {
        let mut weights = Weights::built_in(BoardKind::of(variant)).clone();
        weights.network = nnue::built_in::network(weights.kind).cloned().map(Arc::new);
        weights
    }

    /// Reads a weights file of any variant on the same shape of board.
    ///
    /// # Panics
    /// If it is not one.
    pub fn from_text(variant: Variant, text: &str) -> Weights {
        Weights::parse(BoardKind::of(variant), text)
    }

    /// The opening and ending weight of every slot.
    pub fn to_pairs(&self) -> Vec<[i32; 2]> {
        (0..self.terms().iter().map(|term| term.len).sum()).map(|slot| self.get(slot)).collect()
    }

    /// The text of a weights file.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for term in self.terms() {
            text.push_str(term.name);
            for [opening, ending] in (0..term.len).map(|index| self.get(term.slot(index))) {
                let _ = write!(text, " {opening},{ending}");
            }
            text.push('\n');
        }
        text
    }

    /// Each player's standing in `position`, the network's correction included.
    pub fn standings(&self, position: &Position) -> [i32; 3] {
        on_board!(position, board => Learned::new(board, Some(self), Trading::Wary).standings(board))
    }

    /// The whole evaluation of `position`, for its mover.
    pub fn evaluate(&self, position: &Position) -> i32 {
        on_board!(position, board => Learned::new(board, Some(self), Trading::Wary).evaluate(board))
    }
}

/// One slot of the weights applying to one player.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    /// Whose standing it adds to.
    pub player: Player,
    /// The place in [`Weights::to_pairs`].
    pub slot: u16,
    /// How many times.
    pub count: i8,
}

impl Tally for Vec<Feature> {
    fn add(&mut self, player: Player, term: Term, index: usize, count: i32) {
        if count != 0 {
            self.push(Feature { player, slot: term.slot(index) as u16, count: count as i8 });
        }
    }
}

/// The features of a position.
pub fn features(position: &Position) -> Vec<Feature> {
    let mut features = Vec::new();
    on_board!(position, board => board.survey(&mut features));
    features
}

/// The share of the opening weights in the evaluation of `position`, from 0 to 1.
pub fn phase(position: &Position) -> f32 {
    on_board!(position, board => eval::phase(board) as f32 / eval::OPENING as f32)
}

/// The shape of the network for `variant`.
pub fn shape(variant: Variant) -> Shape {
    BoardKind::of(variant).shape()
}

/// How many others move before `player`, and the network's inputs in each of that player's views.
pub fn views(position: &Position, player: Player) -> (usize, Vec<Vec<usize>>) {
    fn of<B: SearchBoard>(board: &B, player: Player) -> (usize, Vec<Vec<usize>>) {
        (turns_to_wait(board, player), B::Accumulator::views(board, player))
    }
    on_board!(position, board => of(board, player))
}

/// How much of a lead counts in `position`, from 0 to 1: if it is White's, and if it is Black's.
pub fn winnable_shares(position: &Position) -> [f32; 2] {
    on_board!(position, board => [1_024, -1_024].map(|lead| {
        (board.winnable(2 * lead) - board.winnable(lead)) as f32 / lead as f32
    }))
}
