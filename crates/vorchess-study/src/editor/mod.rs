//! A position editor. Its whole state is a FEN, which need not be valid.

mod edit;
mod view;

use serde::{Deserialize, Serialize};
use vorchess_core::Setup;
use vorchess_notation::fen;
use vorchess_protocol::{HouseRuleId, ruleset};

use crate::Error;
pub use edit::{CastlingRight, Edit};
use view::view;
pub use view::{EditorView, FaultView};
use vorchess_protocol::VariantId;

/// A position to describe, or to change and then describe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EditorRequest {
    /// The game, unless the FEN shows another board; `vorchess` by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<VariantId>,
    /// The house rules. Those that the FEN's other board does not have are dropped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house: Vec<HouseRuleId>,
    /// The position, valid or not; the start by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
}

impl EditorRequest {
    /// The position after the edit.
    pub fn answer(&self) -> Result<EditorView, Error> {
        let asked = ruleset(self.variant, &self.house)?;
        let variant = asked.variant();
        let mut setup = match &self.fen {
            None => Setup::start(variant),
            Some(text) => fen::parse_setup(variant, text)
                .or_else(|error| fen::parse_setup(fen::guess_variant(text).ok_or(error)?, text))?,
        };
        let house_rules = asked.house_rules().iter();
        setup.house_rules = house_rules.filter(|rule| rule.applies_to(setup.variant)).collect();
        if let Some(edit) = &self.edit {
            edit.check(setup.variant)?;
            edit.apply(&mut setup);
        }
        Ok(view(setup))
    }
}
