//! Reading the archive. Each answer takes a bounded number of rows, by an index.

use std::fmt;
use std::str::FromStr;

use vorchess_core::Variant;
use vorchess_protocol::VariantId;
use vorchess_table::Timestamp;

use super::keeper::Archive;
use super::wire::{GamePage, Leader, Leaderboard, Profile, RatingHistory, RatingPoint, RatingView};
use crate::fault::Fault;
use crate::games::ArchivedGame;
use crate::store::site::accounts::AccountRow;
use crate::store::site::archive::{self, Filter};
use crate::store::site::ratings::{self, RatingRow};

const LEADERS: u32 = 100;
const HISTORY: u32 = 500;

/// Where a page of games ends. It stays in place while games are added.
pub(crate) struct Cursor {
    opened_at: Timestamp,
    game: String,
}

impl Cursor {
    pub(crate) const START: Cursor = Cursor { opened_at: Timestamp::MAX, game: String::new() };

    pub(crate) fn after(game: &ArchivedGame) -> Cursor {
        Cursor { opened_at: game.opened_at, game: game.id.clone() }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.opened_at, self.game)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Cursor, ()> {
        let (time, game) = text.split_once('-').ok_or(())?;
        Ok(Cursor { opened_at: time.parse().map_err(drop)?, game: game.to_owned() })
    }
}

impl Archive {
    pub(crate) async fn profile(
        &self,
        account: AccountRow,
        online: bool,
    ) -> Result<Profile, Fault> {
        let AccountRow { id, name, bot, banned, created_at, .. } = account;
        let rows = self.store.all(ratings::of(std::slice::from_ref(&id))).await?;
        let rating = |variant: Variant| {
            let row = RatingRow::among(&rows, &id, variant.into());
            let RatingRow { provisional, games, wins, draws, .. } = row;
            let (rating, deviation) = (row.rounded(), row.deviation.round() as u32);
            let losses = games - wins - draws;
            let view = RatingView { rating, deviation, provisional, games, wins, draws, losses };
            (variant.id().to_owned(), view)
        };
        Ok(Profile {
            name,
            bot,
            banned,
            online,
            created_at,
            ratings: Variant::ALL.map(rating).into(),
        })
    }

    pub(crate) async fn history(
        &self,
        account: &str,
        variant: VariantId,
    ) -> Result<RatingHistory, Fault> {
        let changes = self.store.all(ratings::history(account, variant, HISTORY)).await?;
        let points =
            changes.iter().rev().map(|it| RatingPoint { at: it.at, rating: it.rating_after });
        Ok(RatingHistory { points: points.collect() })
    }

    pub(crate) async fn games_of(
        &self,
        account: &str,
        filter: Filter,
        before: &Cursor,
        limit: u32,
    ) -> Result<GamePage, Fault> {
        let page = archive::games_of(account, filter, (before.opened_at, &before.game), limit + 1);
        let rows = self.store.all(page).await?;
        let has_more = rows.len() > limit as usize;
        let games = rows.into_iter().take(limit as usize).map(ArchivedGame::read);
        let games: Vec<_> = games.collect::<Result<_, _>>()?;
        let next = games.last().filter(|_| has_more).map(|last| Cursor::after(last).to_string());
        Ok(GamePage { games, next })
    }

    pub(crate) async fn leaderboard(
        &self,
        variant: VariantId,
        bots: bool,
    ) -> Result<Leaderboard, Fault> {
        let rows = self.store.all(ratings::leaders(variant, bots, LEADERS)).await?;
        let players = rows.into_iter().map(|row| Leader {
            name: row.name,
            rating: row.standing.rounded(),
            provisional: row.standing.provisional,
            games: row.standing.games,
        });
        Ok(Leaderboard { players: players.collect() })
    }
}
