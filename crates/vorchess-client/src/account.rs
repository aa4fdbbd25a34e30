//! Signing in, and an account's games.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::server::Server;
use crate::trouble::Trouble;

/// An account that is signed in.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// Its name.
    pub name: String,
    /// It also holds each of the account's seats.
    pub token: String,
}

impl std::fmt::Debug for Account {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl Server {
    /// Begins a session.
    pub fn sign_in(&self, name: &str, password: &str) -> Result<Account, Trouble> {
        self.post("/sessions", None, &json!({ "name": name, "password": password }))
    }

    /// The account that a token is of.
    pub fn account(&self, token: &str) -> Result<Account, Trouble> {
        #[derive(Deserialize)]
        struct Named {
            name: String,
        }
        let Named { name } = self.get("/account", Some(token))?;
        Ok(Account { name, token: token.to_owned() })
    }

    /// The ids of an account's latest games, or only of those that are `unfinished`.
    pub fn games_of(&self, account: &Account, unfinished: bool) -> Result<Vec<String>, Trouble> {
        #[derive(Deserialize)]
        struct Page {
            games: Vec<Game>,
        }
        #[derive(Deserialize)]
        struct Game {
            id: String,
        }
        let name = percent_encoding::utf8_percent_encode(
            &account.name,
            percent_encoding::NON_ALPHANUMERIC,
        );
        let route = format!("/players/{name}/games?limit=100&unfinished={unfinished}");
        let page: Page = self.get(&route, Some(&account.token))?;
        Ok(page.games.into_iter().map(|game| game.id).collect())
    }
}
