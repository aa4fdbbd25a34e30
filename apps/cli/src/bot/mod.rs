//! `bot`: an engine that finds opponents on a server, and plays one game at a time.

mod connection;
mod game;
mod lobby;
mod player;

use std::env;

use clap::value_parser;
use miette::{IntoDiagnostic, Result, WrapErr};
use vorchess_client::{Account, Link, Seeking, Server, Wish, new_secret};
use vorchess_core::{Ruleset, Variant};
use vorchess_protocol::{VariantId, house_ids};
use vorchess_saves::Clock;
use vorchess_table::{ClockSpec, Occupant, Status};

use crate::output::{self, note, outln};
use crate::report::Usage;
use crate::ruleset::{HouseArgs, VariantParser};
use player::{Player, PlayerArgs};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Put our engine or any UCI engine on a server, to play whoever comes
    ///
    /// It plays as a guest, or as the account whose token is in VORCHESS_TOKEN. An account can be
    /// challenged and rated, and is marked as a bot for good.
    Bot(Args),
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The server's address
    #[arg(long, value_name = "URL")]
    server: Server,
    #[command(flatten)]
    player: PlayerArgs,
    /// The game to play [default: vorchess]
    #[arg(long, value_parser = VariantParser)]
    variant: Option<Variant>,
    #[command(flatten)]
    house: HouseArgs,
    /// Exit after so many games; those that are called off do not count
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Play only with this clock [default: the opponent's, or 3+2 against another bot]
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<Clock>,
    /// Its name as a guest [default: from the engine or the level]
    #[arg(long)]
    name: Option<String>,
    /// Play no rated games
    #[arg(long)]
    casual: bool,
    /// Play only people
    #[arg(long)]
    no_bots: bool,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Command::Bot(args) = self;
        let ruleset = args.house.ruleset(args.variant)?;
        let program = args.player.program()?;
        let mut player = Player::new(&args.player, program.as_ref(), ruleset)?;
        let name = args.name.clone().unwrap_or_else(|| player.name());
        Occupant::human(&name).map_err(|why| Usage(why.to_string()))?;
        let account = args.account()?;
        let token = match &account {
            Some(account) => account.token.clone(),
            None => new_secret().into_diagnostic()?,
        };
        let seeking = args.seeking(ruleset, name, account.is_some());
        let mut resumed = account.iter().flat_map(|it| unfinished(&args.server, it, ruleset));
        let mut played = 0;
        while args.games.is_none_or(|games| played < games) {
            let link = match resumed.next() {
                Some(link) => link,
                None => lobby::find_game(&args.server, &token, &seeking)?,
            };
            let result = game::play(&link, &mut player)?;
            played += u32::from(result.is_finished());
            if args.json { output::json(&result)? } else { outln!("{result}") }
        }
        Ok(())
    }
}

impl Args {
    fn account(&self) -> Result<Option<Account>> {
        let token = env::var("VORCHESS_TOKEN").unwrap_or_default();
        if token.trim().is_empty() {
            return Ok(None);
        }
        let account = connection::insist(|| self.server.account(token.trim()));
        let account = account.wrap_err("cannot sign in with VORCHESS_TOKEN")?;
        note!("Signed in as {}.", account.name);
        Ok(Some(account))
    }

    fn seeking(&self, ruleset: Ruleset, name: String, has_account: bool) -> Seeking {
        let casual = Wish {
            variant: Some(VariantId(ruleset.variant())),
            house: house_ids(ruleset.house_rules()),
            clock: ClockSpec::new(self.clock.unwrap_or(Clock::BLITZ).0),
            any_clock: self.clock.is_none(),
            ..Wish::default()
        };
        let may_be_rated = has_account && !self.casual && ruleset.house_rules().is_empty();
        let rated = may_be_rated.then(|| Wish { rated: true, ..casual.clone() });
        let wishes = rated.into_iter().chain([casual]).collect();
        Seeking { wishes, name, bot: true, bots: !self.no_bots }
    }
}

/// The games in which the account's clock is running, as after a restart.
fn unfinished(server: &Server, account: &Account, ruleset: Ruleset) -> Vec<Link> {
    let games = connection::insist(|| server.summaries(&server.games_of(account, true)?));
    let games = games.map_err(|why| note!("Its unfinished games cannot be listed: {why}"));
    let fitting = games.into_iter().flatten().filter(|game| {
        let summary = &game.summary;
        summary.status == Status::Playing
            && summary.clock.is_some_and(|clock| clock.initial_ms.is_some())
            && vorchess_protocol::ruleset(Some(summary.variant), &summary.house) == Ok(ruleset)
    });
    fitting.filter_map(|game| Link::new(server, &game.id, Some(&account.token))).collect()
}
