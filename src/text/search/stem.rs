//! Taking the ending off a word, so that "carries", "carried" and "carrying" are one.

use super::plain;

/// Endings that make one word of another, with the fewest letters that must come before each.
const ENDINGS: [(&str, usize); 6] =
    [("ion", 6), ("ment", 4), ("ance", 6), ("ant", 6), ("ness", 4), ("ly", 5)];

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter)
}

/// Whether a final e would make another word of it, as with "rob" and "scar".
fn needs_its_e(root: &str) -> bool {
    let mut rest = root.chars().skip_while(|&letter| !is_vowel(letter)).skip(1);
    rest.next().is_some_and(|last| !is_vowel(last) && !"wx".contains(last)) && rest.next().is_none()
}

/// Not always a word, but the same for all forms of one. `word` must be bare.
pub fn stem(word: &str) -> String {
    let is_plural = word.len() > 3 && !word.ends_with("ss") && !word.ends_with("us");
    let word = word.strip_suffix('s').filter(|_| is_plural).unwrap_or(word);
    let verb = word.strip_suffix("ing").or(word.strip_suffix("ed").filter(|it| !it.ends_with('e')));
    let word = match verb.filter(|root| root.contains(is_vowel)) {
        Some(root) => match root.as_bytes() {
            [_, _, .., one, other] if one == other && b"bdgmnprt".contains(one) => {
                root[..root.len() - 1].into()
            }
            _ => format!("{root}e"),
        },
        None => word.to_string(),
    };
    let without = |(ending, least): &(&str, usize)| {
        word.strip_suffix(ending).filter(|root| root.len() >= *least)
    };
    let word = ENDINGS.iter().find_map(without).unwrap_or(&word);
    let respelled = plain(word);
    let stem = respelled.trim();
    match (stem.strip_suffix("ie"), word.strip_suffix('e')) {
        (Some(root), _) => format!("{root}y"),
        (_, Some(root)) if root.len() > 1 && !needs_its_e(root) => {
            stem.trim_end_matches('e').into()
        }
        _ => stem.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::stem;

    #[test]
    fn the_forms_of_a_word_have_one_stem_and_other_words_another() {
        let words = [
            "carry carries carried carrying",
            "die dies died dying",
            "fall falls falling",
            "stun stunned stunning",
            "scare scared",
            "scar scars scarred",
            "rob robbed",
            "robe robes",
            "speed speeds speeding",
            "torch torches",
            "attune attuned attunement",
            "suffocate suffocating suffocation",
            "resist resistant resistance",
            "paralyze paralysed",
            "stabilize stabilising",
            "travel traveled travelling",
            "ration rations",
            "rat rats",
        ];
        let mut stems = Vec::new();
        for forms in words {
            let mut of_forms: Vec<String> = forms.split(' ').map(stem).collect();
            of_forms.dedup();
            assert!(of_forms.len() == 1 && !stems.contains(&of_forms), "{forms}: {of_forms:?}");
            stems.push(of_forms);
        }
    }
}
