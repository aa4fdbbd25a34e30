//! Where each piece's steps lead, before any rule about capturing or kings.

use vorchess_core::{HouseRule, Piece, Player, Role, Square};

use super::Model;

/// A change of file and rank.
type Offset = (i8, i8);

const STRAIGHT: &[Offset] = &[(0, 1), (0, -1), (1, 0), (-1, 0)];
const DIAGONAL: &[Offset] = &[(1, 1), (1, -1), (-1, 1), (-1, -1)];
const AROUND: &[Offset] = &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const LEAPS: &[Offset] = &[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// What a piece may do along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Move or capture.
    Free,
    /// Only move: a pawn going straight.
    Step,
    /// Only capture: a pawn going diagonally.
    Capture,
}

/// The squares that a piece would land on in one direction, were no piece in its way.
#[derive(Clone, Debug)]
pub struct Line {
    /// Nearest first.
    pub squares: Vec<Square>,
    /// What the piece may do there.
    pub gait: Gait,
}

impl Model {
    /// Every line of the piece on `from`.
    pub fn lines(&self, from: Square) -> Vec<Line> {
        let mut lines = Vec::new();
        let Some(piece) = self.at(from) else { return lines };
        self.for_each_heading(from, piece, &mut |offset, range, gait| {
            let steps = std::iter::successors(Some(from), |&at| self.step(at, offset));
            let squares = steps.skip(1).take(range).take_while(|&at| at != from).collect();
            lines.push(Line { squares, gait });
        });
        lines
    }

    /// The same position with its portals taken off.
    #[must_use]
    pub fn without_portals(&self) -> Model {
        Model { portals: None, ..self.clone() }
    }

    /// Visits each line of `piece` up to and including the first piece on it.
    pub(super) fn walk(&self, from: Square, piece: Piece, visit: &mut dyn FnMut(Square, Gait)) {
        self.for_each_heading(from, piece, &mut |offset, range, gait| {
            let mut at = from;
            for _ in 0..range {
                match self.step(at, offset) {
                    // V4, P4: no move ends where it began.
                    Some(next) if next != from => at = next,
                    _ => break,
                }
                visit(at, gait);
                if self.at(at).is_some() {
                    break;
                }
            }
        });
    }

    /// Visits each direction of `piece`, with the number of steps it may take that way.
    fn for_each_heading(
        &self,
        from: Square,
        piece: Piece,
        visit: &mut dyn FnMut(Offset, usize, Gait),
    ) {
        if self.plays(HouseRule::FreeCastle) && self.in_castle(from) {
            visit((1, 0), usize::MAX, Gait::Free);
            visit((-1, 0), usize::MAX, Gait::Free);
        }
        let (offsets, range) = match piece.role {
            Role::Knight => (LEAPS, 1),
            Role::King => (AROUND, 1),
            Role::Bishop => (DIAGONAL, usize::MAX),
            Role::Rook => (STRAIGHT, usize::MAX),
            Role::Queen => (AROUND, usize::MAX),
            Role::Pawn => {
                // V7, P5.
                let forward = self.forward(piece.owner);
                let second_rank = if forward == 1 { 1 } else { 6 };
                let range = if from.rank() == Some(second_rank) { 2 } else { 1 };
                visit((0, forward), range, Gait::Step);
                visit((1, forward), 1, Gait::Capture);
                visit((-1, forward), 1, Gait::Capture);
                return;
            }
        };
        for &offset in offsets {
            visit(offset, range, Gait::Free);
        }
    }

    pub(super) fn forward(&self, player: Player) -> i8 {
        if self.variant.is_round() || player == Player::White { 1 } else { -1 }
    }

    /// One step or leap, through the portals if it lands on one.
    fn step(&self, from: Square, offset: Offset) -> Option<Square> {
        let to = self.shift(from, offset)?;
        let (entry, exit) = match self.portals {
            Some([white, black]) if to == white => (white, black),
            Some([white, black]) if to == black => (black, white),
            _ => return Some(to),
        };
        // P2; and P3, since the signs of a leap are those of its diagonal step.
        self.shift(exit, (offset.0.signum(), offset.1.signum())).filter(|&out| out != entry)
    }

    /// The square at an offset, heeding only the shape of the board.
    pub(super) fn shift(&self, from: Square, offset: Offset) -> Option<Square> {
        // V5: nothing passes through the Vortex.
        let (file, rank) = from.coords()?;
        let (file, rank) = (file as i8 + offset.0, rank as i8 + offset.1);
        if self.variant.is_round() {
            match rank {
                0..5 => Square::new(file.rem_euclid(self.variant.files() as i8) as u8, rank as u8),
                5 => Some(Square::VORTEX),
                _ => None,
            }
        } else if matches!((file, rank), (0..8, 0..8)) {
            Square::new(file as u8, rank as u8)
        } else {
            None
        }
    }
}
