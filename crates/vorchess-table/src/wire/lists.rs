//! The long lists of a view, as the JSON that serde would write.
//!
//! They are most of a busy server's work, and hold nothing that needs escaping. An entry with any
//! of the rarer fields is left to serde.

use serde_json::{Result, to_writer};
use vorchess_core::{Move, Square};

use crate::{MoveView, Reach, RoleId, Space, text};

pub(super) fn write_list<T>(
    json: &mut Vec<u8>,
    entries: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T) -> Result<()>,
) -> Result<()> {
    json.push(b'[');
    for (place, entry) in entries.into_iter().enumerate() {
        if place > 0 {
            json.push(b',');
        }
        write(json, entry)?;
    }
    json.push(b']');
    Ok(())
}

pub(super) fn write_long_move(json: &mut Vec<u8>, mv: Move) -> Result<()> {
    write_after(json, b"", &text::long(mv));
    Ok(())
}

pub(super) fn write_move(json: &mut Vec<u8>, view: MoveView) -> Result<()> {
    let MoveView {
        long,
        san,
        from,
        to,
        role: Some(RoleId(role)),
        route,
        transit: None,
        captured: None,
        promoted: None,
        rook: None,
        lost_in_vortex: false,
        king_leaves_castle: false,
        eliminated,
    } = &view
    else {
        return to_writer(json, &view);
    };
    if !eliminated.is_empty() {
        return to_writer(json, &view);
    }
    write_after(json, br#"{"long":"#, long);
    write_after(json, br#","san":"#, san);
    write_space_after(json, br#","from":"#, *from);
    write_space_after(json, br#","to":"#, *to);
    write_after(json, br#","role":"#, role.name());
    close_with_route(json, route)
}

pub(super) fn write_reach(json: &mut Vec<u8>, reach: Reach) -> Result<()> {
    let Reach { from, to, route, transit: None } = &reach else { return to_writer(json, &reach) };
    write_space_after(json, br#"{"from":"#, *from);
    write_space_after(json, br#","to":"#, *to);
    close_with_route(json, route)
}

fn close_with_route(json: &mut Vec<u8>, route: &[Space]) -> Result<()> {
    json.extend(br#","route":"#);
    write_list(json, route, |json, &space| {
        write_space_after(json, b"", space);
        Ok(())
    })?;
    json.push(b'}');
    Ok(())
}

fn write_after<const N: usize>(json: &mut Vec<u8>, key: &[u8; N], string: &str) {
    json.extend_from_slice(key);
    json.push(b'"');
    json.extend_from_slice(string.as_bytes());
    json.push(b'"');
}

fn write_space_after<const N: usize>(json: &mut Vec<u8>, key: &[u8; N], Space(square): Space) {
    json.extend_from_slice(key);
    match square.file().and_then(Square::file_letter).zip(square.rank()) {
        Some((file, rank)) => json.extend_from_slice(&[b'"', file as u8, b'1' + rank, b'"']),
        None => json.extend_from_slice(br#""@""#),
    }
}
