//! Only the names and types of fields are compared, never their values.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use crate::{assert_keeps, printed, sections, vorchess};

/// Between them these show every field, however the engine plays and whoever is paired.
const COMMANDS: &str = "\
moves --json e4
moves --json --variant chess f3 e5 g4 Qh4
replay --json mate.pgn
analyse --json --depth 2
analyse --json --depth 2 --variant chess f3 e5 g4
analyse --json --depth 3 --variant chess --pgn mate.pgn
match --json material:2 material:2 --variant chess --openings mate-in-one.pgn --sprt 0,400 --seed 1
tournament new swiss.json --players three.txt --format swiss --rounds 2 --variant chess --seed 1
tournament pair --json swiss.json
tournament result swiss.json 1 1 --draw
tournament standings --json swiss.json
tournament new duel.json --players two.txt --format double-round-robin --seed 1
tournament pair --json duel.json
tournament result duel.json 1 1 --winner Ann --by vortex
tournament pairings --json duel.json
tournament pairings --json --all duel.json
tournament pair duel.json
tournament result duel.json 2 1 --winner Bo --by vortex
tournament standings --json duel.json";

const FILES: [(&str, &str); 4] = [
    ("mate.pgn", "[Event \"Club\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n"),
    ("mate-in-one.pgn", "1. f3 e5 2. g4 *\n"),
    ("two.txt", "Ann\nBo\n"),
    ("three.txt", "Ann\nBo\nCy\n"),
];

fn transcript() -> String {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let run = |line: &str| {
        let output = printed(vorchess().args(line.split(' ')).current_dir(folder.path()));
        line.contains("--json").then(|| format!("\n$ vorchess {line}\n{output}"))
    };
    COMMANDS.lines().filter_map(run).collect()
}

/// The types seen at each path, such as `.moves[].san`. Null shows no type.
type Shape = BTreeMap<String, BTreeSet<&'static str>>;

fn add(value: &Value, path: String, shape: &mut Shape) {
    let kind = match value {
        Value::Null => None,
        Value::Bool(_) => Some("boolean"),
        Value::Number(number) if number.is_f64() => Some("float"),
        Value::Number(_) => Some("integer"),
        Value::String(_) => Some("string"),
        Value::Array(items) => {
            items.iter().for_each(|item| add(item, format!("{path}[]"), shape));
            Some("array")
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| add(field, format!("{path}.{name}"), shape));
            Some("object")
        }
    };
    shape.entry(path).or_default().extend(kind);
}

fn shape(transcript: &str) -> Shape {
    let mut shape = Shape::new();
    for (command, output) in sections(transcript) {
        for line in output.lines() {
            add(&serde_json::from_str(line).unwrap(), format!("`{command}` "), &mut shape);
        }
    }
    shape
}

fn breaks(released: &str, current: &str) -> Vec<String> {
    let current = shape(current);
    let compare = |(path, before): (String, BTreeSet<_>)| match current.get(&path) {
        None => Some(format!("{path} is gone")),
        Some(types) if before.is_empty() || *types == before => None,
        Some(types) => Some(format!("{path} was {before:?} and is {types:?}")),
    };
    shape(released).into_iter().filter_map(compare).collect()
}

#[test]
fn every_released_field_has_its_type() {
    assert_keeps("json.txt", &transcript(), breaks);
}

#[test]
fn each_kind_of_break_is_noticed() {
    let released = "\n$ x\n{\"a\": [{\"b\": 1, \"c\": 1}], \"d\": null, \"e\": true}";
    let current = "\n$ x\n{\"a\": [{\"b\": 1.5}], \"d\": 1, \"e\": null, \"f\": 1}";
    let expected = [
        r#"`x` .a[].b was {"integer"} and is {"float"}"#,
        "`x` .a[].c is gone",
        r#"`x` .e was {"boolean"} and is {}"#,
    ];
    assert_eq!(breaks(released, current), expected);
}
