//! The library for web developers.
//!
//! Arguments come in as `JsValue`s, because the glue would read a wrong type as garbage.

use std::time::Duration;

use serde::Serialize;
use vorchess_core::{HouseRule, HouseRules, Move, Player, Ply, Position, Ruleset, Variant};
use vorchess_diagram::Diagram;
use vorchess_engine::{Level, TimeBudget};
use vorchess_notation::pgn::{Reader, Record};
use vorchess_notation::{fen, parse_move};
use vorchess_protocol::{BoardView, Color, MoveView, OutcomeView, PieceView, PortalView};
use vorchess_protocol::{HouseRuleId, house_ids};
use wasm_bindgen::prelude::*;

use crate::host::{luck, with_engine};

const LONGEST_THOUGHT_MS: u32 = 3_600_000;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("library.d.ts");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;

    #[wasm_bindgen(js_namespace = JSON, catch)]
    fn stringify(value: &JsValue) -> Result<JsValue, JsValue>;
}

/// A game of any variant, with its history. Bad input throws an `Error` and changes nothing.
#[wasm_bindgen]
pub struct Game {
    game: vorchess_core::Game,
    /// Keeps the tags, comments and variations of a game that was read.
    record: Record,
}

#[wasm_bindgen]
impl Game {
    /// A game from the start, or from a FEN. The variant is `vorchess` by default, with no house
    /// rules.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Variant")] variant: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] fen: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "readonly HouseRule[]")] house: JsValue,
    ) -> Result<Game, JsError> {
        let ruleset =
            Ruleset::new(variant_of(&variant)?.unwrap_or_default(), house_rules_of(&house)?)?;
        let start = match optional_text(&fen, "a FEN")? {
            Some(text) => fen::parse_under(ruleset, &text)?,
            None => Position::start(ruleset),
        };
        let record = Record::new(start);
        Ok(Game { game: record.to_game(), record })
    }

    /// The first game of a PGN text, at the end of its main line. One without a `Variant` tag is
    /// read as `variant`, or else as chess.
    #[wasm_bindgen(js_name = fromPgn)]
    pub fn from_pgn(
        #[wasm_bindgen(unchecked_param_type = "string")] pgn: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Variant")] variant: JsValue,
    ) -> Result<Game, JsError> {
        let (pgn, untagged) = (text(&pgn, "a PGN")?, variant_of(&variant)?);
        let mut games = Reader::new(pgn.trim_start_matches('\u{feff}').as_bytes())
            .with_variant(untagged.unwrap_or(Variant::Chess));
        let record = games.next().ok_or_else(|| JsError::new("there is no game here"))??;
        Ok(Game { game: record.to_game(), record })
    }

    /// The game being played.
    #[wasm_bindgen(getter, unchecked_return_type = "Variant")]
    pub fn variant(&self) -> String {
        self.game.variant().id().to_owned()
    }

    /// The house rules in force.
    #[wasm_bindgen(getter, unchecked_return_type = "HouseRule[]")]
    pub fn house(&self) -> Result<JsValue, JsError> {
        object(&house_ids(self.game.position().house_rules()))
    }

    /// The house rules that a variant offers. It is `vorchess` by default.
    #[wasm_bindgen(js_name = houseRules, unchecked_return_type = "HouseRuleInfo[]")]
    pub fn house_rules(
        #[wasm_bindgen(unchecked_optional_param_type = "Variant")] variant: JsValue,
    ) -> Result<JsValue, JsError> {
        let offered = HouseRules::offered_by(variant_of(&variant)?.unwrap_or_default());
        let describe = |rule: HouseRule| HouseRuleInfo {
            id: HouseRuleId(rule),
            name: rule.name(),
            summary: rule.summary(),
        };
        object(&offered.iter().map(describe).collect::<Vec<_>>())
    }

    /// What stands on the board, and whose move it is.
    #[wasm_bindgen(unchecked_return_type = "Position")]
    pub fn position(&self) -> Result<JsValue, JsError> {
        let position = self.game.position();
        let BoardView { turn, players, pieces, portals, .. } = BoardView::new(position);
        object(&Standing { turn, players, check: position.is_check(), pieces, portals })
    }

    /// How the game ended, or `null` while it goes on.
    #[wasm_bindgen(unchecked_return_type = "Outcome | null")]
    pub fn outcome(&self) -> Result<JsValue, JsError> {
        let variant = self.game.variant();
        object(&self.game.outcome().map(|end| OutcomeView::new(end, variant, variant.scoring())))
    }

    /// The legal moves; none once the game is over.
    #[wasm_bindgen(js_name = legalMoves, unchecked_return_type = "Move[]")]
    pub fn legal_moves(&self) -> Result<JsValue, JsError> {
        let position = self.game.position();
        let moves = position.legal_moves().into_iter().filter(|_| self.game.outcome().is_none());
        object(&moves.map(|mv| MoveView::new(position, mv)).collect::<Result<Vec<_>, _>>()?)
    }

    /// Makes a move given in any notation, and describes it. The error names the rule it breaks.
    #[wasm_bindgen(unchecked_return_type = "Move")]
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] notation: JsValue,
    ) -> Result<JsValue, JsError> {
        let mv = parse_move(self.game.position(), &text(&notation, "a move")?)?;
        let described = self.describe(mv)?;
        self.game.play(mv)?;
        self.record.follow(&self.game);
        Ok(described)
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let had_one = self.game.undo().is_some();
        self.record.follow(&self.game);
        had_one
    }

    /// The position as a FEN.
    pub fn fen(&self) -> String {
        fen::write(self.game.position())
    }

    /// The game as PGN.
    pub fn pgn(&self) -> String {
        self.record.to_string()
    }

    /// A square picture of the position, with the army of `viewpoint` at the bottom.
    pub fn svg(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Color")] viewpoint: JsValue,
    ) -> Result<String, JsError> {
        let id = optional_text(&viewpoint, "a viewpoint")?.unwrap_or_else(|| "white".to_owned());
        let player = Player::from_id(&id).filter(|it| self.game.variant().players().contains(it));
        let player =
            player.ok_or_else(|| JsError::new(&format!("this game has no {id:?} army")))?;
        let diagram = Diagram::new(self.game.position()).viewpoint(player);
        Ok(match self.game.plies().last() {
            Some(&Ply::Move(mv)) => diagram.last_move(mv).svg(),
            _ => diagram.svg(),
        })
    }

    /// The engine's move, or `null` once the game is over. Levels are 1 to 8, and 8 by default,
    /// which thinks for `milliseconds` (1000 by default) and blocks the thread meanwhile.
    #[wasm_bindgen(js_name = bestMove, unchecked_return_type = "Move | null")]
    pub fn best_move(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] level: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] milliseconds: JsValue,
    ) -> Result<JsValue, JsError> {
        let level = count(&level, "a level", Level::STRONGEST.number().into())?;
        let level = level.and_then(|number| Level::new(number as u8)).unwrap_or(Level::STRONGEST);
        let time = count(&milliseconds, "a time in milliseconds", LONGEST_THOUGHT_MS)?
            .map(|ms| TimeBudget::PerMove(Duration::from_millis(ms.into())));
        if self.game.outcome().is_some() {
            return Ok(JsValue::NULL);
        }
        with_engine(|engine, host| engine.choose(&self.game, level, luck().into(), time, host))
            .map_or(Ok(JsValue::NULL), |mv| self.describe(mv))
    }

    fn describe(&self, mv: Move) -> Result<JsValue, JsError> {
        object(&MoveView::new(self.game.position(), mv)?)
    }
}

/// `Position` in the declarations.
#[derive(Serialize)]
struct Standing {
    turn: Color,
    players: Vec<Color>,
    check: bool,
    pieces: Vec<PieceView>,
    portals: Vec<PortalView>,
}

#[derive(Serialize)]
struct HouseRuleInfo {
    id: HouseRuleId,
    name: &'static str,
    summary: &'static str,
}

fn object(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(parse(&serde_json::to_string(value)?))
}

fn text(value: &JsValue, what: &str) -> Result<String, JsError> {
    value.as_string().ok_or_else(|| JsError::new(&format!("{what} must be a string")))
}

fn optional_text(value: &JsValue, what: &str) -> Result<Option<String>, JsError> {
    (!value.is_undefined()).then(|| text(value, what)).transpose()
}

fn variant_of(value: &JsValue) -> Result<Option<Variant>, JsError> {
    Ok(optional_text(value, "a variant")?.map(|id| id.parse()).transpose()?)
}

fn house_rules_of(value: &JsValue) -> Result<HouseRules, JsError> {
    if value.is_undefined() {
        return Ok(HouseRules::NONE);
    }
    let json = stringify(value).ok().and_then(|json| json.as_string()).unwrap_or_default();
    let ids: Vec<String> = serde_json::from_slice(json.as_bytes())
        .map_err(|_| JsError::new("house rules must be an array of strings"))?;
    Ok(ids.iter().map(|id| id.parse::<HouseRule>()).collect::<Result<_, _>>()?)
}

fn count(value: &JsValue, what: &str, most: u32) -> Result<Option<u32>, JsError> {
    match value.as_f64() {
        None if value.is_undefined() => Ok(None),
        Some(n) if n.fract() == 0.0 && (1.0..=f64::from(most)).contains(&n) => Ok(Some(n as u32)),
        _ => Err(JsError::new(&format!("{what} is a whole number from 1 to {most}"))),
    }
}
