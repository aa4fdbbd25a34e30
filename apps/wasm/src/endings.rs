//! Solving the endings that an analysis board needs. The page asks first whether there are any, so
//! that it can say why it is busy.

use serde::Deserialize;
use vorchess_core::Position;
use vorchess_notation::pgn::NodeId;
use vorchess_protocol::Problem;
use vorchess_study::{Analysis, AnalysisState, needs_solving};

use crate::host::with_engine;

#[derive(Deserialize)]
pub(crate) struct Endings {
    state: AnalysisState,
    /// Those of the whole main line, and not the one at the cursor.
    main_line: bool,
}

impl Endings {
    pub(crate) fn are_unsolved(&self) -> Result<bool, Problem> {
        let positions = self.positions()?;
        Ok(with_engine(|engine, _| {
            positions.iter().any(|it| needs_solving(it, engine.tablebase()))
        }))
    }

    pub(crate) fn solve(&self) -> Result<(), Problem> {
        for position in self.positions()? {
            with_engine(|engine, _| engine.tablebase().prepare(&position));
        }
        Ok(())
    }

    fn positions(&self) -> Result<Vec<Position>, Problem> {
        let analysis = Analysis::open(&self.state)?;
        let (record, game) = (analysis.record(), analysis.game());
        if !self.main_line {
            return Ok(game
                .outcome()
                .is_none()
                .then(|| game.position().clone())
                .into_iter()
                .collect());
        }
        let nodes = [NodeId::ROOT].into_iter().chain(record.main_line());
        Ok(nodes.map(|node| record.position(node).clone()).collect())
    }
}
