//! Seeded random positions, biased towards the places where generators go wrong.
//!
//! `VORCHESS_TEST_SEED` picks other positions, and `VORCHESS_TEST_SCALE` multiplies their number.

use fastrand::Rng;
use vorchess_core::{Piece, Player, Position, Role, Ruleset, Setup, Square, Variant, Wing};

use crate::reference::{Model, home, square};

/// The generator that every random test starts from.
pub fn rng() -> Rng {
    Rng::with_seed(setting("VORCHESS_TEST_SEED").unwrap_or(81))
}

/// `count`, multiplied by `VORCHESS_TEST_SCALE`.
pub fn scaled(count: usize) -> usize {
    count * setting("VORCHESS_TEST_SCALE").unwrap_or(1) as usize
}

fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}")))
}

/// [`scaled`]`(count)` valid setups, of every style in turn.
pub fn setups(ruleset: impl Into<Ruleset>, count: usize) -> impl Iterator<Item = Setup> {
    let ruleset = ruleset.into();
    let mut rng = rng();
    STYLES.iter().cycle().take(scaled(count)).map(move |&style| {
        loop {
            let mut setup = Builder::new(ruleset.variant(), &mut rng).build(style);
            setup.house_rules = ruleset.house_rules();
            if !waiting_side_is_in_check(&setup) {
                break setup;
            }
        }
    })
}

/// The positions of [`setups`].
pub fn positions(ruleset: impl Into<Ruleset>, count: usize) -> impl Iterator<Item = Position> {
    setups(ruleset, count).map(|setup| {
        Position::from_setup(&setup).unwrap_or_else(|faults| panic!("{faults}: {setup:?}"))
    })
}

/// A game of random moves from `start`, which is its first position.
pub fn playout(start: Position, rng: &mut Rng) -> impl Iterator<Item = Position> {
    std::iter::successors(Some(start), |position| {
        let mut moves = position.legal_moves();
        // Sorted, so that the game does not depend on the order in which moves are generated.
        moves.sort();
        // Left to chance, most moves of a portal game would be portal moves.
        let mv = (0..3)
            .filter_map(|_| rng.choice(&moves).copied())
            .min_by_key(|mv| position.piece_at(mv.from).is_none())?;
        Some(position.after(mv).expect("a listed move is legal"))
    })
}

/// Whether a game for two refuses `setup` because the side not to move is in check.
pub fn waiting_side_is_in_check(setup: &Setup) -> bool {
    let waiting = if setup.turn == Player::White { Player::Black } else { Player::White };
    setup.variant != Variant::VorChess3 && !Model::new(setup).checkers(waiting).is_empty()
}

/// A setup of any style that is valid, except that the side not to move may be in check.
pub fn unchecked_setup(variant: Variant, rng: &mut Rng) -> Setup {
    let style = STYLES[rng.usize(..STYLES.len())];
    Builder::new(variant, rng).build(style)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Sparse,
    Dense,
    /// Everything close to the mover's king, portals too: checks, pins and mates.
    Huddle,
    /// Enemy sliders on the lines of the mover's king, mostly with a piece between.
    Crossfire,
    /// Lone kings among heavy pieces: mates, stalemates and players going out.
    Hunt,
    /// Only kings and pawns among the living: promotion and, on the 8 × 8 board, en passant.
    Pawns,
    /// Kings and rooks at home, or on a round board kings on the brink of the Vortex.
    Poised,
}

const STYLES: [Style; 7] = {
    use Style::{Crossfire, Dense, Huddle, Hunt, Pawns, Poised, Sparse};
    [Sparse, Dense, Huddle, Hunt, Pawns, Poised, Crossfire]
};

struct Builder<'a> {
    setup: Setup,
    rng: &'a mut Rng,
    /// A square that everything is placed near, and how many files and ranks count as near.
    focus: Option<(Square, u8)>,
}

impl Builder<'_> {
    fn new(variant: Variant, rng: &mut Rng) -> Builder<'_> {
        let mut setup = Setup::empty(variant);
        if variant == Variant::VorChess3 {
            rng.shuffle(&mut setup.order);
            setup.order.truncate(if rng.u8(..3) == 0 { 2 } else { 3 });
        }
        setup.turn = setup.order[rng.usize(..setup.order.len())];
        setup.halfmove_clock = rng.u32(..160);
        setup.move_number = rng.u32(1..300);
        Builder { setup, rng, focus: None }
    }

    fn build(mut self, style: Style) -> Setup {
        let variant = self.setup.variant;
        if style == Style::Poised {
            self.poise_kings();
        }
        if !variant.is_round() && (style == Style::Pawns || self.rng.u8(..5) == 0) {
            self.prepare_en_passant();
        }
        if matches!(style, Style::Huddle | Style::Hunt) {
            let centre = self.any_square();
            self.focus = Some((centre, self.rng.u8(2..5)));
        }
        for player in self.setup.order.clone() {
            self.place(Piece::new(player, Role::King));
        }
        for &player in variant.players() {
            if variant.has_portals() {
                self.place_portal(player);
            }
            self.place_army(player, style);
        }
        let aimed = match style {
            Style::Crossfire => 8,
            Style::Dense | Style::Pawns => usize::from(!variant.is_round()),
            _ => 0,
        };
        for _ in 0..aimed {
            self.aim_at_king();
        }
        self.setup
    }

    /// Puts a slider on a line from the mover's king, round the ring or through the portals.
    fn aim_at_king(&mut self) -> Option<()> {
        let mover = self.setup.turn;
        let king = Piece::new(mover, Role::King);
        let (&king, _) = self.setup.pieces.iter().find(|(_, piece)| **piece == king)?;
        let slider = self.rng.choice([Role::Bishop, Role::Rook])?;
        let mut probe = Setup::empty(self.setup.variant);
        probe.portals.clone_from(&self.setup.portals);
        probe.pieces.insert(king, Piece::new(mover, slider));
        let line = self.rng.choice(Model::new(&probe).lines(king))?.squares;

        let far = self.rng.choice(0..line.len())?;
        let before = self.setup.clone();
        if line[..far].iter().all(|at| !self.setup.pieces.contains_key(at)) {
            let shield = Piece::new(mover, self.rng.choice(Role::ALL)?);
            if let Some(&at) = self.rng.choice(&line[..far]) {
                self.put(at, shield);
            }
        }
        let others = self.setup.variant.players().iter().filter(|&&owner| owner != mover);
        let enemy = *self.rng.choice(others.collect::<Vec<_>>())?;
        let role = self.rng.choice([slider, Role::Queen])?;
        self.put(line[far], Piece::new(enemy, role));
        // Checks are common enough without help, and they hide pins.
        if Model::new(&self.setup).checkers(mover).contains(&line[far]) && self.rng.u8(..10) > 0 {
            self.setup = before;
        }
        Some(())
    }

    fn place_army(&mut self, player: Player, style: Style) {
        use Role::{Bishop, Knight, Pawn, Queen, Rook};
        let mixed = [Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen];
        let is_in = self.setup.order.contains(&player);
        let (roles, most): (&[Role], u8) = match style {
            Style::Sparse | Style::Crossfire => (&mixed, 3),
            Style::Dense => (&mixed, 30),
            Style::Huddle | Style::Poised => (&mixed, 7),
            Style::Hunt if player == self.setup.turn || self.rng.u8(..4) == 0 => {
                (&[Queen, Queen, Rook], 5)
            }
            Style::Hunt => (&[Pawn], 1),
            Style::Pawns if is_in && (self.setup.variant.is_round() || self.rng.bool()) => {
                (&[Pawn], 8)
            }
            Style::Pawns => (&[Pawn, Bishop, Rook, Queen], 6),
        };
        for _ in 0..self.rng.u8(..=most) {
            let role = roles[self.rng.usize(..roles.len())];
            self.place(Piece::new(player, role));
        }
    }

    fn poise_kings(&mut self) {
        if self.setup.variant.is_round() {
            let brink = square(self.rng.u8(..self.setup.variant.files()), 4);
            self.setup.pieces.insert(brink, Piece::new(self.setup.turn, Role::King));
            return;
        }
        for player in [Player::White, Player::Black] {
            self.setup.pieces.insert(home(player, 4), Piece::new(player, Role::King));
            for (wing, file) in [(Wing::Queen, 0), (Wing::King, 7)] {
                // Some rights are given without their rook, to be dropped.
                if self.rng.u8(..6) > 0 {
                    self.setup.pieces.insert(home(player, file), Piece::new(player, Role::Rook));
                }
                self.setup.castling.extend((self.rng.u8(..6) > 0).then_some((player, wing)));
            }
        }
    }

    /// A pawn that has just double-stepped, mostly with a pawn beside it.
    fn prepare_en_passant(&mut self) {
        let (mover, file) = (self.setup.turn, self.rng.u8(..8));
        let (victim, rank, passed) =
            if mover == Player::White { (Player::Black, 4, 5) } else { (Player::White, 3, 2) };
        self.setup.pieces.insert(square(file, rank), Piece::new(victim, Role::Pawn));
        self.setup.en_passant = Some(square(file, passed));
        for beside in [file.wrapping_sub(1), file + 1] {
            if beside < 8 && self.rng.u8(..3) > 0 {
                self.setup.pieces.insert(square(beside, rank), Piece::new(mover, Role::Pawn));
            }
        }
        if self.rng.bool() {
            self.focus = Some((square(file, rank), 3));
        }
    }

    fn place_portal(&mut self, player: Player) {
        let square = self.vacant_square();
        self.setup.portals.insert(square, player);
        // A resting portal keeps the list short, so that mates and stalemates come up.
        self.setup.resting.extend(self.rng.bool().then_some(player));
    }

    fn place(&mut self, piece: Piece) {
        let square = self.vacant_square();
        self.put(square, piece);
    }

    /// Does nothing if the square is taken, the army is full, or no pawn can stand there.
    fn put(&mut self, square: Square, piece: Piece) {
        let army = || self.setup.pieces.values().filter(|other| other.owner == piece.owner);
        let alike = army().filter(|&&other| other == piece).count();
        let fits = match piece.role {
            Role::King => alike == 0,
            Role::Pawn => alike < 8 && !matches!(square.rank(), Some(0 | 7)),
            _ => true,
        };
        if fits && self.is_vacant(square) && army().count() < 16 {
            self.setup.pieces.insert(square, piece);
        }
    }

    fn vacant_square(&mut self) -> Square {
        for attempt in 0.. {
            let square = self.any_square();
            if self.is_vacant(square) && (attempt > 60 || self.is_near_focus(square)) {
                return square;
            }
        }
        unreachable!("no board is ever full")
    }

    fn is_vacant(&self, square: Square) -> bool {
        let reserved = self.setup.en_passant.map(|passed| [passed, pawn_origin(passed)]);
        !(square.is_vortex()
            || self.setup.pieces.contains_key(&square)
            || self.setup.portals.contains_key(&square)
            || reserved.is_some_and(|squares| squares.contains(&square)))
    }

    fn is_near_focus(&self, square: Square) -> bool {
        let Some((centre, radius)) = self.focus else { return true };
        let (Some(here), Some(there)) = (square.coords(), centre.coords()) else { return false };
        let (variant, files) = (self.setup.variant, here.0.abs_diff(there.0));
        let files = if variant.is_round() { files.min(variant.files() - files) } else { files };
        files.max(here.1.abs_diff(there.1)) <= radius
    }

    fn any_square(&mut self) -> Square {
        square(self.rng.u8(..self.setup.variant.files()), self.rng.u8(..self.setup.variant.ranks()))
    }
}

/// Where the pawn that passed over this square came from.
fn pawn_origin(passed: Square) -> Square {
    let (file, rank) = passed.coords().expect("pawns do not pass the Vortex");
    square(file, if rank == 2 { 1 } else { 6 })
}
