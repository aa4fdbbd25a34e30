//! The terms of the round boards. None depends on the file, since the board can be turned.

use vorchess_core::board::{Bits, Board, Round};
use vorchess_core::{Player, Role};

use super::terms::round::*;

use super::{Account, Tally};
use crate::search_board::{SearchBoard, mix};

/// What one army does.
#[derive(Clone, Copy, Default)]
struct Influence {
    /// What its pawns, minor pieces and rooks attack.
    by_kind: [u128; 3],
    /// What any of its men attacks.
    attacks: u128,
    /// How many of its men could bar the Vortex in one move.
    ready_to_bar: u32,
}

#[inline(always)]
pub(crate) fn pawn_attacks<const FILES: u8>(pawns: u128) -> u128 {
    let [left, right] = Round::<FILES>::sideways(Round::<FILES>::inward(pawns));
    left | right
}

#[inline(always)]
pub(crate) fn survey<const FILES: u8>(round: &Round<FILES>, tally: &mut impl Tally) {
    tally.remembered(
        formation_key(round),
        #[inline(always)]
        |tally| {
            if FILES == 16 {
                pawns(round, Player::White, &mut Account(tally, Player::White));
                return pawns(round, Player::Black, &mut Account(tally, Player::Black));
            }
            for &player in round.players() {
                pawns(round, player, &mut Account(tally, player));
            }
        },
    );
    // Spelt out for two, so that the compiler sees that their field is a single word.
    if FILES == 16 {
        let white = army(round, Player::White, &mut Account(tally, Player::White));
        let black = army(round, Player::Black, &mut Account(tally, Player::Black));
        relations(round, &white, &black, &mut Account(tally, Player::White));
        return relations(round, &black, &white, &mut Account(tally, Player::Black));
    }
    let mut influences = [Influence::default(); 3];
    for &player in round.players() {
        influences[player.index()] = army(round, player, &mut Account(tally, player));
    }
    for &player in round.players() {
        let (left, right) =
            (&influences[(player.index() + 1) % 3], &influences[(player.index() + 2) % 3]);
        let (attacks, ready_to_bar) =
            (left.attacks | right.attacks, left.ready_to_bar + right.ready_to_bar);
        let hostile = Influence { attacks, ready_to_bar, ..Influence::default() };
        relations(round, &influences[player.index()], &hostile, &mut Account(tally, player));
    }
}

/// Equal wherever the terms of [`pawns`] are.
#[inline(always)]
fn formation_key<const FILES: u8>(round: &Round<FILES>) -> u64 {
    let mut key = u64::from(round.preventing_promotion().any());
    for &player in if FILES == 16 { &Player::ALL[..2] } else { round.players() } {
        let pawns = round.army(player) & round.role(Role::Pawn) & Round::<FILES>::FIELD;
        key = mix(pawns as u64, key ^ (pawns >> 64) as u64 ^ (player as u64) << 32);
    }
    key
}

/// The terms that depend on what the enemies attack.
#[inline(always)]
fn relations<const FILES: u8, T: Tally>(
    round: &Round<FILES>,
    ours: &Influence,
    hostile: &Influence,
    account: &mut Account<T>,
) {
    let player = account.1;
    account.pick(
        TEMPO,
        usize::from(player != round.turn()) * (1 + usize::from(player != round.next_player())),
    );

    race(round, player, ours, hostile, account);
    threats(round, player, ours, hostile, account);
    ending(round, player, account);
}

/// With few men left, what counts is who can still bar, and not what their men add up to.
#[inline(always)]
fn ending<const FILES: u8, T: Tally>(
    round: &Round<FILES>,
    player: Player,
    account: &mut Account<T>,
) {
    let (pawns, kings) = (round.role(Role::Pawn), round.role(Role::King));
    let (army, officers) = (round.army(player), round.officers(player));
    let opposing = (round.enemies(player) & !pawns & !kings).count() as usize;
    account.pick(FORCES, 4 * officers.count().min(3) as usize + opposing.min(3));
    account.pick(LAST_PAWNS, (army & pawns).count().min(3) as usize);
    if officers.count() == 1 {
        account
            .pick(LAST_OFFICER, round.role_at(officers.first()).map_or(0, |role| role.index() - 1));
    }
    if opposing < 3 {
        let ring = usize::from(Round::<FILES>::rank_of((army & kings).first())).min(4);
        account.each(PAWNS_AGAINST, opposing, army & pawns);
        account.pick(KING_AGAINST, 3 * ring + opposing);
    }
}

#[inline(always)]
fn army<const FILES: u8, T: Tally>(
    round: &Round<FILES>,
    player: Player,
    account: &mut Account<T>,
) -> Influence {
    let (ours, field) = (round.army(player), Round::<FILES>::FIELD);
    let pawns = ours & round.role(Role::Pawn) & field;
    let unsafe_spaces = pawn_attacks::<FILES>(round.enemies(player) & round.role(Role::Pawn));
    let mut influence = Influence::default();
    influence.by_kind[0] = pawn_attacks::<FILES>(pawns);
    influence.attacks = influence.by_kind[0];
    influence.ready_to_bar =
        (Round::<FILES>::inward(pawns) & round.barring_spaces(Role::Pawn) & !round.occupied())
            .count();

    let safe = field & !unsafe_spaces & !ours;
    officers(Role::Knight, round, player, safe, &mut influence, account);
    officers(Role::Bishop, round, player, safe, &mut influence, account);
    officers(Role::Rook, round, player, safe, &mut influence, account);
    officers(Role::Queen, round, player, safe, &mut influence, account);
    account.add(BISHOP_PAIR, 0u8, (ours & round.role(Role::Bishop)).rest().any().into());

    let king = ours & round.role(Role::King);
    if (king & field).any() {
        influence.attacks |= round.reach(Role::King, king.first(), 0) & field;
        influence.ready_to_bar += u32::from((king & Round::<FILES>::RINGS[3]).any());
    }
    influence
}

#[inline(always)]
fn officers<const FILES: u8, T: Tally>(
    role: Role,
    round: &Round<FILES>,
    player: Player,
    safe: u128,
    influence: &mut Influence,
    account: &mut Account<T>,
) {
    let (officer, field, occupied) = (role.index() - 1, Round::<FILES>::FIELD, round.occupied());
    let men = round.army(player) & round.role(role);
    let posts = round.barring_spaces(role) & !round.army(player);
    account.each(MATERIAL, role.index(), men);
    for index in (men & field).ones() {
        let reach = round.reach(role, index, occupied) & field;
        account.pick(RING, 5 * role.index() + usize::from(Round::<FILES>::rank_of(index)));
        account.mobility(MOBILITY_TERMS, officer, reach & safe);
        influence.attacks |= reach;
        influence.ready_to_bar += u32::from((reach & posts).any());
        match role {
            Role::Knight | Role::Bishop => influence.by_kind[1] |= reach,
            Role::Rook => influence.by_kind[2] |= reach,
            _ => {}
        }
    }
    // V10: from the Castle a piece attacks nothing, but it can come out.
    for file in ((men >> (4 * FILES)) as u32 as u64).ones() {
        let exits = round.reach(role, 4 * FILES + file, occupied) & field & !occupied;
        account.pick(RING, 5 * role.index());
        account.each(MOBILITY, 4 + officer, exits & safe);
        influence.ready_to_bar += u32::from((exits & posts).any());
    }
}

#[inline(always)]
fn pawns<const FILES: u8, T: Tally>(
    round: &Round<FILES>,
    player: Player,
    account: &mut Account<T>,
) {
    let inward = Round::<FILES>::inward;
    let ahead_of = |set: u128| inward(set | inward(set | inward(set)));
    let pawns = round.army(player) & round.role(Role::Pawn) & Round::<FILES>::FIELD;
    let [left, right] =
        Round::<FILES>::sideways(ahead_of(round.enemies(player) & round.role(Role::Pawn)));
    let [beside, _] = Round::<FILES>::sideways(pawns);
    let promotable = if round.preventing_promotion().any() { 0 } else { pawns };
    account.each(MATERIAL, 0u8, pawns);
    account.each(DOUBLED, 0u8, pawns & ahead_of(pawns));
    for ring in 1..5usize {
        let here = pawns & Round::<FILES>::RINGS[ring];
        account.each(RING, ring, here);
        account.each(SUPPORTED, ring, here & pawn_attacks::<FILES>(pawns));
        account.each(PHALANX, ring, here & beside);
        account.each(BEYOND_PAWNS, ring, here & !(left | right));
        account.each(PROMOTABLE, ring, here & promotable);
    }
}

/// The king's way to the Vortex, and what this player does to bar the others'.
#[inline(always)]
fn race<const FILES: u8, T: Tally>(
    round: &Round<FILES>,
    player: Player,
    ours: &Influence,
    hostile: &Influence,
    account: &mut Account<T>,
) {
    let (army, enemies) = (round.army(player), round.enemies(player));
    let king = (army & round.role(Role::King)).first();
    let (ring, bars) = (usize::from(Round::<FILES>::rank_of(king)).min(4), round.barring(player));
    account.pick(RING, 5 * Role::King.index() + ring);
    account.pick(RACE, 4 * ring + bars.count().min(3) as usize);
    if !bars.any() {
        account.pick(OPEN_RACE, 4 * ring + hostile.ready_to_bar.min(3) as usize);
        account.add(RACE_TEMPO, ring, (round.turn() == player).into());
    }

    let own_bars = round.barring_men(player);
    account.pick(BARS, own_bars.count().min(3) as usize);
    account.each(BAR_QUALITY, 0u8, own_bars & round.role(Role::Pawn));
    account.each(BAR_QUALITY, 1u8, own_bars & ours.attacks);
    account.each(BAR_QUALITY, 2u8, own_bars & hostile.attacks);
    account.each(BAR_QUALITY, 3u8, own_bars & hostile.attacks & !ours.attacks);

    if ring > 0 {
        let neighbours = round.reach(Role::King, king, 0) & Round::<FILES>::FIELD;
        account.each(KING_NEIGHBOURS, 0u8, neighbours & hostile.attacks);
        account.each(KING_NEIGHBOURS, 1u8, neighbours & army);
        account.each(KING_NEIGHBOURS, 2u8, neighbours & !army & !hostile.attacks);
        for officer in 0..4usize {
            account.each(KING_HUNTERS, officer, enemies & round.role(Role::ALL[officer + 1]));
        }
        let files_apart = bars.ones().map(|bar| (bar / 4).abs_diff(king / 4));
        if let Some(nearest) = files_apart.map(|files| files.min(FILES.saturating_sub(files))).min()
        {
            account.pick(KING_TO_BAR, nearest.min(8));
        }
    }
}

#[inline(always)]
fn threats<const FILES: u8, T: Tally>(
    round: &Round<FILES>,
    player: Player,
    ours: &Influence,
    hostile: &Influence,
    account: &mut Account<T>,
) {
    let to_move = usize::from(round.turn() == player);
    let (prey, pawns) = (
        round.enemies(player) & !round.role(Role::King) & Round::<FILES>::FIELD,
        round.role(Role::Pawn),
    );
    account.threats(THREAT, round, to_move == 1, ours.by_kind.map(|attacks| attacks & prey));
    let hanging = ours.attacks & prey & !hostile.attacks;
    account.each(HANGING, 2 * to_move, hanging & pawns);
    account.each(HANGING, 2 * to_move + 1, hanging & !pawns);
    account.each(CONTACT, 0u8, ours.attacks & prey & pawns);
    account.each(CONTACT, 1u8, ours.attacks & round.officers(player));
}
