//! `vorchess render`: a position as SVG or PNG, or a game as an animated GIF.

mod animation;
mod annotations;
mod raster;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressIterator;
use miette::{IntoDiagnostic, Result, ensure, miette};
use resvg::tiny_skia::Color;
use vorchess_core::{Game, Player, Ply, Variant};
use vorchess_diagram::{Diagram, Shape};
use vorchess_notation::fen;
use vorchess_notation::pgn::NodeId;
use vorchess_saves::AskedRules;
use vorchess_study::comment_shapes;

use self::animation::Animation;
use self::annotations::Annotations;
use self::raster::{rasterise, with_width};
use crate::files;
use crate::position::{PositionArgs, player, standard_input};
use crate::report::{Underlined, Usage};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draw a position as SVG or PNG, or a game as an animated GIF
    #[command(after_help = "Examples:
  vorchess render e4 l4 -o board.png --arrow f1b5
  vorchess render --pgn game.pgn -o game.gif --view black
  vorchess render --free-form --fen 1/16/3N12/16/16/16 --reach d4 -o knight.png")]
    Render(Render),
}

#[derive(clap::Args)]
pub(crate) struct Render {
    /// Moves to play first
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Draw any arrangement of men in --fen, or an empty board, on the board that it fits
    #[arg(long, requires = "fen", conflicts_with_all = ["moves", "pgn", "ply"])]
    free_form: bool,
    /// The picture to write: .svg, .png or .gif; `-` is standard output, as is the default in a pipe
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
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
    #[command(flatten)]
    annotations: Annotations,
    /// Leave out the arrows and circles that the game of --pgn has
    #[arg(long, requires = "pgn")]
    no_shapes: bool,
    /// Leave the last move unmarked
    #[arg(long)]
    no_last_move: bool,
    /// Width in pixels [default: 800, or 560 for a GIF]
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

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Command::Render(render) = self;
        let output = render.output()?;
        let piped = render.position.reads_standard_input(&render.moves).then_some(Path::new("-"));
        if let Some(input) = render.pgn.as_deref().or(piped) {
            files::protect(input, output)?;
        }
        let format = render.format(output)?;
        let size = render.size.unwrap_or(if matches!(format, Format::Gif) { 560 } else { 800 });
        let bytes = if render.free_form {
            let picture = render.free_form_picture()?;
            render.encode(format, size, 1, |_| picture.clone())?
        } else {
            let (game, shapes) = render.game()?;
            render.require_on_board(game.variant())?;
            let frames = game.positions().len();
            render.encode(format, size, frames, |ply| render.picture(&game, &shapes, ply))?
        };
        if output != Path::new("-") {
            return files::write_atomically(output, &bytes);
        }
        let mut stdout = io::stdout();
        match stdout.write_all(&bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.into_diagnostic(),
        }
    }
}

impl Render {
    fn output(&self) -> Result<&Path> {
        let pipe = (!io::stdout().is_terminal()).then_some(Path::new("-"));
        let unnamed = || Usage("name the picture to write, as in -o board.png".into()).into();
        self.output.as_deref().or(pipe).ok_or_else(unnamed)
    }

    fn format(&self, output: &Path) -> Result<Format> {
        let by_extension = || clap::ValueEnum::from_str(output.extension()?.to_str()?, true).ok();
        let for_pipe = (output == Path::new("-")).then_some(Format::Svg);
        self.format.or_else(by_extension).or(for_pipe).ok_or_else(|| {
            let name = output.display();
            Usage(format!("cannot tell what picture {name} is to be: end it in .svg, .png or .gif"))
                .into()
        })
    }

    /// The game up to the position to be drawn, and what its file draws on each position.
    fn game(&self) -> Result<(Game, Vec<Vec<Shape>>)> {
        let (mut game, shapes) = match &self.pgn {
            None => (self.position.game(&self.moves)?, Vec::new()),
            Some(path) => {
                let number = self.game.unwrap_or(1);
                let record = files::games(path, self.position.asked())?.nth(number as usize - 1);
                let record = record
                    .ok_or_else(|| miette!("{} has no game {number}", files::name(path)))??;
                let nodes = [NodeId::ROOT].into_iter().chain(record.main_line());
                let drawn = |node| comment_shapes(&record.notes(node).comment, record.variant());
                (record.to_game(), nodes.filter(|_| !self.no_shapes).map(drawn).collect())
            }
        };
        let played = game.plies().len();
        let wanted = self.ply.unwrap_or(played);
        ensure!(wanted <= played, "there is no ply {wanted}: the game has {played}");
        for _ in wanted..played {
            game.undo();
        }
        Ok((game, shapes))
    }

    fn require_on_board(&self, variant: Variant) -> Result<()> {
        self.annotations.require_on_board(variant)?;
        let plays = variant.players().contains(&self.viewpoint);
        ensure!(plays, "{} does not play in {}", self.viewpoint, variant.name());
        Ok(())
    }

    /// The position after `ply` plies, as SVG. The flags' arrows and marks belong to the last one.
    fn picture(&self, game: &Game, shapes: &[Vec<Shape>], ply: usize) -> String {
        let position = &game.positions()[ply];
        let drawn = shapes.get(ply).into_iter().flatten().copied();
        let mut diagram = Diagram::new(position).shapes(drawn);
        if let (Some(&Ply::Move(mv)), false) = (game.plies()[..ply].last(), self.no_last_move) {
            diagram = diagram.last_move(mv);
        }
        if ply == game.plies().len() {
            let reached = self.annotations.reach.iter().flat_map(|&from| position.reach(from));
            diagram = self.annotations.point_out(diagram.marks(reached.map(|mv| mv.to)));
        }
        diagram.viewpoint(self.viewpoint).caption(self.annotations.caption()).svg()
    }

    /// Without `--variant`, the board is the one that the FEN fits.
    fn free_form_picture(&self) -> Result<String> {
        let text = self.position.fen.clone().unwrap_or_default();
        let text = if text == "-" { standard_input()? } else { text };
        let (asked, fitting) = (self.position.asked(), fen::guess_variant(&text));
        let rules = AskedRules { variant: asked.variant.or(fitting), ..asked };
        let ruleset = rules.ruleset().map_err(|error| Usage(error.to_string()))?;
        let mut setup = fen::parse_setup(ruleset.variant(), &text)
            .map_err(|error| Underlined::new(&error, &text, error.span()))?;
        setup.house_rules = ruleset.house_rules();
        self.require_on_board(setup.variant)?;
        let reached = self.annotations.reach.iter().flat_map(|&from| setup.reach(from));
        let diagram = Diagram::free_form(&setup).marks(reached.map(|(to, _)| to));
        let diagram = self.annotations.point_out(diagram).viewpoint(self.viewpoint);
        Ok(diagram.caption(self.annotations.caption()).svg())
    }

    /// The file's bytes: of all the frames for a GIF, and otherwise of the last.
    fn encode(
        &self,
        format: Format,
        size: u16,
        frames: usize,
        picture: impl Fn(usize) -> String,
    ) -> Result<Vec<u8>> {
        let last = picture(frames - 1);
        match format {
            Format::Svg => Ok(with_width(&last, size).into()),
            Format::Png => {
                rasterise(&last, size, Color::TRANSPARENT)?.encode_png().into_diagnostic()
            }
            Format::Gif => {
                // A GIF has no soft transparency, so the board's edge needs a solid background.
                let last = rasterise(&last, size, Color::WHITE)?;
                let mut animation = Animation::fitting(&last)?;
                for frame in (0..frames - 1).progress() {
                    let frame = rasterise(&picture(frame), size, Color::WHITE)?;
                    animation.push(&frame, self.delay / 10)?;
                }
                animation.push(&last, self.delay / 10 * 4)?;
                animation.finish()
            }
        }
    }
}
