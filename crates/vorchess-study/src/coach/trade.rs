//! The material that changes hands in a line.

use vorchess_core::{Move, Player, Position, Role};

use super::tactics::{Man, Way, best_exchange, swing, worth};
use super::walk::Walk;

/// A trade that takes more rounds of moves than this is too far off to be a reason.
const MOST_ROUNDS: usize = 4;

/// One capture of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    /// Its place in the line, from 0.
    pub ply: usize,
    /// The man that takes, where it stood.
    pub by: Man,
    /// The man taken.
    pub victim: Man,
    /// How it gets there.
    pub way: Way,
}

/// Captures that leave one side ahead, and that the rest of the line does not undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trade {
    /// The greatest man that the loser loses, like for like aside.
    pub main: Capture,
    /// The others.
    pub also: Vec<Role>,
    /// What the loser gets for them.
    pub price: Vec<Role>,
    /// How many plies it takes.
    pub plies: usize,
    /// How many of those are the winner's.
    pub moves: u32,
}

impl Trade {
    /// What the first mover wins.
    pub(super) fn won(walk: &Walk) -> Option<Trade> {
        Trade::find(walk, 1)
    }

    /// What the first mover loses.
    pub(super) fn lost(walk: &Walk) -> Option<Trade> {
        Trade::find(walk, -1)
    }

    /// In pawns.
    pub(super) fn net(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().map(|&role| worth(role)).sum::<i32>();
        self.main.victim.worth() + sum(&self.also) - sum(&self.price)
    }

    fn find(walk: &Walk, sign: i32) -> Option<Trade> {
        let leads = quiet_leads(walk, sign);
        let horizon = MOST_ROUNDS * walk.positions[0].players().len();
        let lasts = |&place: &usize| {
            let (plies, lead) = leads[place];
            plies <= horizon && leads[place..].iter().all(|it| it.1 >= (lead - 1).max(1))
        };
        // The greatest that lasts, and of those the soonest.
        let (plies, lead) =
            (0..leads.len()).filter(lasts).map(|it| leads[it]).min_by_key(|it| -it.1)?;
        Trade::within(walk, plies, sign).filter(|trade| trade.net() == lead)
    }

    fn within(walk: &Walk, plies: usize, sign: i32) -> Option<Trade> {
        let (mut won, mut given) = (Vec::new(), Vec::new());
        for capture in (0..plies).filter_map(|ply| capture(walk, ply)) {
            match sign * side(walk, capture.ply) {
                1 => won.push(capture),
                -1 => given.push(capture.victim.piece.role),
                _ => {}
            }
        }
        given.retain(|&role| {
            let like = won.iter().position(|it| it.victim.worth() == worth(role));
            like.map(|place| won.remove(place)).is_none()
        });
        won.sort_by_key(|it| -it.victim.worth());
        let (&main, others) = won.split_first()?;
        let also = others.iter().map(|it| it.victim.piece.role).collect();
        let moves = walk.plies_of(main.by.piece.owner).filter(|&ply| ply < plies).count() as u32;
        Some(Trade { main, also, price: given, plies, moves })
    }
}

fn capture(walk: &Walk, ply: usize) -> Option<Capture> {
    let (position, mv) = (&walk.positions[ply], walk.moves[ply]);
    let victim = Man::taken_by(position, mv)?;
    Some(Capture { ply, by: walk.man(ply)?, victim, way: Way::of(position, mv) })
}

/// 1 if the first mover makes the move at `ply`, 0 if it is one rival's capture from the other, or -1.
fn side(walk: &Walk, ply: usize) -> i32 {
    let is_mover = |player: Player| player == walk.mover();
    match Man::taken_by(&walk.positions[ply], walk.moves[ply]) {
        _ if is_mover(walk.positions[ply].turn()) => 1,
        Some(victim) if !is_mover(victim.piece.owner) => 0,
        _ => -1,
    }
}

/// The first mover's gain times `sign`, after each number of plies at which no capture is pending.
fn quiet_leads(walk: &Walk, sign: i32) -> Vec<(usize, i32)> {
    let swings: Vec<i32> = (0..walk.moves.len())
        .map(|ply| sign * side(walk, ply) * swing(&walk.positions[ply], walk.moves[ply]))
        .collect();
    let rivals = walk.positions[0].players().len() - 1;
    let mut leads = Vec::new();
    for plies in 1..=swings.len() {
        let lead = swings[..plies].iter().sum::<i32>();
        match swings.get(plies..plies + rivals) {
            Some(next) if next.iter().any(|&it| it != 0) || walk.positions[plies].is_check() => {}
            Some(_) => leads.push((plies, lead)),
            None if plies == swings.len() => leads.push((plies, lead - pending(walk, sign))),
            None => {}
        }
    }
    leads
}

/// What the side that is behind could take back where the line stops.
fn pending(walk: &Walk, sign: i32) -> i32 {
    let end = walk.end();
    let turns = end.players().iter().cycle().skip_while(|&&player| player != end.turn());
    let behind =
        turns.take(end.players().len()).take_while(|&&it| (it == walk.mover()) == (sign < 0));
    behind.filter_map(|&it| end.with_turn_of(it)).map(|it| best_exchange(&it)).fold(0, i32::max)
}

/// The pawns that the player to move has won by the end of `line`, less what can be taken back.
pub fn material_won(position: &Position, line: &[Move]) -> i32 {
    Walk::new(position, line).and_then(|walk| quiet_leads(&walk, 1).pop()).map_or(0, |it| it.1)
}
