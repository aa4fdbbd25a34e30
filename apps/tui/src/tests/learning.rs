use std::fs;

use vorchess_notation::long;
use vorchess_study::{Progress, Puzzle};

use super::*;
use crate::state::Exercise;
use crate::task::Problem;

fn learn(item: &str) -> Rig {
    let mut rig = Rig::new(Start::Menu);
    rig.click_text("Learn").click_text(item).work();
    rig
}

fn exercise(rig: &Rig) -> &Exercise {
    let Some(Screen::Exercise(exercise)) = rig.app.top() else { panic!("no exercise is shown") };
    exercise
}

fn puzzle(rig: &Rig) -> &'static Puzzle {
    let Problem::Puzzle(info) = &exercise(rig).problem else { panic!("it is no puzzle") };
    Puzzle::find(&info.id).unwrap()
}

/// Plays a move, and waits for all that follows it.
fn answer<'a>(rig: &'a mut Rig, mv: &str) -> &'a mut Rig {
    rig.play(mv).work().wait(10_000)
}

/// Plays the moves that the hints give away.
fn solve_by_hints(rig: &mut Rig) -> &mut Rig {
    for _ in 0..100 {
        if exercise(rig).is_solved() {
            return rig;
        }
        let mv = rig.keys("ttt").app.scene().considered.expect("the last step shows the move");
        answer(rig, &long::write(mv));
    }
    panic!("the hints lead nowhere");
}

#[test]
fn a_lesson_takes_back_a_miss_replies_to_a_hit_and_is_remembered() {
    let mut rig = learn("Lessons");
    rig.keys("\n").work().shows("Take the knight with your rook");
    let start = rig.app.position().cloned();
    rig.play("Rc4").work().shows("Go the other way").keys(":Rc3\n").shows("Wait for the answer");
    assert_ne!(rig.keys("\x1b").app.position().cloned(), start);
    assert_eq!(rig.wait(2000).app.position().cloned(), start);
    answer(&mut rig, "Rxn3").shows("Take the pawn with your bishop");
    answer(&mut rig, "Bxj4").shows("Solved").shows("Only the board is bent");
    rig.keys("n").work().shows("Safe in the Castle");
    let mut rig = rig.restart(Start::Menu);
    rig.click_text("Learn").click_text("Lessons").shows("Round the ring done Safe in the Castle");
}

#[test]
fn a_puzzle_counts_once_and_a_hint_makes_it_a_miss() {
    let mut rig = learn("Puzzles");
    let progress = |rig: &Rig| rig.app.shared.progress_in(Variant::VorChess).unwrap();
    let (first, rating) = (puzzle(&rig), progress(&rig).rating);
    assert!(!rig.screen().contains("Themes"), "they would give the answer away");
    for &mv in first.moves.iter().step_by(2) {
        answer(&mut rig, &long::write(mv));
    }
    rig.shows("Solved").shows("Your rating").shows(&first.id);
    let raised = progress(&rig).rating;
    assert!(raised > rating);
    solve_by_hints(rig.keys("g").work());
    assert_eq!((progress(&rig).tried, progress(&rig).rating), (1, raised));

    assert_ne!(puzzle(rig.keys("n").work()).id, first.id);
    solve_by_hints(&mut rig).keys("a").shows("Engine");
    let mut rig = rig.restart(Start::Menu);
    rig.click_text("Learn").click_text("Your progress").shows("1 solved of 2").shows("weakest");
    assert!(progress(&rig).rating < raised);
}

#[test]
fn a_theme_holds_for_the_next_puzzle_and_the_daily_one_for_the_day() {
    let mut rig = learn("Puzzles by theme");
    let theme = exercise(rig.keys("j\n").work()).theme.unwrap();
    for _ in 0..3 {
        assert!(puzzle(rig.keys("n").work()).themes.contains(&theme));
    }
    let mut rig = learn("Today's puzzle");
    let today = &puzzle(&rig).id;
    assert_eq!(&puzzle(rig.keys("m\n").work()).id, today);
    assert_ne!(&puzzle(rig.keys("m").wait(86_400_000).keys("\n").work()).id, today);
    assert_eq!(&puzzle(rig.restart(Start::Puzzle(today.clone())).work()).id, today);
}

#[test]
fn a_drill_is_won_against_the_tables_and_marked_as_done() {
    let mut rig = learn("Endgame drills");
    assert!(!rig.screen().contains("done"));
    solve_by_hints(rig.keys("\n").work()).shows("n next").keys("m").shows("2 men done");
}

#[test]
fn only_a_whole_game_against_the_computer_counts_and_odds_take_men_off() {
    let losses = |rig: &Rig| {
        let levels = rig.app.shared.progress_in(Variant::VorChess).unwrap().levels;
        Vec::from_iter(levels.iter().filter(|it| it.losses > 0).map(|it| (it.level, it.losses)))
    };
    let mut rig = Rig::new(Start::Menu);
    assert_eq!(losses(rig.keys("\nxy").shows("Black wins")), [(3, 1)]);
    rig.keys("m").click_text("Odds").keys("llll").shows("A queen").shows("From < Black >");
    rig.click_text("New game").wait(1000);
    assert_eq!(rig.app.position().unwrap().piece_at("m1".parse().unwrap()), None);
    assert_eq!(losses(rig.keys("xy").shows("Black wins")), [(3, 1)]);
}

#[test]
fn progress_goes_to_another_computer_and_a_newer_file_is_left_alone() {
    let mut rig = Rig::new(Start::Menu);
    let exported = rig.path("mine.json").display().to_string();
    rig.keys("\nxym").click_text("Learn").click_text("Your progress").shows("1 lost");
    rig.keys("s").paste(&exported).keys("\n").shows("Saved in");
    rig.keys("s").paste(&exported).keys("\n").shows("exists already");
    assert!(Progress::read(&fs::read_to_string(&exported).unwrap()).is_ok());

    let mut other = learn("Your progress");
    other.keys("i").paste(&exported).keys("\n").shows("Level 3 0 won, 0 drawn, 1 lost");
    let (file, newer) = (other.path("data/progress.json"), r#"{"version": 99}"#);
    fs::write(&file, newer).unwrap();
    other.keys("\x1bm").click_text("New game").keys("xy").shows("Your progress is not saved");
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}

#[test]
fn threats_show_their_route_but_not_between_people() {
    let position = Some("4k3/8/1b6/8/8/8/8/K5R1 w - - 0 1");
    let mut game = hot_seat(Variant::Chess, position);
    game.wishes.seats[1] = Some(Seat::Computer);
    let mut rig = Rig::new(Start::Play(game));
    assert!(rig.app.scene().danger.is_empty());
    let scene = rig.keys("w").shows("Threats").shows("Hanging: g1").app.scene();
    let route = Vec::from_iter(scene.danger.iter().map(ToString::to_string));
    assert_eq!(route, ["b6", "c5", "d4", "e3", "f2", "g1"]);

    let mut rig = rig.restart(Start::Play(hot_seat(Variant::Chess, position)));
    assert!(rig.app.shared.preferences.threats && rig.app.scene().threats.is_none());
    rig.keys("t").shows("no hints between people");
}
