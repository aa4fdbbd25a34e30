//! A server's games, as the rows of a list.

use vorchess_client::{Link, ListedGame, OpenSeek, Server};
use vorchess_core::Variant;
use vorchess_protocol::{HouseRuleId, VariantId, ruleset};
use vorchess_table::{ClockSpec, SeatView, Status, Summary};

use super::row::{Choice, Row};
use crate::store::clock_name;
use crate::task::{Games, Listing};

pub(super) fn rows(listing: &Listing, games: Games) -> Vec<Row> {
    let (Listing::Public(server) | Listing::Own { server, .. }) = listing;
    let listed = |games: &[ListedGame], choice: fn(Link) -> Choice| {
        Vec::from_iter(games.iter().filter_map(|game| game_row(server, game, choice)))
    };
    let sections = match games {
        Games::Public(lobby) => vec![
            ("Looking for a game", lobby.seeks.iter().map(|it| seek_row(server, it)).collect()),
            ("A seat is free", listed(&lobby.open, Choice::Join)),
            ("Being played", listed(&lobby.live, Choice::Watch)),
        ],
        Games::Own(games) => {
            let is_on =
                |it: &ListedGame| matches!(it.summary.status, Status::Waiting | Status::Playing);
            let (on, over): (Vec<_>, Vec<_>) = games.into_iter().partition(is_on);
            vec![("Going on", listed(&on, Choice::Join)), ("Over", listed(&over, Choice::Join))]
        }
    };
    Row::sections(sections)
}

fn terms(variant: Option<VariantId>, house: &[HouseRuleId], clock: Option<ClockSpec>) -> String {
    let rules = ruleset(variant, house).unwrap_or(Variant::default().into());
    let clock = clock.and_then(|clock| clock.time_control().ok());
    format!("{rules}  {}", clock.map_or("no clock".to_owned(), clock_name))
}

fn seek_row(server: &Server, OpenSeek { player, wish }: &OpenSeek) -> Row {
    let rating = player.rating.map_or(String::new(), |rating| format!(" ({rating:.0})"));
    let title = format!("{}{rating}{}", player.name, if player.bot { " [bot]" } else { "" });
    let rated = if wish.rated { "  rated" } else { "" };
    let details = terms(wish.variant, &wish.house, wish.clock) + rated;
    let wish = vorchess_client::Wish { any_clock: false, ..wish.clone() };
    Row::new(title, details, Choice::Seek { server: server.clone(), wish, is_bots: player.bot })
}

fn game_row(server: &Server, game: &ListedGame, choice: fn(Link) -> Choice) -> Option<Row> {
    let summary = &game.summary;
    let names = Vec::from_iter(summary.seats.iter().map(seat_name)).join(" - ");
    let details = terms(Some(summary.variant), &summary.house, summary.clock);
    let link = Link::new(server, &game.id, None)?;
    Some(Row::new(names, format!("{details}  {}", standing(summary)), choice(link)))
}

fn standing(summary: &Summary) -> String {
    let mover = summary.seats.iter().find(|seat| seat.color == summary.turn);
    match (summary.status, &summary.outcome_text, mover) {
        (Status::Aborted, ..) => "called off".to_owned(),
        (_, Some(result), _) => result.clone(),
        (Status::Playing, _, Some(mover)) => format!("{} to move", seat_name(mover)),
        _ => "waiting".to_owned(),
    }
}

pub(crate) fn seat_name(seat: &SeatView) -> String {
    match (seat.level, &seat.name) {
        (Some(level), _) => format!("Computer {level}"),
        (None, Some(name)) if seat.bot && !name.ends_with(" bot") => format!("{name} [bot]"),
        (None, Some(name)) => name.clone(),
        (None, None) => "(free seat)".to_owned(),
    }
}
