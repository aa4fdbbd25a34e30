//! Seeded properties of positions: round trips, the hash, symmetry and undo.

use std::collections::HashMap;

use vorchess_core::{Game, Move, Piece, Player, Ply, Position, Role, Setup, Square, Variant, Wing};
use vorchess_core::{HouseRule, Ruleset};
use vorchess_tests::random;
use vorchess_tests::reference::square;

use crate::support::{describe, fen, long, sample_size, sorted};

for_each_ruleset!(setups_round_trip);
for_each_ruleset!(hash_tells_positions_apart);
for_each_ruleset!(undo_retraces_a_game);
for_each_variant!(no_setup_panics);
for_each_ruleset!(turning_the_board_changes_nothing: vorchess VorChess, vorchess3 VorChess3;
    vorchess VorChess, vorchess3 VorChess3);
for_each_variant!(swapping_sides_changes_nothing: vortex Vortex, vortex_free VortexFree, chess Chess);

fn setups_round_trip(ruleset: Ruleset) {
    let mut rng = random::rng();
    for start in random::positions(ruleset, sample_size(ruleset, 140)) {
        for position in random::playout(start, &mut rng).take(10) {
            assert_eq!(Position::from_setup(&position.to_setup()).as_ref(), Ok(&position));
        }
    }
}

/// Equal hashes mean the same position and the reverse, among positions that differ very little.
fn hash_tells_positions_apart(ruleset: Ruleset) {
    for position in random::positions(ruleset, sample_size(ruleset, 140)) {
        let successors = position.legal_moves().into_iter().flat_map(|mv| position.after(mv));
        let tweaked = tweaks(&position.to_setup());
        let tweaked = tweaked.iter().flat_map(Position::from_setup);
        let mut seen: HashMap<u64, Setup> = HashMap::new();
        for relative in successors.chain(tweaked) {
            let mut setup = relative.to_setup();
            // The counters are no part of a position's identity.
            setup.halfmove_clock = 0;
            // H5 reads from the move number which portals rest.
            let is_scheduled = setup.house_rules.contains(HouseRule::ScheduledPortals);
            setup.move_number = if is_scheduled { 2 - setup.move_number % 2 } else { 1 };
            let rebuilt = Position::from_setup(&setup).expect("only the counters changed");
            assert_eq!(rebuilt.hash(), relative.hash(), "{}", fen(&relative));
            let first = seen.entry(relative.hash()).or_insert_with(|| setup.clone());
            assert!(*first == setup, "one hash for {} and {}", describe(first), describe(&setup));
        }
    }
}

/// `setup`, and every setup that differs from it in one detail that is easy to forget.
fn tweaks(setup: &Setup) -> Vec<Setup> {
    let mut all = vec![setup.clone()];
    let mut tweak = |change: &dyn Fn(&mut Setup)| {
        let mut changed = setup.clone();
        change(&mut changed);
        all.push(changed);
    };
    tweak(&|setup| setup.en_passant = None);
    tweak(&|setup| setup.portals.values_mut().for_each(|owner| *owner = other_side(*owner)));
    for right in &setup.castling {
        tweak(&|setup| setup.castling.retain(|kept| kept != right));
    }
    for &player in setup.variant.players() {
        tweak(&|setup| setup.turn = player);
        tweak(&|setup| setup.resting = &setup.resting ^ &[player].into());
        for at in setup.pieces.keys().take(3) {
            tweak(&|setup| setup.pieces.get_mut(at).expect("a listed square").owner = player);
        }
    }
    all
}

fn undo_retraces_a_game(ruleset: Ruleset) {
    let mut rng = random::rng();
    for start in random::positions(ruleset, sample_size(ruleset, 70)) {
        let mut game = Game::from_position(start);
        let mut earlier = Vec::new();
        while let Some(mv) = rng.choice(sorted(game.position().legal_moves()))
            && earlier.len() < 30
        {
            earlier.push((game.clone(), Ply::Move(mv)));
            game.replay(Ply::Move(mv)).expect("a listed move is legal");
        }
        for (before, ply) in earlier.into_iter().rev() {
            assert_eq!(game.undo(), Some(ply));
            assert_eq!(game, before);
        }
        assert_eq!(game.undo(), None);
    }
}

/// An editor can hand the core any setup at all. What it accepts must be playable.
fn no_setup_panics(variant: Variant) {
    let mut rng = random::rng();
    let (mut accepted, mut refused) = (0, 0);
    for mut setup in random::setups(variant, 2000) {
        let mut anywhere = || match rng.u8(..8) {
            0 => Square::VORTEX,
            1 => square(rng.u8(..24), rng.u8(..8)),
            _ => square(rng.u8(..variant.files()), rng.u8(..variant.ranks())),
        };
        let (at, player) = (anywhere(), Player::ALL[rng.usize(..3)]);
        let role = Role::ALL[rng.usize(..6)];
        match rng.u8(..9) {
            0 => drop(setup.pieces.insert(at, Piece::new(player, role))),
            1 => drop(setup.portals.insert(at, player)),
            2 => setup.en_passant = Some(at),
            3 => setup.castling.extend(Wing::ALL.map(|wing| (player, wing))),
            4 => setup.order = (0..rng.u8(..5)).map(|_| Player::ALL[rng.usize(..3)]).collect(),
            5 => (setup.turn, setup.resting) = (player, [player].into()),
            6 => (setup.halfmove_clock, setup.move_number) = (u32::MAX, u32::MAX),
            7 => setup.variant = Variant::ALL[rng.usize(..5)],
            _ => {
                let moved = setup.pieces.pop_first().map(|(_, piece)| (at, piece));
                setup.pieces.extend(moved);
            }
        }
        match Position::from_setup(&setup) {
            Ok(position) => {
                accepted += 1;
                for reached in random::playout(position, &mut rng).take(4) {
                    let again = Position::from_setup(&reached.to_setup());
                    assert_eq!(again.as_ref(), Ok(&reached), "from {}", describe(&setup));
                }
            }
            Err(refusal) => {
                refused += 1;
                assert!(!refusal.faults().is_empty());
            }
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} accepted, {refused} refused");
}

/// V4: the seam between the last file and the first is nowhere special, and neither way round is.
fn turning_the_board_changes_nothing(ruleset: Ruleset) {
    let (mut rng, files) = (random::rng(), ruleset.variant().files());
    for position in random::positions(ruleset, sample_size(ruleset, 280)) {
        let (turn, mirrored) = (rng.u8(1..files), rng.bool());
        let place = |at: Square| {
            let Some((file, rank)) = at.coords() else { return at };
            square((turn + if mirrored { files - file } else { file }) % files, rank)
        };
        assert_symmetric(&position, &place, |player| player);
    }
}

fn swapping_sides_changes_nothing(variant: Variant) {
    let place = |at: Square| at.coords().map_or(at, |(file, rank)| square(file, 7 - rank));
    for position in random::positions(variant, 210) {
        assert_symmetric(&position, &place, other_side);
    }
}

fn other_side(player: Player) -> Player {
    if player == Player::White { Player::Black } else { Player::White }
}

/// Mapping a position and then moving comes to the same as moving and then mapping.
fn assert_symmetric(
    position: &Position,
    place: &dyn Fn(Square) -> Square,
    side: fn(Player) -> Player,
) {
    let map = |position: &Position| {
        let mut setup = position.to_setup();
        let men = setup.pieces.into_iter();
        setup.pieces =
            men.map(|(at, piece)| (place(at), Piece::new(side(piece.owner), piece.role))).collect();
        setup.portals = setup.portals.into_iter().map(|(at, by)| (place(at), side(by))).collect();
        setup.castling = setup.castling.into_iter().map(|(by, wing)| (side(by), wing)).collect();
        setup.resting = setup.resting.into_iter().map(side).collect();
        setup.en_passant = setup.en_passant.map(place);
        setup.turn = side(setup.turn);
        Position::from_setup(&setup).expect("the image of a valid position is valid")
    };
    let map_move = |mv: Move| Move { from: place(mv.from), to: place(mv.to), ..mv };
    let (image, moves) = (map(position), position.legal_moves());
    let expected = sorted(moves.iter().map(|&mv| map_move(mv)));
    assert_eq!(sorted(image.legal_moves()), expected, "{} as {}", fen(position), fen(&image));
    for mv in moves {
        let moved_first = position.after(mv).map(|next| map(&next).hash());
        let mapped_first = image.after(map_move(mv)).map(|next| next.hash());
        assert_eq!(
            moved_first,
            mapped_first,
            "{} in {} as {}",
            long(mv),
            fen(position),
            fen(&image)
        );
    }
}
