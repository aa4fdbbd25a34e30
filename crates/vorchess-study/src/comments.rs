//! A PGN comment: words for people, among `[%commands]` for programs.

use vorchess_core::Variant;
use vorchess_diagram::Shape;

use crate::Error;

const CIRCLES: &str = "[%csl";
const ARROWS: &str = "[%cal";
/// The most that one position has.
const MOST_SHAPES: usize = 256;

/// What people are to read of a comment.
pub fn comment_words(comment: &str) -> String {
    split_comment(comment).0
}

/// Replaces the words of a comment, and keeps its commands.
pub fn set_comment_words(comment: &mut String, words: &str) {
    *comment = format!("{} {words}", split_comment(comment).1.join(" ")).trim().to_owned();
}

/// The arrows and circles of a comment that are on the board. Of two in one place, the first counts.
pub fn comment_shapes(comment: &str, variant: Variant) -> Vec<Shape> {
    let commands = split_comment(comment).1;
    let listed = entries(&commands, CIRCLES).chain(entries(&commands, ARROWS));
    let mut shapes: Vec<Shape> = Vec::new();
    for shape in listed.filter_map(|entry| read_shape(entry, variant).ok()).take(MOST_SHAPES) {
        if !shapes.iter().any(|other| (other.from, other.to) == (shape.from, shape.to)) {
            shapes.push(shape);
        }
    }
    shapes
}

/// Replaces those. Entries that cannot be read here, such as another program's colours, stay.
pub(crate) fn set_comment_shapes(comment: &mut String, variant: Variant, shapes: &[Shape]) {
    let (words, commands) = split_comment(comment);
    let mut parts = Vec::new();
    for name in [CIRCLES, ARROWS] {
        let own = shapes.iter().filter(|shape| shape.is_circle() == (name == CIRCLES));
        let foreign = entries(&commands, name).filter(|entry| read_shape(entry, variant).is_err());
        let list: Vec<String> = own.map(Shape::to_string).chain(foreign.map(Into::into)).collect();
        parts.extend((!list.is_empty()).then(|| format!("{name} {}]", list.join(","))));
    }
    let is_other =
        |command: &&str| list_of(command, CIRCLES).or(list_of(command, ARROWS)).is_none();
    parts.extend(commands.into_iter().filter(is_other).map(str::to_owned));
    *comment = format!("{} {words}", parts.join(" ")).trim().to_owned();
}

/// The shapes that a request lists.
pub(crate) fn read_shapes(texts: &[String], variant: Variant) -> Result<Vec<Shape>, Error> {
    if texts.len() > MOST_SHAPES {
        return Err(Error::TooManyShapes(MOST_SHAPES));
    }
    texts.iter().map(|text| read_shape(text, variant)).collect()
}

fn read_shape(text: &str, variant: Variant) -> Result<Shape, Error> {
    let shape: Shape = text.parse()?;
    match [shape.from, shape.to].into_iter().find(|&end| !variant.contains(end)) {
        Some(end) => Err(Error::NoSuchSpace(end, variant)),
        None => Ok(shape),
    }
}

fn list_of<'a>(command: &'a str, name: &str) -> Option<&'a str> {
    command.strip_prefix(name)?.strip_prefix(char::is_whitespace)?.strip_suffix(']')
}

fn entries<'a>(commands: &[&'a str], name: &str) -> impl Iterator<Item = &'a str> {
    let lists = commands.iter().filter_map(move |command| list_of(command, name));
    lists.flat_map(|list| list.split([',', ' '])).filter(|entry| !entry.is_empty())
}

/// A comment's words for people, and its `[%commands]` for programs.
pub(crate) fn split_comment(mut comment: &str) -> (String, Vec<&str>) {
    let (mut words, mut commands) = (Vec::new(), Vec::new());
    while let Some(start) = comment.find("[%")
        && let Some(length) = comment[start..].find(']')
    {
        words.extend(comment[..start].split_whitespace());
        commands.push(&comment[start..=start + length]);
        comment = &comment[start + length + 1..];
    }
    words.extend(comment.split_whitespace());
    (words.join(" "), commands)
}
