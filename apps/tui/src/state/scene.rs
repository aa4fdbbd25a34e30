//! A position with everything that is pointed out in it.

use vorchess_core::{Move, Player, Position, Square};
use vorchess_study::house_example;

use super::app::App;
use super::menu::Item;

pub(crate) struct Scene {
    pub(crate) position: Position,
    pub(crate) cursor: Option<Square>,
    pub(crate) selected: Option<Square>,
    pub(crate) targets: Vec<Square>,
    /// The way of the move being considered, or of the hint.
    pub(crate) route: Vec<Square>,
    /// Where the last move began and ended, and the portals it went through.
    pub(crate) last_move: Vec<Square>,
    pub(crate) last_route: Vec<Square>,
    pub(crate) checks: Vec<Square>,
    /// The player for whom `barring` keeps the Vortex shut.
    pub(crate) barred: Player,
    pub(crate) barring: Vec<Square>,
}

impl App {
    pub(crate) fn scene(&self) -> Scene {
        let saved = self.menu.saved.as_ref().filter(|_| self.menu.current == Item::Continue);
        let example = match self.menu.current {
            Item::Switch(rule) if self.position().is_none() => house_example(rule),
            _ => None,
        };
        let shown = self.position().or(saved.map(|table| table.game().position()));
        let position = (shown.or(example.as_ref().map(|example| &example.position)).cloned())
            .unwrap_or_else(|| Position::start(self.shared.preferences.ruleset()));
        let disputed = example.map(|example| Move::new(example.disputed.0, example.disputed.1));
        let (arrival, hint) = match (&self.review, &self.play) {
            (Some(review), _) => (review.arrival(), None),
            (None, Some(play)) => (play.arrival(), play.hint()),
            (None, None) => (None, disputed.filter(|&mv| position.is_legal(mv))),
        };
        let last = arrival.and_then(|(before, mv)| Some((before.route(mv).ok()?, mv)));
        let last_move = last.iter().flat_map(|(route, mv)| {
            let portals = route.transit.map_or(&[][..], |at| &route.squares[at..=at + 1]);
            portals.iter().copied().chain([mv.from, mv.to])
        });
        let picker = &self.picker;
        let reach = picker.selected.map_or(Vec::new(), |from| position.reach(from));
        let pointed = reach.iter().copied().find(|mv| Some(mv.to) == picker.pointed());
        let typed = self.prompt.as_ref().and_then(|prompt| prompt.meaning(&position));
        let considered: Option<Move> =
            typed.or(pointed).or(hint.filter(|_| picker.selected.is_none()));
        let route = considered.and_then(|mv| position.route(mv).ok());
        let in_check = |player: &&Player| !position.checkers(**player).is_empty();
        let barred = if self.may_move().is_ok() { position.turn() } else { self.viewpoint() };
        Scene {
            cursor: picker.cursor,
            selected: picker.selected.or(considered.map(|mv| mv.from)),
            targets: reach.iter().chain(&considered).map(|mv| mv.to).collect(),
            route: route.map_or(Vec::new(), |route| route.squares),
            last_move: last_move.collect(),
            last_route: last.map_or(Vec::new(), |(route, _)| route.squares),
            checks: (position.players().iter().filter(in_check))
                .filter_map(|&player| position.king(player))
                .collect(),
            barred,
            barring: if position.is_in(barred) { position.barring(barred) } else { Vec::new() },
            position,
        }
    }
}
