//! A request for a game, then a socket's messages, one a line. Whatever is accepted can be stored,
//! and the stored log gives the same table.

#![no_main]

use serde::Serialize;
use serde::de::DeserializeOwned;
use vorchess_notation::pgn::Record;
use vorchess_table::{ClientMessage, NewGame, Table, Viewer};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let Some(Ok(request)) = lines.next().map(serde_json::from_str::<NewGame>) else { return };
    let mut now = 0;
    let Ok((mut table, mut log)) = request.open(0, "key", now) else { return };
    for line in lines {
        // Spaces before a message pass the time, and tabs choose who sends it.
        let message = line.trim_start();
        let count = |blank| line[..line.len() - message.len()].matches(blank).count();
        now += 1000 * count(' ') as u64;
        let seats = match count('\t') {
            0 => table.human_seats(),
            tabs => vec![table.players()[tabs % table.players().len()]],
        };
        while let Some(flag) = table.expire(now) {
            table.apply(&flag).unwrap();
            log.push(flag);
        }
        match serde_json::from_str(message).map(through_json) {
            Ok(ClientMessage::Action(action)) => {
                let Ok(event) = table.decide(&seats, &action, now) else { continue };
                table.apply(&event).unwrap();
                log.push(event);
            }
            Ok(ClientMessage::Query(query)) => drop(through_json(table.answer(&query))),
            Err(_) => {}
        }
    }
    let viewer = Viewer::new(&table.human_seats());
    let stored = Table::replay(&through_json(log)).unwrap();
    assert_eq!(stored.view(&viewer, now), through_json(table.view(&viewer, now)));
    let record: Record = table.record().to_string().parse().unwrap();
    assert_eq!(record.position(record.end()), table.game().position());
    table.rematch(now);
});

fn through_json<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) -> T {
    let again = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
    assert_eq!(value, again);
    again
}
