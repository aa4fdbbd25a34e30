//! What the terminal can show.

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Colors {
    /// None: bold, dim and reverse video only.
    None,
    /// The 16 of its theme.
    Ansi,
    /// 256.
    Indexed,
    /// Any.
    True,
}

impl Colors {
    /// What a terminal that has colours says of them in `TERM` and `COLORTERM`.
    ///
    /// ```
    /// use vorchess_tui::Colors;
    ///
    /// assert_eq!(Colors::advertised("xterm", "truecolor"), Colors::True);
    /// assert_eq!(Colors::advertised("tmux-256color", ""), Colors::Indexed);
    /// assert_eq!(Colors::advertised("linux", ""), Colors::Ansi);
    /// assert_eq!(Colors::advertised("vt100", ""), Colors::None);
    /// ```
    pub fn advertised(term: &str, colorterm: &str) -> Colors {
        let names = |words: &[&str]| words.iter().any(|word| term.contains(word));
        if matches!(colorterm, "truecolor" | "24bit") || names(&["direct", "kitty", "ghostty"]) {
            Colors::True
        } else if term.is_empty() || names(&["256", "alacritty", "foot", "wezterm"]) {
            // Windows Terminal sets no TERM.
            Colors::Indexed
        } else if term.starts_with("vt") || names(&["mono"]) {
            Colors::None
        } else {
            Colors::Ansi
        }
    }
}

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// Its colours.
    pub colors: Colors,
    /// Whether it has chess figurines and block characters. If not, only ASCII is written.
    pub unicode: bool,
}

impl Look {
    /// A terminal with these abilities.
    pub fn new(colors: Colors, unicode: bool) -> Look {
        Look { colors, unicode }
    }
}
