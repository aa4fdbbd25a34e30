//! The geometry of the round boards (V4, V5).
//!
//! Rings 2 to 5 are the *field*, four bits to a file, so a step inward is a shift by one and a step
//! round the board a rotation by four. The Castle follows, a bit to a file, and then the Vortex.
//! The two-player field is exactly the low word.

use super::Round;
use crate::board::Bits;

const EVERY_FILE: u64 = 0x1111_1111_1111_1111;

/// What can be reached from one space.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) knight: u128,
    pub(super) king: u128,
    /// The file, then the two diagonals. Each has one space a ring, and ends in the Vortex.
    pub(super) lines: [u128; 3],
    /// The other spaces of the same ring.
    pub(super) ring: u128,
    /// Where a pawn stands to capture here.
    pub(super) pawn_sources: u128,
    /// 0 for the Castle, 5 for the Vortex.
    pub(super) rank: u8,
}

struct Tables {
    spaces: [Reach; 128],
    /// By rank and the rings of the field that block a line: the whole rings that a slide reaches.
    rings_reached: [[u128; 16]; 8],
}

static SIXTEEN_FILES: Tables = Tables::new(16);
static TWENTY_FOUR_FILES: Tables = Tables::new(24);

/// The bit of a file and a rank; rank 5 is the Vortex.
#[inline(always)]
pub(super) const fn index(files: u8, file: u8, rank: u8) -> u8 {
    match rank {
        0 => 4 * files + file,
        5 => 5 * files,
        _ => 4 * file + rank - 1,
    }
}

const fn whole_ring(files: u8, rank: u8) -> u128 {
    let (mut ring, mut file) = (0, 0);
    while file < files {
        ring |= 1 << index(files, file, rank);
        file += 1;
    }
    ring
}

impl<const FILES: u8> Round<FILES> {
    /// The spaces of each ring, from the Castle inward.
    pub const RINGS: [u128; 5] = [
        whole_ring(FILES, 0),
        whole_ring(FILES, 1),
        whole_ring(FILES, 2),
        whole_ring(FILES, 3),
        whole_ring(FILES, 4),
    ];

    /// Rings 2 to 5, where pieces capture and are captured.
    pub const FIELD: u128 = (1 << (4 * FILES)) - 1;

    /// The index of the Vortex, which is also the highest.
    pub const VORTEX: u8 = 5 * FILES;

    pub(super) const CASTLE: u128 = Self::RINGS[0];
    pub(super) const VORTEX_SET: u128 = 1 << Self::VORTEX;

    #[inline(always)]
    fn tables() -> &'static Tables {
        if FILES == 16 { &SIXTEEN_FILES } else { &TWENTY_FOUR_FILES }
    }

    #[inline(always)]
    pub(super) fn space(index: u8) -> &'static Reach {
        &Self::tables().spaces[usize::from(index & 127)]
    }

    /// The ring of a space: 0 for the Castle, 5 for the Vortex.
    #[inline(always)]
    pub fn rank_of(index: u8) -> u8 {
        Self::space(index).rank
    }

    /// The field's part of `set`, one ring nearer the Vortex. Ring 5 drops out.
    #[inline(always)]
    pub fn inward(set: u128) -> u128 {
        (set & Self::FIELD & !Self::RINGS[4]) << 1 & Self::FIELD
    }

    /// The field's part of `set`, turned one file counter-clockwise, and one file clockwise.
    #[inline(always)]
    pub fn sideways(set: u128) -> [u128; 2] {
        if FILES == 16 {
            let field = set as u64;
            return [field.rotate_left(4).into(), field.rotate_right(4).into()];
        }
        let (field, last_file) = (set & Self::FIELD, 4 * FILES - 4);
        [
            (field << 4 | field >> last_file) & Self::FIELD,
            (field >> 4 | field << last_file) & Self::FIELD,
        ]
    }

    /// The rings from `rank` as far as the nearest of `blockers` on either side.
    #[inline(always)]
    pub(super) fn rings_reached(rank: u8, blockers: u64) -> u128 {
        Self::tables().rings_reached[usize::from(rank & 7)][blockers as usize & 15]
    }

    /// A slide both ways along a file or diagonal.
    #[inline(always)]
    pub(super) fn along_line(rank: u8, line: u128, occupied: u128) -> u128 {
        // One space a ring, so adding up all the files carries nothing.
        let blockers = line & occupied & Self::FIELD;
        let rings = (blockers as u64 | (blockers >> 64) as u64).wrapping_mul(EVERY_FILE) >> 60;
        line & Self::rings_reached(rank, rings)
    }

    /// A slide both ways round a ring of the field.
    #[inline(always)]
    pub(super) fn round_field(from: u8, occupied: u128) -> u128 {
        if FILES == 16 {
            let blockers = (occupied as u64).rotate_right(from.into()) & EVERY_FILE << 4;
            return (to_nearest(blockers) & EVERY_FILE << 4).rotate_left(from.into()).into();
        }
        let (ring, own) = (Self::space(from).ring, u128::bit(from));
        let blockers = ring & occupied;
        if blockers == 0 {
            return ring;
        }
        let (below, above) = (blockers & (own - 1), blockers & !(own - 1));
        let next = if above == 0 { blockers } else { above }.first();
        let previous = if below == 0 { blockers } else { below }.ilog2() as u8;
        // Subtracting across the seam leaves the complement of the arc, less one.
        let arc = |start: u8, end: u8| {
            let span = (u128::bit(end) << 1).wrapping_sub(u128::bit(start));
            if end < start { span.wrapping_sub(1) } else { span }
        };
        ring & (arc(from, next) | arc(previous, from))
    }

    /// A slide both ways round the Castle.
    #[inline(always)]
    pub(super) fn round_castle(from: u8, occupied: u128) -> u128 {
        let (file, others) = (from - 4 * FILES, (1u64 << FILES) - 2);
        let castle = ((occupied & Self::CASTLE) >> (4 * FILES)) as u64;
        let blockers = (castle | castle << FILES) >> file & others;
        let reached = (to_nearest(blockers) & others) << file;
        u128::from(reached | reached >> FILES) << (4 * FILES) & Self::CASTLE
    }
}

/// For a ring turned so that the slider is on bit 0: all bits but those beyond the outer `blockers`.
#[inline(always)]
fn to_nearest(blockers: u64) -> u64 {
    (blockers ^ blockers.wrapping_sub(1)) | !0 << (blockers | 1).ilog2()
}

impl Tables {
    const fn new(files: u8) -> Tables {
        let nowhere =
            Reach { knight: 0, king: 0, lines: [0; 3], ring: 0, pawn_sources: 0, rank: 5 };
        let mut tables = Tables { spaces: [nowhere; 128], rings_reached: [[0; 16]; 8] };
        let mut space = 0;
        while space < 5 * files {
            let (file, rank) = (space / 5, space % 5);
            tables.spaces[index(files, file, rank) as usize] = Reach::new(files, file, rank);
            space += 1;
        }
        let mut case = 0;
        while case < 5 * 16 {
            let (rank, blockers) = (case / 16, case % 16);
            tables.rings_reached[rank as usize][blockers as usize] =
                rings_reached(files, rank, blockers);
            case += 1;
        }
        tables
    }
}

const fn rings_reached(files: u8, rank: u8, blockers: u8) -> u128 {
    let stops = (blockers << 1 | 0b10_0001) & !(1 << rank);
    let (mut outer, mut inner) = (rank, rank);
    while outer > 0 && stops >> outer & 1 == 0 {
        outer -= 1;
    }
    while stops >> inner & 1 == 0 {
        inner += 1;
    }
    let mut rings = 0;
    while outer <= inner {
        rings |= whole_ring(files, outer);
        outer += 1;
    }
    rings
}

impl Reach {
    const fn new(files: u8, file: u8, rank: u8) -> Reach {
        let ring = whole_ring(files, rank) ^ 1 << index(files, file, rank);
        let mut reach = Reach { knight: 0, king: 0, lines: [0; 3], ring, pawn_sources: 0, rank };
        // Every space within five files, on every ring and in the Vortex.
        let mut case: i8 = 0;
        while case < 11 * 6 {
            let (across, to_rank) = (case % 11 - 5, case / 11);
            let inward = to_rank - rank as i8;
            let to_file = (file as i8 + across).rem_euclid(files as i8);
            let bit = 1 << index(files, to_file as u8, to_rank as u8);
            if (across * inward).abs() == 2 {
                reach.knight |= bit;
            }
            if across.abs() <= 1 && inward.abs() <= 1 && (across != 0 || inward != 0) {
                reach.king |= bit;
            }
            if inward != 0 && (across == 0 || across.abs() == inward.abs()) {
                reach.lines[(across / inward).rem_euclid(3) as usize] |= bit;
            }
            if across.abs() == 1 && inward == -1 {
                reach.pawn_sources |= bit;
            }
            case += 1;
        }
        reach
    }
}
