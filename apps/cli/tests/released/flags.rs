//! Each released flag is given to today's program, so it may be hidden or have become an alias.

use std::collections::BTreeSet;

use crate::{assert_keeps, printed, sections, vorchess};

/// The help of a command, then that of each command under it.
fn transcript(command: &str) -> String {
    let help = help(command).unwrap();
    let names = listed(&help, "Commands:").filter_map(|line| line.split(' ').next());
    let inner = names.filter(|&name| name != "help");
    let inner: String = inner.map(|name| transcript(&format!("{command} {name}"))).collect();
    format!("\n$ {command}\n{help}{inner}")
}

fn help(command: &str) -> Option<String> {
    let line = command.split(' ').skip(1).chain(["-h"]);
    let help = accepts(command, &[]).then(|| printed(vorchess().args(line)))?;
    Some(help.lines().map(|line| line.trim_end().replace(".exe", "") + "\n").collect())
}

/// Arguments are checked in order, so `--help` is reached only if all before it are good.
fn accepts(command: &str, args: &[String]) -> bool {
    let mut line = vorchess();
    line.args(command.split(' ').skip(1)).args(args).arg("--help");
    line.output().unwrap().status.success()
}

fn listed<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let lines = help.lines().skip_while(move |&line| line != heading).skip(1);
    lines.take_while(|line| !line.is_empty()).map(str::trim)
}

/// What help says in brackets, as in `[env: NAME=]`.
fn noted<'a>(entry: &'a str, label: &str) -> Option<&'a str> {
    entry.split_once(&format!("[{label}: "))?.1.split([']', '=']).next()
}

/// The words of an entry before its description, such as `-o`, `--output` and `<FILE>`.
fn syntax(entry: &str) -> impl Iterator<Item = &str> {
    entry.split("  ").next().unwrap().split(' ').map(|word| word.trim_end_matches(','))
}

/// Every value that help lists for an entry, or else one of its type.
fn values<'a>(entry: &'a str, placeholder: &str) -> Vec<&'a str> {
    if let Some(values) = noted(entry, "possible values") {
        return values.split(", ").collect();
    }
    vec![match placeholder.trim_matches(['<', '>', '[', ']', '.']) {
        "N" | "MB" | "PLIES" | "DEPTH" | "LEVEL" | "ROUND" | "TABLE" => "2",
        "MS" | "SIZE" => "400",
        "P" => "0.05",
        "ELO0,ELO1" => "0,5.5",
        "SECONDS+INCREMENT" | "MIN+SEC" => "5+3",
        "ADDR:PORT" => "127.0.0.1:8081",
        "URL" | "LINK" => "http://127.0.0.1:8081/g/abc",
        "PLAYER" if entry.contains("--view") => "black",
        "PLAYER" => "level:2",
        "FROMTO" => "e2e4",
        "SPACE" | "MOVE" => "e4",
        _ => "some text",
    }]
}

/// Ways to use each argument and each flag of a command.
fn uses(help: &str) -> Vec<Vec<String>> {
    let (mut uses, mut earlier) = (Vec::new(), Vec::new());
    for entry in listed(help, "Arguments:") {
        let placeholders: Vec<_> = syntax(entry).collect();
        let values = values(entry, placeholders[0]);
        let times = placeholders.len() + usize::from(placeholders.concat().ends_with("..."));
        let given = |value: &&str| [earlier.clone(), vec![(*value).to_owned(); times]].concat();
        uses.extend(values.iter().map(given));
        earlier.push(values[0].to_owned());
    }
    for entry in listed(help, "Options:") {
        let (names, placeholders): (Vec<_>, Vec<_>) =
            syntax(entry).partition(|word| word.starts_with('-'));
        for name in names {
            if placeholders.iter().all(|placeholder| placeholder.starts_with('[')) {
                uses.push(vec![name.to_owned()]);
            }
            let values = placeholders.iter().flat_map(|placeholder| values(entry, placeholder));
            uses.extend(values.map(|value| vec![format!("{name}={value}")]));
        }
    }
    uses
}

/// The flags that must be given. Of each set, any one will do.
fn required_flags(help: &str) -> Vec<BTreeSet<&str>> {
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    let mut depth = 0;
    let terms = usage.split(move |letter| {
        depth += i32::from("<[".contains(letter)) - i32::from(">]".contains(letter));
        letter == ' ' && depth == 0
    });
    let required = terms.filter(|term| !term.starts_with('['));
    let words = required.map(|term| term.split(['<', '>', '|', ' ']));
    let flags = words.map(|words| words.filter(|word| word.starts_with("--")).collect());
    flags.filter(|flags: &BTreeSet<_>| !flags.is_empty()).collect()
}

fn required_arguments(help: &str) -> usize {
    listed(help, "Arguments:").flat_map(syntax).filter(|word| word.starts_with('<')).count()
}

fn variables(help: &str) -> BTreeSet<&str> {
    help.lines().filter_map(|entry| noted(entry, "env")).collect()
}

fn command_breaks(command: &str, released: &str) -> Vec<String> {
    let Some(current) = help(command) else { return vec![format!("`{command}` is gone")] };
    let refused = uses(released).into_iter().filter(|args| !accepts(command, args));
    let mut breaks: Vec<_> = refused.map(|args| format!("refuses {}", args.join(" "))).collect();
    for flags in required_flags(&current) {
        if !required_flags(released).iter().any(|before| before.is_subset(&flags)) {
            breaks.push(format!("requires {}", Vec::from_iter(flags).join(" or ")));
        }
    }
    if required_arguments(&current) > required_arguments(released) {
        breaks.push("requires another argument".to_owned());
    }
    let (before, read) = (variables(released), variables(&current));
    breaks.extend(before.difference(&read).map(|name| format!("ignores {name}")));
    breaks.iter().map(|what| format!("`{command}` {what}")).collect()
}

fn breaks(released: &str, _current: &str) -> Vec<String> {
    sections(released).flat_map(|(command, help)| command_breaks(command, help)).collect()
}

#[test]
fn every_released_command_and_flag_is_accepted() {
    assert_keeps("help.txt", &transcript("vorchess"), breaks);
}

#[test]
fn each_kind_of_break_is_noticed() {
    let imagined = "
$ vorchess juggle
Usage: vorchess juggle

$ vorchess tournament new
Usage: vorchess tournament new [OPTIONS] --players <LIST>

Options:
      --gone             A switch
      --title            A switch that takes a value today
      --rounds <TEXT>    Text that is a number today
      --format <FORMAT>  Optional [env: FORMAT=] [possible values: swiss, knockout]
";
    let expected = [
        "refuses --gone",
        "refuses --title",
        "refuses --rounds=some text",
        "refuses --format=knockout",
        "requires --format",
        "requires another argument",
        "ignores FORMAT",
    ];
    let found = breaks(imagined, "");
    assert_eq!(found[0], "`vorchess juggle` is gone");
    assert_eq!(found[1..], expected.map(|what| format!("`vorchess tournament new` {what}")));
}
