/// The tags that open a written game, in this order.
pub(super) const ROSTER: [&str; 8] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Red", "Result"];

/// Other names that are given their usual letter case however they were typed.
const KNOWN: [&str; 22] = [
    "Variant",
    "HouseRules",
    "Order",
    "SetUp",
    "FEN",
    "Termination",
    "Points",
    "Leaving",
    "TimeControl",
    "ECO",
    "Opening",
    "Variation",
    "Annotator",
    "WhiteElo",
    "BlackElo",
    "RedElo",
    "UTCDate",
    "UTCTime",
    "Time",
    "EventDate",
    "PlyCount",
    "Board",
];

/// The tag pairs of a game, in the order they were added. Names ignore letter case.
///
/// ```
/// use vorchess_notation::pgn::Tags;
///
/// let mut tags = Tags::default();
/// tags.set("white", "Zoë");
/// assert_eq!(tags.get("WHITE"), Some("Zoë"));
/// assert_eq!(tags.iter().collect::<Vec<_>>(), [("White", "Zoë")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.find(name).map(|index| self.0[index].1.as_str())
    }

    /// Adds a tag or changes its value. What cannot stand in a name becomes `_`.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        let name = match known(name) {
            Some(usual) => usual.to_owned(),
            None if name.is_empty() => "_".to_owned(),
            None if name.chars().all(is_name_char) => name.to_owned(),
            None => name.replace(|c| !is_name_char(c), "_"),
        };
        match self.find(&name) {
            Some(index) => self.0[index].1 = value.into(),
            None => self.0.push((name, value.into())),
        }
    }

    /// Removes a tag and gives its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.find(name).map(|index| self.0.remove(index).1)
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn set_or_remove(&mut self, name: &str, value: Option<impl Into<String>>) {
        match value {
            Some(value) => self.set(name, value),
            None => drop(self.remove(name)),
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }
}

/// The usual spelling of a well-known tag's name.
pub(super) fn known(name: &str) -> Option<&'static str> {
    ROSTER.iter().chain(&KNOWN).copied().find(|usual| usual.eq_ignore_ascii_case(name))
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '+' | '#' | '=' | ':' | '.')
}
