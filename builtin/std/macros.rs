//! The standard macros, except those that the compiler expands itself.

#[macro_export]
macro_rules! panic {
    () => { $crate::rt::panic("explicit panic") };
    ($($message:tt)+) => { $crate::rt::panic_formatted(format_args!($($message)+)) };
}

#[macro_export]
macro_rules! unreachable {
    () => { $crate::rt::panic("internal error: entered unreachable code") };
    ($($message:tt)+) => {
        $crate::rt::panic_because("internal error: entered unreachable code", format_args!($($message)+))
    };
}

#[macro_export]
macro_rules! unimplemented {
    () => { $crate::rt::panic("not implemented") };
    ($($message:tt)+) => { $crate::rt::panic_because("not implemented", format_args!($($message)+)) };
}

#[macro_export]
macro_rules! todo {
    () => { $crate::rt::panic("not yet implemented") };
    ($($message:tt)+) => { $crate::rt::panic_because("not yet implemented", format_args!($($message)+)) };
}

#[macro_export]
macro_rules! assert {
    ($condition:expr $(,)?) => {
        if !$condition { $crate::rt::panic(concat!("assertion failed: ", stringify!($condition))) }
    };
    ($condition:expr, $($message:tt)+) => {
        if !$condition { $crate::rt::panic_formatted(format_args!($($message)+)) }
    };
}

#[macro_export]
macro_rules! assert_eq {
    ($left:expr, $right:expr $(,)?) => {
        match (&$left, &$right) {
            (left, right) => if !(*left == *right) { $crate::rt::panic_comparison("==", &left, &right, None) },
        }
    };
    ($left:expr, $right:expr, $($message:tt)+) => {
        match (&$left, &$right) {
            (left, right) => if !(*left == *right) {
                $crate::rt::panic_comparison("==", &left, &right, Some(format_args!($($message)+)))
            },
        }
    };
}

#[macro_export]
macro_rules! assert_ne {
    ($left:expr, $right:expr $(,)?) => {
        match (&$left, &$right) {
            (left, right) => if *left == *right { $crate::rt::panic_comparison("!=", &left, &right, None) },
        }
    };
    ($left:expr, $right:expr, $($message:tt)+) => {
        match (&$left, &$right) {
            (left, right) => if *left == *right {
                $crate::rt::panic_comparison("!=", &left, &right, Some(format_args!($($message)+)))
            },
        }
    };
}

#[macro_export]
macro_rules! debug_assert {
    ($($arguments:tt)*) => { if cfg!(debug_assertions) { $crate::assert!($($arguments)*); } };
}

#[macro_export]
macro_rules! debug_assert_eq {
    ($($arguments:tt)*) => { if cfg!(debug_assertions) { $crate::assert_eq!($($arguments)*); } };
}

#[macro_export]
macro_rules! debug_assert_ne {
    ($($arguments:tt)*) => { if cfg!(debug_assertions) { $crate::assert_ne!($($arguments)*); } };
}

#[macro_export]
macro_rules! matches {
    ($value:expr, $pattern:pat $(if $guard:expr)? $(,)?) => {
        match $value {
            $pattern $(if $guard)? => true,
            _ => false,
        }
    };
}

#[macro_export]
macro_rules! vec {
    () => { $crate::vec::Vec::new() };
    ($element:expr; $count:expr) => { $crate::vec::from_elem($element, $count) };
    ($($element:expr),+ $(,)?) => { $crate::vec::from_array([$($element),+]) };
}

#[macro_export]
macro_rules! format {
    ($($arguments:tt)*) => { { let text = $crate::fmt::format(format_args!($($arguments)*)); text } };
}

#[macro_export]
macro_rules! write {
    ($output:expr, $($arguments:tt)*) => { $output.write_fmt(format_args!($($arguments)*)) };
}

#[macro_export]
macro_rules! writeln {
    ($output:expr $(,)?) => { $output.write_fmt(format_args!("\n")) };
    ($output:expr, $($arguments:tt)*) => { $output.write_fmt(format_args!("{}\n", format_args!($($arguments)*))) };
}

#[macro_export]
macro_rules! print {
    ($($arguments:tt)*) => {{ $crate::io::print(format_args!($($arguments)*), ""); }};
}

#[macro_export]
macro_rules! println {
    () => { $crate::io::print(format_args!(""), "\n") };
    ($($arguments:tt)*) => {{ $crate::io::print(format_args!($($arguments)*), "\n"); }};
}

#[macro_export]
macro_rules! eprint {
    ($($arguments:tt)*) => {{ $crate::io::print_error(format_args!($($arguments)*), ""); }};
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::io::print_error(format_args!(""), "\n") };
    ($($arguments:tt)*) => {{ $crate::io::print_error(format_args!($($arguments)*), "\n"); }};
}

#[macro_export]
macro_rules! dbg {
    () => { $crate::eprintln!("[{}:{}:{}]", file!(), line!(), column!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                $crate::eprintln!("[{}:{}:{}] {} = {:#?}", file!(), line!(), column!(), stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+) };
}

/// Implements comparison, hashing and `Debug` for an owner or a pointer, by those of what it dereferences to.
macro_rules! compare_as_target {
    ([$($generics:tt)*] $owner:ty, $target:ty) => {
        impl<$($generics)*> PartialEq for $owner where $target: PartialEq {
            fn eq(&self, other: &Self) -> bool { **self == **other }
        }
        order_as_target!([$($generics)*] $owner, $target);
    };
}

/// Like `compare_as_target`, for a type that implements `PartialEq` itself.
macro_rules! order_as_target {
    ([$($generics:tt)*] $owner:ty, $target:ty) => {
        impl<$($generics)*> Eq for $owner where $target: Eq, $owner: PartialEq {}
        impl<$($generics)*> PartialOrd for $owner where $target: PartialOrd, $owner: PartialEq {
            fn partial_cmp(&self, other: &Self) -> Option<$crate::cmp::Ordering> {
                <$target as PartialOrd>::partial_cmp(&**self, &**other)
            }
        }
        impl<$($generics)*> Ord for $owner where $target: Ord, $owner: PartialEq {
            fn cmp(&self, other: &Self) -> $crate::cmp::Ordering { <$target as Ord>::cmp(&**self, &**other) }
        }
        impl<$($generics)*> $crate::hash::Hash for $owner where $target: $crate::hash::Hash {
            fn hash<H: $crate::hash::Hasher>(&self, state: &mut H) {
                <$target as $crate::hash::Hash>::hash(&**self, state)
            }
        }
        format_as_target!(Debug for [$($generics)*] $owner, $target);
    };
}

/// Implements a formatting trait for an owner or a pointer, by that of what it dereferences to.
macro_rules! format_as_target {
    ($format:ident for [$($generics:tt)*] $owner:ty, $target:ty) => {
        impl<$($generics)*> $crate::fmt::$format for $owner where $target: $crate::fmt::$format {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                <$target as $crate::fmt::$format>::fmt(&**self, f)
            }
        }
    };
}

/// Implements `Deref`, and with `mut` also `DerefMut`, by a place expression.
macro_rules! dereference {
    ([$($generics:tt)*] $owner:ty => $target:ty, |$this:ident| $place:expr) => {
        impl<$($generics)*> $crate::ops::Deref for $owner {
            type Target = $target;
            fn deref(&self) -> &$target { let $this = self; unsafe { &$place } }
        }
    };
    (mut [$($generics:tt)*] $owner:ty => $target:ty, |$this:ident| $place:expr) => {
        dereference!([$($generics)*] $owner => $target, |$this| $place);
        impl<$($generics)*> $crate::ops::DerefMut for $owner {
            fn deref_mut(&mut self) -> &mut $target { let $this = self; unsafe { &mut $place } }
        }
    };
}

/// Makes a struct a double-ended iterator of exact size, over the items of its field `inner` passed through `$convert`.
macro_rules! wrap_iterator {
    ([$($generics:tt)*] $wrapper:ty => $item:ty, |$element:pat_param| $convert:expr) => {
        impl<$($generics)*> Iterator for $wrapper {
            type Item = $item;
            #[inline]
            fn next(&mut self) -> Option<$item> {
                let $element = self.inner.next()?;
                Some($convert)
            }
            fn size_hint(&self) -> (usize, Option<usize>) { self.inner.size_hint() }
        }
        impl<$($generics)*> DoubleEndedIterator for $wrapper {
            fn next_back(&mut self) -> Option<$item> {
                let $element = self.inner.next_back()?;
                Some($convert)
            }
        }
        impl<$($generics)*> ExactSizeIterator for $wrapper {}
    };
}

/// Implements `IntoIterator` by an expression.
macro_rules! iterate_with {
    ([$($generics:tt)*] $source:ty => $iterator:ty, $item:ty, |$this:ident| $make:expr) => {
        impl<$($generics)*> IntoIterator for $source {
            type Item = $item;
            type IntoIter = $iterator;
            fn into_iter(self) -> $iterator { let $this = self; $make }
        }
    };
}

/// Implements `Display` and `Error` for a type whose message is a `&str`.
macro_rules! error_message {
    ($error:ty, |$this:pat_param| $message:expr) => {
        impl $crate::fmt::Display for $error {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                let $this = self;
                f.pad($message)
            }
        }
        impl $crate::error::Error for $error {}
    };
}

/// Implements `From`, one conversion a row.
macro_rules! conversions {
    ($([$($generics:tt)*] $source:ty => $target:ty, |$value:ident| $convert:expr;)*) => {$(
        impl<$($generics)*> From<$source> for $target {
            fn from($value: $source) -> $target { $convert }
        }
    )*};
}

/// Implements `AsRef`, one view a row.
macro_rules! views {
    ($([$($generics:tt)*] $source:ty => $target:ty, |$value:ident| $view:expr;)*) => {$(
        impl<$($generics)*> AsRef<$target> for $source {
            fn as_ref(&self) -> &$target { let $value = self; $view }
        }
    )*};
}

/// Implements `Default`, one type a row.
macro_rules! defaults {
    ($([$($generics:tt)*] $target:ty = $value:expr;)*) => {$(
        impl<$($generics)*> Default for $target {
            fn default() -> Self { $value }
        }
    )*};
}
