;; A WASI command. Its _start sets a global, and exits.
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "\10\00\00\00\0a\00\00\00")
  (data (i32.const 16) "grüß\nend")
  (global $base (mut i32) (i32.const 0))
  (func (export "_start") (global.set $base (i32.const 100)) (call $exit (i32.const 0)))
  (func (export "above_base") (param i32) (result i32) (i32.add (global.get $base) (local.get 0)))
  (func (export "write_to") (param i32) (result i32)
    (call $write (local.get 0) (i32.const 0) (i32.const 1) (i32.const 8)))
  (func (export "quit") (param i32) (result i32) (call $exit (local.get 0)) (i32.const 0)))
