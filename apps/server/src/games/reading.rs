//! Reading a game. A reader leaves with the table as it then stands, and no move waits for it.

use std::sync::Arc;

use vorchess_core::Player;
use vorchess_table::Table;

use super::error::Error;
use super::held::{Held, look_for_news};
use super::live::LiveGame;

impl LiveGame {
    /// As it is now, whichever server wrote to it last.
    pub(crate) async fn read(self: &Arc<LiveGame>) -> Result<Arc<Table>, Error> {
        look_for_news(self).await?;
        self.read_as_heard().await
    }

    /// As far as this server has heard.
    pub(crate) async fn read_as_heard(self: &Arc<LiveGame>) -> Result<Arc<Table>, Error> {
        let _turn = self.readers.lock().await;
        Ok(Held::as_heard(self).await?.release())
    }

    /// The game, and the seats that `seats_in` finds, whose holder is noted as having come to it.
    pub(crate) async fn greet(
        self: &Arc<LiveGame>,
        seats_in: impl Fn(&Table) -> Vec<Player>,
    ) -> Result<(Arc<Table>, Vec<Player>), Error> {
        let table = self.read().await?;
        let seats = seats_in(&table);
        if table.arrival(&seats, self.writer.store.now()).is_none() {
            return Ok((table, seats));
        }
        drop(table);
        let held = Held::as_heard(self).await?;
        Ok((held.change(|table, now| Ok(table.arrival(&seats, now))).await?.release(), seats))
    }
}
