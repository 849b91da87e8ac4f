// Inlining all of these would take 2^24 copies of the last.
macro_rules! levels {
    ($last:ident) => {
        #[inline(never)]
        fn $last(value: usize) -> usize {
            std::hint::black_box(value)
        }
    };
    ($first:ident $second:ident $($rest:ident)*) => {
        #[inline(always)]
        fn $first(value: usize) -> usize {
            if value % 2 == 0 { $second(value / 2) + 1 } else { $second(value + 3) + 2 }
        }
        levels!($second $($rest)*);
    };
}

levels!(a b c d e f g h i j k l m n o p q r s t u v w x y);

//~ no-oracle: rustc makes every copy
fn main() {
    println!("{}", a(std::hint::black_box(0))); //~ prints: 24
}
