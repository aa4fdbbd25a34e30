use serde_json::{Value, json};
use vorchess_core::{Role, Variant};
use vorchess_study::{EditorRequest, EditorView, Error};

fn edit(variant: &str, fen: Option<&str>, edits: &[Value]) -> Result<EditorView, Error> {
    let ask = |request| serde_json::from_value::<EditorRequest>(request).unwrap().answer();
    edits.iter().try_fold(ask(json!({"variant": variant, "fen": fen}))?, |view, edit| {
        ask(json!({"variant": view.variant, "fen": view.fen, "edit": edit}))
    })
}

#[test]
fn every_fault_is_listed_with_its_spaces() {
    let put = |space, role| json!({"type": "put", "space": space, "color": "white", "role": role});
    let edits = [json!({"type": "clear"}), put("a1", "pawn"), put("c3", "king"), put("d3", "king")];
    let faults = serde_json::to_value(edit("vorchess", None, &edits).unwrap().faults).unwrap();
    let expected = json!([
        {"message": "White has more than one king", "spaces": ["c3", "d3"]},
        {"message": "Black has no king", "spaces": []},
        {"message": "the pawn on a1 stands in the Castle", "spaces": ["a1"]},
    ]);
    assert_eq!(faults, expected);
}

#[test]
fn a_player_who_is_out_leaves_a_dead_army() {
    let order = json!({"type": "order", "players": ["red", "black"]});
    let view = edit("vorchess3", None, &[order]).unwrap();
    assert!(view.faults.is_empty() && view.fen.contains(" Rb "), "{view:?}");
    assert_eq!(view.pieces.iter().filter(|piece| piece.dead).count(), 15);
}

#[test]
fn the_board_decides_which_rights_can_be_set() {
    let edits = [
        json!({"type": "put", "space": "a1", "color": "white"}),
        json!({"type": "shift", "from": "e2", "to": "e5"}),
        json!({"type": "shift", "from": "d7", "to": "d5"}),
        json!({"type": "en-passant", "space": "d6"}),
        json!({"type": "resting", "players": ["white"]}),
    ];
    let view = edit("vortex", None, &edits).unwrap();
    assert_eq!(view.fen, "rnbqkbnr/ppp1pppp/8/3pP2v/8/8/PPPP1PPP/VNBQKBNR w KQkq d6 0 1 V");
    assert_eq!((view.possible_castling.len(), view.possible_en_passant.len()), (3, 1));
}

#[test]
fn what_the_board_cannot_hold_is_refused() {
    let why = |change| edit("chess", None, &[change]).unwrap_err().to_string();
    assert_eq!(why(json!({"type": "shift", "from": "e2", "to": "@"})), "this board has no space @");
    assert_eq!(why(json!({"type": "turn", "color": "red"})), "Red does not play in this variant");
    assert!(why(json!({"type": "order", "players": []})).starts_with("the order of play"));
    let pasted = edit("chess", Some("1/16/16/16/16/4K11 w"), &[]).unwrap();
    assert_eq!(pasted.variant.to_string(), "vorchess");
}

#[test]
fn no_series_of_edits_is_lost_or_locks_the_editor() {
    for variant in Variant::ALL {
        let spaces: Vec<String> = variant.squares().map(|square| square.to_string()).collect();
        let mut view = edit(variant.id(), None, &[]).unwrap();
        for step in 0..150 {
            let [from, to] = [step * 37, step * 53 + 11].map(|it| &spaces[it % spaces.len()]);
            let color = variant.players()[step / 5 % variant.players().len()].id();
            let role = Role::ALL[step % 6].name();
            let change = match step % 5 {
                0 if variant.has_portals() => json!({"type": "put", "space": to, "color": color}),
                0 | 1 => json!({"type": "put", "space": to, "color": color, "role": role}),
                2 => json!({"type": "shift", "from": from, "to": to}),
                3 => json!({"type": "take", "space": from}),
                _ => json!({"type": "turn", "color": color}),
            };
            view = edit(variant.id(), Some(&view.fen), &[change]).unwrap();
            assert_eq!(edit(variant.id(), Some(&view.fen), &[]).unwrap(), view);
        }
    }
}
