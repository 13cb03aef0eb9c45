//! The checks that validation is made of. Each names what is out of bounds.

use super::limits;
use crate::text::words::whole;

pub type Verdict = Result<(), String>;

pub fn between(what: &str, value: impl Into<i64>, least: i64, most: impl Into<i64>) -> Verdict {
    let (value, most) = (value.into(), most.into());
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(format!("{what} must be from {} to {}.", whole(least), whole(most)))
}

pub fn at_most(things: &str, count: usize, most: usize) -> Verdict {
    if count <= most {
        Ok(())
    } else {
        Err(format!("The limit is {} {things}.", whole(most as i64)))
    }
}

pub fn text(text: &str, most: usize) -> Verdict {
    at_most("characters of text", text.chars().count(), most)
}

pub fn name(name: &str) -> Verdict {
    if name.trim().is_empty() {
        Err("A name is missing.".into())
    } else {
        text(name, limits::NAME_LENGTH)
    }
}

pub fn short(name: &str) -> String {
    name.chars().take(limits::NAME_LENGTH).collect()
}

/// `name`, or if that is taken "name (2)", "name (3)" and so on.
pub fn unused_name(name: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let stem: String = name.chars().take(limits::NAME_LENGTH - 6).collect();
    let mut names = [name.into()].into_iter().chain((2..).map(|it| format!("{stem} ({it})")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn either_way(what: &str, value: i32, most: i32) -> Verdict {
    between(what, value, (-most).into(), most)
}
