//! `hint` and `puzzles`.

use serde_json::{Value, json};

use crate::Sandbox;

fn puzzles(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    let listed = sandbox.run(&format!("puzzles list {flags} --json"), "").stdout;
    listed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_hint_has_a_move_a_reason_and_the_threats() {
    let (sandbox, position) = (Sandbox::new(), "--fen '1/11k4/16/16/2N13/4K11 w'");
    let hint: Value =
        serde_json::from_str(&sandbox.run(&format!("hint {position} --json"), "").stdout).unwrap();
    assert!(["c2b4", "c2d4"].contains(&hint["move"].as_str().unwrap()));
    assert_eq!(hint["why"], "Bars the Vortex: Black's king would enter next move.");
    assert_eq!(hint["threats"], json!(["l5@"]));

    let idea = sandbox.run(&format!("hint {position} --steps 1"), "").stdout;
    assert!(
        idea.ends_with("Idea: Black's king is about to enter the Vortex. Stop it.\n"),
        "{idea}"
    );
    let over = sandbox.run("hint e4 l4 Qg4 Kl2 Qxl4", "");
    assert!(over.status == 1 && over.stderr.contains("the game is over"));
}

#[test]
fn puzzles_are_listed_by_variant_and_theme() {
    let sandbox = Sandbox::new();
    let mates = puzzles(&sandbox, "--variant vortex --theme mate");
    assert!(mates.iter().all(|it| it["themes"].as_array().unwrap().contains(&json!("mate"))));
    let moves: Vec<_> =
        mates[0]["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    let line = format!(
        "moves --variant vortex --fen '{}' {} --json",
        mates[0]["fen"].as_str().unwrap(),
        moves.join(" ")
    );
    assert!(sandbox.run(&line, "").stdout.contains(r#""reason":"checkmate""#));

    let none = sandbox.run("puzzles list --variant chess", "");
    assert!(none.status == 1 && none.stderr.contains("there are no puzzles for"));
    assert_eq!(sandbox.run("puzzles list --theme forks", "").status, 2);
    assert_eq!(sandbox.run("puzzles play vorchess-0", "").status, 1);
}

#[test]
fn a_puzzle_is_solved_at_the_prompt_and_recorded_once() {
    let sandbox = Sandbox::new();
    let all = puzzles(&sandbox, "--theme fork");
    let play = |puzzle: &Value, first: &str| {
        let own = puzzle["moves"].as_array().unwrap().iter().step_by(2).flat_map(Value::as_str);
        let input = format!("{first}\n{}\n", own.collect::<Vec<_>>().join("\n"));
        sandbox.run(&format!("puzzles play {}", puzzle["id"].as_str().unwrap()), &input).stdout
    };
    // What is no move at all is no miss.
    let clean = play(&all[0], "z9");
    assert!(clean.contains("Solved.") && clean.contains("your streak is 1."), "{clean}");
    let helped = play(&all[1], "hint\nhint");
    assert!(helped.contains("Piece: ") && !helped.contains("Move: "), "{helped}");
    let stored: Value = serde_json::from_str(&sandbox.read("vorchess/progress.json")).unwrap();
    let solved: Vec<_> =
        stored["puzzles"].as_array().unwrap().iter().map(|it| &it["solved"]).collect();
    assert_eq!(solved, [true, false]);

    sandbox.write("vorchess/progress.json", r#"{"version": 2}"#);
    let newer = sandbox.run("puzzles play --daily", "solution\n");
    assert!(
        newer.stdout.contains("Solved.") && newer.stderr.contains("version 2"),
        "{}",
        newer.stderr
    );
    assert_eq!(sandbox.read("vorchess/progress.json"), r#"{"version": 2}"#);
}
