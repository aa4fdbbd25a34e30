//! Finding games, with the test as the server.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::Link;
use crate::task::{Games, Listing, Reply, Request, Task};

fn online() -> Rig {
    let mut rig = Rig::new(Start::Menu);
    rig.click_text("Play online").click_text("Find an opponent").shows("Which server?");
    rig.keys("ftp://x\n").shows("looks like").keys("\x1b").click_text("(none yet)");
    rig.keys("localhost:8081\n").click_text("Name").keys("Ann\n");
    rig
}

fn last_task(rig: &mut Rig) -> Task {
    rig.app.shared.tasks.waiting.pop().unwrap()
}

fn seat() -> Link {
    "localhost:8081/#/game/abc/seat/secret".parse().unwrap()
}

#[test]
fn a_seek_goes_on_under_a_local_game_and_calls_the_user_back() {
    let mut rig = online();
    let task = last_task(rig.click_text("Find an opponent").shows("Stop looking"));
    let Job::Seek { seeking, signals, .. } = task.job else { panic!("it does not seek") };
    assert_eq!((seeking.name.as_str(), seeking.bot), ("Ann", false));
    rig.input(Input::Reply(task.id, Reply::Online(3))).keys("m").click_text("New game").play("e4");
    assert_eq!(rig.shows("3 online").app.title(), "Looking for a game - vorchess");
    assert!(!signals.is_closed_within(Duration::ZERO));

    rig.input(Input::Reply(task.id, Reply::Begun(seat()))).shows("Connecting");
    assert!(signals.is_closed_within(Duration::ZERO));
    assert_eq!(rig.app.shared.effects, [Effect::Bell]);
    rig.keys("m").shows("Continue").click_text("Play online").click_text("My games");
    let Job::List(Listing::Own { seats, .. }) = last_task(&mut rig).job else { panic!() };
    assert_eq!(Vec::from_iter(seats.iter().map(Link::public)), [seat().public()]);
}

#[test]
fn a_game_is_created_at_odds_and_a_refusal_is_shown() {
    let mut rig = online();
    rig.click_text("You").keys("l").click_text("Odds").keys("llll").click_text("Create a game");
    let task = last_task(&mut rig);
    let Job::Ask(Request::Create { game, .. }) = task.job else { panic!("it creates nothing") };
    assert_eq!(json!(game.seats), json!([{"color": "white", "name": "Ann"}]));
    assert!(game.fen.is_some_and(|fen| fen.contains('Q') && !fen.contains('q')));
    rig.input(Input::Reply(task.id, Reply::Failed("that name is taken".to_owned())));
    rig.shows("That name is taken");
}

#[test]
fn the_lobby_is_asked_for_again_and_the_cursor_stays_on_its_seek() {
    let answer = |rig: &mut Rig, names: &[&str]| {
        let seek =
            |name| json!({"player": {"name": name, "bot": true}, "wish": {"variant": "chess"}});
        let lobby =
            json!({"seeks": Vec::from_iter(names.iter().map(seek)), "open": [], "live": []});
        let (task, lobby) = (last_task(rig).id, serde_json::from_value(lobby).unwrap());
        rig.input(Input::Reply(task, Reply::Games(Games::Public(lobby))));
        rig.input(Input::Reply(task, Reply::Done));
    };
    let mut rig = online();
    answer(rig.click_text("Bots").keys("l").click_text("Lobby"), &["Cy"]);
    let pause = rig.app.next_tick().unwrap() - rig.now;
    answer(rig.wait(pause), &["Bo", "Cy"]);
    let Some(Screen::List(list)) = rig.app.top() else { panic!("no list is shown") };
    assert_eq!(list.current_row().unwrap().title, "Cy [bot]");
    let Job::Seek { seeking, .. } = last_task(rig.keys("\n")).job else { panic!() };
    assert!(seeking.bots && seeking.wishes[0].variant.unwrap().0 == Variant::Chess);
}

#[test]
fn a_password_is_hidden_and_the_account_is_remembered() {
    let mut rig = online();
    rig.click_text("Sign in").keys("Ann\n open sesame").shows(":************");
    let task = last_task(rig.keys("\n"));
    let Job::Ask(Request::SignIn { server, name, password }) = task.job else { panic!() };
    assert_eq!(password, " open sesame");
    let account = vorchess_client::Account { name, token: "a.b".to_owned() };
    rig.input(Input::Reply(task.id, Reply::SignedIn(server, Some(account))));
    let mut rig = rig.restart(Start::Menu);
    rig.click_text("Play online").shows("Rated").shows("Sign out Ann").keys("\n");
    let Job::Seek { account, .. } = last_task(&mut rig).job else { panic!("it does not seek") };
    assert_eq!(account.as_deref(), Some("a.b"));
}

#[test]
fn a_tournament_is_entered_and_each_game_of_ones_own_opens_once() {
    let event = |you: Option<&str>, your_game: Option<&str>| {
        let seats = json!([{"name": "Ann"}, {"name": "Bo"}]);
        let view = json!({
            "title": "Club night", "variant": "vorchess", "stage": "playing", "total_rounds": 3,
            "you": you, "your_game": your_game,
            "rounds": [{"round": 1, "tables": [{"table": 1, "seats": seats, "game": "abc"}], "byes": ["Cy"]}],
            "standings": [{"rank": 1, "name": "Cy", "points": 1}, {"rank": 2, "name": "Ann", "points": 0}],
        });
        Reply::Tournament(serde_json::from_value(view).unwrap())
    };
    let mut rig = Rig::new(Start::Menu);
    let task = last_task(rig.paste("http://localhost:8081/t/xyz").keys("\n")).id;
    rig.input(Input::Reply(task, event(None, None))).shows("Club night (VorChess, round 1 of 3)");
    let task = last_task(rig.shows("Ann - Bo playing").shows("Cy bye").keys("gAnn\n"));
    assert!(matches!(task.job, Job::Follow { entering: Some(name), .. } if name == "Ann"));
    rig.input(Input::Reply(task.id, Reply::Seated("secret".to_owned())));
    rig.input(Input::Reply(task.id, event(Some("Ann"), Some("abc"))));
    assert!(matches!(last_task(&mut rig).job, Job::Connect { link, .. } if link == seat()));
    rig.keys("m").input(Input::Reply(task.id, event(Some("Ann"), Some("abc")))).shows("Ann (you)");
}
