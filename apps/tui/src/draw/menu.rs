//! The menu.

use ratatui::crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use vorchess_core::Variant;
use vorchess_study::house_example;

use super::canvas::{Canvas, Panel};
use super::flow::Flow;
use super::{foot, house};
use crate::state::{App, Click, Item};
use crate::store::clock_name;

pub(super) fn draw(canvas: &mut Canvas, panel: Panel, app: &App) {
    let (width, chosen) = (panel.main.width.min(34), &app.shared.preferences);
    let (mut flow, mut focus) = (Flow::new(width), 0);
    flow.text("vorchess", Style::new().bold()).blank();
    for item in app.menu.items(chosen.variant.0) {
        let (label, value) = match item {
            Item::Continue => ("Continue".to_owned(), None),
            Item::Start => ("New game".to_owned(), None),
            Item::Variant => ("Game".to_owned(), Some(short_name(chosen.variant.0).to_owned())),
            Item::Seat(player) => match chosen.levels[player.index()] {
                0 => (player.to_string(), Some("Human".to_owned())),
                level => (player.to_string(), Some(format!("Computer {level}"))),
            },
            Item::Clock => ("Clock".to_owned(), Some(clock_name(chosen.clock))),
            Item::Pieces => ("Pieces".to_owned(), Some(format!("{:?}", chosen.pieces))),
            Item::Resigning => {
                let habit = if chosen.computer_resigns { "When lost" } else { "Never" };
                ("Resign".to_owned(), Some(habit.to_owned()))
            }
            Item::HouseRules => match chosen.ruleset().house_rules().iter().count() {
                0 => ("House rules".to_owned(), None),
                count => (format!("House rules: {count} on"), None),
            },
            Item::Switch(rule) => {
                let mark = if chosen.ruleset().house_rules().contains(rule) { 'x' } else { ' ' };
                (format!(" [{mark}] {}", rule.name()), None)
            }
            Item::Review => ("Review a PGN file".to_owned(), None),
            Item::Join => ("Join a game online".to_owned(), None),
            Item::Quit => ("Quit".to_owned(), None),
        };
        if item == Item::Review {
            flow.blank();
        }
        let is_current = item == app.menu.current;
        let style = if is_current { Style::new().reversed() } else { Style::new() };
        let press = |key| Some(Click::Item(item, key));
        flow.at(0, if is_current { "▶" } else { " " }.bold(), None);
        if let Some(value) = value {
            flow.at(3, label.into(), press(KeyCode::Null)).at(10, "‹ ".dim(), press(KeyCode::Left));
            flow.at(12, Span::styled(format!("{value:^12}"), style), press(KeyCode::Right));
            flow.at(24, " ›".dim(), press(KeyCode::Right));
        } else {
            flow.at(1, Span::styled(format!(" {label} "), style.bold()), press(KeyCode::Enter));
        }
        if is_current {
            focus = flow.line_count() - 1;
        }
        flow.end_line();
        if let (Item::Continue, Some(table)) = (item, &app.menu.saved) {
            let (game, number) = (table.game(), table.game().position().move_number());
            flow.at(3, format!("{}, move {number}", short_name(game.variant())).dim(), None)
                .blank();
        }
    }
    let position = app.scene().position;
    if let Item::Switch(rule) = app.menu.current {
        flow.blank().text(rule.summary(), Style::new());
        flow.text(house_example(rule).map_or("", |example| example.caption), Style::new().dim());
    } else {
        flow.blank().text(pitch(position.variant()), Style::new().dim());
        house::names(&mut flow, position.house_rules());
    }
    let area = canvas.at_bottom(panel.main, &foot::flow(panel.main.width, app, None, true));
    canvas.around(area, &flow, focus);
}

fn short_name(variant: Variant) -> &'static str {
    if variant == Variant::VortexFree { "Vortex Free" } else { variant.name() }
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
