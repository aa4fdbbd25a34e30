//! Pictures to keep, and the art that the page draws from.

use crate::comments::read_shapes;
use crate::editor::read_setup;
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
    /// The state's `fen` may be any arrangement of men, as the editor's is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub free_form: bool,
    /// Arrows and circles, such as `Ge2e4` and `Rd4`, beside those that the `pgn` has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<String>,
    /// A text under the board, of up to 300 characters.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub caption: String,
}

impl PictureRequest {
    /// The picture, as SVG.
    pub fn answer(&self) -> Result<String, Error> {
        let state = &self.state;
        if self.free_form && state.pgn.is_none() {
            let setup = read_setup(state.variant, &state.house, state.fen.as_deref())?;
            return self.finish(Diagram::free_form(&setup), setup.variant);
        }
        let analysis = Analysis::open(state)?;
        let game = analysis.game();
        let mut diagram = Diagram::new(game.position()).shapes(analysis.shapes());
        if let Some(&Ply::Move(mv)) = game.plies().last() {
            diagram = diagram.last_move(mv);
        }
        self.finish(diagram, game.variant())
    }

    fn finish(&self, diagram: Diagram<'_>, variant: Variant) -> Result<String, Error> {
        if self.caption.chars().count() > Diagram::LONGEST_CAPTION {
            return Err(Error::LongCaption(Diagram::LONGEST_CAPTION));
        }
        let shapes = read_shapes(&self.shapes, variant)?;
        Ok(diagram.viewpoint(self.viewpoint.0).shapes(shapes).caption(&self.caption).svg())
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
