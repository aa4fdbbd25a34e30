//! The first screen.

use vorchess_core::{HouseRule, HouseRules, Player};
use vorchess_table::{Status, Table};

use super::shared::Shared;
use crate::store::Preferences;

const LEARN: [Item; 6] =
    [Item::Lessons, Item::Puzzles, Item::DailyPuzzle, Item::Themes, Item::Drills, Item::Progress];
const SETTINGS: [Item; 4] = [Item::Pieces, Item::Threats, Item::Bell, Item::Resigning];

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
    Odds,
    OddsGiver,
    Resigning,
    Review,
    Editor,
    Quit,
    Section(Section),
    Back,

    Lessons,
    Puzzles,
    DailyPuzzle,
    Themes,
    Drills,
    Progress,

    Server,
    Name,
    Seek,
    Bots,
    Rated,
    Create,
    Side,
    Public,
    OwnGames,
    Lobby,
    Join,
    Account,

    Pieces,
    Threats,
    Bell,
}

/// A menu below the main one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Learn,
    Online,
    Settings,
}

pub(crate) struct Menu {
    pub(crate) section: Option<Section>,
    pub(crate) current: Item,
    /// The game that was left unfinished.
    pub(crate) saved: Option<Table>,
    pub(crate) shows_switches: bool,
}

impl Menu {
    pub(super) fn new(shared: &mut Shared) -> Menu {
        let mut menu =
            Menu { section: None, current: Item::Start, saved: None, shows_switches: false };
        menu.find_saved_game(shared);
        menu
    }

    pub(super) fn find_saved_game(&mut self, shared: &mut Shared) {
        let session = shared.store.session();
        let saved = shared.report(session).flatten().map(|(table, _)| table);
        self.saved = saved.filter(|table| table.status() == Status::Playing);
        if self.section.is_none() {
            self.current = if self.saved.is_some() { Item::Continue } else { Item::Start };
        }
    }

    pub(super) fn enter(&mut self, section: Section, shared: &Shared) {
        self.section = Some(section);
        self.current = match section {
            Section::Learn => Item::Lessons,
            Section::Online if shared.preferences.server.is_none() => Item::Server,
            Section::Online => Item::Seek,
            Section::Settings => Item::Pieces,
        };
    }

    pub(super) fn go_up(&mut self) {
        self.current = self.section.take().map_or(self.current, Item::Section);
    }

    /// In groups, between which a line is left.
    pub(crate) fn groups(&self, shared: &Shared) -> Vec<Vec<Item>> {
        match self.section {
            None => self.main_groups(&shared.preferences),
            Some(Section::Online) => self.online_groups(shared),
            Some(Section::Learn) => vec![vec![Item::Variant], LEARN.to_vec(), vec![Item::Back]],
            Some(Section::Settings) => vec![SETTINGS.to_vec(), vec![Item::Back]],
        }
    }

    fn main_groups(&self, chosen: &Preferences) -> Vec<Vec<Item>> {
        let mut game = vec![Item::Start, Item::Variant];
        game.extend(chosen.variant.0.players().iter().map(|&player| Item::Seat(player)));
        game.extend([Item::Clock].into_iter().chain(odds(chosen)).chain(self.house_rules(chosen)));
        let [learn, online, settings] =
            [Section::Learn, Section::Online, Section::Settings].map(Item::Section);
        let others = vec![learn, online, Item::Review, Item::Editor, settings, Item::Quit];
        self.saved.iter().map(|_| vec![Item::Continue]).chain([game, others]).collect()
    }

    fn online_groups(&self, shared: &Shared) -> Vec<Vec<Item>> {
        let (chosen, is_signed_in) = (&shared.preferences, shared.own_account().is_some());
        let mut terms = vec![Item::Server];
        terms.extend((!is_signed_in).then_some(Item::Name));
        terms.extend([Item::Variant, Item::Clock].into_iter().chain(self.house_rules(chosen)));
        let mut starts = vec![Item::Seek, Item::Bots];
        starts.extend(is_signed_in.then_some(Item::Rated));
        starts.extend([Item::Create, Item::Side, Item::Public].into_iter().chain(odds(chosen)));
        vec![
            terms,
            starts,
            vec![Item::OwnGames, Item::Lobby, Item::Join, Item::Account, Item::Back],
        ]
    }

    fn house_rules(&self, chosen: &Preferences) -> impl Iterator<Item = Item> {
        let offered = HouseRules::offered_by(chosen.variant.0);
        let switches = offered.iter().filter(|_| self.shows_switches).map(Item::Switch);
        (!offered.is_empty()).then_some(Item::HouseRules).into_iter().chain(switches)
    }
}

fn odds(chosen: &Preferences) -> impl Iterator<Item = Item> {
    [Item::Odds].into_iter().chain((!chosen.odds.is_empty()).then_some(Item::OddsGiver))
}
