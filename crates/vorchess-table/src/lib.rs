#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod analysis;
mod clock;
mod computer;
mod consent;
mod decide;
mod editor;
mod event;
mod ids;
mod offers;
mod record;
mod refusal;
mod rematch;
mod seat;
mod table;
mod terms;
mod text;
mod wire;

pub use analysis::{Analysis, AnalysisCommand, AnalysisRequest, AnalysisState, AnalysisView};
pub use analysis::{NodeView, Shares};
pub use clock::{TimeControl, Timestamp};
pub use computer::ComputerTask;
pub use editor::{CastlingRight, Edit, EditorRequest, EditorView, FaultView};
pub use event::{BadEvent, Event, FORMAT_VERSION};
pub use ids::{Color, OfferKind, ReasonId, RoleId, Score, Space, VariantId};
pub use refusal::Refusal;
pub use seat::{MAX_LEVEL, MAX_NAME_CHARS, Occupant};
pub use table::{Status, Table};
pub use terms::Terms;
pub use wire::board::{BoardView, CheckView, MaterialView, PieceView, PortalView, VortexView};
pub use wire::messages::{Action, ClientMessage, Problem, Query, ServerMessage};
pub use wire::moves::{MoveView, Reach, RookMove, Targets};
pub use wire::new_game::{ClockSpec, NewGame, SeatRequest};
pub use wire::summary::Summary;
pub use wire::view::{Abilities, DeclinedOffer, OfferView, OutcomeView, PlyView, SeatView};
pub use wire::view::{View, Viewer};
pub use wire::writer::ViewWriter;
