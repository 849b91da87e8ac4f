//! Reserving memory without ending the process when there is none.

use super::Vec;
use crate::ptr::NonNull;
use crate::{alloc, fmt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryReserveError {
    is_overflow: bool,
}

impl fmt::Display for TryReserveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = if self.is_overflow { "the capacity is too large" } else { "there is not enough memory" };
        write!(f, "memory allocation failed because {cause}")
    }
}

impl crate::error::Error for TryReserveError {}

impl<T> Vec<T> {
    pub fn try_reserve(&mut self, extra: usize) -> Result<(), TryReserveError> {
        // Doubling keeps repeated calls cheap, but is no reason to fail.
        if extra > self.capacity - self.len
            && self.try_reserve_exact(extra.max(self.capacity.saturating_mul(2) - self.len)).is_ok()
        {
            return Ok(());
        }
        self.try_reserve_exact(extra)
    }

    pub fn try_reserve_exact(&mut self, extra: usize) -> Result<(), TryReserveError> {
        if extra <= self.capacity - self.len {
            return Ok(());
        }
        let total = self.len.checked_add(extra).and_then(|capacity| capacity.checked_mul(size_of::<T>()));
        let bytes = total.filter(|&bytes| bytes <= isize::MAX as usize).ok_or(TryReserveError { is_overflow: true })?;
        let (block, old_bytes) = (self.as_mut_ptr() as *mut u8, self.capacity * size_of::<T>());
        let start = unsafe { alloc::try_enlarge(block, old_bytes, bytes, align_of::<T>()) };
        self.start = NonNull::new(start as *mut T).ok_or(TryReserveError { is_overflow: false })?;
        self.capacity = self.len + extra;
        Ok(())
    }
}
