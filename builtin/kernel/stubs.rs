//! The intrinsics' signatures, for rustc and clippy only. Pinion takes them from its own table.

macro_rules! stubs {
    ($(fn $name:ident $(<$generic:ident>)? ($($param:ty),*) $(-> $result:ty)?;)*) => {
        $(pub unsafe fn $name $(<$generic>)? ($(_: $param),*) $(-> $result)? {
            unreachable!("only pinion links the kernel")
        })*
    };
}

stubs! {
    fn __multiply_high<T>(T, T) -> T;
    fn __float_abs<T>(T) -> T;
    fn __float_sqrt<T>(T) -> T;
    fn __float_truncate(f64) -> i64;
    fn __read_float_control() -> u32;
    fn __write_float_control(u32);
    fn __copy(*mut u8, *const u8, isize);
    fn __fill(*mut u8, u8, isize);
    fn __blockmove<T>(*mut u8, *const u8, T) -> *mut u8;
    fn __blockfill<T>(*mut u8, T, u8) -> *mut u8;
    fn __has_avx2() -> bool;
    fn __avx2_move(*mut u8, *const u8, usize, isize);
    fn __avx2_fill(*mut u8, usize, u8);
    fn __move_quadwords(*mut u8, *const u8, usize, isize, isize);
    fn __stream_lines(*mut u8, *const u8, usize);
    fn __volatile_load<T>(*const T) -> T;
    fn __volatile_store<T>(*mut T, T);
    fn __atomic_load<T>(*const T) -> T;
    fn __atomic_store<T>(*mut T, T);
    fn __atomic_swap<T>(*mut T, T) -> T;
    fn __atomic_compare_swap<T>(*mut T, T, T) -> T;
    fn __pause();
    fn __syscall(usize, usize, usize, usize, usize, usize, usize) -> isize;
    fn __set_thread_block(*mut u8);
    fn __thread_block_size() -> *const u8;
    fn __start_thread(usize, *mut u8, *mut u8, *mut u8, usize, *mut u8) -> isize;
    fn __block_mismatch(*const u8, *const u8, usize) -> usize;
    fn __block_find(*const u8, usize, u8) -> usize;
    fn __unwind_table() -> *const u8;
    fn __call_with_caller(usize, *mut u8);
    fn __enter_handler(usize, usize);
    fn __signal_return() -> *const u8;
}
