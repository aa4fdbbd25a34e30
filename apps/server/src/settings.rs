use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use url::{Host, Url};

const DEFAULT_LISTEN: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 8081);
const DEFAULT_PAUSE_MS: u32 = 400;

/// How to run the server. Each field is also a flag, and most are environment variables.
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct Settings {
    /// The address to listen on; 0.0.0.0:8081 lets other devices join, and port 0 picks a free one
    #[arg(long, env = "VORCHESS_LISTEN", value_name = "ADDR:PORT")]
    #[arg(default_value_t = DEFAULT_LISTEN, value_parser = socket_address)]
    pub listen: SocketAddr,

    /// A SQLite file, created if missing, or a postgres:// address; by default a file in the
    /// user's data folder
    #[arg(long, env = "VORCHESS_DATABASE", value_name = "FILE|URL", hide_env_values = true)]
    pub database: Option<String>,

    /// Open the page in a browser
    #[arg(long)]
    pub open: bool,

    /// The address at which players reach a server behind a proxy
    #[arg(long, env = "VORCHESS_PUBLIC_URL", value_name = "URL", value_parser = web_address)]
    pub public_url: Option<String>,

    /// Another name by which browsers reach this server; IP addresses and local names need none
    #[arg(long, env = "VORCHESS_ALLOW_HOST", value_name = "NAME")]
    #[arg(value_delimiter = ',', value_parser = host_name)]
    pub allow_host: Vec<String>,

    /// Take each client's address from the last entry of X-Forwarded-For
    #[arg(long, env = "VORCHESS_BEHIND_PROXY", value_parser = BoolishValueParser::new())]
    pub behind_proxy: bool,

    /// Lift the limits on how often a client may ask and how many sockets it may hold
    #[arg(long, env = "VORCHESS_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    pub no_rate_limit: bool,

    /// Let nobody create an account; those who have one can still sign in
    #[arg(long, env = "VORCHESS_NO_SIGN_UP", value_parser = BoolishValueParser::new())]
    pub no_sign_up: bool,

    /// Switch off the chat in games
    #[arg(long, env = "VORCHESS_NO_CHAT", value_parser = BoolishValueParser::new())]
    pub no_chat: bool,

    /// Delete guests' unfinished games that nobody has touched for so many days
    #[arg(long, env = "VORCHESS_PRUNE_AFTER", value_name = "DAYS")]
    pub prune_after: Option<NonZeroU32>,

    /// How many computer players think at once; by default one fewer than there are cores
    #[arg(long, env = "VORCHESS_ENGINE_THREADS", value_name = "N")]
    pub engine_threads: Option<NonZeroUsize>,

    /// The least time that the computer takes over a move, so that people can follow it
    #[arg(long, env = "VORCHESS_COMPUTER_PAUSE_MS", value_name = "MS")]
    #[arg(default_value_t = DEFAULT_PAUSE_MS)]
    pub computer_pause_ms: u32,

    /// The folder under which solved endings are kept; by default that of the SQLite file, or the
    /// user's data folder
    #[arg(long, env = "VORCHESS_ENDGAMES", value_name = "FOLDER")]
    pub endgames: Option<PathBuf>,

    /// Neither solve nor read endings of four men
    #[arg(long, env = "VORCHESS_NO_ENDGAMES", value_parser = BoolishValueParser::new())]
    pub no_endgames: bool,

    /// The form of the log on standard error
    #[arg(long, env = "VORCHESS_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    /// Log every request
    #[arg(long, env = "VORCHESS_LOG_REQUESTS", value_parser = BoolishValueParser::new())]
    pub log_requests: bool,
}

/// The form of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum LogFormat {
    /// A line of text for each entry
    Text,
    /// A line of JSON for each entry
    Json,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            listen: DEFAULT_LISTEN,
            database: None,
            open: false,
            public_url: None,
            allow_host: Vec::new(),
            behind_proxy: false,
            no_rate_limit: false,
            no_sign_up: false,
            no_chat: false,
            prune_after: None,
            engine_threads: None,
            computer_pause_ms: DEFAULT_PAUSE_MS,
            endgames: None,
            no_endgames: false,
            log_format: LogFormat::Text,
            log_requests: false,
        }
    }
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses = text.to_socket_addrs().into_iter().flatten();
    addresses
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or("give an address and a port, as in 0.0.0.0:8081")
}

fn web_address(text: &str) -> Result<String, &'static str> {
    match Url::parse(text) {
        Ok(mut url) if matches!(url.scheme(), "http" | "https") && url.query().is_none() => {
            url.set_fragment(None);
            Ok(url.into())
        }
        _ => Err("give an address such as https://chess.example.org/"),
    }
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let host = Host::parse(text.trim()).ok().filter(|_| !text.contains('*'));
    host.map(|host| host.to_string()).ok_or("give a name alone, such as chess.example.org")
}
