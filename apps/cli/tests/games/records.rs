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
