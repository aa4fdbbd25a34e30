use std::collections::BTreeMap;
use std::io::{Seek, Write};

use crate::{assert_keeps, printed, vorchess};

/// The words after each option's name, from `type` on.
fn options(greeting: &str) -> BTreeMap<&str, Vec<&str>> {
    let lines = greeting.lines().filter_map(|line| line.strip_prefix("option name "));
    let options = lines.map(|line| line.split_at(line.find(" type ").unwrap()));
    options.map(|(name, rest)| (name, rest.split_whitespace().collect())).collect()
}

fn breaks(released: &str, current: &str) -> Vec<String> {
    let (current, mut breaks) = (options(current), Vec::new());
    let number = |text: &str| text.parse::<i64>().unwrap();
    for (name, released) in options(released) {
        let Some(current) = current.get(name) else {
            breaks.push(format!("{name} is gone"));
            continue;
        };
        for &[key, before] in released.as_chunks().0 {
            let mut offered = current.as_chunks().0.iter().filter(|[other, _]| *other == key);
            let is_kept = offered.any(|&[_, value]| match key {
                "min" => number(value) <= number(before),
                "max" => number(value) >= number(before),
                "default" => true,
                _ => value == before,
            });
            breaks.extend((!is_kept).then(|| format!("{name} has lost `{key} {before}`")));
        }
    }
    breaks
}

#[test]
fn every_released_option_takes_its_values() {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(b"uci\nquit\n").unwrap();
    input.rewind().unwrap();
    assert_keeps("uci.txt", &printed(vorchess().arg("uci").stdin(input)), breaks);
}

#[test]
fn each_kind_of_break_is_noticed() {
    let released = "option name Clear Hash type button\n\
        option name Hash type spin min 1 max 9\n\
        option name Ponder type check\n\
        option name Style type combo var calm var wild";
    let current = "option name Hash type spin min 0 max 8\n\
        option name Ponder type string\n\
        option name Style type combo var calm var sly";
    let expected = [
        "Clear Hash is gone",
        "Hash has lost `max 9`",
        "Ponder has lost `type check`",
        "Style has lost `var wild`",
    ];
    assert_eq!(breaks(released, current), expected);
}
