// Random operations on each collection, checked against a plain vector.
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque, hash_map::Entry};

fn maps(random: &mut impl FnMut(usize) -> usize) {
    const KEYS: usize = 3000;
    let mut model: Vec<Option<usize>> = vec![None; KEYS];
    let (mut hashed, mut ordered) = (HashMap::new(), BTreeMap::new());
    for step in 0..12_000 {
        let key = random(KEYS);
        let (expected, found) = match random(if step < 8_000 { 3 } else { 9 }) {
            0 => (model[key].replace(step), [hashed.insert(key.to_string(), step), ordered.insert(key, step)]),
            1 => {
                let found = [*hashed.entry(key.to_string()).or_insert(step), *ordered.entry(key).or_insert(step)];
                (Some(*model[key].get_or_insert(step)), found.map(Some))
            }
            _ => (model[key].take(), [hashed.remove(key.to_string().as_str()), ordered.remove(&key)]),
        };
        assert_eq!(found, [expected; 2]);
        if step % 500 == 0 {
            let present = |key: usize| Some((key, model[key]?));
            assert!(
                ordered.range(key / 2..=key).rev().map(|(k, v)| (*k, *v)).eq((key / 2..=key).rev().filter_map(present))
            );
            let mut back = ordered.split_off(&key);
            assert_eq!(back.len(), (key..KEYS).filter_map(present).count());
            ordered.append(&mut back);
        }
    }
    hashed.retain(|_, value| *value % 3 != 0);
    ordered.retain(|_, value| *value % 3 != 0);
    assert_eq!(hashed.drain().map(|(key, value)| (key.parse().unwrap(), value)).collect::<BTreeMap<_, _>>(), ordered);
    println!("{} {:?} {:?} {}", ordered.len(), ordered.pop_first(), ordered.pop_last(), hashed.len());
}

fn queues(random: &mut impl FnMut(usize) -> usize) {
    let (mut queue, mut model, mut heap) = (VecDeque::new(), Vec::new(), BinaryHeap::new());
    for step in 0..3000 {
        let position = random(model.len() + 1);
        match random(7) {
            0 => (queue.push_back(step), model.push(step)).0,
            1 => (queue.push_front(step), model.insert(0, step)).0,
            2 => (queue.insert(position, step), model.insert(position, step)).0,
            3 => assert_eq!(queue.pop_back(), model.pop()),
            4 => assert_eq!(queue.remove(position), (position < model.len()).then(|| model.remove(position))),
            5 => (queue.rotate_left(position), model.rotate_left(position)).0,
            _ => heap.push(Reverse(position)),
        }
        assert_eq!(queue, model);
    }
    assert_eq!(Vec::from(queue), model);
    *heap.peek_mut().unwrap() = Reverse(99);
    let sorted = heap.clone().into_sorted_vec();
    assert!(std::iter::from_fn(|| heap.pop()).eq(sorted.into_iter().rev()));
}

fn main() {
    let mut state = 7usize;
    let mut random = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % limit
    };
    maps(&mut random);
    queues(&mut random);

    let (odd, small) = (BTreeSet::from([1, 3, 5, 7]), (0..4).collect::<BTreeSet<_>>());
    println!(
        "{:?} {:?} {:?} {:?} {:?}",
        &odd | &small,
        &odd & &small,
        &odd ^ &small,
        &odd - &small,
        odd.range(2..).next()
    );
    let words: HashSet<&str> = "a b a c".split(' ').collect();
    println!("{} {} {}", words.len(), words.is_superset(&HashSet::from(["c"])), words.union(&["d"].into()).count());
    let mut counts: HashMap<(u8, char), Vec<u8>> = HashMap::default();
    counts.entry((1, 'x')).or_default().push(2);
    println!("{counts:?} {:?} {:?}", counts[&(1, 'x')], BinaryHeap::from([1, 5, 2, 4]));
    if let Entry::Occupied(entry) = counts.entry((1, 'x')) {
        println!("{:?}", entry.remove_entry());
    }
}
