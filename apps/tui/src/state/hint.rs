//! A hint, which gives away a little more each time that it is asked for.

use vorchess_core::{Move, Square};
use vorchess_study::HintView;

pub(crate) struct Hint {
    /// What is said at each step. The last tells the move, and the one before it the piece.
    steps: Vec<String>,
    shown: usize,
    mv: Move,
}

impl Hint {
    pub(super) fn new(hint: &HintView) -> Hint {
        let answer = format!("Try {}. {}", hint.mv.san, hint.why);
        let steps = vec![hint.idea.clone(), hint.piece.clone(), answer];
        Hint { steps, shown: 0, mv: hint.mv.to_move() }
    }

    /// For a move that has no idea to go with it.
    pub(super) fn bare(mv: Move, san: &str) -> Hint {
        let steps = vec![format!("Move what stands on {}.", mv.from), format!("Try {san}.")];
        Hint { steps, shown: 0, mv }
    }

    pub(super) fn advance(&mut self) {
        self.shown += usize::from(self.has_more());
    }

    pub(crate) fn has_more(&self) -> bool {
        self.shown + 1 < self.steps.len()
    }

    pub(crate) fn text(&self) -> &str {
        &self.steps[self.shown]
    }

    pub(super) fn piece(&self) -> Option<Square> {
        (self.shown + 2 >= self.steps.len()).then_some(self.mv.from)
    }

    pub(super) fn whole_move(&self) -> Option<Move> {
        (!self.has_more()).then_some(self.mv)
    }
}
