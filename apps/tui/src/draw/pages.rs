//! The screens without a board.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use vorchess_core::HouseRules;
use vorchess_study::RulesView;

use super::canvas::Canvas;
use super::flow::Flow;
use super::{foot, progress, standing};
use crate::state::{App, Binding, EVERYWHERE, Page, Place, Play};

type Keys = &'static [(&'static str, &'static str)];

const BOARD_KEYS: Keys = &[
    ("mouse", "click twice, or drag"),
    ("arrows hjkl", "move the cursor"),
    ("Enter Space", "pick up, put down"),
    ("Tab", "next piece or target"),
    ("Esc", "let go"),
    (":", "type a move or command"),
];

/// The keys of a screen that are no commands.
fn plain_keys(place: Place) -> [Keys; 2] {
    match place {
        Place::Menu => [
            &[("Up Down", "choose"), ("Left Right", "change a setting"), ("Enter", "do it")],
            &[("Esc", "back"), ("paste", "a link, a file or a FEN")],
        ],
        Place::List | Place::Tournament => [
            &[("Up Down", "choose"), ("PgUp PgDn", "ten at a time"), ("Home End", "first, last")],
            &[("Enter", "open"), ("Esc", "end the search, or back")],
        ],
        Place::Play => [
            BOARD_KEYS,
            &[
                (", . wheel", "step back, forward"),
                ("Home End", "first, last position"),
                ("y n", "answer an offer"),
            ],
        ],
        Place::Review => [
            &[
                ("Left Right", "step back, forward"),
                ("Up Down", "another variation"),
                ("Home End", "first, last position"),
            ],
            &[
                ("mouse", "try a move"),
                ("Tab", "try one with the cursor"),
                (":", "type a move or command"),
            ],
        ],
        Place::Exercise => [BOARD_KEYS, &[]],
        Place::Editor => [
            &[
                ("mouse", "drag men, or put them"),
                ("arrows hjkl", "move the cursor"),
                ("Enter Space", "pick up, put down"),
            ],
            &[
                ("K Q R B N P", "put a man; V a portal"),
                ("Tab", "another army"),
                (":", "a FEN, or men: Ke1 d4"),
            ],
        ],
    }
}

const SIGNS: &str = "White's pieces are hollow or capitals, Black's solid or small letters, and \
    Red's have a ~. Dead ones have an x. A * can be captured, a + is in check, a ? hangs and a ! \
    bars the Vortex, which is @. A threat goes along ^. The outermost ring is the Castle. (V) is White's portal, (v) Black's, and \
    {V} one that rests.";

/// Gives the number of lines that do not fit.
pub(super) fn text(canvas: &mut Canvas, area: Rect, app: &App, page: Page, first: usize) -> usize {
    let width = area.width.min(80);
    let area = Rect { x: area.x + (area.width - width) / 2, width, ..area };
    let (mut flow, mut keys) = (Flow::new(width), Flow::new(width));
    keys.key(KeyCode::Esc, "back");
    match page {
        Page::Keys => {
            key_table(&mut flow, width, app.place());
            keys.key(KeyCode::Char('r'), "rules");
        }
        Page::Rules(variant) => {
            let rules = RulesView::new(variant).plain_text(HouseRules::offered_by(variant));
            for (number, line) in rules.lines().enumerate() {
                let style = if number == 0 { Style::new().bold() } else { Style::new() };
                if line.len() <= width.into() {
                    flow.at(0, Span::styled(line.to_owned(), style), None).end_line();
                } else {
                    flow.text(line, style);
                }
            }
            keys.key(KeyCode::Right, "next game");
        }
        Page::Progress(variant) => {
            progress::page(&mut flow, width, app, variant);
            keys.key(KeyCode::Right, "next game");
            keys.key(KeyCode::Char('s'), "export").key(KeyCode::Char('i'), "import");
        }
    }
    let overflow = flow.line_count().saturating_sub(usize::from(area.height) - 1);
    if overflow > 0 {
        keys.key(KeyCode::Down, "more");
    }
    if app.prompt.is_some() {
        keys = Flow::new(width);
    }
    let mut dialogue = Flow::new(width);
    foot::dialogue(&mut dialogue, width, app);
    let body = canvas.at_bottom(area, &keys);
    let body = canvas.at_bottom(body, &dialogue);
    canvas.scrolled(body, &flow, first.min(overflow));
    overflow
}

fn key_table(flow: &mut Flow, width: u16, place: Place) {
    let command = |it: &Binding| (format!("{} :{}", it.key, it.word), it.help);
    let plain = plain_keys(place).concat().into_iter().map(|(key, help)| (key.to_owned(), help));
    let left = Vec::from_iter(plain.chain(EVERYWHERE.iter().map(command)));
    let right = Vec::from_iter(place.own_commands().iter().map(command));
    let cell = |flow: &mut Flow, column, (key, help): &(String, &'static str)| {
        flow.at(column, key.clone().bold(), None).at(column + 13, (*help).into(), None);
    };
    flow.rule("Keys of this screen");
    if width >= 76 {
        for row in 0..left.len().max(right.len()) {
            left.get(row).into_iter().for_each(|key| cell(flow, 1, key));
            right.get(row).into_iter().for_each(|key| cell(flow, 41, key));
            flow.end_line();
        }
    } else {
        right.iter().chain(&left).for_each(|key| cell(flow.end_line(), 1, key));
    }
    flow.rule("Signs").text(SIGNS, Style::new());
}

pub(super) fn connecting(canvas: &mut Canvas, area: Rect, app: &App, play: &Play) {
    let standing = play.trouble().map_or("Connecting…".to_owned(), standing::trouble_text);
    waiting(canvas, area, app, &play.link().unwrap_or_default(), &standing);
}

/// A screen whose board has not come yet.
pub(super) fn waiting(canvas: &mut Canvas, area: Rect, app: &App, title: &str, standing: &str) {
    let mut flow = Flow::new(area.width);
    flow.text(title, Style::new()).blank().text(standing, Style::new().bold()).blank();
    foot::dialogue(&mut flow, area.width, app);
    flow.end_line().key(KeyCode::Char('m'), "back").key(KeyCode::Char('q'), "quit");
    canvas.at_top(area, &flow);
}
