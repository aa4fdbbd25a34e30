//! Where the games begin. From the usual start alone, endings and unequal trades would be too rare.

use fastrand::Rng;
use vorchess_core::{Game, Piece, Player, Position, Role, Setup, Square, Variant};
use vorchess_engine::Engine;

use crate::selfplay::opening;

pub(super) fn random(variant: Variant, engine: &mut Engine, random: &mut Rng) -> Game {
    let mut setup = Setup::start(variant);
    // Games on a ring are so long that most must start late.
    let is_late = random.u32(..10) < if variant.is_round() { 6 } else { 1 };
    for _ in 0..if is_late { random.usize(5..14) } else { 0 } {
        let role = remove_one(&mut setup, Player::White, None, random);
        for &player in &variant.players()[1..] {
            remove_one(&mut setup, player, Some(role), random);
        }
    }
    if random.u32(..10) < if is_late { 7 } else { 3 } {
        for _ in 0..random.usize(1..3) {
            for &player in variant.players() {
                remove_one(&mut setup, player, None, random);
            }
        }
    }
    if is_late && variant.is_round() && random.u32(..3) > 0 {
        return Game::from_position(scattered(&setup, random));
    }
    let start = Position::from_setup(&setup).unwrap_or_else(|_| Position::new(variant));
    opening(start, engine, random)
}

/// Takes off one of the men of `player`, of any role but the king's unless one is given.
fn remove_one(setup: &mut Setup, player: Player, role: Option<Role>, random: &mut Rng) -> Role {
    let is_wanted = |piece: Piece| role.map_or(piece.role != Role::King, |role| piece.role == role);
    let men = setup.pieces.iter().filter(|&(_, &piece)| piece.owner == player && is_wanted(piece));
    let men: Vec<_> = men.map(|(&square, piece)| (square, piece.role)).collect();
    let (square, role) = men[random.usize(..men.len())];
    setup.pieces.remove(&square);
    role
}

/// The men of a round board, each some way from its home.
fn scattered(home: &Setup, random: &mut Rng) -> Position {
    let files = 8 * home.variant.players().len() as u8;
    loop {
        let mut setup = Setup::empty(home.variant);
        setup.turn = *random.choice(&setup.order).expect("somebody plays");
        for (square, &piece) in &home.pieces {
            let (file, ring) = square.coords().expect("nobody starts in the Vortex");
            let drift = if piece.role == Role::Pawn { 1 } else { 5 };
            let file = (file + files - drift + random.u8(..=2 * drift)) % files;
            let rings = if piece.role == Role::King { ring..4 } else { ring..5 };
            setup.pieces.extend(Square::new(file, random.u8(rings)).map(|square| (square, piece)));
        }
        if setup.pieces.len() == home.pieces.len()
            && let Ok(position) = Position::from_setup(&setup)
        {
            return position;
        }
    }
}
