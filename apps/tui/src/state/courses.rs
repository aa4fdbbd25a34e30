//! The lessons, the puzzles' themes and the drills, as the rows of lists.

use vorchess_core::Variant;
use vorchess_protocol::VariantId;
use vorchess_study::{ThemeView, ThemesRequest, courses};

use super::row::{Choice, Row};
use super::shared::Shared;

fn done(is_done: bool) -> &'static str {
    if is_done { "done" } else { "" }
}

pub(super) fn lessons(shared: &Shared) -> Vec<Row> {
    let mut rows = Vec::new();
    for course in courses() {
        rows.push(Row::heading(course.variant.0.name()));
        rows.extend(course.lessons.into_iter().map(|lesson| {
            let details = done(shared.preferences.lessons_done.contains(&lesson.id));
            Row::new(lesson.title, details, Choice::Lesson(course.variant.0, lesson.id))
        }));
    }
    rows
}

pub(super) fn themes_of(variant: Variant) -> Vec<ThemeView> {
    ThemesRequest { variant: VariantId(variant) }.answer().unwrap_or_default()
}

pub(super) fn themes(shared: &Shared) -> Vec<Row> {
    let variant = shared.preferences.variant.0;
    let results = shared.progress_in(variant).map_or(Vec::new(), |progress| progress.themes);
    let row = |theme: ThemeView| {
        let result = results.iter().find(|result| result.theme == theme.theme);
        let result = result.map(|it| format!("; you solved {} of {}", it.solved, it.tried));
        let details = format!("{} puzzles{}", theme.puzzles, result.unwrap_or_default());
        Row::new(theme.title, details, Choice::Theme(variant, theme.theme)).about(theme.text)
    };
    themes_of(variant).into_iter().map(row).collect()
}

pub(super) fn drills(shared: &Shared) -> Vec<Row> {
    let finished = shared.progress().drills;
    let row = |drill: vorchess_study::DrillTitle| {
        let details = format!("{} men  {}", drill.men, done(finished.contains(&drill.id)));
        Row::new(drill.title, details, Choice::Drill(drill.id)).about(drill.text)
    };
    vorchess_study::drills().into_iter().map(row).collect()
}
