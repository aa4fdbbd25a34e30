use std::cmp::Ordering;

use vorchess_core::Player;

/// What perfect play yields for the player to move, with the fifty-move rule set aside.
///
/// The greater value is the better one: the winner hurries, and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A win, by the Vortex or by checkmate, in so many plies.
    Win(u16),
    /// Neither player can force a win.
    Draw,
    /// A loss in so many plies.
    Loss(u16),
}

/// A value as tables hold it: 0 for a draw, else two more than the plies, so that wins are odd.
pub(crate) type Code = u16;

/// The code of an entry that is no position.
pub(crate) const ILLEGAL: Code = 1;

impl Value {
    /// The plies to the end; 0 for a draw.
    pub fn plies(self) -> u16 {
        match self {
            Value::Win(plies) | Value::Loss(plies) => plies,
            Value::Draw => 0,
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn id(self) -> &'static str {
        match self {
            Value::Win(_) => "win",
            Value::Draw => "draw",
            Value::Loss(_) => "loss",
        }
    }

    /// The value, for whoever makes it, of a move that leads to a position of this value.
    #[must_use]
    #[inline(always)]
    pub fn before_move(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Win(plies + 1),
        }
    }

    #[inline(always)]
    pub(crate) const fn code(self) -> Code {
        match self {
            Value::Win(plies) | Value::Loss(plies) => plies + 2,
            Value::Draw => 0,
        }
    }

    #[inline(always)]
    pub(crate) fn from_code(code: Code) -> Value {
        match code.checked_sub(2) {
            None => Value::Draw,
            Some(plies) if is_win(code) => Value::Win(plies),
            Some(plies) => Value::Loss(plies),
        }
    }

    #[inline(always)]
    fn merit(self) -> i32 {
        const LONGEST: i32 = 1 << 16;
        match self {
            Value::Win(plies) => LONGEST - i32::from(plies),
            Value::Draw => 0,
            Value::Loss(plies) => i32::from(plies) - LONGEST,
        }
    }
}

#[inline(always)]
pub(crate) fn is_win(code: Code) -> bool {
    code & 1 == 1
}

impl Ord for Value {
    #[inline(always)]
    fn cmp(&self, other: &Value) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    #[inline(always)]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A value, and what the fifty-move rule makes of it. The greater verdict is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// With the fifty-move rule set aside.
    pub value: Value,
    /// The fifty-move rule draws the game before this win or loss comes about.
    pub too_late: bool,
}

impl Verdict {
    pub(crate) const DRAW: Verdict = Verdict { value: Value::Draw, too_late: false };

    /// The winner's own moves to the end; 0 for a draw.
    pub fn moves(self) -> u16 {
        self.value.plies().div_ceil(2)
    }

    /// Such as `White wins in 14`, for a verdict that is `mover`'s.
    pub fn in_words(self, mover: Player) -> String {
        let winner = match self.value {
            Value::Win(_) => mover,
            Value::Draw => return "Draw".to_owned(),
            Value::Loss(_) => mover.opponent(),
        };
        match (self.too_late, self.moves()) {
            (true, moves) => {
                format!("Draw by the fifty-move rule, or {winner} would win in {moves}")
            }
            (false, 0) => format!("{winner} has won"),
            (false, moves) => format!("{winner} wins in {moves}"),
        }
    }

    /// The value in a game, where the fifty-move rule holds.
    pub fn in_play(self) -> Value {
        if self.too_late { Value::Draw } else { self.value }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Verdict) -> Ordering {
        (self.in_play(), self.value).cmp(&(other.in_play(), other.value))
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Verdict) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
