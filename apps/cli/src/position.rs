//! Choosing a position on the command line.

use std::io::{self, Read};

use miette::{Context, IntoDiagnostic, Result};
use vorchess_core::{Game, Player, Position, Ruleset, Variant};
use vorchess_notation::{fen, parse_ply, text};
use vorchess_saves::AskedRules;

use crate::report::Underlined;
use crate::ruleset::{HouseArgs, VariantParser};

/// `--variant`, `--house` and `--fen`, for `#[command(flatten)]`.
#[derive(clap::Args, Clone, Debug)]
pub(crate) struct PositionArgs {
    /// The game [default: vorchess]
    #[arg(long, value_parser = VariantParser)]
    variant: Option<Variant>,
    #[command(flatten)]
    house: HouseArgs,
    /// The position to start from; `-` reads it from standard input
    #[arg(long)]
    pub(crate) fen: Option<String>,
}

impl PositionArgs {
    pub(crate) fn asked(&self) -> AskedRules {
        self.house.asked(self.variant)
    }

    pub(crate) fn ruleset(&self) -> Result<Ruleset> {
        self.house.ruleset(self.variant)
    }

    /// The position of `--fen`, or else the variant's start.
    pub(crate) fn position(&self) -> Result<Position> {
        let ruleset = self.ruleset()?;
        let text = match self.fen.as_deref() {
            None => return Ok(Position::start(ruleset)),
            Some("-") => standard_input()?,
            Some(text) => text.to_owned(),
        };
        Ok(read_fen(ruleset, &text)?)
    }

    /// Whether the position or any of `moves` comes from standard input.
    #[cfg(feature = "render")]
    pub(crate) fn reads_standard_input(&self, moves: &[String]) -> bool {
        self.fen.iter().chain(moves).any(|text| text == "-")
    }

    /// The game after `moves`, which may go on past a draw by rule.
    ///
    /// An argument may hold several moves, with or without their numbers. `-` reads them from
    /// standard input.
    pub(crate) fn game(&self, moves: &[String]) -> Result<Game> {
        let mut game = Game::from_position(self.position()?);
        let expand = |text: &String| if text == "-" { standard_input() } else { Ok(text.clone()) };
        let line = moves.iter().map(expand).collect::<Result<Vec<_>>>()?.join(" ");
        let mut end = 0;
        for piece in line.split_inclusive(char::is_whitespace) {
            end += piece.len();
            let rest = without_number(piece);
            let (start, word) = (end - rest.len(), rest.trim_end());
            if word.is_empty() || word.trim_end_matches(['+', '#']) == "e.p." {
                continue;
            }
            let ply = parse_ply(game.position(), word).map_err(|error| {
                Underlined::new(&error, &line, start..start + word.len()).with_help(error.hint())
            })?;
            game.replay(ply).into_diagnostic()?;
        }
        Ok(game)
    }
}

/// The position of a FEN or a line of EPD.
pub(crate) fn read_fen(ruleset: Ruleset, text: &str) -> Result<Position, Underlined> {
    fen::parse_under(ruleset, text).map_err(|error| {
        let fits =
            |other: &Variant| *other != ruleset.variant() && fen::parse(*other, text).is_ok();
        let help = fen::guess_variant(text)
            .filter(fits)
            .map(|other| format!("this is a position of {}: use --variant {other}", other.name()));
        Underlined::new(&error, text, error.span()).with_help(help)
    })
}

/// `e4` for `1.e4`, and nothing for `1.` or `1...`.
pub(crate) fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.starts_with(if rest == word { "..." } else { "." });
    if is_numbered { rest.trim_start_matches('.') } else { word }
}

/// The parser of a flag that names a player.
pub(crate) fn player(id: &str) -> Result<Player, &'static str> {
    Player::from_id(id).ok_or("the players are white, black and red")
}

pub(crate) fn standard_input() -> Result<String> {
    const LIMIT: u64 = 1 << 20;
    let mut input = String::new();
    let read = text::Decoder::new(io::stdin()).take(LIMIT + 1).read_to_string(&mut input);
    read.into_diagnostic().wrap_err("cannot read standard input")?;
    miette::ensure!(input.len() as u64 <= LIMIT, "standard input is longer than 1 MiB");
    Ok(input)
}
