//! What the others would do if it were their move.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use vorchess_core::{Move, Player, Position, Role};
use vorchess_notation::{long, san};
use vorchess_protocol::{Color, PieceView, Space};

use super::forces_win;
use super::tactics::{Man, Way, exchange, is_won_by, rivals, swing, wins_at_once};
use crate::{Analysis, AnalysisState, Error};

/// The positions to look at for one player's wins in two.
const BUDGET: u32 = 60_000;
/// Where many moves would win in two, a few make the point.
const MOST_WINS_IN_TWO: usize = 3;

/// What a threat would achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The king enters the Vortex.
    Vortex,
    /// This player is checkmated, or among three otherwise put out.
    Mate(Player),
    /// Nothing stops a win on the move after.
    WinInTwo,
    /// This man is taken, and the exchange wins so many pawns.
    Capture(Man, i32),
    /// A pawn becomes a queen that is not lost.
    Promotion,
}

/// A move that would win material or the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    /// Who would make it.
    pub player: Player,
    /// The move.
    pub mv: Move,
    /// Its short form.
    pub san: String,
    /// What moves, unless it is a portal.
    pub man: Option<Man>,
    /// How it gets there.
    pub way: Way,
    /// What it would achieve.
    pub aim: Aim,
}

impl Threat {
    fn new(theirs: &Position, mv: Move, aim: Aim) -> Threat {
        let (man, way) = (Man::on(theirs, mv.from), Way::of(theirs, mv));
        Threat { player: theirs.turn(), mv, san: san::write(theirs, mv), man, way, aim }
    }

    fn gravity(&self) -> i32 {
        match self.aim {
            Aim::Vortex | Aim::Mate(_) => 100,
            Aim::WinInTwo => 50,
            Aim::Promotion => 8,
            Aim::Capture(_, gain) => gain,
        }
    }

    pub(super) fn victim(&self) -> Option<Man> {
        if let Aim::Capture(victim, _) = self.aim { Some(victim) } else { None }
    }

    pub(super) fn ends_the_game_of(&self, player: Player) -> bool {
        self.aim == Aim::Vortex || self.aim == Aim::Mate(player)
    }
}

/// What `player` could do in one move, the gravest first. No rival is to be in check.
pub(super) fn threats_by(position: &Position, player: Player) -> Vec<Threat> {
    let Some(theirs) = position.with_turn_of(player) else { return Vec::new() };
    let moves = position.reach_of(player);
    let mut threats: Vec<_> = (theirs.successors(&moves))
        .filter_map(|(mv, next)| Some(Threat::new(&theirs, mv, aim(&theirs, mv, &next)?)))
        .collect();
    threats.sort_by_key(|threat| (Reverse(threat.gravity()), threat.mv));
    threats
}

fn aim(theirs: &Position, mv: Move, next: &Position) -> Option<Aim> {
    let player = theirs.turn();
    if is_won_by(next, player) {
        let entered = mv.to.is_vortex() && theirs.king(player) == Some(mv.from);
        return if entered {
            Some(Aim::Vortex)
        } else {
            rivals(theirs, player).next().map(Aim::Mate)
        };
    }
    if let Some(out) = rivals(theirs, player).find(|&rival| !next.is_in(rival)) {
        return Some(Aim::Mate(out));
    }
    if swing(theirs, mv) <= 0 || mv.promotion.is_some_and(|role| role != Role::Queen) {
        return None;
    }
    let gain = exchange(theirs, mv);
    (gain > 0 && wins_at_once(next).is_empty())
        .then(|| Man::taken_by(theirs, mv).map_or(Aim::Promotion, |it| Aim::Capture(it, gain)))
}

/// What the rivals of `player` could do in one move, the gravest first.
pub(super) fn threats_to(position: &Position, player: Player) -> Vec<Threat> {
    let all = |position: &Position| -> Vec<Threat> {
        rivals(position, player).flat_map(|rival| threats_by(position, rival)).collect()
    };
    let mut threats = all(position);
    if position.turn() == player && position.is_check() {
        // Nobody passes in check, where no man could retake. What outlasts some answer is real.
        let legal = position.legal_moves();
        let lasting: Vec<_> =
            position.successors(&legal).flat_map(|(_, next)| all(&next)).collect();
        let later = |threat: &Threat| lasting.iter().find(|it| it.mv == threat.mv).cloned();
        threats.retain(|threat| later(threat).is_some_and(|it| it.victim() == threat.victim()));
        threats = threats.iter().filter_map(later).collect();
    }
    threats.sort_by_key(|threat| Reverse(threat.gravity()));
    threats
}

fn wins_in_two(position: &Position, player: Player) -> Vec<Threat> {
    let Some(theirs) = position.with_turn_of(player) else { return Vec::new() };
    let (mut legal, mut budget) = (theirs.legal_moves(), BUDGET);
    legal.sort_unstable();
    let wins =
        theirs.successors(&legal).filter(|(_, next)| forces_win(next, player, 1, &mut budget));
    wins.take(MOST_WINS_IN_TWO).map(|(mv, _)| Threat::new(&theirs, mv, Aim::WinInTwo)).collect()
}

/// A request for the threats at the cursor.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ThreatsRequest {
    /// The board.
    pub state: AnalysisState,
    /// Who is threatened; the player to move by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
}

/// What one player has to fear.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ThreatsView {
    /// The opponents' moves that would win material or the game, the gravest first.
    pub threats: Vec<ThreatView>,
    /// The player's men that those would take.
    pub hanging: Vec<PieceView>,
}

/// A move that would win material or the game if it were its player's turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ThreatView {
    /// Whose it is.
    pub color: Color,
    /// Such as `j5g2`.
    pub long: String,
    /// Where it starts.
    pub from: Space,
    /// Where it ends.
    pub to: Space,
    /// Every space on the way, as in a move.
    pub route: Vec<Space>,
    /// The index in `route` of the portal entered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transit: Option<u32>,
    /// It would end the game for the player threatened, at once or a move later.
    pub wins_game: bool,
    /// The threat as a sentence.
    pub text: String,
}

impl ThreatsRequest {
    /// Looks, without the engine.
    pub fn answer(&self) -> Result<ThreatsView, Error> {
        let game = Analysis::open(&self.state)?.game();
        let position = game.position();
        Ok(threats(position, self.color.map_or(position.turn(), |color| color.0)))
    }
}

/// What `player` has to fear in `position`.
pub fn threats(position: &Position, player: Player) -> ThreatsView {
    if position.outcome().is_some() || !position.is_in(player) {
        return ThreatsView::default();
    }
    let mut threats = threats_to(position, player);
    if !position.is_check() && !threats.iter().any(|it| it.ends_the_game_of(player)) {
        let slower: Vec<_> =
            rivals(position, player).flat_map(|it| wins_in_two(position, it)).collect();
        threats.retain(|threat| slower.iter().all(|it| it.mv != threat.mv));
        threats.splice(..0, slower);
    }
    let hangs = |piece: &PieceView| {
        let takes_it = |it: &Threat| Man::taken_by(position, it.mv).map(|man| man.square);
        piece.color.0 == player && threats.iter().any(|it| takes_it(it) == Some(piece.space.0))
    };
    let view = |threat: &Threat| {
        let route = position.route_in_reach(threat.mv);
        ThreatView {
            color: Color(threat.player),
            long: long::write(threat.mv),
            from: Space(threat.mv.from),
            to: Space(threat.mv.to),
            route: route.squares.into_iter().map(Space).collect(),
            transit: route.transit.map(|index| index as u32),
            wins_game: threat.ends_the_game_of(player) || threat.aim == Aim::WinInTwo,
            text: threat.to_string(),
        }
    };
    ThreatsView {
        hanging: PieceView::all(position).into_iter().filter(hangs).collect(),
        threats: threats.iter().map(view).collect(),
    }
}
