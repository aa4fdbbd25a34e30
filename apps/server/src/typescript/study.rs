//! The questions of `vorchess-study`, and their answers.

use ts_rs::TypeVisitor;

pub(super) fn visit(all: &mut impl TypeVisitor) {
    all.visit::<vorchess_study::AnalysisRequest>();
    all.visit::<vorchess_study::AnalysisView>();
    all.visit::<vorchess_study::EditorRequest>();
    all.visit::<vorchess_study::EditorView>();
    all.visit::<vorchess_study::ImportedGame>();
    all.visit::<vorchess_study::PictureRequest>();
    all.visit::<vorchess_study::LinesRequest>();
    all.visit::<vorchess_study::LinesView>();
    all.visit::<vorchess_study::ReviewRequest>();
    all.visit::<vorchess_study::ReviewView>();
    all.visit::<vorchess_study::RulesView>();
    all.visit::<vorchess_study::Course>();
    all.visit::<vorchess_study::LessonRequest>();
    all.visit::<vorchess_study::LessonView>();
    all.visit::<vorchess_study::HintRequest>();
    all.visit::<vorchess_study::HintView>();
    all.visit::<vorchess_study::ThreatsRequest>();
    all.visit::<vorchess_study::ThreatsView>();
    all.visit::<vorchess_study::RetryRequest>();
    all.visit::<vorchess_study::RetryView>();
    all.visit::<vorchess_study::ExplorerRequest>();
    all.visit::<vorchess_study::ExplorerView>();
    all.visit::<vorchess_study::PuzzleRequest>();
    all.visit::<vorchess_study::PuzzleView>();
    all.visit::<vorchess_study::NextPuzzleRequest>();
    all.visit::<vorchess_study::ThemesRequest>();
    all.visit::<vorchess_study::ThemeView>();
    all.visit::<vorchess_study::WorksheetRequest>();
    all.visit::<vorchess_study::WorksheetPuzzle>();
    all.visit::<vorchess_study::DrillTitle>();
    all.visit::<vorchess_study::DrillRequest>();
    all.visit::<vorchess_study::DrillView>();
    all.visit::<vorchess_study::OddsRequest>();
    all.visit::<vorchess_study::OddsView>();
    all.visit::<vorchess_study::ProgressRequest>();
    all.visit::<vorchess_study::ProgressView>();
}
