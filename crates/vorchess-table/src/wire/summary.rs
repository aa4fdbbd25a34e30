use serde::{Deserialize, Serialize};
use vorchess_core::Ply;
use vorchess_protocol::{HouseRuleId, house_ids};

use crate::{ClockSpec, SeatView, Status, Table};
use crate::{OfferKind, Timestamp};
use vorchess_protocol::VariantId;
use vorchess_protocol::{Color, OutcomeView, PieceView, PortalView, Space};

/// Enough of a table for a line or a small picture in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Summary {
    /// The game being played.
    pub variant: VariantId,
    /// The house rules in force.
    #[serde(default)]
    pub house: Vec<HouseRuleId>,
    /// Whether the result counts for ratings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// How far it has got.
    pub status: Status,
    /// Every seat, in the order of play.
    pub seats: Vec<SeatView>,
    /// The player to move.
    pub turn: Color,
    /// How many plies have been played.
    pub ply: u32,
    /// The time control.
    pub clock: Option<ClockSpec>,
    /// The result.
    pub outcome: Option<OutcomeView>,
    /// The result as a sentence.
    pub outcome_text: Option<String>,
    /// Whether an offer of a rematch stands.
    #[serde(default)]
    pub rematch_offered: bool,
    /// The id of the rematch, once it has begun.
    pub next_game: Option<String>,
    /// The pieces.
    pub pieces: Vec<PieceView>,
    /// The portals.
    pub portals: Vec<PortalView>,
    /// Both ends of the last ply, if that was a move.
    pub last_move: Vec<Space>,
}

impl Table {
    /// The table in brief, the same for every viewer.
    pub fn summary(&self, now: Timestamp) -> Summary {
        Summary {
            variant: VariantId(self.game.variant()),
            house: house_ids(self.game.start().house_rules()),
            rated: self.terms.rated,
            status: self.status(),
            seats: self.seat_views(now),
            turn: Color(self.turn()),
            ply: self.notes.len() as u32,
            clock: ClockSpec::new(self.terms.clock),
            outcome: self.outcome_view(),
            outcome_text: self.outcome.map(|outcome| outcome.to_string()),
            rematch_offered: self.offers.get(OfferKind::Rematch).is_some(),
            next_game: self.next_game.clone(),
            pieces: PieceView::all(self.game.position()),
            portals: PortalView::all(self.game.position()),
            last_move: match self.game.plies().last() {
                Some(Ply::Move(mv)) => vec![Space(mv.from), Space(mv.to)],
                _ => Vec::new(),
            },
        }
    }
}
