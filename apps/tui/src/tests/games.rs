use super::*;

fn against_computer(variant: Variant) -> Rig {
    Rig::new(Start::Play(GameOptions {
        rules: Ruleset::from(variant).into(),
        ..GameOptions::default()
    }))
}

#[test]
fn a_game_by_click_drag_cursor_and_typing_then_a_rematch() {
    let mut rig = Rig::hot_seat(Variant::VorChess, None);
    rig.click("e2 e4 l2").drag("l2", "l4").keys(":Qg\t\n");
    assert_eq!(rig.moves(), "e4 l4 Qg4");
    // Black's king is at the top, so down is inward.
    rig.app.picker.cursor = "l1".parse().ok();
    rig.keys("\nj\n").shows("The king can never return to the Castle").keys("y");
    rig.click("g4 l4").shows("White wins by checkmate").shows("Player 1 (1)");
    rig.click_text("rematch").shows("game 2").shows("[k] Player 1 (1)");
    assert_eq!(rig.moves(), "");
}

#[test]
fn a_move_typed_without_the_prompt_gets_a_pointer() {
    Rig::hot_seat(Variant::VorChess, None).keys("e4").shows("press : first");
}

#[test]
fn the_computer_plays_every_variant_to_the_end() {
    // The fifty-move count bounds each game, whatever the engine's strength.
    for (variant, endgame) in [
        (Variant::VorChess, "1/16/16/16/16/K2Q4k7 w - - 60 40"),
        (Variant::VorChess3, "1/24/24/24/24/K2Q4k7~K7 Wbr - - 110 40"),
        (Variant::Vortex, "4k3/8/8/7v/V7/8/8/1Q2K3 w - - 60 40"),
        (Variant::VortexFree, "4k3/8/8/7v/V7/8/8/1Q2K3 w - - 60 40"),
        (Variant::Chess, "4k3/8/8/8/8/8/8/1Q2K3 w - - 60 40"),
    ] {
        let mut game = hot_seat(variant, Some(endgame));
        game.wishes =
            Wishes { seats: [Some(Seat::Computer); 3], level: Level::new(2), ..Wishes::default() };
        let mut rig = Rig::new(Start::Play(game));
        let plies = rig.work().shows("rematch").moves().split(' ').count();
        rig.keys("a").work().shows("chances");
        assert_eq!(rig.app.review().unwrap().main_line.len(), plies + 1, "{variant}");
    }
}

#[test]
fn a_refused_move_says_why() {
    let mut rig = against_computer(Variant::VorChess);
    rig.click("a1 a3").shows("The pawn on a2 is in the way");
    rig.keys(":Ra3\n").shows("in the way").shows(":Ra3").keys("\x1b");
    rig.play("e4").shows("Black is thinking").keys(":d4\n").shows("It is Black's turn");
    assert_eq!(rig.moves(), "e4");
}

#[test]
fn a_move_that_the_engine_finds_too_late_is_dropped() {
    let mut rig = against_computer(Variant::Chess);
    rig.play("e4");
    let mut late = rig.app.shared.tasks.waiting.pop().unwrap();
    assert!(rig.keys("u").moves().is_empty());
    assert!(late.cancelled.load(std::sync::atomic::Ordering::Relaxed));
    late.cancelled = std::sync::Arc::default();
    rig.play("d4").app.shared.tasks.waiting = vec![late];
    assert_eq!(rig.work().moves(), "d4");
}

#[test]
fn hint_undo_draw_and_resignation() {
    let mut rig = against_computer(Variant::Vortex);
    assert!(rig.keys("t").work().shows("tell me more").app.scene().selected.is_none());
    let scene = rig.keys("t").app.scene();
    assert!(scene.selected.is_some() && scene.route.is_empty());
    rig.keys("t").shows("Try");
    assert!(!rig.app.scene().route.is_empty());
    assert_eq!(rig.play("e4").work().moves().split(' ').count(), 2);
    assert_eq!(rig.keys("u").moves(), "");
    rig.keys("dy").work().shows("Black declines the draw");
    rig.keys("xn").shows("Your move").keys(":resign\ny").shows("Black wins");

    let mut game = hot_seat(Variant::Chess, Some("4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1"));
    game.wishes.seats[1] = Some(Seat::Computer);
    Rig::new(Start::Play(game)).keys("dy").work().shows("agreement");
}

#[test]
fn the_vortex_asks_first_and_promotes() {
    let endgame = "1/4P11/16/16/16/K7k7 w - - 0 1";
    let mut rig = Rig::hot_seat(Variant::VorChess, Some(endgame));
    rig.click("e5 @").shows("Promote the pawn to what?").shows("lose it").keys("r");
    assert_eq!(rig.moves(), "e@=R");
    rig.play("Kj1").click("e1 @").shows("The rook will be lost").keys("\x1b");
    assert_eq!(rig.moves(), "e@=R Kj1");
}

#[test]
fn clocks_gain_their_increment_and_a_flag_falls() {
    let game = GameOptions { clock: "1+2".parse().ok(), ..hot_seat(Variant::VorChess, None) };
    let mut rig = Rig::new(Start::Play(game));
    assert_eq!(rig.app.next_tick(), None, "nothing wakes an idle app");
    rig.play("e4 l4").wait(10_000).shows("0:50").play("d4").shows("0:52");
    rig.wait(55_500).shows("0:04.5");
    while let Some(tick) = rig.app.next_tick() {
        rig.wait(tick - rig.now);
    }
    rig.shows("White wins on time");
}

#[test]
fn one_of_three_resigns_and_the_others_go_on() {
    let mut rig = Rig::hot_seat(Variant::VorChess3, None);
    let first = rig.app.position().unwrap().turn();
    rig.keys("xy").shows("out").shows("resigns").keys("\t\n\t\n");
    assert!(!rig.app.position().unwrap().is_in(first));
    assert_eq!(rig.moves().split(' ').count(), 2);
}

#[test]
fn earlier_positions_can_be_seen_but_not_played_from() {
    let mut rig = Rig::hot_seat(Variant::Chess, None);
    rig.play("Nf3 Nc6 d4").click_text("Nf3").shows("An earlier position");
    rig.click("e7 e5").shows("This is an earlier position").keys("..").click("e7 e5");
    assert_eq!(rig.moves(), "Nf3 Nc6 d4 e5");
}

#[test]
fn the_menu_sets_up_any_mix_and_remembers_it() {
    let mut rig = Rig::new(Start::Menu);
    rig.keys("jljjhhhjlljll").click_text("New game").shows("VorChess 3").shows("3:00");
    rig.shows("Player 1")
        .shows("Player 2")
        .shows("Computer 5")
        .keys("vr")
        .shows("drawn from a bag");
    let mut rig = rig.restart(Start::Menu);
    rig.shows("Computer 5").shows("3+2");
    assert!(rig.app.shared.preferences.unrolled);
}

#[test]
fn a_premove_waits_for_its_turn_and_is_dropped_if_it_is_then_illegal() {
    let against = |position| {
        let mut game = hot_seat(Variant::Chess, Some(position));
        game.wishes.seats[1] = Some(Seat::Computer);
        Rig::new(Start::Play(game))
    };
    let mut rig = against("6k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1");
    rig.play("Re7").click("e7 e8").shows("Premove: e7-e8").keys("\x1b");
    assert!(!rig.screen().contains("Premove"));
    rig.keys(":e1h4\n").shows("Nothing of yours can go from e1 to h4").keys("\x1b");
    assert_eq!(rig.play("g1h1").work().moves().split(' ').nth(2), Some("Kh1"));

    let mut rig = against("3r2k1/5ppp/8/8/8/8/4R1P1/4R1K1 w - - 0 1");
    rig.play("Re8+").click("e1 e8").work().shows("White wins by checkmate");
    assert_eq!(rig.moves(), "Re8+ Rxe8 Rxe8#");
    assert!(rig.screen().lines().nth(2).unwrap().ends_with(" r"), "White has taken a rook");

    let mut rig = against("6k1/5ppp/8/8/8/8/r5PP/1R4K1 w - - 0 1");
    rig.play("Rb2").click("b2 b8").work();
    assert_eq!(rig.shows("Your premove is not legal now").moves(), "Rb2 Rxb2");
}

#[test]
fn the_position_and_the_game_are_copied() {
    let mut rig = Rig::hot_seat(Variant::Chess, None);
    let effects = &rig.play("e4 e5").keys(",cfcp").app.shared.effects;
    let [Effect::Copy(fen), Effect::Copy(pgn)] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!(fen, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    assert!(pgn.contains("[White \"Player 1\"]") && pgn.contains("1. e4 e5 *"), "{pgn}");
}
