//! Scores with error bars, Elo, and the sequential test.
//!
//! The games of one round share an opening and are not independent, so a round is one sample.

use std::collections::BTreeMap;

/// A win is worth this many shares, so that a draw divides evenly between two players or three.
pub(super) const SHARES: u32 = 6;

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_964;

/// One player's results, round by round.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    seats: u32,
    /// How many rounds gave each total of shares.
    rounds: BTreeMap<u32, u32>,
    /// How many of them only repeated an earlier one. They do not narrow the intervals.
    pub(super) repeats: u32,
}

/// A value and its 95% confidence interval. JSON shows what is infinite as `null`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(super) struct Estimate {
    pub(super) value: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Sample {
    pub(super) fn new(seats: usize) -> Sample {
        Sample { seats: seats as u32, rounds: BTreeMap::new(), repeats: 0 }
    }

    pub(super) fn add_round(&mut self, shares: u32) {
        *self.rounds.entry(shares).or_default() += 1;
    }

    /// Each score of a round, from 0 to 1, with how often it came up.
    fn scores(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        let most = f64::from(SHARES * self.seats);
        self.rounds.iter().map(move |(&shares, &count)| (f64::from(shares) / most, count.into()))
    }

    /// The share of the games won, in a Wilson interval, which stays honest near 0 and 1.
    pub(super) fn score(&self) -> Estimate {
        let rounds: f64 = self.scores().map(|(_, count)| count).sum();
        let mean = self.scores().map(|(score, count)| score * count).sum::<f64>() / rounds;
        let spread: f64 = self.scores().map(|(score, count)| (score - mean).powi(2) * count).sum();
        let distinct = rounds - f64::from(self.repeats);
        let (rounds, spread) = (distinct, spread * distinct / rounds);
        let (coin, seats) = (mean * (1.0 - mean), f64::from(self.seats));
        // As many tosses of a coin as would vary this much. One round's worth of a coin's own
        // variance is added, lest a few equal rounds pass for certainty.
        let tosses = if coin > 0.0 {
            coin * rounds * rounds / (spread + coin / seats)
        } else {
            rounds * seats
        };
        let pull = Z * Z / tosses;
        let margin = (pull * coin + pull * pull / 4.0).sqrt();
        let bound = |margin: f64| (mean + pull / 2.0 + margin) / (1.0 + pull);
        let low = if mean > 0.0 { bound(-margin) } else { 0.0 };
        Estimate { value: mean, low, high: if mean < 1.0 { bound(margin) } else { 1.0 } }
    }

    /// The lead over the opponents. Among three, equals each score a third.
    pub(super) fn elo(&self) -> Estimate {
        let elo = |score: f64| 400.0 * (f64::from(self.seats - 1) * score / (1.0 - score)).log10();
        let Estimate { value, low, high } = self.score();
        Estimate { value: elo(value), low: elo(low), high: elo(high) }
    }

    /// The log-likelihood of the results, under the likeliest distribution that fits `elo`.
    fn log_likelihood(&self, elo: f64) -> f64 {
        let strength = 10f64.powf(elo / 400.0);
        let expected = strength / (strength + f64::from(self.seats - 1));
        // A trace of each extreme lets any mean be fitted, also after nothing but wins.
        let scores = self.scores().chain([(0.0, 1e-3), (1.0, 1e-3)]);
        let gaps = scores.map(|(score, count)| (score - expected, count));
        // That distribution divides each frequency by `1 + tilt * gap`. Bisection finds the tilt.
        let (mut low, mut high) = (-1.0 / (1.0 - expected), 1.0 / expected);
        for _ in 0..50 {
            let tilt = f64::midpoint(low, high);
            let excess: f64 =
                gaps.clone().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum();
            *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        }
        let tilt = f64::midpoint(low, high);
        -gaps.map(|(gap, count)| count * (tilt * gap).ln_1p()).sum::<f64>()
    }
}

/// A sequential probability ratio test of whether the first player leads by `elo1` or by `elo0`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(super) struct Sprt {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub(super) alpha: f64,
    /// The chance of the opposite mistake.
    pub(super) beta: f64,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(super) struct Standing {
    #[serde(flatten)]
    pub(super) test: Sprt,
    pub(super) llr: f64,
    pub(super) lower: f64,
    pub(super) upper: f64,
    /// `H0` or `H1`, once the ratio has left its bounds.
    pub(super) accepted: Option<&'static str>,
}

impl Sprt {
    pub(super) fn judge(self, sample: &Sample) -> Standing {
        let llr = sample.log_likelihood(self.elo1) - sample.log_likelihood(self.elo0);
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted = (llr >= upper).then_some("H1").or((llr <= lower).then_some("H0"));
        Standing { test: self, llr, lower, upper, accepted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rounds of two games, by how many of them scored 0, ½, 1, 1½ and 2.
    fn pairs(counts: [u32; 5]) -> Sample {
        let rounds = (0..).step_by(3).zip(counts).filter(|&(_, count)| count > 0).collect();
        Sample { seats: 2, rounds, repeats: 0 }
    }

    #[track_caller]
    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
    }

    #[test]
    fn elo_follows_the_logistic_curve() {
        assert_near(pairs([0, 0, 0, 9, 0]).elo().value, 190.85, 0.01);
        let mut even = Sample::new(3);
        even.add_round(SHARES);
        assert_near(even.elo().value, 0.0, 1e-9);
    }

    #[test]
    fn a_clean_sweep_still_has_an_error_bar() {
        let score = pairs([0, 0, 0, 0, 50]).score();
        // Wilson's bound for 100 of 100.
        assert_near(score.low, 0.963, 0.001);
        assert_eq!((score.value, score.high), (1.0, 1.0));
    }

    /// A round of two games, each drawn three times in ten, in which the player expects `score`.
    fn simulate_round(rng: &mut fastrand::Rng, score: f64) -> u32 {
        let mut game = || match rng.f64() {
            luck if luck < 0.3 => SHARES / 2,
            luck if luck < 0.3 + score - 0.15 => SHARES,
            _ => 0,
        };
        game() + game()
    }

    #[test]
    fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut covers = || {
            let mut sample = Sample::new(2);
            (0..50).for_each(|_| sample.add_round(simulate_round(&mut rng, 0.7)));
            (sample.score().low..sample.score().high).contains(&0.7)
        };
        assert_near((0..2000).filter(|_| covers()).count() as f64 / 2000.0, 0.95, 0.015);
    }

    #[test]
    fn the_sequential_test_errs_about_as_rarely_as_it_says() {
        let test = Sprt { elo0: 0.0, elo1: 100.0, alpha: 0.05, beta: 0.05 };
        let mut rng = fastrand::Rng::with_seed(2);
        for (score, wrong) in [(0.5, "H1"), (0.64, "H0")] {
            let mut decide = || {
                let mut sample = Sample::new(2);
                loop {
                    sample.add_round(simulate_round(&mut rng, score));
                    if let Some(accepted) = test.judge(&sample).accepted {
                        break accepted;
                    }
                }
            };
            let errors = (0..300).filter(|_| decide() == wrong).count();
            assert!((1..=24).contains(&errors), "{errors} errors in 300 tests");
        }
    }
}
