use serde::Serialize;
use serde::ser::Error as _;
use serde_json::{Error, Result};

use super::board::last_move;
use super::lists::{write_list, write_long_move, write_move, write_reach};
use super::moves::{moves, reach};
use crate::{BoardView, ServerMessage, Table, Timestamp, Viewer, text};

/// Writes the views of one table as JSON, for a host with many viewers.
///
/// What all viewers share is written once for each `seq`. Long lists are written entry by entry,
/// since holding them whole costs more than working them out.
#[derive(Clone, Debug, Default)]
pub struct ViewWriter {
    seq: u32,
    start_fen: String,
    fen: String,
    legal_moves: Vec<u8>,
    /// Empty until a viewer wants it.
    board: Vec<u8>,
}

impl ViewWriter {
    /// The JSON of a [`ServerMessage::View`] that holds [`Table::view`].
    pub fn message(&mut self, table: &Table, viewer: &Viewer, now: Timestamp) -> Result<String> {
        self.catch_up(table, !viewer.brief)?;
        let outline = table.outline(viewer, now, &self.fen, &self.start_fen);
        let outline = to_text(&ServerMessage::View(outline.into()))?;
        let board = if viewer.brief { &b"null"[..] } else { &self.board };
        let mut json = Vec::with_capacity(outline.len() + self.legal_moves.len() + board.len());
        let rest = copy_until(&outline, r#""legal_moves":"#, "[]", &mut json)?;
        json.extend(&self.legal_moves);
        let rest = copy_until(rest, r#""board":"#, "null", &mut json)?;
        json.extend(board);
        json.extend(rest.as_bytes());
        String::from_utf8(json).map_err(Error::custom)
    }

    /// Works out ahead what [`ViewWriter::message`] will need, going by who viewed the last `seq`.
    pub fn prepare(&mut self, table: &Table) -> Result<()> {
        if self.board.is_empty() { Ok(()) } else { self.catch_up(table, true) }
    }

    fn catch_up(&mut self, table: &Table, wants_board: bool) -> Result<()> {
        if self.seq != table.seq() {
            self.move_on(table)?;
        }
        if wants_board && self.board.is_empty() {
            write_board(table, &self.fen, &mut self.board).inspect_err(|_| self.board.clear())?;
        }
        Ok(())
    }

    fn move_on(&mut self, table: &Table) -> Result<()> {
        if self.start_fen.is_empty() {
            self.start_fen = text::fen(table.game().start());
        }
        self.board.clear();
        self.legal_moves.clear();
        write_list(&mut self.legal_moves, table.legal_moves(), write_long_move)?;
        (self.seq, self.fen) = (table.seq(), text::fen(table.game().position()));
        Ok(())
    }
}

fn write_board(table: &Table, fen: &str, json: &mut Vec<u8>) -> Result<()> {
    let (game, position) = (table.game(), table.game().position());
    let last_move = last_move(game, game.plies().len());
    let outline =
        to_text(&BoardView { last_move, ..BoardView::outline(position, fen.to_owned()) })?;
    let rest = copy_until(&outline, r#""moves":"#, "[]", json)?;
    write_list(json, moves(position, &table.legal_moves()), write_move)?;
    let rest = copy_until(rest, r#""reach":"#, "[]", json)?;
    write_list(json, reach(position), write_reach)?;
    json.extend(rest.as_bytes());
    Ok(())
}

fn to_text(outline: &impl Serialize) -> Result<String> {
    let mut json = Vec::with_capacity(4096);
    serde_json::to_writer(&mut json, outline)?;
    String::from_utf8(json).map_err(Error::custom)
}

/// Copies `outline` up to the `blank` value of `key`, and gives what follows that. A player's name
/// cannot pass for a key, since quotes are escaped inside a string.
fn copy_until<'a>(outline: &'a str, key: &str, blank: &str, json: &mut Vec<u8>) -> Result<&'a str> {
    let parts = outline.find(key).map(|start| outline.split_at(start + key.len()));
    let parts = parts.and_then(|(before, after)| Some((before, after.strip_prefix(blank)?)));
    let (before, after) = parts.ok_or_else(|| Error::custom(format!("no blank for {key}")))?;
    json.extend(before.as_bytes());
    Ok(after)
}
