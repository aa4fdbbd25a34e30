use crate::Sandbox;

const SLIDE: &str = "Nc3 l4 Bb1";

#[test]
fn every_command_that_takes_a_variant_refuses_a_switch_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("names.txt", "Ann\nBo\n");
    for command in [
        "play",
        "show",
        "moves",
        "rules",
        "perft 1",
        "analyse",
        "bench",
        "match level:1 level:1",
        "endgame probe",
        "endgame build",
        "tournament new cup.json --players names.txt --format swiss",
    ] {
        for name in ["no-draws", "scheduled-portals"] {
            let run = sandbox.run(&format!("{command} --house {name}"), "");
            assert!(run.status == 2 && run.stderr.contains(name), "{command}: {}", run.stderr);
        }
    }
}

#[test]
fn a_game_is_saved_resumed_and_replayed_under_its_house_rules() {
    let sandbox = Sandbox::new();
    let moves = SLIDE.replace(' ', "\n") + "\n";
    let begun = sandbox.run("play --black human --house free-castle --save game.pgn", &moves);
    assert!(begun.stdout.contains("House rule Free Castle: Any piece"), "{}", begun.stdout);
    let resumed = sandbox.run("play --resume game.pgn", "Nn3\nBc1\n");
    assert!(resumed.stdout.contains("House rules: Free Castle.\nBlack to move."));
    assert!(sandbox.run("replay game.pgn", "").stdout.ends_with("with free-castle, 5 plies)\n"));

    let other = sandbox.run("play --resume game.pgn --house safe-entry", "");
    assert!(other.stderr.contains("with free-castle, not VorChess with safe-entry"));
    let typed = sandbox.run("fmt - --variant vorchess --house free-castle", &format!("1. {SLIDE}"));
    assert!(typed.stdout.contains("[HouseRules \"free-castle\"]"), "{}", typed.stderr);
}

#[test]
fn the_rules_tell_rulings_from_the_publishers_and_lead_to_the_switches() {
    insta::assert_snapshot!(Sandbox::new().run("rules --house safe-entry", "").stdout);
}

#[test]
fn a_match_and_a_tournament_keep_their_house_rules() {
    let sandbox = Sandbox::new();
    let players =
        format!("'uci:{},depth=1,name=Ann' level:1,name=Bo", env!("CARGO_BIN_EXE_vorchess"));
    let rules = "--variant vortex --house scheduled-portals";
    let played = sandbox.run(&format!("match {players} {rules} --games 2 --pgn games.pgn"), "");
    assert!(played.stdout.starts_with("Vortex Chess with scheduled-portals: 2 games"));
    assert_eq!(played.stderr, "");
    assert_eq!(sandbox.read("games.pgn").matches("[HouseRules \"scheduled-portals\"]").count(), 2);

    sandbox.write("names.txt", "Ann\nBo\n");
    for (file, rules, status) in [("plain.json", "--variant vortex", 1), ("house.json", rules, 0)] {
        let new = format!("tournament new {file} --players names.txt --format double-round-robin");
        sandbox.run(&format!("{new} {rules}"), "");
        sandbox.run(&format!("tournament pair {file}"), "");
        let first = sandbox.read("games.pgn").split_inclusive("\n\n").take(2).collect::<String>();
        let imported = sandbox.run(&format!("tournament import {file} -"), &first);
        assert_eq!(imported.status, status, "{}", imported.stderr);
    }
}
