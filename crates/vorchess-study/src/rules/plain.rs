//! The rules as plain text, for a terminal.

use vorchess_core::HouseRules;

use super::{RulesView, Sentence, Topic};

const WIDTH: usize = 79;
const TOPIC_INDENT: usize = 9;
const SWITCH_INDENT: usize = 18;

impl RulesView {
    /// One screen of rules, and then a sentence on each switch of `explained`.
    pub fn plain_text(&self, explained: HouseRules) -> String {
        let mut text = format!("{}: {}\n", self.variant.0.name(), self.motto);
        text.extend(self.topics.iter().map(Topic::plain_text));
        text += &paragraph("Typing", TOPIC_INDENT, self.typing);
        let mut sentences = self.topics.iter().flat_map(|topic| &topic.sentences);
        if !self.house.is_empty() {
            text +=
                "* Our ruling; the rest is the publisher's. [A house rule] reads it otherwise.\n";
        } else if sentences.any(|sentence| sentence.ruling) {
            text += "* Our ruling; the rest is the publisher's.\n";
        }
        let switches = self.house.iter().filter(|switch| explained.contains(switch.id.0));
        for (index, switch) in switches.enumerate() {
            text += if index == 0 { "\nHouse rules\n" } else { "" };
            text += &paragraph(switch.id.0.id(), SWITCH_INDENT, switch.summary);
        }
        text
    }
}

impl Topic {
    fn plain_text(&self) -> String {
        let ids = (!self.rules.is_empty()).then(|| format!("({})", self.rules));
        let parts: Vec<String> =
            self.sentences.iter().map(Sentence::plain_text).chain(ids).collect();
        paragraph(self.title, TOPIC_INDENT, &parts.join(" "))
    }
}

impl Sentence {
    fn plain_text(&self) -> String {
        let text = if self.ruling { self.text.replace('.', ".*") } else { self.text.to_owned() };
        text + &self.house.map(|id| format!(" [{id}]")).unwrap_or_default()
    }
}

fn paragraph(heading: &str, indent: usize, text: &str) -> String {
    let heading = format!("{heading:indent$}");
    let margin = " ".repeat(indent);
    let layout = textwrap::Options::new(WIDTH).initial_indent(&heading).subsequent_indent(&margin);
    textwrap::fill(text, layout.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
