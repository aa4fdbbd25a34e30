//! The board in colour.

use ratatui::buffer::Buffer;
use ratatui::layout::Position as Cell;
use ratatui::style::{Color, Modifier, Style};
use vorchess_core::{Player, Square};

use super::layout::{Layout, Spot};
use super::palette::{self, Tone};
use super::signs::{self, Occupant, uses_figurines};
use super::sprites::{PORTAL, Sprites};
use crate::look::{Colors, Look};
use crate::state::Scene;
use crate::store::Pieces;

/// By the inked corners: 1 upper left, 2 upper right, 4 lower left, 8 lower right.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// From this much room a piece is a counter in its army's colour.
const ROOM_FOR_COUNTERS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Dot {
    /// `None` is the terminal's own background.
    tone: Option<Tone>,
    is_piece: bool,
}

struct Painter<'a> {
    buffer: &'a mut Buffer,
    layout: &'a Layout,
    scene: &'a Scene,
    look: Look,
    figurines: bool,
}

pub(super) fn draw(buffer: &mut Buffer, layout: &Layout, scene: &Scene, look: Look, set: Pieces) {
    let has_pictures = look.unicode && look.colors >= Colors::Indexed && set == Pieces::Pictures;
    let sprites = Sprites::fitting(layout.room).filter(|_| has_pictures);
    let mut painter = Painter { buffer, layout, scene, look, figurines: uses_figurines(look, set) };
    let mut dots = painter.spaces();
    let width = 2 * usize::from(layout.plan.area.width);
    if layout.plan.round && look.unicode {
        whirl(&mut dots, width, layout);
    }
    for (&square, spot) in &layout.spots {
        let Some((sprites, occupant)) = sprites.zip(Occupant::at(&scene.setup, square)) else {
            continue;
        };
        let picture = match occupant {
            Occupant::Living(piece) => piece.role.index(),
            Occupant::Dead(role) => role.index(),
            Occupant::Portal { .. } => PORTAL,
        };
        let (left, top) = corner(spot, sprites);
        for (x, y) in sprites.dots(picture) {
            let dot = Dot { tone: Some(counter(occupant).1), is_piece: true };
            dots[(top + y) * width + left + x] = dot;
        }
    }
    painter.blocks(&dots);
    for (&square, spot) in &layout.spots {
        match (Occupant::at(&scene.setup, square), sprites) {
            (None, _) => painter.empty(square, spot.cell),
            (Some(occupant), None) => painter.character(square, occupant, spot.cell),
            (Some(occupant), Some(sprites)) => painter.badges(square, occupant, spot, sprites),
        }
    }
}

/// Winds three arms into the Vortex. When it is pointed out, only they light up.
fn whirl(dots: &mut [Dot], width: usize, layout: &Layout) {
    let (centre, pitch) = (layout.spots[&Square::VORTEX].middle, 2.0 * layout.room as f64 + 1.0);
    for (index, dot) in dots.iter_mut().enumerate() {
        if layout.dot(index % width, index / width) == Some(Square::VORTEX) {
            let x = ((index % width) as f64 + 0.5 - centre.0) / 2.0;
            let y = (index / width) as f64 + 0.5 - centre.1;
            let phase = 3.0 * x.atan2(y) / std::f64::consts::TAU + x.hypot(y) / pitch;
            let (is_eye, is_arm) = (x.hypot(y) < 1.8, phase.rem_euclid(1.0) < 0.4);
            let is_lit = dot.tone != Some(palette::VORTEX[0]);
            if !(is_eye || is_arm && is_lit) {
                dot.tone = Some(palette::VORTEX[usize::from(is_arm)]);
            }
        }
    }
}

/// The upper left dot of a picture.
fn corner(spot: &Spot, sprites: Sprites) -> (usize, usize) {
    let height = sprites.height() as f64;
    ((spot.middle.0 - height).round() as usize, (spot.middle.1 - height / 2.0).round() as usize)
}

/// The ink and the body of a piece drawn as a counter.
pub(super) fn counter(occupant: Occupant) -> (Tone, Tone) {
    let body = match occupant {
        Occupant::Living(piece) => palette::army(piece.owner),
        Occupant::Dead(_) | Occupant::Portal { resting: true, .. } => palette::FAINT,
        Occupant::Portal { owner: Player::White, .. } => palette::BLUE,
        Occupant::Portal { .. } => palette::RED,
    };
    (if body == palette::WHITE { palette::BLACK } else { palette::WHITE }, body)
}

impl Painter<'_> {
    fn has_counters(&self) -> bool {
        self.layout.room >= ROOM_FOR_COUNTERS || self.has_names()
    }

    /// Whole cells are too coarse to outline the spaces of a disc, so the empty ones show their names.
    fn has_names(&self) -> bool {
        self.layout.plan.round && !self.look.unicode
    }

    fn paper(&self, square: Square) -> Tone {
        let scene = self.scene;
        let pair = if scene.cursor == Some(square) {
            [palette::CURSOR; 2]
        } else if scene.selected == Some(square) {
            [palette::SELECTED; 2]
        } else if scene.route.contains(&square) {
            palette::ROUTE
        } else if scene.targets.contains(&square) {
            palette::TARGET
        } else if scene.checks.contains(&square) {
            [palette::CHECK; 2]
        } else if scene.danger.contains(&square) {
            palette::DANGER
        } else if scene.last_move.contains(&square) {
            palette::LAST_MOVE
        } else if square.is_vortex() {
            palette::VORTEX
        } else {
            let ring = square.rank().filter(|_| scene.setup.variant.is_round());
            let rings = if self.has_counters() { palette::DEEP } else { palette::PALE };
            rings[usize::from(ring.unwrap_or(1))]
        };
        pair[usize::from(square.is_dark())]
    }

    fn spaces(&self) -> Vec<Dot> {
        let area = self.layout.plan.area;
        let papers: std::collections::BTreeMap<Square, Tone> =
            self.layout.spots.keys().map(|&square| (square, self.paper(square))).collect();
        let row = |y| (0..2 * usize::from(area.width)).map(move |x| self.layout.dot(x, y));
        let squares = (0..2 * usize::from(area.height)).flat_map(row);
        squares.map(|at| Dot { tone: at.map(|at| papers[&at]), is_piece: false }).collect()
    }

    /// Turns dots into characters. A cell has two colours, so any third gives way.
    fn blocks(&mut self, dots: &[Dot]) {
        let (area, colors) = (self.layout.plan.area, self.look.colors);
        let width = 2 * usize::from(area.width);
        for cell in area.positions() {
            let first = 2 * usize::from(cell.y - area.y) * width + 2 * usize::from(cell.x - area.x);
            let four = [0, 1, width, width + 1].map(|offset| dots[first + offset]);
            let weight = |dot: &Dot| (dot.is_piece, four.iter().filter(|&d| d == dot).count());
            let Some(ink) = four.into_iter().filter(|dot| dot.tone.is_some()).max_by_key(weight)
            else {
                continue;
            };
            let paper = four.into_iter().filter(|&dot| dot != ink).max_by_key(weight);
            let inked = (0..4).filter(|&corner| four[corner] == ink).map(|corner| 1 << corner);
            let color = |dot: Dot| dot.tone.map_or(Color::Reset, |tone| tone.color(colors));
            match paper {
                // A background leaves no gaps between lines, as a full block may.
                None => self.buffer[cell].set_bg(color(ink)),
                Some(paper) => (self.buffer[cell].set_char(QUADRANTS[inked.sum::<usize>()]))
                    .set_fg(color(ink))
                    .set_bg(color(paper)),
            };
        }
    }

    fn put(&mut self, cell: Cell, offset: i16, text: impl ToString, (ink, paper): (Tone, Tone)) {
        let colors = self.look.colors;
        let mut style = Style::reset().fg(ink.color(colors)).bg(paper.color(colors));
        // Among 16 colours, bold black is often grey.
        if colors > Colors::Ansi && ink != palette::FAINT {
            style = style.add_modifier(Modifier::BOLD);
        }
        let place = (cell.x.saturating_add_signed(offset), cell.y);
        if let Some(cell) = self.buffer.cell_mut(place) {
            cell.set_symbol(&text.to_string()).set_style(style);
        }
    }

    fn empty(&mut self, square: Square, cell: Cell) {
        let (scene, paper) = (self.scene, self.paper(square));
        let ink = if paper == palette::VORTEX[0] { palette::WHITE } else { palette::BLACK };
        if square.is_vortex() {
            self.put(cell, 0, '@', (ink, paper));
        } else if scene.targets.contains(&square) {
            self.put(cell, 0, if self.look.unicode { '●' } else { '*' }, (ink, paper));
        } else if scene.danger.contains(&square) {
            self.put(cell, 0, '^', (ink, paper));
        } else if scene.route.contains(&square) || scene.last_route.contains(&square) {
            self.put(cell, 0, '·', (ink, paper));
        } else if self.has_names() {
            for (offset, letter) in (-1..).zip(square.to_string().chars()) {
                self.put(cell, offset, letter, (palette::FAINT, paper));
            }
        } else if let Some((file, ring)) = square.coords()
            && self.layout.plan.round
            && file % 8 == 0
        {
            self.put(cell, 0, ring + 1, (palette::FAINT, paper));
        }
        self.cursor(square, cell, 1);
    }

    fn cursor(&mut self, square: Square, cell: Cell, reach: i16) {
        let tones = (palette::BLACK, palette::CURSOR);
        match (self.scene.cursor == Some(square), self.layout.narrow) {
            (false, _) => {}
            (true, true) => self.put(cell, -1, '>', tones),
            (true, false) => {
                self.put(cell, -reach, '[', tones);
                self.put(cell, reach, ']', tones);
            }
        }
    }

    fn character(&mut self, square: Square, occupant: Occupant, cell: Cell) {
        let (paper, (ink, body)) = (self.paper(square), counter(occupant));
        let is_counter = self.has_counters() || paper == palette::VORTEX[0];
        // As in print, White's pieces are hollow in black ink.
        let printed = (if body == palette::WHITE { ink } else { body }, paper);
        let tones = if is_counter { (ink, body) } else { printed };
        let ([left, right], mark) = (occupant.flanks(), signs::mark(self.scene, square));
        let flanks = if self.layout.narrow {
            vec![(-1, left.or(mark), '▐')]
        } else {
            vec![(-1, left, '▐'), (1, mark.or(right), '▌')]
        };
        for (offset, sign, edge) in flanks {
            match sign {
                Some(sign) => self.put(cell, offset, sign, tones),
                None if is_counter && self.look.unicode => {
                    self.put(cell, offset, edge, (body, paper));
                }
                None if self.layout.room < ROOM_FOR_COUNTERS => {
                    self.put(cell, offset, ' ', printed);
                }
                None => self.put(cell, offset, ' ', tones),
            }
        }
        self.put(cell, 0, occupant.glyph(self.figurines), tones);
        self.cursor(square, cell, 1);
    }

    /// The signs that go with a picture.
    fn badges(&mut self, square: Square, occupant: Occupant, spot: &Spot, sprites: Sprites) {
        let (area, (left, top)) = (self.layout.plan.area, corner(spot, sprites));
        let cell = |x: usize, y: usize| {
            Cell::new(area.x + ((left + x) / 2) as u16, area.y + ((top + y) / 2) as u16)
        };
        let (height, paper) = (sprites.height(), self.paper(square));
        let middle = cell(height, height / 2);
        if let Occupant::Portal { resting, .. } = occupant {
            let tones = (palette::BLACK, paper);
            self.put(middle, 0, occupant.glyph(false), tones);
            if resting {
                self.put(middle, -1, '{', tones);
                self.put(middle, 1, '}', tones);
            }
        } else if let [Some(sign), _] = occupant.flanks() {
            self.put(cell(height, height - 2), 0, sign, counter(occupant));
        }
        if let Some(mark) = signs::mark(self.scene, square) {
            self.put(cell(2 * height - 1, 1), 0, mark, (palette::BLACK, palette::CHECK));
        }
        self.cursor(square, middle, height as i16 / 2 + 1);
    }
}
