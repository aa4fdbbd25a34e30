//! The panel of a review: the engine's lines, the chart, and the moves with their comments.

use std::collections::HashMap;

use ratatui::style::{Modifier, Style, Stylize};
use ratatui::text::Span;
use vorchess_core::{Player, Ply, Position};
use vorchess_engine::Line;
use vorchess_notation::pgn::{Nag, NodeId};
use vorchess_notation::{long, san};
use vorchess_study::{Evaluation, Slip, explore};

use super::canvas::{Canvas, Panel};
use super::flow::{EIGHTHS, Flow};
use super::{board, coach, foot, house};
use crate::state::{App, Click, Review, Scene, Token};

/// A comment is cut after this many lines, so that the moves stay within reach.
const COMMENT_LINES: usize = 40;
const VERDICT_LINES: usize = 9;
const OPENING_LINES: usize = 6;

pub(super) fn draw(canvas: &mut Canvas, panel: Panel, app: &App, review: &Review, scene: &Scene) {
    let (record, width) = (&review.record, panel.main.width);
    let mut head = Flow::new(width);
    for &player in record.start().players() {
        head.end_line().at(0, board::emblem(player, app.look, app.shared.preferences.pieces), None);
        head.at(4, record.tags().get(player.id()).unwrap_or("?").to_owned().into(), None);
        let summaries = review.summary.iter().flat_map(|summary| &summary.players);
        let accuracy =
            summaries.filter(|it| it.color.0 == player).map(|it| format!(" {}%", it.accuracy));
        let result = if head.line_count() == 1 { record.result_text() } else { "" };
        let room = record.result_text().chars().count();
        head.at_right(format!("{} {result:>room$}", String::from_iter(accuracy)).bold());
    }
    house::names(&mut head, record.start().house_rules());
    if review.shows_openings {
        openings(&mut head, review);
    } else {
        lines(&mut head, review);
    }
    let foot = foot::flow(width, app, Some(scene), true);
    let rest = canvas.at_bottom(panel.main, &foot);
    let rest = canvas.at_top(rest, &head);
    let mut area = coach::draw(canvas, panel.list.unwrap_or(rest), app, scene);
    if review.is_engine_on() && area.height >= 8 {
        area = canvas.at_top(area, &chart(app, review, area.width, panel.main.height / 12));
    }
    area = canvas.at_top(area, Flow::new(area.width).rule(""));
    let (moves, focus) = moves(area.width, review);
    canvas.around(area, &moves, focus);
}

/// The book's moves, with how often each was played and how those games ended.
fn openings(flow: &mut Flow, review: &Review) {
    let book = explore(review.position());
    flow.rule("The engine's games");
    if book.moves.is_empty() {
        flow.text("None reached this position.", Style::new().dim());
        return;
    }
    flow.at(6, "games  1-0   ½ 0-1".dim(), None);
    for entry in book.moves.iter().take(OPENING_LINES) {
        let [white, draws, black] = [entry.white, entry.draws, entry.black]
            .map(|it| (100 * it + entry.games / 2) / entry.games.max(1));
        flow.end_line().at(
            6,
            format!("{:>5} {white:>3}%{draws:>3}%{black:>3}%", entry.games).into(),
            None,
        );
        flow.at(0, entry.san.clone().bold(), long::parse(&entry.long).map(Click::Move));
    }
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
    let (record, mut flow) = (&review.record, Flow::new(width));
    let player = if record.start().players().len() == 2 { Player::White } else { app.viewpoint() };
    let chances = review.chances(player);
    let reached = review.reached();
    let (columns, half) = (usize::from(width), i32::from(half_height.clamp(1, 4)));
    // The column in which the cursor's ply begins shows that ply.
    let here = reached * columns / chances.len();
    let ply_at = |column| if column == here { reached } else { column * chances.len() / columns };
    let done = 100 * chances.iter().flatten().count() / chances.len();
    let is_judging = review.summary.is_none() && chances.len() > 1;
    flow.rule(&if is_judging {
        format!("Reviewing: {done}%")
    } else {
        format!("{player}'s chances")
    });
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
            flow.at(column as u16, bar, Some(Click::Node(review.main_line[ply].node)));
        }
        flow.end_line();
    }
    flow
}

/// The move text, and the line that has the cursor.
fn moves(width: u16, review: &Review) -> (Flow, usize) {
    let (mut flow, mut focus, mut depth) = (Flow::new(width), 0, 0);
    let mut opening = "";
    let slips: HashMap<_, _> =
        review.mistakes().filter_map(|(at, it)| Some((at, it.slip?))).collect();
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
                let mark = mark(review, *node, slips.get(node));
                if !mark.is_empty() {
                    style = style.red();
                }
                let text = format!(
                    "{}{short}{mark}{}",
                    std::mem::take(&mut opening),
                    closing(review, index)
                );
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

/// The engine's mark for a move. A person's own judgement of it is left to stand.
fn mark(review: &Review, node: NodeId, slip: Option<&Slip>) -> &'static str {
    let is_judged = |nag: &Nag| (Nag::GOOD..=Nag::DUBIOUS).contains(nag);
    match slip.filter(|_| !review.record.notes(node).nags.iter().any(is_judged)) {
        Some(Slip::Blunder) => "??",
        Some(Slip::Mistake) => "?",
        Some(Slip::Inaccuracy) => "?!",
        None => "",
    }
}
