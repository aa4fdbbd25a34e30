//! The names and sizes of the evaluation's terms.

/// A run of weights, of which a survey picks entries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub(crate) name: &'static str,
    pub(crate) start: usize,
    pub(crate) len: usize,
}

impl Term {
    #[inline(always)]
    pub(crate) fn slot(self, index: usize) -> usize {
        debug_assert!(index < self.len, "{} has no entry {index}", self.name);
        self.start + index
    }
}

/// Declares terms that follow each other, and `ALL` of them.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $len:expr,)*) => {
        pub(crate) const ALL: &[super::Term] = &[$($name),*];
        terms!(@from 0; $($(#[$doc])* $name: $len,)*);
    };
    (@from $start:expr;) => {};
    (@from $start:expr; $(#[$doc:meta])* $name:ident: $len:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub(crate) const $name: super::Term = super::Term { name: stringify!($name), start: $start, len: $len };
        terms!(@from $name.start + $name.len; $($rest)*);
    };
}

/// A pawn attacks a minor piece, a major one; a minor piece attacks a pawn, a minor piece, a major
/// one; a rook attacks a pawn, a minor piece, a queen. Then the same for the mover.
pub(crate) const THREATS: usize = 2 * 8;

/// Few squares to go to matter one by one, many only roughly.
const MOBILITY_STEPS: usize = 8;

/// A board's `MOBILITY` and `MOBILITY_STEP`, which always apply together.
#[derive(Clone, Copy)]
pub(crate) struct Mobility(Term, Term);

impl Mobility {
    /// The term, index and count of each, for an officer who reaches so many safe `spaces`.
    pub(crate) fn entries(self, officer: usize, spaces: u32) -> [(Term, usize, i32); 2] {
        let step = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7][spaces.min(13) as usize];
        [(self.0, officer, spaces as i32), (self.1, MOBILITY_STEPS * officer + step, 1)]
    }
}

/// Ranks count from a player's own side, and files from the nearer edge. An *officer* is a knight,
/// bishop, rook or queen, indexed in that order.
pub(crate) mod grid {
    pub(crate) const MOBILITY_TERMS: super::Mobility = super::Mobility(MOBILITY, MOBILITY_STEP);

    terms! {
        /// By role.
        MATERIAL: 5,
        TEMPO: 1,
        /// Where the officers stand is left to the network.
        KING_RANK: 8,
        KING_FILE: 4,
        /// By rank and file.
        PAWN_SQUARE: 8 * 4,
        /// For each safe square that an officer reaches.
        MOBILITY: 4,
        /// By officer and the step of [`super::Mobility::entries`].
        MOBILITY_STEP: 4 * super::MOBILITY_STEPS,
        BISHOP_PAIR: 1,
        /// For each own pawn on the colour of a bishop.
        BAD_BISHOP: 1,
        /// Knight, bishop: guarded by a pawn, and safe from the enemy's.
        OUTPOST: 2,
        /// For each knight or bishop just behind a pawn.
        BEHIND_PAWN: 1,
        /// Half open, open.
        ROOK_FILE: 2,
        DOUBLED: 1,
        /// Isolated; backward; either, with no enemy pawn ahead.
        WEAK_PAWN: 3,
        /// By rank: guarded by a pawn.
        SUPPORTED: 8,
        /// By rank: beside an own pawn.
        PHALANX: 8,
        /// By rank.
        PASSED: 8,
        /// By rank: the next square is empty and not attacked.
        PASSED_FREE: 8,
        /// By rank: nor is any square after it.
        PASSED_CLEAR: 8,
        /// By rank: an enemy stands on the next square.
        PASSED_BLOCKED: 8,
        /// By rank: the next square is guarded.
        PASSED_ESCORTED: 8,
        /// For each file between the pawn and the edge.
        PASSED_CENTRAL: 1,
        /// By rank, for each step from the own king to the square ahead.
        PASSED_OWN_KING: 8,
        /// The same for the enemy king.
        PASSED_ENEMY_KING: 8,
        /// The enemy has no officer, and a king too far away.
        UNSTOPPABLE: 1,
        /// For the three files at the king: by file, and the rank of the first own pawn, from the second.
        SHELTER: 4 * 4,
        /// For the same files: by the rank of the first enemy pawn from the third, if free and if blocked.
        STORM: 2 * 4,
        /// For each step from the king to the nearest pawn.
        KING_TO_PAWNS: 1,
        CASTLING_RIGHT: 1,
        /// By officer: it can check from a square that is not guarded.
        SAFE_CHECK: 4,
        /// Without a queen and with one: the square of all the attacks on the king, which add up to more.
        KING_DANGER: 2,
        /// Without a queen and with one: for each square in the enemy king's line of sight.
        KING_AIR: 2,
        THREAT: super::THREATS,
        /// For each unguarded pawn and officer attacked: by the waiting player, by the mover.
        HANGING: 2 * 2,
        /// For each officer that a pawn can attack with a safe step.
        PUSH_THREAT: 1,
        /// For each square that both attack, the enemy not with a pawn.
        CONTESTED: 1,
        /// By rank.
        OWN_PORTAL_RANK: 8,
        /// By the distance from a player's portal to the enemy king.
        PORTAL_TO_ENEMY_KING: 8,
        /// By the distance to the own king.
        PORTAL_TO_OWN_KING: 8,
        /// A player's own portal has a clear line to the own king, and to the enemy king.
        PORTAL_SEES_KING: 2,
        PORTAL_RESTING: 1,
    }
}

/// Rings count from the Castle. An *officer* is a knight, bishop, rook or queen, indexed in that order.
pub(crate) mod round {
    pub(crate) const MOBILITY_TERMS: super::Mobility = super::Mobility(MOBILITY, MOBILITY_STEP);

    terms! {
        /// By role.
        MATERIAL: 5,
        /// By how many moves from now it is the player's turn.
        TEMPO: 3,
        /// By role and ring.
        RING: 6 * 5,
        /// For each safe space that an officer reaches from the field, then from the Castle.
        MOBILITY: 2 * 4,
        /// By officer and the step of [`super::Mobility::entries`], in the field.
        MOBILITY_STEP: 4 * super::MOBILITY_STEPS,
        BISHOP_PAIR: 1,
        /// By ring: guarded by a pawn.
        SUPPORTED: 5,
        /// By ring: beside an own pawn.
        PHALANX: 5,
        /// By ring: no enemy pawn stands on the next file further out, where it could take this one.
        BEYOND_PAWNS: 5,
        DOUBLED: 1,
        /// For each pawn, once no officer is left and pawns may promote.
        PROMOTABLE: 5,
        /// By the king's ring and how many enemy pieces bar it, up to three.
        RACE: 5 * 4,
        /// By the ring of an unbarred king and how many enemies could bar it in a move, up to three.
        OPEN_RACE: 5 * 4,
        /// By the ring of an unbarred king: it is that player's move.
        RACE_TEMPO: 5,
        /// By how many own pieces bar the enemy, up to three.
        BARS: 4,
        /// For each barring man that is a pawn, is guarded, is attacked, is attacked and unguarded.
        BAR_QUALITY: 4,
        /// By the distance in files from a king in the field to the nearest enemy that bars it.
        KING_TO_BAR: 9,
        /// For a king in the field: each neighbour that is attacked, is its own man, is free to flee to.
        KING_NEIGHBOURS: 3,
        /// By officer, for each that the enemies have while the king is in the field.
        KING_HUNTERS: 4,
        THREAT: super::THREATS,
        /// For each unguarded pawn and officer attacked: by a waiting player, by the mover.
        HANGING: 2 * 2,
        /// For each enemy pawn attacked, and each own officer that is guarded.
        CONTACT: 2,
        /// By how many officers the player has, and the enemies, each up to three.
        FORCES: 4 * 4,
        /// By officer: it is the last, and so the one that must keep barring.
        LAST_OFFICER: 4,
        /// For each pawn, by how many officers the enemies have, up to two.
        PAWNS_AGAINST: 3,
        /// By how many pawns are left, up to three.
        LAST_PAWNS: 4,
        /// By the king's ring, and then by how many officers the enemies have, up to two.
        KING_AGAINST: 5 * 3,
    }
}
