//! A position editor. Its whole state is a FEN, which need not be valid.

mod edit;
mod view;

use serde::{Deserialize, Serialize};
use vorchess_core::Setup;
use vorchess_notation::fen;
use vorchess_protocol::{HouseRuleId, ruleset};

use crate::Error;
pub use edit::{CastlingRight, Edit};
pub use view::{EditorView, FaultView};
use view::{reach, view};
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
    /// Also list where each piece can go.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_reach: bool,
}

impl EditorRequest {
    /// The position after the edit.
    pub fn answer(&self) -> Result<EditorView, Error> {
        let mut setup = read_setup(self.variant, &self.house, self.fen.as_deref())?;
        if let Some(edit) = &self.edit {
            edit.check(setup.variant)?;
            edit.apply(&mut setup);
        }
        let reach = if self.with_reach { reach(&setup) } else { Vec::new() };
        Ok(EditorView { reach, ..view(setup) })
    }
}

/// The men of a FEN, on whichever board it shows, or else the start.
pub(crate) fn read_setup(
    variant: Option<VariantId>,
    house: &[HouseRuleId],
    text: Option<&str>,
) -> Result<Setup, Error> {
    let asked = ruleset(variant, house)?;
    let variant = asked.variant();
    let mut setup = match text {
        None => Setup::start(variant),
        Some(text) => fen::parse_setup(variant, text)
            .or_else(|error| fen::parse_setup(fen::guess_variant(text).ok_or(error)?, text))?,
    };
    let house_rules = asked.house_rules().iter();
    setup.house_rules = house_rules.filter(|rule| rule.applies_to(setup.variant)).collect();
    Ok(setup)
}
