//! The panel of a lesson, a puzzle, a drill or a second try.

use ratatui::style::Style;

use super::canvas::{Canvas, Panel};
use super::flow::Flow;
use super::{coach, foot};
use crate::state::{App, Exercise, Scene};
use crate::task::Problem;

pub(super) fn draw(canvas: &mut Canvas, panel: Panel, app: &App, shown: &Exercise, scene: &Scene) {
    let foot = foot::flow(panel.main.width, app, Some(scene), true);
    let area = canvas.at_bottom(panel.main, &foot);
    let area = coach::draw(canvas, area, app, scene);
    let area = panel.list.unwrap_or(area);
    let mut flow = Flow::new(area.width);
    flow.text(&shown.title, Style::new().bold());
    if let Problem::Puzzle(puzzle) = &shown.problem {
        flow.text(&format!("Estimated rating {}", puzzle.rating), Style::new().dim());
    }
    flow.rule("");
    let Some(standing) = &shown.standing else { return canvas.scrolled(area, &flow, 0) };
    // Lessons and puzzles end with their moral, and the others with a verdict.
    let has_moral = matches!(shown.problem, Problem::Lesson(..) | Problem::Puzzle(_));
    let has_verdict = shown.is_solved() && !has_moral;
    if shown.is_solved() && !has_verdict {
        flow.text("Solved.", Style::new().bold().reversed());
    }
    match &shown.miss {
        Some(miss) => flow.text(miss, Style::new().bold().red()),
        None if has_verdict => flow.text(&standing.text, Style::new().bold()),
        None => flow.text(&standing.text, Style::new()),
    };
    if !standing.task.is_empty() {
        if panel.list.is_none() && (shown.miss.is_some() || !standing.text.is_empty()) {
            flow.blank();
        }
        flow.text(&standing.task, Style::new().bold());
    }
    let focus = flow.line_count();
    if let Problem::Puzzle(puzzle) = &shown.problem {
        flow.blank();
        if let Some((before, after)) = shown.rating_change.filter(|(old, new)| old != new) {
            flow.text(&format!("Your rating: {after} ({:+})", after - before), Style::new());
        }
        if shown.is_solved() {
            let streak = app.shared.progress_in(puzzle.variant.0).map_or(0, |it| it.streak);
            if streak > 1 {
                flow.text(&format!("{streak} in a row."), Style::new());
            }
            let themes = Vec::from_iter(puzzle.themes.iter().map(|theme| theme.title()));
            flow.text(&format!("Themes: {}", themes.join(", ")), Style::new().dim());
            flow.text(&format!("Id: {}", puzzle.id), Style::new().dim());
        }
    }
    // The task matters more than the title.
    canvas.scrolled(area, &flow, focus.saturating_sub(area.height.into()));
}
