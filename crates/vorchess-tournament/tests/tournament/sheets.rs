use vorchess_tournament::{EntryList, Event, Sheet};

use crate::stored::VERSION_1;
use crate::support::scripted;

fn spring_cup() -> Event {
    serde_json::from_str(VERSION_1).unwrap()
}

fn every_sheet(event: &Event) -> [Sheet; 3] {
    [Sheet::pairings(event, event.rounds()), Sheet::standings(event), Sheet::crosstable(event)]
}

#[test]
fn sheets_as_text_and_csv() {
    let swiss = scripted("vorchess3", "swiss", "ABCD", &["ABC:Av D", "DAB:= C", "BCD:Cc A"]);
    for (name, event) in [("round_robin", spring_cup()), ("swiss_for_three", swiss)] {
        let sheets = every_sheet(&event).map(|sheet| format!("{sheet}\n{}", sheet.to_csv()));
        insta::assert_snapshot!(name, sheets.join("\n"));
    }
}

#[test]
fn a_name_never_becomes_a_formula() {
    let mut event = spring_cup();
    let names = ["=1+1", "+x", "-x, \"y\"", "@SUM(A1)", "x;=1"];
    for (old, new) in ["Ann", "Bo", "Cy", "Di", "Zoë"].into_iter().zip(names) {
        event.rename(old, new).unwrap();
    }
    for csv in every_sheet(&event).map(|sheet| sheet.to_csv()) {
        assert!(csv.contains("'=1+1"));
        let mut cells = csv.split([',', ';', '\n']).map(|cell| cell.trim_start_matches('"'));
        assert_eq!(cells.find(|cell| cell.starts_with(['=', '+', '-', '@'])), None);
    }
    let list: EntryList = Sheet::standings(&event).to_csv().parse().unwrap();
    assert!(names[..4].iter().all(|name| list.entries.iter().any(|entry| entry.name == *name)));
}

#[test]
fn a_name_never_becomes_markup() {
    let mut event = spring_cup();
    event.rename("Cy", "<b>&").unwrap();
    for html in every_sheet(&event).map(|sheet| sheet.to_html()) {
        assert!(html.contains("<td>&lt;b&gt;&amp;</td>") && !html.contains("<b>"));
    }
}

#[test]
fn a_half_is_written_in_one_way_on_each_sheet() {
    let mut event = scripted("chess", "swiss", "ABCD", &["AB:= CD:Cr", "CA:Ar DB:Br"]);
    event.rename("D", "Bot 1.5").unwrap();
    for sheet in [Sheet::standings(&event), Sheet::crosstable(&event)] {
        for text in [sheet.to_string(), sheet.to_html()] {
            assert!(text.contains("1½") && text.contains("Bot 1.5"), "{text}");
            let cells = text.rsplit("</style>").next().unwrap();
            assert!(!cells.replace("Bot 1.5", "").contains(".5"), "{text}");
        }
        assert!(sheet.to_csv().contains(",1.5,") && !sheet.to_csv().contains('½'));
    }
}
