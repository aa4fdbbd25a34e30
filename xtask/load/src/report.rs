use std::fmt;
use std::time::Duration;

/// A Markdown table of figures.
#[derive(Default)]
pub(crate) struct Report(Vec<[String; 3]>);

impl Report {
    pub(crate) fn add(&mut self, what: impl ToString, measured: impl ToString) {
        self.compare(what, measured, "");
    }

    pub(crate) fn compare(&mut self, what: impl ToString, measured: impl ToString, ratio: &str) {
        self.0.push([what.to_string(), measured.to_string(), ratio.to_owned()]);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "| what | measured | against |\n| --- | --- | --- |")?;
        self.0.iter().try_for_each(|row| writeln!(f, "| {} |", row.join(" | ")))
    }
}

/// Measured delays, in order.
#[derive(Default)]
pub(crate) struct Delays(Vec<Duration>);

impl FromIterator<Duration> for Delays {
    fn from_iter<I: IntoIterator<Item = Duration>>(delays: I) -> Delays {
        let mut delays: Vec<_> = delays.into_iter().collect();
        delays.sort_unstable();
        Delays(delays)
    }
}

impl Delays {
    pub(crate) fn extend(&mut self, other: Delays) {
        self.0.extend(other.0);
        self.0.sort_unstable();
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// The least delay, in milliseconds, that `percent` of all do not exceed.
    pub(crate) fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.saturating_sub(1)).map_or(f64::NAN, |delay| delay.as_secs_f64() * 1e3)
    }

    /// Such as `p99 2.5× the echo`.
    pub(crate) fn against(&self, other: &Delays, name: &str) -> String {
        format!("p99 {:.1}× {name}", self.percentile(99) / other.percentile(99))
    }
}

impl fmt::Display for Delays {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [median, p99, most] = [50, 99, 100].map(|percent| self.percentile(percent));
        write!(f, "median {median:.2} ms, p99 {p99:.2} ms, most {most:.0} ms")
    }
}

#[test]
fn a_percentile_is_the_nearest_rank() {
    let delays: Delays = (1..=200).rev().map(Duration::from_millis).collect();
    assert_eq!(delays.to_string(), "median 100.00 ms, p99 198.00 ms, most 200 ms");
}
