//! A one-stroke alphabet for the boards' labels, so that pictures need no fonts.

use super::coords;
use crate::{Label, Point};

/// Small letters stand between y = -5 and 5, and reach 10 up or down. Digits are 14 high.
fn strokes(text: char) -> &'static str {
    match text {
        'a' => "M-3.4-4C-1-5.8 4-5.6 4-1.5V5M4-.8C-2-1-4.2.2-4.2 2.4C-4.2 5.8 2 5.8 4 2",
        'b' => "M-4.3-9.5V5M-4.3 0a4.5 5 0 1 0 9 0a4.5 5 0 1 0-9 0",
        'c' => "M3.8-3.4A4.7 5 0 1 0 3.8 3.4",
        'd' => "M4.3-9.5V5M-4.7 0a4.5 5 0 1 0 9 0a4.5 5 0 1 0-9 0",
        'e' => "M-4.5-.2H4.5A4.5 5 0 1 0 3.4 3.4",
        'f' => "M3.5-9.3C0-10-1-8.5-1-6V5M-3.6-4.2H3",
        'g' => "M4.3-5V4.5C4.3 10-1 10.2-3.5 8.4M-4.7-.4a4.5 4.6 0 1 0 9 0a4.5 4.6 0 1 0-9 0",
        'h' => "M-4-9.5V5M-4-1C-3-6.2 4-6.5 4-1V5",
        'i' => "M0-4.5V5M0-9v.1",
        'j' => "M1-4.5V6.5C1 9-.5 9.8-2.5 9.3M1-9v.1",
        'k' => "M-3.5-9.5V5M3.5-5L-3.5 1.5M-.8-1L4 5",
        'l' => "M-.8-9.5V2.5Q-.8 5.2 2 5",
        'm' => "M-6.5-5V5M-6.5-1.5C-6-6 0-6.2 0-1.5V5M0-1.5C.5-6 6.5-6.2 6.5-1.5V5",
        'n' => "M-4-5V5M-4-1C-3-6.2 4-6.5 4-1V5",
        'o' => "M-4.7 0a4.7 5 0 1 0 9.4 0a4.7 5 0 1 0-9.4 0",
        'p' => "M-4.3-5V9.5M-4.3 0a4.5 5 0 1 0 9 0a4.5 5 0 1 0-9 0",
        'q' => "M4.3-5V9.5M-4.7 0a4.5 5 0 1 0 9 0a4.5 5 0 1 0-9 0",
        'r' => "M-2.5-5V5M-2.5 0C-2-4 1-5.5 3.5-4.8",
        's' => "M3.3-4C0-6-3.6-5-3.6-2.6C-3.6.8 3.8-.8 3.8 2.5C3.8 5.2-1 5.8-3.8 3.8",
        't' => "M-1-8V2C-1 5 1 5.4 3.2 4.7M-3.6-4.5H3",
        'u' => "M4-5V5M4 1C3 6.2-4 6.5-4 1V-5",
        'v' => "M-4.5-5L0 5L4.5-5",
        'w' => "M-7-5L-3.7 5L0-4L3.7 5L7-5",
        'y' => "M-4.5-5L.2 4.5M4.5-5L-.8 7.5Q-1.8 9.8-4 9.4",
        '1' => "M-3-4.5L1-7V7",
        '2' => "M-4-4.5C-3-8.2 4-8.2 4-3.2C4 0-2 3.5-4.2 7H4.5",
        '3' => {
            "M-3.8-5.5C-1-8.2 3.8-7.2 3.8-3.7C3.8-1.5 2-.4-.8-.4C6-.4 5.5 7.2-.3 7.2Q-2.8 7.2-4.2 5.4"
        }
        '4' => "M2.4 7V-7L-5 3.2H5",
        '5' => "M3.6-7H-2.8L-3.5-.8C0-2.8 4.2-1.2 4.2 2.6C4.2 7.4-1.5 8.2-4 5.6",
        '6' => "M2.8-6.9C-2-7.4-4.3-3.5-4.3 2.6a4.3 4.4 0 1 0 8.6 0a4.3 4.4 0 1 0-8.6 0",
        '7' => "M-4.3-7H4.3L-1.5 7",
        '8' => "M0-.6a3.6 3.3 0 1 1 .01 0a4.3 3.9 0 1 1-.01 0",
        _ => "",
    }
}

pub(super) fn write<'a>(
    labels: impl Iterator<Item = &'a Label>,
    color: &str,
    scale: f64,
) -> String {
    let paths: String = labels
        .map(|label| {
            // Centre the whole letter rather than its body.
            let lift = match label.text {
                'b' | 'd' | 'f' | 'h' | 'i' | 'k' | 'l' | 't' => 2.0,
                'g' | 'p' | 'q' | 'y' => -2.0,
                _ => 0.0,
            };
            let at = coords(Point { y: label.center.y + lift * scale, ..label.center });
            format!(
                "<path transform=\"translate({at}) scale({scale})\" d=\"{}\"/>\n",
                strokes(label.text)
            )
        })
        .collect();
    format!(
        "<g fill=\"none\" stroke=\"{color}\" stroke-width=\"2.1\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n{paths}</g>\n"
    )
}
