use vorchess_core::{HouseRuleError, InvalidSetup, Outcome, Player};
use vorchess_notation::MoveError;
use vorchess_notation::fen::FenError;
use vorchess_protocol::{Code, Problem};

use crate::clock::{DAY_MS, MAX_DAYS, MAX_INCREMENT_MS};
use crate::{BadEvent, MAX_LEVEL, MAX_NAME_CHARS, OfferKind};

/// Why a table does not do what was asked. It prints as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A name, level, clock or position is not acceptable.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The text is no legal move.
    #[error(transparent)]
    IllegalMove(#[from] MoveError),
    /// The action answers a state that has passed. The table is at this `seq`.
    #[error("the game has moved on: it is now at seq {0}")]
    Stale(u32),
    /// The one asking holds no seat.
    #[error("only a player at this table can do that")]
    NotSeated,
    /// This seat is taken.
    #[error("{0}'s seat is taken")]
    SeatTaken(Player),
    /// Every seat is taken.
    #[error("every seat is taken")]
    Full,
    /// A seat is still free.
    #[error("the game starts when every seat is taken")]
    NotStarted,
    /// The game has a result or was aborted.
    #[error("the game is over")]
    Over,
    /// It is this other player's turn.
    #[error("it is {0}'s turn")]
    NotYourTurn(Player),
    /// This player's flag has fallen, and the host has yet to record it.
    #[error("{0} has run out of time")]
    OutOfTime(Player),
    /// No such offer stands.
    #[error("no {0} offer is waiting for your answer")]
    NoOffer(OfferKind),
    /// The action does not apply now, for this reason.
    #[error(transparent)]
    NotAllowed(#[from] NotAllowed),
}

/// A value that is not acceptable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each is described by its message")]
pub enum Invalid {
    #[error("a name has 1 to {MAX_NAME_CHARS} characters")]
    NameLength,
    #[error("a name cannot hold control characters")]
    NameWithControls,
    #[error("a name needs a character that can be seen")]
    InvisibleName,
    #[error("a level is 1 to {MAX_LEVEL}, not {0}")]
    Level(u8),
    #[error("initial_ms is 1 to {DAY_MS}")]
    InitialTime,
    #[error("increment_ms is at most {MAX_INCREMENT_MS}")]
    Increment,
    #[error("days is 1 to {MAX_DAYS}")]
    Days,
    #[error("a clock has initial_ms and increment_ms, or else days")]
    MixedClock,
    #[error("a rated game has a clock and the usual start, and no house rules or computer")]
    RatedTerms,
    #[error("this game has {0} seats")]
    TooManySeats(usize),
    #[error("this game has no seat for {0}")]
    NoSuchSeat(Player),
    #[error("{0} is asked for twice")]
    SeatTwice(Player),
    #[error(transparent)]
    HouseRule(#[from] HouseRuleError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Setup(#[from] InvalidSetup),
    #[error("the game is over in this position: {0}")]
    FinishedPosition(Outcome),
    #[error("the game has {plies} plies, not {asked}")]
    NoSuchPly { plies: usize, asked: u32 },
    #[error(transparent)]
    Event(#[from] BadEvent),
}

/// Why an action does not apply now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each is described by its message")]
pub enum NotAllowed {
    #[error("you are out of this game")]
    PlayerIsOut,
    #[error("a tournament game cannot be aborted")]
    AbortInTournament,
    #[error("a game can be aborted only before everyone has moved")]
    LateAbort,
    #[error("you have already agreed to that")]
    AlreadyAgreed,
    #[error("you have offered that already")]
    AlreadyOffered,
    #[error("a tournament game has no takebacks or rematches")]
    OfferInTournament,
    #[error("answer the takeback that has been asked for first")]
    TakebackUnanswered,
    #[error("you have no move to take back")]
    NothingToTakeBack,
    #[error("a move made before a player left cannot be taken back")]
    TakebackPastDeparture,
    #[error("the rematch has been agreed")]
    RematchAgreed,
    #[error("a rematch can be offered once the game is over")]
    EarlyRematch,
    #[error("a rated game has no takebacks")]
    RatedTakeback,
    #[error("every player of a rated game needs an account")]
    RatedWithoutAccount,
    #[error("you have a seat in this rated game already")]
    RatedAgainstOneself,
    #[error("nobody has been away for long enough to claim the game")]
    NobodyAway,
    #[error("a draw can be claimed only when all the others have left")]
    DrawWithOthersPresent,
}

impl Refusal {
    /// What programs test for.
    pub fn code(&self) -> Code {
        match self {
            Refusal::Invalid(_) => Code::Invalid,
            Refusal::IllegalMove(_) => Code::IllegalMove,
            Refusal::Stale(_) => Code::Stale,
            Refusal::NotSeated => Code::NotSeated,
            Refusal::SeatTaken(_) | Refusal::Full => Code::SeatTaken,
            Refusal::NotStarted => Code::NotStarted,
            Refusal::Over => Code::GameOver,
            Refusal::NotYourTurn(_) => Code::NotYourTurn,
            Refusal::OutOfTime(_) => Code::OutOfTime,
            Refusal::NoOffer(_) => Code::NoOffer,
            Refusal::NotAllowed(_) => Code::NotAllowed,
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        Problem::new(refusal.code(), refusal.to_string())
    }
}
