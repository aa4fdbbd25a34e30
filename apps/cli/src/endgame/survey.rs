//! `endgame verify` and `endgame stats`: passes over whole tables.

use std::sync::Arc;

use miette::{Result, miette};
use serde_json::json;
use vorchess_endgame::{Census, EndgameTable, Ending, Tablebase, map_in_parallel};
use vorchess_notation::fen;

use super::{Selection, build};
use crate::output::{self, outln};
use crate::tablebase;

pub(super) fn verify(selection: &Selection) -> Result<()> {
    let (tablebase, endings) = solved(selection)?;
    for &ending in &endings {
        let checked = tablebase.verify(&*table(&tablebase, ending)?, selection.threads.count());
        let positions = checked.map_err(|wrong| {
            let (at, path) =
                (fen::write(&wrong.position), tablebase::folder().map(|it| it.path(ending)));
            let help =
                path.map(|path| format!("delete {} to have it solved again", path.display()));
            miette!(
                help = help.unwrap_or_default(),
                "{ending} does not agree with the moves of {at}"
            )
        })?;
        outln!("{ending:<8}{positions:>10} positions agree with their moves");
        tablebase.clear();
    }
    Ok(())
}

#[derive(clap::Args)]
pub(crate) struct StatsArgs {
    #[command(flatten)]
    selection: Selection,
    /// Give a line of JSON for each ending and player to move, instead of a Markdown table
    #[arg(long)]
    json: bool,
}

impl StatsArgs {
    pub(super) fn run(self) -> Result<()> {
        let (tablebase, endings) = solved(&self.selection)?;
        let counted = map_in_parallel(self.selection.threads.count(), &endings, |&ending| {
            let census = table(&tablebase, ending).map(|table| table.census());
            tablebase.clear();
            census
        });
        if !self.json {
            outln!(
                "| ending | to move | wins | draws | loses | longest win, plies | its position |"
            );
            outln!("| --- | --- | --: | --: | --: | --: | --- |");
        }
        for (&ending, both) in endings.iter().zip(counted) {
            let name = ending.to_string();
            let sides = if ending.is_even() { 1 } else { 2 };
            for (mover, census) in name.split('v').zip(both?).take(sides) {
                self.print(&name, mover, &census)?;
            }
        }
        Ok(())
    }

    fn print(&self, ending: &str, mover: &str, census: &Census) -> Result<()> {
        let Census { won, drawn, lost, longest_win } = census;
        let longest = longest_win.as_ref().map(|(plies, position)| (plies, fen::write(position)));
        if self.json {
            let longest = longest.map(|(plies, fen)| json!({"plies": plies, "fen": fen}));
            return output::json(&json!({
                "ending": ending, "to_move": mover, "won": won, "drawn": drawn, "lost": lost,
                "longest_win": longest,
            }));
        }
        let shares = [won, drawn, lost]
            .map(|&it| format!("{:.1}%", 100.0 * it as f64 / (won + drawn + lost) as f64));
        let longest = longest.map_or(" |".to_owned(), |(plies, fen)| {
            format!("{plies} | `{}`", fen.trim_end_matches(" - - 0 1"))
        });
        outln!("| {ending} | {mover} | {} | {longest} |", shares.join(" | "));
        Ok(())
    }
}

fn solved(selection: &Selection) -> Result<(Tablebase, Vec<Ending>)> {
    let (folder, endings) = (tablebase::folder()?, selection.endings()?);
    build::complete(&folder, &endings, selection.threads.count())?;
    Ok((folder.tablebase(), endings))
}

fn table(tablebase: &Tablebase, ending: Ending) -> Result<Arc<EndgameTable>> {
    tablebase.table(ending).ok_or_else(|| miette!("the table of {ending} went missing"))
}
