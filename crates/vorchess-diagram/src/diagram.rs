use vorchess_core::{Move, Piece, Player, Position, Role, Square};

use crate::{TextStyle, svg, text};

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
    pub(crate) position: &'a Position,
    pub(crate) viewpoint: Player,
    pub(crate) last_move: Option<Move>,
    pub(crate) marks: Vec<Square>,
    pub(crate) arrows: Vec<Arrow>,
}

/// The squares an arrow passes, and the place among them of the portal where it breaks off.
#[derive(Clone, Debug)]
pub(crate) struct Arrow {
    pub(crate) squares: Vec<Square>,
    pub(crate) transit: Option<usize>,
}

/// What stands on a square.
#[derive(Clone, Copy)]
pub(crate) enum Occupant {
    Living(Piece),
    Dead(Role),
    Portal { owner: Player, resting: bool },
}

impl<'a> Diagram<'a> {
    /// The position as White sees it, with nothing pointed out but a check.
    pub fn new(position: &'a Position) -> Diagram<'a> {
        let (marks, arrows) = (Vec::new(), Vec::new());
        Diagram { position, viewpoint: Player::White, last_move: None, marks, arrows }
    }

    /// Puts this player's army at the bottom. Red, on a board without one, sees what White sees.
    pub fn viewpoint(mut self, player: Player) -> Diagram<'a> {
        let plays = self.position.variant().players().contains(&player);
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
        let variant = self.position.variant();
        if from != to && variant.contains(from) && variant.contains(to) {
            let mv = self.position.reach(from).into_iter().find(|mv| mv.to == to);
            self.arrows.push(match mv.and_then(|mv| self.position.route(mv).ok()) {
                Some(route) => Arrow { squares: route.squares, transit: route.transit },
                None => Arrow { squares: vec![from, to], transit: None },
            });
        }
        self
    }

    /// Lines of text at most 80 columns wide, each ending in a newline. A key to any sign that
    /// needs one comes last.
    pub fn text(&self, style: TextStyle) -> String {
        text::draw(self, style)
    }

    /// A square SVG document that needs no fonts and has a transparent background.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    pub(crate) fn occupant(&self, square: Square) -> Option<Occupant> {
        let position = self.position;
        match position.piece_at(square) {
            Some(piece) if position.is_in(piece.owner) => Some(Occupant::Living(piece)),
            Some(piece) => Some(Occupant::Dead(piece.role)),
            None => position
                .portal_at(square)
                .map(|owner| Occupant::Portal { owner, resting: position.is_resting(owner) }),
        }
    }

    pub(crate) fn is_last_move(&self, square: Square) -> bool {
        self.last_move.is_some_and(|mv| mv.from == square || mv.to == square)
    }

    pub(crate) fn is_checked_king(&self, square: Square) -> bool {
        self.position.piece_at(square).is_some_and(|piece| {
            piece.role == Role::King && !self.position.checkers(piece.owner).is_empty()
        })
    }
}
