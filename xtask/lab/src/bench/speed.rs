//! The speed and memory of the command, beside its peers'.

use std::io::{BufWriter, Write};
use std::thread;

use anyhow::{Context, Result, ensure};
use vorchess_core::{Game, Variant};
use vorchess_engine::{Engine, Level, Untimed};
use vorchess_notation::pgn::Record;

use super::Args;
use super::programs::{Output, Run, peer, run, vorchess};

/// Each figure is the best of so many runs, taken in turn with its peer's.
const REPEATS: usize = 3;
const SEARCH_DEPTH: &str = "14";
const DISTINCT_GAMES: u64 = 300;

/// Two processes at once share nothing, so they show how much the second core can give.
pub(super) fn threads(args: &Args) -> Result<()> {
    println!("| variant | two threads | two processes |\n| --- | --- | --- |");
    for variant in args.among(&[Variant::VorChess, Variant::Chess]) {
        let perft = |threads: &str| -> Result<f64> {
            let args = ["perft", "6", "--no-bulk", "--variant", variant.id(), "--threads", threads];
            Ok(run(&vorchess()?, &args, Output::Results)?.seconds)
        };
        let [mut one, mut two, mut apart] = [f64::MAX; 3];
        for _ in 0..REPEATS {
            (one, two) = (one.min(perft("1")?), two.min(perft("2")?));
            let (first, second) = thread::scope(|scope| {
                let other = scope.spawn(|| perft("1"));
                (perft("1"), other.join().expect("running a program does not panic"))
            });
            apart = apart.min(first?.midpoint(second?) / 2.0);
        }
        println!("| `{variant}` | {:.2}× | {:.2}× |", one / two, one / apart);
    }
    Ok(())
}

pub(super) fn search(args: &Args) -> Result<()> {
    let (variants, stockfish) = (args.among(&Variant::ALL), peer("stockfish")?);
    let (mut theirs, mut ours) = (0.0, vec![(0.0, String::new()); variants.len()]);
    for _ in 0..REPEATS {
        theirs = last_number(&run(&stockfish, &["bench"], Output::Both)?)?.max(theirs);
        for (variant, best) in variants.iter().zip(&mut ours) {
            let args = ["bench", "--variant", variant.id(), "--depth", SEARCH_DEPTH];
            let run = run(&vorchess()?, &args, Output::Results)?;
            *best = (last_number(&run)?.max(best.0), run.memory());
        }
    }
    println!(
        "| engine | thousand nodes a second | ratio | memory, with 16 MB of hash |\n| --- | --- | --- | --- |"
    );
    println!("| `stockfish bench` | {:.0} | | |", theirs / 1e3);
    for (variant, (rate, memory)) in variants.iter().zip(ours) {
        println!("| `{variant}` | {:.0} | {:.2}× | {memory} |", rate / 1e3, rate / theirs);
    }
    Ok(())
}

fn last_number(run: &Run) -> Result<f64> {
    run.output
        .split_whitespace()
        .rev()
        .find_map(|word| word.parse().ok())
        .context("no rate was printed")
}

pub(super) fn pgn() -> Result<()> {
    let (games, extract) = (sample_games(), peer("pgn-extract")?);
    println!(
        "| file | `vorchess replay --json` | its memory | `pgn-extract -r` | ratio |\n| --- | --- | --- | --- | --- |"
    );
    for megabytes in [10, 100] {
        let file = tempfile::Builder::new().suffix(".pgn").tempfile()?;
        let (mut writer, mut size, mut count) = (BufWriter::new(file.as_file()), 0, 0);
        while size < megabytes * 1_000_000 {
            let game = &games[count % games.len()];
            writer.write_all(game.as_bytes())?;
            (size, count) = (size + game.len(), count + 1);
        }
        writer.flush()?;

        let path = file.path().to_string_lossy();
        let ours = run(&vorchess()?, &["replay", "--json", &path], Output::Results)?;
        ensure!(ours.output.lines().count() == count, "some games were not replayed");
        let theirs = run(&extract, &["-r", "-s", "--quiet", &path], Output::Both)?;
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "| {megabytes} MB, {count} games | {:.1} s | {} | {:.1} s | {ratio:.2}× |",
            ours.seconds,
            ours.memory(),
            theirs.seconds
        );
    }
    Ok(())
}

/// Games of chess between weak levels, as PGN.
fn sample_games() -> Vec<String> {
    let level = Level::new(2).expect("a level");
    let play = |seed| {
        let (mut game, mut engine) = (Game::new(Variant::Chess), Engine::new());
        while let Some(mv) = engine.choose(&game, level, seed, None, &mut Untimed)
            && game.play(mv).is_ok()
        {}
        format!("{}\n", Record::from_game(&game))
    };
    (0..DISTINCT_GAMES).map(play).collect()
}
