//! Which part of the screen belongs to which space.
//!
//! A character cell is split into four *dots*, as the quadrant characters can paint it.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use ratatui::layout::{Position as Cell, Rect};
use vorchess_core::{Player, Square, Variant};
use vorchess_diagram::{Geometry, Point};

/// Below this many rows to a ring, neighbouring pieces would run together.
const THINNEST_RING: f64 = 1.28;

/// Everything that a layout depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) variant: Variant,
    pub(crate) viewpoint: Player,
    pub(crate) area: Rect,
    pub(crate) round: bool,
    /// Whether the terminal can paint parts of a cell.
    pub(crate) fine: bool,
}

/// Where a piece stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// The cell for its character. Those on either side are its own too, unless spaces are narrow.
    pub(crate) cell: Cell,
    /// The middle of the space, in dots from the corner of the area.
    pub(super) middle: (f64, f64),
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) plan: Plan,
    /// The space of each dot, row by row.
    dots: Vec<Option<Square>>,
    pub(crate) spots: BTreeMap<Square, Spot>,
    pub(super) labels: Vec<(Cell, String)>,
    /// The height in dots of the tallest piece that fits in every space.
    pub(super) room: usize,
    /// Spaces are two columns wide instead of three or more.
    pub(super) narrow: bool,
}

impl Layout {
    /// The largest board that fits, if one does.
    pub(crate) fn new(plan: Plan) -> Option<Layout> {
        let empty = Layout {
            plan,
            dots: Vec::new(),
            spots: BTreeMap::new(),
            labels: Vec::new(),
            room: 0,
            narrow: false,
        };
        if plan.round { empty.disc() } else { empty.grid() }
    }

    pub(super) fn dot(&self, x: usize, y: usize) -> Option<Square> {
        self.dots[y * 2 * usize::from(self.plan.area.width) + x]
    }

    fn dots_of(&self, column: usize, row: usize) -> [Option<Square>; 4] {
        [0, 1, 2, 3].map(|corner| self.dot(2 * column + corner % 2, 2 * row + corner / 2))
    }

    /// The space that has most of a cell of the screen.
    pub(crate) fn square_at(&self, cell: Cell) -> Option<Square> {
        let area = Some(self.plan.area).filter(|area| area.contains(cell))?;
        let is_beside = |spot: &Spot| spot.cell.y == cell.y && spot.cell.x.abs_diff(cell.x) <= 1;
        let piece = self.spots.iter().find(|(_, spot)| !self.narrow && is_beside(spot));
        let dots = self.dots_of((cell.x - area.x).into(), (cell.y - area.y).into());
        let share = |square: &Square| dots.iter().filter(|&&dot| dot == Some(*square)).count();
        piece.map(|(&square, _)| square).or_else(|| dots.into_iter().flatten().max_by_key(share))
    }

    fn cell(&self, column: f64, row: f64) -> Cell {
        let area = self.plan.area;
        let (column, row) = (column as u16, row as u16);
        Cell::new(area.x + column.min(area.width - 1), area.y + row.min(area.height - 1))
    }

    /// Asks for the space at each point, given in columns and rows.
    fn sample(&mut self, square_at: impl Fn(f64, f64) -> Option<Square>) {
        let Plan { area, fine, .. } = self.plan;
        let middle =
            |dot: u32| if fine { (f64::from(dot) + 0.5) / 2.0 } else { f64::from(dot / 2) + 0.5 };
        let row = |y| (0..2 * u32::from(area.width)).map(move |x| (x, y));
        let dots = (0..2 * u32::from(area.height)).flat_map(row);
        self.dots = dots.map(|(x, y)| square_at(middle(x), middle(y))).collect();
    }

    fn disc(mut self) -> Option<Layout> {
        let Plan { variant, viewpoint, area, .. } = self.plan;
        // With the centre on a corner of a cell, so are the lines between the quarters.
        let centre = (f64::from(area.width / 2), f64::from(area.height / 2));
        let rim = (centre.1 - 1.0).min((centre.0 - 2.0) / 2.0);
        let stretch = ((centre.0 - 2.0) / rim).min(if rim < 13.0 { 2.3 } else { 2.1 });
        // The Vortex is so large that the innermost spaces are as wide as they are deep.
        let ring = rim / (4.5 + f64::from(variant.files()) / TAU);
        if ring < THINNEST_RING {
            return None;
        }
        let geometry = Geometry::new(variant, viewpoint);
        let castle = |file| Some(geometry.space(Square::new(file, 0)?)?.center);
        let castle_radius = castle(0).map(|point| point.x.hypot(point.y))?;
        self.sample(|column, row| {
            let (x, y) = ((column - centre.0) / stretch, row - centre.1);
            let radius = x.hypot(y);
            match (rim - radius) / ring {
                ..0.0 => None,
                5.0.. => Some(Square::VORTEX),
                depth => {
                    let scale = castle_radius / radius;
                    let file = geometry.square_at(Point { x: x * scale, y: y * scale })?.file()?;
                    Square::new(file, depth as u8)
                }
            }
        });
        let along = |file, radius: f64| {
            let (point, scale) = (castle(file)?, radius / castle_radius);
            Some((centre.0 + point.x * scale * stretch, centre.1 + point.y * scale))
        };
        let mut taken = BTreeSet::new();
        self.place(Square::VORTEX, centre, &mut taken)?;
        for rank in (0..variant.ranks()).rev() {
            for file in 0..variant.files() {
                let middle = along(file, rim - (f64::from(rank) + 0.5) * ring)?;
                self.place(Square::new(file, rank)?, middle, &mut taken)?;
            }
        }
        for file in 0..variant.files() {
            let (column, row) = along(file, rim + 0.7)?;
            self.labels.push((self.cell(column, row), Square::file_letter(file)?.into()));
        }
        // An upright piece needs more room in a slanting space.
        self.room = (ring * 1.75) as usize;
        Some(self)
    }

    /// Gives a space the three free cells in a row that lie best within it.
    fn place(
        &mut self,
        square: Square,
        (x, y): (f64, f64),
        taken: &mut BTreeSet<(usize, usize)>,
    ) -> Option<()> {
        let strip = |(column, row)| [(column - 1, row), (column, row), (column + 1, row)];
        let merit = |&(column, row): &(usize, usize)| {
            let own = |column| self.dots_of(column, row).map(|dot| dot == Some(square));
            let count = |column| own(column).into_iter().filter(|&own| own).count() as f64;
            let off = ((column as f64 + 0.5 - x) / 2.0).hypot(row as f64 + 0.5 - y);
            count(column - 1) + 2.0 * count(column) + count(column + 1) - 4.0 * off
        };
        let near = |middle: f64| middle as usize - 1..=middle as usize + 1;
        let best = near(y)
            .flat_map(|row| near(x).map(move |column| (column, row)))
            .filter(|&cell| strip(cell).iter().all(|cell| !taken.contains(cell)))
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        taken.extend(strip(best));
        let cell = self.cell(best.0 as f64, best.1 as f64);
        self.spots.insert(square, Spot { cell, middle: (2.0 * x, 2.0 * y) });
        Some(())
    }

    /// The 8 × 8 board, or a round one unrolled with the Vortex as its top row.
    fn grid(mut self) -> Option<Layout> {
        let Plan { variant, viewpoint, area, fine, .. } = self.plan;
        let unrolled = variant.is_round();
        let (files, ranks) = (u16::from(variant.files()), u16::from(variant.ranks()));
        let (rows, margin, below) = if unrolled { (ranks + 1, 4, 2) } else { (ranks, 2, 1) };
        let widest = area.width.checked_sub(margin)? / files;
        // A piece sits in the middle of a space of even height if the board is half a row lower.
        let shift = |height: u16| u16::from(fine && height.is_multiple_of(2));
        let fits = |&height: &u16| rows * height + shift(height) + below <= area.height;
        let height = (1..=widest.div_ceil(2)).rev().find(fits).filter(|_| widest >= 2)?;
        let width = (2 * height + 1).min(widest);
        let left = f64::from((area.width - margin - files * width) / 2 + 2);
        let spare = area.height - rows * height - shift(height) - below;
        let top = f64::from(spare / 2) + f64::from(shift(height)) / 2.0;
        let (width, height) = (f64::from(width), f64::from(height));

        let flipped = !unrolled && viewpoint == Player::Black;
        let first_file = if unrolled { 8 * viewpoint.index() as u16 + 4 + files / 2 } else { 0 };
        let square = |column: u16, row: u16| match (flipped, rows - 1 - row) {
            (true, _) => Square::new(7 - column as u8, row as u8),
            (_, rank) if rank == ranks => Some(Square::VORTEX),
            (_, rank) => Square::new(((first_file + column) % files) as u8, rank as u8),
        };
        self.sample(|x, y| {
            let (column, row) = ((x - left) / width, (y - top) / height);
            let within = |at: f64, count: u16| (0.0..f64::from(count)).contains(&at);
            (within(column, files) && within(row, rows))
                .then(|| square(column as u16, row as u16))?
        });
        let (right, bottom) = (left + f64::from(files) * width, top + f64::from(rows) * height);
        for (column, row) in (0..rows).flat_map(|row| (0..files).map(move |column| (column, row))) {
            let square = square(column, row)?;
            let across = if square.is_vortex() { files / 2 } else { column };
            let x = left + (f64::from(across) + 0.5) * width;
            let y = top + (f64::from(row) + 0.5) * height;
            self.spots.insert(square, Spot { cell: self.cell(x, y), middle: (2.0 * x, 2.0 * y) });
            let Some((file, rank)) = square.coords() else { continue };
            if row == rows - 1 {
                self.labels.push((self.cell(x, bottom.ceil()), Square::file_letter(file)?.into()));
            }
            if column == 0 && unrolled {
                self.labels.push((self.cell(left - 2.0, y), format!("{}«", rank + 1)));
                self.labels.push((self.cell(right, y), format!("»{}", rank + 1)));
            } else if column == 0 {
                self.labels.push((self.cell(left - 2.0, y), (rank + 1).to_string()));
            }
        }
        if unrolled {
            let letter = |column| Square::file_letter(square(column, 1)?.file()?);
            let seam = format!("« the edges join: {} touches {} »", letter(0)?, letter(files - 1)?);
            let start = left.midpoint(right) - seam.chars().count() as f64 / 2.0;
            self.labels.push((self.cell(start, bottom.ceil() + 1.0), seam));
        }
        self.narrow = width < 3.0;
        self.room = (2.0 * height - 1.0).min(width) as usize;
        Some(self)
    }
}
