//! Pictures to keep, and the art that the page draws from.

use crate::rules::example_picture;
use crate::{Analysis, AnalysisState, Error, RulesView};
use serde::Deserialize;
use vorchess_core::{Player, Ply, Position, Variant};
use vorchess_diagram::{Diagram, Geometry};
use vorchess_protocol::{BoardView, Color};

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
    pub fn answer(&self) -> Result<String, Error> {
        let game = Analysis::open(&self.state)?.game();
        let diagram = Diagram::new(game.position()).viewpoint(self.viewpoint.0);
        Ok(match game.plies().last() {
            Some(&Ply::Move(mv)) => diagram.last_move(mv).svg(),
            _ => diagram.svg(),
        })
    }
}

/// The text of `sprite.svg`, `house-ID.svg`, `VARIANT-start.json`, `VARIANT-rules.json` or
/// `VARIANT-COLOR.json`.
pub fn art(name: &str) -> Option<String> {
    if name == "sprite.svg" {
        return Some(vorchess_diagram::sprite());
    }
    if let Some(id) = name.strip_prefix("house-").and_then(|name| name.strip_suffix(".svg")) {
        return example_picture(id.parse().ok()?);
    }
    let (variant, what) = name.strip_suffix(".json")?.rsplit_once('-')?;
    let variant: Variant = variant.parse().ok()?;
    if what == "start" {
        return serde_json::to_string(&BoardView::new(&Position::new(variant))).ok();
    }
    if what == "rules" {
        return serde_json::to_string(&RulesView::new(variant)).ok();
    }
    let viewpoint = Player::from_id(what).filter(|player| variant.players().contains(player))?;
    serde_json::to_string(&Geometry::new(variant, viewpoint)).ok()
}
