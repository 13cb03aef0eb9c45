//! Numbers and lists as the interface writes them. Formatting is by integers throughout, which
//! keeps float printing out of the download.

/// `scaled / 10^places`, without trailing zeros or thousands separators, as a field would take it.
pub fn plain_decimal(scaled: i64, places: u32) -> String {
    let unit = 10_u64.pow(places);
    let size = scaled.unsigned_abs();
    let mut text = format!("{}{}", if scaled < 0 { "-" } else { "" }, size / unit);
    if !size.is_multiple_of(unit) {
        // Adding the unit keeps the fraction's leading zeros.
        let padded = (size % unit + unit).to_string();
        text.push('.');
        text.push_str(padded[1..].trim_end_matches('0'));
    }
    text
}

/// `scaled / 10^places` for reading: "1,025.5".
pub fn decimal(scaled: i64, places: u32) -> String {
    let mut text = plain_decimal(scaled, places);
    let first_digit = usize::from(scaled < 0);
    let mut gap = text.find('.').unwrap_or(text.len());
    while gap > first_digit + 3 {
        gap -= 3;
        text.insert(gap, ',');
    }
    text.replace('-', "−")
}

pub fn whole(number: impl Into<i64>) -> String {
    decimal(number.into(), 0)
}

/// "9 to 18", or plain "9".
pub fn range(least: i32, most: i32) -> String {
    if least == most { whole(least) } else { format!("{} to {}", whole(least), whole(most)) }
}

/// "+3", "+0" or "−2".
pub fn signed(number: i32) -> String {
    format!("{}{}", if number < 0 { "" } else { "+" }, whole(number))
}

/// An average, to two decimals at most.
pub fn average(mean: f64) -> String {
    decimal((mean * 100.0).round() as i64, 2)
}

/// A chance to one decimal. Only the impossible reads "0%", and only the certain "100%".
pub fn percent(chance: f64) -> String {
    match (chance * 1000.0).round() as i64 {
        _ if chance <= 0.0 => "0%".into(),
        _ if chance >= 1.0 => "100%".into(),
        0 => "<0.1%".into(),
        1000 => ">99.9%".into(),
        tenths => format!("{}.{}%", tenths / 10, tenths % 10),
    }
}

/// "1 round", "15 rounds".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    let ending = match noun.ends_with('s') {
        _ if number == 1 => "",
        true => "es",
        false => "s",
    };
    format!("{} {noun}{ending}", whole(number))
}

/// "Ann", "Ann and Bo", "Ann, Bo and Cy".
pub fn list(parts: &[String]) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// Text that stays text in Markdown, on one line.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.trim().chars() {
        let starts_a_list =
            escaped.bytes().all(|byte| byte.is_ascii_digit()) && "-+=.)".contains(letter);
        if starts_a_list || "\\`*_[]<>#|~&".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

/// What is between the commas, or on each line.
pub fn items(text: &str) -> Vec<String> {
    text.split([',', '\n'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(String::from)
        .collect()
}

/// "healers-kit".
pub fn slug(name: &str) -> String {
    let words = name.replace(['\'', '’'], "").to_ascii_lowercase();
    let words = words.split(|it: char| it.is_ascii() && !it.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// How many letters must be added, dropped, changed or swapped to make one word of the other.
pub fn typos(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(|it| it.to_ascii_lowercase().into_bytes());
    let mut costs = vec![Vec::from_iter(0..=other.len())];
    for (row, letter) in one.iter().enumerate() {
        let mut next = vec![row + 1];
        for (column, wanted) in other.iter().enumerate() {
            let changed = costs[row][column] + usize::from(letter != wanted);
            let mut cost = changed.min(costs[row][column + 1] + 1).min(next[column] + 1);
            if row > 0 && column > 0 && (*letter, one[row - 1]) == (other[column - 1], *wanted) {
                cost = cost.min(costs[row - 1][column - 1] + 1);
            }
            next.push(cost);
        }
        costs.push(next);
    }
    costs[one.len()][other.len()]
}

pub fn capitalized(words: &str) -> String {
    let mut words = words.to_string();
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

/// `words` with a capital and a full stop.
pub fn sentence(words: &str) -> String {
    capitalized(words) + "."
}

/// To the nearest percent, for a glance down a list, or nothing where the odds are not known.
pub fn odds(chance: Option<f64>) -> String {
    let shown = |it: f64| match (it * 100.0).round() as i32 {
        0 if it > 0.0 => "<1%".into(),
        100 if it < 1.0 - 1e-9 => ">99%".into(),
        percent => format!("{percent}%"),
    };
    chance.map(shown).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_keep_leading_zeros_and_group_thousands() {
        assert_eq!(decimal(75, 3), "0.075");
        assert_eq!(decimal(1_025_500, 3), "1,025.5");
        assert_eq!(decimal(-123_456, 0), "−123,456");
        assert_eq!(plain_decimal(1_200_000, 3), "1200");
    }

    #[test]
    fn a_slim_chance_never_reads_as_none() {
        let shown = [0.0, 0.00001, 0.8826, 0.99999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "88.3%", ">99.9%", "100%"]);
    }
}
