(module
  (import "host" "lookup" (func (param i32) (result i32)))
  (import "env" "constructor" (func))
  (func (export "f") (result i32) (i32.const 1)))
