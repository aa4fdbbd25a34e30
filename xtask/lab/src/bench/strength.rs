//! Strength, by games that `vorchess match` referees.

use anyhow::{Context, Result};
use serde_json::Value;
use vorchess_core::Variant;

use super::Args;
use super::programs::{Output, peer, run, vorchess};
use crate::selfplay::{BOARDS, DUELLED, cores};

/// In milliseconds.
const MOVE_TIME: &str = "100";
/// For matches of hundreds of games.
const SHORT_MOVE_TIME: &str = "10";

pub(super) fn yardsticks(args: &Args) -> Result<()> {
    println!(
        "| variant | opponent | won | drawn | lost | score (95% interval) |\n| --- | --- | --- | --- | --- | --- |"
    );
    for variant in args.among(&BOARDS) {
        let (opponent, name, games) = match variant {
            Variant::VorChess3 => ("level:4".to_owned(), "two of level 4", 36),
            Variant::Chess => {
                let options = "option.UCI_LimitStrength=true,option.UCI_Elo=2500";
                (
                    format!("uci:{},{options}", peer("stockfish")?.display()),
                    "Stockfish limited to 2500",
                    100,
                )
            }
            _ => ("material:3".to_owned(), "three-ply material searcher", 40),
        };
        let engine =
            players(variant, ["engine", &opponent], args.games(games), MOVE_TIME)?[0].take();
        println!(
            "| `{variant}` | {name} | {} | {} | {} | {} |",
            engine["wins"],
            engine["draws"],
            engine["losses"],
            score(&engine)?
        );
    }
    Ok(())
}

pub(super) fn progress(args: &Args) -> Result<()> {
    let Some(earlier) = &args.earlier else {
        println!("`progress` needs --earlier.");
        return Ok(());
    };
    // Both over UCI, so that each loses the same time to it.
    let [now, then] = [&vorchess()?, earlier].map(|it| format!("uci:{},arg=uci", it.display()));
    println!("| variant | games | won | the earlier build won | score (95% interval) |");
    println!("| --- | --: | --: | --: | --: |");
    for variant in args.among(&Variant::ALL) {
        let seats = variant.players().len();
        let games = args.games(if seats == 3 { 150 } else { 400 });
        let players = players(variant, [&now, &then], games, SHORT_MOVE_TIME)?;
        let wins: Vec<_> = (0..seats).map(|seat| players[seat]["wins"].to_string()).collect();
        let (theirs, score) = (wins[1..].join(" and "), score(&players[0])?);
        println!("| `{variant}` | {games} | {} | {theirs} | {score} |", wins[0]);
    }
    Ok(())
}

pub(super) fn levels(args: &Args) -> Result<()> {
    let variants = args.among(&DUELLED);
    let heads: Vec<String> = variants.iter().map(|variant| format!("`{variant}`")).collect();
    println!(
        "| match | games | {} |\n| --- | --- |{}",
        heads.join(" | "),
        " --- |".repeat(heads.len())
    );
    for level in 1..=8 {
        let (hero, rival) = (
            format!("level:{level}"),
            if level == 1 { "material:2".to_owned() } else { format!("level:{}", level - 1) },
        );
        let games = args.games([60, 60, 60, 60, 40, 30, 20, 16][level - 1]);
        print!("| `{hero}` against `{rival}` | {games} |");
        for &variant in &variants {
            let player = players(variant, [&hero, &rival], games, MOVE_TIME)?[0].take();
            let lost =
                if level == 1 { format!(", {} lost", player["losses"]) } else { String::new() };
            print!(" {}{lost} |", score(&player)?);
        }
        println!();
    }
    Ok(())
}

fn players(variant: Variant, [hero, rival]: [&str; 2], games: u64, time: &str) -> Result<Value> {
    let (games, cores) = (games.to_string(), cores().to_string());
    let args = [
        ["match", "--json"],
        [hero, rival],
        ["--variant", variant.id()],
        ["--games", &games],
        ["--movetime", time],
        ["--concurrency", &cores],
        ["--seed", "1"],
    ];
    let mut summary: Value =
        serde_json::from_str(&run(&vorchess()?, args.as_flattened(), Output::Results)?.output)?;
    Ok(summary["players"].take())
}

fn score(player: &Value) -> Result<String> {
    let percent = |field: &str| {
        player["score"][field].as_f64().map(|share| 100.0 * share).context("no score")
    };
    Ok(format!("{:.0}% ({:.0}–{:.0})", percent("value")?, percent("low")?, percent("high")?))
}
