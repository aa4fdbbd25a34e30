//! A sheet as text, CSV and HTML.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Kind, Section, Sheet};
use crate::standings::with_halves;

/// What makes a spreadsheet take a cell for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A crosstable whose results take more characters a row than this is printed sideways.
const PORTRAIT_MARKS: usize = 44;

impl Sheet {
    /// The rows under one header, with commas. A cell that a spreadsheet would run as a formula
    /// gets an apostrophe before it.
    pub fn to_csv(&self) -> String {
        let sections = self.sections.iter().filter(|section| !section.is_aside);
        let header = sections.clone().take(1).map(|section| {
            section.columns.iter().map(|(name, _)| name.to_lowercase().replace(' ', "_")).collect()
        });
        let rows = sections.flat_map(|section| &section.rows);
        let rows = rows.map(|row| row.iter().map(|cell| defused(cell)).collect::<Vec<_>>());
        let mut writer = csv::Writer::from_writer(vec![]);
        for record in header.chain(rows) {
            writer.write_record(record).expect("every row is as long as the header");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
    }

    /// A page to print, which loads nothing else.
    pub fn to_html(&self) -> String {
        let wide = self.sections.iter().any(|section| section.marks_width() > PORTRAIT_MARKS);
        let sideways =
            if wide { "@page { size: landscape; }\ntable { font-size: .8em; }\n" } else { "" };
        let (title, subtitle) = (escaped(&self.title), escaped(&self.subtitle));
        let style = include_str!("print.css");
        let sections: String = self.sections.iter().map(Section::to_html).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}{sideways}</style>\n</head>\n<body>\n\
             <h1>{title}</h1>\n<p class=\"subtitle\">{subtitle}</p>\n{sections}</body>\n</html>\n"
        )
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} ({})", self.title, self.subtitle)?;
        self.sections.iter().try_for_each(|section| section.write_text(f))
    }
}

impl Section {
    /// The cells that people read. Halves are decimals only in CSV, where they must be numbers.
    fn shown<'a>(&self, row: impl IntoIterator<Item = &'a String>) -> Vec<(String, Kind)> {
        let cells =
            row.into_iter().zip(&self.columns).filter_map(|(cell, &(_, kind))| match kind {
                Kind::CsvOnly => None,
                Kind::Text => Some((cell.clone(), kind)),
                Kind::Number | Kind::Mark => {
                    Some((cell.split(' ').map(with_halves).collect::<Vec<_>>().join(" "), kind))
                }
            });
        cells.collect()
    }

    fn shown_headings(&self) -> Vec<(String, Kind)> {
        self.shown(self.columns.iter().map(|(heading, _)| heading))
    }

    fn marks_width(&self) -> usize {
        let marks = (0..self.columns.len()).filter(|&column| self.columns[column].1 == Kind::Mark);
        let widest = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        marks.map(|column| widest(column).unwrap_or(0).max(2) + 2).sum()
    }

    fn write_text(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![self.shown_headings()];
        rows.extend(self.rows.iter().map(|row| self.shown(row)));
        let width = |column: usize| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();

        writeln!(f, "\n{}", self.heading)?;
        for row in &rows {
            let cells = row.iter().zip(&widths).map(|((cell, kind), width)| {
                let padding = " ".repeat(width - cell.width());
                if *kind == Kind::Number { padding + cell } else { cell.to_owned() + &padding }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        if self.note.is_empty() { Ok(()) } else { writeln!(f, "\n{}", self.note) }
    }

    fn to_html(&self) -> String {
        let row = |tag: &str, cells: Vec<(String, Kind)>| {
            let cells = cells.into_iter().map(|(cell, kind)| {
                let class = match kind {
                    Kind::Number => " class=\"number\"",
                    Kind::Mark => " class=\"mark\"",
                    _ => "",
                };
                format!("<{tag}{class}>{}</{tag}>", escaped(&cell))
            });
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        let class = if self.is_aside { " class=\"aside\"" } else { "" };
        let (heading, head) = (escaped(&self.heading), row("th", self.shown_headings()));
        let body: String = self.rows.iter().map(|cells| row("td", self.shown(cells))).collect();
        let note = match self.note.as_str() {
            "" => String::new(),
            note => format!("<p class=\"note\">{}</p>\n", escaped(note)),
        };
        format!(
            "<section{class}>\n<h2>{heading}</h2>\n<table>\n<thead>\n{head}</thead>\n\
             <tbody>\n{body}</tbody>\n</table>\n{note}</section>\n"
        )
    }
}

/// Where semicolons are the custom, a spreadsheet starts a new cell after each, quoted or not.
fn defused(cell: &str) -> String {
    let parts = cell.split(';').map(|part| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_SIGNS);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    });
    parts.collect::<Vec<_>>().join(";")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
