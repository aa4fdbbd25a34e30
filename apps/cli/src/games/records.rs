//! `replay` and `fmt`: going through the games of PGN files.

use std::path::PathBuf;

use miette::Result;
use serde::{Serialize, Serializer};
use vorchess_core::{Player, Variant};
use vorchess_notation::fen;
use vorchess_notation::pgn::{Record, Tags};

use crate::files;
use crate::output::{self, out, outln};
use crate::ruleset::{HouseArgs, VariantParser, house_ids};

#[derive(clap::Args)]
pub(crate) struct Files {
    /// PGN files; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The variant of games that have no Variant tag [default: chess]
    #[arg(long, value_parser = VariantParser)]
    variant: Option<Variant>,
    #[command(flatten)]
    house: HouseArgs,
}

impl Files {
    pub(super) fn format(self) -> Result<()> {
        let mut separator = "";
        files::for_each_game(&self.paths, self.house.asked(self.variant), |record| {
            out!("{}{record}", std::mem::replace(&mut separator, "\n"));
            Ok(())
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    #[command(flatten)]
    files: Files,
    /// Give each game as a line of JSON, with its tags and final position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    variant: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    house: Vec<&'static str>,
    #[serde(serialize_with = "as_map")]
    tags: &'a Tags,
    plies: usize,
    fen: String,
    result: &'static str,
}

fn as_map<S: Serializer>(tags: &Tags, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter())
}

impl ReplayArgs {
    pub(super) fn run(self) -> Result<()> {
        files::for_each_game(
            &self.files.paths,
            self.files.house.asked(self.files.variant),
            |record| {
                let (ruleset, plies) = (record.start().ruleset(), record.main_line().count());
                let result = record.result_text();
                if !self.json {
                    let unit = if plies == 1 { "ply" } else { "plies" };
                    outln!("{}: {result} ({ruleset}, {plies} {unit})", players(&record));
                    return Ok(());
                }
                let fen = fen::write(record.position(record.end()));
                output::json(&Summary {
                    variant: ruleset.variant().id(),
                    house: house_ids(ruleset),
                    tags: record.tags(),
                    plies,
                    fen,
                    result,
                })
            },
        )
    }
}

fn players(record: &Record) -> String {
    let name = |player: &Player| {
        record.tags().get(player.id()).filter(|name| !name.is_empty()).unwrap_or("?")
    };
    record.variant().players().iter().map(name).collect::<Vec<_>>().join(" - ")
}
