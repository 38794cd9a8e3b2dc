//! Text from a player's file, made fit to show.

/// On one line, and with an ellipsis in place of all past `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

/// A name, as a label or a message has room for.
pub fn short_name(name: &str) -> String {
    shortened(name, 40)
}
