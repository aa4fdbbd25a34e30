//! The real generator against the reference model.

use vorchess_core::board::{AnyBoard, Bits, Board, Round, Stage, for_each_move, is_quiet_move};
use vorchess_core::{
    Departure, Fault, Leaves, Move, Ply, Position, Role, Ruleset, Setup, Variant, perft,
};
use vorchess_core::{HouseRule, HouseRules, Reason};
use vorchess_tests::random;
use vorchess_tests::reference::Model;

use crate::support::{Census, describe, fen, long, sample_size, sorted};

for_each_ruleset!(random_setups);
for_each_ruleset!(random_games);
for_each_variant!(waiting_side_in_check);

fn random_setups(ruleset: Ruleset) {
    let variant = ruleset.variant();
    let mut census = Census::default();
    for setup in random::setups(ruleset, sample_size(ruleset, 1400)) {
        let position = Position::from_setup(&setup)
            .unwrap_or_else(|faults| panic!("{faults}: {}", describe(&setup)));
        let model = Model::new(&setup);
        assert_same(&position, &model, || format!("as read from {}", describe(&setup)));
        compare(&position, &model, &mut census);
    }
    println!("{census:#?}");
    if !ruleset.house_rules().is_empty() {
        return census.require(1, &["check", "pin", "house rules matter"]);
    }
    census.require(40, &["check", "double check", "pin", "promotion", "mating move"]);
    if variant.is_round() {
        census.require(20, &["king enters", "king barred"]);
    } else {
        census.require(20, &["castling", "en passant"]);
    }
    if variant == Variant::VorChess3 {
        census.require(20, &["player goes out", "dead piece captured", "waiting player in check"]);
    }
    if variant.has_portals() {
        census.require(20, &["leap through portals", "check through portals", "portal blocks"]);
    }
}

/// Here the position is never rebuilt, so whatever the core keeps up move by move is tested too.
fn random_games(ruleset: Ruleset) {
    let mut rng = random::rng();
    let starts =
        std::iter::repeat_n(Position::start(ruleset), random::scaled(sample_size(ruleset, 2)));
    for start in starts.chain(random::positions(ruleset, sample_size(ruleset, 7))) {
        for position in random::playout(start, &mut rng).take(60) {
            compare(&position, &Model::new(&position.to_setup()), &mut Census::default());
        }
    }
}

fn waiting_side_in_check(variant: Variant) {
    let mut rng = random::rng();
    for _ in 0..random::scaled(1000) {
        let setup = random::unchecked_setup(variant, &mut rng);
        let faults = Position::from_setup(&setup).err().map(|error| error.faults().to_vec());
        let waiting = setup.order.iter().find(|&&player| player != setup.turn);
        let expected = waiting
            .filter(|_| random::waiting_side_is_in_check(&setup))
            .map(|&player| vec![Fault::WaitingInCheck(player)]);
        assert_eq!(faults, expected, "{}", describe(&setup));
    }
}

fn compare(position: &Position, model: &Model, census: &mut Census) {
    let moves = model.legal_moves();
    compare_moves(position, &moves);
    match position.board() {
        AnyBoard::VorChess(board) => compare_stages(board, position, model, &moves),
        AnyBoard::VorChess3(board) => compare_stages(board, position, model, &moves),
        AnyBoard::Vortex(board) => compare_stages(board, position, model, &moves),
        AnyBoard::Chess(board) => compare_stages(board, position, model, &moves),
    }
    match position.board() {
        AnyBoard::VorChess(board) => compare_barring_moves(board, position, model),
        AnyBoard::VorChess3(board) => compare_barring_moves(board, position, model),
        AnyBoard::Vortex(_) | AnyBoard::Chess(_) => {}
    }
    compare_status(position, model);
    take_census(position, model, &moves, census);

    let mut replies = 0;
    for &mv in &moves {
        let context = || format!("after {} in {}", long(mv), fen(position));
        let next = position.after(mv).unwrap_or_else(|why| panic!("{why}, {}", context()));
        let setup = assert_same(&next, &model.after(mv), context);
        // A position reached by a move must be as good as one built afresh.
        let rebuilt = Position::from_setup(&setup).expect("a reached position is valid");
        let listed = sorted(next.legal_moves());
        assert_eq!(listed, sorted(rebuilt.legal_moves()), "moves {}", context());
        assert_eq!(next.hash(), rebuilt.hash(), "hash {}", context());
        assert_eq!(next.is_check(), rebuilt.is_check(), "check {}", context());
        assert_eq!(perft(&next, 1, Leaves::Counted), listed.len() as u64, "count {}", context());
        replies += listed.len() as u64;
        census.note("player goes out", next.players().len() < position.players().len());
        census.note("two players go out", next.players().len() + 2 == position.players().len());
        census.note("mating move", listed.is_empty() && !mv.to.is_vortex());
    }
    for leaves in [Leaves::Counted, Leaves::Played] {
        let counts = [1, 2].map(|depth| perft(position, depth, leaves));
        assert_eq!(counts, [moves.len() as u64, replies], "perft {leaves:?} of {}", fen(position));
    }

    if position.players().len() == 3 && !moves.is_empty() {
        let left = position.after_ply(Ply::Leave(position.turn(), Departure::Resignation));
        let context = || format!("after the mover leaves {}", fen(position));
        assert_same(&left.expect("T6"), &model.after_leaving(), context);
    }
}

fn assert_same(position: &Position, model: &Model, context: impl Fn() -> String) -> Setup {
    let (real, reference) = (position.to_setup(), model.to_setup());
    assert!(
        real == reference,
        "{}\n     core: {}\nreference: {}",
        context(),
        describe(&real),
        describe(&reference)
    );
    real
}

fn compare_moves(position: &Position, expected: &[Move]) {
    let listed = sorted(position.legal_moves());
    let lacking = |these: &[Move], those: &[Move]| -> Vec<String> {
        these.iter().filter(|mv| !those.contains(mv)).map(|&mv| long(mv)).collect()
    };
    assert!(
        listed == expected,
        "{}\nmissing {:?}, illegal {:?}; {} listed, {} expected",
        fen(position),
        lacking(expected, &listed),
        lacking(&listed, expected),
        listed.len(),
        expected.len()
    );
    let by_target = position.variant().squares().flat_map(|to| position.moves_to(to));
    assert_eq!(sorted(by_target), expected, "moves_to in {}", fen(position));
}

/// The search asks for the moves a stage at a time, and must get each one once.
fn compare_stages<B: Board>(board: &B, position: &Position, model: &Model, expected: &[Move]) {
    let mut all = Vec::new();
    for stage in [Stage::Noisy, Stage::Quiet, Stage::Portal] {
        for_each_move(board, stage, |raw| {
            let mv = board.to_move(raw);
            let belongs = match stage {
                Stage::Portal => model.at(mv.from).is_none(),
                Stage::Quiet => model.at(mv.from).is_some() && model.at(mv.to).is_none(),
                _ => model.at(mv.from).is_some(),
            };
            assert!(belongs, "{} is not {stage:?} in {}", long(mv), fen(position));
            all.push(mv);
        });
    }
    assert_eq!(sorted(all), expected, "the stages of {}", fen(position));
    compare_borrowed_moves(board, position);
}

/// The search also tries quiet moves from other positions, here those after a move and passes.
fn compare_borrowed_moves<B: Board>(board: &B, position: &Position) {
    let (mut own, mut other) = (Vec::new(), *board);
    for_each_move(board, Stage::Quiet, |raw| own.push(raw));
    let Some(&last) = own.last() else { return };
    other.play(last);
    for _ in other.players().to_vec() {
        for_each_move(&other, Stage::Quiet, |raw| {
            assert_eq!(is_quiet_move(board, raw), own.contains(&raw), "in {}", fen(position));
        });
        // Only a king that is safe may be left where it is.
        if other.in_check() {
            return;
        }
        other.pass();
    }
}

/// The search answers a threat to enter the Vortex only with the moves that the board says bar it.
fn compare_barring_moves<const FILES: u8>(
    board: &Round<FILES>,
    position: &Position,
    model: &Model,
) {
    let bars = |model: &Model| {
        let is_movers = |at| model.at(at).is_some_and(|piece| piece.owner == position.turn());
        let mut others = position.players().iter().filter(|&&other| other != position.turn());
        others.any(|&other| model.barring(other).into_iter().any(is_movers))
    };
    if position.outcome().is_some() {
        return;
    }
    assert_eq!(board.barring_men(position.turn()).any(), bars(model), "{}", fen(position));
    if bars(model) {
        return;
    }
    for_each_move(board, Stage::All, |raw| {
        let mv = board.to_move(raw);
        let said = board.barring_targets().has(raw.to()) && board.bars(raw);
        assert_eq!(said, bars(&model.rearranged(mv)), "{} in {}", long(mv), fen(position));
    });
}

#[test]
fn moves_are_taken_back_exactly_as_they_are_made() {
    for ruleset in Ruleset::combinations(Variant::VorChess) {
        for position in random::positions(ruleset, sample_size(ruleset, 70)) {
            let AnyBoard::VorChess(board) = position.board() else { unreachable!() };
            compare_origins(board, &position);
        }
    }
}

fn compare_origins(board: &Round<16>, position: &Position) {
    let (waiting, rules) = (position.turn().opponent(), position.house_rules());
    if position.outcome().is_some_and(|outcome| outcome.reason == Reason::Vortex) {
        return;
    }
    for to in board.army(waiting).ones() {
        let (square, role) = (board.square_of(to), board.role_at(to).expect("a man of the army"));
        let origins = Round::<16>::origins(role, to, board.occupied(), rules);
        for from in (!board.occupied() & ((1 << Round::<16>::VORTEX) - 1)).ones() {
            let mut earlier = position.to_setup();
            earlier.turn = waiting;
            let piece = earlier.pieces.remove(&square).expect("a man of the army");
            earlier.pieces.insert(board.square_of(from), piece);
            let mv = Move::new(board.square_of(from), square);
            if let Ok(earlier) = Position::from_setup(&earlier) {
                assert_eq!(
                    origins.has(from),
                    earlier.is_legal(mv),
                    "{} to {}",
                    long(mv),
                    fen(position)
                );
            }
        }
    }
}

fn compare_status(position: &Position, model: &Model) {
    assert_eq!(position.outcome(), model.outcome(), "{}", fen(position));
    let in_check = !model.checkers(position.turn()).is_empty();
    assert_eq!(position.is_check(), in_check, "check in {}", fen(position));
    for &player in position.players() {
        let real = [position.checkers(player), position.barring(player)].map(sorted);
        let expected = [model.checkers(player), model.barring(player)];
        assert_eq!(real, expected, "checking and barring {player} in {}", fen(position));
    }
}

fn take_census(position: &Position, model: &Model, moves: &[Move], census: &mut Census) {
    let turn = position.turn();
    let (checkers, king) = (model.checkers(turn), position.king(turn));
    let any = |test: &dyn Fn(Move) -> bool| moves.iter().any(|&mv| test(mv));
    let is_pinned = |mv: &Move| Some(mv.from) != king && !moves.contains(mv);
    census.note("check", !checkers.is_empty());
    census.note("double check", checkers.len() > 1);
    let usual = position.with_house_rules(HouseRules::NONE).expect("a valid position");
    let bars_differ = usual.barring(turn) != position.barring(turn);
    let rests_differ =
        position.house_rules().contains(HouseRule::ScheduledPortals) && position.is_resting(turn);
    census.note(
        "house rules matter",
        bars_differ || rests_differ || sorted(usual.legal_moves()) != moves,
    );
    census.note("pin", checkers.is_empty() && model.candidates().iter().any(is_pinned));
    census.note("promotion", any(&|mv| mv.promotion.is_some()));
    census.note("castling", any(&|mv| position.castling_wing(mv).is_some()));
    census.note("en passant", position.en_passant().is_some());

    let on_brink = king.is_some_and(|king| king.rank() == Some(4));
    census.note("king enters", any(&|mv| Some(mv.from) == king && mv.to.is_vortex()));
    census.note("king barred", on_brink && !model.barring(turn).is_empty());
    let is_dead = |mv: Move| model.at(mv.to).is_some_and(|piece| !position.is_in(piece.owner));
    census.note("dead piece captured", any(&is_dead));
    let mut waiting = position.players().iter().filter(|&&player| player != turn);
    census.note("waiting player in check", waiting.any(|&other| !model.checkers(other).is_empty()));

    if position.variant().has_portals() {
        let plain = model.without_portals();
        let (direct, direct_checkers) = (plain.candidates(), plain.checkers(turn));
        let is_leap = |mv: Move| model.at(mv.from).is_some_and(|piece| piece.role == Role::Knight);
        census.note("leap through portals", any(&|mv| is_leap(mv) && !direct.contains(&mv)));
        census.note("check through portals", checkers.iter().any(|c| !direct_checkers.contains(c)));
        census
            .note("portal blocks", !checkers.is_empty() && any(&|mv| model.at(mv.from).is_none()));
    }
}
