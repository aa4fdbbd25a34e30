//! Each request, from JSON to JSON, as a host passes it on.

mod analysis;
mod coach;
mod drills;
mod editor;
mod endings;
mod engine;
mod house;
mod import;
mod lessons;
mod openings;
mod progress;
mod puzzles;
mod teaching;
mod truth;

fn request<T: serde::de::DeserializeOwned>(json: serde_json::Value) -> T {
    serde_json::from_value(json).unwrap()
}
