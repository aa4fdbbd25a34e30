//! The container that tables and checkpoints share. Numbers are little-endian.
//!
//! | bytes | hold |
//! | --- | --- |
//! | 8 | `VORTABLE`, or `VORCHECK` for a checkpoint |
//! | 2 | the version |
//! | 2 + n | a length, and the ending with its house rules as text: `KQvKR free-castle` |
//! | 4 + n, repeated | a length, and a section: raw DEFLATE |
//! | 4 | the CRC-32 of all that comes before |

use std::ops::Range;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::Ending;

/// The version of the format.
pub const VERSION: u16 = 1;

pub(crate) type Magic = [u8; 8];

/// Why bytes are not the table or checkpoint that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    /// They do not begin as they should.
    #[error("it is not a file of solved endings")]
    Foreign,
    /// They are of another version.
    #[error("its format has version {0}, and this program reads version {VERSION}")]
    Version(u16),
    /// They were cut short or changed.
    #[error("its checksum is wrong, so it was cut short or changed")]
    Checksum,
    /// They are sound, but of this other ending or other house rules.
    #[error("it holds another ending, {0}")]
    OtherEnding(String),
    /// The sections are not those of the ending.
    #[error("its contents do not fit the ending")]
    Contents,
}

fn label(ending: Ending) -> String {
    format!("{ending} {}", ending.house_rules()).trim_end().to_owned()
}

pub(crate) fn pack(magic: Magic, ending: Ending, sections: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let sections = sections.iter().map(AsRef::as_ref);
    let label = label(ending);
    let mut bytes = Vec::with_capacity(sections.clone().map(|it| it.len() + 4).sum::<usize>() + 96);
    bytes.extend(magic);
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend((label.len() as u16).to_le_bytes());
    bytes.extend(label.bytes());
    for section in sections {
        bytes.extend((section.len() as u32).to_le_bytes());
        bytes.extend(section);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Where each section lies in `bytes`.
pub(crate) fn unpack(
    magic: Magic,
    ending: Ending,
    bytes: &[u8],
) -> Result<Vec<Range<usize>>, Damage> {
    let (body, checksum) = bytes.split_last_chunk().ok_or(Damage::Checksum)?;
    let rest = body.strip_prefix(&magic).ok_or(Damage::Foreign)?;
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err(Damage::Checksum);
    }
    let (&[low, high, length @ ..], rest) =
        rest.split_first_chunk::<4>().ok_or(Damage::Contents)?;
    let version = u16::from_le_bytes([low, high]);
    if version != VERSION {
        return Err(Damage::Version(version));
    }
    let (name, mut rest) =
        rest.split_at_checked(u16::from_le_bytes(length).into()).ok_or(Damage::Contents)?;
    if name != label(ending).as_bytes() {
        return Err(Damage::OtherEnding(String::from_utf8_lossy(name).into_owned()));
    }
    let mut sections = Vec::new();
    while let Some((&length, after)) = rest.split_first_chunk() {
        let start = body.len() - after.len();
        rest = after.get(u32::from_le_bytes(length) as usize..).ok_or(Damage::Contents)?;
        sections.push(start..body.len() - rest.len());
    }
    Ok(sections)
}

/// `effort` runs from 1, the quickest, to 9.
pub(crate) fn deflate(bytes: &[u8], effort: u8) -> Vec<u8> {
    compress_to_vec(bytes, effort)
}

pub(crate) fn inflate(section: &[u8], limit: usize) -> Option<Vec<u8>> {
    decompress_to_vec_with_limit(section, limit).ok()
}
