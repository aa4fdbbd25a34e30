//! Text that wraps, and that can be clicked.

use ratatui::crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::state::Click;

/// Bars by their height.
pub(super) const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub(super) struct Word {
    pub(super) column: u16,
    pub(super) span: Span<'static>,
    pub(super) click: Option<Click>,
}

pub(super) struct Flow {
    width: u16,
    pub(super) lines: Vec<Vec<Word>>,
    /// Where the last line ends, unless it is finished.
    end: Option<u16>,
}

pub(super) fn width_of(span: &Span) -> u16 {
    span.width().min(1000) as u16
}

impl Flow {
    pub(super) fn new(width: u16) -> Flow {
        Flow { width, lines: Vec::new(), end: None }
    }

    pub(super) fn height(&self) -> u16 {
        self.lines.len().min(1000) as u16
    }

    pub(super) fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn end_line(&mut self) -> &mut Flow {
        self.end = None;
        self
    }

    pub(super) fn blank(&mut self) -> &mut Flow {
        self.lines.push(Vec::new());
        self.end_line()
    }

    /// Puts something at a column of the current line, over whatever is there.
    pub(super) fn at(
        &mut self,
        column: u16,
        span: Span<'static>,
        click: Option<Click>,
    ) -> &mut Flow {
        if self.end.is_none() {
            self.blank();
        }
        self.end = Some(column + width_of(&span));
        if let Some(line) = self.lines.last_mut() {
            line.push(Word { column, span, click });
        }
        self
    }

    pub(super) fn at_right(&mut self, span: Span<'static>) -> &mut Flow {
        self.at(self.width.saturating_sub(width_of(&span)), span, None)
    }

    /// Where something this wide goes next, which may be on a new line.
    fn next_column(&mut self, gap: u16, width: u16) -> u16 {
        self.end.take_if(|end| *end + gap + width > self.width);
        self.end.map_or(0, |end| end + gap)
    }

    /// Adds something that is not to be split.
    pub(super) fn word(&mut self, span: Span<'static>, click: Option<Click>) -> &mut Flow {
        let column = self.next_column(1, width_of(&span));
        self.at(column, span, click)
    }

    pub(super) fn words(&mut self, text: &str, style: Style) -> &mut Flow {
        for word in text.split_whitespace() {
            let letters: Vec<char> = word.chars().collect();
            for piece in letters.chunks(self.width.max(1).into()) {
                self.word(Span::styled(String::from_iter(piece), style), None);
            }
        }
        self
    }

    /// Adds a paragraph.
    pub(super) fn text(&mut self, text: &str, style: Style) -> &mut Flow {
        self.end_line().words(text, style).end_line()
    }

    /// Adds the name of a key and what it does. A click presses it.
    pub(super) fn key(&mut self, key: KeyCode, label: &str) -> &mut Flow {
        let name = match key {
            KeyCode::Char(letter) => letter.to_string(),
            KeyCode::Enter => "Enter".to_owned(),
            other => other.to_string(),
        };
        let (click, width) = (Some(Click::Key(key)), name.len() as u16);
        let column = self.next_column(2, width + 1 + label.len() as u16);
        self.at(column, name.bold(), click).at(column + width, format!(" {label}").dim(), click)
    }

    /// A line across, with a title in it.
    pub(super) fn rule(&mut self, title: &str) -> &mut Flow {
        let line = "─".repeat(self.width.into());
        self.end_line().at(0, line.dim(), None);
        if !title.is_empty() {
            self.at(1, format!(" {title} ").dim(), None);
        }
        self.end_line()
    }

    pub(super) fn truncate(&mut self, lines: usize) -> &mut Flow {
        self.lines.truncate(lines);
        self.end_line()
    }
}
