//! Solving puzzles at a prompt. The progress is that of the terminal app.

use std::io::ErrorKind;
use std::path::PathBuf;

use miette::{Context, IntoDiagnostic, Result};
use vorchess_core::Game;
use vorchess_notation::parse_move;
use vorchess_study::{LessonState, NextPuzzleRequest, Progress, ProgressEvent, Puzzle};
use vorchess_study::{PuzzleInfo, PuzzleRequest, PuzzleView, threats};

use super::Which;
use crate::files::{data_folder, write_atomically};
use crate::games::board::Look;
use crate::games::play::prompt::Prompt;
use crate::games::{hint, moves};
use crate::occasion;
use crate::output::{note, outln};

const COMMANDS: [(&str, &str); 8] = [
    ("hint", "give the idea; again, the piece; again, the move"),
    ("threats", "say what the opponents threaten"),
    ("solution", "play the solution"),
    ("moves", "list the legal moves"),
    ("board", "draw the board again"),
    ("next", "pass this puzzle over"),
    ("help", "show this list"),
    ("quit", "stop for now; Ctrl-C and Ctrl-D do the same"),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only this puzzle, by its id
    #[arg(conflicts_with_all = ["theme", "daily", "variant"])]
    id: Option<String>,
    #[command(flatten)]
    which: Which,
    /// Only the puzzle of the day
    #[arg(long, conflicts_with = "theme")]
    daily: bool,
    #[command(flatten)]
    look: Look,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let (mut prompt, mut last) = (Prompt::new(&COMMANDS)?, None);
        loop {
            let puzzle = self.choose(last)?;
            last = Some(puzzle.id.clone());
            let goes_on = Attempt::begin(puzzle, self.look)?.run(&mut prompt)?;
            if !goes_on || self.id.is_some() || self.daily {
                return Ok(());
            }
            outln!();
        }
    }

    fn choose(&self, skip: Option<String>) -> Result<PuzzleInfo> {
        if let Some(id) = &self.id {
            let unknown = |_| {
                miette::miette!(
                    help = "`vorchess puzzles list` gives the ids",
                    "there is no puzzle {id}"
                )
            };
            return Ok(Puzzle::find(id).map_err(unknown)?.info());
        }
        let (Which { variant, theme }, daily) = (self.which, self.daily);
        super::all_of(variant)?;
        let (progress, seed) = (read_progress().ok(), Some(occasion::random_seed() as u32));
        let variant = variant.into();
        NextPuzzleRequest { variant, now: now(), progress, theme, daily, seed, skip }
            .answer()
            .into_diagnostic()
    }
}

struct Attempt {
    puzzle: PuzzleInfo,
    request: PuzzleRequest,
    view: PuzzleView,
    game: Game,
    look: Look,
    hints_given: usize,
    is_recorded: bool,
}

impl Attempt {
    fn begin(puzzle: PuzzleInfo, look: Look) -> Result<Attempt> {
        let request = PuzzleRequest { id: puzzle.id.clone(), moves: Vec::new() };
        let view = request.answer().into_diagnostic()?;
        let start = Puzzle::find(&puzzle.id).and_then(Puzzle::position).into_diagnostic()?;
        let look = Look { view: look.view.or(Some(start.turn())), ..look };
        outln!("Puzzle {}, with an estimated rating of {}.", puzzle.id, puzzle.rating);
        if puzzle.again {
            outln!("You have missed this one before.");
        }
        let game = Game::from_position(start);
        look.show(&game);
        outln!("{} Type a move, or `help`.", view.task);
        Ok(Attempt { puzzle, request, view, game, look, hints_given: 0, is_recorded: false })
    }

    /// Tells whether the solver is still there at the end.
    fn run(mut self, prompt: &mut Prompt) -> Result<bool> {
        while self.view.state == LessonState::Open {
            let position = self.game.position().clone();
            let Some(line) = prompt.read(&format!("{}> ", position.turn()), &position)? else {
                return Ok(false);
            };
            match line.trim() {
                "" => {}
                "quit" | "exit" => return Ok(false),
                "next" => return Ok(true),
                "help" | "?" => {
                    COMMANDS.iter().for_each(|(name, does)| outln!("  {name:10}{does}"));
                }
                "board" => self.look.show(&self.game),
                "moves" => moves::list(&position, position.legal_moves()),
                "threats" => match &threats(&position, position.turn()).threats[..] {
                    [] => outln!("Nothing is threatened."),
                    all => all.iter().for_each(|threat| outln!("{}", threat.text)),
                },
                "hint" => {
                    let steps = self.view.hint.iter().flat_map(hint::steps);
                    steps.skip(self.hints_given.min(2)).take(1).for_each(|step| outln!("{step}"));
                    self.hints_given += 1;
                    self.record(false);
                }
                "solution" => {
                    self.record(false);
                    self.view.solution.clone().iter().try_for_each(|mv| self.play(mv))?;
                }
                text => self.play(text)?,
            }
        }
        let titles: Vec<_> = self.puzzle.themes.iter().map(|theme| theme.title()).collect();
        outln!("Solved. Themes: {}.", titles.join(", "));
        self.record(true);
        Ok(true)
    }

    fn play(&mut self, text: &str) -> Result<()> {
        if let Err(error) = parse_move(self.game.position(), text) {
            note!("{error}");
            return Ok(());
        }
        self.request.moves.push(text.to_owned());
        let view = self.request.answer().into_diagnostic()?;
        if view.state == LessonState::Missed {
            self.request.moves.pop();
            outln!("{} Try again.", view.text);
            self.record(false);
            return Ok(());
        }
        for mv in view.boards.iter().filter_map(|board| board.last_move.as_ref()) {
            outln!("{} plays {}.", self.game.position().turn(), mv.san);
            self.game.play(mv.to_move()).into_diagnostic()?;
        }
        if view.state == LessonState::Open {
            self.look.show(&self.game);
        }
        outln!("{}", view.text);
        (self.view, self.hints_given) = (view, 0);
        Ok(())
    }

    /// Only the first call counts. A file that cannot be read is left as it is.
    fn record(&mut self, solved: bool) {
        if std::mem::replace(&mut self.is_recorded, true) {
            return;
        }
        let event = ProgressEvent::Puzzle { puzzle: self.puzzle.clone(), solved };
        match keep(&event) {
            Ok(progress) => {
                let variants = progress.view(now()).variants.into_iter();
                for it in variants.filter(|it| it.variant == self.puzzle.variant) {
                    outln!(
                        "Your puzzle rating is {}, and your streak is {}.",
                        it.rating,
                        it.streak
                    );
                }
            }
            Err(error) => note!("warning: this puzzle is not recorded: {error:#}"),
        }
    }
}

fn now() -> u32 {
    (occasion::now() / 1000) as u32
}

fn progress_file() -> Result<PathBuf> {
    Ok(data_folder()?.join("progress.json"))
}

fn read_progress() -> Result<Progress> {
    let path = progress_file()?;
    match std::fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Progress::default()),
        text => text.into_diagnostic().and_then(|text| Progress::read(&text).into_diagnostic()),
    }
    .wrap_err_with(|| format!("cannot read {}", path.display()))
}

/// Reads the file afresh, since the terminal app may have added to it.
fn keep(event: &ProgressEvent) -> Result<Progress> {
    let mut progress = read_progress()?;
    progress.record(event, now()).into_diagnostic()?;
    std::fs::create_dir_all(data_folder()?).into_diagnostic()?;
    write_atomically(&progress_file()?, &serde_json::to_vec(&progress).into_diagnostic()?)?;
    Ok(progress)
}
