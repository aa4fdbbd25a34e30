//! The positions that a match's rounds start from, and reading them from PGN or EPD.

use std::io::{BufRead, Cursor, Read};
use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure, miette};
use vorchess_core::{Game, Ply, Position, Ruleset, Variant};
use vorchess_notation::fen;
use vorchess_notation::text::Decoder;
use vorchess_notation::unpack::Unpacker;
use vorchess_saves::AskedRules;

use crate::files;
use crate::position::read_fen;

/// Far longer than any line of EPD. A line of PGN may be longer, so no more is read at once.
const LONGEST_LINE: usize = 64 * 1024;

/// A game without the position after each ply, which would make a book a hundred times its size.
pub(super) struct Opening {
    start: Position,
    plies: Box<[Ply]>,
}

impl Opening {
    /// `game`, if a match under `ruleset` can go on from it. `which` names it in a refusal.
    pub(super) fn new(game: &Game, ruleset: Ruleset, which: &str) -> Result<Opening> {
        let (found, variant) = (game.start().ruleset(), ruleset.variant());
        ensure!(found.variant() == variant, "{which} is of {}, not {variant}", found.variant());
        ensure!(found == ruleset, "{which} is of {found}, not {ruleset}");
        ensure!(game.outcome().is_none(), "the game is already over in {which}");
        let is_full = game.position().players().len() == variant.players().len();
        ensure!(is_full, "a player is already out in {which}");
        Ok(Opening { start: game.start().clone(), plies: game.plies().into() })
    }

    pub(super) fn ruleset(&self) -> Ruleset {
        self.start.ruleset()
    }

    pub(super) fn game(&self) -> Game {
        let mut game = Game::from_position(self.start.clone());
        for &ply in &self.plies {
            game.replay(ply).expect("the plies are those of a game");
        }
        game
    }
}

/// The first openings of a book: at least one, and no more than `most`. All are checked.
pub(super) fn read(path: &Path, asked: AskedRules, most: usize) -> Result<Vec<Opening>> {
    let (mut openings, mut count) = (Vec::<Opening>::new(), 0);
    let mut add = |game: Game| -> Result<()> {
        count += 1;
        let first = openings.first().map_or(game.start().ruleset(), Opening::ruleset);
        let which = format!("opening {count}");
        let opening = Opening::new(&game, asked.or(first).into_diagnostic()?, &which)?;
        openings.extend((count <= most).then_some(opening));
        Ok(())
    };

    let mut text = Decoder::new(Unpacker::new(files::open(path)?));
    let mut head = String::new();
    while head.len() < LONGEST_LINE && !head.lines().next_back().is_some_and(has_content) {
        if !read_line(&mut text, &mut head, path)? {
            break;
        }
    }
    let is_epd = head.lines().next_back().is_some_and(fen::looks_like_fen);
    let mut text = Cursor::new(head).chain(text);
    if is_epd {
        let mut line = String::new();
        for number in 1.. {
            line.clear();
            if !read_line(&mut text, &mut line, path)? {
                break;
            }
            if has_content(&line) {
                let shown = fen::guess_variant(&line).unwrap_or(Variant::Chess);
                let position = read_fen(asked.or(shown.into()).into_diagnostic()?, line.trim_end());
                let place = || format!("{}:{number}", files::name(path));
                add(Game::from_position(position.map_err(|error| error.at(place()))?))?;
            }
        }
    } else {
        for record in files::games_from(text, path, asked)? {
            let record = record.map_err(|error| files::pgn_report(path, asked, &error))?;
            add(record.game_at(record.end()))?;
        }
    }
    Ok(openings)
}

fn has_content(line: &str) -> bool {
    line.trim_start().starts_with(|first| !matches!(first, '#' | ';' | '%'))
}

/// Adds the next line to `line`, or the start of one that is too long. `false` at the end.
fn read_line(text: &mut impl BufRead, line: &mut String, path: &Path) -> Result<bool> {
    let start = line.len();
    loop {
        let cannot_read = |error| miette!("cannot read {}: {error}", files::name(path));
        let piece = text.fill_buf().map_err(cannot_read)?;
        let end = piece.iter().position(|&byte| byte == b'\n').map_or(piece.len(), |at| at + 1);
        // The decoder never ends a piece inside a character.
        line.push_str(&String::from_utf8_lossy(&piece[..end]));
        text.consume(end);
        if end == 0 || line.ends_with('\n') || line.len() - start > LONGEST_LINE {
            return Ok(line.len() > start);
        }
    }
}
