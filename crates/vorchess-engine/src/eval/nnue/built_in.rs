//! The networks that the engine plays with.

use std::sync::OnceLock;

use vorchess_core::Variant;

use super::format::Network;
use crate::search_board::BoardKind;

static NETWORKS: [OnceLock<Network>; 4] = [const { OnceLock::new() }; 4];

/// `None` while one that is loaded on demand has not come. The terms then judge alone.
pub(crate) fn network(kind: BoardKind) -> Option<&'static Network> {
    let network = &NETWORKS[kind as usize];
    if cfg!(all(feature = "networks-on-demand", target_arch = "wasm32")) {
        return network.get();
    }
    let bytes: &[u8] = match kind {
        BoardKind::VorChess => include_bytes!("../../../weights/vorchess.network"),
        BoardKind::VorChess3 => include_bytes!("../../../weights/vorchess3.network"),
        BoardKind::Vortex => include_bytes!("../../../weights/vortex.network"),
        BoardKind::Chess => include_bytes!("../../../weights/chess.network"),
    };
    Some(network.get_or_init(|| Network::from_bytes(kind.shape(), bytes).expect("our own file")))
}

/// Gives a build with the feature `networks-on-demand` the `.network` file of `variant`. Returns
/// whether it has the right size.
pub fn load_network(variant: Variant, bytes: &[u8]) -> bool {
    let kind = BoardKind::of(variant);
    let network = Network::from_bytes(kind.shape(), bytes);
    network.map(|it| NETWORKS[kind as usize].get_or_init(|| it)).is_some()
}

/// Whether the network for `variant` is at hand.
pub fn has_network(variant: Variant) -> bool {
    network(BoardKind::of(variant)).is_some()
}

/// The name in `weights/` of the network for `variant`.
pub fn network_file(variant: Variant) -> &'static str {
    ["vorchess.network", "vorchess3.network", "vortex.network", "chess.network"]
        [BoardKind::of(variant) as usize]
}
