//! The flags that `play` and `tui` share for the terms of a game: its clock and its odds.

use miette::Result;
use vorchess_core::{Player, Position, Role, Ruleset};
use vorchess_saves::{Clock, Seat, Wishes};
use vorchess_study::odds_position;

use crate::position::player;
use crate::report::Usage;

#[derive(clap::Args)]
pub(crate) struct TermsArgs {
    /// Minutes for each player, and seconds added by each move, such as 5+3
    #[arg(long, value_name = "MIN+SEC")]
    pub(crate) clock: Option<Clock>,
    /// Men that one player starts without, such as queen or rook,pawn
    #[arg(long, value_name = "MEN", value_delimiter = ',', value_parser = man)]
    #[arg(conflicts_with_all = ["fen", "resume"])]
    odds: Vec<Role>,
    /// Who gives the odds [default: the computer, or else white]
    #[arg(long, value_name = "PLAYER", value_parser = player, requires = "odds")]
    odds_from: Option<Player>,
}

fn man(text: &str) -> Result<Role, &'static str> {
    let named = Role::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(text.trim()));
    named.filter(|&role| role != Role::King).ok_or("a man is a queen, rook, bishop, knight or pawn")
}

impl TermsArgs {
    pub(crate) fn has_odds(&self) -> bool {
        !self.odds.is_empty()
    }

    /// The start without the men that are given.
    pub(crate) fn start(&self, rules: Ruleset, seats: Wishes, seed: u64) -> Result<Position> {
        let is_computer = |player: &Player| {
            seats.seats[player.index()].map_or(*player != Player::White, |it| it == Seat::Computer)
        };
        let computer = rules.variant().players().iter().copied().find(is_computer);
        let giver = self.odds_from.or(computer).unwrap_or(Player::White);
        let start = odds_position(rules, giver, &self.odds, seed as u32);
        Ok(start.map_err(|why| Usage(why.to_string()))?)
    }
}
