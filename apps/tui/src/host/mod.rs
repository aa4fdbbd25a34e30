//! The app's contact with the world: the terminal, threads and the network.

mod judge;
mod network;
mod output;
mod terminal;
mod work;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::draw::Surface;
use crate::error::Error;
use crate::options::Options;
use crate::state::{App, Input};
use crate::task::Task;
use output::Output;
#[cfg(test)]
pub(crate) use work::Pace;
pub(crate) use work::perform;

/// The most inputs between two pictures, so that a flood of them cannot freeze the screen.
const BATCH: usize = 500;

/// Runs the app on the process's terminal until the user quits.
///
/// Gives a last word to print, such as where the game was saved. Call it once, shortly before the
/// process ends: it installs handlers for panics and signals, and leaves a thread reading keys.
pub fn run(options: Options) -> Result<Option<String>, Error> {
    // The wall clock may be set during a game, so it is read only once.
    let (epoch, started) = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now());
    let now = || (epoch + started.elapsed()).as_millis() as u64;
    if !io::stdout().is_terminal() {
        return Err(Error::new("the terminal app needs a terminal; `vorchess play` does not"));
    }
    let wants_images = options.images;
    let mut app = App::new(options, now())?;
    let ran = serve(&mut app, wants_images, now);
    app.shared.now = now();
    let farewell = app.close();
    ran.map(|()| farewell).map_err(|why| Error::new(format!("the terminal failed: {why}")))
}

fn serve(app: &mut App, wants_images: bool, now: impl Fn() -> u64) -> io::Result<()> {
    let (sender, inputs) = mpsc::channel();
    let _restored_on_drop = terminal::take_over(&sender)?;
    // The terminal's answer must be read before the keys are.
    let mut surface = Surface::new(wants_images.then(|| terminal::graphics(app.look)).flatten());
    terminal::read_keys(sender.clone())?;
    let mut terminal = Terminal::new(CrosstermBackend::new(Output::default()))?;
    let mut title = String::new();
    while !app.has_quit {
        for task in app.shared.tasks.waiting.drain(..) {
            spawn(task, sender.clone())?;
        }
        terminal.draw(|frame| surface.draw(app, frame.buffer_mut()))?;
        if std::mem::replace(&mut title, app.title()) != title {
            terminal::set_title(&title)?;
        }
        app.shared.effects.drain(..).try_for_each(terminal::carry_out)?;
        // With no clock running this sleeps until something happens.
        let patience = app
            .next_tick()
            .map_or(Duration::MAX, |tick| Duration::from_millis(tick.saturating_sub(now())));
        let first = match inputs.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => Input::Tick,
            other => other.unwrap_or(Input::Quit),
        };
        for input in [first].into_iter().chain(inputs.try_iter().take(BATCH)) {
            if !app.has_quit {
                app.update(input, &surface, now());
            }
        }
    }
    Ok(())
}

fn spawn(task: Task, inputs: Sender<Input>) -> io::Result<()> {
    const STACK_BYTES: usize = 8 << 20;
    let id = task.id;
    let work = move || perform(task, work::PACE, &|reply| _ = inputs.send(Input::Reply(id, reply)));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)
}
