//! Endgame drills: a solved ending of VorChess, to win or to hold against perfect play.

mod list;

use fastrand::Rng;
use list::{DRILLS, Drill};
use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move, Piece, Player, Position, Role, Setup, Square, Variant};
use vorchess_endgame::{Ending, Tablebase, Value, Verdict};
use vorchess_notation::{long, parse_move};
use vorchess_protocol::{BoardView, Color};

use crate::lessons::boards_since;
use crate::{Error, LessonState};

/// The learner's side.
const LEARNER: Player = Player::White;
/// A draw counts as held after so many moves.
const MOVES_TO_HOLD: usize = 10;
/// The positions to try for one that suits a drill. A test shows that far fewer are needed.
const MOST_TRIES: usize = 50_000;

/// A drill in a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DrillTitle {
    /// What a request calls it.
    pub id: String,
    /// What people call it.
    pub title: String,
    /// What it teaches.
    pub text: String,
    /// How many men it has, kings included.
    pub men: u32,
}

/// Every drill, from two kings upward.
pub fn drills() -> Vec<DrillTitle> {
    let title = |drill: &Drill| DrillTitle {
        id: drill.id.to_owned(),
        title: drill.title.to_owned(),
        text: drill.text.to_owned(),
        men: drill.men().count() as u32,
    };
    DRILLS.iter().map(title).collect()
}

/// A drill, and what the learner has played in it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DrillRequest {
    /// The drill's id.
    pub drill: String,
    /// Chooses the position.
    pub seed: u32,
    /// The learner's own moves, in any notation.
    pub moves: Vec<String>,
}

/// A drill as it stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DrillView {
    /// How far it has got. A move that throws the result away is missed.
    pub state: LessonState,
    /// The learner.
    pub color: Color,
    /// The board after the learner's last move and after the reply; at first, the start alone.
    pub boards: Vec<BoardView>,
    /// What the drill teaches, or what the last move was worth.
    pub text: String,
    /// What to do; empty at the end.
    pub task: String,
    /// While it is open, the best moves, in long form.
    pub solutions: Vec<String>,
}

impl DrillRequest {
    /// Plays the moves against the best replies. It first solves the ending if that is not at hand.
    pub fn answer(&self, tablebase: &Tablebase) -> Result<DrillView, Error> {
        let drill = DRILLS.iter().find(|it| it.id == self.drill).ok_or(Error::NoSuchDrill)?;
        let start = drill.position(self.seed, tablebase).ok_or(Error::NoSuchDrill)?;
        let mut game = Game::from_position(start);
        let (mut state, mut text, mut last_try) = (LessonState::Open, drill.text.to_owned(), 0);
        for (written, number) in self.moves.iter().zip(1..) {
            match state {
                LessonState::Open => {}
                LessonState::Missed => break,
                LessonState::Solved => return Err(Error::DrillOver),
            }
            let mv = parse_move(game.position(), written)?;
            let verdicts = verdicts(&game, tablebase);
            let value =
                verdicts.iter().find(|it| it.0 == mv).map_or(Value::Draw, |it| it.1.in_play());
            let is_best = verdicts.first().is_some_and(|best| best.1.in_play() == value);
            game.play(mv)?;
            last_try = game.plies().len();
            if drill.is_kept_by(value)
                && game.outcome().is_none()
                && let Some(&(reply, _)) = self::verdicts(&game, tablebase).first()
            {
                game.play(reply)?;
            }
            let is_over = game.outcome().is_some() || !drill.wins && number >= MOVES_TO_HOLD;
            let has_won = game.outcome().is_some_and(|it| it.winner == Some(LEARNER));
            // The reply may repeat a position for the third time, which no table knows.
            let value = if drill.wins && is_over && !has_won { Value::Draw } else { value };
            (state, text) = judge(drill, value, is_best, is_over);
        }
        let verdicts =
            if state == LessonState::Open { verdicts(&game, tablebase) } else { Vec::new() };
        let best = verdicts.iter().filter(|it| it.1.in_play() == verdicts[0].1.in_play());
        let task = match (state, verdicts.first()) {
            (LessonState::Solved, _) => String::new(),
            (_, Some((_, best))) if drill.wins => {
                format!("Win. The quickest way takes {}.", moves(best.moves().into()))
            }
            (_, Some(_)) => {
                format!("Hold the draw for {}.", moves(MOVES_TO_HOLD - self.moves.len()))
            }
            (_, None) => "Try another move.".to_owned(),
        };
        Ok(DrillView {
            state,
            color: Color(LEARNER),
            boards: boards_since(&game, last_try),
            text,
            task,
            solutions: best.map(|it| long::write(it.0)).collect(),
        })
    }
}

fn moves(count: usize) -> String {
    if count == 1 { "one move".to_owned() } else { format!("{count} moves") }
}

fn verdicts(game: &Game, tablebase: &Tablebase) -> Vec<(Move, Verdict)> {
    // A table on disk comes without those that it can turn into.
    let ending = Ending::of(game.position());
    for needed in ending.iter().flat_map(|&it| Ending::with_successors(&[it])) {
        tablebase.solve(needed);
    }
    tablebase.moves(game).unwrap_or_default()
}

fn judge(drill: &Drill, value: Value, is_best: bool, is_over: bool) -> (LessonState, String) {
    let (state, text) = match value {
        Value::Loss(_) => (LessonState::Missed, "After that, Black wins with best play."),
        Value::Draw if drill.wins => (LessonState::Missed, "That lets the win go: Black can draw."),
        Value::Draw if is_over => {
            (LessonState::Solved, "You have held the draw against perfect play.")
        }
        Value::Draw => (LessonState::Open, "That holds."),
        Value::Win(_) if is_over => (LessonState::Solved, "You have won against perfect defence."),
        Value::Win(_) if is_best => (LessonState::Open, "That is the quickest way."),
        Value::Win(_) => (LessonState::Open, "That still wins, but there was a quicker way."),
    };
    (state, text.to_owned())
}

impl Drill {
    fn men(&self) -> impl Iterator<Item = Piece> {
        let army = |player, roles: &'static [Role]| {
            [Role::King].iter().chain(roles).map(move |&role| Piece::new(player, role))
        };
        army(LEARNER, self.own).chain(army(LEARNER.opponent(), self.other))
    }

    fn is_kept_by(&self, value: Value) -> bool {
        matches!(value, Value::Win(_)) || value == Value::Draw && !self.wins
    }

    /// The first of the positions drawn by `seed` that has the drill's result, and needs care.
    fn position(&self, seed: u32, tablebase: &Tablebase) -> Option<Position> {
        let mut random = Rng::with_seed(seed.into());
        let mut squares: Vec<Square> =
            Variant::VorChess.squares().filter(|it| !it.is_vortex()).collect();
        let mut candidates = (0..MOST_TRIES).filter_map(|_| {
            let mut setup = Setup::empty(Variant::VorChess);
            for piece in self.men() {
                // Drawn as `u32`, so that a seed means the same in the wasm module.
                let place = random.u32(..(squares.len() - setup.pieces.len()) as u32) as usize;
                let last = squares.len() - 1 - setup.pieces.len();
                squares.swap(place, last);
                setup.pieces.insert(squares[last], piece);
            }
            Position::from_setup(&setup).ok()
        });
        candidates.find(|position| self.suits(position, tablebase))
    }

    fn suits(&self, position: &Position, tablebase: &Tablebase) -> bool {
        tablebase.prepare(position);
        let has_the_result = match tablebase.value(position) {
            Some(Value::Win(plies)) => self.wins && self.plies.contains(&plies),
            value => !self.wins && value == Some(Value::Draw),
        };
        has_the_result && !position.is_check() && {
            let verdicts = verdicts(&Game::from_position(position.clone()), tablebase);
            let kept: Vec<_> =
                verdicts.iter().filter(|it| self.is_kept_by(it.1.in_play())).collect();
            // Taking a man at once would make it another drill.
            (1..=verdicts.len() * self.most_percent_right / 100).contains(&kept.len())
                && kept.iter().all(|it| position.captured(it.0).is_none())
        }
    }
}
