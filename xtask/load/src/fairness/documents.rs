//! Files to import and boards to analyse that are dear for their size.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use vorchess_core::{Position, Variant};
use vorchess_notation::{fen, parse_move, san};

use super::rig::{Rig, Site, timed};
use crate::report::Report;
use crate::script::Script;

const LARGEST_FILE: usize = 4 << 20;
const LARGEST_BOARD: usize = 255 << 10;
const UNREAD: u8 = 50;

fn repeated(text: &str, bytes: usize) -> String {
    text.repeat(bytes / text.len())
}

/// A game with every other legal move as a variation, of nearly `bytes`.
fn bushy_game(bytes: usize) -> Result<String> {
    let (mut pgn, mut position) = (String::new(), Position::new(Variant::VorChess));
    for text in &Script::new(0, 2_000).moves {
        let (played, length) = (parse_move(&position, text)?, pgn.len());
        write!(pgn, "{} ", san::write(&position, played))?;
        for other in position.legal_moves().into_iter().filter(|&other| other != played) {
            write!(pgn, "({})", san::write(&position, other))?;
        }
        if pgn.len() + 2 > bytes {
            pgn.truncate(length);
            break;
        }
        position.play(played)?;
    }
    Ok(pgn + "*\n")
}

fn long_games() -> String {
    repeated(&(Script::new(0, 500).moves.join(" ") + " *\n"), LARGEST_FILE)
}

/// The seconds that it takes, whether the file is read or refused.
fn time_import(site: &Site, file: &str) -> Result<f64> {
    let ((status, _), seconds) =
        timed(|| site.visitor(1).send("POST", "analysis/import", file.as_bytes()))?;
    ensure!(matches!(status, 200 | 422), "an import got {status}");
    Ok(seconds)
}

pub(crate) fn import(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("importing the dearest files");
    let different_tags = (0..LARGEST_FILE / 13).map(|number| format!("[t{number:06} \"\"]\n"));
    let start = fen::write(&Position::new(Variant::VorChess));
    let files = [
        ("tags alone", repeated("[a \"\"]\n", LARGEST_FILE)),
        ("different tags", different_tags.collect()),
        ("empty games", repeated("*\n", LARGEST_FILE)),
        ("faulty games", repeated("e9 *\n", LARGEST_FILE)),
        ("long games", long_games()),
        ("variations", repeated(&bushy_game(LARGEST_BOARD)?, LARGEST_FILE)),
        ("one game's variations", format!("e4 {}", repeated("(d4)", LARGEST_FILE - 3))),
        ("one game's comments", format!("e4 {}", repeated("{a}", LARGEST_FILE - 3))),
        ("positions", repeated(&format!("{start}\n"), LARGEST_FILE)),
    ];
    for (name, file) in files {
        let site = rig.start()?;
        let seconds = time_import(&site, &file)?;
        let figures = format!("{:.0} MB at the peak, {seconds:.2} s", site.peak_megabytes()?);
        report.compare(format!("importing 4 MiB of {name}"), figures, "target: 100 MB, 2 s");
    }
    Ok(())
}

pub(crate) fn one_line(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("importing games on one line, and leaving");
    let site = rig.start()?;
    let time = |bytes| time_import(&site, &repeated("e4 * ", bytes));
    let (small, large, largest) = (time(50_000)?, time(200_000)?, time(LARGEST_FILE)?);
    report.compare(
        "importing `e4 * ` on one line: 50 kB, 200 kB and 4 MiB",
        format!("{small:.2} s, {large:.2} s and {largest:.2} s"),
        "target: in proportion",
    );

    let (file, before) = (long_games(), site.cpu_seconds()?);
    time_import(&site, &file)?;
    let whole = site.cpu_seconds()? - before;
    let stream = site.visitor(1).post_unread("analysis/import", file.as_bytes())?;
    std::thread::sleep(Duration::from_secs_f64(whole / 4.0));
    drop(stream);
    let at_leaving = site.cpu_seconds()?;
    site.wait_until_idle()?;
    report.compare(
        "CPU for an import after its caller has left",
        format!("{:.2} s, where the whole takes {whole:.2} s", site.cpu_seconds()? - at_leaving),
        "target: it stops",
    );
    Ok(())
}

pub(crate) fn unread(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("leaving {UNREAD} answers unread");
    let request =
        json!({"state": {"variant": "vorchess", "pgn": bushy_game(LARGEST_BOARD)?}}).to_string();
    for (addresses, who, budget) in [
        (1, "one address", "32 MiB, 64 at most"),
        (UNREAD, "as many addresses", "128 MiB and one answer"),
    ] {
        let site = rig.start()?;
        let size =
            site.visitor(0).fetch("POST", "analysis", request.as_bytes())?.len() as f64 / 1e6;
        let post = |number| {
            site.visitor(1 + number % addresses).post_unread("analysis", request.as_bytes())
        };
        let _streams: Vec<_> = (0..UNREAD).map(post).collect::<Result<_>>()?;
        site.wait_until_idle()?;
        site.visitor(0).post("analysis", &json!({"state": {}}))?;
        let (held, peak) = (site.metric("unread_bytes")? / 1048576.0, site.peak_megabytes()?);
        report.compare(
            format!("{UNREAD} unread answers of {size:.0} MB, for {who}"),
            format!("{held:.0} MiB held, {peak:.0} MB at the peak; others are served"),
            &format!("budget: {budget}"),
        );
    }
    Ok(())
}
