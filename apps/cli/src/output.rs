//! Writing to the terminal. A closed pipe ends the program quietly, and text that came from a file
//! cannot carry control characters through.
//!
//! Use [`out!`] and [`outln!`] for results, and [`note!`] for messages and progress.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Write};
use std::process;

/// `print!` for results.
macro_rules! out {
    ($($format:tt)*) => { $crate::output::raw(&$crate::output::clean(&format!($($format)*))) };
}

/// `println!` for results.
macro_rules! outln {
    () => { $crate::output::raw("\n") };
    ($($format:tt)*) => { $crate::output::out!("{}\n", format_args!($($format)*)) };
}

/// `eprintln!` for messages.
macro_rules! note {
    ($($format:tt)*) => { $crate::output::raw_note(&$crate::output::clean(&format!($($format)*))) };
}

pub(crate) use {note, out, outln};

/// Writes to standard output as it is: for text with colours of our own making.
pub(crate) fn raw(text: &str) {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        // The reader has all it wants, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            note!("error: cannot write the output: {error}");
            process::exit(1);
        }
    }
}

/// Writes a line to standard error as it is.
pub(crate) fn raw_note(line: &str) {
    // If standard error is gone too, there is nowhere left to say so.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Writes a value as one line of JSON.
pub(crate) fn json(value: &impl serde::Serialize) -> miette::Result<()> {
    let mut line = serde_json::to_string(value).map_err(miette::Report::from_err)?;
    // JSON itself escapes only the control characters below the space.
    if !line.is_ascii() || line.contains('\x7f') {
        let escape = |c: char| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
        line = line.chars().map(escape).collect();
    }
    line.push('\n');
    raw(&line);
    Ok(())
}

/// `text` with a question mark for each control character other than a tab or a line end.
pub(crate) fn clean(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let lines: Vec<String> = text.split("\r\n").map(|line| line.replace(is_unsafe, "?")).collect();
    Cow::Owned(lines.join("\r\n"))
}

fn is_unsafe(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() && c != '\n' && c != '\t' || reorders_text
}
