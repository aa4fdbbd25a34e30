//! The running score of a match, and its summary for people and for scripts.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use vorchess_core::{Points, Ruleset};

use super::entrant::Entrant;
use super::referee::Played;
use super::repeats::Repeats;
use super::stats::{Estimate, SHARES, Sample, Sprt, Standing};
use crate::output::outln;
use crate::ruleset::with_house;

pub(super) struct Scoreboard {
    ruleset: Ruleset,
    seed: u64,
    sprt: Option<Sprt>,
    pub(super) games: usize,
    plies: usize,
    repeats: Repeats,
    tallies: Vec<Tally>,
    endings: BTreeMap<&'static str, u32>,
    /// In the order of the variant's players.
    wins_by_colour: Vec<u32>,
}

struct Tally {
    name: String,
    wins: u32,
    draws: u32,
    losses: u32,
    forfeits: usize,
    points: Points,
    /// Won in the round that is not complete yet.
    shares: u32,
    sample: Sample,
}

impl Scoreboard {
    pub(super) fn new(
        ruleset: Ruleset,
        entrants: &[Entrant],
        seed: u64,
        sprt: Option<Sprt>,
    ) -> Scoreboard {
        let tally = |entrant: &Entrant| Tally {
            name: entrant.name.clone(),
            wins: 0,
            draws: 0,
            losses: 0,
            forfeits: 0,
            points: Points::ZERO,
            shares: 0,
            sample: Sample::new(entrants.len()),
        };
        Scoreboard {
            ruleset,
            seed,
            sprt,
            games: 0,
            plies: 0,
            repeats: Repeats::default(),
            tallies: entrants.iter().map(tally).collect(),
            endings: BTreeMap::new(),
            wins_by_colour: vec![0; entrants.len()],
        }
    }

    /// Games must come in the order of the schedule.
    pub(super) fn add(&mut self, played: &Played) {
        let Played { ref game, outcome, .. } = *played;
        self.games += 1;
        self.plies += game.plies().len();
        let ending = if played.capped { "max-plies" } else { outcome.reason.id() };
        *self.endings.entry(ending).or_default() += 1;
        if let Some(winner) = outcome.winner {
            self.wins_by_colour[winner.index()] += 1;
        }

        // A draw is shared by those who were still playing.
        let mut sharers = game.position().players().to_vec();
        sharers.retain(|&player| game.leaving().is_none_or(|(leaver, _)| leaver != player));
        let ends_round = self.games.is_multiple_of(self.tallies.len());
        self.repeats.add_game(played);
        let is_repeat = ends_round && self.repeats.end_round();
        for (entrant, (tally, &colour)) in self.tallies.iter_mut().zip(&played.colours).enumerate()
        {
            let (count, shares) = match outcome.winner {
                Some(winner) if winner == colour => (&mut tally.wins, SHARES),
                None if sharers.contains(&colour) => {
                    (&mut tally.draws, SHARES / sharers.len() as u32)
                }
                _ => (&mut tally.losses, 0),
            };
            *count += 1;
            tally.shares += shares;
            tally.points += self.ruleset.variant().scoring().points(outcome, colour);
            tally.forfeits += played.forfeits.iter().filter(|(who, _)| *who == entrant).count();
            if ends_round {
                tally.sample.add_round(std::mem::take(&mut tally.shares));
                tally.sample.repeats += u32::from(is_repeat);
            }
        }
    }

    /// Where the sequential test stands, as of the last whole round.
    pub(super) fn standing(&self) -> Option<Standing> {
        self.sprt.map(|test| test.judge(&self.tallies[0].sample))
    }

    /// A few words for the progress bar.
    pub(super) fn brief(&self) -> String {
        let Tally { name, wins, draws, losses, .. } = &self.tallies[0];
        let ratio = self.standing().map(|standing| format!(", LLR {:.2}", standing.llr));
        format!("{name} +{wins} ={draws} -{losses}{}", ratio.unwrap_or_default())
    }

    pub(super) fn print(&self) {
        outln!("{}: {} games, seed {}\n", self.ruleset, self.games, self.seed);
        let width = self.tallies.iter().map(|tally| tally.name.width()).max().unwrap_or(0);
        outln!("{:width$}   wins  draws losses  points  {:<24}  Elo (95%)", "", "score (95%)");
        for Tally { name, wins, draws, losses, points, sample, .. } in &self.tallies {
            let padding = " ".repeat(width - name.width());
            let score = interval(sample.score(), |score| format!("{:.1}%", 100.0 * score));
            let elo = interval(sample.elo(), |elo| format!("{:+}", elo.round() + 0.0));
            outln!(
                "{name}{padding} {wins:>6} {draws:>6} {losses:>6} {points:>7}  {score:<24}  {elo}"
            );
        }

        let endings = self.endings.iter().map(|(ending, count)| format!("{ending} {count}"));
        outln!("\nEndings: {}", endings.collect::<Vec<_>>().join(", "));
        let wins = self.wins_by_colour().map(|(colour, count)| format!("{colour} {count}"));
        outln!("Wins by colour: {}", wins.collect::<Vec<_>>().join(", "));
        outln!("Distinct games: {} of {}", self.repeats.distinct_games(), self.games);
        let (distinct, rounds) = (self.repeats.distinct_rounds(), self.games / self.tallies.len());
        if distinct < rounds {
            outln!(
                "The intervals rest on {distinct} of {rounds} rounds, as the rest were repeats. \
                 Vary the openings with --opening-plies or --openings."
            );
        }
        for Tally { name, forfeits, .. } in self.tallies.iter().filter(|tally| tally.forfeits > 0) {
            outln!("Forfeits by {name}: {forfeits}");
        }
        if let Some(Standing { test, llr, lower, upper, accepted }) = self.standing() {
            let verdict = accepted.map_or("undecided".into(), |which| format!("{which} accepted"));
            outln!(
                "SPRT of {} Elo (H0) against {} (H1): {verdict}, LLR {llr:.2} in ({lower:.2}, {upper:.2})",
                test.elo0,
                test.elo1
            );
            if distinct < rounds {
                outln!("The SPRT counts repeats as new rounds, so it is surer than it should be.");
            }
        }
    }

    pub(super) fn json(&self) -> Value {
        let player = |tally: &Tally| {
            json!({
                "name": tally.name,
                "wins": tally.wins,
                "draws": tally.draws,
                "losses": tally.losses,
                "forfeits": tally.forfeits,
                "points": tally.points.as_f64(),
                "score": tally.sample.score(),
                "elo": tally.sample.elo(),
            })
        };
        let summary = json!({
            "variant": self.ruleset.variant().id(),
            "seed": self.seed,
            "games": self.games,
            "distinct_games": self.repeats.distinct_games(),
            "plies": self.plies,
            "players": self.tallies.iter().map(player).collect::<Vec<_>>(),
            "endings": self.endings,
            "wins_by_color": self.wins_by_colour().collect::<Value>(),
            "sprt": self.standing(),
        });
        with_house(summary, self.ruleset)
    }

    fn wins_by_colour(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let colours = self.ruleset.variant().players().iter().map(|colour| colour.id());
        colours.zip(self.wins_by_colour.iter().copied())
    }
}

fn interval(Estimate { value, low, high }: Estimate, show: impl Fn(f64) -> String) -> String {
    format!("{} ({} to {})", show(value), show(low), show(high))
}
