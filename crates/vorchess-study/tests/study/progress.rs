use serde_json::{Value, json};
use vorchess_study::{Progress, ProgressRequest, ProgressView, Theme};

use crate::request;

const DAY: u32 = 24 * 60 * 60;

/// The first format, which must always open.
const VERSION_1: &str = r#"{"version":1,
"games":[{"at":5,"id":"a","variant":"vorchess","level":2,"result":"loss"}],
"puzzles":[{"at":9,"id":"vorchess-000000","variant":"vorchess","rating":800,"themes":["ring-fork"],"solved":true}],
"drills":["kings-race"]}"#;

fn after(events: &[(u32, Value)], now: u32) -> ProgressView {
    let mut progress = Progress::default();
    for (now, event) in events {
        let asked = json!({"progress": progress, "now": now, "event": event});
        progress = request::<ProgressRequest>(asked).answer().unwrap().progress;
    }
    progress.view(now)
}

fn game(id: usize, level: u8, result: &str) -> (u32, Value) {
    (
        id as u32,
        json!({"type": "game", "id": id.to_string(), "variant": "vorchess", "level": level, "result": result}),
    )
}

fn puzzle(at: u32, theme: &str, solved: bool) -> (u32, Value) {
    let puzzle =
        json!({"id": at.to_string(), "variant": "vorchess", "rating": 800, "themes": [theme]});
    (at, json!({"type": "puzzle", "puzzle": puzzle, "solved": solved}))
}

#[test]
fn two_like_results_running_move_the_suggested_level() {
    let suggested = |games: &[(u8, &str)]| {
        let events: Vec<_> =
            games.iter().enumerate().map(|(id, it)| game(id, it.0, it.1)).collect();
        after(&events, 0).variants[0].suggested_level
    };
    assert_eq!(suggested(&[]), 1);
    assert_eq!(suggested(&[(2, "loss"), (2, "win")]), 2);
    assert_eq!(suggested(&[(2, "win"), (2, "win")]), 3);
    assert_eq!(suggested(&[(2, "loss"), (2, "loss")]), 1);
    assert_eq!((suggested(&[(1, "loss"); 2]), suggested(&[(8, "win"); 2])), (1, 8));
}

#[test]
fn puzzles_make_a_rating_streaks_and_weak_themes() {
    let events = [
        puzzle(0, "fork", true),
        puzzle(2 * DAY, "fork", true),
        puzzle(2 * DAY + 1, "race", false),
        puzzle(3 * DAY, "fork", true),
    ];
    let view = after(&events, 4 * DAY);
    let own = &view.variants[0];
    assert_eq!((own.solved, own.tried, own.streak, own.best_streak, own.due), (3, 4, 1, 2, 1));
    assert!(
        own.ratings[0] == 860 && own.ratings[2] < own.ratings[1] && own.rating == own.ratings[3]
    );
    assert_eq!(
        own.themes.iter().map(|it| it.theme).collect::<Vec<_>>(),
        [Theme::Race, Theme::Fork]
    );
    assert_eq!((view.days, after(&events, 5 * DAY).days, view.variants[1].tried), (2, 0, 0));
}

#[test]
fn an_import_merges_and_nothing_counts_twice() {
    let import = (99, json!({"type": "import", "text": format!("\u{feff}{VERSION_1}")}));
    let view = after(&[game(7, 2, "win"), game(7, 2, "win"), import.clone(), import], 99);
    let own = &view.variants[0];
    assert_eq!((own.levels[0].wins, own.levels[0].losses, own.solved), (1, 1, 1));
    assert_eq!(view.drills, ["kings-race"]);
    assert_eq!(
        json!(Progress::read(VERSION_1).unwrap()),
        serde_json::from_str::<Value>(VERSION_1).unwrap()
    );
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_changes_nothing() {
    let refusal = |text: &str| {
        let mut progress = Progress::default();
        let error =
            progress.record(&request(json!({"type": "import", "text": text})), 0).unwrap_err();
        assert_eq!(progress, Progress::default());
        error.to_string()
    };
    assert!(refusal(r#"{"games": 0, "version": 2}"#).starts_with("progress of version 2 needs"));
    assert!(refusal("1. e4").starts_with("this cannot be read as exported progress"));
    assert_eq!(refusal(&VERSION_1.replace("\"level\":2", "\"level\":9")), "there is no level 9");
}
