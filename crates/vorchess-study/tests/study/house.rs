use serde_json::{Value, json};
use vorchess_core::{HouseRule, HouseRules, Variant};
use vorchess_study::{AnalysisRequest, EditorRequest, RulesView, art};

use crate::request;

fn analysis(json: Value) -> Result<Value, String> {
    let view = request::<AnalysisRequest>(json).answer();
    view.map(|view| json!(view)).map_err(|error| error.to_string())
}

#[test]
fn an_analysis_board_keeps_its_house_rules_in_its_pgn() {
    let slide = json!({"type": "play", "moves": ["Nc3", "l4", "Bb1"]});
    let view = analysis(json!({"state": {"house": ["free-castle"]}, "command": slide})).unwrap();
    let again = analysis(json!({"state": {"pgn": view["pgn"]}})).unwrap();
    assert_eq!(
        (&again["house"], &again["nodes"][3]["san"]),
        (&json!(["free-castle"]), &json!("Bb1"))
    );

    assert!(analysis(json!({"state": {}, "command": slide})).unwrap_err().contains("Bb1"));
    let foreign = analysis(json!({"state": {"variant": "chess", "house": ["safe-entry"]}}));
    assert!(foreign.unwrap_err().starts_with("safe-entry is not a house rule of Chess"));
}

#[test]
fn the_editor_obeys_its_house_rules_and_keeps_them_when_cleared() {
    let edit = |edit: Value| {
        let asked = json!({"variant": "vortex", "house": ["scheduled-portals"], "edit": edit});
        json!(request::<EditorRequest>(asked).answer().unwrap())
    };
    let unrested = edit(json!({"type": "resting", "players": []}));
    assert!(unrested["fen"].as_str().unwrap().ends_with(" 1 v"), "{unrested}");
    assert_eq!(edit(json!({"type": "clear"}))["house"], json!(["scheduled-portals"]));
}

#[test]
fn the_editor_offers_to_rest_a_portal_only_where_that_is_a_choice() {
    for (asked, players) in [
        (json!({"variant": "vortex", "edit": {"type": "clear"}}), json!(["white", "black"])),
        (json!({"variant": "vortex", "house": ["scheduled-portals"]}), json!([])),
        (json!({"variant": "vortex-free"}), json!([])),
    ] {
        let view = json!(request::<EditorRequest>(asked).answer().unwrap());
        assert_eq!(view["possible_resting"], players, "{view}");
    }
}

#[test]
fn every_switch_has_a_picture_and_one_ruling_that_leads_to_it() {
    for variant in Variant::ALL {
        let rules = RulesView::new(variant);
        let sentences = rules.topics.iter().flat_map(|topic| &topic.sentences);
        let linked: Vec<HouseRule> =
            sentences.filter(|it| it.ruling).filter_map(|it| Some(it.house?.0)).collect();
        assert_eq!(linked, Vec::from_iter(HouseRules::offered_by(variant).iter()), "{variant}");
    }
    for rule in HouseRule::ALL {
        assert!(art(&format!("house-{rule}.svg")).unwrap().starts_with("<svg"), "{rule}");
    }
}
