//! The panel of a game: the players, their clocks and the moves.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use vorchess_core::Piece;
use vorchess_table::{PlyView, SeatView, Status, View};

use super::canvas::{Canvas, Panel};
use super::flow::Flow;
use super::{board, coach, foot, house};
use crate::state::{App, Click, Play, Scene, seat_name};

pub(super) fn draw(canvas: &mut Canvas, panel: Panel, app: &App, play: &Play, scene: &Scene) {
    let Some(view) = &play.view else { return };
    let mut head = Flow::new(panel.main.width);
    head.at(0, view.variant.0.name().bold(), None);
    if view.you.is_empty() {
        head.at_right("watching".dim());
    } else if view.rated {
        head.at_right("rated".dim());
    } else if view.game_number > 1 {
        head.at_right(format!("game {}", view.game_number).dim());
    }
    house::names(head.end_line(), scene.setup.house_rules);
    for seat in &view.seats {
        player(head.end_line(), app, play, view, seat);
        captures(head.end_line(), app, &view.plies[..play.ply()], seat);
    }
    if panel.list.is_none() {
        head.rule("");
    }
    let area = frame(canvas, panel, &head, app, scene);
    let (moves, focus) = moves(area.width, view, play.ply());
    canvas.around(area, &moves, focus);
}

/// Draws the head and the foot of a panel, and gives the place for its list.
fn frame(canvas: &mut Canvas, panel: Panel, head: &Flow, app: &App, scene: &Scene) -> Rect {
    let foot = foot::flow(panel.main.width, app, Some(scene), panel.list.is_some());
    let above_foot = canvas.at_bottom(panel.main, &foot);
    let between = canvas.at_top(above_foot, head);
    let rest = coach::draw(canvas, panel.list.unwrap_or(between), app, scene);
    // The foot grows and shrinks; the list should not jump with every line.
    let steady = panel.main.height.saturating_sub(head.height() + 7);
    match panel.list {
        Some(_) => rest,
        None => Rect { height: rest.height.saturating_sub(1).min(steady), ..rest },
    }
}

fn player(flow: &mut Flow, app: &App, play: &Play, view: &View, seat: &SeatView) {
    let on_turn = view.status == Status::Playing && view.turn == seat.color;
    let name = seat_name(seat);
    flow.at(0, if on_turn { "▶" } else { " " }.bold(), None);
    flow.at(1, board::emblem(seat.color.0, app.look, app.shared.preferences.pieces), None);
    flow.at(5, if on_turn { name.bold() } else { name.into() }, None);
    let has_score = view.game_number > 1 || view.outcome.is_some();
    let score = if has_score { format!(" ({})", seat.score.0.as_f64()) } else { String::new() };
    let is_out = view.outcome.is_none() && (seat.out || seat.left.is_some());
    let clock = if is_out { Some("out".to_owned()) } else { play.clock(seat, app.shared.now) };
    let clock = clock.map_or(String::new(), |clock| format!(" {clock}"));
    flow.at_right(format!("{score}{clock}").into());
    if view.running == Some(seat.color) {
        flow.at_right(clock.trim_start().to_owned().bold().reversed());
    }
}

/// The men that a player has taken, the greatest first.
fn captures(flow: &mut Flow, app: &App, plies: &[PlyView], seat: &SeatView) {
    let own = plies.iter().filter(|ply| ply.color == seat.color);
    let men = own.filter_map(|ply| ply.played.as_ref()?.captured).filter(|man| !man.dead);
    let mut men = Vec::from_iter(men.map(|man| Piece::new(man.color.0, man.role.0)));
    men.sort_by_key(|man| (std::cmp::Reverse(man.role), man.owner));
    let alike = men.chunk_by(|one, other| one == other).map(|alike| {
        let glyph = board::glyph(alike[0], app.look, app.shared.preferences.pieces);
        if alike.len() > 1 { format!("{}{glyph}", alike.len()) } else { glyph }
    });
    if !men.is_empty() {
        flow.at(5, Vec::from_iter(alike).join(" ").into(), None);
    }
}

/// A round of moves to a line, and the line of the last ply shown.
fn moves(width: u16, view: &View, shown: usize) -> (Flow, usize) {
    let (mut flow, mut focus) = (Flow::new(width), 0);
    let column_width = (width.saturating_sub(4) / view.seats.len().max(1) as u16).min(10);
    for (index, ply) in view.plies.iter().enumerate() {
        if index == 0 || view.plies[index - 1].number != ply.number {
            flow.end_line().at(0, format!("{:>3}", ply.number).dim(), None);
        }
        let column = view.seats.iter().position(|seat| seat.color == ply.color).unwrap_or(0);
        let mut style = Style::new();
        if index + 1 == shown {
            (style, focus) = (style.reversed(), flow.line_count() - 1);
        }
        // A departure is written Red:resigns, and its column says whose it is.
        let text = ply.san.rsplit(':').next().unwrap_or_default().to_owned();
        let span = ratatui::text::Span::styled(text, style);
        flow.at(4 + column as u16 * column_width, span, Some(Click::Ply(index + 1)));
    }
    (flow, focus)
}
