//! Finds few tables of three at which given pairs all meet: a covering design.
//!
//! The search starts with the fewest tables that counting allows. It takes a pair that has not met
//! and moves one of the two to a table of the other, wherever that parts the fewest pairs. Only
//! if that gets nowhere for long does it add a table.

use fastrand::Rng;

use super::{below, cheapest};

const STEPS_PER_TABLE: usize = 300;

/// `due[a][b]` is how often `a` and `b` must meet. There are at least three players.
pub(super) fn fewest_tables(due: &[Vec<i32>], rng: &mut Rng) -> Vec<[usize; 3]> {
    let seats: usize = due.iter().map(|row| (row.iter().sum::<i32>() as usize).div_ceil(2)).sum();
    let mut search = Search::new(due);
    while search.tables.len() < seats.div_ceil(3) && !search.unmet.is_empty() {
        search.add_table(rng);
    }
    // When the bound is out of reach it may be so by far, so each further try is shorter.
    let mut steps = STEPS_PER_TABLE * search.tables.len();
    loop {
        for _ in 0..steps {
            if search.unmet.is_empty() {
                break;
            }
            search.step(rng);
        }
        if search.unmet.is_empty() {
            return search.tables;
        }
        search.add_table(rng);
        steps = (steps / 2).max(STEPS_PER_TABLE);
    }
}

struct Search {
    /// Meetings still due, and below zero for pairs that meet more than they must.
    due: Vec<Vec<i32>>,
    /// The pairs with meetings due, the lower player first.
    unmet: Vec<(usize, usize)>,
    tables: Vec<[usize; 3]>,
    tables_of: Vec<Vec<usize>>,
    last_changed: Option<usize>,
}

impl Search {
    fn new(due: &[Vec<i32>]) -> Search {
        let pairs = (0..due.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        Search {
            due: due.to_vec(),
            unmet: pairs.filter(|&(a, b)| due[a][b] > 0).collect(),
            tables: vec![],
            tables_of: vec![vec![]; due.len()],
            last_changed: None,
        }
    }

    fn add_table(&mut self, rng: &mut Rng) {
        let (a, b) = self.unmet[below(rng, self.unmet.len())];
        let others = (0..self.due.len()).filter(|&c| c != a && c != b);
        let choices = others.map(|c| (-self.due[a][c].min(1) - self.due[b][c].min(1), c));
        let (_, c) = cheapest(rng, choices).expect("there is a third player");
        for (player, next) in [(a, b), (b, c), (c, a)] {
            self.tables_of[player].push(self.tables.len());
            self.change_due(player, next, -1);
        }
        self.tables.push([a, b, c]);
    }

    fn step(&mut self, rng: &mut Rng) {
        let (a, b) = self.unmet[below(rng, self.unmet.len())];
        let mut moves = vec![];
        for (host, guest) in [(a, b), (b, a)] {
            for &table in &self.tables_of[host] {
                let seated = self.tables[table];
                if seated.contains(&guest) || self.last_changed == Some(table) {
                    continue;
                }
                let (x, y) = others(seated, host);
                for (leaves, stays) in [(x, y), (y, x)] {
                    let parted = |other: usize| i32::from(self.due[leaves][other] >= 0);
                    let cost = parted(host) + parted(stays) - i32::from(self.due[guest][stays] > 0);
                    moves.push((cost, (table, leaves, guest)));
                }
            }
        }
        self.last_changed = None;
        let Some((cost, (table, leaves, guest))) = cheapest(rng, moves.into_iter()) else { return };
        // Every move joins the chosen pair, so one of cost 2 is a step back. Few are needed.
        if cost < 2 || below(rng, self.tables.len()) == 0 {
            self.replace(table, leaves, guest);
        }
    }

    fn replace(&mut self, table: usize, leaves: usize, guest: usize) {
        let (x, y) = others(self.tables[table], leaves);
        for stays in [x, y] {
            self.change_due(leaves, stays, 1);
            self.change_due(guest, stays, -1);
        }
        self.tables[table] = [x, y, guest];
        self.tables_of[leaves].retain(|&other| other != table);
        self.tables_of[guest].push(table);
        self.last_changed = Some(table);
    }

    fn change_due(&mut self, a: usize, b: usize, change: i32) {
        let (pair, before) = ((a.min(b), a.max(b)), self.due[a][b]);
        self.due[a][b] += change;
        self.due[b][a] += change;
        match (before, before + change) {
            (0, 1) => self.unmet.push(pair),
            (1, 0) => self.unmet.retain(|&other| other != pair),
            _ => {}
        }
    }
}

fn others([a, b, c]: [usize; 3], player: usize) -> (usize, usize) {
    match player {
        _ if player == a => (b, c),
        _ if player == b => (a, c),
        _ => (a, b),
    }
}
