use std::sync::Arc;

use super::answers::Answers;
use super::limits::Limits;
use crate::engines::{Computers, EnginePool};
use crate::games::Games;
use crate::metrics::Metrics;
use crate::settings::Settings;
use crate::shutdown::Shutdown;
use crate::store::Store;
use crate::tournaments::Tournaments;

/// The parts that the routes call. It does nothing itself.
pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) share_url: Option<String>,
    pub(crate) store: Arc<Store>,
    pub(crate) games: Arc<Games>,
    pub(crate) tournaments: Arc<Tournaments>,
    pub(crate) engines: Arc<EnginePool>,
    pub(crate) computers: Arc<Computers>,
    pub(crate) limits: Limits,
    pub(crate) answers: Answers,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) shutdown: Shutdown,
}

pub(super) type Shared = axum::extract::State<Arc<App>>;
