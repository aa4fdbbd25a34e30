//! Telling a double click from a command at a prompt, and from a chess GUI that starts its engine.

use std::env;
use std::io::{self, IsTerminal};

/// Explorer makes a new console, whose cursor is in the corner. At a prompt, the command is above it.
#[cfg(windows)]
pub(super) fn is_double_click() -> bool {
    let cursor = || crossterm_winapi::ScreenBuffer::current()?.info().map(|it| it.cursor_pos());
    env::args_os().len() == 1
        && io::stdin().is_terminal()
        && cursor().is_ok_and(|at| (at.x, at.y) == (0, 0))
}

/// Finder and other file managers name the program by its whole path, and people at a prompt do not.
#[cfg(unix)]
pub(super) fn is_double_click() -> bool {
    let words: Vec<_> = env::args_os().collect();
    let [program] = &words[..] else { return false };
    let program = std::path::Path::new(program);
    if !program.is_absolute() || !has_desktop() {
        return false;
    }
    if is_unattended() && cfg!(not(target_os = "macos")) {
        start_again_in_a_terminal(program);
    }
    io::stdin().is_terminal()
}

#[cfg(unix)]
fn has_desktop() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "macos") {
        !is_set("SSH_CONNECTION")
    } else {
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    }
}

/// Whether nobody writes to the program or reads from it, as a GUI or a script would through pipes.
#[cfg(unix)]
fn is_unattended() -> bool {
    use same_file::Handle;
    use std::os::unix::fs::FileTypeExt;
    let has_no_input = || Ok::<_, io::Error>(Handle::stdin()? == Handle::from_path("/dev/null")?);
    let output = Handle::stdout().and_then(|output| output.as_file().metadata());
    has_no_input().unwrap_or(false) && !output.is_ok_and(|it| it.file_type().is_fifo())
}

/// Without a window nobody could stop the server. Returns only if there is no terminal to be had.
#[cfg(unix)]
fn start_again_in_a_terminal(program: &std::path::Path) {
    use std::os::unix::process::CommandExt;
    const TERMINALS: [(&str, &[&str]); 7] = [
        ("xdg-terminal-exec", &[]),
        ("x-terminal-emulator", &["-e"]),
        ("ptyxis", &["--"]),
        ("gnome-terminal", &["--"]),
        ("konsole", &["-e"]),
        ("xfce4-terminal", &["-x"]),
        ("xterm", &["-e"]),
    ];
    for (terminal, flags) in TERMINALS {
        let _ = std::process::Command::new(terminal).args(flags).arg(program).exec();
    }
}
