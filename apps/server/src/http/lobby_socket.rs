//! Being on the site: seeing who waits, seeking, and hearing of challenges.

use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::response::Response;

use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::extract::parse;
use super::limits::Ration;
use super::socket::{Closed, Socket, Upgrade};
use crate::accounts::Identity;
use crate::client::Client;
use crate::lobby::wire::{ChallengeLists, LobbyMessage, LobbyRequest, Seated, Seeker, Wish};
use crate::lobby::{Seeking, Seeks, public_id};
use crate::presence::Spot;
use crate::secret;
use crate::store::Channel;

/// Follow the lobby, and seek, over a WebSocket
///
/// The client sends `LobbyRequest`s and the server `LobbyMessage`s. The token is an account's, or a
/// guest's secret. A seek lives as long as the socket.
#[utoipa::path(get, path = "/api/v1/lobby/socket", operation_id = "lobby_socket", tag = "lobby",
    security((), ("token" = [])), responses((status = 101, description = "A WebSocket")))]
pub(super) async fn connect(
    State(app): Shared,
    Extension(client): Extension<Client>,
    mut identity: Identity,
    upgrade: Upgrade,
) -> ApiResult<Response> {
    let permit = app.limits.admit_socket(client)?;
    identity.key.get_or_insert_with(secret::new_token);
    let person = identity.person_id().unwrap_or_default().to_owned();
    let session = Session { app: app.clone(), client, identity, person, seeking: None, sent: None };
    Ok(upgrade.accept(app, client, permit, |socket| session.serve(socket)))
}

struct Session {
    app: Arc<App>,
    client: Client,
    identity: Identity,
    person: String,
    seeking: Option<Seeking>,
    sent: Option<ChallengeLists>,
}

async fn outcome(seeking: &mut Option<Seeking>) -> Option<Seated> {
    match seeking {
        Some(seeking) => seeking.seated().await,
        None => std::future::pending().await,
    }
}

async fn refuse(socket: &mut Socket, error: ApiError) -> Result<(), Closed> {
    socket.update(JsonText::of(&LobbyMessage::Error { error: error.into() })).await
}

impl Session {
    async fn serve(mut self, mut socket: Socket) -> Result<(), Closed> {
        let _visit = self.app.presence.by_socket(Spot::site(&self.person));
        let mut own = self.app.publisher.topic(Channel::Person(self.person.clone())).follow();
        let mut board = self.app.board.follow();
        socket.ping_often();
        socket.update(self.describe_seek()).await?;
        self.send_challenges(&mut socket).await?;
        loop {
            tokio::select! {
                biased;
                seated = outcome(&mut self.seeking) => {
                    self.seeking = None;
                    let seated = seated.map(|seat| JsonText::of(&LobbyMessage::Seated(seat)));
                    socket.update(seated.unwrap_or_else(|| self.describe_seek())).await?;
                }
                () = own.rung() => self.send_challenges(&mut socket).await?,
                Ok(()) = board.changed() => {
                    let Some(text) = board.borrow_and_update().clone() else { continue };
                    socket.update(Ok(JsonText(Bytes::from_owner(text)))).await?;
                }
                heard = socket.listen() => {
                    let Some(message) = socket.attend(heard).await? else { continue };
                    match parse(&message) {
                        Ok(LobbyRequest::Seek { wishes, seeker }) => {
                            self.seek(&mut socket, &wishes, &seeker).await?;
                        }
                        Ok(LobbyRequest::Ping) => socket.update(JsonText::of(&LobbyMessage::Pong)).await?,
                        Err(error) => refuse(&mut socket, error).await?,
                    }
                }
            }
        }
    }

    fn describe_seek(&self) -> ApiResult<JsonText> {
        let wishes = self.seeking.as_ref().map_or(Vec::new(), |seeking| seeking.wishes.clone());
        JsonText::of(&LobbyMessage::Seeking { you: public_id(&self.person), wishes })
    }

    async fn send_challenges(&mut self, socket: &mut Socket) -> Result<(), Closed> {
        socket.require_session(&mut self.identity).await?;
        match self.app.challenges.of(&self.person).await {
            Ok(lists) if self.sent.as_ref() == Some(&lists) => Ok(()),
            Ok(lists) => {
                let lists = self.sent.insert(lists).clone();
                socket.update(JsonText::of(&LobbyMessage::Challenges(lists))).await
            }
            Err(error) => socket.update(Err(error.into())).await,
        }
    }

    async fn seek(
        &mut self,
        socket: &mut Socket,
        wishes: &[Wish],
        seeker: &Seeker,
    ) -> Result<(), Closed> {
        if let Err(error) = self.admit(wishes) {
            return refuse(socket, error).await;
        }
        // The seek that it replaces may just have found a game, and then that one stands.
        if let Some(seeking) = self.seeking.take()
            && let Some(seat) = seeking.withdraw().await
        {
            socket.update(JsonText::of(&LobbyMessage::Seated(seat))).await?;
        } else if !wishes.is_empty() {
            socket.require_session(&mut self.identity).await?;
            match self.app.seeks.open(&self.identity, wishes, seeker).await {
                Ok(seeking) => self.seeking = Some(seeking),
                Err(error) => return refuse(socket, error.into()).await,
            }
        }
        socket.update(self.describe_seek()).await
    }

    fn admit(&self, wishes: &[Wish]) -> ApiResult<()> {
        Seeks::check(&self.identity, wishes)?;
        if wishes.is_empty() { Ok(()) } else { self.app.limits.admit(self.client, Ration::Seeks) }
    }
}
