use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};
use vorchess_core::{Outcome, Reason, Variant};
use vorchess_tournament::{Event, Format, Round, Settings};

pub(crate) const BOTH_SIZES: [Variant; 2] = [Variant::VorChess, Variant::VorChess3];

pub(crate) fn event(variant: Variant, format: Format, players: usize, seed: u64) -> Event {
    let mut settings = Settings::new(variant, format);
    settings.seed = seed;
    let mut event = Event::new(settings).unwrap();
    for number in 0..players {
        event.add_player(&format!("P{number}")).unwrap();
    }
    event
}

/// Pairs a round, checks that it has everyone present once, and gives it random results.
pub(crate) fn play_round(event: &mut Event, rng: &mut Rng) -> Round {
    let round = event.pair().unwrap().clone();
    let colors = event.settings().variant.players();
    assert!(round.tables.iter().all(|table| table.players.len() == colors.len()));
    for player in event.players() {
        let seated = round.tables.iter().flat_map(|table| &table.players).chain(&round.byes);
        let times = seated.filter(|name| **name == player.name).count();
        assert!(times == 1 || (times == 0 && player.withdrawn), "{player:?} in {round:?}");
    }
    for table in round.pending() {
        let winner = colors[rng.usize(..colors.len())];
        let outcome = match rng.u8(..5) {
            0 => Outcome::draw(Reason::Agreement),
            1 | 2 => Outcome::win(winner, Reason::Checkmate),
            _ => Outcome::win(winner, Reason::Vortex),
        };
        event.record(round.number, table.number, outcome).unwrap();
    }
    round
}

pub(crate) fn play_out(event: &mut Event, rng: &mut Rng) {
    while !event.is_finished() {
        play_round(event, rng);
    }
}

/// Who has met whom, and in which seats.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) meetings: HashMap<(String, String), u32>,
    pub(crate) seats: HashMap<String, Vec<usize>>,
}

impl Tally {
    pub(crate) fn of(rounds: &[Round]) -> Tally {
        let mut tally = Tally::default();
        for table in rounds.iter().flat_map(|round| &round.tables) {
            for (seat, a) in table.players.iter().enumerate() {
                tally.seats.entry(a.clone()).or_default().push(seat);
                for b in table.players.iter().filter(|b| a < *b) {
                    *tally.meetings.entry((a.clone(), b.clone())).or_default() += 1;
                }
            }
        }
        tally
    }

    pub(crate) fn met(&self, a: &str, b: &str) -> u32 {
        self.meetings.get(&(a.min(b).to_owned(), a.max(b).to_owned())).copied().unwrap_or(0)
    }

    pub(crate) fn rematches(&self) -> u32 {
        self.meetings.values().map(|times| times - 1).sum()
    }

    pub(crate) fn times_in(&self, name: &str, seat: usize) -> usize {
        self.seats.get(name).map_or(0, |seats| seats.iter().filter(|&&s| s == seat).count())
    }

    /// The widest gap, for any player, between the colours they had most and least.
    pub(crate) fn color_gap(&self, colors: usize) -> usize {
        let gap = |name: &String| {
            let times = (0..colors).map(|seat| self.times_in(name, seat));
            times.clone().max().unwrap() - times.min().unwrap()
        };
        self.seats.keys().map(gap).max().unwrap()
    }

    /// The most games running that anyone had one colour.
    pub(crate) fn longest_run(&self) -> usize {
        let runs = self.seats.values().flat_map(|seats| seats.chunk_by(usize::eq));
        runs.map(<[usize]>::len).max().unwrap()
    }
}

/// An event with the given history, of players named by one letter. A round is such as
/// `AB:Av CD:= E`: A beat B by the Vortex (or `c`heckmate, `r`esignation, `f`orfeit), C and D drew
/// (or with `-`, stayed away), and E had the bye.
pub(crate) fn scripted(variant: &str, format: &str, players: &str, rounds: &[&str]) -> Event {
    let result = |code: &str| match code.split_at(1) {
        ("=", _) => json!({"winner": null, "by": "agreement"}),
        ("-", _) => json!({"winner": null, "by": "forfeit"}),
        (winner, by) => {
            let by = Reason::ALL.iter().map(|r| r.id()).rfind(|id| id.starts_with(by));
            json!({"winner": winner, "by": by})
        }
    };
    let round = |(number, text): (u32, &&str)| {
        let games = text.split(' ').filter_map(|game| game.split_once(':'));
        let tables = (1..).zip(games).map(|(table, (players, code))| {
            let players: Vec<char> = players.chars().collect();
            json!({"table": table, "players": players, "result": result(code)})
        });
        let byes: Vec<&str> = text.split(' ').filter(|word| word.len() == 1).collect();
        json!({"round": number, "tables": tables.collect::<Value>(), "byes": byes})
    };
    serde_json::from_value(json!({
        "version": 1, "variant": variant, "format": format, "rounds": rounds.len(), "seed": 0,
        "scoring": if variant.starts_with("vorchess") { "2-1-0" } else { "1-0.5-0" },
        "players": players.chars().map(|name| json!({"name": name})).collect::<Value>(),
        "pairings": (1..).zip(rounds).map(round).collect::<Value>(),
    }))
    .unwrap()
}
