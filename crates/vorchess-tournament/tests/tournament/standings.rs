use vorchess_tournament::{Event, Standing};

use crate::support::scripted;

/// Such as `1A:4 2B:2`: rank, name and points.
fn ranking(event: &Event) -> String {
    let line = |line: &Standing| format!("{}{}:{}", line.rank, line.name, line.points);
    event.standings().iter().map(line).collect::<Vec<_>>().join(" ")
}

#[test]
fn v15_scores_two_one_and_nothing() {
    let event = scripted("vorchess", "swiss", "ABCDEFGHIJ", &["AB:Av CD:Cc EF:Er GH:Gf IJ:="]);
    assert_eq!(ranking(&event), "1A:2 2E:2 2G:2 4C:1 5B:0 5F:0 5H:0 8D:0 9I:0 9J:0");
}

#[test]
fn p10_scores_a_draw_but_not_a_double_forfeit() {
    let event = scripted("chess", "swiss", "ABCDEF", &["AB:Br CD:= EF:-"]);
    assert_eq!(ranking(&event), "1B:1 2C:0.5 2D:0.5 4A:0 5E:0 5F:0");
    assert_eq!(event.standings()[5].losses, 1);
}

#[test]
fn t7_only_the_winner_of_three_scores() {
    let event = scripted("vorchess3", "swiss", "ABCDEF", &["ABC:Cv DEF:Ec"]);
    assert_eq!(ranking(&event), "1C:2 2E:1 3A:0 3B:0 5D:0 5F:0");
    assert_eq!(event.standings()[2].buchholz.as_ref().unwrap().to_string(), "2 = 0 (B) + 2 (C)");
}

#[test]
fn a_bye_scores_only_in_a_swiss() {
    assert_eq!(ranking(&scripted("vorchess", "swiss", "ABC", &["AB:Av C"])), "1A:2 2C:1 3B:0");
    let round_robin = scripted("vorchess", "round-robin", "ABC", &["AB:Av C"]);
    assert_eq!(ranking(&round_robin), "1A:2 2C:0 3B:0");
    assert_eq!(round_robin.standings()[0].buchholz, None);
}

#[test]
fn buchholz_comes_before_the_game_between_the_tied() {
    let rounds = ["AB:Av CD:Cv", "AD:= BC:Bv"];
    let event = scripted("vorchess", "swiss", "ABCD", &rounds);
    assert_eq!(ranking(&event), "1B:2 2A:2 3C:2 4D:0");
    assert_eq!(event.standings()[0].buchholz.as_ref().unwrap().to_string(), "4 = 2 (A) + 2 (C)");
}

#[test]
fn the_game_between_the_tied_comes_before_vortex_wins() {
    let event = scripted("vorchess", "round-robin", "ABC", &["AB:Br C", "AC:Av B", "BC:= A"]);
    assert_eq!(ranking(&event), "1B:2 2A:2 3C:0");
    let sums = event.standings().into_iter().map(|line| Some(line.among_tied?.to_string()));
    assert_eq!(Vec::from_iter(sums), [Some("2 = 2 (A)".into()), Some("0 = 0 (B)".into()), None]);
}

#[test]
fn a_game_against_two_of_the_tied_counts_once() {
    let rounds = ["ABC:Av", "ABC:Bv", "ABC:Cv"];
    let event = scripted("vorchess3", "round-robin", "ABC", &rounds);
    let sum = event.standings().remove(0).among_tied.unwrap();
    assert_eq!(sum.to_string(), "2 = 2 (B & C) + 0 (B & C) + 0 (B & C)");
}

#[test]
fn then_come_vortex_wins_wins_and_fewest_losses() {
    let rounds = ["AW:Ar BX:Br CY:Cc DZ:Dv", "AX:Xr BW:= CZ:Cc DY:Yr", "XY:Xc", "XY:Yc"];
    let event = scripted("vorchess", "round-robin", "ABCDWXYZ", &rounds);
    assert_eq!(ranking(&event), "1X:3 1Y:3 3D:2 4C:2 5B:2 6A:2 7W:0 8Z:0");
}
