//! Where each position of an ending stands in its table.
//!
//! The board is turned until White's king is on file `a`, and mirrored if Black's is then beyond
//! file `i`. The player to move and the kings select a *block*, and the other men an entry in it.
//! With both kings on the mirror's axis a position and its image each keep an entry, and so does
//! each order of like men.

use vorchess_core::board::{Bits, Board as _};
use vorchess_core::{Piece, Player, Role, Square};

use crate::{Board, Ending};

const FILES: u8 = 16;
const RINGS: usize = 5;
const SPACES: usize = RINGS * FILES as usize;
/// How many files Black's king can be from White's, one way round.
const DISTANCES: usize = FILES as usize / 2 + 1;
const KING_PAIRS: usize = RINGS * RINGS * DISTANCES;
pub(crate) const BLOCKS: usize = 2 * KING_PAIRS;
const MOST_MEN: usize = Ending::MOST_MEN as usize;

/// Sixteen times the ring, counted outward from ring 5, plus the file. The Castle comes last, so a
/// pawn needs only the first 64. Tables keep this numbering, whatever becomes of the core's.
pub(crate) type Space = u8;

/// The space of each of a layout's men.
pub(crate) type Placement = [Space; MOST_MEN];

/// How a placement is turned so that White's king is on file `a`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Image {
    Turned,
    Mirrored,
}

impl Image {
    #[inline(always)]
    fn of(self, space: Space, white_king: Space) -> Space {
        let file = match self {
            Image::Turned => space.wrapping_sub(white_king),
            Image::Mirrored => white_king.wrapping_sub(space),
        };
        space / FILES * FILES + file % FILES
    }

    /// Whether tables hold this image of `placement`. They hold at least one of the two.
    #[inline(always)]
    pub(crate) fn is_kept(self, placement: &Placement) -> bool {
        usize::from(self.of(placement[1], placement[0]) % FILES) < DISTANCES
    }
}

/// Whether the mirror image of a placement in a table has an entry of its own.
#[inline(always)]
pub(crate) fn is_on_axis(placement: &Placement) -> bool {
    Image::Mirrored.is_kept(placement)
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) ending: Ending,
    /// White's king, Black's king, and the others.
    pub(crate) men: Vec<Piece>,
    /// For each man but the kings, how far apart the entries of neighbouring spaces are.
    pub(crate) strides: [u32; MOST_MEN],
    pub(crate) block_size: usize,
    /// By the core's index.
    spaces: [Space; 128],
    /// By space.
    indices: [u8; 128],
}

impl Layout {
    pub(crate) fn new(ending: Ending) -> Layout {
        let kings = [Player::White, Player::Black].map(|owner| Piece::new(owner, Role::King));
        let men: Vec<Piece> = kings.into_iter().chain(ending.men_beside_kings()).collect();
        let (mut strides, mut block_size) = ([0; MOST_MEN], 1);
        for (man, stride) in men.iter().zip(&mut strides).skip(2).rev() {
            *stride = block_size as u32;
            block_size *= if man.role == Role::Pawn { SPACES - usize::from(FILES) } else { SPACES };
        }
        let board = Board::bare(Player::White, ending.house_rules());
        let (mut spaces, mut indices) = ([0; 128], [0; 128]);
        for space in 0..SPACES as u8 {
            let square = Square::new(space % FILES, RINGS as u8 - 1 - space / FILES);
            let index = square.and_then(|it| board.index_of(it)).expect("a space of the board");
            (spaces[usize::from(index)], indices[usize::from(space)]) = (space, index);
        }
        Layout { ending, men, strides, block_size, spaces, indices }
    }

    pub(crate) fn entries(&self) -> usize {
        BLOCKS * self.block_size
    }

    #[inline(always)]
    pub(crate) fn space(&self, index: u8) -> Space {
        self.spaces[usize::from(index & 127)]
    }

    #[inline(always)]
    pub(crate) fn index(&self, space: Space) -> u8 {
        self.indices[usize::from(space & 127)]
    }

    /// The block and the entry in it of an `image` of `placement` that is kept.
    #[inline(always)]
    pub(crate) fn locate(
        &self,
        placement: &Placement,
        turn: Player,
        image: Image,
    ) -> (usize, usize) {
        let seen = placement.map(|space| image.of(space, placement[0]));
        let rings = usize::from(seen[0] / FILES) * RINGS + usize::from(seen[1] / FILES);
        let kings = rings * DISTANCES + usize::from(seen[1] % FILES);
        let entry: u32 = (2..MOST_MEN).map(|man| u32::from(seen[man]) * self.strides[man]).sum();
        (turn.index() * KING_PAIRS + kings, entry as usize)
    }

    /// The block and entry of `board`, on which `stronger` has the men of the table's White.
    #[inline(always)]
    pub(crate) fn locate_board(&self, board: &Board, stronger: Player) -> (usize, usize) {
        let seat =
            |player: Player| if stronger == Player::White { player } else { player.opponent() };
        let (mut placement, mut unplaced) = ([0; MOST_MEN], u128::FULL);
        for (man, space) in self.men.iter().zip(&mut placement) {
            let index = (board.army(seat(man.owner)) & board.role(man.role) & unplaced).first();
            unplaced ^= u128::bit(index);
            *space = self.space(index);
        }
        let image = if Image::Turned.is_kept(&placement) { Image::Turned } else { Image::Mirrored };
        self.locate(&placement, seat(board.turn()), image)
    }

    /// Where the men of an entry stand, and who is to move.
    #[inline(always)]
    pub(crate) fn placement(&self, block: usize, entry: usize) -> (Placement, Player) {
        let (rings, distance) = (block % KING_PAIRS / DISTANCES, block % DISTANCES);
        let mut placement = [0; MOST_MEN];
        placement[0] = (rings / RINGS) as u8 * FILES;
        placement[1] = (rings % RINGS) as u8 * FILES + distance as u8;
        let mut rest = entry as u32;
        for (space, &stride) in placement.iter_mut().zip(&self.strides).take(self.men.len()).skip(2)
        {
            (*space, rest) = ((rest / stride) as u8, rest % stride);
        }
        (placement, if block < KING_PAIRS { Player::White } else { Player::Black })
    }

    /// Visits each entry of `block` that is a valid position.
    #[inline(always)]
    pub(crate) fn for_each_position(&self, block: usize, mut visit: impl FnMut(usize, &Board)) {
        let last = self.men.len() - 1;
        // Along a row only the last man moves. Two bare kings make a row of one.
        let row_size = if last > 2 { self.strides[last - 1] as usize } else { self.block_size };
        for row in (0..self.block_size).step_by(row_size) {
            let (placement, turn) = self.placement(block, row);
            let Some(others) = self.board_with(&placement[..last], turn) else { continue };
            for step in 0..row_size {
                let index = self.index(placement[last] + step as u8);
                if others.occupied().has(index) {
                    continue;
                }
                let mut board = others;
                board.put(self.men[last], index);
                if !board.checkers(turn.opponent()).any() {
                    visit(row + step, &board);
                }
            }
        }
    }

    /// A board with the first men on `spaces`, unless two share one.
    fn board_with(&self, spaces: &[Space], turn: Player) -> Option<Board> {
        let mut board = Board::bare(turn, self.ending.house_rules());
        for (&man, &space) in self.men.iter().zip(spaces) {
            if board.occupied().has(self.index(space)) {
                return None;
            }
            board.put(man, self.index(space));
        }
        Some(board)
    }
}
