//! The page's questions. Those that a server also answers have the names of its routes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vorchess_core::Variant;
use vorchess_protocol::{Code, Problem, VariantId};
use vorchess_study::WorksheetRequest;
use vorchess_study::{Analysis, AnalysisRequest, AnalysisState, EditorRequest, Reading};
use vorchess_study::{DrillRequest, ExplorerRequest, HintRequest, NextPuzzleRequest, OddsRequest};
use vorchess_study::{LessonRequest, LinesRequest, PictureRequest, ReviewRequest};
use vorchess_study::{ProgressRequest, PuzzleRequest, RetryRequest, ThemesRequest, ThreatsRequest};
use wasm_bindgen::prelude::*;

use crate::bench::Bench;
use crate::endings::Endings;
use crate::host::with_engine;
use crate::networks::{self, look_up, think};
use crate::tables::{Opening, Stored, Visit};

/// Answers the page in JSON, or throws a `Problem` in JSON. It is no part of the library, and may
/// change in any release.
#[wasm_bindgen]
pub fn ask(topic: &str, body: &[u8]) -> Result<String, String> {
    answer(topic, body).map_err(|problem| serde_json::to_string(&problem).unwrap_or_default())
}

fn answer(topic: &str, body: &[u8]) -> Result<String, Problem> {
    let (topic, detail) = topic.split_once(':').unwrap_or((topic, ""));
    match topic {
        "analysis" => write(read::<AnalysisRequest>(body)?.answer()?),
        "analysis/import" => write(vorchess_study::import(
            body,
            read::<ImportOptions>(detail.as_bytes())?.reading()?,
        )?),
        "analysis/picture" => write(read::<PictureRequest>(body)?.answer()?),
        "analysis/lines" => {
            let request: LinesRequest = read(body)?;
            let answer = || with_engine(|engine, host| request.answer(engine, host));
            write(think(variant_of(&request.state)?, answer)?)
        }
        "analysis/review" => {
            let request: ReviewRequest = read(body)?;
            let answer = || with_engine(|engine, host| request.answer(engine, host));
            write(think(variant_of(&request.state)?, answer)?)
        }
        "analysis/retry" => {
            let request: RetryRequest = read(body)?;
            let answer = || with_engine(|engine, host| request.answer(engine, host));
            write(think(variant_of(&request.state)?, answer)?)
        }
        "analysis/explorer" => write(look_up(read::<ExplorerRequest>(body)?.answer())?),
        "coach/hint" => {
            let request: HintRequest = read(body)?;
            let answer = || with_engine(|engine, host| request.answer(engine, host));
            write(think(variant_of(&request.state)?, answer)?)
        }
        "coach/threats" => write(read::<ThreatsRequest>(body)?.answer()?),
        "puzzles" => write(look_up(read::<PuzzleRequest>(body)?.answer())?),
        "puzzles/next" => write(look_up(read::<NextPuzzleRequest>(body)?.answer())?),
        "puzzles/themes" => write(look_up(read::<ThemesRequest>(body)?.answer())?),
        "puzzles/worksheet" => write(look_up(read::<WorksheetRequest>(body)?.answer())?),
        "drills/list" => write(vorchess_study::drills()),
        "drills" => {
            let request: DrillRequest = read(body)?;
            write(with_engine(|engine, _| request.answer(engine.tablebase()))?)
        }
        "odds" => write(read::<OddsRequest>(body)?.answer()?),
        "progress" => write(read::<ProgressRequest>(body)?.answer()?),
        "endings/unsolved" => write(read::<Endings>(body)?.are_unsolved()?),
        "endings/solve" => write(read::<Endings>(body)?.solve()?),
        "editor" => write(read::<EditorRequest>(body)?.answer()?),
        "courses" => write(vorchess_study::courses()),
        "lessons" => write(read::<LessonRequest>(body)?.answer()?),
        "art" => write(
            vorchess_study::art(detail)
                .ok_or_else(|| Problem::new(Code::NotFound, "there is no such picture"))?,
        ),
        "table/open" => write(read::<Opening>(body)?.log()?),
        "table/visit" => write(read::<Visit>(body)?.answer()?),
        "table/computer" => write(read::<Stored>(body)?.computer_turn()?),
        "table/summary" => write(read::<Stored>(body)?.summary()?),
        "table/pgn" => write(read::<Stored>(body)?.pgn(detail)?),
        "network" => write(networks::load(detail, body)?),
        "bench" => write(read::<Bench>(body)?.run()),
        _ => Err(Problem::new(Code::NotFound, format!("there is no topic {topic}"))),
    }
}

/// What a server takes from the query of an import.
#[derive(Deserialize)]
struct ImportOptions {
    variant: Option<VariantId>,
    exact: Option<bool>,
    house: Option<String>,
}

impl ImportOptions {
    fn reading(self) -> Result<Reading, vorchess_study::Error> {
        Reading::new(self.variant, self.exact, self.house.as_deref())
    }
}

fn variant_of(state: &AnalysisState) -> Result<Variant, Problem> {
    Ok(Analysis::open(state)?.record().variant())
}

pub(crate) fn invalid(why: impl ToString) -> Problem {
    Problem::new(Code::Invalid, why.to_string())
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body).map_err(|why| Problem::new(Code::Malformed, why.to_string()))
}

fn write(answer: impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(&answer).map_err(invalid)
}
