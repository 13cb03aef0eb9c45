//! Reading what people type, and writing what they read.

pub mod keyed;
pub mod memo;
pub mod ordering;
pub mod search;
pub mod tree;
pub mod typed;
pub mod words;

/// The rows of one of our tab-separated files, below its headings. Missing cells are empty.
pub fn rows<const CELLS: usize>(table: &str) -> impl Iterator<Item = [&str; CELLS]> {
    table.lines().skip(1).map(|line| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or(""))
    })
}
