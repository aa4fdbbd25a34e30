//! What a key does, or its word typed after `:`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Undo,
    Hint,
    Threats,
    Draw,
    Resign,
    Claim,
    Again,
    Next,
    Previous,
    Analyse,
    Summary,
    Engine,
    Best,
    Openings,
    Comment,
    Promote,
    Save,
    Edit,
    Play,
    Turn,
    Order,
    Erase,
    Clear,
    Search,
    Enter,
    Copy,
    Flip,
    View,
    Pieces,
    Rules,
    Help,
    Back,
    Quit,
}

/// The kinds of screen. A key means much the same wherever it does anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Menu,
    List,
    Tournament,
    Play,
    Review,
    Exercise,
    Editor,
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

const ANALYSE: Binding = bind(Command::Analyse, 'a', "analyse", "open a review");
const COPY: Binding = bind(Command::Copy, 'c', "copy", "copy as FEN or PGN");
const HINT: Binding = bind(Command::Hint, 't', "hint", "idea, piece, then move");
const SEARCH: Binding = bind(Command::Search, '/', "search", "show only what fits");
const THREATS: Binding = bind(Command::Threats, 'w', "threats", "warnings on or off");

const PLAY: [Binding; 9] = [
    bind(Command::Undo, 'u', "undo", "take back a move"),
    HINT,
    THREATS,
    bind(Command::Draw, 'd', "draw", "offer a draw"),
    bind(Command::Resign, 'x', "resign", "give up"),
    bind(Command::Claim, 'o', "claim", "if the opponent has left"),
    bind(Command::Again, 'g', "rematch", "play again"),
    ANALYSE,
    COPY,
];

const REVIEW: [Binding; 15] = [
    bind(Command::Next, 'n', "next", "the next mistake"),
    bind(Command::Previous, 'N', "previous", "the mistake before"),
    bind(Command::Again, 'g', "again", "try a mistake again"),
    bind(Command::Hint, 't', "hint", "tell the better move"),
    bind(Command::Summary, 'a', "summary", "accuracy, turning points"),
    THREATS,
    bind(Command::Openings, 'o', "openings", "the explorer on or off"),
    bind(Command::Engine, 'e', "engine", "the engine on or off"),
    bind(Command::Best, 'b', "best", "play the engine's move"),
    bind(Command::Undo, 'u', "undo", "remove a move of yours"),
    bind(Command::Comment, 'i', "comment", "write a comment"),
    bind(Command::Promote, '+', "promote", "make this the main line"),
    bind(Command::Save, 's', "save", "save under a new name"),
    bind(Command::Edit, 'z', "edit", "edit this position"),
    COPY,
];

const EXERCISE: [Binding; 5] = [
    HINT,
    bind(Command::Again, 'g', "again", "start it again"),
    bind(Command::Next, 'n', "next", "go on to the next"),
    ANALYSE,
    COPY,
];

const EDITOR: [Binding; 9] = [
    bind(Command::Erase, 'x', "erase", "take men off"),
    bind(Command::Turn, 't', "turn", "change who is to move"),
    bind(Command::Order, 'o', "order", "change the order of three"),
    bind(Command::Clear, 'z', "clear", "empty the board"),
    bind(Command::Next, 'n', "new", "set up the usual start"),
    bind(Command::Undo, 'u', "undo", "take back a change"),
    bind(Command::Play, 'g', "play", "play from here"),
    ANALYSE,
    bind(Command::Copy, 'c', "copy", "copy as FEN"),
];

const TOURNAMENT: [Binding; 2] = [bind(Command::Enter, 'g', "enter", "enter, to play"), SEARCH];

pub(crate) const EVERYWHERE: [Binding; 7] = [
    bind(Command::Flip, 'f', "flip", "turn the board"),
    bind(Command::View, 'v', "view", "round or unrolled"),
    bind(Command::Pieces, 'p', "pieces", "pictures or letters"),
    bind(Command::Rules, 'r', "rules", "how to play"),
    bind(Command::Help, '?', "help", "this page"),
    bind(Command::Back, 'm', "menu", "leave this screen"),
    bind(Command::Quit, 'q', "quit", "also Ctrl-C"),
];

impl Place {
    /// The commands that it has beside those of [`EVERYWHERE`].
    pub(crate) fn own_commands(self) -> &'static [Binding] {
        match self {
            Place::Menu => &[],
            Place::List => &[SEARCH],
            Place::Tournament => &TOURNAMENT,
            Place::Play => &PLAY,
            Place::Review => &REVIEW,
            Place::Exercise => &EXERCISE,
            Place::Editor => &EDITOR,
        }
    }

    pub(crate) fn commands(self) -> impl Iterator<Item = &'static Binding> {
        self.own_commands().iter().chain(&EVERYWHERE)
    }
}

#[test]
fn no_screen_gives_a_key_or_a_word_two_meanings() {
    use Place::*;

    for place in [Menu, List, Tournament, Play, Review, Exercise, Editor] {
        for (index, one) in place.commands().enumerate() {
            let clashes = |other: &Binding| one.key == other.key || one.word == other.word;
            assert!(!place.commands().skip(index + 1).any(clashes), "{place:?}: {}", one.word);
            assert!(!"hjkl:,.<> ".contains(one.key), "{place:?}: {}", one.word);
        }
    }
}
