//! The exact distribution of an expression, where it can be had in a moment.

use super::{Dice, Keep, MOST_EXPLOSIONS, Node, Operator, Pool};

/// Multiplications allowed for one expression. It covers 1000d6, and 10d100 keeping any number.
const MOST_WORK: usize = 20_000_000;
const MOST_OUTCOMES: i64 = 100_000;

/// The chance of each total, from the least upward.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    least: i64,
    chances: Vec<f64>,
}

impl Odds {
    pub fn certain(total: i64) -> Self {
        Self { least: total, chances: vec![1.0] }
    }

    /// From how often each total came up, from 0 on.
    pub fn of_counts(counts: &[i64]) -> Self {
        let (least, all) =
            (counts.iter().position(|&it| it > 0).unwrap_or(0), counts.iter().sum::<i64>().max(1));
        Self {
            least: least as i64,
            chances: counts[least..].iter().map(|&it| it as f64 / all as f64).collect(),
        }
    }

    fn empty((least, most): (i64, i64)) -> Self {
        Self { least, chances: vec![0.0; (most - least + 1) as usize] }
    }

    fn add(&mut self, total: i64, chance: f64) {
        self.chances[(total - self.least) as usize] += chance;
    }

    pub fn range(&self) -> (i64, i64) {
        (self.least, self.least + self.chances.len() as i64 - 1)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.least..).zip(self.chances.iter().copied())
    }

    pub fn mean(&self) -> f64 {
        self.outcomes().map(|(total, chance)| total as f64 * chance).sum()
    }

    /// Exactly 0 or 1 only where the outcome is impossible or certain.
    pub fn at_least(&self, total: i64) -> f64 {
        let (least, most) = self.range();
        if total <= least || total > most {
            return f64::from(total <= least);
        }
        let tail: f64 = self.chances[(total - least) as usize..].iter().sum();
        tail.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
    }

    /// The odds after each total is changed. `change` must never turn a larger total into a smaller.
    pub fn map(&self, change: &dyn Fn(i64) -> i64) -> Self {
        let (least, most) = self.range();
        let mut changed = Self::empty((change(least), change(most)));
        self.outcomes().for_each(|(total, chance)| changed.add(change(total), chance));
        changed
    }

    /// These odds with probability `share`, and otherwise the `other`.
    pub fn or(&self, share: f64, other: &Self) -> Self {
        if share <= 0.0 || share >= 1.0 {
            return if share <= 0.0 { other.clone() } else { self.clone() };
        }
        let ((a, b), (c, d)) = (self.range(), other.range());
        let mut mixed = Self::empty((a.min(c), b.max(d)));
        for (odds, weight) in [(self, share), (other, 1.0 - share)] {
            odds.outcomes().for_each(|(total, chance)| mixed.add(total, chance * weight));
        }
        mixed
    }

    fn combine(&self, operator: Operator, other: &Self) -> Self {
        let mut combined = Self::empty(operator.range(self.range(), other.range()));
        if operator == Operator::Plus {
            // The common case, as a loop over slices.
            for (offset, weight) in other.chances.iter().enumerate() {
                for (sum, chance) in combined.chances[offset..].iter_mut().zip(&self.chances) {
                    *sum += chance * weight;
                }
            }
            return combined;
        }
        for (left, weight) in self.outcomes() {
            for (right, chance) in other.outcomes() {
                combined.add(operator.apply(left, right), chance * weight);
            }
        }
        combined
    }
}

impl Dice {
    /// `None` where exact odds would take too long.
    pub fn odds(&self) -> Option<Odds> {
        Budget(MOST_WORK).odds(&self.0)
    }

    /// As `mean`, and quick for a plain sum. Where the odds are out of reach, the middle of its range.
    pub fn average(&self) -> f64 {
        let middle = (self.range().0 + self.range().1) as f64 / 2.0;
        // The nudge keeps a whole mean from being rounded down.
        if self.as_sum().is_some() { middle } else { self.mean().map_or(middle, |it| it + 1e-9) }
    }

    /// Known more often than the full odds are, because means add and multiply.
    pub fn mean(&self) -> Option<f64> {
        Budget(MOST_WORK).mean(&self.0)
    }
}

struct Budget(usize);

impl Budget {
    fn spend(&mut self, factors: &[usize]) -> Option<()> {
        let work = factors.iter().fold(1_usize, |work, &factor| work.saturating_mul(factor));
        self.0 = self.0.checked_sub(work)?;
        Some(())
    }

    fn mean(&mut self, node: &Node) -> Option<f64> {
        Some(match node {
            Node::Pool(pool) if pool.keep.is_none() => pool.count as f64 * one_die(pool).mean(),
            Node::Negated(inner) => -self.mean(inner)?,
            Node::Bracketed(inner) | Node::Labeled(inner, _) => self.mean(inner)?,
            Node::Combined(left, Operator::Plus, right) => self.mean(left)? + self.mean(right)?,
            Node::Combined(left, Operator::Minus, right) => self.mean(left)? - self.mean(right)?,
            Node::Combined(left, Operator::Times, right) => self.mean(left)? * self.mean(right)?,
            _ => self.odds(node)?.mean(),
        })
    }

    fn odds(&mut self, node: &Node) -> Option<Odds> {
        let (least, most) = node.range();
        if most - least > MOST_OUTCOMES {
            return None;
        }
        Some(match node {
            Node::Number(number) => Odds::certain(*number),
            Node::Pool(pool) if pool.kept() == 0 => Odds::certain(0),
            Node::Bracketed(inner) | Node::Labeled(inner, _) => self.odds(inner)?,
            Node::Negated(inner) => Odds::certain(0).combine(Operator::Minus, &self.odds(inner)?),
            Node::Combined(left, operator, right) => {
                let (left, right) = (self.odds(left)?, self.odds(right)?);
                self.spend(&[left.chances.len(), right.chances.len()])?;
                left.combine(*operator, &right)
            }
            Node::Pool(pool) => {
                let (die, count) = (one_die(pool), pool.count as usize);
                let (faces, totals) = (die.chances.len(), (most - least + 1) as usize);
                match pool.keep.filter(|keep| keep.count < pool.count) {
                    None => {
                        self.spend(&[count, faces, totals.div_ceil(2)])?;
                        (0..count)
                            .fold(Odds::certain(0), |sum, _| sum.combine(Operator::Plus, &die))
                    }
                    Some(keep) => {
                        self.spend(&[faces, keep.count as usize, keep.count as usize + 1, totals])?;
                        kept_dice(&die, pool.count, keep)
                    }
                }
            }
        })
    }
}

fn one_die(pool: &Pool) -> Odds {
    let even = 1.0 / pool.sides as f64;
    let rerolled = (1..=pool.sides).filter(|&face| pool.rerolls(face)).count() as f64 * even;
    let mut die = Odds::empty((pool.minimum, pool.most_per_die()));
    let mut exploding = 0.0;
    for face in 1..=pool.sides {
        let chance = even * (f64::from(!pool.rerolls(face)) + rerolled);
        if pool.explodes && face == pool.sides {
            exploding = chance;
        } else {
            die.add(face.max(pool.minimum), chance);
        }
    }
    for explosion in (1..=MOST_EXPLOSIONS).take_while(|_| pool.explodes) {
        exploding *= even;
        let last_face = pool.sides - i64::from(explosion < MOST_EXPLOSIONS);
        (1..=last_face).for_each(|face| die.add(explosion * pool.sides + face, exploding));
    }
    die
}

/// Walks the faces from best to worst, asking how many of the dice not yet placed show each.
fn kept_dice(die: &Odds, count: i64, keep: Keep) -> Odds {
    let (kept, faces) = (keep.count as usize, die.chances.len());
    let span = kept * (faces - 1) + 1;
    // `placed[n][sum]`: n dice are placed, and their faces lie `sum` above the least in all.
    let mut placed = vec![vec![0.0; span]; kept + 1];
    placed[0][0] = 1.0;
    for step in 0..faces {
        let face = if keep.highest { faces - 1 - step } else { step };
        let remaining = if keep.highest { &die.chances[..=face] } else { &die.chances[face..] };
        if die.chances[face] == 0.0 {
            continue;
        }
        let shows_face = die.chances[face] / remaining.iter().sum::<f64>();
        for before in (0..kept).rev() {
            let sums = std::mem::replace(&mut placed[before], vec![0.0; span]);
            let ways = binomial_up_to(count - before as i64, shows_face, kept - before);
            for (more, chance) in ways.into_iter().enumerate() {
                for (sum, earlier) in placed[before + more][more * face..].iter_mut().zip(&sums) {
                    *sum += earlier * chance;
                }
            }
        }
    }
    Odds { least: die.least * keep.count, chances: placed.swap_remove(kept) }
}

/// The chances of 0, 1, … hits in `tries`, where the last entry stands for `most` hits or more.
fn binomial_up_to(tries: i64, hit: f64, most: usize) -> Vec<f64> {
    let mut ways = 1.0;
    let mut chances = Vec::with_capacity(most + 1);
    for hits in 0..most as i32 {
        let misses = tries as i32 - hits;
        chances.push(ways * hit.powi(hits) * (1.0 - hit).powi(misses));
        ways *= f64::from(misses) / f64::from(hits + 1);
    }
    chances.push((1.0 - chances.iter().sum::<f64>()).max(0.0));
    chances
}
