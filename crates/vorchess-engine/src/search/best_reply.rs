//! Among three, in play: between two turns of the engine only one opponent makes a quiet move, and
//! the other waits or captures (best-reply search).
//!
//! Real opponents seldom plan together. A search that expects them to sees every piece as lost, and
//! every plan of its own as spoilt by the third player.

use vorchess_core::Role;
use vorchess_core::board::Bits;

use super::Worker;
use super::node::Node;
use crate::eval::Evaluator;
use crate::search_board::SearchBoard;

/// Keeps apart in the table a position whose mover has to wait.
const SALT_OF_WAITING: u64 = 0x5555_1234_5555_9876;

/// What the mover of a node is allowed besides captures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    /// Any move.
    Free,
    /// Any move, or a pass that leaves the quiet move to the other opponent.
    FreeOrPass,
    /// A pass or a flight, since the other opponent has made the quiet move.
    Waiting,
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Analysis does not, since its lines must be whole. Nor is it safe once a king can be checked
    /// or can race.
    #[inline(always)]
    pub(super) fn expects_one_reply(&self, board: &B) -> bool {
        self.is_wary(board)
            && self.job.limits.scoring.is_some()
            && !(board.role(Role::King) & B::OPEN_GROUND).any()
    }

    #[inline(always)]
    pub(super) fn reply_at(&self, board: &B, ply: usize) -> Reply {
        if !self.expects_one_reply(board) || board.turn() == self.root.turn() {
            Reply::Free
        } else if board.next_player() != self.root.turn() {
            Reply::FreeOrPass
        } else if self.stack[ply - 1].quiet.is_some() {
            Reply::Waiting
        } else {
            Reply::Free
        }
    }

    #[inline(always)]
    pub(super) fn key_of_node(&self, board: &B, reply: Reply) -> u64 {
        self.key(board) ^ if reply == Reply::Waiting { SALT_OF_WAITING } else { 0 }
    }

    /// Unlike a null move, it is searched as deeply as any move.
    #[inline(never)]
    pub(super) fn value_of_pass(&mut self, board: &B, node: &Node) -> i32 {
        let Node { window, depth, ply, is_cut_node, reply, .. } = *node;
        let child_is_cut_node = !window.is_pv() && is_cut_node != (reply == Reply::Waiting);
        self.after_null_move(board, ply, |worker, passed| {
            worker.search_child([board, passed], window, depth - 1, ply + 1, child_is_cut_node)
        })
    }

    /// The men that may make a quiet move. Of a waiting opponent's, the officers that the engine
    /// attacks, or a fork of both opponents would seem to win one.
    #[inline(always)]
    pub(super) fn free_to_move(&self, board: &B, reply: Reply) -> B::Set {
        if reply != Reply::Waiting {
            return B::Set::FULL;
        }
        let (occupied, engines) = (board.occupied(), board.army(self.root.turn()));
        (board.officers(board.turn()) & B::OPEN_GROUND)
            .ones()
            .filter(|&space| (board.attackers(space, occupied) & engines).any())
            .fold(B::Set::EMPTY, |attacked, space| attacked | B::Set::bit(space))
    }
}
