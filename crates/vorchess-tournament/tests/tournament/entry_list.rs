use proptest::prelude::*;
use vorchess_tournament::EntryList;

fn names(text: &str) -> Vec<String> {
    let list: EntryList = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
    list.entries.into_iter().map(|entry| entry.name).collect()
}

#[test]
fn lists_saved_in_many_ways_give_the_same_players() {
    for text in [
        "Ann Lee\nBo Wu\nZoë Ng",
        "\u{feff}\r\n Ann  Lee \r\n\r\nBo\u{a0}Wu\r\n\r\nZoe\u{308} Ng\r\n\r\n",
        "Ann Lee\rBo Wu\rZoë Ng\r",
        "Ann Lee\n\nBo Wu\nZoë Ng",
        "Ann Lee,\nBo Wu,\nZoë Ng",
        "\"Ann Lee\"\n\"Bo Wu\"\n\"Zoë Ng\"",
        "1. Ann Lee\n2. Bo Wu\n3) Zoë Ng",
        "- Ann Lee\n- Bo Wu\n- Zoë Ng",
        "Ann Lee, Bo Wu, Zoë Ng",
        "# who is coming\nAnn Lee\nBo Wu\nZoë Ng\nTotal: 3",
        "Name\nAnn Lee\nBo Wu\nZoë Ng",
        "Players:\n-------\nAnn Lee\nBo Wu\nZoë Ng",
        "Players\nName\nAnn Lee\nBo Wu\nZoë Ng",
        "Round robin\nAnn Lee\nBo Wu\nZoë Ng",
        "Thursday club night\nAnn Lee\nBo Wu\nZoë Ng",
        "Club night, 12 May\nUpstairs\n\nAnn Lee\nBo Wu\nZoë Ng",
        "Who is coming on Thursday\n\nAnn Lee\nBo Wu\nZoë Ng",
        "Ann Lee,1500\nBo Wu,\nZoë Ng,1320",
        "Ann Lee\nBo Wu,1400\nZoë Ng,1320",
        "Ann Lee,unrated\nBo Wu,1400\nZoë Ng,1320",
        "Ann Lee,about 1500\nBo Wu,1400\nZoë Ng,1320",
        "Ann Lee,#N/A\nBo Wu,1400\nZoë Ng,1320",
        "```\nAnn Lee\nBo Wu\nZoë Ng\n```",
        "Ann Lee,member\nBo Wu,guest\nZoë Ng,member",
        "1;Ann Lee;1,5\n2;Bo Wu;2,5\n3;Zoë Ng;0,5",
        "ann@example.org\tAnn Lee\nbo@example.org\tBo Wu\nzoe@example.org\tZoë Ng",
        "Spring cup,,\n,,\n1,Ann Lee,Leeds\n2,Bo Wu,York\n,,\n3,Zoë Ng,York",
        "Wer,DWZ\nAnn Lee,1500\nBo Wu,1400\nZoë Ng,1320",
        "sep=;\nClub;Player name\nLeeds;Ann Lee\nYork;Bo Wu\nYork;Zoë Ng",
        "Players\nMay, upstairs\n\n#,Club,NAME\n1,Leeds,Ann Lee\n2,York,Bo Wu\n3,York,Zoë Ng",
        "Name,Notes\nAnn Lee,\"late;\nor not\"\nBo Wu,\"a, b\"\nName,Notes\nZoë Ng,",
        "Last name\tFirst name\nLee\tAnn\nWu\tBo\nNg\tZoë",
        "Name;Vorname\nLee;Ann\nWu;Bo\nNg;Zoë",
    ] {
        assert_eq!(names(text), ["Ann Lee", "Bo Wu", "Zoë Ng"], "{text:?}");
    }
}

#[test]
fn a_comma_can_be_part_of_a_name() {
    for text in [
        "Lee, Ann\nLee, Bo\nCy",
        "Name\nLee, Ann\nLee, Bo\nCy",
        "\"Lee, Ann\",1500\n\"Lee, Bo\",1400\nCy,1300",
        "Lee, Ann;1500\nLee, Bo;1400\nCy;1300",
    ] {
        assert_eq!(names(text), ["Lee, Ann", "Lee, Bo", "Cy"], "{text:?}");
    }
}

#[test]
fn names_that_look_like_something_else_are_kept() {
    for text in [
        "Player 1\nPlayer 2\nPlayer 3",
        "Ann (Leeds club)\nBo (York club)\nCy (York club)",
        "Juan Carlos de la Cruz\nBo\nCy",
        "\"Ace\" Ann\n=Bo\n- Cy",
        "Robin Hood\nAnn\nBo",
        "101\n102\n103",
        "李明\n王芳\n张伟",
    ] {
        assert_eq!(names(text), Vec::from_iter(text.lines()));
    }
}

#[test]
fn every_guess_and_omission_is_noted() {
    for (text, note) in [
        ("Spring Fling\n\nAnn\nBo", "line 1 is taken for a player: Spring Fling"),
        ("Spring cup\nAnn\nBo", "line 1 is taken for a title: Spring cup"),
        ("Name,Rating\nAnn,1500\n\n,1400", "line 4 has no name: 1400"),
        ("Wer,DWZ\nAnn,1500\nBo,1400", "line 1 is taken for a header: Wer, DWZ"),
        ("Club,Wer\nLeeds,Ann\nYork,Bo", "the names are taken from column 2"),
        ("Ann,Leeds\nBo,York", "the names are taken from column 1"),
    ] {
        let notes = text.parse::<EntryList>().unwrap().notes;
        assert!(notes.iter().any(|it| it.starts_with(note)), "{notes:?}");
    }
}

#[test]
fn faults_are_named_with_their_lines() {
    for (text, message) in [
        ("Name,Elo\n\n\nAnn,1\nBo,2\n\nANN ,3", "duplicate name Ann on lines 4 and 7"),
        ("Name,Club\nAnn,\"Leeds\nBo,York\n", "line 2: a quotation mark opens here"),
        ("Name,Club\n\n", "it holds no names"),
        (
            "Club,Rating\nLeeds,1500\nYork,1400",
            "the table that starts \"Club, Rating\" has no column",
        ),
        (
            "Home town;Section\nLeeds;Open\nYork;Minor",
            "the table that starts \"Home town, Section\"",
        ),
        ("Rating\n1500\n1400", "the table that starts \"Rating\""),
        ("1,1500\n2,1400", "the table that starts \"1, 1500\""),
        ("", "it holds no names"),
        ("Ann\n\u{3164}", "line 2: "),
        ("Ann\nAnn\u{200d}", "duplicate name Ann on lines 1 and 2"),
        ("PK\u{3}\u{4}", "it is not plain text"),
        (&format!("Ann\n{}", "b".repeat(81)), "line 2: \"bbb"),
    ] {
        let error = text.parse::<EntryList>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..<_>::default() })]

    #[test]
    fn any_text_gives_an_error_or_names_on_its_lines(text in "(Name|Total|cup|sep=|[abé1.#' \",;\t\n\n\r]){0,30}") {
        for entry in text.parse::<EntryList>().map(|list| list.entries).unwrap_or_default() {
            prop_assert!(!entry.name.is_empty() && entry.name == entry.name.trim());
            prop_assert!((1..=text.split(['\n', '\r']).count()).contains(&entry.line));
        }
    }
}
