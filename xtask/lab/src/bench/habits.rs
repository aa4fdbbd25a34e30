//! How the engine plays against itself: the figures behind docs/strategy.md.

use std::collections::BTreeMap;

use vorchess_core::{Game, Move, Player, Ply, Position, Reason, Role, Variant};

use super::Args;
use crate::selfplay::{in_parallel, play_to_the_end, progress_bar};

const GAMES: u64 = 200;
const NODES: u64 = 1_500;
/// The opening, in moves.
const EARLY: u32 = 15;

/// For each question, the sum of its answers and their number.
#[derive(Default)]
struct Means(BTreeMap<String, (f64, u32)>);

impl Means {
    fn add(&mut self, question: impl Into<String>, answer: f64) {
        let (sum, count) = self.0.entry(question.into()).or_default();
        (*sum, *count) = (*sum + answer, *count + 1);
    }

    fn share(&mut self, question: &str, holds: bool) {
        self.add(format!("{question}, %"), 100.0 * f64::from(holds));
    }
}

pub(super) fn survey(args: &Args) {
    println!("| variant | what | mean | cases |\n| --- | --- | --: | --: |");
    let (count, nodes) = (args.games(GAMES), args.nodes.unwrap_or(NODES));
    for variant in args.among(&[Variant::VorChess, Variant::VorChess3, Variant::Vortex]) {
        let (bar, mut means) = (progress_bar(variant.id(), count), Means::default());
        for game in
            in_parallel(&bar, count, |seed| play_to_the_end(variant.into(), nodes, seed, |_, _| {}))
        {
            note_game(&game, &mut means);
        }
        bar.finish_and_clear();
        for (question, (sum, cases)) in means.0 {
            println!("| `{variant}` | {question} | {:.1} | {cases} |", sum / f64::from(cases));
        }
    }
}

fn note_game(game: &Game, means: &mut Means) {
    let outcome = game.outcome().expect("the game was played out");
    means.share("games drawn", outcome.winner.is_none());
    for (position, ply) in game.positions().iter().zip(game.plies()) {
        let Ply::Move(mv) = *ply else { continue };
        match game.variant().is_round() {
            true => note_round_move(position, mv, outcome.winner, means),
            false => note_portal_use(position, mv, means),
        }
    }
    let (Some(winner), true) = (outcome.winner, game.variant().is_round()) else { return };
    means.share("wins by the Vortex", outcome.reason == Reason::Vortex);
    means.add("the loser's officers at the end", enemy_officers(game.position(), winner));
}

fn note_round_move(position: &Position, mv: Move, winner: Option<Player>, means: &mut Means) {
    let (mover, from_castle) = (position.turn(), mv.from.rank() == Some(0));
    let role = position.piece_at(mv.from).map(|piece| piece.role);
    let is_barring =
        |square| position.players().iter().any(|&it| position.barring(it).contains(&square));
    if role == Some(Role::King) && from_castle && mv.to.rank() != Some(0) && winner == Some(mover) {
        means.add("the move on which a winner's king comes out", position.move_number().into());
        means.add("the enemy officers left by then", enemy_officers(position, mover));
    }
    let own = || position.pieces().filter(|(_, piece)| piece.owner == mover);
    if position.move_number() == 2 * EARLY {
        means.share(
            "players who bar the Vortex at move 30",
            own().any(|(square, _)| is_barring(square)),
        );
        for (square, piece) in own() {
            means.share(
                &format!("at move 30, each {} in the Castle", piece.role),
                square.rank() == Some(0),
            );
            means.add(
                format!("at move 30, the ring of each {}", piece.role),
                square.rank().map_or(6.0, |it| f64::from(it + 1)),
            );
        }
    }
    if position.captured(mv).is_some() {
        means.share("captures along a ring", mv.from.rank() == mv.to.rank());
    }
}

fn note_portal_use(position: &Position, mv: Move, means: &mut Means) {
    let (mover, is_portal_move) = (position.turn(), position.portal_at(mv.from).is_some());
    let crosses = position.route(mv).is_ok_and(|route| route.transit.is_some());
    if !position.is_resting(mover) {
        let stage = if position.move_number() <= EARLY { "up to move 15" } else { "later" };
        means.share(&format!("turns on which a free portal moves, {stage}"), is_portal_move);
        if position.is_check() {
            means.share("checks that a free portal answers", is_portal_move);
        }
    }
    if position.captured(mv).is_some() {
        means.share("captures through the portals", crosses);
    }
    if crosses && position.captured(mv).is_some() {
        let is_resting =
            position.players().iter().any(|&it| it != mover && position.is_resting(it));
        means.share("such captures just after the victim's portal has moved", is_resting);
    }
    if mv.promotion.is_some() {
        means.share("promotions through the portals", crosses);
    }
    if position.after(mv).is_ok_and(|next| next.is_check()) {
        means.share("checks given by moving the portal", is_portal_move);
    }
}

fn enemy_officers(position: &Position, player: Player) -> f64 {
    let pieces = position.pieces().map(|(_, piece)| piece);
    let enemies = pieces.filter(|piece| piece.owner != player && position.is_in(piece.owner));
    enemies.filter(|piece| !matches!(piece.role, Role::King | Role::Pawn)).count() as f64
}
