//! Views for sockets. The board is most of a view's cost and the same for all, so it is made once.

use vorchess_table::{ServerMessage, Table, Timestamp, Viewer};

const NO_BOARD: &str = r#""board":null"#;

/// The board of one `seq`, as JSON.
#[derive(Default)]
pub(super) struct SharedBoard {
    seq: u32,
    json: String,
}

impl SharedBoard {
    /// The text of a [`ServerMessage::View`].
    pub(super) fn message(
        &mut self,
        table: &Table,
        viewer: &Viewer,
        now: Timestamp,
    ) -> serde_json::Result<String> {
        // Premoves come only with a board.
        let may_premove =
            matches!(viewer.seats[..], [seat] if seat != table.game().position().turn());
        let mut asked = viewer.clone();
        asked.brief |= self.seq == table.seq() && !may_premove;
        let mut view = table.view(&asked, now);
        if let Some(board) = view.board.take().filter(|_| self.seq != table.seq()) {
            (self.json, self.seq) = (serde_json::to_string(&board)?, table.seq());
        }
        let text = serde_json::to_string(&ServerMessage::View(view.into()))?;
        // Inside a string the quotes would be escaped, so a name cannot be mistaken for this.
        Ok(match text.rsplit_once(NO_BOARD).filter(|_| !viewer.brief) {
            Some((before, after)) => [before, r#""board":"#, &self.json, after].concat(),
            None => text,
        })
    }
}

#[cfg(test)]
mod tests {
    use vorchess_core::Player::{Black, White};
    use vorchess_table::{Action, NewGame};

    use super::*;

    #[test]
    fn every_viewer_gets_the_tables_own_view_whoever_came_first() {
        let request = serde_json::json!({"seats": [{"name": NO_BOARD}, {}]});
        let request: NewGame = serde_json::from_value(request).unwrap();
        let (mut table, mut board) = (request.open(0, "key", 0).unwrap().0, SharedBoard::default());
        let mut viewers = [&[White][..], &[Black], &[], &[White, Black], &[]].map(Viewer::new);
        viewers[4].brief = true;
        let moves =
            ["e4", "l4", "d4", "k4"].map(|text| Action::Move { text: text.into(), seq: None });
        for action in moves.iter().chain([&Action::Resign]) {
            table.act(&[White, Black], action, 0).unwrap();
            viewers.rotate_left(1);
            for viewer in &viewers {
                let own = serde_json::to_string(&ServerMessage::View(table.view(viewer, 0).into()));
                assert_eq!(board.message(&table, viewer, 0).unwrap(), own.unwrap());
            }
        }
    }
}
