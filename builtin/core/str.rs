//! String slices, as bytes.

pub const unsafe fn from_utf8_unchecked(bytes: &[u8]) -> &str {
    __transmute::<&[u8], &str>(bytes)
}

impl str {
    pub const fn as_bytes(&self) -> &[u8] {
        unsafe { __transmute::<&str, &[u8]>(self) }
    }
    pub const fn len(&self) -> usize {
        self.as_bytes().len()
    }
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }
    pub const fn as_ptr(&self) -> *const u8 {
        self as *const str as *const u8
    }
}

/// Whether the texts are the same. The compiler calls this for string patterns.
#[inline]
pub fn equal(left: &str, right: &str) -> bool {
    left.len() == right.len() && unsafe { same_bytes(left.as_ptr(), right.as_ptr(), left.len()) }
}

/// Compares a word at a time. The last word overlaps the one before it, so there is no tail.
pub unsafe fn same_bytes(left: *const u8, right: *const u8, len: usize) -> bool {
    if len >= 8 {
        let mut position: usize = 0;
        while position < len - 8 {
            if load::<u64>(left, position) != load::<u64>(right, position) {
                return false;
            }
            position += 8;
        }
        load::<u64>(left, len - 8) == load::<u64>(right, len - 8)
    } else if len >= 4 {
        load::<u32>(left, 0) == load::<u32>(right, 0) && load::<u32>(left, len - 4) == load::<u32>(right, len - 4)
    } else {
        len == 0
            || *left == *right && *left.add(len / 2) == *right.add(len / 2) && *left.add(len - 1) == *right.add(len - 1)
    }
}

unsafe fn load<T>(start: *const u8, position: usize) -> T {
    __read::<T>(start.add(position) as *const T)
}
