use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use vorchess_core::Variant;
use vorchess_notation::pgn::Record;

use crate::Sandbox;

impl Sandbox {
    fn record(&self, name: &str) -> Record {
        self.read(name).parse().unwrap()
    }

    fn plies(&self, name: &str) -> usize {
        self.record(name).main_line().count()
    }

    /// The lengths of the games in the data folder.
    fn autosaved(&self) -> Vec<usize> {
        let files = std::fs::read_dir(self.0.path().join("vorchess/games")).into_iter().flatten();
        let mut lengths: Vec<usize> =
            files.map(|file| self.plies(file.unwrap().path().to_str().unwrap())).collect();
        lengths.sort_unstable();
        lengths
    }

    /// A game between two people that has played 1. e4 and waits for more input.
    fn start_waiting(&self) -> Child {
        let mut command = self.command("play --black human --save game.pgn");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.as_mut().unwrap().write_all(b"e4\n").unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "1. White plays e4."));
        child
    }
}

/// Everything printed but the boards, which hold no words, and their indented keys.
fn talk(flags: &str, input: &str) -> String {
    let run = Sandbox::new().run(&format!("play --black human --save game.pgn {flags}"), input);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let is_sentence = |line: &&str| {
        let mut words = line.split_whitespace();
        words.any(|word| {
            word.len() > 3 && word.trim_end_matches(['.', ',']).chars().all(char::is_alphabetic)
        }) && !line.starts_with("  ")
    };
    let said: Vec<&str> = run.stdout.lines().filter(is_sentence).collect();
    format!("{}\n\n{}", said.join("\n"), run.stderr)
}

#[test]
fn two_people_play_to_the_vortex() {
    let input = "undo\nd5\n1. d3\ni3\nKd2\nfoo\nj3\nKe1\nKe3\nk3\nundo\nk4\nKe4\ndraw\nno\nmoves z9\nmoves e2\nl3\nKe5\nB@\nK@\n";
    insta::assert_snapshot!(talk("--unrolled", input));
}

#[test]
fn three_people_play_on_after_a_resignation() {
    let flags = "--red human --unrolled --variant vorchess3 --fen '1/24/24/24/24/4K7k7~K3 rBw'";
    insta::assert_snapshot!(talk(flags, "draw\nyes\nno\nresign\nKe2\ndraw\ny\n"));
}

#[test]
fn the_prompt_lists_moves_and_commands() {
    let run = Sandbox::new().run(
        "play --variant vortex --black human",
        "help\nmoves a2\nah6\nmoves b1\nhistory\nquit\ne5\n",
    );
    for expected in [
        "  moves [SQUARE]  list",
        "  pawn a2  a3 ah6\n",
        "1. White plays ah6, from a2 through the portals.\n",
        "From b1, White could go to a3 c3.\n1. ah6\n",
    ] {
        assert!(run.stdout.contains(expected), "{expected} is not in {}", run.stdout);
    }
    assert!(!run.stdout.contains("plays e5"));
}

#[test]
fn computers_finish_every_variant_repeatably() {
    let sandbox = Sandbox::new();
    for variant in Variant::ALL {
        let line = format!("play --variant {variant} --white computer --level 2 --seed 7");
        let run = sandbox.run(&format!("{line} --save {variant}.pgn"), "");
        let outcome = sandbox.record(&format!("{variant}.pgn")).outcome().unwrap();
        assert!(
            run.stdout.lines().last().unwrap().starts_with(&format!("{outcome}. Points: White "))
        );
        assert_eq!(sandbox.run(&line, "").stdout, run.stdout);
    }
}

#[test]
fn the_bag_gives_all_six_orders() {
    let sandbox = Sandbox::new();
    let order = |seed| {
        let run = sandbox
            .run(&format!("play --variant vorchess3 --black human --red human --seed {seed}"), "");
        run.stdout.lines().find(|line| line.contains("bag")).unwrap().to_owned()
    };
    assert_eq!((0..30).map(order).collect::<std::collections::BTreeSet<_>>().len(), 6);
}

#[test]
fn the_computer_replies_hints_and_is_taken_back_too() {
    let sandbox = Sandbox::new();
    sandbox.run("play --save game.pgn", "e3\nd3\nundo\n");
    assert_eq!(sandbox.plies("game.pgn"), 2);
    let run = sandbox.run("play --fen '1/K15/16/16/16/11k4 w'", "hint\n");
    assert!(run.stdout.ends_with("Hint: K@#\n"), "{}", run.stdout);
}

#[test]
fn a_clock_is_shown_and_saved_and_a_flag_ends_the_game() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("play --black human --clock 5+3 --save slow.pgn", "e4\n");
    assert!(run.stdout.contains("Clocks: White 5:00, Black 5:00\n"), "{}", run.stdout);
    assert!(sandbox.read("slow.pgn").contains("[TimeControl \"300+3\"]"));
    // One millisecond each, which runs out over the first search or the first save.
    let line = "play --level 7 --white computer --clock 0.00002 --save fast.pgn";
    assert!(sandbox.run(line, "").stdout.contains("has run out of time.\n"));
    assert!(sandbox.read("fast.pgn").contains("time forfeit"), "{}", sandbox.read("fast.pgn"));
}

#[test]
fn the_computer_gives_odds_unless_somebody_else_is_named() {
    let first_rank = |flags: &str| {
        let run = Sandbox::new().run(&format!("play --variant chess {flags}"), "history\n");
        let fen = run.stdout.lines().last().unwrap_or_default().split(' ').next().unwrap();
        Vec::from_iter(fen.split('/').step_by(7)).join("/")
    };
    assert_eq!(first_rank("--odds queen"), "rnb1kbnr/RNBQKBNR");
    assert_eq!(first_rank("--odds Rook,rook --odds-from white"), "rnbqkbnr/1NBQKBN1");
    assert_eq!(Sandbox::new().run("play --odds queen,queen", "").status, 2);
}

#[test]
fn the_computer_takes_a_draw_only_when_behind() {
    let answer =
        |fen| Sandbox::new().run(&format!("play --variant chess --fen '{fen}'"), "draw\n").stdout;
    assert!(
        answer("4k3/8/8/8/8/8/8/Q3K3 w")
            .ends_with("Draw by agreement. Points: White 0.5, Black 0.5.\n")
    );
    assert!(answer("3qk3/8/8/8/8/8/8/4K3 w").ends_with("Black declines the draw.\n"));
}

#[test]
fn a_killed_game_resumes_with_its_seats_and_notes() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.start_waiting();
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox.write(
        "game.pgn",
        sandbox.read("game.pgn").replace("e4", "e4 {Mine.}").replacen("Human", "Ann", 1),
    );

    assert_eq!(sandbox.run("play --resume game.pgn", "l4\nresign\n").status, 0);
    let saved = sandbox.read("game.pgn");
    assert!(saved.ends_with("\n1. e4 {Mine.} 1... l4 0-1\n"), "{saved}");
    assert!(saved.contains("[White \"Ann\"]") && saved.contains("[Points \"0-2\"]"), "{saved}");
}

#[test]
fn each_game_is_saved_in_the_data_folder_by_itself() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("play --resume", "").status, 1);
    sandbox.run("play", "");
    assert!(sandbox.autosaved().is_empty());
    sandbox.run("play --black human", "e4\n");
    sandbox.run("play --resume", "l4\n");
    sandbox.run("play --black human", "d4\n");
    assert_eq!(sandbox.autosaved(), [1, 2]);
}

#[test]
fn no_other_game_is_ever_overwritten() {
    let sandbox = Sandbox::new();
    let two = "1. d4 *\n\n1. e4 e5 *\n";
    sandbox.write("two.pgn", two);
    let refused = sandbox.run("play --save two.pgn", "e4\n");
    assert!(refused.status == 1 && refused.stderr.contains("two.pgn exists already"));

    let resumed = sandbox
        .run("play --resume two.pgn --black human", "Nf3\nsave two.pgn\nsave copy.pgn\nNc6\n");
    assert!(resumed.stderr.contains("two.pgn exists already"));
    assert_eq!((sandbox.autosaved(), sandbox.plies("copy.pgn")), (vec![3], 4));

    let mut child = sandbox.start_waiting();
    sandbox.write("game.pgn", two);
    child.stdin.as_mut().unwrap().write_all(b"l4\n").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!([sandbox.read("two.pgn"), sandbox.read("game.pgn")], [two; 2]);
    assert_eq!(sandbox.autosaved(), [2, 3]);
}

#[test]
fn a_game_that_cannot_be_saved_is_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("vorchess", "a file where the data folder should be");
    let run = sandbox.run("play --black human", "e4\nl4\n");
    assert!(run.status == 1 && run.stdout.ends_with("\n1. e4 l4 *\n"), "{}", run.stdout);
    assert!(run.stderr.contains("the game is not saved: cannot make the folder"), "{}", run.stderr);
}
