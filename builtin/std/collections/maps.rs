//! The interface that the hash map and the ordered map share.

/// Defines a map's methods, entries, iterators and traits. The map has a field `table: Table<K, V>`, and:
///
/// - the map's `find(key)` yields the `Place` of a key, or else its `Vacancy`;
/// - the table's `pair(place)`, `insert(vacancy, key, value)` and `remove(place)` work on those;
/// - the table's `pairs()` and `into_pairs()` yield a `Pairs` over references and an `IntoPairs` over values.
macro_rules! map_interface {
    ($map:ident [$($hasher:ident)?] key: [$($key:tt)*] hasher: [$($hashing:tt)*] new hasher: [$($new_hashing:tt)*]) => {
        use $crate::borrow::Borrow;
        use $crate::mem::writable;

        impl<K, V, $($hasher)?> $map<K, V, $($hasher)?> {
            pub fn len(&self) -> usize { self.table.len() }
            pub fn is_empty(&self) -> bool { self.table.len() == 0 }
            pub fn clear(&mut self) { self.table.clear() }
            pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
                self.table.retain(|pair| keep(&pair.0, &mut pair.1))
            }
            pub fn iter(&self) -> Iter<'_, K, V> { Iter { inner: self.table.pairs() } }
            pub fn iter_mut(&mut self) -> IterMut<'_, K, V> { IterMut { inner: self.table.pairs() } }
            pub fn keys(&self) -> Keys<'_, K, V> { Keys { inner: self.table.pairs() } }
            pub fn values(&self) -> Values<'_, K, V> { Values { inner: self.table.pairs() } }
            pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> { ValuesMut { inner: self.table.pairs() } }
            pub fn into_keys(self) -> IntoKeys<K, V> { IntoKeys { inner: self.table.into_pairs() } }
            pub fn into_values(self) -> IntoValues<K, V> { IntoValues { inner: self.table.into_pairs() } }
        }

        impl<K: $($key)*, V, $($hashing)*> $map<K, V, $($hasher)?> {
            pub fn contains_key<Q: ?Sized + $($key)*>(&self, key: &Q) -> bool
            where
                K: Borrow<Q>,
            {
                self.find::<Q>(key).is_ok()
            }

            pub fn get<Q: ?Sized + $($key)*>(&self, key: &Q) -> Option<&V> where K: Borrow<Q> {
                match self.find::<Q>(key) {
                    Ok(place) => Some(&self.table.pair(place).1),
                    Err(_) => None,
                }
            }

            pub fn get_mut<Q: ?Sized + $($key)*>(&mut self, key: &Q) -> Option<&mut V>
            where
                K: Borrow<Q>,
            {
                Some(writable(self.get::<Q>(key)?))
            }

            pub fn get_key_value<Q: ?Sized + $($key)*>(&self, key: &Q) -> Option<(&K, &V)> where K: Borrow<Q> {
                let pair = self.table.pair(self.find::<Q>(key).ok()?);
                Some((&pair.0, &pair.1))
            }

            pub fn remove<Q: ?Sized + $($key)*>(&mut self, key: &Q) -> Option<V>
            where
                K: Borrow<Q>,
            {
                Some(self.remove_entry::<Q>(key)?.1)
            }

            pub fn remove_entry<Q: ?Sized + $($key)*>(&mut self, key: &Q) -> Option<(K, V)> where K: Borrow<Q> {
                let place = self.find::<Q>(key).ok()?;
                Some(self.table.remove(place))
            }

            pub fn insert(&mut self, key: K, value: V) -> Option<V> {
                match self.find::<K>(&key) {
                    Ok(place) => Some($crate::mem::replace(writable(&self.table.pair(place).1), value)),
                    Err(vacancy) => {
                        self.table.insert(vacancy, key, value);
                        None
                    }
                }
            }

            pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
                match self.find::<K>(&key) {
                    Ok(place) => Entry::Occupied(OccupiedEntry { table: &mut self.table, place }),
                    Err(vacancy) => Entry::Vacant(VacantEntry { table: &mut self.table, vacancy, key }),
                }
            }
        }

        impl<Q: ?Sized + $($key)*, K: Borrow<Q> + $($key)*, V, $($hashing)*> $crate::ops::Index<&Q>
            for $map<K, V, $($hasher)?>
        {
            type Output = V;
            #[track_caller]
            fn index(&self, key: &Q) -> &V { self.get::<Q>(key).expect("no entry found for key") }
        }

        impl<K: $($key)*, V, $($hashing)*> Extend<(K, V)> for $map<K, V, $($hasher)?> {
            fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
                for (key, value) in pairs {
                    self.insert(key, value);
                }
            }
        }

        impl<'a, K: Copy + $($key)*, V: Copy, $($hashing)*> Extend<(&'a K, &'a V)> for $map<K, V, $($hasher)?> {
            fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, pairs: I) {
                for (key, value) in pairs {
                    self.insert(*key, *value);
                }
            }
        }

        impl<K: $($key)*, V, $($new_hashing)*> FromIterator<(K, V)> for $map<K, V, $($hasher)?> {
            fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
                let mut map = Self::default();
                <Self as Extend<(K, V)>>::extend(&mut map, pairs);
                map
            }
        }

        impl<K: $($key)*, V: PartialEq, $($hashing)*> PartialEq for $map<K, V, $($hasher)?> {
            fn eq(&self, other: &Self) -> bool {
                self.len() == other.len() && self.iter().all(|(key, value)| other.get::<K>(key) == Some(value))
            }
        }

        impl<K: $($key)*, V: Eq, $($hashing)*> Eq for $map<K, V, $($hasher)?> {}

        impl<K: $crate::fmt::Debug, V: $crate::fmt::Debug, $($hasher)?> $crate::fmt::Debug for $map<K, V, $($hasher)?> {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                f.debug_map().entries(self.iter()).finish()
            }
        }

        conversions! {
            [K: $($key)*, V, const N: usize] [(K, V); N] => $map<K, V>, |pairs| pairs.into_iter().collect();
        }
        iterate_with!(
            [K, V, $($hasher)?] $map<K, V, $($hasher)?> => IntoIter<K, V>, (K, V),
            |map| IntoIter { inner: map.table.into_pairs() }
        );
        iterate_with!(
            ['a, K, V, $($hasher)?] &'a $map<K, V, $($hasher)?> => Iter<'a, K, V>, (&'a K, &'a V),
            |map| map.iter()
        );
        iterate_with!(
            ['a, K, V, $($hasher)?] &'a mut $map<K, V, $($hasher)?> => IterMut<'a, K, V>, (&'a K, &'a mut V),
            |map| map.iter_mut()
        );

        map_iterators! {
            Iter['a] Pairs => (&'a K, &'a V), |pair| (&pair.0, &pair.1);
            IterMut['a] Pairs => (&'a K, &'a mut V), |pair| (&pair.0, writable(&pair.1));
            Keys['a] Pairs => &'a K, |pair| &pair.0;
            Values['a] Pairs => &'a V, |pair| &pair.1;
            ValuesMut['a] Pairs => &'a mut V, |pair| writable(&pair.1);
            IntoIter[] IntoPairs => (K, V), |pair| pair;
            IntoKeys[] IntoPairs => K, |pair| pair.0;
            IntoValues[] IntoPairs => V, |pair| pair.1;
        }
        map_entries!();
    };
}

macro_rules! map_iterators {
    ($($iterator:ident [$($lifetime:lifetime)?] $pairs:ident => $item:ty, |$pair:ident| $convert:expr;)*) => {$(
        pub struct $iterator<$($lifetime,)? K, V> {
            inner: $pairs<$($lifetime,)? K, V>,
        }
        wrap_iterator!([$($lifetime,)? K, V] $iterator<$($lifetime,)? K, V> => $item, |$pair| $convert);
        $(impl<$lifetime, K, V> Clone for $iterator<$lifetime, K, V> {
            fn clone(&self) -> Self { $iterator { inner: self.inner.clone() } }
        }
        impl<$lifetime, K, V> $crate::fmt::Debug for $iterator<$lifetime, K, V> where $item: $crate::fmt::Debug {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        })?
    )*};
}

macro_rules! map_entries {
    () => {
        pub enum Entry<'a, K, V> {
            Occupied(OccupiedEntry<'a, K, V>),
            Vacant(VacantEntry<'a, K, V>),
        }

        pub struct OccupiedEntry<'a, K, V> {
            table: &'a mut Table<K, V>,
            place: Place,
        }

        pub struct VacantEntry<'a, K, V> {
            table: &'a mut Table<K, V>,
            vacancy: Vacancy,
            key: K,
        }

        impl<'a, K, V> Entry<'a, K, V> {
            pub fn or_insert(self, value: V) -> &'a mut V {
                self.or_insert_with_key(|_| value)
            }
            pub fn or_insert_with(self, make: impl FnOnce() -> V) -> &'a mut V {
                self.or_insert_with_key(|_| make())
            }
            pub fn or_default(self) -> &'a mut V
            where
                V: Default,
            {
                self.or_insert_with_key(|_| V::default())
            }

            #[inline]
            pub fn or_insert_with_key(self, make: impl FnOnce(&K) -> V) -> &'a mut V {
                match self {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let value = make(&entry.key);
                        entry.insert(value)
                    }
                }
            }

            pub fn and_modify(mut self, change: impl FnOnce(&mut V)) -> Self {
                if let Entry::Occupied(entry) = &mut self {
                    change(entry.get_mut());
                }
                self
            }

            pub fn key(&self) -> &K {
                match self {
                    Entry::Occupied(entry) => entry.key(),
                    Entry::Vacant(entry) => entry.key(),
                }
            }
        }

        impl<'a, K, V> OccupiedEntry<'a, K, V> {
            pub fn key(&self) -> &K {
                &self.table.pair(self.place).0
            }
            pub fn get(&self) -> &V {
                &self.table.pair(self.place).1
            }
            pub fn get_mut(&mut self) -> &mut V {
                writable(self.get())
            }
            pub fn into_mut(self) -> &'a mut V {
                writable(&self.table.pair(self.place).1)
            }
            pub fn insert(&mut self, value: V) -> V {
                $crate::mem::replace(self.get_mut(), value)
            }
            pub fn remove(self) -> V {
                self.remove_entry().1
            }
            pub fn remove_entry(self) -> (K, V) {
                self.table.remove(self.place)
            }
        }

        impl<'a, K, V> VacantEntry<'a, K, V> {
            pub fn key(&self) -> &K {
                &self.key
            }
            pub fn into_key(self) -> K {
                self.key
            }
            pub fn insert(self, value: V) -> &'a mut V {
                self.table.insert(self.vacancy, self.key, value)
            }
        }
    };
}
