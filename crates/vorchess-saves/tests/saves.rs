//! The frontends' tests cover the rest, through their commands.

use vorchess_core::Player;
use vorchess_engine::Level;
use vorchess_notation::pgn::Record;
use vorchess_saves::{AskedRules, LocalGame, SavedGame, Seat, Seats, Wishes};
use vorchess_table::{Table, TimeControl};

/// Stands for the games that users already have. Never change it.
const FORMAT_1: &str = include_str!("format-1.pgn");

/// The levels, 0 for a person, and the names after the game is resumed with these wishes.
fn resumed(pgn: &str, wishes: Wishes) -> ([u8; 3], [String; 3]) {
    let mut record: Record = pgn.parse().unwrap();
    let seats = Seats::assign(&record, wishes);
    seats.write_tags(&mut record, |_| "Human");
    assert_eq!(Seats::assign(&record, Wishes::default()), seats);
    let levels = Player::ALL.map(|player| seats.level(player).map_or(0, Level::number));
    (levels, Player::ALL.map(|player| record.tags().get(player.id()).unwrap().to_owned()))
}

#[test]
fn a_saved_game_keeps_each_seat_and_level() {
    let (levels, names) = resumed(FORMAT_1, Wishes::default());
    assert_eq!(levels, [5, 0, 2]);
    assert_eq!(names, ["Computer level 5", "Ann", "Computer level 2"]);
    let (levels, names) =
        resumed(&FORMAT_1.replace("Computer level 5", "Robbie"), Wishes::default());
    assert_eq!((levels, &*names[0]), ([2, 0, 2], "Robbie"));
}

#[test]
fn wishes_outrank_the_tags_and_a_typed_name_stays() {
    let seats = [Some(Seat::Human), Some(Seat::Computer), None];
    let (levels, names) =
        resumed(FORMAT_1, Wishes { seats, level: Level::new(7), ..Wishes::default() });
    assert_eq!(levels, [0, 7, 7]);
    assert_eq!(names, ["Human", "Ann", "Computer level 7"]);
}

#[test]
fn a_record_is_seated_as_it_stands_past_a_draw_by_rule_or_a_fallen_flag() {
    for pgn in [
        "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *",
        "[Variant \"VorChess 3\"] 1. e3 k3 Red:time 2. d3 *",
    ] {
        let record: Record = pgn.parse().unwrap();
        let (game, seats) = (record.to_game(), Seats::assign(&record, Wishes::default()));
        let saved = SavedGame::last_of("-".as_ref(), 0, record, AskedRules::default()).unwrap();
        let local = LocalGame::seat(saved, seats, TimeControl::Unlimited, 0).unwrap();
        assert_eq!(*Table::replay(local.log()).unwrap().game(), game);
        assert_eq!(local.saved.record.to_game(), game);
    }
}

#[cfg(unix)]
#[test]
fn a_private_file_is_its_owners_and_a_link_is_followed() -> std::io::Result<()> {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use vorchess_saves::atomic;

    let folder = tempfile::tempdir()?;
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    atomic::replace_private(&file, b"old")?;
    symlink(&file, &link)?;
    atomic::replace(&link, b"new")?;
    assert!(link.is_symlink() && !atomic::create(&file, b"other")?);
    assert_eq!(fs::read(&file)?, b"new");
    assert_eq!(fs::metadata(&file)?.permissions().mode() & 0o777, 0o600);
    Ok(())
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_scanner_that_holds_the_file() -> std::io::Result<()> {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;
    use std::thread;
    use std::time::Duration;
    use vorchess_saves::atomic;

    const SHARED_ONLY_WITH_READERS: u32 = 1;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("game.pgn");
    atomic::replace(&file, b"old")?;
    let scanner = File::options().read(true).share_mode(SHARED_ONLY_WITH_READERS).open(&file)?;
    assert!(atomic::replace(&file, b"lost").is_err(), "one that never lets go is given up on");
    assert_eq!(fs::read(&file)?, b"old");
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(200));
        drop(scanner);
    });
    atomic::replace(&file, b"new")?;
    assert_eq!((fs::read(&file)?, fs::read_dir(folder.path())?.count()), (b"new".to_vec(), 1));
    Ok(())
}
