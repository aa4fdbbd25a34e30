use std::fmt;

/// The owner of an army. Red plays only in VorChess 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// White.
    White,
    /// Black.
    Black,
    /// Red.
    Red,
}

impl Player {
    /// Every player, in the order in which results list them.
    pub const ALL: [Player; 3] = [Player::White, Player::Black, Player::Red];

    /// The six orders of play that the bag draw can give (T2).
    pub const ORDERS: [[Player; 3]; 6] = {
        use Player::{Black, Red, White};
        [
            [White, Black, Red],
            [White, Red, Black],
            [Black, White, Red],
            [Black, Red, White],
            [Red, White, Black],
            [Red, Black, White],
        ]
    };

    /// The place in [`Player::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `white`, `black` or `red`.
    pub const fn id(self) -> &'static str {
        ["white", "black", "red"][self.index()]
    }

    /// The player with this id, in any letter case.
    pub fn from_id(id: &str) -> Option<Player> {
        Player::ALL.into_iter().find(|player| player.id().eq_ignore_ascii_case(id))
    }

    /// The other side of a two-player game.
    #[inline]
    #[doc(hidden)]
    pub const fn opponent(self) -> Player {
        match self {
            Player::White => Player::Black,
            _ => Player::White,
        }
    }
}

/// `White`, `Black` or `Red`.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black", "Red"][self.index()])
    }
}
