//! A list that only grows, and is read without a lock: from callbacks, at exit and after a fork.

use std::sync::OnceLock;

pub(crate) struct Registry<T: 'static>(OnceLock<&'static Node<T>>);

struct Node<T: 'static> {
    item: T,
    rest: Registry<T>,
}

impl<T> Registry<T> {
    pub(crate) const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// Appends an item, which then lives as long as the process. Returns its position, and the item.
    pub(crate) fn add(&self, item: T) -> (usize, &'static T) {
        let node: &'static Node<T> = Box::leak(Box::new(Node { item, rest: Self::new() }));
        let (mut position, mut end) = (0, self);
        loop {
            let occupant = *end.0.get_or_init(|| node);
            if std::ptr::eq(occupant, node) {
                return (position, &node.item);
            }
            (position, end) = (position + 1, &occupant.rest);
        }
    }

    /// The items, oldest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = &'static T> {
        std::iter::successors(self.0.get().copied(), |node| node.rest.0.get().copied())
            .map(|node| &node.item)
    }
}

#[cfg(test)]
mod tests {
    use super::Registry;

    #[test]
    fn items_added_at_once_are_each_at_the_position_they_were_given() {
        let registry = Registry::new();
        std::thread::scope(|scope| {
            for first in [0, 100, 200, 300] {
                let registry = &registry;
                scope.spawn(move || {
                    for item in first..first + 100 {
                        let (position, _) = registry.add(item);
                        assert_eq!(registry.all().nth(position), Some(&item));
                    }
                });
            }
        });
        assert_eq!(registry.all().count(), 400);
    }
}
