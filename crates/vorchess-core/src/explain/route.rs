use super::paths::open_way;
use crate::{IllegalMove, Move, Position, Square};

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
