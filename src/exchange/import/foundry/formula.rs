//! Foundry's formulas, such as `13 + min(@abilities.dex.mod, 2)`. One with dice has no value.

/// This also bounds how deeply brackets nest.
const LONGEST: usize = 500;

pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<f64>;

pub fn evaluate(text: &str, lookup: Lookup) -> Option<f64> {
    let mut reader = Reader { rest: Some(text).filter(|it| it.len() <= LONGEST)?, lookup };
    let value = reader.sum()?;
    // Old effects end in a plus, for the next one to be joined on.
    reader.take("+");
    (reader.rest.trim().is_empty() && value.is_finite()).then_some(value)
}

struct Reader<'a> {
    rest: &'a str,
    lookup: Lookup<'a>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, start: &str) -> bool {
        self.rest.trim_start().strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(belongs);
        &text[..text.len() - self.rest.len()]
    }

    fn sum(&mut self) -> Option<f64> {
        let mut total = self.product()?;
        // The sign is read as part of the next term.
        while self.rest.trim_start().starts_with(['+', '-']) && self.rest.trim() != "+" {
            total += self.product()?;
        }
        Some(total)
    }

    fn product(&mut self) -> Option<f64> {
        let mut total = self.factor()?;
        loop {
            match () {
                _ if self.take("*") => total *= self.factor()?,
                _ if self.take("/") => total /= self.factor()?,
                _ => return Some(total),
            }
        }
    }

    fn factor(&mut self) -> Option<f64> {
        let minuses = self.take_while(|it| "+- ".contains(it)).matches('-').count();
        let value = self.term()?;
        if self.take("[") {
            self.rest = self.rest.split_once(']')?.1;
        }
        Some(if minuses % 2 == 1 { -value } else { value })
    }

    fn term(&mut self) -> Option<f64> {
        if self.take("@") {
            return (self.lookup)(
                self.take_while(|it| it.is_ascii_alphanumeric() || "._-".contains(it)),
            );
        }
        if self.take("{") {
            let pool = self.arguments("}")?;
            return call(self.take_while(|it| it.is_ascii_alphabetic()), &pool);
        }
        let word = self.take_while(|it| it.is_ascii_alphanumeric() || it == '.');
        match word {
            _ if self.take("(") => call(word.trim_start_matches("Math."), &self.arguments(")")?),
            "true" => Some(1.0),
            "false" => Some(0.0),
            _ => Some(crate::text::typed::number(word, 6).ok()? as f64 / 1e6),
        }
    }

    fn arguments(&mut self, end: &str) -> Option<Vec<f64>> {
        let mut values = vec![self.sum()?];
        while self.take(",") {
            values.push(self.sum()?);
        }
        self.take(end).then_some(values)
    }
}

fn call(function: &str, values: &[f64]) -> Option<f64> {
    Some(match (function, values) {
        ("", &[value]) => value,
        ("floor", [value]) => value.floor(),
        ("ceil", [value]) => value.ceil(),
        ("round", [value]) => (value + 0.5).floor(),
        ("trunc", [value]) => value.trunc(),
        ("abs", [value]) => value.abs(),
        ("clamp" | "clamped", &[value, least, most]) => value.max(least).min(most),
        ("min" | "kl", _) => values.iter().copied().reduce(f64::min)?,
        ("max" | "kh", _) => values.iter().copied().reduce(f64::max)?,
        _ => return None,
    })
}
