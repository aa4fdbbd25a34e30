//! PostgreSQL behind a real PgBouncer.
#![cfg(unix)]

use std::fs;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};

use serde_json::json;
use url::Url;

use crate::database::Database;
use crate::server::{Server, attempt, command, eventually};

struct Pooler {
    process: Child,
    database: Database,
}

impl Pooler {
    fn start(settings: &str) -> Pooler {
        let mut database = Database::postgres();
        let url = Url::parse(&database.address).unwrap();
        let (user, password) = (url.username(), url.password().unwrap());
        let (name, behind) = (&url.path()[1..], url.port().unwrap());
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap();
        let (file, port) = (database.beside("pgbouncer.ini"), free.port());
        let text = format!(
            "[databases]\n{name} = host=127.0.0.1 port={behind} user={user} password={password}\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
             auth_type = any\n{settings}\n"
        );
        fs::write(&file, text).unwrap();
        let mut pooler = Command::new(xtask_postgres::pgbouncer().expect("PgBouncer is installed"));
        // It refuses to run as root.
        if fs::metadata(&file).unwrap().uid() == 0 {
            pooler.args(["--user", "nobody"]);
        }
        let process = pooler.arg(file).stderr(Stdio::null()).spawn().unwrap();
        database.address = format!("postgres://{user}@{free}/{name}");
        let pooler = Pooler { process, database };
        eventually("PgBouncer listens", || TcpStream::connect(free).is_ok());
        pooler
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }
}

#[test]
#[ignore = "skipped without PgBouncer: run `cargo xtask ci postgres`"]
fn two_servers_share_a_game_in_session_mode() {
    let pooler = Pooler::start("pool_mode = session");
    let [first, second] = [(); 2].map(|()| Server::on(&pooler.database));
    let game = first.game(json!({}));
    let mut socket = second.socket(&game.path, &game.black);
    first.play(&game, "e4");
    socket.until(|view| view["ply"] == 1);
    assert_eq!(second.make_move(&game.black, &game.path, "l4").ok()["ply"], 2);
}

#[test]
#[ignore = "skipped without PgBouncer: run `cargo xtask ci postgres`"]
fn transaction_mode_is_refused_by_name() {
    for more in ["", "server_round_robin = 1", "default_pool_size = 1"] {
        let pooler = Pooler::start(&format!("pool_mode = transaction\n{more}"));
        let refusal = attempt(&mut command(&pooler.database)).unwrap_err();
        assert!(refusal.contains("pool_mode = session"), "{refusal}");
    }
}
