//! A list, across the whole window.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::canvas::Canvas;
use super::flow::Flow;
use super::foot;
use crate::state::{App, Click, Feed, List};

/// The lines kept for what is said about the current row, so that the list does not jump.
const ABOUT_LINES: usize = 3;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App, list: &List) {
    let area = Rect { width: area.width.min(120), ..area };
    let mut head = Flow::new(area.width);
    head.text(&heading(list), Style::new().bold()).rule("");
    if let Some(trouble) = &list.trouble {
        head.text(trouble, Style::new().bold().red());
    }
    let area = canvas.at_top(area, &head);
    let mut area = canvas.at_bottom(area, &foot::flow(area.width, app, None, true));
    if let Some(row) = list.current_row().filter(|row| !row.about.is_empty()) {
        let mut about = Flow::new(area.width);
        about.rule("").text(&row.about, Style::new());
        while about.line_count() <= ABOUT_LINES {
            about.blank();
        }
        area = canvas.at_bottom(area, &about);
    }
    let height = usize::from(area.height).max(1);
    let first = list.current - list.current % height;
    let mut rows = Flow::new(area.width);
    let is_indented = !matches!(list.feed, Feed::File(_));
    // A file's list is too long to measure, and still growing.
    let titles =
        list.shown().filter(|row| !row.details.is_empty()).map(|row| row.title.chars().count());
    let widest = if is_indented { titles.max().unwrap_or(0) as u16 + 2 } else { area.width };
    let column = widest.min(area.width / 2);
    for (index, row) in list.shown().enumerate().skip(first).take(height) {
        if row.is_heading() {
            rows.end_line().at(0, row.title.clone().bold(), None);
            continue;
        }
        let style = if index == list.current { Style::new().reversed() } else { Style::new() };
        let line = Span::styled(" ".repeat(area.width.into()), style);
        rows.end_line().at(0, line, Some(Click::Row(index)));
        rows.at(2 * u16::from(is_indented), Span::styled(row.title.clone(), style), None);
        if !row.details.is_empty() {
            rows.at(column, Span::styled(format!("  {:99}", row.details), style), None);
        }
    }
    canvas.at_top(area, &rows);
}

fn heading(list: &List) -> String {
    let state = match (&list.feed, list.len()) {
        _ if !list.search.trim().is_empty() => {
            format!("{} found for \"{}\"", list.shown().len(), list.search.trim())
        }
        _ if list.trouble.is_some() => return list.title.clone(),
        (Feed::File(Some(_)), count) => format!("{count} games so far…"),
        (Feed::File(None), 0) => "no game in PGN".to_owned(),
        (Feed::File(None), 1) => "1 game".to_owned(),
        (Feed::File(None), count) => format!("{count} games"),
        (Feed::Server(asking), 0) if asking.answered_at.is_none() => {
            "asking the server…".to_owned()
        }
        (Feed::Server(_), 0) => "no game yet".to_owned(),
        _ => return list.title.clone(),
    };
    format!("{}: {state}", list.title)
}
