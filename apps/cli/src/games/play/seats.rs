//! Who plays each army. The record's tags remember it, so that a resumed game needs no flags.

use vorchess_core::Player;
use vorchess_engine::Level;
use vorchess_notation::pgn::Record;

use crate::seating::Seat;

const DEFAULT_LEVEL: Level = Level::new(3).unwrap();
const LEVEL_TAG: &str = "ComputerLevel";

#[derive(Clone, Copy)]
pub(super) struct Seats {
    seats: [Seat; 3],
    pub(super) level: Level,
}

impl Seats {
    /// What the flags ask for, or else what the record says, or else the defaults.
    pub(super) fn assign(
        record: &mut Record,
        asked: [Option<Seat>; 3],
        level: Option<u8>,
    ) -> Seats {
        let players = record.variant().players();
        let tags = record.tags_mut();
        let saved_level = tags.get(LEVEL_TAG).and_then(|text| text.parse().ok());
        let level = level.or(saved_level).and_then(Level::new).unwrap_or(DEFAULT_LEVEL);
        let mut seats = [Seat::Human, Seat::Computer, Seat::Computer];
        for &player in players {
            let type_tag = format!("{player}Type");
            let saved = tags
                .get(&type_tag)
                .map(|kind| if kind == "program" { Seat::Computer } else { Seat::Human });
            let seat = &mut seats[player.index()];
            *seat = asked[player.index()].or(saved).unwrap_or(*seat);
            let (kind, name) = match seat {
                Seat::Human => ("human", "Human".to_owned()),
                Seat::Computer => ("program", format!("Computer level {level}")),
            };
            tags.set(&type_tag, kind);
            // A name that somebody typed into the file stays.
            if tags.get(player.id()).is_none_or(|old| {
                matches!(old, "?" | "Human") || old.starts_with("Computer level ")
            }) {
                tags.set(player.id(), name);
            }
            if *seat == Seat::Computer {
                tags.set(LEVEL_TAG, level.to_string());
            }
        }
        Seats { seats, level }
    }

    pub(super) fn is_human(self, player: Player) -> bool {
        self.seats[player.index()] == Seat::Human
    }

    /// Such as `White (human), Black (computer, level 3)`.
    pub(super) fn describe(self, players: &[Player]) -> String {
        let describe = |&player: &Player| match self.seats[player.index()] {
            Seat::Human => format!("{player} (human)"),
            Seat::Computer => format!("{player} (computer, level {})", self.level),
        };
        players.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}
