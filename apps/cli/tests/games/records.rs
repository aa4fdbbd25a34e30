use crate::Sandbox;

const UNTIDY: &[u8] = b"Club night\r\n\r\n[white \"Zo\xeb\"]\r\n[variant \"vorchess\"]\r\n[Event \"Final\"]\r\n\
    1.e2-e4 l4 2.qg4!? {[%clk 0:04:58] The quickest mate there is, if Black obliges by stepping out.} \
    (2.d3 ; slower\r\n) Kl2?? 3.Ql4\r\n\r\n\
    [Variant \"VorChess 3\"] [Order \"Red White Black\"] 1. y3 a4 i3 2. Red:resigns b3 \xbd\x96\xbd";

#[test]
fn replay_and_fmt() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", UNTIDY);
    insta::assert_snapshot!(sandbox.transcript(&[
        "replay club.pgn",
        "replay club.pgn --json",
        "fmt club.pgn"
    ]));
    let tidy = sandbox.run("fmt club.pgn", "").stdout;
    assert_eq!(sandbox.run("fmt -", &tidy).stdout, tidy);
}

#[test]
fn bad_games_lose_no_others() {
    let sandbox = Sandbox::new();
    let long_line = "Nf3 Nf6 Ng1 Ng8 ".repeat(20);
    sandbox.write(
        "mixed.pgn",
        format!(
            "[Variant \"VorChess\"]\n1. e4 l4 2. Rxp1 *\n\n[Variant \"Atomic\"]\n1. e4 *\n\n\
             [White \"Ann\"]\n1. d4 1-0\n\n[Variant \"Standard\"]\n{long_line}Kf3 {long_line}*\n"
        ),
    );
    sandbox.write("untagged.pgn", "1. e4 l4");
    sandbox.write("notes.txt", "Buy milk.");
    insta::assert_snapshot!(sandbox.transcript(&[
        "replay notes.txt mixed.pgn",
        "fmt untagged.pgn",
        "fmt untagged.pgn --variant vorchess",
    ]));
    let run = sandbox.run("replay missing.pgn untagged.pgn --variant vorchess", "");
    assert!(run.stderr.starts_with("error: cannot read missing.pgn: "), "{}", run.stderr);
    assert_eq!((run.status, run.stdout.as_str()), (1, "? - ?: * (VorChess, 2 plies)\n"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let file = "[White \"A\x1b[2J\u{9b}\x7f\"]\n1. e4 {\x1b]0;title\x07} *\n[Event \"\x1b\"] 1. e4\x1b[31m *";
    for line in ["replay -", "replay --json -", "fmt -"] {
        let run = sandbox.run(line, file);
        assert!(run.stdout.contains("[2J") && run.stderr.contains("game 2"), "{line}");
        let printed = run.stdout + &run.stderr;
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
    let json: serde_json::Value =
        serde_json::from_str(&sandbox.run("replay --json -", file).stdout).unwrap();
    assert_eq!(json["tags"]["White"], "A\x1b[2J\u{9b}\x7f");
}

#[test]
fn an_arbiters_result_is_shown() {
    let game = "[Result \"0-0\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 0-0\n";
    assert_eq!(Sandbox::new().run("replay -", game).stdout, "? - ?: 0-0 (Chess, 6 plies)\n");
    assert_eq!(Sandbox::new().run("fmt -", game).stdout, game);
}

#[test]
fn a_file_is_never_written_to_while_it_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("keep.pgn", "1. e4 *");
    let mut lines = vec!["fmt keep.pgn", "replay ./keep.pgn", "analyse --depth 1 keep.pgn"];
    if cfg!(feature = "render") {
        lines.push("render --pgn keep.pgn --format svg -o ./keep.pgn");
    }
    for line in lines {
        let file = std::fs::File::options().append(true).open(sandbox.0.path().join("keep.pgn"));
        let output = sandbox.command(line).stdout(file.unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("would overwrite its input"));
        assert_eq!(sandbox.read("keep.pgn"), "1. e4 *");
    }
}

#[test]
fn a_game_resumed_from_a_gzipped_file_leaves_it_alone() {
    let sandbox = Sandbox::new();
    let mut gzipped = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(&b"1. e4 e5 *"[..], flate2::Compression::fast());
    std::io::copy(&mut encoder, &mut gzipped).unwrap();
    sandbox.write("game.pgn.gz", &gzipped);
    let run = sandbox.run("play --resume game.pgn.gz --white human --black human", "Nf3\n");
    assert!(run.status == 0 && run.stderr.contains("Saving after every move to"), "{}", run.stderr);
    assert_eq!(std::fs::read(sandbox.0.path().join("game.pgn.gz")).unwrap(), gzipped);
}
