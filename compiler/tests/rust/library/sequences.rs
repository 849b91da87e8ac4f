// Iterators, slices, arrays and vectors, and that each item is dropped exactly once.
use std::cmp::Reverse;
use std::iter;
use std::rc::Rc;

macro_rules! show {
    ($($value:expr),*) => { println!("{:?}", ($(&$value,)*)) };
}

fn all<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect()
}

/// The length, then the items taken from each end in turn.
fn both_ends<T>(mut items: impl DoubleEndedIterator<Item = T> + ExactSizeIterator) -> (usize, Vec<T>) {
    (items.len(), (0..).map_while(|turn| if turn % 2 == 0 { items.next_back() } else { items.next() }).collect())
}

fn adaptors(digits: &[i32]) {
    show!(
        both_ends(digits.iter().enumerate().skip(2)),
        both_ends((0..20).step_by(6)),
        both_ends(digits.iter().zip(1..4))
    );
    show!(
        both_ends(digits.iter().rev().take(3).peekable()),
        both_ends(250..=255u8),
        all(('x'..='z').rev()),
        (5..).nth(3)
    );
    show!(
        both_ends(digits.chunks(3)),
        both_ends(digits.rchunks(3)),
        both_ends(digits.windows(7)),
        digits.chunks_exact(3).remainder()
    );
    show!(all(digits.split(|d| *d == 1)), all(digits.rsplitn(2, |d| *d == 1)), all(digits.chunk_by(|a, b| a < b)));
    show!(
        all((1..4).flat_map(|n| 0..n).rev()),
        all([Some(1), None].into_iter().flatten().chain(iter::repeat_n(7, 2)).cycle().take(5))
    );
    let sums = digits.iter().scan(0, |sum, d| Some(std::mem::replace(sum, *sum + d)));
    show!(
        all(sums.skip_while(|s| *s < 4).take_while(|s| *s < 20)),
        all(iter::successors(Some(1u8), |n| n.checked_mul(7)))
    );
    show!(
        digits.iter().max_by_key(|d| *d % 3),
        digits.iter().min_by_key(|d| *d % 3),
        digits.iter().rposition(|d| *d == 1)
    );
    show!(
        digits.iter().sum::<i32>(),
        digits.iter().try_fold(1i32, |p, d| p.checked_mul(d * 9)),
        digits.iter().lt([3, 2].iter())
    );
    let (even, odd): (Vec<i32>, Vec<i32>) = digits.iter().partition(|d| *d % 2 == 0);
    let (numbers, letters): (Vec<i32>, String) = even.iter().zip('a'..).unzip();
    show!(odd, numbers, letters, ["1", "x"].iter().map(|text| text.parse::<u8>()).collect::<Result<Vec<_>, _>>());
    let mut boxed: Box<dyn Iterator<Item = i32>> = Box::new(digits.iter().copied().filter(|d| *d > 1));
    show!(
        boxed.by_ref().nth(1),
        boxed.size_hint(),
        boxed.last(),
        vec![(); 3].into_iter().rev().count(),
        digits.iter().map(|d| Some(*d)).sum::<Option<i32>>()
    );
}

fn sorting() {
    let mut state = 1u32;
    for len in (0..40).chain([1000]) {
        let mut next = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state >> 27
        };
        let pairs: Vec<(u32, usize)> = (0..len).map(|position| (next(), position)).collect();
        let (mut stable, mut unstable, mut cached, mut selected) = (pairs.clone(), pairs.clone(), pairs.clone(), pairs);
        stable.sort_by_key(|pair| pair.0);
        unstable.sort_unstable_by_key(|pair| Reverse(*pair));
        unstable.reverse();
        cached.sort_by_cached_key(|pair| format!("{:02}", pair.0));
        assert!(stable.is_sorted() && stable == unstable && stable == cached);
        if len > 0 {
            assert_eq!(*selected.select_nth_unstable(len / 3).1, stable[len / 3]);
            assert_eq!(stable.binary_search(&stable[len / 2]), Ok(len / 2));
        }
    }
}

fn ownership() {
    let token = Rc::new(());
    let mut items = all((0..20).map(|n| (n / 2, Rc::clone(&token))));
    let keys = |items: &[(i32, Rc<()>)]| all(items.iter().map(|item| item.0));
    items.drain(2..5).next();
    items.dedup_by_key(|item| item.0);
    items.retain(|item| item.0 != 4);
    items.splice(1..2, [(20, token.clone()), (21, token.clone())]);
    items.extend_from_within(..2);
    items.swap_remove(0);
    items.rotate_left(3);
    let mut back = items.split_off(6);
    back.resize(7, (9, token.clone()));
    show!(keys(&items), keys(&back), Rc::strong_count(&token));
    items.append(&mut back);
    items.truncate(8);
    let array: [_; 8] = items.into_boxed_slice().into_vec().try_into().unwrap();
    let mut rest = array.map(|item| item.1).into_iter();
    rest.nth(2);
    show!(rest.clone().len(), Rc::strong_count(&token));
    drop(rest);
    show!(Rc::strong_count(&token));
}

fn main() {
    let mut digits = [3, 1, 4, 1, 5, 9, 2, 6];
    adaptors(&digits);
    sorting();
    ownership();
    digits.copy_within(..3, 4);
    digits.chunks_exact_mut(3).for_each(|chunk| chunk.swap(0, 2));
    digits[6..].fill(0);
    digits.split_mut(|d| *d == 3).for_each(|part| part.reverse());
    digits.get_disjoint_mut([1, 7]).map(|[left, right]| std::mem::swap(left, right)).unwrap();
    let mut rest = digits.to_vec();
    show!(
        all(rest.extract_if(2.., |d| *d == 1)),
        rest,
        digits.get_disjoint_mut([0..2, 1..3]).is_err(),
        all(digits[..3].array_windows::<2>())
    );
    show!(
        digits,
        digits.get(7..9),
        digits.first_chunk::<2>(),
        digits.strip_prefix(&[4]),
        [[1, 2], [3, 4]].join(&0),
        vec![vec![0u8; 2]; 2]
    );
    show!(
        Some(2).filter(|n| n % 2 == 0).zip(Some('a')),
        Some(Ok::<u8, ()>(1)).transpose(),
        None.or(Some(1)).xor(Some(2)),
        Ok::<u8, u8>(9) < Err(0)
    );
}
