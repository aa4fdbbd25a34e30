//! The files in `format-1` stand for those that users already have. Never change them.

use std::fs;

use vorchess_protocol::VariantId;
use vorchess_table::TimeControl;

use super::*;
use crate::store::{Pieces, Preferences};

const FILES: [(&str, &str); 3] = [
    ("config/tui.json", include_str!("format-1/tui.json")),
    ("data/tui-game.json", include_str!("format-1/tui-game.json")),
    ("data/tui-seats.json", include_str!("format-1/tui-seats.json")),
];

fn rig_with_files(change: impl Fn(&str) -> String) -> Rig {
    let home = TempDir::new().unwrap();
    for (name, contents) in FILES {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, change(contents)).unwrap();
    }
    Rig::at(home, Start::Menu, NEW_YEAR)
}

fn join(link: &str) -> Start {
    Start::Join(format!("http://localhost:8081/#/game/{link}").parse().unwrap())
}

#[test]
fn the_files_of_version_1_are_read() {
    let mut rig = rig_with_files(str::to_owned);
    let preferences = Preferences {
        computer_resigns: false,
        variant: VariantId(Variant::Vortex),
        house: Vec::new(),
        levels: [5, 0, 3],
        clock: TimeControl::Increment { initial_ms: 600_000, increment_ms: 5000 },
        unrolled: true,
        pieces: Pieces::Letters,
        name: "Zoë".to_owned(),
        ..Preferences::default()
    };
    assert_eq!(rig.app.shared.preferences, preferences);
    assert_eq!(rig.keys("\n").shows("4:40").moves(), "e4 l4");

    let task = rig.restart(join("abc")).app.shared.tasks.waiting.pop().unwrap();
    let Job::Connect { link, .. } = task.job else { panic!("it does not connect") };
    assert_eq!(link.token.as_deref(), Some("secret"));
}

#[test]
fn the_files_of_a_newer_version_are_left_alone() {
    for (field, changed) in [("\"version\"", 0..3), ("\"v\"", 1..2)] {
        let change = |text: &str| text.replace(&format!("{field}: 1"), &format!("{field}: 99"));
        let mut rig = rig_with_files(change);
        rig.shows("a newer version");
        let mut rig = rig.restart(Start::Play(hot_seat(Variant::Chess, None)));
        rig.play("d4").keys("p");
        let rig = rig.restart(join("other/seat/token"));
        assert!(rig.path("data/games/2026-01-01-chess-1.pgn").exists());
        for (name, contents) in &FILES[changed] {
            assert_eq!(fs::read_to_string(rig.path(name)).unwrap(), change(contents));
        }
    }
}
