//! Strength, by games that `vorchess match` referees.

use anyhow::{Context, Result};
use serde_json::Value;
use vorchess_core::Variant;

use super::Args;
use super::programs::{Output, peer, run, vorchess};
use crate::selfplay::{BOARDS, DUELLED, cores};

const MOVE_TIME: &str = "100";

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
        let engine = first_player(variant, ["engine", &opponent], args.games(games))?;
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
            let player = first_player(variant, [&hero, &rival], games)?;
            let lost =
                if level == 1 { format!(", {} lost", player["losses"]) } else { String::new() };
            print!(" {}{lost} |", score(&player)?);
        }
        println!();
    }
    Ok(())
}

fn first_player(variant: Variant, [hero, rival]: [&str; 2], games: u64) -> Result<Value> {
    let (games, cores) = (games.to_string(), cores().to_string());
    let args = [
        ["match", "--json"],
        [hero, rival],
        ["--variant", variant.id()],
        ["--games", &games],
        ["--movetime", MOVE_TIME],
        ["--concurrency", &cores],
        ["--seed", "1"],
    ];
    let mut summary: Value =
        serde_json::from_str(&run(&vorchess()?, args.as_flattened(), Output::Results)?.output)?;
    Ok(summary["players"][0].take())
}

fn score(player: &Value) -> Result<String> {
    let percent = |field: &str| {
        player["score"][field].as_f64().map(|share| 100.0 * share).context("no score")
    };
    Ok(format!("{:.0}% ({:.0}–{:.0})", percent("value")?, percent("low")?, percent("high")?))
}
