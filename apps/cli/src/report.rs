//! Showing errors, and the exit status that goes with them: 1 for bad input, 2 for bad usage.

use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::process::ExitCode;

use miette::{Diagnostic, Report};
use unicode_width::UnicodeWidthStr;

use crate::output::{self, clean};
use crate::terminal::Capabilities;

/// Bad input, shown with the offending text underlined.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{message}")]
pub(crate) struct Underlined {
    message: String,
    /// Such as `games.pgn:7:12`.
    place: Option<String>,
    line: String,
    span: Range<usize>,
    #[help]
    help: Option<String>,
}

impl Underlined {
    /// `span` is the offending bytes of `line`.
    pub(crate) fn new(message: impl Display, line: &str, span: Range<usize>) -> Underlined {
        let (message, line) = (message.to_string(), line.to_owned());
        Underlined { message, place: None, line, span, help: None }
    }

    pub(crate) fn at(self, place: String) -> Underlined {
        Underlined { place: Some(place), ..self }
    }

    pub(crate) fn with_help(self, help: Option<String>) -> Underlined {
        Underlined { help, ..self }
    }

    /// The line, cut to fit a terminal, and the carets to go under it.
    fn excerpt(&self) -> Option<(String, String)> {
        const CONTEXT: usize = 48;
        let flat = |text: &str| clean(&text.replace(['\t', '\n', '\r'], " ")).into_owned();
        let before = flat(self.line.get(..self.span.start)?);
        let offending = head(flat(self.line.get(self.span.clone())?), 2 * CONTEXT);
        let after = head(flat(self.line.get(self.span.end..)?), CONTEXT / 2);
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) if cut > 3 => format!("...{}", &before[cut..]),
            _ => before,
        };
        let carets = " ".repeat(before.width()) + &"^".repeat(offending.width().max(1));
        Some((before + &offending + &after, carets))
    }
}

fn head(text: String, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) if cut + 3 < text.len() => format!("{}...", &text[..cut]),
        _ => text,
    }
}

/// Flags that do not go together in a way that clap cannot see. The exit status is 2.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

/// Failure whose causes have been [printed](print()) already.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("see the errors above")]
pub(crate) struct AlreadyReported;

/// Shows an error on standard error, with its causes and its help.
pub(crate) fn print(report: &Report) {
    let colour = Capabilities::of(&io::stderr()).colour;
    let red =
        |text: &str| if colour { format!("\x1b[1;31m{text}\x1b[0m") } else { text.to_owned() };
    let causes: Vec<String> = report.chain().map(ToString::to_string).collect();
    let mut lines = vec![format!("{}: {}", red("error"), clean(&causes.join(": ")))];
    if let Some(error) = report.downcast_ref::<Underlined>() {
        lines.extend(error.place.iter().map(|place| format!(" --> {}", clean(place))));
        if let Some((line, carets)) = error.excerpt().filter(|(line, _)| !line.is_empty()) {
            lines.push(format!("  | {}", line.trim_end()));
            lines.push(format!("  | {}", red(&carets)));
        }
    }
    let help = report.help().map(|help| help.to_string()).unwrap_or_default();
    lines.extend(help.lines().map(|line| format!("help: {}", clean(line))));
    output::raw_note(&lines.join("\n"));
}

/// Shows how a command ended and gives the program's exit status.
pub(crate) fn finish(result: miette::Result<()>) -> ExitCode {
    let Err(report) = result else { return ExitCode::SUCCESS };
    if !report.is::<AlreadyReported>() {
        print(&report);
    }
    ExitCode::from(if report.is::<Usage>() { 2 } else { 1 })
}
