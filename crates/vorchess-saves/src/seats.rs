//! Who plays each army. The record's tags remember it, so that a resumed game needs no flags.

use vorchess_core::Player;
use vorchess_engine::Level;
use vorchess_notation::pgn::Record;

/// The computer's level unless another is asked for.
pub const DEFAULT_LEVEL: Level = Level::new(3).unwrap();

const LEVEL_TAG: &str = "ComputerLevel";
/// Followed by the level, which may differ from seat to seat.
pub(crate) const COMPUTER_NAME: &str = "Computer level ";

/// Who plays an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Someone at this keyboard.
    Human,
    /// The engine.
    Computer,
}

/// What the user has asked for, which may be nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    /// Who has each army, by [`Player::index`].
    pub seats: [Option<Seat>; 3],
    /// The level of every computer.
    pub level: Option<Level>,
    /// The computer may resign a hopeless game.
    pub computer_resigns: bool,
}

/// The computer's level in each seat that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats {
    levels: [Option<Level>; 3],
    /// It may resign a hopeless game.
    pub computer_resigns: bool,
}

impl Seats {
    /// People have the seats for which `level` gives nothing.
    pub fn new(level: impl Fn(Player) -> Option<Level>) -> Seats {
        Seats { levels: Player::ALL.map(level), computer_resigns: false }
    }

    /// What is wished for, or else what the record says, or else White against the computer.
    pub fn assign(record: &Record, wishes: Wishes) -> Seats {
        let tags = record.tags();
        let level = |text: Option<&str>| Level::new(text?.parse().ok()?);
        let seats = Seats::new(|player| {
            let wished = wishes.seats[player.index()].map(|seat| seat == Seat::Computer);
            let saved = tags.get(&type_tag(player)).map(|kind| kind == "program");
            let named = tags.get(player.id()).and_then(|name| name.strip_prefix(COMPUTER_NAME));
            let level = wishes.level.or(level(named)).or(level(tags.get(LEVEL_TAG)));
            let is_computer = wished.or(saved).unwrap_or(player != Player::White);
            is_computer.then(|| level.unwrap_or(DEFAULT_LEVEL))
        });
        Seats { computer_resigns: wishes.computer_resigns, ..seats }
    }

    /// The computer's level in this seat, or `None` if a person has it.
    pub fn level(self, player: Player) -> Option<Level> {
        self.levels[player.index()]
    }

    /// Whether a person has this seat.
    pub fn is_human(self, player: Player) -> bool {
        self.level(player).is_none()
    }

    /// Notes the seats in the record. A name that somebody typed into the file stays.
    pub fn write_tags<'a>(self, record: &mut Record, human_name: impl Fn(Player) -> &'a str) {
        for &player in record.variant().players() {
            let tags = record.tags_mut();
            let (kind, name) = match self.level(player) {
                Some(level) => ("program", format!("{COMPUTER_NAME}{level}")),
                None => ("human", human_name(player).to_owned()),
            };
            tags.set(&type_tag(player), kind);
            if tags.get(player.id()).is_none_or(|old| is_outdated(old, self.is_human(player))) {
                tags.set(player.id(), name);
            }
            if let Some(level) = self.level(player) {
                tags.set(LEVEL_TAG, level.to_string());
            }
        }
    }
}

fn type_tag(player: Player) -> String {
    format!("{player}Type")
}

/// Whether a name is one of ours that may no longer fit its seat.
fn is_outdated(name: &str, is_human: bool) -> bool {
    let is_a_person = matches!(name, "Human" | "Player 1" | "Player 2" | "Player 3");
    name == "?" || name.starts_with(COMPUTER_NAME) || (is_a_person && !is_human)
}
