use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use vorchess_core::{Reason, Variant};
use vorchess_notation::pgn::{Reader, Record};

use crate::{BINARY, Run, run, run_with};

/// Whoever has White enters the Vortex at once.
const WON_BY_WHITE: &str = "1/K15/16/16/16/11k4 w";

/// A match's run with `--json`, and the games that it saved.
fn play(line: &str, more: &[&str]) -> (Run, Vec<Record>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let more = [more, &["--seed", "5", "--json", "--pgn", path.to_str().unwrap()]].concat();
    let run = run_with(&format!("match {line}"), &more, "");
    run.text();
    (run, Reader::new(&fs::read(path).unwrap()[..]).map(Result::unwrap).collect())
}

fn column(summary: &Value, field: &str) -> Vec<f64> {
    summary["players"].as_array().unwrap().iter().map(|row| row[field].as_f64().unwrap()).collect()
}

fn tag<'a>(record: &'a Record, name: &str) -> &'a str {
    record.tags().get(name).unwrap_or_default()
}

/// Tests build the core and the engine with their assertions on.
#[test]
fn self_play_in_every_variant_adds_up() {
    for variant in Variant::ALL {
        let (run, games) = play(
            &format!("engine engine --variant {variant} --nodes 1500 --games 4 --max-plies 240"),
            &[],
        );
        let (summary, seats) = (run.json(), variant.players().len());
        assert_eq!((games.len(), run.stderr.as_str()), (4usize.next_multiple_of(seats), ""));

        let (mut wins, mut points) = (vec![0.0; seats], vec![0.0; seats]);
        for game in &games {
            let outcome = game.outcome().expect("every game is finished");
            let is_capped = tag(game, "Termination") == "adjudication";
            assert_eq!(is_capped, outcome.reason == Reason::Agreement, "{game}");
            assert!(game.main_line().count() <= 240);
            for &colour in variant.players() {
                let named = |row: &Value| row["name"] == tag(game, &colour.to_string());
                let row = summary["players"].as_array().unwrap().iter().position(named).unwrap();
                wins[row] += f64::from(outcome.winner == Some(colour));
                points[row] += variant.scoring().points(outcome, colour).as_f64();
            }
        }
        assert_eq!(
            (column(&summary, "wins"), column(&summary, "points")),
            (wins, points),
            "{variant}"
        );
    }
}

#[test]
fn each_opening_is_new_and_is_played_from_every_seat() {
    for (variant, seats) in [(Variant::Vortex, 2), (Variant::VorChess3, 3)] {
        let (_, games) =
            play(&format!("level:1 level:2 --variant {variant} --games 12 --max-plies 8"), &[]);
        let mut openings = BTreeSet::new();
        for round in games.chunks(seats) {
            let opening =
                |game: &Record| game.position(game.main_line().nth(2 * seats - 1).unwrap()).hash();
            assert!(round.iter().all(|game| opening(game) == opening(&round[0])));
            assert!(openings.insert(opening(&round[0])));
            for colour in variant.players() {
                let has_it = |game: &&Record| tag(game, &colour.to_string()) == "level 1";
                assert_eq!(round.iter().filter(has_it).count(), 1);
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_match_on_any_number_of_threads() {
    let games = |threads: &str| -> Vec<_> {
        let (_, games) = play("level:2 material:1 --games 8 --concurrency", &[threads]);
        games.iter().map(Record::to_game).collect()
    };
    assert_eq!(games("1"), games("3"));
}

#[test]
fn the_summary_for_people() {
    let line = "match level:5 material:2 --games 6 --seed 1 --opening-plies 0 --sprt 0,50 --fen";
    insta::assert_snapshot!(run_with(line, &[WON_BY_WHITE], "").text());
}

#[test]
fn the_sequential_test_stops_a_one_sided_match() {
    for (players, accepted) in [("level:5 level:1", "H1"), ("level:1 level:5", "H0")] {
        let summary =
            play(&format!("{players} --sprt 0,200 --games 200 --concurrency 2"), &[]).0.json();
        let games = summary["games"].as_u64().unwrap();
        assert!(games < 100 && games.is_multiple_of(2), "{summary}");
        assert_eq!(summary["sprt"]["accepted"], accepted);
    }
}

#[test]
fn openings_can_come_from_a_file() {
    let line = "match level:1 level:1 --openings - --games 4 --max-plies 2 --json";
    let summary = run_with(line, &[], "[Variant \"Vortex Chess\"] 1. e4 e5 2. d4 *").json();
    assert_eq!((&summary["variant"], &summary["plies"]), (&json!("vortex"), &json!(12)));
    run_with(line, &[], "1. f3 e5 2. g4 Qh4#").assert_fails(1, "already over in opening 1");
}

#[test]
fn an_outside_engine_plays_on_three_clocks() {
    let outside = format!("uci:{BINARY},arg=uci,option.Skill Level=2");
    let (run, games) =
        play("--variant vorchess3 --games 3 --clock 600+1 --max-plies 30 level:1", &[&outside]);
    assert_eq!(column(&run.json(), "forfeits"), [0.0; 3], "{}", run.stderr);
    assert_eq!(tag(&games[0], "TimeControl"), "600+1");
    assert!(games[0].main_line().skip(6).all(|node| games[0].notes(node).clock.is_some()));
}

#[test]
fn refuses_a_match_that_cannot_be_played() {
    run("match level:9 engine").assert_fails(2, "levels go from 1 to 8");
    run("match level:3,depth=2 engine").assert_fails(2, "this player takes name and clock");
    run("match engine engine engine").assert_fails(2, "vorchess has two seats");
    run("match engine engine --sprt 5,0").assert_fails(2, "the lower first");
    run("match engine engine --clock 0+1").assert_fails(2, "such as 10+0.1");
    run("match level:1 uci:./no-such-engine").assert_fails(1, "cannot be started");
    for (option, refusal) in [
        ("Skil=2", "has no option Skil"),
        ("Hash=lots", "takes a whole number from 1 to 65536 for Hash, not \"lots\""),
        ("UCI_Variant=chess", "cannot play vorchess with option.UCI_Variant=chess"),
    ] {
        let run = run_with("match level:1", &[&format!("uci:{BINARY},option.{option}")], "");
        run.assert_fails(1, refusal);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn repeated_games_are_counted_and_prove_nothing_more() {
    let summary = |flags: &str| {
        let players = "engine,depth=1 engine,depth=3 --max-plies 20";
        play(&format!("{players} {flags}"), &[]).0.json()
    };
    let (once, often) =
        (summary("--opening-plies 0 --games 2"), summary("--opening-plies 0 --games 16"));
    assert_eq!((&often["games"], &often["distinct_games"]), (&json!(16), &json!(2)));
    assert_eq!(often["players"][0]["score"], once["players"][0]["score"]);
    assert_eq!(summary("--games 6")["distinct_games"], 6);
}

#[cfg(unix)]
mod misbehaving {
    use super::*;

    /// An engine for every variant but chess, whose answer to `go` is the shell command `on_go`.
    fn faulty(on_go: &str) -> String {
        let on_uci =
            "echo option name UCI_Variant type combo var vorchess var vorchess3; echo uciok";
        let cases = format!("uci) {on_uci};; isready) echo readyok;; go*) {on_go};;");
        format!(
            "uci:sh,name=faulty,arg=-c,arg=while read line; do case $line in {cases} esac; done"
        )
    }

    #[test]
    fn an_engine_that_fails_forfeits_and_the_match_goes_on() {
        for (player, flags, complaint, ending) in [
            (faulty("exit 1"), "--nodes 1", "exited before sending bestmove", "forfeit"),
            (faulty("echo bestmove a1i5"), "--nodes 1", "played the illegal a1i5", "forfeit"),
            (
                faulty("echo bestmove resign"),
                "--nodes 1",
                "answered \"bestmove resign\"",
                "forfeit",
            ),
            (faulty(":"), "--timeout 1000", "sent no ", "forfeit"),
            (faulty("exec yes info"), "--timeout 1000", "sent no ", "forfeit"),
            (faulty(":") + ",clock=0.1", "--nodes 1", "ran out of time", "time"),
            ("uci:true".to_owned(), "--nodes 1", "exited before sending uciok", "forfeit"),
        ] {
            let (run, games) =
                play(&format!("{flags} --games 2 --concurrency 2 level:1"), &[&player]);
            let summary = run.json();
            assert_eq!(summary["endings"], json!({ending: 2}), "{complaint}");
            assert_eq!(
                [column(&summary, "points"), column(&summary, "forfeits")],
                [[4.0, 0.0], [0.0, 2.0]]
            );
            assert_eq!(run.stderr.matches(complaint).count(), 2, "{}", run.stderr);
            assert!(games.iter().all(|game| game.notes(game.end()).comment.contains(complaint)));
        }
    }

    #[test]
    fn among_three_the_other_two_play_on() {
        let sound = format!("uci:{BINARY},arg=uci,depth=1");
        let line = "--variant vorchess3 --games 3 --max-plies 14 level:1";
        let (run, games) = play(line, &[&sound, &faulty("exit 1")]);
        let summary = run.json();
        assert_eq!(
            [column(&summary, "forfeits"), column(&summary, "losses")],
            [[0.0, 0.0, 3.0]; 2]
        );
        assert!(games.iter().all(|game| game.position(game.end()).players().len() == 2));
    }

    #[test]
    fn an_engines_own_refusal_is_shown() {
        let refuses = faulty("echo info string ERROR: no network; echo bestmove 0000");
        run_with("match level:1", &[&refuses], "")
            .assert_fails(1, "faulty refuses to play, saying \"ERROR: no network\"");

        let fussy =
            faulty(":").replace("go*)", "setoption*) echo info string error: too round;; go*)");
        run_with("match level:1", &[&fussy], "").assert_fails(
            1,
            "faulty refuses \"setoption name UCI_Variant value vorchess\", saying \"error: too round\"",
        );

        let (run, games) = play("--games 2 level:1", &[&faulty("echo Out of memory; exit 1")]);
        let told = "exited before sending bestmove (it said \"Out of memory\")";
        assert_eq!(run.stderr.matches(told).count(), 2, "{}", run.stderr);
        assert!(games[0].notes(games[0].end()).comment.contains(told));
    }

    #[test]
    fn an_engine_must_offer_the_variant() {
        let refusal = run_with("match --variant vortex level:1", &[&faulty(":")], "");
        refusal.assert_fails(1, "faulty does not offer vortex");
    }
}

#[test]
fn a_book_may_be_epd_and_gzipped() {
    let fens = [
        "rnbqkbnr/ppp2ppp/8/3Pp3/8/8/PPPP1PPP/RNBQKBNR w KQkq e6",
        "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -",
    ];
    let book = format!("# Two\r\n{}\r\n\r\n{} hmvc 0; fmvn 2;", fens[0], fens[1]);
    let mut gzipped = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(book.as_bytes(), flate2::Compression::fast());
    std::io::copy(&mut encoder, &mut gzipped).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for contents in [book.as_bytes(), &gzipped] {
        fs::write(path, contents).unwrap();
        let (_, games) = play("level:1 level:1 --games 4 --max-plies 2 --openings", &[path]);
        assert_eq!(tag(&games[0], "FEN"), format!("{} 0 1", fens[0]));
        assert_eq!(tag(&games[2], "FEN"), format!("{} 0 2", fens[1]));
    }
    run_with("match level:1 level:1 --openings", &[path, "--pgn", path], "")
        .assert_fails(2, "would overwrite its input");
    run_with("match level:1 level:1 --games 2 --openings -", &[], book + "\n8/8/8/8/8/8/8/9")
        .assert_fails(1, "standard input:5");
}
