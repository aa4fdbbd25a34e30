//! Odds: a start from which the stronger player has given up some men.

use serde::{Deserialize, Serialize};
use vorchess_core::{Piece, Player, Position, Role, Ruleset};
use vorchess_notation::fen;
use vorchess_protocol::{Color, HouseRuleId, RoleId, VariantId, ruleset};

use crate::Error;

/// The files of an army, counted from its queen's rook, in the order in which its men go: by custom
/// the pawn before the king's bishop first, and of two pieces the one on the queen's side.
const PAWN_FILES: [usize; 8] = [5, 2, 1, 6, 0, 7, 3, 4];

/// A request for the first position of a game at odds.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OddsRequest {
    /// The game.
    pub variant: VariantId,
    /// The house rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house: Vec<HouseRuleId>,
    /// Who gives the odds.
    pub color: Color,
    /// The men to take away, such as a rook and a pawn.
    pub men: Vec<RoleId>,
    /// Draws the order of play among three.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
}

/// The first position of a game at odds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OddsView {
    /// To start a game from.
    pub fen: String,
}

impl OddsRequest {
    /// Takes the men away.
    pub fn answer(&self) -> Result<OddsView, Error> {
        let men: Vec<Role> = self.men.iter().map(|id| id.0).collect();
        let ruleset = ruleset(Some(self.variant), &self.house)?;
        let position = odds_position(ruleset, self.color.0, &men, self.seed.unwrap_or(0))?;
        Ok(OddsView { fen: fen::write(&position) })
    }
}

/// The start without these `men` of `giver`. Among three, `seed` draws the order of play.
pub fn odds_position(
    ruleset: Ruleset,
    giver: Player,
    men: &[Role],
    seed: u32,
) -> Result<Position, Error> {
    let start = Position::start(ruleset);
    let mut setup = start.to_setup();
    if !start.is_in(giver) {
        return Err(Error::NoSuchPlayer(giver, ruleset.variant()));
    }
    if setup.order.len() == 3 {
        setup.order = Player::ORDERS[seed as usize % Player::ORDERS.len()].to_vec();
        setup.turn = setup.order[0];
    }
    let all = |role| -> Vec<_> {
        start.pieces().filter(|it| it.1 == Piece::new(giver, role)).map(|it| it.0).collect()
    };
    for &role in men {
        let mut squares = all(role);
        if all(Role::King) < all(Role::Queen) {
            squares.reverse();
        }
        match role {
            Role::King => return Err(Error::KingAsOdds),
            Role::Pawn => squares = PAWN_FILES.iter().map(|&file| squares[file]).collect(),
            _ => {}
        }
        let removed = squares.iter().find_map(|square| setup.pieces.remove(square));
        removed.ok_or(Error::TooManyOdds(role, squares.len()))?;
    }
    Position::from_setup(&setup).map_err(|invalid| Error::Edit(invalid.faults()[0]))
}
