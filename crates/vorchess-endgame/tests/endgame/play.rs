use vorchess_core::{Game, Player, Position, Reason};
use vorchess_endgame::{Value, Verdict};
use vorchess_notation::{parse_move, san};

use crate::{TABLEBASE, position};

fn with_clock(start: &Position, halfmove_clock: u32) -> Position {
    let mut setup = start.to_setup();
    setup.halfmove_clock = halfmove_clock;
    Position::from_setup(&setup).unwrap()
}

fn longest_win(name: &str) -> Position {
    let [stronger, _] = TABLEBASE.solve(name.parse().unwrap()).census();
    stronger.longest_win.unwrap().1
}

fn play_best_moves(start: &Position) -> Game {
    let mut game = Game::from_position(start.clone());
    while game.outcome().is_none() {
        game.play(TABLEBASE.moves(&game).unwrap()[0].0).unwrap();
    }
    game
}

#[test]
fn best_play_takes_exactly_the_plies_of_the_table() {
    for name in ["KvK", "KNvK", "KPvK", "KRvKR"] {
        let start = longest_win(name);
        let plies = usize::from(TABLEBASE.value(&start).unwrap().plies());
        let game = play_best_moves(&start);
        assert_eq!(game.outcome().unwrap().winner, Some(Player::White), "{name}");
        assert_eq!(
            (game.plies().len(), TABLEBASE.best_line(&start).len()),
            (plies, plies),
            "{name}"
        );
    }
}

#[test]
fn a_win_on_the_last_of_the_fifty_moves_stands_and_a_later_one_is_too_late() {
    let start = position("1/16/16/16/K15/k15 w");
    let verdict = |clock| TABLEBASE.verdict(&with_clock(&start, clock)).unwrap();
    assert_eq!(verdict(93), Verdict { value: Value::Win(7), too_late: false });
    assert_eq!(verdict(94), Verdict { value: Value::Win(7), too_late: true });
    assert_eq!(verdict(93).in_words(Player::White), "White wins in 4");
    assert_eq!(
        verdict(94).in_words(Player::White),
        "Draw by the fifty-move rule, or White would win in 4"
    );
}

#[test]
fn a_man_is_thrown_in_to_beat_the_fifty_move_rule() {
    let start = with_clock(&position("1/1R14/16/16/K15/k15 w"), 99);
    let moves = TABLEBASE.moves(&Game::from_position(start.clone())).unwrap();
    assert_eq!((san::write(&start, moves[0].0).as_str(), moves[0].1.too_late), ("R@", false));
    assert!(moves[1..].iter().all(|(_, verdict)| verdict.in_play() == Value::Draw));
}

#[test]
fn verdicts_come_true_whatever_the_count() {
    let (mut in_time, mut late) = (0, 0);
    for name in ["KNvK", "KPvK", "KRvKR"] {
        let start = longest_win(name);
        for clock in (0..100).step_by(11) {
            let start = with_clock(&start, clock);
            let (verdict, end) =
                (TABLEBASE.verdict(&start).unwrap(), play_best_moves(&start).outcome().unwrap());
            assert_eq!(end.winner.is_none(), verdict.too_late, "{name} at {clock}: {end}");
            *if verdict.too_late { &mut late } else { &mut in_time } += 1;
        }
    }
    assert!(in_time > 5 && late > 5, "{in_time} in time, {late} late");
}

#[test]
fn a_third_repetition_is_no_way_to_win() {
    let mut game = Game::from_position(position("1/1R14/16/16/K15/7k8 b"));
    for text in "Ki1 Rc5 Kh1 Rb5 Ki1 Rc5 Kh1".split(' ') {
        game.play(parse_move(game.position(), text).unwrap()).unwrap();
    }
    let back = parse_move(game.position(), "Rb5").unwrap();
    let moves = TABLEBASE.moves(&game).unwrap();
    assert!(matches!(TABLEBASE.value(&game.position().after(back).unwrap()), Some(Value::Loss(_))));
    assert_eq!(moves.iter().find(|(mv, _)| *mv == back).unwrap().1.value, Value::Draw);
    game.play(back).unwrap();
    assert_eq!(game.outcome().unwrap().reason, Reason::Repetition);
}
