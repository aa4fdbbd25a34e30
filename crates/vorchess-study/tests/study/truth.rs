//! Every reason is true of its line. The checks here replay it with the core alone.

use std::collections::BTreeMap;

use fastrand::Rng;
use vorchess_core::{Game, Move, Player, Ply, Position, Reason, Role, Ruleset, Square, Variant};
use vorchess_engine::{Engine, Limits, Line, Score, Untimed};
use vorchess_notation::{fen, san};
use vorchess_study::{Aim, Fact, Finish, Fork, Man, Threat, Trade, Way, fault, merit};

const POSITIONS_OF_EACH_VARIANT: usize = 600;

fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 0][role.index()]
}

fn stands(position: &Position, man: Man) -> bool {
    position.piece_at(man.square) == Some(man.piece)
}

fn ring(position: &Position, player: Player) -> u8 {
    position.king(player).unwrap().rank().unwrap() + 1
}

fn goes(position: &Position, mv: Move, way: Way) -> bool {
    let route = position.route(mv).unwrap();
    match way {
        Way::ThroughPortals => route.transit.is_some(),
        Way::RoundTheRing => {
            route.squares.len() > 3 && route.squares.iter().all(|it| it.rank() == mv.to.rank())
        }
        Way::Direct => route.transit.is_none(),
    }
}

/// Whether `winner` wins within so many moves, by trying everything.
fn is_forced(position: &Position, winner: Player, moves: u32) -> bool {
    let mut next = position.legal_moves().into_iter().map(|mv| position.after(mv).unwrap());
    match position.outcome() {
        Some(outcome) => outcome.winner == Some(winner),
        None if moves == 0 => false,
        None if position.turn() == winner => next.any(|it| is_forced(&it, winner, moves - 1)),
        None => next.all(|it| is_forced(&it, winner, moves)),
    }
}

fn can_be_made(position: &Position, threat: &Threat) -> bool {
    let theirs = position.with_turn_of(threat.player).unwrap();
    let Ok(next) = theirs.after(threat.mv) else { return false };
    goes(&theirs, threat.mv, threat.way)
        && threat.man.is_none_or(|man| stands(position, man) && man.square == threat.mv.from)
        && match threat.aim {
            Aim::Vortex => next.outcome().is_some_and(|it| it.reason == Reason::Vortex),
            Aim::Mate(victim) => !next.is_in(victim) || is_forced(&next, threat.player, 0),
            Aim::WinInTwo => is_forced(&next, threat.player, 1),
            Aim::Capture(man, _) => theirs.captured(threat.mv) == Some((man.square, man.piece)),
            Aim::Promotion => threat.mv.promotion.is_some(),
        }
}

struct Replay<'a> {
    game: &'a Game,
    line: &'a Line,
    positions: Vec<Position>,
    mover: Player,
}

impl<'a> Replay<'a> {
    fn new(game: &'a Game, line: &'a Line) -> Replay<'a> {
        let mut positions = vec![game.position().clone()];
        for (ply, &mv) in line.moves.iter().enumerate() {
            positions.push(positions[ply].after(mv).unwrap());
        }
        Replay { game, line, positions, mover: game.position().turn() }
    }

    fn ends_in(&self, finish: Finish) -> bool {
        let (end, earlier) = self.positions.split_last().unwrap();
        let outcome = end.outcome().unwrap();
        let moves = earlier.iter().filter(|it| it.turn() == finish.winner).count() as u32;
        let left = moves - u32::from(finish.winner == self.mover);
        (outcome.winner, outcome.reason == Reason::Vortex, moves)
            == (Some(finish.winner), finish.by_vortex, finish.moves)
            && (left > 1 || is_forced(&self.positions[1], finish.winner, left))
    }

    /// The roles that the mover takes, and loses, within so many plies.
    fn captures(&self, plies: usize) -> [Vec<Role>; 2] {
        let mut lists = [Vec::new(), Vec::new()];
        for (position, &mv) in self.positions.iter().zip(&self.line.moves[..plies]) {
            match position.captured(mv).map(|it| it.1).filter(|it| position.is_in(it.owner)) {
                Some(piece) if position.turn() == self.mover => lists[0].push(piece.role),
                Some(piece) if piece.owner == self.mover => lists[1].push(piece.role),
                _ => {}
            }
        }
        lists
    }

    fn has_trade(&self, trade: &Trade, is_won: bool) -> bool {
        let sum = |roles: &[Role]| roles.iter().map(|&it| worth(it)).sum::<i32>();
        let [taken, lost] = self.captures(trade.plies);
        let (gained, given) = if is_won { (taken, lost) } else { (lost, taken) };
        let stated = worth(trade.main.victim.piece.role) + sum(&trade.also) - sum(&trade.price);
        let (at, mv) = (&self.positions[trade.main.ply], self.line.moves[trade.main.ply]);
        let winner_moves = self.positions[..trade.plies].iter().filter(|it| it.turn() == at.turn());
        stated > 0
            && stated == sum(&gained) - sum(&given)
            && trade.also.iter().all(|it| gained.contains(it))
            && trade.price.iter().all(|it| given.contains(it))
            && winner_moves.count() as u32 == trade.moves
            && (at.turn() == self.mover) == is_won
            && at.captured(mv) == Some((trade.main.victim.square, trade.main.victim.piece))
            && stands(at, trade.main.by)
            && goes(at, mv, trade.main.way)
    }

    /// Whether the fork stands on the board before its capture.
    fn has_fork(&self, fork: &Fork, trade: &Trade) -> bool {
        let attacks = |position: &Position, man: Man| {
            let takes = position.reach(fork.by.square).iter().any(|mv| mv.to == man.square);
            let checks = man.piece.role == Role::King
                && position.checkers(man.piece.owner).contains(&fork.by.square);
            stands(position, man) && (takes || checks)
        };
        let mut earlier = self.positions[1..=trade.main.ply].iter();
        trade.main.victim == fork.victim
            && fork.other != fork.victim
            && earlier.any(|it| {
                stands(it, fork.by) && attacks(it, fork.victim) && attacks(it, fork.other)
            })
    }

    fn bears_out(&self, fact: &Fact, best: &Line) -> bool {
        let (before, after, mv) = (&self.positions[0], &self.positions[1], self.line.moves[0]);
        let (mover, moved) = (self.mover, before.piece_at(mv.from).map(|it| it.role));
        let variant = before.variant();
        let can_enter = |position: &Position, rival| {
            position.reach(position.king(rival).unwrap()).iter().any(|it| it.to == Square::VORTEX)
        };
        match fact {
            Fact::Wins(finish) => finish.winner == mover && self.ends_in(*finish),
            Fact::Lures(guard, finish) => {
                after.barring(mover) == [guard.square]
                    && self.line.moves[1].from == guard.square
                    && finish.by_vortex
                    && self.ends_in(*finish)
            }
            Fact::PutsOut(rival) => before.is_in(*rival) && !after.is_in(*rival),
            Fact::Bars(rival) => can_enter(before, *rival) && !can_enter(after, *rival),
            Fact::Parries(threat) => can_be_made(before, threat) && !can_be_made(after, threat),
            Fact::Forks(fork, trade) => {
                fork.by.square == mv.to && self.has_fork(fork, trade) && self.has_trade(trade, true)
            }
            Fact::Retakes(man) => {
                let Some(&Ply::Move(last)) = self.game.plies().last() else { return false };
                let earlier = &self.game.positions()[self.game.plies().len() - 1];
                (mv.to, last.to) == (man.square, man.square) && earlier.captured(last).is_some()
            }
            Fact::Gains(trade) => self.has_trade(trade, true),
            Fact::Promotes(role) => mv.promotion == Some(*role),
            Fact::LeavesCheck => before.is_check(),
            Fact::Saves(threat) => {
                let Aim::Capture(man, _) = threat.aim else { return false };
                let rook = before.effects(mv).unwrap().castling.map(|(_, it)| (it.from, it.to));
                let mut shifts = rook.into_iter().chain([(mv.from, mv.to)]);
                let square = shifts.find(|it| it.0 == man.square).map_or(man.square, |it| it.1);
                let later = self.positions.get(2).unwrap_or(after);
                can_be_made(before, threat) && later.piece_at(square) == Some(man.piece)
            }
            Fact::Threatens(threat) => threat.player == mover && can_be_made(after, threat),
            Fact::Checks(_) => after.players().iter().any(|&it| {
                after.checkers(it).iter().any(|&from| after.piece_at(from).unwrap().owner == mover)
            }),
            Fact::Takes(man) => before.captured(mv) == Some((man.square, man.piece)),
            Fact::Guards(man, rival) => {
                stands(after, *man) && after.barring(*rival).contains(&man.square)
            }
            Fact::Advances(to) => (ring(before, mover) + 1, ring(after, mover)) == (*to, *to),
            Fact::Castles => before.castling_wing(mv).is_some(),
            Fact::LeavesCastle(role) => {
                moved == Some(*role) && variant.is_castle(mv.from) && !variant.is_castle(mv.to)
            }
            Fact::Develops(role) => {
                moved == Some(*role)
                    && matches!(mv.from.rank(), Some(0 | 7))
                    && mv.to.rank() != mv.from.rank()
            }
            Fact::Frees(man) => {
                stands(before, *man)
                    && after.reach(man.square).len() > before.reach(man.square).len()
            }
            Fact::Loses(finish) => finish.winner != mover && self.ends_in(*finish),
            Fact::Unbars(guard, finish) => {
                before.barring(finish.winner) == [guard.square]
                    && mv.from == guard.square
                    && finish.by_vortex
                    && self.ends_in(*finish)
            }
            Fact::GoesOut => !self.positions.last().unwrap().is_in(mover),
            Fact::Draws(reason) => {
                let mut game = self.game.clone();
                game.play(mv).is_ok()
                    && game.outcome().is_some_and(|it| (it.winner, it.reason) == (None, *reason))
            }
            Fact::Vanishes(role) => {
                moved == Some(*role) && before.effects(mv).unwrap().lost_in_vortex
            }
            Fact::AllowsFork(fork, trade) => {
                self.has_fork(fork, trade) && self.has_trade(trade, false)
            }
            Fact::Drops(trade, reply) => {
                let first = self
                    .positions
                    .iter()
                    .position(|it| it.turn() == trade.main.by.piece.owner)
                    .unwrap();
                self.has_trade(trade, false)
                    && *reply == san::write(&self.positions[first], self.line.moves[first])
            }
            Fact::Misses(merit) => {
                best.moves[0] != mv && Replay::new(self.game, best).bears_out(merit, best)
            }
            Fact::FallsBehind(rival, to) => {
                let is_ahead = |it: &Position| {
                    it.king(*rival).and_then(Square::rank) == Some(to - 1) && ring(it, mover) < *to
                };
                ring(before, *rival) < *to && self.positions.iter().any(is_ahead)
            }
            Fact::ExposesKing(_) => {
                before.effects(mv).unwrap().king_leaves_castle
                    && !self.positions[2].checkers(mover).is_empty()
            }
            _ => false,
        }
    }
}

/// Checks the reasons of careless games, and counts them by kind.
fn check_games(variant: Variant, kinds: &mut BTreeMap<String, usize>) {
    let (mut random, mut engine) = (Rng::with_seed(1), Engine::new());
    engine.set_hash_megabytes(1).unwrap();
    let rulesets = Ruleset::combinations(variant);
    let mut game = Game::new(variant);
    for _ in 0..POSITIONS_OF_EACH_VARIANT {
        if game.outcome().is_some() || game.plies().len() > 150 {
            game = Game::from_position(Position::start(rulesets[random.usize(..rulesets.len())]));
        }
        let (limits, mut legal) = (Limits::default().nodes(600), game.position().legal_moves());
        legal.sort();
        let other = legal[random.usize(..legal.len())];
        let mut search =
            |limits: &Limits| engine.search(&game, limits, &mut Untimed).unwrap().lines.remove(0);
        let (best, played) = (search(&limits), search(&limits.root_moves(vec![other])));
        let against = (other != best.moves[0]).then(|| fault(&game, &played, &best)).flatten();
        for (fact, line) in [(merit(&game, &best.moves, best.score), &best), (against, &played)] {
            let Some(fact) = fact else { continue };
            let position = fen::write(game.position());
            assert!(
                Replay::new(&game, line).bears_out(&fact, &best),
                "{fact} {fact:?}\n{position}\n{line:?}"
            );
            let (text, debug) = (fact.to_string(), format!("{fact:?}"));
            assert!(
                text.starts_with(char::is_uppercase)
                    && text.ends_with('.')
                    && !text.contains(" 1 moves"),
                "{text}"
            );
            *kinds.entry(debug.split('(').next().unwrap().to_owned()).or_default() += 1;
        }
        // Whoever is ahead throws it away, so that games stay close and reach their endings.
        let is_ahead = matches!(best.score, Score::Centipawns(200..));
        game.play(if random.u8(..10) < 1 + 5 * u8::from(is_ahead) { other } else { best.moves[0] })
            .unwrap();
    }
}

#[test]
fn every_reason_is_true_of_its_line() {
    let mut kinds = BTreeMap::new();
    Variant::ALL.into_iter().for_each(|variant| check_games(variant, &mut kinds));
    assert!(kinds.values().sum::<usize>() > 3000, "{kinds:?}");
    for kind in ["Wins", "Forks", "Gains", "Saves", "Threatens", "Loses", "Drops", "Misses"] {
        assert!(kinds.contains_key(kind), "no reason was of the kind {kind}: {kinds:?}");
    }
}
