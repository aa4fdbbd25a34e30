//! The drills. Their positions are drawn from the solved tables.

use std::ops::RangeInclusive;

use vorchess_core::Role::{self, Bishop, Knight, Pawn, Queen, Rook};

pub(super) struct Drill {
    pub(super) id: &'static str,
    pub(super) title: &'static str,
    pub(super) text: &'static str,
    /// The men besides the kings.
    pub(super) own: &'static [Role],
    pub(super) other: &'static [Role],
    /// It is to be won, and not held.
    pub(super) wins: bool,
    /// How long the win may be.
    pub(super) plies: RangeInclusive<u16>,
    /// How many of the first moves may keep the result.
    pub(super) most_percent_right: usize,
}

const WIN: Drill = Drill {
    id: "",
    title: "",
    text: "",
    own: &[],
    other: &[],
    wins: true,
    plies: 9..=31,
    most_percent_right: 70,
};
const HOLD: Drill = Drill { wins: false, most_percent_right: 50, ..WIN };

pub(super) static DRILLS: [Drill; 11] = [
    Drill {
        id: "kings-race",
        title: "Two kings: win the race",
        text: "A king on ring 5 bars the Vortex to the other. Get in before Black's gets there.",
        plies: 5..=9,
        ..WIN
    },
    Drill {
        id: "kings-hold",
        title: "Two kings: hold the draw",
        text: "Reach ring 5 in time, and stay there: your king then bars the Vortex.",
        ..HOLD
    },
    Drill {
        id: "queen",
        title: "King and queen against king",
        text: "Keep Black's king off ring 5 with the queen, or drive it off, and walk your own in.",
        own: &[Queen],
        most_percent_right: 100,
        ..WIN
    },
    Drill {
        id: "rook",
        title: "King and rook against king",
        text: "A rook sweeps a whole ring. Use it to keep Black's king off ring 5.",
        own: &[Rook],
        ..WIN
    },
    Drill {
        id: "pawn",
        title: "King and pawn against king",
        text: "A pawn on ring 5 bars the Vortex, and one that enters it can be promoted.",
        own: &[Pawn],
        ..WIN
    },
    Drill {
        id: "knight",
        title: "King and knight against king",
        text: "A knight bars the Vortex from ring 4 as well as from ring 5. Count the moves of the race.",
        own: &[Knight],
        plies: 7..=31,
        ..WIN
    },
    Drill {
        id: "bishop",
        title: "King and bishop against king",
        text: "The bishop can bar the Vortex or hold up Black's king. Count the moves of the race.",
        own: &[Bishop],
        plies: 7..=31,
        ..WIN
    },
    Drill {
        id: "hold-knight",
        title: "King against king and knight",
        text: "Your king is the only guard. Get it to ring 5, and do not be driven off.",
        other: &[Knight],
        ..HOLD
    },
    Drill {
        id: "rook-knight",
        title: "Rook against knight",
        text: "Black has two guards, the king and the knight. Drive them off or win the knight.",
        own: &[Rook],
        other: &[Knight],
        ..WIN
    },
    Drill {
        id: "queen-rook",
        title: "Queen against rook",
        text: "Look for checks that fork the king and the rook, also round the ring.",
        own: &[Queen],
        other: &[Rook],
        ..WIN
    },
    Drill {
        id: "hold-rook",
        title: "Rook against rook: hold the draw",
        text: "Keep a guard on ring 5 or Black's king away from it, and keep your rook safe.",
        own: &[Rook],
        other: &[Rook],
        ..HOLD
    },
];
