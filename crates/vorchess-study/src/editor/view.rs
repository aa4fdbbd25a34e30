use serde::{Deserialize, Serialize};
use vorchess_core::{Fault, Game, Piece, Player, Position, Role, Setup, Square, Variant, Wing};
use vorchess_notation::fen;
use vorchess_protocol::{HouseRuleId, colors, house_ids};

use crate::CastlingRight;
use vorchess_protocol::{Color, PieceView, PortalView, Reach, RoleId, Space, VariantId};

/// A position being set up. Its `variant`, `house` and `fen` are the state for the next request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EditorView {
    /// The game.
    pub variant: VariantId,
    /// The house rules in force.
    #[serde(default)]
    pub house: Vec<HouseRuleId>,
    /// The position.
    pub fen: String,
    /// The pieces.
    pub pieces: Vec<PieceView>,
    /// The portals.
    pub portals: Vec<PortalView>,
    /// The player to move.
    pub turn: Color,
    /// The players still in, in the order of play.
    pub players: Vec<Color>,
    /// The castling rights that hold.
    pub castling: Vec<CastlingRight>,
    /// Those that the kings and rooks allow.
    pub possible_castling: Vec<CastlingRight>,
    /// The players whose portals can be set to rest, or not to.
    #[serde(default)]
    pub possible_resting: Vec<Color>,
    /// Where a pawn can be taken en passant.
    pub en_passant: Option<Space>,
    /// Where that could be, going by the board.
    pub possible_en_passant: Vec<Space>,
    /// Every reason why the position is not valid.
    pub faults: Vec<FaultView>,
    /// The result as a sentence, if the position is valid and the game is over.
    pub outcome_text: Option<String>,
    /// If it was asked for, where each piece can go or attacks, check set aside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reach: Vec<Reach>,
}

/// A reason why a position is not valid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FaultView {
    /// For people.
    pub message: String,
    /// The spaces to look at.
    pub spaces: Vec<Space>,
}

/// What the core keeps of the setup after a change, if it is valid.
fn kept(setup: &Setup, change: impl FnOnce(&mut Setup)) -> Option<Setup> {
    let mut supposed = setup.clone();
    change(&mut supposed);
    Position::from_setup(&supposed).ok().map(|position| position.to_setup())
}

/// The start stands in for the position, which may not be valid yet.
fn possible_resting(setup: &Setup) -> Vec<Color> {
    let mut start = Setup::start(setup.variant);
    start.house_rules = setup.house_rules;
    let rests = |player: Player, asked: Option<Player>| {
        kept(&start, |it| it.resting.extend(asked)).is_some_and(|it| it.resting.contains(&player))
    };
    let players = start.order.iter().copied();
    players.filter(|&it| rests(it, Some(it)) && !rests(it, None)).map(Color).collect()
}

fn rights(setup: &Setup) -> Vec<CastlingRight> {
    let right = |&(player, wing): &(Player, Wing)| CastlingRight {
        color: Color(player),
        kingside: wing == Wing::King,
    };
    setup.castling.iter().map(right).collect()
}

pub(super) fn view(mut setup: Setup) -> EditorView {
    let (variant, position) = (setup.variant, Position::from_setup(&setup));
    if let Ok(position) = &position {
        // The rules may decide which portals rest, whatever was asked for.
        setup.resting = position.to_setup().resting;
    }
    let setup = &setup;
    let every_right = Setup::start(variant).castling;
    let allows_en_passant = |&square: &Square| {
        kept(setup, |it| it.en_passant = Some(square)).is_some_and(|it| it.en_passant.is_some())
    };
    let squares = variant.squares().filter(|_| !variant.is_round());
    let possible_en_passant: Vec<Space> = squares.filter(allows_en_passant).map(Space).collect();
    let piece = |(&square, piece): (&Square, &Piece)| PieceView {
        space: Space(square),
        color: Color(piece.owner),
        role: RoleId(piece.role),
        dead: variant.players().contains(&piece.owner) && !setup.order.contains(&piece.owner),
    };
    let portal = |(&square, &owner): (&Square, &Player)| PortalView {
        space: Space(square),
        color: Color(owner),
        resting: variant == Variant::Vortex && setup.resting.contains(&owner),
    };
    let faults = position.as_ref().err().map_or(&[][..], |error| error.faults());
    EditorView {
        variant: VariantId(variant),
        house: house_ids(setup.house_rules),
        fen: fen::write_setup(setup),
        pieces: setup.pieces.iter().map(piece).collect(),
        portals: setup.portals.iter().map(portal).collect(),
        turn: Color(setup.turn),
        players: colors(&setup.order),
        castling: rights(setup),
        possible_castling: kept(setup, |it| it.castling = every_right)
            .map_or(Vec::new(), |it| rights(&it)),
        possible_resting: possible_resting(setup),
        en_passant: setup.en_passant.map(Space).filter(|it| possible_en_passant.contains(it)),
        possible_en_passant,
        faults: faults.iter().map(|&fault| fault_view(setup, fault)).collect(),
        outcome_text: (position.ok().and_then(|position| Game::from_position(position).outcome()))
            .map(|outcome| outcome.to_string()),
        reach: Vec::new(),
    }
}

pub(super) fn reach(setup: &Setup) -> Vec<Reach> {
    let of = |&from: &Square| setup.reach(from).map(move |(to, way)| Reach::new(from, to, way));
    setup.pieces.keys().flat_map(of).collect()
}

fn fault_view(setup: &Setup, fault: Fault) -> FaultView {
    let all = |owner, role| {
        let found = setup.pieces.iter().filter(|&(_, &piece)| piece == Piece::new(owner, role));
        found.map(|(&square, _)| Space(square)).collect()
    };
    let spaces = match fault {
        Fault::SeveralKings(it) | Fault::DeadKing(it) | Fault::WaitingInCheck(it) => {
            all(it, Role::King)
        }
        Fault::TooManyPawns(player) => all(player, Role::Pawn),
        Fault::PawnInCastle(it) | Fault::PawnOnBackRank(it) | Fault::UnexpectedPortal(it) => {
            vec![Space(it)]
        }
        Fault::InVortex(_) => vec![Space(Square::VORTEX)],
        _ => Vec::new(),
    };
    FaultView { message: fault.to_string(), spaces }
}
