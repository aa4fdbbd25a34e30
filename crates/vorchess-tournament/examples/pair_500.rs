//! Times each round of a nine-round Swiss for 500 players, at tables of two and of three.
//!
//! `cargo run --release -p vorchess-tournament --example pair_500 [PLAYERS]`

use std::time::Instant;

use vorchess_core::{Outcome, Reason, Variant};
use vorchess_tournament::{Event, Format, Settings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let players: u32 = std::env::args().nth(1).map_or(Ok(500), |number| number.parse())?;
    let mut rng = fastrand::Rng::with_seed(1);
    for variant in [Variant::VorChess, Variant::VorChess3] {
        let mut event = Event::new(Settings::new(variant, Format::Swiss))?;
        event.set_rounds(9)?;
        for number in 1..=players {
            event.add_player(&format!("Player {number}"))?;
        }
        while !event.is_finished() {
            let start = Instant::now();
            let round = event.pair()?.clone();
            let seconds = start.elapsed().as_secs_f64();
            println!("{variant}, {players} players, round {}: {seconds:.3} s", round.number);
            for table in round.tables {
                let winner = variant.players()[rng.usize(..variant.players().len())];
                let outcome = match rng.u8(..5) {
                    0 => Outcome::draw(Reason::Agreement),
                    1 | 2 => Outcome::win(winner, Reason::Checkmate),
                    _ => Outcome::win(winner, Reason::Vortex),
                };
                event.record(round.number, table.number, outcome)?;
            }
        }
    }
    Ok(())
}
