//! What the items of the menu do.

use vorchess_core::Variant;
use vorchess_table::{MAX_LEVEL, TimeControl};

use super::app::App;
use super::cycle::cycle;
use super::local::Local;
use super::menu::Item;
use super::play::Play;
use super::prompt::{Prompt, Purpose};
use crate::store::Pieces;

/// Minutes, and seconds of increment.
const CLOCKS: [(u32, u32); 8] =
    [(0, 0), (1, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 20), (90, 30)];

impl App {
    pub(super) fn move_in_menu(&mut self, steps: isize) {
        self.menu.current = cycle(&self.menu.items(self.variant()), self.menu.current, steps);
    }

    pub(super) fn change_setting(&mut self, item: Item, steps: isize) {
        if item == Item::HouseRules {
            return self.menu.shows_switches ^= true;
        }
        let clocks = CLOCKS.map(|(minutes, seconds)| match minutes * 60_000 {
            0 => TimeControl::Unlimited,
            initial_ms => TimeControl::Increment { initial_ms, increment_ms: seconds * 1000 },
        });
        self.shared.change_preferences(|chosen| match item {
            Item::Variant => chosen.variant.0 = cycle(&Variant::ALL, chosen.variant.0, steps),
            Item::Seat(player) => {
                let level = &mut chosen.levels[player.index()];
                *level = cycle(&Vec::from_iter(0..=MAX_LEVEL), *level, steps);
            }
            Item::Switch(rule) => chosen.toggle(rule),
            Item::Clock => chosen.clock = cycle(&clocks, chosen.clock, steps),
            Item::Resigning => chosen.computer_resigns ^= true,
            Item::Pieces => chosen.pieces = cycle(&Pieces::ALL, chosen.pieces, steps),
            _ => {}
        });
    }

    pub(super) fn choose_item(&mut self) {
        match self.menu.current {
            item @ (Item::Continue | Item::Start) => {
                let shared = &mut self.shared;
                let is_new = item == Item::Start;
                let local =
                    if is_new { Local::preferred(shared) } else { Local::unfinished(shared) };
                self.play = shared.report(local).map(|local| Play::local(local, shared));
            }
            Item::Review => self.prompt = Some(Prompt::new(Purpose::File, None)),
            Item::Join => self.prompt = Some(Prompt::new(Purpose::Link, None)),
            Item::Quit => self.has_quit = true,
            setting => self.change_setting(setting, 1),
        }
    }
}
