use serde::{Deserialize, Serialize};
use vorchess_core::{Player, Ply};
use vorchess_notation::{fen, long, san};
use vorchess_protocol::{HouseRuleId, OutcomeView, colors, house_ids};

use super::premoves::premoves;
use crate::Timestamp;
use crate::offers::Offer;
use crate::{ClockSpec, OfferKind, Status, Table};
use vorchess_protocol::{BoardView, Color, MoveView, ReasonId, Score};
use vorchess_protocol::{Targets, VariantId};

/// Who looks at a table, and what they have seen of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Viewer {
    /// The seats they hold; none for a spectator.
    pub seats: Vec<Player>,
    /// The `seq` of the last view they had, whose plies are not sent again; 0 for all plies.
    pub since: u32,
    /// Leave out the board and the premoves, which a program has no use for.
    pub brief: bool,
}

impl Viewer {
    /// The holder of `seats`, who wants everything.
    pub fn new(seats: &[Player]) -> Viewer {
        Viewer { seats: seats.to_vec(), ..Viewer::default() }
    }
}

/// A table as one viewer sees it at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    /// How many events the game has had. Actions name it.
    pub seq: u32,
    /// The game being played.
    pub variant: VariantId,
    /// The house rules in force.
    #[serde(default)]
    pub house: Vec<HouseRuleId>,
    /// Whether the result counts for ratings. Such a game is played without hints.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// How far it has got.
    pub status: Status,
    /// The current position.
    pub fen: String,
    /// The first position.
    pub start_fen: String,
    /// The player to move.
    pub turn: Color,
    /// Whether that player is in check.
    pub check: bool,
    /// The result.
    pub outcome: Option<OutcomeView>,
    /// The result as a sentence, such as `White wins by checkmate`.
    pub outcome_text: Option<String>,
    /// The viewer's seats.
    pub you: Vec<Color>,
    /// Every seat, in the order of play: with three players, as drawn from the bag.
    pub seats: Vec<SeatView>,
    /// The time control.
    pub clock: Option<ClockSpec>,
    /// Whose clock is running.
    pub running: Option<Color>,
    /// The player to move forfeits unless their first move comes within this time.
    pub first_move_ms: Option<u32>,
    /// The game is called off unless the player to move makes their first move within this time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call_off_ms: Option<u32>,
    /// The offers that stand.
    pub offers: Vec<OfferView>,
    /// The last offer that came to nothing, until its maker moves or another is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declined: Option<DeclinedOffer>,
    /// What the viewer may do.
    pub can: Abilities,
    /// The legal moves in long form; none unless the game is on.
    pub legal_moves: Vec<String>,
    /// How many plies have been played.
    pub ply: u32,
    /// Keep this many plies of the move list, then add `plies`.
    pub plies_from: u32,
    /// The plies that the viewer has not had.
    pub plies: Vec<PlyView>,
    /// Which game of a series of rematches this is, from 1.
    pub game_number: u32,
    /// The id of the rematch, once it has begun.
    pub next_game: Option<String>,
    /// The board; null in a brief view.
    pub board: Option<BoardView>,
    /// While the viewer waits, each move that may be legal when their turn comes.
    pub premoves: Vec<Targets>,
}

/// A seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeatView {
    /// Its colour.
    pub color: Color,
    /// Who has it; null while it is free.
    pub name: Option<String>,
    /// The level, if the computer has it.
    pub level: Option<u8>,
    /// The name of the player's account; a guest has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<String>,
    /// A program other than the host's computer plays.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
    /// What its clock showed when the view was made.
    pub time_ms: Option<u32>,
    /// The player is out and their pieces are dead.
    pub out: bool,
    /// What put the player out: checkmate, stalemate, or the reason why they `left`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_by: Option<ReasonId>,
    /// Why the player left, if by resignation, time or forfeit. At a table of three they are not
    /// `out` until their turn comes.
    pub left: Option<ReasonId>,
    /// The player's points over the series of rematches, this game included.
    pub score: Score,
}

/// An offer that waits for answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OfferView {
    /// What is proposed.
    pub offer: OfferKind,
    /// Who proposed it.
    pub by: Color,
    /// Who has yet to accept.
    pub waiting_for: Vec<Color>,
    /// Whether the viewer is among them.
    pub yours_to_answer: bool,
    /// How many plies a takeback would undo.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
}

/// An offer that was turned down, in words or by a move, or withdrawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DeclinedOffer {
    /// What was proposed.
    pub offer: OfferKind,
    /// Who proposed it.
    pub offered_by: Color,
    /// Who turned it down; the same player if it was withdrawn.
    pub by: Color,
}

/// What the viewer may do now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Copy, Default)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Abilities {
    /// Make a move.
    #[serde(rename = "move")]
    pub play: bool,
    /// Offer a draw.
    pub draw: bool,
    /// Ask for a takeback.
    pub takeback: bool,
    /// Offer a rematch.
    pub rematch: bool,
    /// Resign.
    pub resign: bool,
    /// Abort.
    pub abort: bool,
}

/// An entry of the move list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlyView {
    /// Whose turn it was.
    pub color: Color,
    /// The move number.
    pub number: u32,
    /// As in PGN: `Nc3`, or `Red:resigns` for a player who left in place of a move.
    pub san: String,
    /// The move; null for a player who left.
    #[serde(rename = "move")]
    pub played: Option<MoveView>,
    /// The position after it.
    pub fen: String,
    /// The player's clock after it.
    pub time_ms: Option<u32>,
}

impl Table {
    /// The table as `viewer` sees it. Its cost does not depend on the plies they have had.
    pub fn view(&self, viewer: &Viewer, now: Timestamp) -> View {
        let (position, seats) = (self.game.position(), &viewer.seats[..]);
        let playing = self.status() == Status::Playing;
        // A viewer who claims to be ahead has seen some other game.
        let since = if viewer.since > self.seq { 0 } else { viewer.since };
        let plies_from = self.notes.partition_point(|note| note.seq <= since);
        let waiting = match *seats {
            [seat] if playing && !viewer.brief && seat != self.turn() => Some(seat),
            _ => None,
        };
        let legal_moves = if playing { position.legal_moves() } else { Vec::new() };
        View {
            seq: self.seq,
            variant: VariantId(position.variant()),
            house: house_ids(position.house_rules()),
            rated: self.terms.rated,
            status: self.status(),
            fen: fen::write(position),
            start_fen: fen::write(self.game.start()),
            turn: Color(self.turn()),
            check: position.is_check(),
            outcome: self.outcome_view(),
            outcome_text: self.outcome.map(|outcome| outcome.to_string()),
            you: colors(seats),
            seats: self.seat_views(now),
            clock: ClockSpec::new(self.terms.clock),
            running: self.running_clock().map(Color),
            first_move_ms: self.first_move_allowance().map(|ms| self.watch.left_ms(ms, now)),
            call_off_ms: self.call_off_allowance().map(|ms| self.watch.left_ms(ms, now)),
            offers: self.offers.standing.iter().map(|o| self.offer_view(o, seats)).collect(),
            declined: self.offers.declined,
            can: self.abilities(seats),
            legal_moves: legal_moves.into_iter().map(long::write).collect(),
            ply: self.notes.len() as u32,
            plies_from: plies_from as u32,
            plies: (plies_from..self.notes.len()).map(|index| self.ply_view(index)).collect(),
            game_number: self.terms.games_before + 1,
            next_game: self.next_game.clone(),
            board: (!viewer.brief).then(|| self.board()),
            premoves: (waiting.filter(|&seat| self.is_playing(seat)))
                .map_or(Vec::new(), |seat| premoves(position, seat)),
        }
    }

    fn board(&self) -> BoardView {
        let mut board = self.board_at(self.notes.len() as u32).expect("the last ply is a ply");
        if self.status() != Status::Playing {
            board.moves.clear();
        }
        board
    }

    /// The result with its points, once there is one.
    pub fn outcome_view(&self) -> Option<OutcomeView> {
        Some(OutcomeView::new(self.outcome?, self.game.variant(), self.terms.scoring))
    }

    /// Every seat, in the order of play.
    pub fn seat_views(&self, now: Timestamp) -> Vec<SeatView> {
        let seat = |&player: &Player| SeatView {
            color: Color(player),
            name: self.occupant(player).map(|occupant| occupant.name().to_owned()),
            level: self.occupant(player).and_then(|occupant| occupant.level()),
            account: self.occupant(player).and_then(|it| Some(it.account()?.name.clone())),
            bot: self.occupant(player).is_some_and(|occupant| occupant.is_bot()),
            time_ms: self.time_left_ms(player, now),
            out: !self.game.position().is_in(player),
            out_by: self.out_by(player).map(ReasonId),
            left: self.departures[player.index()].map(|departure| ReasonId(departure.into())),
            score: Score(self.score(player)),
        };
        self.players().iter().map(seat).collect()
    }

    fn offer_view(&self, offer: &Offer, seats: &[Player]) -> OfferView {
        let target =
            self.takeback_target(&offer.by).ok().filter(|_| offer.kind == OfferKind::Takeback);
        OfferView {
            offer: offer.kind,
            by: Color(offer.by.first().copied().unwrap_or(self.turn())),
            waiting_for: colors(&self.waiting_for(offer)),
            yours_to_answer: self.awaits(offer, seats),
            plies: target.map(|ply| (self.notes.len() - ply) as u32),
        }
    }

    fn abilities(&self, seats: &[Player]) -> Abilities {
        if seats.is_empty() {
            return Abilities::default();
        }
        let may_offer = |kind| self.decide_offer(seats, kind, None).is_ok();
        Abilities {
            play: self.require_turn(seats).is_ok(),
            draw: may_offer(OfferKind::Draw),
            takeback: may_offer(OfferKind::Takeback),
            rematch: may_offer(OfferKind::Rematch),
            resign: self.decide_resign(seats, None).is_ok(),
            abort: self.decide_abort(seats).is_ok(),
        }
    }

    fn ply_view(&self, index: usize) -> PlyView {
        let (ply, before) = (self.game.plies()[index], &self.game.positions()[index]);
        let played = match ply {
            Ply::Move(mv) => MoveView::new(before, mv).ok(),
            Ply::Leave(..) => None,
        };
        let time_ms = self.notes[index].banks[before.turn().index()];
        PlyView {
            color: Color(before.turn()),
            number: before.move_number(),
            san: san::write_ply(before, ply),
            played,
            fen: fen::write(&self.game.positions()[index + 1]),
            time_ms: self.terms.clock.initial_ms().map(|_| time_ms),
        }
    }
}
