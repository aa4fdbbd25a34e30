//! What the module takes from JavaScript, and its one engine.

use std::cell::RefCell;
use std::time::Duration;

use vorchess_engine::{Engine, Host};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

pub(crate) fn luck() -> u32 {
    (random() * f64::from(u32::MAX)) as u32
}

/// Runs `work` with the engine, which remembers its earlier searches, and a fresh clock.
pub(crate) fn with_engine<T>(work: impl FnOnce(&mut Engine, &mut dyn Host) -> T) -> T {
    ENGINE.with_borrow_mut(|engine| work(engine, &mut Stopwatch { began_ms: now() }))
}

struct Stopwatch {
    began_ms: f64,
}

impl Host for Stopwatch {
    fn elapsed(&self) -> Duration {
        Duration::from_micros(((now() - self.began_ms) * 1000.0) as u64)
    }
}
