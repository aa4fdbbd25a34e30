//! What a score promises, fitted to the results of self-play by `cargo xtask bench chances`.

use vorchess_core::{Position, Variant};
use vorchess_engine::Score;
use vorchess_notation::pgn::Eval;

/// How the games of one variant end, by a player's lead in centipawns.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The lead that multiplies the odds of winning by *e*.
    pub scale: f64,
    /// The lead at which a game for two is won as often as not. The more draws, the greater.
    pub margin: f64,
}

impl Fit {
    fn of(variant: Variant) -> Fit {
        match variant {
            Variant::VorChess => Fit { scale: 60.0, margin: 160.0 },
            Variant::VorChess3 => Fit { scale: 450.0, margin: 0.0 },
            Variant::Chess => Fit { scale: 190.0, margin: 225.0 },
            _ => Fit { scale: 275.0, margin: 230.0 },
        }
    }

    /// The chances of a player who leads by `lead` against so many `opponents`.
    pub fn chances(self, lead: i32, opponents: usize) -> Chances {
        let beyond = |margin: f64| {
            1.0 / (1.0 + opponents as f64 * ((margin - f64::from(lead)) / self.scale).exp())
        };
        Chances { win: beyond(self.margin), draw: beyond(-self.margin) - beyond(self.margin) }
    }
}

/// How likely a game is to end each way for one player. The rest is a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// From 0 to 1.
    pub win: f64,
    /// From 0 to 1.
    pub draw: f64,
}

impl Chances {
    /// Those of the player to move in `position`.
    pub fn of_score(position: &Position, score: Score) -> Chances {
        let eval = match score {
            Score::Centipawns(lead) => Eval::Centipawns(lead),
            Score::Win(_) => Eval::WinIn(1),
            Score::Loss(_) => Eval::WinIn(-1),
        };
        Chances::of_eval(position, eval)
    }

    /// Those of the player whom a positive `eval` favours.
    pub fn of_eval(position: &Position, eval: Eval) -> Chances {
        let opponents = position.players().len().saturating_sub(1);
        match eval {
            Eval::Centipawns(lead) => Fit::of(position.variant()).chances(lead, opponents),
            Eval::WinIn(moves) => Chances { win: f64::from(moves > 0), draw: 0.0 },
        }
    }

    /// The part of the game that they come to, with a draw as half a win.
    pub fn share(self) -> f64 {
        self.win + self.draw / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chances(variant: Variant, lead: i32) -> Chances {
        Chances::of_score(&Position::new(variant), Score::Centipawns(lead))
    }

    #[test]
    fn one_players_share_is_what_the_other_lacks() {
        for variant in [Variant::VorChess, Variant::Vortex, Variant::Chess] {
            let shares = [-20_000, -150, 0, 150, 20_000].map(|it| chances(variant, it).share());
            assert!(shares.is_sorted() && shares[0] < 0.001, "{shares:?}");
            assert!((0..5).all(|it| (shares[it] + shares[4 - it] - 1.0).abs() < 1e-9));
        }
    }

    #[test]
    fn a_level_game_is_drawn_most_on_the_ring_and_is_worth_a_third_among_three() {
        assert!(chances(Variant::VorChess, 0).draw > chances(Variant::Vortex, 0).draw + 0.2);
        assert!((chances(Variant::VorChess3, 0).share() - 1.0 / 3.0).abs() < 0.03);
    }
}
