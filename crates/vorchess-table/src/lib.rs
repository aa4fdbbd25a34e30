#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod absence;
mod clock;
mod computer;
mod consent;
mod decide;
mod event;
mod offers;
mod record;
mod refusal;
mod rematch;
mod seat;
mod table;
mod terms;
mod wire;

pub use clock::{TimeControl, Timestamp};
pub use computer::ComputerTask;
pub use event::{BadEvent, Event, FORMAT_VERSION};
pub use refusal::{Invalid, NotAllowed, Refusal};
pub use seat::{Account, MAX_LEVEL, MAX_NAME_CHARS, Occupant};
pub use table::{Status, Table};
pub use terms::Terms;
pub use wire::messages::{Action, ClientMessage, Query, ServerMessage};
pub use wire::new_game::{ClockSpec, NewGame, SeatRequest};
pub use wire::offer_kind::OfferKind;
pub use wire::summary::Summary;
pub use wire::view::{Abilities, DeclinedOffer, OfferView, PlyView, SeatView, View, Viewer};
