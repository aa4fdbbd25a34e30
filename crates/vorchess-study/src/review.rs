//! Reviewing the main line of an analysis board, a few moves at a time.

use std::time::Duration;

use crate::{Analysis, AnalysisState, Error, MoveReview, ReviewSummary};
use serde::{Deserialize, Serialize};
use vorchess_core::Variant;
use vorchess_engine::{Engine, Host, Limits};
use vorchess_notation::pgn::Record;

use crate::reviewer::{Judged, Reviewer};

pub(crate) const NODES_A_MOVE: u64 = 120_000;
/// No further move is begun after this.
const SLICE: Duration = Duration::from_millis(400);

/// A request to review the next few moves.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewRequest {
    /// The board.
    pub state: AnalysisState,
    /// How many plies of the main line to pass over; none by default.
    #[serde(default)]
    pub reviewed: u32,
    /// The `moves` of the last answer, for the summary to take in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<MoveReview>,
}

/// The board with more of its moves reviewed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewView {
    /// The game with values, and with glyphs, remarks and better lines for its mistakes.
    pub pgn: String,
    /// The cursor, which new variations may have renumbered.
    pub node: u32,
    /// How many plies are done. Ask again until that is all of them.
    pub reviewed: u32,
    /// How many the main line has.
    pub plies: u32,
    /// The moves of the request, and those that are newly reviewed.
    pub moves: Vec<MoveReview>,
    /// What they add up to.
    pub summary: ReviewSummary,
}

impl ReviewRequest {
    /// Reviews at least one move, unless `host` stops it.
    pub fn answer(&self, engine: &mut Engine, host: &mut dyn Host) -> Result<ReviewView, Error> {
        let mut analysis = Analysis::open(&self.state)?;
        let record = analysis.record_mut();
        let mut reviewer = Reviewer::new(record, Limits::default().nodes(NODES_A_MOVE));
        reviewer.skip(self.reviewed as usize);
        let (mut unfinished, mut moves) = (0, self.moves.clone());
        moves.retain(|earlier| earlier.ply <= self.reviewed);
        while let Some(judged) = reviewer.judge_next(engine, host) {
            write(&judged, record, engine, host);
            if host.should_stop() {
                // Its shares may have been cut short, so the move is to be done again.
                unfinished = 1;
            } else {
                moves.push(judged.review());
            }
            if host.should_stop() || host.elapsed() > SLICE {
                break;
            }
        }
        let state = analysis.state();
        Ok(ReviewView {
            pgn: state.pgn.unwrap_or_default(),
            node: state.node.unwrap_or(0),
            reviewed: (reviewer.reviewed() - unfinished) as u32,
            plies: reviewer.plies() as u32,
            summary: ReviewSummary::of(&moves),
            moves,
        })
    }
}

fn write(judged: &Judged, record: &mut Record, engine: &mut Engine, host: &mut dyn Host) {
    if record.variant() == Variant::VorChess3 {
        judged.shares(engine, NODES_A_MOVE / 4, host).note(record.notes_mut(judged.node));
        judged.opinion.note_slip(record, judged.node);
    } else {
        judged.opinion.annotate(record, judged.node);
    }
}
