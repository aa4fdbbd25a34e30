//! Taking the terminal over, and giving it back however the app ends.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::{env, panic, thread};

use crossterm::clipboard::CopyToClipboard;
use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen, SetTitle};
use ratatui::crossterm::{cursor, execute, style};
use ratatui_image::picker::cap_parser::QueryStdioOptions;
use ratatui_image::picker::{Picker, ProtocolType};

use crate::look::{Colors, Look};
use crate::state::{Effect, Input};

/// The window's title is put on the terminal's own stack, and taken from it again.
const KEEP_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Taken(());

impl Drop for Taken {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), SetTitle(""), style::Print(RESTORE_TITLE));
        let _ = terminal::disable_raw_mode();
    }
}

/// From now on signals arrive as `inputs`.
pub(super) fn take_over(inputs: &Sender<Input>) -> io::Result<Taken> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        usual_hook(panic);
        // The app cannot go on without any of its threads. The game was saved at its last move.
        std::process::exit(101);
    }));
    quit_on_signals(inputs)?;
    // The look has taken NO_COLOR into account, and a flag may have overruled it.
    style::force_color_output(true);
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    let taken = Taken(());
    execute!(io::stdout(), EnterAlternateScreen, style::Print(KEEP_TITLE))?;
    Ok(taken)
}

#[cfg(unix)]
fn quit_on_signals(inputs: &Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let inputs = inputs.clone();
    thread::spawn(move || signals.forever().try_for_each(|_| inputs.send(Input::Quit)).is_ok());
    Ok(())
}

/// Ctrl-C arrives as a key, and a window that is closed needs no restoring.
#[cfg(not(unix))]
fn quit_on_signals(_: &Sender<Input>) -> io::Result<()> {
    Ok(())
}

/// How the terminal shows images, if it does. It is asked, which takes a moment.
pub(super) fn graphics(look: Look) -> Option<Picker> {
    // A multiplexer forgets an image when it redraws, and asking tmux would change its settings.
    let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].iter().any(|name| env::var_os(name).is_some())
        || env::var("TERM")
            .is_ok_and(|term| term.starts_with("tmux") || term.starts_with("screen"));
    // The answer is read from standard input, which may hold the games to review.
    if is_multiplexed
        || !io::stdin().is_terminal()
        || !look.unicode
        || look.colors < Colors::Indexed
    {
        return None;
    }
    let options = QueryStdioOptions { terminal_background_color_osc: true, ..Default::default() };
    let picker = Picker::from_query_stdio_with_options(options).ok();
    picker.filter(|picker| picker.protocol_type() != ProtocolType::Halfblocks)
}

/// From now on keys and clicks arrive as `inputs`.
pub(super) fn read_keys(inputs: Sender<Input>) -> io::Result<()> {
    execute!(io::stdout(), EnableMouseCapture)?;
    // The old Windows console lacks it, and does well enough without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    thread::spawn(move || {
        while event::read().is_ok_and(|event| inputs.send(Input::Terminal(event)).is_ok()) {}
        let _ = inputs.send(Input::Quit);
    });
    Ok(())
}

pub(super) fn set_title(title: &str) -> io::Result<()> {
    execute!(io::stdout(), SetTitle(title))
}

pub(super) fn carry_out(effect: Effect) -> io::Result<()> {
    match effect {
        Effect::Bell => execute!(io::stdout(), style::Print('\x07')),
        // The old Windows console refuses it, which is no reason to stop.
        Effect::Copy(text) => {
            execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)).or(Ok(()))
        }
    }
}
