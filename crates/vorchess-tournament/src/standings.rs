use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use serde::{Serialize, Serializer};
use vorchess_core::{Points, Reason};

use crate::round::PlayerResult;
use crate::{Event, Format};

/// A player's line in the standings, with the tie-breaks in the order in which they apply.
///
/// With serde the fields keep their names, and points are numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The place, from 1. Players whom no tie-break parts share one.
    pub rank: u32,
    /// The player.
    pub name: String,
    /// The score, byes included.
    #[serde(serialize_with = "as_number")]
    pub points: Points,
    /// In a Swiss, the score of every opponent in a finished game. A bye adds nothing.
    pub buchholz: Option<Sum>,
    /// If others have the same points and Buchholz, the points from games against any of them.
    pub among_tied: Option<Sum>,
    /// Wins by entering the Vortex.
    pub vortex_wins: u32,
    /// Wins of every kind, also by forfeit. A bye is not one.
    pub wins: u32,
    /// Losses, also by forfeit. Fewer is better.
    pub losses: u32,
    /// Draws.
    pub draws: u32,
    /// Rounds sat out.
    pub byes: u32,
    /// Whether the player has left the event.
    pub withdrawn: bool,
}

/// A tie-break with what was added up to get it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sum {
    /// The value of the tie-break.
    #[serde(serialize_with = "as_number")]
    pub total: Points,
    /// Its parts, by round.
    pub terms: Vec<Term>,
}

/// One part of a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Term {
    /// The round of the game.
    pub round: u32,
    /// The opponent, or both if a game at a table of three counts against both.
    pub opponents: Vec<String>,
    /// What it adds.
    #[serde(serialize_with = "as_number")]
    pub points: Points,
}

impl Sum {
    fn of(terms: impl Iterator<Item = Term>) -> Sum {
        let terms: Vec<Term> = terms.collect();
        Sum { total: terms.iter().map(|term| term.points).sum(), terms }
    }
}

/// Such as `4.5 = 2.5 (Bo) + 2 (Cy)`, or with `{:#}`, `4½ = 2½ (Bo) + 2 (Cy)`.
impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let halves = f.alternate();
        let figure = |points: Points| {
            if halves { with_halves(&points.to_string()) } else { points.to_string() }
        };
        write!(f, "{}", figure(self.total))?;
        for (index, term) in self.terms.iter().enumerate() {
            let sign = if index == 0 { '=' } else { '+' };
            write!(f, " {sign} {} ({})", figure(term.points), term.opponents.join(" & "))?;
        }
        Ok(())
    }
}

/// `½` for `0.5` and `2½` for `2.5`, as players write them. Other text stays as it is.
pub(crate) fn with_halves(decimal: &str) -> String {
    match decimal.strip_suffix(".5") {
        Some("0") => "½".to_owned(),
        Some(whole) => format!("{whole}½"),
        None => decimal.to_owned(),
    }
}

fn as_number<S: Serializer>(points: &Points, serializer: S) -> Result<S::Ok, S::Error> {
    match points.halves() {
        halves if halves % 2 == 0 => serializer.serialize_u32(halves / 2),
        _ => serializer.serialize_f64(points.as_f64()),
    }
}

/// A finished game from one player's side.
#[derive(Clone)]
struct Played {
    round: u32,
    opponents: Vec<usize>,
    points: Points,
}

pub(crate) fn compute(event: &Event) -> Vec<Standing> {
    let (mut lines, games) = tally(event);
    let term = |round, opponents: &[usize], points| {
        let opponents = opponents.iter().map(|&o| event.players[o].name.clone()).collect();
        Term { round, opponents, points }
    };

    if event.settings.format == Format::Swiss {
        let scores: Vec<Points> = lines.iter().map(|line| line.points).collect();
        for (line, games) in lines.iter_mut().zip(&games) {
            let met = games.iter().flat_map(|game| game.opponents.iter().map(|&o| (game.round, o)));
            line.buchholz = Some(Sum::of(met.map(|(round, o)| term(round, &[o], scores[o]))));
        }
    }

    let levels: Vec<_> = lines.iter().map(|line| (line.points, total(&line.buchholz))).collect();
    for ((line, games), level) in lines.iter_mut().zip(&games).zip(&levels) {
        if levels.iter().filter(|&other| other == level).count() > 1 {
            line.among_tied = Some(Sum::of(games.iter().filter_map(|game| {
                let mut tied = game.opponents.clone();
                tied.retain(|&opponent| levels[opponent] == *level);
                (!tied.is_empty()).then(|| term(game.round, &tied, game.points))
            })));
        }
    }

    lines.sort_by_key(|line| Reverse(merit(line)));
    let mut rank = 1;
    for sharing in lines.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        sharing.iter_mut().for_each(|line| line.rank = rank);
        rank += sharing.len() as u32;
    }
    lines
}

fn total(sum: &Option<Sum>) -> Option<Points> {
    sum.as_ref().map(|sum| sum.total)
}

fn merit(line: &Standing) -> impl Ord + use<> {
    let (buchholz, among_tied) = (total(&line.buchholz), total(&line.among_tied));
    (line.points, buchholz, among_tied, line.vortex_wins, line.wins, Reverse(line.losses))
}

/// Each player's points, counts and games, in order of entry.
fn tally(event: &Event) -> (Vec<Standing>, Vec<Vec<Played>>) {
    let index: HashMap<&str, usize> = event.players.iter().map(|p| &*p.name).zip(0..).collect();
    let mut lines: Vec<Standing> = (event.players.iter())
        .map(|p| Standing { name: p.name.clone(), withdrawn: p.withdrawn, ..Standing::default() })
        .collect();
    let mut games = vec![vec![]; lines.len()];
    for round in &event.rounds {
        for name in &round.byes {
            let line = &mut lines[index[name.as_str()]];
            line.byes += 1;
            line.points += event.settings.format.bye_points();
        }
        for table in &round.tables {
            let Some(outcome) = table.outcome else { continue };
            for (color, name) in table.seats() {
                let line = &mut lines[index[name]];
                let points = table.points(event.settings.scoring, color).unwrap_or_default();
                line.points += points;
                match PlayerResult::of(outcome, color) {
                    PlayerResult::Win => {
                        line.wins += 1;
                        line.vortex_wins += u32::from(outcome.reason == Reason::Vortex);
                    }
                    PlayerResult::Draw => line.draws += 1,
                    PlayerResult::Loss => line.losses += 1,
                }
                let others = table.seats().filter(|&(other, _)| other != color);
                let opponents = others.map(|(_, name)| index[name]).collect();
                games[index[name]].push(Played { round: round.number, opponents, points });
            }
        }
    }
    (lines, games)
}
