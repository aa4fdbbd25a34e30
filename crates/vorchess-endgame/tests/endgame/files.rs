use vorchess_core::HouseRule;
use vorchess_endgame::{Damage, EndgameTable, Ending, Solver, Tablebase};

fn knight() -> Ending {
    "KNvK".parse().unwrap()
}

#[test]
fn the_frozen_sample_of_format_1_opens_whole() {
    let sample = EndgameTable::from_bytes(knight(), include_bytes!("format-1.table")).unwrap();
    assert_eq!(Tablebase::default().verify(&sample, 1), Ok(31_038));
}

#[test]
fn damage_is_never_believed() {
    let bytes = Tablebase::default().solve(knight()).to_bytes();
    let read = |ending, bytes: &[u8]| EndgameTable::from_bytes(ending, bytes).err();
    assert_eq!(read(knight(), &bytes), None);
    for at in (0..bytes.len()).step_by(97) {
        assert!(read(knight(), &bytes[..at]).is_some(), "cut at {at}");
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        assert!(read(knight(), &changed).is_some(), "changed at {at}");
    }
    let other = Some(Damage::OtherEnding("KNvK".to_owned()));
    assert_eq!(read("KBvK".parse().unwrap(), &bytes), other);
    assert_eq!(read(knight().under(HouseRule::FreeCastle.into()), &bytes), other);

    let mut newer = bytes[..bytes.len() - 4].to_vec();
    newer[8] = 2;
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    assert_eq!(read(knight(), &newer), Some(Damage::Version(2)));
}

#[test]
fn a_solve_that_is_resumed_after_every_step_gives_the_same_table() {
    let tablebase = Tablebase::default();
    let begin = || Solver::new(knight(), &tablebase).unwrap();
    let (mut solver, mut steps) = (begin(), 0);
    while !solver.is_done() {
        let checkpoint = solver.checkpoint(1);
        let (progress, mut resumed) = (solver.progress(), begin());
        assert_eq!(resumed.resume(&checkpoint[1..]), Err(Damage::Foreign));
        assert_eq!(resumed.resume(&checkpoint), Ok(()));
        assert_eq!(resumed.progress(), progress);
        resumed.step(1);
        (solver, steps) = (resumed, steps + 1);
    }
    assert!(steps > 38);
    assert!(solver.finish(1).to_bytes() == tablebase.solve(knight()).to_bytes());
}
