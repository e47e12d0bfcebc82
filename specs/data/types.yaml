# The number formats. A body reads any key here as a property of its type: {{ T.ptx }}.
#
#   c, standard, plain   the type in the headers, in the docs, and where nothing may be included
#   kind, bits, precision   what the verifier needs; the precision counts the hidden bit
#   raw                  the unsigned type of the same width
#   suffix               of the C library's functions and of literals
#   dtype                a float's name in NumPy, ml_dtypes and PyTorch
#   ptx, reg             the type and the register constraint in inline PTX
#   header               the file beside this one that defines the type
#   element, lanes       of a packet or a complex number
#   truth                what a comparison gives
#   part, parts          what a 128-bit packet is an array of
#   fields, width, sign  of an integer that holds smaller ones
#   threads              marks the type that names threads of a warp
#   made_from            what gm_make_<type> makes it from; that is its first member
#   acc, dotacc          the accumulators of its sums and of its dot products
#   digits, least        of an accumulator: its words of digits, and the exponent of the first
#   factors              of one of its terms; its lanes are those that the verifier fills it with
#   same                 the type that C++ cannot tell it from
#   like                 an earlier type, whose format it has
format: 1
types:
  f32:
    {c: float, kind: float, bits: 32, precision: 24, raw: u32, suffix: f, ptx: f32, reg: f,
     acc: accf32, dotacc: dotaccf32,
     min_normal: 0x1p-126, max_finite: 0x1.fffffep127, dtype: float32}
  f64:
    {c: double, kind: float, bits: 64, precision: 53, raw: u64, suffix: "", ptx: f64, reg: d,
     acc: accf64, dotacc: dotaccf64,
     min_normal: 0x1p-1022, max_finite: 0x1.fffffffffffffp1023, dtype: float64}
  f16:
    {kind: float, bits: 16, precision: 11, raw: u16, ptx: f16, reg: h, header: f16,
     acc: accf32, dotacc: dotaccf32,
     min_normal: 0x1p-14, max_finite: 0x1.ffcp15,
     inf_bits: 0x7C00, one_bits: 0x3C00, normal_bits: 0x0400, nan_bits: 0x7E00,
     bias: 15, specials: ieee, dtype: float16}
  bf16:
    {kind: float, bits: 16, precision: 8, raw: u16, ptx: bf16, reg: h, header: bf16,
     acc: accf32, dotacc: dotaccf32,
     min_normal: 0x1p-126, max_finite: 0x1.fep127,
     inf_bits: 0x7F80, one_bits: 0x3F80, normal_bits: 0x0080, nan_bits: 0x7FC0,
     bias: 127, specials: ieee, dtype: bfloat16}

  f16x2: {kind: packet, element: f16, lanes: 2, truth: lanebits, raw: u32, ptx: f16x2, reg: r, header: f16}
  bf16x2: {kind: packet, element: bf16, lanes: 2, truth: lanebits, raw: u32, ptx: bf16x2, reg: r, header: bf16}
  f32x4: {kind: packet, element: f32, lanes: 4, truth: lanebits, part: f32, parts: 4, header: packets}
  f64x2: {kind: packet, element: f64, lanes: 2, truth: lanebits, part: f64, parts: 2, header: packets}
  f16x8: {kind: packet, element: f16, lanes: 8, truth: lanebits, part: f16x2, parts: 4, header: f16}
  bf16x8: {kind: packet, element: bf16, lanes: 8, truth: lanebits, part: bf16x2, parts: 4, header: bf16}
  float2: {kind: packet, element: f32, lanes: 2, header: vectors}
  float4: {kind: packet, element: f32, lanes: 4, header: vectors}
  double2: {kind: packet, element: f64, lanes: 2, header: vectors}

  cf32: {kind: complex, element: f32, lanes: 2, header: complex}
  cf64: {kind: complex, element: f64, lanes: 2, header: complex}

  # One entry gives a small float its typedef, packets of two and four, and all its conversions.
  # `specials` is one of gv_specials in gen/verify/format.h, and `cuda` CUDA's word for it.
  e4m3: {group: small, bits: 8, precision: 4, bias: 7, specials: nan, min_normal: 0x1p-6, max_finite: 448, cuda: E4M3, dtype: float8_e4m3fn}
  e5m2: {group: small, bits: 8, precision: 3, bias: 15, specials: ieee, min_normal: 0x1p-14, max_finite: 57344, cuda: E5M2, dtype: float8_e5m2}
  e4m3fnuz: {group: small, bits: 8, precision: 4, bias: 8, specials: fnuz, min_normal: 0x1p-7, max_finite: 240, dtype: float8_e4m3fnuz}
  e5m2fnuz: {group: small, bits: 8, precision: 3, bias: 16, specials: fnuz, min_normal: 0x1p-15, max_finite: 57344, dtype: float8_e5m2fnuz}
  e2m3: {group: small, bits: 6, precision: 4, bias: 1, specials: none, min_normal: 1, max_finite: 7.5, cuda: E2M3, dtype: float6_e2m3fn}
  e3m2: {group: small, bits: 6, precision: 3, bias: 3, specials: none, min_normal: 0.25, max_finite: 28, cuda: E3M2, dtype: float6_e3m2fn}
  e2m1: {group: small, bits: 4, precision: 2, bias: 1, specials: none, min_normal: 1, max_finite: 6, cuda: E2M1, dtype: float4_e2m1fn}
  e8m0: {group: small, bits: 8, precision: 1, bias: 127, specials: scale, min_normal: 0x1p-127, max_finite: 0x1p127, lowest: 0x1p-127, dtype: float8_e8m0fnu}
  # Without a sign. Its group is another, so that `small` in a spec keeps its meaning.
  ue5m3: {group: unsigned_small, bits: 8, precision: 4, bias: 15, specials: positive, min_normal: 0x1p-14, max_finite: 114688, lowest: 0}

  i8: {c: gm_i8, standard: int8_t, plain: signed char, kind: signed, bits: 8, raw: u8, ptx: s8, reg: r}
  u8: {c: gm_u8, standard: uint8_t, plain: unsigned char, kind: unsigned, bits: 8, raw: u8, ptx: u8, reg: r}
  i16: {c: gm_i16, standard: int16_t, plain: short, kind: signed, bits: 16, raw: u16, ptx: s16, reg: h}
  u16: {c: gm_u16, standard: uint16_t, plain: unsigned short, kind: unsigned, bits: 16, raw: u16, ptx: u16, reg: h}
  i32: {c: gm_i32, standard: int32_t, plain: int, kind: signed, bits: 32, raw: u32, ptx: s32, reg: r, divisor: divisor_i32}
  u32: {c: gm_u32, standard: uint32_t, plain: unsigned, kind: unsigned, bits: 32, raw: u32, ptx: u32, reg: r, divisor: divisor_u32}
  i64: {c: gm_i64, standard: int64_t, plain: long long, kind: signed, bits: 64, raw: u64, ptx: s64, reg: l, divisor: divisor_i64}
  u64: {c: gm_u64, standard: uint64_t, plain: unsigned long long, kind: unsigned, bits: 64, raw: u64, ptx: u64, reg: l, divisor: divisor_u64}

  i4x8: {kind: unsigned, bits: 32, fields: 8, width: 4, sign: signed, sum: i32, same: u32, header: words}
  u4x8: {kind: unsigned, bits: 32, fields: 8, width: 4, sign: unsigned, sum: u32, same: u32, header: words}
  i8x4: {kind: unsigned, bits: 32, fields: 4, width: 8, sign: signed, sum: i32, same: u32, header: words}
  u8x4: {kind: unsigned, bits: 32, fields: 4, width: 8, sign: unsigned, sum: u32, same: u32, header: words}
  i16x2: {kind: unsigned, bits: 32, fields: 2, width: 16, sign: signed, sum: i32, bytes: i8x4, same: u32, header: words}
  u16x2: {kind: unsigned, bits: 32, fields: 2, width: 16, sign: unsigned, sum: u32, bytes: u8x4, same: u32, header: words}

  divisor_i32: {kind: signed, bits: 32, made_from: i32, header: divisors}
  divisor_u32: {kind: unsigned, bits: 32, made_from: u32, header: divisors}
  divisor_i64: {kind: signed, bits: 64, made_from: i64, header: divisors}
  divisor_u64: {kind: unsigned, bits: 64, made_from: u64, header: divisors}
  accf32: {kind: accumulator, element: f32, factors: 1, lanes: 7, digits: 9, least: -149, header: accumulators}
  accf64: {kind: accumulator, element: f64, factors: 1, lanes: 7, digits: 66, least: -1074, header: accumulators}
  dotaccf32: {kind: accumulator, element: f32, factors: 2, lanes: 14, digits: 18, least: -298, header: accumulators}
  dotaccf64: {kind: accumulator, element: f64, factors: 2, lanes: 14, digits: 132, least: -2148, header: accumulators}
  mask16x2: {kind: packet, element: u16, lanes: 2, same: u32, header: words}
  lanebits: {c: unsigned, kind: mask, bits: 32, same: u32} # one bit for each lane of a packet
  lanemask: {kind: unsigned, bits: 64, threads: true, header: words}

  # C's own types, for the signatures that C fixes. The verifier runs where long has 64 bits.
  bool: {c: gm_bool, docs: bool, kind: unsigned, bits: 1}
  int: {c: int, kind: signed, bits: 32, same: i32}
  long: {c: long, kind: signed, bits: 64, same: i64}
  llong: {c: long long, kind: signed, bits: 64, same: i64}
