//! What the items of the menu and the rows of a list do.

use vorchess_core::{Role, Variant};
use vorchess_notation::pgn::Record;
use vorchess_protocol::{Color, RoleId};
use vorchess_table::{MAX_LEVEL, TimeControl};

use super::app::{App, Page};
use super::connection::Connection;
use super::courses;
use super::cycle::cycle;
use super::editor::Editor;
use super::learning::PuzzleWish;
use super::list::List;
use super::local::Local;
use super::menu::Item;
use super::prompt::{Prompt, Purpose};
use super::review::Review;
use super::row::Choice;
use super::screen::Screen;
use super::seek::Seek;
use crate::store::Pieces;
use crate::task::Problem;

/// Minutes, and seconds of increment.
const CLOCKS: [(u32, u32); 8] =
    [(0, 0), (1, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 20), (90, 30)];

const ODDS: [&[Role]; 7] = [
    &[],
    &[Role::Pawn],
    &[Role::Knight],
    &[Role::Rook],
    &[Role::Queen],
    &[Role::Rook, Role::Rook],
    &[Role::Queen, Role::Rook],
];

impl App {
    pub(super) fn move_in_menu(&mut self, steps: isize) {
        let items = self.menu.groups(&self.shared).concat();
        self.menu.current = cycle(&items, self.menu.current, steps);
    }

    pub(super) fn change_setting(&mut self, item: Item, steps: isize) {
        if item == Item::HouseRules {
            return self.menu.shows_switches ^= true;
        }
        let clocks = CLOCKS.map(|(minutes, seconds)| match minutes * 60_000 {
            0 => TimeControl::Unlimited,
            initial_ms => TimeControl::Increment { initial_ms, increment_ms: seconds * 1000 },
        });
        let players = self.shared.preferences.variant.0.players();
        self.shared.change_preferences(|chosen| match item {
            Item::Variant => chosen.variant.0 = cycle(&Variant::ALL, chosen.variant.0, steps),
            Item::Seat(player) => {
                let level = &mut chosen.levels[player.index()];
                *level = cycle(&Vec::from_iter(0..=MAX_LEVEL), *level, steps);
            }
            Item::Switch(rule) => chosen.toggle(rule),
            Item::Clock => chosen.clock = cycle(&clocks, chosen.clock, steps),
            Item::Odds => {
                let men = chosen.men_given();
                chosen.odds = cycle(&ODDS, &men, steps).iter().copied().map(RoleId).collect();
            }
            Item::OddsGiver => {
                chosen.odds_giver = Some(Color(cycle(players, chosen.odds_giver(), steps)));
            }
            Item::Side => {
                let sides = [None].into_iter().chain(players.iter().copied().map(Color).map(Some));
                chosen.side = cycle(&Vec::from_iter(sides), chosen.side(), steps);
            }
            Item::Resigning => chosen.computer_resigns ^= true,
            Item::Pieces => chosen.pieces = cycle(&Pieces::ALL, chosen.pieces, steps),
            Item::Threats => chosen.threats ^= true,
            Item::Bell => chosen.no_bell ^= true,
            Item::Bots => chosen.no_bots ^= true,
            Item::Rated => chosen.rated ^= true,
            Item::Public => chosen.public ^= true,
            _ => {}
        });
    }

    pub(super) fn choose_item(&mut self) {
        let (shared, item) = (&mut self.shared, self.menu.current);
        let (chosen, variant) = (&shared.preferences, shared.preferences.variant.0);
        match item {
            Item::Continue | Item::Start => {
                let is_new = item == Item::Start;
                let game =
                    if is_new { Local::preferred(shared) } else { Local::unfinished(shared) };
                self.open_local(game);
            }
            Item::Review => self.prompt = Some(Prompt::filled(Purpose::File, "")),
            Item::Editor => {
                let editor = Editor::new(chosen.ruleset(), None);
                self.open_editor(editor);
            }
            Item::Quit => self.has_quit = true,
            Item::Section(section) => self.menu.enter(section, shared),
            Item::Back => self.menu.go_up(),
            Item::Puzzles | Item::DailyPuzzle => {
                let daily = item == Item::DailyPuzzle;
                self.open_puzzle(variant, PuzzleWish { daily, ..PuzzleWish::default() });
            }
            Item::Themes if courses::themes_of(variant).is_empty() => {
                shared.tell(format!("{} has no puzzles.", variant.name()));
            }
            Item::Lessons | Item::Themes | Item::Drills => {
                let list = match item {
                    Item::Lessons => List::of_lessons(shared),
                    Item::Themes => List::of_study("Puzzles by theme", courses::themes, shared),
                    _ => List::of_study("Endgame drills in VorChess", courses::drills, shared),
                };
                self.open(Screen::List(list));
            }
            Item::Progress => {
                shared.read_progress();
                self.page = Some((Page::Progress(variant), 0));
            }
            Item::Server => {
                let known = chosen.server.as_deref().unwrap_or_default();
                self.prompt = Some(Prompt::filled(Purpose::Server, known));
            }
            Item::Name => self.prompt = Some(Prompt::filled(Purpose::Name, chosen.given_name())),
            Item::Join => self.prompt = Some(Prompt::filled(Purpose::Link, "")),
            Item::Seek | Item::Create | Item::OwnGames | Item::Lobby | Item::Account => {
                self.go_online(item);
            }
            setting => self.change_setting(setting, 1),
        }
    }

    pub(super) fn choose_row(&mut self) {
        let Some(Screen::List(list)) = self.screens.last() else { return };
        let Some(row) = list.current_row() else { return };
        let (shared, title) = (&mut self.shared, row.title.clone());
        match row.choice.clone() {
            Choice::Nothing | Choice::Heading => {}
            Choice::Broken(why) => shared.tell(why),
            Choice::Game(pgn) => {
                if let Some(record) = shared.report(pgn.parse::<Record>()) {
                    let review = Review::new(record, None, shared);
                    self.open(Screen::Review(review.into()));
                }
            }
            Choice::Lesson(variant, id) => self.open_exercise(Problem::Lesson(variant, id), title),
            Choice::Theme(variant, theme) => {
                self.open_puzzle(
                    variant,
                    PuzzleWish { theme: Some(theme), ..PuzzleWish::default() },
                );
            }
            Choice::Drill(id) => self.open_drill(id, title),
            Choice::Node(node) => {
                self.screens.pop();
                if let Some(Screen::Review(review)) = self.screens.last_mut() {
                    review.go(node, shared);
                }
            }
            Choice::Seek { server, wish, is_bots } => {
                let bots = is_bots || !shared.preferences.no_bots;
                self.seek = Some(Seek::new(server, wish, bots, shared));
            }
            Choice::Join(link) => {
                let connection = Connection::join(link, shared);
                self.open_online(connection);
            }
            Choice::Watch(link) => {
                let connection = Connection::watch(link, shared);
                self.open_online(connection);
            }
        }
    }
}
