//! Any bytes as the input of `vorchess uci`, whose modules are compiled in here.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the other commands use the rest")]

#[path = "../../apps/cli/src/occasion.rs"]
mod occasion;
#[path = "../../apps/cli/src/output.rs"]
mod output;

/// The command's own would read the user's data folder.
mod tablebase {
    pub(crate) fn engine() -> vorchess_engine::Engine {
        vorchess_engine::Engine::new()
    }
}

#[path = "../../apps/cli/src/engine"]
mod engine {
    mod lines;
    mod search;
    mod uci;

    libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
        if !String::from_utf8_lossy(bytes).to_lowercase().lines().any(is_greedy) {
            uci::run(&[bytes, b"\nquit\n"].concat()[..]).unwrap();
        }
    });

    /// Whether a line may ask for more memory or threads than a fuzzer should take.
    fn is_greedy(line: &str) -> bool {
        (line.contains("hash") || line.contains("threads"))
            && line.matches(char::is_numeric).count() > 1
    }
}
