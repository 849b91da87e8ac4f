// Boxes, counted pointers, cells, threads and locks.
use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::error::Error;
use std::fmt::Debug;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Condvar, LazyLock, Mutex, OnceLock, RwLock, mpsc};
use std::thread;

#[derive(Clone, Debug)]
struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

#[derive(Debug)]
#[repr(align(64))]
struct Aligned(#[allow(dead_code)] u8);

struct Node {
    this: Weak<Node>,
}

fn parse(text: &str) -> Result<u8, Box<dyn Error + Send + Sync>> {
    if text.is_empty() {
        return Err("empty".into());
    }
    Ok(text.parse()?)
}

fn pointers() {
    let mut first = Rc::new(Noisy("shared"));
    let (second, weak) = (Rc::clone(&first), Rc::downgrade(&first));
    Rc::make_mut(&mut first).0 = "copy";
    println!("{first:?} {:?} {} {}", weak.upgrade(), Rc::strong_count(&second), Rc::weak_count(&second));
    println!("{:?} {:?}", Rc::try_unwrap(second), weak.upgrade());
    let erased: Rc<RefCell<dyn Debug>> = Rc::new(RefCell::new(Aligned(1)));
    println!("{erased:?} {} {}", erased.as_ptr() as *const u8 as usize % 64, erased.try_borrow_mut().is_ok());
    let (text, items): (Arc<str>, Rc<[Noisy]>) = ("text".into(), vec![Noisy("item")].into());
    let node = Rc::new_cyclic(|this| Node { this: this.clone() });
    println!("{text} {items:?} {}", Rc::ptr_eq(&node, &node.this.upgrade().unwrap()));
    let captured = Noisy("captured");
    let once: Box<dyn FnOnce(u8) -> String> = Box::new(move |n| format!("{n} {captured:?}"));
    println!("{} {:?} {}", once(1), parse(""), parse("300").unwrap_err());

    let unknown: Box<dyn std::any::Any> = Box::new(5u8);
    let is_number = parse("x").unwrap_err().is::<std::num::ParseIntError>();
    println!("{:?} {:?} {is_number}", unknown.downcast_ref::<i8>().copied(), unknown.downcast::<u8>());

    let (cell, pair, lazy) = (Cell::new(1), RefCell::new((1, 'b')), OnceCell::new());
    let part = Ref::map(pair.borrow(), |pair| &pair.1);
    println!(
        "{} {cell:?} {part} {} {lazy:?} {}",
        cell.replace(2),
        pair.try_borrow_mut().is_err(),
        lazy.get_or_init(|| 3)
    );
}

static SQUARES: LazyLock<Vec<usize>> = LazyLock::new(|| (0..4).map(|n| n * n).collect());
static FIRST: OnceLock<usize> = OnceLock::new();
thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
}

fn threads() {
    let (total, table, atomic, barrier) = (Mutex::new(0), RwLock::new([0; 2]), AtomicUsize::new(0), Barrier::new(4));
    thread::scope(|scope| {
        for worker in 0..4 {
            let (total, table, atomic, barrier) = (&total, &table, &atomic, &barrier);
            scope.spawn(move || {
                barrier.wait();
                for _ in 0..2000 {
                    *total.lock().unwrap() += SQUARES[worker];
                    table.write().unwrap().iter_mut().for_each(|count| *count += 1);
                    let seen = *table.read().unwrap();
                    assert_eq!(seen[0], seen[1]);
                    atomic.fetch_add(*FIRST.get_or_init(|| 2), SeqCst);
                    CALLS.set(CALLS.get() + 1);
                }
                assert_eq!(CALLS.get(), 2000);
            });
        }
    });
    println!("{total:?} {:?} {atomic:?} {}", table.into_inner().unwrap(), CALLS.get());

    let gate = Arc::new((Mutex::new(false), Condvar::new()));
    let (waiter, (sender, receiver)) = (Arc::clone(&gate), mpsc::sync_channel(1));
    let worker = thread::Builder::new().name("worker".into()).stack_size(1 << 16).spawn(move || {
        drop(waiter.1.wait_while(waiter.0.lock().unwrap(), |open| !*open));
        (0..5).for_each(|n| sender.send(n).unwrap());
        thread::current().name().map(String::from)
    });
    *gate.0.lock().unwrap() = true;
    gate.1.notify_one();
    println!(
        "{:?} {:?} {:?}",
        receiver.iter().collect::<Vec<_>>(),
        worker.unwrap().join().unwrap(),
        receiver.try_recv()
    );
    let (flag, byte) = (AtomicBool::new(false), AtomicU8::new(1));
    println!(
        "{} {:?} {} {byte:?}",
        flag.fetch_or(true, SeqCst),
        flag.compare_exchange(false, true, SeqCst, SeqCst),
        byte.fetch_sub(2, SeqCst)
    );
}

fn main() {
    pointers();
    threads();
}
