use serde_json::{Value, from_value, json};
use vorchess_core::{Ply, Variant};
use vorchess_notation::{fen, parse_move};
use vorchess_study::{AnalysisRequest, AnalysisView, EditorRequest, ImportedGame, PictureRequest};
use vorchess_study::{Error, Puzzle, WorksheetRequest, import};

fn analyse(pgn: &str, node: u32, command: Value) -> Result<AnalysisView, Error> {
    let state = json!({"variant": "vorchess", "pgn": pgn, "node": node});
    from_value::<AnalysisRequest>(json!({"state": state, "command": command})).unwrap().answer()
}

fn draw(pgn: &str, shapes: &[&str]) -> Result<String, Error> {
    let view = analyse(pgn, 1, json!({"type": "draw", "shapes": shapes}))?;
    Ok(view.pgn.split("\n\n").nth(1).unwrap().trim().to_owned())
}

fn picture(request: Value) -> Result<String, Error> {
    from_value::<PictureRequest>(request).unwrap().answer()
}

#[test]
fn shapes_are_read_as_lichess_writes_them_and_outlast_an_import() {
    let pgn = "{ [%csl Gd4] } 1. e4 { Good. } { [%csl Re5,Yd5][%cal Ge2e4,\r\nBg1f3,Re2e4] } *";
    let games = import(pgn.as_bytes(), Variant::Chess).unwrap();
    let [ImportedGame::Game { pgn, .. }] = &games[..] else { panic!("{games:?}") };
    let nodes = analyse(pgn, 0, Value::Null).unwrap().nodes;
    assert_eq!((&*nodes[0].comment, &*nodes[1].comment), ("", "Good."));
    assert_eq!(nodes[0].shapes, ["Gd4"]);
    assert_eq!(nodes[1].shapes, ["Re5", "Yd5", "Ge2e4", "Bg1f3"]);
}

#[test]
fn drawing_replaces_the_shapes_and_nothing_else() {
    let written = draw("1. e4", &["Ge4@", "R@", "Bp1a1"]).unwrap();
    assert_eq!(written, "1. e4 {[%csl R@] [%cal Ge4@,Bp1a1]} *");
    assert_eq!(draw(&written, &[]).unwrap(), "1. e4 *");
    let mixed = "1. e4 {[%cal Ga2a4,Ob2b4] Good. [%calm 1] [%clk 0:01:00]}";
    let kept = "1. e4 {[%clk 0:01:00] [%csl Yd4] [%cal Ob2b4] [%calm 1] Good.} *";
    assert_eq!(draw(mixed, &["Yd4"]).unwrap(), kept);

    let why = |shapes: &[&str]| draw("1. e4", shapes).unwrap_err().to_string();
    assert_eq!(why(&["Ge2e7"]), "VorChess has no space e7");
    assert!(why(&["e2e4"]).starts_with("a shape is G, R, B or Y"));
    assert!(why(&["Gd4"; 257]).contains("at most 256"));
}

#[test]
fn a_picture_has_the_shapes_of_its_move() {
    let at = |node: u32| {
        let state = json!({"pgn": "1. e4 {[%cal Be7e5]} e5", "node": node});
        picture(json!({"state": state, "viewpoint": "white"})).unwrap().contains("#003088")
    };
    assert_eq!([at(0), at(1), at(2)], [false, true, false]);
}

#[test]
fn a_lone_rook_is_drawn_and_has_its_routes() {
    let state = json!({"fen": "1/16/16/R15/16/16"});
    let mut request = json!({"state": state, "viewpoint": "white", "caption": "Round & round"});
    assert!(picture(request.clone()).unwrap_err().to_string().contains("no king"));
    request["free_form"] = true.into();
    assert!(picture(request.clone()).unwrap().contains("Round &amp; round"));
    request["caption"] = "é".repeat(301).into();
    assert!(picture(request).unwrap_err().to_string().contains("at most 300"));

    let asked = json!({"fen": state["fen"], "with_reach": true});
    let reach = from_value::<EditorRequest>(asked).unwrap().answer().unwrap().reach;
    let route = &reach.iter().find(|it| it.to.to_string() == "n3").unwrap().route;
    assert_eq!((reach.len(), json!(route)), (20, json!(["a3", "p3", "o3", "n3"])));
}

/// The generator is the judge: all that it allows is in reach, and the rest is a matter of kings.
#[test]
fn the_reach_of_a_setup_agrees_with_the_legal_moves() {
    for variant in [Variant::VorChess, Variant::VorChess3, Variant::Vortex] {
        for puzzle in vorchess_study::puzzles(variant).unwrap().iter().step_by(10) {
            let position = puzzle.position().unwrap();
            let setup = position.to_setup();
            for (from, _) in position.pieces().filter(|it| it.1.owner == position.turn()) {
                let mut legal = position.reach(from);
                for (to, route) in setup.reach(from) {
                    match legal.iter().find(|mv| mv.to == to) {
                        Some(&mv) => assert_eq!(position.route(mv).unwrap(), route),
                        None => {
                            let mv = vorchess_core::Move::new(from, to);
                            let why = position.check_move(mv).unwrap_err().to_string();
                            let words = ["king", "check", "bar", "promot"];
                            assert!(words.iter().any(|word| why.contains(word)), "{why}");
                        }
                    }
                    legal.retain(|mv| mv.to != to);
                }
                let is_special = |mv: &vorchess_core::Move| {
                    position.castling_wing(*mv).is_some() || position.en_passant() == Some(mv.to)
                };
                assert!(legal.iter().all(is_special), "{}: {legal:?}", fen::write(&position));
            }
        }
    }
}

#[test]
fn a_worksheet_has_different_puzzles_of_its_difficulty_with_true_answers() {
    let sheet = |variant: &str, difficulty: &str, seed: u32| {
        let asked =
            json!({"variant": variant, "count": 12, "seed": seed, "difficulty": difficulty});
        let sheet = from_value::<WorksheetRequest>(asked).unwrap().answer().unwrap();
        let puzzles: Vec<_> = sheet.iter().map(|it| Puzzle::find(&it.id).unwrap()).collect();
        for (shown, puzzle) in sheet.iter().zip(&puzzles) {
            assert!(shown.solution.starts_with("1."), "{}", shown.solution);
            let mut position = puzzle.position().unwrap();
            let words: Vec<_> = shown.solution.split(' ').filter(|it| !it.ends_with('.')).collect();
            assert_eq!(words.len(), puzzle.moves.len());
            for (word, &mv) in words.into_iter().zip(&puzzle.moves) {
                assert_eq!(parse_move(&position, word).unwrap(), mv);
                position = position.after_ply(Ply::Move(mv)).unwrap();
            }
            let has_won = position.outcome().is_some_and(|it| it.winner == Some(shown.color.0));
            assert_eq!(shown.task.contains("wins"), has_won, "{}", shown.id);
        }
        assert_eq!(puzzles.len(), 12);
        assert!(puzzles.windows(2).all(|it| it[0].rating <= it[1].rating && it[0] != it[1]));
        puzzles
    };
    for variant in ["vorchess", "vorchess3", "vortex"] {
        assert!(sheet(variant, "easy", 1)[11].rating < sheet(variant, "hard", 1)[0].rating);
    }
    assert_eq!(sheet("vortex", "medium", 1), sheet("vortex", "medium", 1));
    assert_ne!(sheet("vortex", "medium", 1), sheet("vortex", "medium", 2));
    let none = json!({"variant": "vortex", "count": 0, "seed": 1});
    let refusal = from_value::<WorksheetRequest>(none).unwrap().answer().unwrap_err();
    assert_eq!(refusal.to_string(), "a worksheet has 1 to 48 puzzles");
}
