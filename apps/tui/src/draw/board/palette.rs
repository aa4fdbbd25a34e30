//! The board's colours. It brings its own background, so it looks the same in light and dark themes.

use ratatui::style::Color;
use vorchess_core::Player;

use crate::look::Colors;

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

/// At the resolution of text a chequered disc is only speckle, so each ring has a hue that its
/// neighbours lack: sand for the Castle, then blue, grey, blue, and violet beside the Vortex.
pub(super) type Rings = [Pair; 5];

const PALE_BLUE: Pair = [Tone(0xa9c8ea, 153, Color::LightCyan), Tone(0x7fa7d6, 110, Color::Cyan)];
const DEEP_BLUE: Pair = [Tone(0x9bb8d8, 110, Color::Gray), Tone(0x6a8fba, 67, Color::Cyan)];

/// For pieces in dark ink.
pub(super) const PALE: Rings = [
    [Tone(0xecd3a6, 223, Color::LightYellow), Tone(0xc8a069, 179, Color::Yellow)],
    PALE_BLUE,
    [Tone(0xeceee7, 255, Color::White), Tone(0xc3c8bc, 250, Color::Gray)],
    PALE_BLUE,
    [Tone(0xdccef2, 183, Color::LightMagenta), Tone(0xb49fdd, 140, Color::Magenta)],
];

/// For pieces among which White's are white.
pub(super) const DEEP: Rings = [
    [Tone(0xd3b482, 180, Color::LightYellow), Tone(0xad824e, 137, Color::Yellow)],
    DEEP_BLUE,
    [Tone(0xb5bbb3, 249, Color::Gray), Tone(0x899189, 245, Color::Cyan)],
    DEEP_BLUE,
    [Tone(0xb7a8db, 146, Color::Gray), Tone(0x8f7cc0, 97, Color::LightMagenta)],
];

pub(super) const LAST_MOVE: Pair =
    [Tone(0xdcd848, 185, Color::LightBlue), Tone(0xc2bd2e, 142, Color::LightBlue)];
pub(super) const TARGET: Pair =
    [Tone(0x8fd68f, 114, Color::LightGreen), Tone(0x5cb567, 71, Color::Green)];
pub(super) const ROUTE: Pair =
    [Tone(0x4fd6c8, 80, Color::LightGreen), Tone(0x2db8ab, 37, Color::Green)];
pub(super) const DANGER: Pair =
    [Tone(0xf5a3b8, 217, Color::LightRed), Tone(0xe8829e, 211, Color::LightRed)];
pub(super) const SELECTED: Tone = Tone(0x25b86a, 35, Color::LightGreen);
pub(super) const CURSOR: Tone = Tone(0xffa03c, 214, Color::LightRed);
pub(super) const CHECK: Tone = Tone(0xff8078, 210, Color::LightRed);
/// Its ground, and the arms of its whirl.
pub(super) const VORTEX: Pair = [Tone(0x2a1c6e, 17, Color::Blue), Tone(0x44309c, 54, Color::Blue)];

pub(super) const BLACK: Tone = Tone(0x0c0d10, 16, Color::Black);
pub(super) const WHITE: Tone = Tone(0xffffff, 231, Color::White);
pub(super) const RED: Tone = Tone(0xb80f14, 124, Color::Red);
pub(super) const BLUE: Tone = Tone(0x1238c4, 20, Color::Blue);
pub(super) const FAINT: Tone = Tone(0x4d5660, 240, Color::DarkGray);

pub(super) fn army(player: Player) -> Tone {
    [WHITE, BLACK, RED][player.index()]
}
