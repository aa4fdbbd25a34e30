//! Move generation against cozy-chess, side by side in this process.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use vorchess_core::{Leaves, Position, Variant, perft};
use vorchess_notation::fen;

use super::Args;

const REPEATS: usize = 3;
const PEER_DEPTH: u32 = 6;

const VORTEX_MIDDLEGAME: &str =
    "rnb1kbnr/1p2v3/8/p1pP1ppp/PV3p2/5K2/NP1PP1Pq/R1BQ1BNR b kq - 0 12 -";

/// The depth from the start, then a middlegame and its depth.
fn workload(variant: Variant) -> (u32, &'static str, u32) {
    match variant {
        Variant::VorChess => {
            (6, "1/5P1B8/nPbNP1P2p1pp1p1/2P4P2n1kp1p/P2P4p1pb4/RNBQK2Rr2qr3 w - - 2 21", 5)
        }
        Variant::VorChess3 => (
            6,
            "1/24/1P5P3p6~P~P1~B2/2N1P6q3~Q4~P3/P1PP1Pn1ppp1pppp~P~P3~P~P~P/R1BQKBNRr3kbnr~R~N2~K~B~N~R rBw - - 0 6",
            5,
        ),
        Variant::Vortex => (5, VORTEX_MIDDLEGAME, 5),
        Variant::VortexFree => (5, VORTEX_MIDDLEGAME, 4),
        _ => (6, "rn2kb2/1p1b3r/p7/2pppppp/PPP1nP2/2N1Q2N/1B4PP/R3KBR1 b Q - 3 18", 5),
    }
}

pub(super) fn speed(args: &Args) -> Result<()> {
    let start = cozy_chess::Board::default();
    let expected = perft(&Position::new(Variant::Chess), 4, Leaves::Counted);
    ensure!(peer_perft(&start, 4, Leaves::Counted) == expected, "cozy-chess counts other leaves");
    let modes = [Leaves::Counted, Leaves::Played];
    let peer = modes.map(|leaves| best_rate(|| peer_perft(&start, PEER_DEPTH, leaves)));

    println!(
        "Millions of leaves a second on one thread, and the ratio to cozy-chess on the chess start position.\n"
    );
    println!("| variant | start, bulk | start, played | middlegame, bulk | middlegame, played |");
    println!(
        "| --- | --- | --- | --- | --- |\n| cozy-chess | {:.0} | {:.0} | | |",
        peer[0], peer[1]
    );
    for variant in args.among(&Variant::ALL) {
        let (start_depth, middlegame, middlegame_depth) = workload(variant);
        print!("| `{variant}` |");
        for (position, depth) in [
            (Position::new(variant), start_depth),
            (fen::parse(variant, middlegame)?, middlegame_depth),
        ] {
            for (leaves, peer) in modes.into_iter().zip(peer) {
                let rate = best_rate(|| perft(&position, depth, leaves));
                print!(" {rate:.0} ({:.2}×) |", rate / peer);
            }
        }
        println!();
    }
    Ok(())
}

fn best_rate(count: impl Fn() -> u64) -> f64 {
    let rate = |_| {
        let started = Instant::now();
        count() as f64 / started.elapsed().as_secs_f64() / 1e6
    };
    (0..REPEATS).map(rate).fold(0.0, f64::max)
}

fn peer_perft(board: &cozy_chess::Board, depth: u32, leaves: Leaves) -> u64 {
    let mut total = 0;
    if (depth, leaves) == (1, Leaves::Counted) {
        board.generate_moves(|moves| {
            total += moves.len() as u64;
            false
        });
        return total;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            total += if depth > 1 {
                peer_perft(&next, depth - 1, leaves)
            } else {
                black_box(&next);
                1
            };
        }
        false
    });
    total
}
