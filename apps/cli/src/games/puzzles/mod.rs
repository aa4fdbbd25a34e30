//! `puzzles`: listing them, and solving them at a prompt.

mod play;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use miette::{IntoDiagnostic, Result};
use serde_json::json;
use vorchess_core::Variant;
use vorchess_notation::long;
use vorchess_study::{Error, Puzzle, Theme, ThemesRequest, puzzles};

use crate::output::{self, outln};
use crate::ruleset::VariantParser;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the puzzles, the easiest first
    List {
        #[command(flatten)]
        which: Which,
        /// Give a line of JSON for each, with its solution
        #[arg(long)]
        json: bool,
    },
    /// List the themes, and how many puzzles each has
    Themes {
        /// The game
        #[arg(long, value_parser = VariantParser, default_value = "vorchess")]
        variant: Variant,
    },
    /// Solve puzzles that suit your rating, at a prompt
    Play(play::Args),
}

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Which {
    /// The game
    #[arg(long, value_parser = VariantParser, default_value = "vorchess")]
    variant: Variant,
    /// Only those with this theme
    #[arg(long, value_parser = theme_parser(), hide_possible_values = true)]
    theme: Option<Theme>,
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::all().map(|theme| PossibleValue::new(theme.id())))
        .map(|id| Theme::from_id(&id).expect("it is one of the possible values"))
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::List { which, json } => list(which, json),
            Command::Themes { variant } => {
                all_of(variant)?;
                for it in (ThemesRequest { variant: variant.into() }).answer().into_diagnostic()? {
                    outln!("{:16}{:>5}  {}", it.theme, it.puzzles, it.text);
                }
                Ok(())
            }
            Command::Play(args) => args.run(),
        }
    }
}

fn all_of(variant: Variant) -> Result<&'static [Puzzle]> {
    let all = puzzles(variant).into_diagnostic()?;
    let help = "vorchess, vorchess3 and vortex have them";
    miette::ensure!(!all.is_empty(), help = help, "{}", Error::NoPuzzles(variant));
    Ok(all)
}

fn list(Which { variant, theme }: Which, json: bool) -> Result<()> {
    let all = all_of(variant)?.iter();
    if !json {
        outln!("{:18}{:>16}  themes", "id", "estimated rating");
    }
    for puzzle in all.filter(|it| theme.is_none_or(|theme| it.themes.contains(&theme))) {
        let Puzzle { id, fen, rating, .. } = puzzle;
        let themes: Vec<_> = puzzle.themes.iter().map(|theme| theme.id()).collect();
        if json {
            let moves: Vec<_> = puzzle.moves.iter().map(|&mv| long::write(mv)).collect();
            output::json(
                &json!({"id": id, "fen": fen, "moves": moves, "rating": rating, "themes": themes}),
            )?;
        } else {
            outln!("{id:18}{rating:>16}  {}", themes.join(" "));
        }
    }
    Ok(())
}
