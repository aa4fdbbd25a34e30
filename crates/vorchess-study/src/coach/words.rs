//! Facts and threats as sentences.

use std::fmt;

use vorchess_core::{Reason, Role};

use super::{Aim, Fact, Finish, Fork, Man, Threat, Trade, Way};

/// `rook on c3`
impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.piece.role, self.square)
    }
}

/// What ends a sentence about a move that goes this way.
impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["", ", round the ring", ", through the portals"][*self as usize])
    }
}

impl fmt::Display for Threat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Threat { player, san, way, .. } = self;
        f.write_str(&match (self.aim, self.man) {
            (Aim::Vortex, _) => format!("{player}'s king threatens to enter the Vortex."),
            (Aim::Mate(victim), _) => {
                format!("{player} threatens to finish {victim} with {san}{way}.")
            }
            (Aim::WinInTwo, _) => format!("{player} threatens {san}, and a win on the move after."),
            (Aim::Capture(victim, _), Some(man)) => {
                format!("{player}'s {man} threatens to take the {victim}{way}.")
            }
            _ => format!("{player} threatens to promote with {san}{way}."),
        })
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Fact::Wins(finish) => win(*finish),
            Fact::Lures(guard, Finish { moves, .. }) => {
                format!("Lures away the guard, the {guard}: the king enters the Vortex in {moves} moves.")
            }
            Fact::PutsOut(rival) => format!("Puts {rival} out of the game."),
            Fact::Bars(rival) => format!("Bars the Vortex: {rival}'s king would enter next move."),
            Fact::Parries(Threat { player, san, .. }) => format!("Stops {player}'s threat of {san}."),
            Fact::Forks(Fork { other, victim, way, .. }, trade) => {
                format!("Forks the {other} and the {victim}{way}, and wins the {}.", spoils(trade))
            }
            Fact::Retakes(man) => format!("Takes back the {man}."),
            Fact::Gains(trade) if trade.main.ply == 0 => {
                format!("Wins the {}{}{}.", trade.main.victim, balance(trade), trade.main.way)
            }
            Fact::Gains(trade) => format!("Wins a {} within {} moves.", spoils(trade), trade.moves),
            Fact::Promotes(role) => format!("Promotes the pawn to a {role}."),
            Fact::LeavesCheck => "Gets the king out of check.".to_owned(),
            Fact::Saves(threat) => match (threat.victim(), threat.man) {
                (Some(victim), Some(man)) => {
                    format!("Saves the {victim}, which the {man} attacks{}.", threat.way)
                }
                _ => format!("Stops {}'s threat of {}.", threat.player, threat.san),
            },
            Fact::Threatens(Threat { aim, san, way, .. }) => match aim {
                Aim::Vortex => "Threatens to enter the Vortex.".to_owned(),
                Aim::Capture(victim, _) => format!("Threatens to take the {victim}{way}."),
                _ => format!("Threatens {san}{way}."),
            },
            Fact::Checks(way) => format!("Gives check{way}."),
            Fact::Takes(man) => format!("Takes the {man}."),
            Fact::Guards(man, rival) => {
                format!("Posts a guard: the {man} bars the Vortex to {rival}'s king.")
            }
            Fact::Advances(ring) => format!("Brings the king to ring {ring}, nearer the Vortex."),
            Fact::Castles => "Castles, which moves the king aside and brings in the rook.".to_owned(),
            Fact::LeavesCastle(role) => {
                format!("Brings the {role} out of the Castle, where it could not capture.")
            }
            Fact::Develops(role) => format!("Brings the {role} off the back rank and into play."),
            Fact::Frees(man) => format!("Opens a way for the {man}."),

            Fact::Loses(finish) => loss(*finish),
            Fact::Unbars(guard, Finish { winner, moves: 1, .. }) => {
                format!("The {guard} was the last guard: now {winner}'s king enters the Vortex.")
            }
            Fact::Unbars(guard, Finish { winner, moves, .. }) => format!(
                "The {guard} was the last guard: now {winner}'s king enters the Vortex in {moves} moves."
            ),
            Fact::GoesOut => "Lets the others put this king out of the game.".to_owned(),
            Fact::Draws(Reason::Stalemate) => "Gives stalemate, which is a draw.".to_owned(),
            Fact::Draws(Reason::Repetition) => "Repeats the position into a draw.".to_owned(),
            Fact::Draws(_) => "Ends the game in a draw.".to_owned(),
            Fact::Vanishes(role) => format!("Loses the {role} in the Vortex."),
            Fact::AllowsFork(Fork { by, other, victim, way }, trade) => format!(
                "Allows a {by} to fork the {other} and the {victim}{way}, which loses the {}.",
                spoils(trade)
            ),
            Fact::Drops(trade, _) if trade.moves == 1 => {
                format!("Loses the {} to the {}{}.", spoils(trade), trade.main.by, trade.main.way)
            }
            Fact::Drops(trade, reply) => {
                format!("Loses a {} within {} moves, starting with {reply}.", spoils(trade), trade.moves)
            }
            Fact::Misses(merit) => miss(merit),
            Fact::FallsBehind(rival, ring) => {
                format!("Falls behind in the race: {rival}'s king gets to ring {ring}.")
            }
            Fact::ExposesKing(reply) => {
                format!("Takes the king out of the Castle for good, and {reply} checks it at once.")
            }
        })
    }
}

fn win(Finish { by_vortex, moves, .. }: Finish) -> String {
    match (by_vortex, moves) {
        (true, 1) => "Enters the Vortex and wins.".to_owned(),
        (false, 1) => "Wins by checkmate.".to_owned(),
        (true, _) => format!("Wins by force: the king enters the Vortex in {moves} moves."),
        (false, _) => format!("Wins by force: checkmate comes in {moves} moves."),
    }
}

fn loss(Finish { winner, by_vortex, moves }: Finish) -> String {
    match (by_vortex, moves) {
        (true, 1) => format!("Lets {winner}'s king enter the Vortex."),
        (false, 1) => format!("Lets {winner} checkmate at once."),
        (true, _) => {
            format!("Lets {winner}'s king force its way into the Vortex in {moves} moves.")
        }
        (false, _) => format!("Lets {winner} force checkmate in {moves} moves."),
    }
}

fn miss(merit: &Fact) -> String {
    match merit {
        Fact::Wins(Finish { moves: 1, .. }) => "Misses a win in one move.".to_owned(),
        Fact::Wins(Finish { moves, .. }) | Fact::Lures(_, Finish { moves, .. }) => {
            format!("Misses a forced win in {moves} moves.")
        }
        Fact::PutsOut(rival) => format!("Misses the chance to put {rival} out."),
        Fact::Retakes(man) => format!("Does not take back the {man}."),
        Fact::Forks(_, trade) => format!("Misses a fork that wins a {}.", spoils(trade)),
        Fact::Gains(trade) => format!("Misses the chance to win a {}.", spoils(trade)),
        _ => "Misses a better move.".to_owned(),
    }
}

/// `rook and a pawn for a knight`
fn spoils(trade: &Trade) -> String {
    format!("{}{}", trade.main.victim.piece.role, balance(trade))
}

fn balance(trade: &Trade) -> String {
    let list = |first: &str, roles: &[Role], named: Option<Role>| -> String {
        let kinds = Role::ALL.into_iter().rev().filter_map(|role| {
            match roles.iter().filter(|&&it| it == role).count() {
                0 => None,
                1 if named == Some(role) => Some(format!("another {role}")),
                1 => Some(format!("a {role}")),
                count if named == Some(role) => Some(format!("{count} more {role}s")),
                count => Some(format!("{count} {role}s")),
            }
        });
        let links = std::iter::once(first).chain(std::iter::repeat("and"));
        links.zip(kinds).map(|(link, kind)| format!(" {link} {kind}")).collect()
    };
    list("and", &trade.also, Some(trade.main.victim.piece.role)) + &list("for", &trade.price, None)
}

impl Fact {
    /// What to look for, without naming the piece or the move.
    pub(super) fn idea(&self) -> String {
        match self {
            Fact::Wins(Finish { moves: 1, .. }) => "You can win with this very move.",
            Fact::Wins(Finish { by_vortex: true, .. }) => {
                "Your king can force its way into the Vortex."
            }
            Fact::Wins(_) => "You can force checkmate.",
            Fact::Lures(..) => "One guard keeps your king out of the Vortex. Lure it away.",
            Fact::PutsOut(rival) => return format!("You can put {rival} out of the game."),
            Fact::Bars(rival) => {
                return format!("{rival}'s king is about to enter the Vortex. Stop it.");
            }
            Fact::Parries(threat) => {
                return format!("{} threatens your king. Defend it.", threat.player);
            }
            Fact::Forks(..) => "Attack two men at once.",
            Fact::Retakes(_) => "You have just lost a man. Take back.",
            Fact::Gains(trade) => match trade.main.way {
                Way::Direct => "You can win material.",
                Way::RoundTheRing => "You can win material. Look round the rings.",
                Way::ThroughPortals => "You can win material. Look through the portals.",
            },
            Fact::Promotes(_) => "You can promote a pawn.",
            Fact::LeavesCheck => "Your king is in check. Compare the ways out.",
            Fact::Saves(_) => "One of your men is in danger.",
            Fact::Threatens(_) => "Make a threat.",
            Fact::Checks(_) => "Look for a check.",
            Fact::Takes(_) => "Look for a capture.",
            Fact::Guards(_, rival) => {
                return format!("{rival}'s king is out, and nothing bars the Vortex to it.");
            }
            Fact::Advances(_) => "Think of the race to the Vortex.",
            Fact::Castles => "Think of your king's safety.",
            Fact::LeavesCastle(_) | Fact::Develops(_) => "Bring another piece into play.",
            Fact::Frees(_) => "Give your pieces more room.",
            _ => "There is a better move.",
        }
        .to_owned()
    }
}
