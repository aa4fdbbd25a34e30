//! The table, on injected time.

mod clocks;
mod house;
mod log;
mod offers;
mod seats;
mod strangers;
mod views;

use vorchess_core::{Player, Position, Variant};
use vorchess_notation::fen;
use vorchess_table::{Action, Event, Occupant, OfferKind, Table, Terms, TimeControl, View, Viewer};

const BLITZ: TimeControl = TimeControl::Increment { initial_ms: 60_000, increment_ms: 2_000 };
const RESIGN: Action = Action::Resign { seq: None };

/// A table with its log and the time.
struct Sitting {
    table: Table,
    log: Vec<Event>,
    now: u64,
}

impl Sitting {
    /// Ann, Bo and Cy at a new game.
    fn new(variant: Variant, clock: TimeControl) -> Sitting {
        Sitting::on(Terms::new(Position::new(variant), clock))
    }

    fn at(variant: Variant, position: &str) -> Sitting {
        Sitting::on(Terms::new(fen::parse(variant, position).unwrap(), TimeControl::Unlimited))
    }

    fn on(terms: Terms) -> Sitting {
        let people = ["Ann", "Bo", "Cy"].map(|name| Occupant::human(name).unwrap().with_key(name));
        Sitting::of(terms, people)
    }

    fn of(terms: Terms, occupants: impl IntoIterator<Item = Occupant>) -> Sitting {
        let seats = terms.start.variant().players().iter().copied().zip(occupants);
        let (table, log) = Table::with_seats(terms, seats, 0).unwrap();
        Sitting { table, log, now: 0 }
    }

    fn record(&mut self, event: Option<Event>) {
        self.table.apply(event.as_ref().unwrap()).unwrap();
        self.log.extend(event);
    }

    /// Acts, or gives the code of the refusal.
    fn act(&mut self, player: Player, action: Action) -> Result<(), &'static str> {
        let event = self.table.act(&[player], &action, self.now).map_err(|why| why.code().id())?;
        self.log.push(event);
        Ok(())
    }

    /// Plays the moves, each after `think_ms`.
    fn play(&mut self, moves: &str, think_ms: u64) {
        for text in moves.split_whitespace() {
            self.now += think_ms;
            let turn = self.table.game().position().turn();
            assert_eq!(self.act(turn, mv(text, None)), Ok(()), "{text}");
        }
    }

    fn offer(&mut self, player: Player, offer: OfferKind) -> Result<(), &'static str> {
        self.act(player, Action::Offer { offer, seq: Some(self.table.seq()) })
    }

    fn accept(&mut self, player: Player, offer: OfferKind) -> Result<(), &'static str> {
        self.act(player, Action::Accept { offer, seq: Some(self.table.seq()) })
    }

    fn view(&self, player: Player) -> View {
        self.table.view(&Viewer::new(&[player]), self.now)
    }

    fn clocks(&self) -> Vec<u32> {
        self.table.seat_views(self.now).iter().filter_map(|seat| seat.time_ms).collect()
    }

    fn result(&self) -> String {
        self.table.outcome().map_or("none".to_owned(), |outcome| outcome.to_string())
    }
}

fn mv(text: &str, seq: Option<u32>) -> Action {
    Action::Move { text: text.to_owned(), seq }
}
