//! The first screen.

use vorchess_core::{HouseRule, HouseRules, Player, Variant};
use vorchess_table::{Status, Table};

use super::shared::Shared;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Continue,
    Start,
    Variant,
    /// Shows or hides the switches.
    HouseRules,
    Switch(HouseRule),
    Seat(Player),
    Clock,
    Pieces,
    Resigning,
    Review,
    Join,
    Quit,
}

pub(crate) struct Menu {
    pub(crate) current: Item,
    /// The game that was left unfinished.
    pub(crate) saved: Option<Table>,
    pub(crate) shows_switches: bool,
}

impl Menu {
    pub(super) fn new(shared: &mut Shared) -> Menu {
        let session = shared.store.session();
        let saved = shared.report(session).flatten().map(|(table, _)| table);
        let saved = saved.filter(|table| table.status() == Status::Playing);
        let current = if saved.is_some() { Item::Continue } else { Item::Start };
        Menu { current, saved, shows_switches: false }
    }

    pub(crate) fn items(&self, variant: Variant) -> Vec<Item> {
        let mut items = Vec::from_iter(self.saved.as_ref().map(|_| Item::Continue));
        items.extend([Item::Start, Item::Variant]);
        items.extend(variant.players().iter().map(|&player| Item::Seat(player)));
        items.extend([Item::Clock, Item::Pieces, Item::Resigning]);
        let offered = HouseRules::offered_by(variant);
        items.extend((!offered.is_empty()).then_some(Item::HouseRules));
        items.extend(offered.iter().filter(|_| self.shows_switches).map(Item::Switch));
        items.extend([Item::Review, Item::Join, Item::Quit]);
        items
    }
}
