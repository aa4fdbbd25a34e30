//! Taking the terminal over, and giving it back however the app ends.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::{panic, thread};

use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};

use crate::state::Input;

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
        let _ = terminal::disable_raw_mode();
    }
}

/// From now on keys, clicks and signals arrive as `inputs`.
pub(super) fn take_over(inputs: &Sender<Input>) -> io::Result<Taken> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        usual_hook(panic);
        // The app cannot go on without any of its threads. The game was saved at its last move.
        std::process::exit(101);
    }));
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        let inputs = inputs.clone();
        thread::spawn(move || signals.forever().try_for_each(|_| inputs.send(Input::Quit)).is_ok());
    }
    // The look has taken NO_COLOR into account, and a flag may have overruled it.
    style::force_color_output(true);
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    let taken = Taken(());
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // The old Windows console lacks it, and does well enough without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    let inputs = inputs.clone();
    thread::spawn(move || {
        while event::read().is_ok_and(|event| inputs.send(Input::Terminal(event)).is_ok()) {}
        let _ = inputs.send(Input::Quit);
    });
    Ok(taken)
}
