//! The geometry of the square board, portals aside. A space's index is `8 * rank + file`.

use crate::Player;

pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const DIAGONAL_C2_H7: u64 = 0x0080_4020_1008_0400;

/// One of the eight ways a queen moves.
#[derive(Clone, Copy)]
pub(super) struct Direction(u8);

/// Files and ranks of each direction: the odd ones are diagonal.
const STEPS: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

impl Direction {
    /// The direction of a slide or step, and of the diagonal half of a knight's leap (P3).
    #[inline(always)]
    pub(super) fn between(from: u8, to: u8) -> Direction {
        Direction(TABLES.directions[at(from)][at(to)])
    }

    #[inline(always)]
    pub(super) fn is_diagonal(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub(super) fn ray(self, from: u8) -> u64 {
        TABLES.rays[at(from)][usize::from(self.0 & 7)]
    }

    /// The next square, or nothing at the edge.
    #[inline(always)]
    pub(super) fn step(self, from: u8) -> u64 {
        self.ray(from) & king(from)
    }

    /// The knight's leaps that end in this direction.
    #[inline(always)]
    pub(super) fn leaps(self, from: u8) -> u64 {
        TABLES.leaps[at(from)][usize::from(self.0 & 7)]
    }

    /// The ray up to and including its first occupied square.
    #[inline(always)]
    pub(super) fn slide(self, from: u8, occupied: u64) -> u64 {
        let ray = self.ray(from);
        let above = ray & occupied & (!0 << at(from));
        let below = (ray & occupied) ^ above;
        ray & (above ^ above.wrapping_sub(1)) & (!0 << (below | 1).ilog2())
    }
}

#[inline(always)]
fn at(index: u8) -> usize {
    usize::from(index & 63)
}

/// The squares after `from` up to and including `to`, which share a line.
#[inline(always)]
pub(super) fn path(from: u8, to: u8) -> u64 {
    let direction = Direction::between(from, to);
    direction.ray(from) ^ direction.ray(to)
}

#[inline(always)]
pub(super) fn king(from: u8) -> u64 {
    TABLES.squares[at(from)].king
}

#[inline(always)]
pub(super) fn knight(from: u8) -> u64 {
    TABLES.squares[at(from)].knight
}

/// What a rook would reach on an empty board.
#[inline(always)]
pub(super) fn straight_lines(from: u8) -> u64 {
    TABLES.squares[at(from)].straight
}

/// What a bishop would reach on an empty board.
#[inline(always)]
pub(super) fn diagonal_lines(from: u8) -> u64 {
    let square = &TABLES.squares[at(from)];
    square.diagonals[0] | square.diagonals[1]
}

/// Each line's six inner squares are multiplied into an index, so the tables stay in the first cache.
#[inline(always)]
pub(super) fn bishop(from: u8, occupied: u64) -> u64 {
    let [rising, falling] = TABLES.squares[at(from)].diagonals;
    let files = &TABLES.files_reached[at(from) % 8];
    let along =
        |line: u64| line & files[((line & occupied).wrapping_mul(FILE_A << 1) >> 58) as usize];
    along(rising) | along(falling)
}

#[inline(always)]
pub(super) fn rook(from: u8, occupied: u64) -> u64 {
    let (file, rank) = (at(from) % 8, at(from) / 8);
    let on_rank = TABLES.files_reached[file][(occupied >> (8 * rank + 1)) as usize % 64];
    let on_file = TABLES.ranks_reached[rank][file_key(occupied >> file)];
    (on_rank & 0xFF << (8 * rank)) | on_file << file
}

#[inline(always)]
const fn file_key(occupied: u64) -> usize {
    ((occupied & FILE_A).wrapping_mul(DIAGONAL_C2_H7) >> 58) as usize
}

#[inline(always)]
pub(super) fn forward(player: Player, set: u64) -> u64 {
    if player == Player::White { set << 8 } else { set >> 8 }
}

#[inline(always)]
pub(super) fn east(set: u64) -> u64 {
    (set & !FILE_H) << 1
}

#[inline(always)]
pub(super) fn west(set: u64) -> u64 {
    (set & !FILE_A) >> 1
}

#[inline(always)]
pub(super) fn pawn_captures(player: Player, pawns: u64) -> u64 {
    let ahead = forward(player, pawns);
    east(ahead) | west(ahead)
}

/// The rank that `player` would number `rank + 1`.
#[inline(always)]
pub(super) fn own_rank(player: Player, rank: u32) -> u64 {
    0xFF << (8 * if player == Player::White { rank } else { 7 - rank })
}

#[derive(Clone, Copy)]
struct Reach {
    king: u64,
    knight: u64,
    straight: u64,
    diagonals: [u64; 2],
}

struct Tables {
    squares: [Reach; 64],
    rays: [[u64; 8]; 64],
    leaps: [[u64; 8]; 64],
    directions: [[u8; 64]; 64],
    /// By file and the inner files occupied: the whole files that a slide reaches.
    files_reached: [[u64; 64]; 8],
    /// By rank and `file_key`: the squares of file `a` that a slide reaches.
    ranks_reached: [[u64; 64]; 8],
}

static TABLES: Tables = {
    let mut tables = Tables {
        squares: [Reach { king: 0, knight: 0, straight: 0, diagonals: [0; 2] }; 64],
        rays: [[0; 8]; 64],
        leaps: [[0; 8]; 64],
        directions: [[0; 64]; 64],
        files_reached: [[0; 64]; 8],
        ranks_reached: [[0; 64]; 8],
    };
    let mut pair = 0;
    while pair < 64 * 64 {
        if pair / 64 != pair % 64 {
            tables.relate(pair / 64, pair % 64);
        }
        pair += 1;
    }
    let mut case = 0;
    while case < 8 * 64 {
        let (place, inner) = (case / 64, case % 64);
        let reached = slide_along_line(place, (inner as u64) << 1);
        tables.files_reached[place][inner] = reached * FILE_A;
        tables.ranks_reached[place][file_key(onto_file((inner as u64) << 1))] = onto_file(reached);
        case += 1;
    }
    tables
};

impl Tables {
    const fn relate(&mut self, from: usize, to: usize) {
        let files = (to % 8) as i8 - (from % 8) as i8;
        let ranks = (to / 8) as i8 - (from / 8) as i8;
        let mut direction = 0;
        while STEPS[direction].0 != files.signum() || STEPS[direction].1 != ranks.signum() {
            direction += 1;
        }
        self.directions[from][to] = direction as u8;
        let (reach, bit) = (&mut self.squares[from], 1 << to);
        if files.abs() <= 1 && ranks.abs() <= 1 {
            reach.king |= bit;
        }
        if (files * ranks).abs() == 2 {
            reach.knight |= bit;
            self.leaps[from][direction] |= bit;
        } else if files == 0 || ranks == 0 {
            reach.straight |= bit;
            self.rays[from][direction] |= bit;
        } else if files.abs() == ranks.abs() {
            reach.diagonals[(files != ranks) as usize] |= bit;
            self.rays[from][direction] |= bit;
        }
    }
}

/// The places of a line of eight that a slide from `place` reaches.
const fn slide_along_line(place: usize, occupied: u64) -> u64 {
    let above = occupied & !1 << place;
    let below = occupied & ((1 << place) - 1);
    (above ^ above.wrapping_sub(1)) & (!0 << (below | 1).ilog2()) & 0xFF & !(1 << place)
}

/// A line of eight places laid up file `a`.
const fn onto_file(line: u64) -> u64 {
    let (mut file, mut place) = (0, 0);
    while place < 8 {
        file |= (line >> place & 1) << (8 * place);
        place += 1;
    }
    file
}
