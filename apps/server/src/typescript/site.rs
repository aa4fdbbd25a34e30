//! Accounts, the lobby, the archive and a game's company.

use ts_rs::TypeVisitor;

use crate::accounts::wire as accounts;
use crate::archive::wire as archive;
use crate::company::wire as company;
use crate::http::admin;
use crate::lobby::wire as lobby;

pub(super) fn visit(all: &mut impl TypeVisitor) {
    all.visit::<accounts::Credentials>();
    all.visit::<accounts::SignedIn>();
    all.visit::<accounts::Recovery>();
    all.visit::<accounts::NewPassword>();
    all.visit::<accounts::RecoveryCode>();
    all.visit::<accounts::Confirmation>();
    all.visit::<accounts::AccountView>();
    all.visit::<accounts::NewBotToken>();
    all.visit::<accounts::BotToken>();
    all.visit::<accounts::NewRelation>();
    all.visit::<archive::Profile>();
    all.visit::<archive::RatingHistory>();
    all.visit::<archive::GamePage>();
    all.visit::<archive::Leaderboard>();
    all.visit::<archive::GuestGames>();
    all.visit::<archive::GamesKept>();
    all.visit::<company::CompanyMessage>();
    all.visit::<company::NewLine>();
    all.visit::<company::Claim>();
    all.visit::<company::NewReport>();
    all.visit::<company::Reports>();
    all.visit::<lobby::SeekRequest>();
    all.visit::<lobby::LobbyRequest>();
    all.visit::<lobby::LobbyMessage>();
    all.visit::<lobby::NewChallenge>();
    all.visit::<lobby::ChallengeMade>();
    all.visit::<lobby::Acceptance>();
    all.visit::<admin::AdminAction>();
    all.visit::<admin::AdminResult>();
}
