//! The workload of `vorchess bench`, to compare this module with the native engine.

use serde::{Deserialize, Serialize};
use vorchess_engine::{Limits, Untimed, bench};
use vorchess_protocol::VariantId;

use crate::host::with_engine;

#[derive(Deserialize)]
pub(crate) struct Bench {
    variant: VariantId,
    depth: Option<u32>,
}

#[derive(Default, Serialize)]
pub(crate) struct Measured {
    nodes: u64,
    micros: u64,
}

impl Bench {
    pub(crate) fn run(self) -> Measured {
        let limits = self.depth.into_iter().fold(bench::limits(self.variant.0), Limits::depth);
        let mut total = Measured::default();
        for game in bench::positions(self.variant.0) {
            with_engine(|engine, _| engine.clear());
            with_engine(|engine, clock| {
                let report = engine.search(&game, &limits, &mut Untimed);
                total.nodes += report.map_or(0, |report| report.nodes);
                total.micros += clock.elapsed().as_micros() as u64;
            });
        }
        total
    }
}
