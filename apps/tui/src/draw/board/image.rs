//! The board as a real image, on a terminal that shows those.

use image::{DynamicImage, RgbaImage};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::widgets::Widget;
use ratatui_image::picker::{Capability, Picker, ProtocolType};
use ratatui_image::protocol::Protocol;
use ratatui_image::protocol::kitty::Kitty;
use ratatui_image::{Image, Resize};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use vorchess_core::{Player, Square};
use vorchess_diagram::{Diagram, Geometry, Point};

use crate::state::Scene;

/// Smaller pieces are harder to tell apart than letters, and xterm cuts a larger image off.
const SIDES: std::ops::RangeInclusive<u32> = 280..=1000;

pub(crate) struct Images {
    picker: Picker,
    /// Encoding is slow, so an image is kept with what it was made from.
    last: Option<(String, Rect, Protocol)>,
}

/// Where an image lies on the screen.
pub(crate) struct Placed {
    area: Rect,
    geometry: Geometry,
    /// The width and the height of a cell, in the geometry's units.
    cell: (f64, f64),
}

impl Placed {
    pub(crate) fn square_at(&self, cell: Cell) -> Option<Square> {
        let area = Some(self.area).filter(|area| area.contains(cell))?;
        let along = |cells: u16, size: f64| (f64::from(cells) + 0.5) * size - Geometry::SIZE / 2.0;
        let (x, y) = (along(cell.x - area.x, self.cell.0), along(cell.y - area.y, self.cell.1));
        self.geometry.square_at(Point { x, y })
    }
}

impl Images {
    pub(crate) fn new(picker: Picker) -> Images {
        Images { picker, last: None }
    }

    /// Makes the largest image that fits in `room`, if that is large enough.
    pub(crate) fn prepare(&mut self, room: Rect, scene: &Scene, bottom: Player) -> Option<Placed> {
        let font = self.picker.font_size();
        let (across, down) = (u32::from(font.width).max(1), u32::from(font.height).max(1));
        // An image that reaches the last row makes some terminals scroll.
        let rows = u32::from(room.height.saturating_sub(1));
        let side = (u32::from(room.width) * across).min(rows * down).min(*SIDES.end());
        let (width, height) = ((side / across) as u16, (side / down) as u16);
        let pixels = (u32::from(width) * across, u32::from(height) * down);
        let side = Some(pixels.0.min(pixels.1)).filter(|side| SIDES.contains(side))?;
        let (x, y) = (room.x + (room.width - width) / 2, room.y + (room.height - height) / 2);
        let (area, geometry) =
            (Rect::new(x, y, width, height), Geometry::new(scene.setup.variant, bottom));
        let svg = svg(scene, &geometry, bottom)?;
        if self.last.as_ref().is_none_or(|(drawn, place, _)| (drawn, *place) != (&svg, area)) {
            let image = self.rasterise(&svg, pixels, side)?;
            self.last = Some((svg, area, self.encode(image, area)?));
        }
        let unit = Geometry::SIZE / f64::from(side);
        Some(Placed { area, geometry, cell: (f64::from(across) * unit, f64::from(down) * unit) })
    }

    /// Draws the image that was last prepared.
    pub(crate) fn draw(&self, buffer: &mut Buffer) {
        self.last.iter().for_each(|(_, area, image)| Image::new(image).render(*area, buffer));
    }

    fn rasterise(&self, svg: &str, (width, height): (u32, u32), side: u32) -> Option<DynamicImage> {
        let tree = Tree::from_str(svg, &Options::default()).ok()?;
        let mut pixmap = Pixmap::new(width, height)?;
        // Sixels cannot be half transparent, so the rim is blended with the terminal's own colour.
        let ground = self.picker.capabilities().iter().find_map(|known| match *known {
            Capability::Background(red, green, blue) => {
                Some(Color::from_rgba8(red, green, blue, 255))
            }
            _ => None,
        });
        pixmap.fill(ground.unwrap_or(Color::TRANSPARENT));
        let scale = side as f32 / tree.size().width();
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        RgbaImage::from_raw(width, height, pixmap.take()).map(DynamicImage::from)
    }

    fn encode(&self, image: DynamicImage, area: Rect) -> Option<Protocol> {
        if self.picker.protocol_type() == ProtocolType::Kitty {
            // Under one id each image replaces the last, and they do not pile up in the terminal.
            let kitty = Kitty::new(image, area.as_size(), std::process::id(), false, false, false);
            return kitty.map(Protocol::Kitty).ok();
        }
        self.picker.new_protocol(image, area.as_size(), Resize::Fit(None)).ok()
    }
}

fn svg(scene: &Scene, geometry: &Geometry, bottom: Player) -> Option<String> {
    let diagram = Diagram::new(scene.position.as_ref()?).viewpoint(bottom);
    let diagram = diagram.last_move(scene.arrival).marks(scene.targets.iter().copied());
    let diagram = diagram.shapes(scene.shapes.iter().copied());
    let drawn = scene.considered.iter().fold(diagram, |it, mv| it.arrow(mv.from, mv.to)).svg();
    let premove = if scene.considered.is_none() { &scene.route[..] } else { &[] };
    let outlined = |squares: &[Square], paint: &str| {
        let outlines = squares.iter().filter_map(|&it| Some(geometry.space(it)?.outline.as_str()));
        format!("<path d=\"{}\" stroke-linejoin=\"round\" {paint}/>", String::from_iter(outlines))
    };
    let marks = [
        outlined(&scene.danger, r##"fill="#e0261c" fill-opacity=".3""##),
        outlined(premove, r##"fill="#1e6fe0" fill-opacity=".35""##),
        outlined(
            &scene.barring,
            r##"fill="none" stroke="#6b3fd4" stroke-width="6" stroke-dasharray="14 8""##,
        ),
        outlined(&scene.hanging, r##"fill="none" stroke="#e0261c" stroke-width="7""##),
        outlined(scene.selected.as_slice(), r##"fill="#25b86a" fill-opacity=".4""##),
        outlined(scene.cursor.as_slice(), r##"fill="none" stroke="#ff8c1a" stroke-width="9""##),
    ];
    Some(drawn.replace("</svg>", &(marks.concat() + "</svg>")))
}
