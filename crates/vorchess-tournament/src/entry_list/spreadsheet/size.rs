//! Measures a spreadsheet before it is read: a small file can unpack to gigabytes.

use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};

use super::{Format, ListError, MOST_CELLS, unreadable};

const MOST_UNPACKED: usize = 32 << 20;

pub(super) fn check(bytes: &[u8]) -> Result<Format, ListError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let ods_content = archive.index_for_name("content.xml");
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        // The sizes that an archive declares need not be true.
        let (part, mut unpacked) = (archive.by_index(index).map_err(unreadable)?, vec![]);
        part.take(room as u64 + 1).read_to_end(&mut unpacked).map_err(unreadable)?;
        room = room.checked_sub(unpacked.len()).ok_or(ListError::LargeSpreadsheet)?;
        if Some(index) == ods_content {
            check_repeats(&unpacked)?;
        }
    }
    Ok(if ods_content.is_some() { Format::Ods } else { Format::Xlsx })
}

/// An `.ods` writes a repeated row, cell or space once with a count, and calamine writes them out.
/// Empty cells after the last filled one cost nothing, and most files have millions.
fn check_repeats(content: &[u8]) -> Result<(), ListError> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut extent, mut depth) = (Extent::default(), 0_usize);
    loop {
        let before = xml.buffer_position();
        match xml.read_event().map_err(unreadable)? {
            Event::Start(tag) => {
                depth += 1;
                extent.open(&tag);
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err(unreadable("it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
        extent.write((xml.buffer_position() - before) as f64);
        if extent.cells() > MOST_CELLS as f64 || extent.bytes > MOST_UNPACKED as f64 {
            return Err(ListError::LargeSpreadsheet);
        }
    }
}

/// What the sheets so far come to. Floats, since the counts can overflow any integer.
#[derive(Default)]
struct Extent {
    earlier_cells: f64,
    bytes: f64,
    /// How far the sheet has got, and how far its filled cells reach.
    row: f64,
    column: f64,
    height: f64,
    width: f64,
    row_copies: f64,
    /// Of the cell being read; none if it is empty.
    copies: f64,
}

impl Extent {
    fn open(&mut self, tag: &BytesStart) {
        let count = |name| {
            let attribute = tag.try_get_attribute(name).ok().flatten();
            attribute.map_or(1.0, |it| it.value.parse::<u32>().unwrap_or(u32::MAX).max(1).into())
        };
        match tag.name().as_ref() {
            "table:table" => {
                *self =
                    Extent { earlier_cells: self.cells(), bytes: self.bytes, ..Extent::default() };
            }
            "table:table-row" => {
                self.row_copies = count("table:number-rows-repeated");
                (self.row, self.column, self.copies) = (self.row + self.row_copies, 0.0, 0.0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = count("table:number-columns-repeated");
                (self.column, self.copies) = (self.column + repeats, 0.0);
                let mut names = tag.attributes().flatten().map(|attribute| attribute.key.0);
                if names.any(|name| name.contains("value") || name == "table:formula") {
                    (self.height, self.width) = (self.row, self.width.max(self.column));
                    self.copies = repeats * self.row_copies;
                }
            }
            "text:s" => self.write(count("text:c")),
            _ => {}
        }
    }

    fn write(&mut self, bytes: f64) {
        self.bytes += bytes * self.copies;
    }

    fn cells(&self) -> f64 {
        self.earlier_cells + self.height * self.width
    }
}
