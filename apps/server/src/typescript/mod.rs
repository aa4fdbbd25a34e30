//! Keeps `web/protocol.d.ts` equal to the Rust types.

mod site;
mod study;

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use vorchess_table::{ClientMessage, NewGame, ServerMessage};

use crate::http::error::ErrorBody;
use crate::http::games::MoveRequest;
use crate::http::lobby::Lobby;
use crate::http::operations::{QrRequest, ServerInfo};
use crate::http::seats::{GameCreated, JoinGame, SeatTaken};
use crate::tournaments::wire::{Entered, JoinTournament, NewTournament, OrganiserAction};
use crate::tournaments::wire::{
    ListEntered, TournamentCreated, TournamentMessage, TournamentOfGame,
};

const REGENERATE: &str = "UPDATE_PROTOCOL=1 cargo test -p vorchess-server --lib";

/// The declaration of every type reached, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some() {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            if self.0.insert(T::ident(&config), text).is_some() {
                return;
            }
        }
        T::visit_dependencies(self);
    }
}

fn declarations() -> String {
    let mut all = Declarations::default();
    all.visit::<ClientMessage>();
    all.visit::<ServerMessage>();
    all.visit::<vorchess_table::View>();
    all.visit::<vorchess_table::Summary>();
    all.visit::<ErrorBody>();
    all.visit::<NewGame>();
    all.visit::<GameCreated>();
    all.visit::<JoinGame>();
    all.visit::<SeatTaken>();
    all.visit::<MoveRequest>();
    all.visit::<Lobby>();
    all.visit::<ServerInfo>();
    all.visit::<QrRequest>();
    all.visit::<NewTournament>();
    all.visit::<TournamentCreated>();
    all.visit::<JoinTournament>();
    all.visit::<Entered>();
    all.visit::<ListEntered>();
    all.visit::<TournamentOfGame>();
    all.visit::<OrganiserAction>();
    all.visit::<TournamentMessage>();
    site::visit(&mut all);
    study::visit(&mut all);
    let heading = format!("// Generated from the Rust types by `{REGENERATE}`.\n");
    let text = [heading].into_iter().chain(all.0.into_values()).collect::<Vec<_>>().join("\n");
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_declarations_for_the_page_are_current() {
    let (path, current) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/web/protocol.d.ts"), declarations());
    if std::env::var_os("UPDATE_PROTOCOL").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(!current.contains("bigint"), "JavaScript cannot hold a 64-bit number");
    assert!(std::fs::read_to_string(path).unwrap() == current, "it is stale: run `{REGENERATE}`");
}
