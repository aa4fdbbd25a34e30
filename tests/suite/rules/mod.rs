//! One snapshot for each rule of docs/rules.md, made to be read against the rule's text.
//!
//! After a deliberate change, `INSTA_UPDATE=always cargo test -p vorchess-tests rules` writes them
//! again, and `git diff` shows what the change did to the game.

/// Defines the test `$id`, whose snapshot is these scenes.
macro_rules! rule {
    ($id:ident: $($scene:expr),+ $(,)?) => {
        #[test]
        fn $id() {
            super::scene::assert_rule(stringify!($id), &[$($scene),+]);
        }
    };
}

mod house;
mod portals;
mod scene;
mod three;
mod vorchess;

#[test]
fn every_rule_of_the_manual_has_a_snapshot() {
    let manual = include_str!("../../../docs/rules.md");
    let headings = manual.lines().filter_map(|line| line.strip_prefix("**")?.split_once('.'));
    let ids: Vec<&str> = headings.map(|(id, _)| id).filter(|id| id.len() <= 3).collect();
    assert_eq!(ids.len(), 15 + 7 + 10 + 5, "{ids:?}");
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("suite/rules/snapshots");
    for id in ids {
        assert!(folder.join(format!("{id}.snap")).exists(), "{id} has no snapshot");
    }
}
