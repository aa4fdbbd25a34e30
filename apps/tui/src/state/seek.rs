//! Waiting for opponents on a server.

use vorchess_client::{Remote, Seeking, Server, Wish};

use super::shared::Shared;
use crate::task::{Job, Ticket};

pub(crate) struct Seek {
    ticket: Ticket,
    /// The seek ends when this is dropped.
    _remote: Remote,
    /// How many are on the server, or why that is not known.
    pub(crate) company: Option<Result<u32, String>>,
}

impl Seek {
    pub(super) fn new(server: Server, wish: Wish, bots: bool, shared: &mut Shared) -> Seek {
        let chosen = &shared.preferences;
        let seeking = Seeking { wishes: vec![wish], name: chosen.name.clone(), bot: false, bots };
        let (account, (remote, signals)) = (shared.account_token(&server), Remote::pair());
        let ticket = shared.tasks.start(Job::Seek { server, account, seeking, signals });
        Seek { ticket, _remote: remote, company: None }
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        self.ticket.id == task
    }
}
