//! The rules written a second time, as plainly as possible, to hold the real generator against.
//!
//! It walks the board square by square, and tests a move by playing it and looking at the king. It
//! borrows the core's nouns and none of its logic. Keep it that way, and keep it slow.

mod geometry;
mod moves;
mod play;

use vorchess_core::{HouseRule, HouseRules, Piece, Player, Role, Setup, Square, Variant, Wing};

pub use geometry::{Gait, Line};

/// A position as the reference sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    variant: Variant,
    house_rules: HouseRules,
    /// By file, then rank.
    cells: [[Option<Piece>; 8]; 24],
    vortex: Option<Piece>,
    /// White's, then Black's.
    portals: Option<[Square; 2]>,
    order: Vec<Player>,
    turn: Player,
    castling: Vec<(Player, Wing)>,
    en_passant: Option<Square>,
    resting: Vec<Player>,
    halfmove_clock: u32,
    move_number: u32,
}

impl Model {
    /// Reads a setup: drops the rights that cannot apply, and puts out whoever cannot move (T4, T6).
    pub fn new(setup: &Setup) -> Model {
        let portal = |player| setup.portals.iter().find(|(_, owner)| **owner == player);
        let portals = portal(Player::White).zip(portal(Player::Black));
        let mut model = Model {
            variant: setup.variant,
            house_rules: setup.house_rules,
            cells: [[None; 8]; 24],
            vortex: None,
            portals: portals.map(|(white, black)| [*white.0, *black.0]),
            order: setup.order.clone(),
            turn: setup.turn,
            castling: setup.castling.iter().copied().collect(),
            en_passant: setup.en_passant,
            resting: setup.resting.iter().copied().collect(),
            halfmove_clock: setup.halfmove_clock,
            move_number: setup.move_number,
        };
        for (&square, &piece) in &setup.pieces {
            model.put(square, Some(piece));
        }
        model.settle();
        model
    }

    /// Everything about the position.
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup::empty(self.variant);
        setup.house_rules = self.house_rules;
        setup.pieces.extend(self.pieces());
        setup.portals.extend(self.portals.into_iter().flatten().zip(Player::ALL));
        setup.order.clone_from(&self.order);
        setup.turn = self.turn;
        setup.castling.extend(&self.castling);
        setup.en_passant = self.en_passant;
        setup.resting.extend(&self.resting);
        setup.halfmove_clock = self.halfmove_clock;
        setup.move_number = self.move_number;
        setup
    }

    /// The piece on `square`, living or dead.
    pub fn at(&self, square: Square) -> Option<Piece> {
        match square.coords() {
            Some((file, rank)) => self.cells[file as usize][rank as usize],
            None => self.vortex,
        }
    }

    /// The owner of the portal on `square`.
    pub fn portal_at(&self, square: Square) -> Option<Player> {
        match self.portals {
            Some([white, _]) if white == square => Some(Player::White),
            Some([_, black]) if black == square => Some(Player::Black),
            _ => None,
        }
    }

    /// Whether neither a piece nor a portal is on `square`.
    pub fn is_empty(&self, square: Square) -> bool {
        self.at(square).is_none() && self.portal_at(square).is_none()
    }

    /// Every piece, in the order of [`Square`].
    pub fn pieces(&self) -> Vec<(Square, Piece)> {
        let mut pieces = Vec::with_capacity(48);
        for (file, cells) in (0..self.variant.files()).zip(&self.cells) {
            for (rank, cell) in (0..self.variant.ranks()).zip(cells) {
                if let Some(piece) = *cell {
                    pieces.push((square(file, rank), piece));
                }
            }
        }
        pieces.extend(self.vortex.map(|king| (Square::VORTEX, king)));
        pieces
    }

    /// The pieces that attack the king of `player`.
    pub fn checkers(&self, player: Player) -> Vec<Square> {
        let pieces = self.pieces();
        let king = pieces.iter().find(|(_, piece)| *piece == Piece::new(player, Role::King));
        king.map_or_else(Vec::new, |&(king, _)| self.attackers_among(&pieces, king, player))
    }

    /// The pieces that would attack a king of `defender` on `target`.
    pub fn attackers(&self, target: Square, defender: Player) -> Vec<Square> {
        self.attackers_among(&self.pieces(), target, defender)
    }

    fn attackers_among(
        &self,
        pieces: &[(Square, Piece)],
        target: Square,
        defender: Player,
    ) -> Vec<Square> {
        let mut attackers = Vec::new();
        // V9. A king in the Vortex has won, and is beyond attack too (V13).
        if self.in_castle(target) || target.is_vortex() {
            return attackers;
        }
        for &(from, piece) in pieces {
            // V10, T4.
            if self.is_opponent(piece, defender) && !self.in_castle(from) {
                let mut hits = false;
                self.walk(from, piece, &mut |to, gait| hits |= to == target && gait != Gait::Step);
                attackers.extend(hits.then_some(from));
            }
        }
        attackers
    }

    /// V13, T4, H2 to H4: the pieces that keep the king of `player` out of the Vortex.
    pub fn barring(&self, player: Player) -> Vec<Square> {
        let bars = |&(square, piece): &(Square, Piece)| {
            let near =
                matches!((square.rank(), piece.role), (Some(4), _) | (Some(3), Role::Knight));
            let is_exempt = piece.role == Role::Pawn && self.plays(HouseRule::PawnsNeverBar);
            let is_dead = !self.order.contains(&piece.owner);
            let is_opponent = self.is_opponent(piece, player);
            let counts = is_opponent || (is_dead && self.plays(HouseRule::DeadPiecesBar));
            let aims = self.plays(HouseRule::SafeEntry) && self.aims_at_vortex(square, player);
            self.variant.is_round() && ((near && counts && !is_exempt) || (aims && is_opponent))
        };
        self.pieces().into_iter().filter(bars).map(|(square, _)| square).collect()
    }

    /// H3: whether a slider on `from` has an open line once the king of `entering` has left.
    fn aims_at_vortex(&self, from: Square, entering: Player) -> bool {
        let is_slider =
            |piece: Piece| matches!(piece.role, Role::Bishop | Role::Rook | Role::Queen);
        let is_open =
            |&at: &Square| self.at(at).is_none_or(|it| it == Piece::new(entering, Role::King));
        let leads_in = |line: &Line| match line.squares.split_last() {
            Some((last, before)) => last.is_vortex() && before.iter().all(is_open),
            None => false,
        };
        self.at(from).is_some_and(is_slider)
            && !self.in_castle(from)
            && self.lines(from).iter().any(leads_in)
    }

    fn plays(&self, house_rule: HouseRule) -> bool {
        self.house_rules.contains(house_rule)
    }

    fn is_opponent(&self, piece: Piece, of: Player) -> bool {
        piece.owner != of && self.order.contains(&piece.owner)
    }

    fn in_castle(&self, square: Square) -> bool {
        self.variant.is_round() && matches!(square.coords(), Some((_, 0)))
    }

    fn put(&mut self, square: Square, piece: Option<Piece>) {
        match square.coords() {
            Some((file, rank)) => self.cells[file as usize][rank as usize] = piece,
            None => self.vortex = piece,
        }
    }
}

/// The square on `file` and `rank`, both from 0.
pub fn square(file: u8, rank: u8) -> Square {
    Square::new(file, rank).expect("no board is that large")
}

/// The square on `file` of a player's first rank, on the 8 × 8 board.
pub fn home(player: Player, file: u8) -> Square {
    square(file, if player == Player::White { 0 } else { 7 })
}

/// The files that castling involves.
struct CastlingFiles {
    rook: u8,
    /// The file that the king crosses, where the rook ends.
    crossed: u8,
    king_to: u8,
    between: &'static [u8],
}

const KING_FILE: u8 = 4;

fn castling_files(wing: Wing) -> CastlingFiles {
    match wing {
        Wing::King => CastlingFiles { rook: 7, crossed: 5, king_to: 6, between: &[5, 6] },
        Wing::Queen => CastlingFiles { rook: 0, crossed: 3, king_to: 2, between: &[1, 2, 3] },
    }
}
