use serde::Serialize;
use vorchess_core::{Player, Scoring};
use vorchess_protocol::{Color, ReasonId, Score, VariantId, house_ids};
use vorchess_table::{ClockSpec, Occupant};
use vorchess_tournament::{Entrant, Round, Standing, Sum, Table};

use super::document::{GameLink, Tournament};
use super::wire::{EntrantView, PairedSeat, PairingResult, PairingView, RoundView, ScoringId};
use super::wire::{LentSeats, Stage, StandingView, TieBreak, TournamentView};

/// The fields of a view that depend on who looks.
#[derive(Serialize)]
pub(super) struct Rights {
    organiser: bool,
    you: Option<String>,
    your_game: Option<String>,
    lent_seats: Vec<LentSeats>,
}

impl Tournament {
    /// The tournament as the holder of the token with `key` sees it.
    pub(crate) fn view(&self, key: Option<&str>) -> TournamentView {
        let (event, settings) = (&self.event, self.event.settings());
        let Rights { organiser, you, your_game, lent_seats } = self.rights(key);
        TournamentView {
            seq: self.seq,
            title: settings.title.clone(),
            variant: VariantId(settings.variant),
            house: house_ids(settings.house_rules),
            format: settings.format,
            scoring: match settings.scoring {
                Scoring::TwoOneZero => ScoringId::TwoOneZero,
                _ => ScoringId::OneHalfZero,
            },
            clock: ClockSpec::new(self.clock),
            online: self.online,
            no_show_ms: self.no_show_ms,
            stage: match event.rounds().last() {
                None => Stage::Gathering,
                Some(_) if event.is_finished() => Stage::Finished,
                Some(round) if round.pending().next().is_some() => Stage::Playing,
                Some(_) if event.has_round_left() => Stage::BetweenRounds,
                Some(_) => Stage::Playing,
            },
            entries_open: self.entries_open && event.has_round_left(),
            total_rounds: event.total_rounds(),
            can_start_round: event.can_pair(),
            can_undo_round: event.can_unpair(),
            organiser,
            you,
            your_game,
            lent_seats,
            players: event.players().iter().map(|entrant| self.entrant_view(entrant)).collect(),
            rounds: event.rounds().iter().map(|round| self.round_view(round)).collect(),
            standings: event.standings().into_iter().map(standing_view).collect(),
        }
    }

    /// About how many bytes a view has.
    pub(crate) fn view_size(&self) -> usize {
        const BYTES_A_PLAYER_AND_ROUND: usize = 150;
        self.event.players().len() * (self.event.rounds().len() + 2) * BYTES_A_PLAYER_AND_ROUND
    }

    pub(super) fn rights(&self, key: Option<&str>) -> Rights {
        let organiser = key.is_some_and(|key| self.organiser_key == key);
        let you = key.and_then(|key| self.name_of(key));
        let seat = you.and_then(|name| self.current_seat(name));
        let is_yours = |link: &GameLink| {
            seat.is_some_and(|(at, color)| at.game == link.game && at.lent.contains(&Color(color)))
        };
        let lent = self.games.iter().filter(|link| !link.settled && !link.lent.is_empty());
        Rights {
            organiser,
            you: you.map(str::to_owned),
            your_game: seat.map(|(link, _)| link.game.clone()),
            lent_seats: (lent.filter(|link| organiser || is_yours(link)))
                .map(|link| LentSeats {
                    game: link.game.clone(),
                    token: self.lent_token(&link.game),
                })
                .collect(),
        }
    }

    fn current_seat(&self, name: &str) -> Option<(&GameLink, Player)> {
        let round = self.event.rounds().last()?;
        // Each follower asks, and the name is as it is kept, so `seat_of` need not tidy them all.
        let (table, color) = round.tables.iter().find_map(|table| {
            table.seats().find(|&(_, other)| other == name).map(|(color, _)| (table, color))
        })?;
        Some((self.link_at(round.number, table.number).filter(|link| !link.settled)?, color))
    }

    fn entrant_view(&self, entrant: &Entrant) -> EntrantView {
        let occupant = self.occupants.get(&entrant.name);
        EntrantView {
            name: entrant.name.clone(),
            level: occupant.and_then(Occupant::level),
            online: occupant.is_some(),
            withdrawn: entrant.withdrawn,
        }
    }

    fn round_view(&self, round: &Round) -> RoundView {
        let scoring = self.event.settings().scoring;
        let pairing = |table: &Table| PairingView {
            table: table.number,
            seats: (table.seats())
                .map(|(player, name)| PairedSeat {
                    color: Color(player),
                    name: name.to_owned(),
                    points: table.points(scoring, player).map(Score),
                })
                .collect(),
            game: (self.link_at(round.number, table.number))
                .filter(|link| !link.settled || table.outcome.is_some())
                .map(|link| link.game.clone()),
            result: table.outcome.map(|outcome| PairingResult {
                winner: table.winner().map(str::to_owned),
                reason: ReasonId(outcome.reason),
            }),
        };
        let tables = round.tables.iter().map(pairing).collect();
        RoundView { round: round.number, tables, byes: round.byes.clone() }
    }
}

fn standing_view(line: Standing) -> StandingView {
    let tie_break = |sum: Sum| TieBreak { total: Score(sum.total), working: format!("{sum:#}") };
    StandingView {
        rank: line.rank,
        name: line.name,
        points: Score(line.points),
        buchholz: line.buchholz.map(tie_break),
        among_tied: line.among_tied.map(tie_break),
        vortex_wins: line.vortex_wins,
        wins: line.wins,
        losses: line.losses,
        draws: line.draws,
        byes: line.byes,
        withdrawn: line.withdrawn,
    }
}
