//! The games of a match as PGN.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use miette::{Context, IntoDiagnostic, Result};
use vorchess_notation::pgn::{NodeId, Record};

use super::entrant::Entrant;
use super::referee::Played;

/// A file that games are added to as they end, so that an interrupted match loses none.
pub(super) struct GameLog {
    file: File,
    path: PathBuf,
}

impl GameLog {
    pub(super) fn open(path: &Path) -> Result<GameLog> {
        let file = File::options().create(true).append(true).open(path).into_diagnostic();
        let file = file.wrap_err_with(|| format!("cannot write {}", path.display()))?;
        Ok(GameLog { file, path: path.to_owned() })
    }

    pub(super) fn add(&mut self, played: &Played, entrants: &[Entrant]) -> Result<()> {
        let text = format!("{}\n", record(played, entrants));
        let written = self.file.write_all(text.as_bytes()).into_diagnostic();
        written.wrap_err_with(|| format!("cannot write {}", self.path.display()))
    }
}

fn record(played: &Played, entrants: &[Entrant]) -> Record {
    let mut record = Record::from_game(&played.game);
    let (tags, seats) = (record.tags_mut(), entrants.len());
    tags.set("Event", "Engine match");
    tags.set("Date", vorchess_saves::pgn_date(std::time::SystemTime::now()));
    tags.set("Round", format!("{}.{}", played.index / seats + 1, played.index % seats + 1));
    let shares_clock = entrants.iter().all(|entrant| entrant.clock == entrants[0].clock);
    for (entrant, colour) in entrants.iter().zip(&played.colours) {
        tags.set(&colour.to_string(), &entrant.name);
        if let Some(clock) = entrant.clock {
            let whose = if shares_clock { String::new() } else { colour.to_string() };
            tags.set(&format!("{whose}TimeControl"), clock.to_string());
        }
    }
    if played.capped {
        tags.set("Termination", "adjudication");
    }

    let nodes: Vec<NodeId> = record.main_line().collect();
    for &(ply, left) in &played.clock_readings {
        record.notes_mut(nodes[ply]).clock = Some(left);
    }
    if let Some(&last) = nodes[..played.opening_plies].last() {
        record.notes_mut(last).comment = "End of the opening.".into();
    }
    if !played.forfeits.is_empty() {
        let sentences: Vec<String> =
            played.forfeits.iter().map(|(_, why)| format!("{why}.")).collect();
        record.notes_mut(record.end()).comment = sentences.join(" ");
    }
    record
}
