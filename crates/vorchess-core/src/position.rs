use crate::board::{AnyBoard, Bits, Board, Grid, Internals, Round, Stage};
use crate::board::{for_each_move, for_each_move_between, squares_of};
use crate::{HouseRules, Ply, Ruleset, Square, Variant, material, validate};
use crate::{IllegalMove, InvalidSetup, Move, Outcome, Piece, Player, Reason, Role, Setup};

/// Evaluates `$body` with `$board` bound to the concrete board.
macro_rules! on_board {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            $crate::board::AnyBoard::VorChess($board) => $body,
            $crate::board::AnyBoard::VorChess3($board) => $body,
            $crate::board::AnyBoard::Vortex($board) => $body,
            $crate::board::AnyBoard::Chess($board) => $body,
        }
    };
}
pub(crate) use on_board;

/// A valid position of any variant. It has no history: see [`Game`](crate::Game) for that.
///
/// ```
/// use vorchess_core::{Move, Position, Variant};
///
/// let start = Position::new(Variant::Vortex);
/// assert_eq!(start.legal_moves().len(), 50);
///
/// // P2: the pawn steps into the portal on a4 and comes out beyond the one on h5.
/// let next = start.after(Move::new("a2".parse()?, "h6".parse()?))?;
/// assert!(next.piece_at("h6".parse()?).is_some());
///
/// let refusal = start.after(Move::new("a1".parse()?, "a3".parse()?)).unwrap_err();
/// assert_eq!(refusal.to_string(), "the pawn on a2 is in the way");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position(AnyBoard);

impl Position {
    /// The start of a game. In VorChess 3 the order of play is White, Black, Red.
    pub fn new(variant: Variant) -> Position {
        Position::start(variant.into())
    }

    /// The start of a game that may have house rules.
    pub fn start(ruleset: Ruleset) -> Position {
        let Ruleset { variant, house_rules } = ruleset;
        Position::from_valid(&Setup { house_rules, ..Setup::start(variant) })
    }

    /// The start of VorChess 3 in the drawn order (T2), one of [`Player::ORDERS`].
    ///
    /// ```
    /// use vorchess_core::{Player, Position};
    ///
    /// let position = Position::with_order([Player::Red, Player::White, Player::Black])?;
    /// assert_eq!(position.turn(), Player::Red);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_order(order: [Player; 3]) -> Result<Position, InvalidSetup> {
        let start = Setup::start(Variant::VorChess3);
        Position::from_setup(&Setup { order: order.to_vec(), turn: order[0], ..start })
    }

    /// Checks a setup. In VorChess 3 a player to move who has no move goes out, as in play (T4, T6).
    pub fn from_setup(setup: &Setup) -> Result<Position, InvalidSetup> {
        validate::validate(setup)?;
        Ok(Position::from_valid(setup))
    }

    /// The same arrangement under `house_rules`, in place of those that it had.
    ///
    /// ```
    /// use vorchess_core::{HouseRule, Player, Position, Variant};
    ///
    /// let start = Position::new(Variant::Vortex);
    /// let scheduled = start.with_house_rules(HouseRule::ScheduledPortals.into())?;
    /// // H5: Black's portal waits for move 2.
    /// assert!(scheduled.is_resting(Player::Black) && !start.is_resting(Player::Black));
    /// # Ok::<(), vorchess_core::InvalidSetup>(())
    /// ```
    pub fn with_house_rules(&self, house_rules: HouseRules) -> Result<Position, InvalidSetup> {
        Position::from_setup(&Setup { house_rules, ..self.to_setup() })
    }

    fn from_valid(setup: &Setup) -> Position {
        let mut board = arrange(setup);
        on_board!(&mut board, board => board.adopt_state(setup));
        Position(board)
    }

    /// Everything about the position, in a form that can be edited.
    ///
    /// ```
    /// use vorchess_core::{Position, Variant};
    ///
    /// let mut setup = Position::new(Variant::VorChess).to_setup();
    /// setup.pieces.remove(&"d1".parse()?);
    /// let queen_odds = Position::from_setup(&setup)?;
    /// assert_eq!(queen_odds.pieces().count(), 31);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup {
            house_rules: self.house_rules(),
            order: self.players().to_vec(),
            turn: self.turn(),
            halfmove_clock: self.halfmove_clock(),
            move_number: self.move_number(),
            ..Setup::empty(self.variant())
        };
        setup.pieces.extend(self.pieces());
        match &self.0 {
            AnyBoard::Vortex(grid) => grid.describe(&mut setup),
            AnyBoard::Chess(grid) => grid.describe(&mut setup),
            AnyBoard::VorChess(_) | AnyBoard::VorChess3(_) => {}
        }
        setup
    }

    /// The concrete board, for code that searches.
    #[doc(hidden)]
    pub fn board(&self) -> &AnyBoard {
        &self.0
    }

    /// The game being played.
    pub fn variant(&self) -> Variant {
        on_board!(&self.0, board => board.variant())
    }

    /// The house rules in force.
    pub fn house_rules(&self) -> HouseRules {
        on_board!(&self.0, board => board.house_rules())
    }

    /// The variant with its house rules.
    pub fn ruleset(&self) -> Ruleset {
        Ruleset { variant: self.variant(), house_rules: self.house_rules() }
    }

    /// The player to move.
    #[inline]
    pub fn turn(&self) -> Player {
        on_board!(&self.0, board => board.turn())
    }

    /// The players still in, in the order of play.
    pub fn players(&self) -> &[Player] {
        on_board!(&self.0, board => board.players())
    }

    /// Whether `player` is still in the game. The pieces of one who is not are dead (T4).
    pub fn is_in(&self, player: Player) -> bool {
        self.players().contains(&player)
    }

    /// Single moves since the fifty-move count last started (V14, T6, P9).
    pub fn halfmove_clock(&self) -> u32 {
        on_board!(&self.0, board => board.halfmove_clock())
    }

    /// Single moves that may still be made before the fifty-move rule draws.
    #[doc(hidden)]
    pub fn plies_before_fifty(&self) -> u32 {
        on_board!(&self.0, board => board.plies_before_fifty())
    }

    /// The number of the round of moves being played, from 1.
    pub fn move_number(&self) -> u32 {
        on_board!(&self.0, board => board.move_number())
    }

    /// A key that is equal for positions that count as the same for repetition (V14, P9).
    ///
    /// It may differ between releases, so do not store it.
    pub fn hash(&self) -> u64 {
        on_board!(&self.0, board => board.hash())
    }

    /// The piece on `square`, living or dead.
    ///
    /// ```
    /// use vorchess_core::{Piece, Player, Position, Role, Variant};
    ///
    /// let position = Position::new(Variant::VorChess);
    /// assert_eq!(position.piece_at("l1".parse()?), Some(Piece::new(Player::Black, Role::King)));
    /// assert_eq!(position.piece_at("l3".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        on_board!(&self.0, board => board.piece_at(board.index_of(square)?))
    }

    /// Every piece with its square, in the order of [`Variant::squares`].
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.variant().squares().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Where the king of `player` stands, unless that player is out.
    pub fn king(&self, player: Player) -> Option<Square> {
        on_board!(&self.0, board => {
            let king = board.army(player) & board.role(Role::King);
            king.ones().next().map(|index| board.square_of(index))
        })
    }

    /// Where the portal of `player` stands.
    pub fn portal(&self, player: Player) -> Option<Square> {
        match &self.0 {
            AnyBoard::Vortex(grid) if player != Player::Red => {
                Some(grid.square_of(grid.portal(player)))
            }
            _ => None,
        }
    }

    /// The owner of the portal on `square`.
    pub fn portal_at(&self, square: Square) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.portal(player) == Some(square))
    }

    /// P7, H5: whether the portal of `player` sits out that player's next move.
    ///
    /// ```
    /// use vorchess_core::{Move, Player, Position, Variant};
    ///
    /// let shifted = Position::new(Variant::Vortex).after(Move::new("a4".parse()?, "e5".parse()?))?;
    /// assert_eq!(shifted.portal(Player::White), Some("e5".parse()?));
    /// assert!(shifted.is_resting(Player::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_resting(&self, player: Player) -> bool {
        matches!(&self.0, AnyBoard::Vortex(grid) if grid.is_resting(player))
    }

    /// Whether the player to move is in check.
    pub fn is_check(&self) -> bool {
        on_board!(&self.0, board => board.in_check())
    }

    /// The pieces that attack the king of `player`, who in VorChess 3 need not be to move (T3).
    ///
    /// ```
    /// use vorchess_core::{Move, Player, Position, Variant};
    ///
    /// let mut position = Position::new(Variant::Chess);
    /// for (from, to) in [("e2", "e4"), ("f7", "f6"), ("d1", "h5")] {
    ///     position.play(Move::new(from.parse()?, to.parse()?))?;
    /// }
    /// assert_eq!(position.checkers(Player::Black), ["h5".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checkers(&self, player: Player) -> Vec<Square> {
        on_board!(&self.0, board => squares_of(board, board.checkers(player)))
    }

    /// V13, H2 to H4: the pieces that keep the king of `player` out of the Vortex.
    ///
    /// ```
    /// use vorchess_core::{Player, Position, Setup, Variant};
    ///
    /// let mut setup = Setup::start(Variant::VorChess);
    /// let knight = setup.pieces.remove(&"j1".parse()?).unwrap();
    /// setup.pieces.insert("k4".parse()?, knight);
    /// assert_eq!(Position::from_setup(&setup)?.barring(Player::White), ["k4".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn barring(&self, player: Player) -> Vec<Square> {
        match &self.0 {
            AnyBoard::VorChess(round) => squares_of(round, round.barring(player)),
            AnyBoard::VorChess3(round) => squares_of(round, round.barring(player)),
            AnyBoard::Vortex(_) | AnyBoard::Chess(_) => Vec::new(),
        }
    }

    /// Every legal move, in no promised order. Draws by rule take none away; a win leaves none.
    ///
    /// ```
    /// use vorchess_core::{Position, Variant};
    ///
    /// let position = Position::new(Variant::Chess);
    /// assert_eq!(position.legal_moves().len(), 20);
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        on_board!(&self.0, board => {
            let mut moves = Vec::with_capacity(64);
            for_each_move(board, Stage::All, |raw| moves.push(board.to_move(raw)));
            moves
        })
    }

    /// The legal moves that end on `to`.
    pub fn moves_to(&self, to: Square) -> Vec<Move> {
        let mut moves = Vec::new();
        self.visit_moves(None, to, &mut |mv| moves.push(mv));
        moves
    }

    /// The legal move to `to` that `fits` and the position after it, if exactly one move fits.
    ///
    /// This is how a short move is read, and is quicker than [`moves_to`](Position::moves_to) and
    /// then [`after`](Position::after).
    #[inline]
    pub fn after_only(&self, to: Square, fits: impl Fn(Move) -> bool) -> Option<(Move, Position)> {
        let (mut found, mut count) = (None, 0);
        self.visit_moves(None, to, &mut |mv| {
            if fits(mv) {
                (found, count) = (Some(mv), count + 1);
            }
        });
        let mv = found.filter(|_| count == 1)?;
        let mut next = self.clone();
        next.play_legal(mv);
        Some((mv, next))
    }

    /// Not generic, since each copy would hold the generators of all four boards.
    #[inline(never)]
    fn visit_moves(&self, from: Option<Square>, to: Square, visit: &mut dyn FnMut(Move)) {
        on_board!(&self.0, board => for_each_move_between(board, from, to, |raw| visit(board.to_move(raw))));
    }

    /// The moves of the piece or portal on `from` if its owner were to move.
    ///
    /// For the player to move these are legal moves; for the others they show what is threatened.
    ///
    /// ```
    /// use vorchess_core::{Position, Variant};
    ///
    /// // It is White's turn, and this knight is Black's.
    /// let moves = Position::new(Variant::Chess).reach("g8".parse()?);
    /// assert_eq!(moves.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reach(&self, from: Square) -> Vec<Move> {
        let mut moves = self.owner_at(from).map_or(Vec::new(), |owner| self.reach_of(owner));
        moves.retain(|mv| mv.from == from);
        moves
    }

    /// The [reach](Position::reach) of all the pieces and the portal of `player`.
    #[doc(hidden)]
    pub fn reach_of(&self, player: Player) -> Vec<Move> {
        let mut moves = self.with_turn_of(player).map_or(Vec::new(), |it| it.legal_moves());
        moves.retain(|mv| !self.has_king_on(mv.to));
        moves
    }

    pub(crate) fn is_in_reach(&self, mv: Move) -> bool {
        let supposed = self.owner_at(mv.from).and_then(|owner| self.with_turn_of(owner));
        !self.has_king_on(mv.to) && supposed.is_some_and(|supposed| supposed.is_legal(mv))
    }

    fn owner_at(&self, square: Square) -> Option<Player> {
        self.piece_at(square).map(|piece| piece.owner).or(self.portal_at(square))
    }

    /// The same position with `player` to move, if they are still in. Between two, the other's
    /// king may then be attacked, and the moves that would take it are to be left out.
    #[doc(hidden)]
    pub fn with_turn_of(&self, player: Player) -> Option<Position> {
        let mut supposed = self.is_in(player).then(|| self.clone())?;
        while supposed.turn() != player {
            on_board!(&mut supposed.0, board => board.pass());
        }
        Some(supposed)
    }

    fn has_king_on(&self, square: Square) -> bool {
        self.piece_at(square).is_some_and(|piece| piece.role == Role::King)
    }

    /// Each of `legal`, which must be, with the position that it leads to.
    #[doc(hidden)]
    pub fn successors<'a>(&'a self, legal: &'a [Move]) -> impl Iterator<Item = (Move, Position)> {
        legal.iter().map(|&mv| {
            let mut next = self.clone();
            next.play_legal(mv);
            (mv, next)
        })
    }

    /// Whether `mv` is legal. [`Position::check_move`] also says why not.
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        self.visit_moves(Some(mv.from), mv.to, &mut |legal| found |= legal == mv);
        found
    }

    /// Makes a move, or says why it is illegal and changes nothing.
    ///
    /// ```
    /// use vorchess_core::{Move, Player, Position, Variant};
    ///
    /// let mut position = Position::new(Variant::VorChess);
    /// assert!(position.play(Move::new("e2".parse()?, "e5".parse()?)).is_err());
    /// position.play(Move::new("e2".parse()?, "e4".parse()?))?;
    /// assert_eq!(position.turn(), Player::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv)?;
        self.play_legal(mv);
        Ok(())
    }

    fn play_legal(&mut self, mv: Move) {
        on_board!(&mut self.0, board => {
            if let Some(raw) = board.to_raw(mv) {
                board.play(raw);
            }
        });
    }

    /// The position after a move, or why the move is illegal.
    pub fn after(&self, mv: Move) -> Result<Position, IllegalMove> {
        let mut next = self.clone();
        next.play(mv)?;
        Ok(next)
    }

    /// The position after a move, or after one of three players has left in place of a move (T6).
    pub fn after_ply(&self, ply: Ply) -> Result<Position, IllegalMove> {
        let leaver = match ply {
            Ply::Move(mv) => return self.after(mv),
            Ply::Leave(leaver, _) => leaver,
        };
        if let Some(outcome) = self.outcome() {
            return Err(IllegalMove::game_over(outcome));
        }
        match self.0 {
            AnyBoard::VorChess3(mut round)
                if self.players().len() == 3 && self.turn() == leaver =>
            {
                round.retire();
                Ok(Position(AnyBoard::VorChess3(round)))
            }
            _ => Err(IllegalMove::cannot_leave(leaver)),
        }
    }

    /// The ending that leaves no legal move: the Vortex, checkmate or stalemate.
    ///
    /// [`Game::outcome`](crate::Game::outcome) knows every other ending too.
    ///
    /// ```
    /// use vorchess_core::{Move, Outcome, Player, Position, Reason, Setup, Square, Variant};
    ///
    /// let mut setup = Setup::start(Variant::VorChess);
    /// let king = setup.pieces.remove(&"e1".parse()?).unwrap();
    /// setup.pieces.insert("e5".parse()?, king);
    /// let entered = Position::from_setup(&setup)?.after(Move::new("e5".parse()?, Square::VORTEX))?;
    /// assert_eq!(entered.outcome(), Some(Outcome::win(Player::White, Reason::Vortex)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(king) = self.piece_at(Square::VORTEX) {
            Some(Outcome::win(king.owner, Reason::Vortex))
        } else if let [survivor] = *self.players() {
            Some(Outcome::win(survivor, Reason::Checkmate))
        } else if on_board!(&self.0, board => board.has_move()) {
            None
        } else if self.is_check() {
            Some(Outcome::win(self.turn().opponent(), Reason::Checkmate))
        } else {
            Some(Outcome::draw(Reason::Stalemate))
        }
    }

    /// Whether too little is left to play on. Never so on a round board (V14, P9, P10).
    pub fn is_insufficient_material(&self) -> bool {
        on_board!(&self.0, board => board.is_insufficient_material())
    }

    /// Whether `player` would win, rather than draw, if the last opponent ran out of time.
    pub fn can_win_on_time(&self, player: Player) -> bool {
        match &self.0 {
            AnyBoard::Vortex(grid) => material::could_mate(grid, player),
            AnyBoard::Chess(grid) => material::could_mate(grid, player),
            AnyBoard::VorChess(_) | AnyBoard::VorChess3(_) => true,
        }
    }
}

/// A board with the pieces, portals and players of `setup`, and none of its other state.
fn arrange(setup: &Setup) -> AnyBoard {
    match setup.variant {
        Variant::VorChess => AnyBoard::VorChess(Round::arrange(setup)),
        Variant::VorChess3 => AnyBoard::VorChess3(Round::arrange(setup)),
        Variant::Vortex | Variant::VortexFree => AnyBoard::Vortex(Grid::arrange(setup)),
        Variant::Chess => AnyBoard::Chess(Grid::arrange(setup)),
    }
}

/// Whether any such `piece` of a setup, which may have other faults, is attacked.
pub(crate) fn is_attacked(setup: &Setup, piece: Piece) -> bool {
    on_board!(&arrange(setup), board => {
        let mut targets = (board.army(piece.owner) & board.role(piece.role)).ones();
        let enemies = board.enemies(piece.owner);
        targets.any(|index| (board.attackers(index, board.occupied()) & enemies).any())
    })
}
