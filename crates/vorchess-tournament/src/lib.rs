#![doc = include_str!("../README.md")]

mod entries;
mod entry_list;
mod error;
mod event;
mod name;
mod pairing;
mod round;
mod settings;
mod sheet;
mod standings;
mod stored;

pub use entries::Entrant;
pub use entry_list::{Entry, EntryList, ListError};
pub use error::Error;
pub use event::Event;
pub use round::{Round, Table};
pub use settings::{Format, Settings};
pub use sheet::Sheet;
pub use standings::{Standing, Sum, Term};
