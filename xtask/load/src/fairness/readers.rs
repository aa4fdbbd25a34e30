//! Strangers who read a game while it is played.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::rig::{Rig, timed};
use crate::players::Game;
use crate::report::Report;
use crate::script::Script;

const PLIES: usize = 6_000;
const READERS: u8 = 200;
const MOST_MOVES: usize = 300;
const BETWEEN_MOVES: Duration = Duration::from_millis(100);

pub(crate) fn long_game(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("playing {PLIES} plies, for {READERS} strangers to fetch");
    let site = rig.start()?;
    let mut game = Game::create(&site, &Arc::new(Script::drawn_out(PLIES + MOST_MOVES)))?;
    game.advance(&site, PLIES)?;
    let path = format!("games/{}", game.id);
    let (mut slowest, mut bytes) = (0.0_f64, 0);
    let ((), seconds) = timed(|| {
        std::thread::scope(|scope| {
            let (site, path) = (&site, &path);
            let read = |number| {
                scope.spawn(move || site.visitor(number).fetch("GET", path, b"").map(|it| it.len()))
            };
            let readers: Vec<_> = (0..READERS).map(read).collect();
            while game.ply < PLIES + MOST_MOVES && !readers.iter().all(|it| it.is_finished()) {
                slowest = slowest.max(timed(|| game.advance(site, 1))?.1);
                std::thread::sleep(BETWEEN_MOVES);
            }
            for reader in readers {
                bytes = reader.join().expect("no request panics")?;
            }
            Ok(())
        })
    })?;
    let moves = game.ply - PLIES;
    report.compare(
        format!("the slowest move while {READERS} strangers fetch its game of {PLIES} plies"),
        format!(
            "{slowest:.3} s of {moves} moves; all have their {:.1} MB in {seconds:.0} s",
            bytes as f64 / 1e6
        ),
        "target: 0.2 s",
    );
    Ok(())
}
