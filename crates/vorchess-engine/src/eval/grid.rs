//! The terms of the square board.

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role, Wing};

use super::terms::grid::*;
use super::terms::{MOBILITY_STEPS, mobility_step};
use super::{Account, Tally};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const DARK: u64 = 0xAA55_AA55_AA55_AA55;
const OUTPOST_RANKS: u64 = 0x0000_FFFF_FF00_0000;

/// One side of the board. Portals aside, pawns are taken to attack as in chess.
struct Side {
    player: Player,
    army: u64,
    pawns: u64,
    king: u8,
    /// What each role attacks.
    attacks: [u64; 6],
}

impl Side {
    #[inline(always)]
    fn new<const PORTALS: bool>(grid: &Grid<PORTALS>, player: Player) -> Side {
        let army = grid.army(player);
        let king = (army & grid.role(Role::King)).first();
        let mut side =
            Side { player, army, pawns: army & grid.role(Role::Pawn), king, attacks: [0; 6] };
        side.attacks[Role::Pawn.index()] = beside(side.ahead(side.pawns));
        side.attacks[Role::King.index()] = grid.reach(Role::King, king, 0);
        side
    }

    /// Turns a set so that this side plays up the board, or back again.
    #[inline(always)]
    fn view(&self, set: u64) -> u64 {
        if self.player == Player::White { set } else { set.swap_bytes() }
    }

    #[inline(always)]
    fn rank(&self, index: u8) -> usize {
        usize::from(if self.player == Player::White { index / 8 } else { 7 - index / 8 })
    }

    #[inline(always)]
    fn ahead(&self, set: u64) -> u64 {
        if self.player == Player::White { set << 8 } else { set >> 8 }
    }

    /// Every square in front of `set`.
    #[inline(always)]
    fn front_span(&self, set: u64) -> u64 {
        let mut span = self.view(set) << 8;
        span |= span << 8;
        span |= span << 16;
        self.view(span | span << 32)
    }

    #[inline(always)]
    fn attacks_but_king(&self) -> u64 {
        self.attacks[..5].iter().fold(0, |all, attacks| all | attacks)
    }

    #[inline(always)]
    fn all_attacks(&self) -> u64 {
        self.attacks_but_king() | self.attacks[Role::King.index()]
    }

    #[inline(always)]
    fn place<T: Tally>(&self, account: &mut Account<T>, role: Role, index: u8) {
        account.pick(RANK, 8 * role.index() + self.rank(index));
        account.pick(FILE, 4 * role.index() + edge_distance(index));
    }
}

#[inline(always)]
fn beside(set: u64) -> u64 {
    (set & !FILE_A) >> 1 | (set << 1) & !FILE_A
}

#[inline(always)]
fn whole_files(set: u64) -> u64 {
    let folded = set | set >> 32;
    let folded = folded | folded >> 16;
    ((folded | folded >> 8) & 0xFF) * FILE_A
}

#[inline(always)]
fn edge_distance(index: u8) -> usize {
    usize::from((index % 8).min(7 - index % 8))
}

#[inline(always)]
fn distance(from: u8, to: u8) -> u8 {
    (from % 8).abs_diff(to % 8).max((from / 8).abs_diff(to / 8))
}

#[inline(always)]
pub(crate) fn survey<const PORTALS: bool>(grid: &Grid<PORTALS>, tally: &mut impl Tally) {
    let (mut white, mut black) = (Side::new(grid, Player::White), Side::new(grid, Player::Black));
    officers(grid, &mut white, &black, &mut Account(tally, Player::White));
    officers(grid, &mut black, &white, &mut Account(tally, Player::Black));
    whole_side(grid, &white, &black, &mut Account(tally, Player::White));
    whole_side(grid, &black, &white, &mut Account(tally, Player::Black));
}

/// Also fills in what the officers attack.
#[inline(always)]
fn officers<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &mut Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let attackers = officers_of(Role::Knight, grid, us, them, account)
        + officers_of(Role::Bishop, grid, us, them, account)
        + officers_of(Role::Rook, grid, us, them, account)
        + officers_of(Role::Queen, grid, us, them, account);
    let has_queen = (us.army & grid.role(Role::Queen)).any();
    account.pick(KING_ATTACKERS, 5 * usize::from(has_queen) + attackers.min(4));

    let (bishops, rooks) = (us.army & grid.role(Role::Bishop), us.army & grid.role(Role::Rook));
    account.add(BISHOP_PAIR, 0u8, bishops.rest().any().into());
    for colour in [DARK, !DARK] {
        account.each(BAD_BISHOP, 0u8, if (bishops & colour).any() { us.pawns & colour } else { 0 });
    }
    let outposts = us.view(OUTPOST_RANKS) & us.attacks[0] & !beside(them.front_span(them.pawns));
    account.each(OUTPOST, 0u8, outposts & us.army & grid.role(Role::Knight));
    account.each(OUTPOST, 1u8, outposts & bishops);
    let unhindered = rooks & !whole_files(us.pawns);
    account.each(ROOK_FILE, 0u8, unhindered & whole_files(them.pawns));
    account.each(ROOK_FILE, 1u8, unhindered & !whole_files(them.pawns));
}

/// Returns how many of them attack the enemy king's surroundings.
#[inline(always)]
fn officers_of<const PORTALS: bool, T: Tally>(
    role: Role,
    grid: &Grid<PORTALS>,
    us: &mut Side,
    them: &Side,
    account: &mut Account<T>,
) -> usize {
    let officer = role.index() - 1;
    let safe = !(them.attacks[0] | us.pawns | u64::bit(us.king));
    let near_king = them.attacks[Role::King.index()];
    let king_zone = near_king | them.ahead(near_king);
    // A bishop or rook works through its own queen.
    let blockers = grid.occupied() & !(us.army & grid.role(Role::Queen));
    let mut attackers = 0;
    for index in (us.army & grid.role(role)).ones() {
        let reach = grid.reach(role, index, blockers | u64::bit(index));
        us.attacks[role.index()] |= reach;
        account.pick(MATERIAL, role.index());
        us.place(account, role, index);
        account.each(MOBILITY, officer, reach & safe);
        account
            .pick(MOBILITY_STEP, MOBILITY_STEPS * officer + mobility_step((reach & safe).count()));
        account.each(KING_ATTACK, officer, reach & near_king);
        attackers += usize::from((reach & king_zone).any());
    }
    attackers
}

#[inline(always)]
fn whole_side<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let to_move = grid.turn() == us.player;
    account.add(TEMPO, 0u8, to_move.into());
    pawns(us, account);
    passed_pawns(grid, us, them, account);
    shelter(grid, us, account);
    king_attack(grid, us, them, account);

    let by_kind = [us.attacks[0], us.attacks[1] | us.attacks[2], us.attacks[3]];
    for (kind, attacks) in by_kind.into_iter().enumerate() {
        for index in
            (attacks & them.army & !grid.role(Role::King) & !(them.pawns & them.attacks[0])).ones()
        {
            let victim = grid.role_at(index).map_or(0, Role::index);
            account.pick(THREAT, 15 * usize::from(to_move) + 5 * kind + victim);
        }
    }
    account.each(HANGING, to_move, us.all_attacks() & them.army & !them.all_attacks());
    if PORTALS {
        portal(grid, us, them, account);
    }
}

#[inline(always)]
fn pawns<T: Tally>(us: &Side, account: &mut Account<T>) {
    account.each(MATERIAL, 0u8, us.pawns);
    for index in us.pawns.ones() {
        account.pick(PAWN_SQUARE, 4 * us.rank(index) + edge_distance(index));
    }
    account.each(DOUBLED, 0u8, us.pawns & us.front_span(us.pawns));
    account.each(ISOLATED, 0u8, us.pawns & !beside(whole_files(us.pawns)));
    account.each(SUPPORTED, 0u8, us.pawns & us.attacks[0]);
    for index in (us.pawns & (us.pawns << 1) & !FILE_A).ones() {
        account.pick(PHALANX, us.rank(index));
    }
}

#[inline(always)]
fn passed_pawns<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let guarded = them.front_span(them.pawns);
    let only_pawns = them.army == them.pawns | u64::bit(them.king);
    for index in (us.pawns & !(guarded | beside(guarded) | them.front_span(us.pawns))).ones() {
        let (rank, stop) = (us.rank(index), us.ahead(u64::bit(index)));
        account.pick(PASSED, rank);
        account.add(
            PASSED_FREE,
            rank,
            (!(stop & (grid.occupied() | them.all_attacks())).any()).into(),
        );
        account.add(PASSED_OWN_KING, rank, distance(us.king, stop.first()).into());
        account.add(PASSED_ENEMY_KING, rank, distance(them.king, stop.first()).into());
        let goal = us.view(u64::bit(56 + index % 8)).first();
        let steps = 7 - rank.max(2) + usize::from(grid.turn() == them.player);
        account.add(
            UNSTOPPABLE,
            0u8,
            (only_pawns && usize::from(distance(them.king, goal)) > steps).into(),
        );
    }
}

#[inline(always)]
fn shelter<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    account: &mut Account<T>,
) {
    us.place(account, Role::King, us.king);
    let abreast = u64::bit(us.king) | beside(u64::bit(us.king));
    account.each(SHELTER, 0u8, us.pawns & us.ahead(abreast));
    account.each(SHELTER, 1u8, us.pawns & us.ahead(us.ahead(abreast)));
    account.each(OPEN_KING_FILE, 0u8, abreast & !whole_files(us.pawns & us.front_span(abreast)));
    account.add(
        CASTLING_RIGHT,
        0u8,
        Wing::ALL.iter().any(|&wing| grid.has_castling_right(us.player, wing)).into(),
    );
}

#[inline(always)]
fn king_attack<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let near_king = them.attacks[Role::King.index()];
    account.each(
        WEAK_KING_SQUARE,
        0u8,
        near_king & us.attacks_but_king() & !them.attacks_but_king(),
    );
    let safe = !(us.army | them.all_attacks());
    let [knight, bishop, rook] = [
        grid.reach(Role::Knight, them.king, 0),
        grid.reach(Role::Bishop, them.king, grid.occupied()),
        grid.reach(Role::Rook, them.king, grid.occupied()),
    ];
    for (officer, checks) in [knight, bishop, rook, bishop | rook].into_iter().enumerate() {
        account.add(SAFE_CHECK, officer, (checks & safe & us.attacks[officer + 1]).any().into());
    }
    if PORTALS {
        account.add(PORTAL_SEES_KING, 1u8, sees(grid, them.king, grid.portal(us.player)).into());
    }
}

#[inline(always)]
fn portal<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let portal = grid.portal(us.player);
    account.pick(OWN_PORTAL_RANK, us.rank(portal));
    account.pick(PORTAL_TO_ENEMY_KING, distance(portal, them.king));
    account.pick(PORTAL_TO_OWN_KING, distance(portal, us.king));
    account.add(PORTAL_SEES_KING, 0u8, sees(grid, us.king, portal).into());
    account.add(PORTAL_RESTING, 0u8, grid.is_resting(us.player).into());
}

/// Whether a straight or diagonal line joins the two squares, with nothing between.
#[inline(always)]
fn sees<const PORTALS: bool>(grid: &Grid<PORTALS>, from: u8, to: u8) -> bool {
    Grid::<PORTALS>::plain_queen_reach(from, grid.occupied()).has(to)
}

/// Knowledge of endings that a sum of terms cannot hold.
#[inline(always)]
pub(crate) fn winnable<const PORTALS: bool>(grid: &Grid<PORTALS>, lead: i32) -> i32 {
    let (strong, weak) =
        if lead > 0 { (Player::White, Player::Black) } else { (Player::Black, Player::White) };
    let (pawns, kings, bishops) =
        (grid.role(Role::Pawn), grid.role(Role::King), grid.role(Role::Bishop));
    let officers = |player: Player| grid.army(player) & !pawns & !kings;
    if (officers(strong) | officers(weak)).count() > 4 {
        return lead;
    }
    let force = |player: Player| -> i32 {
        officers(player)
            .ones()
            .map(|index| grid.role_at(index).map_or(0, |role| [0, 3, 3, 5, 9, 0][role.index()]))
            .sum()
    };
    let surplus = force(strong) - force(weak);
    let has_pawns = (grid.army(strong) & pawns).any();
    let only_knights = officers(strong) & !grid.role(Role::Knight) == 0 && force(strong) <= 6;
    if !has_pawns && (surplus < 4 || only_knights) {
        return lead / if PORTALS { 2 } else { 8 };
    }
    if surplus >= 4 && !(grid.army(weak) & pawns).any() {
        let [hunter, prey] = [strong, weak].map(|player| (grid.army(player) & kings).first());
        return lead
            + lead.signum() * mating_net(hunter, prey, officers(strong) & bishops, force(strong));
    }
    let opposite_bishops = officers(strong) | officers(weak) == bishops
        && force(strong) == 3
        && force(weak) == 3
        && (bishops & DARK).count() == 1;
    if opposite_bishops && !PORTALS { lead / 2 } else { lead }
}

/// Rewards driving the king to the edge, and with bishop and knight to a corner that the bishop covers.
fn mating_net(hunter: u8, prey: u8, bishops: u64, force: i32) -> i32 {
    let (file, rank) = (i32::from(prey % 8), i32::from(prey / 8));
    let from_centre = (2 * file - 7).abs() + (2 * rank - 7).abs();
    let apart = i32::from((hunter % 8).abs_diff(prey % 8) + (hunter / 8).abs_diff(prey / 8));
    let towards_corner = match bishops.count() {
        1 if force == 6 && (bishops & DARK).any() => (7 - file - rank).abs(),
        1 if force == 6 => (file - rank).abs(),
        _ => 0,
    };
    10 * from_centre + 10 * (14 - apart) + 40 * towards_corner
}
