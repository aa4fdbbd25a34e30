use std::collections::{BTreeMap, BTreeSet};

use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;
use crate::state::Drawn;

const THREE: &str = "1/2N21/24/24/PPPP4pppppppp~P~P~P~P~P~P~P~P/R3K3rnbqkbnr8 Wb - - 0 9";

#[test]
fn pictures_at_80_by_24() {
    let mut rig = Rig::hot_seat(Variant::VorChess, None);
    assert_snapshot!("round_ascii", rig.play("e4 l4").click("d1").screen());
    assert_snapshot!("round_colour", rig.look(FULL).screen());
    let mut rig = Rig::hot_seat(Variant::VorChess3, Some(THREE));
    assert_snapshot!("three_with_a_dead_army", rig.play("a4").screen());
    assert_snapshot!("three_unrolled", rig.keys("v").screen());
    let mut rig = Rig::hot_seat(Variant::Vortex, None);
    assert_snapshot!("portals", rig.play("e4 Vh4").keys(":ah5").screen());
    assert_snapshot!("keys", rig.keys("\x1b?").screen());
    assert_snapshot!("menu", Rig::new(Start::Menu).screen());
}

#[test]
fn a_large_window_gets_large_pieces() {
    let mut rig = Rig::hot_seat(Variant::Vortex, None);
    assert_snapshot!(rig.look(FULL).resize(130, 50).play("e4").screen());
}

#[test]
fn every_space_is_drawn_where_a_click_finds_it() {
    for variant in [Variant::VorChess, Variant::VorChess3, Variant::Vortex] {
        let mut rig = Rig::hot_seat(variant, None);
        for (width, height) in [(80, 24), (81, 25), (60, 20), (70, 50), (120, 36), (200, 60)] {
            for (look, keys) in [(FULL, "f"), (ASCII, "v"), (FULL, "v")] {
                rig.look(look).resize(width, height).keys(keys);
                let spots = &rig.surface.layout().expect("the board fits").spots;
                assert_eq!(spots.len(), variant.squares().count());
                for (&square, spot) in spots {
                    assert_eq!(rig.surface.square_at(spot.cell), Some(square), "{width}x{height}");
                }
            }
        }
    }
}

#[test]
fn the_players_army_is_at_the_bottom_of_a_round_board() {
    for (seat, king) in [(0, "e1"), (1, "m1"), (2, "u1")] {
        let mut game = hot_seat(Variant::VorChess3, None);
        game.wishes.seats = [Some(Seat::Computer); 3];
        game.wishes.seats[seat] = Some(Seat::Human);
        let rig = Rig::new(Start::Play(game));
        assert!(rig.surface.is_round() && rig.cell(king).y >= 21, "{king}");
    }
}

#[test]
fn no_window_is_too_small_to_survive() {
    let mut rigs = [Rig::new(Start::Menu), Rig::hot_seat(Variant::VorChess3, None)];
    for rig in &mut rigs {
        for width in [0, 1, 7, 39, 40, 41, 52, 66, 300] {
            for height in [0, 1, 3, 15, 16, 17, 19, 22] {
                rig.look(FULL).resize(width, height).keys("j?r\x1b:e\t\x1b");
            }
        }
    }
    rigs[1].resize(45, 20).shows("The window is too small");
    rigs[1].resize(70, 20).shows("Player 3");
    assert!(!rigs[1].surface.is_round());
}

#[test]
fn a_terminal_gets_only_what_it_can_show() {
    let mut rig = Rig::hot_seat(Variant::VorChess3, None);
    for colors in [Colors::None, Colors::Ansi, Colors::Indexed, Colors::True] {
        for unicode in [false, true] {
            let cells = &rig.look(Look { colors, unicode }).draw().content;
            let needs = cells.iter().flat_map(|cell| [cell.fg, cell.bg]).map(|color| match color {
                Color::Reset => Colors::None,
                Color::Rgb(..) => Colors::True,
                Color::Indexed(_) => Colors::Indexed,
                _ => Colors::Ansi,
            });
            assert_eq!(needs.max(), Some(colors));
            let screen = rig.screen();
            assert_eq!(screen.is_ascii(), !unicode);
            assert!(!screen.replace("♟\u{fe0e}", "").contains('♟'), "a pawn could be an emoji");
            let knight = |space| {
                let Cell { x, y } = rig.cell(space);
                let buffer = rig.draw();
                format!("{}{}", buffer[(x - 1, y)].symbol(), buffer[(x, y)].symbol())
            };
            assert_eq!(BTreeSet::from(["b1", "j1", "r1"].map(knight)).len(), 3);
        }
    }
}

#[test]
fn the_cursor_goes_where_the_arrow_points_and_reaches_every_space() {
    for (variant, keys) in
        [(Variant::VorChess, "f"), (Variant::VorChess3, ""), (Variant::Chess, "f")]
    {
        let mut rig = Rig::hot_seat(variant, None);
        rig.resize(160, 50).keys(keys);
        let mut reached = BTreeSet::new();
        for square in variant.squares() {
            for (key, right, down) in [('h', -1, 0), ('l', 1, 0), ('k', 0, -1), ('j', 0, 1)] {
                rig.app.picker.cursor = Some(square);
                let key = Input::Terminal(Event::Key(KeyCode::Char(key).into()));
                rig.app.update(key, &rig.surface, rig.now);
                let next = rig.app.picker.cursor.unwrap();
                let [from, to] = [square, next].map(|at| rig.cell(&at.to_string()));
                let gain = (i32::from(to.x) - i32::from(from.x)) * right
                    + (i32::from(to.y) - i32::from(from.y)) * down;
                assert!(gain > 0 || next == square, "{square} to {next}");
                reached.extend((next != square).then_some(next));
            }
        }
        assert_eq!(reached.len(), variant.squares().count());
    }
}

#[test]
fn a_terminal_with_graphics_gets_an_image_in_which_a_click_finds_its_space() {
    use ratatui_image::picker::{Picker, ProtocolType};

    let mut picker = Picker::halfblocks();
    picker.set_protocol_type(ProtocolType::Kitty);
    let mut rig = Rig::hot_seat(Variant::VorChess, None);
    rig.surface = Surface::new(Some(picker));
    assert!(rig.look(FULL).screen().contains('\u{10eeee}'), "kitty's cells for an image");
    let cells = rig.draw().area.positions();
    let places: BTreeMap<_, _> =
        cells.filter_map(|cell| Some((rig.surface.square_at(cell)?.to_string(), cell))).collect();
    assert_eq!(places.len(), Variant::VorChess.squares().count());
    assert!(places["e1"].y > 20 && places["m1"].y < 3);
    rig.mouse(MouseEventKind::Down, places["e2"]).mouse(MouseEventKind::Up, places["e4"]);
    assert_eq!(rig.moves(), "e4");
    assert!(!rig.keys("p").screen().contains(['\x1b', '\u{10eeee}']));
}
