//! The page's questions. Those that a server also answers have the names of its routes.

use serde::Serialize;
use serde::de::DeserializeOwned;
use vorchess_protocol::{Code, Problem};
use vorchess_study::{Analysis, solve_endings_of};
use vorchess_study::{AnalysisRequest, EditorRequest};
use vorchess_study::{LessonRequest, LinesRequest, PictureRequest, ReviewRequest};
use wasm_bindgen::prelude::*;

use crate::bench::Bench;
use crate::host::with_engine;
use crate::tables::{Opening, Stored, Visit};

/// Answers the page, in JSON. It is no part of the library, and may change in any release.
#[wasm_bindgen]
pub fn ask(topic: &str, body: &[u8]) -> Result<String, JsError> {
    answer(topic, body).map_err(|problem| JsError::new(&problem.message))
}

fn answer(topic: &str, body: &[u8]) -> Result<String, Problem> {
    let (topic, detail) = topic.split_once(':').unwrap_or((topic, ""));
    match topic {
        "analysis" => write(read::<AnalysisRequest>(body)?.answer()?),
        "analysis/import" => write(vorchess_study::import(body, detail.parse().map_err(invalid)?)?),
        "analysis/picture" => write(read::<PictureRequest>(body)?.answer()?),
        "analysis/lines" => {
            let request: LinesRequest = read(body)?;
            let game = Analysis::open(&request.state)?.game();
            with_engine(|engine, _| engine.tablebase().prepare(game.position()));
            with_engine(|engine, host| write(request.answer(engine, host)?))
        }
        "analysis/review" => {
            let request: ReviewRequest = read(body)?;
            let analysis = Analysis::open(&request.state)?;
            with_engine(|engine, _| solve_endings_of(analysis.record(), engine.tablebase()));
            with_engine(|engine, host| write(request.answer(engine, host)?))
        }
        "editor" => write(read::<EditorRequest>(body)?.answer()?),
        "courses" => write(vorchess_study::courses()),
        "lessons" => write(read::<LessonRequest>(body)?.answer()?),
        "art" => write(vorchess_study::art(detail).ok_or_else(|| invalid("no such picture"))?),
        "table/open" => write(read::<Opening>(body)?.log()?),
        "table/visit" => write(read::<Visit>(body)?.answer()?),
        "table/computer" => write(read::<Stored>(body)?.computer_turn()?),
        "table/summary" => write(read::<Stored>(body)?.summary()?),
        "table/pgn" => write(read::<Stored>(body)?.pgn(detail)?),
        "bench" => write(read::<Bench>(body)?.run()),
        _ => Err(invalid(format!("there is no topic {topic}"))),
    }
}

pub(crate) fn invalid(why: impl ToString) -> Problem {
    Problem::new(Code::Invalid, why.to_string())
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body).map_err(invalid)
}

fn write(answer: impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(&answer).map_err(invalid)
}
