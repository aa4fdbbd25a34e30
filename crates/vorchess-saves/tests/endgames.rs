//! Solving endings into a folder, and going on after an interruption.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::Duration;

use vorchess_endgame::{Ending, Source, Tablebase};
use vorchess_saves::{Endgames, Progress};

#[test]
fn an_interrupted_build_goes_on_where_it_was() {
    let home = tempfile::tempdir().unwrap();
    let folder =
        Endgames::within(home.path(), |error| panic!("{error}")).saving_every(Duration::ZERO);
    let knight: Ending = "KNvK".parse().unwrap();
    let interrupt = |progress| assert!(!matches!(progress, Progress::Solving(..)), "interrupted");
    assert!(catch_unwind(AssertUnwindSafe(|| folder.build(&[knight], 1, &interrupt))).is_err());
    assert_eq!(folder.missing(&[knight]), [knight]);

    let heard = Mutex::new(Vec::new());
    folder.build(&[knight], 1, &|progress| heard.lock().unwrap().push(progress)).unwrap();
    assert_eq!(heard.lock().unwrap()[0], Progress::Resumed(knight, 0.5));
    assert!(
        folder.load(knight).unwrap().to_bytes() == Tablebase::default().solve(knight).to_bytes()
    );
    let left: Vec<_> = folder.path(knight).parent().unwrap().read_dir().unwrap().collect();
    assert_eq!(left.len(), 1, "{left:?}");
}
