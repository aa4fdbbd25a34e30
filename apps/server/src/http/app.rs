use std::sync::Arc;

use super::answers::Answers;
use super::limits::Limits;
use crate::accounts::Accounts;
use crate::archive::Archive;
use crate::company::Companies;
use crate::engines::{Computers, EnginePool};
use crate::games::Games;
use crate::hub::Publisher;
use crate::lobby::{Board, Challenges, Seeks};
use crate::metrics::Metrics;
use crate::presence::Presence;
use crate::settings::Settings;
use crate::shutdown::Shutdown;
use crate::store::Store;
use crate::tournaments::Tournaments;

/// The parts that the routes call. It does nothing itself.
pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) share_url: Option<String>,
    pub(crate) store: Arc<Store>,
    pub(crate) publisher: Publisher,
    pub(crate) games: Arc<Games>,
    pub(crate) tournaments: Arc<Tournaments>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) archive: Arc<Archive>,
    pub(crate) presence: Arc<Presence>,
    pub(crate) seeks: Arc<Seeks>,
    pub(crate) challenges: Challenges,
    pub(crate) board: Arc<Board>,
    pub(crate) companies: Companies,
    pub(crate) engines: Arc<EnginePool>,
    pub(crate) computers: Arc<Computers>,
    pub(crate) limits: Limits,
    pub(crate) answers: Answers,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) shutdown: Shutdown,
}

pub(super) type Shared = axum::extract::State<Arc<App>>;
