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
}
