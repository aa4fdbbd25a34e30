//! Reading and writing the user's files. `-` is standard input, and a write is all or nothing.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use miette::{Context, IntoDiagnostic, Report, Result, miette};
use same_file::Handle;
use vorchess_notation::pgn::{PgnError, PgnErrorKind, Record};
use vorchess_saves::{AskedRules, atomic};

use crate::report::{self, AlreadyReported, Underlined, Usage};

/// What to call a file in a message.
pub(crate) fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`. `vorchess_notation::text::Decoder` makes it UTF-8.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).into_diagnostic();
    Ok(Box::new(file.wrap_err_with(|| format!("cannot read {}", name(path)))?))
}

/// The games of a PGN file, each a record or its error. A file with no game gives one error.
pub(crate) fn games(
    path: &Path,
    asked: AskedRules,
) -> Result<impl Iterator<Item = Result<Record>>> {
    let games = games_from(open(path)?, path, asked)?;
    Ok(games.map(move |game| game.map_err(|error| pgn_report(path, asked, &error))))
}

/// As [`games`], from a file that is open already, and with errors that have yet to be reported.
pub(crate) fn games_from<R: Read + 'static>(
    source: R,
    path: &Path,
    asked: AskedRules,
) -> Result<impl Iterator<Item = Result<Record, PgnError>> + use<R>> {
    let mut reader = asked.games(Box::new(source)).peekable();
    miette::ensure!(reader.peek().is_some(), "{} holds no game in PGN", name(path));
    Ok(reader)
}

/// Visits every good game of every file, for a command that prints. Bad games and files are
/// reported as they are met, and make the result an error once all the others have been visited.
pub(crate) fn for_each_game(
    paths: &[PathBuf],
    asked: AskedRules,
    mut visit: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    paths.iter().try_for_each(|path| protect(path, Path::new("-")))?;
    let mut result = Ok(());
    let mut complain = |error: Report| {
        report::print(&error);
        result = Err(AlreadyReported.into());
    };
    for path in paths {
        for game in games(path, asked).map_err(&mut complain).into_iter().flatten() {
            match game {
                Ok(record) => visit(record)?,
                Err(error) => complain(error),
            }
        }
    }
    result
}

pub(crate) fn pgn_report(path: &Path, asked: AskedRules, error: &PgnError) -> Report {
    if let PgnErrorKind::Io(cause) = error.kind() {
        return miette!("cannot read {}: {cause}", name(path));
    }
    let place = error.place();
    let assumption = (asked.variant.is_none() && error.is_variant_assumed()).then(|| {
        "a game with no Variant tag is read as chess unless you give --variant".to_owned()
    });
    let help =
        error.hint().into_iter().chain(assumption).reduce(|first, second| first + "\n" + &second);
    Underlined::new(
        format!("game {}: {}", error.game(), error.kind()),
        &place.excerpt,
        place.span.clone(),
    )
    .at(format!("{}:{}:{}", name(path), place.line, place.column))
    .with_help(help)
    .into()
}

/// Refuses an `output` that is the file `input`, by whatever name, link or redirection.
pub(crate) fn protect(input: &Path, output: &Path) -> Result<()> {
    let identify = |path: &Path, standard: fn() -> io::Result<Handle>| {
        // Opening a named pipe would wait for its other end.
        let handle = if path == "-" {
            standard()
        } else {
            Handle::from_path(path.is_file().then_some(path)?)
        };
        handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|data| data.is_file()))
    };
    let read = identify(input, Handle::stdin);
    if read.is_some() && read == identify(output, Handle::stdout) {
        let message = format!("the output would overwrite its input, {}", name(input));
        return Err(Usage(message).into());
    }
    Ok(())
}

/// Replaces a file in one step, so that a crash leaves either the old contents or the new.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let written = atomic::replace(path, contents).into_diagnostic();
    written.wrap_err_with(|| format!("cannot write {}", path.display()))
}

/// The folder for this program in the user's data folder. It may not exist yet.
pub(crate) fn data_folder() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().into_diagnostic();
    Ok(folders.wrap_err("cannot find your data folder")?.data_dir().join("vorchess"))
}
