//! Text from a player's file, made fit to show.

/// Puts `text` on one line, with an ellipsis in place of everything past `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

/// Shortens a name to fit in a label or a message.
pub fn short_name(name: &str) -> String {
    shortened(name, 40)
}
