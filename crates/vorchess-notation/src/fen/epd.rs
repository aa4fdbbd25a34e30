//! EPD: the first four fields of a FEN, then operations such as `bm e4; hmvc 0;`.

/// Those that are recognised even if their closing semicolon has been left out.
const COMMON_OPCODES: [&str; 10] =
    ["am", "bm", "c0", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pv"];

/// The fields of a position, and the operations that follow them, if any do.
pub(super) fn split(text: &str) -> (&str, &str) {
    let semicolon = text.find(';');
    let fields = &text[..semicolon.unwrap_or(text.len())];
    let is_opcode = |word: &&str| match semicolon {
        Some(_) => {
            word.starts_with(char::is_alphabetic) && !matches!(*word, "V" | "v" | "Vv" | "vV")
        }
        None => COMMON_OPCODES.contains(word),
    };
    let opcode = fields.split_whitespace().skip(4).find(is_opcode);
    text.split_at(opcode.map_or(fields.len(), |word| super::parse::span(text, word).start))
}

/// What follows `opcode` in its operation.
pub(super) fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    let mut is_quoted = false;
    let mut operations = operations.split(move |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    });
    operations.find_map(|operation| {
        let (name, operand) = operation.trim().split_once(char::is_whitespace)?;
        (name == opcode).then(|| operand.trim())
    })
}
