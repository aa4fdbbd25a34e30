//! Who waits for what. It is read and written once for all who look at it.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::seek::{Seek, public_id};
use super::wire::{LobbyMessage, SeekView};
use crate::fault::Fault;
use crate::games::ArchivedGame;
use crate::hub::Publisher;
use crate::presence::Presence;
use crate::shutdown::Shutdown;
use crate::store::site::{archive, lobby};
use crate::store::{Channel, Write};

const MOST_SEEKS: usize = 100;
const MOST_OPEN_GAMES: u32 = 20;
const OPEN_FOR_MS: u64 = 60 * 60_000;
const SLOW_OPEN_FOR_MS: u64 = 14 * 86_400_000;
/// Nothing rings when the number online changes.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// The least time between two messages, and what each follower adds to it.
const PAUSE: Duration = Duration::from_millis(100);
const PAUSE_PER_FOLLOWER: Duration = Duration::from_micros(500);

pub(crate) struct Board {
    publisher: Publisher,
    presence: Arc<Presence>,
    /// A [`LobbyMessage`] as JSON, while anyone follows.
    message: watch::Sender<Option<Arc<[u8]>>>,
}

impl Board {
    pub(crate) fn new(publisher: Publisher, presence: Arc<Presence>) -> Board {
        Board { publisher, presence, message: watch::Sender::default() }
    }

    pub(crate) fn follow(&self) -> watch::Receiver<Option<Arc<[u8]>>> {
        let mut follower = self.message.subscribe();
        follower.mark_changed();
        self.publisher.topic(Channel::Lobby).ring();
        follower
    }

    /// The longest waiting first, and people before bots.
    pub(crate) async fn seeks(&self) -> Result<Vec<SeekView>, Fault> {
        let store = &self.publisher.store;
        let rows = store.all(lobby::seeks(&self.presence.node, store.now())).await?;
        let mut views: Vec<SeekView> = Vec::new();
        for Seek { person, wishes, bots, .. } in rows.iter().filter_map(Seek::open) {
            let seeker = public_id(&person.id);
            for (wish, player) in wishes {
                if !views.iter().any(|view| view.seeker == seeker && view.wish == wish) {
                    views.push(SeekView { seeker: seeker.clone(), player, wish, bots });
                }
            }
            if views.len() >= MOST_SEEKS {
                break;
            }
        }
        views.truncate(MOST_SEEKS);
        views.sort_by_key(|view| view.player.bot);
        Ok(views)
    }

    /// The public games with a free seat, the latest first.
    pub(crate) async fn open_games(&self) -> Result<Vec<ArchivedGame>, Fault> {
        let store = &self.publisher.store;
        let [quick, slow] =
            [OPEN_FOR_MS, SLOW_OPEN_FOR_MS].map(|ms| store.now().saturating_sub(ms));
        let rows = store.all(archive::open_games(quick, slow, MOST_OPEN_GAMES)).await?;
        rows.into_iter().map(ArchivedGame::read).collect()
    }

    pub(crate) async fn unlist(&self, game: &str) -> Result<(), Fault> {
        self.publisher.commit(vec![archive::unlist(game).into(), Write::Ring(Channel::Lobby)]).await
    }

    async fn read(&self) -> Result<Arc<[u8]>, Fault> {
        let (seeks, open) = (self.seeks().await?, self.open_games().await?);
        let message = LobbyMessage::Lobby { online: self.presence.online().await?, seeks, open };
        Ok(serde_json::to_vec(&message).map_err(Fault::internal)?.into())
    }

    /// Keeps the followers up to date until the server stops.
    pub(crate) async fn run(self: Arc<Board>, shutdown: Shutdown) {
        let mut rings = self.publisher.topic(Channel::Lobby).follow();
        let publish = async {
            loop {
                let _ = tokio::time::timeout(LOOK_EVERY, rings.rung()).await;
                let followers = self.message.receiver_count() as u32;
                if followers == 0 {
                    self.message.send_replace(None);
                } else if let Ok(latest) = self.read().await {
                    let update =
                        |sent: &mut Option<_>| sent.replace(latest.clone()) != Some(latest);
                    self.message.send_if_modified(update);
                    tokio::time::sleep(PAUSE + PAUSE_PER_FOLLOWER * followers).await;
                }
            }
        };
        tokio::select! {
            () = publish => {}
            () = shutdown.begun() => {}
        }
    }
}
