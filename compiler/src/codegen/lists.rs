//! Many short lists, numbered from zero and stored end to end.

pub struct Lists<T> {
    /// List `n` is `items[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub fn new() -> Lists<T> {
        Lists { starts: vec![0], items: Vec::new() }
    }

    /// Deals each item out to the list that its key names, keeping their order.
    pub fn grouped(count: usize, keyed: &[(u32, T)]) -> Lists<T> {
        let mut starts = vec![0u32; count + 1];
        let Some(&(_, filler)) = keyed.first() else { return Lists { starts, items: Vec::new() } };
        for &(key, _) in keyed {
            starts[key as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items = vec![filler; keyed.len()];
        for &(key, item) in keyed.iter().rev() {
            starts[key as usize] -= 1;
            items[starts[key as usize] as usize] = item;
        }
        Lists { starts, items }
    }

    pub fn push(&mut self, list: &[T]) {
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
