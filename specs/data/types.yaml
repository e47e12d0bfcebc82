# The number formats. A body reads any key here as a property of its type: {{ T.ptx }}.
#
#   c, standard, plain   the type in the headers, in the docs, and where nothing may be included
#   kind, bits, precision   what the verifier needs; the precision counts the hidden bit
#   raw                  the unsigned type of the same width
#   suffix               of the C library's functions and of literals
#   ptx, reg             the type and the register constraint in inline PTX
format: 1
types:
  f32:
    {c: float, kind: float, bits: 32, precision: 24, raw: u32, suffix: f, ptx: f32, reg: f,
     min_normal: 0x1p-126, max_finite: 0x1.fffffep127}
  f64:
    {c: double, kind: float, bits: 64, precision: 53, raw: u64, suffix: "", ptx: f64, reg: d,
     min_normal: 0x1p-1022, max_finite: 0x1.fffffffffffffp1023}

  i8: {c: gm_i8, standard: int8_t, plain: signed char, kind: signed, bits: 8, raw: u8}
  u8: {c: gm_u8, standard: uint8_t, plain: unsigned char, kind: unsigned, bits: 8, raw: u8}
  i16: {c: gm_i16, standard: int16_t, plain: short, kind: signed, bits: 16, raw: u16, ptx: s16, reg: h}
  u16: {c: gm_u16, standard: uint16_t, plain: unsigned short, kind: unsigned, bits: 16, raw: u16, ptx: u16, reg: h}
  i32: {c: gm_i32, standard: int32_t, plain: int, kind: signed, bits: 32, raw: u32, ptx: s32, reg: r}
  u32: {c: gm_u32, standard: uint32_t, plain: unsigned, kind: unsigned, bits: 32, raw: u32, ptx: u32, reg: r}
  i64: {c: gm_i64, standard: int64_t, plain: long long, kind: signed, bits: 64, raw: u64, ptx: s64, reg: l}
  u64: {c: gm_u64, standard: uint64_t, plain: unsigned long long, kind: unsigned, bits: 64, raw: u64, ptx: u64, reg: l}

  # C's own types, for the signatures that C fixes. The verifier runs where long has 64 bits.
  bool: {c: gm_bool, docs: bool, kind: unsigned, bits: 1}
  int: {c: int, kind: signed, bits: 32}
  long: {c: long, kind: signed, bits: 64}
  llong: {c: long long, kind: signed, bits: 64}
