//! `vorchess tournament`, run as an organiser would.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with a list of players. In a command, `tournament` goes without saying, and the event
/// file comes after the first word.
struct Club(TempDir);

impl Club {
    fn new(players: impl AsRef<[u8]>) -> Club {
        let club = Club(TempDir::new().unwrap());
        club.write("players.csv", players);
        club
    }

    fn with_event(players: &str, options: &str) -> Club {
        let club = Club::new(players.replace(' ', "\n"));
        club.ok(&format!("new --players players.csv --seed 1 {options}"));
        club
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
        command
            .current_dir(&self.0)
            .arg("tournament")
            .args(words.next())
            .arg("night.json")
            .args(words);
        command
    }

    fn run(&self, line: &str) -> (Option<i32>, String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    fn ok(&self, line: &str) -> String {
        let (status, stdout, stderr) = self.run(line);
        assert_eq!(status, Some(0), "{line}: {stderr}");
        stdout
    }

    fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --json")).parse().unwrap()
    }

    /// The command fails with this status and message, and leaves the event as it was.
    fn refuses(&self, line: &str, expected: i32, message: &str) {
        let before = self.read("night.json");
        let (status, stdout, stderr) = self.run(line);
        assert_eq!((status, &*stdout), (Some(expected), ""), "{line}: {stderr}");
        assert!(stderr.contains(message), "{line}: {stderr}");
        assert_eq!(self.read("night.json"), before, "{line}");
    }

    /// Pairs a round and gives each table's players.
    fn pair(&self) -> Vec<Vec<String>> {
        let round = self.json("pair");
        let players = |table: &Value| serde_json::from_value(table["players"].clone()).unwrap();
        round["tables"].as_array().unwrap().iter().map(players).collect()
    }

    fn standings(&self, field: &str) -> Value {
        self.json("standings").as_array().unwrap().iter().map(|line| line[field].clone()).collect()
    }
}

#[test]
fn nine_players_finish_a_three_player_round_robin_in_four_rounds() {
    let club = Club::with_event("A B C D E F G H I", "--format round-robin --variant vorchess3");
    assert_eq!(club.json("pairings --all").as_array().unwrap().len(), 4);
    for round in 1..=4 {
        for (table, players) in (1..).zip(club.pair()) {
            let winner = players.iter().min().unwrap();
            club.ok(&format!("result {round} {table} --winner {winner} --by vortex"));
        }
    }
    club.refuses("pair", 1, "no round is left");
    let best = &club.json("standings")[0];
    assert_eq!(
        [&best["rank"], &best["name"], &best["points"]],
        [&json!(1), &json!("A"), &json!(8)]
    );
}

#[test]
fn a_swiss_with_a_bye_a_correction_and_a_changing_field() {
    let club = Club::with_event("Ann Bo Cy", "--format swiss --scoring 1-0.5-0 --rounds 1");
    let round = club.json("pair");
    let (players, bye) = (&round["tables"][0]["players"], round["byes"][0].as_str().unwrap());
    assert_eq!(
        round,
        json!({"round": 1, "tables": [{"table": 1, "players": players}], "byes": [bye]})
    );
    assert_eq!(club.json("pairings"), round);

    club.ok("result 1 1 --no-show");
    assert_eq!(club.standings("points"), json!([1, 0, 0]));
    assert!(club.run("result 1 1 --draw").2.contains("It was: nobody came."));
    assert_eq!(club.standings("points"), json!([1, 0.5, 0.5]));

    club.refuses("pair", 1, "tournament rounds");
    for line in
        ["rounds 2", "pair", "unpair", "add Dy Ed", "rename dy Di", &format!("withdraw {bye}")]
    {
        club.ok(line);
    }
    let seated = club.pair().concat();
    assert!(seated.len() == 4 && seated.contains(&"Di".into()) && !seated.contains(&bye.into()));
    club.refuses("add Flo", 1, "no round is left for a new player");
    club.ok("rounds 3");
    assert!(club.run(&format!("add {bye}")).2.contains("is back from round 3"));
}

#[test]
fn mistakes_are_refused_and_change_nothing() {
    let club = Club::with_event("Ann Bo Cy Di", "--format swiss");
    let tables = club.pair();
    let (here, elsewhere) = (&tables[0][0], &tables[1][0]);
    club.refuses("new --players players.csv --format swiss", 1, "already exists");
    club.refuses("pair", 1, "needs a result at tables 1, 2");
    club.refuses("result 1 3 --draw", 1, "no table 3");
    club.refuses(
        &format!("result 1 1 --winner {elsewhere} --by time"),
        1,
        "does not play at table 1",
    );
    club.refuses(&format!("result 1 1 --winner {here} --by stalemate"), 1, "cannot be won by");
    club.refuses(&format!("result 1 1 --winner {here}"), 2, "--by");
    club.refuses(&format!("result 1 1 --winner {here} --by time --draw"), 2, "cannot be used with");
    club.refuses("result 1 1", 2, "required");
    club.refuses("add Ed ANN", 1, "already a player called Ann");
    club.refuses("withdraw Ann Ed", 1, "no player called Ed");
    club.refuses("standings -o ./night.json", 2, "would overwrite its input");
    club.ok("result 1 1 --draw");
    club.refuses("unpair", 1, "already has results");
    club.ok("result 1 1 --clear");
    club.ok("unpair");
    club.write("night.json", "{\"version\": 1, \"title\": \"Spr");
    club.refuses("pair", 1, "cannot read night.json as a tournament");
}

#[test]
fn a_bad_list_makes_no_event() {
    for (list, message) in [
        ("Ann\nBo\nann", "duplicate name Ann on lines 1 and 3"),
        ("Ann", "at least 2 players"),
        (&"é\n".repeat(1 << 20), "longer than 2 MiB"),
    ] {
        Club::new(list).refuses("new --players players.csv --format swiss", 1, message);
    }
}

#[test]
fn a_list_may_be_in_any_encoding() {
    let text = "\u{feff}Spring cup\r\n\r\nNo\tName\r\n1\tZoë\r\n2\tJosé\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"Name;Club\r\nZo\xeb;York\r\nJos\xe9;Leeds"] {
        let club = Club::new(bytes);
        club.ok("new --players players.csv --format round-robin");
        assert_eq!(club.standings("name"), json!(["Zoë", "José"]));
    }
}

#[test]
fn a_list_may_be_a_spreadsheet() {
    let club = Club::new(include_bytes!("entries.xlsx"));
    club.ok("new --players players.csv --format round-robin");
    assert_eq!(club.standings("name"), json!(["Ann Lee", "Bo Wu", "Zoë Ng"]));
}

#[test]
fn a_result_missing_from_an_earlier_round_is_pointed_out_and_holds_up_the_end() {
    let club = Club::with_event("Ann Bo", "--format swiss --rounds 3");
    for line in ["pair", "result 1 1 --draw", "pair", "result 2 1 --draw", "result 1 1 --clear"] {
        club.ok(line);
    }
    for line in ["pair", "result 3 1 --draw"] {
        let said = club.run(line).2;
        assert!(said.contains("Round 1, table 1 still needs") && !said.contains("over"), "{said}");
    }
    assert!(!club.ok("standings").contains("Final"));
    assert!(club.run("result 1 1 --draw").2.contains("The event is over."));
}

#[test]
fn sheets_go_to_standard_output_or_to_a_file() {
    let club = Club::with_event("Ann =Bo", "--format swiss --title Cup");
    club.ok("pair");
    for sheet in ["standings", "crosstable", "pairings"] {
        let (csv, html) = (club.ok(&format!("{sheet} --csv")), club.ok(&format!("{sheet} --html")));
        assert!(csv.contains(",'=Bo,") && html.contains("<h1>Cup</h1>"));
        assert!(club.ok(sheet).starts_with("Cup (VorChess, Swiss, scored 2/1/0)\n"));
        club.ok(&format!("{sheet} -o out.csv"));
        club.ok(&format!("{sheet} -o out.html"));
        assert_eq!(club.read("out.csv"), Some(format!("\u{feff}{csv}")));
        assert_eq!(club.read("out.html"), Some(html));
    }
}

#[test]
fn results_come_from_pgn_and_a_bad_game_loses_no_other() {
    let club = Club::with_event("A B C D E F", "--format swiss");
    let tables = club.pair();
    let game = |white: &str, black: &str, rest: &str| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n{rest}\n\n")
    };
    let games = [
        game("Stranger", "A", "\n1-0"),
        game(&tables[0][0], &tables[0][1], "[Points \"0-1\"]\n\n1. e4 0-1"),
        game(&tables[1][1], &tables[1][0], "[Round \"1.2\"]\n\n1. e4 1-0"),
        game(&tables[2][0], &tables[2][1], "\n1. e4 *"),
    ];
    club.write("games.pgn", games.concat());
    let (status, _, stderr) = club.run("import games.pgn");
    assert_eq!(status, Some(1));
    assert!(stderr.contains("games.pgn, game 1: there is no player called Stranger"), "{stderr}");
    let results = |table: usize| club.json("pairings")["tables"][table]["result"].clone();
    assert_eq!(results(0), json!({"winner": tables[0][1], "by": "checkmate"}));
    assert_eq!(results(1), json!({"winner": tables[1][1], "by": "resignation"}));
    assert_eq!(results(2), Value::Null);

    for (rest, message) in [
        ("[Variant \"Vortex Chess\"]\n\n1-0", "a game of Vortex Chess, not VorChess"),
        ("[Round \"2\"]\n\n1-0", "not paired in round 2"),
        ("\n1. e4 1/2-1/2", "already has another result"),
    ] {
        club.write("games.pgn", game(&tables[0][0], &tables[0][1], rest));
        club.refuses("import games.pgn", 1, message);
    }
    club.ok("import games.pgn --replace");
    assert_eq!(results(0), json!({"winner": null, "by": "agreement"}));
}

#[test]
fn forfeits_and_an_electronic_boards_signal_are_imported() {
    let club = Club::with_event("A B C D E F", "--format swiss --variant chess");
    let tables = club.pair();
    let endings = [("0-0", ""), ("-/+", ""), ("1-0", "1. e4 e5 2. d4 exd4 3. Ke4")];
    let games = tables.iter().zip(endings).map(|(table, (result, moves))| {
        let names = format!("[White \"{}\"]\n[Black \"{}\"]", table[0], table[1]);
        format!("{names}\n[Result \"{result}\"]\n\n{moves} {result}\n\n")
    });
    club.write("games.pgn", games.collect::<String>());
    let (status, _, stderr) = club.run("import games.pgn");
    assert_eq!(status, Some(0), "{stderr}");
    assert!(stderr.contains("warning: games.pgn, game 3: Ke4 is not legal"), "{stderr}");
    let results = |table: usize| club.json("pairings")["tables"][table]["result"].clone();
    assert_eq!(results(0), json!({"winner": null, "by": "forfeit"}));
    assert_eq!(results(1), json!({"winner": tables[1][1], "by": "forfeit"}));
    assert_eq!(results(2), json!({"winner": tables[2][0], "by": "resignation"}));
}

#[test]
fn results_entered_at_the_same_moment_are_all_kept() {
    let club = Club::with_event("A B C D E F G H I J K L M N O P", "--format swiss");
    club.pair();
    std::thread::scope(|scope| {
        for table in 1..=8 {
            let club = &club;
            scope.spawn(move || club.ok(&format!("result 1 {table} --draw")));
        }
    });
    assert_eq!(club.pair().len(), 8);
}
