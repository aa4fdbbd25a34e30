//! The page of the user's results.

use ratatui::style::{Style, Stylize};
use vorchess_core::Variant;
use vorchess_study::VariantProgress;

use super::flow::{EIGHTHS, Flow};
use crate::state::App;

const PLOT_LINES: i64 = 4;
const THEME_BAR: u32 = 20;

pub(super) fn page(flow: &mut Flow, width: u16, app: &App, variant: Variant) {
    flow.text(&format!("Your progress in {}", variant.name()), Style::new().bold());
    let Some(progress) = app.shared.progress_in(variant) else { return };
    flow.rule("Against the computer");
    for level in progress.levels.iter().filter(|it| it.wins + it.draws + it.losses > 0) {
        let results = format!("{} won, {} drawn, {} lost", level.wins, level.draws, level.losses);
        flow.end_line().at(0, format!("Level {}  {results}", level.level).into(), None);
    }
    flow.text(&format!("Try level {} next.", progress.suggested_level), Style::new().bold());
    flow.rule("Puzzles");
    if progress.tried == 0 {
        flow.text("You have not tried one yet.", Style::new());
        return;
    }
    let days = app.shared.progress().days;
    let VariantProgress { rating, solved, tried, streak, best_streak, due, .. } = progress;
    flow.text(&format!("Rating {rating}, with {solved} solved of {tried}."), Style::new().bold());
    let streaks = format!("In a row: {streak} (best {best_streak}). Days in a row: {days}.");
    flow.text(&format!("{streaks} Due to come back: {due}."), Style::new());
    let ratings = Vec::from_iter(progress.ratings.iter().map(|&rating| i64::from(rating)));
    plot(flow, width, &ratings, app.look.unicode);
    flow.rule("Themes, the weakest first");
    for theme in &progress.themes {
        let filled = (THEME_BAR * theme.solved / theme.tried.max(1)) as usize;
        let [full, empty] = if app.look.unicode { ["█", "░"] } else { ["#", "."] };
        let bar = full.repeat(filled) + &empty.repeat(THEME_BAR as usize - filled);
        flow.end_line().at(0, theme.title.clone().into(), None);
        flow.at(26, format!("{:>3} of {:<3} {bar}", theme.solved, theme.tried).into(), None);
    }
}

/// The rating after each of the latest puzzles, as bars.
fn plot(flow: &mut Flow, width: u16, ratings: &[i64], unicode: bool) {
    const AXIS: u16 = 6;
    let ratings = &ratings[ratings.len().saturating_sub((width - AXIS).into())..];
    let range = ratings.iter().min().zip(ratings.iter().max());
    let Some((low, high)) = range.filter(|(low, high)| low < high) else { return };
    for line in (0..PLOT_LINES).rev() {
        let bar = |rating: &i64| {
            let eighths = 1 + (rating - low) * (8 * PLOT_LINES - 1) / (high - low);
            let filled = (eighths - 8 * line).clamp(0, 8) as usize;
            if unicode { EIGHTHS[filled] } else { [" ", ".", "#"][filled.div_ceil(4)] }
        };
        flow.end_line().at(AXIS, String::from_iter(ratings.iter().map(bar)).into(), None);
        if line == 0 || line == PLOT_LINES - 1 {
            flow.at(0, format!("{:>5}", if line == 0 { low } else { high }).dim(), None);
        }
    }
}
