use super::diagnose::check_landing;
use super::paths::open_way;
use crate::{IllegalMove, Move, Position, Setup, Square};

/// The way a move takes, for drawing and animating it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Every square from origin to destination, both portals included if it goes through them.
    ///
    /// A knight goes by its straight step, then its diagonal one (P3). A portal that moves jumps
    /// straight to its destination.
    pub squares: Vec<Square>,
    /// The place in `squares` of the portal entered. The next square is the portal it comes out of.
    pub transit: Option<usize>,
}

impl Position {
    /// The shortest open route of a legal move, or of one that [`Position::reach`] lists.
    ///
    /// ```
    /// use vorchess_core::{Move, Position, Variant};
    ///
    /// let route = Position::new(Variant::Vortex).route(Move::new("a2".parse()?, "h6".parse()?))?;
    /// assert_eq!(format!("{:?}", route.squares), "[a2, a3, a4, h5, h6]");
    /// assert_eq!(route.transit, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route(&self, mv: Move) -> Result<Route, IllegalMove> {
        if !self.is_in_reach(mv) {
            self.check_move(mv)?;
        }
        Ok(self.route_in_reach(mv))
    }

    /// The route of a move that is known to be legal or in reach.
    #[doc(hidden)]
    pub fn route_in_reach(&self, mv: Move) -> Route {
        let open = open_way(self, mv.from, mv.to, self.captured(mv).is_some());
        open.map(|way| way.route).unwrap_or_else(|| {
            // Only castling and portal moves follow no way.
            let crossed =
                mv.from.coords().zip(mv.to.file()).filter(|_| self.piece_at(mv.from).is_some());
            let crossed =
                crossed.map(|((file, rank), to_file)| Square::at(file.midpoint(to_file), rank));
            Route {
                squares: [Some(mv.from), crossed, Some(mv.to)].into_iter().flatten().collect(),
                transit: None,
            }
        })
    }
}

impl Setup {
    /// Each space that the piece on `from` can go to or attacks, with its shortest open route.
    ///
    /// It is for diagrams, which may have no kings. So check and a barred Vortex stop nothing, and
    /// there is no castling or en passant.
    ///
    /// ```
    /// use vorchess_core::{Piece, Player, Role, Setup, Variant};
    ///
    /// let mut setup = Setup::empty(Variant::VorChess);
    /// setup.pieces.insert("a1".parse()?, Piece::new(Player::White, Role::Knight));
    /// let targets: Vec<_> = setup.reach("a1".parse()?).map(|(to, _)| to.to_string()).collect();
    /// assert_eq!(targets, ["c2", "o2", "b3", "p3"]);
    /// # Ok::<(), vorchess_core::ParseSquareError>(())
    /// ```
    pub fn reach(&self, from: Square) -> impl Iterator<Item = (Square, Route)> {
        let mover = self.pieces.get(&from).copied().filter(|_| self.variant.contains(from));
        self.variant.squares().filter(|to| !self.portals.contains_key(to)).filter_map(move |to| {
            check_landing(self, mover?, Move::new(from, to)).ok()?;
            Some((to, open_way(self, from, to, self.pieces.contains_key(&to))?.route))
        })
    }
}
