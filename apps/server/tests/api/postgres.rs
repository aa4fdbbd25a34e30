//! Reaching PostgreSQL as it is really set up: TLS, sockets, owners and encodings.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use xtask_postgres::Cluster;

use crate::database::Database;
use crate::server::{Server, attempt, command};

/// A chain as PostgreSQL's manual makes it, the same with a name, and an unrelated authority.
const CERTIFICATES: &str = "\
req -x509 -nodes -newkey rsa:2048 -keyout root.key -out root.crt -subj /CN=root
req -x509 -nodes -newkey rsa:2048 -keyout other.key -out other.crt -subj /CN=other
req -new -nodes -newkey rsa:2048 -keyout server.key -out server.csr -subj /CN=localhost
x509 -req -in server.csr -CA root.crt -CAkey root.key -set_serial 1 -extfile named.cnf -out named.crt";

/// Signs the request without extensions, which OpenSSL before 3.2 does as version 1.
const SIGN_PLAINLY: &str =
    "x509 -req -in server.csr -CA root.crt -CAkey root.key -set_serial 2 -out plain.crt";

fn openssl(folder: &Path, line: &str) -> String {
    let done = Command::new("openssl").args(line.split(' ')).current_dir(folder).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

struct Site {
    cluster: Cluster,
    database: Database,
}

impl Site {
    fn new() -> Site {
        let cluster = Cluster::create().unwrap();
        let database = Database::in_cluster(&cluster.url());
        fs::write(database.beside("named.cnf"), "subjectAltName=DNS:localhost").unwrap();
        for line in CERTIFICATES.lines().chain([SIGN_PLAINLY]) {
            openssl(&database.beside(""), line);
        }
        database.execute("ALTER SYSTEM SET ssl = on");
        Site { cluster, database }
    }

    /// Restarts PostgreSQL with a certificate, for connections of one kind in `pg_hba.conf`.
    fn offer(&mut self, certificate: &str, kind: &str) {
        let read = |name| fs::read_to_string(self.database.beside(name)).unwrap();
        self.cluster.put("server.crt", &read(certificate)).unwrap();
        self.cluster.put("server.key", &read("server.key")).unwrap();
        let rules = format!("local all all password\n{kind} all all 127.0.0.1/32 password");
        self.cluster.put("pg_hba.conf", &rules).unwrap();
        self.cluster.crash().unwrap();
        self.cluster.start().unwrap();
    }

    /// Starts a server in the folder of the certificates, which is also its home.
    fn serve(&self, query: &str, variables: &[(&str, &str)]) -> Result<String, String> {
        let mut database = self.database.clone();
        database.address += &format!("?hostaddr=127.0.0.1&host=localhost&{query}");
        let mut server = command(&database);
        server.current_dir(database.beside("")).env("HOME", database.beside(""));
        attempt(server.envs(variables.iter().copied()))
    }
}

#[track_caller]
fn assert_refused(attempt: Result<String, String>, complaint: &str) {
    let refusal = attempt.unwrap_err();
    assert!(refusal.contains(complaint), "{refusal}");
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn tls_means_what_it_does_in_libpq() {
    let mut site = Site::new();
    site.offer("named.crt", "hostssl");
    for query in
        ["", "sslmode=allow", "sslmode=require", "sslmode=verify-full&sslrootcert=root.crt"]
    {
        site.serve(query, &[]).unwrap();
    }
    let untrusted = "not signed by a trusted authority";
    let system = [("SSL_CERT_FILE", "root.crt")];
    site.serve("sslmode=verify-full", &system).unwrap();
    site.serve("", &[system[0], ("PGSSLROOTCERT", "system")]).unwrap();
    for mode in ["prefer", "require", "verify-ca", "verify-full"] {
        let query = format!("sslmode={mode}&sslrootcert=other.crt");
        assert_refused(site.serve(&query, &system), untrusted);
    }
    let misnamed = "host=127.0.0.1&sslrootcert=root.crt&sslmode=verify";
    site.serve(&format!("{misnamed}-ca"), &[]).unwrap();
    assert_refused(site.serve(&format!("{misnamed}-full"), &[]), "subjectAltName");
    assert_refused(site.serve("", &[("PGSSLMODE", "requier")]), "PGSSLMODE");

    let default_roots = site.database.beside(".postgresql/root.crt");
    fs::create_dir(default_roots.parent().unwrap()).unwrap();
    fs::copy(site.database.beside("other.crt"), &default_roots).unwrap();
    assert_refused(site.serve("sslmode=require", &[]), untrusted);
    fs::remove_file(default_roots).unwrap();

    site.offer("plain.crt", "host");
    let log = site.serve("", &[]).unwrap();
    let described = openssl(&site.database.beside(""), "x509 -in plain.crt -noout -text");
    if described.contains("Version: 1") {
        assert!(log.contains("is not encrypted") && log.contains("version 3"), "{log}");
        assert_refused(site.serve("sslmode=require", &[]), "version 3");
    }
    site.offer("named.crt", "hostnossl");
    assert!(site.serve("", &[]).unwrap().contains("is not encrypted"));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_socket_is_reached_by_its_folder() {
    let cluster = Cluster::create().unwrap();
    let mut database = Database::in_cluster(&cluster.url());
    let query = format!("?sslmode=require&host={}", cluster.folder().display());
    database.address = database.address.replace("127.0.0.1", "") + &query;
    let server = Server::on(&database);
    assert_eq!(server.play(&server.game(json!({})), "e4")["ply"], 1);
}

/// A new database in the shared cluster, made with these options.
fn created_with(options: &str) -> Database {
    let mut database = Database::postgres();
    let name = format!("{}_2", database.address.rsplit('/').next().unwrap());
    database.execute(&format!("CREATE DATABASE {name} TEMPLATE template0 {options}"));
    database.address += "_2";
    database
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn an_encoding_that_cannot_hold_every_name_is_refused_unless_it_has_games() {
    let latin = created_with("ENCODING LATIN1");
    assert_refused(attempt(&mut command(&latin)), "its encoding LATIN1 cannot hold every name");
    latin.execute(include_str!("format-1/postgres.sql"));
    latin.execute(include_str!("format-1/data.sql"));
    let server = Server::on(&latin);
    assert_eq!(server.get("/api/v1/games/running").ok()["seats"][0]["name"], "Zoë");
    assert!(server.log().contains("LATIN1"));

    let mut server = Server::on(&created_with("ENCODING SQL_ASCII"));
    let (game, _) = server.create(json!({"seats": [{"color": "white", "name": "Łukasz"}]}));
    server.restart();
    assert_eq!(server.get(&game).ok()["seats"][0]["name"], "Łukasz");
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_user_who_may_not_create_tables_is_told_to_own_the_database() {
    let database = Database::postgres();
    let name = database.address.rsplit('/').next().unwrap();
    database.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    database.execute(&format!("CREATE USER {name} PASSWORD 'a+b'"));
    let mut as_user = database.clone();
    as_user.address += &format!("?user={name}&password=a+b");
    assert_refused(attempt(&mut command(&as_user)), "createdb -O");
    database.execute(&format!("GRANT CREATE ON SCHEMA public TO {name}"));
    attempt(&mut command(&as_user)).unwrap();
}
