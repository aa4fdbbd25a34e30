//! What the terminal at the other end of a stream can show.

use std::env;
use std::io::IsTerminal;

/// What a stream can show beyond plain ASCII. A pipe or a file gets neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) unicode: bool,
    pub(crate) colour: bool,
}

impl Capabilities {
    /// Asks the environment, honouring `NO_COLOR` and `CLICOLOR_FORCE`.
    pub(crate) fn of(stream: &impl IsTerminal) -> Capabilities {
        let is_terminal = stream.is_terminal();
        Capabilities::judge(is_terminal, is_terminal && is_modern_console(), |name| {
            env::var(name).ok()
        })
    }

    fn judge(
        is_terminal: bool,
        is_modern: bool,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Capabilities {
        let variable = |name| variable(name).filter(|value| !value.is_empty());
        let term = variable("TERM").unwrap_or_default();
        let is_modern = is_modern || variable("WT_SESSION").is_some();
        let is_able = is_terminal && (is_modern || !matches!(term.as_str(), "" | "dumb"));
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 =
            locale.is_some_and(|name| name.to_lowercase().replace('-', "").contains("utf8"));
        let is_forced = variable("CLICOLOR_FORCE").is_some_and(|value| value != "0");
        Capabilities {
            // The Linux console's font has no chess pieces.
            unicode: is_able && (is_utf8 || is_modern) && term != "linux",
            colour: (is_able || is_forced) && variable("NO_COLOR").is_none(),
        }
    }
}

/// Whether this is a Windows console that takes escape codes, which asking also switches on. No
/// variable tells: Windows Terminal leaves `WT_SESSION` unset when it is the default terminal.
fn is_modern_console() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    false
}

#[cfg(test)]
mod tests {
    use super::Capabilities;

    fn judge(is_terminal: bool, environment: &str) -> (bool, bool) {
        let found = Capabilities::judge(is_terminal, false, |name| {
            let mut variables = environment.split(' ').filter_map(|pair| pair.split_once('='));
            variables.find(|(key, _)| *key == name).map(|(_, value)| value.to_owned())
        });
        (found.unicode, found.colour)
    }

    #[test]
    fn follows_the_environment() {
        assert_eq!(judge(true, "TERM=xterm LANG=en_GB.UTF-8"), (true, true));
        assert_eq!(judge(true, "TERM=xterm LANG=en_GB.UTF-8 NO_COLOR=1"), (true, false));
        assert_eq!(judge(true, "TERM=xterm LANG=en_GB.UTF-8 NO_COLOR="), (true, true));
        assert_eq!(judge(true, "TERM=xterm LANG=en_GB.UTF-8 LC_ALL=C"), (false, true));
        assert_eq!(judge(true, "TERM=dumb LANG=C.utf8"), (false, false));
        assert_eq!(judge(false, "TERM=xterm LANG=C.utf8"), (false, false));
        assert_eq!(judge(false, "CLICOLOR_FORCE=1"), (false, true));
    }

    #[test]
    fn a_windows_console_is_judged_by_what_it_takes_and_needs_no_variable() {
        let all = |able| Capabilities { unicode: able, colour: able };
        assert_eq!(Capabilities::judge(true, true, |_| None), all(true));
        assert_eq!(Capabilities::judge(true, false, |_| None), all(false));
    }
}
