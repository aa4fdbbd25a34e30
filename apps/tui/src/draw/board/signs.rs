//! The characters for what stands on a space, and for what is pointed out there.

use vorchess_core::{Piece, Player, Role, Setup, Square};

use crate::look::Look;
use crate::state::Scene;
use crate::store::Pieces;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occupant {
    Living(Piece),
    Dead(Role),
    Portal { owner: Player, resting: bool },
}

impl Occupant {
    pub(super) fn at(setup: &Setup, square: Square) -> Option<Occupant> {
        let portal = |&owner| Occupant::Portal { owner, resting: setup.resting.contains(&owner) };
        match setup.pieces.get(&square) {
            Some(&piece) if setup.order.contains(&piece.owner) => Some(Occupant::Living(piece)),
            Some(piece) => Some(Occupant::Dead(piece.role)),
            None => setup.portals.get(&square).map(portal),
        }
    }

    pub(super) fn glyph(self, figurines: bool) -> String {
        const HOLLOW: [&str; 6] = ["♙", "♘", "♗", "♖", "♕", "♔"];
        const SOLID: [&str; 6] = ["♟", "♞", "♝", "♜", "♛", "♚"];
        let Piece { owner, role } = match self {
            Occupant::Living(piece) => piece,
            Occupant::Dead(role) => Piece::new(Player::Black, role),
            Occupant::Portal { owner: Player::White, .. } => return "V".to_owned(),
            Occupant::Portal { .. } => return "v".to_owned(),
        };
        match (figurines, owner) {
            (true, Player::White) => HOLLOW[role.index()].to_owned(),
            (true, _) => SOLID[role.index()].to_owned(),
            (false, Player::Black) => role.letter().to_ascii_lowercase().into(),
            (false, _) => role.letter().into(),
        }
    }

    /// What stands on either side of the glyph, so that colour is never the only sign.
    pub(super) fn flanks(self) -> [Option<char>; 2] {
        match self {
            Occupant::Living(Piece { owner: Player::Red, .. }) => [Some('~'), None],
            Occupant::Living(_) => [None, None],
            Occupant::Dead(_) => [Some('x'), None],
            Occupant::Portal { resting: false, .. } => [Some('('), Some(')')],
            Occupant::Portal { resting: true, .. } => [Some('{'), Some('}')],
        }
    }

    /// The flanks that set a piece off from the names of empty spaces.
    pub(super) fn brackets(self) -> [Option<char>; 2] {
        match self {
            Occupant::Living(piece) => {
                [['(', ')'], ['[', ']'], ['<', '>']][piece.owner.index()].map(Some)
            }
            _ => self.flanks(),
        }
    }
}

/// The sign to the right of a piece.
pub(super) fn mark(scene: &Scene, square: Square) -> Option<char> {
    let kinds =
        [(&scene.targets, '*'), (&scene.checks, '+'), (&scene.hanging, '?'), (&scene.barring, '!')];
    kinds.into_iter().find(|(squares, _)| squares.contains(&square)).map(|(_, mark)| mark)
}

pub(super) fn uses_figurines(look: Look, set: Pieces) -> bool {
    look.unicode && set != Pieces::Letters
}
