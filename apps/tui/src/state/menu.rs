//! The first screen.

use vorchess_core::{Player, Variant};
use vorchess_table::{Status, Table};

use super::shared::Shared;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Continue,
    Start,
    Variant,
    Seat(Player),
    Clock,
    Pieces,
    Review,
    Join,
    Quit,
}

pub(crate) struct Menu {
    pub(crate) current: Item,
    /// The game that was left unfinished.
    pub(crate) saved: Option<Table>,
}

impl Menu {
    pub(super) fn new(shared: &mut Shared) -> Menu {
        let session = shared.store.session();
        let saved = shared.report(session).flatten().map(|(table, _)| table);
        let saved = saved.filter(|table| table.status() == Status::Playing);
        Menu { current: if saved.is_some() { Item::Continue } else { Item::Start }, saved }
    }

    pub(crate) fn items(&self, variant: Variant) -> Vec<Item> {
        let mut items = Vec::from_iter(self.saved.as_ref().map(|_| Item::Continue));
        items.extend([Item::Start, Item::Variant]);
        items.extend(variant.players().iter().map(|&player| Item::Seat(player)));
        items.extend([Item::Clock, Item::Pieces, Item::Review, Item::Join, Item::Quit]);
        items
    }
}
