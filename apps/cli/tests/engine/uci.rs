use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use vorchess_core::{Position, Variant};
use vorchess_notation::long;

use crate::{BINARY, run_with};

/// Only keeps a broken engine from hanging the test run.
const FOREVER: Duration = Duration::from_secs(120);
const MATE_IN_ONE: &str = "position fen k7/8/1K6/8/8/8/8/7R w - - 0 1";

/// The answers to commands piped in all at once.
fn script(commands: &str) -> Vec<String> {
    run_with("uci", &[], commands).text().lines().map(str::to_owned).collect()
}

fn best_moves(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

/// An engine that is spoken to as a GUI would, a line at a time.
struct Gui {
    child: Child,
    lines: Receiver<String>,
}

impl Gui {
    fn start() -> Gui {
        Gui::start_with(&["uci"])
    }

    fn start_with(arguments: &[&str]) -> Gui {
        let mut command = Command::new(BINARY);
        let mut child =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (deliver, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| deliver.send(line))
        });
        Gui { child, lines }
    }

    /// Sends commands, and returns the output up to the first line that holds `awaited`.
    fn ask(&mut self, commands: &str, awaited: &str) -> Vec<String> {
        writeln!(self.child.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.contains(awaited)) {
            let line = self.lines.recv_timeout(FOREVER);
            lines.push(line.unwrap_or_else(|_| panic!("no {awaited} after {lines:#?}")));
        }
        lines
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn introduces_itself() {
    let text = script("uci\nisready\n").join("\n").replace(env!("CARGO_PKG_VERSION"), "[version]");
    insta::assert_snapshot!(text);
}

#[test]
fn speaks_uci_when_started_with_no_arguments() {
    let mut gui = Gui::start_with(&[]);
    gui.ask("uci", "uciok");
    assert_eq!(best_moves(&gui.ask(&format!("{MATE_IN_ONE}\ngo depth 2"), "bestmove")), ["h1h8"]);
}

#[test]
fn takes_the_settings_of_a_bot() {
    let options = "setoption name Move Overhead value 10000\nsetoption name UCI_ShowWDL value true";
    // The overhead leaves nothing of three minutes, so the search ends after its first depth.
    let lines = script(&format!("{options}\n{MATE_IN_ONE}\ngo wtime 180000 btime 180000\n"));
    assert!(lines[0].contains(" score mate 1 wdl 1000 0 0 nodes "), "{lines:#?}");
    assert!(!lines.iter().any(|line| line.starts_with("info depth 2 ")), "{lines:#?}");
    assert!(!script("go depth 1\n")[0].contains("wdl"));
}

#[test]
fn a_node_limit_holds_with_the_most_threads() {
    let lines = script("setoption name Threads value 256\ngo nodes 1000\n");
    let mut words = lines[lines.len() - 2].split(' ').skip_while(|&word| word != "nodes");
    assert!((1000..2500).contains(&words.nth(1).unwrap().parse().unwrap()), "{lines:#?}");
}

#[test]
fn plays_a_legal_move_in_every_variant() {
    for variant in Variant::ALL {
        let lines = script(&format!("setoption name uci_variant value {variant}\ngo depth 3\n"));
        let mv = long::parse(best_moves(&lines)[0]).unwrap();
        assert!(Position::new(variant).is_legal(mv), "{lines:#?}");
    }
}

#[test]
fn listens_while_it_searches() {
    let mut gui = Gui::start();
    gui.ask("position startpos moves e2e4\ngo infinite", "info depth 3 ");
    assert!(best_moves(&gui.ask("isready", "readyok")).is_empty());
    gui.ask("stop", "bestmove");
    assert_eq!(gui.ask("stop\nisready", "readyok"), ["readyok"]);
}

#[test]
fn go_infinite_outlasts_a_mate() {
    let mut gui = Gui::start();
    // Here the search runs out of depth almost at once, and only the answer is held back.
    let mut lines = gui.ask(&format!("{MATE_IN_ONE}\ngo infinite"), "info depth 50 ");
    thread::sleep(Duration::from_millis(500));
    lines.extend(gui.ask("isready", "readyok"));
    assert!(best_moves(&lines).is_empty() && lines[0].contains("score mate 1"), "{lines:#?}");
    assert_eq!(best_moves(&gui.ask("stop", "bestmove")), ["h1h8"]);
}

#[test]
fn pondering_waits_for_the_hit() {
    let mut gui = Gui::start();
    let mut lines = gui.ask("go ponder wtime 1 btime 1", "info depth 1 ");
    lines.extend(gui.ask("isready", "readyok"));
    assert!(best_moves(&lines).is_empty());
    gui.ask("ponderhit", "bestmove");
}

#[test]
fn every_go_gets_one_answer() {
    let goes = "go infinite\ngo depth 2\ngo\nstop\nstop\ngo nodes 50\ngo ponder\nucinewgame\ngo infinite\n";
    for ending in ["", "quit\ngo depth 1\n"] {
        let lines = script(&format!("{goes}{ending}"));
        let moves = best_moves(&lines);
        assert!(moves.len() == 6 && !moves.contains(&"0000"), "{lines:#?}");
    }
}

#[test]
fn no_time_means_move_now() {
    for limit in [
        "wtime 0 btime 0",
        "wtime -50 btime 9000 winc 9000",
        "movetime 0",
        "movetime -1",
        "btime 900",
    ] {
        // No `stop` follows, so an engine that took this for no limit would never answer.
        let lines = Gui::start().ask(&format!("go {limit}"), "bestmove");
        assert_ne!(best_moves(&lines), ["0000"], "{limit}");
    }
}

#[test]
fn bad_input_is_reported_and_no_other_position_is_searched() {
    let commands = [
        "position fen 8/8/8/8/8/8/8/8 w - - 0 1",
        "go depth 1",
        "position fen rnbqkbnr/ppppXppp/8",
        "position startpos moves e2e4 e7e5 e4e5",
        "go depth 1",
        "position",
        "setoption name UCI_Variant value atomic",
        "position startpos",
        "go depth 1",
        "setoption name Hash value -3",
        "setoption name Colour value mauve",
        "setoption name UCI_ShowWDL value maybe",
        "frobnicate",
    ];
    let mut gui = Gui::start();
    let mut transcript = String::new();
    for command in commands {
        let lines = gui.ask(command, if command.starts_with("go") { "bestmove" } else { "error" });
        transcript += &format!("> {command}\n{}\n", lines.join("\n"));
    }
    insta::assert_snapshot!(transcript);
    let recovery = format!("setoption name UCI_Variant value chess\n{MATE_IN_ONE}\ngo mate 1");
    assert_eq!(best_moves(&gui.ask(&recovery, "bestmove")), ["h1h8"]);
}

#[test]
fn survives_noise() {
    let mut input = b"\xef\xbb\xbfisready\r\n\xff\xfe\x00\n\n".to_vec();
    input.extend(b"position startpos moves ".iter().chain(&[b'e'; 3 << 20]));
    input.extend(b"\ngo depth 1\n  noise \t position startpos\ngo depth x nodes\n");
    let lines: Vec<String> = run_with("uci", &[], input).text().lines().map(Into::into).collect();
    assert!(lines.contains(&"readyok".to_owned()));
    assert!(matches!(best_moves(&lines)[..], ["0000", mv] if mv != "0000"), "{lines:#?}");
}

#[test]
fn a_finished_game_has_no_move() {
    let lines = script(&format!("{MATE_IN_ONE} moves h1h8\ngo depth 5\n"));
    assert_eq!(lines, ["info depth 0 score mate 0", "bestmove 0000"]);
}

#[test]
fn multipv_threads_and_searchmoves() {
    let options = "setoption name MultiPV value 5\nsetoption name Threads value 2\nsetoption name Hash value 1";
    let lines = script(&format!("{options}\ngo searchmoves a2a3 h2h4 b1a3 depth 4\n"));
    let deepest = lines.iter().rev().filter(|line| line.starts_with("info depth 4 ")).take(3);
    let mut firsts: Vec<&str> =
        deepest.map(|line| &line.split_once(" pv ").unwrap().1[..4]).collect();
    firsts.sort();
    assert_eq!(firsts, ["a2a3", "b1a3", "h2h4"]);
}

#[test]
fn a_seed_makes_a_level_repeat_itself() {
    let play = |seeds: [u32; 8]| {
        let goes =
            seeds.map(|seed| format!("setoption name Seed value {seed}\ngo movetime 60000\n"));
        let lines = script(&format!("setoption name Skill Level value 1\n{}", goes.concat()));
        best_moves(&lines).into_iter().map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(play([7; 8]).len(), 1);
    assert!(play([1, 2, 3, 4, 5, 6, 7, 8]).len() > 1);
}

#[test]
fn house_rules_hold_in_either_order_and_a_bad_one_stops_play_until_it_is_mended() {
    let (variant, house) =
        ("setoption name UCI_Variant value vorchess", "setoption name HouseRules value");
    let enter = "position fen 1/3K7p4/16/16/16/r11k3 w\ngo depth 2";
    let lines = script(&format!(
        "{house} pawns-never-bar\n{variant}\n{enter}\n{house} no-draws\n{enter}\n{house} <empty>\n{enter}\n"
    ));
    let moves = best_moves(&lines);
    assert!(moves[..2] == ["d5@", "0000"] && !["d5@", "0000"].contains(&moves[2]), "{lines:?}");
    assert!(lines.iter().any(|line| line.contains("unknown house rule \"no-draws\"")));
}
