use vorchess_core::{Move, Player, Position, Setup, Square};

use crate::subject::Subject;
use crate::{Brush, Shape, TextStyle, svg, text};

/// A position and what to point out in it, ready to be drawn as text or SVG.
///
/// ```
/// use vorchess_core::{Position, Variant};
/// use vorchess_diagram::{Diagram, TextStyle};
///
/// let position = Position::new(Variant::Vortex);
/// let targets = position.reach("a2".parse()?).into_iter().map(|mv| mv.to);
/// let text = Diagram::new(&position).marks(targets).text(TextStyle::ASCII);
/// assert!(text.contains("3 | *  .  .  .  .  .  .  . |"));
/// # Ok::<(), vorchess_core::ParseSquareError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) viewpoint: Player,
    pub(crate) last_move: Option<Move>,
    pub(crate) marks: Vec<Square>,
    pub(crate) arrows: Vec<Arrow>,
    pub(crate) circles: Vec<(Square, Brush)>,
    pub(crate) caption: String,
}

/// The squares an arrow passes, and the place among them of the portal where it breaks off.
#[derive(Clone, Debug)]
pub(crate) struct Arrow {
    pub(crate) squares: Vec<Square>,
    pub(crate) transit: Option<usize>,
    pub(crate) brush: Option<Brush>,
}

impl<'a> Diagram<'a> {
    /// The most characters of a caption that are drawn.
    pub const LONGEST_CAPTION: usize = 300;

    /// The position as White sees it, with nothing pointed out but a check.
    pub fn new(position: &'a Position) -> Diagram<'a> {
        Diagram::of(Subject::Position(position))
    }

    /// Any arrangement of men, or none. No check is shown, and arrows follow [`Setup::reach`].
    ///
    /// ```
    /// use vorchess_core::{Piece, Player, Role, Setup, Variant};
    /// use vorchess_diagram::Diagram;
    ///
    /// let (mut setup, d4) = (Setup::empty(Variant::VorChess), "d4".parse()?);
    /// setup.pieces.insert(d4, Piece::new(Player::White, Role::Knight));
    /// let diagram = Diagram::free_form(&setup).marks(setup.reach(d4).map(|(to, _)| to));
    /// assert!(diagram.caption("A lone knight").svg().contains(">A lone knight</text>"));
    /// # Ok::<(), vorchess_core::ParseSquareError>(())
    /// ```
    pub fn free_form(setup: &'a Setup) -> Diagram<'a> {
        Diagram::of(Subject::FreeForm(setup))
    }

    fn of(subject: Subject<'a>) -> Diagram<'a> {
        Diagram {
            subject,
            viewpoint: Player::White,
            last_move: None,
            marks: Vec::new(),
            arrows: Vec::new(),
            circles: Vec::new(),
            caption: String::new(),
        }
    }

    /// Puts this player's army at the bottom. Red, on a board without one, sees what White sees.
    pub fn viewpoint(mut self, player: Player) -> Diagram<'a> {
        let plays = self.subject.variant().players().contains(&player);
        self.viewpoint = if plays { player } else { Player::White };
        self
    }

    /// Highlights the move that led to the position, if there is one.
    pub fn last_move(mut self, mv: impl Into<Option<Move>>) -> Diagram<'a> {
        self.last_move = mv.into();
        self
    }

    /// Marks squares, such as a piece's targets. Those that the board lacks are ignored.
    pub fn marks(mut self, squares: impl IntoIterator<Item = Square>) -> Diagram<'a> {
        self.marks.extend(squares);
        self
    }

    /// Adds an arrow to the SVG picture. If the piece on `from` can go to `to`, the arrow follows
    /// its route, round the ring or through the portals; otherwise it is straight.
    pub fn arrow(mut self, from: Square, to: Square) -> Diagram<'a> {
        self.add_arrow(from, to, None);
        self
    }

    /// Adds coloured arrows and circles to the SVG picture. Arrows run as [`Diagram::arrow`]'s do.
    pub fn shapes(mut self, shapes: impl IntoIterator<Item = Shape>) -> Diagram<'a> {
        for Shape { brush, from, to } in shapes {
            if from == to {
                self.circles.push((from, brush));
            } else {
                self.add_arrow(from, to, Some(brush));
            }
        }
        self
    }

    /// Writes a text under the board of the SVG picture, which grows taller and then needs a font.
    pub fn caption(mut self, text: &str) -> Diagram<'a> {
        text.clone_into(&mut self.caption);
        self
    }

    fn add_arrow(&mut self, from: Square, to: Square, brush: Option<Brush>) {
        let variant = self.subject.variant();
        if from != to && variant.contains(from) && variant.contains(to) {
            self.arrows.push(match self.subject.route(from, to) {
                Some(route) => Arrow { squares: route.squares, transit: route.transit, brush },
                None => Arrow { squares: vec![from, to], transit: None, brush },
            });
        }
    }

    /// Lines of text at most 80 columns wide, each ending in a newline. A key to any sign that
    /// needs one comes last.
    pub fn text(&self, style: TextStyle) -> String {
        text::draw(self, style)
    }

    /// An SVG document with a transparent background. Without a caption it is square, and needs no
    /// fonts.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    pub(crate) fn is_last_move(&self, square: Square) -> bool {
        self.last_move.is_some_and(|mv| mv.from == square || mv.to == square)
    }
}
