//! One compiled sort for every type. The standard library's is compiled again for each, at some 8 KB a time.

use std::cmp::Ordering;

/// Stable sorts of a slice.
pub(crate) trait Sort<T> {
    /// Sorts with a comparison.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Sorts by a key, which is worked out once for each item.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// Sorts in ascending order.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &mut |a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        for (a, b) in swaps(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that put `length` items in order, given a comparison of their indices.
#[inline(never)]
#[expect(clippy::disallowed_methods, reason = "this is the one sort")]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..length).all(|index| compare(index - 1, index).is_le()) {
        return swaps;
    }
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for start in 0..length {
        // Follows one cycle of the permutation. A place that is filled becomes its own source.
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::Sort;

    #[test]
    #[expect(clippy::disallowed_methods, reason = "it is the reference")]
    fn it_agrees_with_the_standard_stable_sort() {
        for length in 0..200_usize {
            let items: Vec<_> = (0..length).map(|index| (index * index * 31 % (length / 3 + 2), index)).collect();
            let (mut expected, mut by_key, mut compared) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &compared), (&expected, &expected));
        }
    }
}
