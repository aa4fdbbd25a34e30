use std::collections::{BTreeMap, BTreeSet};

use crate::{HouseRules, Piece, Player, Role, Square, Variant, Wing};

/// A position that has not been checked: anything can stand anywhere.
///
/// [`Position::from_setup`](crate::Position::from_setup) checks it.
///
/// ```
/// use vorchess_core::{Fault, Piece, Player, Position, Role, Setup, Variant};
///
/// let mut setup = Setup::empty(Variant::VorChess);
/// setup.pieces.insert("e1".parse()?, Piece::new(Player::White, Role::King));
/// let refusal = Position::from_setup(&setup).unwrap_err();
/// assert_eq!(refusal.faults(), [Fault::NoKing(Player::Black)]);
/// # Ok::<(), vorchess_core::ParseSquareError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The game being played.
    pub variant: Variant,
    /// The house rules in force.
    pub house_rules: HouseRules,
    /// The pieces, dead ones included. A king that has won stands on [`Square::VORTEX`].
    pub pieces: BTreeMap<Square, Piece>,
    /// The portals and their owners.
    pub portals: BTreeMap<Square, Player>,
    /// The players still in, in the order of play. Only VorChess 3 departs from White, Black.
    pub order: Vec<Player>,
    /// The player to move.
    pub turn: Player,
    /// Castling rights. Those that cannot apply are dropped.
    pub castling: BTreeSet<(Player, Wing)>,
    /// The square a pawn has just stepped over. It is dropped unless a capture there is legal.
    pub en_passant: Option<Square>,
    /// The players whose portals rest (P7). Dropped in every variant but `vortex`, and under H5,
    /// where the turn and the move number decide.
    pub resting: BTreeSet<Player>,
    /// Single moves since the fifty-move count last started.
    pub halfmove_clock: u32,
    /// The number of the round of moves being played, from 1.
    pub move_number: u32,
}

impl Setup {
    /// An empty board with everyone in and White to move.
    pub fn empty(variant: Variant) -> Setup {
        Setup {
            variant,
            house_rules: HouseRules::NONE,
            pieces: BTreeMap::new(),
            portals: BTreeMap::new(),
            order: variant.players().to_vec(),
            turn: Player::White,
            castling: BTreeSet::new(),
            en_passant: None,
            resting: BTreeSet::new(),
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    /// The start of a game (V3, T1, P1).
    pub fn start(variant: Variant) -> Setup {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut setup = Setup::empty(variant);
        for &player in variant.players() {
            let mut back_row = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
            if (variant, player) == (Variant::VorChess, Player::Black) {
                back_row.reverse();
            }
            let (first_file, home, front) = match player {
                _ if variant.is_round() => (8 * player as u8, 0, 1),
                Player::White => (0, 0, 1),
                _ => (0, 7, 6),
            };
            for (file, role) in (first_file..).zip(back_row) {
                setup.pieces.insert(Square::at(file, home), Piece::new(player, role));
                setup.pieces.insert(Square::at(file, front), Piece::new(player, Pawn));
            }
            if !variant.is_round() {
                setup.castling.extend(Wing::ALL.map(|wing| (player, wing)));
            }
        }
        if variant.has_portals() {
            setup.portals.insert(Square::at(0, 3), Player::White);
            setup.portals.insert(Square::at(7, 4), Player::Black);
        }
        setup
    }
}
