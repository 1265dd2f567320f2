(module
  (func (export "f") (result i32)
    (i32.konst 1)))
