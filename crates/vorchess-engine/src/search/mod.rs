//! One deterministic, single-threaded principal-variation search for every board.
//!
//! Three players are searched as two camps: the player at the root, and the others together. A value
//! belongs to the camp of the player to move, so it changes sign only when the camp does.

mod best_reply;
mod correction;
mod eval_cache;
mod exchange;
mod history;
mod lists;
mod mating_line;
mod moves_loop;
mod node;
mod params;
mod picker;
mod quiescence;
mod root;
mod sure_losses;
mod temptation;
mod threat_map;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use vorchess_core::board::{Bits, Board, RawMove, Round};
use vorchess_core::{Game, Player};
use vorchess_endgame::{Prober, Tablebase, Value};

use self::correction::CorrectionKeys;
pub(crate) use self::history::Histories;
use self::history::{ButterflyIndex, PieceTo};
use self::lists::Lists;
pub use self::params::Techniques;
use self::params::tuning;
use self::picker::is_noisy;
use crate::eval::{Evaluator, Learned, Trading, Weights};
use crate::score::{INFINITY, MAX_PLY, win_in};
use crate::search_board::SearchBoard;
use crate::stakes::{Mate, Stakes, WORTH_OF_A_MATE};
use crate::transposition::TranspositionTable;
use crate::{Host, Limits};

const NODES_BETWEEN_POLLS: u64 = 512;
/// The main thread's first depth may overrun any limit by this much, so that every move gets a look.
const NODES_FOR_FIRST_DEPTH: u64 = 20_000;
/// How far back a repetition is looked for where portals can undo a pawn move.
const PORTAL_REPETITION_PLIES: usize = 60;

/// What is to be searched, and how.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) table: &'a TranspositionTable,
    /// The weak levels do without.
    pub(crate) tablebase: Option<&'a Tablebase>,
    pub(crate) weights: Option<&'a Weights>,
    pub(crate) techniques: Option<Techniques>,
    pub(crate) stakes: Stakes,
    pub(crate) handicap: Option<Handicap>,
    /// Only fills the table for the main thread, and owes nobody a move.
    pub(crate) is_helper: bool,
}

/// How a weak level errs on one turn.
#[derive(Clone, Copy)]
pub(crate) struct Handicap {
    /// Judges each move by the position it leaves, without any reply.
    pub(crate) careless: bool,
    pub(crate) misjudgement: i32,
    pub(crate) seed: u64,
}

/// What the threads of one search tell each other.
pub(crate) struct Shared {
    pub(crate) stop: AtomicBool,
    nodes: AtomicU64,
    threads: u64,
}

impl Shared {
    pub(crate) fn new(threads: usize) -> Shared {
        Shared { stop: AtomicBool::new(false), nodes: AtomicU64::new(0), threads: threads as u64 }
    }
}

/// The values that matter to a node: those strictly between `alpha` and `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    const WHOLE: Window = Window { alpha: -INFINITY, beta: INFINITY };

    /// Asks only whether the value beats `alpha`.
    #[inline(always)]
    fn above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Only a node on the principal variation has more than a null window.
    #[inline(always)]
    fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    #[inline(always)]
    fn negated(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What the search remembers about each ply of the line it is in.
#[derive(Clone, Copy)]
struct StackEntry {
    /// `None` under a check or a threat to enter the Vortex.
    static_eval: Option<i32>,
    in_check: bool,
    /// The move being searched.
    piece_to: PieceTo,
    /// Set while that move is a quiet one.
    quiet: Option<ButterflyIndex>,
    /// That move is not the first to be tried.
    is_sideline: bool,
    killer: RawMove,
    /// The cutoffs at this ply since the search came to the node two plies before.
    cutoffs: i32,
    /// The move left out while asking whether it is the only good one.
    excluded: RawMove,
}

pub(crate) struct Worker<'a, B: SearchBoard, E = Learned<'a, B>> {
    job: &'a Job<'a>,
    shared: &'a Shared,
    host: &'a mut dyn Host,
    histories: &'a mut Histories,
    evaluator: E,
    prober: Option<Prober<'a>>,
    techniques: Techniques,
    root: B,
    /// Keeps apart in the table the values of different rules and of different roots among three.
    salt: u64,
    /// The hash of every position before the current one, in the game and then in the search.
    hashes: Vec<u64>,
    stack: [StackEntry; MAX_PLY + 3],
    /// For each ply, the best line from it.
    lines: Vec<Vec<RawMove>>,
    moves: Lists,
    /// Among three; see [`temptation`].
    hopes_for_quarrels: bool,
    root_depth: i32,
    selective_depth: usize,
    nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    stopped: bool,
}

impl<'a, B: SearchBoard> Worker<'a, B> {
    pub(crate) fn new(
        root: &B,
        job: &'a Job<'a>,
        histories: &'a mut Histories,
        shared: &'a Shared,
        host: &'a mut dyn Host,
    ) -> Self {
        let earlier = &job.game.positions()[..job.game.plies().len()];
        let earlier = &earlier[earlier.len().saturating_sub(3 * 50)..];
        let trading = if job.handicap.is_some() { Trading::Eager } else { Trading::Wary };
        let evaluator = Learned::new(root, job.weights, trading);
        let ruleset = job.game.variant() as u64 | u64::from(root.house_rules().bits()) << 8;
        let is_in_play_among_three = B::FOR_THREE && job.limits.scoring.is_some();
        let ruleset =
            ruleset | u64::from(is_in_play_among_three) << 23 | job.stakes.salt(root.turn()) << 24;
        let salt = ruleset.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ Evaluator::<B>::salt(&evaluator);
        let none = RawMove::NONE;
        Worker {
            job,
            shared,
            host,
            histories,
            evaluator,
            prober: job.tablebase.map(Tablebase::prober),
            techniques: job.techniques.unwrap_or(Techniques::ALL),
            root: *root,
            salt,
            hashes: earlier.iter().map(|position| position.hash()).collect(),
            stack: [StackEntry {
                static_eval: None,
                in_check: false,
                piece_to: PieceTo::NULL_MOVE,
                quiet: None,
                is_sideline: false,
                killer: none,
                cutoffs: 0,
                excluded: none,
            }; MAX_PLY + 3],
            lines: vec![Vec::new(); MAX_PLY + 2],
            moves: Lists::default(),
            hopes_for_quarrels: true,
            root_depth: 0,
            selective_depth: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            stopped: false,
        }
    }
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    #[inline(always)]
    fn are_allies(&self, first: Player, second: Player) -> bool {
        first == second || (B::FOR_THREE && first != self.root.turn() && second != self.root.turn())
    }

    /// Whether three are in and the search allows for it, which the weak levels hardly do.
    #[inline(always)]
    fn is_wary(&self, board: &B) -> bool {
        B::FOR_THREE && board.players().len() == 3 && self.job.handicap.is_none()
    }

    /// The value for the mover of `parent` of `child`, which `search` finds for its own mover.
    #[inline(always)]
    fn descend(
        &mut self,
        parent: &B,
        child: &B,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> i32,
    ) -> i32 {
        self.hashes.push(parent.hash());
        let same_camp = B::FOR_THREE && self.are_allies(parent.turn(), child.turn());
        let value = search(self, if same_camp { window } else { window.negated() });
        self.hashes.pop();
        if same_camp { value } else { -value }
    }

    /// The position after `mv`, counted as a node.
    #[inline(always)]
    fn play(&mut self, board: &B, mv: RawMove, ply: usize) -> B {
        self.stack[ply].piece_to = PieceTo::of(board, mv);
        self.stack[ply].quiet = (!is_noisy(board, mv)).then(|| ButterflyIndex::of(board, mv));
        let mut next = *board;
        next.play(mv);
        self.arrive(&next, ply + 1);
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
        next
    }

    #[cold]
    fn poll(&mut self) {
        let Limits { nodes, time, .. } = *self.job.limits;
        let nodes_left = nodes.unwrap_or(u64::MAX).saturating_sub(self.publish_nodes());
        // No thread searches more than its share of what is left without looking again.
        self.next_poll =
            self.nodes + (nodes_left / self.shared.threads).clamp(1, NODES_BETWEEN_POLLS);
        let may_stop =
            self.job.is_helper || self.root_depth > 1 || self.nodes >= NODES_FOR_FIRST_DEPTH;
        self.stopped |= may_stop
            && (nodes_left == 0
                || self.shared.stop.load(Relaxed)
                || self.host.should_stop()
                || time.is_some_and(|time| self.host.elapsed() >= time.deadline()));
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// The value of a position that needs no search: the game is over, the mover's king enters, or
    /// the ending is solved.
    #[inline(always)]
    fn settled_value(&mut self, board: &B, ply: usize) -> Option<i32> {
        if let Some(winner) = board.winner() {
            let is_mate = B::FOR_THREE && !(board.occupied() & B::VORTEX_SPACE).any();
            let value = if is_mate { self.mate_by(winner, ply) } else { win_in(ply) };
            return Some(if self.are_allies(winner, board.turn()) { value } else { -value });
        }
        if B::FOR_THREE && !board.players().contains(&self.root.turn()) {
            return Some(win_in(ply));
        }
        // V14: a mate on the move that completes the fifty stands.
        if (board.plies_before_fifty() == 0 && board.has_move())
            || board.is_insufficient_material()
            || board.is_dead_draw()
            || self.repeats(board, ply)
        {
            return Some(self.draw(board.turn()));
        }
        if board.can_enter(board.turn()) {
            return Some(win_in(ply + 1));
        }
        self.solved_value(board.as_ending()?, ply)
    }

    /// A win counts only if the fifty-move rule cannot come first, so no other is traded into.
    #[inline(never)]
    fn solved_value(&mut self, board: &Round<16>, ply: usize) -> Option<i32> {
        let value = self.prober.as_mut()?.value(board)?;
        let is_in_time = u32::from(value.plies()) <= board.plies_before_fifty();
        Some(match value {
            Value::Win(plies) if is_in_time => win_in(ply + usize::from(plies)),
            Value::Loss(plies) if is_in_time => -win_in(ply + usize::from(plies)),
            _ => self.draw(board.turn()),
        })
    }

    /// The value of a draw for the camp of `player`.
    #[inline(always)]
    fn draw(&self, player: Player) -> i32 {
        let value = if B::ROUND { self.job.stakes.draw } else { 0 };
        if player == self.root.turn() { value } else { -value }
    }

    /// The value for `winner` of a mate that ends the game.
    #[inline(always)]
    fn mate_by(&self, winner: Player, ply: usize) -> i32 {
        let is_in_hand = B::ROUND && self.job.stakes.mate == Mate::IsInHand;
        if is_in_hand && winner == self.root.turn() { WORTH_OF_A_MATE } else { win_in(ply) }
    }

    /// The value for a mover who has no move.
    #[inline(always)]
    fn value_without_moves(&self, board: &B, ply: usize) -> i32 {
        match board.in_check() {
            true => -self.mate_by(board.next_player(), ply),
            false => self.draw(board.turn()),
        }
    }

    /// A position that recurs within the search is as good as drawn; one from the game must have
    /// been there twice.
    #[inline(always)]
    fn repeats(&self, board: &B, ply: usize) -> bool {
        let reversible = board.halfmove_clock() as usize;
        let reach = if B::PORTALS { reversible.max(PORTAL_REPETITION_PLIES) } else { reversible };
        let (hash, round) = (board.hash(), board.players().len());
        let (mut distance, mut seen) = (2 * round, false);
        while distance <= reach.min(self.hashes.len()) {
            if self.hashes[self.hashes.len() - distance] == hash {
                if seen || distance < ply {
                    return true;
                }
                seen = true;
            }
            distance += round;
        }
        false
    }

    /// Whether the other camp enters the Vortex unless this very move bars it.
    #[inline(always)]
    fn must_bar(&self, board: &B) -> bool {
        let next = board.next_player();
        if !B::ROUND || self.are_allies(next, board.turn()) {
            return false;
        }
        let last = board.player_after(next);
        board.can_enter(next)
            || (B::FOR_THREE && !self.are_allies(last, board.turn()) && board.can_enter(last))
    }

    #[inline(always)]
    fn key(&self, board: &B) -> u64 {
        board.hash() ^ self.salt
    }

    /// Starts on what every node needs, the slowest to come first.
    #[inline(always)]
    fn arrive(&mut self, board: &B, ply: usize) {
        self.histories.eval_cache.prefetch(self.key(board));
        self.job.table.prefetch(self.key(board));
        self.stack[ply].in_check = board.in_check();
    }

    /// The evaluation of a position, put right by what searches of its like have shown.
    #[inline(always)]
    fn static_eval(&mut self, board: &B, ply: usize) -> i32 {
        let last = &self.stack[ply - 1];
        if !B::FOR_THREE
            && last.piece_to == PieceTo::NULL_MOVE
            && let Some(before) = last.static_eval
        {
            return tuning::<B>().worth_of_the_turn - before;
        }
        let (key, correction) =
            (self.key(board), self.histories.corrections.of(self.correction_keys(board, ply)));
        let value = self.histories.eval_cache.get_or(
            key,
            #[inline(always)]
            || self.evaluator.evaluate(board),
        );
        self.faded(board, value) + correction
    }

    /// An evaluation, drawn towards the value of a draw.
    #[inline(always)]
    fn faded(&self, board: &B, value: i32) -> i32 {
        // A lead fades as the fifty moves run out, which makes the engine get on with it. Among
        // three, with progress so slow, it would throw pieces into the Vortex to restart the count.
        let idle =
            if board.players().len() == 3 { 0 } else { board.halfmove_clock().min(150) as i32 };
        // The fewer men are left, the more of a level game is a draw already.
        let draw = self.draw(board.turn());
        let life = draw * (board.occupied().count() as i32).min(params::LIVELY_MEN);
        let lead = value - life / params::LIVELY_MEN;
        draw + lead * (params::FADING_PLIES - idle) / params::FADING_PLIES
    }

    #[inline(always)]
    fn correction_keys(&self, board: &B, ply: usize) -> CorrectionKeys {
        CorrectionKeys::of(board, self.stack[ply - 1].piece_to)
    }
}
