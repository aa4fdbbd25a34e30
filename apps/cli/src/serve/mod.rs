use miette::IntoDiagnostic;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Serve the web page and the API, to play in a browser
    Serve(vorchess_server::Settings),
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        let Command::Serve(settings) = self;
        vorchess_server::run(settings).into_diagnostic()
    }
}
