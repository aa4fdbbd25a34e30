//! Whether the computer brings its games to an end, and to the one that scores most.

use fastrand::Rng;
use vorchess_core::{Game, Piece, Player, Position, Reason, Role, Setup, Square, Variant};
use vorchess_engine::{Engine, Level, Limits, Untimed};

use super::Args;
use crate::selfplay::{in_parallel, opening, progress_bar};

/// What the whole engine searches for each move.
const NODES: u64 = 10_000;

pub(super) fn figures(args: &Args) {
    println!("| who plays | games | result |\n| --- | --: | --- |");
    for variant in args.among(&[Variant::VorChess]) {
        let games =
            play(args.games(60), [None, Level::new(4), None], |random| usual(variant, random));
        let wins = [Reason::Vortex, Reason::Checkmate].map(|reason| wins_by(&games, reason));
        let result = format!("{} wins by the Vortex and {} by checkmate", wins[0], wins[1]);
        println!("| the engine against level 4 in `{variant}` | {} | {result} |", games.len());
    }
    for variant in args.among(&[Variant::VorChess3]) {
        let games = play(args.games(100), [Level::new(3); 3], |random| usual(variant, random));
        let plies = games.iter().map(|game| game.plies().len()).sum::<usize>() / games.len();
        println!(
            "| three of level 3 in `{variant}` | {} | {plies} plies on average |",
            games.len()
        );
    }
    for variant in args.among(&[Variant::Vortex, Variant::Chess]) {
        for role in [Role::Queen, Role::Rook] {
            let start = |random: &mut Rng| against_a_bare_king(variant, role, random);
            let games = play(args.games(40), [Level::new(3), None, None], start);
            let (count, mates) = (games.len(), wins_by(&games, Reason::Checkmate));
            let who =
                format!("level 3 with a {role} against the engine's bare king in `{variant}`");
            println!("| {who} | {count} | {mates} mates |");
        }
    }
}

/// `levels` is by [`Player::index`], and `None` is the whole engine.
fn play(
    count: u64,
    levels: [Option<Level>; 3],
    start: impl Fn(&mut Rng) -> Game + Sync,
) -> Vec<Game> {
    let bar = progress_bar("games", count);
    let games = in_parallel(&bar, count, |seed| {
        let (mut game, mut engine) = (start(&mut Rng::with_seed(seed)), Engine::new());
        let limits = Limits::default().nodes(NODES).playing_for(game.variant().scoring());
        while game.outcome().is_none() {
            let mv = match levels[game.position().turn().index()] {
                Some(level) => engine.choose(&game, level, seed, None, &mut Untimed),
                None => engine.search(&game, &limits, &mut Untimed).map(|it| it.best_move()),
            };
            game.play(mv.expect("the game goes on")).expect("the engine plays legal moves");
        }
        game
    });
    bar.finish_and_clear();
    games
}

/// Those of White.
fn wins_by(games: &[Game], reason: Reason) -> usize {
    let outcomes = games.iter().filter_map(Game::outcome);
    outcomes.filter(|it| it.winner == Some(Player::White) && it.reason == reason).count()
}

fn usual(variant: Variant, random: &mut Rng) -> Game {
    opening(Position::new(variant), &mut Engine::new(), random)
}

/// The three men anywhere, and the portals where they start.
fn against_a_bare_king(variant: Variant, role: Role, random: &mut Rng) -> Game {
    let men = [(Player::White, Role::King), (Player::White, role), (Player::Black, Role::King)];
    loop {
        let mut setup = Setup::empty(variant);
        setup.portals = Setup::start(variant).portals;
        for (owner, role) in men {
            let square = Square::new(random.u8(..8), random.u8(..8));
            setup.pieces.extend(square.map(|square| (square, Piece::new(owner, role))));
        }
        if setup.pieces.len() == men.len()
            && let Ok(position) = Position::from_setup(&setup)
        {
            return Game::from_position(position);
        }
    }
}
