//! Reviewing the main line of an analysis board, a few moves at a time.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move, Ply, Variant};
use vorchess_engine::{Engine, Host, Limits};
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_table::{Analysis, AnalysisState, Refusal};

use crate::Opinion;
use crate::shares::shares;

const NODES_A_MOVE: u64 = 120_000;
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
}

impl ReviewRequest {
    /// Reviews at least one move, unless `host` stops it.
    pub fn answer(&self, engine: &mut Engine, host: &mut dyn Host) -> Result<ReviewView, Refusal> {
        let mut analysis = Analysis::open(&self.state)?;
        let record = analysis.record_mut();
        let nodes: Vec<NodeId> = record.main_line().collect();
        let mut reviewed = nodes.len().min(self.reviewed as usize);
        for &node in &nodes[reviewed..] {
            if let (Some(Ply::Move(mv)), Some(parent)) = (record.ply(node), record.parent(node)) {
                judge(record, node, mv, &record.game_at(parent), engine, host);
            }
            reviewed += usize::from(!host.should_stop());
            if host.should_stop() || host.elapsed() > SLICE {
                break;
            }
        }
        let state = analysis.state();
        Ok(ReviewView {
            pgn: state.pgn.unwrap_or_default(),
            node: state.node.unwrap_or(0),
            reviewed: reviewed as u32,
            plies: nodes.len() as u32,
        })
    }
}

fn judge(
    record: &mut Record,
    node: NodeId,
    mv: Move,
    game: &Game,
    engine: &mut Engine,
    host: &mut dyn Host,
) {
    let opinion = Opinion::of(mv, game, engine, &Limits::default().nodes(NODES_A_MOVE), host);
    let Some(opinion) = opinion.filter(|_| !host.should_stop()) else { return };
    if game.variant() == Variant::VorChess3 {
        shares(game, &opinion.played, engine, NODES_A_MOVE / 4, host).note(record.notes_mut(node));
        opinion.note_slip(record, node);
    } else {
        opinion.annotate(record, node);
    }
}
