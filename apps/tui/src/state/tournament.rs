//! A tournament that is followed on a server, and perhaps played in.

use vorchess_client::{Link, Pairing, Remote, Stage, Tournament, TournamentLink};

use super::row::{Choice, Row};
use super::shared::Shared;
use crate::task::{Job, Ticket};

pub(crate) struct Following {
    link: TournamentLink,
    token: Option<String>,
    pub(super) ticket: Ticket,
    _remote: Remote,
    event: Option<Tournament>,
}

impl Following {
    pub(super) fn new(link: TournamentLink, shared: &mut Shared) -> Following {
        Following::open(link, None, shared)
    }

    fn open(link: TournamentLink, entering: Option<String>, shared: &mut Shared) -> Following {
        let (token, (remote, signals)) = (shared.store.seats(&link.public()).pop(), Remote::pair());
        let job = Job::Follow { link: link.clone(), token: token.clone(), entering, signals };
        Following { link, token, ticket: shared.tasks.start(job), _remote: remote, event: None }
    }

    pub(crate) fn may_enter(&self) -> bool {
        self.event.as_ref().is_some_and(|it| it.you.is_none() && it.stage != Stage::Finished)
    }

    pub(super) fn enter(&mut self, name: &str, shared: &mut Shared) {
        *self = Following::open(self.link.clone(), Some(name.to_owned()), shared);
    }

    pub(super) fn keep(&mut self, token: String, shared: &mut Shared) {
        let kept = shared.store.keep_seat(&self.link.public(), &token);
        shared.report(kept);
        self.token = Some(token);
    }

    pub(super) fn title(&self) -> String {
        let Some(event) = &self.event else { return String::new() };
        let total = event.total_rounds.map_or(String::new(), |total| format!(" of {total}"));
        let stage = match event.stage {
            Stage::Gathering => "not begun".to_owned(),
            Stage::Playing => format!("round {}{total}", event.rounds.len()),
            Stage::Finished => "over".to_owned(),
        };
        format!("{} ({}, {stage})", event.title, event.variant.0.name())
    }

    /// Gives the rows, and the user's game if it is a new one.
    pub(super) fn take(&mut self, event: Tournament) -> (Vec<Row>, Option<Link>) {
        let known = self.event.take().and_then(|earlier| earlier.your_game);
        let begun = event.your_game.as_ref().filter(|&game| known.as_ref() != Some(game));
        let begun = begun.and_then(|it| Link::new(&self.link.server, it, self.token.as_deref()));
        let mut sections = Vec::from_iter(event.rounds.iter().rev().map(|round| {
            let tables = round.tables.iter().map(|table| self.table_row(table, &event));
            let byes =
                round.byes.iter().map(|it| Row::new(format!("     {it}"), "bye", Choice::Nothing));
            (format!("Round {}", round.round), Vec::from_iter(tables.chain(byes)))
        }));
        let standings = event.standings.iter().map(|line| {
            let own = if event.you.as_ref() == Some(&line.name) { " (you)" } else { "" };
            let title = format!("{:>3}  {}{own}", line.rank, line.name);
            Row::new(title, line.points.0.to_string(), Choice::Nothing)
        });
        let place = usize::from(event.stage == Stage::Playing).min(sections.len());
        sections.insert(place, ("Standings".to_owned(), standings.collect()));
        self.event = Some(event);
        (Row::sections(sections), begun)
    }

    fn table_row(&self, table: &Pairing, event: &Tournament) -> Row {
        let names = Vec::from_iter(table.seats.iter().map(|seat| seat.name.as_str())).join(" - ");
        let points = table.seats.iter().map(|seat| Some(seat.points?.0.to_string()));
        let result = points.collect::<Option<Vec<_>>>().map(|points| points.join(" - "));
        let is_own = table.seats.iter().any(|seat| event.you.as_ref() == Some(&seat.name));
        let token = self.token.as_deref().filter(|_| is_own);
        let link = table.game.as_ref().and_then(|game| Link::new(&self.link.server, game, token));
        let details = result.unwrap_or_else(|| "playing".to_owned());
        let choice =
            link.map_or(Choice::Nothing, if is_own { Choice::Join } else { Choice::Watch });
        Row::new(format!("{:>3}  {names}", table.table), details, choice)
    }
}
