//! A qemu plugin that prints how many instructions a program executed. `cargo xtask bench --target` builds it.

use std::sync::atomic::{AtomicU64, Ordering};

type PluginId = u64;
type Block = *const u8;

const READS_NO_REGISTERS: i32 = 0;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: PluginId, callback: extern "C" fn(PluginId, Block));
    fn qemu_plugin_register_vcpu_tb_exec_cb(block: Block, callback: extern "C" fn(u32, usize), flags: i32, data: usize);
    fn qemu_plugin_register_atexit_cb(id: PluginId, callback: extern "C" fn(PluginId, usize), data: usize);
    fn qemu_plugin_tb_n_insns(block: Block) -> usize;
}

static EXECUTED: AtomicU64 = AtomicU64::new(0);

#[unsafe(export_name = "qemu_plugin_version")]
static INTERFACE_VERSION: i32 = if cfg!(before_qemu_9) { 1 } else { 2 };

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: PluginId, _info: *const u8, _count: i32, _arguments: *const u8) -> i32 {
    // SAFETY: qemu passed this id, and the callbacks have the types that it declares.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
        qemu_plugin_register_atexit_cb(id, on_exit, 0);
    }
    0
}

extern "C" fn on_translation(_id: PluginId, block: Block) {
    // SAFETY: the block is valid during this callback.
    unsafe {
        let length = qemu_plugin_tb_n_insns(block);
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_execution, READS_NO_REGISTERS, length);
    }
}

extern "C" fn on_execution(_cpu: u32, length: usize) {
    EXECUTED.fetch_add(length as u64, Ordering::Relaxed);
}

extern "C" fn on_exit(_id: PluginId, _data: usize) {
    eprintln!("{}", EXECUTED.load(Ordering::Relaxed));
}
