//! The text under a board. The font is the viewer's, so widths are generous guesses.

use crate::Diagram;

const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";
const FONT_SIZE: usize = 36;
const LINE_HEIGHT: usize = 46;
/// In tenths of the font's size.
const LINE_WIDTH: usize = 9500 / FONT_SIZE;

/// The elements, and the height that they need. A white plate keeps the text legible on any page.
pub(super) fn draw(caption: &str) -> (String, usize) {
    let lines = wrap(caption);
    if lines.is_empty() {
        return (String::new(), 0);
    }
    let height = lines.len() * LINE_HEIGHT + 28;
    let mut text = format!(
        "<rect x=\"-500\" y=\"512\" width=\"1000\" height=\"{height}\" rx=\"16\" fill=\"#fff\"/>\n\
         <g font-family=\"{FONTS}\" font-size=\"{FONT_SIZE}\" text-anchor=\"middle\" fill=\"#23262b\">\n"
    );
    for (index, line) in lines.iter().enumerate() {
        let line = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        text += &format!("<text y=\"{}\">{line}</text>\n", 561 + index * LINE_HEIGHT);
    }
    (text + "</g>\n", height + 12)
}

fn width(text: &str) -> usize {
    let width = |c| match c {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' => 3,
        'f' | 'r' | 't' | '!' | '(' | ')' | '-' => 4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 10,
        'a'..='z' | '0'..='9' => 6,
        _ => 8,
    };
    text.chars().map(width).sum()
}

/// Breaks between words, or within one that is longer than a line.
fn wrap(caption: &str) -> Vec<String> {
    // XML cannot hold the others.
    let is_text =
        |&c: &char| c.is_whitespace() || !(c.is_control() || "\u{fffe}\u{ffff}".contains(c));
    let caption: String = caption.chars().take(Diagram::LONGEST_CAPTION).filter(is_text).collect();
    let mut lines = Vec::new();
    for paragraph in caption.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() {
                line.push(' ');
                if width(&line) + width(word) > LINE_WIDTH {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                }
            }
            for c in word.chars() {
                if width(&line) >= LINE_WIDTH {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(c);
            }
        }
        lines.extend(Some(line).filter(|line| !line.is_empty()));
    }
    lines
}
