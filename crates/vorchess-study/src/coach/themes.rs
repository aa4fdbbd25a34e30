//! What a puzzle is about, read off its solution.

use std::fmt;

use serde::{Deserialize, Serialize};
use vorchess_core::{Move, Position, Role};

use super::tactics::{Man, Way, ring_of_king, rivals, swing};
use super::walk::Walk;
use super::{Trade, material_won};

/// A kind of puzzle. It prints as its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each is described in `THEMES`")]
pub enum Theme {
    Vortex,
    Mate,
    Race,
    Barring,
    Luring,
    Castle,
    Fork,
    RingFork,
    PortalCheck,
    PortalMove,
    ThroughPortals,
    Hanging,
    Sacrifice,
    Promotion,
    Material,
    Defence,
}

/// Each with its id, its title and what it means.
const THEMES: [(Theme, &str, &str, &str); 16] = [
    (Theme::Vortex, "vortex", "Into the Vortex", "Force your king's way into the Vortex."),
    (Theme::Mate, "mate", "Checkmate", "Force checkmate."),
    (Theme::Race, "race", "The race", "Two kings are on their way, and yours must be first."),
    (Theme::Barring, "barring", "Barring", "Keep a king that is near the Vortex out of it."),
    (
        Theme::Luring,
        "luring",
        "Luring a guard",
        "Make the man that bars the Vortex leave its post.",
    ),
    (
        Theme::Castle,
        "castle",
        "The Castle",
        "A piece leaves the Castle or shelters in it, or a king is mated at its door.",
    ),
    (Theme::Fork, "fork", "Fork", "Attack two men at once."),
    (
        Theme::RingFork,
        "ring-fork",
        "Fork round the ring",
        "Attack two men at once, one of them along a ring.",
    ),
    (Theme::PortalCheck, "portal-check", "Portal check", "Give check through the portals."),
    (Theme::PortalMove, "portal-move", "Portal move", "Move your portal in place of a piece."),
    (
        Theme::ThroughPortals,
        "through-portals",
        "Through the portals",
        "Send a man in at one portal and out of the other.",
    ),
    (Theme::Hanging, "hanging", "Hanging piece", "Take a man that is not defended well enough."),
    (Theme::Sacrifice, "sacrifice", "Sacrifice", "Give up material to get more."),
    (Theme::Promotion, "promotion", "Promotion", "Promote a pawn."),
    (Theme::Material, "material", "Winning material", "Come out of the exchanges ahead."),
    (Theme::Defence, "defence", "Defence", "Find the only move that does not lose."),
];

impl Theme {
    /// Every theme.
    pub fn all() -> impl Iterator<Item = Theme> {
        THEMES.iter().map(|row| row.0)
    }

    /// Such as `ring-fork`.
    pub fn id(self) -> &'static str {
        THEMES[self as usize].1
    }

    /// The theme with this id.
    pub fn from_id(id: &str) -> Option<Theme> {
        Theme::all().find(|theme| theme.id() == id)
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        THEMES[self as usize].2
    }

    /// What it means, as a sentence.
    pub fn text(self) -> &'static str {
        THEMES[self as usize].3
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// The themes of a puzzle. One that neither wins the game nor material is a defence.
pub fn themes_of(position: &Position, solution: &[Move]) -> Vec<Theme> {
    let Some(walk) = Walk::new(position, solution) else { return Vec::new() };
    let goal = match walk.finish() {
        Some(finish) if finish.by_vortex => Theme::Vortex,
        Some(_) => Theme::Mate,
        None if material_won(position, solution) > 1 => Theme::Material,
        None => Theme::Defence,
    };
    let shows = |theme| walk.plies_of(walk.mover()).any(|ply| shows(&walk, ply, goal, theme));
    Theme::all().filter(|&theme| theme == goal || shows(theme)).collect()
}

/// Whether the solver's move at `ply` is an example of `theme`.
fn shows(walk: &Walk, ply: usize, goal: Theme, theme: Theme) -> bool {
    let (solver, mv) = (walk.mover(), walk.moves[ply]);
    let (before, after) = (&walk.positions[ply], &walk.positions[ply + 1]);
    let is_king = walk.man(ply).is_some_and(|man| man.piece.role == Role::King);
    let rings = || rivals(before, solver).filter_map(|it| Some((it, ring_of_king(before, it)?)));
    let fork = || walk.fork(ply, &Trade::won(walk)?);
    match theme {
        Theme::Race => {
            goal == Theme::Vortex && is_king && !mv.to.is_vortex() && rings().any(|it| it.1 >= 3)
        }
        Theme::Barring => {
            rings().any(|(rival, ring)| {
                ring >= 4 && before.barring(rival).is_empty() && after.barring(rival) == [mv.to]
            }) && !mv.to.is_vortex()
        }
        Theme::Luring => goal == Theme::Vortex && walk.lured_guard(ply).is_some(),
        Theme::Castle => {
            let is_at_the_door =
                goal == Theme::Mate && ply + 1 == walk.moves.len() && rings().all(|it| it.1 == 2);
            let variant = before.variant();
            variant.is_round()
                && (is_at_the_door || variant.is_castle(mv.from) != variant.is_castle(mv.to))
        }
        Theme::Fork => fork().is_some(),
        Theme::RingFork => fork().is_some_and(|fork| fork.way == Way::RoundTheRing),
        Theme::PortalCheck => Way::of_check(after, solver) == Some(Way::ThroughPortals),
        Theme::PortalMove => walk.man(ply).is_none(),
        Theme::ThroughPortals => Way::of(before, mv) == Way::ThroughPortals,
        Theme::Hanging => {
            goal == Theme::Material && walk.moves.len() == 1 && Man::taken_by(before, mv).is_some()
        }
        Theme::Sacrifice => walk.moves.get(ply + 1).is_some_and(|&reply| {
            reply.to == mv.to && !mv.to.is_vortex() && swing(after, reply) - swing(before, mv) > 1
        }),
        Theme::Promotion => mv.promotion.is_some(),
        Theme::Vortex | Theme::Mate | Theme::Material | Theme::Defence => false,
    }
}

#[test]
fn the_table_is_in_the_order_of_the_themes_and_has_their_ids() {
    for (place, theme) in Theme::all().enumerate() {
        assert_eq!((theme as usize, serde_json::json!(theme)), (place, theme.id().into()));
    }
}
