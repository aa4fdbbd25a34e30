use std::collections::HashMap;

use vorchess_core::{Player, Reason, Scoring};

use super::{Kind, Section, Sheet, progress};
use crate::{Event, Format, Table};

impl Sheet {
    /// Every result, a player to a row: by opponent in a round robin for two, else by round.
    pub fn crosstable(event: &Event) -> Sheet {
        let lines = event.standings();
        let row_of: HashMap<&str, usize> = lines.iter().map(|line| &*line.name).zip(0..).collect();
        let by_opponent = event.settings().format != Format::Swiss && event.settings().seats() == 2;

        let mut section = Section { heading: progress(event, "Crosstable"), ..Section::default() };
        section.column("No", Kind::Number);
        section.column("Name", Kind::Text);
        section.note = marks(event);
        let cells = if by_opponent {
            (1..=lines.len()).for_each(|number| section.column(number, Kind::Mark));
            cells_by_opponent(event, &row_of)
        } else {
            (1..=event.rounds().len()).for_each(|n| section.column(format!("R{n}"), Kind::Mark));
            section.note.insert_str(0, example(event));
            cells_by_round(event, &row_of)
        };
        section.column("Points", Kind::Number);
        section.column("Rank", Kind::Number);

        for ((number, line), cells) in (1..).zip(&lines).zip(cells) {
            let before = vec![format!("{number}"), line.name.clone()];
            let after = vec![line.points.to_string(), line.rank.to_string()];
            section.rows.push([before, cells, after].concat());
        }
        Sheet::new(event, vec![section])
    }
}

/// Explains the letters that can follow the points in this event.
fn marks(event: &Event) -> String {
    let settings = event.settings();
    let marks = [
        settings.variant.is_round().then_some("v Vortex"),
        Some("f forfeit"),
        (settings.scoring == Scoring::TwoOneZero).then_some("d draw"),
    ];
    format!("After the points: {}.", marks.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn example(event: &Event) -> &'static str {
    match event.settings().seats() {
        2 => "4w 1: against No 4, as White (b Black), 1 point.\n",
        _ => "2&9w 1: against Nos 2 and 9, as White (b Black, r Red), 1 point.\n",
    }
}

fn cells_by_opponent(event: &Event, row_of: &HashMap<&str, usize>) -> Vec<Vec<String>> {
    let mut cells = vec![vec![String::new(); row_of.len()]; row_of.len()];
    cells.iter_mut().enumerate().for_each(|(own, row)| row[own].push('x'));
    for table in event.rounds().iter().flat_map(|round| &round.tables) {
        for ((color, name), opponent) in table.seats().zip(table.players.iter().rev()) {
            let cell = &mut cells[row_of[name]][row_of[opponent.as_str()]];
            *cell = format!("{cell} {}", score(event, table, color)).trim().to_owned();
        }
    }
    cells
}

fn cells_by_round(event: &Event, row_of: &HashMap<&str, usize>) -> Vec<Vec<String>> {
    let mut cells = vec![vec![String::new(); event.rounds().len()]; row_of.len()];
    for (column, round) in event.rounds().iter().enumerate() {
        for name in &round.byes {
            let points = event.settings().format.bye_points();
            cells[row_of[name.as_str()]][column] = format!("bye {points}");
        }
        for table in &round.tables {
            for (color, name) in table.seats() {
                let others = table.seats().filter(|&(other, _)| other != color);
                let others: Vec<String> =
                    others.map(|(_, o)| (row_of[o] + 1).to_string()).collect();
                let (initial, score) = (&color.id()[..1], score(event, table, color));
                cells[row_of[name]][column] =
                    format!("{}{initial} {score}", others.join("&")).trim().to_owned();
            }
        }
    }
    cells
}

fn score(event: &Event, table: &Table, color: Player) -> String {
    let points = table.points(event.settings().scoring, color);
    let Some((outcome, points)) = table.outcome.zip(points) else { return String::new() };
    let mark = match (outcome.winner, outcome.reason) {
        (_, Reason::Forfeit) => "f",
        (None, _) if points.halves() == 1 => "",
        (None, _) => "d",
        (Some(winner), Reason::Vortex) if winner == color => "v",
        _ => "",
    };
    format!("{points}{mark}")
}
