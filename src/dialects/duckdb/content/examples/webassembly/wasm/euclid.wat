;; Euclid's algorithm, in WebAssembly's text format.
(module
  (func (export "euclid") (param $a i64) (param $b i64) (result i64)
    (block $done
      (loop $again
        (br_if $done (i64.eqz (local.get $b)))
        ;; a, b = b, a % b, by way of the stack
        (local.get $b)
        (local.set $b (i64.rem_s (local.get $a) (local.get $b)))
        (local.set $a)
        (br $again)))
    (local.get $a)))
