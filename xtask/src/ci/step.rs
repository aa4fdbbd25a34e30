//! Running the steps, and summing up how each ended.

use std::time::Instant;

use anyhow::{Result, ensure};

/// How a step that did not fail ended.
pub(crate) enum Done {
    Passed,
    /// A tool is missing and could not be installed. The text says what that leaves unchecked, and
    /// how to get the tool.
    Skipped(String),
}

pub(crate) type Step = (&'static str, fn() -> Result<Done>);

/// The steps that are named, or all if none is.
pub(crate) fn chosen(steps: &[Step], names: &[String]) -> Vec<Step> {
    let wanted = |step: &&Step| names.is_empty() || names.iter().any(|name| name == step.0);
    steps.iter().filter(wanted).copied().collect()
}

/// Runs every step, also after one has failed, so that one run shows all that is wrong.
pub(crate) fn run_steps(steps: &[Step], skips_fail: bool) -> Result<()> {
    let mut summary = String::new();
    let mut failed = Vec::new();
    for &(name, step) in steps {
        eprintln!("\n== {name}");
        let started = Instant::now();
        let (passed, verdict) = match step() {
            Ok(Done::Passed) => (true, "ok".to_owned()),
            Ok(Done::Skipped(why)) if skips_fail => {
                (false, format!("FAILED: nothing may be skipped here, and this skips {why}"))
            }
            Ok(Done::Skipped(why)) => (true, format!("SKIPPED {why}")),
            Err(error) => (false, format!("FAILED: {error:#}")),
        };
        summary += &format!("{name:<10}{:>4} s  {verdict}\n", started.elapsed().as_secs());
        failed.extend((!passed).then_some(name));
    }
    eprint!("\n{summary}");
    ensure!(failed.is_empty(), "these steps failed: {}", failed.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASSES: Step = ("passes", || Ok(Done::Passed));
    const SKIPS: Step = ("skips", || Ok(Done::Skipped("no tool".into())));
    const FAILS: Step = ("fails", || anyhow::bail!("broken"));

    #[test]
    fn a_skip_fails_only_where_ci_is_set() {
        assert!(run_steps(&[PASSES, SKIPS], false).is_ok());
        assert!(run_steps(&[PASSES, SKIPS], true).is_err());
    }

    #[test]
    fn steps_go_on_after_a_failure() {
        let error = run_steps(&[FAILS, PASSES, SKIPS], true).unwrap_err();
        assert_eq!(error.to_string(), "these steps failed: fails, skips");
    }
}
