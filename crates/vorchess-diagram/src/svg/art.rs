//! The pieces, portals and markers. Each is 100 units across and centred on the origin.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use vorchess_core::{Piece, Player, Role};

use super::{coords, document};
use crate::Point;
use crate::subject::Occupant;

/// A piece in a box from 0 to 100: its parts from back to front, and the lines drawn on them.
struct Figure {
    parts: &'static [&'static str],
    lines: &'static str,
}

const BASE: &str = "M23 90h54a2 2 0 0 0 2-2v-3a8 8 0 0 0-8-8H29a8 8 0 0 0-8 8v3a2 2 0 0 0 2 2z";
const BAND: &str = "M32 67h36a2 2 0 0 1 2 2l1 8H29l1-8a2 2 0 0 1 2-2z";

fn figure(role: Role) -> Figure {
    match role {
        Role::Pawn => Figure {
            parts: &[
                "M42 52c0 12-3 19-10 26h36c-7-7-10-14-10-26z",
                "M37 33a13 13 0 1 1 26 0a13 13 0 1 1-26 0z",
                "M39 45h22a4 4 0 0 1 0 8H39a4 4 0 0 1 0-8z",
                "M28 90h44a2 2 0 0 0 2-2v-3a8 8 0 0 0-8-8H34a8 8 0 0 0-8 8v3a2 2 0 0 0 2 2z",
            ],
            lines: "",
        },
        Role::Knight => Figure {
            parts: &[
                "M29 78c0-14 13-19 18-31c-3 3-8 4-12 5c-3 2-4 7-9 7c-5 0-12-5-11-10c3-6 10-14 14-22\
                 c2-4 5-6 8-7l0-11l11 8c24 1 33 28 26 61z",
                BASE,
            ],
            lines: "M36 32l2.5-1.5M22 49v.1M54 26c11 6 14 24 12 43",
        },
        Role::Bishop => Figure {
            parts: &[
                "M41 66c-1 5-4 9-9 12h36c-5-3-8-7-9-12z",
                "M50 18c11 8 19 17 19 28c0 7-4 12-9 15H40c-5-3-9-8-9-15c0-11 8-20 19-28z",
                "M44.5 13.5a5.5 5.5 0 1 1 11 0a5.5 5.5 0 1 1-11 0z",
                "M38 60h24a3.7 3.7 0 0 1 0 7.4H38a3.7 3.7 0 0 1 0-7.4z",
                BASE,
            ],
            lines: "M58 33L48 47",
        },
        Role::Rook => Figure {
            parts: &["M34 39h32l3 39H31z", "M26 15h12v9h6v-9h12v9h6v-9h12v18l-7 7H33l-7-7z", BASE],
            lines: "M50 51v13",
        },
        Role::Queen => Figure {
            parts: &[
                "M32 68L15 32l18 16l-2-27l13 24l6-29l6 29l13-24l-2 27l18-16l-17 36z",
                "M9 29a5 5 0 1 1 10 0a5 5 0 1 1-10 0zM25.5 18a5 5 0 1 1 10 0a5 5 0 1 1-10 0z\
                 M45 13a5 5 0 1 1 10 0a5 5 0 1 1-10 0zM64.5 18a5 5 0 1 1 10 0a5 5 0 1 1-10 0z\
                 M81 29a5 5 0 1 1 10 0a5 5 0 1 1-10 0z",
                BAND,
                BASE,
            ],
            lines: "M38 59q12-4 24 0",
        },
        Role::King => Figure {
            parts: &[
                "M46 5h8v8h8v8h-8v14h-8V21h-8v-8h8z",
                "M32 68c-3-8-15-13-15-24c0-8 7-13 15-13c4 0 7 1 10 3c2-4 14-4 16 0c3-2 6-3 10-3\
                 c8 0 15 5 15 13c0 11-12 16-15 24z",
                BAND,
                BASE,
            ],
            lines: "M50 40v16M38 59q12-4 24 0",
        },
    }
}

/// An army's colours, or with `None` those of dead men: lit side, shaded side, outline, lines.
fn palette(army: Option<Player>) -> [&'static str; 4] {
    match army {
        Some(Player::White) => ["#ffffff", "#e4ddcf", "#23262b", "#23262b"],
        Some(Player::Black) => ["#565c68", "#20232a", "#0d0e11", "#dfe3ea"],
        Some(Player::Red) => ["#f4604c", "#c0231f", "#45090b", "#ffe6dc"],
        None => ["#c9cbcc", "#aeb1b3", "#63676b", "#63676b"],
    }
}

/// The name of an occupant's drawing.
pub(super) fn id(occupant: Occupant) -> String {
    match occupant {
        Occupant::Living(piece) => format!("{}-{}", piece.owner.id(), piece.role),
        Occupant::Dead(role) => format!("dead-{role}"),
        Occupant::Portal { owner, resting: false } => format!("{}-portal", owner.id()),
        Occupant::Portal { owner, resting: true } => format!("{}-portal-resting", owner.id()),
    }
}

/// Red wears a diamond and the dead a cross, so that neither is told by colour alone.
fn piece(role: Role, army: Option<Player>) -> String {
    let Figure { parts, lines } = figure(role);
    let [_, _, outline, line] = palette(army);
    let paint = army.map_or("dead", Player::id);
    let parts: String = parts.iter().map(|part| format!("<path d=\"{part}\"/>")).collect();
    let lines = match lines {
        "" => String::new(),
        _ => format!("<path d=\"{lines}\" fill=\"none\" stroke=\"{line}\"/>"),
    };
    let badge = match army {
        Some(Player::Red) => {
            "<path d=\"M50 73l9 9l-9 9l-9-9z\" fill=\"#fff\" stroke-width=\"2.5\"/>"
        }
        Some(_) => "",
        None => "<path d=\"M42 73l16 16m0-16L42 89\" stroke=\"#3c4043\" stroke-width=\"5\"/>",
    };
    format!(
        "<g transform=\"translate(-50 -49)\" fill=\"url(#{paint}-paint)\" stroke=\"{outline}\" \
         stroke-width=\"3.3\" stroke-linejoin=\"round\" stroke-linecap=\"round\">{parts}{lines}{badge}</g>"
    )
}

/// Arms that taper as they wind from the edge of a disc into its centre.
fn whirl(arms: u8, radius: f64, width: f64, phase: f64) -> String {
    const STEPS: u8 = 28;
    let mut path = String::new();
    for arm in 0..arms {
        let edge = |step: u8, side: f64| {
            let inward = f64::from(step) / f64::from(STEPS);
            let spread = side * width * (inward * TAU / 2.0).sin();
            let angle = (f64::from(arm) + phase) * TAU / f64::from(arms) + 4.4 * inward + spread;
            coords(Point::polar(radius * (1.0 - 0.93 * inward).powf(1.35), angle))
        };
        let out_and_back = (0..STEPS).map(|step| edge(step, 1.0));
        let points: Vec<_> =
            out_and_back.chain((1..=STEPS).rev().map(|step| edge(step, -1.0))).collect();
        path += &format!("M{}Z", points.join(" "));
    }
    path
}

/// White's portal has a pale rim and Black's a dark one. One that rests is dull, and snores.
fn portal(owner: Player, resting: bool) -> String {
    let is_white = owner == Player::White;
    let rim = if is_white { "#fff" } else { "#20232a" };
    let (deep, bright) = match (is_white, resting) {
        (true, false) => ("#1446b8", "#8fd6ff"),
        (false, false) => ("#b3161c", "#ffb48a"),
        (true, true) => ("#66779c", "#7f90b3"),
        (false, true) => ("#96686a", "#ad8182"),
    };
    let middle = if resting {
        "<path d=\"M-19 1H-3L-19 19H-3M5-19H18L5-4H18\" fill=\"none\" stroke=\"#fff\" \
         stroke-width=\"5\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>"
    } else {
        "<circle r=\"18\" fill=\"url(#depth)\"/>"
    };
    format!(
        "<circle r=\"43\" fill=\"{rim}\" stroke=\"#23262b\" stroke-width=\"2.5\"/>\
         <circle r=\"37\" fill=\"{deep}\"/><path d=\"{}\" fill=\"{bright}\"/>{middle}",
        whirl(4, 37.0, 0.3, 0.0)
    )
}

fn vortex() -> String {
    format!(
        "<circle r=\"50\" fill=\"url(#vortex-paint)\"/>\
         <path d=\"{}\" fill=\"#8d6bff\" fill-opacity=\".6\"/>\
         <path d=\"{}\" fill=\"#a5ecff\" fill-opacity=\".85\"/>\
         <circle r=\"22\" fill=\"url(#depth)\"/>\
         <circle r=\"49.5\" fill=\"none\" stroke=\"#231a54\" stroke-width=\"1.6\"/>",
        whirl(6, 50.0, 0.24, 0.0),
        whirl(6, 50.0, 0.07, 0.2)
    )
}

const SHARED: &str = "\
<radialGradient id=\"vortex-paint\"><stop stop-color=\"#0b0722\"/><stop offset=\".55\" stop-color=\"#2a1c78\"/><stop offset=\"1\" stop-color=\"#4631a8\"/></radialGradient>
<radialGradient id=\"depth\"><stop offset=\".2\" stop-color=\"#07041a\"/><stop offset=\"1\" stop-color=\"#07041a\" stop-opacity=\"0\"/></radialGradient>
<radialGradient id=\"alarm\"><stop offset=\".35\" stop-color=\"#ff1f1f\"/><stop offset=\"1\" stop-color=\"#ff1f1f\" stop-opacity=\"0\"/></radialGradient>
<circle id=\"check\" r=\"64\" fill=\"url(#alarm)\"/>
<circle id=\"dot\" r=\"16\" fill=\"#e8590c\" fill-opacity=\".85\"/>
<circle id=\"ring\" r=\"48\" fill=\"none\" stroke=\"#e8590c\" stroke-opacity=\".85\" stroke-width=\"7\"/>
";

/// The `<defs>` that a board with these occupants refers to.
pub(super) fn definitions(occupants: impl Iterator<Item = Occupant>) -> String {
    let mut text = format!("<defs>\n{SHARED}<g id=\"vortex\">{}</g>\n", vortex());
    for army in Player::ALL.map(Some).into_iter().chain([None]) {
        let ([lit, shaded, ..], name) = (palette(army), army.map_or("dead", Player::id));
        text += &format!(
            "<linearGradient id=\"{name}-paint\"><stop offset=\".25\" stop-color=\"{lit}\"/>\
             <stop offset=\".9\" stop-color=\"{shaded}\"/></linearGradient>\n"
        );
    }
    for (id, occupant) in occupants.map(|each| (id(each), each)).collect::<BTreeMap<_, _>>() {
        let drawing = match occupant {
            Occupant::Living(Piece { owner, role }) => piece(role, Some(owner)),
            Occupant::Dead(role) => piece(role, None),
            Occupant::Portal { owner, resting } => portal(owner, resting),
        };
        text += &format!("<g id=\"{id}\">{drawing}</g>\n");
    }
    text + "</defs>\n"
}

/// An SVG document that defines every drawing, each 100 units across and centred on the origin.
///
/// The ids are `white-pawn` to `red-king`, `dead-pawn` to `dead-king`, `white-portal` and
/// `black-portal` with their `-resting` forms, `vortex`, and the markers `check`, `dot` and `ring`.
///
/// ```
/// assert!(vorchess_diagram::sprite().contains(r#"id="red-knight""#));
/// ```
pub fn sprite() -> String {
    let pieces = Role::ALL.into_iter().flat_map(|role| {
        let living = Player::ALL.map(|owner| Occupant::Living(Piece::new(owner, role)));
        living.into_iter().chain([Occupant::Dead(role)])
    });
    let portals = [Player::White, Player::Black]
        .into_iter()
        .flat_map(|owner| [false, true].map(|resting| Occupant::Portal { owner, resting }));
    document(&definitions(pieces.chain(portals)))
}
