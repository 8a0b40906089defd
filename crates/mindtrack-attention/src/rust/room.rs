//! Buffers that are used again, since new ones take a noticeable time to map and to clear.

use std::sync::{Mutex, MutexGuard, PoisonError};

use mindtrack_kernels::{LANES, Vector};

/// Those that are not in use.
pub(super) struct Spares<T> {
    all: Mutex<Vec<T>>,
    most: usize,
}

impl<T: Default> Spares<T> {
    pub fn at_most(most: usize) -> Self {
        Self { all: Mutex::default(), most }
    }

    pub fn take(&self) -> T {
        self.all().pop().unwrap_or_default()
    }

    pub fn give_back(&self, spare: T) {
        let mut all = self.all();
        if all.len() < self.most {
            all.push(spare);
        }
    }

    fn all(&self) -> MutexGuard<'_, Vec<T>> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `length` numbers of `room`, which start on a line of the processor's cache.
pub(super) fn claim(room: &mut Vec<Vector>, length: usize) -> &mut [f32] {
    &mut bytemuck::cast_slice_mut(claim_vectors(room, length.div_ceil(LANES)))[..length]
}

/// The first so many vectors of `room`, which grows if need be.
pub(super) fn claim_vectors(room: &mut Vec<Vector>, vectors: usize) -> &mut [Vector] {
    if room.capacity() < vectors {
        // What it held need not be copied, and capacity costs no memory until it is used.
        *room = Vec::with_capacity(2 * vectors);
    }
    room.resize(room.len().max(vectors), Vector::ZEROS);
    &mut room[..vectors]
}
