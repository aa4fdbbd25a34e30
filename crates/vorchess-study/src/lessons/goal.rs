use serde::Deserialize;
use vorchess_core::{Move, Position};
use vorchess_protocol::{Color, RoleId, Space};

/// Something that a move must do. The rules say whether it does, so every way of doing it counts.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Goal {
    Take(Space),
    /// End on one of these.
    Reach(Vec<Space>),
    Move(RoleId),
    MovePortal,
    Promote,
    Check,
    /// Keep this player's king out of the Vortex.
    Bar(Color),
    /// Leave nothing that bars one's own king.
    Unbar,
    PutOut(Color),
    Win,
}

impl Goal {
    pub(super) fn is_met(&self, before: &Position, mv: Move, after: &Position) -> bool {
        let me = before.turn();
        match self {
            Goal::Take(space) => before.captured(mv).is_some_and(|(square, _)| square == space.0),
            Goal::Reach(spaces) => spaces.contains(&Space(mv.to)),
            Goal::Move(role) => before.piece_at(mv.from).is_some_and(|it| it.role == role.0),
            Goal::MovePortal => before.portal(me) == Some(mv.from),
            Goal::Promote => mv.promotion.is_some(),
            Goal::Check => after.is_check(),
            Goal::Bar(color) => !after.barring(color.0).is_empty(),
            Goal::Unbar => after.barring(me).is_empty(),
            Goal::PutOut(color) => !after.is_in(color.0),
            Goal::Win => after.outcome().is_some_and(|outcome| outcome.winner == Some(me)),
        }
    }

    pub(super) fn barred(&self) -> Option<Color> {
        if let Goal::Bar(color) = *self { Some(color) } else { None }
    }

    /// The spaces to point out to the learner.
    pub(super) fn spaces(&self) -> &[Space] {
        match self {
            Goal::Take(space) => std::slice::from_ref(space),
            Goal::Reach(spaces) => spaces,
            _ => &[],
        }
    }
}
