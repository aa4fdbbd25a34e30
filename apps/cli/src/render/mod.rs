//! `vorchess render`: a position as SVG or PNG, or a game as an animated GIF.

mod animation;
mod raster;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressIterator;
use miette::{IntoDiagnostic, Result, ensure, miette};
use resvg::tiny_skia::Color;
use vorchess_core::{Game, Player, Ply, Square};
use vorchess_diagram::Diagram;

use self::animation::Animation;
use self::raster::rasterise;
use crate::files;
use crate::position::{PositionArgs, player};
use crate::report::Usage;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draw a position as SVG or PNG, or a game as an animated GIF
    #[command(after_help = "Examples:
  vorchess render e4 l4 -o board.png --arrow f1b5
  vorchess render --pgn game.pgn -o game.gif --view black")]
    Render(Render),
}

#[derive(clap::Args)]
pub(crate) struct Render {
    /// Moves to play first
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// The picture to write: .svg, .png or .gif; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The kind of picture [default: by the extension, or svg on standard output]
    #[arg(long)]
    format: Option<Format>,
    /// Draw a game of this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "fen"])]
    pgn: Option<PathBuf>,
    /// Which game of the file
    #[arg(long, value_name = "N", requires = "pgn", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Stop after this many single moves
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Whose army is at the bottom: white, black or red
    #[arg(long = "view", aliases = ["viewpoint", "orientation"], value_name = "PLAYER")]
    #[arg(default_value = "white", value_parser = player)]
    viewpoint: Player,
    /// Draw arrows, such as e2e4 or e5@; each follows its piece's route
    #[arg(long, value_name = "FROMTO", value_delimiter = ',', value_parser = arrow)]
    arrow: Vec<[Square; 2]>,
    /// Mark spaces
    #[arg(long, value_name = "SPACE", value_delimiter = ',')]
    mark: Vec<Square>,
    /// Mark every space that the piece on this one can reach
    #[arg(long, value_name = "SPACE")]
    reach: Option<Square>,
    /// Leave the last move unmarked
    #[arg(long)]
    no_last_move: bool,
    /// Width and height in pixels [default: 800, or 560 for a GIF]
    #[arg(long, value_parser = clap::value_parser!(u16).range(64..=4096))]
    size: Option<u16>,
    /// How long a GIF shows each move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 900, value_parser = clap::value_parser!(u16).range(20..=60_000))]
    delay: u16,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Png,
    Gif,
}

fn arrow(text: &str) -> Result<[Square; 2], &'static str> {
    let text = text.replace('-', "");
    let ends = text
        .split_at_checked(2)
        .and_then(|(from, to)| Some([from.parse().ok()?, to.parse().ok()?]));
    ends.filter(|[from, to]| from != to).ok_or("an arrow joins two spaces, such as e2e4 or e5@")
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Command::Render(render) = self;
        let piped = render.position.reads_standard_input(&render.moves).then_some(Path::new("-"));
        if let Some(input) = render.pgn.as_deref().or(piped) {
            files::protect(input, &render.output)?;
        }
        let format = render.format()?;
        let game = render.game()?;
        render.require_on_board(&game)?;
        let size = render.size.unwrap_or(if matches!(format, Format::Gif) { 560 } else { 800 });
        let last = render.picture(&game, game.plies().len());
        let bytes = match format {
            Format::Svg => last
                .replacen("<svg ", &format!("<svg width=\"{size}\" height=\"{size}\" "), 1)
                .into(),
            Format::Png => {
                rasterise(&last, size, Color::TRANSPARENT)?.encode_png().into_diagnostic()?
            }
            Format::Gif => render.animate(&game, size)?,
        };
        if render.output != Path::new("-") {
            return files::write_atomically(&render.output, &bytes);
        }
        let mut stdout = io::stdout();
        match stdout.write_all(&bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.into_diagnostic(),
        }
    }
}

impl Render {
    fn format(&self) -> Result<Format> {
        let by_extension =
            || clap::ValueEnum::from_str(self.output.extension()?.to_str()?, true).ok();
        let for_pipe = (self.output == Path::new("-")).then_some(Format::Svg);
        self.format.or_else(by_extension).or(for_pipe).ok_or_else(|| {
            let name = self.output.display();
            Usage(format!("cannot tell what picture {name} is to be: end it in .svg, .png or .gif"))
                .into()
        })
    }

    /// The game up to the position to be drawn.
    fn game(&self) -> Result<Game> {
        let mut game = match &self.pgn {
            None => self.position.game(&self.moves)?,
            Some(path) => {
                let number = self.game.unwrap_or(1);
                let record = files::games(path, self.position.asked())?.nth(number as usize - 1);
                record
                    .ok_or_else(|| miette!("{} has no game {number}", files::name(path)))??
                    .to_game()
            }
        };
        let played = game.plies().len();
        let wanted = self.ply.unwrap_or(played);
        ensure!(wanted <= played, "there is no ply {wanted}: the game has {played}");
        for _ in wanted..played {
            game.undo();
        }
        Ok(game)
    }

    fn require_on_board(&self, game: &Game) -> Result<()> {
        let variant = game.variant();
        for &square in self.arrow.iter().flatten().chain(&self.mark).chain(&self.reach) {
            ensure!(variant.contains(square), "{} has no space {square}", variant.name());
        }
        let plays = variant.players().contains(&self.viewpoint);
        ensure!(plays, "{} does not play in {}", self.viewpoint, variant.name());
        Ok(())
    }

    /// The position after `ply` plies, as SVG. Arrows and marks belong to the last one.
    fn picture(&self, game: &Game, ply: usize) -> String {
        let position = &game.positions()[ply];
        let mut diagram = Diagram::new(position).viewpoint(self.viewpoint);
        if let (Some(&Ply::Move(mv)), false) = (game.plies()[..ply].last(), self.no_last_move) {
            diagram = diagram.last_move(mv);
        }
        if ply == game.plies().len() {
            let reached = self.reach.iter().flat_map(|&from| position.reach(from)).map(|mv| mv.to);
            diagram = diagram.marks(self.mark.iter().copied().chain(reached));
            diagram =
                self.arrow.iter().fold(diagram, |diagram, &[from, to]| diagram.arrow(from, to));
        }
        diagram.svg()
    }

    fn animate(&self, game: &Game, size: u16) -> Result<Vec<u8>> {
        let mut animation = Animation::new(size)?;
        for ply in (0..game.positions().len()).progress() {
            let linger = if ply == game.plies().len() { 4 } else { 1 };
            // A GIF has no soft transparency, so the board's edge needs a solid background.
            let frame = rasterise(&self.picture(game, ply), size, Color::WHITE)?;
            animation.push(&frame, self.delay / 10 * linger)?;
        }
        animation.finish()
    }
}
