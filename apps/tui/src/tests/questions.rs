use vorchess_core::Position;

use super::*;

#[test]
fn a_word_typed_at_a_question_runs_no_command_and_gives_no_answer() {
    let mut rig = Rig::hot_seat(Variant::Chess, None);
    let preferences = rig.play("e4 e5").app.shared.preferences.clone();
    for word in ["stop", "pvp", "menu", "why", ":Nf3\n", "quit\n"] {
        rig.keys("x").keys(word).shows("Resign?").shows("Press one of these");
        rig.wait(5000).keys("\n").paste("d4").shows("Resign?");
        rig.wait(1000).keys("n").shows("White to move");
        assert!(rig.app.question.is_none() && rig.app.prompt.is_none() && !rig.app.has_quit);
    }
    assert_eq!((rig.moves().as_str(), &rig.app.shared.preferences), ("e4 e5", &preferences));
    rig.keys("xp").click_text("y yes").shows("Black wins");
}

#[test]
fn an_answer_may_be_spelled_out() {
    let promoting = || {
        let mut rig = Rig::hot_seat(Variant::Chess, Some("8/P7/7k/7p/8/8/8/K7 w - - 0 1"));
        rig.click("a7 a8");
        rig
    };
    for (word, played) in [("queen", "a8=Q"), ("Bishop", "a8=B"), ("N", "a8=N"), ("qu", "a8=Q")] {
        let mut rig = promoting();
        let preferences = rig.app.shared.preferences.clone();
        assert_eq!(rig.keys(word).moves(), played);
        assert_eq!(rig.app.shared.preferences, preferences);
    }
    assert_eq!(promoting().keys("q").wait(3000).keys("u").moves(), "");
}

#[test]
fn a_question_does_not_pass_to_the_next_player() {
    let mut game =
        hot_seat(Variant::VorChess3, Some(&fen::write(&Position::new(Variant::VorChess3))));
    game.clock = "1+0".parse().ok();
    let mut rig = Rig::new(Start::Play(game));
    rig.keys("\t\n\t\n\t\n\t\n\t\n\t\nx").shows("Resign?").wait(61_000).shows("out");
    assert!(rig.app.question.is_none());
}
