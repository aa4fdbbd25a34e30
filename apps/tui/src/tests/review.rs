use super::*;

const GAMES: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n[Variant \"VorChess\"]\n\n\
    1. e4 {The usual start.} l4 (1... k3 2. d4 (2. Nc3)) 2. Qg4 Kl2?? 3. Qxl4# 1-0\n\n\
    [White \"Cy\"]\n\n1. e5 *\n";

fn open(pgn: &str) -> Rig {
    let home = TempDir::new().unwrap();
    let path = home.path().join("club.pgn");
    std::fs::write(&path, pgn).unwrap();
    let mut rig = Rig::at(home, Start::Review(path, AskedRules::default()), NEW_YEAR);
    rig.work();
    rig
}

fn at(rig: &Rig) -> String {
    let review = rig.app.review().unwrap();
    review.record.san(review.node).unwrap_or_default()
}

#[test]
fn a_bad_game_is_listed_with_its_reason_and_the_others_open() {
    let mut rig = open(GAMES);
    rig.shows("2 games").shows("Ann - Bo 1-0 VorChess").keys("j\n").shows("e5");
    assert!(rig.app.review().is_none());
    // With the engine off, so that the picture does not change with its strength.
    insta::assert_snapshot!(rig.keys("k\nellj").screen());
    rig.keys("m").shows("2 games").keys("m").shows("New game");
    open("no moves here").shows("no game in PGN");
}

#[test]
fn arrows_walk_the_tree() {
    let mut rig = open(GAMES);
    rig.keys("\n");
    for (keys, reached) in [("ll", "l4"), ("j", "k3"), ("l", "d4"), ("j", "Nc3"), ("hk", "l4")] {
        assert_eq!(at(rig.keys(keys)), reached);
    }
    assert_eq!(at(rig.press(KeyCode::End)), "Qxl4#");
    assert_eq!(at(rig.click_text("2.d4")), "d4");
    rig.click("m2 m4").shows("2...m4)").keys("uu").shows("Only a move that you have tried");
    assert_eq!(at(&rig), "d4");
}

#[test]
fn leaving_asks_before_tried_moves_are_lost() {
    let mut rig = open(GAMES);
    for leave in ["q", "m", ":quit\n"] {
        rig.keys("\n").play("d4 l4").keys(leave).shows("will be lost").keys("n");
        assert_eq!(at(&rig), "l4");
        // Removing the first takes the second with it.
        rig.keys("\x1bhum").shows("2 games");
    }
    assert!(!rig.keys("\n").play("d4").keys("q").app.has_quit);
    assert!(rig.keys("y").app.has_quit);
}

#[test]
fn the_engine_finds_the_mate_and_the_chart_shows_the_blunder() {
    let mut rig = open(GAMES);
    rig.keys("\nllll").work().shows("#1 Qxl4#").shows("White's chances");
    let chances = rig.app.review().unwrap().chances(vorchess_core::Player::White);
    assert!(chances[0].unwrap().abs() < 0.5 && chances[4..] == [Some(1.0); 2], "{chances:?}");
    assert_eq!(at(rig.keys("b")), "Qxl4#");
    for (width, height) in [(40, 16), (56, 16), (80, 17), (300, 90)] {
        rig.resize(width, height);
    }
}

#[test]
fn the_menu_completes_a_path() {
    let mut rig = open(GAMES);
    let start = rig.path("cl").display().to_string();
    rig.keys("m").click_text("Review").paste(&start).keys("\n").shows("Cannot read");
    rig.keys("\t\n").work().shows("Ann - Bo");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let mut rig = open("[White \"A\x1b[2Jn\u{202e}n\"]\n\n1. e4 {\x07ring\u{9b}31m} *");
    let screen = rig.look(FULL).shows("ring").screen();
    assert!(!screen.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'));
}

#[test]
fn a_solved_ending_shows_verdicts_and_the_move_that_threw_the_win_away() {
    let rig = Rig::new(Start::Menu);
    let path = rig.path("race.pgn");
    let race = "[Variant \"VorChess\"] [FEN \"1/16/K15/8k7/16/16 w\"] 1. Kb4 Ki4 *";
    std::fs::write(&path, race).unwrap();
    let mut rig = rig.restart(Start::Review(path, AskedRules::default()));
    rig.work().shows("White wins in 2: Ka5").shows("Draw:").shows("1.Kb4??");
    rig.shows("This throws the win away.");
}

#[test]
fn a_long_list_is_searched_by_any_words() {
    let game =
        |white| format!("[White \"{white}\"] [Black \"Bo\"] [Date \"2025.01.02\"] 1. e4 *\n\n");
    let mut rig = open(&["Ann", "Zoë", "Cy", "ZOË Two"].map(game).concat());
    rig.keys("/zoë 2025").shows("2 found").press(KeyCode::Down).keys("\n\n").shows("Two");
    assert!(!rig.keys("m").screen().contains("Ann"));
    rig.keys("/x").shows("0 found").keys("\n\n\x1b").shows("4 games").shows("Ann");
}

#[test]
fn comments_and_variations_are_saved_under_a_new_name_only() {
    let mut rig = open(GAMES);
    let [original, copy] = ["club.pgn", "copy"].map(|name| rig.path(name).display().to_string());
    rig.keys("\nli").shows(":The usual start.").paste(" Or\nd4}?").keys("\n").play("m4").keys("+");
    rig.keys("s").paste(&original).keys("\n").shows("exists already").keys("\x1b");
    rig.keys("s").paste(&copy).keys("\n").shows("Saved in").keys("iGood.\nm").shows("will be lost");
    rig.keys("ns\nm").shows("2 games");
    assert_eq!(std::fs::read_to_string(original).unwrap(), GAMES);
    let saved = std::fs::read_to_string(copy + ".pgn").unwrap();
    let record: vorchess_notation::pgn::Record = saved.parse().unwrap();
    let line = Vec::from_iter(record.main_line());
    assert_eq!(Vec::from_iter(line.iter().filter_map(|&node| record.san(node))), ["e4", "m4"]);
    assert!(record.notes(line[0]).comment.starts_with("The usual start. Or d4"), "{saved}");
    assert_eq!(record.notes(line[1]).comment, "Good.");
    assert!(saved.contains("Qxl4#"), "{saved}");
}

#[test]
fn shapes_are_not_shown_as_words_and_outlast_a_new_comment() {
    let mut rig = open("[Variant \"VorChess\"]\n\n1. e4 {[%cal Gl2l4] Sharp.} l4 {[%csl Rd4]} *");
    let copy = rig.path("copy.pgn").display().to_string();
    rig.press(KeyCode::Home).keys("l").shows("Sharp.");
    assert_eq!(rig.app.scene().shapes, ["Gl2l4".parse().unwrap()]);
    assert!(!rig.keys("i").shows(":Sharp.").screen().contains("[%"));
    rig.keys(" Yes.\ns").paste(&copy).keys("\n").shows("Saved in");
    let saved = std::fs::read_to_string(copy).unwrap();
    assert!(saved.contains("{[%cal Gl2l4] Sharp. Yes.}"), "{saved}");
}

#[test]
fn a_mistake_is_found_explained_tried_again_and_summed_up() {
    let mut rig = open("[Variant \"VorChess\"] 1. e4 l4 2. Qg4 Kl2 3. Qxl4# 1-0");
    rig.work().press(KeyCode::End).keys("N").shows("Kl2??").shows("Blunder").shows("checkmate");
    assert!(!rig.screen().contains("was better"));
    rig.keys("g").work().shows("Instead of 2...Kl2").play("Kl2").work().shows("checkmate");
    let better = rig.wait(5000).keys("tt").app.scene().considered.unwrap();
    rig.play(&vorchess_notation::long::write(better)).work().shows("n next");
    rig.keys("mt").shows("was better").press(KeyCode::Home).keys("a").shows("Turning points");
    assert_eq!(at(rig.shows("blunders").keys("/kl2\n\n")), "Kl2");
}

#[test]
fn the_explorer_lists_the_books_moves_and_a_click_plays_one() {
    let mut rig = open("[Variant \"VorChess\"] 1. Na3 *");
    let first = vorchess_study::explore(rig.app.position().unwrap()).moves.remove(0);
    rig.keys("eo").shows("The engine's games").shows(&format!("{} {}", first.san, first.games));
    assert_eq!(at(rig.click_text(&format!("{:6}{:>5}", first.san, first.games))), first.san);
}
