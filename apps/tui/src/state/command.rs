//! What a key does, or its word typed after `:`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Undo,
    Hint,
    Draw,
    Resign,
    Rematch,
    Analyse,
    Engine,
    Best,
    Flip,
    View,
    Pieces,
    Rules,
    Help,
    Back,
    Quit,
}

pub(crate) struct Binding {
    pub(crate) command: Command,
    pub(crate) key: char,
    pub(crate) word: &'static str,
    pub(crate) help: &'static str,
}

const fn bind(command: Command, key: char, word: &'static str, help: &'static str) -> Binding {
    Binding { command, key, word, help }
}

pub(crate) const COMMANDS: [Binding; 15] = [
    bind(Command::Undo, 'u', "undo", "take back a move"),
    bind(Command::Hint, 't', "hint", "show a good move"),
    bind(Command::Draw, 'd', "draw", "offer a draw"),
    bind(Command::Resign, 'x', "resign", "give up"),
    bind(Command::Rematch, 'g', "rematch", "play again"),
    bind(Command::Analyse, 'a', "analyse", "review the game"),
    bind(Command::Engine, 'e', "engine", "review: on or off"),
    bind(Command::Best, 'b', "best", "review: play its move"),
    bind(Command::Flip, 'f', "flip", "turn the board"),
    bind(Command::View, 'v', "view", "round or unrolled"),
    bind(Command::Pieces, 'p', "pieces", "pictures or letters"),
    bind(Command::Rules, 'r', "rules", "how to play"),
    bind(Command::Help, '?', "help", "this page"),
    bind(Command::Back, 'm', "menu", "leave this game"),
    bind(Command::Quit, 'q', "quit", "also Ctrl-C"),
];
