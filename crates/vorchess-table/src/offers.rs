use vorchess_core::Player;

use crate::{DeclinedOffer, OfferKind};
use vorchess_protocol::Color;

/// An offer that waits for answers.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(crate) kind: OfferKind,
    /// The seats of whoever made it.
    pub(crate) by: Vec<Player>,
    /// Those seats, and the ones that have accepted since.
    pub(crate) agreed: Vec<Player>,
    pub(crate) seq: u32,
}

impl Offer {
    fn declined_by(&self, player: Player) -> Option<DeclinedOffer> {
        let maker = if self.by.contains(&player) { player } else { *self.by.first()? };
        Some(DeclinedOffer { offer: self.kind, offered_by: Color(maker), by: Color(player) })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Offers {
    pub(crate) standing: Vec<Offer>,
    /// The last offer that came to nothing, until its maker moves or another is made.
    pub(crate) declined: Option<DeclinedOffer>,
    /// Every offer since the last move, so that nobody can pester the others or flood the log.
    made: Vec<(OfferKind, Player)>,
}

impl Offers {
    pub(crate) fn get(&self, kind: OfferKind) -> Option<&Offer> {
        self.standing.iter().find(|offer| offer.kind == kind)
    }

    pub(crate) fn may_make(&self, kind: OfferKind, player: Player) -> bool {
        let allowed = if kind == OfferKind::Rematch { 3 } else { 1 };
        self.made.iter().filter(|&&made| made == (kind, player)).count() < allowed
    }

    pub(crate) fn make(&mut self, kind: OfferKind, by: &[Color], seq: u32) {
        let by: Vec<Player> = by.iter().map(|color| color.0).collect();
        self.remove(kind);
        self.declined = None;
        self.made.extend(by.iter().map(|&player| (kind, player)));
        self.standing.push(Offer { kind, agreed: by.clone(), by, seq });
    }

    pub(crate) fn consent(&mut self, kind: OfferKind, by: &[Color]) {
        if let Some(offer) = self.standing.iter_mut().find(|offer| offer.kind == kind) {
            offer.agreed.extend(by.iter().map(|color| color.0));
        }
    }

    pub(crate) fn remove(&mut self, kind: OfferKind) {
        self.standing.retain(|offer| offer.kind != kind);
    }

    pub(crate) fn decline(&mut self, kind: OfferKind, by: Option<Player>) {
        self.declined = self.get(kind).zip(by).and_then(|(offer, by)| offer.declined_by(by));
        self.remove(kind);
    }

    /// A move declines whatever its player has not agreed to.
    pub(crate) fn moved(&mut self, mover: Player) {
        let unanswered = self.standing.iter().find(|offer| !offer.agreed.contains(&mover));
        let earlier = self.declined.filter(|declined| declined.offered_by.0 != mover);
        self.declined = unanswered.and_then(|offer| offer.declined_by(mover)).or(earlier);
        self.made.clear();
        self.standing
            .retain(|offer| offer.kind == OfferKind::Draw && offer.agreed.contains(&mover));
    }

    pub(crate) fn clear(&mut self) {
        *self = Offers::default();
    }
}
