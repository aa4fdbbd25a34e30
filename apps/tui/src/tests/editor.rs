use super::*;

fn fen_of(rig: &mut Rig) -> String {
    let Some(Effect::Copy(fen)) = rig.keys("cf").app.shared.effects.pop() else { panic!() };
    fen
}

#[test]
fn men_are_put_by_mouse_cursor_and_typing_and_then_played() {
    let mut rig = Rig::new(Start::Menu);
    rig.click_text("Set up").keys("z").keys("g").shows("White has no king");
    rig.click_text(" K ").click("a5").keys("\t").click("i1").keys("\x1b").drag("i1", "j1");
    rig.play("Nc3").keys("t").shows("Black to move").keys("t");
    rig.app.picker.cursor = "c3".parse().ok();
    assert_eq!(fen_of(rig.keys("R")), "1/K15/16/2r13/16/9k6 w - - 0 1");
    assert_eq!(fen_of(rig.keys("xu")), "1/K15/16/2r13/16/9k6 w - - 0 1");
    rig.keys("xg").play("K@").shows("White wins").keys("m").shows("Set up VorChess");
}

#[test]
fn a_pasted_fen_opens_its_own_board_with_its_switches() {
    let mut rig = Rig::new(Start::Menu);
    rig.paste("4k3/8/8/3pP3/8/8/8/4K2R w K - 0 2").keys("\n").shows("Set up Chess");
    rig.shows("1 [x] White O-O").shows("2 [ ] En passant d6").keys("12");
    assert_eq!(fen_of(&mut rig), "4k3/8/8/3pP3/8/8/8/4K2R w - d6 0 2");
    rig.keys(":Zz9\n").shows("Type a FEN, or men").keys("\x1ba").play("exd6").keys("z");
    assert_eq!(fen_of(&mut rig), "4k3/8/3P4/8/8/8/8/4K2R b - - 0 2");
}
