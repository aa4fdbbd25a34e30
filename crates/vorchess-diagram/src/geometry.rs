//! Where everything lies. This is the only place that turns files and rings into angles.

use std::f64::consts::TAU;

use vorchess_core::{Player, Square, Variant};

use crate::svg;

/// The side of a square on the 8 × 8 board.
pub(crate) const SQUARE: f64 = 116.0;

/// A point of a picture. The origin is the board's centre, and `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Point {
    /// How far right of the centre.
    pub x: f64,
    /// How far below the centre.
    pub y: f64,
}

impl Point {
    /// The point at `angle`, counter-clockwise from straight down, to a tenth of a unit.
    pub(crate) fn polar(radius: f64, angle: f64) -> Point {
        Point { x: tenths(radius * angle.sin()), y: tenths(radius * angle.cos()) }
    }

    pub(crate) fn radius(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub(crate) fn angle(self) -> f64 {
        self.x.atan2(self.y)
    }
}

/// Rounds, and turns -0 into 0, so that pictures are the same on every platform.
pub(crate) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// The files of a round board as angles, with the viewer's eight at the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dial {
    files: f64,
    bottom: f64,
}

impl Dial {
    pub(crate) fn new(variant: Variant, viewpoint: Player) -> Dial {
        Dial { files: variant.files().into(), bottom: f64::from(first_file(viewpoint) + 4) }
    }

    /// The angle of the edge where `file` begins; a fraction goes on into the file.
    pub(crate) fn angle(self, file: f64) -> f64 {
        (file - self.bottom) * TAU / self.files
    }

    pub(crate) fn middle(self, file: u8) -> f64 {
        self.angle(f64::from(file) + 0.5)
    }

    pub(crate) fn file_at(self, angle: f64) -> u8 {
        (angle * self.files / TAU + self.bottom).floor().rem_euclid(self.files) as u8
    }
}

/// The first of the eight files on which an army starts on a round board (V3, T1).
pub(crate) fn first_file(player: Player) -> u8 {
    8 * player.index() as u8
}

/// Turns a file or rank of the 8 × 8 board into a column, or a row from the bottom, and back.
pub(crate) fn facing(viewpoint: Player, index: u8) -> u8 {
    if viewpoint == Player::Black { 7 - index } else { index }
}

/// The radii of the rings' edges, from the rim to the Vortex. Inner rings are thinner, as their
/// spaces are narrower.
pub(crate) fn ring_edges(variant: Variant) -> [f64; 6] {
    if variant == Variant::VorChess3 {
        [460.0, 388.0, 322.0, 262.0, 206.0, 152.0]
    } else {
        [460.0, 380.0, 306.0, 236.0, 170.0, 106.0]
    }
}

/// One space of a board, placed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Space {
    /// Which space it is. It is serialised by name.
    #[cfg_attr(feature = "serde", serde(serialize_with = "by_name"))]
    pub square: Square,
    /// Where a piece stands.
    pub center: Point,
    /// The side of the box that a piece fills here.
    pub piece_size: f64,
    /// The outline, as SVG path data.
    pub outline: String,
}

#[cfg(feature = "serde")]
fn by_name<S: serde::Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(square)
}

/// A file's letter or a rank's digit, placed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Label {
    /// The letter or digit.
    pub text: char,
    /// Its middle.
    pub center: Point,
}

/// A board as one player sees it, in a square of [`Geometry::SIZE`] centred on the origin.
///
/// ```
/// use vorchess_core::{Player, Variant};
/// use vorchess_diagram::Geometry;
///
/// let board = Geometry::new(Variant::VorChess3, Player::Red);
/// let king = board.space("u1".parse()?).unwrap();
/// assert!(king.center.y > 400.0, "Red's army is at the bottom");
/// assert_eq!(board.square_at(king.center), Some(king.square));
/// # Ok::<(), vorchess_core::ParseSquareError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Geometry {
    /// How many files there are.
    pub files: u8,
    /// How many ranks or rings there are.
    pub ranks: u8,
    /// Whether the board is round.
    pub round: bool,
    /// Every space, in the order of [`Variant::squares`].
    pub spaces: Vec<Space>,
    /// The files' letters and the ranks' digits.
    pub labels: Vec<Label>,
    /// The empty board with its labels, as an SVG document that refers to [`sprite`](crate::sprite).
    pub backdrop: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) variant: Variant,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) viewpoint: Player,
}

impl Geometry {
    /// The width and height of every picture.
    pub const SIZE: f64 = 1000.0;

    /// The board with the army of `viewpoint` at the bottom, or White's if that player has none.
    pub fn new(variant: Variant, viewpoint: Player) -> Geometry {
        let plays = variant.players().contains(&viewpoint);
        let mut board = Geometry {
            files: variant.files(),
            ranks: variant.ranks(),
            round: variant.is_round(),
            spaces: Vec::new(),
            labels: Vec::new(),
            backdrop: String::new(),
            variant,
            viewpoint: if plays { viewpoint } else { Player::White },
        };
        board.spaces = variant.squares().map(|square| board.place(square)).collect();
        board.labels = board.place_labels();
        board.backdrop = svg::document(&svg::backdrop(&board));
        board
    }

    /// The place of a square, if the board has it.
    pub fn space(&self, square: Square) -> Option<&Space> {
        self.spaces.iter().find(|space| space.square == square)
    }

    /// The square under a point.
    pub fn square_at(&self, point: Point) -> Option<Square> {
        if self.round {
            let outside = ring_edges(self.variant).iter().filter(|&&r| point.radius() < r).count();
            return match outside {
                0 => None,
                6 => Some(Square::VORTEX),
                ring => Square::new(self.dial().file_at(point.angle()), ring as u8 - 1),
            };
        }
        let index = |offset: f64| {
            let index = offset / SQUARE + 4.0;
            (0.0..8.0).contains(&index).then(|| facing(self.viewpoint, index as u8))
        };
        Square::new(index(point.x)?, index(-point.y)?)
    }

    pub(crate) fn dial(&self) -> Dial {
        Dial::new(self.variant, self.viewpoint)
    }

    /// How far the middle of a file or rank of the 8 × 8 board is from the centre.
    fn offset(&self, index: u8) -> f64 {
        (f64::from(facing(self.viewpoint, index)) - 3.5) * SQUARE
    }

    fn place(&self, square: Square) -> Space {
        let edges = ring_edges(self.variant);
        let (center, piece_size, outline) = match square.coords() {
            None => {
                let r = edges[5];
                (
                    Point::default(),
                    110.0,
                    format!("M0 {r}A{r} {r} 0 0 0 0 -{r}A{r} {r} 0 0 0 0 {r}Z"),
                )
            }
            Some((file, ring)) if self.round => {
                let (outer, inner) = (edges[usize::from(ring)], edges[usize::from(ring) + 1]);
                let (start, end) = (f64::from(file), f64::from(file) + 1.0);
                let outline =
                    sector(inner, outer, self.dial().angle(start), self.dial().angle(end));
                let radius = outer.midpoint(inner);
                // A piece is narrower than its box, so the box may overhang a narrow space.
                let size =
                    (1.06 * (outer - inner)).min(1.18 * radius * TAU / f64::from(self.files));
                (Point::polar(radius, self.dial().middle(file)), size.round(), outline)
            }
            Some((file, rank)) => {
                let center = Point { x: self.offset(file), y: -self.offset(rank) };
                let (left, top) = (center.x - SQUARE / 2.0, center.y - SQUARE / 2.0);
                (center, SQUARE - 4.0, format!("M{left} {top}h{SQUARE}v{SQUARE}h-{SQUARE}Z"))
            }
        };
        Space { square, center, piece_size, outline }
    }

    fn place_labels(&self) -> Vec<Label> {
        const MARGIN: f64 = 481.0;
        let letters = (0..self.files).filter_map(|file| {
            let center = if self.round {
                Point::polar(MARGIN, self.dial().middle(file))
            } else {
                Point { x: self.offset(file), y: MARGIN }
            };
            Some(Label { text: Square::file_letter(file)?, center })
        });
        let digits = (0..self.ranks).map(|rank| {
            let center = if self.round {
                // On the line between two files, where no piece stands.
                let edges = &ring_edges(self.variant)[usize::from(rank)..];
                Point::polar(edges[0].midpoint(edges[1]), -TAU / 4.0)
            } else {
                Point { x: -MARGIN, y: -self.offset(rank) }
            };
            Label { text: char::from(b'1' + rank), center }
        });
        letters.chain(digits).collect()
    }
}

/// SVG path data for the part of a ring between two angles less than half a turn apart.
pub(crate) fn sector(inner: f64, outer: f64, start: f64, end: f64) -> String {
    let [a, b, c, d] = [(outer, start), (outer, end), (inner, end), (inner, start)]
        .map(|(radius, angle)| svg::coords(Point::polar(radius, angle)));
    format!("M{a}A{outer} {outer} 0 0 0 {b}L{c}A{inner} {inner} 0 0 1 {d}Z")
}
