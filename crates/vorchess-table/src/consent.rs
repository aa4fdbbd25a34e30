//! Draws, takebacks and rematches: who may ask, and who must agree.

use vorchess_core::{Player, Ply};
use vorchess_protocol::colors;

use crate::event::Change;
use crate::offers::Offer;
use crate::{NotAllowed, OfferKind, Refusal, Status, Table};
use vorchess_protocol::Color;

impl Table {
    pub(crate) fn decide_offer(
        &self,
        seats: &[Player],
        kind: OfferKind,
        seq: Option<u32>,
    ) -> Result<Change, Refusal> {
        // A draw may be offered just as the opponent moves. A takeback then would undo another move.
        let oldest = match kind {
            OfferKind::Draw => self.players_seq,
            OfferKind::Takeback => self.board_seq,
            OfferKind::Rematch => 0,
        };
        self.require_current(seq, oldest)?;
        self.require_offerable(seats, kind)?;
        match self.offers.get(kind) {
            Some(offer) if !self.awaits(offer, seats) => Err(NotAllowed::AlreadyAgreed.into()),
            Some(_) if kind == OfferKind::Takeback => Err(NotAllowed::TakebackUnanswered.into()),
            // Two who want the same have agreed.
            Some(_) => self.decide_accept(seats, kind, None),
            None if seats.iter().any(|&seat| !self.offers.may_make(kind, seat)) => {
                Err(NotAllowed::AlreadyOffered.into())
            }
            None if self.unanswered(kind, seats, seats).is_empty() => self.agreement(kind, seats),
            None => Ok(Change::Offered { offer: kind, by: colors(seats) }),
        }
    }

    pub(crate) fn decide_accept(
        &self,
        seats: &[Player],
        kind: OfferKind,
        seq: Option<u32>,
    ) -> Result<Change, Refusal> {
        let offer = self.offers.get(kind).filter(|offer| self.awaits(offer, seats));
        let offer = offer.ok_or(Refusal::NoOffer(kind))?;
        self.require_current(seq, offer.seq)?;
        if self.waiting_for(offer).iter().all(|seat| seats.contains(seat)) {
            self.agreement(kind, &offer.by)
        } else {
            Ok(Change::Consented { offer: kind, by: colors(seats) })
        }
    }

    pub(crate) fn decide_decline(
        &self,
        seats: &[Player],
        kind: OfferKind,
        seq: Option<u32>,
    ) -> Result<Change, Refusal> {
        let has_a_say = |offer: &&Offer| {
            self.awaits(offer, seats) || offer.agreed.iter().any(|seat| seats.contains(seat))
        };
        let offer = self.offers.get(kind).filter(has_a_say).ok_or(Refusal::NoOffer(kind))?;
        self.require_current(seq, offer.seq)?;
        let concerned = [self.waiting_for(offer), offer.agreed.clone()].concat();
        let by = concerned.into_iter().find(|seat| seats.contains(seat));
        Ok(Change::Declined { offer: kind, by: by.map(Color) })
    }

    fn require_offerable(&self, seats: &[Player], kind: OfferKind) -> Result<(), Refusal> {
        match kind {
            OfferKind::Draw => self.require_playing().and(self.acting_seat(seats)).map(drop),
            _ if self.terms.strict => Err(NotAllowed::OfferInTournament.into()),
            OfferKind::Takeback if self.terms.rated => Err(NotAllowed::RatedTakeback.into()),
            OfferKind::Takeback => {
                self.require_playing().and(self.takeback_target(seats)).map(drop)
            }
            OfferKind::Rematch if self.rematch_agreed => Err(NotAllowed::RematchAgreed.into()),
            OfferKind::Rematch if self.free_seats().next().is_some() => Err(Refusal::NotStarted),
            OfferKind::Rematch if self.status() == Status::Playing => {
                Err(NotAllowed::EarlyRematch.into())
            }
            OfferKind::Rematch
                if self.terms.rated
                    && !self.seats_where(|it| it.account().is_none()).is_empty() =>
            {
                Err(NotAllowed::RatedWithoutAccount.into())
            }
            OfferKind::Rematch => Ok(()),
        }
    }

    /// How many plies are left once the last move made from `seats` is taken back.
    pub(crate) fn takeback_target(&self, seats: &[Player]) -> Result<usize, Refusal> {
        let departed = NotAllowed::TakebackPastDeparture.into();
        if self.game.leaving().is_some() {
            return Err(departed);
        }
        for (index, ply) in self.game.plies().iter().enumerate().rev() {
            let before = &self.game.positions()[index];
            let has_left = |player: &Player| self.departures[player.index()].is_some();
            if matches!(ply, Ply::Leave(..)) || before.players().iter().any(has_left) {
                return Err(departed);
            }
            if seats.contains(&before.turn()) {
                return Ok(index);
            }
        }
        Err(NotAllowed::NothingToTakeBack.into())
    }

    /// The seats that have still to agree. The computer always grants a takeback or a rematch.
    fn unanswered(&self, kind: OfferKind, by: &[Player], agreed: &[Player]) -> Vec<Player> {
        let mut seats = match kind {
            OfferKind::Draw => self.players().to_vec(),
            OfferKind::Takeback | OfferKind::Rematch => self.human_seats(),
        };
        seats.retain(|&seat| {
            let concerned = match kind {
                OfferKind::Draw => self.is_playing(seat),
                OfferKind::Takeback => {
                    self.takeback_target(by).is_ok_and(|ply| self.game.positions()[ply].is_in(seat))
                }
                OfferKind::Rematch => true,
            };
            concerned && !agreed.contains(&seat)
        });
        seats
    }

    pub(crate) fn waiting_for(&self, offer: &Offer) -> Vec<Player> {
        self.unanswered(offer.kind, &offer.by, &offer.agreed)
    }

    pub(crate) fn awaits(&self, offer: &Offer, seats: &[Player]) -> bool {
        self.waiting_for(offer).iter().any(|seat| seats.contains(seat))
    }

    fn agreement(&self, kind: OfferKind, by: &[Player]) -> Result<Change, Refusal> {
        Ok(match kind {
            OfferKind::Draw => Change::DrawAgreed,
            OfferKind::Takeback => Change::TookBack { to_ply: self.takeback_target(by)? as u32 },
            OfferKind::Rematch => Change::RematchAgreed,
        })
    }
}
