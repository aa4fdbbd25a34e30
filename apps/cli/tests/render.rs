//! `vorchess render`, judged by the pixels it writes.
#![cfg(feature = "render")]

use std::fs;
use std::process::{Command, Output};

use resvg::tiny_skia::Pixmap;
use vorchess_core::{Player, Variant};
use vorchess_diagram::{Geometry, Point};

fn render(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
    command.arg("render").args(arguments.split(' ')).output().unwrap()
}

fn png(arguments: &str) -> Pixmap {
    Pixmap::decode_png(&render(&format!("-o - --format png {arguments}")).stdout).unwrap()
}

fn brightness(picture: &Pixmap, at: Point) -> u8 {
    let pixel = |offset: f64| ((offset / Geometry::SIZE + 0.5) * f64::from(picture.width())) as u32;
    picture.pixel(pixel(at.x), pixel(at.y)).unwrap().green()
}

#[test]
fn a_png_shows_the_pieces_from_the_viewpoint_and_has_labels() {
    let picture = png("e4 l4 --view black --size 500");
    assert_eq!((picture.width(), picture.height()), (500, 500));
    let board = Geometry::new(Variant::VorChess, Player::Black);
    let on = |name: &str| {
        let center = board.space(name.parse().unwrap()).unwrap().center;
        brightness(&picture, Point { y: center.y + 12.0, ..center })
    };
    assert!(on("e4") > 220 && on("l4") < 100, "{} {}", on("e4"), on("l4"));
    for label in board.labels.iter().filter(|label| label.text.is_alphabetic()) {
        let near = (-6..=6).flat_map(|x| (-6..=6).map(move |y| (f64::from(x), f64::from(y))));
        let near = near.map(|(x, y)| Point { x: label.center.x + x, y: label.center.y + y });
        assert!(near.map(|at| brightness(&picture, at)).min() < Some(110), "{}", label.text);
    }
}

#[test]
fn each_annotation_changes_the_picture() {
    let svg = |flags: &str| String::from_utf8(render(&format!("-o - e4{flags}")).stdout).unwrap();
    let plain = svg("");
    let shapes = [" --arrow e4e5,a2@", " --arrow Re4e5", " --circle c3,B@", " --mark c3"];
    for flags in shapes.into_iter().chain([" --reach f1", " --no-last-move", " --ply 0"]) {
        assert!(svg(flags).starts_with("<svg width=\"800\"") && svg(flags) != plain, "{flags}");
    }
}

#[test]
fn a_gif_has_a_frame_for_each_position_and_ends_on_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let (pgn, gif) = (folder.path().join("games.pgn"), folder.path().join("game.GIF"));
    fs::write(&pgn, "1. d4 *\n\n[Variant \"Vortex Chess\"]\n\n1. ah6 gxh6 2. Ve4 *\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
    command.args(["render", "--game", "2", "--size", "160", "--delay", "500", "--pgn"]);
    assert!(command.arg(&pgn).arg("-o").arg(&gif).status().unwrap().success());

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut screen, mut delays) = (vec![0; 160 * 160], Vec::new());
    for frame in options.read_info(fs::File::open(&gif).unwrap()).unwrap() {
        let frame = frame.unwrap();
        delays.push(frame.delay);
        for (shown, pixel) in
            screen.iter_mut().zip(frame.buffer.chunks(4)).filter(|(_, p)| p[3] > 0)
        {
            *shown = pixel[1];
        }
    }
    assert_eq!(delays, [50, 50, 50, 200]);
    let still = png("--variant vortex --size 160 ah6 gxh6 Ve4");
    let opaque = still.pixels().iter().zip(screen).filter(|(pixel, _)| pixel.is_opaque());
    assert!(opaque.map(|(pixel, shown)| pixel.green().abs_diff(shown)).max() < Some(48));
}

#[test]
fn any_men_are_drawn_free_form_on_the_board_that_fits() {
    let svg =
        |flags: &str| String::from_utf8(render(&format!("--free-form {flags}")).stdout).unwrap();
    assert!(svg("--fen 1/24/24/24/24/24").contains("<title>VorChess 3</title>"));
    let knight = svg("--fen 1/16/3N12/16/16/16 --reach d4");
    let count = |id: &str| knight.matches(&format!("<use href=\"#{id}\"")).count();
    assert_eq!([count("white-knight"), count("dot"), count("ring")], [1, 6, 1]);
    let captioned = svg("--fen 8/8/8/8/8/8/8/8 --size 500 --caption <Empty>");
    assert!(captioned.starts_with("<svg width=\"500\" height=\"543\""), "{captioned}");
    assert!(captioned.contains(">&lt;Empty&gt;</text>"));
}

#[test]
fn a_caption_is_inked_under_the_board_or_refused_for_want_of_a_font() {
    let output = render("-o - --format png --size 500 --caption White");
    let Ok(picture) = Pixmap::decode_png(&output.stdout) else {
        let errors = String::from_utf8_lossy(&output.stderr);
        return assert!(errors.contains("none is installed"), "{errors}");
    };
    assert_eq!((picture.width(), picture.height()), (500, 543));
    let foot = picture.pixels()[500 * 505..].iter();
    assert!(foot.filter(|pixel| pixel.is_opaque() && pixel.green() < 100).count() > 50);
}

#[test]
fn a_game_brings_its_arrows() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("game.pgn");
    fs::write(&pgn, "1. e4 { [%cal Be7e5] } e5 *").unwrap();
    let is_blue = |flags: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
        let output = command.args(["render", "--pgn"]).arg(&pgn).args(flags).output().unwrap();
        assert!(output.status.success());
        String::from_utf8_lossy(&output.stdout).contains("#003088")
    };
    assert!(is_blue(&["--ply", "1"]) && !is_blue(&[]) && !is_blue(&["--ply", "1", "--no-shapes"]));
}

#[test]
fn mistakes_are_named() {
    for (arguments, status, message) in [
        ("-o board.jpg", 2, "end it in .svg, .png or .gif"),
        ("-o - --arrow e2", 2, "an arrow joins two spaces"),
        ("-o - --circle e2e4", 2, "a circle is on one space"),
        ("-o - --free-form", 2, "--fen"),
        ("-o - --free-form --fen 1/16/17/16/16/16", 1, "ring 4 has more than 16 spaces"),
        ("-o - --free-form --fen 8/8/8/8/8/8/8/8 --circle @", 1, "has no space @"),
        ("-o - --size 5", 2, "64..=4096"),
        ("-o - --mark e7", 1, "VorChess has no space e7"),
        ("-o - --view red", 1, "Red does not play in VorChess"),
        ("-o - e4 --ply 2", 1, "the game has 1"),
        ("-o - --pgn missing.pgn", 1, "cannot read missing.pgn"),
        ("-o missing/board.svg", 1, "cannot write missing/board.svg"),
    ] {
        let output = render(arguments);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {errors}");
        assert!(errors.contains(message) && output.stdout.is_empty(), "{arguments}: {errors}");
    }
}
