//! What a diagram shows.

use vorchess_core::{Piece, Player, Position, Role, Route, Setup, Square, Variant};

/// What stands on a square.
#[derive(Clone, Copy)]
pub(crate) enum Occupant {
    Living(Piece),
    Dead(Role),
    Portal { owner: Player, resting: bool },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject<'a> {
    Position(&'a Position),
    FreeForm(&'a Setup),
}

impl Subject<'_> {
    pub(crate) fn variant(self) -> Variant {
        match self {
            Subject::Position(position) => position.variant(),
            Subject::FreeForm(setup) => setup.variant,
        }
    }

    pub(crate) fn is_out(self, player: Player) -> bool {
        let players = match self {
            Subject::Position(position) => position.players(),
            Subject::FreeForm(setup) => &setup.order,
        };
        self.variant().players().contains(&player) && !players.contains(&player)
    }

    pub(crate) fn occupant(self, square: Square) -> Option<Occupant> {
        let (piece, portal) = match self {
            Subject::Position(it) => {
                (it.piece_at(square), it.portal_at(square).map(|p| (p, it.is_resting(p))))
            }
            Subject::FreeForm(it) => {
                let portal = it.portals.get(&square).map(|&p| (p, it.resting.contains(&p)));
                (it.pieces.get(&square).copied(), portal)
            }
        };
        match piece {
            Some(piece) if self.is_out(piece.owner) => Some(Occupant::Dead(piece.role)),
            Some(piece) => Some(Occupant::Living(piece)),
            // Red has no portal, and so there is no drawing of one.
            None => (portal.filter(|&(owner, _)| owner != Player::Red))
                .map(|(owner, resting)| Occupant::Portal { owner, resting }),
        }
    }

    pub(crate) fn is_checked_king(self, square: Square) -> bool {
        let Subject::Position(position) = self else { return false };
        position.piece_at(square).is_some_and(|piece| {
            piece.role == Role::King && !position.checkers(piece.owner).is_empty()
        })
    }

    /// The way of the man on `from`, if it can go to `to`.
    pub(crate) fn route(self, from: Square, to: Square) -> Option<Route> {
        match self {
            Subject::Position(position) => {
                position.route(position.reach(from).into_iter().find(|mv| mv.to == to)?).ok()
            }
            Subject::FreeForm(setup) => Some(setup.reach(from).find(|it| it.0 == to)?.1),
        }
    }

    pub(crate) fn title(self) -> String {
        let name = self.variant().name();
        let Subject::Position(position) = self else { return name.to_owned() };
        match position.outcome() {
            Some(end) => format!("{name}: {end}"),
            None => format!("{name}: {} to move", position.turn()),
        }
    }
}
