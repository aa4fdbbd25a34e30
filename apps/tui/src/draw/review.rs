//! The panel of a review: the engine's lines, the chart, and the moves with their comments.

use ratatui::style::{Modifier, Style, Stylize};
use ratatui::text::Span;
use vorchess_core::{Player, Ply, Position};
use vorchess_engine::Line;
use vorchess_notation::san;
use vorchess_study::Evaluation;

use super::canvas::{Canvas, Panel};
use super::flow::Flow;
use super::{board, foot, house};
use crate::state::{App, Click, Review, Scene, Token};

/// A comment is cut after this many lines, so that the moves stay within reach.
const COMMENT_LINES: usize = 40;
const VERDICT_LINES: usize = 9;

pub(super) fn draw(canvas: &mut Canvas, panel: Panel, app: &App, review: &Review, scene: &Scene) {
    let (record, width) = (&review.record, panel.main.width);
    let mut head = Flow::new(width);
    for &player in record.start().players() {
        head.end_line().at(0, board::emblem(player, app.look, app.shared.preferences.pieces), None);
        head.at(4, record.tags().get(player.id()).unwrap_or("?").to_owned().into(), None);
        if head.line_count() == 1 {
            head.at_right(format!(" {}", record.result_text()).bold());
        }
    }
    house::names(&mut head, record.start().house_rules());
    lines(&mut head, review);
    let foot = foot::flow(width, app, Some(scene), true);
    let rest = canvas.at_bottom(panel.main, &foot);
    let rest = canvas.at_top(rest, &head);
    let mut area = panel.list.unwrap_or(rest);
    if review.is_engine_on() && area.height >= 8 {
        area = canvas.at_top(area, &chart(app, review, area.width, panel.main.height / 12));
    }
    area = canvas.at_top(area, Flow::new(area.width).rule(""));
    let (moves, focus) = moves(area.width, review);
    canvas.around(area, &moves, focus);
}

fn lines(flow: &mut Flow, review: &Review) {
    if !review.is_engine_on() {
        return;
    }
    let position = review.position();
    if let Some(report) = review.lines.as_ref().filter(|it| it.lines[0].verdict.is_some()) {
        return verdicts(flow, position, &report.lines);
    }
    let whose = match position.variant().players().len() {
        2 => String::new(),
        _ => format!(", for {}", position.turn()),
    };
    let title = review.lines.as_ref().map(|report| format!("Depth {}{whose}", report.depth));
    let end = flow.rule(title.as_deref().unwrap_or("Engine")).line_count() + 3;
    for line in review.lines.iter().flat_map(|report| &report.lines) {
        let moves = san::line(position, line.moves.iter().take(12).copied().map(Ply::Move));
        flow.end_line().at(0, format!("{:>6}", Evaluation::new(position, line.score)).bold(), None);
        let row = flow.line_count();
        for short in moves.split(' ').filter(|word| !word.ends_with('.')) {
            if flow.word(short.to_owned().into(), None).line_count() > row {
                break;
            }
        }
        flow.truncate(row);
    }
    while flow.line_count() < end {
        flow.blank();
    }
}

/// The moves of a solved ending, best first, each under what it leads to.
fn verdicts(flow: &mut Flow, position: &Position, lines: &[Line]) {
    let end = flow.rule("Solved").line_count() + VERDICT_LINES;
    let words = |line: &Line| line.verdict.map(|verdict| verdict.in_words(position.turn()));
    for alike in lines.chunk_by(|first, second| words(first) == words(second)) {
        flow.end_line().words(&(words(&alike[0]).unwrap_or_default() + ":"), Style::new().bold());
        for line in alike {
            flow.word(san::write(position, line.moves[0]).into(), None);
        }
    }
    if flow.line_count() > end {
        flow.truncate(end - 1).text("The other moves are no better.", Style::new().dim());
    }
}

/// Bars that rise from the middle where one player stands better, and hang from it where worse.
fn chart(app: &App, review: &Review, width: u16, half_height: u16) -> Flow {
    const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let (record, mut flow) = (&review.record, Flow::new(width));
    let player = if record.start().players().len() == 2 { Player::White } else { app.viewpoint() };
    let chances = review.chances(player);
    let path = record.path(review.node);
    let reached = path.iter().zip(&review.main_line[1..]).take_while(|(a, b)| **a == b.0).count();
    let (columns, half) = (usize::from(width), i32::from(half_height.clamp(1, 4)));
    // The column in which the cursor's ply begins shows that ply.
    let here = reached * columns / chances.len();
    let ply_at = |column| if column == here { reached } else { column * chances.len() / columns };
    flow.rule(&format!("{player}'s chances"));
    for row in (-half..half).rev() {
        for (column, ply) in (0..columns).map(|column| (column, ply_at(column))) {
            let eighths = (chances[ply].unwrap_or(0.0) * f64::from(8 * half)).round() as i32;
            let is_above = row >= 0;
            let filled = if is_above { eighths - 8 * row } else { 8 * (row + 1) - eighths };
            let filled = filled.clamp(0, 8) as usize;
            let mut bar = match (app.look.unicode, filled) {
                (_, 0) if row == 0 => "_".dim(),
                (_, 0) if column == here => "|".into(),
                (_, 0) => " ".into(),
                (false, 5..) => "#".into(),
                (false, _) => if is_above { "." } else { "'" }.into(),
                (true, _) if is_above => EIGHTHS[filled].into(),
                (true, _) => EIGHTHS[8 - filled].reversed(),
            };
            if column == here {
                bar = bar.red().not_dim();
            }
            flow.at(column as u16, bar, Some(Click::Node(review.main_line[ply].0)));
        }
        flow.end_line();
    }
    flow
}

/// The move text, and the line that has the cursor.
fn moves(width: u16, review: &Review) -> (Flow, usize) {
    let (mut flow, mut focus, mut depth) = (Flow::new(width), 0, 0);
    let mut opening = "";
    for (index, token) in review.text.iter().enumerate() {
        match token {
            Token::Open => (depth, opening) = (depth + 1, "("),
            Token::Close => depth -= 1,
            Token::Comment(comment) => {
                let limit = flow.line_count() + COMMENT_LINES;
                let shown: String =
                    comment.chars().take(COMMENT_LINES * usize::from(width)).collect();
                let text = format!(
                    "{}{{{shown}}}{}",
                    std::mem::take(&mut opening),
                    closing(review, index)
                );
                if flow.words(&text, Style::new().italic().dim()).line_count() > limit {
                    flow.truncate(limit).word("…}".dim(), None);
                }
            }
            Token::Move(node, short) => {
                let mut style = if depth == 0 { Style::new().bold() } else { Style::new() };
                if *node == review.node {
                    style = style.add_modifier(Modifier::REVERSED);
                }
                let text =
                    format!("{}{short}{}", std::mem::take(&mut opening), closing(review, index));
                flow.word(Span::styled(text, style), Some(Click::Node(*node)));
                if *node == review.node {
                    focus = flow.line_count() - 1;
                }
            }
        }
    }
    (flow, focus)
}

/// The brackets that close right after a token.
fn closing(review: &Review, index: usize) -> String {
    let after = review.text[index + 1..].iter();
    after.map_while(|token| matches!(token, Token::Close).then_some(')')).collect()
}
