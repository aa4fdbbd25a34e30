//! Iterative deepening over the first moves: aspiration windows, several lines, and when to stop.

use vorchess_core::board::{Bits, RawMove, Stage};

use super::exchange::gain;
use super::params::tuning;
use super::picker::sort_best_first;
use super::{Window, Worker, params};
use crate::eval::Evaluator;
use crate::score::{INFINITY, MAX_PLY, WIN, is_decided};
use crate::search_board::{SearchBoard, list_moves};
use crate::{Line, Report, Score};

const MAX_DEPTH: u32 = MAX_PLY as u32 - 20;

pub(super) struct RootMove {
    /// Begins with the move itself.
    line: Vec<RawMove>,
    /// As last found while the move was the best of those searched.
    value: i32,
    /// Added to the move's value: a weak level's misjudgement, a sure loss counted again, or the
    /// cost of restarting the fifty-move count.
    pub(super) bias: i32,
    /// Among three: its exposure, which is dear to find, is part of the bias.
    is_vetted: bool,
    nodes: u64,
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Searches ever deeper until a limit is reached.
    pub(crate) fn deepen(mut self) -> Option<Report> {
        let limits = self.job.limits;
        let mut moves = self.root_moves();
        let mut best = moves.first()?.line[0];
        let lines = limits.lines.clamp(1, moves.len());
        let is_careless = self.job.handicap.is_some_and(|handicap| handicap.careless);
        let last_depth =
            if is_careless { 1 } else { limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) };
        self.stack[0].static_eval =
            (!self.root.in_check()).then(|| self.evaluator.evaluate(&self.root));

        if self.is_wary(&self.root) {
            self.count_sure_losses_twice(&mut moves);
        }

        let (mut last_report, mut stable_depths) = (None, 0);
        for depth in 1..=last_depth {
            self.root_depth = depth as i32;
            for line in 0..lines {
                self.aspire(&mut moves[line..]);
            }
            if self.stopped {
                break;
            }
            sort_best_first(&mut moves[..lines], &|root_move| root_move.value);
            let report = last_report.insert(self.report(depth, &moves[..lines]));
            self.host.report(report);
            if self.job.stakes.is_second_best(self.job.game.position(), &report.lines[0]) {
                break;
            }

            stable_depths = if moves[0].line[0] == best { stable_depths + 1 } else { 0 };
            best = moves[0].line[0];
            if self.has_thought_enough(&moves, stable_depths) {
                break;
            }
        }
        // An unfinished depth may have found a better move, but leaves several lines out of step.
        let latest =
            self.report(last_report.as_ref().map_or(0, |report| report.depth), &moves[..1]);
        Some(match last_report {
            Some(finished) if lines > 1 => Report { lines: finished.lines, ..latest },
            _ => latest,
        })
    }

    fn root_moves(&self) -> Vec<RootMove> {
        let mut moves = list_moves(&self.root, Stage::All, B::Set::FULL);
        let is_asked_for =
            |mv: &RawMove| self.job.limits.root_moves.contains(&self.root.to_move(*mv));
        if moves.iter().any(is_asked_for) {
            moves.retain(is_asked_for);
        }
        sort_best_first(&mut moves, &|&mv| gain(&self.root, mv));

        let (spread, seed) =
            self.job.handicap.map_or((0, 0), |handicap| (handicap.misjudgement, handicap.seed));
        let mut random = fastrand::Rng::with_seed(seed);
        // The sum of two draws, because small errors are commoner than great ones.
        let mut misjudgement = || random.i32(0..=spread) - random.i32(0..=spread);
        let idle = self.job.limits.scoring.map_or(0, |_| self.root.halfmove_clock().min(150));
        let restart = |mv| params::RESTART_PENALTY * idle as i32 * i32::from(B::throws_away(mv));
        moves
            .into_iter()
            .map(|mv| RootMove {
                line: vec![mv],
                value: 0,
                bias: misjudgement() - restart(mv),
                is_vetted: !self.is_wary(&self.root),
                nodes: 0,
            })
            .collect()
    }

    fn has_thought_enough(&mut self, moves: &[RootMove], stable_depths: u32) -> bool {
        let Some(time) = self.job.limits.time else { return false };
        let is_proven =
            is_decided(moves[0].value) && self.root_depth > 2 * (WIN - moves[0].value.abs()) + 2;
        let node_share = (100 * moves[0].nodes / self.nodes.max(1)) as u32;
        // A weak level must play alike with and without a clock.
        let is_obvious = self.job.handicap.is_none()
            && (is_proven || (moves.len() == 1 && self.root_depth >= 4));
        is_obvious
            || self.host.elapsed() >= time.aim(params::time_percent(stable_depths, node_share))
    }

    /// Brings the best of `moves` to the front, trying a narrow window round its last value first.
    fn aspire(&mut self, moves: &mut [RootMove]) {
        let (guess, mut width) = (moves[0].value, tuning::<B>().aspiration_width);
        let mut window = Window::WHOLE;
        if self.root_depth >= params::ASPIRATION_DEPTH && !is_decided(guess) {
            window = Window { alpha: guess - width, beta: guess + width };
        }
        let mut depth = self.root_depth;
        while !self.stopped {
            let value = self.search_root(moves, window, depth);
            // Now, before the next pass overwrites the entries that prove it.
            if is_decided(moves[0].value) && !self.job.is_helper {
                self.complete_mating_line(&mut moves[0].line, moves[0].value);
            }
            width += width / 2;
            if value <= window.alpha {
                window = Window {
                    alpha: (value - width).max(-INFINITY),
                    beta: window.alpha.midpoint(window.beta) + 1,
                };
                depth = self.root_depth;
            } else if value >= window.beta {
                window.beta = (value + width).min(INFINITY);
                depth = (depth - i32::from(!is_decided(value))).max(self.root_depth - 3);
            } else {
                return;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window, depth: i32) -> i32 {
        let mut best_value = -INFINITY;
        for place in 0..moves.len() {
            let nodes_before = self.nodes;
            let mut value = self.search_root_move(&moves[place], place, window, depth);
            if value > window.alpha && !is_decided(value) && self.vet(&mut moves[place]) {
                value = self.search_root_move(&moves[place], place, window, depth);
            }
            moves[place].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best_value = best_value.max(value);
            if value > window.alpha {
                self.extend_line(0, moves[place].line[0]);
                moves[place].line.clone_from(&self.lines[0]);
                (moves[place].value, window.alpha) = (value, value);
                moves[..=place].rotate_right(1);
                if value >= window.beta {
                    break;
                }
            }
        }
        best_value
    }

    /// Counts the exposure of a move that is about to become the best, and tells if it has any.
    fn vet(&mut self, root_move: &mut RootMove) -> bool {
        if !B::FOR_THREE || self.stopped || std::mem::replace(&mut root_move.is_vetted, true) {
            return false;
        }
        let line = std::mem::take(&mut self.lines[1]);
        let exposure = self.exposure(root_move.line[0]);
        self.lines[1] = line;
        root_move.bias -= exposure;
        exposure > 0
    }

    /// The value of one first move, its bias included.
    pub(super) fn search_root_move(
        &mut self,
        root_move: &RootMove,
        place: usize,
        window: Window,
        depth: i32,
    ) -> i32 {
        let (root, mv) = (self.root, root_move.line[0]);
        let next = self.play(&root, mv, 0);
        let shift = |value: i32, by: i32| if is_decided(value) { value } else { value + by };
        let mut search = |window: Window, depth: i32| {
            let window = Window {
                alpha: shift(window.alpha, -root_move.bias),
                beta: shift(window.beta, -root_move.bias),
            };
            let value = match self.job.handicap {
                Some(handicap) if handicap.careless => {
                    self.descend(&root, &next, window, |worker, _| worker.glance(&next))
                }
                _ => self.search_child([&root, &next], window, depth - 1, 1, !window.is_pv()),
            };
            shift(value, root_move.bias)
        };
        if place > 0 {
            let is_late = place > 3 && depth >= 3 && gain(&root, mv) == 0 && !next.in_check();
            let reduction = if is_late {
                tuning::<B>().late_move_reduction(depth, place as i32)
                    - tuning::<B>().root_allowance
            } else {
                0
            };
            let scout = Window::above(window.alpha);
            let mut value = search(scout, (depth - reduction).clamp(depth.min(2), depth));
            if value > window.alpha && reduction > 0 {
                value = search(scout, depth);
            }
            if value <= window.alpha {
                return value;
            }
        }
        search(window, depth)
    }

    /// What a position looks like to someone who does not ask what comes next.
    fn glance(&mut self, board: &B) -> i32 {
        match self.settled_value(board, 1) {
            Some(value) => value,
            None if board.has_move() => self.evaluator.evaluate(board),
            None => self.quiesce(board, Window::WHOLE, 1, 0),
        }
    }

    fn report(&mut self, depth: u32, moves: &[RootMove]) -> Report {
        Report {
            depth,
            selective_depth: depth.max(self.selective_depth as u32),
            nodes: self.publish_nodes(),
            hash_permille: self.job.table.permille_full(),
            lines: moves.iter().map(|root_move| self.line_of(root_move)).collect(),
        }
    }

    fn line_of(&self, root_move: &RootMove) -> Line {
        let (mut board, line, mut own_moves) = (self.root, &root_move.line, 0);
        for &mv in line {
            own_moves += u32::from(board.turn() == self.root.turn());
            board.play(mv);
        }
        let score = Score::from_value(root_move.value, |plies| {
            for _ in line.len()..plies {
                own_moves += u32::from(board.turn() == self.root.turn());
                board.pass();
            }
            own_moves
        });
        Line { score, moves: line.iter().map(|&mv| self.root.to_move(mv)).collect(), verdict: None }
    }
}
