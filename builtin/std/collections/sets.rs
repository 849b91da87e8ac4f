//! The interface that the hash set and the ordered set share.

/// Defines a set's methods and traits, on its field `map` whose values are `()`. The set supplies `union` and
/// `symmetric_difference`, whose order differs.
macro_rules! set_interface {
    (
        $set:ident $map:ident [$($hasher:ident)?]
        key: [$($key:tt)*] hasher: [$($hashing:tt)*] new hasher: [$($new_hashing:tt)*]
    ) => {
        use $crate::borrow::Borrow;

        pub type Iter<'a, T> = $map::Keys<'a, T, ()>;
        pub type IntoIter<T> = $map::IntoKeys<T, ()>;

        impl<T, $($hasher)?> $set<T, $($hasher)?> {
            pub fn len(&self) -> usize { self.map.len() }
            pub fn is_empty(&self) -> bool { self.map.is_empty() }
            pub fn clear(&mut self) { self.map.clear() }
            pub fn iter(&self) -> Iter<'_, T> { self.map.keys() }
            pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) { self.map.retain(|item, _| keep(item)) }
        }

        impl<T: $($key)*, $($hashing)*> $set<T, $($hasher)?> {
            pub fn insert(&mut self, item: T) -> bool { self.map.insert(item, ()).is_none() }
            pub fn replace(&mut self, item: T) -> Option<T> {
                let old = self.take::<T>(&item);
                self.insert(item);
                old
            }
            pub fn contains<Q: ?Sized + $($key)*>(&self, item: &Q) -> bool
            where
                T: Borrow<Q>,
            {
                self.map.contains_key::<Q>(item)
            }
            pub fn get<Q: ?Sized + $($key)*>(&self, item: &Q) -> Option<&T>
            where
                T: Borrow<Q>,
            {
                Some(self.map.get_key_value::<Q>(item)?.0)
            }
            pub fn remove<Q: ?Sized + $($key)*>(&mut self, item: &Q) -> bool
            where
                T: Borrow<Q>,
            {
                self.take::<Q>(item).is_some()
            }
            pub fn take<Q: ?Sized + $($key)*>(&mut self, item: &Q) -> Option<T>
            where
                T: Borrow<Q>,
            {
                Some(self.map.remove_entry::<Q>(item)?.0)
            }
            pub fn is_subset(&self, other: &Self) -> bool { self.difference(other).next().is_none() }
            pub fn is_superset(&self, other: &Self) -> bool { other.is_subset(self) }
            pub fn is_disjoint(&self, other: &Self) -> bool { self.intersection(other).next().is_none() }
            pub fn difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> + Clone {
                self.iter().filter(move |item| !other.contains::<T>(*item))
            }
            pub fn intersection<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> + Clone {
                let (small, large) = if self.len() <= other.len() { (self, other) } else { (other, self) };
                small.iter().filter(move |item| large.contains::<T>(*item))
            }
        }

        impl<T: $($key)*, $($hashing)*> Extend<T> for $set<T, $($hasher)?> {
            fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) { for item in items { self.insert(item); } }
        }

        impl<'a, T: Copy + $($key)*, $($hashing)*> Extend<&'a T> for $set<T, $($hasher)?> {
            fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) { for item in items { self.insert(*item); } }
        }

        impl<T: $($key)*, $($new_hashing)*> FromIterator<T> for $set<T, $($hasher)?> {
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
                $set { map: items.into_iter().map(|item| (item, ())).collect() }
            }
        }

        impl<T: $($key)*, $($hashing)*> PartialEq for $set<T, $($hasher)?> {
            fn eq(&self, other: &Self) -> bool { self.map == other.map }
        }

        impl<T: $($key)*, $($hashing)*> Eq for $set<T, $($hasher)?> {}

        impl<T: $crate::fmt::Debug, $($hasher)?> $crate::fmt::Debug for $set<T, $($hasher)?> {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }

        defaults! { [T, $($new_hashing)*] $set<T, $($hasher)?> = $set { map: Default::default() }; }
        conversions! { [T: $($key)*, const N: usize] [T; N] => $set<T>, |items| items.into_iter().collect(); }
        iterate_with!([T, $($hasher)?] $set<T, $($hasher)?> => IntoIter<T>, T, |set| set.map.into_keys());
        iterate_with!(['a, T, $($hasher)?] &'a $set<T, $($hasher)?> => Iter<'a, T>, &'a T, |set| set.iter());
        set_operator!([T: Clone + $($key)*, $($new_hashing)*] $set<T, $($hasher)?>, BitOr bitor union);
        set_operator!([T: Clone + $($key)*, $($new_hashing)*] $set<T, $($hasher)?>, BitAnd bitand intersection);
        set_operator!([T: Clone + $($key)*, $($new_hashing)*] $set<T, $($hasher)?>, BitXor bitxor symmetric_difference);
        set_operator!([T: Clone + $($key)*, $($new_hashing)*] $set<T, $($hasher)?>, Sub sub difference);
    };
}

macro_rules! set_operator {
    ([$($generics:tt)*] $set:ty, $operator:ident $method:ident $items:ident) => {
        impl<$($generics)*> $crate::ops::$operator<&$set> for &$set {
            type Output = $set;
            fn $method(self, other: &$set) -> $set { self.$items(other).cloned().collect() }
        }
    };
}
