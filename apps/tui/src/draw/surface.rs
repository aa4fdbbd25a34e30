//! Sharing out the window, and remembering what can be clicked where.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position as Cell, Rect};
use ratatui::style::{Color, Style};
use ratatui_image::picker::Picker;
use vorchess_core::{Square, Variant};

use super::board::{self, Images, Layout, Placed, Plan};
use super::canvas::{Canvas, Panel};
use super::flow::Flow;
use super::{editor, exercise, list, menu, pages, play, review};
use crate::look::{Colors, Look};
use crate::state::{App, Click, Drawn, Play, Screen};
use crate::store::Pieces;

const SMALLEST: (u16, u16) = (40, 16);
const PANEL_WIDTH: u16 = 26;
const PANEL_HEIGHT: u16 = 8;

/// What is where on the screen.
#[derive(Default)]
pub(crate) struct Surface {
    /// Placing a round board is slow enough to be worth keeping.
    layouts: Vec<(Plan, Option<Layout>)>,
    board: Option<Plan>,
    /// If the terminal shows those.
    images: Option<Images>,
    /// The image that stands for the board's layout.
    image: Option<Placed>,
    buttons: Vec<(Rect, Click)>,
    overflow: usize,
}

impl Drawn for Surface {
    fn square_at(&self, cell: Cell) -> Option<Square> {
        match &self.image {
            Some(image) => image.square_at(cell),
            None => self.layout()?.square_at(cell),
        }
    }

    fn click_at(&self, cell: Cell) -> Option<Click> {
        self.buttons.iter().find(|(area, _)| area.contains(cell)).map(|&(_, click)| click)
    }

    fn is_round(&self) -> bool {
        self.board.is_some_and(|plan| plan.round)
    }

    fn overflow(&self) -> usize {
        self.overflow
    }
}

impl Surface {
    pub(crate) fn new(graphics: Option<Picker>) -> Surface {
        Surface { images: graphics.map(Images::new), ..Surface::default() }
    }

    pub(crate) fn layout(&self) -> Option<&Layout> {
        self.layouts.iter().find(|(plan, _)| Some(*plan) == self.board)?.1.as_ref()
    }

    pub(crate) fn draw(&mut self, app: &App, buffer: &mut Buffer) {
        let area = buffer.area;
        let mut buttons = Vec::new();
        let mut canvas = Canvas { buffer, buttons: &mut buttons };
        (self.board, self.image) = (None, None);
        let inset = area.inner(Margin::new(2, 1));
        match (app.page, app.top()) {
            _ if area.width < SMALLEST.0 || area.height < SMALLEST.1 => {
                too_small(&mut canvas, area);
            }
            (Some((page, line)), _) => {
                self.overflow = pages::text(&mut canvas, area, app, page, line);
            }
            (_, Some(Screen::List(shown))) => {
                list::draw(&mut canvas, area.inner(Margin::new(1, 0)), app, shown);
            }
            (_, Some(Screen::Play(play))) if play.view.is_none() => {
                pages::connecting(&mut canvas, inset, app, play);
            }
            (_, Some(Screen::Exercise(shown))) if app.position().is_none() => {
                let standing = if shown.is_judging() { "Setting it up…" } else { "" };
                pages::waiting(&mut canvas, inset, app, &shown.title, standing);
            }
            _ => self.draw_with_board(&mut canvas, area, app),
        }
        self.buttons = buttons;
        make_safe(buffer, app.look);
        // An image is made of control characters, and of no text but ours.
        self.images.iter().filter(|_| self.image.is_some()).for_each(|images| images.draw(buffer));
    }

    fn draw_with_board(&mut self, canvas: &mut Canvas, area: Rect, app: &App) {
        // The link has the whole width and nothing beside it, so that it can be copied.
        let mut link = Flow::new(area.width);
        if let Some(invitation) = app.play().and_then(Play::invitation) {
            link.text(&invitation, Style::new().underlined());
        }
        let area = canvas.at_bottom(area, &link);
        let scene = app.scene();
        let panel = self.arrange(area, app, scene.setup.variant);
        let pieces = app.shared.preferences.pieces;
        let is_picture =
            |plan: &Plan| pieces == Pieces::Pictures && plan.round == plan.variant.is_round();
        if let Some((images, plan)) = self.images.as_mut().zip(self.board.filter(is_picture)) {
            self.image = images.prepare(plan.area, &scene, plan.viewpoint);
        }
        if let Some(layout) = self.layout().filter(|_| self.image.is_none()) {
            board::draw(canvas.buffer, layout, &scene, app.look, pieces);
        }
        match (app.top(), panel) {
            (None, panel) => {
                // The menu can do without its board.
                let bare = Panel { main: area.inner(Margin::new(2, 0)), list: None };
                menu::draw(canvas, panel.unwrap_or(bare), app, &scene);
            }
            (Some(Screen::List(_)), _) | (_, None) => too_small(canvas, area),
            (Some(Screen::Review(it)), Some(panel)) => review::draw(canvas, panel, app, it, &scene),
            (Some(Screen::Play(it)), Some(panel)) => play::draw(canvas, panel, app, it, &scene),
            (Some(Screen::Exercise(it)), Some(panel)) => {
                exercise::draw(canvas, panel, app, it, &scene);
            }
            (Some(Screen::Editor(it)), Some(panel)) => editor::draw(canvas, panel, app, it),
        }
    }

    /// Finds the best place for the board, and gives what is left.
    fn arrange(&mut self, area: Rect, app: &App, variant: Variant) -> Option<Panel> {
        let Rect { x, y, width, height } = area;
        let panel_width = (width / 4).clamp(PANEL_WIDTH, 48);
        // In a very wide window the panel stays near the board.
        let board_width = (width - panel_width - 2).min(height.saturating_mul(7) / 3);
        let left = x + (width - board_width - panel_width - 2) / 2;
        let beside = (
            Rect::new(left, y, board_width, height),
            Panel { main: Rect::new(left + board_width + 1, y, panel_width, height), list: None },
        );
        let panel_height = (height * 2 / 5).clamp(PANEL_HEIGHT, 16).min(height);
        let (top, list_width) = (y + height - panel_height, (width * 2 / 5).min(48));
        let main = Rect::new(x + 1, top, width - list_width - 3, panel_height);
        let list = Some(Rect::new(main.right() + 2, top, list_width, panel_height));
        let above = (Rect::new(x, y, width, height - panel_height), Panel { main, list });

        let is_menu = app.top().is_none();
        let wants_round = variant.is_round() && !app.shared.preferences.unrolled;
        let is_tall = board_width < 2 * above.0.height;
        let order = |above_first| if above_first { [above, beside] } else { [beside, above] };
        let round = order(is_tall).map(|choice| (choice, true)).into_iter().filter(|_| wants_round);
        let flat = order(is_tall || variant.is_round()).map(|choice| (choice, false));
        let fine = app.look.unicode && app.look.colors != Colors::None;
        let mut earlier = std::mem::take(&mut self.layouts);
        for ((area, panel), round) in round.chain(flat) {
            if is_menu && panel.list.is_some() {
                continue;
            }
            let plan = Plan { variant, viewpoint: app.viewpoint(), area, round, fine };
            let known = earlier.extract_if(.., |(known, _)| *known == plan).next();
            let (_, layout) = known.unwrap_or_else(|| (plan, Layout::new(plan)));
            self.board = layout.is_some().then_some(plan);
            self.layouts.push((plan, layout));
            if self.board.is_some() {
                return Some(panel);
            }
        }
        None
    }
}

fn too_small(canvas: &mut Canvas, area: Rect) {
    let mut flow = Flow::new(area.width);
    flow.text("The window is too small. 80x24 fits every game.", Style::new());
    canvas.at_top(area, &flow);
}

/// The last step of every picture, so that no text from a file or a server can get round it.
fn make_safe(buffer: &mut Buffer, look: Look) {
    let is_unfit =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    for cell in &mut buffer.content {
        if cell.symbol().contains(is_unfit) {
            let rest = cell.symbol().replace(is_unfit, "");
            cell.set_symbol(if rest.is_empty() { " " } else { &rest });
        }
        if cell.symbol().starts_with('♟') {
            // Asks for text: many terminals would draw this one piece as an emoji.
            cell.set_symbol("♟\u{fe0e}");
        }
        if !look.unicode && !cell.symbol().is_ascii() {
            cell.set_char(match cell.symbol() {
                "·" | "…" => '.',
                "«" | "‹" => '<',
                "»" | "›" | "▶" => '>',
                "─" | "–" | "—" => '-',
                "‘" | "’" => '\'',
                "“" | "”" => '"',
                "½" => '=',
                _ => '?',
            });
        }
        if look.colors == Colors::None {
            (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
        }
    }
}
