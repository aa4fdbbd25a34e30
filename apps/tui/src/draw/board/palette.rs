//! The board's colours. It brings its own background, so it looks the same in light and dark themes.

use ratatui::style::Color;
use vorchess_core::Player;

use crate::Colors;

/// One colour in true colour, among 256 and among 16.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tone(u32, u8, Color);

impl Tone {
    pub(crate) fn color(self, colors: Colors) -> Color {
        match colors {
            Colors::True => Color::from_u32(self.0),
            Colors::Indexed => Color::Indexed(self.1),
            Colors::Ansi => self.2,
            Colors::None => Color::Reset,
        }
    }
}

/// The light and the dark spaces of one kind.
pub(super) type Pair = [Tone; 2];

pub(super) const FIELD: Pair = [Tone(0xb4c6d2, 152, Color::Gray), Tone(0x7494ab, 67, Color::Cyan)];
pub(super) const CASTLE: Pair =
    [Tone(0xdcbf90, 180, Color::LightYellow), Tone(0xb0854f, 137, Color::Yellow)];
pub(super) const LAST_MOVE: Pair =
    [Tone(0xd6d673, 186, Color::White), Tone(0xb5b545, 143, Color::White)];
pub(super) const TARGET: Pair =
    [Tone(0x9ad69a, 114, Color::LightGreen), Tone(0x62ad6b, 71, Color::Green)];
pub(super) const ROUTE: Pair =
    [Tone(0xd8aee8, 183, Color::LightMagenta), Tone(0xbb8ad4, 140, Color::LightMagenta)];
pub(super) const SELECTED: Tone = Tone(0x3fbf7f, 41, Color::LightGreen);
pub(super) const CURSOR: Tone = Tone(0xffa03c, 214, Color::LightCyan);
pub(super) const CHECK: Tone = Tone(0xff7a70, 210, Color::LightRed);
pub(super) const VORTEX: Pair = [Tone(0x3d2a8c, 54, Color::Blue), Tone(0x241862, 17, Color::Blue)];

pub(super) const BLACK: Tone = Tone(0x0c0d10, 16, Color::Black);
pub(super) const WHITE: Tone = Tone(0xffffff, 231, Color::White);
pub(super) const RED: Tone = Tone(0xb80f14, 124, Color::Red);
pub(super) const BLUE: Tone = Tone(0x1238c4, 20, Color::Blue);
pub(super) const FAINT: Tone = Tone(0x4d5660, 240, Color::DarkGray);

pub(super) fn army(player: Player) -> Tone {
    [WHITE, BLACK, RED][player.index()]
}
