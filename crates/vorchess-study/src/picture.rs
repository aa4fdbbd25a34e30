//! Pictures to keep, and the art that the page draws from.

use serde::Deserialize;
use vorchess_core::{Player, Ply, Position, Variant};
use vorchess_diagram::{Diagram, Geometry};
use vorchess_table::{Analysis, AnalysisState, BoardView, Color, Refusal};

/// A request for a picture of the position at the cursor.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PictureRequest {
    /// The board.
    pub state: AnalysisState,
    /// Whose army is at the bottom.
    pub viewpoint: Color,
}

impl PictureRequest {
    /// The picture, as SVG.
    pub fn answer(&self) -> Result<String, Refusal> {
        let game = Analysis::open(&self.state)?.game();
        let diagram = Diagram::new(game.position()).viewpoint(self.viewpoint.0);
        Ok(match game.plies().last() {
            Some(&Ply::Move(mv)) => diagram.last_move(mv).svg(),
            _ => diagram.svg(),
        })
    }
}

/// The text of `sprite.svg`, `VARIANT-start.json` or `VARIANT-COLOR.json`.
pub fn art(name: &str) -> Option<String> {
    if name == "sprite.svg" {
        return Some(vorchess_diagram::sprite());
    }
    let (variant, what) = name.strip_suffix(".json")?.rsplit_once('-')?;
    let variant: Variant = variant.parse().ok()?;
    if what == "start" {
        return serde_json::to_string(&BoardView::new(&Position::new(variant))).ok();
    }
    let viewpoint = Player::from_id(what).filter(|player| variant.players().contains(player))?;
    serde_json::to_string(&Geometry::new(variant, viewpoint)).ok()
}
