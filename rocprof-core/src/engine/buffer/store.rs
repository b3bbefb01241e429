//! The chunks of one buffer: which are in use, and in which order they are read.

use std::sync::Arc;

use super::chunk::Chunk;

/// Which of a thread's two chunks a record goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Any,
    /// Delivered after every record whose writing happened before.
    Last,
}

#[derive(Default)]
pub(super) struct Store {
    /// In the order in which they were opened, which keeps each thread's records in order.
    live: Vec<(Arc<Chunk>, Order)>,
    spare: Vec<Arc<Chunk>>,
    /// Words of the chunks that their writers have left and that are not yet delivered.
    sealed_words: usize,
}

impl Store {
    pub(super) fn sealed_words(&self) -> usize {
        self.sealed_words
    }

    pub(super) fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    pub(super) fn open(&mut self, words: usize, order: Order) -> Arc<Chunk> {
        let spare = self.spare.pop_if(|chunk| chunk.capacity() == words);
        let chunk = spare.unwrap_or_else(|| Arc::new(Chunk::new(words)));
        self.live.push((chunk.clone(), order));
        chunk
    }

    pub(super) fn seal(&mut self, chunk: &Chunk) {
        chunk.seal();
        self.sealed_words += chunk.capacity();
    }

    /// Fixes how far each chunk will be read, in the order of delivery.
    pub(super) fn snapshot(&self, extents: &mut Vec<(Arc<Chunk>, usize)>) {
        let of = |wanted| {
            let chunks = self.live.iter().filter(move |(_, order)| *order == wanted);
            chunks.map(|(chunk, _)| (chunk.clone(), chunk.published()))
        };
        // Whatever was written before a last record that is seen here is then seen too.
        extents.extend(of(Order::Last));
        let last = extents.len();
        extents.extend(of(Order::Any));
        extents.rotate_left(last);
    }

    /// Takes back the chunks that have been delivered whole, and keeps up to `keep` of the usual size.
    pub(super) fn reclaim(&mut self, usual_words: usize, keep: usize) {
        for (chunk, _) in self.live.extract_if(.., |(chunk, _)| chunk.is_spent()) {
            self.sealed_words -= chunk.capacity();
            if chunk.capacity() == usual_words && self.spare.len() < keep {
                chunk.reset();
                self.spare.push(chunk);
            }
        }
        self.spare.truncate(keep);
        if keep == 0 {
            self.spare.shrink_to_fit();
            self.live.shrink_to_fit();
        }
    }
}
