//! Choosing a move on the board, with the cursor or the mouse.

use vorchess_core::{Move, Player, Position, Square, Variant};

use super::cycle::cycle;

/// A direction on the screen, counter-clockwise as the files go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Down,
    Right,
    Up,
    Left,
}

#[derive(Default)]
pub(crate) struct Picker {
    /// Hidden until a key moves it, or a piece is dragged.
    pub(crate) cursor: Option<Square>,
    pub(crate) selected: Option<Square>,
    /// The space under the mouse.
    pub(super) hover: Option<Square>,
    /// The piece that the last press of the mouse put down.
    pub(super) put_down: Option<Square>,
}

fn owner(position: &Position, square: Square) -> Option<Player> {
    position.piece_at(square).map(|piece| piece.owner).or(position.portal_at(square))
}

impl Picker {
    pub(crate) fn pointed(&self) -> Option<Square> {
        self.hover.or(self.cursor)
    }

    pub(super) fn pick_up(&mut self, square: Square, position: &Position) {
        self.selected = owner(position, square).map(|_| square);
    }

    /// Picks up or puts down a piece. Gives the move that this asks for, legal or not.
    pub(super) fn touch(&mut self, square: Square, position: &Position) -> Option<Move> {
        let from = self.selected.take();
        if from == Some(square) {
            return None;
        }
        let moving = from.filter(|&from| owner(position, from) == Some(position.turn()));
        let wanted = moving.map(|from| Move::new(from, square));
        // Touching another piece of one's own picks that one up instead.
        if wanted.is_none() || owner(position, square) == Some(position.turn()) {
            self.pick_up(square, position);
            return None;
        }
        wanted
    }

    /// Puts the cursor on the next target, or with nothing picked up on the next piece that can move.
    pub(super) fn jump(&mut self, position: &Position, steps: isize) {
        let mut stops: Vec<Square> = match self.selected {
            Some(from) => position.reach(from).iter().map(|mv| mv.to).collect(),
            None => position.legal_moves().iter().map(|mv| mv.from).collect(),
        };
        stops.extend(self.cursor);
        stops.sort_unstable();
        stops.dedup();
        if let Some(&first) = stops.first() {
            self.cursor = Some(self.cursor.map_or(first, |at| cycle(&stops, at, steps)));
        }
        self.hover = None;
    }

    /// Moves the cursor to the neighbour that lies that way on the screen. It first appears at `home`.
    pub(super) fn step(
        &mut self,
        way: Heading,
        variant: Variant,
        home: Option<Square>,
        bottom: Player,
        round: bool,
    ) {
        let (files, ranks) = (i32::from(variant.files()), i32::from(variant.ranks()));
        let Some(at) = self.cursor.or(self.hover.take()) else {
            self.cursor = self.selected.or(home).or(Square::new(0, 0));
            return;
        };
        self.hover = None;
        // The first file to the right of the lowest point of a round board.
        let lowest = 8 * bottom.index() as i32 + 4;
        let Some((file, rank)) = at.coords() else {
            let file = (lowest + if round { way as i32 * files / 4 } else { 0 }) % files;
            self.cursor = Square::new(file as u8, ranks as u8 - 1);
            return;
        };
        let (file, rank) = (i32::from(file), i32::from(rank));
        // How many quarter turns this part of the board is from being upright.
        let turns = match (round, variant.is_round()) {
            (true, _) => (file - lowest + files / 8).rem_euclid(files) * 4 / files,
            (false, false) if bottom == Player::Black => 2,
            _ => 0,
        };
        let (across, inward) =
            [(0, -1), (1, 0), (0, 1), (-1, 0)][(way as i32 - turns).rem_euclid(4) as usize];
        self.cursor = match (variant.is_round(), rank + inward) {
            (true, rank) if rank == ranks => Some(Square::VORTEX),
            (true, rank) => Square::new((file + across).rem_euclid(files) as u8, rank.max(0) as u8),
            (false, rank) => Square::new((file + across).clamp(0, 7) as u8, rank.clamp(0, 7) as u8),
        };
    }
}
