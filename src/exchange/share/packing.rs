//! JSON as bytes. Each value starts with a number whose low three bits give its kind.

use super::Unreadable;
use crate::game::limits;
use serde_json::Value;

/// A code names a word by its line, so lines are only ever appended.
const WORDS: &str = include_str!("../../../data/share-words.txt");
const MOST_DEPTH: usize = 32;
/// Far more than the largest character has, and few enough to build at once.
const MOST_VALUES: usize = 100 * limits::ITEMS;

const CONSTANT: u64 = 0;
const WHOLE: u64 = 1;
const NEGATIVE: u64 = 2;
const WORD: u64 = 3;
const TEXT: u64 = 4;
const LIST: u64 = 5;
const OBJECT: u64 = 6;

/// Seven bits to a byte, lowest first.
fn put(bytes: &mut Vec<u8>, kind: u64, payload: u64) {
    let mut number = payload << 3 | kind;
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn put_text(bytes: &mut Vec<u8>, words: &[&str], text: &str) {
    match words.iter().position(|word| *word == text) {
        Some(line) => put(bytes, WORD, line as u64),
        None => {
            put(bytes, TEXT, text.len() as u64);
            bytes.extend(text.as_bytes());
        }
    }
}

fn put_value(bytes: &mut Vec<u8>, words: &[&str], value: &Value) {
    match value {
        Value::Null => put(bytes, CONSTANT, 0),
        Value::Bool(truth) => put(bytes, CONSTANT, 1 + u64::from(*truth)),
        Value::Number(number) => {
            let number = number.as_i64().unwrap_or(0);
            put(bytes, if number < 0 { NEGATIVE } else { WHOLE }, number.unsigned_abs());
        }
        Value::String(text) => put_text(bytes, words, text),
        Value::Array(items) => {
            put(bytes, LIST, items.len() as u64);
            items.iter().for_each(|item| put_value(bytes, words, item));
        }
        Value::Object(fields) => {
            put(bytes, OBJECT, fields.len() as u64);
            for (key, field) in fields {
                put_text(bytes, words, key);
                put_value(bytes, words, field);
            }
        }
    }
}

pub fn pack(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    put_value(&mut bytes, &WORDS.lines().collect::<Vec<_>>(), value);
    bytes
}

struct Reader<'a> {
    bytes: &'a [u8],
    words: Vec<&'static str>,
    values: usize,
}

fn malformed() -> Unreadable {
    Unreadable::Damaged("its bytes make no sense.".into())
}

impl Reader<'_> {
    fn take(&mut self, count: u64) -> Result<&[u8], Unreadable> {
        let (taken, rest) = usize::try_from(count)
            .ok()
            .and_then(|count| self.bytes.split_at_checked(count))
            .ok_or_else(malformed)?;
        self.bytes = rest;
        Ok(taken)
    }

    fn number(&mut self) -> Result<u64, Unreadable> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.take(1)?[0];
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(malformed())
    }

    fn value(&mut self, depth: usize) -> Result<Value, Unreadable> {
        self.values += 1;
        if depth > MOST_DEPTH {
            return Err(Unreadable::Damaged("it is nested too deeply.".into()));
        } else if self.values > MOST_VALUES {
            return Err(Unreadable::TooLarge);
        }
        let number = self.number()?;
        let payload = number >> 3;
        Ok(match number & 7 {
            CONSTANT if payload == 0 => Value::Null,
            CONSTANT => Value::Bool(payload == 2),
            WHOLE => (payload as i64).into(),
            NEGATIVE => (-(payload as i64)).into(),
            WORD => (*self.words.get(payload as usize).ok_or(Unreadable::Newer)?).into(),
            TEXT => str::from_utf8(self.take(payload)?).map_err(|_| malformed())?.into(),
            LIST => {
                Value::Array((0..payload).map(|_| self.value(depth + 1)).collect::<Result<_, _>>()?)
            }
            OBJECT => {
                let mut fields = serde_json::Map::new();
                for _ in 0..payload {
                    let Value::String(key) = self.value(depth + 1)? else {
                        return Err(malformed());
                    };
                    fields.insert(key, self.value(depth + 1)?);
                }
                Value::Object(fields)
            }
            _ => return Err(malformed()),
        })
    }
}

pub fn unpack(bytes: &[u8]) -> Result<Value, Unreadable> {
    let mut reader = Reader { bytes, words: WORDS.lines().collect(), values: 0 };
    let value = reader.value(0)?;
    if reader.bytes.is_empty() { Ok(value) } else { Err(malformed()) }
}
