//! Glicko-2, with each game as a rating period of its own.
//!
//! A game of three counts as a result against each of the other two. The winner beats both, and
//! they draw with each other. In a drawn game, those who are still in beat one who is out.

use std::cmp::Ordering;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};
use vorchess_core::Player;
use vorchess_table::{Table, Timestamp};

use crate::store::site::ratings::RatingRow;

/// A rating is provisional while its deviation is greater.
const SURE_DEVIATION: f64 = 110.0;
/// Each such time without a game counts as an empty rating period.
const IDLE_PERIOD_MS: u64 = 7 * 86_400_000;

/// How a game ended for one player, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Lost,
    Drew,
    Won,
}

impl Place {
    pub(super) fn of(player: Player, table: &Table) -> Option<Place> {
        let seats = table.seat_views(table.opened_at());
        let seat = seats.iter().find(|seat| seat.color.0 == player)?;
        Some(match table.outcome()?.winner {
            Some(winner) if winner == player => Place::Won,
            None if !seat.out && seat.left.is_none() => Place::Drew,
            _ => Place::Lost,
        })
    }
}

fn estimate(row: &RatingRow, now: Timestamp) -> Glicko2Rating {
    let RatingRow { rating, deviation, volatility, .. } = *row;
    let idle = if row.games == 0 { 0 } else { now.saturating_sub(row.rated_at) / IDLE_PERIOD_MS };
    (0..idle).fold(Glicko2Rating { rating, deviation, volatility }, |it, _| decay_deviation(&it))
}

/// Each player's rating after a game.
pub(super) fn rate(players: &[(RatingRow, Place)], now: Timestamp) -> Vec<RatingRow> {
    let rate_one = |(own, place): &(RatingRow, Place)| {
        let result = |(other, other_place): &(RatingRow, Place)| {
            let outcome = match place.cmp(other_place) {
                Ordering::Greater => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Less => Outcomes::LOSS,
            };
            (estimate(other, now), outcome)
        };
        let others = players.iter().filter(|(other, _)| other.account != own.account);
        let results: Vec<_> = others.map(result).collect();
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&estimate(own, now), &results, &Glicko2Config::new());
        RatingRow {
            rating,
            deviation,
            volatility,
            provisional: deviation > SURE_DEVIATION,
            games: own.games + 1,
            wins: own.wins + u32::from(*place == Place::Won),
            draws: own.draws + u32::from(*place == Place::Drew),
            rated_at: now,
            ..own.clone()
        }
    };
    players.iter().map(rate_one).collect()
}

#[cfg(test)]
mod tests {
    use vorchess_core::Variant;

    use super::*;

    fn row(account: &str, rating: f64, deviation: f64) -> RatingRow {
        RatingRow { rating, deviation, ..RatingRow::new(account, Variant::VorChess.into()) }
    }

    #[test]
    fn the_example_of_glickmans_paper_comes_out() {
        let players = [
            (row("player", 1500.0, 200.0), Place::Drew),
            (row("beaten", 1400.0, 30.0), Place::Lost),
            (row("better", 1550.0, 100.0), Place::Won),
            (row("best", 1700.0, 300.0), Place::Won),
        ];
        let after = &rate(&players, 0)[0];
        assert_eq!((after.rounded(), after.deviation.round()), (1464, 152.0));
    }

    #[test]
    fn the_two_who_lose_a_game_of_three_lose_alike_and_a_long_rest_makes_a_rating_less_sure() {
        let places = [("a", Place::Won), ("b", Place::Lost), ("c", Place::Lost)];
        let players =
            places.map(|(id, place)| (RatingRow { games: 9, ..row(id, 1500.0, 60.0) }, place));
        let gains =
            |now| rate(&players, now).iter().map(|it| it.rounded() - 1500).collect::<Vec<_>>();
        assert_eq!(gains(0), [20, -10, -10]);
        assert!(gains(52 * IDLE_PERIOD_MS)[0] > 40);
    }
}
