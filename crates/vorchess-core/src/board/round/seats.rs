use crate::Player;

/// Who is still in, in what order, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seats {
    /// Places beyond `count` hold White, so that equal seats compare equal.
    order: [Player; 3],
    count: u8,
    place: u8,
    turn: Player,
    move_number: u32,
}

impl Seats {
    pub(super) fn new(players: &[Player], turn: Player, move_number: u32) -> Seats {
        let mut order = [Player::White; 3];
        order[..players.len()].copy_from_slice(players);
        let place = players.iter().position(|&player| player == turn).unwrap_or(0) as u8;
        Seats { order, count: players.len() as u8, place, turn, move_number }
    }

    #[inline(always)]
    pub(super) fn players(&self) -> &[Player] {
        &self.order[..usize::from(self.count).min(3)]
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u8 {
        self.count
    }

    #[inline(always)]
    pub(super) fn turn(&self) -> Player {
        self.turn
    }

    pub(super) fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The same for seats from which play goes on alike.
    #[inline(always)]
    pub(super) fn key(&self) -> u8 {
        let next = if self.place + 1 == self.count { 0 } else { self.place + 1 };
        self.count << 4 | (self.turn as u8) << 2 | self.order[usize::from(next).min(2)] as u8
    }

    #[inline(always)]
    pub(super) fn pass(&mut self) {
        self.turn_to(self.place + 1);
    }

    /// Takes the player to move out, and passes the turn.
    pub(super) fn eliminate(&mut self) {
        self.order.copy_within(usize::from(self.place) + 1.., self.place.into());
        self.order[2] = Player::White;
        self.count -= 1;
        self.turn_to(self.place);
    }

    #[inline(always)]
    fn turn_to(&mut self, place: u8) {
        let new_round = place == self.count;
        self.place = if new_round { 0 } else { place };
        self.turn = self.order[usize::from(self.place).min(2)];
        self.move_number = self.move_number.saturating_add(new_round.into());
    }
}
