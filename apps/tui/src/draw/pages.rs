//! The screens without a board.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use vorchess_core::HouseRules;
use vorchess_study::RulesView;

use super::canvas::Canvas;
use super::flow::Flow;
use super::foot;
use crate::state::{App, COMMANDS, Click, Page, Play, Shelf};

const KEYS: [(&str, &str); 11] = [
    ("mouse", "click twice, or drag"),
    ("arrows hjkl", "move the cursor"),
    ("Enter Space", "pick up, put down"),
    ("Tab", "next piece or target"),
    ("Esc", "let go"),
    (":", "type a move or command"),
    (", . wheel", "step back, forward"),
    ("Home End", "first, last position"),
    ("y n", "answer an offer"),
    ("Left Right", "review: step"),
    ("Up Down", "review: other variation"),
];

const SIGNS: &str = "White's pieces are hollow or capitals, Black's solid or small letters, and \
    Red's have a ~. Dead ones have an x. A * can be captured, a + is in check and a ! bars the \
    Vortex, which is @. The outermost ring is the Castle. (V) is White's portal, (v) Black's, and \
    {V} one that rests.";

/// The keys or the rules. Gives the number of lines that do not fit.
pub(super) fn text(canvas: &mut Canvas, area: Rect, page: Page, first: usize) -> usize {
    let width = area.width.min(80);
    let area = Rect { x: area.x + (area.width - width) / 2, width, ..area };
    let (mut flow, mut keys) = (Flow::new(width), Flow::new(width));
    keys.key(KeyCode::Esc, "back");
    match page {
        Page::Keys => {
            key_table(&mut flow, width);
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
    }
    let overflow = flow.line_count().saturating_sub(usize::from(area.height) - 1);
    if overflow > 0 {
        keys.key(KeyCode::Down, "more");
    }
    let body = canvas.at_bottom(area, &keys);
    canvas.scrolled(body, &flow, first.min(overflow));
    overflow
}

fn key_table(flow: &mut Flow, width: u16) {
    let commands = COMMANDS.map(|entry| (format!("{} :{}", entry.key, entry.word), entry.help));
    let keys = KEYS.map(|(key, help)| (key.to_owned(), help));
    let cell = |flow: &mut Flow, column, (key, help): &(String, &'static str)| {
        flow.at(column, key.clone().bold(), None).at(column + 13, (*help).into(), None);
    };
    flow.rule("Keys");
    if width >= 76 {
        for (row, command) in commands.iter().enumerate() {
            keys.get(row).into_iter().for_each(|key| cell(flow, 1, key));
            cell(flow, 41, command);
            flow.end_line();
        }
    } else {
        keys.iter().chain(&commands).for_each(|key| cell(flow.end_line(), 1, key));
    }
    flow.rule("Signs").text(SIGNS, Style::new());
}

pub(super) fn shelf(canvas: &mut Canvas, area: Rect, app: &App, shelf: &Shelf) {
    let count = match (shelf.entries.len(), &shelf.reading) {
        (count, Some(_)) => format!("{count} games so far…"),
        (0, None) => "no game in PGN".to_owned(),
        (1, None) => "1 game".to_owned(),
        (count, None) => format!("{count} games; Enter opens one"),
    };
    let mut head = Flow::new(area.width);
    head.text(&format!("{}: {count}", shelf.name), Style::new().bold()).rule("");
    let area = canvas.at_top(area, &head);
    let area = canvas.at_bottom(area, &foot::flow(area.width, app, None, true));
    let height = usize::from(area.height).max(1);
    let first = shelf.current - shelf.current % height;
    let mut list = Flow::new(area.width);
    for (index, entry) in shelf.entries.iter().enumerate().skip(first).take(height) {
        let style = if index == shelf.current { Style::new().reversed() } else { Style::new() };
        let line = format!("{:>5}  {}", index + 1, entry.title);
        let click = Some(Click::Entry(index));
        list.end_line().at(0, Span::styled(" ".repeat(area.width.into()), style), click);
        list.at(0, Span::styled(line, style), None);
        if !entry.details.is_empty() {
            list.at(area.width / 2, Span::styled(format!("  {:99}", entry.details), style), None);
        }
    }
    canvas.at_top(area, &list);
}

pub(super) fn connecting(canvas: &mut Canvas, area: Rect, play: &Play) {
    let mut flow = Flow::new(area.width);
    flow.text(&play.link().unwrap_or_default(), Style::new()).blank();
    let standing = play.trouble().map_or("Connecting…".to_owned(), foot::trouble_text);
    flow.text(&standing, Style::new().bold()).blank();
    flow.key(KeyCode::Char('m'), "menu").key(KeyCode::Char('q'), "quit");
    canvas.at_top(area, &flow);
}
