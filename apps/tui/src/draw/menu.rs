//! The menu.

use ratatui::crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use vorchess_core::{Role, Variant};
use vorchess_study::{VariantProgress, house_example};
use vorchess_table::TimeControl;

use super::canvas::{Canvas, Panel};
use super::flow::Flow;
use super::{foot, house};
use crate::state::{App, Click, Item, Scene, Section};
use crate::store::clock_name;

/// How an item is shown.
enum Line {
    Button(String),
    /// Its name, and the value that left and right change.
    Choice(String, String),
    /// Its name, and the value that is typed.
    Field(&'static str, String),
}

pub(super) fn draw(canvas: &mut Canvas, panel: Panel, app: &App, scene: &Scene) {
    let width = panel.main.width.min(34);
    let (mut flow, mut focus) = (Flow::new(width), 0);
    flow.text(app.menu.section.map_or("vorchess", section_name), Style::new().bold());
    for group in app.menu.groups(&app.shared) {
        flow.blank();
        for item in group {
            draw_item(&mut flow, app, item);
            if item == app.menu.current {
                focus = flow.line_count() - 1;
            }
        }
    }
    let mut about = Flow::new(width);
    if let Item::Switch(rule) = app.menu.current {
        about.text(rule.summary(), Style::new());
        about.text(house_example(rule).map_or("", |example| example.caption), Style::new().dim());
    } else {
        about.text(&explanation(app, scene.setup.variant), Style::new().dim());
        if matches!(app.menu.section, None | Some(Section::Online)) {
            house::names(&mut about, scene.setup.house_rules);
        }
    }
    let area = canvas.at_bottom(panel.main, &foot::flow(panel.main.width, app, None, true));
    if flow.height() + about.height() < area.height {
        let below = canvas.at_top(area, flow.blank());
        canvas.at_top(below, &about);
    } else {
        let above = canvas.at_bottom(area, about.truncate(usize::from(area.height) * 3 / 5));
        let above = canvas.at_bottom(above, Flow::new(width).blank());
        canvas.around(above, &flow, focus);
    }
}

fn draw_item(flow: &mut Flow, app: &App, item: Item) {
    let is_current = item == app.menu.current;
    let style = if is_current { Style::new().reversed() } else { Style::new() };
    let press = |key| Some(Click::Item(item, key));
    flow.at(0, if is_current { "▶" } else { " " }.bold(), None);
    match line(app, item) {
        Line::Button(label) => {
            flow.at(1, Span::styled(format!(" {label} "), style.bold()), press(KeyCode::Enter));
        }
        Line::Choice(label, value) => {
            flow.at(3, label.into(), press(KeyCode::Null)).at(10, "‹ ".dim(), press(KeyCode::Left));
            flow.at(12, Span::styled(format!("{value:^12}"), style), press(KeyCode::Right));
            flow.at(24, " ›".dim(), press(KeyCode::Right));
        }
        Line::Field(label, value) => {
            flow.at(3, label.into(), press(KeyCode::Enter));
            flow.at(10, Span::styled(format!("{value:16}"), style), press(KeyCode::Enter));
        }
    }
    flow.end_line();
    if let (Item::Continue, Some(table)) = (item, &app.menu.saved) {
        let (game, number) = (table.game(), table.game().position().move_number());
        flow.at(3, format!("{}, move {number}", short_name(game.variant())).dim(), None).end_line();
    }
}

fn line(app: &App, item: Item) -> Line {
    let chosen = &app.shared.preferences;
    let button = |label: &str| Line::Button(label.to_owned());
    let choice = |label: &str, value: &str| Line::Choice(label.to_owned(), value.to_owned());
    let switch = |label, is_on, [on, off]: [&str; 2]| choice(label, if is_on { on } else { off });
    match item {
        Item::Continue => button("Continue"),
        Item::Start => button("New game"),
        Item::Variant => choice("Game", short_name(chosen.variant.0)),
        Item::Seat(player) => match chosen.levels[player.index()] {
            0 => choice(&player.to_string(), "Human"),
            level => choice(&player.to_string(), &format!("Computer {level}")),
        },
        Item::Clock => choice("Clock", &clock_name(chosen.clock)),
        Item::Odds => choice("Odds", &odds_name(&chosen.men_given())),
        Item::OddsGiver => choice("From", &chosen.odds_giver().to_string()),
        Item::HouseRules => match chosen.ruleset().house_rules().iter().count() {
            0 => button("House rules"),
            count => button(&format!("House rules: {count} on")),
        },
        Item::Switch(rule) => {
            let mark = if chosen.ruleset().house_rules().contains(rule) { 'x' } else { ' ' };
            button(&format!(" [{mark}] {}", rule.name()))
        }
        Item::Section(section) => button(section_name(section)),
        Item::Review => button("Review a PGN file"),
        Item::Editor => button("Set up a position"),
        Item::Quit => button("Quit"),
        Item::Back => button("Back"),
        Item::Lessons => button("Lessons"),
        Item::Puzzles => button("Puzzles"),
        Item::DailyPuzzle => button("Today's puzzle"),
        Item::Themes => button("Puzzles by theme"),
        Item::Drills => button("Endgame drills"),
        Item::Progress => button("Your progress"),
        Item::Server => {
            let host = chosen.server.as_deref().and_then(|address| address.rsplit("://").next());
            Line::Field("Server", host.unwrap_or("(none yet)").to_owned())
        }
        Item::Name => Line::Field("Name", chosen.name.clone()),
        Item::Seek if app.seek.is_some() => button("Stop looking"),
        Item::Seek => button("Find an opponent"),
        Item::Bots => switch("Bots", chosen.no_bots, ["Never", "Welcome"]),
        Item::Rated => switch("Rated", chosen.rated, ["Yes", "No"]),
        Item::Create => button("Create a game"),
        Item::Side => choice("You", &chosen.side().map_or("By lot".into(), |it| it.0.to_string())),
        Item::Public => switch("Open", chosen.public, ["To anyone", "By its link"]),
        Item::OwnGames => button("My games"),
        Item::Lobby => button("Lobby"),
        Item::Join => button("Open a link"),
        Item::Account => match app.shared.own_account() {
            Some(account) => button(&format!("Sign out {}", account.name)),
            None => button("Sign in"),
        },
        Item::Pieces => choice("Pieces", &format!("{:?}", chosen.pieces)),
        Item::Threats => switch("Warn", chosen.threats, ["Of threats", "Never"]),
        Item::Bell => switch("Bell", chosen.no_bell, ["Off", "On"]),
        Item::Resigning => switch("Resign", chosen.computer_resigns, ["When lost", "Never"]),
    }
}

fn section_name(section: Section) -> &'static str {
    match section {
        Section::Learn => "Learn",
        Section::Online => "Play online",
        Section::Settings => "Settings",
    }
}

fn short_name(variant: Variant) -> &'static str {
    if variant == Variant::VortexFree { "Vortex Free" } else { variant.name() }
}

fn odds_name(men: &[Role]) -> String {
    match men {
        [] => "None".to_owned(),
        [man] => format!("A {man}"),
        [Role::Rook, Role::Rook] => "Two rooks".to_owned(),
        _ => Vec::from_iter(men.iter().map(|man| man.letter().to_string())).join(" and "),
    }
}

/// What the current item is for, or else what the game is.
fn explanation(app: &App, variant: Variant) -> String {
    let has_played =
        |it: &VariantProgress| it.levels.iter().any(|at| at.wins + at.draws + at.losses > 0);
    let text = match app.menu.current {
        Item::Seat(_)
            if let Some(progress) = app.shared.progress_in(variant).filter(has_played) =>
        {
            return format!("Your results suggest level {}.", progress.suggested_level);
        }
        Item::Odds | Item::OddsGiver => "The stronger player starts without these.",
        Item::Section(Section::Learn) => "Lessons, puzzles, drills and your progress.",
        Item::Lessons => "The rules, one move at a time. Start here.",
        Item::Puzzles => "Puzzles near your rating. Those you miss come back.",
        Item::DailyPuzzle => "The same one for everybody today.",
        Item::Themes => "Practise one idea.",
        Item::Drills => "Win solved endings against perfect defence.",
        Item::Progress => "Your results, your rating and your weak themes.",
        Item::Server => "The address of a vorchess server.",
        Item::Seek if app.shared.preferences.clock == TimeControl::Unlimited => {
            "Choose a clock: few seek without."
        }
        Item::Seek | Item::Bots | Item::Rated => "You can do puzzles while you wait.",
        Item::Create | Item::Side | Item::Public => "It gives you a link to send to a friend.",
        Item::OwnGames => "Go back to a game, or review one.",
        Item::Lobby => "Who waits for a game, and what can be watched.",
        Item::Join => "Join a game, or follow a tournament.",
        Item::Account => "With an account made on the server's page.",
        Item::Pieces => "Choose letters if the pieces are hard to read.",
        Item::Threats => "Shows threats in reviews and against the computer.",
        Item::Bell => "Rings for your turn or an offer, if you had to wait.",
        Item::Resigning => "Whether the computer gives up a hopeless game.",
        _ => pitch(variant),
    };
    text.to_owned()
}

fn pitch(variant: Variant) -> &'static str {
    match variant {
        Variant::VorChess => "Give checkmate, or walk your king into the Vortex.",
        Variant::VorChess3 => "Three armies race for the Vortex.",
        Variant::Vortex => "Chess with two portals, which rest after a move.",
        Variant::VortexFree => "Chess with two portals, free to move every turn.",
        _ => "Orthodox chess.",
    }
}
