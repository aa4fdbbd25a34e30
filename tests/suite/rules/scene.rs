//! A game put through its paces, with everything that happens written down for a reviewer.

use vorchess_core::{Departure, Game, Move, Player, Position, Ruleset, Square, Variant};
use vorchess_notation::{fen, long, parse_move, san};
use vorchess_tests::reference::{Model, square};

use crate::support::sorted;

pub(super) fn assert_rule(id: &str, scenes: &[Scene]) {
    let text = scenes.iter().map(|scene| scene.text.as_str()).collect::<Vec<_>>().join("\n\n");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(id.to_uppercase(), text);
    });
}

pub(super) struct Scene {
    game: Game,
    text: String,
}

/// A scene that opens on the position of `text`.
pub(super) fn at(title: &str, variant: Variant, text: &str) -> Scene {
    from(title, fen::parse(variant, text).unwrap_or_else(|why| panic!("{title}: {why}")))
}

/// A scene that opens on the position of `text`, under `house` rules.
pub(super) fn under(title: &str, variant: Variant, house: &str, text: &str) -> Scene {
    let ruleset = Ruleset::new(variant, house.parse().unwrap()).unwrap();
    from(&format!("{house}: {title}"), fen::parse_under(ruleset, text).unwrap())
}

/// A scene that opens on the start position.
pub(super) fn start(title: &str, variant: Variant) -> Scene {
    from(title, Position::new(variant))
}

pub(super) fn from(title: &str, position: Position) -> Scene {
    let text = format!("== {title} ({})\n", position.variant());
    Scene { game: Game::from_position(position), text }.board()
}

impl Scene {
    fn say(mut self, line: &str) -> Scene {
        self.text += line.trim_end();
        self.text.push('\n');
        self
    }

    /// Draws the board. The drawing is the tests' own, so that only rules change these snapshots.
    pub(super) fn board(self) -> Scene {
        let position = self.game.position();
        let variant = position.variant();
        let cell = |at: Square| match (position.piece_at(at), position.portal_at(at)) {
            (Some(piece), _) => lettered(piece.role.letter(), piece.owner),
            (_, Some(owner)) => lettered('V', owner),
            _ => ".".to_owned(),
        };
        let width = variant.players().len();
        let row = |label: &str, cell: &dyn Fn(u8) -> String| {
            let cells = (0..variant.files()).map(|file| format!("{:>width$}", cell(file)));
            format!("  {label}{}\n", cells.collect::<String>())
        };
        let mut text = String::from("\n");
        if variant.is_round() {
            text += &format!("  @{:>width$}\n", cell(Square::VORTEX));
        }
        for rank in (0..variant.ranks()).rev() {
            text += &row(&(rank + 1).to_string(), &|file| cell(square(file, rank)));
        }
        text += &row(" ", &|file| String::from_iter(Square::file_letter(file)));
        text += &format!("\n{}\n{}", fen::write(position), self.status());
        self.say(&text)
    }

    fn status(&self) -> String {
        let (position, variant) = (self.game.position(), self.game.variant());
        let mut facts = Vec::new();
        if let Some(outcome) = self.game.outcome() {
            let score = |&player| format!("{player} {}", variant.scoring().points(outcome, player));
            let points: Vec<String> = variant.players().iter().map(score).collect();
            facts.push(format!("{outcome} ({})", points.join(", ")));
        } else {
            facts.push(format!("{} to move", position.turn()));
        }
        for &player in variant.players() {
            let checkers = sorted(position.checkers(player));
            if !position.is_in(player) {
                facts.push(format!("{player} is out"));
            } else if !checkers.is_empty() {
                facts.push(format!("{player} is in check from {checkers:?}"));
            }
        }
        facts.extend(self.game.leaving().map(|(player, _)| format!("{player} is leaving")));
        facts.join("; ")
    }

    /// Lists every legal move, a line for each piece.
    pub(super) fn moves(mut self) -> Scene {
        let position = self.game.position().clone();
        let moves = sorted(position.legal_moves());
        assert_eq!(moves, Model::new(&position.to_setup()).legal_moves(), "{}", self.text);
        self = self.say(&format!("{} legal moves", moves.len()));
        for group in moves.chunk_by(|a, b| a.from == b.from) {
            let names: Vec<String> = group.iter().map(|&mv| san::write(&position, mv)).collect();
            for line in names.chunks(16) {
                self = self.say(&format!("  {}: {}", group[0].from, line.join(" ")));
            }
        }
        self
    }

    /// Tries moves, given in long form, that must be illegal, and records why they are.
    pub(super) fn refuse(mut self, moves: &str) -> Scene {
        for text in moves.split(' ') {
            let refusal = self.game.position().check_move(read_long(text)).expect_err(text);
            self = self.say(&format!("refused {text}: {refusal}"));
        }
        self
    }

    /// Records the route of a legal move, given in long form.
    pub(super) fn route(self, text: &str) -> Scene {
        let route = self.game.position().route(read_long(text)).expect(text);
        self.say(&format!("route of {text}: {:?}", route.squares))
    }

    /// Plays moves, and draws the board after the last.
    pub(super) fn play(mut self, moves: &str) -> Scene {
        let (before, first) = (self.game.position().clone(), self.game.plies().len());
        for text in moves.split(' ') {
            let mv = parse_move(self.game.position(), text).expect(text);
            self.game.play(mv).expect(text);
        }
        let line = san::line(&before, self.game.plies()[first..].iter().copied());
        self.say(&format!("\nafter {line}")).board()
    }

    pub(super) fn leave(mut self, player: Player, departure: Departure) -> Scene {
        self.game.leave(player, departure).unwrap();
        let line = format!("\n{player} leaves ({departure:?}): {}", self.status());
        self.say(&line)
    }

    pub(super) fn agree(mut self) -> Scene {
        self.game.agree_draw().unwrap();
        let line = format!("\na draw is agreed: {}", self.status());
        self.say(&line)
    }
}

fn read_long(text: &str) -> Move {
    long::parse(text).unwrap_or_else(|| panic!("{text} is not a long move"))
}

/// As in FEN.
fn lettered(letter: char, owner: Player) -> String {
    match owner {
        Player::White => letter.to_string(),
        Player::Black => letter.to_ascii_lowercase().to_string(),
        Player::Red => format!("~{letter}"),
    }
}
