//! Reading what the player types: with editing, history and completion, or from a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Stdin};

use miette::{Context, IntoDiagnostic, Result};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};
use vorchess_core::Position;
use vorchess_notation::text::Decoder;
use vorchess_notation::{long, san};

/// Each command with what may follow it, and what it does.
pub(super) const COMMANDS: [(&str, &str); 14] = [
    ("moves [SQUARE]", "list the legal moves, or show where one piece can go"),
    ("hint", "ask the computer for a move"),
    ("undo", "take back your last move"),
    ("draw", "offer a draw"),
    ("resign", "give up"),
    ("board", "draw the board again"),
    ("flip", "turn the board to the next player's side"),
    ("round", "draw a round board round, even in a short terminal"),
    ("unroll", "draw it as a table, with its rings as rows"),
    ("history", "list the moves so far, and give the position as FEN"),
    ("rules", "sum up the rules"),
    ("save [FILE]", "say where the game is kept, or keep it in FILE from now on"),
    ("help", "show this list"),
    ("quit", "stop for now; Ctrl-C and Ctrl-D do the same"),
];

/// Longer than any move or file name.
const LONGEST_LINE: u64 = 8 * 1024;

type Commands = &'static [(&'static str, &'static str)];

pub(in crate::games) enum Prompt {
    Terminal(Box<Editor<Completions, DefaultHistory>>, Commands),
    Pipe(Box<Decoder<Stdin>>),
}

impl Prompt {
    pub(in crate::games) fn new(commands: Commands) -> Result<Prompt> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Prompt::Pipe(Box::new(Decoder::new(io::stdin()))));
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        // Each line of a paste is then a move of its own.
        let config = config.bracketed_paste(false);
        let editor = Editor::with_config(config.build()).into_diagnostic();
        Ok(Prompt::Terminal(Box::new(editor.wrap_err("cannot set up the terminal")?), commands))
    }

    /// The next line, or `None` when the player has gone.
    pub(in crate::games) fn read(
        &mut self,
        label: &str,
        position: &Position,
    ) -> Result<Option<String>> {
        let line = match self {
            Prompt::Terminal(editor, commands) => {
                editor.set_helper(Some(Completions(position.clone(), commands)));
                match editor.readline(label) {
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    line => line.map(Some).into_diagnostic(),
                }
            }
            Prompt::Pipe(input) => {
                let mut bytes = Vec::new();
                let count =
                    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).into_diagnostic();
                miette::ensure!(
                    (bytes.len() as u64) < LONGEST_LINE,
                    "a line of input is longer than 8 KiB"
                );
                count.map(|count| (count > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
            }
        };
        line.wrap_err("cannot read standard input")
    }
}

/// Completes moves in either form, commands, and the squares after `moves`.
pub(in crate::games) struct Completions(Position, Commands);

impl Completions {
    fn of(&self, typed: &str) -> Vec<String> {
        let position = &self.0;
        let moves = position.legal_moves();
        let commands = self.1.iter().filter_map(|(usage, _)| usage.split(' ').next());
        let short: Vec<String> = moves.iter().map(|&mv| san::write(position, mv)).collect();
        let long: Vec<String> = moves.iter().map(|&mv| long::write(mv)).collect();
        let has_moves = commands.clone().any(|command| command == "moves");
        let squares = moves.iter().filter(|_| has_moves).map(|mv| format!("moves {}", mv.from));

        let usual =
            short.iter().cloned().chain(commands.filter(|_| !typed.is_empty()).map(str::to_owned));
        let mut found: Vec<String> = usual.filter(|word| word.starts_with(typed)).collect();
        if found.is_empty() {
            let lower = typed.to_lowercase();
            let others = short.into_iter().chain(long).chain(squares);
            found.extend(others.filter(|word| word.to_lowercase().starts_with(&lower)));
        }
        found.sort();
        found.dedup();
        found
    }
}

impl rustyline::completion::Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((0, self.of(line[..cursor].trim_start())))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}

#[cfg(test)]
mod tests {
    use vorchess_core::{Position, Variant};

    use super::{COMMANDS, Completions};

    #[test]
    fn completes_moves_commands_and_squares() {
        let completions = Completions(Position::new(Variant::Chess), &COMMANDS);
        assert_eq!(completions.of("N"), ["Na3", "Nc3", "Nf3", "Nh3"]);
        assert_eq!(completions.of("nf"), ["Nf3"]);
        assert_eq!(completions.of("d"), ["d3", "d4", "draw"]);
        assert_eq!(completions.of("g1"), ["g1f3", "g1h3"]);
        assert_eq!(completions.of("moves g"), ["moves g1", "moves g2"]);
        assert_eq!(completions.of("").len(), 20);
    }
}
