//! Tells a title from a player, in a list that has no header.

use super::Row;

const MAX_TITLE_ROWS: usize = 4;

const TITLE_WORDS: &str = "tournament championship championships cup open league club night \
    evening event swiss players entrants entries participants members list roster signup \
    signups export exported report generated printed updated turnier teilnehmerliste tournoi torneo";

/// How many rows at the top are titles.
pub(super) fn count(rows: &[Row], notes: &mut Vec<String>) -> usize {
    // Words prove nothing where the players have them too, as in `Ann (Leeds club)`.
    let lower_half = &rows[rows.len() / 2..];
    let words_tell = !lower_half.iter().any(|row| is_worded_as_title(first_cell(row)));
    let longest_name = lower_half.iter().map(|row| word_count(first_cell(row))).max().unwrap_or(0);
    let is_table = lower_half.iter().all(|row| row.filled().count() > 1);

    let top = &rows[..rows.len().saturating_sub(2).min(MAX_TITLE_ROWS)];
    let mut gaps = (1..rows.len()).filter(|&index| rows[index].follows_blank);
    let set_apart = gaps.next().filter(|&gap| gap <= top.len() && gaps.next().is_none());
    let is_title = |(index, row): &(usize, &Row)| {
        let stands_out = is_table || set_apart.is_some_and(|gap| *index < gap);
        let text = first_cell(row);
        let is_long = word_count(text) > (longest_name + 1).max(3);
        (row.filled().count() == 1 || !is_table)
            && ((words_tell && is_worded_as_title(text)) || (stands_out && is_long))
    };
    let titles = top.iter().enumerate().take_while(is_title).count();

    match set_apart {
        // What stands between a title and the only gap belongs to the title.
        Some(gap) if titles > 0 && gap < rows.len() - gap => return titles.max(gap),
        Some(1) if titles == 0 => notes.push(format!(
            "line {} is taken for a player: {}. If it is a title, put a line saying Name under it",
            rows[0].line,
            rows[0].text()
        )),
        _ => {}
    }
    titles
}

/// Whether a last row is such as `Total: 12` or `12 players`.
pub(super) fn is_footer(row: &Row) -> bool {
    let text = row.text().to_lowercase();
    let mut words = words(&text).filter(|word| word.parse::<u32>().is_err()).peekable();
    words.peek().is_some()
        && words.all(|word| matches!(word, "total" | "players" | "entries" | "rows"))
}

fn first_cell(row: &Row) -> &str {
    row.filled().next().unwrap_or("")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn word_count(text: &str) -> usize {
    text.split(' ').count()
}

fn is_worded_as_title(text: &str) -> bool {
    let text = text.to_lowercase();
    let has_year = words(&text).any(|word| matches!(word.parse(), Ok(2020..2100)));
    text.ends_with(':')
        // Robin alone is a name.
        || text.replace('-', " ").contains("round robin")
        || (has_year && words(&text).count() > 2)
        || words(&text).any(|word| TITLE_WORDS.split(' ').any(|title| title == word))
}
