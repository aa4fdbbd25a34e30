//! `show`, and the board and status lines that `play` shares with it.

use std::io;

use miette::Result;
use vorchess_core::{Game, HouseRule, Outcome, Player, Ply, Position, Square, Variant};
use vorchess_diagram::{Diagram, TextStyle};
use vorchess_notation::fen;

use super::GameArgs;
use crate::output::{self, outln};
use crate::position::player;
use crate::terminal::Capabilities;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    look: Look,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let game = self.game.game()?;
        self.look.show(&game);
        outln!("{}", fen::write(game.position()));
        Ok(())
    }
}

/// How the board is drawn.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct Look {
    /// Draw a round board as a table, with its rings as rows
    #[arg(long)]
    pub(super) unrolled: bool,
    /// Draw a round board round even if the terminal is too short for it
    #[arg(long, conflicts_with = "unrolled")]
    pub(super) round: bool,
    /// Draw with letters, whatever the terminal can show
    #[arg(long)]
    pub(super) ascii: bool,
    /// Whose army is at the bottom: white, black or red
    #[arg(long, value_name = "PLAYER", value_parser = player)]
    pub(super) view: Option<Player>,
}

impl Look {
    /// The board, any house rules, and how the game stands.
    pub(super) fn show(self, game: &Game) {
        self.draw(game, []);
        let names: Vec<&str> = game.position().house_rules().iter().map(HouseRule::name).collect();
        if !names.is_empty() {
            outln!("House rules: {}.", names.join(", "));
        }
        outln!("{}", status(game));
    }

    pub(super) fn draw(self, game: &Game, marks: impl IntoIterator<Item = Square>) {
        /// For the last move, the status and the prompt.
        const SPARE_ROWS: usize = 3;
        let able = Capabilities::of(&io::stdout());
        let mut style = TextStyle::ASCII
            .unicode(able.unicode && !self.ascii)
            .color(able.colour)
            .unrolled(self.unrolled);
        if let Some((_, height)) = terminal_size::terminal_size_of(io::stdout())
            && !self.round
        {
            style = style.max_rows(usize::from(height.0).saturating_sub(SPARE_ROWS));
        }
        let last_move = match game.plies().last() {
            Some(&Ply::Move(mv)) => Some(mv),
            _ => None,
        };
        let diagram = Diagram::new(game.position()).viewpoint(self.view.unwrap_or(Player::White));
        output::raw(&diagram.last_move(last_move).marks(marks).text(style));
    }
}

/// The result, or else whose turn it is and what that player must know.
pub(super) fn status(game: &Game) -> String {
    if let Some(outcome) = game.outcome() {
        return verdict(game.variant(), outcome);
    }
    let position = game.position();
    let mut status = match &position.checkers(position.turn())[..] {
        [] => format!("{} to move.", position.turn()),
        checkers => {
            format!("{} to move, in check from {}.", position.turn(), pieces(position, checkers))
        }
    };
    for &player in position.players() {
        let innermost = position.variant().ranks() - 1;
        if position.variant().is_round()
            && position.king(player).and_then(Square::rank) == Some(innermost)
        {
            status += &match &position.barring(player)[..] {
                [] => format!(" The Vortex is open to {player}'s king!"),
                bars => format!(
                    " {player}'s king is barred from the Vortex by {}.",
                    pieces(position, bars)
                ),
            };
        }
    }
    status
}

fn verdict(variant: Variant, outcome: Outcome) -> String {
    let score =
        |&player: &Player| format!("{player} {}", variant.scoring().points(outcome, player));
    let scores: Vec<String> = variant.players().iter().map(score).collect();
    format!("{outcome}. Points: {}.", scores.join(", "))
}

fn pieces(position: &Position, squares: &[Square]) -> String {
    let name =
        |&square: &Square| Some(format!("the {} on {square}", position.piece_at(square)?.role));
    squares.iter().filter_map(name).collect::<Vec<_>>().join(" and ")
}
