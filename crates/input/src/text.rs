//! Text as editors save it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Reads text in the encoding that its byte order mark names, or else in the likeliest.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    tidy(&text)
}

/// With one kind of line ending and of space, and without the mark with which DOS ends a file.
pub(crate) fn tidy(text: &str) -> String {
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}
