//! The puzzles and the books. A native build has them inside; the wasm module is given each file
//! when it first needs it.

use std::sync::OnceLock;

use vorchess_core::Variant;

use crate::{Book, Error, Puzzle};

/// The text of a file in `data/`, where that is built in.
macro_rules! built_in {
    ($name:literal) => {
        DataFile {
            name: $name,
            text: if cfg!(target_arch = "wasm32") {
                None
            } else {
                Some(include_str!(concat!("../data/", $name)))
            },
            contents: OnceLock::new(),
        }
    };
}

static PUZZLES: [(Variant, DataFile<Vec<Puzzle>>); 3] = [
    (Variant::VorChess, built_in!("vorchess.puzzles")),
    (Variant::VorChess3, built_in!("vorchess3.puzzles")),
    (Variant::Vortex, built_in!("vortex.puzzles")),
];

static BOOKS: [(Variant, DataFile<Book>); 4] = [
    (Variant::VorChess, built_in!("vorchess.book")),
    (Variant::Vortex, built_in!("vortex.book")),
    (Variant::VortexFree, built_in!("vortex-free.book")),
    (Variant::Chess, built_in!("chess.book")),
];

struct DataFile<T> {
    name: &'static str,
    text: Option<&'static str>,
    contents: OnceLock<T>,
}

impl<T> DataFile<T> {
    fn get(&self, read: impl FnOnce(&str) -> Option<T>) -> Result<&T, Error> {
        match self.text {
            Some(text) => {
                Ok(self.contents.get_or_init(|| read(text).expect("a test reads each file")))
            }
            None => self.contents.get().ok_or(Error::NotLoaded(self.name)),
        }
    }

    fn load(&self, contents: Option<T>) -> bool {
        contents.map(|contents| self.contents.get_or_init(|| contents)).is_some()
    }
}

/// The puzzles of `variant`, the easiest first. Some variants have none.
pub fn puzzles(variant: Variant) -> Result<&'static [Puzzle], Error> {
    match PUZZLES.iter().find(|it| it.0 == variant) {
        Some((_, file)) => Ok(file.get(|text| Puzzle::read_all(variant, text))?),
        None => Ok(&[]),
    }
}

pub(crate) fn has_puzzles(variant: Variant) -> bool {
    PUZZLES.iter().any(|it| it.0 == variant)
}

/// The opening book of `variant`, which each game for two has.
pub fn book(variant: Variant) -> Result<Option<&'static Book>, Error> {
    let file = BOOKS.iter().find(|it| it.0 == variant);
    file.map(|(_, file)| file.get(|text| Book::read(variant, text))).transpose()
}

/// Takes the file that [`Error::NotLoaded`] has named, and tells whether it is sound.
pub fn load_data(name: &str, bytes: &[u8]) -> bool {
    let text = str::from_utf8(bytes).unwrap_or_default();
    if let Some((variant, file)) = PUZZLES.iter().find(|it| it.1.name == name) {
        return file.load(Puzzle::read_all(*variant, text));
    }
    BOOKS.iter().any(|(variant, file)| file.name == name && file.load(Book::read(*variant, text)))
}
