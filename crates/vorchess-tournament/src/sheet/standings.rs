use vorchess_core::Reason;

use super::{Kind, Section, Sheet, progress};
use crate::round::PlayerResult;
use crate::{Event, Format, Standing, Sum};

impl Sheet {
    /// The standings, and for players level on points, the sums behind their tie-breaks.
    pub fn standings(event: &Event) -> Sheet {
        let lines = event.standings();
        let mut sections = vec![ranking(event, &lines), workings(event, &lines)];
        sections.retain(|section| !section.is_aside || !section.rows.is_empty());
        Sheet::new(event, sections)
    }
}

fn ranking(event: &Event, lines: &[Standing]) -> Section {
    fn total(sum: &Option<Sum>) -> String {
        sum.as_ref().map(|sum| sum.total.to_string()).unwrap_or_default()
    }
    fn in_full(sum: &Option<Sum>) -> String {
        sum.as_ref().map(Sum::to_string).unwrap_or_default()
    }
    type Cell = fn(&Standing) -> String;
    let swiss = event.settings().format == Format::Swiss;
    let round_board = event.settings().variant.is_round();
    let anyone_left = lines.iter().any(|line| line.withdrawn);
    let mut columns: Vec<(bool, &str, Kind, Cell)> = vec![
        (true, "Rank", Kind::Number, |line| line.rank.to_string()),
        (true, "Name", Kind::Text, |line| line.name.clone()),
        (true, "Points", Kind::Number, |line| line.points.to_string()),
        (swiss, "Buchholz", Kind::Number, |line| total(&line.buchholz)),
        (true, "Among tied", Kind::Number, |line| total(&line.among_tied)),
        (round_board, "Vortex wins", Kind::Number, |line| line.vortex_wins.to_string()),
        (true, "Wins", Kind::Number, |line| line.wins.to_string()),
        (true, "Losses", Kind::Number, |line| line.losses.to_string()),
        (true, "Games", Kind::Number, |line| (line.wins + line.draws + line.losses).to_string()),
        (true, "Byes", Kind::CsvOnly, |line| line.byes.to_string()),
        (true, "Note", if anyone_left { Kind::Text } else { Kind::CsvOnly }, |line| {
            if line.withdrawn { "withdrawn" } else { "" }.to_owned()
        }),
        (swiss, "Buchholz sum", Kind::CsvOnly, |line| in_full(&line.buchholz)),
        (true, "Among tied sum", Kind::CsvOnly, |line| in_full(&line.among_tied)),
    ];
    columns.retain(|&(applies, ..)| applies);
    Section {
        heading: progress(event, "Standings"),
        columns: columns.iter().map(|&(_, heading, kind, _)| (heading.to_owned(), kind)).collect(),
        rows: lines.iter().map(|line| columns.iter().map(|c| c.3(line)).collect()).collect(),
        ..Section::default()
    }
}

fn workings(event: &Event, lines: &[Standing]) -> Section {
    let mut section =
        Section { heading: "Tie-breaks".to_owned(), is_aside: true, ..Section::default() };
    for heading in ["Name", "Tie-break", "Sum"] {
        section.column(heading, Kind::Text);
    }
    section.note = match event.settings().format {
        Format::Swiss => {
            "Buchholz adds up the opponents' points. Among tied adds up a player's own points\n\
             against those with the same points and Buchholz."
        }
        _ => "Among tied adds up a player's own points against those with the same points.",
    }
    .to_owned();

    let level = lines.chunk_by(|a, b| a.points == b.points).filter(|level| level.len() > 1);
    for line in level.flatten() {
        let sums = [("Buchholz", &line.buchholz), ("Among tied", &line.among_tied)];
        let sums = sums.into_iter().filter_map(|(label, sum)| {
            Some((label, format!("{:#}", sum.as_ref().filter(|sum| !sum.terms.is_empty())?)))
        });
        // The counts decide nothing for a player whom a sum has already placed.
        let still_level = lines.iter().any(|other| {
            let sums = |l: &Standing| [&l.buchholz, &l.among_tied].map(|s| Some(s.as_ref()?.total));
            other.name != line.name && other.points == line.points && sums(other) == sums(line)
        });
        let counts = if still_level { counts(event, &line.name) } else { vec![] };
        let mut name = line.name.clone();
        for (label, sum) in sums.chain(counts) {
            section.rows.push(vec![std::mem::take(&mut name), label.to_owned(), sum]);
        }
    }
    section
}

/// The rounds behind a player's Vortex wins, wins and losses.
fn counts(event: &Event, name: &str) -> Vec<(&'static str, String)> {
    let mut counts = [("Vortex wins", vec![]), ("Wins", vec![]), ("Losses", vec![])];
    for round in event.rounds() {
        let mut games = round.tables.iter().flat_map(|t| t.seats().map(|seat| (t.outcome, seat)));
        let Some((Some(outcome), (color, _))) = games.find(|(_, seat)| seat.1 == name) else {
            continue;
        };
        let counted = match PlayerResult::of(outcome, color) {
            PlayerResult::Win if outcome.reason == Reason::Vortex => 0..2,
            PlayerResult::Win => 1..2,
            PlayerResult::Loss => 2..3,
            PlayerResult::Draw => continue,
        };
        counts[counted].iter_mut().for_each(|(_, rounds)| rounds.push(round.number.to_string()));
    }
    let counts = counts.into_iter().filter(|(_, rounds)| !rounds.is_empty());
    counts
        .map(|(label, rounds)| {
            let plural = if rounds.len() == 1 { "" } else { "s" };
            (label, format!("{} (round{plural} {})", rounds.len(), rounds.join(", ")))
        })
        .collect()
}
