use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use vorchess_core::board::{AnyBoard, Bits, Board as _};
use vorchess_core::{HouseRules, Piece, Player, Position, Role};

use crate::Board;

/// What one player has beside the king, as a number that is greater for more and stronger men: two
/// bits to count each role from the pawn up, and above them the total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Army(u16);

impl Army {
    const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
    const TOTAL_SHIFT: u32 = 10;

    #[inline(always)]
    fn unit(role: Role) -> u16 {
        1 << Army::TOTAL_SHIFT | 1 << (2 * role.index())
    }

    #[inline(always)]
    fn with(self, role: Role) -> Army {
        Army(self.0 + Army::unit(role))
    }

    fn without(self, role: Role) -> Army {
        Army(self.0 - Army::unit(role))
    }

    fn count(self) -> u32 {
        u32::from(self.0 >> Army::TOTAL_SHIFT)
    }

    /// The strongest first.
    fn roles(self) -> impl Iterator<Item = Role> {
        let count = move |role: Role| usize::from(self.0 >> (2 * role.index()) & 3);
        Army::ROLES.into_iter().flat_map(move |role| std::iter::repeat_n(role, count(role)))
    }
}

/// The men of an ending and its house rules: what one table covers. It is written as `KQvKR`.
///
/// Both players move alike, so colours do not matter. In a table the stronger army is White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ending {
    /// The stronger first.
    armies: [Army; 2],
    house_rules: HouseRules,
}

impl Ending {
    /// The most men, kings included, that can be solved.
    pub const MOST_MEN: u32 = 5;

    /// Endings of up to so many men take milliseconds, so they are solved whenever they are needed.
    pub const INSTANT_MEN: u32 = 3;

    /// The ending that `position` belongs to, if it is of two-player VorChess and has few enough men.
    pub fn of(position: &Position) -> Option<Ending> {
        let AnyBoard::VorChess(board) = position.board() else { return None };
        Some(Ending::on(board)?.0)
    }

    /// The ending on `board`, and who has the stronger army.
    #[inline(always)]
    pub(crate) fn on(board: &Board) -> Option<(Ending, Player)> {
        if board.occupied().count() > Ending::MOST_MEN {
            return None;
        }
        let mut armies = [Army::default(); 2];
        for index in (board.occupied() & !board.role(Role::King)).ones() {
            let army = &mut armies[usize::from(board.army(Player::Black).has(index))];
            *army = army.with(board.role_at(index)?);
        }
        let stronger = if armies[0] >= armies[1] { Player::White } else { Player::Black };
        Some((Ending::between(armies, board.house_rules()), stronger))
    }

    #[inline(always)]
    fn between([first, second]: [Army; 2], house_rules: HouseRules) -> Ending {
        Ending { armies: [first.max(second), first.min(second)], house_rules }
    }

    /// Every ending of up to `men` men, each after those that it can turn into.
    pub fn all(men: u32, house_rules: HouseRules) -> Vec<Ending> {
        let mut all = BTreeSet::from([Ending::between(Default::default(), house_rules)]);
        for _ in 2..men.min(Ending::MOST_MEN) {
            for ending in all.clone() {
                for (side, role) in Army::ROLES.into_iter().flat_map(|role| [(0, role), (1, role)])
                {
                    all.insert(ending.changing(side, |army| army.with(role)));
                }
            }
        }
        in_order_of_solving(all)
    }

    /// `endings` and all that they can turn into, each after those that it needs.
    pub fn with_successors(endings: &[Ending]) -> Vec<Ending> {
        let (mut all, mut waiting) = (BTreeSet::new(), endings.to_vec());
        while let Some(ending) = waiting.pop() {
            if all.insert(ending) {
                waiting.extend(ending.successors());
            }
        }
        in_order_of_solving(all)
    }

    /// The endings that one move can turn this into.
    pub(crate) fn successors(self) -> Vec<Ending> {
        let mut board = Board::bare(Player::White, self.house_rules);
        self.men_beside_kings().zip(0..).for_each(|(piece, index)| board.put(piece, index));
        let may_promote = !board.preventing_promotion().any();
        let mut all = Vec::new();
        for Piece { owner, role } in self.men_beside_kings() {
            all.push(self.changing(owner.index(), |army| army.without(role)));
            if role == Role::Pawn && may_promote {
                let promoted =
                    |new| self.changing(owner.index(), |army| army.without(role).with(new));
                all.extend(Role::PROMOTIONS.map(promoted));
            }
        }
        all
    }

    fn changing(self, side: usize, change: impl Fn(Army) -> Army) -> Ending {
        let mut armies = self.armies;
        armies[side] = change(armies[side]);
        Ending::between(armies, self.house_rules)
    }

    /// How many men there are, kings included.
    pub fn men(self) -> u32 {
        2 + self.armies[0].count() + self.armies[1].count()
    }

    /// Whether a person would wait for it to be solved, which is with up to four men.
    pub fn is_small(&self) -> bool {
        self.men() < Ending::MOST_MEN
    }

    /// Endings of one stage never turn into each other, and need only those of lower stages.
    pub fn stage(self) -> (u32, bool) {
        let promotes = self.successors().iter().any(|next| next.men() == self.men());
        (self.men(), promotes)
    }

    /// The house rules that it is played under.
    pub fn house_rules(self) -> HouseRules {
        self.house_rules
    }

    /// The same men under `house_rules`.
    #[must_use]
    pub fn under(self, house_rules: HouseRules) -> Ending {
        Ending { house_rules, ..self }
    }

    /// Whether both players have the same men.
    pub fn is_even(self) -> bool {
        self.armies[0] == self.armies[1]
    }

    /// White's and then Black's, each from the strongest down.
    pub(crate) fn men_beside_kings(self) -> impl Iterator<Item = Piece> {
        let owned =
            |(army, owner): (Army, Player)| army.roles().map(move |role| Piece::new(owner, role));
        self.armies.into_iter().zip(Player::ALL).flat_map(owned)
    }
}

fn in_order_of_solving(endings: BTreeSet<Ending>) -> Vec<Ending> {
    let mut endings = Vec::from_iter(endings);
    endings.sort_by_cached_key(|ending| ending.stage());
    endings
}

/// The men alone, without the house rules.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [stronger, weaker] =
            self.armies.map(|army| String::from_iter(army.roles().map(Role::letter)));
        f.pad(&format!("K{stronger}vK{weaker}"))
    }
}

/// Text that names no ending that can be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an ending of up to {most} men, written as KQvKR or KRPvK", most = Ending::MOST_MEN)]
pub struct UnknownEnding(String);

/// Reads `KQvKR` in any letter case, with or without the `v`, and with either army first.
impl FromStr for Ending {
    type Err = UnknownEnding;

    fn from_str(text: &str) -> Result<Ending, UnknownEnding> {
        let unknown = || UnknownEnding(text.to_owned());
        let letters = text.chars().filter(|&letter| !"vV- ".contains(letter));
        let roles: Vec<Role> =
            letters.map(Role::from_letter).collect::<Option<_>>().ok_or_else(unknown)?;
        match roles.split(|&role| role == Role::King).collect::<Vec<_>>()[..] {
            [[], first, second] if roles.len() <= Ending::MOST_MEN as usize => {
                let army = |roles: &[Role]| roles.iter().copied().fold(Army::default(), Army::with);
                Ok(Ending::between([army(first), army(second)], HouseRules::NONE))
            }
            _ => Err(unknown()),
        }
    }
}
