//! What is pointed out on the board, and written under it.

use miette::{Result, ensure};
use vorchess_core::{Square, Variant};
use vorchess_diagram::{Brush, Diagram, Shape};

#[derive(clap::Args)]
pub(super) struct Annotations {
    /// Draw arrows, such as e2e4 or e5@; each follows its piece's route. G, R, B or Y in front
    /// makes one green, red, blue or yellow
    #[arg(long, value_name = "FROMTO", value_delimiter = ',', value_parser = arrow)]
    arrow: Vec<Arrow>,
    /// Circle spaces, such as d4, or Rd4 for a red circle
    #[arg(long, value_name = "SPACE", value_delimiter = ',', value_parser = circle)]
    circle: Vec<Shape>,
    /// Mark spaces
    #[arg(long, value_name = "SPACE", value_delimiter = ',')]
    mark: Vec<Square>,
    /// Mark every space that the piece on this one can reach
    #[arg(long, value_name = "SPACE")]
    pub(super) reach: Option<Square>,
    /// Write this under the board
    #[arg(long, value_name = "TEXT", value_parser = caption)]
    caption: Option<String>,
}

#[derive(Clone, Copy)]
struct Arrow {
    from: Square,
    to: Square,
    brush: Option<Brush>,
}

fn arrow(text: &str) -> Result<Arrow, &'static str> {
    let text = text.replace('-', "");
    let plain = || {
        let (from, to) = text.split_at_checked(2)?;
        Some(Arrow { from: from.parse().ok()?, to: to.parse().ok()?, brush: None })
    };
    let coloured = || {
        let Shape { brush, from, to } = text.parse().ok()?;
        Some(Arrow { from, to, brush: Some(brush) })
    };
    let arrow = plain().or_else(coloured).filter(|arrow| arrow.from != arrow.to);
    arrow.ok_or("an arrow joins two spaces, such as e2e4 or e5@, or Re2e4 in red")
}

fn circle(text: &str) -> Result<Shape, &'static str> {
    let plain = text.parse().ok().map(|from| Shape { brush: Brush::Green, from, to: from });
    let circle = plain.or_else(|| text.parse().ok()).filter(|shape| shape.is_circle());
    circle.ok_or("a circle is on one space, such as d4, or Rd4 in red")
}

fn caption(text: &str) -> Result<String, String> {
    if text.chars().count() > Diagram::LONGEST_CAPTION {
        return Err(format!("a caption has at most {} characters", Diagram::LONGEST_CAPTION));
    }
    Ok(text.to_owned())
}

impl Annotations {
    pub(super) fn caption(&self) -> &str {
        self.caption.as_deref().unwrap_or_default()
    }

    pub(super) fn require_on_board(&self, variant: Variant) -> Result<()> {
        let ends = self.arrow.iter().flat_map(|arrow| [arrow.from, arrow.to]);
        let circled = self.circle.iter().map(|circle| circle.from);
        for square in ends.chain(circled).chain(self.mark.iter().copied()).chain(self.reach) {
            ensure!(variant.contains(square), "{} has no space {square}", variant.name());
        }
        Ok(())
    }

    /// Adds the marks, the circles and the arrows.
    pub(super) fn point_out<'a>(&self, diagram: Diagram<'a>) -> Diagram<'a> {
        let diagram = diagram.marks(self.mark.iter().copied()).shapes(self.circle.iter().copied());
        self.arrow.iter().fold(diagram, |diagram, &Arrow { from, to, brush }| match brush {
            Some(brush) => diagram.shapes([Shape { brush, from, to }]),
            None => diagram.arrow(from, to),
        })
    }
}
