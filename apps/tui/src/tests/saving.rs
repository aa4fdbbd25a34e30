use std::fs;

use super::*;

const SAVED: &str = "data/games/2026-01-01-vorchess-1.pgn";

#[test]
fn a_game_is_offered_again_with_its_clocks_stopped() {
    let game = GameOptions { clock: "5".parse().ok(), ..hot_seat(Variant::VorChess, None) };
    let mut rig = Rig::new(Start::Play(game));
    rig.play("e4 l4").wait(20_000);
    assert!(fs::read_to_string(rig.path(SAVED)).unwrap().ends_with("1. e4 l4 *\n"));
    let mut rig = rig.restart(Start::Menu);
    rig.shows("VorChess, move 2").keys("\n").shows("4:40");
    let mut rig = rig.restart(Start::Resume(None, GameOptions::default()));
    rig.shows("4:40").keys("xy");
    assert!(rig.restart(Start::Menu).app.menu.saved.is_none());
}

#[test]
fn a_resumed_file_keeps_its_names_and_comments() {
    let rig = Rig::new(Start::Menu);
    let path = rig.path("club.pgn");
    fs::write(&path, "[White \"Ann\"]\n[BlackType \"human\"]\n\n1. e4 {Best by test} *").unwrap();
    let mut rig = rig.restart(Start::Resume(Some(path.clone()), GameOptions::default()));
    rig.shows("Ann").play("c5");
    assert!(fs::read_to_string(path).unwrap().ends_with("1. e4 {Best by test} 1... c5 *\n"));
}

#[test]
fn no_other_file_is_overwritten() {
    let mut rig = Rig::hot_seat(Variant::VorChess, None);
    let path = rig.play("e4").path(SAVED);
    fs::write(&path, "my notes").unwrap();
    rig.play("l4").shows("Something else has changed");
    let copy = fs::read_to_string(rig.path(&SAVED.replace("-1.pgn", "-2.pgn"))).unwrap();
    assert!(copy.ends_with("1. e4 l4 *\n"));

    let game = GameOptions { save: Some(path.clone()), ..GameOptions::default() };
    let refused = App::new(options(rig.home.path(), Start::Play(game)), 0).err().unwrap();
    assert!(refused.to_string().contains("exists already"));
    assert_eq!(fs::read_to_string(path).unwrap(), "my notes");
}

#[test]
fn preferences_that_cannot_be_read_are_reported_and_left_alone() {
    for (contents, why) in [("{\"version\": 3}", "newer version"), ("{\"version\": 1,", "line 1")] {
        let rig = Rig::new(Start::Menu);
        let path = rig.path("config/tui.json");
        fs::create_dir(rig.path("config")).unwrap();
        fs::write(&path, contents).unwrap();
        let mut rig = rig.restart(Start::Menu);
        rig.shows(why).keys("jl").shows("VorChess 3");
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
}

#[test]
fn a_failure_to_save_is_reported_and_play_goes_on() {
    let mut rig = Rig::hot_seat(Variant::Chess, None);
    fs::write(rig.path("data"), "a file, not a folder").unwrap();
    assert_eq!(rig.play("e4").shows("The game is not saved").play("e5").moves(), "e4 e5");
}
