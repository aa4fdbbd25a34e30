//! What the pictures show, read back from the pictures themselves.

use std::collections::BTreeSet;

use vorchess_core::{Departure, Move, Piece, Player, Ply, Position, Role, Setup, Square, Variant};
use vorchess_diagram::{Diagram, Geometry, Point, Shape, TextStyle, sprite};

fn at(name: &str) -> Square {
    name.parse().unwrap()
}

/// The position after long moves, and the last of them.
fn after(variant: Variant, moves: &str) -> (Position, Option<Move>) {
    let moves = moves.split(' ').map(|text| Move::new(at(&text[..2]), at(&text[2..])));
    moves.fold((Position::new(variant), None), |(position, _), mv| {
        (position.after(mv).unwrap(), Some(mv))
    })
}

fn black_is_dead() -> Position {
    let (position, _) = after(Variant::VorChess3, "e2e4");
    position.after_ply(Ply::Leave(Player::Black, Departure::Resignation)).unwrap()
}

fn styles() -> impl Iterator<Item = TextStyle> {
    (0..16).map(|bits: u8| {
        let [unicode, color, unrolled, short] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let style = TextStyle::ASCII.unicode(unicode).color(color).unrolled(unrolled);
        if short { style.max_rows(23) } else { style }
    })
}

fn views() -> impl Iterator<Item = (Variant, Player)> {
    Variant::ALL.into_iter().flat_map(|variant| Player::ALL.map(|player| (variant, player)))
}

fn without_escapes(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |plain, part| plain + part.split_once('m').unwrap().1)
}

#[test]
fn text_snapshots() {
    let (position, last) = after(Variant::VorChess, "e2e4 l2l4 g1f3");
    let round = Diagram::new(&position).last_move(last).marks([at("c3"), at("l4")]);
    insta::assert_snapshot!("round", round.text(TextStyle::ASCII));
    insta::assert_snapshot!("round_small", round.text(TextStyle::ASCII.max_rows(23)));

    let position = black_is_dead();
    let three = Diagram::new(&position).viewpoint(Player::Red);
    insta::assert_snapshot!("three_as_red", three.text(TextStyle::ASCII.unicode(true)));
    insta::assert_snapshot!("three_unrolled", three.text(TextStyle::ASCII.unrolled(true)));

    let (position, last) = after(Variant::Vortex, "e2e4 h5e2");
    let portals = Diagram::new(&position).last_move(last).viewpoint(Player::Black);
    insta::assert_snapshot!("portals_as_black", portals.text(TextStyle::ASCII));
}

#[test]
fn text_suits_the_terminal_described() {
    for ((variant, player), style) in views().flat_map(|view| styles().map(move |s| (view, s))) {
        let position = Position::new(variant);
        let diagram = Diagram::new(&position).viewpoint(player).marks(variant.squares());
        let text = diagram.text(style);
        let plain = without_escapes(&text);
        assert_eq!(text != plain, style == style.color(true), "{text}");
        assert_eq!(text.is_ascii(), style == style.unicode(false), "{text}");
        assert_eq!(text.matches('♟').count(), text.matches("♟\u{fe0e}").count(), "{text}");
        let width = |line: &str| line.chars().filter(|&c| c != '\u{fe0e}').count();
        assert!(plain.lines().all(|line| width(line) < 80), "{text}");
        assert!(style != style.max_rows(23) || text.lines().count() <= 23, "{text}");
        assert_eq!(plain.matches('*').count(), variant.squares().count(), "{text}");
    }
}

#[test]
fn a_piece_shows_on_every_space() {
    for variant in [Variant::VorChess, Variant::VorChess3] {
        let kings = Setup::start(variant).pieces.into_iter().filter(|(_, p)| p.role == Role::King);
        let mut bare = Setup::empty(variant);
        bare.pieces.extend(kings);
        for style in styles().map(|style| style.unicode(false)) {
            let mut pictures = BTreeSet::new();
            for square in
                variant.squares().filter(|s| !s.is_vortex() && !bare.pieces.contains_key(s))
            {
                let mut setup = bare.clone();
                setup.pieces.insert(square, Piece::new(Player::White, Role::Queen));
                let text = Diagram::new(&Position::from_setup(&setup).unwrap()).text(style);
                assert_eq!(text.matches('Q').count(), 1, "{square}\n{text}");
                assert!(pictures.insert(text), "{square} is drawn where another space is");
            }
        }
    }
}

#[test]
fn every_empty_space_is_named_without_colour() {
    for (variant, player) in views().filter(|(variant, _)| variant.is_round()) {
        let position = Position::new(variant);
        let short = if variant == Variant::VorChess { 23 } else { 99 };
        for style in [TextStyle::ASCII, TextStyle::ASCII.max_rows(short)] {
            let text = Diagram::new(&position).viewpoint(player).text(style);
            let words: BTreeSet<&str> = text.split(|c: char| " \n()[]<>".contains(c)).collect();
            for square in variant.squares().filter(|&square| position.piece_at(square).is_none()) {
                assert!(words.contains(&*square.to_string()), "{square}\n{text}");
            }
        }
    }
}

#[test]
fn armies_differ_when_the_colour_is_taken_away() {
    let position = black_is_dead();
    for style in styles().map(|style| style.unicode(true)) {
        let plain = without_escapes(&Diagram::new(&position).text(style));
        let chars: Vec<char> = plain.chars().collect();
        let queens: BTreeSet<_> = chars.windows(2).filter(|pair| "♕♛".contains(pair[1])).collect();
        assert_eq!(queens.len(), 3, "{plain}");
    }
}

#[test]
fn geometry_finds_every_space_and_nothing_off_the_board() {
    for (variant, player) in views() {
        let board = Geometry::new(variant, player);
        assert!(board.spaces.iter().map(|space| space.square).eq(variant.squares()));
        for space in &board.spaces {
            assert_eq!(board.square_at(space.center), Some(space.square));
        }
        assert_eq!(board.square_at(Point { x: -480.0, y: 10.0 }), None);
        assert_eq!(board.square_at(Point { x: f64::NAN, y: 0.0 }), None);
    }
}

#[test]
fn the_viewers_army_is_at_the_bottom() {
    for (variant, player) in views().filter(|(variant, player)| variant.players().contains(player))
    {
        let board = Geometry::new(variant, player);
        for (square, _) in Position::new(variant).pieces().filter(|(_, p)| p.owner == player) {
            assert!(board.space(square).unwrap().center.y > 0.0, "{variant} {player} {square}");
        }
    }
}

#[test]
fn v2_files_run_counter_clockwise() {
    let board = Geometry::new(Variant::VorChess, Player::White);
    let [d, e, h] = ["d1", "e1", "h1"].map(|name| board.space(at(name)).unwrap().center);
    assert!(d.x < e.x && e.x < h.x && h.y < e.y);
}

fn attribute_values(svg: &str, name: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document.descendants().filter_map(|node| node.attribute(name)).map(str::to_owned).collect()
}

#[test]
fn svg_defines_all_it_uses_and_needs_no_font_or_style() {
    let shared = attribute_values(&sprite(), "id");
    let positions = Variant::ALL.map(Position::new).into_iter();
    for position in positions.chain([black_is_dead(), after(Variant::Vortex, "a4e4").0]) {
        let svg = Diagram::new(&position).marks([at("a1"), at("c3")]).svg();
        let (ids, uses) = (attribute_values(&svg, "id"), attribute_values(&svg, "href"));
        assert!(uses.len() > position.pieces().count());
        for id in uses.iter().map(|link| link[1..].to_owned()) {
            assert!(ids.contains(&id) && shared.contains(&id), "{id}");
        }
        assert!(!svg.contains("<text") && !svg.contains("style") && !svg.contains("d=\"\""));
    }
}

#[test]
fn svg_shows_dead_men_resting_portals_and_check() {
    let uses = |position: &Position| attribute_values(&Diagram::new(position).svg(), "href");
    assert_eq!(uses(&black_is_dead()).iter().filter(|id| id.starts_with("#dead-")).count(), 15);
    assert!(uses(&after(Variant::Vortex, "a4e4").0).contains(&"#white-portal-resting".into()));
    assert!(uses(&after(Variant::Chess, "e2e4 f7f6 d1h5").0).contains(&"#check".into()));
    assert!(!uses(&Position::new(Variant::Chess)).contains(&"#check".into()));
}

#[test]
fn an_arrow_breaks_off_between_the_portals() {
    let position = Position::new(Variant::Vortex);
    let strokes = |to| {
        let paths = attribute_values(&Diagram::new(&position).arrow(at("a2"), at(to)).svg(), "d");
        paths[paths.len() - 2].matches('M').count()
    };
    assert_eq!((strokes("h6"), strokes("g6")), (2, 1));
}

#[test]
fn any_men_are_drawn_and_their_arrows_follow_the_route() {
    for variant in Variant::ALL {
        let empty = Setup::empty(variant);
        let uses = attribute_values(&Diagram::free_form(&empty).svg(), "href");
        assert!(uses.iter().all(|id| id == "#vortex"), "{uses:?}");
        assert!(Diagram::free_form(&empty).text(TextStyle::ASCII).lines().count() > 8);
    }
    let mut setup = Setup::empty(Variant::Vortex);
    setup.pieces.insert(at("b1"), Piece::new(Player::White, Role::Knight));
    setup.portals.extend([(at("c3"), Player::White), (at("f5"), Player::Black)]);
    let svg = Diagram::free_form(&setup).shapes(["Bb1g6".parse().unwrap()]).svg();
    let paths = attribute_values(&svg, "d");
    assert_eq!(paths[paths.len() - 2].matches('M').count(), 2);
    assert_eq!(attribute_values(&svg, "fill").last().unwrap(), "#003088");
}

#[test]
fn shapes_are_read_as_they_are_written() {
    for text in ["Gd4", "Re2e4", "B@", "Y@y5", "Gb5@"] {
        assert_eq!(text.parse::<Shape>().unwrap().to_string(), text);
    }
    for text in ["", "G", "d4", "Od4", "Gd", "Gd4e", "Gd4e4e5", "Gx4", "Gé4", "Gdé"] {
        assert!(text.parse::<Shape>().is_err(), "{text}");
    }
}

#[test]
fn a_caption_stays_text_and_is_wrapped() {
    let position = Position::new(Variant::Chess);
    let lines = |caption: &str| -> Vec<String> {
        let svg = Diagram::new(&position).caption(caption).svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        texts.map(|node| node.text().unwrap().to_owned()).collect()
    };
    assert_eq!(lines("<b>R&D</b> ]]>\0\u{ffff}\r\n\nZoë\u{b}王"), ["<b>R&D</b> ]]>", "Zoë 王"]);
    let sentence =
        "The knight bars the Vortex from ring 4, and so the king must wait for the rook.";
    assert_eq!((lines(sentence).len(), lines(sentence).join(" ")), (2, sentence.to_owned()));
    let long = lines(&"王".repeat(1000));
    assert_eq!(long.concat().chars().count(), Diagram::LONGEST_CAPTION);
    assert!(long.iter().all(|line| line.chars().count() * 36 <= 1000));
    assert_eq!(Diagram::new(&position).caption(" \n").svg(), Diagram::new(&position).svg());
}
