//! Telling whether two positions are the same but for turning, mirroring or the colours.

use vorchess_core::{Player, Position, Square};

/// Equal for positions that are alike by symmetry. Castling rights and counters are left out.
pub fn symmetry_key(position: &Position) -> Vec<[u8; 4]> {
    let (variant, turn) = (position.variant(), position.turn());
    // A player is known by how many turns away theirs is. The dead are all alike.
    let order = position.players();
    let waiting = order.iter().cycle().skip_while(|&&it| it != turn).take(order.len());
    let seat = |player: Player| waiting.clone().position(|&it| it == player).unwrap_or(3) as u8;
    let pieces = position.pieces().map(|(square, it)| (square, it.owner, it.role.index() as u8));
    let portals = order.iter().filter_map(|&it| Some((position.portal(it)?, it, u8::MAX)));
    let men: Vec<(Square, Player, u8)> = pieces.chain(portals).collect();

    let files = variant.files();
    let turns = if variant.is_round() { files } else { 1 };
    let is_flipped = !variant.is_round() && turn == Player::Black;
    let image = |shift: u8, is_mirrored: bool| {
        let placed = men.iter().filter_map(|&(square, owner, kind)| {
            let (file, rank) = square.coords()?;
            let file = (shift + if is_mirrored { files - 1 - file } else { file }) % files;
            let rank = if is_flipped { variant.ranks() - 1 - rank } else { rank };
            Some([file, rank, seat(owner), kind])
        });
        let mut image: Vec<_> = placed.collect();
        image.sort_unstable();
        image
    };
    (0..turns).flat_map(|shift| [image(shift, false), image(shift, true)]).min().unwrap_or_default()
}
