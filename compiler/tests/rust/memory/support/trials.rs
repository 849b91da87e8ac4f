//! Tries a copy or a fill against a byte loop, at every pair of alignments, with guards all round.

const GUARD: usize = 96;

fn pattern(size: usize) -> Vec<u8> {
    (0..size as u32).map(|index| (index.wrapping_mul(2654435761) >> 23) as u8).collect()
}

/// A buffer, and the index in it of a multiple of 64 that has a guard before it.
fn buffer(size: usize) -> (Vec<u8>, usize) {
    let bytes = pattern(size + 2 * GUARD + 64);
    let start = GUARD + (bytes.as_ptr() as usize + GUARD).wrapping_neg() % 64;
    (bytes, start)
}

/// Yields how many of the `(to, from, count)` went wrong. `model` does the same a byte at a time.
pub fn failures(
    cases: &[(usize, usize, isize)],
    operation: impl Fn(*mut u8, *const u8, isize),
    model: impl Fn(&mut [u8], usize, usize, usize),
) -> usize {
    let extent = |&(to, from, count): &(usize, usize, isize)| to.max(from) + count.max(0) as usize;
    let (mut actual, start) = buffer(cases.iter().map(extent).max().unwrap());
    let (original, mut expected, mut failures) = (actual.clone(), actual.clone(), 0);
    for case in cases {
        let (to, from, count) = (start + case.0, start + case.1, case.2.max(0) as usize);
        let base = actual.as_mut_ptr();
        operation(base.wrapping_add(to), base.wrapping_add(from), case.2);
        model(&mut expected, to, from, count);
        let touched = to - GUARD..to + count + GUARD;
        failures += usize::from(actual[touched.clone()] != expected[touched]);
        actual[to..to + count].copy_from_slice(&original[to..to + count]);
        expected[to..to + count].copy_from_slice(&original[to..to + count]);
    }
    failures + usize::from(actual != original)
}

/// Every pair of alignments, every tail length around each size that `edges` lists, and every short overlap.
pub fn cases(edges: &[isize]) -> Vec<(usize, usize, isize)> {
    let mut cases = Vec::new();
    for to in 0..16 {
        for from in 0..16 {
            cases.extend([-1, isize::MIN, 0, 1, 7, 33, 150].map(|count| (to, 512 + from, count)));
        }
    }
    for count in 0..=40 {
        cases.extend((0..=2 * count as usize).map(|to| (to, count as usize, count)));
    }
    for count in 0..300 {
        cases.extend([(count as usize % 64, 700, count), (3, 4, count), (70, 5, count)]);
    }
    for &edge in edges {
        for count in (edge - 2..edge + 130).step_by(if edge > 2000 { 65 } else { 1 }) {
            let (near, far) = (count as usize % 131, count as usize + 77);
            cases.extend([(near, far + 131, count), (far + near, 1, count), (near, near + 9, count), (near + 1, 0, count)]);
        }
    }
    cases
}

pub fn ascend(bytes: &mut [u8], to: usize, from: usize, count: usize) {
    let base = bytes.as_mut_ptr() as usize;
    let mut index = 0;
    while index < count {
        unsafe { *((base + to + index) as *mut u8) = *((base + from + index) as *const u8) };
        index += 1;
    }
}

pub fn fill_with(byte: u8) -> impl Fn(&mut [u8], usize, usize, usize) {
    move |bytes, to, _, count| {
        bytes[to] = if count > 0 { byte } else { bytes[to] };
        ascend(bytes, to + 1, to, count.saturating_sub(1));
    }
}
