use std::collections::HashMap;

use vorchess_core::Reason;

use crate::Event;

/// What pairing needs to know of one player's event so far.
#[derive(Clone, Default)]
pub(super) struct Record {
    /// In half points.
    pub(super) score: u32,
    /// Byes and wins by forfeit.
    pub(super) free_points: u32,
    /// Games as White, Black and Red.
    pub(super) seats: [u32; 3],
    /// The seat of the last game, and how many games running it has been that one.
    pub(super) run: Option<(usize, u32)>,
}

/// The event so far, for the players of a field.
pub(super) struct History {
    /// Two or three.
    pub(super) table_size: usize,
    pub(super) records: Vec<Record>,
    /// `ahead[a][b]`: the games in which `a` moved before `b`.
    ahead: Vec<Vec<u32>>,
}

impl History {
    pub(super) fn new(event: &Event, field: &[String]) -> History {
        let index: HashMap<&str, usize> = field.iter().map(String::as_str).zip(0..).collect();
        let mut history = History {
            table_size: event.settings.seats(),
            records: vec![Record::default(); field.len()],
            ahead: vec![vec![0; field.len()]; field.len()],
        };
        for table in event.rounds.iter().flat_map(|round| &round.tables) {
            history.add_game(table.players.iter().map(|name| index.get(name.as_str()).copied()));
            let is_forfeit = table.outcome.is_some_and(|it| it.reason == Reason::Forfeit);
            if let Some(&winner) = table.winner().filter(|_| is_forfeit).and_then(|w| index.get(w))
            {
                history.records[winner].free_points += 1;
            }
        }
        for line in event.standings() {
            if let Some(&player) = index.get(line.name.as_str()) {
                history.records[player].score = line.points.halves();
                history.records[player].free_points += line.byes;
            }
        }
        history
    }

    /// Counts a game, given who had each seat: `None` for someone outside the field.
    pub(super) fn add_game(&mut self, seats: impl Iterator<Item = Option<usize>>) {
        let mut earlier: Vec<usize> = vec![];
        for (seat, player) in seats.enumerate() {
            let Some(player) = player else { continue };
            let record = &mut self.records[player];
            record.seats[seat] += 1;
            record.run = Some((seat, record.run_in(seat) + 1));
            for &other in &earlier {
                self.ahead[other][player] += 1;
            }
            earlier.push(player);
        }
    }

    pub(super) fn players(&self) -> usize {
        self.records.len()
    }

    pub(super) fn games_ahead(&self, a: usize, b: usize) -> u32 {
        self.ahead[a][b]
    }

    pub(super) fn meetings(&self, a: usize, b: usize) -> u32 {
        self.ahead[a][b] + self.ahead[b][a]
    }

    pub(super) fn is_blank(&self) -> bool {
        self.records.iter().all(|record| record.run.is_none())
    }
}

impl Record {
    /// How many games running the player has just had this seat.
    pub(super) fn run_in(&self, seat: usize) -> u32 {
        self.run.filter(|run| run.0 == seat).map_or(0, |run| run.1)
    }

    /// Whether this seat would be the player's third running, or lead another by three games.
    pub(super) fn has_had_enough(&self, seat: usize, table_size: usize) -> bool {
        self.run_in(seat) >= 2
            || self.seats[..table_size].iter().any(|&games| self.seats[seat] >= games + 2)
    }

    /// By how many games this seat trails the one that the player has had most.
    pub(super) fn owed(&self, seat: usize) -> u32 {
        self.seats[0].max(self.seats[1]).max(self.seats[2]) - self.seats[seat]
    }
}
