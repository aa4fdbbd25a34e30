//! The terms that depend on pawns and kings alone, and so are worth remembering.

use vorchess_core::Role;
use vorchess_core::board::Bits;

use super::side::{FILE_A, Side, beside, distance, edge_distance, whole_files};
use crate::eval::terms::grid::*;
use crate::eval::{Account, Tally};

#[inline(always)]
pub(super) fn survey<T: Tally>(us: &Side, them: &Side, account: &mut Account<T>) {
    pawns(us, them, account);
    for index in us.passed_pawns(them).ones() {
        let (rank, stop) = (us.rank(index), us.ahead(u64::bit(index)).first());
        account.pick(PASSED, rank);
        account.add(PASSED_OWN_KING, rank, distance(us.king, stop).into());
        account.add(PASSED_ENEMY_KING, rank, distance(them.king, stop).into());
        account.add(PASSED_CENTRAL, 0u8, edge_distance(index) as i32);
    }
    king(us, them, account);
}

#[inline(always)]
fn pawns<T: Tally>(us: &Side, them: &Side, account: &mut Account<T>) {
    account.each(MATERIAL, 0u8, us.pawns);
    for index in us.pawns.ones() {
        account.pick(PAWN_SQUARE, 4 * us.rank(index) + edge_distance(index));
    }
    for index in (us.pawns & (us.pawns << 1) & !FILE_A).ones() {
        account.pick(PHALANX, us.rank(index));
    }
    for index in (us.pawns & us.attacks[0]).ones() {
        account.pick(SUPPORTED, us.rank(index));
    }
    let isolated = us.pawns & !beside(whole_files(us.pawns));
    let left_behind = us.pawns & !beside(us.pawns | us.front_span(us.pawns));
    let backward = left_behind & !isolated & them.ahead(them.attacks[0] | them.pawns);
    account.each(DOUBLED, 0u8, us.pawns & us.front_span(us.pawns));
    account.each(WEAK_PAWN, 0u8, isolated);
    account.each(WEAK_PAWN, 1u8, backward);
    account.each(WEAK_PAWN, 2u8, (isolated | backward) & !them.front_span(them.pawns));
}

#[inline(always)]
fn king<T: Tally>(us: &Side, them: &Side, account: &mut Account<T>) {
    let (rank, centre) = (us.rank(us.king), (us.king % 8).clamp(1, 6));
    account.pick(KING_RANK, rank);
    account.pick(KING_FILE, edge_distance(us.king));
    for file in centre - 1..=centre + 1 {
        let ahead = FILE_A << file << (8 * rank);
        let [shield, storm] =
            [us, them].map(|side| (us.view(side.pawns) & ahead).trailing_zeros() as usize / 8);
        account.pick(SHELTER, 4 * edge_distance(file) + shield.clamp(1, 4) - 1);
        account.pick(STORM, 4 * usize::from(storm == shield + 1) + storm.clamp(2, 5) - 2);
    }
    let (mut reached, mut steps) = (us.attacks[Role::King.index()], 0);
    while steps < 5 && !(reached & (us.pawns | them.pawns)).any() {
        reached |= beside(reached);
        reached |= reached << 8 | reached >> 8;
        steps += 1;
    }
    account.add(KING_TO_PAWNS, 0u8, steps);
}
