/// The value of a position for the player to move.
///
/// Among three players it supposes that the other two combine against that player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate. A lead of 170 multiplies the odds of winning by about *e*.
    Centipawns(i32),
    /// A forced win, by mate or by the Vortex, within this many of the player's own moves.
    Win(u32),
    /// A forced loss after this many of the player's own moves.
    Loss(u32),
}

/// A lead of so much multiplies a player's odds by *e* in the games that the evaluation learns from.
#[cfg(feature = "lab")]
pub const CENTIPAWNS_PER_LOGIT: i32 = 170;

/// Inside the search a win `n` plies from the root is `WIN - n`.
pub(crate) const WIN: i32 = 30_000;
pub(crate) const INFINITY: i32 = WIN + 1;
pub(crate) const MAX_PLY: usize = 120;
/// Values beyond this are wins.
pub(crate) const DECIDED: i32 = WIN - 1_000;

#[inline(always)]
pub(crate) fn win_in(ply: usize) -> i32 {
    WIN - ply as i32
}

#[inline(always)]
pub(crate) fn is_decided(value: i32) -> bool {
    value.abs() > DECIDED
}

impl Score {
    /// `own_moves` counts the mover's turns within so many plies.
    pub(crate) fn from_value(value: i32, own_moves: impl FnOnce(usize) -> u32) -> Score {
        match (WIN - value.abs()) as usize {
            _ if !is_decided(value) => Score::Centipawns(value),
            plies if value > 0 => Score::Win(own_moves(plies)),
            plies => Score::Loss(own_moves(plies)),
        }
    }
}
