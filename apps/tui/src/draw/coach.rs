//! What the coach says: hints, threats, and what is wrong with a move.

use ratatui::crossterm::event::KeyCode::Char;
use ratatui::layout::Rect;
use ratatui::style::Style;
use vorchess_study::ThreatsView;

use super::canvas::Canvas;
use super::flow::Flow;
use crate::state::{App, Review, Scene};

/// Draws at the bottom of `area`, and gives the space that is left above.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App, scene: &Scene) -> Rect {
    let mut flow = Flow::new(area.width);
    advice(&mut flow, app, scene);
    canvas.at_bottom(area, flow.truncate(area.height.into()))
}

fn advice(flow: &mut Flow, app: &App, scene: &Scene) {
    if let Some(hint) = app.hint() {
        flow.rule("Hint").text(hint.text(), Style::new());
        if hint.has_more() {
            flow.key(Char('t'), "tell me more").end_line();
        }
    } else if app.play().is_some_and(|play| play.is_hinting()) {
        flow.rule("Hint").text("Thinking…", Style::new());
    } else if let Some(review) = app.review().filter(|review| review.mistake().is_some()) {
        mistake(flow, review);
    } else if let Some(found) = &scene.threats {
        threats(flow, found);
    }
}

fn mistake(flow: &mut Flow, review: &Review) {
    let Some((mistake, slip)) = review.mistake().and_then(|it| Some((it, it.slip?))) else {
        return;
    };
    flow.rule(&slip.to_string());
    match &mistake.better {
        Some(better) if review.tells_better_move => {
            let why = mistake.better_reason.as_deref().unwrap_or_default();
            flow.text(&format!("{better} was better. {why}"), Style::new());
            flow.key(Char('g'), "try again");
        }
        _ => {
            flow.text(
                mistake.reason.as_deref().unwrap_or("There was a better move."),
                Style::new(),
            );
            flow.key(Char('g'), "try again").key(Char('t'), "tell me");
        }
    }
    flow.end_line();
}

fn threats(flow: &mut Flow, found: &ThreatsView) {
    flow.rule("Threats");
    match found.threats.split_first() {
        Some((first, others)) => {
            flow.text(&first.text, Style::new().red());
            let short = others.iter().map(|threat| format!("{}-{}", threat.from.0, threat.to.0));
            if !others.is_empty() {
                flow.text(&format!("Also {}.", Vec::from_iter(short).join(", ")), Style::new());
            }
        }
        None if found.hanging.is_empty() => _ = flow.text("None.", Style::new().dim()),
        None => {}
    }
    let hanging = Vec::from_iter(found.hanging.iter().map(|man| man.space.0.to_string()));
    if !hanging.is_empty() {
        flow.text(&format!("Hanging: {}.", hanging.join(", ")), Style::new());
    }
}
