use vorchess_core::{HouseRule, HouseRules, Ruleset, Variant};
use vorchess_endgame::{Ending, MissingTable, Solver, Tablebase, Value};

use crate::{TABLEBASE, position};

fn ending(name: &str) -> Ending {
    name.parse().unwrap()
}

#[test]
fn values_agree_with_an_independent_solver() {
    let rows = include_str!("endings.tsv").lines().filter(|line| !line.starts_with('#'));
    let mut count = 0;
    for row in rows {
        let [text, result, plies] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let value = TABLEBASE.value(&position(text)).unwrap();
        assert_eq!((value.id(), value.plies()), (result, plies.parse().unwrap()), "{text}");
        count += 1;
    }
    assert!(count > 100);
}

#[test]
fn every_small_table_follows_from_its_successors_under_all_house_rules() {
    let tablebase = Tablebase::default();
    for ruleset in Ruleset::combinations(Variant::VorChess) {
        for ending in Ending::all(3, ruleset.house_rules()) {
            let checked = tablebase.verify(&tablebase.table(ending).unwrap(), 1);
            assert!(matches!(checked, Ok(400..)), "{ending:?}: {checked:?}");
        }
    }
}

/// Between them they have like men, promotion, captures of pawns and both players' promotions.
#[test]
fn tables_of_four_men_follow_from_their_successors() {
    for name in ["KPvKP", "KNNvK"] {
        let checked = TABLEBASE.verify(&TABLEBASE.solve(ending(name)), 2);
        assert!(matches!(checked, Ok(1_000_000..)), "{name}: {checked:?}");
    }
}

#[test]
fn a_wrong_table_does_not_pass() {
    // The table of other house rules is right in form, and wrong in some values.
    let tablebase = Tablebase::default();
    let mut bytes =
        tablebase.table(ending("KRvK").under(HouseRule::SafeEntry.into())).unwrap().to_bytes();
    assert_eq!(bytes[10..27], *b"\x0f\0KRvK safe-entry");
    bytes.splice(10..27, *b"\x04\0KRvK");
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let forged = vorchess_endgame::EndgameTable::from_bytes(ending("KRvK"), &bytes).unwrap();
    let wrong = tablebase.verify(&forged, 1).unwrap_err();
    assert_ne!(wrong.stored, wrong.derived);
}

#[test]
fn a_table_is_never_used_for_other_house_rules() {
    let usual = position("1/K7p7/16/16/16/11k4 w");
    let lenient = usual.with_house_rules(HouseRule::PawnsNeverBar.into()).unwrap();
    assert_eq!(TABLEBASE.value(&lenient), Some(Value::Win(1)));
    assert_ne!(TABLEBASE.value(&usual), Some(Value::Win(1)));

    let rooks = position("1/16/3k12/12R3/K15/10r5 w");
    assert_eq!(TABLEBASE.value(&rooks), Some(Value::Draw));
    assert_eq!(
        TABLEBASE.value(&rooks.with_house_rules(HouseRule::SafeEntry.into()).unwrap()),
        None
    );
}

#[test]
fn threads_give_the_same_table() {
    let solved = Solver::new(ending("KRvKN"), &TABLEBASE).unwrap().finish(3);
    assert!(solved.to_bytes() == TABLEBASE.solve(ending("KRvKN")).to_bytes());
}

#[test]
fn endings_are_named_and_ordered() {
    assert_eq!([2, 3, 4, 5].map(|men| Ending::all(men, HouseRules::NONE).len()), [1, 6, 36, 146]);
    for text in ["KQvKR", "krkq", "KR v KQ", "KQ-KR"] {
        assert_eq!(ending(text).to_string(), "KQvKR");
    }
    for text in ["", "KQ", "QKvK", "KQRvKRB", "KXvK", "KvKvK"] {
        assert!(text.parse::<Ending>().is_err(), "{text}");
    }
    let names = |name| {
        Vec::from_iter(Ending::with_successors(&[ending(name)]).iter().map(Ending::to_string))
    };
    // V8: no pawn promotes beside a rook, but it may once the rook is gone.
    assert_eq!(names("KRvKP"), ["KvK", "KNvK", "KBvK", "KRvK", "KQvK", "KPvK", "KRvKP"]);
    let refusal = Solver::new(ending("KPvKP"), &Tablebase::default()).err();
    assert_eq!(refusal, Some(MissingTable(ending("KQvKP"))));
}

#[test]
fn the_census_finds_the_longest_wins() {
    let longest = |name| {
        let census = TABLEBASE.solve(ending(name)).census();
        census
            .into_iter()
            .filter_map(|side| side.longest_win)
            .max_by_key(|&(plies, _)| plies)
            .unwrap()
    };
    for (name, plies) in [("KvK", 9), ("KNvK", 37), ("KRvKR", 65), ("KQvKR", 115)] {
        let (found, position) = longest(name);
        assert_eq!((found, TABLEBASE.value(&position)), (plies, Some(Value::Win(plies))), "{name}");
    }
    // White's king has 5 spaces and Black's 79, less the pairs that touch in the field.
    let [kings, _] = TABLEBASE.solve(ending("KvK")).census();
    assert_eq!(kings.won + kings.drawn + kings.lost, 5 * 79 - (5 + 8 + 8 + 5));
}

/// The manual teaches this.
#[test]
fn with_bare_kings_apart_only_the_rings_matter() {
    for (mine, theirs, files) in
        (1..=5).flat_map(|a| (1..=5).flat_map(move |b| (2..=14).map(move |files| (a, b, files))))
    {
        let ring = |ring: i32| match (ring == mine, ring == theirs) {
            (true, true) => format!("K{}k{}", files - 1, 15 - files),
            (true, false) => "K15".to_owned(),
            (false, true) => format!("{files}k{}", 15 - files),
            (false, false) => "16".to_owned(),
        };
        let fen = format!("1/{} w", [5, 4, 3, 2, 1].map(ring).join("/"));
        let expected = match mine - theirs {
            1.. => "win",
            -1..=0 => "draw",
            _ => "loss",
        };
        assert_eq!(TABLEBASE.value(&position(&fen)).unwrap().id(), expected, "{fen}");
    }
}
